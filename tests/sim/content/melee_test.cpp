// Features that turn on who is within reach of whom, with scripted dice.
#include "tests/sim/content/casters.hpp"
#include "tests/sim/content/characters/building.hpp"

namespace respite::content {
namespace {

TEST_CASE("uncanny dodge halves a drain with the damage") {
  Arena arena(
      {built("rogue", 5)},
      {creature_with("hp = 50\nattacks = [{ to_hit = 30, damage = '9 necrotic', knacks = 'drains-max' }]")
           .profile});
  arena.use(arena.foe(), "", {10});
  CHECK(arena.member().drained == 4);
}

TEST_CASE("pack tactics does not help a shot at one who has no foe beside it") {
  const auto archer = creature_with(
                          "hp = 50\ntraits = { pack_tactics = true }\n"
                          "attacks = [{ to_hit = 0, damage = '5', reach = 'ranged' }]\nrank = 'back'")
                          .profile;
  Arena arena({bruiser("rank = 'back'"), bruiser()}, {archer, bruiser()});
  arena.battle.round = 2;
  arena.use(arena.foe(), "", {2}, &arena.member(0));
  arena.use(arena.foe(), "", {2, 19}, &arena.member(1));
  CHECK(arena.member(0).hp == 200);
  CHECK(arena.member(1).hp == 195);
}

TEST_CASE("a strike that reels draws its target 25 feet nearer") {
  const auto roper = creature_with(
                         "hp = 50\nattacks = [{ to_hit = 30, damage = '1', reach = 'ranged', "
                         "conditions = 'grappled', knacks = 'reels' }]")
                         .profile;
  Arena arena({bruiser()}, {roper}, {}, 60);
  arena.use(arena.foe(), "", {10}, &arena.member());
  CHECK(gap_between(arena.foe(), arena.member()) == 35);
}

TEST_CASE("a healer raises whoever is nearest death") {
  Arena arena({bruiser(), bruiser(), caster("healing word")}, {bruiser()});
  arena.world.tactics.retreat = Retreat::never;
  arena.world.tactics.first_aid = false;
  arena.fell(0);
  arena.fell(1);
  arena.member(1).failures = 2;
  arena.turn(arena.member(2), {4});
  CHECK(arena.member(1).up());
  CHECK_FALSE(arena.member(0).up());
}

TEST_CASE("a runner who must first stand loses half of its speed") {
  const bool prone = GENERATE(false, true);
  Arena arena({bruiser()}, {bruiser()}, {}, 60);
  arena.battle.retreating = true;
  arena.member().fight.prone = prone;
  arena.member().refresh();
  arena.turn(arena.member(), {});
  CHECK(arena.member().fight.advanced == (prone ? -45 : -60));
}

TEST_CASE("an area passes over those whom its `unless` names") {
  const auto wave = creature_with(
                        "hp = 50\nactions = [{ name = 'Whelm', aim = 'engaged', targets = 2, "
                        "unless = 'restrained', damage = '5' }]")
                        .profile;
  Arena arena({bruiser("conditions = 'restrained'"), bruiser()}, {wave});
  arena.use(arena.foe(), "Whelm", {});
  CHECK(arena.member(0).hp == 200);
  CHECK(arena.member(1).hp == 195);
}

TEST_CASE("nobody casts heat metal on armor that is hot already") {
  const auto mephit = caster("heat metal, fire bolt");
  Arena arena({bruiser("metal_armor = true")}, {mephit, mephit});
  CHECK(intent(arena, arena.foe(1)) == "Heat metal");
  arena.use(arena.foe(0), "Heat metal", {1, 1});
  CHECK(intent(arena, arena.foe(1)) == "Fire bolt");
}

TEST_CASE("a monk whom the next blows would fell takes patient defense in place of a flurry") {
  Arena arena({built("monk", 5), bruiser()}, {bruiser(), bruiser()});
  CHECK(intent(arena, arena.member()) == "Spear + Flurry of blows");
  arena.member().hp = 10;
  CHECK(intent(arena, arena.member()) == "Spear + Patient defense");
}

TEST_CASE("a character whom a heated body would drop does not strike it by hand") {
  Arena arena({built("monk", 5), bruiser()},
              {creature_with("hp = 200\nattacks = [{ to_hit = 0, damage = '1' }]\n"
                             "actions = [{ name = 'Heat', timing = 'when-touched', damage = '5 fire' }]")
                   .profile});
  CHECK(intent(arena, arena.member()).starts_with("Spear"));
  arena.member().hp = 5;
  CHECK(intent(arena, arena.member()).starts_with("Dart"));
}

}  // namespace
}  // namespace respite::content
