#include "engine/combat/attack.hpp"

#include "engine/combat/lingering.hpp"
#include "engine/combat/targeting.hpp"

namespace respite {
namespace {

/// A character gives up recklessness when badly hurt; a monster does not.
bool is_reckless(const Creature& creature) {
  return creature.has(Trait::reckless) && (!in_party(creature) || !creature.bloodied());
}

bool cannot_see(const Creature& viewer, const Creature& seen) {
  return (viewer.has(Condition::blinded) || seen.has(Condition::invisible)) && !viewer.has(Trait::blindsight);
}

bool trait_gives_advantage(Battle& battle, const Creature& attacker, bool melee, const Creature& target) {
  if (melee && (is_reckless(attacker) || (attacker.has(Trait::blood_frenzy) && target.missing_hp() > 0)))
    return true;
  if (attacker.profile->traits.has_any({Trait::ambusher, Trait::assassinate}) &&
      target.has(Condition::surprised))
    return true;
  if (attacker.has(Trait::assassinate) && battle.round == 1 && target.stance.place > battle.acting)
    return true;
  return attacker.has(Trait::pack_tactics) && is_flanking(battle, attacker);
}

Edge edge_of(Battle& battle, const Creature& attacker, const Strike& strike, const Creature& target) {
  using enum Condition;
  const bool melee = strike.reach == Reach::melee;
  Edge edge{.advantage = is_reckless(target), .disadvantage = !melee && is_pressed(battle, attacker)};
  if (attacker.complicates_attacks) edge.advantage |= trait_gives_advantage(battle, attacker, melee, target);
  if (!(attacker.conditions | target.conditions).empty()) {
    const bool lying = target.conditions.has_any({prone, unconscious, asleep});
    edge.advantage |= attacker.has(emboldened) ||
                      target.conditions.has_any(kDefenceless | Conditions{restrained, exposed}) ||
                      cannot_see(target, attacker) || (lying && melee);
    edge.disadvantage |= attacker.conditions.has_any({hindered, poisoned, frightened, restrained, prone}) ||
                         (target.has(obscured) && !attacker.has(Trait::blindsight)) ||
                         cannot_see(attacker, target) || (lying && !melee);
  }
  if (target.has(Trait::elusive) && target.can_act()) edge.advantage = false;
  return edge;
}

}  // namespace

AttackRoll roll_complicated_attack(Battle& battle, Creature& attacker, const Strike& strike,
                                   Creature& target) {
  Scene& scene = battle.scene;
  const Edge edge = edge_of(battle, attacker, strike, target);
  const int face = roll_d20(scene.dice, attacker, edge);
  int bonus = strike.to_hit + attack_or_save_bonus(scene.dice, attacker);
  if (attacker.has(Condition::sapped) && strike.ability) bonus -= attacker.sapped(*strike.ability);
  if (attacker.stance.inspiration != 0 && face != 1 && face != 20)
    bonus += inspiration_for(scene, attacker, target.ac - face - bonus);

  AttackRoll roll = read_attack(face, bonus, target.ac,
                                20 - (strike.weapon ? attacker.amount(Trait::improved_critical) : 0));
  roll.edge = edge;
  if (attacker.has(Trait::stroke_of_luck) && !roll.hits) roll.hits = attacker.use(Trait::stroke_of_luck);
  if (target.conditions.has_any(kHelpless) && strike.reach == Reach::melee) roll.critical = roll.hits;
  if (target.has(Condition::surprised) && attacker.has(Trait::assassinate)) roll.critical = roll.hits;

  if (!attacker.stance.conditions.empty()) end_effects(battle, attacker, Ending::attacks);
  if (!target.stance.conditions.empty()) end_effects(battle, target, Ending::attacked);
  return roll;
}

int roll_complicated_dice(Dice& dice, const Creature& attacker, const Strike& strike, int times) {
  const Roll& damage = strike.damage.roll;
  const int count =
      (attacker.has(Trait::swarm) && attacker.bloodied() ? (damage.count + 1) / 2 : damage.count) * times;
  if (!attacker.has(Trait::great_weapon_fighting) || !strike.weapon || strike.reach != Reach::melee)
    return dice.roll(count, damage.sides);
  int sum = 0;
  for (int die = 0; die < count; ++die) {
    const int face = dice.roll(damage.sides);
    sum += face > 2 ? face : dice.roll(damage.sides);
  }
  return sum;
}

void tell_attack(Scene& scene, const Creature& attacker, const Strike& strike, const Creature& target,
                 AttackRoll roll) {
  const char* const edge = roll.edge.favours()   ? " with advantage"
                           : roll.edge.hinders() ? " with disadvantage"
                                                 : "";
  const char* const result = roll.critical ? "a critical hit" : roll.hits ? "a hit" : "a miss";
  scene.tell("{} attacks {}{}{}: d20 {}{}, total {} against AC {}, {}.", attacker, target,
             strike.name.empty() ? "" : " with ", strike.name, roll.face, edge, roll.total, target.ac,
             result);
}

}  // namespace respite
