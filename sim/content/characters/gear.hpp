// Weapons, armor and supplies: data/gear.
#pragma once

#include <string>
#include <vector>

#include "sim/content/characters/sheet.hpp"

namespace respite::content {

RESPITE_NAMED_ENUM(WeaponProperty, ranged, finesse, light, loading, thrown, two_handed, monk)
RESPITE_NAMED_ENUM(Mastery, none, cleave, graze, nick, push, sap, slow, topple, vex)
RESPITE_NAMED_ENUM(ArmorWeight, none, light, medium, heavy)

struct Weapon {
  std::string name;
  Roll damage;
  Roll versatile;
  int range = 20;  ///< Feet, when it is shot or thrown.
  DamageType type = DamageType::bludgeoning;
  EnumSet<WeaponProperty> properties;
  Mastery mastery = Mastery::none;
};

struct Armor {
  std::string name;
  int ac = 10;
  ArmorWeight weight = ArmorWeight::none;
  bool metal = false;
};

struct Gear {
  Edition edition = Edition::of_2014;  ///< Whose weapons the names mean.
  Rank rank = Rank::front;
  std::vector<Weapon> weapons;  ///< The first is the one in hand.
  int weapon_bonus = 0;         ///< Of that one.
  Armor armor;
  bool shield = false;
  std::vector<input::Named<int>> potions;
  int healers_kits = 0;
  int component_budget = 0;                   ///< Gold pieces for each spell with a costly component.
  std::vector<input::Named<int>> components;  ///< Castings, where they are not what the budget buys.
};

/// Reads the keys that are there over what `gear` holds. Needs the variable `level`.
void describe(input::Fields& fields, Gear& gear);

/// What every character with a class starts from.
Gear adventurers_gear(const Sheet& sheet);

/// Sets the variables that say what the character holds and wears.
void define_gear(const Gear& gear, Sheet& sheet);

int armor_class(const Gear& gear, const Sheet& sheet);

/// One attack with the weapon at this position.
Strike weapon_strike(const Gear& gear, std::size_t position, const Sheet& sheet);

/// An Attack action for each weapon.
void add_weapon_attacks(const Gear& gear, Sheet& sheet);

/// Potions and healer's kits.
void add_supplies(const Gear& gear, Sheet& sheet);

/// For `Character::gear`.
std::vector<std::string> inventory(const Gear& gear);

}  // namespace respite::content
