#include "sim/rules/english_sayings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <utility>

#include "sim/input/fields.hpp"
#include "sim/rules/forms.hpp"
#include "sim/story/words.hpp"

namespace respite::rules {
namespace {

using input::Node;
using Words = std::vector<std::string>;
using Pair = std::pair<std::string_view, std::string_view>;

// clang-format off
constexpr Pair kVariables[] = {
    {"level", "its level"}, {"proficiency", "its proficiency bonus"}, {"hit_dice", "its number of hit dice"},
    {"max_hp", "its original maximum"}, {"maximum", "its maximum"}, {"missing_hp", "what it is missing"},
    {"con", "its Constitution modifier"}, {"con_score", "its Constitution score"}};
constexpr Pair kParts[] = {
    {"", "all"}, {"/2", "half"}, {"/3", "a third"}, {"/4", "a quarter"}, {"*3/4", "three quarters"}, {"*2", "twice"}};
// clang-format on

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

/// "half", if the value is `variable / 2`.
std::optional<std::string_view> part_of(const Node& value, std::string_view variable) {
  const std::string formula = replaced(to_string(value), " ", "");
  if (variable.empty() || !formula.starts_with(variable)) return std::nullopt;
  for (const auto& [ending, words] : kParts)
    if (formula.substr(variable.size()) == ending) return words;
  return std::nullopt;
}

/// "half its level". Only the simplest formulas are clearer in words.
std::optional<std::string> formula_in_words(const Node& value) {
  for (const auto& [variable, words] : kVariables) {
    if (const auto part = part_of(value, variable))
      return *part == "all"
                 ? std::string(words)
                 : fmt::format("{} {}{}", *part, *part == "half" || *part == "twice" ? "" : "of ", words);
  }
  return std::nullopt;
}

std::string amount_text(const Node& value, const Saying& saying) {
  if (const auto part = part_of(value, saying.whole)) return std::string(*part);
  if (auto words = formula_in_words(value); words && !saying.by_formula.empty()) return *std::move(words);
  return to_string(value) == "100%" ? "all" : value_text(value);
}

/// "Squalid: none; Poor: a quarter".
std::string by_quality(const Node& table, const Saying& saying) {
  Words parts;
  const auto add = [&](std::string_view name, const Node& amount) {
    if (!amount.is_nothing())
      parts.push_back(fmt::format("{}: {}", name, is_unused(amount) ? "none" : amount_text(amount, saying)));
  };
  for (const Quality quality : values_of<Quality>) add(story::title_of(quality), table[name_of(quality)]);
  add(kOtherwise, table[kOtherwise]);
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

std::string said(const Node& value, const Saying& saying) {
  if (is_unused(value)) return value.is_nothing() ? "" : std::string(saying.when_off);
  const auto with = [](std::string_view wording, std::string_view amount) {
    return fmt::format(fmt::runtime(wording), amount);
  };
  // Only the amounts of a rest have both, and only they go by quality.
  if (value.is_table() && !saying.by_formula.empty())
    return fmt::format("{} by quality ({})", with(saying.when_on, "some"), by_quality(value, saying));
  const bool in_words = formula_in_words(value) && !part_of(value, saying.whole);
  return with(in_words && !saying.by_formula.empty() ? saying.by_formula : saying.when_on,
              amount_text(value, saying));
}

Words said(const Node& table, std::span<const Saying> sayings) {
  Words words;
  for (const Saying& saying : sayings) words.push_back(said(table[saying.key], saying));
  std::erase(words, "");
  return words;
}

std::string value_text(const Node& value) {
  Words parts;
  for (const Node& item : value.items()) parts.push_back(to_string(item));
  if (value.is_list()) return story::listed(parts);
  if (value.is_table()) {
    if (const std::string amounts = by_quality(value, {}); !amounts.empty()) return "(" + amounts + ")";
    for (const auto& [key, amount] : value.members())
      parts.push_back(fmt::format("{}: {}", key, to_string(amount)));
    return fmt::format("({})", fmt::join(parts, "; "));
  }
  if (const auto words = formula_in_words(value)) return "(" + *words + ")";
  const std::string text = to_string(value);
  return text.find_first_of("+*/<>=") != std::string::npos || text.find(" - ") != std::string::npos
             ? "(" + text + ")"
             : text;
}

std::string condition_text(const Node& condition) {
  constexpr Pair kSigns[] = {{">=", "is at least"}, {"<=", "is at most"}, {"==", "is"},
                             {"!=", "is not"},      {">", "is over"},     {"<", "is under"}};
  std::string text = to_string(condition);
  for (const auto& [sign, words] : kSigns) text = replaced(text, sign, fmt::format(" {} ", words));
  return story::in_words(
      replaced(replaced(replaced(text, "  ", " "), "haven", "in a haven"), "in_fight", "in a fight"));
}

}  // namespace respite::rules
