// A command is declared once; its parsing, help, man page and shell completion follow from that.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <string>
#include <vector>

#include "sim/api/arguments.hpp"

namespace respite::cli {

enum class Exit : std::uint8_t { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

/// Results go to `out`; progress and warnings to `err`.
struct Console {
  std::ostream& out;
  std::ostream& err;
  bool out_is_terminal = false;
  bool err_is_terminal = false;
  /// If given, makes Ctrl-C set the flag that it returns, and keeps a closed pipe from ending the program.
  const std::atomic<bool>* (*catch_interrupt)() = nullptr;
  /// Set a moment after that flag, when the trials under way have had their chance to finish.
  const std::atomic<bool>* overdue = nullptr;
};

struct CommandOption {
  /// Without the dashes.
  std::string name;
  /// What follows the option in help, such as "N", "FILE" or "DIR". A switch has none.
  std::string value;
  std::string help;
  bool repeats = false;
  /// If there are any, the only values allowed.
  std::vector<std::string> choices;
};

/// The words of a command line that are not options.
struct Operands {
  static constexpr std::size_t kMany = std::numeric_limits<std::size_t>::max();
  /// As in help: "[SCENARIO]", "FILE...".
  std::string usage;
  std::size_t least = 0;
  std::size_t most = 0;
};

struct Example {
  std::string command;
  std::string purpose;
};

using api::Arguments;

struct Command {
  std::string name;
  /// One line, for the list of commands.
  std::string summary;
  /// A paragraph for the command's own help.
  std::string description;
  Operands operands;
  /// Every command also takes --help.
  std::vector<CommandOption> options;
  std::vector<Example> examples;
  /// May throw: bad input exits with 2, anything else with 1.
  Exit (*run)(const Arguments& arguments, const Console& console) = nullptr;
};

/// Every command, in the order of the help.
const std::vector<Command>& commands();

/// The whole program: `words` are its arguments, without its own name.
Exit run_program(const std::vector<std::string>& words, const Console& console);

}  // namespace respite::cli
