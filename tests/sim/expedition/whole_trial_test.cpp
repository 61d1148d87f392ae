// What holds of every trial, in every built-in scenario and under every built-in rule set.
#include <cstdlib>
#include <new>

#include "sim/input/builtin.hpp"
#include "tests/sim/expedition/trials.hpp"

namespace {
thread_local std::size_t allocations = 0;
}

// Counts what this test program allocates. The forms that it does not replace call these.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  if (void* const memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace respite::expedition {
namespace {

using testing::compiled;
using testing::edited;
using testing::Played;

scenario::Plan builtin(const std::string& name, const std::string& rules, const testing::Edits& edits = {}) {
  return compiled(edited(scenario::load(name, {rules}), edits)).plans.front();
}

bool sound(const MemberState& member) {
  if (!member.alive || member.max_hp == 0)
    return member.hp + member.max_hp + member.hit_dice_left + member.slots_left == 0;
  return member.hp >= 1 && member.hp <= member.max_hp && member.hit_dice_left <= member.hit_dice &&
         member.slots_left <= member.slots && member.exhaustion < 6;
}

void check_invariants(const scenario::Plan& plan, const Outcome& outcome) {
  REQUIRE(outcome.days >= 1);
  REQUIRE(outcome.days <= plan.days);
  CHECK(std::ranges::all_of(outcome.by_day, sound));
  CHECK(outcome.ledger->fights_won + outcome.ledger->retreats + outcome.ledger->stalemates <=
        outcome.ledger->fights);
  for (std::size_t member = 0; member < outcome.members.size(); ++member) {
    CHECK(std::ranges::count(outcome.deaths, member, &Death::member) == outcome.records[member].deaths);
    CHECK((outcome.members[member].alive || outcome.records[member].deaths > 0));
  }
  const bool founder_alive = std::ranges::any_of(outcome.members, &MemberState::hp);
  CHECK_FALSE((outcome.fate == Fate::wiped_out && founder_alive));
  CHECK((outcome.fate == Fate::wiped_out) == (outcome.afterwards.recovery == Recovery::unmeasured));
  if (!plan.has_planned_days && outcome.fate == Fate::completed) CHECK(outcome.days == plan.days);
}

TEST_CASE("the invariants hold in every scenario under every rule set") {
  std::uint64_t seed = 0;
  for (const scenario::BuiltinScenario& each : scenario::builtin_scenarios()) {
    for (const scenario::Plan& plan :
         compiled(scenario::load(each.name, input::builtin_names("rules"))).plans) {
      Expedition expedition(plan);
      ++seed;
      for (std::uint64_t trial = 0; trial < 4; ++trial) {
        INFO(each.name << " under " << plan.rules << ", seed " << seed << ", trial " << trial);
        check_invariants(plan, expedition.play(seed, trial));
      }
    }
  }
}

TEST_CASE("the invariants hold for every class of 2024 at every level") {
  const std::string party = GENERATE("fighter, cleric, rogue, wizard", "barbarian, bard, ranger, sorcerer",
                                     "paladin, druid, monk, warlock");
  const std::string rules = GENERATE("standard-2024", "revised-2024");
  for (int level = 1; level <= kMaxLevel; ++level) {
    CAPTURE(party, rules, level);
    const scenario::Plan plan =
        testing::plan_of("edition = 2024\nlevel = " + std::to_string(level) + "\nparty = '" + party + R"('
[[stage]]
days = 2
steps = [{ fight = "low" }, { fight = "moderate" }, { rest = "1 h" }, { fight = "high" }])",
                         rules);
    expedition::Expedition expedition(plan);
    int won = 0;
    for (std::uint64_t trial = 0; trial < 4; ++trial) {
      const Outcome& outcome = expedition.play(level, trial);
      check_invariants(plan, outcome);
      won += static_cast<int>(outcome.ledger->fights_won);
    }
    CHECK(won >= 4);
  }
}

TEST_CASE("the invariants hold when everything goes wrong") {
  const std::string preset = GENERATE("cautious", "typical", "reckless");
  const scenario::Plan plan =
      builtin("dungeon-week", "revised",
              {"policy=" + preset, "encounters.scale=2", "quality=squalid", "exposure.squalid=50%", "days=20",
               "stage.1.ambush=60%", "stage.1.interruption=60%", "tactics.defeat=left-for-dead",
               "tactics.strike_fallen=30%", "replace_dead=next-day"});
  Expedition expedition(plan);
  for (std::uint64_t trial = 0; trial < 60; ++trial) {
    INFO(preset << ", trial " << trial);
    check_invariants(plan, expedition.play(1, trial));
  }
}

TEST_CASE("a trial is the same whatever was played before it, and whether or not it is told") {
  const scenario::Plan plan =
      builtin(GENERATE("dungeon-week", "wilderness-trek", "crypt", "campaign", "drowned-bell"), "revised");
  Expedition used(plan);
  for (std::uint64_t trial = 0; trial < 8; ++trial) {
    const Outcome& again = used.play(1, trial);
    const Played alone(plan, trial);
    CHECK(std::ranges::equal(again.by_day, alone.outcome.by_day));
    CHECK(again.ledger->rounds == alone.outcome.ledger->rounds);
    CHECK(again.afterwards.days == alone.outcome.afterwards.days);
  }
}

TEST_CASE("changing a clause leaves the nth encounter and each night's quality the same") {
  const std::string name = GENERATE("ordinary-week", "dungeon-week");
  const testing::Edits calm{"stage.1.interruption=0", "stage.1.ambush=0",
                            "quality={ poor = 1, modest = 1, wealthy = 1 }", "afterwards=false",
                            "encounters.scale=0.4"};
  testing::Edits changed = calm;
  changed.insert(changed.end(), {"rules.rests.short.spend_dice=1", "rules.dying.scar_per_failure=1"});
  const Played first(builtin(name, "revised", calm));
  const Played second(builtin(name, "revised", changed));
  CHECK(first.story.lines != second.story.lines);
  for (const char* const part : {"The party meets", "the night is"}) {
    std::vector<std::string> a = first.lines_with(part);
    std::vector<std::string> b = second.lines_with(part);
    const std::size_t both = std::min(a.size(), b.size());
    REQUIRE(both >= 4);
    a.resize(both);
    b.resize(both);
    CHECK(a == b);
  }
}

TEST_CASE("a trial that is stopped goes no further than its step, and leaves no mark on the next") {
  const scenario::Plan plan = builtin(GENERATE("ordinary-week", "dungeon-week"), "revised");
  std::atomic<bool> stop = true;
  Expedition expedition(plan, &stop);
  story::Story story;
  expedition.play(1, 0, &story);
  const auto is_fight = [](const std::string& line) { return line.starts_with("The party meets"); };
  CHECK(std::ranges::count_if(story.lines, is_fight) <= 1);

  stop = false;
  story.lines.clear();
  expedition.play(1, 0, &story);
  CHECK(story.lines == Played(plan).story.lines);
}

TEST_CASE("a trial allocates nothing once its buffers are warm") {
  const std::string name = GENERATE("ordinary-week", "dungeon-week", "siege", "campaign", "drowned-bell");
  Expedition expedition(builtin(name, "revised"));
  const auto allocations_in_ten_trials = [&] {
    const std::size_t before = allocations;
    for (std::uint64_t trial = 0; trial < 10; ++trial) expedition.play(1, trial);
    return allocations - before;
  };
  REQUIRE(allocations > 0);
  allocations_in_ten_trials();
  CHECK(allocations_in_ten_trials() == 0);
}

}  // namespace
}  // namespace respite::expedition
