#include "sim/import/gear.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/import/figures.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"
#include "sim/input/builtin.hpp"

namespace respite::importing {
namespace {

using input::Node;

const Node& weapon_table() {
  static const Node kWeapons = input::find_builtin("gear", "weapons")->parse();
  return kWeapons;
}

const Node& armor_table() {
  static const Node kArmor = input::find_builtin("gear", "armor")->parse();
  return kArmor;
}

// "Studded Leather Armor", "Crossbow, light" and Foundry's "chainmail" by their names in data/gear.
std::optional<std::string> gear_named(const Node& table, std::string_view typed) {
  static const Pattern kNoise(R"(\+ ?\d|armou?r|full|[-_ ()])");
  const std::string wanted = kNoise.replace(input::fold(typed), "");
  if (wanted.empty()) return std::nullopt;
  for (const input::Member& gear : table.members()) {
    const std::string key = kNoise.replace(gear.key, "");
    if (key == wanted || key + 's' == wanted || key + "mail" == wanted || key == wanted + "leather" ||
        key == wanted + "mail") {
      std::string name = gear.key;
      std::ranges::replace(name, '_', ' ');
      return name;
    }
  }
  return std::nullopt;
}

// "+1 longsword", "Longsword (+1)"
Weapon weapon_in(std::string_view typed) {
  static const Pattern kBonus(R"(\+ ?(\d)\b)");
  static const Pattern kMagic(R"(\bmagic(?:al)? )");
  const Match bonus = kBonus.find(typed);
  return {kMagic.replace(typed, ""), bonus ? whole_number(bonus[1]) : 0, kMagic.occurs_in(typed)};
}

// By their names in data/gear, the one in hand first.
std::vector<Weapon> known_weapons(const StatBlock& block, Omissions& omissions) {
  static const Pattern kLetter("[a-z]{4}");
  std::vector<Weapon> listed = block.weapons;
  // The column of magic weapons may name the one in hand.
  const std::string& magic = block[Field::magic_weapons];
  if (!yes_or_no(magic) && kLetter.occurs_in(magic)) {
    listed.push_back(weapon_in(magic));
    listed.back().magical = true;
  }
  for (const std::string_view typed : items_in(block[Field::weapons])) listed.push_back(weapon_in(typed));
  std::vector<Weapon> weapons;
  for (Weapon& weapon : listed) {
    const std::optional<std::string> name = gear_named(weapon_table(), weapon.name);
    if (!name) {
      omissions.major.push_back("the weapon " + input::in_quotes(weapon.name));
    } else if (const auto same = std::ranges::find(weapons, *name, &Weapon::name); same != weapons.end()) {
      same->bonus = std::max(same->bonus, weapon.bonus);
    } else {
      weapons.push_back(
          {.name = *name, .bonus = weapon.bonus, .magical = weapon.magical, .item = weapon.item});
    }
  }
  return weapons;
}

// With a shield, the weapon in hand is the first that leaves a hand for it.
void read_shield(const StatBlock& block, std::vector<Weapon>& weapons, Node& member, Omissions& omissions) {
  const std::string& shield = block[Field::shield];
  if (shield.empty()) return;
  bool carried = yes_or_no(shield) ? *yes_or_no(shield) : number_in(block, Field::shield) != 0;
  const auto one_handed = std::ranges::find_if(weapons, [](const Weapon& weapon) {
    return input::to_string(weapon_table()[weapon.name]).find("two-handed") == std::string::npos;
  });
  if (carried && one_handed != weapons.end()) std::rotate(weapons.begin(), one_handed, one_handed + 1);
  if (carried && one_handed == weapons.end() && !weapons.empty()) {
    omissions.major.emplace_back("the shield, for which its weapons leave no hand");
    carried = false;
  }
  member.set("shield", carried);
}

}  // namespace

// A sheet that lists weapons has said whether they are magical. Only one that is silent gets the class's
// bonus.
void read_arms(const StatBlock& block, Node& member, Omissions& omissions) {
  static const Pattern kFigure(R"([-+]? ?\d[\d.,]*$)");
  std::vector<Weapon> weapons = known_weapons(block, omissions);
  read_shield(block, weapons, member, omissions);
  Node names;
  for (const Weapon& weapon : weapons) {
    names.push_back(weapon.name);
    if (!weapon.item.empty() && &weapon == weapons.data()) member.set("items", Node::list({weapon.item}));
    if (!weapon.item.empty() && &weapon != weapons.data())
      omissions.major.push_back("the powers of " + weapon.item);
    if (&weapon != weapons.data() && weapon.bonus > 0)
      omissions.major.push_back(
          fmt::format("the bonus of the +{} {}, which is not in hand", weapon.bonus, weapon.name));
  }
  if (names.is_list()) member.set("weapons", std::move(names));

  const std::string& magic = block[Field::magic_weapons];
  const Weapon in_hand = weapons.empty() ? weapon_in(magic) : weapons.front();
  const int bonus = kFigure.at_start(magic) ? whole_number(magic) : in_hand.bonus;
  const bool is_silent = block.weapons.empty() && block[Field::weapons].empty() && magic.empty();
  if (bonus > 0 || (!is_silent && yes_or_no(magic) != true)) member.set("weapon_bonus", bonus);
  if (bonus == 0 && (in_hand.magical || yes_or_no(magic)))
    member.set("magic_weapons", yes_or_no(magic).value_or(true));
}

void read_armor(const StatBlock& block, Node& member, Omissions& omissions) {
  const std::string& armor = block[Field::armor];
  const std::optional<std::string> name =
      yes_or_no(armor) == false ? "none" : gear_named(armor_table(), armor);
  if (name) member.set("armor", *name);
  if (!name && !armor.empty()) {
    (member.has("ac") ? omissions.minor : omissions.major).push_back("the armor " + input::in_quotes(armor));
  } else if (!member.has("ac") && armor.find('+') != std::string::npos) {
    Node items = member["items"];
    items.push_back(armor);
    member.set("items", std::move(items));
  }
}

// "2", or "2, 1 greater".
void read_supplies(const StatBlock& block, Node& member) {
  static const Pattern kPotions(R"((\d{1,4}) ?(\w*)$)");
  for (const std::string_view item : items_in(block[Field::potions])) {
    const Match potions = kPotions.at_start(item);
    const std::string kind = potions.has(2) ? input::fold(potions[2]) : "healing";
    Node& table = table_in(member, "potions");
    table.set(kind,
              whole_number(potions ? potions[1] : item) + (table.has(kind) ? table[kind].integer() : 0));
  }
  if (const std::optional<int> kits = number_in(block, Field::healers_kits))
    member.set("healers_kits", *kits);
}

bool wears_metal(const StatBlock& block) {
  static const Pattern kSeparator(R"([,;|()]| and | with |^\d+)");
  for (const Field field : {Field::ac, Field::armor, Field::gear}) {
    for (const std::string_view item : kSeparator.split(block[field])) {
      const std::optional<std::string> name = gear_named(armor_table(), item);
      if (name && armor_table()[*name].has("metal")) return true;
    }
  }
  return false;
}

}  // namespace respite::importing
