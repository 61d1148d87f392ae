// From the words of a command line to an exit status.
#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <ostream>

#include "reports/terminal_text.hpp"
#include "sim/cli/help.hpp"
#include "sim/harness/version.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::cli {
namespace {

namespace po = boost::program_options;

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

[[noreturn]] void refuse_option(const std::string& typed, const Command& command) {
  std::vector<std::string> names{"--help"};
  for (const CommandOption& option : command.options) names.push_back("--" + option.name);
  const std::string name = typed.substr(0, typed.find('='));
  input::Problem problem = input::unknown("option", name, names);
  if (problem.suggestion.empty()) problem.cause += fmt::format("; see respite {} --help", command.name);
  throw input::BadInput(problem);
}

std::vector<po::option> split_options(const Command& command, const std::vector<std::string>& words) {
  po::options_description declared;
  for (const CommandOption& option : command.options) {
    if (option.value.empty()) {
      declared.add_options()(option.name.c_str(), "");
    } else {
      declared.add_options()(option.name.c_str(), po::value<std::string>(), "");
    }
  }
  try {
    constexpr int kStyle = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    return po::command_line_parser(words).options(declared).style(kStyle).allow_unregistered().run().options;
  } catch (const po::error& error) {
    throw input::BadInput(error.what());
  }
}

std::string checked_value(const CommandOption& option, const std::string& typed) {
  const input::Place place("--" + option.name);
  // Boost would take the next option for the missing value.
  if (input::trim(typed).empty() || typed.starts_with("--")) {
    throw input::BadInput(place, fmt::format("needs a value: {}", usage(option)));
  }
  if (option.choices.empty()) return typed;
  if (const auto chosen = input::find_name(typed, option.choices)) return option.choices[*chosen];
  throw input::BadInput(input::unknown("value", typed, option.choices, place));
}

void check_operands(const Command& command, const std::vector<std::string>& operands) {
  if (operands.size() < command.operands.least) {
    throw input::BadInput(fmt::format("something is missing; usage: {}", usage(command)));
  }
  if (operands.size() > command.operands.most) {
    throw input::BadInput(fmt::format("unexpected {}; usage: {}",
                                      input::in_quotes(operands[command.operands.most]), usage(command)));
  }
}

Arguments parse(const Command& command, const std::vector<std::string>& words) {
  Arguments arguments{.command = command.name};
  for (const po::option& given : split_options(command, words)) {
    if (given.unregistered) refuse_option(given.original_tokens.front(), command);
    if (given.position_key >= 0) {
      arguments.operands.push_back(given.value.front());
      continue;
    }
    const CommandOption& option = *std::ranges::find(command.options, given.string_key, &CommandOption::name);
    const auto [stored, is_first] = arguments.options.try_emplace(option.name);
    if (!is_first && !option.repeats) throw input::BadInput(fmt::format("--{} is given twice", option.name));
    for (const std::string& value : given.value) stored->second.push_back(checked_value(option, value));
  }
  check_operands(command, arguments.operands);
  return arguments;
}

Exit dispatch(const std::vector<std::string>& words, const Console& console) {
  if (words.empty() || asks_for_help(words.front())) {
    console.out << program_help();
    return Exit::done;
  }
  if (words.front() == "--version") {
    console.out << "respite " << harness::version() << '\n';
    return Exit::done;
  }
  if (words.front().starts_with('-')) {
    input::Problem problem = input::unknown("option", words.front(), {"--help", "--version"});
    if (problem.suggestion.empty()) problem.cause += "; a command, such as run, comes first";
    throw input::BadInput(problem);
  }
  const Command& command = find_command(words.front());
  if (std::ranges::any_of(words, asks_for_help)) {
    console.out << help(command);
    return Exit::done;
  }
  return command.run(parse(command, {words.begin() + 1, words.end()}), console);
}

}  // namespace

Exit run_program(const std::vector<std::string>& words, const Console& console) {
  try {
    const Exit status = dispatch(words, console);
    if (!console.out.flush()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const input::BadInput& error) {
    for (const input::Problem& problem : error.problems()) {
      console.err << "respite: " << input::to_string(problem) << '\n';
    }
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    console.err << "respite: out of memory\n";
    return Exit::failed;
  } catch (const std::exception& error) {
    console.err << "respite: " << reports::terminal_safe(error.what()) << '\n';
    return Exit::failed;
  }
}

}  // namespace respite::cli
