#include "engine/harm/rescue.hpp"

#include <algorithm>

#include "engine/harm/d20.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"

namespace respite {
namespace {

constexpr int kFirstAidDc = 10;

bool is_dying(const Creature& creature) { return creature.life == Life::dying; }

bool can_heal(const Creature& creature) { return creature.complications.has(Complication::mending); }

/// Uses the first of `options` that the helper can, if any.
bool use_first(Scene& scene, Creature& helper, const Options& options, Creature& patient) {
  for (const Option& option : options) {
    const bool barred =
        option.action->source == HealingSource::potion && scene.tactics.potions == Potions::never;
    if (option.aim == Aim::self || barred || !helper.can_afford(*option.action)) continue;
    Creature* const target = &patient;
    use_in_camp(scene, helper, *option.action, {&target, 1});
    return true;
  }
  return false;
}

bool heal_the_dying(Scene& scene, Creature& helper, Creature& patient) {
  const Playbook& playbook = helper.profile->playbook;
  if (patient.has(Condition::unhealable)) return false;
  return use_first(scene, helper, playbook.action.healing, patient) ||
         use_first(scene, helper, playbook.bonus_action.healing, patient);
}

/// Each member who can act helps one of the dying. Magic and kits cannot fail, so they go first.
void help_for_a_round(Scene& scene) {
  std::uint64_t busy = 0;
  static_assert(kMaxPartySize <= 64);
  const auto each_helper = [&](auto help) {
    for (std::size_t member = 0; member < scene.party.size(); ++member) {
      const auto patient = std::ranges::find_if(scene.party, is_dying);
      if (patient == scene.party.end()) return;
      if ((busy >> member & 1) == 0 && scene.party[member].can_act() && help(scene.party[member], *patient))
        busy |= std::uint64_t{1} << member;
    }
  };
  if (scene.tactics.healing != CombatHealing::never)
    each_helper([&](Creature& helper, Creature& patient) { return heal_the_dying(scene, helper, patient); });
  if (!scene.tactics.first_aid) return;
  each_helper([&](Creature& helper, Creature& patient) {
    give_first_aid(scene, helper, patient);
    return true;
  });
}

}  // namespace

void give_first_aid(Scene& scene, Creature& helper, Creature& dying) {
  if (use_first(scene, helper, helper.profile->playbook.stabilisers, dying)) return;
  const int total = ability_check(scene.dice, helper, helper.profile->medicine);
  scene.tell("{} gives {} first aid: Medicine {} against DC {}.", helper, dying, total, kFirstAidDc);
  if (total >= kFirstAidDc) stabilise(scene, dying);
}

void tend_the_dying(Scene& scene) {
  // A house rule may leave the saves with no way to end; such a character is stable after an hour.
  constexpr int kRoundsInAnHour = 600;
  for (int round = 0; std::ranges::any_of(scene.party, is_dying); ++round) {
    if (scene.tactics.first_aid || std::ranges::any_of(scene.party, can_heal)) help_for_a_round(scene);
    for (Creature& member : scene.party) {
      if (is_dying(member)) death_save(scene, member);
      if (round == kRoundsInAnHour) stabilise(scene, member);
    }
  }
}

}  // namespace respite
