#include "engine/harm/damage.hpp"

#include <algorithm>

#include "engine/harm/d20.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/triggers.hpp"

namespace respite {
namespace {

/// Takes what it can of `amount` from `buffer`, and gives the rest.
int soak(int& buffer, int amount) {
  const int soaked = std::min(buffer, amount);
  buffer -= soaked;
  return amount - soaked;
}

bool kills_outright(const Creature& target, int past_zero) {
  return target.is_character() && target.rules->dying.massive_damage && past_zero >= target.max_hp;
}

/// 0 if no level is.
int fatal_exhaustion(const Creature& creature) {
  return creature.is_character() ? creature.rules->exhaustion.kills : ExhaustionRules{}.kills;
}

void strike_the_fallen(World& world, Creature& target, const Blow& blow) {
  if (!target.is_character()) return;
  if (kills_outright(target, blow.amount)) return die(world, target, Cause::massive_damage);
  const DyingRules& rules = target.rules->dying;
  if (rules.death_saves) target.life = Life::dying;
  announce(world, target, event::StruckWhileDown{target, blow});
  if (rules.damage_is_failure && target.life == Life::dying)
    fail_death_saves(world, target, {target, blow.critical ? 2 : 1, Cause::struck_while_down});
}

void seek_protection(World& world, Creature& member) {
  for (Creature& protector : world.party) {
    if (!protector.alive() || !uses_trait(world, protector, Trait::protector)) continue;
    member.hp = 1;
    return world.tell(event::Did{member, event::Deed::hangs_on});
  }
}

void reach_zero(World& world, Creature& target, const Blow& blow, int leftover) {
  if (target.use_death_ward()) {
    target.hp = 1;
    return world.tell(event::Did{target, event::Deed::hangs_on});
  }
  target.hp = 0;
  if (!kills_outright(target, leftover)) announce(world, target, event::AboutToDrop{target, blow, leftover});
  if (target.is_character() && target.up() && target.hp == 0 && !kills_outright(target, leftover))
    seek_protection(world, target);
  if (target.up() && target.hp == 0) drop(world, target, blow, leftover);
}

void lose_hit_points(World& world, Creature& target, const Blow& blow) {
  int amount = soak(target.temp_hp, blow.amount);
  if (target.form_hp > 0) {
    amount = soak(target.form_hp, amount);
    if (target.form_hp == 0) {
      world.tell(event::Did{target, event::Deed::regains_own_shape});
      target.profile = target.true_form;
      target.refresh();
    }
  }
  if (amount == 0) return;
  if (amount < target.hp) {
    target.hp -= amount;
    return;
  }
  target.record.felled_by = blow.source;
  if (target.up()) return reach_zero(world, target, blow, amount - target.hp);
  strike_the_fallen(world, target, {amount, blow.critical, blow.types, blow.source});
}

}  // namespace

int after_defences(const Creature& target, int amount, DamageType type) {
  amount = std::max(amount, 0);
  if (!target.noted_damage.has(type)) return amount;
  if (target.profile->immunities.has(type) || target.profile->absorbs.has(type)) return 0;
  if (type == DamageType::poison && target.conditions.has_any({Condition::feasted, Condition::petrified}))
    return 0;
  if (target.resistances.has(type)) amount /= 2;
  return target.profile->vulnerabilities.has(type) ? amount * 2 : amount;
}

void take_damage(World& world, Creature& target, const Blow& blow) {
  if (!target.alive()) return;
  world.tolls[target.index()].taken += blow.amount;
  if (!take_flesh_wound(target, blow.amount)) lose_hit_points(world, target, blow);
  announce(world, target, event::Hurt{target, blow});
}

void drop(World& world, Creature& target, const Blow& blow, int leftover) {
  target.hp = 0;
  if (target.dies_at_zero()) return die(world, target, Cause::none);
  target.life = Life::stable;
  target.refresh();
  const event::Dropped dropped{target, blow, leftover};
  world.tell(dropped);
  if (!target.is_character()) return;

  ++target.record.drops;
  if (target.in_fight()) ++world.ledger.drops;
  if (kills_outright(target, leftover))
    die(world, target, Cause::massive_damage);
  else if (target.has(Condition::doomed))
    die(world, target, Cause::ailment);
  else if (target.rules->dying.death_saves)
    target.life = Life::dying;
  set_off_by(world, target, dropped);
  alarm_companions(world, target, Cue::companion_drop);
}

void die(World& world, Creature& creature, Cause cause) {
  if (!creature.alive()) return;
  const bool was_down = !creature.up();
  creature.life = Life::dead;
  creature.hp = creature.temp_hp = creature.form_hp = 0;
  creature.profile = creature.true_form;
  if (!creature.is_character()) return world.tell(event::Died{creature, cause});

  creature.cause = cause;
  creature.successes = creature.failures = 0;
  ++creature.record.deaths;
  // Whoever last felled it had no hand in a death on its feet from health or fatigue.
  const bool wasted_away = !was_down && (cause == Cause::ailment || cause == Cause::exhaustion ||
                                         (cause == Cause::house_rule && !creature.in_fight()));
  world.deaths.push_back({.member = static_cast<std::uint8_t>(creature.index()),
                          .cause = cause,
                          .drop = was_down ? creature.record.drops : std::uint16_t{0},
                          .killer = wasted_away ? nullptr : creature.record.felled_by});
  world.tell(event::Died{creature, cause});
  alarm_companions(world, creature, Cue::companion_death);
}

void settle_losses(World& world, Creature& creature, Cause cause) {
  creature.refresh();
  if (creature.full_max_hp() <= 0) return die(world, creature, cause);
  if (const int fatal = fatal_exhaustion(creature); fatal > 0 && creature.exhaustion >= fatal)
    return die(world, creature, Cause::exhaustion);
  if (creature.has(Condition::sapped) &&
      std::ranges::any_of(values_of<Ability>, [&](Ability ability) { return creature.score(ability) <= 0; }))
    die(world, creature, Cause::drained);
}

void lose_maximum(World& world, Creature& creature, event::Lessening how, int points, Cause cause,
                  std::string_view to) {
  if (points <= 0 || !creature.alive() || creature.has(Condition::vital)) return;
  const EnumMap<event::Lessening, int*> losses{{&creature.scars, &creature.drained, &creature.withered}};
  *losses[how] += std::min(points, creature.full_max_hp());
  world.tell(event::MaximumLost{creature, how, points, to});
  settle_losses(world, creature, cause);
}

void add_exhaustion(World& world, Creature& creature, int levels) {
  if (levels <= 0 || !creature.alive() || creature.profile->condition_immunities.has(Condition::exhausted))
    return;
  constexpr int kMost = 100;
  const int fatal = fatal_exhaustion(creature);
  creature.exhaustion =
      static_cast<std::uint8_t>(std::min(creature.exhaustion + levels, fatal > 0 ? fatal : kMost));
  world.tell(event::ExhaustionChanged{creature, levels});
  settle_losses(world, creature, Cause::exhaustion);
}

}  // namespace respite
