#include "engine/tactics/reactions.hpp"

#include "engine/tactics/rationing.hpp"

namespace respite {
namespace {

/// A character whose ration is spent still guards itself with a low slot when it is in danger.
const Option* find_parry(const Battle& battle, const Creature& guard, const Hit& hit, int margin) {
  const bool own_skin = &guard == &hit.target;
  for (const Option& option : guard.profile->playbook.triggered[Timing::parry]) {
    const Action& action = *option.action;
    if (action.guard.mean() <= static_cast<float>(margin) || !(own_skin || action.when.has(When::any_ally)))
      continue;
    const bool unrationed = own_skin && (option.slot == 1 || guard.bloodied());
    if (can_answer(battle, guard, option, hit, unrationed ? guard.pools_left : spendable(battle, guard)))
      return &option;
  }
  return nullptr;
}

}  // namespace

Reaction choose_parry(const Battle& battle, const Hit& hit, int margin) {
  for (Creature* guard : allies_of(hit.target).standing) {
    if (!guard->profile->playbook.timings.has(Timing::parry) || !can_react(*guard)) continue;
    if (const Option* option = find_parry(battle, *guard, hit, margin)) return {guard, option};
  }
  return {};
}

Reaction choose_counter(const Creature& caster, const Action& spell) {
  constexpr int kWorthCountering = 3;
  constexpr int kRange = 60;
  const int level = *spell.spell_level;
  if (level < kWorthCountering) return {};
  for (Creature* foe : foes_of(caster).standing) {
    if (!can_react(*foe) || !foe->can_cast() || foe->has(Condition::blinded) ||
        gap_between(*foe, caster) > kRange)
      continue;
    // The lowest slot that is sure to work, or else the lowest there is.
    const Option* chosen = nullptr;
    for (const Option& option : foe->profile->playbook.triggered[Timing::counter]) {
      if (!can_pay(*foe, option, foe->pools_left)) continue;
      const bool is_surer = !option.action->countering_save && option.action->spell_level >= level;
      if (chosen == nullptr || (is_surer && chosen->action->spell_level < level)) chosen = &option;
    }
    if (chosen != nullptr) return {foe, chosen};
  }
  return {};
}

const Option* choose_reaction(const Battle& battle, const Creature& user, Timing timing, const Hit& hit) {
  for (const Option& option : user.profile->playbook.triggered[timing])
    if (can_answer(battle, user, option, hit, spendable(battle, user))) return &option;
  return nullptr;
}

}  // namespace respite
