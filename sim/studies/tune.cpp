// Three steps, each on a seed of its own: survey the whole range, fit a curve where the target is passed, and
// check the value found.
#include "sim/studies/tune.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "sim/harness/tables.hpp"
#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"
#include "sim/studies/curve.hpp"

namespace respite::studies {
namespace {

using stats::Estimate;

constexpr std::string_view kScale = "encounters.scale";
constexpr double kLeastScale = 0.01;
constexpr double kMostScale = 100;
constexpr int kPoints = 9;
constexpr int kStepsAlongCurve = 1000;

input::Node written_value(const Subject& subject, std::string_view key) {
  const input::Node value = scenario::value_at(subject.documents(), key);
  return value.is_nothing() && input::same_name(key, kScale) ? input::Node(1) : value;
}

/// The metric, or its difference from the baseline, at some values of the setting.
class Series {
 public:
  /// Adds to `parts` whatever plays at these values.
  Series(const Subject& subject, const Goal& goal, std::vector<double> values, std::uint64_t seed,
         scenario::Parts& parts)
      : goal_(goal), values_(std::move(values)), experiment_(design(subject, seed, parts)) {}

  bool play(std::uint64_t trials, Workers& workers) { return experiment_.play(trials, workers); }

  [[nodiscard]] const std::vector<double>& values() const { return values_; }
  [[nodiscard]] std::optional<Estimate> at(std::size_t point) const { return weighted({{point, 1}}); }

  /// The points' weights must sum to 1.
  [[nodiscard]] std::optional<Estimate> weighted(harness::Contrast points) const {
    if (!goal_.target) points.push_back({values_.size(), -1});
    return experiment_.estimate(goal_.metric, points);
  }

  [[nodiscard]] bool changes_nothing() const {
    const auto plans = std::span(experiment_.plans()).first(values_.size());
    return std::ranges::all_of(plans,
                               [&](const scenario::Plan& plan) { return plays_alike(plan, plans[0]); });
  }

 private:
  [[nodiscard]] harness::Design design(const Subject& subject, std::uint64_t seed,
                                       scenario::Parts& parts) const {
    harness::Design design{.contrasts = {{}}, .seed = seed};
    for (const double value : values_) {
      const Subject edited = subject.edited({goal_.range.edit(value)});
      design.plans.push_back(edited.plans().back());
      parts.add(edited.compiled().parts);
    }
    if (!goal_.target) design.plans.push_back(subject.plans().front());
    for (std::size_t plan = 0; plan < design.plans.size(); ++plan) design.contrasts[0].push_back({plan, 1});
    return design;
  }

  const Goal& goal_;
  std::vector<double> values_;
  harness::Experiment experiment_;
};

/// A curve through those points of a series at which the metric could be measured.
class Fit {
 public:
  static std::optional<Fit> through(const Series& series) {
    std::vector<std::size_t> points;
    std::vector<double> values;
    for (std::size_t point = 0; point < series.values().size(); ++point) {
      if (!series.at(point)) continue;
      points.push_back(point);
      values.push_back(series.values()[point]);
    }
    if (points.size() < 2) return std::nullopt;
    return Fit(series, std::move(points), Curve(values));
  }

  /// The interval is widened by how far the points lie from the curve, which may be the wrong shape.
  [[nodiscard]] Estimate at(double value) const {
    const std::vector<double> weights = curve_.weights_at(value);
    harness::Contrast contrast;
    for (std::size_t i = 0; i < points_.size(); ++i) contrast.push_back({points_[i], weights[i]});
    const Estimate height = *series_->weighted(contrast);
    return {height.value, height.value - std::hypot(height.value - height.low, misfit_),
            height.value + std::hypot(height.high - height.value, misfit_)};
  }

  /// Where the curve comes closest to the target, and how far to either side its interval holds the target.
  [[nodiscard]] std::optional<Estimate> meets(double target) const {
    const double first = series_->values()[points_.front()];
    const double step = (series_->values()[points_.back()] - first) / kStepsAlongCurve;
    std::optional<Estimate> found;
    double closest = INFINITY;
    Estimate before = at(first);
    for (int i = 0; i <= kStepsAlongCurve; ++i) {
      const double value = first + i * step;
      const Estimate here = at(value);
      if (std::min(here.low, before.low) <= target && target <= std::max(here.high, before.high)) {
        if (!found) found = {value, std::max(value - step, first), value};
        found->high = value;
        if (const double miss = std::abs(here.value - target); miss < closest) {
          closest = miss;
          found->value = value;
        }
      }
      before = here;
    }
    return found;
  }

 private:
  Fit(const Series& series, std::vector<std::size_t> points, Curve curve)
      : series_(&series), points_(std::move(points)), curve_(std::move(curve)) {
    double squares = 0;
    for (const std::size_t point : points_) {
      squares += std::pow(series.at(point)->value - at(series.values()[point]).value, 2);
    }
    misfit_ = stats::standard_errors() * std::sqrt(squares / static_cast<double>(points_.size()));
  }

