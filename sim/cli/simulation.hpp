// What the commands that play trials have in common: their options, and what becomes of their results.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/cli/command.hpp"

namespace respite::cli {

inline constexpr std::string_view kDefaultFolder = "results";
inline constexpr std::uint64_t kMaxThreads = 256;
inline const Operands kScenarioOperand{"[SCENARIO]", 0, 1};

/// A command's own options, and then those that all of these commands take.
std::vector<CommandOption> simulation_options(std::vector<CommandOption> own,
                                              std::string_view folder = kDefaultFolder);
CommandOption trials_option(std::string_view what, std::uint64_t usual);
CommandOption metric_option(std::string_view purpose);

/// Plays the study that the command names, writes the results and prints their reading.
Exit simulate(const Arguments& arguments, const Console& console);
/// The same, with another `usual_folder` for when there is no --out.
Exit simulate_into(std::string_view usual_folder, const Arguments& arguments, const Console& console);

}  // namespace respite::cli
