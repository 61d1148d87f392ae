#include "engine/tactics/movement.hpp"

#include <algorithm>

namespace respite {
namespace {

bool comes_to_blows(const Creature* foe) {
  return foe->profile->playbook.routine != nullptr && foe->profile->playbook.routine_range == 0 &&
         speed_of(*foe) > 0;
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

/// The front rank may step up for a shot, but not to where the foes could walk up and strike.
int step_for_a_shot(const Creature& creature, int gap) {
  const int range = creature.profile->playbook.free_range;
  const auto would_close = [&](const Creature* foe) {
    return comes_to_blows(foe) && speed_of(*foe) >= range;
  };
  const bool steps = creature.sides_with_party() && in_front(creature) && gap - speed_of(creature) <= range &&
                     std::ranges::none_of(foes_of(creature).standing, would_close);
  return steps ? gap - range : 0;
}

}  // namespace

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

bool keeps_away(const Battle& battle, const Creature& member) {
  if (battle.stride == 0 || !member.sides_with_party() || speed_of(member) < battle.stride ||
      member.profile->playbook.free_range <= battle.stride)
    return false;
  // Nobody backs away from a friend who is down or held.
  const Side& party = allies_of(member);
  return !party.has_fallen() &&
         std::ranges::all_of(party.standing, [](const Creature* ally) { return speed_of(*ally) > 0; });
}

Position choose_position(const Battle& battle, const Creature& creature) {
  const int gap = battle.turn.gap;
  const bool keeps = keeps_away(battle, creature);
  if (keeps && gap <= battle.stride) return {.backs_off = true};

  const Playbook& playbook = creature.profile->playbook;
  const int speed = speed_of(creature);
  int wanted = gap - (keeps ? playbook.free_range : playbook.routine_range);
  const bool holds = wanted > 0 && holds_ground(battle, creature, wanted);
  if (holds) wanted = step_for_a_shot(creature, gap);
  return {.holds_ground = holds, .advance = std::clamp(wanted, 0, speed)};
}

Withdrawal plan_withdrawal(const Battle& battle, const Creature& member, bool may_dash) {
  const int speed = speed_of(member);
  const bool dashes = may_dash && battle.turn.gap + speed <= battle.stride;
  return {std::min(dashes ? 2 * speed : speed, member.profile->playbook.free_range - battle.turn.gap),
          dashes};
}

}  // namespace respite
