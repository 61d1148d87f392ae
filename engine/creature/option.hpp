// One action of a profile, summed up before the run.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/creature/action.hpp"

namespace respite {

/// One bit for each PoolId.
using PoolMask = std::uint32_t;

/// `std::has_single_bit` counts the bits, in a library call.
constexpr bool is_one_pool(PoolMask pools) { return pools != 0 && (pools & (pools - 1)) == 0; }

/// Help whose worth hangs on who the foes are, and on what they have done.
RESPITE_NAMED_ENUM(Service, none, summons, ward, relief)

// clang-format off
/// What an option is, as far as a moment of a fight can rule out all of that kind.
RESPITE_NAMED_ENUM(OptionKind,
    spell,
    levelled,       // casts a spell other than a cantrip; a later turn of one does not
    slotted,        // one of those that takes a slot
    concentration,
    melee,          // against a foe
    relief,         // ends an effect
    escape,         // one of those that gets its user out of a hold
    boon)           // among the boons of its menu
// clang-format on
using OptionKinds = EnumSet<OptionKind>;

/// An action with what it can be expected to do. Worth is counted in hit points.
struct Option {
  // What it costs.
  PoolMask pools = 0;  ///< Each must have a use left.
  PoolMask spends = 0;
  std::uint8_t slot = 0;
  bool costs_several = false;  ///< Takes more than one use of some pool.
  bool conditional = false;    ///< Something other than its cost and the target's defences can rule it out.
  OptionKinds kinds;
  float frequency = 1;  ///< The share of a fight's turns for which it can be afforded.
  float price = 0;      ///< What it must gain over a free action to be worth its cost.

  float camp_price = 0;  ///< Between fights, where only what is spent counts: in levels of slots.
  bool serves_in_camp = false;

  // Whom it is for.
  Reach reach = Reach::melee;
  Aim aim = Aim::foe;
  Service service = Service::none;
  std::int16_t range = 0;      ///< Feet; 0 in melee.
  bool repeats = false;        ///< Several attacks, so that what one foe cannot take goes to the next.
  bool fills_an_area = false;  ///< A spell that goes on harming by itself, so that a second adds nothing.
  int targets = 1;
  std::uint16_t family = 0;        ///< Shared by the castings of one spell with different slots.
  CreatureTypes only;              ///< If any are named, it is of no use against others.
  const Strike* choosy = nullptr;  ///< The strike that decides the target, if not every foe will do.

  // What it does.
  DamageType type = DamageType::untyped;  ///< Of most of its damage.
  DamageType later_type = DamageType::untyped;
  DamageTypes types;  ///< Of all of it.
  int to_hit = 0;
  float attack_damage = 0;  ///< To one target, if every attack hits.
  float save_damage = 0;    ///< To one target that fails its save.
  float sure_damage = 0;
  float control = 0;  ///< Turns of a target that it takes away, or adds to an ally.
  float later = 0;    ///< Damage in each later round, from the actions that it unlocks.
  float healing = 0;  ///< To one target.
  /// Dealt to one foe at good odds, or spared all the allies that it helps. Infinite where that is no guide.
  float most_damage = 0;
  float most_targets = 1;
  float ceiling = 0;  ///< Against a typical foe of its own strength; the order within a list.

  const Action* action = nullptr;
  const Strike* strike = nullptr;  ///< The heaviest, if it has any.
  const Effect* effect = nullptr;  ///< The one that says most about it; for a remedy, that meets the need.
  const Effect* bane = nullptr;    ///< Another that slays some foes outright, as turning does weak undead.
};

using Options = std::vector<Option>;

}  // namespace respite
