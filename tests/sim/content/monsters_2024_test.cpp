// The monsters of 2024 with scripted dice. The values are worked out from the stat blocks of SRD 5.2.1,
// against heroes of 40 hp, AC 15 and no modifiers.
#include "engine/combat/lingering.hpp"
#include "tests/sim/content/reading.hpp"
#include "tests/support/arena.hpp"

namespace respite::content {
namespace {

/// Its attack hits on any face but 1, for 5.
std::shared_ptr<const Profile> hero(const std::string& keys = "") {
  return creature_with("attacks = [{ to_hit = 30, damage = '5 slashing' }]\n" + keys).profile;
}

std::shared_ptr<const Profile> foe(std::string_view name) { return monster(name, Edition::of_2024); }

void end_turn(Arena& arena, Creature& creature, Arena::Faces faces) {
  const ScriptedDice script(arena.world.dice, faces);
  effects_at_turn_end(arena.battle, creature);
}

TEST_CASE("a chimera breathes in place of its claw, and claws when it has no breath") {
  Arena arena({hero(), hero()}, {foe("chimera")});
  // Ram and bite miss. DC 15: the first fails and takes 7d8 = 14, the second saves and takes 7.
  arena.turn(arena.foe(), {2, 2, 14, 2, 2, 2, 2, 2, 2, 2, 15});
  CHECK(arena.member(0).hp == 26);
  CHECK(arena.member(1).hp == 33);
  arena.turn(arena.foe(), {4, 2, 2, 8, 3});
  CHECK(arena.member(0).hp == 26 - 7);
}

TEST_CASE("a follow-up is chosen after the attacks, so a kraken swallows whom it has just seized") {
  Arena arena({hero("hp = 200")}, {foe("kraken")});
  // A tentacle hits for 14 and one misses. The restrained hero fails with disadvantage, and takes 13.
  arena.turn(arena.foe(), {2, 1, 1, 1, 1, 1, 1, 20, 20, 1, 1, 1});
  CHECK(arena.member().hp == 200 - 14 - 13);
  CHECK(arena.member().has(Condition::swallowed));
}

TEST_CASE("a purple worm swallows as a bonus action on the turn of its bite") {
  Arena arena({hero()}, {foe("purple worm")});
  arena.turn(arena.foe(), {2, 1, 1, 1, 1, 1, 18});
  CHECK(arena.member().hp == 28);
  CHECK(arena.member().has(Condition::swallowed));
  CHECK_FALSE(arena.member().has(Condition::grappled));
}

TEST_CASE("a mage casts fireball at level 4, and has three reactions for shield and counterspell together") {
  Arena arena({hero()}, {foe("mage")});
  arena.use(arena.foe(), "Fireball", {13, 2, 2, 2, 2, 2, 2, 2, 2, 2});
  CHECK(arena.member().hp == 40 - 18);
  for (int cast = 0; cast < 3; ++cast) {
    CHECK(arena.foe().can_afford(action_named(*arena.foe().profile, "Counterspell")));
    arena.use(arena.foe(), "Shield", {});
  }
  CHECK_FALSE(arena.foe().can_afford(action_named(*arena.foe().profile, "Counterspell")));
}

TEST_CASE("a feature casts its spells with its own timing") {
  CHECK(action_named(*foe("priest"), "Bless").timing == Timing::bonus_action);
  CHECK(action_named(*foe("adult white dragon"), "Fear").timing == Timing::legendary);
}

TEST_CASE("a spell cast at will can be countered, but not one with no components") {
  const auto wizard = hero("[spellcasting]\ndc = 15\nat_will = 'counterspell'");
  Arena lich({wizard}, {foe("lich")});
  // The counterspell of 2014, against level 5: a check of 15, at +5.
  lich.use(lich.foe(), "Fireball", {10});
  CHECK(lich.member().hp == 40);
  Arena golem({wizard}, {foe("stone golem")});
  golem.use(golem.foe(), "Slow", {16});
  CHECK(golem.member().has(Condition::slowed));
}

TEST_CASE("a use of one a round comes back with the turn, and rolls no die") {
  const auto gazer = creature_with("actions = [{ name = 'Glare', uses = '1/round', damage = 3 }]").profile;
  Arena arena({hero()}, {gazer});
  arena.turn(arena.foe(), {});
  CHECK_FALSE(arena.foe().can_afford(gazer->actions.front()));
  arena.turn(arena.foe(), {});
  CHECK(arena.member().hp == 34);
}

TEST_CASE("a goblin warrior deals 1d4 more with advantage") {
  Arena arena({hero()}, {foe("goblin warrior")});
  arena.use(arena.foe(), "Scimitar", {11, 3});
  CHECK(arena.member().hp == 35);
  arena.member().impose(Condition::exposed, 10);
  arena.use(arena.foe(), "Scimitar", {2, 11, 3, 4});
  CHECK(arena.member().hp == 26);
}

TEST_CASE("a goblin boss pulls a lesser goblin into the way of one attack a round") {
  Arena arena({hero()}, {foe("goblin boss"), foe("goblin warrior")});
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.foe(0).missing_hp() == 0);
  CHECK(arena.foe(1).missing_hp() == 5);
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.foe(0).missing_hp() == 5);
}

