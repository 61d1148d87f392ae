#include "engine/creature/special_rules.hpp"

#include "engine/creature/creature.hpp"

namespace respite {

SpecialRules special_rules_of(const Strike& strike) {
  using enum SpecialRule;
  return only_if(strike.reach == Reach::ranged || strike.advantage, attack_roll) |
         only_if(
             !strike.extra_damage.empty() || !strike.effects.empty() || strike.half_on_miss || strike.cleave,
             landing);
}

void derive_special_rules(Profile& profile) {
  using enum SpecialRule;
  using enum Trait;
  Playbook& playbook = profile.playbook;
  const Traits traits = profile.traits;
  playbook.special_rules =
      only_if(playbook.busy_turns, upkeep) |
      only_if(!playbook.action.healing.empty() || !playbook.bonus_action.healing.empty(), mending) |
      only_if(playbook.has_choices, choice) | only_if(playbook.bonus_action_waits, landing) |
      only_if(traits.has_any({pack_tactics, reckless, blood_frenzy, ambusher, assassinate, improved_critical,
                              lucky, stroke_of_luck, natural_twenty, heroic_inspiration}),
              attack_roll) |
      only_if(traits.has_any({swarm, great_weapon_fighting, least_weapon_die, savage_attacker}),
              damage_dice) |
      only_if(traits.has_any({brutal_critical, overcomes_resistance}) || playbook.timings.has(Timing::on_hit),
              landing);
  playbook.special_rules_as_target =
      only_if(traits.has_any({reckless, critical_immunity}) || playbook.timings.has(Timing::parry),
              attack_roll) |
      only_if(playbook.timings.has_any({Timing::deflect, Timing::when_hit, Timing::when_touched}) ||
                  traits.has_any({uncanny_dodge, many_heads, regurgitates, spell_immunity, splits}),
              landing);
}

void derive_special_rules(Creature& creature) {
  using enum SpecialRule;
  const Playbook& playbook = creature.profile->playbook;
  const FightState& fight = creature.fight;
  const Conditions conditions = creature.conditions;
  constexpr Conditions kChangesItsTurn =
      kIncapacitating | Conditions{Condition::prone,  Condition::surprised, Condition::confused,
                                   Condition::raving, Condition::dominated, Condition::hasted,
                                   Condition::dodging};
  const SpecialRules of_both =
      only_if(!conditions.empty(), attack_roll) | only_if(fight.minds_attacks, attack_roll);
  creature.special_rules =
      playbook.special_rules | of_both | only_if(conditions.has_any(kChangesItsTurn), upkeep) |
      only_if(fight.dodging, upkeep) | only_if(fight.minds_turns, upkeep) |
      only_if(creature.cues.has_any({Cue::turn_start, Cue::turn_end}), upkeep) |
      only_if(!creature.can_cast(), choice) |
      only_if(conditions.has_any({Condition::sapped, Condition::enfeebled}), landing) |
      only_if(fight.weapon_damage != 0, landing) |
      only_if((fight.weapon_to_hit | creature.d20_penalty | fight.inspiration) != 0, attack_roll) |
      only_if(creature.is_character() && !creature.rules->surge_dice.is_nothing(), mending);
  creature.special_rules_as_target =
      playbook.special_rules_as_target | of_both |
      only_if(creature.cues.has_any({Cue::damage, Cue::critical_hit, Cue::about_to_drop}), landing);
}

}  // namespace respite
