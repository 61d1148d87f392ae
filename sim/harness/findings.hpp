// What a command asks, and what it finds.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "reports/results.hpp"
#include "sim/harness/counters.hpp"
#include "sim/scenario/compiler.hpp"

namespace respite::harness {

inline constexpr std::uint64_t kDefaultSeed = 1;

/// Throws `input::BadInput` if the rule set has a counter with the name of a built-in metric.
void check_counter_names(const input::Node& rule_set);

/// The scenario and rule sets that a run or a study is about, checked and ready to play.
class Subject {
 public:
  /// Throws `input::BadInput`. The compiler must outlive the subject.
  Subject(const scenario::Compiler& compiler, scenario::Documents documents,
          std::uint64_t seed = kDefaultSeed);

  /// The same subject with some changes.
  [[nodiscard]] Subject edited(const std::vector<input::Edit>& edits) const;
  [[nodiscard]] Subject with_rule_sets(std::vector<scenario::RuleSetDocument> rule_sets) const;
  /// Plays alike, but holds nothing from other files that has none of these parts.
  [[nodiscard]] Subject shareable(const scenario::Parts& parts) const;

  [[nodiscard]] const scenario::Documents& documents() const { return documents_; }
  [[nodiscard]] const scenario::Compiled& compiled() const { return compiled_; }
  /// One for each rule set, the baseline first.
  [[nodiscard]] const std::vector<scenario::Plan>& plans() const { return compiled_.plans; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }

 private:
  const scenario::Compiler* compiler_;
  scenario::Documents documents_;
  scenario::Compiled compiled_;
  std::uint64_t seed_;
};

struct Findings {
  std::map<std::string, reports::Table, std::less<>> tables;
  /// Further keys of run.json.
  input::Node notes = input::Node::table();
  std::uint64_t trials = 0;
  bool interrupted = false;
  /// These two are besides those of the subject.
  std::vector<std::string> warnings;
  std::vector<std::string> not_simulated;
  /// Whom the study's variants of the subject call for, besides those that the subject does.
  scenario::Parts parts;
  /// Likewise the counters that those variants have.
  Counters counters;
  /// Further files, by their whole names.
  std::map<std::string, std::string> texts;

  /// Takes in another study's findings, keeping its own count of trials.
  void absorb(Findings other);
};

/// How a command was asked for, without the options that cannot change its results.
struct Invocation {
  std::string command;
  /// Tells a trial of the same subject, once " --trial N" is added.
  std::string replay_command;
};

/// The tables, with a run.json from which the run can be repeated.
reports::Results to_results(const Subject& subject, const Invocation& invocation, Findings findings);

}  // namespace respite::harness
