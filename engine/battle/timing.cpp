#include "engine/battle/timing.hpp"

namespace respite {

bool applies(const Creature& user, EnumSet<When> when, const Hit& hit) {
  if (when.has(hit.strike.reach == Reach::melee ? When::ranged : When::melee)) return false;
  if ((when.has(When::weapon) && !hit.strike.weapon) || (when.has(When::critical) && !hit.critical))
    return false;
  if (when.has(When::forgoing_advantage) && !hit.edge.forgone) return false;
  if (when.has(When::target_wounded) && hit.target.missing_hp() == 0) return false;
  if (when.has(When::target_bloodied) && !hit.target.bloodied()) return false;
  if (when.has(When::advantage) && !hit.edge.favours()) return false;
  if (when.has(When::target_surprised) && !hit.target.has(Condition::surprised)) return false;
  if (when.has(When::flanking) && !is_flanking(user, hit.target)) return false;
  return !when.has(When::sneaking) || hit.edge.favours() ||
         (!hit.edge.hinders() && is_flanking(user, hit.target));
}

bool can_add_rider(const Battle& battle, const Hit& hit, const Option& rider, std::size_t index) {
  const Creature& attacker = hit.attacker;
  const EnumSet<When> when = rider.action->when;
  if (!can_pay(attacker, rider, attacker.pools_left) || rider.action->strikes.empty()) return false;
  if (when.has(When::once_a_turn) && (battle.turn.riders_used >> (index % 32) & 1) != 0) return false;
  return is_timely(battle, attacker, when) && applies(attacker, when, hit);
}

}  // namespace respite
