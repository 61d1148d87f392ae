#include "engine/tactics/choice.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/battle/effects.hpp"
#include "engine/battle/timing.hpp"
#include "engine/tactics/rationing.hpp"
#include "engine/tactics/services.hpp"
#include "engine/tactics/targeting.hpp"

namespace respite {
namespace {

/// Nobody plans further ahead than this.
constexpr float kHorizon = 4;

// Control is worth less than its face value: it comes after some turns are lost, and its target still has to
// be killed.
constexpr float kShareOfFightControlled = 0.6F;
constexpr float kCaution = 0.7F;

/// A worth that nothing else about an option makes up for.
constexpr float kPointless = -1e9F;

/// How much of a boon's usual worth it has, with so many rounds to go.
float lasting(float rounds) { return std::min(rounds / 2.5F, 1.5F); }

/// Foes that are in the fight now, and not asleep, entranced or banished.
int active_among(const Battle& battle, const Side& foes) {
  if (battle.lingering.empty()) return foes.count();
  return static_cast<int>(std::ranges::count_if(foes.standing, [](const Creature* foe) {
    return !is_dormant(*foe) && !foe->has(Condition::banished);
  }));
}

/// A game master shows a monster's special ability when it is ready, whatever the arithmetic says, though one
/// with several uses a day only once.
bool is_signature(const Creature& monster, const Option& option) {
  constexpr float kWorthShowing = 0.75F;  // Of a victim's turn.
  if (monster.is_character() || option.action->spell_level || option.control < kWorthShowing) return false;
  if (option.spends == 0) return option.action->concentration;
  const int pool = std::countr_zero(option.spends);
  return monster.uses[pool] == monster.true_form->pools[pool].uses;
}

float harm_in_touching(const Creature& foe) {
  float harm = 0;
  for (const Option& answer : foe.profile->playbook.triggered[Timing::when_touched])
    if ((answer.pools & ~foe.pools_left) == 0) harm += answer.sure_damage;
  return harm;
}

/// Castings of one spell do not add up where they overlap.
bool is_already_cast(const Battle& battle, const Creature& caster, const Action& spell) {
  return std::ranges::any_of(battle.lingering, [&](const Lingering& held) {
    return held.source != nullptr && held.effect == nullptr && held.source->fight.side == caster.fight.side &&
           held.action->name == spell.name;
  });
}

OptionKinds barred_to(const Battle& battle, const Creature& actor) {
  OptionKinds barred;
  if (!actor.can_cast()) barred |= OptionKind::spell;
  if (is_aloft(actor)) barred |= OptionKind::melee;
  if (actor.fight.concentrating && is_committed(battle, actor)) barred |= OptionKind::concentration;
  if (battle.lingering.empty()) barred |= OptionKind::relief;
  if (!actor.conditions.has_any(kImmobile)) barred |= OptionKind::escape;
  return barred;
}

}  // namespace

Chooser::Chooser(const Battle& battle, const Creature& actor)
    : battle_(battle),
      actor_(actor),
      foes_(foes_of(actor)),
      ours_(strength_of(allies_of(actor))),
      theirs_(strength_of(foes_)),
      rounds_left_(std::min({theirs_.hp / ours_.damage, ours_.hp / theirs_.damage + 1, kHorizon})),
      barred_(barred_to(battle, actor)),
      mesh_{
          .types = foes_.types,
          .gap = static_cast<float>(battle.turn.gap),
          .foes = static_cast<float>(std::max(active_among(battle, foes_), 1)),
          .turns_controlled = rounds_left_ * kShareOfFightControlled,
          .free_round = ours_.damage * kCaution,
          .later_rounds = std::max(rounds_left_ - 0.5F, 0.0F),
          .boon_turn = std::max(turn_of(actor), ours_.damage / static_cast<float>(allies_of(actor).count())) *
                       lasting(rounds_left_)},
      desperate_(battle.desperate) {
  if (actor.is_character() && actor.profile->playbook.has_choices) {
    // Once a fight has gone badly, nobody saves anything for the next.
    desperate_ |= battle.party().has_fallen() || ours_.hp < 0.4F * static_cast<float>(battle.party().max_hp);
    // Until then, nothing that has to last the day is spent on foes that can do little more harm.
    constexpr float kPriceForHarm = 0.3F;
    if (!desperate_) mesh_.dearest = theirs_.damage * rounds_left_ * kPriceForHarm;
  }
  mesh_.spent = ~spendable(battle, actor, desperate_);
}

Choice Chooser::best_of(const Sieves& sieves, OptionKinds barred) {
  Choice best;
  for (const Sieve& sieve : sieves) {
    Sieve::Lanes<float> bounds;
    for (unsigned running = sieve.sift(mesh_, barred_ | barred, best.worth, bounds); running != 0;
         running &= running - 1) {
      const int lane = std::countr_zero(running);
      const Option& option = sieve[lane];
      if (bounds[lane] <= best.worth || !can_pay(actor_, option, ~mesh_.spent)) continue;
      const float value = worth(option);
      best = value > best.worth ? Choice{&option, value} : best;
    }
  }
  return best;
}

float Chooser::worth(const Option& option) {
  if (!allowed(option)) return 0;
  const bool recasts = actor_.fight.concentrating && option.kinds.has(OptionKind::concentration);
  const float loss = recasts ? loss_by_recasting(battle_, actor_, *option.action, rounds_left_) : 0;
  if (std::isinf(loss)) return 0;
  return (is_hostile(option.aim) ? of_offence(option) : of_boon(option)) + of_later_turns(option) -
         option.price - loss;
}

float Chooser::of_later_turns(const Option& option) {
  if (option.later == 0) return 0;
  const Creature* const target = foes_.hard_to_hurt ? target_of(option) : nullptr;
  return option.later * mesh_.later_rounds *
         (target != nullptr ? share_taken(*target, option.later_type) : 1);
}

float Chooser::incoming() const {
  const Side& allies = allies_of(actor_);
  if (actor_.conditions.has_any(kImmobile) || !is_engaged(battle_, actor_)) return 0;
  return theirs_.damage / static_cast<float>(in_front(actor_) ? allies.front : allies.count());
}

float Chooser::of_dodging() const {
  const Side& allies = allies_of(actor_);
  const auto dodges = [](const Creature* ally) { return ally->fight.dodging; };
  // Somebody has to win the fight.
  if (allies.count() == 1 || incoming() < hp_to_lose(actor_) || std::ranges::any_of(allies.standing, dodges))
    return 0;
  return std::min(incoming() * kSparedByDisadvantage, static_cast<float>(actor_.hp));
}

float Chooser::of_dodging_as_well() const {
  const float peril = std::min(incoming() / hp_to_lose(actor_), 1.0F);
  return (incoming() + peril * cost_of_a_drop(actor_)) * kSparedByDisadvantage *
         std::min(mesh_.later_rounds, 1.0F);
}

[[gnu::always_inline]] inline bool Chooser::allowed(const Option& option) const {
  const Action& action = *option.action;
  if (option.kinds.has_any(barred_) || (option.range < battle_.turn.gap && is_hostile(option.aim)))
    return false;
  if (!option.conditional) return true;
  if (action.unlocks != 0 && actor_.uses[action.unlocks] > 0) return false;
  if (option.fills_an_area && is_already_cast(battle_, actor_, action)) return false;
  // Whether it will have attacked, or killed, is known only when the time comes.
  return is_timely(
      battle_, actor_,
      action.when - EnumSet<When>{When::after_attack, When::after_kill, When::after_hitting_bloodied});
}

float Chooser::caught_by(const Option& option) const {
  if (option.targets == 1) return 1;
  float within = mesh_.foes;
  if (foes_.front > 0 && option.aim != Aim::foe)
    within -= static_cast<float>(foes_.count() - foes_.front) * (option.aim == Aim::area ? 0.5F : 1);
  return std::clamp(within, 1.0F, option.most_targets);
}

const Creature* Chooser::target_of(const Option& option) {
  if (option.choosy != nullptr) {
    if (!option.only.empty() && !foes_.types.has_any(option.only)) return nullptr;
    if (std::exchange(family_, option.family) != option.family)
      victim_ = likely_victim(battle_, actor_, *option.choosy);
    return victim_;
  }
  const Reach reach = option.aim == Aim::foe ? option.reach : Reach::ranged;
  if (targets_[reach] == nullptr) targets_[reach] = likely_target(battle_, actor_, reach);
  return targets_[reach];
}

float Chooser::of_control(const Option& option, const Creature& target, float fails) const {
  const Effect& effect = *option.effect;
  if ((target.conditions | target.profile->condition_immunities).has_any(effect.conditions) ||
      !is_susceptible(target, effect))
    return 0;
  float held = caught_by(option);
  if (const Roll pool = effect.susceptible.hp_pool; !pool.empty()) {
    if (target.profile->condition_immunities.has(Condition::charmed)) return 0;
    // Sleepers stay out of the fight until they are finished off.
    const int covered = static_cast<int>(pool.mean()) / std::max(target.hp, 1);
    return std::min(held, static_cast<float>(covered)) * static_cast<float>(target.hp);
  }
  // The party gains nothing by setting aside the foe that it would have to turn on next.
  if (actor_.sides_with_party() && only_sidelines(effect)) held = std::min(held, mesh_.foes - 1);
  // Taking a turn from every foe gives its own side a free round.
  const float share = std::min(held * target.profile->playbook.threat * kUsualChance / theirs_.damage, 1.0F);
  float turns = std::min(option.control, mesh_.turns_controlled);
  // A wall serves only while there are others to fight.
  if (effect.knacks.has(Knack::encloses))
    turns = std::min(turns, (theirs_.hp - static_cast<float>(target.hp)) / ours_.damage);
  const float value = turns * fails * share * mesh_.free_round;
  if (!is_signature(actor_, option) || !target.can_act()) return value;
  return value +
         actor_.profile->playbook.threat * kUsualChance / static_cast<float>(allies_of(actor_).count());
}

float Chooser::of_offence(const Option& option) {
  const Creature* const found = target_of(option);
  if (found == nullptr || is_immune_to_spell(*found, *option.action)) return kPointless;
  const Creature& target = *found;
  if (option.effect != nullptr && option.attack_damage == 0 &&
      has_shrugged_off(battle_, actor_, *option.effect, target))
    return kPointless;

  const float fails = chance_to_fail(target, option);
  if (option.bane != nullptr && is_susceptible(target, *option.bane))
    return caught_by(option) * fails * static_cast<float>(target.hp);
  const float damage =
      expected_damage(option, target, fails, option.reach == Reach::ranged && is_pressed(battle_, actor_));
  if (damage == 0 && option.control == 0 && !option.types.empty()) return kPointless;

  // Damage past what the foes have left is all but wasted.
  const float caught = caught_by(option);
  const float for_one = option.repeats ? theirs_.hp : static_cast<float>(target.hp);
  const float room = caught > 1 ? theirs_.hp / static_cast<float>(foes_.count()) : for_one;
  float value = std::min(damage, room + damage * 0.05F) * caught;
  if (option.control > 0) value += of_control(option, target, fails);
  if (value == 0 && option.control > 0) return kPointless;

  // Leaving the back rank to fight hand to hand is a last resort.
  if (option.reach == Reach::melee && !in_front(actor_) && actor_.form_hp == 0 && allies_of(actor_).front > 0)
    value /= 2;
  if (option.reach == Reach::melee && foes_.timings.has(Timing::when_touched) && actor_.is_character() &&
      harm_in_touching(target) >= hp_to_lose(actor_))
    value = std::max(value - cost_of_a_drop(actor_) * kUsualChance, 0.0F);
  // Even a feeble attack is better than standing still.
  return value + 0.001F;
}

float Chooser::of_service(const Option& option) const {
  const float worth = option.service == Service::summons
                          ? worth_of_summons(battle_, actor_, *option.effect, mesh_.later_rounds)
                      : option.service == Service::ward
                          ? choose_ward(battle_, actor_, option, mesh_.later_rounds).worth
                          : choose_relief(battle_, actor_, option, mesh_.later_rounds).worth;
  return worth > 0 ? worth : kPointless;
}

float Chooser::of_boon(const Option& option) const {
  const Effect* effect = option.effect;
  if (effect == nullptr) return 0;
  if (option.service != Service::none) return of_service(option);
  if (effect->conditions.has(Condition::dodging)) return of_dodging_as_well();
  if (!effect->temp_hp.empty() && actor_.temp_hp > 0) return kPointless;
  if (effect->conditions == Condition::invisible && effect->resistances.empty() &&
      std::ranges::all_of(foes_.standing, [](const Creature* foe) { return foe->has(Trait::blindsight); }))
    return kPointless;
  const Side& allies = allies_of(actor_);
  if (effect->form != nullptr) {
    // A borrowed shape is a second body, for whoever has little left of the first.
    const auto needs_it = [](const Creature* ally) {
      return ally->form_hp == 0 && !ally->is_summoned() && ally->hp * 3 <= ally->max_hp;
    };
    const bool wanted = option.aim == Aim::self ? needs_it(&actor_) && !actor_.fight.concentrating
                                                : std::ranges::any_of(allies.standing, needs_it);
    return wanted ? std::min(static_cast<float>(effect->form->hp), theirs_.damage * rounds_left_) / 2
                  : kPointless;
  }
  const auto count = static_cast<float>(allies.count());
  const float turn =
      option.aim == Aim::self ? actor_.profile->playbook.threat * kUsualChance : ours_.damage / count;
  const auto lacks_it = [&](const Creature* ally) {
    return (!ally->is_summoned() || actor_.is_summoned()) && !has_boon(battle_, actor_, *effect, *ally);
  };
  const auto lacking = option.aim == Aim::self ? static_cast<int>(lacks_it(&actor_))
                                               : std::ranges::count_if(allies.standing, lacks_it);
  if (lacking == 0) return kPointless;
  const auto helped = static_cast<float>(std::min<std::ptrdiff_t>(option.targets, lacking));
  return helped * (option.control * turn * lasting(rounds_left_) + option.sure_damage);
}

}  // namespace respite
