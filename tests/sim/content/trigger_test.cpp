// Triggers in a fight: those that traits stand for, and those that a creature's file writes out.
#include "engine/combat/hurt.hpp"
#include "sim/content/scope.hpp"
#include "tests/sim/content/reading.hpp"
#include "tests/support/arena.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite::content {
namespace {

/// 40 hp. Its attack hits on any face but 1.
std::shared_ptr<const Profile> hitting_for(const std::string& damage, const std::string& keys = "") {
  return creature_with("attacks = [{ to_hit = 30, damage = '" + damage + "' }]\n" + keys).profile;
}

TEST_CASE("undead fortitude is a save against 5 plus the damage, unless that is radiant or a critical hit") {
  // A zombie has 22 hp, and +3 on the save.
  Arena arena({hitting_for("12 slashing"), hitting_for("12 radiant")},
              {monster("zombie"), monster("zombie")});
  arena.use(arena.member(), "Attack", {10});
  SECTION("a save leaves 1 hp") {
    arena.use(arena.member(), "Attack", {10, 14});
    CHECK(arena.foe().hp == 1);
    arena.use(arena.member(), "Attack", {10, 13});
  }
  SECTION("radiant damage") { arena.use(arena.member(1), "Attack", {10}); }
  SECTION("a critical hit") { arena.use(arena.member(), "Attack", {20}); }
  CHECK_FALSE(arena.foe().alive());
}

TEST_CASE("relentless endurance leaves no leftover, but fails against a blow that kills outright") {
  const auto [blow, hp] = GENERATE(table<int, int>({{79, 1}, {80, 0}}));
  Arena arena({hitting_for("1", "traits = { relentless_endurance = '1/day' }")}, {hitting_for("1")},
              scarring_rules());
  take_damage(arena.world, arena.member(), {.amount = blow});
  CHECK(arena.member().hp == hp);
  CHECK(arena.member().scars == 0);
  CHECK(arena.member().alive() == (hp == 1));
  take_damage(arena.world, arena.member(), {.amount = 1});
  CHECK(arena.member().hp == 0);
}

TEST_CASE("a boar is relentless only against a blow of 7 or less") {
  const auto [blow, hp] = GENERATE(table<std::string, int>({{"7", 1}, {"8", 0}}));
  Arena arena({hitting_for(blow)}, {monster("boar")});
  for (int attacks = 0; attacks < 2; ++attacks) arena.use(arena.member(), "Attack", {10});
  CHECK(arena.foe().hp == hp);
}

TEST_CASE("dark one's blessing gives temporary hit points for a foe felled") {
  Arena arena({hitting_for("40", "traits = { dark_ones_blessing = 6 }")},
              {hitting_for("1"), hitting_for("1")});
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.member().temp_hp == 6);
}

TEST_CASE("a creature's own trigger can leave a condition on it, which ends as any other does") {
  Arena arena({hitting_for("20")}, {hitting_for("1", R"(
triggers.system-shock = { on = "damage", if = "damage >= maximum / 2", save = "con 15", conditions = "stunned", until = "save" })")});
  arena.use(arena.member(), "Attack", {10, 14});
  CHECK(arena.foe().has(Condition::stunned));
  arena.turn(arena.foe(), {15});
  CHECK_FALSE(arena.foe().has(Condition::stunned));
}

TEST_CASE("whoever a trigger fells is out of the fight") {
  Arena arena({hitting_for("1")},
              {hitting_for("1", "triggers.brittle = { on = 'critical-hit', knacks = 'kills' }")});
  arena.use(arena.member(), "Attack", {20});
  CHECK(arena.battle.over);
}

TEST_CASE("a formula knows the types of the damage, magical or not") {
  const auto [blow, temp_hp] = GENERATE(
      table<std::string, int>({{"5 slashing", 1}, {"5 fire", 2}, {"5 slashing + 5 fire", 3}, {"5 cold", 0}}));
  Arena arena({hitting_for(blow)},
              {hitting_for("1", "triggers.t = { on = 'damage', temp_hp = 'slashing + 2 * fire' }")});
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.foe().temp_hp == temp_hp);
}

TEST_CASE("a plain blow that drops a character keeps its type") {
  Trigger trigger{.cues = Cue::drop};
  trigger.consequence.effect.changes.push_back(
      {Verb::exhaustion, Scope{.details = Detail::damage}.bind(input::Formula("piercing"))});
  HarmRules rules;
  rules.triggers.add(trigger);
  Arena arena({hitting_for("1"), hitting_for("1")}, {hitting_for("40 piercing")}, rules);
  arena.use(arena.foe(), "Attack", {10});
  CHECK(arena.member().exhaustion == 1);
}

TEST_CASE("a creature keeps counters of its own, and its triggers can wait for its turns") {
  Arena arena({hitting_for("5")}, {hitting_for("1", R"(
counters = ["Open cuts"]
triggers.cut = { on = "damage", if = "damage >= 5", add = { open_cuts = 1 } }
triggers.bleeding = { on = "turn-start", damage = "open_cuts" }
triggers.clotting = { on = "turn-end", remove = { open_cuts = 1 } })")});
  for (int attacks = 0; attacks < 2; ++attacks) arena.use(arena.member(), "Attack", {10});
  for (const int hp : {40 - 10 - 2, 40 - 10 - 2 - 1, 40 - 10 - 2 - 1}) {
    arena.turn(arena.foe(), {1});
    CHECK(arena.foe().hp == hp);
  }
  CHECK_THROWS_WITH(creature_with("counters = ['a', 'b', 'c', 'e', 'f']"), Says("at most 4 counters"));
  CHECK_THROWS_WITH(creature_with("counters = ['hp']"), Says("already means something"));
}

TEST_CASE("relentless rage comes before relentless endurance, and its DC rises by 5 each time") {
  Arena arena({hitting_for("1", "traits = { relentless_endurance = '1/day', relentless_rage = true }")},
              {hitting_for("40")});
  Creature& rager = arena.member();
  rager.daily |= Condition::raging;
  rager.refresh();
  const PoolId endurance = rager.profile->trait_pools[Trait::relentless_endurance];
  for (const auto& [face, uses_left] : {std::pair{10, 1}, {15, 1}, {19, 0}}) {
    arena.use(arena.foe(), "Attack", {10, face});
    CHECK(rager.hp == 1);
    CHECK(rager.uses[endurance] == uses_left);
  }
}

TEST_CASE("a survivor regains hit points at the start of its turn only while it has no more than half") {
  Arena arena({hitting_for("1", "traits = { survivor = 7 }")}, {hitting_for("1")});
  const auto [before, after] = GENERATE(table<int, int>({{20, 27}, {21, 21}}));
  arena.member().hp = before;
  arena.turn(arena.member(), {1});
  CHECK(arena.member().hp == after);
}

TEST_CASE("a monster's trigger cannot wait for what never comes to it") {
  CHECK_THROWS_WITH(creature_with("triggers.t = { on = 'long-rest', healing = 1 }"), Says("for a monster"));
}

}  // namespace
}  // namespace respite::content
