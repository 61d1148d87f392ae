#include "engine/combat/choice.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/combat/lingering.hpp"
#include "engine/combat/perform.hpp"
#include "engine/combat/rationing.hpp"

namespace respite {
namespace {

/// Nobody plans further ahead than this.
constexpr float kHorizon = 4;

/// A worth that nothing else about an option makes up for.
constexpr float kPointless = -1e9F;

float d20_chance(int needed) { return std::clamp(static_cast<float>(21 - needed) * 0.05F, 0.0F, 1.0F); }

float share_taken(const Creature& target, DamageType type) {
  return target.noted_damage.has(type) ? static_cast<float>(after_defences(target, 2, type)) / 2 : 1;
}

float chance_to_fail(const Creature& target, const Save& save, bool spell) {
  const float fails = 1 - d20_chance(save.dc - target.profile->saves[save.ability]);
  return spell && target.has(Trait::magic_resistance) ? fails * fails : fails;
}

/// A game master shows a monster's special ability when it is ready, whatever the arithmetic says, though one with
/// several uses a day only once.
bool is_signature(const Creature& monster, const Option& option) {
  if (in_party(monster) || option.slot > 0) return false;
  if (option.spends == 0) return option.action->concentration && !option.action->spell_level;
  const int pool = std::countr_zero(option.spends);
  return monster.uses[pool] == monster.true_form->pools[pool].uses;
}

bool resists_at_will(const Creature& target) {
  return target.has(Trait::legendary_resistance) && target.uses[target.profile->trait_pools[Trait::legendary_resistance]] > 0;
}

}  // namespace

Strength strength_of(const Side& side) {
  int hp = 0;
  float threat = 0;
  for (const Creature* member : side.standing) {
    hp += member->hp + member->form_hp;
    threat += member->profile->playbook.threat;
  }
  return {.hp = static_cast<float>(hp), .damage = threat * kUsualChance};
}

Chooser::Chooser(Battle& battle, Creature& actor)
    : battle_(battle),
      actor_(actor),
      allies_(strength_of(battle.allies_of(actor))),
      foes_(strength_of(battle.foes_of(actor))),
      rounds_left_(std::min({foes_.hp / allies_.damage, allies_.hp / foes_.damage + 1, kHorizon})) {}

Choice Chooser::best_of(const Options& options, bool spells, Choice best) const {
  const PoolMask usable = spendable(battle_, actor_);
  for (const Option& option : options) {
    if (!can_pay(actor_, option, usable) || (!spells && is_levelled_spell(option))) continue;
    if (const float value = worth(option); value > best.worth) best = {&option, value};
  }
  return best;
}

float Chooser::worth(const Option& option) const {
  if (!allowed(option)) return 0;
  const float later = option.later * std::max(rounds_left_ - 0.5F, 0.0F);
  return (is_hostile(option.aim) ? of_offence(option) : of_boon(option)) + later - option.price;
}

bool Chooser::allowed(const Option& option) const {
  const Action& action = *option.action;
  if (!can_cast(actor_) && action.spell_level) return false;
  if (!option.conditional) return true;
  if (action.concentration && actor_.stance.concentrating) return false;
  if (action.unlocks != 0 && actor_.uses[action.unlocks] > 0) return false;
  // Whether it will have attacked, or killed, is known only when the time comes.
  return is_timely(battle_, actor_, action.when - EnumSet<When>{When::after_attack, When::after_kill});
}

float Chooser::foes_caught(const Option& option) const {
  if (option.targets == 1) return 1;
  const Side& foes = battle_.foes_of(actor_);
  auto within = static_cast<float>(foes.count());
  if (foes.front > 0 && option.aim != Aim::foe)
    within -= static_cast<float>(foes.count() - foes.front) * (option.aim == Aim::area ? 0.5F : 1);
  return std::min(within, static_cast<float>(option.targets));
}

float Chooser::against(const Option& option, const Creature& target) const {
  const std::optional<int>& level = option.action->spell_level;
  if (level && target.has(Trait::spell_immunity) && *level <= target.amount(Trait::spell_immunity)) return 0;
  float hits = std::clamp(d20_chance(target.ac - option.to_hit), 0.05F, 0.95F);
  if (option.reach == Reach::ranged && option.attack_damage > 0 && is_pressed(battle_, actor_)) hits *= hits;
  float fails = 1;
  float damage = option.attack_damage * hits + option.sure_damage;
  if (option.effect != nullptr && option.effect->save) {
    fails = chance_to_fail(target, *option.effect->save, level.has_value());
    if (option.spends != 0 && resists_at_will(target)) fails /= 4;
damage += option.save_damage * (option.effect->save->half ? (1 + fails) / 2 : fails);
  }
  damage *= share_taken(target, option.type);

  // Damage past what the foes have left is wasted.
  const float caught = foes_caught(option);
  const auto count = static_cast<float>(battle_.foes_of(actor_).count());
  const float room = caught > 1       ? foes_.hp / count
                     : option.repeats ? foes_.hp
                                      : static_cast<float>(target.hp);
  float value = std::min(damage, room + damage * 0.05F) * caught;

  const bool takes_hold =
      option.control > 0 && is_susceptible(target, *option.effect) &&
      !(target.conditions | target.profile->condition_immunities).has_any(option.effect->conditions);
  if (!takes_hold) return value;
  float held = caught;
  if (const Roll pool = option.effect->susceptible.hp_pool; !pool.empty())
    held = std::min(caught, std::floor(pool.mean() / static_cast<float>(target.hp)));
  // Taking a turn from every foe gives its own side a free round.
  const float turn = allies_.damage * target.profile->playbook.threat * kUsualChance / foes_.damage;
  const float turns = std::min(option.control, rounds_left_ * 0.6F);
  if (is_signature(actor_, option) && target.can_act()) value += actor_.profile->playbook.threat * kUsualChance;
return value + turns * fails * std::min(held * turn, allies_.damage) * 0.7F;
}

float Chooser::of_offence(const Option& option) const {
  const Strike& first = option.action->strikes.front();
  const Strike& strike = first.needs.empty() ? *option.strike : first;
  const Creature* target =
      is_choosy(strike)
          ? likely_victim(battle_, actor_, strike)
          : likely_target(battle_, actor_, option.aim == Aim::foe ? option.reach : Reach::ranged);
  if (target == nullptr) return kPointless;
  // Leaving the back rank to fight hand to hand is a last resort.
  const bool steps_out = option.reach == Reach::melee &&
                         !in_front(actor_) && battle_.allies_of(actor_).front > 0 && actor_.form_hp == 0;
  return against(option, *target) * (steps_out ? 0.5F : 1) + 0.001F;
}

float Chooser::of_boon(const Option& option) const {
  const Effect* effect = option.effect;
  if (effect == nullptr) return 0;
  if (option.aim == Aim::self && has_met(battle_, actor_, *effect, actor_)) return kPointless;
  if (option.aim == Aim::self && !effect->conditions.empty() && actor_.conditions.has_all(effect->conditions)) return kPointless;
 if (!effect->temp_hp.empty() && actor_.temp_hp > 0) return kPointless;
  const Side& allies = battle_.allies_of(actor_);
  if (effect->form != nullptr) {
    // A borrowed shape is a second body, for whoever has little left of the first.
    const auto needs_it = [](const Creature* ally) {
      return ally->form_hp == 0 && ally->hp * 3 <= ally->max_hp;
    };
    const bool wanted = option.aim == Aim::self ? needs_it(&actor_) && !actor_.stance.concentrating
                                                : std::ranges::any_of(allies.standing, needs_it);
    return wanted ? std::min(static_cast<float>(effect->form->hp), foes_.damage * rounds_left_) / 2 : kPointless;
  }
  const auto count = static_cast<float>(allies.count());
  const float turn =
      option.aim == Aim::self ? actor_.profile->playbook.threat * kUsualChance : allies_.damage / count;
  const float helped = option.aim == Aim::self ? 1 : std::min(static_cast<float>(option.targets), count);
  return helped * (option.control * turn * std::min(rounds_left_ / 2.5F, 1.5F) + option.sure_damage);
}

}  // namespace respite
