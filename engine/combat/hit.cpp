#include "engine/combat/hit.hpp"

#include <algorithm>

#include "engine/combat/hurt.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/masteries.hpp"
#include "engine/combat/reactions.hpp"
#include "engine/combat/spending.hpp"
#include "engine/harm/apply.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "engine/tactics/riders.hpp"

namespace respite {
namespace {

/// An effect that got past the target's nature, with how its save went.
struct Verdict {
  const Action* action;
  const Effect* effect;
  int margin;  ///< Negative if the effect takes hold.
  int drains;  ///< What the target took of the effect's own damage, if that is to be drained; or else -1.
};

/// One hit in the making. All its damage lands at once, since leftover damage and death saves count by the
/// hit.
class Resolution {
 public:
  Resolution(Battle& battle, const Hit& hit, SharedRolls& rolls)
      : battle_(battle),
        world_(battle.world),
        hit_(hit),
        rolls_(rolls),
        wound_(hit.target, hit.attacker.has(Trait::overcomes_resistance)),
        could_take_(hit.target.up() ? hit.target.hp + hit.target.temp_hp + hit.target.form_hp : 0) {}

  void add_own_damage(int rolled) {
    const Strike& strike = hit_.strike;
    const Creature& attacker = hit_.attacker;
    if (strike.rolls_to_hit && strike.weapon &&
        (attacker.special_rules | allies_of(attacker).special_rules).has(SpecialRule::landing))
      rolled = wielded(rolled);
    wound_.add(rolled, strike.damage.type);
    for (const Damage& part : strike.extra_damage) add(part, hit_.critical);
  }

  /// Sneak attack, smite, hunter's mark and the like.
  void add_riders() {
    const Options& riders = hit_.attacker.profile->playbook.triggered[Timing::on_hit];
    RiderChooser chooser(battle_, hit_);
    while (const Option* const rider = chooser.next(wound_)) add_rider(*rider, rider - riders.data());
  }

  void add_effects(const Action& action, const Strike& strike) {
    for (const Effect& effect : strike.effects) judge(action, effect);
  }

  void finish() {
    Creature& target = hit_.target;
    const bool may_react =
        (target.special_rules_as_target | foes_of(target).special_rules).has(SpecialRule::landing) &&
        hit_.strike.rolls_to_hit;
    if (may_react) wound_.lessen(soften(battle_, hit_, wound_.total()));
    if (const int amount = wound_.total(); amount > 0) world_.tell(event::DamageDealt{target, amount});
    hurt(battle_, hit_.attacker, wound_, hit_.critical);
    for (std::size_t index = 0; index < count_ && target.alive(); ++index) follow_through(verdicts_[index]);
    if (may_react) strike_back(battle_, hit_);
  }

 private:
  /// A weapon's damage in the hands of this attacker.
  int wielded(int rolled) {
    const Creature& attacker = hit_.attacker;
    const Strike& strike = hit_.strike;
    if (strike.reach == Reach::melee) {
      rolled += attacker.fight.weapon_damage;
      // Even a roll of no dice moves the stream on, so it must not hang on whether the side skips steps.
      if (hit_.critical && strike.damage.roll.count > 0 && attacker.special_rules.has(SpecialRule::landing))
        rolled += world_.dice.roll(attacker.amount(Trait::brutal_critical), strike.damage.roll.sides);
    }
    if (strike.ability && attacker.has(Condition::sapped)) rolled -= attacker.sapped(*strike.ability);
    return attacker.has(Condition::enfeebled) && strike.ability != Ability::dexterity ? rolled / 2 : rolled;
  }

  void add(const Damage& part, bool critical, bool halved = false) {
    // An attack has one target, so it has no rolls to share.
    const int rolled =
        hit_.strike.rolls_to_hit
            ? world_.dice.roll(part.roll.count * (critical ? 2 : 1), part.roll.sides) + part.roll.bonus
            : rolls_.roll(world_.dice, part.roll);
    wound_.add(halved ? rolled / 2 : rolled,
               part.type == DamageType::untyped ? hit_.strike.damage.type : part.type);
  }

  void add_rider(const Option& rider, std::size_t index) {
    const Strike& strike = rider.action->strikes.front();
    world_.tell(event::Used{hit_.attacker, rider.action->name, event::Manner::adds});
    battle_.turn.riders_used |= 1U << (index % 32);
    spend(battle_, hit_.attacker, rider);
    if (takes_the_bonus_action(hit_.attacker, rider)) {
      battle_.turn.bonus_action_used = true;
      battle_.turn.cast_with_bonus_action = limits_the_action(battle_, rider);
    }
    Damage damage = strike.damage;
    for (const Effect& effect : strike.effects)
      if (effect.forgoes > 0 && is_wanted(effect) && can_touch(effect))
        damage.roll.count = static_cast<std::int16_t>(std::max(damage.roll.count - effect.forgoes, 0));
    if (!damage.roll.empty()) add(damage, hit_.critical);
    for (const Damage& part : strike.extra_damage) add(part, hit_.critical);
    add_effects(*rider.action, strike);
  }

  [[nodiscard]] bool is_wanted(const Effect& effect) const {
    return !effect.knacks.has(Knack::on_miss) &&
           (!effect.is_optional() || is_worth_adding(battle_, hit_, effect, wound_));
  }

