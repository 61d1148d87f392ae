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

/// A trigger that does so much for each of an event's detail.
inline Trigger for_each(Cue cue, Detail detail, Verb verb, double each) {
  Trigger trigger{.cues = cue};
  const std::vector<Amount::Step> product{
      {Operation::detail, static_cast<std::uint8_t>(detail)}, {.number = each}, {Operation::multiply}};
  trigger.consequence.effect.changes.push_back({verb, Amount(product)});
  return trigger;
}

/// The variant's rules for dying.
inline HarmRules scarring_rules() {
  HarmRules rules{.dying = {.failures_to_die = 0}};
  rules.triggers.add(for_each(Cue::drop, Detail::leftover, Verb::scar, 1));
  rules.triggers.add(for_each(Cue::death_save_failure, Detail::new_failures, Verb::scar, 10));
  weigh(rules);
  return rules;
}

}  // namespace respite
