#include "engine/combat/movement.hpp"

#include <algorithm>

#include "engine/combat/perform.hpp"
#include "engine/tactics/movement.hpp"

namespace respite {
namespace {

void advance(Battle& battle, Creature& creature, int feet) {
  creature.fight.advanced = static_cast<std::int16_t>(creature.fight.advanced + feet);
  battle.turn.gap -= feet;
  battle.turn.moved |= feet != 0;
  battle.turn.closed = feet > 0 && battle.turn.gap == 0;
}

/// Backs out of the foes' reach. True if that took a Dash.
bool back_off(Battle& battle, Creature& member, bool may_dash) {
  const auto has_closed = [&](const Creature* foe) { return foe->fight.place < battle.acting; };
  if (is_pressed(battle, member) ||
      (is_engaged(battle, member) && std::ranges::any_of(opportunists(battle, member), has_closed)))
    provoke(battle, member);
  if (speed_of(member) == 0 || battle.over) return false;
  const auto [feet, dashes] = plan_withdrawal(battle, member, may_dash);
  advance(battle, member, -feet);
  battle.world.tell(
      event::Moved{member, dashes ? event::Gait::dashes_back : event::Gait::backs_off, battle.turn.gap});
  return dashes;
}

}  // namespace

void set_distance(Battle& battle, int feet) {
  if (feet > 0)
    for (Creature& foe : battle.foes().members()) foe.fight.advanced = static_cast<std::int16_t>(-feet);
  battle.stride = stride_to_keep(battle);
  battle.set_apart(feet > 0 || battle.stride > 0);
}

bool take_position(Battle& battle, Creature& creature) {
  battle.turn.gap = gap_to_nearest(creature);
  const Position position = choose_position(battle, creature);
  if (position.backs_off) return back_off(battle, creature, true);
  battle.turn.holds_ground = position.holds_ground;
  if (position.advance == 0) return false;
  advance(battle, creature, position.advance);
  if (battle.turn.closed)
    battle.world.tell(event::Did{creature, event::Deed::closes_in});
  else
    battle.world.tell(event::Moved{creature, event::Gait::advances, battle.turn.gap});
  return false;
}

void step_back(Battle& battle, Creature& creature) {
  if (!keeps_away(battle, creature)) return;
  battle.turn.gap = gap_to_nearest(creature);
  if (battle.turn.gap <= battle.stride) back_off(battle, creature, false);
}

void dash_ahead(Battle& battle, Creature& creature) {
  advance(battle, creature, std::min(speed_of(creature), battle.turn.gap));
  battle.world.tell(event::Moved{creature, event::Gait::dashes, battle.turn.gap});
}

void provoke(Battle& battle, Creature& creature) {
  for (Creature* foe : opportunists(battle, creature)) {
    if (!creature.up() || battle.over) return;
    foe->fight.reacted = true;
    battle.world.tell(event::Did{*foe, event::Deed::makes_opportunity_attack});
    single_attack(battle, *foe, foe->profile->playbook.melee, &creature);
  }
}

void fall_back(Creature& creature, int feet) {
  creature.fight.advanced =
      static_cast<std::int16_t>(std::max(creature.fight.advanced - feet, -10 * kMaxFeet));
}

void join_melee(Battle& battle) {
  const auto in_melee = [](const Creature* member) { return gap_to_nearest(*member) == 0; };
  if (battle.retreating || battle.stride > 0 || std::ranges::none_of(battle.party().standing, in_melee))
    return;
  battle.set_apart(false);
  for (Side& side : battle.sides)
    for (Creature& member : side.members()) member.fight.advanced = 0;
}

}  // namespace respite
