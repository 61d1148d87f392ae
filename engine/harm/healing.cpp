#include "engine/harm/healing.hpp"

#include <algorithm>
#include <bit>

#include "engine/harm/dying.hpp"
#include "engine/harm/triggers.hpp"

namespace respite {
namespace {

/// Index of the largest size with a die left, or -1.
int largest_size(const HitDice& dice) {
  int size = static_cast<int>(dice.counts.size()) - 1;
  while (size >= 0 && dice.counts[size] == 0) --size;
  return size;
}

bool lost_ability(const Creature& creature) { return creature.has(Condition::sapped); }

int clearable_scars(const Figuring& figuring) {
  const Creature& creature = figuring.creature;
  if (!creature.is_character() || creature.scars == 0) return 0;
  return std::min(creature.scars, figuring.whole(creature.rules->dying.restoration_clears));
}

}  // namespace

PoolMask kept_for_revival(const Creature& caster) {
  const Playbook& playbook = caster.true_form->playbook;
  const PoolMask slots = caster.pools_left & playbook.reviving_slots;
  if (!is_one_pool(slots) || (playbook.reviving_components & ~caster.pools_left) != 0) return 0;
  return caster.uses[std::countr_zero(slots)] == 1 ? slots : 0;
}

int heal(World& world, Creature& target, int amount, HealingSource source) {
  if (amount <= 0 || !target.alive() || target.has(Condition::unhealable) || target.has(Trait::swarm))
    return 0;
  int& hp = target.form_hp > 0 ? target.form_hp : target.hp;
  int healed = (target.form_hp > 0 ? target.profile->hp : target.max_hp) - hp;
  if (const int lost = target.penalties[Penalty::healing]; lost > 0 && source != HealingSource::waking) {
    amount = (amount == kAll ? healed : amount) * (100 - lost) / 100;
    if (amount == 0) return 0;
  }
  healed = std::min(amount, healed);
  const bool was_down = !target.up();
  hp += healed;
  if (target.is_character()) world.ledger.healing[source] += healed;
  if (was_down) {
    target.life = Life::up;
    target.refresh();
  }
  if (healed > 0) announce(world, target, event::Healed{target, healed, source});
  if (!was_down) return healed;
  // Its triggers see the death saves that it is getting up from.
  announce(world, target, event::Woke{target});
  reset_death_saves(target);
  return healed;
}

void gain_temp_hp(World& world, Creature& target, int amount) {
  if (amount <= target.temp_hp) return;
  target.temp_hp = std::min(amount, kMaxHitPoints);
  world.tell(event::TempHpGained{target});
}

int mend_scars(World& world, Creature& creature, int points) {
  points = std::min(points, creature.scars);
  if (points == 0) return 0;
  creature.scars -= points;
  creature.refresh();
  world.tell(event::MaximumRegained{creature, event::Lessening::scar, points});
  return points;
}

int ease_exhaustion(World& world, Creature& creature, int levels) {
  levels = std::min<int>(levels, creature.exhaustion);
  if (levels == 0) return 0;
  creature.exhaustion -= static_cast<std::uint8_t>(levels);
  creature.refresh();
  world.tell(event::ExhaustionChanged{creature, -levels});
  return levels;
}

int next_hit_die(const Creature& creature) {
  const int size =
      largest_size(creature.temp_hit_dice > 0 ? creature.true_form->hit_dice : creature.hit_dice);
  return size < 0 ? 0 : HitDice::kSides[size];
}

int roll_hit_die(World& world, Creature& creature) {
  const int sides = next_hit_die(creature);
  const bool temporary = creature.temp_hit_dice > 0;
  --(temporary ? creature.temp_hit_dice : creature.hit_dice.counts[largest_size(creature.hit_dice)]);
  const int face = world.dice.roll(sides);
  world.tell(event::HitDieSpent{creature, temporary, sides, face});
  return face;
}

void heal_with_hit_die(World& world, Creature& creature) {
  const int rolled = roll_hit_die(world, creature) + modifier(creature.score(Ability::constitution));
  const int amount = std::max(rolled, rolling(world, creature).whole(creature.rules->least_die_healing)) *
                     creature.true_form->hit_die_times;
  heal(world, creature, creature.has(Condition::wasting) ? amount / 2 : amount, HealingSource::hit_dice);
}

bool wants_hit_die(const World& world, const Creature& creature) {
  const int missing = creature.missing_hp();
  if (missing < 1 || !creature.alive() || creature.has(Condition::unhealable)) return false;
  const int sides = next_hit_die(creature);
  if (sides == 0) return false;
  return world.tactics.hit_dice == HitDiceTactic::until_full ||
         2 * missing >= (sides + 1 + 2 * modifier(creature.score(Ability::constitution))) *
                            creature.true_form->hit_die_times;
}

int spend_hit_dice(World& world, Creature& creature, int most) {
  int spent = 0;
  for (; spent < most && wants_hit_die(world, creature); ++spent) heal_with_hit_die(world, creature);
  return spent;
}

bool take_healing_surge(World& world, Creature& creature) {
  if (creature.surged || !wants_hit_die(world, creature)) return false;
  const int dice = rolling(world, creature).whole(creature.rules->surge_dice);
  if (dice == 0) return false;
  creature.surged = true;
  world.tell(event::Did{creature, event::Deed::takes_healing_surge});
  spend_hit_dice(world, creature, dice);
  return true;
}

bool needs_restoration(const World& world, const Creature& creature) {
  return creature.alive() && (creature.has(Condition::petrified) || clearable_scars({world, creature}) > 0 ||
                              creature.drained > 0 || lost_ability(creature) || creature.exhaustion > 0);
}

void restore(World& world, Creature& target) {
  const int scars = clearable_scars(rolling(world, target));
  const int lost_maximum = scars + target.drained;
  if (target.has(Condition::petrified)) {
    target.cure(Condition::petrified);
  } else if (lost_maximum > 0 && target.exhaustion < 3) {
    // Dying and draining are two effects.
    if (scars >= target.drained)
      target.scars -= scars;
    else
      target.drained = 0;
  } else if (lost_ability(target) && target.exhaustion < 3) {
    const Ability worst = std::ranges::max(values_of<Ability>, {}, [&](Ability ability) {
      return target.ability_drain[ability] + target.ability_loss[ability];
    });
    target.ability_drain[worst] = target.ability_loss[worst] = 0;
  } else if (target.exhaustion > 0) {
    --target.exhaustion;
  }
  target.refresh();
  world.tell(event::Restored{target});
}

}  // namespace respite
