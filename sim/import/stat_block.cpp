#include "sim/import/stat_block.hpp"

#include <fmt/core.h>

#include <map>

#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

template <class Meaning>
class Synonyms {
 public:
  Synonyms(std::initializer_list<std::pair<Meaning, std::string_view>> rows) {
    for (const auto& [meaning, words] : rows) {
      for (const std::string_view word : input::split(words, ',')) meanings_.emplace(bare(word), meaning);
    }
  }

  [[nodiscard]] std::optional<Meaning> find(std::string_view label) const {
    constexpr std::size_t kLongest = 60;
    if (label.size() > kLongest) return std::nullopt;
    const auto found = meanings_.find(bare(label));
    return found == meanings_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::map<std::string, Meaning> meanings_;
};

}  // namespace

std::optional<Ability> save_named(std::string_view label) {
  static const Pattern kSave("(<ability>)[-_ ]?sav(?:e|ing[-_ ]?throw)$");
  return ability_named(kSave.at_start(label)[1]);
}

std::optional<Field> field_named(std::string_view label) {
  static const Synonyms<Field> kLabels{
      {Field::strength, "str, strength"},
      {Field::dexterity, "dex, dexterity"},
      {Field::constitution, "con, constitution"},
      {Field::intelligence, "int, intelligence"},
      {Field::wisdom, "wis, wisdom"},
      {Field::charisma, "cha, charisma"},
      {Field::name,
       "name, monster, creature, character, pc, npc, monster name, creature name, character name"},
      {Field::size, "size"},
      {Field::type, "type, creature type, monster type, meta"},
      {Field::ac, "ac, armor class, armour class"},
      {Field::hp,
       "hp, hit points, max hp, hp max, maximum hp, max hit points, hit point maximum, average hp, avg hp, "
       "health"},
      {Field::initiative, "initiative, init, initiative bonus, initiative modifier, init bonus, init mod"},
      {Field::challenge, "cr, challenge, challenge rating, challenge rating text, challenge rating decimal"},
      {Field::speed, "speed, speeds, movement"},
      {Field::senses, "senses"},
      {Field::skills, "skills, skill, skill bonuses, skill saves"},
      {Field::saves, "saves, save, saving throws, sav throws"},
      {Field::resistances, "resistances, resistance, resist, resists, damage resistances, damage resistance"},
      {Field::immunities, "immunities, immunity, immune, damage immunities, damage immunity"},
      {Field::vulnerabilities,
       "vulnerabilities, vulnerability, vulnerable, damage vulnerabilities, damage vulnerability"},
      {Field::condition_immunities, "condition immunities, condition immunity, condition immune"},
      {Field::legendary_uses, "legendary action uses"},
      {Field::hit_dice, "hit dice, hit die, hd"},
      {Field::gear, "gear"},
      {Field::rank, "rank, position"},
      {Field::morale, "morale"},
      {Field::character_class,
       "class, classes, character class, class and level, class & level, class level"},
      {Field::subclass, "subclass, archetype"},
      {Field::level, "level, lvl, lv, character level"},
      {Field::race, "race, species, ancestry"},
      {Field::count, "count, quantity, qty, number"},
      {Field::weapons, "weapon, weapons"},
      {Field::armor, "armor, armour"},
      {Field::shield, "shield"},
      {Field::magic_weapons, "magic weapons, magic weapon, weapon bonus, magic bonus"},
      {Field::fighting_style, "fighting style"},
      {Field::spells, "spells, prepared spells"},
      {Field::feats, "feats, feat"},
      {Field::items, "items, magic items, magic item"},
      {Field::background, "background"},
      {Field::edition, "edition"},
      {Field::potions, "potions, healing potions, potions of healing"},
      {Field::healers_kits, "healer's kits, healer's kit"},
      {Field::flavour,
       "alignment, languages, language, proficiency bonus, proficiency, pb, habitat, treasure, "
       "environment, environments, source, page, author, xp, id, player, player name, tags, "
       "passive perception"}};
  return kLabels.find(label);
}

std::optional<Section> section_named(std::string_view heading) {
  static const Synonyms<Section> kHeadings{
      {Section::traits, "traits, special traits, special abilities, features, trait"},
      {Section::actions, "actions, action"},
      {Section::bonus_actions, "bonus actions, bonus action"},
      {Section::reactions, "reactions, reaction"},
      {Section::legendary_actions, "legendary actions, legendary action"},
      {Section::unsupported, "lair actions, mythic actions, villain actions, regional effects"}};
  return kHeadings.find(heading);
}

void StatBlock::append(Field field, std::string_view item, std::string_view separator) {
  if (item.empty()) return;
  if (!fields[field].empty()) fields[field] += separator;
  fields[field] += item;
}

void Collection::add(const input::Place& place, const std::function<void(StatBlock&)>& read) {
  if (blocks.size() == kMaxCreatures) {
    throw input::BadInput(place, fmt::format("more than {} creatures in one file; split it", kMaxCreatures));
  }
  StatBlock& block = blocks.emplace_back(StatBlock{.place = place});
  try {
    read(block);
  } catch (const input::BadInput& error) {
    block.fault = error.problems().front().cause;
  }
}

}  // namespace respite::importing
