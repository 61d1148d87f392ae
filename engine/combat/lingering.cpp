#include "engine/combat/lingering.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "engine/combat/hurt.hpp"
#include "engine/combat/summoning.hpp"
#include "engine/combat/wards.hpp"
#include "engine/harm/d20.hpp"

namespace respite {
namespace {

constexpr Conditions kObstructing{Condition::banished, Condition::swallowed, Condition::charmed};

void note_as_its_source(FightState& fight, const Lingering& held) {
  const bool concentrates = held.needs_concentration();
  fight.concentrating |= concentrates;
  fight.minds_damage |= concentrates;
  fight.minds_turns |= held.last_round != 0 || held.ends_by(Ending::source_turn) || held.occupies() ||
                       (held.effect != nullptr && held.effect->ongoing_at == Tick::source_turn);
}

void note_as_its_target(FightState& fight, const Lingering& held) {
  if (held.effect == nullptr || held.shrugged_off) return;
  const Effect& effect = *held.effect;
  const EnumSet<Ending> endings = effect.duration.endings;
  fight.conditions |= held.conditions;
  fight.resistances |= effect.resistances;
  fight.ac = static_cast<std::int8_t>(fight.ac + effect.ac);
  fight.weapon_damage = static_cast<std::int8_t>(fight.weapon_damage + effect.weapon_damage);
  fight.weapon_to_hit = static_cast<std::int8_t>(fight.weapon_to_hit + effect.weapon_to_hit);
  fight.minds_turns |= !effect.ongoing.empty() || endings.has_any({Ending::save, Ending::target_turn});
  fight.minds_damage |= held.conditions.has_any({Condition::asleep, Condition::bonded}) ||
                        effect.form != nullptr || endings.has_any({Ending::damage, Ending::save_on_damage});
  fight.minds_attacks |= endings.has_any({Ending::attacks, Ending::attacked});
}

/// Notes afresh all the effects on a creature and from it.
void note_again(Battle& battle, Creature& creature) {
  FightState& fight = creature.fight;
  fight.conditions = {};
  fight.resistances = {};
  fight.ac = fight.weapon_damage = fight.weapon_to_hit = 0;
  fight.concentrating = fight.minds_turns = fight.minds_damage = fight.minds_attacks = false;
  for (const Lingering& held : battle.lingering.on_or_from(creature)) {
    if (held.source == &creature) note_as_its_source(fight, held);
    if (held.target == &creature) note_as_its_target(fight, held);
  }
}

void take_effect(Battle& battle, Creature& creature) {
  creature.refresh();
  if (creature.conditions.has_any(kObstructing | Condition::sheltered)) battle.obstruct();
  update_standing(battle, creature);
}

void restate(Battle& battle, Creature& creature) {
  note_again(battle, creature);
  take_effect(battle, creature);
}

void restate_both(Battle& battle, Creature& source, Creature& target) {
  restate(battle, target);
  if (&source == &target) return;
  // Nothing on the source has changed, so it needs no refreshing.
  const bool minded_turns = source.fight.minds_turns;
  note_again(battle, source);
  if (source.fight.minds_turns != minded_turns) derive_special_rules(source);
}

void deal_ongoing(Battle& battle, Creature& whose_turn, Tick moment) {
  LingeringList& all = battle.lingering;
  for (const Lingering& held : moment == Tick::source_turn ? all.from(whose_turn) : all.on(whose_turn))
    if (held.effect != nullptr && !held.shrugged_off && held.effect->ongoing_at == moment &&
        !held.effect->ongoing.empty() && !held.target->fight.gone)
      suffer(battle, *held.source, *held.target, held.effect->ongoing, held.name());
}

void take_toll(World& world, const Lingering& held) {
  if (held.effect->knacks.has(Knack::tires_after))
    add_exhaustion(world, *held.target, held.effect->exhaustion);
}

void end_where(Battle& battle, auto effects, const auto& ends) {
  for (Lingering& held : effects)
    if (ends(held)) end_effect(battle, held);
}

void repeat_save(Battle& battle, Lingering& held) {
  const Effect& effect = *held.effect;
  Creature& target = *held.target;
  if (!effect.save || !target.alive()) return;
  const Peril peril{.conditions = effect.conditions, .magical = effect.magical};
  if (saving_throw(battle.world, target, effect.save->ability, effect.save->dc, peril)) {
    if (!effect.knacks.has(Knack::once)) return end_effect(battle, held);
    battle.world.tell(event::EffectEnded{target, held.name()});
    held.shrugged_off = true;
    held.last_round = 0;
    return restate_both(battle, *held.source, target);
  }
  if (effect.worsens_to.empty() || !held.ends_by(Ending::save)) return;
  if (!effect.knacks.has(Knack::keeps_saving)) {
    held.worsened = true;
    held.last_round = 0;
  }
  held.conditions = effect.worsens_to - immunities_of(battle, target);
  battle.world.tell(event::ConditionsGained{target, held.conditions});
  restate_both(battle, *held.source, target);
  if (!target.can_act()) let_go(battle, target);
}

int minutes_after_fight(const Lingering& held) {
  const Duration& duration = held.effect->duration;
  if (duration.minutes > 0) return duration.minutes;
  const bool for_good =
      duration.endings.has(Ending::cure) || (held.worsened && duration.endings.has(Ending::save));
  return for_good ? LastingCondition::kUntilCured : 0;
}

int last_round_of(const Battle& battle, const Creature& source, int rounds) {
  // Off its source's turn, "the next turn" may still be in this round.
  return rounds > 0 ? battle.round + rounds - (source.fight.place > battle.acting ? 1 : 0) : 0;
}

void summon(Battle& battle, Creature& source, const Action& action, const Effect& effect) {
  for (const Band& band : effect.summons) {
    for (int made = 0; made < band.count; ++made) {
      Creature* const servant = conjure(battle, source, *band.monster);
      if (servant == nullptr) return;
      put_on(battle, {.source = &source,
                      .target = servant,
                      .action = &action,
                      .effect = &effect,
                      .last_round = last_round_of(battle, source, effect.duration.rounds)});
    }
  }
}

void dismiss(Battle& battle, Creature& servant) {
  if (!servant.alive()) return;
  if (!battle.over) battle.world.tell(event::Did{servant, event::Deed::vanishes});
  servant.life = Life::dead;
  servant.hp = 0;
  let_go(battle, servant);
}

}  // namespace

void put_on(Battle& battle, const Lingering& held) {
  battle.lingering.add(held);
  const bool minded_turns = held.source->fight.minds_turns;
  note_as_its_source(held.source->fight, held);
  note_as_its_target(held.target->fight, held);
  take_effect(battle, *held.target);
  if (held.source->fight.minds_turns != minded_turns) derive_special_rules(*held.source);
  if (held.calls_for_help() && held.target->sides_with_party() && !std::exchange(battle.help_called, true))
    battle.derive_special_rules();
  if (!held.target->can_act()) let_go(battle, *held.target);
}

void end_effect(Battle& battle, Lingering& held) {
  Creature& source = battle.lingering.lift(held);
  Creature& target = *held.target;
  if (held.effect == nullptr) {
    source.set_uses(held.action->unlocks, 0);
  } else if (!held.effect->summons.empty()) {
    dismiss(battle, target);
  } else if (!held.shrugged_off) {
    if (target.alive() && !battle.over) battle.world.tell(event::EffectEnded{target, held.name()});
    if (held.effect->form != nullptr) {
      target.profile = target.true_form;
      target.form_hp = 0;
    }
    take_toll(battle.world, held);
  }
  restate_both(battle, source, target);
}

void awaken(Battle& battle, Lingering& held) {
  held.conditions -= Condition::asleep;
  if (held.conditions.empty() && held.effect->duration.endings.has(Ending::damage))
    return end_effect(battle, held);
  restate(battle, *held.target);
}

void linger(Battle& battle, Creature& source, const Action& action, const Effect& effect, Creature& target,
            bool worsened) {
  if (!effect.summons.empty()) return summon(battle, source, action, effect);
  if (has_met(battle, source, effect, target) || hands_full(battle, source, effect)) return;
  if (effect.conditions.has(Condition::burning) && target.has(Condition::burning)) return;
  const bool replaced = worsened && effect.duration.endings.has(Ending::save);
  const Conditions wanted =
      (replaced ? Conditions{} : effect.conditions) | (worsened ? effect.worsens_to : Conditions{});
  const Conditions immunities = source.fight.side == target.fight.side && &action != &kNoAction
                                    ? Conditions{}
                                    : immunities_of(battle, target);
  // A condition that rides on another, as paralysis on poison, fails with it.
  constexpr Conditions kCarriers{Condition::poisoned, Condition::charmed, Condition::frightened,
                                 Condition::grappled};
  if ((wanted & kCarriers).has_any(immunities)) return;
  Conditions conditions = wanted - immunities;
  if (!wanted.empty() && conditions.empty() && effect.ongoing.empty()) return;
  if (effect.knacks.has(Knack::encloses))
    battle.world.tell(event::Did{target, event::Deed::is_walled_in});
  else if (!conditions.empty())
    battle.world.tell(event::ConditionsGained{target, conditions});

  // Being knocked down is over when the creature stands, unless something keeps it down.
  if (conditions == Condition::prone && effect.duration.endings.empty()) {
    target.fight.prone = true;
    return target.refresh();
  }
  if (conditions.has(Condition::swallowed)) end_effects(battle, target, Ending::escape);
  if (!effect.immunities.empty()) cure_effects(battle, target, effect.immunities);
  if (effect.form != nullptr) {
    battle.world.tell(event::ShapeTaken{target, *effect.form});
    target.profile = effect.form.get();
    target.form_hp = effect.form->hp;
  }
  put_on(battle, {.source = &source,
                  .target = &target,
                  .action = &action,
                  .effect = &effect,
                  .conditions = conditions,
                  .last_round = last_round_of(battle, source, replaced ? 0 : effect.duration.rounds),
                  .worsened = replaced});
}

void shrug_off(Battle& battle, Creature& source, const Action& action, const Effect& effect,
               Creature& target) {
  put_on(battle,
         {.source = &source, .target = &target, .action = &action, .effect = &effect, .shrugged_off = true});
}

void unlock(Battle& battle, Creature& user, const Action& action) {
  user.set_uses(action.unlocks, 1);
  put_on(battle, {.source = &user, .target = &user, .action = &action});
}

void end_effects(Battle& battle, Creature& target, Ending ending) {
  end_where(battle, battle.lingering.on(target), [&](const Lingering& held) { return held.ends_by(ending); });
}

void cure_effects(Battle& battle, Creature& target, Conditions cured) {
  end_where(battle, battle.lingering.on(target), [&](const Lingering& held) {
    // A hold is not undone by curing the blindness or poison that comes with it.
    const bool holds = held.conditions.has(Condition::swallowed) || held.ends_by(Ending::escape);
    return held.conditions.has_any(holds ? cured - Conditions{Condition::blinded, Condition::poisoned}
                                         : cured);
  });
}

void end_concentration(Battle& battle, Creature& caster) {
  if (caster.fight.concentrating)
    end_where(battle, battle.lingering.from(caster), std::mem_fn(&Lingering::needs_concentration));
}

void let_go(Battle& battle, Creature& source) {
  if (!source.fight.entangled()) return;
  const bool fallen = !source.up() || source.fight.gone;
  end_where(battle, battle.lingering.on_or_from(source), [&](const Lingering& held) {
    if (held.target == &source && (!source.alive() || (fallen && held.ends_by(Ending::target_falls))))
      return true;
    if (held.source != &source || held.by_a_rule()) return false;
    if (held.needs_concentration() || held.conditions.has(Condition::grappled)) return true;
    const bool needs_its_source = held.target == &source || held.ends_by(Ending::source_falls) ||
                                  held.conditions.has_any({Condition::frightened, Condition::swallowed});
    return fallen && needs_its_source;
  });
}

void after_damage(Battle& battle, Creature& target, int amount) {
  const auto is_shaken = [](const Lingering& held) {
    return held.needs_concentration() && !held.action->sustained;
  };
  if (target.fight.concentrating && target.up() &&
      std::ranges::any_of(battle.lingering.from(target), is_shaken) &&
      !saving_throw(battle.world, target, Ability::constitution,
                    std::clamp(amount / 2, 10, battle.world.play.hardest_concentration), {.trifling = true}))
    end_concentration(battle, target);
  for (Lingering& held : battle.lingering.on(target)) {
    const bool lost_form = held.effect != nullptr && held.effect->form != nullptr && target.form_hp == 0;
    if (held.ends_by(Ending::damage) || lost_form) {
      end_effect(battle, held);
    } else if (held.ends_by(Ending::save_on_damage)) {
      repeat_save(battle, held);
    } else if (held.conditions.has(Condition::asleep)) {
      awaken(battle, held);
    }
  }
  if (target.has(Condition::bonded)) share_damage(battle, target, amount);
}

void effects_at_turn_start(Battle& battle, Creature& creature) {
  end_where(battle, battle.lingering.from(creature),
            [](const Lingering& held) { return held.ends_by(Ending::source_turn); });
  deal_ongoing(battle, creature, Tick::turn_start);
  deal_ongoing(battle, creature, Tick::source_turn);
}

void effects_at_turn_end(Battle& battle, Creature& creature) {
  deal_ongoing(battle, creature, Tick::turn_end);
  for (Lingering& held : battle.lingering.on_or_from(creature)) {
    const bool on_it = held.target == &creature;
    const bool runs_out = held.source == &creature && held.last_round != 0 && battle.round >= held.last_round;
    if (runs_out || (on_it && held.ends_by(Ending::target_turn)))
      end_effect(battle, held);
    else if (on_it && held.ends_by(Ending::save))
      repeat_save(battle, held);
  }
}

void effects_at_fight_end(Battle& battle) {
  for (Lingering& held : battle.lingering) {
    if (held.source == nullptr || !held.target->is_character()) continue;
    // Someone half turned to stone has one more save to make, fight or no fight.
    if (held.ends_by(Ending::save) && !held.effect->worsens_to.empty()) repeat_save(battle, held);
    if (held.source == nullptr) continue;
    if (held.effect == nullptr) {
      held.source->set_uses(held.action->unlocks, 0);
    } else if (!held.shrugged_off) {
      take_toll(battle.world, held);
      // Friends shake a sleeper awake, and help up whoever is down.
      if (const int minutes = minutes_after_fight(held); minutes > 0)
        held.target->impose(held.conditions - Conditions{Condition::asleep, Condition::prone}, minutes);
    }
  }
  battle.lingering.clear();
}

}  // namespace respite
