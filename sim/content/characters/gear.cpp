#include "sim/content/characters/gear.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/content/action_reader.hpp"
#include "sim/content/editions.hpp"
#include "sim/content/strike_reader.hpp"
#include "sim/content/wording.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr int kShieldAc = 2;
constexpr int kMediumArmorDexterity = 2;
constexpr int kMaxKits = kMaxUses / 10;
constexpr std::size_t kMaxWeapons = 10;

struct Shop {
  Node armor = input::find_builtin("gear/armor.toml")->parse();
  Node supplies = input::find_builtin("gear/supplies.toml")->parse();
  Node adventurer = input::find_builtin("gear/adventurer.toml")->parse();
};

const Shop& shop() {
  static const Shop kShop;
  return kShop;
}

/// Throws `BadInput` with the nearest name.
const input::Member& item_named(const Node& shelf, std::string_view name, std::string_view what) {
  std::vector<std::string> names;
  for (const input::Member& item : shelf.members()) names.push_back(words(item.key));
  if (const auto position = input::find_name(name, names)) return shelf.members()[*position];
  throw input::BadInput(input::unknown(what, name, names));
}

void describe_weapon(Fields& fields, Weapon& weapon) {
  fields.required("damage", weapon.damage, "");
  fields.required("type", weapon.type, "");
  fields.optional("versatile", weapon.versatile, "");
  fields.optional("range", weapon.range, "", Integer{5, kMaxFeet});
  fields.optional("properties", weapon.properties, "");
  fields.optional("mastery", weapon.mastery, "");
}

std::vector<Weapon> parse_weapons(const Node& names, Fields& fields, Edition edition) {
  const std::vector<Node> parts = input::Choices::parts(names);
  if (parts.size() > kMaxWeapons) throw input::BadInput(fmt::format("at most {} are carried", kMaxWeapons));
  std::vector<Weapon> weapons;
  for (const Node& name : parts) {
    const input::Member& item = item_named(*find_content("gear", "weapons", edition), name.text(), "weapon");
    weapons.push_back({.name = words(item.key)});
    fields.read(item.value, weapons.back(), input::Table{describe_weapon});
  }
  return weapons;
}

Armor armor_named(const Node& typed) {
  if (typed == Node(false) || input::same_name(typed.text(), "none")) return {};
  constexpr std::string_view kSuffix = " armor";
  std::string name = input::fold(input::trim(typed.text()));
  if (name.ends_with(kSuffix)) name.resize(name.size() - kSuffix.size());
  const input::Member& item = item_named(shop().armor, name, "armor");
  return {.name = words(item.key),
          .ac = static_cast<int>(item.value["ac"].integer()),
          .weight = input::choose<ArmorWeight>(item.value["weight"]),
          .metal = item.value.has("metal")};
}

/// A name, or a table of names by the level from which each is worn.
Armor parse_armor(const Node& node, const Fields& fields) {
  if (!node.is_table()) return armor_named(node);
  const double level = *fields.variables().find("level");
  Armor worn;
  std::int64_t worn_from = 0;
  for (const auto& [key, name] : node.members()) {
    const std::int64_t from = Integer{1, kMaxLevel}.parse(Node(key));
    Armor armor = armor_named(name);
    if (from < worn_from || static_cast<double>(from) > level) continue;
    worn = std::move(armor);
    worn_from = from;
  }
  return worn;
}

std::vector<input::Named<int>> parse_potions(const Node& node, const Fields& fields) {
  const Node by_kind = node.is_table() ? node : Node::table({{"healing", node}});
  std::vector<input::Named<int>> potions;
  for (const auto& [kind, count] : by_kind.members()) {
    potions.push_back({item_named(shop().supplies["potions"], kind, "potion").key,
                       static_cast<int>(Integer{0, kMaxUses}.parse(count, fields.variables()))});
  }
  return potions;
}

bool holds(const Gear& gear, WeaponProperty property) {
  return !gear.weapons.empty() && gear.weapons.front().properties.has(property);
}

bool has_two_weapons(const Gear& gear) {
  const auto is_light = [](const Weapon& weapon) {
    return weapon.properties.has(WeaponProperty::light) && !weapon.properties.has(WeaponProperty::ranged);
  };
  return !gear.shield && gear.weapons.size() > 1 && is_light(gear.weapons[0]) && is_light(gear.weapons[1]);
}

/// A spare weapon that can be thrown is carried to be thrown, except by an archer.
bool used_at_range(const Gear& gear, std::size_t position) {
  if (position == 1 && has_two_weapons(gear)) return false;
  const auto properties = gear.weapons[position].properties;
  return properties.has(WeaponProperty::ranged) ||
         (position > 0 && properties.has(WeaponProperty::thrown) && !holds(gear, WeaponProperty::ranged));
}