TEST_CASE("a giant hyena rampages once, after hitting a foe that was bloodied already") {
  Arena arena({hero()}, {foe("giant hyena")});
  arena.member().hp = 24;
  arena.turn(arena.foe(), {10, 1, 1});
  arena.turn(arena.foe(), {2});
  arena.turn(arena.foe(), {10, 1, 1, 10, 1, 1});
  arena.turn(arena.foe(), {10, 1, 1});
  CHECK(arena.member().hp == 4);
}

TEST_CASE("a blood hawk strikes harder at the bloodied") {
  Arena arena({hero()}, {foe("blood hawk")});
  arena.member().hp = 23;
  arena.turn(arena.foe(), {11, 1});
  arena.turn(arena.foe(), {11, 1});
  CHECK(arena.member().hp == 23 - 3 - 5);
}

TEST_CASE("an ankheg has advantage against its own captive, and its ally has none") {
  Arena arena({hero()}, {monster("ankheg", GENERATE(Edition::of_2014, Edition::of_2024)), foe("mastiff")});
  arena.foe().set_uses(action_named(*arena.foe().profile, "Acid spray").costs.front().pool, 0);
  arena.turn(arena.foe(), {1, 10, 1, 1, 1});
  arena.turn(arena.foe(), {1, 2, 10, 1, 1, 1});
  arena.turn(arena.foe(1), {2});
  CHECK(arena.member().hp == 28);
}

TEST_CASE("a stirge that is attached drains 2d4 and makes no attack") {
  Arena arena({hero()}, {foe("stirge")});
  arena.turn(arena.foe(), {10, 1});
  arena.turn(arena.foe(), {3, 4});
  CHECK(arena.member().hp == 40 - 4 - 7);
}

TEST_CASE("paralyzing breath paralyses on a second failure, and a later save still ends it") {
  Arena arena({hero()}, {foe("silver dragon wyrmling")});
  arena.use(arena.foe(), "Paralyzing breath", {12});
  CHECK_FALSE(arena.member().has(Condition::paralyzed));
  CHECK_FALSE(arena.member().can_act());
  end_turn(arena, arena.member(), {12});
  end_turn(arena, arena.member(), {12});
  CHECK(arena.member().has(Condition::paralyzed));
  end_turn(arena, arena.member(), {13});
  CHECK(arena.member().can_act());
}

TEST_CASE("whoever a werewolf has cursed is lost on dropping, and whoever saved is safe from its bite") {
  Arena arena({hero(), hero()}, {foe("werewolf")});
  arena.use(arena.foe(), "Bite", {10, 1, 1, 11}, &arena.member(0));
  arena.use(arena.foe(), "Bite", {10, 1, 1, 12}, &arena.member(1));
  arena.use(arena.foe(), "Bite", {10, 1, 1}, &arena.member(1));
  CHECK(arena.member(1).ailments == 0);
  arena.fell(0);
  arena.fell(1);
  CHECK(arena.member(0).cause == Cause::ailment);
  CHECK(arena.member(1).life == Life::dying);
}

