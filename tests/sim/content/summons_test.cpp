// Summons, companions, oozes and spells that outlast a fight, with scripted dice.
#include "engine/combat/lingering.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/healing.hpp"
#include "engine/tactics/actions.hpp"
#include "tests/sim/content/casters.hpp"

namespace respite::content {
namespace {

Creature& ally(Arena& arena, int index) { return *arena.battle.party().listed[index]; }

void next_fight(Arena& arena, int minute) {
  stand_down(arena.battle);
  Encounter encounter = arena.encounter();
  encounter.minute = minute;
  take_places(arena.battle, encounter);
}

TEST_CASE("conjure animals brings two beasts of challenge 1, which go with the caster's concentration") {
  Arena arena({caster("conjure animals")}, {brawler()});
  arena.use(arena.member(), "Conjure animals", {});
  REQUIRE(arena.battle.party().count() == 3);
  CHECK(ally(arena, 1).profile->challenge == 1);
  arena.use(arena.foe(), "Attack", {10, 10}, &arena.member());
  CHECK(arena.battle.party().count() == 3);
  arena.use(arena.foe(), "Attack", {10, 9}, &arena.member());
  CHECK(arena.battle.party().count() == 1);
  CHECK_FALSE(ally(arena, 1).alive());
}

TEST_CASE("the fall of a summons is no death, alarms nobody, and frees its caster's concentration") {
  Arena arena({caster("conjure animals")}, {brawler()});
  arena.use(arena.member(), "Conjure animals", {});
  for (const int wolf : {1, 2}) {
    CHECK(arena.member().fight.concentrating);
    deal(arena.battle, arena.foe(), ally(arena, wolf), {.amount = 100});
  }
  CHECK_FALSE(arena.member().fight.concentrating);
  CHECK_FALSE(arena.battle.party().has_fallen());
  CHECK(arena.battle.party().max_hp == 40);
  CHECK(arena.world.deaths.empty());
  CHECK(arena.world.ledger.drops == 0);
}

TEST_CASE("animate objects brings ten tiny ones that slam at +8 for 1d4+4") {
  Arena arena({caster("animate objects")}, {brawler()});
  arena.use(arena.member(), "Animate objects", {});
  REQUIRE(arena.battle.party().count() == 11);
  arena.turn(ally(arena, 1), {6});
  arena.turn(ally(arena, 2), {7, 4});
  CHECK(arena.foe().hp == 32);
}

TEST_CASE("a party's companions do not fight on alone, and a monster's do") {
  Arena arena({brawler("companions = 'wolf'")}, {brawler("companions = '2 wolves'")});
  REQUIRE(arena.battle.party().count() == 2);
  REQUIRE(arena.battle.foes().count() == 3);
  deal(arena.battle, arena.member(), arena.foe(), {.amount = 40});
  CHECK_FALSE(arena.battle.over);
  arena.fell(0);
  CHECK(arena.battle.over);
}

TEST_CASE("a companion keeps its wounds until a short rest, and stays dead until a long one") {
  Arena arena({brawler("companions = { count = 2, name = 'Hound', hp = 20, ac = 10 }")}, {brawler()});
  deal(arena.battle, arena.foe(), ally(arena, 1), {.amount = 20});
  deal(arena.battle, arena.foe(), ally(arena, 2), {.amount = 7});
  next_fight(arena, 0);
  next_fight(arena, 0);
  REQUIRE(arena.battle.party().count() == 2);
  CHECK(ally(arena, 1).hp == 13);
  for (const RestRole role : {RestRole::short_, RestRole::long_}) {
    stand_down(arena.battle);
    rest_what_is_kept(arena.world.kept_up, arena.member(), role);
    take_places(arena.battle, arena.encounter());
    CHECK(arena.battle.party().count() == (role == RestRole::long_ ? 3 : 2));
    CHECK(ally(arena, 1).hp == 20);
  }
}

TEST_CASE("beasts conjured for an hour come to the next fight with their wounds, while it lasts") {
  const int minute = GENERATE(54, 55);
  Arena arena({caster("conjure animals")}, {brawler()});
  arena.use(arena.member(), "Conjure animals", {});
  deal(arena.battle, arena.foe(), ally(arena, 1), {.amount = 100});
  deal(arena.battle, arena.foe(), ally(arena, 2), {.amount = 7});
  next_fight(arena, minute);
  CHECK(arena.member().fight.concentrating == (minute == 54));
  REQUIRE(arena.battle.party().count() == (minute == 54 ? 2 : 1));
  if (minute == 54) CHECK(ally(arena, 1).missing_hp() == 7);
}

TEST_CASE("a spell of ten minutes lasts for two fights with no time between them") {
  Arena arena({caster("shield of faith"), brawler()}, {brawler()});
  arena.use(arena.member(), "Shield of faith", {}, &arena.member(1));
  next_fight(arena, 0);
  CHECK(arena.member(1).ac == 17);
  SECTION("and no longer") { next_fight(arena, 0); }
  SECTION("while its caster concentrates") { arena.use(arena.foe(), "Attack", {10, 9}, &arena.member()); }
  CHECK(arena.member(1).ac == 15);
}

TEST_CASE("a spell does not outlast its caster's drop between fights") {
  const bool drops = GENERATE(false, true);
  Arena arena({caster("hunters mark", "attacks = [{ to_hit = 30, damage = '5' }]")}, {brawler()});
  arena.use(arena.member(), "Hunter's mark", {});
  stand_down(arena.battle);
  if (drops) {
    drop(arena.world, arena.member());
    heal(arena.world, arena.member(), 10, HealingSource::potion);
  }
  take_places(arena.battle, arena.encounter());
  drops ? arena.use(arena.member(), "Attack", {10}) : arena.use(arena.member(), "Attack", {10, 6});
  CHECK(arena.foe().missing_hp() == (drops ? 5 : 11));
}

TEST_CASE("a borrowed shape goes on to the next fight as it was, but not on a caster") {
  const int target = GENERATE(0, 1);
  Arena arena({caster("polymorph"), brawler()}, {brawler()});
  arena.use(arena.member(), "Polymorph", {}, &arena.member(target));
  arena.member(target).form_hp = 100;
  next_fight(arena, 30);
  CHECK(arena.member(target).form_hp == (target == 1 ? 100 : 0));
  CHECK(arena.member(target).profile->name == (target == 1 ? "Giant ape" : "Hero"));
}

TEST_CASE("a caster gives up a spell from an earlier fight for a better one, but not one of this fight") {
  const auto ogre = creature_with("hp = 200\nattacks = [{ to_hit = 5, damage = '10' }]").profile;
  Arena arena({caster("shield of faith, spirit guardians, sacred flame"), brawler()}, {ogre, ogre});
  arena.use(arena.member(), "Shield of faith", {});
  CHECK(plan_turn(arena.battle, arena.member(), true).action->action->name == "Sacred flame");
  next_fight(arena, 0);
  REQUIRE(arena.member().fight.concentrating);
  CHECK(plan_turn(arena.battle, arena.member(), true).action->action->name == "Spirit guardians");
}

TEST_CASE("a summons is cast against foes that it can get at, and not to finish one off") {
  const auto [foe, wanted] = GENERATE(table<std::string, bool>({
      {"hp = 200\nattacks = [{ to_hit = 5, damage = '30' }]", true},
      {"hp = 1\nattacks = [{ to_hit = 5, damage = '30' }]", false},
      {"hp = 200\ntraits = { flying = true }\nattacks = [{ to_hit = 5, damage = '30', reach = 'ranged' }]",
       false},
  }));
  Arena arena({caster("conjure animals, fire bolt"), brawler()}, {creature_with(foe).profile});
  CHECK((plan_turn(arena.battle, arena.member(), true).action->service == Service::summons) == wanted);
}

TEST_CASE("an ooze splits at slashing damage, down to Small or under 10 hit points") {
  const auto [size, hp, oozes] =
      GENERATE(table<std::string, int, int>({{"large", 45, 3}, {"medium", 45, 2}, {"large", 19, 2}}));
  Arena arena({brawler()},
              {brawler(fmt::format(
                  "size = '{}'\nhp = {}\nimmunities = 'slashing'\ntraits = {{ splits = true }}", size, hp))});
  for (int blow = 0; blow < 4; ++blow) arena.use(arena.member(), "Attack", {10});
  CHECK(arena.battle.foes().count() == oozes);
  CHECK(arena.foe(1).hp == hp / 2);
  CHECK(arena.foe(0).hp == hp / (oozes == 3 ? 4 : 2));
}

TEST_CASE("an ooze of 2024 also splits on becoming bloodied") {
  const bool newer = GENERATE(false, true);
  Arena arena({creature_with("attacks = [{ to_hit = 30, damage = '10 fire' }]").profile},
              {brawler(fmt::format("traits = {{ splits = true, splits_when_bloodied = {} }}", newer))});
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.battle.foes().count() == 1);
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.battle.foes().count() == (newer ? 2 : 1));
  CHECK(arena.foe().hp == (newer ? 10 : 20));
}

TEST_CASE("a faulty summons is refused, with the cause") {
  const auto [keys, cause] = GENERATE(table<std::string, std::string>({
      {"summons = '2 wolff'", "unknown monster"},
      {"summons = '33 wolf'", "at most 32"},
      {"summons = 'wolf', ac = 2", "an effect of its own"},
      {"summons = { monster = 'wolf', hp = 5 }", "hp"},
      {"summons = { name = 'Imp', hp = 5, ac = 5, spellcasting = { dc = 10 } }", "no `spellcasting`"},
  }));
  CHECK_THROWS_WITH(creature_with("actions = [{ name = 'Call', " + keys + " }]"), Catch::Contains(cause));
}

}  // namespace
}  // namespace respite::content
