#include "engine/combat/keeping.hpp"

#include <algorithm>

#include "engine/combat/lingering.hpp"
#include "engine/combat/summoning.hpp"
#include "engine/harm/reserves.hpp"

namespace respite {
namespace {

int falls_of(const Creature& member) { return member.record.drops + member.record.deaths; }

bool has_time_left(const Battle& battle, const KeptUp& kept) {
  const Creature& source = *kept.source;
  return kept.until > battle.minute && source.can_act() && source.true_form == kept.true_form &&
         falls_of(source) == kept.falls && (kept.target == nullptr || kept.target->fight.standing);
}

void take_up(Battle& battle, const KeptUp& kept) {
  Creature* const target =
      kept.target != nullptr ? kept.target : conjure(battle, *kept.source, *kept.monster);
  if (target == nullptr) return;
  if (kept.effect == nullptr) {
    target->set_uses(kept.action->unlocks, 1);
  } else if (kept.monster != nullptr) {
    target->hp = kept.hp;
  } else if (kept.effect->form != nullptr) {
    battle.world.tell(event::ShapeTaken{*target, *kept.effect->form});
    target->profile = kept.effect->form.get();
    target->form_hp = kept.hp;
  }
  put_on(battle, {.source = kept.source,
                  .target = target,
                  .action = kept.action,
                  .effect = kept.effect,
                  .conditions = kept.effect != nullptr ? kept.effect->conditions : Conditions{},
                  .until = kept.until});
}

void keep_spell(Battle& battle, const Lingering& held) {
  Creature& source = *held.source;
  Creature& target = *held.target;
  const bool summoned = held.effect != nullptr && !held.effect->summons.empty();
  if (!source.is_character() || !source.can_act() || held.last_round != 0 || !target.up() ||
      !(summoned || target.is_character()))
    return;
  // A caster wants its own shape back, for the spells that it casts between fights.
  if (target.form_hp > 0 && held.effect != nullptr && held.effect->form != nullptr &&
      (target.true_form->playbook.rationed_pools & kSlotPools) != 0)
    return;
  battle.world.kept_up.push_back(
      {.source = &source,
       .true_form = source.true_form,
       .falls = falls_of(source),
       .action = held.action,
       .effect = held.effect,
       .target = summoned ? nullptr : &target,
       .monster = summoned ? target.true_form : nullptr,
       .hp = summoned ? target.hp : target.form_hp,
       .until = (held.until > 0 ? held.until : battle.minute + held.action->minutes) - kMinutesInAFight});
}

}  // namespace

void call_companions(Battle& battle, Creature& master) {
  std::vector<KeptUp>& kept_up = battle.world.kept_up;
  for (const Band& band : master.true_form->companions) {
    const auto is_of_band = [&](const KeptUp& kept) {
      return kept.source == &master && kept.action == nullptr && kept.monster == band.monster.get();
    };
    const auto is_dead = [&](const KeptUp& kept) { return is_of_band(kept) && kept.hp == 0; };
    for (auto come = std::ranges::count_if(kept_up, is_dead); come < band.count; ++come) {
      Creature* const companion = conjure(battle, master, *band.monster);
      if (companion == nullptr) return;
      companion->fight.companion = true;
      const auto hurt =
          std::ranges::find_if(kept_up, [&](const KeptUp& kept) { return is_of_band(kept) && kept.hp > 0; });
      if (hurt == kept_up.end()) continue;
      companion->hp = hurt->hp;
      kept_up.erase(hurt);
    }
  }
}

void take_up_again(Battle& battle) {
  World& world = battle.world;
  for (Creature& creature : world.combatants.all())
    if (creature.fight.standing) call_companions(battle, creature);
  const KeptUp* told = nullptr;
  for (const KeptUp& kept : world.kept_up) {
    if (kept.action == nullptr || battle.over || !has_time_left(battle, kept)) continue;
    if (told == nullptr || told->source != kept.source || told->action != kept.action)
      world.tell(event::Used{*kept.source, kept.action->name, event::Manner::keeps_up});
    told = &kept;
    take_up(battle, kept);
  }
  std::erase_if(world.kept_up, [](const KeptUp& kept) { return kept.action != nullptr; });
}

void keep_for_later(Battle& battle) {
  World& world = battle.world;
  for (const Lingering& held : battle.lingering)
    if (held.source != nullptr && held.action->minutes > 0) keep_spell(battle, held);
  if (battle.party().listed.size() == std::ssize(world.party)) return;
  for (const Creature& ally : battle.party().members()) {
    if (!ally.is_summoned()) continue;
    Creature& master = world.combatants[ally.fight.master - 1U];
    world.tolls[master.index()].dealt += world.tolls[ally.index()].dealt;
    if (ally.fight.companion && master.is_character() && ally.hp < ally.true_form->hp)
      world.kept_up.push_back({.source = &master, .monster = ally.true_form, .hp = ally.hp});
  }
}

}  // namespace respite
