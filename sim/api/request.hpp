// What to play.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/api/arguments.hpp"
#include "sim/input/edit.hpp"
#include "sim/studies/axis.hpp"
#include "sim/studies/search_words.hpp"

namespace respite::api {

inline constexpr std::uint64_t kMaxSeed = std::numeric_limits<std::int64_t>::max();

// Each study has the name of the command that plays it.

struct RunOptions {
  static constexpr std::string_view kName = "run";
  /// Play until each difference in the metric is known to within this. The trials are then a limit.
  std::optional<double> precision;
  /// Send trials.csv to `Host::on_trials`.
  bool per_trial = false;
};

struct BalanceOptions {
  static constexpr std::string_view kName = "balance";
};

struct SweepOptions {
  static constexpr std::string_view kName = "sweep";
  std::vector<studies::Axis> axes;
  /// Also the tables by character and by fight, for each cell.
  bool details = false;
};

struct ExplainOptions {
  static constexpr std::string_view kName = "explain";
};

struct SensitivityOptions {
  static constexpr std::string_view kName = "sensitivity";
};

struct ClassesOptions {
  static constexpr std::string_view kName = "classes";
};

struct TuneOptions {
  static constexpr std::string_view kName = "tune";
  /// The size of drawn encounters, unless one is given.
  std::optional<studies::SettingRange> range;
  /// Without one, the metric is to match the baseline's.
  std::optional<double> target;
  /// In place of those two, and of the request's metric.
  std::optional<studies::Search> search;
};

struct ReplayOptions {
  static constexpr std::string_view kName = "replay";
  std::uint64_t trial = 1;
  /// The fight that the reports unfold, counting from 1, or `studies::kEveryFight`; 0 for none.
  std::uint64_t fight = 0;
};

using Study = std::variant<RunOptions, BalanceOptions, SweepOptions, ExplainOptions, SensitivityOptions,
                           TuneOptions, ReplayOptions, ClassesOptions>;

/// What is left out has the default that the command line gives it.
struct Request {
  /// A built-in name, or a file, which may be the run.json of earlier results.
  std::string scenario;
  /// Names or files, in place of the scenario's own. The first is the baseline.
  std::vector<std::string> rules;
  /// Made in order. The paths are those of `scenario::apply`.
  std::vector<input::Edit> edits;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> trials;
  /// The one that the study leads with, ranks by or aims at.
  std::optional<std::string> metric;
  Study study;
  /// How it was typed, if it was. run.json keeps these words, or else some that ask for the same.
  std::optional<Arguments> typed;
};

inline std::string_view study_name(const Study& study) {
  return std::visit([](const auto& options) { return options.kName; }, study);
}

}  // namespace respite::api
