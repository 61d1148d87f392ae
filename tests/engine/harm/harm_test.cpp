#include <cmath>

#include "engine/combat/rescue.hpp"
#include "engine/harm/apply.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "tests/support/plain_creatures.hpp"
#include "tests/support/scripted_dice.hpp"

namespace respite {
namespace {

struct Patient {
  explicit Patient(Profile original, const HarmRules& harm_rules = {})
      : profile(prepare(std::move(original))),
        rules(harm_rules),
        hero(world.enlist(Creature(*profile, &rules))) {}

  void takes(int amount, bool critical = false) {
    take_damage(world, hero, {.amount = amount, .critical = critical});
  }
  void saves(std::initializer_list<int> faces) {
    const ScriptedDice script(world.dice, faces);
    for (std::size_t made = 0; made < faces.size(); ++made) death_save(world, hero);
  }
  void receives(const Effect& effect) {
    const Action action;
    apply(world, effect, hero, {&hero, &action});
  }

  std::shared_ptr<const Profile> profile;
  HarmRules rules;
  World world;
  Creature& hero;
};

TEST_CASE("temporary hit points go first") {
  Patient patient(fighter_of(6));
  patient.hero.temp_hp = 7;
  patient.takes(4);
  CHECK(patient.hero.hp == 6);
  CHECK(patient.hero.temp_hp == 3);
}

TEST_CASE("resistance halves before vulnerability doubles") {
  Profile profile = fighter_of(20);
  profile.resistances = profile.vulnerabilities = DamageType::fire;
  profile.immunities = DamageType::slashing;
  const Patient patient(profile);
  CHECK(after_defences(patient.hero, 7, DamageType::fire) == 6);
  CHECK(after_defences(patient.hero, 7, DamageType::cold) == 7);
  CHECK(after_defences(patient.hero, 7, DamageType::nonmagical_slashing) == 0);
}

TEST_CASE("18 damage at 6 of 12 hp kills under both rule sets") {
  Patient patient(fighter_of(12), GENERATE(HarmRules{}, scarring_rules()));
  patient.takes(6);
  patient.takes(18);
  CHECK(patient.hero.cause == Cause::massive_damage);
  CHECK(patient.hero.record.drops == 1);
  CHECK(patient.world.deaths.size() == 1);
}

TEST_CASE("aid raises the maximum until it expires") {
  Patient patient(fighter_of(20), scarring_rules());
  patient.takes(5);
  patient.receives({.max_bonus = {.bonus = 5}});
  heal(patient.world, patient.hero, 99, HealingSource::spell);
  CHECK(patient.hero.hp == 25);
  SECTION("to the old maximum") {
    patient.hero.end_daily_boons();
    CHECK(patient.hero.hp == 20);
  }
  SECTION("or to 1, if scars took the rest") {
    lose_maximum(patient.world, patient.hero, event::Lessening::scar, 22, Cause::failed_saves);
    patient.hero.end_daily_boons();
    CHECK(patient.hero.max_hp == 1);
    CHECK(patient.hero.up());
  }
}

TEST_CASE("bonuses are added and losses subtracted before exhaustion halves the maximum") {
  Patient patient(fighter_of(40));
  patient.receives({.max_bonus = {.bonus = 5}});
  lose_maximum(patient.world, patient.hero, event::Lessening::scar, 12, Cause::none);
  add_exhaustion(patient.world, patient.hero, 4);
  CHECK(patient.hero.max_hp == 16);
  add_exhaustion(patient.world, patient.hero, 2);
  CHECK(patient.hero.cause == Cause::exhaustion);
}

TEST_CASE("standard death saves") {
  Patient patient(fighter_of(20));
  patient.takes(25);
  REQUIRE(patient.hero.life == Life::dying);
  CHECK(patient.hero.max_hp == 20);
  SECTION("a 5 with a penalty of 4 is one failure") {
    patient.hero.d20_penalty = 4;
    patient.saves({5});
    CHECK(patient.hero.failures == 1);
  }
  SECTION("two failures and a natural 1 kill") {
    patient.saves({9, 2, 1});
    CHECK(patient.hero.cause == Cause::failed_saves);
  }
  SECTION("three successes leave it stable at 0 hp, and it wakes in 1d4 hours") {
    patient.saves({10, 3, 19, 12});
    CHECK(patient.hero.life == Life::stable);
    CHECK(patient.hero.hp == 0);
    CHECK(patient.hero.failures == 0);
    const ScriptedDice script(patient.world.dice, {3});
    CHECK(roll_to_wake(patient.world, patient.hero) == 180);
    come_round(patient.world, patient.hero);
    CHECK(patient.hero.hp == 1);
  }
  SECTION("a natural 20 wakes it") {
    patient.saves({4, 20});
    CHECK(patient.hero.hp == 1);
    CHECK(patient.hero.can_act());
    CHECK(patient.hero.failures == 0);
  }
  SECTION("damage starts a stable character dying again") {
    stabilise(patient.world, patient.hero);
    patient.takes(3);
    CHECK(patient.hero.life == Life::dying);
    CHECK(patient.hero.failures == 1);
    CHECK(patient.hero.record.drops == 1);
  }
  SECTION("damage of the maximum kills") {
    patient.takes(20);
    CHECK(patient.hero.cause == Cause::massive_damage);
  }
}

TEST_CASE("the variant takes leftover damage and failures from the maximum") {
  Patient patient(fighter_of(60), scarring_rules());
  DyingRules& rules = patient.rules.dying;
  patient.hero.temp_hp = 4;
  patient.takes(70);
  REQUIRE(patient.hero.max_hp == 54);
  SECTION("failures are not counted") {
    patient.saves({2, 3, 4, 5, 6});
    CHECK(patient.hero.max_hp == 4);
    CHECK(patient.hero.life == Life::dying);
    patient.saves({9});
    CHECK(patient.hero.cause == Cause::failed_saves);
  }
  SECTION("a natural 1 costs 20, or by the other reading 10") {
    patient.saves({1});
    CHECK(patient.hero.max_hp == 34);
    rules.natural_1_failures = 1;
    patient.saves({1});
    CHECK(patient.hero.max_hp == 24);
  }
  SECTION("a critical hit at 0 hp is two failures") {
    patient.takes(7, true);
    CHECK(patient.hero.max_hp == 34);
  }
  SECTION("the readings of greater restoration") {
    const auto [clears, maximum] = GENERATE(table<int, int>({{kMaxHitPoints, 60}, {10, 44}, {0, 34}}));
    rules.restoration_clears = clears;
    patient.saves({1, 20});
    patient.receives({.knacks = Knack::restores});
    CHECK(patient.hero.max_hp == maximum);
    CHECK(patient.hero.hp == 1);
  }
  SECTION("the readings of raising the dead") {
    const auto [reading, maximum] =
        GENERATE(table<RaisingAtZero, int>({{RaisingAtZero::maximum_1, 1},
                                            {RaisingAtZero::impossible, 0},
                                            {RaisingAtZero::maximum_restored, 60}}));
    rules.raising_at_zero = reading;
    patient.saves({1, 1, 1});
    patient.receives({.revives_within = 1});
    CHECK(patient.hero.max_hp == maximum);
    CHECK(patient.hero.up() == (maximum > 0));
    CHECK(patient.hero.record.deaths == 1);
  }
}

TEST_CASE("only what passes both a borrowed shape and the true one is leftover") {
  Patient patient(fighter_of(20), scarring_rules());
  patient.hero.form_hp = 11;
  patient.takes(34);
  CHECK(patient.hero.max_hp == 17);
}

TEST_CASE("house rules for dropping") {
  Patient patient(fighter_of(20));
  SECTION("failures that last") {
    patient.rules.dying.failures_last = true;
    patient.takes(20);
    patient.saves({3, 20});
    CHECK(patient.hero.failures == 1);
  }
  SECTION("no death saves") {
    patient.rules.dying.death_saves = false;
    patient.takes(20);
    CHECK(patient.hero.life == Life::stable);
  }
}

TEST_CASE("hit dice are spent temporary first, then largest first, and heal no less than the rules say") {
  Profile profile = fighter_of(20);
  profile.scores[Ability::constitution] = 5;
  profile.hit_dice.counts = {0, 0, 1, 1, 0, 0};
  const int least = GENERATE(0, 1);
  Patient patient(profile, {.least_die_healing = least});
  patient.hero.temp_hit_dice = 1;
  patient.takes(15);
  const ScriptedDice script(patient.world.dice, {1, 10});
  heal_with_hit_die(patient.world, patient.hero);
  CHECK(patient.hero.hp == 5 + least);
  CHECK(patient.hero.hit_dice.total() == 2);
  heal_with_hit_die(patient.world, patient.hero);
  CHECK(patient.hero.hp == 12 + least);
  CHECK(next_hit_die(patient.hero) == 8);
}

TEST_CASE("first aid is a DC 10 Medicine check by each ally, before the death save") {
  const auto profile = prepare(fighter_of(20));
  const HarmRules rules;
  World world;
  for (int member = 0; member < 3; ++member) world.enlist(Creature(*profile, &rules));
  take_damage(world, world.party[0], {.amount = 20});
  const ScriptedDice script(world.dice, {9, 4, 12, 10});
  tend_the_dying(world);
  CHECK(world.party[0].life == Life::stable);
}

TEST_CASE("the chance of dying with no help") {
  const auto [rules, maximum, chance] =
      GENERATE(table<HarmRules, int, double>({{HarmRules{}, 20, 0.404875},
                                              {scarring_rules(), 10, 0.7875},
                                              {scarring_rules(), 11, 0.5825},
                                              {scarring_rules(), 30, 0.404875},
                                              {scarring_rules(), 31, 0.2693}}));
  constexpr int kTrials = 100'000;
  Patient patient(fighter_of(maximum), rules);
  const Creature fresh = patient.hero;
  patient.world.dice.seek(Stream(1, maximum));
  for (int trial = 0; trial < kTrials; ++trial) {
    patient.hero = fresh;
    patient.takes(maximum);
    tend_the_dying(patient.world);
  }
  const double died = static_cast<double>(patient.world.deaths.size()) / kTrials;
  CHECK(std::abs(died - chance) < 4 * std::sqrt(chance * (1 - chance) / kTrials));
}

}  // namespace
}  // namespace respite
