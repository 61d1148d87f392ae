#include "engine/combat/rescue.hpp"

#include <algorithm>

#include "engine/harm/apply.hpp"
#include "engine/harm/d20.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/triggers.hpp"
#include "engine/tactics/care.hpp"

namespace respite {
namespace {

constexpr int kFirstAidDc = 10;

bool is_dying(const Creature& creature) { return creature.life == Life::dying; }

bool has_healing(const Creature& creature) {
  return !creature.profile->playbook.remedies.by_need[Need::healing].empty();
}

/// False if there is no option.
bool use_on(World& world, Creature& helper, const Option* option, Creature& patient) {
  Creature* const target = &patient;
  if (option != nullptr) use_in_camp(world, helper, *option->action, {&target, 1});
  return option != nullptr;
}

/// Each member who can act helps whoever is nearest death. Magic and kits cannot fail, so they go first.
void help_for_a_round(World& world) {
  std::uint64_t busy = 0;
  static_assert(kMaxPartySize <= 64);
  const auto each_helper = [&](auto help) {
    for (std::size_t member = 0; member < world.party.size(); ++member) {
      const auto patient = std::ranges::max_element(world.party, {}, nearness_to_death);
      if (!is_dying(*patient)) return;
      if ((busy >> member & 1) == 0 && world.party[member].can_act() && help(world.party[member], *patient))
        busy |= std::uint64_t{1} << member;
    }
  };
  if (world.tactics.healing != CombatHealing::never)
    each_helper([&](Creature& helper, Creature& patient) {
      return use_on(world, helper, choose_rescue(world, helper, patient), patient);
    });
  if (!world.tactics.first_aid) return;
  each_helper([&](Creature& helper, Creature& patient) {
    give_first_aid(world, helper, patient);
    return true;
  });
}

void take_dying_turn(World& world, Creature& dying) {
  death_save(world, dying);
  for (const Cue cue : {Cue::turn_start, Cue::turn_end})
    if (dying.cues.has(cue) && is_dying(dying)) set_off(world, dying, {cue});
}

}  // namespace

void give_first_aid(World& world, Creature& helper, Creature& dying) {
  if (use_on(world, helper, choose_stabiliser(world, helper, dying), dying)) return;
  const int total = ability_check(world.dice, helper, helper.profile->medicine);
  world.tell(event::FirstAidGiven{helper, dying, total, kFirstAidDc});
  if (total >= kFirstAidDc) stabilise(world, dying);
}

void tend_the_dying(World& world) {
  // A house rule may leave the saves with no way to end; such a character is stable after an hour.
  constexpr int kRoundsInAnHour = 600;
  for (int round = 0; std::ranges::any_of(world.party, is_dying); ++round) {
    if (world.tactics.first_aid || std::ranges::any_of(world.party, has_healing)) help_for_a_round(world);
    for (Creature& member : world.party) {
      if (is_dying(member)) take_dying_turn(world, member);
      if (round == kRoundsInAnHour) stabilise(world, member);
    }
  }
}

}  // namespace respite
