// The eight weapon masteries, in the hands of a fighter who hits AC 15 on a 10 at level 1.
#include "engine/combat/lingering.hpp"
#include "tests/sim/content/characters/heroes_2024.hpp"

namespace respite::content::of_2024 {
namespace {

std::shared_ptr<const Profile> wielding(const std::string& weapons, int level = 1,
                                        const std::string& keys = "") {
  return hero("fighter", level, fmt::format("weapons = '{}'\nshield = false\n{}", weapons, keys));
}

TEST_CASE("cleave attacks a second foe once a turn, without the modifier") {
  Arena arena({wielding("greataxe", 5)}, {foe(), foe()});
  arena.use(arena.member(), "Greataxe", {10, 7, 10, 6, 10, 5});
  CHECK(dealt(arena, 0) == 7 + 3 + 5 + 3);
  CHECK(dealt(arena, 1) == 6);

  Arena screened({wielding("greataxe")}, {foe(), foe("rank = 'back'")});
  screened.use(screened.member(), "Greataxe", {10, 7});
  CHECK(dealt(screened, 1) == 0);
}

TEST_CASE("graze deals the modifier on a miss, of the weapon's type, and nothing more on a hit") {
  Arena arena({wielding("greatsword")}, {foe()});
  arena.use(arena.member(), "Greatsword", {1});
  CHECK(dealt(arena) == 3);
  arena.use(arena.member(), "Greatsword", {10, 4, 4});
  CHECK(dealt(arena) == 3 + 8 + 3);

  Arena resisted({wielding("greatsword")}, {foe("resistances = 'slashing'")});
  resisted.use(resisted.member(), "Greatsword", {1});
  CHECK(dealt(resisted) == 1);
}

TEST_CASE("nick puts the second light weapon in the Attack action, once a turn") {
  Arena arena({wielding("scimitar, dagger", 2)}, {foe()});
  // The action surge repeats only the scimitar. The fighting style adds the modifier to the dagger.
  arena.turn(arena.member(), {10, 5, 10, 2, 10, 6});
  CHECK(dealt(arena) == 5 + 3 + 2 + 3 + 6 + 3);
  CHECK_FALSE(arena.battle.turn.bonus_action_used);
}

TEST_CASE("without nick a second light weapon takes the bonus action, and adds no modifier") {
  Arena arena({wielding("scimitar, dagger", 1, "without = ['weapon mastery', 'two-weapon fighting']")},
              {foe()});
  arena.turn(arena.member(), {10, 5, 10, 2});
  CHECK(dealt(arena) == 5 + 3 + 2);
  CHECK(arena.battle.turn.bonus_action_used);
}

TEST_CASE("push leaves a foe that is Large or smaller 10 feet more to come") {
  for (const auto& [size, gap] : {std::pair{"large", 70}, {"huge", 60}}) {
    Arena arena({wielding("heavy crossbow")}, {foe(fmt::format("size = '{}'", size))}, {}, 60);
    arena.use(arena.member(), "Heavy crossbow", {10, 5});
    CHECK(gap_between(arena.member(), arena.foe()) == gap);
  }
}

TEST_CASE("push breaks a grapple") {
  const auto grappler =
      foe("actions = [{ name = 'Grab', to_hit = 5, conditions = 'grappled', escape_dc = 20 }]");
  Arena arena({wielding("warhammer")}, {grappler});
  arena.use(arena.foe(), "Grab", {19});
  REQUIRE(arena.member().has(Condition::grappled));
  arena.use(arena.member(), "Warhammer", {10, 5});
  CHECK_FALSE(arena.member().has(Condition::grappled));
}

TEST_CASE("sap gives disadvantage on one attack, before the user's next turn") {
  Arena arena({wielding("longsword")}, {foe()});
  arena.use(arena.member(), "Longsword", {10, 5});
  arena.use(arena.foe(), "Attack", {19, 2});
  CHECK(arena.member().missing_hp() == 0);
  arena.use(arena.foe(), "Attack", {19});
  CHECK(arena.member().missing_hp() == 10);

  arena.use(arena.member(), "Longsword", {10, 5});
  effects_at_turn_start(arena.battle, arena.member());
  CHECK_FALSE(arena.foe().has(Condition::hindered));
}

TEST_CASE("slow takes 10 feet of speed, and no more, until the user's next turn") {
  Arena arena({wielding("whip"), wielding("club")}, {foe()});
  arena.use(arena.member(1), "Club", {10, 1});
  effects_at_turn_start(arena.battle, arena.member(1));
  CHECK(speed_of(arena.foe()) == 30);
  arena.use(arena.member(0), "Whip", {10, 1});
  arena.use(arena.member(1), "Club", {10, 1});
  CHECK(speed_of(arena.foe()) == 20);
}

TEST_CASE("topple calls for a Constitution save against 8 plus the modifier and proficiency") {
  Arena arena({wielding("maul")}, {foe()});
  arena.use(arena.member(), "Maul", {10, 1, 1, 13});
  CHECK_FALSE(arena.foe().has(Condition::prone));
  arena.use(arena.member(), "Maul", {10, 1, 1, 12});
  CHECK(arena.foe().has(Condition::prone));
}

TEST_CASE("nobody topples a foe that only archers will attack before it stands") {
  Arena arena({wielding("maul"), wielding("longbow")}, {foe()});
  arena.member(1).fight.place = 1;
  arena.foe().fight.place = 2;
  arena.use(arena.member(), "Maul", {10, 1, 1});
  CHECK_FALSE(arena.foe().has(Condition::prone));
}

TEST_CASE("vex gives its user alone advantage on one attack against that foe") {
  Arena arena({wielding("rapier"), wielding("rapier")}, {foe()});
  arena.use(arena.member(0), "Rapier", {10, 1});
  arena.use(arena.member(1), "Rapier", {2});
  arena.use(arena.member(0), "Rapier", {2, 3});
  arena.use(arena.member(0), "Rapier", {2});
  CHECK(dealt(arena) == 1 + 3);
}

TEST_CASE("a mastery needs the feature, and there are only so many") {
  CHECK(action_named(*hero("cleric", 1), "Mace").strikes[0].effects.empty());
  const auto paladin = hero("paladin", 1, "weapons = 'longsword, javelin, sling'");
  CHECK(action_named(*paladin, "Javelin").strikes[0].effects.size() == 1);
  CHECK(action_named(*paladin, "Sling").strikes[0].effects.empty());
}

TEST_CASE("in 2024 each attack can draw a weapon to throw") {
  CHECK(action_named(*hero("paladin", 5), "Javelin").strikes[0].count == 2);
  CHECK(action_named(*built("paladin", 5), "Javelin").strikes[0].count == 1);
}

}  // namespace
}  // namespace respite::content::of_2024
