// Settings and goals in the optimiser's terms, and its choices as plans to play.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/studies/goal.hpp"
#include "sim/studies/study.hpp"

namespace respite::studies {

inline constexpr std::size_t kMaxSettings = 24;
inline constexpr std::size_t kMaxGoals = 8;
inline constexpr std::size_t kMaxFigures = 40;

struct SearchSetting {
  Axis axis;
  Knob knob;
  /// Its value before the search, as a table shows it.
  std::string written;
};

/// From what `--vary` takes. A range with no step gets a round one. Throws `input::BadInput`.
SearchSetting setting_of(std::string_view text, const Subject& subject);

/// One number that a goal asks about.
struct GoalFigure {
  std::size_t goal = 0;
  /// "level 3", "quality poor to wealthy"
  std::string label;
  /// In terms of conditions.
  harness::Contrast parts;
};

class SearchSpace {
 public:
  /// For the subject's rule set at that position. Throws `input::BadInput`.
  SearchSpace(const Subject& subject, std::size_t rule_set, std::vector<SearchSetting> settings,
              const std::vector<std::string>& goals);

  /// Takes `share` of the progress, on seeds that no run has. Nothing if the workers were stopped.
  std::optional<Optimum> search(std::uint64_t trials, double share, Workers& workers);
  /// Plays the choices on the subject's seed, and holds each to the goals. An empty choice changes nothing.
  std::optional<reports::Table> check(const std::vector<Choice>& choices,
                                      const std::vector<std::string>& names, std::uint64_t trials,
                                      Workers& workers);

  /// None for a setting that the choice leaves as it is.
  [[nodiscard]] std::vector<input::Edit> edits(const Choice& choice) const;
  [[nodiscard]] std::string label(const Choice& choice, std::size_t setting) const;
  /// Whether the setting, turned alone, ever changes the play. Throws `input::BadInput` for a bad value.
  [[nodiscard]] bool acts(std::size_t setting) const;

  [[nodiscard]] const std::vector<SearchSetting>& settings() const { return settings_; }
  [[nodiscard]] const std::vector<SearchGoal>& goals() const { return goals_; }
  /// Adds what the record should know of all that was played.
  void note(Findings& findings) const;

 private:
  void add_figures(std::size_t position);
  /// Its position among the conditions.
  std::size_t condition(const std::vector<input::Edit>& edits);
  /// For each condition, or none if the choice is refused under any.
  std::vector<std::vector<scenario::Plan>> compile(const std::vector<Choice>& choices, Workers& workers);
  /// The figures of each choice, on the same trials.
  std::optional<std::vector<Figures>> play(const std::vector<Choice>& choices, std::uint64_t seed,
                                           std::uint64_t trials, Workers& workers);

  const Subject& subject_;
  std::size_t rule_set_;
  std::vector<SearchSetting> settings_;
  std::vector<SearchGoal> goals_;
  std::vector<GoalFigure> figures_;
  std::vector<Subject> conditions_;
  scenario::Parts parts_;
  std::string refusal_;  ///< Why the first choice that could not be played could not.
};

}  // namespace respite::studies
