// A trial is the same whether it is tallied, told, or played with no step skipped.
#include <fmt/core.h>

#include "sim/content/bestiary.hpp"
#include "sim/input/builtin.hpp"
#include "tests/sim/expedition/trials.hpp"

namespace respite::testing {
namespace {

void check_alike(const expedition::Outcome& one, const expedition::Outcome& other) {
  REQUIRE(std::ranges::equal(one.by_day, other.by_day));
  REQUIRE(one.ledger->rounds == other.ledger->rounds);
  REQUIRE(one.ledger->drops == other.ledger->drops);
  for (const int side : {0, 1}) {
    REQUIRE(one.ledger->attacks[side].rolls == other.ledger->attacks[side].rolls);
    REQUIRE(one.ledger->attacks[side].damage == other.ledger->attacks[side].damage);
  }
}

void check_skipping(const scenario::Plan& plan, std::uint64_t trials) {
  expedition::Expedition skipping(plan);
  expedition::Expedition thorough(plan);
  thorough.take_every_step();
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    const expedition::Outcome& tallied = skipping.play(1, trial);
    CAPTURE(trial);
    check_alike(thorough.play(1, trial), tallied);
    check_alike(Played(plan, trial).outcome, tallied);
  }
}

// These leave the most steps to be skipped.
constexpr const char* kPlainTactics =
    "tactics = { party_targets = 'first', monster_targets = 'first', retreat = 'never', first_aid = false "
    "}\n";

TEST_CASE("Skipping steps changes no trial, against any monster", "[long]") {
  const std::string rules = GENERATE(as<std::string>{}, "standard", "revised", "wounds");
  const std::string tactics = GENERATE(as<std::string>{}, "", kPlainTactics);
  const std::string party = GENERATE("level = 8\nparty = 'fighter, cleric, rogue, wizard'",
                                     "party = [{ count = 3, level = 8, hit_die = 'd8', hp = 150, ac = 15, "
                                     "attacks = [{ to_hit = 7, damage = '2d8' }] }]");
  const Edition edition = GENERATE(Edition::of_2014, Edition::of_2024);
  for (const std::string& name : content::Bestiary::names(edition)) {
    CAPTURE(name, edition, rules, party, tactics);
    check_skipping(
        plan_of(fmt::format("edition = {}\n{}{}\nstage = [{{ steps = [{{ fight = '2 {}', distance = {{ "
                            "within_reach = 1, near = 1 }} }}] }}]",
                            year_of(edition), tactics, party, name),
                rules),
        3);
  }
}

TEST_CASE("Skipping steps changes no trial, whatever the plot") {
  const std::string tactics = GENERATE(as<std::string>{}, "", kPlainTactics);
  check_skipping(plan_of(tactics + R"(
level = 7
party = "fighter, druid, cleric, wizard"
[[stage]]
[[stage.steps]]
fight = "troll, 2 magmin, mage"
distance = "far"
allies = "knight, 2 commoners"
escapes = { mage = "bloodied" }
waves = [{ when = "round 7", foes = "black pudding, 2 wyverns" }, { when = "a magmin falls", foes = "ogre", allies = "priest" }]
fail = "a commoner dies"
win = "after 9 rounds"
)",
                         "revised"),
                 40);
}

TEST_CASE("Skipping steps changes no trial, for any class") {
  const std::string rules = GENERATE(as<std::string>{}, "standard", "revised", "wounds");
  const std::string tactics = GENERATE(as<std::string>{}, "", kPlainTactics);
  const int level = GENERATE(2, 7, 13, 20);
  const int edition = GENERATE(2014, 2024);
  for (const std::string& name : input::builtin_names("classes")) {
    CAPTURE(name, edition, level, rules, tactics);
    check_skipping(
        plan_of(fmt::format("{}edition = {}\nlevel = {}\nparty = '2 {}'\n"
                            "stage = [{{ days = 3, steps = [{{ fight = '{}' }}] }}]",
                            tactics, edition, level, name, level < 7 ? "2 wolf" : "1 mage, 2 ogre"),
                rules),
        10);
  }
}

TEST_CASE("An effect that an attack ends is ended whether or not the trial is told") {
  const scenario::Plan plan = plan_of(R"(
party = [{ level = 5, hit_die = "d10", hp = 500, ac = 30, attacks = [{ to_hit = 5, damage = "5" }] }]
monsters = [{ name = "Turtle", hp = 40, ac = 10, initiative = 30, actions = [
  { name = "Brace", timing = "free", uses = "1/day", aim = "self", ac = 20, until = "attacked" }] }]
tactics.round_limit = 40
stage = [{ steps = [{ fight = "turtle" }] }])",
                                      "standard");
  check_skipping(plan, 5);
  CHECK(mean_of(plan, 5, [](const auto& outcome) { return outcome.ledger->fights_won; }) == 1);
}

TEST_CASE("A story is cut short at its limit, and the trial is not") {
  const Played played(plan_of(R"(
party = [{ count = 50, hp = 1000000, ac = 30, hit_die = "d8", attacks = [{ to_hit = 0, damage = "1" }] }]
monsters = [{ name = "wall", hp = 1000000, ac = 30, attacks = [{ to_hit = 0, damage = "1" }] }]
stage = [{ steps = [{ fight = "200 wall" }] }])",
                              "standard"));
  CHECK(played.story.lines.size() == story::kMaxLines + 1);
  CHECK(played.outcome.ledger->rounds == 500);
}

}  // namespace
}  // namespace respite::testing
