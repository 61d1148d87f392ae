// The short phrases of a stat block: "2d6+3 slashing", "dex 15 half", "cone 30", "3/day".
#pragma once

#include <string_view>
#include <vector>

#include "engine/creature/profile.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

inline constexpr DamageTypes kNonmagicalWeapons{
    DamageType::nonmagical_bludgeoning, DamageType::nonmagical_piercing, DamageType::nonmagical_slashing};

// Each throws `BadInput`.
Ability parse_ability(std::string_view text);
std::vector<Damage> parse_damage(const input::Node& node, const input::Variables& variables);
Save parse_save(const input::Node& node, const input::Variables& variables);
/// How many foes the area catches.
struct Area {
  int targets = 1;
  std::optional<int> length;  ///< Of a cone or a line, which starts at its user.
};
Area parse_area(const input::Node& node, const input::Variables& variables);
/// A pool with no name.
Pool parse_uses(const input::Node& node, const input::Variables& variables);
/// "5", "5-6" or 5: one use that comes back on such a face of a d6.
Pool parse_recharge(const input::Node& node, const input::Variables& variables);
/// A duration with only `rounds` or `minutes`.
Duration parse_lasts(const input::Node& node, const input::Variables& variables);
DamageTypes parse_damage_types(const input::Node& node, const input::Variables& variables);
Abilities parse_abilities(const input::Node& node, const input::Variables& variables);

struct Drain {
  Roll roll;
  Ability ability = Ability::strength;
};
Drain parse_drain(const input::Node& node, const input::Variables& variables);

/// "dex".
std::string_view abbreviation(Ability ability);

input::Node phrase_schema();

/// The form of a value that one of the functions above reads.
template <class T>
struct Phrase {
  T (*parse)(const input::Node&, const input::Variables&);

  void read(const input::Node& node, T& value, input::Fields& fields) const {
    value = parse(node, fields.variables());
  }
  static input::Node schema(const T& /*value*/, input::Fields& /*fields*/) { return phrase_schema(); }
};
template <class T>
Phrase(T (*)(const input::Node&, const input::Variables&)) -> Phrase<T>;

}  // namespace respite::content
