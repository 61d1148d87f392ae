// Telling a trial makes every attack take the long path, so these also check the masks that skip it.
#include <fmt/core.h>

#include "sim/content/bestiary.hpp"
#include "sim/input/builtin.hpp"
#include "tests/sim/expedition/trials.hpp"

namespace respite::testing {
namespace {

void check_told_as_tallied(const scenario::Plan& plan, std::uint64_t trials) {
  expedition::Expedition silent(plan);
  for (std::uint64_t trial = 0; trial < trials; ++trial) {
    const Played told(plan, trial);
    const expedition::Outcome& tallied = silent.play(1, trial);
    CAPTURE(trial);
    REQUIRE(std::ranges::equal(told.outcome.by_day, tallied.by_day));
    REQUIRE(told.outcome.ledger->rounds == tallied.ledger->rounds);
    for (const int side : {0, 1})
      REQUIRE(told.outcome.ledger->attacks[side].damage == tallied.ledger->attacks[side].damage);
  }
}

TEST_CASE("A replay is its trial, against every monster") {
  const std::string party = GENERATE("level = 8\nparty = 'fighter, cleric, rogue, wizard'",
                                     "party = [{ count = 3, level = 8, hit_die = 'd8', hp = 150, ac = 15, "
                                     "attacks = [{ to_hit = 7, damage = '2d8' }] }]");
  for (const std::string& name : content::Bestiary::names()) {
    CAPTURE(name);
    check_told_as_tallied(plan_of(fmt::format("{}\nstage = [{{ steps = [{{ fight = '2 {}', distance = {{ "
                                              "within_reach = 1, near = 1 }} }}] }}]",
                                              party, name),
                                  "revised"),
                          3);
  }
}

TEST_CASE("A replay is its trial, for every class") {
  const int level = GENERATE(2, 7, 13, 20);
  for (const std::string& name : input::builtin_names("classes")) {
    CAPTURE(name, level);
    check_told_as_tallied(
        plan_of(
            fmt::format("level = {}\nparty = '2 {}'\nstage = [{{ days = 3, steps = [{{ fight = '{}' }}] }}]",
                        level, name, level < 7 ? "2 goblin" : "1 mage, 2 ogre"),
            "revised"),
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
  check_told_as_tallied(plan, 5);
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
