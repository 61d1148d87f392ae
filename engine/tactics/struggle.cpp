#include "engine/tactics/struggle.hpp"

#include <algorithm>

#include "engine/battle/reach.hpp"
#include "engine/tactics/odds.hpp"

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

}  // namespace

std::optional<std::size_t> choose_struggle(const Battle& battle, const Creature& creature, bool to_run) {
  for (const Lingering& held : battle.lingering.on(creature))
    if (held.ends_by(Ending::escape) &&
        (to_run ? held.conditions.has_any(kImmobile) : is_worth_a_turn(held, 4)))
      return battle.lingering.place_of(held);
  return std::nullopt;
}

std::optional<Release> choose_release(const Battle& battle, const Creature& helper) {
  if (helper.conditions.has_any(kImmobile) || !battle.world.tactics.first_aid) return std::nullopt;
  for (const Lingering& held : battle.lingering) {
    if (held.source == nullptr || held.target == &helper || !held.target->sides_with_party() ||
        held.target->fight.gone)
      continue;
    if (held.conditions.has(Condition::asleep) && !held.shrugged_off && held.target->up() &&
        !can_finish_this_round(battle))
      return Release{battle.lingering.place_of(held), true};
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
    return Release{battle.lingering.place_of(held), false};
  }
  return std::nullopt;
}

}  // namespace respite
