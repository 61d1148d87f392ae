#include "sim/api/invocation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace respite::api {
namespace {

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("_-+=.,:/%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

template <class Filter>
std::string command_line(std::string_view command, const Arguments& arguments, const Filter& shown) {
  std::string line = fmt::format("respite {}", command);
  for (const std::string& operand : arguments.operands) line += " " + shell_word(operand);
  for (const auto& [option, values] : arguments.options) {
    if (!shown(option)) continue;
    if (values.empty()) line += " --" + option;
    for (const std::string& value : values) line += fmt::format(" --{} {}", option, shell_word(value));
  }
  return line;
}

/// Undoes `shell_word`. Nothing is expanded.
std::vector<std::string> shell_words(std::string_view line) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '\'') {
      quoted = !quoted;
    } else if (!quoted && line[at] == ' ') {
      words.emplace_back();
    } else {
      if (!quoted && line[at] == '\\' && at + 1 < line.size()) ++at;
      words.back() += line[at];
    }
  }
  return words;
}

}  // namespace

bool decides_subject(std::string_view option) {
  return option == "rules" || option == "set" || option == "seed" ||
         std::ranges::count(kShortCuts, option) > 0;
}

harness::Invocation invocation_of(const Arguments& arguments) {
  const auto decides_results = [](std::string_view option) { return option != "threads" && option != "out"; };
  return {command_line(arguments.command, arguments, decides_results),
          command_line("replay", arguments, decides_subject)};
}

decltype(Arguments::options) options_in(std::string_view line) {
  decltype(Arguments::options) options;
  std::vector<std::string>* values = nullptr;
  for (const std::string& word : shell_words(line)) {
    if (word.starts_with("--")) {
      values = &options[word.substr(2)];
    } else if (values != nullptr) {
      values->push_back(word);
    }
  }
  return options;
}

}  // namespace respite::api
