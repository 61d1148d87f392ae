#include "engine/harm/healing.hpp"

#include <algorithm>
#include <bit>

#include "engine/harm/dying.hpp"

namespace respite {
namespace {

/// Index of the largest size with a die left, or -1.
int largest_size(const HitDice& dice) {
  int size = static_cast<int>(dice.counts.size()) - 1;
  while (size >= 0 && dice.counts[size] == 0) --size;
  return size;
}

bool lost_ability(const Creature& creature) { return creature.has(Condition::sapped); }

int clearable_scars(const Creature& creature) {
  return creature.rules == nullptr ? 0 : std::min(creature.scars, creature.rules->dying.restoration_clears);
}

/// Greater restoration ends one thing, so it takes the worst.
void restore(World& world, Creature& target) {
  const int lost_maximum = clearable_scars(target) + target.drained;
  if (target.has(Condition::petrified)) {
    target.cure(Condition::petrified);
  } else if (lost_maximum > 0 && target.exhaustion < 3) {
    // Dying and draining are two effects.
    if (clearable_scars(target) >= target.drained)
      target.scars -= clearable_scars(target);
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

/// What healing by this effect could do for the target.
int room_for(const Effect& effect, const Creature& target) {
  if (!target.alive() || target.has(Condition::unhealable)) return 0;
  const int ceiling = effect.knacks.has(Knack::heals_to_half) ? target.max_hp / 2 : target.max_hp;
  return std::max(ceiling - target.hp, 0);
}

/// Gives each an even share of what is left, those with least room first, so that nothing is wasted.
void share_healing(World& world, const Action& action, const Effect& effect,
                   std::span<Creature* const> targets) {
  std::array<Creature*, kMaxFoes> room;
  const std::span<Creature*> hurt(room.begin(), std::ranges::copy(targets, room.begin()).out);
  std::ranges::sort(hurt, {}, [&](Creature* target) { return std::pair(room_for(effect, *target), target); });
  int total = world.dice.roll(effect.healing);
  auto waiting = static_cast<int>(hurt.size());
  for (Creature* target : hurt)
    total -= heal(world, *target, std::min(total / waiting--, room_for(effect, *target)), action.source);
}

void heal_by(World& world, Creature& user, const Action& action, const Effect& effect, Creature& target,
             int rolled) {
  if (effect.knacks.has(Knack::heals_from_pool) && !action.costs.empty()) {
    // The action's own cost is paid already, and heals too.
    const Cost cost = action.costs.front();
    const int available = user.uses[cost.pool] + cost.uses;
    const int healed = heal(world, target, std::min(available, room_for(effect, target)), action.source);
    user.set_uses(cost.pool, available - std::max<int>(healed, cost.uses));
  } else if (!effect.healing.empty() && !effect.knacks.has(Knack::shares_healing)) {
    const int amount = target.has(Condition::hopeful) ? effect.healing.highest() : rolled;
    heal(world, target, target.form_hp > 0 ? amount : std::min(amount, room_for(effect, target)),
         action.source);
  }
}

void give_boons(World& world, const Action& action, const Effect& effect, Creature& target) {
  if (!effect.temp_hp.empty()) {
    target.temp_hp = std::max(target.temp_hp, world.dice.roll(effect.temp_hp));
    world.tell(event::TempHpGained{target});
  }
  if (!effect.max_bonus.empty()) {
    const int bonus = world.dice.roll(effect.max_bonus);
    target.max_bonus += bonus;
    target.refresh();
    heal(world, target, bonus, action.source);
  }
  if (effect.duration.endings.has(Ending::long_rest)) {
    target.daily |= effect.conditions;
    target.daily_ac = static_cast<std::int8_t>(std::max<int>(target.daily_ac, effect.ac));
    target.refresh();
  }
  if (effect.inspiration > 0) {
    target.fight.inspiration = static_cast<std::uint8_t>(effect.inspiration);
    target.refresh();
  }
}

void add_comforts(Comforts& comforts, Comforts more) {
  comforts.food = std::max(comforts.food, more.food);
  comforts.shelter = std::max(comforts.shelter, more.shelter);
  comforts.medical = std::max(comforts.medical, more.medical);
}

}  // namespace

PoolMask kept_for_revival(const Creature& caster) {
  const Playbook& playbook = caster.true_form->playbook;
  const PoolMask slots = caster.pools_left & playbook.reviving_slots;
  if (!std::has_single_bit(slots) || (playbook.reviving_components & ~caster.pools_left) != 0) return 0;
  return caster.uses[std::countr_zero(slots)] == 1 ? slots : 0;
}

int heal(World& world, Creature& target, int amount, HealingSource source) {
  if (amount <= 0 || !target.alive() || target.has(Condition::unhealable) || target.has(Trait::swarm))
    return 0;
  int& hp = target.form_hp > 0 ? target.form_hp : target.hp;
  const int healed = std::min(amount, (target.form_hp > 0 ? target.profile->hp : target.max_hp) - hp);
  hp += healed;
  if (target.rules != nullptr) world.ledger.healing[source] += healed;
  if (!target.up()) {
    target.life = Life::up;
    reset_death_saves(target);
    target.refresh();
  }
  if (healed > 0) world.tell(event::Healed{target, healed});
  return healed;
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
  const int amount = std::max(rolled, creature.rules->least_die_healing);
  heal(world, creature, creature.has(Condition::wasting) ? amount / 2 : amount, HealingSource::hit_dice);
}

bool wants_hit_die(const World& world, const Creature& creature) {
  const int missing = creature.missing_hp();
  if (missing < 1 || !creature.alive() || creature.has(Condition::unhealable)) return false;
  const int sides = next_hit_die(creature);
  if (sides == 0) return false;
  return world.tactics.hit_dice == HitDiceTactic::until_full ||
         2 * missing >= sides + 1 + 2 * modifier(creature.score(Ability::constitution));
}

bool take_healing_surge(World& world, Creature& creature) {
  if (creature.rules->surge_dice == 0 || creature.surged || !wants_hit_die(world, creature)) return false;
  creature.surged = true;
  world.tell(event::Did{creature, event::Deed::takes_healing_surge});
  for (int spent = 0; spent < creature.rules->surge_dice && wants_hit_die(world, creature); ++spent)
    heal_with_hit_die(world, creature);
  return true;
}

bool needs_restoration(const Creature& creature) {
  return creature.alive() && (creature.has(Condition::petrified) || clearable_scars(creature) > 0 ||
                              creature.drained > 0 || lost_ability(creature) || creature.exhaustion > 0);
}

void give_aid(World& world, Creature& user, const Action& action, const Effect& effect,
              std::span<Creature* const> targets) {
  if (effect.knacks.has(Knack::shares_healing)) share_healing(world, action, effect, targets);
  const bool rolls_healing = !effect.healing.empty() && !effect.knacks.has(Knack::shares_healing);
  const int rolled = rolls_healing ? world.dice.roll(effect.healing) : 0;
  for (Creature* target : targets) {
    if (!target->alive()) {
      if (effect.revives_within == 0) continue;
      raise_from_death(world, *target, rolled, action.source);
      target->ordeal = static_cast<std::uint8_t>(std::max<int>(target->ordeal, effect.ordeal));
      target->refresh();
    } else {
      heal_by(world, user, action, effect, *target, rolled);
    }
    if (!target->alive()) continue;
    if (!effect.cures.empty()) target->cure(effect.cures);
    if (effect.knacks.has(Knack::restores)) restore(world, *target);
    if (effect.knacks.has(Knack::stabilises)) stabilise(world, *target);
    give_boons(world, action, effect, *target);
    add_comforts(target->comforts, action.comforts);
  }
}

void use_in_camp(World& world, Creature& user, const Action& action, std::span<Creature* const> targets) {
  world.tell(event::Used{user, action.name});
  user.pay_for(action);
  Creature* const self = &user;
  bool helped_another = false;
  for (const Strike& strike : action.strikes) {
    if (strike.follows && !helped_another) continue;
    const auto reached = strike.aim == Aim::self
                             ? std::span(&self, 1)
                             : targets.first(std::min<std::size_t>(targets.size(), strike.targets));
    for (const Effect& effect : strike.effects) give_aid(world, user, action, effect, reached);
    for (Creature* target : reached) add_comforts(target->comforts, action.comforts);
    helped_another = std::ranges::any_of(reached, [&](const Creature* target) { return target != self; });
  }
  if (action.strikes.empty())
    for (Creature* target : targets) add_comforts(target->comforts, action.comforts);
}

}  // namespace respite
