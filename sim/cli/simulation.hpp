// What the commands that play trials have in common: their options, their subject, and what becomes of
// their findings.
#pragma once

#include <cstdint>
#include <functional>
#include <sstream>
#include <string>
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

/// The tables that every ordinary run makes, and `more`.
std::vector<std::string> run_tables_and(std::vector<std::string> more = {});

class Simulation {
 public:
  /// Reads and checks the subject, and that the `tables` can be written, but writes nothing.
  Simulation(const Arguments& arguments, const Console& console, const std::vector<std::string>& tables,
             std::string_view folder = kDefaultFolder);

  /// The run.json that was given as the scenario, or a nothing.
  [[nodiscard]] const input::Node& repeated() const { return repeated_; }
  /// With the options of that record.
  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  [[nodiscard]] const harness::Subject& subject() const { return subject_; }
  [[nodiscard]] const harness::ResultsFolder& folder() const { return folder_; }
  harness::Workers& workers() { return workers_; }

  [[nodiscard]] std::uint64_t trials(std::uint64_t usual) const;
  [[nodiscard]] const harness::Metric& metric() const;
  /// For a study of two rule sets: throws bad input if there is one, and warns if there are more.
  void use_first_pair();

  /// On the terminal now, and in the report.
  void warn(std::string text);

  /// Writes the results and prints their reading. `kept` says what they hold if the work was interrupted.
  Exit finish(harness::Findings findings, std::string_view kept = "the work that was finished");

  using Study =
      std::function<harness::Findings(const harness::Subject&, std::uint64_t trials, harness::Workers&)>;
  /// Plays the ordinary comparison, and then a study that is read beside it.
  Exit finish_study(const Study& study);

 private:
  void show_warning(std::string_view text) const;

  input::Node repeated_;
  Arguments arguments_;
  const Console& console_;
  std::ostringstream notices_;
  std::vector<std::string> warnings_;
  scenario::Compiler compiler_;
  harness::Subject subject_;
  harness::Progress progress_;
  harness::Workers workers_;
  harness::ResultsFolder folder_;
};

}  // namespace respite::cli
