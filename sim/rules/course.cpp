#include "sim/rules/course.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "sim/input/text.hpp"
#include "sim/input/weights.hpp"
#include "sim/rules/long_run.hpp"

namespace respite::rules {
namespace {

using input::Fields;
using input::Node;

constexpr int kBestRating = rating(Quality::aristocratic);
constexpr std::array<std::string_view, 6> kKeysButWeights{"mean",  "spread", "sequence",
                                                          "after", "start",  "persistence"};

bool is_numeric(const Node& node) {
  if (!node.is_text()) return node.is_number();
  const std::string_view text = input::trim(node.text());
  return !text.empty() && text.find_first_not_of("0123456789.,") == std::string_view::npos;
}

Quality read_quality(const Node& node) {
  if (!is_numeric(node)) return input::choose<Quality>(node);
  return rated(static_cast<int>(input::Integer{1, kBestRating}.parse(node)));
}

// Nothing if no quality is named.
std::optional<Odds> describe_weights(Fields& fields) {
  Weights weights;
  bool named = false;
  bool sound = true;
  for (const Quality quality : values_of<Quality>) {
    const bool read =
        fields.optional(name_of(quality), weights[quality], "The weight of this quality.", input::kWeight);
    named |= fields.has(name_of(quality));
    sound &= read || !fields.has(name_of(quality));
  }
  if (!named) return {};
  if (sound) {
    std::vector<input::Member> written = fields.node().members();
    std::erase_if(written, [](const input::Member& member) { return !is_weight_key(member.key); });
    fields.problems().attempt(fields.place(), [&] { input::check_percentages(written); });
  }
  if (weights != Weights{}) return Odds(weights);
  if (sound) fields.problem("", "the weights are all zero");
  return Odds();
}

/// One night: a quality, or a table of weights.
struct OddsForm {
  static void describe_keys(Fields& fields, Odds& odds) {
    const std::optional<Odds> weighted = describe_weights(fields);
    if (fields.node().members().empty()) fields.problem("", "the table of weights is empty");
    odds = weighted.value_or(Odds());
  }
  static void read(const Node& node, Odds& odds, Fields& fields) {
    if (node.is_table()) return input::Table{describe_keys}.read(node, odds, fields);
    odds = Odds(read_quality(node));
  }
  static Node schema(const Odds& odds, Fields& fields) {
    return input::either_schema(input::choice_schema(names_of<Quality>),
                                input::Table{describe_keys}.schema(odds, fields));
  }
};

struct SequenceForm : input::ListOf<OddsForm> {
  void read(const Node& node, std::vector<Odds>& nights, Fields& fields) const {
    if (input::as_list(node).empty()) throw input::BadInput("the list of nights is empty");
    ListOf::read(node, nights, fields);
    if (nights.empty()) nights.emplace_back();
  }
};

// A normal variable, rounded to the nearest rating. What lies past either end goes to that end.
Odds bell(double mean, double spread) {
  const auto at_most = [&](int rating) {
    if (rating == 0 || rating == kBestRating) return rating == 0 ? 0.0 : 1.0;
    if (spread == 0) return mean < rating + 0.5 ? 1.0 : 0.0;
    return std::erfc((mean - rating - 0.5) / (spread * std::numbers::sqrt2)) / 2;
  };
  Weights weights;
  for (const Quality quality : values_of<Quality>) {
    weights[quality] = at_most(rating(quality)) - at_most(rating(quality) - 1);
  }
  return Odds(weights);
}

std::optional<Odds> describe_bell(Fields& fields) {
  const auto rating_or_name = [](const Node& node) {
    return is_numeric(node) ? input::Number{1, kBestRating}.parse(node)
                            : rating(input::choose<Quality>(node));
  };
  double mean = rating(Quality::modest);
  double spread = 1;
  fields.optional("mean", mean, "A rating from 1 to 6, or a quality.",
                  input::Parsed{rating_or_name, Node::table({{"type", Node::list({"number", "string"})}})});
  fields.optional("spread", spread, "The standard deviation about the mean; 1 by default.",
                  input::Number{0, 100});
  if (fields.has("spread") && !fields.has("mean")) fields.problem("spread", "needs a mean");
  return fields.has("mean") ? std::optional(bell(mean, spread)) : std::nullopt;
}

Weights chances(const Odds& odds) {
  Weights weights;
  for (const Quality quality : values_of<Quality>) weights[quality] = odds.chance(quality);
  return weights;
}

std::vector<Odds> persisting(const Odds& odds, double persistence) {
  std::vector<Odds> after;
  for (const Quality last : values_of<Quality>) {
    Weights weights = chances(odds);
    for (double& weight : weights.values) weight *= 1 - persistence;
    weights[last] += persistence;
    after.emplace_back(weights);
  }
  return after;
}

std::optional<Course> describe_chain(Fields& fields) {
  EnumMap<Quality, std::optional<Odds>> rows;
  std::optional<Odds> start;
  const bool read =
      fields.optional("after", rows, "A Markov chain: tonight's weights, by last night's quality.",
                      input::ByChoice{OddsForm{}});
  fields.optional("start", start, "The chain's first night; by default, its long-run mix.", OddsForm{});
  if (fields.has("start") && !fields.has("after")) fields.problem("start", "needs a chain, given by after");
  if (!read) return fields.has("after") ? std::optional(Course{}) : std::nullopt;

  Course course;
  Weights given;
  for (const Quality quality : values_of<Quality>) {
    course.after.push_back(rows[quality].value_or(Odds(quality)));
    given[quality] = rows[quality] ? 1 : 0;
    const auto leads_here = [&](const std::optional<Odds>& odds) {
      return odds && odds->chance(quality) > 0;
    };
    if (!rows[quality] && (leads_here(start) || std::ranges::any_of(rows.values, leads_here))) {
      fields.problem("after",
                     fmt::format("{} can come up, but nothing says what follows it", name_of(quality)));
    }
  }
  if (given == Weights{}) {
    fields.problem("after", "the chain is empty");
    return Course{};
  }
  course.nights = {start ? *start : Odds(long_run(course.after, given))};
  return course;
}

void describe_table(Fields& fields, Course& course) {
  describe_course(fields, course);
  if (fields.node().members().empty()) fields.problem("", "the table of weights is empty");
}

}  // namespace

bool describe_course(Fields& fields, Course& course) {
  const std::optional<Odds> weighted = describe_weights(fields);
  const std::optional<Odds> normal = describe_bell(fields);
  const std::optional<Odds> nightly = weighted ? weighted : normal;
  if (nightly) course = {.nights = {*nightly}};

  if (double persistence = 0; fields.optional(
          "persistence", persistence, "The chance that a night repeats the one before.", input::Share{})) {
    if (nightly) {
      course.after = persisting(*nightly, persistence);
    } else {
      fields.problem("persistence", "needs weights or a mean");
    }
  }
  fields.optional("sequence", course.nights, "The stage's nights in turn, repeated if need be.",
                  SequenceForm{});
  const std::optional<Course> chain = describe_chain(fields);
  if (chain) course = *chain;

  const auto ways = std::ranges::count(
      std::array{weighted.has_value(), normal.has_value(), fields.has("sequence"), chain.has_value()}, true);
  if (ways > 1) fields.problem("", "give only one of weights, mean, sequence and after");
  return ways > 0;
}

void CourseForm::read(const Node& node, Course& course, Fields& fields) {
  course = {};
  if (node.is_table()) return input::Table{describe_table}.read(node, course, fields);
  SequenceForm{}.read(node, course.nights, fields);
}

Node CourseForm::schema(const Course& course, Fields& fields) {
  return input::either_schema(SequenceForm{}.schema(course.nights, fields),
                              input::Table{describe_table}.schema(course, fields));
}

bool is_weight_key(std::string_view key) {
  return std::ranges::any_of(names_of<Quality>,
                             [&](std::string_view name) { return input::same_name(key, name); });
}

bool is_course_key(std::string_view key) {
  const auto is_key = [&](std::string_view known) { return input::same_name(key, known); };
  return is_weight_key(key) || std::ranges::any_of(kKeysButWeights, is_key);
}

bool names_a_quality(const Node& node) {
  return is_numeric(node) || (node.is_text() && is_weight_key(node.text()));
}

double mean_rating(const Course& course) {
  const auto mean_of = [](const Weights& shares) {
    double mean = 0;
    for (const Quality quality : values_of<Quality>) mean += rating(quality) * shares[quality];
    return mean;
  };
  if (!course.after.empty()) return mean_of(long_run(course.after, chances(course.nights.front())));
  double sum = 0;
  for (const Odds& night : course.nights) sum += mean_of(chances(night));
  return sum / static_cast<double>(course.nights.size());
}

}  // namespace respite::rules
