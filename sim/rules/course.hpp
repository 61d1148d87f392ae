// The distribution of one factor, or of the whole rest.
#pragma once

#include <string_view>

#include "engine/resting/quality.hpp"
#include "sim/input/fields.hpp"

namespace respite::rules {

/// A quality, a list of nights, or a table that `describe_course` reads.
struct CourseForm {
  static void read(const input::Node& node, Course& course, input::Fields& fields);
  static input::Node schema(const Course& course, input::Fields& fields);
};

/// Asks for weights, a mean and spread, a sequence or a chain. False if the table has none of them.
bool describe_course(input::Fields& fields, Course& course);

bool is_weight_key(std::string_view key);
bool is_course_key(std::string_view key);

/// Whether the value is the name of a quality, or a number.
bool names_a_quality(const input::Node& node);

/// The mean rating in the long run.
double mean_rating(const Course& course);

}  // namespace respite::rules