bool wields_in_two_hands(const Gear& gear) {
  return holds(gear, WeaponProperty::two_handed) ||
         (!gear.weapons.empty() && !gear.shield && !gear.weapons.front().versatile.empty());
}

bool uses_martial_arts(const Weapon& weapon, const Sheet& sheet) {
  return sheet.bonuses.martial_arts > 0 && weapon.properties.has(WeaponProperty::monk);
}

Ability ability_behind(const Weapon& weapon, const Sheet& sheet) {
  if (weapon.properties.has(WeaponProperty::finesse) || uses_martial_arts(weapon, sheet)) {
    const AbilityNumbers& scores = sheet.profile.scores;
    return scores[Ability::strength] > scores[Ability::dexterity] ? Ability::strength : Ability::dexterity;
  }
  return weapon.properties.has(WeaponProperty::ranged) ? Ability::dexterity : Ability::strength;
}

std::string capitalised(std::string name) {
  name.front() = static_cast<char>(name.front() - 'a' + 'A');
  return name;
}

Mastery mastery_of(const Gear& gear, std::size_t position, const Sheet& sheet) {
  return std::cmp_less(position, sheet.bonuses.masteries) ? gear.weapons[position].mastery : Mastery::none;
}

void add_mastery(Mastery mastery, Ability ability, Strike& strike, const Sheet& sheet) {
  if (mastery == Mastery::none || mastery == Mastery::nick) return;
  if (mastery == Mastery::cleave) {
    strike.cleave = std::max(modifier(sheet.profile.scores[ability]), 0);
    return;
  }
  Strike added;
  input::read((*find_content("gear", "masteries", Edition::of_2024))[name_of(mastery)], added, sheet.problems,
              relying_on(ability, sheet), input::Table{[&](Fields& keys, Strike& read) {
                describe_strike(keys, read, sheet.handbook.glossary);
              }});
  strike.effects = std::move(added.effects);
  for (Effect& effect : strike.effects) effect.label = capitalised(words(mastery));
}

/// The extra attack of a second light weapon: part of the Attack action with nick, or else a bonus action.
void add_off_hand(const Gear& gear, Sheet& sheet) {
  Strike strike = weapon_strike(gear, 1, sheet);
  if (sheet.bonuses.off_hand_damage == 0)
    strike.damage.roll.bonus -=
        std::max(modifier(sheet.profile.scores[ability_behind(gear.weapons[1], sheet)]), 0);
  strike.once_a_turn =
      mastery_of(gear, 0, sheet) == Mastery::nick || mastery_of(gear, 1, sheet) == Mastery::nick;
  std::vector<Action>& actions = sheet.profile.actions;
  if (strike.once_a_turn)
    actions.back().strikes.push_back(std::move(strike));
  else
    actions.push_back({.name = "Off hand",
                       .timing = Timing::bonus_action,
                       .when = When::after_attack,
                       .strikes = {strike}});
}

void add_supply(const Node& action, int count, Sheet& sheet) {
  if (count == 0 && std::ranges::count(sheet.handbook.findable, action["name"].text()) == 0) return;
  input::read(action, sheet.profile, sheet.problems, {{"count", count}}, ActionList{sheet.handbook.glossary});
}

}  // namespace

void describe(Fields& fields, Gear& gear) {
  fields.optional("rank", gear.rank, "Where it stands.");
  fields.optional("weapons", gear.weapons, "Names, the weapon in hand first.",
                  input::Parsed{[&](const Node& names, Fields& keys) {
                    return parse_weapons(names, keys, gear.edition);
                  }});
  fields.optional("weapon_bonus", gear.weapon_bonus, "The magic bonus of that weapon.", Integer{0, 3});
  if (bool magic = true; fields.optional("magic_weapons", magic, "False for no magic weapon.") && !magic)
    gear.weapon_bonus = 0;
  fields.optional("armor", gear.armor, R"(A name or "none", or names by level.)", input::Parsed{parse_armor});

  const bool shield_written = fields.optional("shield", gear.shield, "Whether it carries a shield.");
  if (gear.shield && holds(gear, WeaponProperty::two_handed)) {
    if (shield_written)
      fields.problem("shield", fmt::format("a {} takes both hands", gear.weapons.front().name));
    gear.shield = false;
  }

  fields.optional("potions", gear.potions, "Potions of healing: a number, or numbers by kind.",
                  input::Parsed{parse_potions});
  fields.optional("healers_kits", gear.healers_kits, "Kits of ten uses.", Integer{0, kMaxKits});
  fields.optional("component_budget", gear.component_budget,
                  "Gold pieces of components for each spell that consumes one.", Integer{0, 1'000'000});
  fields.optional("components", gear.components, "Castings' worth of components, by spell.",
                  input::MapOf{Integer{0, kMaxUses}});
}

Gear adventurers_gear(const Sheet& sheet) {
  Gear gear{.edition = sheet.handbook.glossary.edition};
  input::read(shop().adventurer, gear, sheet.problems, sheet.variables);
  return gear;
}

