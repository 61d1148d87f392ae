// Spells that guard, free or wall off, with scripted dice, and when they are cast.
#include "engine/combat/retreat.hpp"
#include "engine/harm/d20.hpp"
#include "engine/harm/damage.hpp"
#include "tests/sim/content/casters.hpp"

namespace respite::content {
namespace {

TEST_CASE("dispel magic ends a spell of its level, and a higher one on a check of 10 plus that level") {
  Arena arena({caster("dispel magic, fire bolt"), bruiser()},
              {caster("hold person, hold monster", "hp = 200"), bruiser()});
  CHECK(intent(arena, arena.member()) == "Fire bolt");
  const int face = GENERATE(0, 11, 12);
  arena.use(arena.foe(), face == 0 ? "Hold person" : "Hold monster", {1}, &arena.member(1));
  if (face == 0) CHECK(intent(arena, arena.member()) == "Dispel magic");
  face == 0 ? arena.use(arena.member(), "Dispel magic", {})
            : arena.use(arena.member(), "Dispel magic", {face});
  CHECK(arena.member(1).has(Condition::paralyzed) == (face == 11));
}

TEST_CASE("dispel magic ends a foe's own spell, and not a friend's") {
  Arena arena({caster("dispel magic"), caster("haste")}, {caster("spirit guardians")});
  arena.use(arena.member(1), "Haste", {});
  arena.use(arena.foe(), "Spirit guardians", {20, 1, 1, 1, 20, 20});
  arena.use(arena.member(), "Dispel magic", {});
  CHECK_FALSE(arena.foe().fight.concentrating);
  CHECK(arena.member(1).fight.concentrating);
}

TEST_CASE("nobody dispels what a foe casts at will") {
  const std::string how = GENERATE("at_will = 'blur'", "daily = { blur = 1 }");
  Arena arena({caster("dispel magic"), bruiser()}, {bruiser("spellcasting = { dc = 10, " + how + " }")});
  arena.use(arena.foe(), "Blur", {});
  CHECK(intent(arena, arena.member()) == (how.starts_with("daily") ? "Dispel magic" : ""));
}

TEST_CASE("a cure that is a bonus action frees a friend in a fight") {
  Arena arena({caster("lesser restoration, fire bolt", "edition = 2024"), bruiser()},
              {caster("hold person"), bruiser()});
  CHECK(intent(arena, arena.member()) == "Fire bolt");
  arena.use(arena.foe(), "Hold person", {1}, &arena.member(1));
  CHECK(intent(arena, arena.member()) == "Fire bolt + Lesser restoration");
  arena.use(arena.member(), "Lesser restoration", {});
  CHECK(arena.member(1).can_act());
}

TEST_CASE("aura of life keeps the maximum whole, and gets the fallen up on their turn") {
  Arena arena({caster("aura of life, fire bolt", "edition = 2024"), bruiser()}, {bruiser(), bruiser()});
  CHECK(intent(arena, arena.member()) == "Fire bolt");
  arena.fell(1);
  arena.use(arena.member(), "Aura of life", {});
  lose_maximum(arena.world, arena.member(1), event::Lessening{}, 10, Cause::drained);
  CHECK(arena.member(1).max_hp == 200);
  CHECK(arena.member().resistances.has(DamageType::necrotic));
  arena.world.tactics.retreat = Retreat::never;
  arena.turn(arena.member(1), {10});
  CHECK(arena.member(1).hp == 1);
  CHECK(arena.foe().hp == 170);
}

TEST_CASE("wall of force shuts a foe away with no save, while there are others to fight") {
  const int foes = GENERATE(1, 2);
  Arena arena({caster("wall of force, fire bolt"), bruiser(), bruiser()}, Arena::Profiles(foes, bruiser()));
  CHECK(intent(arena, arena.member()) == (foes == 2 ? "Wall of force" : "Fire bolt"));
  arena.use(arena.member(), "Wall of force", {});
  arena.turn(arena.foe(), {});
}

TEST_CASE("misty step gets out of a grip") {
  const auto squeezer = creature_with(
                            "hp = 200\nattacks = [{ to_hit = 30, damage = '1', conditions = 'grappled, "
                            "restrained', ongoing = '10', escape_dc = 20 }]")
                            .profile;
  Arena arena({caster("misty step, fire bolt"), bruiser()}, {squeezer});
  arena.battle.desperate = true;
  CHECK(intent(arena, arena.member()) == "Fire bolt");
  arena.use(arena.foe(), "Attack", {10});
  CHECK(intent(arena, arena.member()) == "Fire bolt + Misty step");
  arena.use(arena.member(), "Misty step", {});
  CHECK(arena.member().conditions.empty());
}

TEST_CASE("misty step adds 30 feet to a retreat, and draws no opportunity attack") {
  Arena arena({caster("misty step")}, {bruiser()});
  arena.battle.retreating = true;
  arena.battle.set_apart(true);
  arena.turn(arena.member(), {});
  CHECK(gap_between(arena.member(), arena.foe()) == 90);
  CHECK(arena.member().uses[2] == 0);
}

TEST_CASE("spike growth cuts those who have ground to cross") {
  const int distance = GENERATE(0, 120);
  Arena arena({caster("spike growth")}, {brawler(), brawler("traits = { flying = true }")}, {}, distance);
  CHECK(intent(arena, arena.member()) == (distance > 0 ? "Spike growth" : ""));
  if (distance == 0) return;
  arena.use(arena.member(), "Spike growth", {});
  arena.turn(arena.foe(0), {4, 4, 4, 4});
  arena.turn(arena.foe(1), {});
  CHECK(arena.foe(0).hp == 24);
  CHECK_FALSE(arena.member().fight.concentrating);
}

TEST_CASE("sanctuary turns an attacker that fails its save, until its bearer attacks") {
  Arena arena({brawler(), caster("sanctuary")}, {brawler()});
  arena.use(arena.member(1), "Sanctuary", {}, &arena.member());
  arena.turn(arena.foe(), {15, 10});
  arena.turn(arena.foe(), {14, 10});
  CHECK(arena.member(0).hp == 35);
  CHECK(arena.member(1).hp == 35);
  arena.fell(1);
  arena.turn(arena.foe(), {14});
  arena.use(arena.member(), "Attack", {10});
  arena.turn(arena.foe(), {10});
  CHECK(arena.member(0).hp == 30);
}

TEST_CASE("sanctuary is for one whom a blow before their turn would drop") {
  Arena arena({caster("sanctuary, fire bolt", "rank = 'back'"), bruiser()}, {bruiser()});
  {
    const ScriptedDice script(arena.world.dice, {20, 1, 10});
    roll_initiative(arena.battle);
  }
  CHECK(intent(arena, arena.member()) == "Fire bolt");
  arena.member(1).hp = 20;
  CHECK(intent(arena, arena.member()) == "Fire bolt + Sanctuary");
}

TEST_CASE("warding bond gives +1 and resistance, and its caster takes the same damage until it drops") {
  Arena arena({bruiser(), caster("warding bond", "rank = 'back'")}, {bruiser()});
  CHECK(intent(arena, arena.member(1)).empty());
  arena.member().hp = 16;
  CHECK(intent(arena, arena.member(1)) == "Warding bond");
  arena.use(arena.member(1), "Warding bond", {});
  CHECK(arena.member().ac == 16);
  {
    const ScriptedDice script(arena.world.dice, {14});
    CHECK(saving_throw(arena.world, arena.member(), Ability::wisdom, 15));
  }
  arena.use(arena.foe(), "Attack", {10});
  CHECK(arena.member(0).hp == 1);
  CHECK(arena.member(1).hp == 25);
  arena.fell(1);
  CHECK(arena.member().ac == 15);
}

TEST_CASE("protection from evil and good hampers a fiend, and not a giant") {
  const bool fiend = GENERATE(false, true);
  Arena arena(
      {bruiser(), caster("protection from evil and good", "rank = 'back'")},
      {bruiser(
          std::string("actions = [{ name = 'Glare', save = 'wis 15', conditions = 'frightened' }]\ntype = ") +
          (fiend ? "'fiend'" : "'giant'"))});
  CHECK(intent(arena, arena.member(1)).empty() == !fiend);
  arena.use(arena.member(1), "Protection", {}, &arena.member());
  fiend ? arena.use(arena.foe(), "Attack", {10, 1}) : arena.use(arena.foe(), "Attack", {10});
  CHECK(arena.member().missing_hp() == (fiend ? 0 : 30));
  fiend ? arena.use(arena.foe(), "Glare", {}, &arena.member())
        : arena.use(arena.foe(), "Glare", {1}, &arena.member());
  CHECK(arena.member().has(Condition::frightened) == !fiend);
}

TEST_CASE("protection from energy is cast against the type that the foes deal") {
  const std::string type = GENERATE("cold", "fire", "poison");
  Arena arena({bruiser(), caster("protection from energy", "rank = 'back'")},
              {creature_with("hp = 200\nattacks = [{ to_hit = 30, damage = '30 " + type + "' }]").profile});
  arena.turn(arena.member(1), {});
  arena.use(arena.foe(), "Attack", {10});
  CHECK(arena.member().missing_hp() == (type == "poison" ? 30 : 15));
}

}  // namespace
}  // namespace respite::content
