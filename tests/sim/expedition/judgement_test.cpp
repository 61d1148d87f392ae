// What the party decides on scripted days. The heroes have 100 hp and four d8, and fell a rat with one blow.
#include "tests/sim/expedition/trials.hpp"

namespace respite::testing {
namespace {

using expedition::Fate;

const std::string kPair = R"(
exposure = 0
afterwards = false
tactics = { party_targets = "first", monster_targets = "first", hit_dice = "until-full", retreat = "never" }
party = [
  { name = "Ann", level = 4, hit_die = "d8", con = 30, hp = 100, ac = 10, initiative = 50, medicine = 30, attacks = [{ damage = 50, save = "dex 99" }] },
  { name = "Bob", level = 4, hit_die = "d8", con = 30, hp = 100, ac = 10, initiative = 50, medicine = 30, attacks = [{ damage = 50, save = "dex 99" }] },
]
monsters = [
  { name = "rat", hp = 1, ac = 1 },
  { name = "slayer", hp = 1, ac = 1, initiative = 100, actions = [{ name = "Slay", knacks = "kills" }] },
  { name = "feller", hp = 1, ac = 1, initiative = 100, actions = [{ name = "Fell", damage = 100 }] },
  { name = "gazer", hp = 1, ac = 1, initiative = 100, actions = [{ name = "Gaze", conditions = "petrified", until = "cure" }] },
  { name = "stinger", hp = 1, ac = 1, initiative = 100, actions = [{ name = "Sting", conditions = "paralyzed", lasts = "30 h" }] },
]
)";

scenario::Plan pair_with(const std::string& stages, const std::string& rules = "standard",
                         const Edits& edits = {}) {
  return plan_of(kPair + "stage = [" + stages + "]", rules, edits);
}

TEST_CASE("A badly hurt party passes a fight by, and goes on after a pause has healed it") {
  const std::string day =
      R"({ steps = [{ hazard = 51 }, { fight = "rat" }, { rest = "1 h" }, { fight = "rat" }] })";
  const Played played(pair_with(day));
  CHECK(played.outcome.progress.fights == 2);
  CHECK(played.outcome.progress.won == 1);
  CHECK(played.outcome.fate == Fate::completed);

  CHECK(Played(pair_with(day, "standard", {"policy.preset=relentless"})).outcome.progress.won == 2);
  CHECK(Played(pair_with(day, "standard", {"stage.1.steps.1.hazard=50"})).outcome.progress.won == 2);
}

TEST_CASE("With no pause to come it stops for the day, and has not completed a scenario that ends so") {
  const Played played(
      pair_with(R"({ steps = [{ fight = "rat" }, { hazard = 60 }, { fight = "rat" }, { hazard = 200 }] })"));
  CHECK(played.told("stops for the day") == 1);
  CHECK(played.outcome.deaths.empty());
  CHECK(played.outcome.fate == Fate::fell_short);
}

TEST_CASE("The party rests while it waits for someone to wake, and a relentless one does not") {
  const std::string day = R"({ night = "none", steps = [{ fight = "feller" }] })";
  const Played played(pair_with(day));
  CHECK(played.told("The party waits") == 1);
  // Four dice at 11 or more each, on top of the point for waking.
  CHECK(played.outcome.members[0].hp >= 45);
  CHECK(Played(pair_with(day, "standard", {"policy.preset=relentless"})).outcome.members[0].hp == 1);
}

TEST_CASE("Under the 2024 rules a rest that began at 0 hp gives nothing") {
  const scenario::Plan plan =
      pair_with(R"({ night = "none", steps = [{ fight = "feller" }] })", "standard-2024");
  CHECK(mean_of(plan, 20, [](const auto& outcome) { return outcome.members[0].hp; }) == 1);
}

TEST_CASE("Waiting uses the day's hours, and the calendar does not stretch") {
  const Played played(pair_with(
      R"({ days = 1, night = "23 h", steps = [{ fight = "feller" }, { rest = "1 h" }, { fight = "rat" }] })"));
  CHECK(played.outcome.days == 1);
  CHECK(played.outcome.progress.won == 1);
  CHECK(played.told("this late") == 1);
}

TEST_CASE("No fight starts while a member cannot act") {
  // Thirty hours of paralysis take the rest of the first day, and the second day's fight as well.
  const Played played(pair_with(R"({ steps = [{ fight = "stinger" }, { fight = "rat" }] },
                                   { days = 2, night = "20 h", steps = [{ fight = "rat" }] })"));
  CHECK(played.outcome.progress.fights == 4);
  CHECK(played.outcome.progress.won == 2);
}

TEST_CASE("The party goes home after a death or a petrification") {
  const std::string foe = GENERATE("slayer", "gazer");
  const std::string first = R"({ steps = [{ fight = ")" + foe + R"(" }, { fight = "rat" }] },
                               { days = 5, steps = [{ fight = "rat" }] })";
  SECTION("which ends the trial") {
    const Played played(pair_with(first));
    CHECK(played.outcome.fate == Fate::went_home);
    CHECK(played.outcome.days == 1);
    CHECK(played.outcome.progress.fights == 7);
    CHECK(played.outcome.progress.won == 1);
  }
  SECTION("or skips to the next downtime, and stays there") {
    const Played played(
        pair_with(first + R"(, { days = 3, downtime = true }, { steps = [{ fight = "rat" }] })"));
    CHECK(played.outcome.days == 4);
    CHECK(played.outcome.progress.won == 1);
    CHECK(played.outcome.fate == Fate::went_home);
  }
  SECTION("unless the lost will be replaced") {
    CHECK(Played(pair_with(first, "standard", {"replace_dead=next-day"})).outcome.progress.won == 6);
    CHECK(Played(pair_with(first, "standard", {"replace_dead=next-stage"})).outcome.progress.won == 7);
  }
  SECTION("or it is relentless") {
    const Played played(pair_with(first, "standard", {"policy.preset=relentless"}));
    CHECK(played.outcome.progress.won == 7);
    CHECK(played.outcome.fate == Fate::completed);
  }
}

TEST_CASE("A scarred party lies up on scripted days, which is an extended rest") {
  // Dropping with 45 left over leaves maxima of 55: under the 60% that the party wants.
  const Played played(pair_with(R"({ steps = [{ hazard = 145 }] },
                                   { days = 30, quality = "wealthy", steps = [{ fight = "rat" }] })",
                                "revised", {"rules.dying.death_saves=false"}));
  const expedition::Progress& progress = played.outcome.progress;
  CHECK(progress.days_lying_up > 0);
  CHECK(progress.won == 30 - progress.days_lying_up);
  CHECK(played.outcome.members[0].max_hp + played.outcome.members[1].max_hp >= 120);
}

