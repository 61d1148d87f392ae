#include "tests/sim/expedition/trials.hpp"

namespace respite::expedition {
namespace {

using testing::about;
using testing::Edits;
using testing::kPlainHero;
using testing::mean_of;
using testing::Played;

/// The fights are harmless, so that all the wear is the `toll` on the way to each. The hero does not
/// rest between them, unless an edit says so.
scenario::Plan quest(int toll, const std::string& rules, Edits edits = {}) {
  edits.insert(edits.begin(), "stage.1.hazards=" + std::to_string(toll));
  return testing::plan_of(kPlainHero + R"(
afterwards = false
policy.rest_below = 0
monsters = [{ name = "Dummy", hp = 1, ac = 1 }]
stage = [{ fights = 12, days = 30, difficulty = "dummy" }])",
                          rules, edits);
}

int rests(const Played& played, RestEvent kind) { return played.outcome.rests->events[kind]; }

TEST_CASE("each policy stops for the day at its own threshold") {
  // At 16 on the way to each fight: 84, 68 (under 70), 52, 36 (under 50), 20 (under 30). So the first day has
  // 1, 3 or 4 fights, and later days one more, whose toll is already paid.
  const auto [preset, days] =
      GENERATE(table<std::string, int>({{"cautious", 11}, {"typical", 6}, {"reckless", 5}}));
  const Played played(quest(16, "standard", {"policy.preset=" + preset, "stage.1.fights=20"}));
  CHECK(played.outcome.fate == Fate::completed);
  CHECK(played.outcome.ledger->fights_won == 20);
  CHECK(played.outcome.days == days);
}

TEST_CASE("with time in hand, an unhurt party stops after the fights that it planned") {
  CHECK(Played(quest(0, "standard", {"policy.fights_a_day=2"})).outcome.days == 6);
  CHECK(Played(quest(0, "standard", {"policy.fights_a_day=2", "stage.1.days=3"})).outcome.days == 3);
}

TEST_CASE("the party says why it stops") {
  // Four tolls of 16 leave 36 of 100.
  CHECK(Played(quest(16, "standard")).told("it has 36% of its unscarred hp and wants 50%") > 0);
  CHECK(Played(quest(0, "standard", {"policy.fights_a_day=2"})).told("day: it has had 2 fights since") == 5);
  CHECK(Played(quest(0, "standard", {"stage.1.pace=5 h"})).told("day: too little of it is left") == 3);
}

TEST_CASE("a day holds only so many fights") {
  const Played played(quest(0, "standard", {"stage.1.pace=5 h"}));
  CHECK(played.outcome.days == 4);
}

TEST_CASE("the number of fights may be rolled") {
  const auto three = [](const Outcome& end) { return end.ledger->fights == 3; };
  CHECK(mean_of(quest(0, "standard", {"stage.1.fights=1d4+1"}), 2000, three) == about(0.25, 2000));
}

TEST_CASE("behind the clock a party presses on, and may still run out of time") {
  // The fifth toll of a day leaves 20 of 100, which is under 30: four fights, and then five.
  const Played pressed(quest(16, "standard", {"stage.1.days=2", "stage.1.fights=8"}));
  CHECK(pressed.outcome.fate == Fate::completed);
  const Played late(quest(16, "standard", {"stage.1.days=2"}));
  CHECK(late.outcome.fate == Fate::out_of_time);
  CHECK(late.outcome.ledger->fights_won == 9);
  CHECK(late.outcome.days == 2);
}

TEST_CASE("a fight that is not won is made up by another") {
  const Played played(
      quest(0, "standard", {"monsters.dummy.hp=10000", "tactics.round_limit=1", "stage.1.days=2"}));
  CHECK(played.outcome.fate == Fate::out_of_time);
  CHECK(played.outcome.ledger->stalemates == 2 * 16);
}

TEST_CASE("a hurt party takes the shortest rest that helps") {
  const Edits edits{"policy.rest_below=95%", "stage.1.fights=2", "stage.1.night=none", "party.1.con=30"};
  // One d8 and 10 cure 10 points of damage.
  const Played revised(quest(10, "revised", edits));
  CHECK(rests(revised, RestEvent::quick_rests) >= 1);
  CHECK(revised.lines_with(" rest").front().find("quick") != std::string::npos);
  CHECK(rests(Played(quest(10, "standard", edits)), RestEvent::short_rests) >= 1);
  CHECK(rests(Played(quest(0, "standard", edits)), RestEvent::short_rests) == 0);
}

TEST_CASE("a party spends before the night the dice that the night will give back") {
  const Edits edits{"stage.1.fights=1", "quality=wealthy", "policy.stop_below=0"};
  const Played revised(quest(90, "revised", edits));
  CHECK(rests(revised, RestEvent::dice_recovered) == 4);
  CHECK(rests(Played(quest(90, "standard", edits)), RestEvent::short_rests) == 0);
  CHECK(rests(Played(quest(90, "revised", {"stage.1.fights=1", "quality=squalid", "policy.stop_below=0"})),
              RestEvent::dice_recovered) == 0);
}

TEST_CASE("under gritty realism a worn party lies up for a whole week") {
  const Played played(
      quest(45, "gritty-realism", {"stage.1.fights=3", "party.1.con=1", "party.1.hit_die=d4"}));
  CHECK(played.told("decides to lie up") == 1);
  CHECK(played.outcome.days == 1 + 7 + 1);
  CHECK(played.outcome.fate == Fate::completed);
}

TEST_CASE("a party that lies up sleeps whole nights") {
  const Played played(quest(
      45, "standard", {"stage.1.fights=3", "party.1.con=1", "party.1.hit_die=d4", "stage.1.night=4 h"}));
  CHECK(rests(played, RestEvent::long_rests) == 1);
  CHECK(played.outcome.days == 1 + 1 + 1);
}

TEST_CASE("a party goes back to its refuge for a rest that needs a haven") {
  const Edits edits{"stage.1.fights=3", "party.1.con=1", "party.1.hit_die=d4"};
  Edits with_refuge = edits;
  with_refuge.emplace_back("stage.1.refuge.distance=2");
  const Played played(quest(45, "safe-haven", with_refuge));
  CHECK(played.outcome.days == 1 + 2 + 1 + 2 + 1);
  CHECK(rests(played, RestEvent::long_rests) == 1);
  // With 10 of 100 left and nowhere to mend, it gives up.
  CHECK(Played(quest(45, "safe-haven", edits)).outcome.fate == Fate::went_home);
}

TEST_CASE("a scarred party lies up for an extended rest if it has the time") {
  const Edits edits{"rules.dying.death_saves=false", "stage.1.fights=1", "stage.1.days=200",
                    "quality=wealthy"};
  const Played played(quest(150, "revised", edits));
  CHECK(played.told("decides to lie up") == 1);
  CHECK(rests(played, RestEvent::maximum_bought) >= 35);
}

TEST_CASE("each policy bears its own share of dead") {
  const auto fate = [](const std::string& preset, int pages) {
    const std::string page = R"({ name = "Page", hit_die = "d8", hp = 1, ac = 10 })";
    const std::string giant =
        R"({ name = "Giant", hit_die = "d8", hp = 9999, ac = 10, attacks = [{ to_hit = 9, damage = "9" }] })";
    const Edits edits{"party=[" + page + ", " + giant + "]", "party.page.count=" + std::to_string(pages),
                      "party.giant.count=" + std::to_string(4 - pages), "policy.preset=" + preset};
    return Played(quest(5, "standard", edits)).outcome.fate;
  };
  CHECK(fate("cautious", 1) == Fate::went_home);
  CHECK(fate("typical", 1) == Fate::went_home);
  CHECK(fate("reckless", 3) == Fate::completed);
}

}  // namespace
}  // namespace respite::expedition