  [[nodiscard]] bool can_touch(const Effect& effect) const {
    const Creature& target = hit_.target;
    if (!is_susceptible(target, effect) || has_shrugged_off(battle_, hit_.attacker, effect, target))
      return false;
    if (!effect.damage.empty() || !effect.lingers() || effect.ailment) return true;
    const bool immune =
        !effect.conditions.empty() && immunities_of(battle_, target).has_all(effect.conditions);
    return !immune && !has_met(battle_, hit_.attacker, effect, target);
  }

  int roll_save(const Action& action, const Effect& effect) {
    if (effect.knacks.has(Knack::saves_later)) return -1;
    if (effect.knacks.has(Knack::same_save) && count_ > 0 && verdicts_[count_ - 1].effect == &effect - 1)
      return verdicts_[count_ - 1].margin;
    Peril peril{.conditions = effect.conditions | effect.worsens_to, .magical = effect.magical};
    if (!effect.damage.empty() && effect.damage.front().type == DamageType::poison)
      peril.conditions |= Condition::poisoned;
    peril.trifling = std::ranges::none_of(action.costs, [](Cost cost) { return cost.uses > 0; }) &&
                     !effect.conditions.has_any(kIncapacitating) &&
                     (effect.knacks - Knack::if_it_helps).empty();
    const int dc = effect.save->dc + (effect.magical && hit_.attacker.has(Condition::kindled) ? 1 : 0);
    return save_margin(world_, hit_.target, effect.save->ability, dc, peril);
  }

  void judge(const Action& action, const Effect& effect) {
    if (!is_wanted(effect) || !can_touch(effect) ||
        (effect.chance < 100 && world_.dice.roll(100) > effect.chance))
      return;
    const int margin = effect.save ? roll_save(action, effect) : -1;
    const int halves = effect.save ? halves_taken(hit_.target, *effect.save, margin >= 0) : 2;
    const bool drains = !effect.damage.empty() && effect.knacks.has(Knack::drains_max);
    const int before = drains ? wound_.total() : 0;
    if (halves > 0)
      for (const Damage& part : effect.damage) add(part, hit_.critical && !effect.save, halves == 1);
    if (count_ < verdicts_.size())
      verdicts_[count_++] = {&action, &effect, margin, drains ? wound_.total() - before : -1};
  }

  void drain(const Effect& effect, int own) {
    Creature& target = hit_.target;
    const int amount = wound_.necrotic() > 0 ? wound_.necrotic() : own >= 0 ? own : wound_.total();
    if (effect.knacks.has(Knack::feeds)) heal(world_, hit_.attacker, amount, HealingSource::feature);
    if (effect.knacks.has(Knack::feeds_half)) heal(world_, hit_.attacker, amount / 2, HealingSource::feature);
    if (effect.knacks.has(Knack::scars_max))
      lose_maximum(world_, target, event::Lessening::scar, amount, Cause::drained);
    if (effect.knacks.has(Knack::drains_max))
      lose_maximum(world_, target, event::Lessening::drain, amount, Cause::drained);
  }

  void follow_through(const Verdict& verdict) {
    const Effect& effect = *verdict.effect;
    Creature& target = hit_.target;
    target.record.felled_by = hit_.attacker.true_form;
    bool takes_hold = verdict.margin < 0;
    if (!effect.knacks.empty()) {
      if (takes_hold || effect.save->half) drain(effect, verdict.drains);
      if (effect.knacks.has(Knack::stable_at_zero)) {
        // Only if it was the poison that dropped it, where there is any.
        takes_hold = could_take_ > 0 && target.hp == 0 &&
                     (effect.damage.empty() || wound_.total() - wound_.poison() < could_take_);
        if (takes_hold) stabilise(world_, target);
      }
      if (!takes_hold && effect.knacks.has(Knack::once))
        shrug_off(battle_, hit_.attacker, *verdict.action, effect, target);
    }
    if (takes_hold && target.alive()) apply(world_, effect, target, {&hit_.attacker, verdict.action});
    if (takes_hold && target.alive() && (effect.lingers() || !effect.worsens_to.empty()))
      linger(battle_, hit_.attacker, *verdict.action, effect, target,
             effect.knacks.has(Knack::bad_failure) && verdict.margin <= -5);
    if (takes_hold && target.up() && effect.push > 0) push(battle_, hit_.attacker, target, effect.push);
    if (takes_hold && effect.knacks.has(Knack::reels)) reel(battle_, hit_.attacker, target);
    after_harm(battle_, hit_.attacker, target);
  }

  Battle& battle_;
  World& world_;
  const Hit& hit_;
  SharedRolls& rolls_;
  Wound wound_;
  int could_take_;  ///< The damage that would drop the target.
  std::array<Verdict, kMaxEffectsInHit> verdicts_;
  std::size_t count_ = 0;
};

}  // namespace

int SharedRolls::roll(Dice& dice, const Roll& roll) {
  for (std::size_t index = 0; index < count_; ++index)
    if (made_[index].roll == &roll) return made_[index].total;
  const int total = dice.roll(roll);
  if (count_ < made_.size()) made_[count_++] = {&roll, total};
  return total;
}

void land(Battle& battle, const Hit& hit, int rolled, SharedRolls& rolls) {
  if (is_immune_to_spell(hit.target, hit.action)) return;
  battle.turn.hit_bloodied |= hit.attacker.profile->playbook.bonus_action_waits && hit.target.bloodied();
  Resolution resolution(battle, hit, rolls);
  resolution.add_own_damage(rolled);
  if (hit.strike.rolls_to_hit && hit.attacker.profile->playbook.timings.has(Timing::on_hit))
    resolution.add_riders();
  resolution.add_effects(hit.action, hit.strike);
  resolution.finish();
}

}  // namespace respite