void define_gear(const Gear& gear, Sheet& sheet) {
  const auto define = [&](std::string_view name, bool value) { sheet.variables.set(name, value ? 1 : 0); };
  const bool archer = holds(gear, WeaponProperty::ranged);
  const bool melee = !gear.weapons.empty() && !archer;
  define("armored", gear.armor.weight != ArmorWeight::none);
  define("heavy_armor", gear.armor.weight == ArmorWeight::heavy);
  define("shield", gear.shield);
  define("archer", archer);
  define("two_weapons", has_two_weapons(gear));
  define("finesse", holds(gear, WeaponProperty::finesse));
  define("one_handed", melee && !wields_in_two_hands(gear));
  define("great_weapon", melee && wields_in_two_hands(gear));
}

int armor_class(const Gear& gear, const Sheet& sheet) {
  int dexterity = modifier(sheet.profile.scores[Ability::dexterity]);
  if (gear.armor.weight == ArmorWeight::medium) dexterity = std::min(dexterity, kMediumArmorDexterity);
  if (gear.armor.weight == ArmorWeight::heavy) dexterity = 0;
  int ac = gear.armor.ac + dexterity;
  if (gear.armor.weight == ArmorWeight::none) ac = std::max(ac, sheet.bonuses.unarmored_ac);
  return ac + (gear.shield ? kShieldAc : 0) + sheet.bonuses.ac;
}

Strike weapon_strike(const Gear& gear, std::size_t position, const Sheet& sheet) {
  const Weapon& weapon = gear.weapons[position];
  const bool in_hand = position == 0;
  const bool at_range = used_at_range(gear, position);
  const Ability ability = ability_behind(weapon, sheet);
  const int magic = in_hand ? gear.weapon_bonus : 0;
  const int bonus = modifier(sheet.profile.scores[ability]) + magic;

  Roll damage = in_hand && !gear.shield && !weapon.versatile.empty() ? weapon.versatile : weapon.damage;
  if (uses_martial_arts(weapon, sheet))
    damage.sides = std::max(damage.sides, static_cast<std::int16_t>(sheet.bonuses.martial_arts));
  damage.bonus += bonus + (in_hand && !at_range ? sheet.bonuses.melee_damage : 0);

  Strike strike{.name = capitalised(weapon.name),
                .reach = at_range ? Reach::ranged : Reach::melee,
                .range = weapon.range,
                .rolls_to_hit = true,
                .to_hit = proficiency_bonus(sheet.profile.level) + bonus +
                          (weapon.properties.has(WeaponProperty::ranged) ? sheet.bonuses.ranged_to_hit : 0),
                .magical = magic > 0,
                .ability = ability,
                .damage = {damage, weapon.type}};
  add_mastery(mastery_of(gear, position, sheet), ability, strike, sheet);
  return strike;
}

void add_weapon_attacks(const Gear& gear, Sheet& sheet) {
  for (std::size_t position = 0; position < gear.weapons.size(); ++position) {
    Strike strike = weapon_strike(gear, position, sheet);
    // A crossbow is loaded, and in 2014 a javelin drawn, only once in a turn.
    const auto properties = gear.weapons[position].properties;
    const bool slow = strike.reach == Reach::ranged &&
                      (properties.has(WeaponProperty::loading) ||
                       (properties.has(WeaponProperty::thrown) && gear.edition == Edition::of_2014));
    if (!slow) strike.count += sheet.bonuses.attacks;
    sheet.profile.actions.push_back({.name = strike.name, .strikes = {strike}});
    if (position == 0 && has_two_weapons(gear)) add_off_hand(gear, sheet);
  }
}

void add_supplies(const Gear& gear, Sheet& sheet) {
  // How long a potion takes is a rule of the table's.
  const Node& potions = (*find_content("gear", "supplies", sheet.handbook.table))["potions"];
  for (const auto& [kind, count, place] : gear.potions) add_supply(potions[kind], count, sheet);
  for (const auto& [kind, potion] : potions.members())
    if (std::ranges::count(gear.potions, kind, &input::Named<int>::name) == 0) add_supply(potion, 0, sheet);
  add_supply(shop().supplies["kit"], gear.healers_kits, sheet);
}

std::vector<std::string> inventory(const Gear& gear) {
  std::vector<std::string> items;
  items.reserve(gear.weapons.size() + 2);
  for (const Weapon& weapon : gear.weapons) items.push_back(weapon.name);
  if (!items.empty() && gear.weapon_bonus > 0) items[0] = fmt::format("+{} {}", gear.weapon_bonus, items[0]);
  if (gear.armor.weight != ArmorWeight::none) items.push_back(gear.armor.name);
  if (gear.shield) items.emplace_back("shield");
  return items;
}

}  // namespace respite::content
