#include "engine/combat/spending.hpp"

#include <optional>

#include "engine/harm/triggers.hpp"
#include "engine/tactics/rationing.hpp"

namespace respite {
namespace {

void count_spending(Battle& battle, const Creature& creature, PoolMask spent, int slot) {
  if (is_rationed(battle, creature)) draw_on(battle.rations[creature.index()], creature, spent, slot);
}

}  // namespace

void ration(Battle& battle, const Encounter& encounter) {
  std::optional<Stakes> stakes;
  for (const Creature& member : battle.world.party) {
    Ration& share = battle.rations[member.index()];
    share.exhausted = share.kept = 0;
    if (!is_rationed(battle, member) || battle.over) continue;
    if (!stakes) stakes = stakes_of(battle);
    share = ration_for(battle, member, encounter, *stakes);
  }
  battle.desperate = stakes && stakes->desperate;
}

void ration_again(Battle& battle, const Encounter& encounter) {
  for (const Creature& member : battle.world.party) {
    if (member.true_form->triggers.cues.has(Cue::fight_start) && is_rationed(battle, member) && !battle.over)
      battle.rations[member.index()] = ration_for(battle, member, encounter, stakes_of(battle));
  }
}

void spend(Battle& battle, Creature& creature, const Option& option) {
  if (option.spends == 0) return;
  creature.pay_for(*option.action);
  if (creature.cues.has(Cue::slot_spent) && option.slot > 0)
    set_off(battle.world, creature, Occasion{Cue::slot_spent}.with(Detail::slot_level, option.slot));
  count_spending(battle, creature, option.spends, option.slot);
}

void spend(Battle& battle, Creature& creature, Trait trait) {
  creature.use(trait);
  count_spending(battle, creature, PoolMask{1} << creature.true_form->trait_pools[trait], 0);
}

}  // namespace respite
