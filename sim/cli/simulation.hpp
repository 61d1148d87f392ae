// What the commands that play trials have in common: their options, their subject, and what becomes of
// their findings.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "sim/cli/command.hpp"
#include "sim/harness/findings.hpp"
#include "sim/harness/folder.hpp"
#include "sim/harness/metrics.hpp"
#include "sim/harness/workers.hpp"

namespace respite::cli {

inline constexpr std::string_view kDefaultFolder = "results";
inline constexpr std::uint64_t kMaxThreads = 256;
inline const Operands kScenarioOperand{"[SCENARIO]", 0, 1};

/// A command's own options, and then those that all of these commands take.
std::vector<Option> simulation_options(std::vector<Option> own, std::string_view folder = kDefaultFolder);
Option trials_option(std::string_view what, std::uint64_t usual);
Option metric_option(std::string_view purpose);

class Simulation {
 public:
  /// Reads and checks the subject, and that the results can be written, but writes nothing.
  Simulation(const Arguments& arguments, const Console& console, std::string_view folder = kDefaultFolder);

  [[nodiscard]] const harness::Subject& subject() const { return subject_; }
  [[nodiscard]] const harness::ResultsFolder& folder() const { return folder_; }
  harness::Workers& workers() { return workers_; }

  /// From --trials, or else from the run.json that is being repeated, or else `usual`.
  [[nodiscard]] std::uint64_t trials(std::uint64_t usual) const;
  [[nodiscard]] const harness::Metric& metric() const;
  /// For a study of two rule sets: throws bad input if there is one, and warns if there are more.
  void use_first_pair();

  /// Writes the results and prints their reading. `kept` says what they hold if the work was interrupted.
  Exit finish(harness::Findings findings, std::string_view kept = "the work that was finished");

  using Study =
      std::function<harness::Findings(const harness::Subject&, std::uint64_t trials, harness::Workers&)>;
  /// Plays the ordinary comparison, and then a study that is read beside it.
  Exit finish_study(const Study& study);

 private:
  void warn(std::string_view text) const;

  const Arguments& arguments_;
  const Console& console_;
  input::Node repeated_;
  scenario::Compiler compiler_;
  harness::Subject subject_;
  harness::Progress progress_;
  harness::Workers workers_;
  harness::ResultsFolder folder_;
};

}  // namespace respite::cli