TEST_CASE("a ghost's visage does no harm to one who has saved against it") {
  Arena arena({hero()}, {foe("ghost")});
  arena.use(arena.foe(), "Horrific visage", {13});
  arena.use(arena.foe(), "Horrific visage", {});
  CHECK(arena.member().hp == 40);
}

TEST_CASE("a ghost comes within reach, since its visage wears out") {
  CHECK(foe("ghost")->playbook.routine->name == "Multiattack");
  CHECK_FALSE(foe("ghost")->playbook.aloft);
}

TEST_CASE("a shambling mound engulfs one of the front rank") {
  Arena arena({hero("rank = 'back'"), hero()}, {foe("shambling mound")});
  arena.world.tactics.monster_targets = Targeting::nearest;
  arena.world.tactics.reach_back_rank = 0;
  arena.use(arena.foe(), "Engulf", {14});
  CHECK(arena.member(1).has(Condition::grappled));
}

TEST_CASE("a flesh golem of either edition has disadvantage for a turn after fire") {
  const auto torch = creature_with("attacks = [{ to_hit = 30, damage = '5 fire' }]").profile;
  Arena arena({torch}, {monster("flesh golem", GENERATE(Edition::of_2014, Edition::of_2024))});
  arena.use(arena.member(), "Attack", {10});
  arena.turn(arena.foe(), {19, 2, 19, 2});
  arena.turn(arena.foe(), {2, 2});
  CHECK(arena.member().hp == 40);
}

TEST_CASE("a clay golem of 2024 lowers the maximum by the acid alone, until a long rest") {
  Arena arena({hero()}, {foe("clay golem")});
  arena.use(arena.foe(), "Slam", {6, 3, 7});
  CHECK(arena.member().hp == 40 - 8 - 7);
  CHECK(arena.member().drained == 7);
}

TEST_CASE("a sea hag's glare deals 3d8 above 20 hp, and drops anyone else") {
  Arena arena({hero("hp = 23"), hero()}, {foe("sea hag")});
  arena.member().impose(Condition::frightened, 10);
  arena.use(arena.foe(), "Death glare", {10, 1, 1, 1});
  CHECK(arena.member().hp == 20);
  arena.foe().set_uses(action_named(*arena.foe().profile, "Death glare").costs.front().pool, 1);
  arena.use(arena.foe(), "Death glare", {10});
  CHECK(arena.member().life == Life::dying);
}

TEST_CASE("a pirate captain's riposte turns a blow aside and strikes its dealer") {
  const auto duellist = creature_with("attacks = [{ to_hit = 0, damage = '5 slashing' }]").profile;
  Arena arena({hero(), duellist}, {foe("pirate captain")});
  arena.use(arena.member(1), "Attack", {19, 8, 2, 3});
  CHECK(arena.foe().missing_hp() == 0);
  CHECK(arena.member(1).hp == 31);
}

TEST_CASE("a berserker has advantage once it is bloodied") {
  Arena arena({hero()}, {foe("berserker")});
  arena.foe().hp = 39;
  arena.use(arena.member(), "Attack", {10});
  arena.turn(arena.foe(), {2});
  arena.use(arena.member(), "Attack", {10});
  arena.turn(arena.foe(), {2, 10, 1});
  CHECK(arena.member().hp == 36);
}

TEST_CASE("a will-o'-wisp vanishes after its attack, and strikes next from hiding") {
  Arena arena({hero()}, {foe("will-o'-wisp")});
  arena.turn(arena.foe(), {2});
  CHECK(arena.foe().has(Condition::invisible));
  arena.turn(arena.foe(), {2, 11, 1, 1});
  CHECK(arena.member().hp == 36);
  CHECK(arena.foe().has(Condition::invisible));
}

