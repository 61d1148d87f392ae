#include "sim/cli/help.hpp"

#include <fmt/ranges.h>

#include <ostream>

#include "reports/terminal_text.hpp"
#include "sim/cli/commands.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::cli {
namespace {

constexpr std::string_view kIndent = "  ";

std::string examples_text(const std::vector<Example>& examples) {
  std::string text = examples.empty() ? "" : "\nExamples:\n";
  for (const Example& example : examples) {
    text += fmt::format("{}{}\n{}", kIndent, example.command, reports::wrapped(example.purpose, "      "));
  }
  return text;
}

Exit run_help(const Arguments& arguments, const Console& console) {
  console.out << (arguments.operands.empty() ? program_help() : help(find_command(arguments.operands[0])));
  return Exit::done;
}

}  // namespace

const Command& find_command(std::string_view name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (input::same_name(command.name, name)) return command;
    names.push_back(command.name);
  }
  input::Problem problem = input::unknown("command", name, names);
  if (name.ends_with(".toml")) problem.suggestion = fmt::format("run {}", name);
  throw input::BadInput(problem);
}

std::string usage(const Command& command) {
  std::string text = "respite " + command.name;
  if (!command.operands.usage.empty()) text += " " + command.operands.usage;
  return command.options.empty() ? text : text + " [OPTIONS]";
}

std::string usage(const CommandOption& option) {
  return "--" + option.name + (option.value.empty() ? "" : " " + option.value);
}

std::string help(const CommandOption& option) {
  std::string text = option.help;
  if (!option.choices.empty()) text += fmt::format(" One of: {}.", fmt::join(option.choices, ", "));
  return option.repeats ? text + " May be repeated." : text;
}

std::string help(const Command& command) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(command.options.size() + 1);
  for (const CommandOption& option : command.options) rows.push_back({usage(option), help(option)});
  rows.push_back({"--help", "Show this help."});
  return fmt::format("Usage: {}\n\n{}\nOptions:\n{}{}", usage(command),
                     reports::wrapped(command.description.empty() ? command.summary : command.description),
                     reports::aligned(rows, {}, kIndent), examples_text(command.examples));
}

std::string program_help() {
  std::vector<std::vector<std::string>> rows;
  for (const Command& command : commands()) rows.push_back({command.name, command.summary});
  const std::vector<Example> examples{
      {"respite run", "Compare the revised and standard rules over an ordinary week."},
      {"respite run --level 3 --quality poor --rules standard,revised,gritty-realism",
       "The same week at level 3, with poor nights, under three rule sets."},
      {"respite balance", "Run the standard studies and write results/report.html."},
      {"respite run --help", "The options of one command."}};
  return fmt::format(
      "Respite plays thousands of fifth-edition expeditions to compare resting rules.\n\n"
      "Usage: respite COMMAND [OPTIONS]\n       respite --help | --version\n\nCommands:\n{}{}\n"
      "Exit status: 0 done, 2 bad input, 130 interrupted, 1 any other failure.\n",
      reports::aligned(rows, {}, kIndent), examples_text(examples));
}

Command help_command() {
  return {.name = "help",
          .summary = "Show the commands, or the options of one",
          .operands = {"[COMMAND]", 0, 1},
          .examples = {{"respite help run", "The options of run."}},
          .run = run_help};
}

}  // namespace respite::cli
