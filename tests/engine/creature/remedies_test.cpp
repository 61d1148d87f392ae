// The one catalogue of healing, and who may use what in it.
#include "engine/combat/rescue.hpp"
#include "engine/creature/usable.hpp"
#include "tests/support/arena.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite {
namespace {

Action healing(const char* name, Timing timing, int points, EnumSet<When> when = {}) {
  Action action = effect_action(name, Aim::ally, 1, {.healing = {0, 0, points}});
  action.timing = timing;
  action.when = when;
  action.spell_level = 0;
  return action;
}

std::shared_ptr<const Profile> healer(std::initializer_list<Action> remedies) {
  Profile profile = fighter_of(50);
  profile.actions.insert(profile.actions.end(), remedies);
  return prepare(profile);
}

TEST_CASE("a fight's healing is the part of the catalogue that fits in a turn") {
  const auto priest = healer({healing("Prayer", Timing::camp, 9), healing("Word", Timing::bonus_action, 3),
                              healing("Touch", Timing::action, 5)});
  const Playbook& playbook = priest->playbook;
  const Options& catalogue = playbook.remedies.by_need[Need::healing];
  REQUIRE(catalogue.size() == 3);
  REQUIRE(playbook.action.healing.size() == 1);
  REQUIRE(playbook.bonus_action.healing.size() == 1);
  CHECK(playbook.action.healing.data() == catalogue.data());
  CHECK(playbook.action.healing.front().action->name == "Touch");
  CHECK(playbook.bonus_action.healing.front().action->name == "Word");
}

TEST_CASE("a healer who cannot use a spell in a fight cannot use it afterwards") {
  const bool silenced = GENERATE(false, true);
  const auto priest =
      healer({healing("Touch", Timing::action, 5, silenced ? EnumSet<When>{} : When::bloodied)});
  Arena arena({priest, prepare(fighter_of(50))}, {prepare(fighter_of(50))});
  arena.world.tactics.first_aid = false;
  arena.world.tactics.retreat = Retreat::never;
  if (silenced) arena.member().impose(Condition::silenced, 10);
  arena.fell(1);
  arena.turn(arena.member(), {1});
  CHECK(arena.member(1).hp == 0);
  {
    const ScriptedDice three_saves(arena.world.dice, {10, 10, 10});
    tend_the_dying(arena.world);
  }
  CHECK(arena.member(1).life == Life::stable);

  arena.member().cure(Condition::silenced);
  arena.member().hp = 25;
  arena.member(1).life = Life::dying;
  tend_the_dying(arena.world);
  CHECK(arena.member(1).hp == 5);
}

TEST_CASE("what follows a kill is of no use at leisure") {
  const auto priest = healer({healing("Harvest", Timing::bonus_action, 5, When::after_kill)});
  CHECK_FALSE(can_use_at_leisure(Creature(*priest), priest->playbook.bonus_action.healing.front()));
}

}  // namespace
}  // namespace respite
