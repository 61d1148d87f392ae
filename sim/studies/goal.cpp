#include "sim/studies/goal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"

namespace respite::studies {
namespace {

using input::BadInput;
using Choices = std::initializer_list<std::string_view>;

constexpr std::size_t kMostLetters = 1000;

class GoalReader {
 public:
  GoalReader(SearchGoal& goal, std::string_view baseline)
      : goal_(goal), baseline_(baseline), words_(split_outside_quotes(goal.wording, ' ')) {
    std::erase(words_, "");
  }

  void read(std::span<const harness::Metric> metrics) {
    take({"the"});
    if (take({"highest", "most", "widest", "largest"})) {
      goal_.objective.kind = Objective::Kind::highest;
    } else if (take({"lowest", "least", "fewest", "narrowest", "smallest"})) {
      goal_.objective.kind = Objective::Kind::lowest;
      if (next_ + 1 == words_.size() && take({"change"})) {
        goal_.objective.kind = Objective::Kind::least_change;
        return;
      }
    }
    const bool of_steps = is({"gap", "rise", "fall"}) && is({"in"}, 1);
    if (of_steps) {
      goal_.objective.by_size = is({"gap"});
      goal_.falls = is({"fall"});
      next_ += 2;
    }
    goal_.metric = harness::find_metric(phrase("a metric"), metrics);
    while (next_ < words_.size()) read_clause();
    check(of_steps);
  }

 private:
  void read_clause() {
    if (take({"between"})) {
      if (goal_.between) throw BadInput("\"between\" is there twice");
      goal_.between = read_values();
    } else if (take({"within"})) {
      const double margin = read_amount();
      if (!take({"of"})) throw BadInput(R"(expected "of", as in "within 1 of standard")");
      const double centre = read_origin();
      limit(centre - margin, centre + margin);
    } else if (is({"at"}) && is({"most", "least"}, 1)) {
      const bool at_most = is({"most"}, 1);
      next_ += 2;
      read_one_limit(at_most);
    } else {
      ++next_;
      goal_.conditions.push_back(read_values());
    }
  }

  /// "at most 2 below standard" is a floor.
  void read_one_limit(bool at_most) {
    double edge = 0;
    if (is({"above", "below"}, 1)) {
      edge = read_amount();
      if (is({"below"})) {
        edge = -edge;
        at_most = !at_most;
      }
      ++next_;
    }
    edge += read_origin();
    limit(at_most ? -kNoLimit : edge, at_most ? edge : kNoLimit);
  }

  void limit(double least, double most) {
    if (goal_.objective.kind != Objective::Kind::limit || has_limit())
      throw BadInput("a goal has one limit or one wish; give the other as a goal of its own");
    goal_.objective.least = least;
    goal_.objective.most = most;
  }

  double read_amount() {
    if (next_ == words_.size()) throw BadInput("a number is missing");
    const double amount = number(words_[next_++]);
    if (amount <= 0) throw BadInput("the distance must be above 0");
    return amount;
  }

  /// The number named, or 0 for a rule set.
  double read_origin() {
    const std::string name = phrase(fmt::format("a number, {} or \"as written\"", baseline_));
    if (input::same_name(name, baseline_)) {
      goal_.origin = Origin::baseline;
    } else if (input::same_name(name, "as written")) {
      goal_.origin = Origin::written;
    } else if (!input::try_parse_number(name)) {
      throw BadInput(fmt::format("expected a number, the baseline ({}) or \"as written\", found {}",
                                 baseline_, input::in_quotes(name)));
    }
    return goal_.origin == Origin::zero ? number(name) : 0;
  }

  [[nodiscard]] double number(std::string_view word) const {
    const double value = input::parse_number(word);
    const bool is_share = goal_.metric.unit == harness::Unit::share;
    if (is_share && std::abs(value) >= 1 && !word.ends_with('%'))
      throw BadInput(fmt::format("{} is a share; did you mean {}%?", goal_.metric.name, word));
    if (!is_share && word.ends_with('%'))
      throw BadInput(
          fmt::format("{} is not a share, so {} is unclear; give a number", goal_.metric.name, word));
    return value;
  }

  /// "levels 3, 7 and 13", or "level=3,7,13".
  Axis read_values() {
    std::string text;
    for (; !at_clause(); ++next_) {
      if (is({"and"})) {
        if (!text.ends_with(',')) text += ',';
      } else if (text.empty()) {
        text = is({"levels"}) ? "level" : words_[next_];
        if (text.find('=') == std::string::npos && !is({"="}, 1)) text += '=';
      } else {
        text += fmt::format(" {}", words_[next_]);
      }
    }
    if (text.ends_with(',') && next_ < words_.size()) text.pop_back();
    if (text.empty() || text.ends_with('='))
      throw BadInput(
          R"(expected a key and its values, as in "at level 3" or "between quality poor and wealthy")");
    return parse_axis(text);
  }

  void check(bool of_steps) const {
    if (goal_.objective.kind == Objective::Kind::limit && !has_limit())
      throw BadInput(
          R"(say what is wanted of it: "within 1 of standard", "at most 5%", or "highest" before it)");
    if (of_steps != goal_.between.has_value() || (of_steps && goal_.between->values.size() < 2))
      throw BadInput(
          R"(a gap, rise or fall is between values, as in "gap in progress between level 3 and 7")");
    if (goal_.objective.by_size && goal_.origin != Origin::zero)
      throw BadInput("a gap has no direction; to compare it with a rule set's, say rise or fall");
  }

  /// The words up to the next clause.
  std::string phrase(std::string_view expected) {
    const auto first = words_.begin() + static_cast<std::ptrdiff_t>(next_);
    if (at_clause()) throw BadInput(fmt::format("expected {}", expected));
    while (!at_clause()) ++next_;
    std::string text =
        fmt::to_string(fmt::join(first, words_.begin() + static_cast<std::ptrdiff_t>(next_), " "));
    if (text.ends_with(',')) text.pop_back();
    return text;
  }

  [[nodiscard]] bool has_limit() const {
    return goal_.objective.least > -kNoLimit || goal_.objective.most < kNoLimit;
  }
  [[nodiscard]] bool at_clause() const {
    return next_ == words_.size() || is({"at", "with", "within", "between"});
  }
  [[nodiscard]] bool is(Choices choices, std::size_t ahead = 0) const {
    return next_ + ahead < words_.size() &&
           std::ranges::count(choices, input::fold(words_[next_ + ahead])) > 0;
  }
  bool take(Choices choices) { return is(choices) && ++next_ > 0; }

  SearchGoal& goal_;
  std::string_view baseline_;
  std::vector<std::string_view> words_;
  std::size_t next_ = 0;
};

}  // namespace

void SearchGoal::refuse(const BadInput& error) const {
  input::Problem problem = error.problems().front();
  problem.place = input::Place("--goal " + input::in_quotes(wording));
  throw BadInput(problem);
}

SearchGoal parse_goal(std::string_view text, std::span<const harness::Metric> metrics,
                      std::string_view baseline) {
  SearchGoal goal{.wording = std::string(input::trim(text))};
  try {
    if (text.size() > kMostLetters)
      throw BadInput(fmt::format("a goal has at most {} letters", kMostLetters));
    GoalReader(goal, baseline).read(metrics);
  } catch (const BadInput& error) {
    goal.refuse(error);
  }
  return goal;
}

}  // namespace respite::studies
