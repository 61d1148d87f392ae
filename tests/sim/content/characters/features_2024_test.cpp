// The class features of 2024 with scripted dice. The values are worked out from the text of SRD 5.2.1.
#include "engine/battle/effects.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/spending.hpp"
#include "engine/harm/dying.hpp"
#include "engine/tactics/actions.hpp"
#include "engine/tactics/rationing.hpp"
#include "tests/sim/content/characters/heroes_2024.hpp"

namespace respite::content::of_2024 {
namespace {

void roll_death_save(Arena& arena, Arena::Faces faces) {
  const ScriptedDice script(arena.world.dice, faces);
  death_save(arena.world, arena.member());
}

bool saves(Arena& arena, int dc, Arena::Faces faces) {
  const ScriptedDice script(arena.world.dice, faces);
  return saving_throw(arena.world, arena.member(), Ability::intelligence, dc);
}

void finish_short_rest(Arena& arena) {
  set_off_by(arena.world, arena.member(), event::RestEnded{arena.member(), 0, RestRole::short_, 0});
}

TEST_CASE("a frenzy adds dice to the first reckless hit of a raging turn, and tires nobody") {
  Arena arena({hero("barbarian", 5)}, {foe()});
  arena.use(arena.member(), "Greataxe", {10, 1, 4, 1, 1});
  CHECK(dealt(arena) == 4 + 3);
  arena.use(arena.member(), "Rage", {});
  arena.use(arena.member(), "Greataxe", {10, 1, 4, 6, 6, 10, 1, 4});
  CHECK(dealt(arena) == 7 + 2 * (4 + 3 + 2) + 12);
  stand_down(arena.battle);
  CHECK(arena.member().exhaustion == 0);
}

TEST_CASE("being incapacitated ends a rage, until level 15") {
  const auto stunner = foe("actions = [{ name = 'Stun', conditions = 'stunned' }]");
  for (const int level : {14, 15}) {
    Arena arena({hero("barbarian", level, "without = 'retaliation'")}, {stunner});
    arena.use(arena.member(), "Rage", {});
    CHECK(immunities_of(arena.battle, arena.member()).has(Condition::charmed));
    arena.use(arena.foe(), "Attack", {19});
    CHECK(arena.member().missing_hp() == 5);
    arena.use(arena.foe(), "Stun", {});
    CHECK(arena.member().has(Condition::raging) == (level == 15));
  }
}

TEST_CASE("a brutal strike trades the advantage of one attack for 1d10, unless the foe is hard to hit") {
  Arena arena({hero("barbarian", 9)}, {foe()});
  arena.use(arena.member(), "Greataxe", {10, 4, 9, 1, 10, 4});
  CHECK(dealt(arena) == 2 * (4 + 3) + 9);
  Arena armored({hero("barbarian", 9)}, {foe("ac = 25")});
  armored.use(armored.member(), "Greataxe", {1, 1, 1, 1});
  CHECK(dealt(armored) == 0);
}

TEST_CASE("relentless rage leaves twice the level in hit points, at DC 10 and then 15") {
  Arena arena({hero("barbarian", 11)}, {foe()});
  arena.use(arena.member(), "Rage", {});
  for (const auto& [face, hp] : {std::pair{3, 22}, {7, 0}}) {
    const ScriptedDice script(arena.world.dice, {face});
    arena.fell(0);
    CHECK(arena.member().hp == hp);
  }
}

TEST_CASE("persistent rage gives back every rage, once") {
  Arena arena({hero("barbarian", 15)}, {foe()});
  for (const int rages : {5, 0}) {
    leave(arena.member(), "rage", 0);
    start_fight(arena);
    CHECK(left(arena.member(), "rage") == rages);
  }
}

TEST_CASE("the use that a short rest will bring back is counted in a fight's share") {
  Arena arena({hero("barbarian", 1)}, {foe()});
  const PoolMask rage = PoolMask{1} << pool_named(*arena.member().profile, "rage");
  const auto held_back = [&](int fights_until_short_rest) {
    const Encounter day{.fights_until_short_rest = fights_until_short_rest, .fights_until_long_rest = 6};
    return (ration_for(arena.battle, arena.member(), day, {.weight = 1}).exhausted & rage) != 0;
  };
  CHECK(held_back(6));
  CHECK_FALSE(held_back(2));
}

TEST_CASE("superior inspiration and perfect focus top up at initiative") {
  Arena bard({hero("bard", 18)}, {foe()});
  leave(bard.member(), "inspiration", 1);
  start_fight(bard);
  CHECK(left(bard.member(), "inspiration") == 2);

  Arena monk({hero("monk", 15)}, {foe()});
  leave(monk.member(), "uncanny metabolism", 0);
  leave(monk.member(), "focus", 3);
  start_fight(monk);
  CHECK(left(monk.member(), "focus") == 4);
}

TEST_CASE("divine spark heals dice plus Wisdom, at their highest from level 17") {
  Arena arena({hero("cleric", 7), hero("cleric", 17)}, {foe()});
  arena.member(1).hp = 1;
  arena.use(arena.member(), "Divine spark", {2, 5}, &arena.member(1));
  CHECK(arena.member(1).hp == 1 + 7 + 3);
  arena.member(0).hp = 1;
  arena.use(arena.member(1), "Divine spark", {}, &arena.member(0));
  CHECK(arena.member(0).hp == 1 + 24 + 3);
}

TEST_CASE("sear undead burns those who fail, and leaves them turned") {
  Arena arena({hero("cleric", 5)}, {foe("type = 'undead'"), foe("type = 'undead'")});
  arena.use(arena.member(), "Turn undead", {13, 1, 2, 3, 14});
  CHECK((dealt(arena, 0) == 6 && arena.foe(0).has(Condition::incapacitated)));
  CHECK((dealt(arena, 1) == 0 && arena.foe(1).can_act()));
}

TEST_CASE("divine intervention takes no slot and no diamond") {
  const auto cleric = hero("cleric", 10);
  const Action& raising = action_named(*cleric, "Raise dead (divine intervention)");
  REQUIRE(raising.costs.size() == 1);
  CHECK(raising.costs[0].pool == pool_named(*cleric, "divine intervention"));
}

TEST_CASE("disciple of life adds only to a spell that takes a slot") {
  const auto cleric = hero("cleric", 3, "feats = 'magic initiate (cleric)'");
  std::vector<int> bonuses;
  for (const Action& casting : cleric->actions)
    if (casting.name == "Healing word") bonuses.push_back(casting.strikes[0].effects[0].healing.bonus);
  CHECK(bonuses == std::vector{3 + 2 + 1, 3 + 2 + 2, 3});
}

TEST_CASE("wild shape gives the level in temporary hit points, and wild resurgence a slot") {
  Arena arena({hero("druid", 6)}, {foe()});
  start_fight(arena);
  CHECK((arena.member().temp_hp == 6 && left(arena.member(), "wild shape") == 2));
  for (const int slots : {1, 0}) {
    arena.member().set_uses(1, 0);
    start_fight(arena);
    CHECK((arena.member().uses[1] == slots && left(arena.member(), "wild shape") == 1));
  }
}

TEST_CASE("land's aid harms and heals by 2d6") {
  Arena arena({hero("druid", 3)}, {foe()});
  arena.member().hp = 1;
  arena.use(arena.member(), "Land's aid", {13, 3, 4, 5, 6});
  CHECK(dealt(arena) == 7 / 2);
  CHECK(arena.member().hp == 1 + 11);
}

TEST_CASE("indomitable adds the fighter's level, to a death save too") {
  Arena arena({hero("fighter", 9)}, {foe()});
  CHECK(saves(arena, 20, {2, 8}));
  CHECK_FALSE(saves(arena, 20, {2}));
  leave(arena.member(), "indomitable", 1);
  arena.fell(0);
  roll_death_save(arena, {5, 2});
  CHECK((arena.member().successes == 1 && arena.member().failures == 0));
}

TEST_CASE("an action surge casts no spell") {
  const Arena arena({hero("fighter", 2, "spellcasting = { level = 17, dc = 19, at_will = 'fire bolt' }")},
                    {foe()});
  CHECK(plan_turn(arena.battle, arena.world.party[0], true).action->action->name == "Fire bolt");
  CHECK(plan_action_surge(arena.battle, arena.world.party[0]).action->action->name == "Longsword");
}

TEST_CASE("studied attacks gives advantage after a miss") {
  Arena arena({hero("fighter", 13, "without = 'heroic warrior'")}, {foe()});
  arena.use(arena.member(), "Longsword", {2, 2, 10, 5, 2});
  CHECK(dealt(arena) == 5 + 3);
}

TEST_CASE("a heroic warrior rolls one miss again each turn, whatever its species") {
  Arena arena({hero("fighter", 10)}, {foe()});
  arena.use(arena.member(), "Longsword", {2, 10, 5, 2});
  CHECK(dealt(arena) == 5 + 3);
  const auto human = built("fighter", 10, "edition = 2024");
  CHECK(human->pools[human->trait_pools[Trait::heroic_inspiration]].recharge == Recharge::roll);
}

TEST_CASE("a survivor makes death saves with advantage, and gets up on an 18") {
  Arena arena({hero("fighter", 18)}, {foe()});
  arena.fell(0);
  roll_death_save(arena, {1, 17});
  CHECK(arena.member().successes == 1);
  roll_death_save(arena, {1, 18});
  CHECK(arena.member().hp == 1);
}

TEST_CASE("uncanny metabolism gives back all focus, and heals a martial arts die plus the level, once") {
  Arena arena({hero("monk", 5)}, {foe()});
  start_fight(arena);
  CHECK(left(arena.member(), "uncanny metabolism") == 1);
  arena.member().hp = 1;
  leave(arena.member(), "focus", 0);
  start_fight(arena, {8});
  CHECK((left(arena.member(), "focus") == 5 && arena.member().hp == 1 + 8 + 5));
  start_fight(arena);
  CHECK(arena.member().hp == 14);
}

TEST_CASE(
    "a stunning strike is tried once a turn, ends as the monk's turn starts, and opens a foe who saves") {
  Arena arena({hero("monk", 5)}, {foe()});
  arena.use(arena.member(), "Spear", {10, 1, 14, 2, 10, 1});
  CHECK((left(arena.member(), "focus") == 4 && dealt(arena) == 2 * (1 + 3)));
  arena.use(arena.member(), "Unarmed strike", {10, 1, 13});
  CHECK(arena.foe().has(Condition::stunned));
  effects_at_turn_start(arena.battle, arena.member());
  CHECK(arena.foe().can_act());
}

TEST_CASE("a monk deflects melee attacks, and from level 10 a flurry is three blows of force") {
  Arena arena({hero("monk", 3)}, {foe("", 20)});
  arena.use(arena.foe(), "Attack", {19, 4});
  CHECK(arena.member().missing_hp() == 20 - (4 + 3 + 3));
  const auto monk = hero("monk", 10);
  const Strike& flurry = action_named(*monk, "Flurry of blows").strikes[0];
  CHECK((flurry.count == 3 && flurry.damage == Damage{{1, 8, 3}, DamageType::force}));
}

TEST_CASE("self-restoration ends poison as the turn ends") {
  Arena arena({hero("monk", 10)}, {foe("actions = [{ name = 'Taint', conditions = 'poisoned' }]")});
  arena.use(arena.foe(), "Taint", {});
  REQUIRE(arena.member().has(Condition::poisoned));
  set_off(arena.world, arena.member(), {Cue::turn_end});
  take_in_aftershocks(arena.battle);
  CHECK_FALSE(arena.member().has(Condition::poisoned));
}

TEST_CASE("evasion fails the incapacitated in 2024") {
  const Save fireball{.half = true};
  for (const auto& [rogue, halves] : {std::pair{hero("rogue", 7), 2}, {built("rogue", 7), 1}}) {
    Creature creature(*rogue);
    CHECK(halves_taken(creature, fireball, false) == 1);
    creature.impose(Condition::stunned, 10);
    CHECK(halves_taken(creature, fireball, false) == halves);
  }
}

TEST_CASE("divine smite takes the bonus action, and the first of the day no slot") {
  Arena arena({hero("paladin", 5)}, {foe()});
  arena.use(arena.member(), "Longsword", {10, 1, 8, 8, 10, 1});
  CHECK((dealt(arena) == 2 * (1 + 3) + 16 && arena.member().uses[1] == 4));
  arena.battle.desperate = true;
  arena.use(arena.member(), "Longsword", {10, 1, 8, 8, 10, 1});
  CHECK((dealt(arena) == 2 * 24 && arena.member().uses[1] == 3));
}

TEST_CASE("a paladin lays on hands and still attacks, but does not smite") {
  Arena arena({hero("paladin", 2, "spells = []"), hero("wizard", 2)}, {foe()});
  arena.world.tactics.retreat = Retreat::never;
  arena.fell(1);
  arena.turn(arena.member(), {10, 1});
  CHECK((arena.member(1).hp == 10 && dealt(arena) == 1 + 3));
}

TEST_CASE("restoring touch ends paralysis for 5 points, as a bonus action") {
  Arena arena({hero("paladin", 14, "spells = []\nwithout = ['oath spells', 'channel divinity']"),
               hero("fighter", 14)},
              {foe("actions = [{ name = 'Hold', conditions = 'paralyzed' }]")});
  arena.use(arena.foe(), "Hold", {}, &arena.member(1));
  REQUIRE(arena.member(1).has(Condition::paralyzed));
  arena.turn(arena.member(), {1, 1});
  CHECK((arena.member(1).can_act() && left(arena.member(), "lay on hands") == 70 - 5));
}

TEST_CASE("a sacred weapon adds Charisma to attack rolls, for one channel divinity a fight") {
  Arena arena({hero("paladin", 3, "spells = []\nwithout = ['oath spells', \"paladin's smite\"]")}, {foe()});
  arena.turn(arena.member(), {7, 1});
  arena.turn(arena.member(), {6});
  CHECK((dealt(arena) == 1 + 3 && left(arena.member(), "channel divinity") == 1));
}

TEST_CASE("a ranger's mark takes no slot, and at level 20 is unbreakable, gives advantage and adds a d10") {
  Arena arena({hero("ranger", 20, "without = ['colossus slayer', \"superior hunter's defense\"]")}, {foe()});
  arena.use(arena.member(), "Hunter's mark (favored enemy)", {});
  CHECK((arena.member().uses[1] == 4 && left(arena.member(), "favored enemy") == 5));
  arena.use(arena.foe(), "Attack", {19});
  arena.use(arena.member(), "Longbow", {1, 10, 1, 10, 1, 1});
  CHECK(dealt(arena) == 1 + 3 + 10);
}

TEST_CASE("multiattack defense gives disadvantage after a hit, for that turn only") {
  Arena arena({hero("ranger", 7)}, {foe("multiattack = '3 attack'")});
  arena.use(arena.foe(), "Multiattack", {2, 19, 19, 2});
  arena.use(arena.foe(), "Attack", {19});
  CHECK(arena.member().missing_hp() == 20);
}

TEST_CASE("a tireless ranger has temporary hit points, and sheds exhaustion at a short rest") {
  Arena arena({hero("ranger", 10)}, {foe()});
  start_fight(arena, {5});
  CHECK((arena.member().temp_hp == 5 + 3 && left(arena.member(), "tireless") == 2));
  arena.member().exhaustion = 2;
  finish_short_rest(arena);
  CHECK(arena.member().exhaustion == 1);
}

TEST_CASE("steady aim earns a lone rogue its sneak attack") {
  Arena arena({hero("rogue", 3)}, {foe()});
  arena.turn(arena.member(), {1, 10, 1, 6, 6});
  CHECK(dealt(arena) == 1 + 3 + 12);
}

TEST_CASE("a cunning strike gives up a die to poison a foe that is worth it") {
  Arena arena({hero("rogue", 5)}, {foe("", 60)});
  arena.turn(arena.member(), {1, 10, 1, 6, 6, 13});
  CHECK((dealt(arena) == 1 + 3 + 12 && arena.foe().has(Condition::poisoned)));
  Arena feeble({hero("rogue", 5)}, {foe()});
  feeble.turn(feeble.member(), {1, 10, 1, 6, 6, 6});
  CHECK(dealt(feeble) == 1 + 3 + 18);
}

TEST_CASE("a stroke of luck makes a miss a critical hit, or a failed death save a 20") {
  Arena arena({hero("rogue", 20, "without = 'sneak attack'")}, {foe()});
  arena.use(arena.member(), "Shortbow", {1, 2, 3});
  CHECK(dealt(arena) == 2 + 3 + 3);
  leave(arena.member(), "stroke of luck", 1);
  arena.fell(0);
  roll_death_save(arena, {4});
  CHECK(arena.member().hp == 1);
}

TEST_CASE("innate sorcery gives advantage on spell attacks, and 1 more on DCs") {
  Arena arena({hero("sorcerer", 1)}, {foe()});
  arena.use(arena.member(), "Innate sorcery", {});
  arena.use(arena.member(), "Fire bolt", {1, 10, 7});
  arena.use(arena.member(), "Burning hands", {13, 2, 2, 2});
  CHECK(dealt(arena) == 7 + 6);
}

TEST_CASE("sorcerous restoration gives back half the level in points, once") {
  Arena arena({hero("sorcerer", 7)}, {foe()});
  leave(arena.member(), "sorcery points", 0);
  for (int rest = 0; rest < 2; ++rest) {
    finish_short_rest(arena);
    CHECK(left(arena.member(), "sorcery points") == 3);
  }
}

TEST_CASE("magical cunning gives back half the slots, rounded up, and they can be spent in that fight") {
  for (const auto& [level, slots] : {std::pair{11, 2}, {20, 4}}) {
    Arena arena({hero("warlock", level)}, {foe()});
    arena.member().set_uses(5, 0);
    ration(arena.battle, arena.encounter());
    start_fight(arena);
    ration_again(arena.battle, arena.encounter());
    CHECK((arena.member().uses[5] == slots && arena.member().temp_hp == 12));
    CHECK((spendable(arena.battle, arena.member(), false) >> 5 & 1U) == 1);
  }
}

TEST_CASE("a warlock who knows healing word does not keep its pact slots for that") {
  Arena arena({hero("warlock", 5, "add_spells = 'healing word'")}, {foe()});
  CHECK((spendable(arena.battle, arena.member(), false) >> 3 & 1U) == 1);
}

TEST_CASE("nobody plans two things to concentrate on in one turn") {
  Arena arena({hero("ranger", 9, "spells = 'conjure animals'")}, {foe(), foe()});
  const TurnPlan plan = plan_turn(arena.battle, arena.member(), true);
  REQUIRE(plan.action != nullptr);
  CHECK(plan.action->action->concentration != (plan.bonus_action != nullptr));
}

TEST_CASE("dark one's own luck adds 1d10 to a save that it could turn") {
  Arena arena({hero("warlock", 6)}, {foe()});
  CHECK(saves(arena, 15, {2, 10}));
  CHECK_FALSE(saves(arena, 15, {1}));
  CHECK(left(arena.member(), "dark one's own luck") == 2);
}

TEST_CASE("gift of the protectors keeps the first to drop at 1 hp") {
  Arena arena({hero("wizard", 9), hero("warlock", 9)}, {foe()});
  arena.fell(0);
  CHECK(arena.member(0).hp == 1);
  arena.fell(1);
  CHECK(arena.member(1).hp == 0);
}

TEST_CASE("a potent cantrip deals half on a miss") {
  Arena arena({hero("wizard", 3)}, {foe()});
  arena.use(arena.member(), "Fire bolt", {2, 7});
  CHECK(dealt(arena) == 3);
}

}  // namespace
}  // namespace respite::content::of_2024
