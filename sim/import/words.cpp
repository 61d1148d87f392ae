#include "sim/import/words.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/import/pattern.hpp"
#include "sim/input/formula.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/quantities.hpp"

namespace respite::importing {
namespace {

template <NamedEnum E>
EnumSet<E> all_named(const Pattern& word, std::string_view text) {
  EnumSet<E> found;
  for (const Match& match : word.find_all(text)) {
    if (const std::optional<E> value = named<E>(match[1])) found |= *value;
  }
  return found;
}

}  // namespace

bool bears_on_a_fight(std::string_view text) {
  // A question mark stands where a figure could not be worked out.
  static const Pattern kRule(R"([\d?]|\b<rule>\b)");
  return kRule.occurs_in(text);
}

std::string bare(std::string_view label) {
  std::string word = input::fold(label);
  std::erase_if(
      word, [](char letter) { return std::string_view(" _-.:'/").find(letter) != std::string_view::npos; });
  return word;
}

std::string joined(const std::vector<std::string>& names, std::string_view separator) {
  std::string text;
  for (const std::string& name : names) text.append(text.empty() ? "" : separator).append(name);
  return text;
}

std::vector<std::string_view> items_in(std::string_view list) {
  static const Pattern kSeparator("[,;/]| and | & ");
  return kSeparator.split(list);
}

std::optional<bool> yes_or_no(std::string_view text) {
  static const Pattern kAnswer("(?:(yes|y|true|x)|no|n|false|none)$");
  const Match answer = kAnswer.at_start(text);
  return answer ? std::optional(answer.has(1)) : std::nullopt;
}

std::optional<Ability> ability_named(std::string_view word) {
  const std::string folded = input::fold(word);
  for (const Ability ability : values_of<Ability>) {
    if (folded == name_of(ability) || folded == abbreviation(ability)) return ability;
  }
  return std::nullopt;
}

DamageTypes damage_types_in(std::string_view text) {
  static const Pattern kWord(R"(\b(<type>)\b)");
  return all_named<DamageType>(kWord, text);
}

DamageTypes only_if_nonmagical(DamageTypes types) {
  for (const DamageType type : values_of<DamageType>)
    if (types.has(type)) types = (types - type) | nonmagical(type);
  return types;
}

Conditions conditions_in(std::string_view text) {
  static const Pattern kWord(R"(\b(<condition>)\b)");
  static const Pattern kBritish(R"(\bparalysed\b)");
  static const Pattern kExhaustion(R"(\bexhaust(?:ion|ed)\b)");
  Conditions found = all_named<Condition>(kWord, text);
  if (kBritish.occurs_in(text)) found |= Condition::paralyzed;
  if (kExhaustion.occurs_in(text)) found |= Condition::exhausted;
  return found;
}

CreatureTypes creature_types_in(std::string_view text) {
  static const Pattern kWord(R"(\b(<creature>)s?\b)");
  return all_named<CreatureType>(kWord, text);
}

Rolls rolls_in(std::string_view dice) {
  std::string formula(dice);
  std::erase(formula, ' ');
  return input::parse_rolls(formula);
}

float mean_of(const Rolls& rolls) {
  float mean = 0;
  for (const Roll roll : rolls) mean += roll.mean();
  return mean;
}

bool is_mean_of(const Rolls& rolls, std::string_view printed) {
  return printed.empty() || std::abs(static_cast<float>(whole_number(printed)) - mean_of(rolls)) <= 1;
}

int feet_in(std::string_view distance) {
  static const Pattern kFigure(R"((\d+)(?:[.,](\d))?[^m]*+(m)?)");
  constexpr int kTenthsOfAMetre = 3;  // In a foot, as the rules round it.
  const Match figure = kFigure.at_start(distance);
  const int tenths = 10 * whole_number(figure[1]) + (figure.has(2) ? whole_number(figure[2]) : 0);
  return std::min(tenths / (figure.has(3) ? kTenthsOfAMetre : 10), kMaxFeet);
}

int whole_number(std::string_view text) {
  static const std::map<std::string, int> kWords{
      {"a", 1},     {"an", 1},    {"a single", 1}, {"one", 1},  {"once", 1},    {"two", 2},
      {"twice", 2}, {"three", 3}, {"thrice", 3},   {"four", 4}, {"five", 5},    {"six", 6},
      {"seven", 7}, {"eight", 8}, {"nine", 9},     {"ten", 10}, {"eleven", 11}, {"twelve", 12}};
  constexpr double kLargest = 1e9;
  std::string word = input::fold(input::trim(text));
  if (const auto found = kWords.find(word); found != kWords.end()) return found->second;
  if (word.starts_with("+ ") || word.starts_with("- ")) word.erase(1, 1);
  const double value = input::parse_number(word);
  if (value != std::floor(value)) throw input::BadInput(input::in_quotes(text) + " is not a whole number");
  if (std::abs(value) > kLargest) throw input::BadInput(input::in_quotes(text) + " is too large");
  return static_cast<int>(value);
}

}  // namespace respite::importing
