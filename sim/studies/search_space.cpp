#include "sim/studies/search_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "sim/harness/tables.hpp"
#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"
#include "sim/scenario/sharing.hpp"
#include "sim/studies/grid.hpp"
#include "sim/studies/varied_files.hpp"

namespace respite::studies {
namespace {

using input::BadInput;
using input::Node;
using scenario::Plan;

constexpr std::size_t kMostChoices = 200;

std::optional<double> number_in(const Node& node) {
  if (node.is_number()) return node.number();
  return node.is_text() ? input::try_parse_number(node.text()) : std::nullopt;
}

/// The values as numbers, if they all are and they rise or fall throughout.
std::vector<double> numbers_in_order(const Axis& axis) {
  std::vector<double> numbers;
  for (const Node& value : axis.values) {
    const std::optional<double> number = number_in(value);
    if (!number) return {};
    numbers.push_back(*number);
  }
  const bool sorted = std::ranges::is_sorted(numbers) || std::ranges::is_sorted(numbers, std::greater{});
  return sorted ? numbers : std::vector<double>{};
}

/// For a setting left to its default: the first value that plays as that does.
std::optional<std::size_t> position_of_default(const Axis& axis, const Subject& subject) {
  for (std::size_t i = 0; i < std::min(axis.values.size(), kMostChoices); ++i) {
    if (std::ranges::equal(subject.edited(axis.edits(i)).plans(), subject.plans(), scenario::plays_alike))
      return i;
  }
  return std::nullopt;
}

std::string label_of(const CellGrid& grid, std::size_t cell) {
  std::string label;
  for (std::size_t i = 0; i < grid.axes().size(); ++i) {
    const Axis& axis = grid.axes()[i];
    label += fmt::format("{}{} {}", i == 0 ? "" : ", ", axis.key, axis.label(grid.position(cell, i)));
  }
  return label;
}

/// Only a sweep copies such files into its record.
void refuse_files(std::vector<Axis> axes, const Subject& subject) {
  const VariedFiles files = copy_in_files(axes, subject.documents());
  if (files.read.empty()) return;
  throw BadInput(
      fmt::format("a search cannot vary files, such as {}; name one with --set", files.read.front()));
}

/// It is the whole interval that must lie within the limits, or outside them.
std::string_view verdict(const Objective& objective, const stats::Estimate& figure) {
  if (objective.kind != Objective::Kind::limit) return "";
  double low = figure.low;
  double high = figure.high;
  if (objective.by_size) {
    low = std::max({figure.low, -figure.high, 0.0});
    high = std::max(figure.high, -figure.low);
  }
  if (objective.least <= low && high <= objective.most) return "met";
  return high < objective.least || objective.most < low ? "missed" : "unclear";
}

/// Runs can be given no seed with the top bit set, so every one of them is fresh.
std::uint64_t seed_of_round(std::uint64_t seed, std::size_t round) {
  return (std::uint64_t{1} << 63U) | (seed << 6U) | round;
}

}  // namespace

SearchSetting setting_of(std::string_view text, const Subject& subject) {
  std::optional<SettingRange> range = bare_range(text);
  if (range) range->whole = only_whole(subject, *range);
  Axis axis = range ? Axis{range->key} : parse_axis(text);
  const Node written = scenario::value_at(subject.documents(), axis.key);
  const std::optional<double> number = number_in(written);
  if (range) axis = round_steps(*range, number);

  const std::vector<double> numbers = numbers_in_order(axis);
  Knob knob{axis.values.size(), !numbers.empty()};
  const input::Place place("--vary " + axis.key);
  if (knob.values < 2) throw BadInput(place, "there is only one value to choose from; use --set");
  if (!knob.ordered && knob.values > kMostChoices)
    throw BadInput(place, fmt::format("a search takes at most {} choices for a setting", kMostChoices));
  std::string label = to_string(written);
  if (number && knob.ordered) {
    const auto nearest =
        std::ranges::min_element(numbers, {}, [&](double x) { return std::abs(x - *number); });
    knob.written = nearest - numbers.begin();
    if (*nearest == *number) label = axis.label(*knob.written);
  } else if (const auto same = std::ranges::find(axis.values, written); same != axis.values.end()) {
    knob.written = same - axis.values.begin();
  } else if (written.is_nothing()) {
    knob.written = position_of_default(axis, subject);
    label = knob.written ? axis.label(*knob.written) : "the default";
  }
  return {std::move(axis), knob, std::move(label)};
}

SearchSpace::SearchSpace(const Subject& subject, std::size_t rule_set, std::vector<SearchSetting> settings,
                         const std::vector<std::string>& goals)
    : subject_(subject), rule_set_(rule_set), settings_(std::move(settings)) {
  if (settings_.size() > kMaxSettings || goals.size() > kMaxGoals)
    throw BadInput(fmt::format("a search takes at most {} settings and {} goals", kMaxSettings, kMaxGoals));
  for (auto setting = settings_.begin(); setting != settings_.end(); ++setting) {
    const std::string& key = setting->axis.key;
    if (input::same_name(key, "rules")) throw BadInput("to compare rule sets, list them in --rules");
    const auto is_same = [&](const SearchSetting& other) { return input::same_name(other.axis.key, key); };
    if (std::any_of(settings_.begin(), setting, is_same))
      throw BadInput(fmt::format("{} is varied twice", input::in_quotes(key)));
    refuse_files({setting->axis}, subject);
    parts_.varied += scenario::words_in(to_node({setting->axis}));
  }
  const std::vector<Metric> metrics = harness::metrics_with(harness::counters_of(subject.plans()));
  for (const std::string& text : goals) {
    goals_.push_back(parse_goal(text, metrics, subject.plans().front().rules));
    if (goals_.back().objective.kind == Objective::Kind::least_change) continue;
    try {
      add_figures(goals_.size() - 1);
    } catch (const BadInput& error) {
      goals_.back().refuse(error);
    }
  }
  if (figures_.empty())
    throw BadInput(R"(a search needs a goal about a metric, as in --goal "lost at most 5%")");
}

void SearchSpace::add_figures(std::size_t position) {
  SearchGoal& goal = goals_[position];
  std::vector<Axis> axes = goal.conditions;
  if (goal.between) axes.push_back(*goal.between);
  for (const SearchSetting& setting : settings_) {
    const auto is_same = [&](const Axis& axis) { return input::same_name(axis.key, setting.axis.key); };
    if (std::ranges::any_of(axes, is_same))
      throw BadInput(fmt::format("{} cannot be both a setting and a condition", setting.axis.key));
  }
  parts_.varied += scenario::words_in(to_node(axes));
  const CellGrid grid(axes);
  refuse_files(std::move(axes), subject_);
  for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
    GoalFigure figure{position, label_of(grid, cell), {{condition(grid.edits(cell)), goal.falls ? -1.0 : 1}}};
    check_applies(goal.metric, conditions_[figure.parts[0].plan]);
    if (goal.between) {
      const std::size_t step = grid.position(cell, grid.axes().size() - 1);
      if (step == 0) continue;
      figure.label = fmt::format("{} to {}", label_of(grid, cell - 1), goal.between->label(step));
      figure.parts.push_back({condition(grid.edits(cell - 1)), -figure.parts[0].weight});
    }
    if (figures_.size() == kMaxFigures)
      throw BadInput(fmt::format("the goals of a search have at most {} conditions in all", kMaxFigures));
    goal.objective.figures.push_back(figures_.size());
    figures_.push_back(std::move(figure));
  }
}

