#include "engine/harm/dying.hpp"

#include <algorithm>

#include "engine/harm/d20.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/triggers.hpp"

namespace respite {

namespace {

event::DeathSaveRolled roll_death_save(World& world, Creature& dying, Retry retry = {}) {
  const bool defiant = dying.has(Trait::defy_death);
  const Edge edge{.advantage = defiant || dying.conditions.has_any({Condition::resolute, Condition::hopeful}),
                  .disadvantage = dying.has(Condition::faltering)};
  int face = retry.twenty ? 20 : std::max(roll_d20(world.dice, dying, edge), dying.profile->least_death_save);
  if (defiant && face >= 18) face = 20;
  int total = face + retry.bonus + dying.profile->death_save + attack_or_save_bonus(world.dice, dying) +
              aura_bonus(world, dying);
  const int dc = rolling(world, dying).whole(dying.rules->dying.dc);
  if (dying.fight.inspiration != 0 && face != 1) total += inspiration_for(world, dying, dc - total);
  if (face != 1) total += luck_for(world, dying, dc - total);
  const event::DeathSaveRolled roll{dying, face, total, dc, face != 1 && (face == 20 || total >= dc)};
  world.tell(roll);
  return roll;
}

/// A failure is rolled again for as long as the dying have something to spend on that, each thing once.
event::DeathSaveRolled roll_with_second_chances(World& world, Creature& dying) {
  const auto first = roll_death_save(world, dying);
  if (first.saved) return first;
  if (uses_trait(world, dying, Trait::natural_twenty)) return roll_death_save(world, dying, {.twenty = true});
  const auto second = rolls_again(world, dying) ? roll_death_save(world, dying) : first;
  if (second.saved || dying.profile->edition == Edition::of_2014 ||
      !uses_trait(world, dying, Trait::indomitable))
    return second;
  return roll_death_save(world, dying, {.bonus = dying.amount(Trait::indomitable)});
}

}  // namespace

void death_save(World& world, Creature& dying) {
  const DyingRules& rules = dying.rules->dying;
  if (dying.cues.has(Cue::before_death_save)) set_off(world, dying, {Cue::before_death_save});
  if (dying.life != Life::dying) return;
  const event::DeathSaveRolled roll = dying.profile->traits.has_any(kSecondChances)
                                          ? roll_with_second_chances(world, dying)
                                          : roll_death_save(world, dying);
  const int face = roll.face;
  if (!roll.saved) {
    fail_death_saves(
        world, dying,
        {dying, face == 1 ? rules.natural_1_failures : 1, Cause::failed_saves, face, roll.total - roll.dc});
  } else if (face != 20 || !rules.natural_20_wakes || heal(world, dying, 1, HealingSource::waking) == 0) {
    if (++dying.successes >= rules.successes_to_stabilise) stabilise(world, dying);
  }
  set_off_by(world, dying, roll);
}

void fail_death_saves(World& world, Creature& dying, const event::DeathSavesFailed& failed) {
  if (const int fatal = dying.rules->dying.failures_to_die; fatal > 0) {
    dying.failures = static_cast<std::uint8_t>(std::min(dying.failures + failed.failures, fatal));
    if (dying.failures == fatal) return die(world, dying, failed.cause);
  }
  announce(world, dying, failed);
}

void reset_death_saves(Creature& creature) {
  creature.successes = 0;
  if (!creature.is_character() || !creature.rules->dying.failures_last) creature.failures = 0;
}

void stabilise(World& world, Creature& dying) {
  if (dying.life != Life::dying) return;
  dying.life = Life::stable;
  announce(world, dying, event::Stabilised{dying});
  if (dying.life != Life::dying) reset_death_saves(dying);
}

int roll_to_wake(World& world, const Creature& stable) {
  const int hours = world.dice.roll(4);
  world.tell(event::LiesUnconscious{stable, hours});
  return hours * 60;
}

void come_round(World& world, Creature& stable) {
  // Even what stops all healing lets a character come round, or a curse would be a coma.
  stable.conditions -= Condition::unhealable;
  heal(world, stable, 1, HealingSource::waking);
}

bool can_be_raised(const Creature& dead) {
  return dead.is_character() && (dead.true_form->hp + dead.max_bonus > dead.scars ||
                                 dead.rules->dying.raising_at_zero != RaisingAtZero::impossible);
}

void raise_from_death(World& world, Creature& dead, int hp, HealingSource source) {
  if (dead.alive() || !can_be_raised(dead)) return;
  if (dead.full_max_hp() <= 0 && dead.rules->dying.raising_at_zero == RaisingAtZero::maximum_restored)
    dead.scars = 0;
  dead.keep_a_maximum();
  // Whatever else ran out comes back by one step, or the character would die again at once.
  const int fatal_exhaustion = dead.rules->exhaustion.kills;
  if (fatal_exhaustion > 0)
    dead.exhaustion = static_cast<std::uint8_t>(std::min<int>(dead.exhaustion, fatal_exhaustion - 1));
  for (const Ability ability : values_of<Ability>)
    for (std::uint8_t* loss : {&dead.ability_drain[ability], &dead.ability_loss[ability]})
      *loss = static_cast<std::uint8_t>(*loss - std::clamp<int>(1 - dead.score(ability), 0, *loss));

  world.tell(event::Raised{dead});
  dead.life = Life::stable;
  dead.refresh();
  dead.conditions -= Condition::unhealable;
  heal(world, dead, std::max(hp, 1), source);
  set_off_by(world, dead, event::Raised{dead});
}

}  // namespace respite