  const Series* series_;
  std::vector<std::size_t> points_;
  Curve curve_;
  double misfit_ = 0;
};

std::vector<double> spread(double low, double high, bool whole) {
  std::vector<double> values;
  for (int i = 0; i < kPoints; ++i) {
    const double value = std::lerp(low, high, static_cast<double>(i) / (kPoints - 1));
    values.push_back(whole ? std::round(value) : value);
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

/// The first two values that are clearly on opposite sides of the target. Failing that, the values next to
/// those that might meet it.
std::optional<std::pair<double, double>> bracket(const Series& survey, double target) {
  const std::vector<double>& values = survey.values();
  std::optional<std::pair<double, double>> doubtful;
  int last_side = 0;
  double last = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::optional<Estimate> point = survey.at(i);
    if (!point) continue;
    const int side = Estimate{point->value - target, point->low - target, point->high - target}.side();
    if (side == 0) {
      doubtful = {doubtful ? doubtful->first : values[i == 0 ? 0 : i - 1],
                  values[std::min(i + 1, values.size() - 1)]};
      continue;
    }
    if (side == -last_side) return std::pair(last, values[i]);
    last_side = side;
    last = values[i];
  }
  return doubtful;
}

class Tuning {
 public:
  Tuning(const Subject& subject, const Goal& goal, std::uint64_t trials, Workers& workers)
      : subject_(subject),
        goal_(goal),
        target_(goal.target.value_or(0)),
        whole_(only_whole(subject, goal.range)),
        trials_(trials),
        workers_(workers) {}

  [[nodiscard]] const scenario::Parts& parts() const { return parts_; }

  /// False if the workers were stopped.
  bool search() {
    Series survey = series(spread(goal_.range.low, goal_.range.high, whole_));
    if (survey.changes_nothing()) {
      throw input::BadInput(fmt::format("{} changes nothing under {} in this scenario", goal_.range.key,
                                        subject_.plans().back().rules));
    }
    if (!play(survey)) return false;
    keep_points(survey, {});
    const auto ends = bracket(survey, target_);
    if (!ends) return true;

    Series close = series(spread(ends->first, ends->second, whole_));
    if (!play(close)) return false;
    const std::optional<Fit> fit = Fit::through(close);
    std::erase_if(points_, [&](const auto& point) {
      return ends->first <= point.first && point.first <= ends->second;
    });
    keep_points(close, fit);
    found_ = fit ? fit->meets(target_) : std::nullopt;
    if (!found_) return true;
    if (whole_) found_ = {std::round(found_->value), std::round(found_->low), std::round(found_->high)};

    Series fresh = series({found_->value});
    if (!play(fresh)) return false;
    check_ = fresh.at(0);
    confirmed_ = check_ && check_->low <= target_ && target_ <= check_->high;
    return true;
  }

  [[nodiscard]] reports::Table result_table() const {
    reports::Table table{"setting", "metric",    "target",     "estimate", "low",       "high",   "found",
                         "check",   "check_low", "check_high", "measure",  "confirmed", "trials", "written"};
    const auto row =
        harness::row_of({goal_.range.key, goal_.metric.name, target_}, found_, {found_.has_value()});
    table.add(harness::row_of(row, check_,
                              {goal_.target ? "level" : "difference", confirmed_, trials_,
                               to_string(written_value(subject_, goal_.range.key))}));
    return table;
  }

  [[nodiscard]] reports::Table points_table() const {
    reports::Table table{"value", "estimate", "low", "high", "fitted"};
    for (const auto& [value, row] : points_) table.add(row);
    return table;
  }

 private:
  Series series(std::vector<double> values) {
    return {subject_, goal_, std::move(values), subject_.seed() + steps_++, parts_};
  }

  bool play(Series& series) {
    workers_.progress().begin_step(static_cast<double>(series.values().size()) / (2 * kPoints + 1), trials_);
    return series.play(trials_, workers_);
  }

  void keep_points(const Series& series, const std::optional<Fit>& fit) {
    for (std::size_t i = 0; i < series.values().size(); ++i) {
      const double value = series.values()[i];
      if (const auto point = series.at(i)) {
        points_[value] = harness::row_of({value}, point, {fit ? fit->at(value).value : NAN});
      }
    }
  }

  const Subject& subject_;
  const Goal& goal_;
  double target_;
  bool whole_;
  std::uint64_t trials_;
  Workers& workers_;
  std::uint64_t steps_ = 0;
  scenario::Parts parts_;

  std::map<double, std::vector<reports::Cell>> points_;
  std::optional<Estimate> found_;
  std::optional<Estimate> check_;
  bool confirmed_ = false;
};

}  // namespace

SettingRange default_range(const Subject& subject) {
  const double scale = input::parse_number(to_string(written_value(subject, kScale)));
  return {std::string(kScale), std::max(0.5 * scale, kLeastScale), std::min(1.5 * scale, kMostScale)};
}

Findings tune(const Subject& subject, const Goal& goal, std::uint64_t trials, Workers& workers) {
  const bool alone = goal.target && subject.plans().size() == 1;
  const Subject tuned = alone ? subject : first_pair(subject, "tune without --target");
  check_applies(goal.metric, tuned);
  if (goal.target && goal.metric.unit == harness::Unit::share && *goal.target > 1) {
    throw input::BadInput(
        input::Place("--target"),
        fmt::format("{} is a share, from 0 to 1; did you mean {}%?", goal.metric.name, *goal.target));
  }
  Tuning tuning(tuned, goal, trials, workers);
  if (!tuning.search()) return {.interrupted = true};
  Findings findings{.trials = trials, .parts = tuning.parts()};
  findings.parts.varied = input::canonical(goal.range.key);
  findings.tables["tune"] = tuning.result_table();
  findings.tables["tune_points"] = tuning.points_table();
  findings.notes.set("metric", goal.metric.name);
  return findings;
}

}  // namespace respite::studies