TEST_CASE("a bloodied troll loses a limb to 15 slashing damage, and the limb fights on") {
  const auto axe = creature_with("attacks = [{ to_hit = 30, damage = '30 slashing' }]").profile;
  Arena arena({axe}, {foe("troll")});
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.battle.foes().count() == 1);
  arena.use(arena.member(), "Attack", {10});
  REQUIRE(arena.battle.foes().count() == 2);
  arena.foe().hp = 1;
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.foe(1).fight.standing);
}

TEST_CASE("nobody turns invisible before foes that all have blindsight") {
  Arena arena({hero("traits = { blindsight = true }")}, {foe("will-o'-wisp")});
  arena.turn(arena.foe(), {2});
  CHECK_FALSE(arena.foe().has(Condition::invisible));
}

TEST_CASE("a dragon's invisibility ends when it casts a spell or breathes, though it rolls no attack") {
  Arena arena({hero("hp = 400")}, {foe("ancient blue dragon")});
  arena.use(arena.foe(), "Cloaked flight", {});
  arena.use(arena.foe(), "Cloaked flight", {});
  REQUIRE(arena.foe().has(Condition::invisible));
  arena.use(arena.foe(), "Shatter", {1, 1, 1, 1, 1});
  CHECK_FALSE(arena.foe().has(Condition::invisible));
  arena.use(arena.foe(), "Cloaked flight", {});
  arena.use(arena.foe(), "Lightning breath", {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1});
  CHECK_FALSE(arena.foe().has(Condition::invisible));
}

TEST_CASE("a cure for blindness frees nobody from a gullet") {
  const auto healer = hero(
      "actions = [{ name = 'Cure', cures = 'blinded' }, { name = 'Heal', healing = 1, cures = 'blinded' }]");
  Arena arena({healer}, {foe("purple worm")});
  arena.turn(arena.foe(), {2, 1, 1, 1, 1, 1, 18});
  for (const char* const cure : {"Cure", "Heal"}) {
    arena.use(arena.member(), cure, {});
    CHECK(arena.member().has(Condition::swallowed));
  }
}

TEST_CASE("a lycanthrope has the size of its hybrid form") {
  for (const char* const name : {"werewolf", "weretiger", "werebear"}) CHECK(foe(name)->size == Size::large);
}

TEST_CASE("renamed monsters answer to their names of 2014") {
  CHECK(foe("goblins")->name == "Goblin warrior");
  CHECK(foe("thug")->name == "Tough");
  CHECK(foe("incubus")->name == "Incubus");
  CHECK(bestiary(Edition::of_2024).find("orc") == nullptr);
}

TEST_CASE("faults in follow-ups and spellcasting features are named") {
  const std::string claw = "actions = [{ name = 'Claw', to_hit = 1, damage = 1 }]\n";
  CHECK_THROWS_WITH(creature_with(claw + "multiattack = 'claw, claw or roar'"), Says("roar"));
  CHECK_THROWS_WITH(creature_with(claw + "multiattack = ['claw, claw or claw', '2 claw, claw or claw']"),
                    Says("only one choice"));
  CHECK_THROWS_WITH(creature_with("actions = [{ name = 'Roar', timing = 'follow-up', damage = 1 }]"),
                    Says("multiattack"));
  const auto casting = [](const std::string& keys) { creature_with("[spellcasting]\ndc = 12\n" + keys); };
  CHECK_THROWS_WITH(casting("at_will = 'fireball (level 12)'"), Says("9"));
  CHECK_THROWS_WITH(casting("at_will = 'fireball (level 2)'"), Says("its own level"));
  CHECK_THROWS_WITH(casting("slots = [1]\nspells = 'bless (level 2)'"), Says("slot"));
  CHECK_THROWS_WITH(casting("features = [{ name = 'Aid' }]"), Says("needs `spells`"));
  CHECK_THROWS_WITH(casting("features = [{ name = 'Aid', timing = 'aura', spells = 'bless' }]"),
                    Says("bonus-action"));
}

}  // namespace
}  // namespace respite::content
