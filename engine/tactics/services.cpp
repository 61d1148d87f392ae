#include "engine/tactics/services.hpp"

#include <algorithm>
#include <limits>

#include "engine/battle/effects.hpp"
#include "engine/battle/timing.hpp"
#include "engine/creature/appraisal.hpp"
#include "engine/tactics/odds.hpp"
#include "engine/tactics/targeting.hpp"

namespace respite {
namespace {

/// What an effect will yet do for its source's side.
float worth_to_its_source(const Lingering& held, float rounds) {
  if (held.effect == nullptr) return held.action->later * rounds;
  const Effect& effect = *held.effect;
  const Creature& target = *held.target;
  if (!effect.summons.empty()) return turn_of(target) * rounds;
  const bool hostile = held.source->fight.side != target.fight.side;
  float worth = std::min(control_of(effect, hostile), rounds) * turn_of(target);
  for (const Damage& part : effect.ongoing) worth += part.roll.mean() * rounds;
  return effect.form != nullptr ? worth + static_cast<float>(target.form_hp) / 2 : worth;
}

/// How often a foe's option falls on this one of the side.
float exposure_to(const Option& option, const Creature& ally) {
  const Side& side = allies_of(ally);
  const bool screened = option.reach == Reach::melee && side.front > 0;
  if (screened && !in_front(ally)) return 0;
  return std::min(option.most_targets / static_cast<float>(screened ? side.front : side.count()), 1.0F);
}

/// The damage that the ally can expect in a round, of which `share` says how much counts.
template <class Share>
float incoming(const Creature& ally, const Share& share) {
  float sum = 0;
  for (const Creature* foe : foes_of(ally).standing) {
    float worst = 0;
    for (const Option& option : foe->profile->playbook.action.offence) {
      const float counted = share(*foe, option);
      const PoolMask ready = foe->pools_left | foe->profile->playbook.rolled_pools;
      if (counted == 0 || !foe->can_act() || (option.pools & ~ready) != 0) continue;
      worst = std::max(worst, counted * option.frequency * exposure_to(option, ally) *
                                  expected_damage(option, ally, chance_to_fail(ally, option)));
    }
    sum += worst;
  }
  return sum;
}

/// It lasts only until its bearer strikes, so it is for one whom a blow before then would drop.
float worth_of_shelter(const Battle& battle, const Creature& ally) {
  const float hp = hp_to_lose(ally);
  const float peril = incoming(ally, [&](const Creature& foe, const Option& option) {
    const bool in_time = battle.turns_until(foe) < battle.turns_until(ally);
    return in_time && option.aim == Aim::foe && foe.profile->playbook.biggest_hit >= hp ? 1.0F : 0;
  });
  return std::min(peril / hp, 1.0F) * kUsualChance * cost_of_a_drop(ally);
}

float worth_of_ward(const Battle& battle, const Creature& user, const Effect& ward, const Creature& ally,
                    float rounds) {
  const bool bonds = ward.conditions.has(Condition::bonded);
  if (ward.conditions.has(Condition::sheltered)) return &ally != &user ? worth_of_shelter(battle, ally) : 0;
  if (bonds && (&ally == &user || user.has(Condition::bonded) || user.fight.concentrating)) return 0;
  const float spared = rounds * incoming(ally, [&](const Creature& foe, const Option& option) {
                         if (ward.resistances.has(option.type) && !ally.resistances.has(option.type))
                           return 0.5F;
                         const bool hampered =
                             ward.conditions.has(Condition::warded) && kOtherworldly.has(foe.profile->type);
                         return hampered && option.attack_damage > 0 ? kSparedByDisadvantage : 0;
                       });
  // A bond only moves the damage, and so is for one who has far less to lose than the user.
  return bonds ? spared * (1 - static_cast<float>(ally.hp) / static_cast<float>(user.hp)) : spared;
}

/// Most wards are of no use against most foes, and this is far quicker to see than what one is worth.
bool could_help(const Effect& ward, const Creature& user) {
  if (ward.conditions.has(Condition::vital)) return true;
  int least_hp = kMaxHitPoints;
  if (ward.conditions.has(Condition::sheltered))
    for (const Creature* ally : allies_of(user).standing) least_hp = std::min(least_hp, ally->hp);
  return std::ranges::any_of(foes_of(user).standing, [&](const Creature* foe) {
    const Playbook& playbook = foe->profile->playbook;
    return playbook.offence_types.has_any(ward.resistances) ||
           playbook.biggest_hit >= static_cast<float>(least_hp) ||
           (ward.conditions.has(Condition::warded) && kOtherworldly.has(foe->profile->type));
  });
}

bool is_ours(const Creature& user, const Lingering& held) {
  return held.source->fight.side == user.fight.side && !held.by_a_rule();
}

float gain_by_ending(const Creature& user, const Option& option, const Lingering& held, float rounds) {
  const bool ours = is_ours(user, held);
  const int dc = option.effect->knacks.has(Knack::dispels) ? dispelling_dc(*option.action, *held.action) : 0;
  // A foe would only cast again what it casts on itself for nothing.
  if (!ours && held.source == held.target && held.action->costs.empty()) return 0;
  const float odds = dc > 0 ? chance_to_hit(option.action->guard.bonus, dc) : 1;
  return (ours ? -odds : odds) * worth_to_its_source(held, rounds);
}

}  // namespace

float worth_of_summons(const Battle& battle, const Creature& user, const Effect& effect, float rounds) {
  const auto serves = [&](const Lingering& held) { return held.effect == &effect; };
  const Side& foes = foes_of(user);
  if (foes.standing.empty() || std::ranges::any_of(battle.lingering.from(user), serves)) return 0;
  const Creature& target = *foes.standing.front();
  float damage = 0;
  float hp = 0;
  float bodies = 0;
  for (const auto& [monster, number] : effect.summons) {
    const Playbook& playbook = monster->playbook;
    const auto count = static_cast<float>(number);
    const bool grounded = playbook.routine_range == 0 && !monster->has(Trait::flying);
    if (playbook.opening == nullptr || (grounded && is_aloft(target))) continue;
    const float hits =
        playbook.opening->rolls_to_hit ? chance_to_hit(playbook.opening->to_hit, target.ac) : kUsualChance;
    damage += count * playbook.threat * hits * share_taken(target, playbook.routine_type);
    if (monster->rank != Rank::front) continue;
    hp += count * static_cast<float>(monster->hp);
    bodies += count;
  }
  // Those in front draw their share of the blows; half of that would have been healed for nothing.
  const Strength theirs = strength_of(foes);
  const float drawn = bodies / std::max(bodies + static_cast<float>(allies_of(user).front), 1.0F);
  return std::min(damage * rounds, theirs.hp) + std::min(hp, theirs.damage * rounds * drawn) / 2;
}

Served choose_ward(const Battle& battle, const Creature& user, const Option& option, float rounds) {
  Served best;
  if (!could_help(*option.effect, user)) return best;
  float for_all = 0;
  for (Creature& ally : allies_of(user).members()) {
    if (!can_be_helped(ally, *option.effect) || ally.is_summoned() ||
        has_boon(battle, user, *option.effect, ally) || !can_reach(battle, user, ally, Reach::ranged))
      continue;
    const float worth = ally.up() ? worth_of_ward(battle, user, *option.effect, ally, rounds)
                                  : cost_of_a_drop(ally) * std::min(rounds, 1.0F);
    for_all += worth;
    if (worth > best.worth) best = {&ally, worth};
  }
  return option.targets > 1 ? Served{best.target, for_all} : best;
}

bool would_end(const Creature& user, const Effect& relief, const Lingering& held) {
  if (held.source == nullptr || held.shrugged_off) return false;
  if (relief.knacks.has(Knack::dispels)) {
    // What an instantaneous spell leaves behind is no longer magic.
    return held.action->spell_level &&
           (held.action->concentration || held.effect == nullptr || held.effect->duration.rounds > 1);
  }
  if (relief.knacks.has(Knack::escapes)) {
    return held.target == &user && held.ends_by(Ending::escape) && held.conditions.has_any(kImmobile) &&
           !user.conditions.has_any({Condition::blinded, Condition::swallowed});
  }
  const bool holds = held.conditions.has(Condition::swallowed) || held.ends_by(Ending::escape);
  return held.target->fight.side == user.fight.side &&
         held.conditions.has_any(holds ? relief.cures - Conditions{Condition::blinded, Condition::poisoned}
                                       : relief.cures);
}

int dispelling_dc(const Action& dispelling, const Action& spell) {
  return dispelling.spell_level >= spell.spell_level ? 0 : 10 + spell.spell_level.value_or(0);
}

Served choose_relief(const Battle& battle, const Creature& user, const Option& option, float rounds) {
  Served best;
  // Mostly, all that it could end is its own side's magic.
  const auto is_unwanted = [&](const Lingering& held) {
    return held.source != nullptr && !is_ours(user, held) && would_end(user, *option.effect, held);
  };
  if (std::ranges::none_of(battle.lingering, is_unwanted)) return best;
  for (const Lingering& first : battle.lingering) {
    if (!would_end(user, *option.effect, first) || !first.target->fight.standing ||
        is_immune_to_spell(*first.target, *option.action) || !can_go_to(option, user, *first.target) ||
        !can_reach(battle, user, *first.target, Reach::ranged))
      continue;
    float worth = 0;
    for (const Lingering& held : battle.lingering.on(*first.target))
      if (would_end(user, *option.effect, held)) worth += gain_by_ending(user, option, held, rounds);
    if (worth > best.worth) best = {first.target, worth};
  }
  return best;
}

const Option* choose_escape(const Battle& battle, const Creature& runner) {
  if (!runner.can_act() || runner.fight.burden != 0 || runner.has(Condition::slowed)) return nullptr;
  for (const Option& option : runner.profile->playbook.bonus_action.boons) {
    if (option.service != Service::relief || !option.effect->knacks.has(Knack::escapes) ||
        !can_use(battle, runner, option, runner.pools_left))
      continue;
    const bool wanted = speed_of(runner) > 0
                            ? !runner.has(Condition::blinded) && is_engaged(battle, runner) &&
                                  !opportunists(battle, runner).empty()
                            : choose_relief(battle, runner, option, 1).target != nullptr;
    return wanted ? &option : nullptr;
  }
  return nullptr;
}

bool is_committed(const Battle& battle, const Creature& caster) {
  return std::ranges::any_of(battle.lingering.from(caster), [](const Lingering& held) {
    return held.needs_concentration() && held.until == 0;
  });
}

float loss_by_recasting(const Battle& battle, const Creature& caster, const Action& spell, float rounds) {
  float loss = 0;
  for (const Lingering& held : battle.lingering.from(caster)) {
    if (!held.needs_concentration()) continue;
    if (held.action->name == spell.name) return std::numeric_limits<float>::infinity();
    loss += worth_to_its_source(held, rounds);
  }
  return loss;
}

}  // namespace respite
