#include "sim/import/formats/typed_damage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/import/pattern.hpp"
#include "sim/import/stat_block.hpp"
#include "sim/import/words.hpp"
#include "sim/input/problems.hpp"

namespace respite::importing {
namespace {

// A type, or the start of one. The single letters are those of the weapon tables.
std::optional<DamageType> type_named(std::string_view word) {
  constexpr std::size_t kShortest = 3;
  const std::string start = input::fold(word);
  for (const DamageType type : {DamageType::bludgeoning, DamageType::piercing, DamageType::slashing}) {
    if (start == name_of(type).substr(0, 1)) return type;
  }
  for (const DamageType type : values_of<DamageType>) {
    if (start.size() >= kShortest && name_of(type).starts_with(start) && !name_of(type).starts_with("non"))
      return type;
  }
  return std::nullopt;
}

std::optional<DamageType> take_type(std::string_view& text) {
  static const Pattern kWord(R"([ ,/+&]*(?:and |plus )?[(\[]?([a-z]{1,12})\b\.?[)\]]?)");
  const Match word = kWord.at_start(text);
  const std::optional<DamageType> type = type_named(word[1]);
  if (type) text = word.after;
  return type;
}

}  // namespace

TypedDamage read_typed_damage(std::string_view cell, std::string_view types) {
  // Dice and what is added to them, or a bare figure. More dice start another part, unless within brackets.
  static const Pattern kPart(
      R"((?:(?:(\d{1,7}) ?)?\( ?(<dice>) ?\)|((?:\d{1,4} ?)?d ?\d{1,4}(?: ?[-+] ?\d{1,7}(?! ?d ?\d|\d))*+)(?: ?\((?:avg\.? ?)?(\d{1,7})(?:[.,]5)?\))?|)"
      R"((\d[\d.,]*+(?:e[-+]?\d+)?))(?=[ ,;&+(\[x*]|\.?$))");
  static const Pattern kNoun(R"( (?:damage|dmg)\b)");
  static const Pattern kJoint(R"( ?(?:[+&,;]|,? ?(?:plus|and)) ?(?=\d|d\d))");
  static const Pattern kTimes(R"( ?\(?[x*] ?(\d{1,2})\b\)?|(\d{1,2}) ?[x*] ?(?=\d*d))");
  static const Pattern kSum(R"( ?[-+*/])");
  TypedDamage damage;
  std::string_view rest = cell.substr(0, kMaxEntryLength);
  if (const Match times = kTimes.take(rest)) damage.times = whole_number(times[times.has(1) ? 1 : 2]);
  for (std::string_view next = rest; const Match part = kPart.take(next); kJoint.take(next)) {
    const Rolls rolls =
        part.has(5) ? rolls_in(std::to_string(whole_number(part[5]))) : rolls_in(part[part.has(2) ? 2 : 3]);
    std::optional<DamageType> type = take_type(next);
    kNoun.take(next);
    if (!type) type = take_type(types);
    for (const Roll roll : rolls) damage.parts.push_back({roll, type.value_or(DamageType::untyped)});
    if (!is_mean_of(rolls, part[part.has(1) ? 1 : 4]))
      throw input::BadInput(
          fmt::format("the damage {} gives a mean that is not that of its dice", input::in_quotes(cell)));
    rest = next;
  }
  if (damage.parts.empty())
    throw input::BadInput(fmt::format("the damage {} is not dice or a number", input::in_quotes(cell)));
  if (const Match times = kTimes.take(rest); times.has(1)) damage.times = whole_number(times[1]);
  damage.rest = rest;
  if (kSum.at_start(rest)) damage.rest = fmt::format("More damage: {}", input::trim(rest));
  // The cell of types may say again what the damage says itself.
  for (std::string_view more = types; const std::optional<DamageType> type = take_type(more); types = more) {
    if (std::ranges::count(damage.parts, *type, &Damage::type) == 0) break;
  }
  if (!input::trim(types).empty())
    damage.rest += fmt::format(". Its type of damage is {}", input::trim(types));
  return damage;
}

}  // namespace respite::importing
