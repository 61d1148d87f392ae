// Creatures for tests of the engine alone, made without reading a file.
#pragma once

#include "engine/creature/creature.hpp"

namespace respite {

inline Action attack_action(int to_hit, Roll damage, int count = 1, DamageType type = DamageType::untyped) {
  return {.name = "Attack",
          .strikes = {{.count = count, .rolls_to_hit = true, .to_hit = to_hit, .damage = {damage, type}}}};
}

/// An action of one effect, with no attack roll.
inline Action effect_action(std::string name, Aim aim, int targets, Effect effect) {
  return {
      .name = std::move(name),
      .strikes = {{.aim = aim, .targets = targets, .reach = Reach::ranged, .effects = {std::move(effect)}}}};
}

/// AC 15, and one attack at +5 for 1d8+3.
inline Profile fighter_of(int hp) {
  return {.name = "Fighter", .hp = hp, .ac = 15, .actions = {attack_action(5, {1, 8, 3})}};
}

/// The variant's rules for dying.
inline HarmRules scarring_rules() {
  return {.dying = {.failures_to_die = 0, .leftover_percent = 100, .scar_per_failure = 10}};
}

}  // namespace respite
