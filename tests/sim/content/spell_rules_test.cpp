// Spells and class features with scripted dice. The values are worked out from the SRD.
#include "engine/combat/lingering.hpp"
#include "engine/combat/spending.hpp"
#include "engine/harm/healing.hpp"
#include "tests/sim/content/casters.hpp"

namespace respite::content {
namespace {

TEST_CASE(
    "haste gives 2 AC, one more attack and advantage on Dexterity saves, while the caster concentrates") {
  Arena arena({brawler(), caster("haste")}, {brawler()});
  arena.use(arena.member(1), "Haste", {});
  CHECK(arena.member().ac == 17);
  arena.turn(arena.member(), {10, 10});
  CHECK(arena.foe().hp == 30);
  {
    const ScriptedDice script(arena.world.dice, {3, 15});
    CHECK(saving_throw(arena.world, arena.member(), Ability::dexterity, 15));
  }
  arena.use(arena.foe(), "Attack", {10, 9}, &arena.member(1));
  CHECK(arena.member().ac == 15);
  arena.turn(arena.member(), {10});
}

TEST_CASE("blindsight sees through blur, but not through a holy aura") {
  const auto priest =
      creature_with("spellcasting = { level = 17, dc = 15, at_will = 'blur, holy aura' }").profile;
  Arena arena({priest}, {brawler("traits = { blindsight = true }")});
  arena.use(arena.member(), "Blur", {});
  arena.use(arena.foe(), "Attack", {1});
  arena.use(arena.member(), "Holy aura", {});
  arena.use(arena.foe(), "Attack", {19, 1});
  CHECK(arena.member().hp == 40);
}

TEST_CASE("confusion rolls a d10 on each turn, until a save at the end of one") {
  Arena arena({caster("confusion")}, {brawler(), brawler()});
  arena.use(arena.member(), "Confusion", {14, 15});
  CHECK_FALSE(arena.foe(1).has(Condition::confused));
  arena.turn(arena.foe(), {6, 14});
  arena.turn(arena.foe(), {7, 10, 14});
  CHECK(arena.foe(1).hp == 35);
  CHECK(arena.member().hp == 40);
  // It acts as it likes; the caster keeps concentration, and then it saves.
  arena.turn(arena.foe(), {9, 10, 10, 15});
  CHECK(arena.member().hp == 35);
  CHECK_FALSE(arena.foe().has(Condition::confused));
}

TEST_CASE("a dominated foe attacks its own side, and saves again when it is hurt") {
  Arena arena({caster("dominate person"), brawler()}, {brawler(), brawler()});
  arena.use(arena.member(), "Dominate person", {50, 14});
  arena.turn(arena.foe(), {10});
  CHECK(arena.foe(1).hp == 35);
  arena.use(arena.member(1), "Attack", {10, 14}, &arena.foe());
  CHECK(arena.foe().has(Condition::dominated));
  arena.use(arena.member(1), "Attack", {10, 15}, &arena.foe());
  CHECK_FALSE(arena.foe().has(Condition::dominated));
}

TEST_CASE("a banished foe neither acts nor can be reached, and returns when concentration ends") {
  Arena arena({caster("banishment"), brawler()}, {brawler(), brawler()});
  arena.use(arena.member(), "Banishment", {14});
  arena.turn(arena.foe(), {});
  arena.turn(arena.member(1), {10});
  CHECK(arena.foe().hp == 40);
  CHECK(arena.foe(1).hp == 35);
  arena.turn(arena.foe(1), {10, 9});
  CHECK(arena.foe().can_act());
}

TEST_CASE("nobody banishes or entrances the last foe") {
  const std::string spell = GENERATE("banishment", "hypnotic pattern");
  const int foes = GENERATE(1, 3);
  const auto champion = creature_with("attacks = [{ to_hit = 30, damage = '50' }]").profile;
  Arena arena({caster(spell), champion}, Arena::Profiles(foes, brawler("hp = 400")));
  arena.world.tactics.rationing = Rationing::none;
  ration(arena.battle, {});
  take_turn(arena.battle, arena.member());
  CHECK((arena.member().pools_left == Creature(*arena.member().profile).pools_left) == (foes == 1));
}

TEST_CASE("counterspell stops a spell of its level, and a higher one on a check of 10 plus that level") {
  Arena arena({caster("counterspell")}, {caster("fireball, cone of cold")});
  SECTION("its own level") {
    arena.use(arena.foe(), "Fireball", {});
    CHECK(arena.member().uses[3] == 0);
    CHECK(arena.foe().uses[3] == 0);
    CHECK(arena.member().hp == 40);
  }
  SECTION("a higher one") {
    arena.member().set_uses(4, 0);
    arena.member().set_uses(5, 0);
    const bool stopped = GENERATE(true, false);
    // At +3, a 12 makes DC 15. Otherwise the save fails and 8d8 come to 8.
    stopped ? arena.use(arena.foe(), "Cone of cold", {12})
            : arena.use(arena.foe(), "Cone of cold", {11, 1, 1, 1, 1, 1, 1, 1, 1, 1});
    CHECK(arena.member().hp == (stopped ? 40 : 32));
  }
}

TEST_CASE("death ward leaves 1 hp in place of the first drop only") {
  Arena arena({caster("death ward")}, {brawler()});
  arena.use(arena.member(), "Death ward", {});
  deal(arena.battle, arena.foe(), arena.member(), {.amount = 100});
  CHECK(arena.member().hp == 1);
  CHECK(arena.member().record.drops == 0);
  deal(arena.battle, arena.foe(), arena.member(), {.amount = 1});
  CHECK(arena.member().life == Life::dying);
}

TEST_CASE("magic resistance gives advantage against spells and other magic, and not against a breath") {
  const auto resistant = brawler("type = 'undead'\nchallenge = 5\ntraits = { magic_resistance = true }");
  Arena arena({caster("web"), built("cleric", 2), monster("hell hound")}, {resistant});
  arena.use(arena.member(0), "Web", {1, 15});
  arena.use(arena.member(1), "Turn undead", {1, 20});
  CHECK(arena.foe().conditions.empty());
  arena.use(arena.member(2), "Fire breath", {1, 1, 1, 1, 1, 1, 1});
  CHECK(arena.foe().hp == 34);
}

TEST_CASE("turn undead takes one save, whether it destroys or turns") {
  Arena arena({built("cleric", 5)}, {monster("skeleton"), monster("skeleton"), monster("ghoul")});
  arena.use(arena.member(), "Turn undead", {20, 1, 1});
  CHECK(arena.foe(0).can_act());
  CHECK_FALSE(arena.foe(1).alive());
  CHECK(arena.foe(2).has(Condition::incapacitated));
}

TEST_CASE("a blast is aimed around foes that are entranced") {
  Arena arena({caster("hypnotic pattern, fireball")}, {brawler(), brawler()});
  arena.use(arena.member(), "Hypnotic pattern", {1, 20});
  arena.use(arena.member(), "Fireball", {1, 1, 1, 1, 1, 1, 1, 1, 1});
  CHECK(arena.foe(0).hp == 40);
  CHECK(arena.foe(1).hp == 32);
}

TEST_CASE("nobody spends fire on a red dragon") {
  Arena arena({caster("wall of fire, fire bolt")}, {monster("young red dragon")});
  arena.world.tactics.retreat = Retreat::never;
  arena.turn(arena.member(), {});
  CHECK(arena.member().has(Condition::dodging));
}

TEST_CASE("nobody casts spirit guardians over a friend's") {
  Arena arena({brawler()}, {caster("spirit guardians"), caster("spirit guardians")});
  arena.turn(arena.foe(0), {1, 1, 1, 1, 1, 1});
  arena.turn(arena.foe(1), {});
  CHECK(arena.member().hp == 35);
}

TEST_CASE("a rogue cannot hide in a monster's grip") {
  Arena arena({brawler(), built("rogue", 2)}, {brawler()});
  CHECK(is_timely(arena.battle, arena.member(1), When::unengaged));
  arena.member(1).impose(Condition::grappled, 10);
  CHECK_FALSE(is_timely(arena.battle, arena.member(1), When::unengaged));
}

TEST_CASE("heat metal burns one wearer of metal, on each of the caster's turns") {
  Arena arena({brawler(), brawler("metal_armor = true"), brawler("metal_armor = true")},
              {caster("heat metal")});
  arena.use(arena.foe(), "Heat metal", {2, 3});
  arena.foe().set_uses(3, 0);
  arena.turn(arena.foe(), {4, 4});
  CHECK(arena.member(0).hp == 40);
  CHECK(arena.member(1).hp == 27);
  CHECK(arena.member(2).hp == 40);
}

TEST_CASE("blessed healer heals the cleric only for healing another") {
  Arena arena({built("cleric", 6), brawler()}, {brawler()});
  arena.member(0).hp = arena.member(1).hp = 10;
  const int healed = 1 + modifier(arena.member().score(Ability::wisdom)) + 3;
  arena.use(arena.member(), "Healing word", {1}, &arena.member(0));
  CHECK(arena.member(0).hp == 10 + healed);
  arena.use(arena.member(), "Healing word", {1}, &arena.member(1));
  CHECK(arena.member(0).hp == 10 + healed + 3);
}

TEST_CASE("a cleric keeps its last slot for revivify, while it has the diamonds") {
  const auto profile = built("cleric", 5);
  Creature cleric(*profile);
  CHECK(kept_for_revival(cleric) == 0);
  cleric.set_uses(3, 1);
  CHECK(kept_for_revival(cleric) == 1U << 3);
  cleric.set_uses(*find_pool(*profile, "Revivify components"), 0);
  CHECK(kept_for_revival(cleric) == 0);
}

}  // namespace
}  // namespace respite::content
