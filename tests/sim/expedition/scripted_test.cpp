#include "tests/sim/expedition/trials.hpp"

namespace respite::expedition {
namespace {

using testing::about;
using testing::Edits;
using testing::kPlainHero;
using testing::mean_of;
using testing::plan_of;
using testing::Played;

constexpr int kTrials = 4000;

const std::string kTarget = R"(monsters = [{ name = "Dummy", hp = 1, ac = 1 }])"
                            "\n";

scenario::Plan one_day(const std::string& steps, const Edits& edits = {}) {
  return plan_of(kPlainHero + kTarget + "[[stage]]\nnight = 'none'\nsteps = [" + steps + "]", "standard",
                 edits);
}

scenario::Plan stages(const std::string& list, const std::string& rules, const Edits& edits = {}) {
  return plan_of(kPlainHero + kTarget + "policy = 'relentless'\nstage = [" + list + "]", rules, edits);
}

int hp_after(const std::string& steps, const Edits& edits = {}) {
  return Played(one_day(steps, edits)).outcome.members[0].hp;
}

TEST_CASE("a hazard has a type, and may allow a save") {
  CHECK(hp_after("{ hazard = '21 fire' }") == 79);
  CHECK(hp_after("{ hazard = '21 fire' }", {"party.1.resistances=fire"}) == 90);
  CHECK(hp_after("{ hazard = 'level * 2' }") == 92);
  CHECK(hp_after("{ hazard = '1d4+1d6-10' }") == 100);
  CHECK(hp_after("{ hazard = 21, save = 'dex 1 half' }") == 90);
  CHECK(hp_after("{ hazard = 21, save = 'dex 1' }") == 100);
  CHECK(hp_after("{ hazard = 21, save = 'dex 30 half' }") == 79);
  CHECK(hp_after("{ hazard = 21, save = 'dex 30 half' }", {"party.1.traits.evasion=true"}) == 90);
  CHECK(hp_after("{ hazard = 21, save = 'dex 1 half' }", {"party.1.traits.evasion=true"}) == 100);
}

TEST_CASE("a hazard with targets strikes so many, each as likely as the next") {
  const scenario::Plan plan = one_day("{ hazard = 1, targets = 2 }", {"party.1.count=5"});
  const auto hurt = [](const MemberState& member) { return member.hp < 100; };
  CHECK(mean_of(plan, 200,
                [&](const Outcome& end) { return std::ranges::count_if(end.members, hurt) == 2; }) == 1);
  CHECK(mean_of(plan, kTrials, [&](const Outcome& end) { return hurt(end.members[0]); }) ==
        about(0.4, kTrials));
  CHECK(mean_of(plan, kTrials, [&](const Outcome& end) { return hurt(end.members[4]); }) ==
        about(0.4, kTrials));
}

TEST_CASE("steps, options and surprise come up by their chances") {
  CHECK(mean_of(one_day("{ fight = 'dummy', chance = '30%' }"), kTrials,
                [](const Outcome& end) { return end.ledger->fights; }) == about(0.3, kTrials));
  // The hero fells one dummy a round, and misses only on a 1.
  const auto hits = [](const Outcome& end) { return end.ledger->attacks[0].hits - 1; };
  CHECK(mean_of(one_day("{ fight = { dummy = 3, '2 dummies' = 1 } }"), kTrials, hits) ==
        about(0.25, kTrials));
  const auto lost_turns = [](const Outcome& end) {
    return end.ledger->rounds - end.ledger->attacks[0].rolls;
  };
  CHECK(mean_of(one_day("{ fight = 'dummy', surprise = 'party' }"), 50, lost_turns) == 1);
  CHECK(mean_of(one_day("{ fight = 'dummy', surprise = { party = 0.2, foes = 0.5 } }"), kTrials,
                lost_turns) == about(0.2, kTrials));
}

TEST_CASE("an interrupted hour is no short rest") {
  const scenario::Plan plan =
      one_day("{ hazard = 50 }, { rest = '1 h' }", {"stage.1.interruption=40%", "stage.1.wanderers=dummy"});
  CHECK(mean_of(plan, kTrials, [](const Outcome& end) { return end.ledger->fights; }) == about(0.4, kTrials));
  CHECK(mean_of(plan, 200, [](const Outcome& end) {
          return (end.ledger->fights == 1) == (end.members[0].hp == 50);
        }) == 1);
  CHECK(mean_of(one_day("{ rest = '2 h' }", {"stage.1.interruption=40%", "stage.1.wanderers=dummy"}), kTrials,
                [](const Outcome& end) { return end.ledger->fights; }) == about(1 - 0.6 * 0.6, kTrials));
}

TEST_CASE("an ambush does not spoil the night") {
  const Played played(
      stages("{ days = 3, ambush = 1, wanderers = 'dummy', steps = [{ hazard = 50 }] }", "standard"));
  CHECK(played.outcome.ledger->fights == 3);
  CHECK(played.outcome.members[0].hp == 100);
}

TEST_CASE("an ambush spoils a short rest that needs the whole night") {
  const std::string night = "{ ambush = 1, wanderers = 'dummy', steps = [{ hazard = 50 }] }";
  CHECK(Played(stages(night, "gritty-realism")).outcome.members[0].hit_dice_left == 4);
  CHECK(Played(stages(night, "safe-haven")).outcome.members[0].hit_dice_left == 0);
}

TEST_CASE("downtime does not make up for a short night, but a rest of days needs no nights") {
  const auto hp = [](const std::string& night, const std::string& rules) {
    const std::string days = "{ night = 'none', steps = [{ hazard = 90 }] }, { days = 7, downtime = true }";
    return Played(stages(days, rules, {"stage.2.night=" + night})).outcome.members[0].hp;
  };
  CHECK(hp("none", "standard") == 10);
  CHECK(hp("4 h", "standard") <= 10 + 4 * 8);
  CHECK(hp("8 h", "standard") == 100);
  CHECK(hp("none", "gritty-realism") == 100);
}

TEST_CASE("two exposures in a day are two saves") {
  const scenario::Plan plan = one_day("{ ailment = 'ague' }, { ailment = 'ague' }",
                                      {"ailments={ name = 'ague', catching.dc = 11, onset.exhaustion = 1 }"});
  CHECK(mean_of(plan, kTrials, [](const Outcome& end) { return end.members[0].exhaustion; }) ==
        about(0.75, kTrials));
}

TEST_CASE("a forced march takes its toll before the next step") {
  // Six saves that only fail: the sixth level of exhaustion kills.
  const Played played(one_day("{ march = '14 h' }, { fight = 'dummy' }", {"party.1.saves.con=-10"}));
  CHECK(played.outcome.fate == Fate::wiped_out);
  CHECK(played.outcome.ledger->fights == 0);
}

TEST_CASE("only the hours past eight are a forced march") {
  const auto exhausted = [](const Outcome& end) { return end.members[0].exhaustion > 0; };
  CHECK(mean_of(one_day("{ march = '8 h' }"), 100, exhausted) == 0);
  // DC 11, and then DC 12, with no bonus.
  CHECK(mean_of(one_day("{ march = '5 h' }, { march = '5 h' }"), kTrials, exhausted) ==
        about(1 - 0.5 * 0.45, kTrials));
}

TEST_CASE("a trial ends on the day that the last member dies") {
  const Played played(
      stages("{ days = 2 }, { days = 5, steps = [{ hazard = 200 }, { fight = 'dummy' }] }", "standard"));
  CHECK(played.outcome.fate == Fate::wiped_out);
  CHECK(played.outcome.days == 3);
  CHECK(played.outcome.ledger->fights == 0);
  CHECK(played.outcome.after_day(1)[0].alive);
  CHECK(played.outcome.members[0] == MemberState{.original_max_hp = 100, .hit_dice = 4, .level = 4});
  REQUIRE(played.outcome.deaths.size() == 1);
  CHECK(played.outcome.deaths[0].cause == Cause::massive_damage);
  CHECK(played.outcome.afterwards.recovery == Recovery::unmeasured);
}

// With no death saves, a blow 8 past zero leaves a scar of exactly 8.
const Edits kSureScars{"rules.dying.death_saves=false"};

TEST_CASE("a rise in level keeps wounds, scars and spent dice") {
  const Played played(stages(
      "{ night = 'none', steps = [{ hazard = 108 }, { rest = '10 min' }] }, { night = 'none', level = 6 }",
      "revised", kSureScars));
  const MemberState before = played.outcome.after_day(0)[0];
  const MemberState after = played.outcome.members[0];
  CHECK(after.level == 6);
  CHECK(after.original_max_hp == 110);
  CHECK(after.max_hp == 102);
  CHECK(after.hp == before.hp + 10);
  CHECK(after.hit_dice == 6);
  CHECK(after.hit_dice_left == 5);
}

TEST_CASE("spent slots stay spent at a new level, and supplies until the party restocks") {
  const std::string days =
      "{ night = 'none', steps = [{ hazard = 20 }, { hazard = 1 }] }, { night = 'none', level = 5 }";
  const Played cleric(stages(days, "standard", {"party=cleric"}));
  const MemberState before = cleric.outcome.after_day(0)[0];
  REQUIRE(before.slots_left < before.slots);
  CHECK(cleric.outcome.members[0].slots == 4 + 2 * 3 + 3 * 2);
  CHECK(cleric.outcome.members[0].slots_left == 16 - (before.slots - before.slots_left));

  const std::string twice =
      "{ night = 'none', steps = [{ hazard = 60 }, { hazard = 1 }] }, { night = 'none', level = 5, steps = "
      "[{ hazard = 1 }] "
      "}";
  const auto from_potions = [&](const std::string& restock) {
    const Edits edits{"party.1.potions=1", "tactics.potions=freely", "tactics.heal_below=100%",
                      "stage.2.restock=" + restock};
    return Played(stages(twice, "standard", edits)).outcome.ledger->healing[HealingSource::potion];
  };
  CHECK(from_potions("false") <= 10);
  CHECK(from_potions("true") >= from_potions("false") + 4);
}

TEST_CASE("the dead are replaced, and the results follow the founders") {
  const std::string party =
      R"(party=[{ name = "Giant", hit_die = "d8", hp = 1000, ac = 10 }, { name = "Page", hit_die = "d8", hp = 5, ac = 10 }])";
  const auto [when, newcomers_dead] =
      GENERATE(table<std::string, int>({{"never", 0}, {"next-stage", 1}, {"next-day", 3}}));
  const scenario::Plan plan =
      stages("{ days = 2, steps = [{ hazard = 10 }] }, { days = 2, steps = [{ hazard = 10 }] }", "standard",
             {party, "replace_dead=" + when});
  Expedition expedition(plan);
  expedition.play(1, 0);
  const Outcome& outcome = expedition.play(1, 1);
  CHECK(outcome.fate == Fate::completed);
  CHECK(outcome.deaths_of_replacements == newcomers_dead);
  CHECK(outcome.deaths.size() == 1);
  CHECK(outcome.records[1].deaths == 1);
  CHECK_FALSE(outcome.members[1].alive);
}

TEST_CASE("downtime afterwards is counted and priced, and changes nothing else") {
  // Four dice spent; the night gives back two, and one more day the rest.
  const std::string day = "{ steps = [{ hazard = 90 }, { rest = '1 h' }] }";
  const Played standard(stages(day, "standard", {"party.1.count=3"}));
  CHECK(standard.outcome.members[0].hit_dice_left == 2);
  CHECK(standard.outcome.afterwards.recovery == Recovery::whole);
  CHECK(standard.outcome.afterwards.days == 1);
  CHECK(standard.outcome.afterwards.copper == 600);  // three at 2 gp
  CHECK(Played(stages(day, "standard", {"afterwards.lifestyle=poor"})).outcome.afterwards.copper == 20);
  CHECK(Played(stages("{}", "standard")).outcome.afterwards.days == 0);

  const Played measured(stages(day, "revised"));
  const Played unmeasured(stages(day, "revised", {"afterwards=false"}));
  CHECK(measured.outcome.afterwards.days > 1);
  CHECK(unmeasured.outcome.afterwards.recovery == Recovery::unmeasured);
  CHECK(measured.outcome.members[0] == unmeasured.outcome.members[0]);
  CHECK(measured.outcome.ledger->healing == unmeasured.outcome.ledger->healing);
  CHECK(measured.outcome.rests->events == unmeasured.outcome.rests->events);
}

TEST_CASE("a survivor whom downtime cannot mend is never whole") {
  const auto recovery = [](const std::string& edit) {
    return Played(stages("{ steps = [{ hazard = 150 }] }", "revised", {kSureScars[0], edit}))
        .outcome.afterwards.recovery;
  };
  CHECK(recovery("afterwards.lifestyle=wealthy") == Recovery::whole);
  CHECK(recovery("afterwards.lifestyle=squalid") == Recovery::never);
  // 50 points of maximum cost 250 recovery points, and four d8 give at most 32 a day.
  CHECK(recovery("afterwards.days=7") == Recovery::never);
}

TEST_CASE("the town cures what no rest would") {
  const auto recovery = [](const std::string& cures) {
    const Edits edits{"party.1.saves.con=-10", "afterwards.cures=" + cures};
    return Played(stages("{ steps = [{ ailment = 'mummy-rot' }] }", "standard", edits))
        .outcome.afterwards.recovery;
  };
  CHECK(recovery("true") == Recovery::whole);
  CHECK(recovery("false") == Recovery::never);
}

TEST_CASE("a stage with cures ends a curse before it kills") {
  const auto maximum = [](const std::string& cures) {
    const std::string days = "{ steps = [{ ailment = 'mummy-rot' }] }, { days = 40, cures = " + cures + " }";
    return Played(stages(days, "standard", {"party.1.saves.con=-10"})).outcome.members[0].max_hp;
  };
  CHECK(maximum("true") == 100);
  CHECK(maximum("false") == 0);
}

TEST_CASE("a statue is lost, and is no survivor to be made whole") {
  const scenario::Plan plan =
      stages("{ steps = [{ fight = '2 basilisks', surprise = 'party' }] }", "standard", {"party.1.count=4"});
  const auto statue = [](const MemberState& member) { return member.alive && member.max_hp == 0; };
  REQUIRE(mean_of(plan, 50, [&](const Outcome& end) { return std::ranges::any_of(end.members, statue); }) >
          0);
  CHECK(mean_of(plan, 50, [](const Outcome& end) { return end.afterwards.recovery == Recovery::never; }) ==
        0);
}

TEST_CASE("downtime is not measured after a last day with no night, unless the scenario asks") {
  CHECK_FALSE(one_day("").measures_downtime);
  CHECK(one_day("", {"afterwards=true"}).measures_downtime);
}

}  // namespace
}  // namespace respite::expedition
