// Whom to heal, cure or bless outside a fight, and with what.
#pragma once

#include <span>

#include "engine/harm/healing.hpp"
#include "engine/tactics/helpers.hpp"

namespace respite {

// With the dying at hand, each of these gives the first that the helper can use, or null.
const Option* choose_rescue(const World& world, const Creature& helper, const Creature& dying);
const Option* choose_stabiliser(const World& world, const Creature& helper, const Creature& dying);

/// Under the share of its maximum at which the tactics spend magic on it.
bool badly_hurt(const World& world, const Creature& creature);

// What the party will spend on such a one, and on one at 0 hp.
inline bool spares_for_the_hurt(const Tactics& tactics, const Helper& helper) {
  return (tactics.potions == Potions::freely || !helper.uses_supplies()) &&
         (helper.remedy->spends & kept_for_revival(*helper.user)) == 0;
}
inline bool spares_for_the_fallen(const Tactics& tactics, const Helper& helper) {
  return tactics.potions != Potions::never || !helper.uses_supplies();
}

/// Puts the worst hurt first.
void order_by_need(std::span<Creature*> patients);

/// Hit points for each level of slot, counting none past anyone's maximum.
float healing_worth(const Helper& helper, std::span<Creature* const> patients);

/// Settles a tie between two remedies of one member: the cheaper, or else the first of its actions.
inline bool is_thriftier(const Helper& one, const Helper& other) {
  return one.user == other.user && std::pair(one.remedy->camp_price, one.remedy->action) <
                                       std::pair(other.remedy->camp_price, other.remedy->action);
}

/// The best value among the remedies that are `allowed`.
template <class Allowed>
Helper choose_healer(const Carers& carers, std::span<Creature* const> patients, const Allowed& allowed) {
  Helper best;
  float best_worth = 0;
  for_each_helper(carers, Need::healing, [&](const Helper& helper) {
    if ((helper.remedy->pools & ~helper.user->pools_left) != 0 || !allowed(helper)) return;
    const float value = healing_worth(helper, patients);
    if ((value > best_worth || (value == best_worth && is_thriftier(helper, best))) && helper.ready()) {
      best = helper;
      best_worth = value;
    }
  });
  return best;
}

Conditions conditions_worth_curing(const Creature& creature);

/// What else could undo a loss of the maximum.
struct Prospects {
  bool downtime = false;
  bool rests_restore_maximum = false;
  bool points_allowed = false;
};
bool worth_restoring(const World& world, const Creature& patient, Prospects prospects);

/// Those on whom a spell of the morning is cast, in order; nobody if it is not worth it. `fresh` is a caster
/// with a long rest behind them.
Patients choose_for_boon(const World& world, const Helper& caster, bool fresh);

}  // namespace respite
