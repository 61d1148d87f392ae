#include "engine/combat/movement.hpp"

#include <algorithm>

#include "engine/combat/perform.hpp"

namespace respite {
namespace {

void advance(Battle& battle, Creature& creature, int feet) {
  creature.fight.advanced = static_cast<std::int16_t>(creature.fight.advanced + feet);
  battle.turn.gap -= feet;
  battle.turn.closed = feet > 0 && battle.turn.gap == 0;
}

bool comes_to_blows(const Creature* foe) {
  return foe->profile->playbook.routine != nullptr && foe->profile->playbook.routine_range == 0 &&
         speed_of(*foe) > 0;
}

bool keeps_away(const Battle& battle, const Creature& member) {
  if (battle.stride == 0 || !member.sides_with_party() || speed_of(member) < battle.stride ||
      member.profile->playbook.free_range <= battle.stride)
    return false;
  // Nobody backs away from a friend who is down or held.
  const Side& party = allies_of(member);
  return !party.has_fallen() &&
         std::ranges::all_of(party.standing, [](const Creature* ally) { return speed_of(*ally) > 0; });
}

/// A character lets the foes come, if they are coming, unless it can get at them now without being left alone
/// among them.
bool holds_ground(const Battle& battle, const Creature& creature, int wanted) {
  if (!creature.sides_with_party()) return battle.retreating && !gives_chase(creature);
  const Side& foes = foes_of(creature);
  if (std::ranges::none_of(foes.standing, comes_to_blows)) return false;
  const bool exposed = foes.count() >= 2 * allies_of(creature).count() ||
                       (!in_front(creature) && allies_of(creature).front > 0);
  return wanted > speed_of(creature) / (exposed ? 2 : 1);
}

/// Backs out of the foes' reach. True if that took a Dash.
bool back_off(Battle& battle, Creature& member, bool may_dash) {
  if (is_pressed(battle, member)) provoke(battle, member);
  const int speed = speed_of(member);
  if (speed == 0 || battle.over) return false;
  const bool dashes = may_dash && battle.turn.gap + speed <= battle.stride;
  const int feet =
      std::min(dashes ? 2 * speed : speed, member.profile->playbook.free_range - battle.turn.gap);
  advance(battle, member, -feet);
  battle.world.tell(
      event::Moved{member, dashes ? event::Gait::dashes_back : event::Gait::backs_off, battle.turn.gap});
  return dashes;
}

}  // namespace

int speed_of(const Creature& creature) {
  if (creature.conditions.has_any(kImmobile) || creature.has(Condition::swallowed)) return 0;
  return creature.profile->speed * (creature.has(Condition::hasted) ? 2 : 1) /
         (creature.has(Condition::slowed) ? 2 : 1);
}

bool is_carried(const Creature& member) {
  return std::ranges::any_of(allies_of(member).standing, [&](const Creature* ally) {
    return ally->fight.burden == member.index() + 1 && speed_of(*ally) > 0;
  });
}

bool gives_chase(const Creature& monster) {
  if (!monster.true_form->morale) return true;
  const auto is_prey = [](const Creature& foe) {
    return !foe.up() && !foe.fight.gone && foe.fight.place != kNoPlace && !is_carried(foe);
  };
  return !monster.bloodied() && (monster.profile->type != CreatureType::beast ||
                                 std::ranges::none_of(foes_of(monster).members(), is_prey));
}

int stride_to_keep(const Battle& battle) {
  int stride = 1;
  for (const Creature& foe : battle.foes().members()) {
    const Profile& profile = *foe.profile;
    stride = std::max(stride, profile.speed + std::max(profile.speed, profile.playbook.longest_range));
  }
  const auto outruns = [&](const Creature* member) { return speed_of(*member) >= stride; };
  return battle.world.tactics.keep_away && std::ranges::all_of(battle.party().standing, outruns) ? stride : 0;
}

void set_distance(Battle& battle, int feet) {
  if (feet > 0)
    for (Creature& foe : battle.foes().members()) foe.fight.advanced = static_cast<std::int16_t>(-feet);
  battle.stride = stride_to_keep(battle);
  battle.set_apart(feet > 0 || battle.stride > 0);
}

bool take_position(Battle& battle, Creature& creature) {
  const int gap = battle.turn.gap = gap_to_nearest(creature);
  const bool keeps = keeps_away(battle, creature);
  if (keeps && gap <= battle.stride) return back_off(battle, creature, true);

  const Playbook& playbook = creature.profile->playbook;
  const int speed = speed_of(creature);
  int wanted = gap - (keeps ? playbook.free_range : playbook.routine_range);
  battle.turn.holds_ground = wanted > 0 && holds_ground(battle, creature, wanted);
  // The front rank may still step up for a shot.
  if (battle.turn.holds_ground)
    wanted = creature.sides_with_party() && in_front(creature) && playbook.free_range > 0 &&
                     gap - speed <= playbook.free_range
                 ? gap - playbook.free_range
                 : 0;
  if (wanted <= 0 || speed == 0) return false;
  advance(battle, creature, std::min(wanted, speed));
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

CreatureList opportunists(const Battle& battle, const Creature& creature) {
  constexpr int kFoesNextToOne = 2;
  CreatureList foes = battle.empty_list();
  for (Creature* foe : foes_of(creature).standing) {
    if (foes.size() < kFoesNextToOne && foe->profile->playbook.melee != nullptr && can_react(*foe) &&
        is_engaged(battle, *foe) && can_reach(battle, *foe, creature, Reach::melee))
      foes.add(foe);
  }
  return foes;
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