std::size_t SearchSpace::condition(const std::vector<input::Edit>& edits) {
  Subject edited = subject_.edited(edits);
  const auto same = std::ranges::find(conditions_, edited.documents(), &Subject::documents);
  if (same != conditions_.end()) return same - conditions_.begin();
  parts_.add(edited.compiled().parts);
  conditions_.push_back(std::move(edited));
  return conditions_.size() - 1;
}

std::vector<input::Edit> SearchSpace::edits(const Choice& choice) const {
  std::vector<input::Edit> edits;
  for (std::size_t i = 0; i < choice.size(); ++i) {
    if (label(choice, i) != settings_[i].written)
      std::ranges::move(settings_[i].axis.edits(choice[i]), std::back_inserter(edits));
  }
  return edits;
}

std::string SearchSpace::label(const Choice& choice, std::size_t setting) const {
  const Axis& axis = settings_[setting].axis;
  if (choice.empty() || axis.values[choice[setting]].is_nothing()) return settings_[setting].written;
  return axis.label(choice[setting]);
}

bool SearchSpace::acts(std::size_t setting) const {
  const auto& [axis, knob, written] = settings_[setting];
  bool acts = false;
  for (const Subject& condition : conditions_) {
    const Plan first = condition.edited(axis.edits(0)).plans()[rule_set_];
    for (std::size_t i = knob.ordered ? knob.values - 1 : 1; i < knob.values; ++i)
      acts = !plays_alike(first, condition.edited(axis.edits(i)).plans()[rule_set_]) || acts;
    if (acts) break;
  }
  return acts;
}

std::vector<std::vector<Plan>> SearchSpace::compile(const std::vector<Choice>& choices, Workers& workers) {
  std::vector<std::vector<Plan>> plans(choices.size());
  std::vector<scenario::Parts> parts(choices.size());
  std::vector<std::string> refusals(choices.size());
  workers.for_each(choices.size(), [&](std::size_t i) {
    try {
      for (const Subject& condition : conditions_) {
        const Subject edited = condition.edited(edits(choices[i]));
        plans[i].push_back(edited.plans()[rule_set_]);
        parts[i].add(edited.compiled().parts);
      }
    } catch (const BadInput& error) {
      plans[i].clear();
      refusals[i] = error.problems().front().cause;
    }
  });
  for (std::size_t i = 0; i < choices.size(); ++i) {
    parts_.add(parts[i]);
    if (refusal_.empty()) refusal_ = refusals[i];
  }
  return plans;
}

