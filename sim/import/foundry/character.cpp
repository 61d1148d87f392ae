#include "sim/import/foundry/character.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/import/formats/formats.hpp"
#include "sim/import/foundry/item.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing::foundry {
namespace {

using input::Node;

std::string name_in_use(const Node& item) {
  return words_of(item) + (is_in_use(item) ? "" : " (not in use)");
}

// "Armor, +1" is one item.
std::string without_commas(std::string name) {
  std::erase(name, ',');
  return name;
}

// The class that it began in comes first, since that gives its saves.
void read_class(const Node& item, const Actor& actor, StatBlock& block) {
  const Node& data = data_of(item);
  const bool first = item.has("_id") && item["_id"] == actor.data()["details"]["originalClass"];
  const std::string later = first ? std::exchange(block[Field::character_class], {}) : "";
  block.append(Field::character_class, fmt::format("{} {}", words_of(item), words_of(data["levels"])), " / ");
  block.append(Field::character_class, later, " / ");
  const std::string die = words_of(data.has("hd") ? data["hd"]["denomination"] : data["hitDice"]);
  block.append(Field::hit_dice, words_of(data["levels"]) + die, " + ");
  block.append(Field::subclass, words_of(data["subclass"]));
  if (block[Field::edition].empty()) block[Field::edition] = words_of(data["source"]["rules"]);
}

Weapon weapon_of(const Node& item, const Actor& actor) {
  static const Pattern kBonus(R"(\+ ?(\d)\b)");
  static const Pattern kNotOfTheName(R"([^a-z])");
  const Node& data = data_of(item);
  const std::string name = words_of(item);
  Weapon weapon{base_name(item), actor.number(data["magicalBonus"]) + actor.number(data["attackBonus"]),
                lists(data["properties"], "mgc")};
  if (const Match bonus = kBonus.find(name); bonus && weapon.bonus == 0)
    weapon.bonus = whole_number(bonus[1]);
  if (is_set(data["equipped"]) && !is_in_use(item)) weapon.bonus = 0;
  // A Flame Tongue is more than its bonus.
  const bool is_plain =
      input::same_name(kNotOfTheName.replace(name, ""), kNotOfTheName.replace(weapon.name, ""));
  if (weapon.magical && (!is_plain || weapon.bonus == 0)) weapon.item = name_in_use(item);
  // Only a member that has to be written out needs more than the name.
  Omissions unused;
  input::Problems().attempt({}, [&] { weapon.attack = entry_of(item, actor, unused); });
  return weapon;
}

// The hardest-hitting comes first, as the weapon in hand.
void read_weapons(const Actor& actor, StatBlock& block) {
  const auto is_drawn = [](const Node& item) {
    return is_of_type(item, "weapon") && is_set(data_of(item)["equipped"]);
  };
  const bool any_drawn = std::ranges::any_of(actor.items(), is_drawn);
  for (const Node& item : actor.items()) {
    if (is_of_type(item, "weapon") && (!any_drawn || is_drawn(item)))
      block.weapons.push_back(weapon_of(item, actor));
  }
  std::ranges::stable_sort(block.weapons, std::greater{}, [](const Weapon& weapon) {
    return weapon.attack && weapon.attack->move ? mean_damage(weapon.attack->move->strike) : 0;
  });
}

// A caster who simply knows its spells has none marked as prepared.
void read_spells(const Actor& actor, StatBlock& block) {
  std::string unprepared;
  bool prepares = false;
  for (const Node& item : actor.items()) {
    if (!is_of_type(item, "spell")) continue;
    const Node& spell = data_of(item);
    const bool needs_preparing =
        words_of(spell["level"]) != "0" &&
        (words_of(spell["preparation"]["mode"]) == "prepared" || words_of(spell["method"]) == "spell");
    const bool prepared = is_set(spell["preparation"]["prepared"]) || is_set(spell["prepared"]);
    prepares = prepares || (needs_preparing && prepared);
    if (needs_preparing && !prepared) {
      unprepared += words_of(item) + ", ";
    } else {
      block.append(Field::spells, words_of(item));
    }
  }
  if (!prepares) block.append(Field::spells, unprepared);
}

void read_possession(const Node& item, const Actor& actor, StatBlock& block) {
  static const Pattern kPotion(R"(potion of (?:(greater|superior|supreme) )?healing(?: \((\w+)\))?$)");
  static const Pattern kStyle(
      R"((?:fighting style: )?(archery|defense|dueling|great weapon fighting|protection|two-weapon fighting)$)");
  const Node& data = data_of(item);
  const std::string name = words_of(item);
  if (is_of_type(item, "class")) {
    read_class(item, actor, block);
  } else if (is_of_type(item, "subclass")) {
    block.append(Field::subclass, name);
  } else if (is_of_type(item, "race")) {
    block[Field::race] = name;
  } else if (is_of_type(item, "background")) {
    block[Field::background] = name;
  } else if (const Match style = kStyle.at_start(name)) {
    block.append(Field::fighting_style, style[1]);
  } else if (const Match potion = kPotion.at_start(name)) {
    block.append(Field::potions,
                 fmt::format("{} {}{}", actor.number(data["quantity"]), potion[1], potion[2]));
  } else if (input::same_name(name, "healer's kit")) {
    block[Field::healers_kits] = words_of(data["quantity"]);
  } else if (is_of_type(item, "feat")) {
    if (category_of(item) == "feat" || category_of(item).empty()) block.append(Field::feats, name);
  } else if (is_set(data["equipped"]) && lists(data["properties"], "mgc") && !is_of_type(item, "weapon")) {
    block.append(Field::items, without_commas(name_in_use(item)));
  }
}

}  // namespace

void read_character(const Actor& actor, StatBlock& block) {
  block.is_character = true;
  block[Field::race] = words_of(actor.data()["details"]["race"]);
  block[Field::shield] = actor.shield() == nullptr ? "no" : "yes";
  block[Field::potions] = block[Field::healers_kits] = "0";
  read_weapons(actor, block);
  read_spells(actor, block);
  for (const Node& item : actor.items()) read_possession(item, actor, block);
  if (block[Field::fighting_style].empty()) block[Field::fighting_style] = "none";
  if (block[Field::character_class].empty()) throw input::BadInput("it has no class");
}

}  // namespace respite::importing::foundry
