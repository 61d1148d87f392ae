#include "engine/creature/appraisal.hpp"

#include <algorithm>
#include <bit>

namespace respite {
namespace {

using Weight = std::pair<Condition, float>;

// The weights below only steer choices; what then happens is played out by the rules.

/// The share of a foe's turn that a condition is worth, counting what it lets others do to that foe.
constexpr std::array kHindrances{Weight{Condition::dominated, 1.6F},   Weight{Condition::paralyzed, 1.4F},
                                 Weight{Condition::petrified, 1.4F},   Weight{Condition::stunned, 1.2F},
                                 Weight{Condition::unconscious, 1.0F}, Weight{Condition::asleep, 1.0F},
                                 Weight{Condition::banished, 0.8F},    Weight{Condition::incapacitated, 0.8F},
                                 Weight{Condition::confused, 0.8F},    Weight{Condition::swallowed, 0.8F},
                                 Weight{Condition::restrained, 0.45F}, Weight{Condition::blinded, 0.45F},
                                 Weight{Condition::slowed, 0.4F},      Weight{Condition::enfeebled, 0.4F},
                                 Weight{Condition::frightened, 0.3F},  Weight{Condition::poisoned, 0.3F},
                                 Weight{Condition::hindered, 0.3F},    Weight{Condition::charmed, 0.3F},
                                 Weight{Condition::exposed, 0.2F},     Weight{Condition::baned, 0.2F},
                                 Weight{Condition::prone, 0.1F},       Weight{Condition::grappled, 0.05F},
                                 Weight{Condition::faltering, 0.05F},  Weight{Condition::silenced, 0.1F},
                                 Weight{Condition::raving, 1.0F},      Weight{Condition::weakened, 0.2F},
                                 Weight{Condition::vexed, 0.08F},      Weight{Condition::hobbled, 0.02F}};

/// The share of a turn that a condition adds to an ally.
constexpr std::array kBoons{Weight{Condition::invisible, 0.5F},  Weight{Condition::hasted, 0.5F},
                            Weight{Condition::emboldened, 0.3F}, Weight{Condition::blessed, 0.25F},
                            Weight{Condition::obscured, 0.2F},   Weight{Condition::shielded, 0.2F},
                            Weight{Condition::resolute, 0.1F},   Weight{Condition::raging, 0.1F},
                            Weight{Condition::hopeful, 0.05F},   Weight{Condition::kindled, 0.1F},
                            Weight{Condition::dodging, 0.2F}};

template <std::size_t N>
float heaviest(const std::array<Weight, N>& weights, Conditions conditions) {
  float most = 0;
  for (const auto& [condition, weight] : weights)
    if (conditions.has(condition)) most = std::max(most, weight);
  return most;
}

float mean_of(const std::vector<Damage>& parts) {
  float sum = 0;
  for (const Damage& part : parts) sum += part.roll.mean();
  return sum;
}

/// The turns that an effect can be expected to last in a fight of ordinary length.
float turns_of(const Duration& duration) {
  if (duration.endings.has_any({Ending::attacks, Ending::attacked})) return 0.6F;
  if (duration.rounds == 1 || duration.endings.has_any({Ending::source_turn, Ending::target_turn})) return 1;
  return duration.endings.has_any({Ending::save, Ending::damage, Ending::save_on_damage}) ? 1.7F : 2.5F;
}

float damage_of(const Effect& effect) {
  constexpr float kWorthOfAKill = 100;
  const float outright = effect.knacks.has_any({Knack::kills, Knack::drops}) ? kWorthOfAKill : 0;
  constexpr float kWorthOfALastingHarm = 6;
  const bool lasting = effect.knacks.has_any({Knack::drains_max, Knack::scars_max}) || effect.ailment ||
                       !effect.ability_drain.empty();
  return (lasting ? kWorthOfALastingHarm : 0) + mean_of(effect.damage) +
         mean_of(effect.ongoing) * turns_of(effect.duration) + outright;
}

float healing_of(const Effect& effect, const Action& action, const Profile& user) {
  if (effect.revives_within > 0) return 0;
  if (effect.knacks.has(Knack::heals_from_pool) && !action.costs.empty())
    return static_cast<float>(user.pools[action.costs.front().pool].uses);
  return effect.healing.mean();
}

/// The effect that decides whom a strike is worth using on: the first that is not for a few targets only.
const Effect* telling_effect(const Strike& strike) {
  if (strike.effects.empty()) return nullptr;
  const auto general = std::ranges::find_if(strike.effects, [](const Effect& effect) {
    return effect.susceptible.only.empty() &&
           effect.susceptible.up_to_challenge >= Susceptible{}.up_to_challenge;
  });
  if (general != strike.effects.end()) return &*general;
  return &*std::ranges::max_element(strike.effects, {},
                                    [](const Effect& effect) { return effect.susceptible.up_to_challenge; });
}

DamageType main_type(const Strike& strike) {
  if (!strike.damage.roll.empty()) return strike.damage.type;
  for (const Effect& effect : strike.effects)
    if (!effect.damage.empty()) return effect.damage.front().type;
  return DamageType::untyped;
}

DamageTypes types_of(const Strike& strike) {
  DamageTypes types;
  const auto note = [&](const Damage& part) {
    if (!part.roll.empty()) types |= part.type;
  };
  note(strike.damage);
  std::ranges::for_each(strike.extra_damage, note);
  for (const Effect& effect : strike.effects) {
    std::ranges::for_each(effect.damage, note);
    std::ranges::for_each(effect.ongoing, note);
  }
  return types;
}

/// Adds `times` this strike to the option.
void add_strike(Option& option, const Strike& strike, float times, const Profile& user) {
  float& unsaved = strike.rolls_to_hit ? option.attack_damage : option.sure_damage;
  unsaved += times * std::max(strike.damage.roll.mean() + mean_of(strike.extra_damage), 0.0F);
  option.types |= types_of(strike);
  const Effect* telling = telling_effect(strike);
  for (const Effect& effect : strike.effects) {
    if (&effect != telling && !effect.susceptible.only.empty()) continue;
    if (&effect != telling && effect.susceptible.up_to_challenge < Susceptible{}.up_to_challenge) continue;
    if (effect.knacks.has(Knack::on_miss)) {
      // It is sure of that much, and a hit brings only the rest.
      option.sure_damage += times * damage_of(effect);
      unsaved -= times * damage_of(effect);
      continue;
    }
    const float landed = times * (strike.rolls_to_hit ? kUsualChance : 1);
    if (effect.save)
      option.save_damage += landed * damage_of(effect);
    else
      unsaved +=
          times * damage_of(effect) * (strike.rolls_to_hit ? static_cast<float>(effect.chance) / 100 : 1);
    option.control += std::min(landed, 1.0F) * control_of(effect, is_hostile(strike.aim));
    option.healing += times * healing_of(effect, *option.action, user);
    if (!is_hostile(strike.aim)) option.sure_damage += effect.temp_hp.mean() / 2;
  }
}

void add_costs(Option& option, const Profile& user) {
  for (const Cost cost : option.action->costs) {
    const PoolMask bit = PoolMask{1} << cost.pool;
    option.pools |= bit;
    if (cost.uses == 0) continue;
    option.spends |= bit;
    option.costs_several |= cost.uses > 1;
    const Recharge recharge = user.pools[cost.pool].recharge;
    if (cost.pool < kFirstFeaturePool) {
      option.slot = cost.pool;
      option.price += 1 + static_cast<float>(cost.pool);
    } else if (recharge == Recharge::never) {
      option.price += 20;
    } else if (kRationed.has(recharge)) {
      option.price += 1;
    }
  }
}

/// A monster has one fight to spend everything on, and a character a day.
float frequency_of(const Option& option, const Profile& user) {
  constexpr float kRounds = 3;
  if (option.spends == 0) return 1;
  if (user.level > 0) return 1 / kRounds;
  const Pool& pool = user.pools[std::countr_zero(option.spends)];
  const float recharges = pool.recharge == Recharge::roll ? static_cast<float>(7 - pool.recharge_on) / 6 : 0;
  return std::clamp(static_cast<float>(pool.uses) / kRounds, recharges, 1.0F);
}

Service service_of(const Option& option) {
  if (option.effect == nullptr || is_hostile(option.aim) || option.repeats) return Service::none;
  const Effect& effect = *option.effect;
  if (!effect.summons.empty()) return Service::summons;
  // A cure that takes the whole action is left until the fight is over.
  const bool quick_cure = !effect.cures.empty() && option.healing == 0 && !effect.lingers() &&
                          option.action->timing == Timing::bonus_action;
  if (quick_cure || effect.knacks.has_any({Knack::dispels, Knack::escapes})) return Service::relief;
  const bool guards =
      !effect.resistances.empty() || effect.conditions.has_any({Condition::sheltered, Condition::warded});
  const bool singles_out = option.targets == 1 || effect.conditions.has(Condition::vital);
  return guards && option.aim == Aim::ally && singles_out ? Service::ward : Service::none;
}

float reach_of(const Strike& strike) { return static_cast<float>(std::min(strike.targets, 3)); }

/// The best that the actions which it unlocks do in a round.
void add_later_damage(Option& option, const Profile& user) {
  for (const Action& later : user.actions) {
    if (later.unlocks != 0 ||
        std::ranges::find(later.costs, option.action->unlocks, &Cost::pool) == later.costs.end())
      continue;
    const Option unlocked = appraise(later, user);
    option.fills_an_area |=
        option.action->spell_level && later.timing == Timing::free && is_hostile(unlocked.aim);
    // An action of its own takes the place of another; a rider joins each hit.
    const float share = later.timing == Timing::action ? 0.4F : later.timing == Timing::on_hit ? 1.7F : 1;
    const float damage =
        share * full_damage(unlocked) * static_cast<float>(std::min(unlocked.targets, 2)) * kUsualChance;
    if (damage <= option.later) continue;
    option.later = damage;
    option.later_type = unlocked.type;
  }
}

void add_strikes(Option& option, const Profile& user) {
  const Action& action = *option.action;
  const auto depends = [&](const Strike& strike) {
    return strike.follows || (!strike.needs.empty() && &strike != &action.strikes.front());
  };
  const Strike& main = *std::ranges::max_element(action.strikes, {}, [&](const Strike& strike) {
    return depends(strike) ? -1 : mean_damage(strike) * static_cast<float>(strike.count);
  });
  option.strike = &main;
  option.effect = telling_effect(main);
  for (const Effect& effect : main.effects)
    if (&effect != option.effect && effect.knacks.has(Knack::kills) && option.bane == nullptr)
      option.bane = &effect;
  option.reach = main.reach;
  option.range = static_cast<std::int16_t>(main.reach == Reach::ranged ? main.range : 0);
  option.aim = main.aim;
  option.type = main_type(main);
  option.targets = main.targets;
  option.most_targets = static_cast<float>(main.targets);
  constexpr int kWorthOfAdvantage = 4;
  option.to_hit = main.to_hit + (main.advantage ? kWorthOfAdvantage : 0);
  option.repeats = action.strikes.size() > 1 || main.count > 1;
  const Strike& first = action.strikes.front();
  option.conditional |= !first.needs.empty();
  if (!first.needs.empty() || (is_choosy(main) && (main.unless.empty() || !option.repeats)))
    option.choosy = first.needs.empty() ? &main : &first;
  if (option.choosy == &main && option.effect != nullptr && main.damage.roll.empty())
    option.only = option.effect->susceptible.only;
  for (const Strike& strike : action.strikes) {
    if (is_hostile(strike.aim) != is_hostile(main.aim)) continue;
    add_strike(
        option, strike,
        static_cast<float>(strike.count) * (depends(strike) ? 0.5F : 1) * reach_of(strike) / reach_of(main),
        user);
    if (option.effect == nullptr) option.effect = telling_effect(strike);
  }
  option.service = service_of(option);
  constexpr float kHitPointsInATurn = 15;
  option.ceiling =
      (full_damage(option) + option.control * kHitPointsInATurn) * reach_of(main) + 2 * option.later;
}

OptionKinds kinds_of(const Option& option) {
  const Action& action = *option.action;
  const bool is_levelled = action.spell_level > 0 && option.pools == option.spends;
  const bool relieves = option.service == Service::relief;
  OptionKinds kinds;
  if (action.spell_level) kinds |= OptionKind::spell;
  if (is_levelled) kinds |= OptionKind::levelled;
  if (is_levelled && option.slot > 0) kinds |= OptionKind::slotted;
  if (action.concentration) kinds |= OptionKind::concentration;
  if (is_hostile(option.aim) && option.reach == Reach::melee) kinds |= OptionKind::melee;
  if (relieves) kinds |= OptionKind::relief;
  if (relieves && option.effect->knacks.has(Knack::escapes)) kinds |= OptionKind::escape;
  return kinds;
}

}  // namespace

float control_of(const Effect& effect, bool hostile) {
  const float odds = static_cast<float>(effect.chance) / 100;
  // Enough for a game master to show it.
  constexpr float kWorthOfExhaustion = 0.75F;
  if (hostile && effect.exhaustion > 0 && effect.conditions.empty()) return kWorthOfExhaustion * odds;
  if (hostile)
    return heaviest(kHindrances, effect.conditions | effect.worsens_to) * turns_of(effect.duration) * odds;
  const float share = heaviest(kBoons, effect.conditions) + 0.04F * static_cast<float>(effect.ac) +
                      0.05F * static_cast<float>(effect.weapon_damage + effect.weapon_to_hit) +
                      (effect.resistances.empty() ? 0 : 0.2F) + (effect.form != nullptr ? 0.8F : 0);
  return share * turns_of(effect.duration) * odds + 0.03F * static_cast<float>(effect.inspiration);
}

float mean_damage(const Strike& strike) {
  float sum = strike.damage.roll.mean() + mean_of(strike.extra_damage);
  for (const Effect& effect : strike.effects)
    if (!effect.knacks.has(Knack::on_miss)) sum += mean_of(effect.damage);
  return sum;
}

Option appraise(const Action& action, const Profile& user) {
  Option option{.action = &action};
  add_costs(option, user);
  option.frequency = frequency_of(option, user);
  if (action.unlocks != 0) add_later_damage(option, user);
  option.conditional = !action.when.empty() || action.concentration || action.unlocks != 0;
  option.aim = Aim::self;
  if (!action.strikes.empty()) add_strikes(option, user);
  option.kinds = kinds_of(option);
  return option;
}

}  // namespace respite
