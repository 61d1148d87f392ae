// What a rule costs each class.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/studies/study.hpp"

namespace respite::studies {

inline constexpr std::string_view kDefaultClassMetric = "lost";

/// Those that every character has, and that are plainly better or worse for it.
std::vector<Metric> class_metrics();

/// Puts each class in the place of the party's last member, and ranks the classes by the difference in
/// `metric`, for that member, between the first two rule sets. Makes the tables `classes` and `class_groups`.
Findings compare_classes(const Subject& subject, const Metric& metric, std::uint64_t trials,
                         Workers& workers);

}  // namespace respite::studies