std::optional<std::vector<Figures>> SearchSpace::play(const std::vector<Choice>& choices, std::uint64_t seed,
                                                      std::uint64_t trials, Workers& workers) {
  const std::vector<std::vector<Plan>> plans = compile(choices, workers);
  harness::Design design{.seed = seed};
  // Plans that are alike are played once, so each contrast may as well have its own.
  for (const std::vector<Plan>& of_choice : plans) {
    for (std::size_t figure = 0; figure < figures_.size() && !of_choice.empty(); ++figure) {
      harness::Contrast& contrast = design.contrasts.emplace_back();
      const auto add = [&](const Plan& plan, double weight) {
        contrast.push_back({design.plans.size(), weight});
        design.plans.push_back(plan);
      };
      const Origin origin = goals_[figures_[figure].goal].origin;
      for (const auto [condition, weight] : figures_[figure].parts) {
        add(of_choice[condition], weight);
        if (origin != Origin::zero)
          add(conditions_[condition].plans()[origin == Origin::baseline ? 0 : rule_set_], -weight);
      }
    }
  }
  std::vector<Figures> all(choices.size());
  if (workers.stopped()) return std::nullopt;
  if (design.plans.empty()) return all;
  const std::vector<harness::Contrast> contrasts = design.contrasts;
  harness::Experiment experiment(std::move(design));
  if (!experiment.play(trials, workers)) return std::nullopt;

  auto contrast = contrasts.begin();
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (plans[i].empty()) continue;
    for (const GoalFigure& figure : figures_) {
      const Metric& metric = goals_[figure.goal].metric;
      if (const auto estimate = experiment.estimate(metric, *contrast++)) {
        all[i].push_back(*estimate);
      } else if (refusal_.empty()) {
        refusal_ = fmt::format("no trial gave a figure for {}", metric.name);
      }
    }
    if (all[i].size() < figures_.size()) all[i].clear();
  }
  return all;
}

std::optional<Optimum> SearchSpace::search(std::uint64_t trials, double share, Workers& workers) {
  std::vector<Knob> knobs;
  std::ranges::transform(settings_, std::back_inserter(knobs), &SearchSetting::knob);
  std::vector<Objective> objectives;
  std::ranges::transform(goals_, std::back_inserter(objectives), &SearchGoal::objective);
  const auto play_round = [&](const std::vector<Choice>& choices, const Round& round) {
    workers.progress().begin_step(share * round.share, round.trials);
    return play(choices, seed_of_round(subject_.seed(), round.number), round.trials, workers);
  };
  std::optional<Optimum> optimum = optimise(knobs, objectives, trials, subject_.seed(), play_round);
  if (optimum && optimum->best.empty())
    throw BadInput("no choice of the settings could be played: " + refusal_);
  return optimum;
}

std::optional<reports::Table> SearchSpace::check(const std::vector<Choice>& choices,
                                                 const std::vector<std::string>& names, std::uint64_t trials,
                                                 Workers& workers) {
  const std::optional<std::vector<Figures>> checked = play(choices, subject_.seed(), trials, workers);
  if (!checked) return std::nullopt;
  reports::Table table{"option", "goal",  "wording", "condition", "metric",  "estimate", "low",
                       "high",   "least", "most",    "verdict",   "measure", "trials"};
  for (std::size_t option = 0; option < choices.size(); ++option) {
    const Figures& found = (*checked)[option];
    for (std::size_t i = 0; i < figures_.size(); ++i) {
      const GoalFigure& figure = figures_[i];
      const SearchGoal& goal = goals_[figure.goal];
      const auto estimate = found.empty() ? std::nullopt : std::optional(found[i]);
      table.add(harness::row_of(
          {names[option], figure.goal + 1, goal.wording, figure.label, goal.metric.name}, estimate,
          {goal.objective.least, goal.objective.most,
           estimate ? verdict(goal.objective, *estimate) : "unclear",
           goal.origin == Origin::zero && !goal.between ? "level" : "difference", trials}));
    }
  }
  return table;
}

void SearchSpace::note(Findings& findings) const {
  findings.parts.add(parts_);
  findings.parts.varied = parts_.varied;
  const auto warn = [&](const std::string& text) {
    if (std::ranges::count(findings.warnings, text) == 0) findings.warnings.push_back(text);
  };
  if (!refusal_.empty()) warn("some choices were passed over: " + refusal_);
  for (const Subject& condition : conditions_) {
    for (const input::Problem& warning : condition.compiled().warnings) {
      if (std::ranges::count(subject_.compiled().warnings, warning.cause, &input::Problem::cause) == 0)
        warn("under some conditions: " + warning.cause);
    }
  }
}

}  // namespace respite::studies
