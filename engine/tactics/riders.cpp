#include "engine/tactics/riders.hpp"

#include <utility>

#include "engine/tactics/rationing.hpp"
#include "engine/tactics/targeting.hpp"

namespace respite {

RiderChooser::RiderChooser(const Battle& battle, const Hit& hit)
    : battle_(battle),
      hit_(hit),
      riders_(hit.attacker.profile->playbook.triggered[Timing::on_hit]),
      usable_(hit.critical ? hit.attacker.pools_left : spendable(battle, hit.attacker)) {}

const Option* RiderChooser::next(const Wound& so_far) {
  while (weighed_ < riders_.size()) {
    const std::size_t index = weighed_++;
    const Option& rider = riders_[index];
    // The cheapest slot, but the dearest when the dice are doubled.
    if ((rider.slot > 0 && smite_ != nullptr && !hit_.critical) || !wants(rider, index, so_far)) continue;
    if (rider.slot == 0) return &rider;
    smite_ = &rider;
  }
  return std::exchange(smite_, nullptr);
}

bool RiderChooser::wants(const Option& rider, std::size_t index, const Wound& so_far) const {
  if ((rider.pools & ~usable_) != 0 || !can_add_rider(battle_, hit_, rider, index)) return false;
  // Nothing is spent on a foe that the blow fells anyway.
  return rider.spends == 0 || (Wound(so_far).total() < hit_.target.hp &&
                               suits(battle_, hit_.attacker, rider.action->strikes.front(), hit_.target));
}

}  // namespace respite
