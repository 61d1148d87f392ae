#include "sim/import/words.hpp"

#include <cmath>
#include <map>

#include "sim/import/pattern.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/quantities.hpp"

namespace respite::importing {
namespace {

// None has a group of its own.
constexpr std::string_view kAbilityWord =
    "(?:strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)";
constexpr std::string_view kDamageWord =
    "(?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|"
    "thunder)";
constexpr std::string_view kConditionWord =
    "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paraly[sz]ed|petrified|poisoned|"
    "prone|restrained|stunned|unconscious|swallowed|cursed|diseased|asleep)";
constexpr std::string_view kSizeWord = "(?:tiny|small|medium|large|huge|gargantuan)";
constexpr std::string_view kTypeWord =
    "(?:humanoid|aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|monstrosity|ooze|"
    "plant|undead)";
constexpr std::string_view kCountWord =
    R"((?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|a single|an?|\d{1,3}))";
constexpr std::string_view kDice = R"((?:\d{0,4}d\d{1,4}(?: ?[-+] ?\d{1,7}(?:d\d{1,4})?){0,6}))";

template <NamedEnum E>
EnumSet<E> all_named(const Pattern& word, std::string_view text) {
  EnumSet<E> found;
  for (const Match& match : word.find_all(text)) {
    if (const std::optional<E> value = named<E>(match[1])) found |= *value;
  }
  return found;
}

}  // namespace

std::string with_words(std::string_view expression) {
  static const std::map<std::string_view, std::string_view> kWords{{"ability", kAbilityWord},
                                                                   {"type", kDamageWord},
                                                                   {"condition", kConditionWord},
                                                                   {"size", kSizeWord},
                                                                   {"creature", kTypeWord},
                                                                   {"count", kCountWord},
                                                                   {"dice", kDice}};
  static const Pattern kSlot("<([a-z]+)>");
  return kSlot.rewrite(expression, [](const Match& slot) { return std::string(kWords.at(slot[1])); });
}

std::optional<Ability> ability_named(std::string_view word) {
  const std::string folded = input::fold(word);
  for (const Ability ability : values_of<Ability>) {
    if (folded == name_of(ability) || folded == name_of(ability).substr(0, 3)) return ability;
  }
  return std::nullopt;
}

DamageTypes damage_types_in(std::string_view text) {
  static const Pattern kWord(with_words(R"(\b(<type>)\b)"));
  return all_named<DamageType>(kWord, text);
}

Conditions conditions_in(std::string_view text) {
  static const Pattern kWord(with_words(R"(\b(<condition>)\b)"));
  static const Pattern kBritish(R"(\bparalysed\b)");
  static const Pattern kExhaustion(R"(\bexhaust(?:ion|ed)\b)");
  Conditions found = all_named<Condition>(kWord, text);
  if (kBritish.occurs_in(text)) found |= Condition::paralyzed;
  if (kExhaustion.occurs_in(text)) found |= Condition::exhausted;
  return found;
}

CreatureTypes creature_types_in(std::string_view text) {
  static const Pattern kWord(with_words(R"(\b(<creature>)s?\b)"));
  return all_named<CreatureType>(kWord, text);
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