TEST_CASE("Progress counts the fights that chance would have brought, reached or not") {
  constexpr int kTrials = 2000;
  const scenario::Plan plan = pair_with(
      R"({ steps = [{ fight = "slayer" }, { fight = "rat", chance = "25%" }], ambush = 1, wanderers = "rat" })");
  CHECK(mean_of(plan, kTrials, [](const auto& outcome) { return outcome.progress.fights - 1; }) ==
        about(0.25, kTrials));
  CHECK(mean_of(plan, kTrials, [](const auto& outcome) { return outcome.progress.won; }) == 1);
}

TEST_CASE("Under the 2024 rules an ambush stops the long rest") {
  const std::string nights = R"({ days = 2, ambush = 1, wanderers = "rat" })";
  constexpr int kTrials = 2000;
  // It comes at any minute, and all but the first hour of eight give a short rest to each of the two.
  const auto short_rests = [](const expedition::Outcome& outcome) {
    return outcome.rests->events[RestEvent::short_rests] > 0;
  };
  CHECK(mean_of(pair_with(nights, "standard-2024", {"days=1"}), kTrials, short_rests) ==
        about(7.0 / 8, kTrials));
  CHECK(mean_of(pair_with(nights), kTrials, short_rests) == 0);

  const Played played(pair_with(nights, "standard-2024"));
  CHECK(played.told("runs 60 minutes into tomorrow") == 2);
  CHECK(played.told("finishes a long rest") == 2);
}

TEST_CASE("A tiny hut bars the camp to ambushers") {
  const std::string camp = "party = 'wizard'\nstage = [{ ambush = 1, wanderers = '1 rat' }]\n";
  CHECK(Played(plan_of(camp + "level = 5", "standard")).outcome.ledger->fights == 1);
  CHECK(Played(plan_of(camp + "level = 6", "standard")).outcome.ledger->fights == 0);
}

TEST_CASE("A cleric prepares a cure after a long rest") {
  const std::string cursed = R"(
level = 5
party = "cleric"
afterwards = false
ailments = [{ name = "hex", kind = "curse", conditions = "hindered" }]
stage = [{ steps = [{ fight = "1 rat" }, { ailment = "hex" }, { rest = "1 h" }] }])";
  CHECK(Played(plan_of(cursed, "standard")).told("uses Remove curse") == 1);
  CHECK(Played(plan_of(cursed, "standard", {"stage.1.night=none"})).told("uses Remove curse") == 0);
}

TEST_CASE("Aid is not counted as maximum left") {
  const Played played(
      plan_of("level = 5\nparty = 'cleric'\nstage = [{ night = 'none', steps = [{ fight = '1 frog' }] }]",
              "standard"));
  REQUIRE(played.told("uses Aid") == 1);
  CHECK(played.outcome.members[0].max_hp == played.outcome.members[0].original_max_hp);
  CHECK(played.outcome.members[0].hp == played.outcome.members[0].original_max_hp);
}

}  // namespace
}  // namespace respite::testing
