#include "engine/tactics/odds.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/battle/effects.hpp"
#include "engine/battle/reach.hpp"
#include "engine/creature/appraisal.hpp"
#include "engine/creature/usable.hpp"
#include "engine/harm/damage.hpp"

namespace respite {
namespace {

float d20_chance(int needed) { return std::clamp(static_cast<float>(21 - needed) * 0.05F, 0.0F, 1.0F); }

float share_of_option(const Creature& target, const Option& option) {
  const float share = share_taken(target, option.type);
  if (share > 0) return share;
  constexpr float kLesserParts = 0.25F;
  return (option.types - target.profile->immunities - target.profile->absorbs).empty() ? 0 : kLesserParts;
}

/// Between what it does for nothing and the best that it can pay for now.
float damage_in_a_round(const Creature& attacker, const Creature& target) {
  const Playbook& playbook = attacker.profile->playbook;
  float free = 0;
  float best = 0;
  float frequency = 1;
  for (const Options* options :
       {&playbook.action.offence, &playbook.fallbacks, &playbook.bonus_action.offence}) {
    for (const Option& option : *options) {
      if (!can_pay(attacker, option, attacker.pools_left) || is_immune_to_spell(target, *option.action) ||
          is_overhead(attacker, target, option.reach))
        continue;
      if (option.choosy != nullptr && option.effect != nullptr && !is_susceptible(target, *option.effect))
        continue;
      const float damage = expected_damage(option, target, chance_to_fail(target, option)) *
                           static_cast<float>(std::min(option.targets, allies_of(target).count()));
      if (damage > best) {
        best = damage;
        frequency = option.frequency;
      }
      if (option.spends == 0) free = std::max(free, damage);
    }
  }
  const float legendary = playbook.timings.has(Timing::legendary) ? 1.5F : 1;
  return (free + (best - free) * frequency) * legendary * (attacker.can_act() ? 1 : 0.5F);
}

}  // namespace

bool is_battered(const Side& side) {
  return side.strength() * 2 <= side.strength_at_start ||
         strength_of(side).hp * 3 < static_cast<float>(side.max_hp);
}

float chance_to_hit(int to_hit, int ac) { return d20_chance(std::clamp(ac - to_hit, 2, 20)); }

float chance_to_fail(const Creature& target, const Option& option) {
  if (option.effect == nullptr || !option.effect->save) return 1;
  if (option.effect->knacks.has(Knack::saves_later)) return 1;
  const Save& save = *option.effect->save;
  float fails = 1 - d20_chance(save.dc - target.profile->saves[save.ability]);
  if (target.has(Trait::magic_resistance) && option.effect->magical) fails *= fails;
  const bool resists_at_will = target.has(Trait::legendary_resistance) &&
                               target.uses[target.profile->trait_pools[Trait::legendary_resistance]] > 0;
  return resists_at_will && option.spends != 0 ? fails / 4 : fails;
}

float share_taken(const Creature& target, DamageType type) {
  return target.noted_damage.has(type) ? static_cast<float>(after_defences(target, 2, type)) / 2 : 1;
}

float expected_damage(const Option& option, const Creature& target, float fails, bool hindered) {
  float damage = option.sure_damage;
  if (option.attack_damage > 0) {
    const float hits = chance_to_hit(option.to_hit, target.ac);
    damage += option.attack_damage * (hindered ? hits * hits : hits);
    const Strike& strike = *option.strike;
    if (strike.cleave && allies_of(target).front > 1)
      damage += hits * hits * (strike.damage.roll.mean() - static_cast<float>(*strike.cleave));
  }
  if (option.effect != nullptr && option.effect->save)
    damage += option.save_damage * (option.effect->save->half ? (1 + fails) / 2 : fails);
  return damage * share_of_option(target, option);
}

float rounds_to_fell(const Side& side, const Profile* only) {
  float rounds = 0;
  float damage = 0;
  const Profile* kind = nullptr;
  for (const Creature* target : side.standing) {
    if (only != nullptr && target->true_form != only) continue;
    if (std::exchange(kind, target->profile) != target->profile) {
      damage = 0;
      for (const Creature* attacker : side.opponents->standing)
        damage += damage_in_a_round(*attacker, *target);
    }
    if (damage <= 0) return std::numeric_limits<float>::infinity();
    rounds += static_cast<float>(target->hp + target->form_hp) / damage;
  }
  return rounds;
}

}  // namespace respite
