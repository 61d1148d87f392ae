#include "engine/harm/changes.hpp"

#include <bit>

#include "engine/harm/counters.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/figuring.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/reserves.hpp"

namespace respite {
namespace {

/// Each pool that a rest would refill, among `pools`, by the amount times `sign`.
void change_uses(World& world, Creature& target, const Occasion& occasion, const Amount& amount,
                 PoolMask pools, int sign) {
  for (pools &= target.true_form->playbook.rationed_pools; pools != 0; pools &= pools - 1) {
    const int pool = std::countr_zero(pools);
    const Occasion for_pool = occasion.with(Detail::uses, target.true_form->pools[pool].uses);
    const int more = regain_uses(target, pool, sign * rolling(world, target, &for_pool).whole(amount));
    if (more == 0) continue;
    if (pool < kFirstFeaturePool)
      world.tell(event::SlotsRecovered{target, more, pool});
    else
      world.tell(event::UsesChanged{target, target.true_form->pools[pool].name, target.uses[pool]});
  }
}

void deal_damage(World& world, Creature& target, int rolled, DamageType type, std::string_view from) {
  const int amount = after_defences(target, rolled, type);
  if (amount == 0) return;
  world.tell(event::DamageDealt{target, amount, from});
  take_damage(world, target, {.amount = amount, .types = type});
  if (target.in_fight()) world.aftershocks.push_back({.creature = &target, .damage = amount});
}

void hang_on(World& world, Creature& target, int hp) {
  if (!target.up() || target.hp > 0 || hp == 0) return;
  target.hp = std::min(hp, target.max_hp);
  world.tell(event::Did{target, event::Deed::hangs_on});
}

void add_failures(World& world, Creature& target, int failures, Cause cause) {
  if (failures == 0 || !target.is_character() || !target.rules->dying.death_saves) return;
  if (!target.up()) target.life = Life::dying;
  // Failures that last can be earned on one's feet.
  if (!target.up() || target.rules->dying.failures_last)
    fail_death_saves(world, target, {target, std::min(failures, 100), cause});
}

}  // namespace

void change(World& world, Creature& target, const Change& what, const Source& source) {
  if (!target.alive()) return;
  const Figuring figuring = rolling(world, target, &source.occasion);
  const auto amount = [&] { return figuring.whole(what.amount); };
  const Cause cause = source.occasion.cause;
  switch (what.verb) {
    using enum Verb;
    case set: set_count(world, target, what.counter, amount()); break;
    case add:
      set_count(world, target, what.counter, count_for(world, target, what.counter) + amount());
      break;
    case remove:
      set_count(world, target, what.counter, count_for(world, target, what.counter) - amount());
      break;

    case damage: deal_damage(world, target, amount(), what.type, source.name); break;
    case hang_on: respite::hang_on(world, target, amount()); break;
    case scar: lose_maximum(world, target, event::Lessening::scar, amount(), cause); break;
    case drain_maximum: lose_maximum(world, target, event::Lessening::drain, amount(), cause); break;
    case wither:
      lose_maximum(world, target, event::Lessening::withering, amount(), cause, source.name);
      break;
    case exhaustion: add_exhaustion(world, target, amount()); break;
    case failures: add_failures(world, target, amount(), cause); break;
    case lose_dice: recover_hit_dice(world, target, -amount()); break;
    case lose_slot_levels: respite::regain_slot_levels(world, target, -amount()); break;
    case lose_features: change_uses(world, target, source.occasion, what.amount, ~kSlotPools, -1); break;

    case mend_scars: respite::mend_scars(world, target, amount()); break;
    case ease_exhaustion: respite::ease_exhaustion(world, target, amount()); break;
    case clear_failures:
      target.failures -= static_cast<std::uint8_t>(std::min<int>(target.failures, amount()));
      break;
    case recover_dice: recover_hit_dice(world, target, amount()); break;
    case temporary_dice: gain_temporary_dice(world, target, amount()); break;
    case healing:
      if (can_regain_hp(target))
        heal(world, target, amount(),
             source.occasion.cues.has_any({Cue::rest_start, Cue::rest_end}) ? HealingSource::rest
                                                                            : HealingSource::feature);
      break;
    case spend_dice:
      if (target.is_character()) spend_hit_dice(world, target, amount());
      break;
    case temp_hp: gain_temp_hp(world, target, amount()); break;
    case regain_slot_levels: respite::regain_slot_levels(world, target, amount()); break;
    case regain_slots: change_uses(world, target, source.occasion, what.amount, kSlotPools, 1); break;
    case regain_features: change_uses(world, target, source.occasion, what.amount, ~kSlotPools, 1); break;
  }
}

}  // namespace respite
