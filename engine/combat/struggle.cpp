#include "engine/combat/struggle.hpp"

#include "engine/combat/hurt.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/harm/d20.hpp"
#include "engine/tactics/struggle.hpp"

namespace respite {
namespace {

void try_to_end(Battle& battle, const Creature& doer, Lingering& held) {
  const int dc = held.effect->duration.escape_dc;
  if (dc == 0 || ability_check(battle.world.dice, doer, doer.profile->escape) >= dc) end_effect(battle, held);
}

}  // namespace

bool struggle(Battle& battle, Creature& creature, bool to_run) {
  const std::optional<std::size_t> chosen = choose_struggle(battle, creature, to_run);
  if (!chosen) return false;
  Lingering& held = battle.lingering[*chosen];
  battle.world.tell(event::Used{creature, held.name(), event::Manner::struggles_against});
  try_to_end(battle, creature, held);
  return true;
}

bool free_a_friend(Battle& battle, Creature& helper) {
  const std::optional<Release> release = choose_release(battle, helper);
  if (!release) return false;
  Lingering& held = battle.lingering[release->effect];
  if (release->wakes) {
    battle.world.tell(event::Helped{helper, event::Help::shakes_awake, *held.target});
    awaken(battle, held);
    return true;
  }
  helper.fight.advanced = std::max(helper.fight.advanced, held.target->fight.advanced);
  const Lingering hold = held;
  battle.world.tell(event::Helped{helper, event::Help::tries_to_free, *hold.target, hold.name()});
  try_to_end(battle, helper, held);
  suffer(battle, *hold.source, helper, hold.effect->damage, hold.name());
  return true;
}

}  // namespace respite
