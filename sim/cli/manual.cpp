// The man page, from the commands' own declarations.
#include <fmt/core.h>

#include <ostream>

#include "sim/cli/commands.hpp"
#include "sim/cli/help.hpp"

namespace respite::cli {
namespace {

constexpr std::string_view kOpening = R"(.TH RESPITE 1 "" "Respite" "User Commands"
.SH NAME
respite \- compare fifth-edition resting rules over thousands of simulated expeditions
.SH SYNOPSIS
.B respite
.I COMMAND
.RI [ OPTIONS ]
.br
.B respite
.BR \-\-help " | " \-\-version
.SH DESCRIPTION
Respite sends a party through the same days of fights, hazards and rests under two or more rule sets,
and reports how often it dies and how it wears down, with a 95% interval for each figure.
Results go to standard output; progress and warnings go to standard error.
.SH COMMANDS
)";

constexpr std::string_view kClosing = R"(.SH EXIT STATUS
0 when done, 2 for bad input, 130 when interrupted, 1 for any other failure.
.SH FILES
Under the prefix of the installation:
.TP
.I share/doc/respite/
The manual, the licence, and the attribution for material from the System Reference Document.
.TP
.I share/respite/
JSON Schemas for scenarios and rule sets.
)";

/// Text that roff prints as it is.
std::string escaped(std::string_view text) {
  std::string roff = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '\\': roff += "\\e"; break;
      case '-': roff += "\\-"; break;
      case '\'': roff += "\\(aq"; break;
      case '"': roff += "\\(dq"; break;
      case '\n': roff += "\n\\&"; break;
      default: roff += letter;
    }
  }
  return roff;
}

std::string entry(std::string_view term, std::string_view meaning) {
  return fmt::format(".TP\n.B {}\n{}\n", escaped(term), escaped(meaning));
}

Exit run_manual(const Arguments& /*arguments*/, const Console& console) {
  console.out << kOpening;
  for (const Command& command : commands()) {
    console.out << fmt::format(
        ".SS {}\n{}\n", escaped(usage(command)),
        escaped(command.description.empty() ? command.summary + '.' : command.description));
    for (const CommandOption& option : command.options) console.out << entry(usage(option), help(option));
    for (const Example& example : command.examples)
      console.out << entry("$ " + example.command, example.purpose);
  }
  console.out << kClosing;
  return Exit::done;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .summary = "Print the man page",
          .examples = {{"respite manual | man -l -", "Read it without installing it."}},
          .run = run_manual};
}

}  // namespace respite::cli
