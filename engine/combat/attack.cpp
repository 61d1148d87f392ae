#include "engine/combat/attack.hpp"

#include "engine/battle/effects.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/reactions.hpp"
#include "engine/tactics/actions.hpp"
#include "engine/tactics/riders.hpp"

namespace respite {
namespace {

bool uses_strength(const Strike& strike) {
  return strike.ability ? strike.ability == Ability::strength : strike.weapon && strike.reach == Reach::melee;
}

bool trait_gives_advantage(Battle& battle, const Creature& attacker, bool melee, const Creature& target) {
  if (melee && (attacker.fight.reckless || (attacker.has(Trait::blood_frenzy) && target.missing_hp() > 0)))
    return true;
  if (attacker.profile->traits.has_any({Trait::ambusher, Trait::assassinate}) &&
      target.has(Condition::surprised))
    return true;
  if (attacker.has(Trait::assassinate) && battle.round == 1 && target.fight.place > battle.acting)
    return true;
  // A shot may be at one who has no foe beside it.
  return attacker.has(Trait::pack_tactics) && is_flanking(attacker, target) &&
         (melee || (battle.round > 1 && is_engaged(battle, target)));
}

bool is_held_back(const Battle& battle, const Creature& attacker, const Creature& target) {
  return attacker.has(Condition::grappled) && battle.world.play.grapples_hinder &&
         !is_under(battle, target, attacker, Condition::grappled);
}

/// Inspiration that comes back only with a rest is kept for a save.
bool has_inspiration_to_spare(const Creature& attacker) {
  const Profile& profile = *attacker.true_form;
  return profile.pools[profile.trait_pools[Trait::heroic_inspiration]].recharge == Recharge::roll;
}

Edge edge_of(Battle& battle, const Creature& attacker, const Strike& strike, const Creature& target) {
  using enum Condition;
  const bool melee = strike.reach == Reach::melee;
  Edge edge{.advantage = target.fight.reckless || strike.advantage,
            .disadvantage = !melee && is_pressed(battle, attacker)};
  constexpr Traits kEager{Trait::reckless, Trait::blood_frenzy, Trait::ambusher, Trait::assassinate,
                          Trait::pack_tactics};
  if (attacker.profile->traits.has_any(kEager))
    edge.advantage |= trait_gives_advantage(battle, attacker, melee, target);
  if (!(attacker.conditions | target.conditions).empty()) {
    const bool lying = target.conditions.has_any({prone, unconscious, asleep});
    edge.advantage |= attacker.has(emboldened) ||
                      target.conditions.has_any(kDefenceless | Conditions{restrained, exposed}) ||
                      cannot_see(target, attacker) || (lying && melee) ||
                      (attacker.has(kindled) && !strike.weapon) || is_under(battle, attacker, target, vexed);
    edge.disadvantage |= attacker.conditions.has_any({hindered, poisoned, frightened, restrained, prone}) ||
                         (attacker.has(weakened) && uses_strength(strike)) ||
                         (target.has(dodging) && !cannot_see(target, attacker)) ||
                         (target.has(obscured) && !attacker.has(Trait::blindsight)) || target.has(shielded) ||
                         cannot_see(attacker, target) || (lying && !melee) ||
                         is_held_back(battle, attacker, target) || battle.turn.forewarned == &target ||
                         is_warded_from(target, attacker);
  }
  if (target.has(Trait::elusive) && target.can_act()) edge.advantage = false;
  return edge;
}

/// Its edge, once it has decided whether to be reckless and whether to trade its advantage away.
Edge choose_edge(Battle& battle, Creature& attacker, const Strike& strike, const Creature& target) {
  if (attacker.has(Trait::reckless) && strike.reach == Reach::melee && dares_to_be_reckless(attacker))
    attacker.fight.reckless = true;
  const Edge edge = edge_of(battle, attacker, strike, target);
  if (!attacker.fight.reckless || edge.disadvantage || !forgoes_advantage(battle, attacker, strike, target))
    return edge;
  battle.turn.forwent_advantage = true;
  return {.forgone = true};
}

int bonus_to_hit(Dice& dice, const Creature& attacker, const Strike& strike) {
  int bonus = strike.to_hit + attack_or_save_bonus(dice, attacker);
  if (attacker.has(Condition::sapped) && strike.ability) bonus -= attacker.sapped(*strike.ability);
  return bonus + (strike.weapon && strike.reach == Reach::melee ? attacker.fight.weapon_to_hit : 0);
}

/// The face that counts after one that missed.
int try_again(World& world, Creature& attacker, Edge edge, int face) {
  if (uses_trait(world, attacker, Trait::natural_twenty)) return 20;
  const bool again = attacker.has(Trait::heroic_inspiration) && has_inspiration_to_spare(attacker) &&
                     rolls_again(world, attacker);
  return again ? roll_d20(world.dice, attacker, edge) : face;
}

int roll_weapon_dice(Dice& dice, const Creature& attacker, const Strike& strike, int times) {
  const Roll& damage = strike.damage.roll;
  const int count =
      (attacker.has(Trait::swarm) && attacker.bloodied() ? (damage.count + 1) / 2 : damage.count) * times;
  if (!attacker.profile->traits.has_any({Trait::great_weapon_fighting, Trait::least_weapon_die}) ||
      !strike.weapon || strike.reach != Reach::melee)
    return dice.roll(count, damage.sides);
  int sum = 0;
  for (int die = 0; die < count; ++die) {
    int face = dice.roll(damage.sides);
    if (face <= 2 && attacker.has(Trait::great_weapon_fighting)) face = dice.roll(damage.sides);
    sum += std::max(face, attacker.amount(Trait::least_weapon_die));
  }
  return sum;
}

}  // namespace

AttackRoll roll_special_attack(Battle& battle, Creature& attacker, const Strike& strike, Creature& target) {
  World& world = battle.world;
  const Action& action = *strike.action;

  const Edge edge = choose_edge(battle, attacker, strike, target);
  int face = roll_d20(world.dice, attacker, edge);
  int bonus = bonus_to_hit(world.dice, attacker, strike);
  if (attacker.profile->traits.has_any({Trait::heroic_inspiration, Trait::natural_twenty}) && face != 20 &&
      (face == 1 || face + bonus < target.ac))
    face = try_again(world, attacker, edge, face);
  if (attacker.fight.inspiration != 0 && face != 1 && face != 20)
    bonus += inspiration_for(world, attacker, target.ac - face - bonus);

  const int critical_on = 20 - (strike.weapon ? attacker.amount(Trait::improved_critical) : 0);
  AttackRoll roll{read_attack(face, bonus, target.ac, critical_on), edge};
  if (attacker.has(Trait::stroke_of_luck) && !roll.hits() && attacker.use(Trait::stroke_of_luck))
    roll.dice = 1;
  if (target.conditions.has_any(kHelpless) && strike.reach == Reach::melee) roll.dice = roll.hits() ? 2 : 0;
  if (target.has(Condition::surprised) && attacker.has(Trait::assassinate)) roll.dice = roll.hits() ? 2 : 0;

  if (target.has(Trait::critical_immunity)) roll.dice = std::min(roll.dice, 1);

  world.tell(
      event::Attacked{attacker, target, strike, edge, face, face + bonus, roll.hits(), roll.critical()});

  const bool guarded = target.profile->playbook.timings.has(Timing::parry) || allies_of(target).guarded;
  if (guarded && roll.dice == 1 &&
      parry(battle, {attacker, target, action, strike, edge}, face + bonus - target.ac))
    roll.dice = 0;
  if (attacker.fight.minds_attacks) end_effects(battle, attacker, Ending::attacks);
  if (target.fight.minds_attacks) end_effects(battle, target, Ending::attacked);
  if (target.has(Condition::wary) && roll.hits()) battle.turn.forewarned = &target;
  if (target.has(Condition::vexed)) spend_vex(battle, attacker, target);
  return roll;
}

[[gnu::noinline]] void land_attack(Battle& battle, Creature& attacker, const Strike& strike, Creature& target,
                                   int dice, Edge edge, int rolled) {
  SharedRolls rolls;
  land(battle, {attacker, target, *strike.action, strike, edge, dice > 1}, rolled, rolls);
  if (strike.cleave) cleave(battle, attacker, strike, target);
}

[[gnu::noinline]] bool special_attack(SpecialRules special_rules, Battle& battle, Creature& attacker,
                                      const Strike& strike, Creature& target, int less) {
  return attack_under(special_rules, battle, allies_of(attacker), attacker, strike, target, less);
}

int roll_special_dice(Battle& battle, const Creature& attacker, const Strike& strike, int times) {
  const int first = roll_weapon_dice(battle.world.dice, attacker, strike, times);
  if (!attacker.has(Trait::savage_attacker) || !strike.weapon || times == 0 || battle.turn.savaged)
    return first;
  battle.turn.savaged = true;
  return std::max(first, roll_weapon_dice(battle.world.dice, attacker, strike, times));
}

}  // namespace respite
