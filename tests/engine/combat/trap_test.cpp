// Traps, on a fighter of 50 hp and AC 15 with no bonus to any save.
#include "engine/combat/trap.hpp"

#include "tests/support/plain_creatures.hpp"
#include "tests/support/scripted_dice.hpp"

namespace respite {
namespace {

struct Victim {
  void meet(const Strike& trap, std::initializer_list<int> faces) {
    const ScriptedDice script(world.dice, faces);
    spring_on(world, trap, fighter);
  }

  std::shared_ptr<const Profile> profile = prepare(fighter_of(50));
  HarmRules rules;
  World world;
  Creature& fighter = world.enlist(Creature(*profile, &rules));
};

constexpr Save kHardy{Ability::constitution, 12};

TEST_CASE_METHOD(Victim, "a trap's attack misses, hits, or rolls its dice twice") {
  const Strike blade{.rolls_to_hit = true, .to_hit = 5, .damage = {{1, 8, 2}}};
  meet(blade, {9});
  CHECK(fighter.hp == 50);
  meet(blade, {10, 4});
  CHECK(fighter.hp == 44);
  meet(blade, {20, 4, 5});
  CHECK(fighter.hp == 33);
  meet({.rolls_to_hit = true, .to_hit = 50, .damage = {{1, 8, 2}}}, {1});
  CHECK(fighter.hp == 33);
}

TEST_CASE_METHOD(Victim, "a poisoned dart's save is for the poison alone") {
  const Strike dart{.rolls_to_hit = true,
                    .damage = {{1, 4}},
                    .effects = {{.save = Save{Ability::constitution, 12, true},
                                 .damage = {{{1, 10}, DamageType::poison}},
                                 .duration = {.minutes = 60},
                                 .conditions = Condition::poisoned}}};
  meet(dart, {15, 3, 12, 9});
  CHECK(fighter.hp == 50 - 3 - 4);
  CHECK_FALSE(fighter.has(Condition::poisoned));
  meet(dart, {15, 3, 11, 9});
  CHECK(fighter.hp == 43 - 3 - 9);
  CHECK(fighter.has(Condition::poisoned));
}

TEST_CASE_METHOD(Victim, "a trap drains the maximum and a score") {
  meet({.damage = {{2, 6}, DamageType::necrotic},
        .effects = {{.save = kHardy, .knacks = Knack::drains_max, .ability_drain = {1, 4}}}},
       {3, 4, 11, 2});
  CHECK(fighter.max_hp == 43);
  CHECK(fighter.score(Ability::strength) == 8);
}

TEST_CASE_METHOD(Victim, "a trap's ongoing damage goes on until the save is made, or its rounds are up") {
  meet({.effects = {{.save = kHardy, .duration = {.endings = Ending::save}, .ongoing = {{{1, 6}}}}}},
       {1, 5, 11, 2, 12});
  CHECK(fighter.hp == 43);
  meet({.effects = {{.duration = {.rounds = 3}, .ongoing = {{{1, 6}}}}}}, {1, 2, 3});
  CHECK(fighter.hp == 37);
}

TEST_CASE_METHOD(Victim, "shaking off a trap's poison leaves an earlier one") {
  const Strike fumes{.effects = {{.save = kHardy,
                                  .duration = {.endings = Ending::save, .minutes = 10},
                                  .conditions = Condition::poisoned}}};
  meet(fumes, {11, 12});
  CHECK_FALSE(fighter.has(Condition::poisoned));
  fighter.impose(Condition::poisoned, 60);
  meet(fumes, {11, 12});
  CHECK(fighter.has(Condition::poisoned));
}

TEST_CASE_METHOD(Victim, "a trap petrifies on the second failure") {
  const Strike gas{.effects = {{.save = kHardy,
                                .duration = {.endings = Ending::save},
                                .conditions = Condition::restrained,
                                .worsens_to = Condition::petrified}}};
  meet(gas, {11, 12});
  CHECK(fighter.conditions.empty());
  meet(gas, {11, 11});
  CHECK(fighter.conditions == Condition::petrified);
}

}  // namespace
}  // namespace respite
