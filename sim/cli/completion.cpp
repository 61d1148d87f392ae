// Shell completion, from the commands' own declarations.
#include <fmt/ranges.h>

#include <ostream>

#include "sim/cli/commands.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"

namespace respite::cli {
namespace {

using Words = std::vector<std::string>;

/// What may be typed in one position.
struct Offer {
  Words words;
  bool files = false;
};

Words command_names() {
  Words names;
  for (const Command& command : commands()) names.push_back(command.name);
  return names;
}

/// Goes by the words of the usage: "[SCENARIO]", "FILE...", "bash|zsh".
Offer offer_for(std::string_view usage) {
  const auto has = [&](std::string_view word) { return usage.find(word) != std::string_view::npos; };
  if (has("COMMAND")) return {command_names()};
  if (has("SCENARIO")) return {input::builtin_names("scenarios"), true};
  Offer offer{.files = has("FILE") || has("DIR")};
  const std::string_view first = input::split(usage, ' ').front();
  if (first.find('|') == std::string_view::npos) return offer;
  for (const std::string_view word : input::split(first, '|')) {
    std::erase_if(offer.words.emplace_back(word), [](char letter) { return letter == '[' || letter == ']'; });
  }
  return offer;
}

Offer offer_for(const CommandOption& option) {
  if (option.name == "rules") return {input::builtin_names("rules"), true};
  return option.choices.empty() ? offer_for(option.value) : Offer{option.choices};
}

std::string bash_case(std::string_view pattern, const Offer& offer) {
  return fmt::format("    {}) words='{}' files={} ;;\n", pattern, fmt::join(offer.words, " "), offer.files);
}

std::string bash_script() {
  std::string cases;
  for (const Command& command : commands()) {
    Offer options{{"--help"}};
    for (const CommandOption& option : command.options) {
      options.words.push_back("--" + option.name);
      if (!option.value.empty())
        cases += bash_case(fmt::format("'{} --{} '*", command.name, option.name), offer_for(option));
    }
    cases += bash_case(fmt::format("'{} '*' -'*", command.name), options);
    cases += bash_case(fmt::format("'{} '*", command.name), offer_for(command.operands.usage));
  }
  return fmt::format(R"(# shellcheck shell=bash
_respite() {{
  local typed=$2 before=$3 words='' files=false
  ((COMP_CWORD > 1)) || words='{} --help --version'
  ((COMP_CWORD == 1)) || case "${{COMP_WORDS[1]}} $before $typed" in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed"; if $files; then compgen -f -- "$typed"; fi)
}}
complete -o filenames -F _respite respite
)",
                     fmt::join(command_names(), " "), cases);
}

/// For use between single quotes, in a specification of `_arguments`.
std::string zsh_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '\'') escaped += "'\\'";
    if (letter == '[' || letter == ']' || letter == ':' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::string zsh_action(const Offer& offer) {
  return fmt::format("{{compadd -- {}{}}}", fmt::join(offer.words, " "), offer.files ? "; _files" : "");
}

std::string zsh_script() {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands()) {
    summaries += fmt::format("    '{}:{}'\n", command.name, zsh_text(command.summary));
    cases += fmt::format("  {}) _arguments '--help[Show the options]' \\\n", command.name);
    for (const CommandOption& option : command.options) {
      const std::string value = fmt::format(":{}:{}", zsh_text(option.value), zsh_action(offer_for(option)));
      cases += fmt::format("    '{}--{}[{}]{}' \\\n", option.repeats ? "*" : "", option.name,
                           zsh_text(option.help), option.value.empty() ? "" : value);
    }
    cases += fmt::format("    '*: :{}' ;;\n", zsh_action(offer_for(command.operands.usage)));
  }
  return fmt::format(R"(#compdef respite
if ((CURRENT == 2)); then
  local -a summaries=(
{}  )
  _describe command summaries
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     summaries, cases);
}

Exit run_completion(const Arguments& arguments, const Console& console) {
  const Words shells{"bash", "zsh"};
  const auto shell = input::find_name(arguments.operands[0], shells);
  if (!shell) throw input::BadInput(input::unknown("shell", arguments.operands[0], shells));
  console.out << (shells[*shell] == "bash" ? bash_script() : zsh_script());
  return Exit::done;
}

}  // namespace

Command completion_command() {
  return {
      .name = "completion",
      .summary = "Print the script that completes commands and options in a shell",
      .operands = {"bash|zsh", 1, 1},
      .examples = {{"source <(respite completion bash)", "Complete with Tab for the rest of this session."}},
      .run = run_completion};
}

}  // namespace respite::cli
