#include "engine/combat/struggle.hpp"

#include "engine/combat/hurt.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/movement.hpp"
#include "engine/combat/odds.hpp"
#include "engine/harm/d20.hpp"

namespace respite {
namespace {

/// Whether its ongoing damage would drop the target within so many turns.
bool drops_within(const Lingering& held, float turns) {
  float each_turn = 0;
  for (const Damage& part : held.effect->ongoing)
    each_turn += part.roll.mean() * share_taken(*held.target, part.type);
  return each_turn > 0 && each_turn * turns >= static_cast<float>(held.target->hp);
}

/// Flames are worth a turn only when they are about to fell their victim, while a foe could light them again;
/// and never while one is sure to.
bool is_worth_a_turn(const Lingering& held, float turns) {
  if (!held.conditions.has(Condition::burning)) return drops_within(held, turns);
  const auto ignites = [](const Option& option) {
    return option.effect != nullptr && option.effect->conditions.has(Condition::burning);
  };
  for (const Creature* foe : foes_of(*held.target).standing) {
    const Playbook& playbook = foe->profile->playbook;
    if (std::ranges::any_of(playbook.triggered[Timing::free], ignites)) return false;
    if (std::ranges::any_of(playbook.action.offence, ignites)) turns = 1;
  }
  return drops_within(held, turns);
}

void try_to_end(Battle& battle, const Creature& doer, Lingering& held) {
  const int dc = held.effect->duration.escape_dc;
  if (dc == 0 || ability_check(battle.world.dice, doer, doer.profile->escape) >= dc) end_effect(battle, held);
}

}  // namespace

bool struggle(Battle& battle, Creature& creature, bool to_run) {
  for (Lingering& held : battle.lingering) {
    if (held.source == nullptr || held.target != &creature || !held.ends_by(Ending::escape)) continue;
    if (to_run ? !held.conditions.has_any(kImmobile) : !is_worth_a_turn(held, 4)) continue;
    battle.world.tell(event::Used{creature, held.name(), event::Manner::struggles_against});
    try_to_end(battle, creature, held);
    return true;
  }
  return false;
}

bool free_a_friend(Battle& battle, Creature& helper) {
  if (helper.conditions.has_any(kImmobile) || !battle.world.tactics.first_aid) return false;
  for (Lingering& held : battle.lingering) {
    if (held.source == nullptr || held.target == &helper || !held.target->sides_with_party() ||
        held.target->fight.gone)
      continue;
    if (held.conditions.has(Condition::asleep) && !held.shrugged_off && held.target->up() &&
        !can_finish_this_round(battle)) {
      battle.world.tell(event::Helped{helper, event::Help::shakes_awake, *held.target});
      awaken(battle, held);
      return true;
    }
    if (!held.ends_by(Ending::escape) || !held.effect->knacks.has(Knack::ally_frees)) continue;
    // Whoever can still act can put out their own clothes.
    if (held.target->can_act() && held.effect->duration.escape_dc == 0) continue;
    if (!is_worth_a_turn(held, 1) || can_finish_this_round(battle)) continue;
    // Nobody comes from afar for it, or reaches into what would fell them too.
    float cost = 0;
    for (const Damage& part : held.effect->damage) cost += static_cast<float>(part.roll.highest());
    if (cost >= static_cast<float>(helper.hp) ||
        held.target->fight.advanced > helper.fight.advanced + speed_of(helper))
      continue;
    helper.fight.advanced = std::max(helper.fight.advanced, held.target->fight.advanced);
    const Lingering hold = held;
    battle.world.tell(event::Helped{helper, event::Help::tries_to_free, *hold.target, hold.name()});
    try_to_end(battle, helper, held);
    suffer(battle, *hold.source, helper, hold.effect->damage, hold.name());
    return true;
  }
  return false;
}

}  // namespace respite
