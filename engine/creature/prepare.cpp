#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <tuple>

#include "engine/creature/appraisal.hpp"
#include "engine/creature/profile.hpp"

namespace respite {
namespace {

void cover_nonmagical(DamageTypes& types) {
  for (const DamageType type : {DamageType::bludgeoning, DamageType::piercing, DamageType::slashing})
    if (types.has(type)) types |= nonmagical(type);
}

void settle_damage_types(Profile& profile) {
  for (DamageTypes* types : {&profile.resistances, &profile.immunities, &profile.vulnerabilities})
    cover_nonmagical(*types);
  for (Action& action : profile.actions) {
    for (Strike& strike : action.strikes) {
      for (Effect& effect : strike.effects) cover_nonmagical(effect.resistances);
      // Only attacks are ever resisted for being nonmagical.
      if (strike.magical || action.spell_level || !strike.rolls_to_hit) continue;
      strike.damage.type = nonmagical(strike.damage.type);
      for (Damage& part : strike.extra_damage) part.type = nonmagical(part.type);
    }
  }
}

void classify_strikes(Profile& profile) {
  for (Action& action : profile.actions) {
    for (Strike& strike : action.strikes) {
      strike.special_rules = special_rules_of(strike);
      strike.action = &action;
      strike.last = &strike == &action.strikes.back();
      strike.damage_type = strike.damage.type;
      const bool grips = profile.has(Trait::holds) && !strike.effects.empty();
      strike.ordinary = strike.rolls_to_hit && strike.aim == Aim::foe && strike.targets == 1 &&
                        !strike.follows && !strike.once_a_turn && !is_choosy(strike) && !grips &&
                        !profile.has(Trait::many_heads);
    }
  }
}

void trace_effects(Profile& profile) {
  std::map<std::tuple<std::string_view, std::ptrdiff_t>, std::vector<const Effect*>> namesakes;
  for (Action& action : profile.actions) {
    for (Strike& strike : action.strikes) {
      for (Effect& effect : strike.effects) {
        effect.magical = action.spell_level || (strike.magical && !(strike.rolls_to_hit && strike.weapon));
        effect.name = strike.name.empty() ? action.name : strike.name;
        if (!effect.label.empty()) effect.name = effect.label;
        effect.original = &effect;
        if (strike.name.empty() || !effect.lingers()) continue;
        std::vector<const Effect*>& known = namesakes[{strike.name, &effect - strike.effects.data()}];
        const auto same = std::ranges::find(known, effect.conditions, &Effect::conditions);
        if (same == known.end())
          known.push_back(&effect);
        else
          effect.original = *same;
      }
    }
  }
}

void find_revival(Profile& profile) {
  Playbook& playbook = profile.playbook;
  for (const Option& option : playbook.triggered[Timing::camp]) {
    if (option.slot == 0 || option.action->unprepared || option.effect == nullptr ||
        option.effect->revives_within != 1)
      continue;
    playbook.reviving_slots |= PoolMask{1} << option.slot;
    playbook.reviving_components |= option.spends & ~(PoolMask{1} << option.slot);
  }
}

void sort_pools(Profile& profile) {
  Playbook& playbook = profile.playbook;
  for (std::size_t id = 1; id < profile.pools.size(); ++id) {
    const Pool& pool = profile.pools[id];
    const PoolMask bit = PoolMask{1} << id;
    if (pool.uses == 0) continue;
    if (pool.recharge == Recharge::roll) playbook.rolled_pools |= bit;
    if (pool.recharge == Recharge::roll || pool.recharge == Recharge::fight || pool.at_initiative > 0)
      playbook.fight_pools |= bit;
    if (kRationed.has(pool.recharge)) playbook.rationed_pools |= bit;
  }
}

Options& list_for(Playbook& playbook, const Option& option) {
  const Action& action = *option.action;
  if (action.timing != Timing::action && action.timing != Timing::bonus_action)
    return playbook.triggered[action.timing];
  if (option.effect != nullptr && option.effect->knacks.has(Knack::stabilises) && option.healing == 0)
    return playbook.stabilisers;
  Menu& menu = action.timing == Timing::action ? playbook.action : playbook.bonus_action;
  if (is_hostile(option.aim)) {
    return action.timing == Timing::bonus_action && goes_before_the_action(option) ? menu.boons
                                                                                   : menu.offence;
  }
  return menu.boons;
}

bool is_free(const Option& option) { return option.pools == 0 && !option.conditional; }

/// Whether `routine` does all that `option` does, so that no turn need weigh it.
bool outdoes(const Option& routine, const Option& option, bool monster) {
  if (!is_free(option) || option.action->leads_on || option.targets > routine.targets) return false;
  if (option.control > routine.control || full_damage(option) > full_damage(routine)) return false;
  // A party resists little, so a monster needs its lesser attacks only for a foe out of reach.
  if (monster) return option.reach == routine.reach || routine.reach == Reach::melee;
  return option.reach == routine.reach && option.type == routine.type && option.to_hit <= routine.to_hit &&
         option.save_damage == 0;
}

/// Free riders such as sneak attack make a weapon attack worth more.
void add_riders(Playbook& playbook) {
  float riders = 0;
  DamageTypes types;
  for (const Option& rider : playbook.triggered[Timing::on_hit]) {
    if (rider.pools != 0) continue;
    riders += full_damage(rider);
    // An untyped rider deals the weapon's type.
    types |= rider.types - DamageType::untyped;
  }
  for (Option& option : playbook.action.offence) {
    if (option.attack_damage == 0 || option.action->spell_level) continue;
    option.attack_damage += riders;
    option.ceiling += riders;
    option.types |= types;
  }
}

/// A multiattack is worth more by the follow-up that it can count on, and by a little for any other.
void add_follow_ups(Playbook& playbook) {
  float sure = 1;
  for (const Option& last : playbook.triggered[Timing::follow_up])
    if (is_free(last) && last.choosy == nullptr) sure = std::max(sure, full_damage(last));
  for (Option& option : playbook.action.offence) {
    if (!option.action->leads_on) continue;
    option.attack_damage += sure;
    option.ceiling += sure;
  }
}

float most_damage_of(const Option& option, bool monster) {
  constexpr float kGoodOdds = 0.9F;
  constexpr float kRounding = 0.01F;
  constexpr float kUnbounded = std::numeric_limits<float>::infinity();
  if (is_hostile(option.aim)) {
    if (option.bane != nullptr ||
        (option.control > 0 && (monster || !option.effect->susceptible.hp_pool.empty())))
      return kUnbounded;
    return (option.attack_damage + option.save_damage) * kGoodOdds + option.sure_damage + kRounding;
  }
  // What these are worth hangs on the foes.
  if (option.effect == nullptr || option.service != Service::none || option.later != 0 ||
      option.effect->form != nullptr || option.effect->conditions.has(Condition::dodging))
    return kUnbounded;
  return static_cast<float>(option.targets) * std::max(option.sure_damage, 0.0F) + kRounding;
}

void bound_worth(Options& options, bool monster) {
  for (Option& option : options) option.most_damage = most_damage_of(option, monster);
}

void order_lists(Playbook& playbook) {
  const auto best_first = [](Options& options) {
    std::ranges::stable_sort(options, std::greater{}, &Option::ceiling);
  };
  const auto cheapest_first = [](Options& options) { std::ranges::stable_sort(options, {}, &Option::price); };
  for (Menu* menu : {&playbook.action, &playbook.bonus_action}) {
    std::erase_if(menu->boons, [](const Option& option) {
      return option.ceiling <= 0 && option.later <= 0 && option.service == Service::none;
    });
    best_first(menu->offence);
  }
  cheapest_first(playbook.stabilisers);
  for (const Timing timing : values_of<Timing>) {
    best_first(playbook.triggered[timing]);
    cheapest_first(playbook.triggered[timing]);
  }
}

void find_routine(Profile& profile) {
  Playbook& playbook = profile.playbook;
  Options& offence = playbook.action.offence;
  // A ghost's glare may promise more than its touch, but it wins no fight.
  auto found = std::ranges::find_if(offence, [](const Option& option) {
    const bool wears_out =
        option.attack_damage == 0 && option.effect != nullptr && option.effect->knacks.has(Knack::once);
    return is_free(option) && full_damage(option) > 0 && !wears_out;
  });
  if (found == offence.end()) found = std::ranges::find_if(offence, is_free);
  if (found == offence.end()) return;
  const Option routine = *found;
  for (const Option& option : offence)
    if (option.reach != routine.reach && outdoes(routine, option, profile.level == 0))
      playbook.fallbacks.push_back(option);
  std::erase_if(offence, [&](const Option& option) {
    return option.action != routine.action && outdoes(routine, option, profile.level == 0);
  });
  playbook.routine = routine.action;
  playbook.opening = routine.action->strikes.data();
  playbook.routine_type = routine.type;
  playbook.routine_range = routine.range;
  playbook.threat = full_damage(routine);
  playbook.aloft = profile.has(Trait::flying) && routine.reach == Reach::ranged;
}

void measure_ranges(Playbook& playbook) {
  for (const Options* options :
       {&playbook.action.offence, &playbook.fallbacks, &playbook.triggered[Timing::aura]}) {
    for (const Option& option : *options) {
      playbook.longest_range = std::max<int>(playbook.longest_range, option.range);
      if (is_free(option) && full_damage(option) > 0)
        playbook.free_range = std::max<int>(playbook.free_range, option.range);
    }
  }
  if (playbook.routine_range > 0)
    playbook.routine_range = std::max(playbook.routine_range, playbook.free_range);
}

/// The best single weapon attack among those that `serve`.
const Strike* best_attack(const Profile& profile, const auto& serves) {
  const Strike* best = nullptr;
  for (const Action& action : profile.actions) {
    if (action.timing != Timing::action || !action.costs.empty() || !action.when.empty()) continue;
    for (const Strike& strike : action.strikes) {
      if (!strike.rolls_to_hit || !strike.weapon || strike.follows || !strike.needs.empty() ||
          !serves(strike))
        continue;
      if (best == nullptr || mean_damage(strike) > mean_damage(*best)) best = &strike;
    }
  }
  return best;
}

void measure_threat(Profile& profile) {
  Playbook& playbook = profile.playbook;
  playbook.basic = best_attack(profile, [](const Strike& /*strike*/) { return true; });
  playbook.melee = best_attack(profile, [](const Strike& strike) { return strike.reach == Reach::melee; });
  const float routine = playbook.threat;
  for (const Option& option : playbook.action.offence) {
    // A breath or a spell takes the routine's place as often as it can.
    const float damage = full_damage(option) * static_cast<float>(std::min(option.targets, 2));
    playbook.threat = std::max(playbook.threat, std::lerp(routine, damage, option.frequency));
    playbook.offence_types |= option.type;
    if (option.spends != 0) continue;
    for (const Strike& strike : option.action->strikes)
      playbook.biggest_hit = std::max(playbook.biggest_hit, mean_damage(strike));
  }
  if (!playbook.triggered[Timing::legendary].empty()) playbook.threat *= 1.5F;
  playbook.threat = std::max(playbook.threat, 0.5F);
}

/// One of the front rank is a fighter who knows a spell, unless it heals.
void find_casting(Profile& profile) {
  Playbook& playbook = profile.playbook;
  for (const Menu* menu : {&playbook.action, &playbook.bonus_action}) {
    for (const Option& option : menu->healing)
      playbook.casting_pools |= option.aim != Aim::self ? option.spends : 0;
    if (profile.rank == Rank::front) continue;
    for (const Options* options : {&menu->offence, &menu->boons})
      for (const Option& option : *options)
        playbook.casting_pools |= option.kinds.has(OptionKind::levelled) ? option.spends : 0;
  }
}

void sum_up(Profile& profile) {
  using enum Trait;
  Playbook& playbook = profile.playbook;
  const Traits traits = profile.traits;
  const auto by_slot = [](const Option& option) { return option.slot > 0; };
  playbook.heals_with_a_word = std::ranges::any_of(playbook.bonus_action.healing, by_slot);
  playbook.heals_with_slots =
      playbook.heals_with_a_word || std::ranges::any_of(playbook.action.healing, by_slot);
  playbook.guards_allies = std::ranges::any_of(playbook.triggered[Timing::parry], [](const Option& option) {
    return option.action->when.has(When::any_ally);
  });
  playbook.busy_turns = playbook.rolled_pools != 0 || playbook.timings.has(Timing::free) ||
                        traits.has_any({legendary_actions, many_heads});

  playbook.has_aura = traits.has(aura_of_protection) || !profile.aura_immunities.empty();
  playbook.needs_setup = playbook.busy_turns || playbook.has_aura || playbook.fight_pools != 0 ||
                         playbook.aloft || playbook.guards_allies ||
                         traits.has_any({thiefs_reflexes, redirects}) || !profile.companions.empty();
  const auto waits = [](const Option& option) {
    return option.action->when.has_any({When::after_attack, When::after_hitting_bloodied}) ||
           (option.choosy != nullptr && !option.choosy->needs.empty());
  };
  playbook.bonus_action_waits =
      profile.level == 0 && (std::ranges::any_of(playbook.bonus_action.offence, waits) ||
                             std::ranges::any_of(playbook.bonus_action.boons, waits));
  playbook.has_choices = playbook.routine == nullptr || playbook.action.offence.size() > 1 ||
                         !playbook.action.boons.empty() || !playbook.bonus_action.offence.empty() ||
                         !playbook.bonus_action.boons.empty() || traits.has(action_surge) ||
                         !profile.character_class.empty() || playbook.timings.has(Timing::follow_up);
}

void fill_sieves(Playbook& playbook) {
  for (Menu* menu : {&playbook.action, &playbook.bonus_action}) {
    for (Option& boon : menu->boons) boon.kinds |= OptionKind::boon;
    add_to(menu->sieves, menu->offence);
    add_to(menu->sieves, menu->boons);
  }
  add_to(playbook.fallback_sieves, playbook.fallbacks);
  add_to(playbook.follow_up_sieves, playbook.triggered[Timing::follow_up]);
}

void find_sole_attack(Playbook& playbook) {
  if (playbook.has_choices) return;
  const Option& routine = playbook.action.offence.front();
  if (routine.attack_damage > 0 && routine.aim == Aim::foe && routine.choosy == nullptr &&
      routine.bane == nullptr && !routine.action->spell_level)
    playbook.sole_attack = &routine;
}

}  // namespace

std::shared_ptr<const Profile> prepare(Profile profile) {
  // The playbook points into the profile, so the profile goes to its final place first.
  auto prepared = std::make_shared<Profile>(std::move(profile));
  Playbook& playbook = prepared->playbook = {};
  settle_damage_types(*prepared);
  classify_strikes(*prepared);
  trace_effects(*prepared);
  sort_pools(*prepared);
  Options options;
  for (Action& action : prepared->actions) {
    Option& option = options.emplace_back(appraise(action, *prepared));
    action.later = option.later;
    const auto kin = action.spell_level ? std::ranges::find(prepared->actions, action.name, &Action::name)
                                        : prepared->actions.end();
    option.family = static_cast<std::uint16_t>((kin != prepared->actions.end() ? &*kin : &action) -
                                               prepared->actions.data());
    if (!heals_in_a_fight(option)) list_for(playbook, option).push_back(option);
    playbook.timings |= action.timing;
  }
  find_remedies(*prepared, options);
  add_riders(playbook);
  add_follow_ups(playbook);
  bound_worth(playbook.triggered[Timing::follow_up], true);
  for (Menu* menu : {&playbook.action, &playbook.bonus_action})
    for (Options* list : {&menu->offence, &menu->boons}) bound_worth(*list, prepared->level == 0);
  order_lists(playbook);
  find_routine(*prepared);
  measure_ranges(playbook);
  measure_threat(*prepared);
  find_revival(*prepared);
  find_casting(*prepared);
  sum_up(*prepared);
  fill_sieves(playbook);
  find_sole_attack(playbook);
  derive_special_rules(*prepared);
  return prepared;
}

}  // namespace respite
