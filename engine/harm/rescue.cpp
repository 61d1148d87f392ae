#include "engine/harm/rescue.hpp"

#include <algorithm>

#include "engine/creature/usable.hpp"
#include "engine/harm/apply.hpp"
#include "engine/harm/d20.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"

namespace respite {
namespace {

constexpr int kFirstAidDc = 10;

bool is_dying(const Creature& creature) { return creature.life == Life::dying; }

/// Uses the first of `options` that the helper can, if any.
bool use_first(World& world, Creature& helper, std::span<const Option> options, Creature& patient) {
  for (const Option& option : options) {
    const bool barred =
        option.action->source == HealingSource::potion && world.tactics.potions == Potions::never;
    if (!can_go_to(option, helper, patient) || barred || !can_use_at_leisure(helper, option)) continue;
    Creature* const target = &patient;
    use_in_camp(world, helper, *option.action, {&target, 1});
    return true;
  }
  return false;
}

bool heal_the_dying(World& world, Creature& helper, Creature& patient) {
  const Playbook& playbook = helper.profile->playbook;
  if (patient.has(Condition::unhealable)) return false;
  return use_first(world, helper, playbook.action.healing, patient) ||
         use_first(world, helper, playbook.bonus_action.healing, patient);
}

/// Each member who can act helps one of the dying. Magic and kits cannot fail, so they go first.
void help_for_a_round(World& world) {
  std::uint64_t busy = 0;
  static_assert(kMaxPartySize <= 64);
  const auto each_helper = [&](auto help) {
    for (std::size_t member = 0; member < world.party.size(); ++member) {
      const auto patient = std::ranges::find_if(world.party, is_dying);
      if (patient == world.party.end()) return;
      if ((busy >> member & 1) == 0 && world.party[member].can_act() && help(world.party[member], *patient))
        busy |= std::uint64_t{1} << member;
    }
  };
  if (world.tactics.healing != CombatHealing::never)
    each_helper([&](Creature& helper, Creature& patient) { return heal_the_dying(world, helper, patient); });
  if (!world.tactics.first_aid) return;
  each_helper([&](Creature& helper, Creature& patient) {
    give_first_aid(world, helper, patient);
    return true;
  });
}

}  // namespace

void give_first_aid(World& world, Creature& helper, Creature& dying) {
  if (use_first(world, helper, helper.profile->playbook.stabilisers, dying)) return;
  const int total = ability_check(world.dice, helper, helper.profile->medicine);
  world.tell(event::FirstAidGiven{helper, dying, total, kFirstAidDc});
  if (total >= kFirstAidDc) stabilise(world, dying);
}

void tend_the_dying(World& world) {
  // A house rule may leave the saves with no way to end; such a character is stable after an hour.
  constexpr int kRoundsInAnHour = 600;
  for (int round = 0; std::ranges::any_of(world.party, is_dying); ++round) {
    help_for_a_round(world);
    for (Creature& member : world.party) {
      if (is_dying(member)) death_save(world, member);
      if (round == kRoundsInAnHour) stabilise(world, member);
    }
  }
}

}  // namespace respite
