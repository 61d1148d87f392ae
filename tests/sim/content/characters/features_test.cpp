// Class features and spells with scripted dice. The values are worked out from the SRD's text, for humans
// with no magic weapon: the best score is 16, 18 from level 4, and 20 from level 8.
#include "engine/combat/lingering.hpp"
#include "engine/harm/apply.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "tests/sim/content/characters/building.hpp"
#include "tests/support/arena.hpp"

namespace respite::content {
namespace {

constexpr int kFoeHp = 300;

std::shared_ptr<const Profile> hero(std::string_view name, int level, const std::string& keys = "") {
  return built(name, level, "magic_weapons = false\n" + keys);
}

/// AC 15 and no modifiers; it attacks at +5 for 10, with no dice.
std::shared_ptr<const Profile> foe(const std::string& keys = "", int damage = 10) {
  return creature_with(fmt::format("hp = {}\nattacks = [{{ to_hit = 5, damage = '{} slashing' }}]\n{}",
                                   kFoeHp, damage, keys))
      .profile;
}

int dealt(Arena& arena, int index = 0) { return kFoeHp - arena.foe(index).hp; }

int left(const Creature& creature, std::string_view pool) {
  return creature.uses[pool_named(*creature.true_form, pool)];
}

void cast(Arena& arena, std::string_view name, int slot, Arena::Faces faces, Creature* at = nullptr) {
  const Profile& caster = *arena.member().profile;
  const auto casting = std::ranges::find_if(caster.actions, [&](const Action& action) {
    return action.name == name && action.spell_level == slot;
  });
  REQUIRE(casting != caster.actions.end());
  const ScriptedDice script(arena.world.dice, faces);
  arena.battle.turn = {};
  perform(arena.battle, arena.member(), appraise(*casting, caster), at);
}

void camp(Arena& arena, std::string_view name, Arena::Faces faces, std::vector<Creature*> targets) {
  const ScriptedDice script(arena.world.dice, faces);
  use_in_camp(arena.world, arena.member(), action_named(*arena.member().profile, name), targets);
}

TEST_CASE("rage adds to damage and halves weapon damage") {
  Arena arena({hero("barbarian", 1)}, {foe()});
  arena.use(arena.member(), "Rage", {});
  arena.use(arena.member(), "Greataxe", {10, 7});
  CHECK(dealt(arena) == 7 + 3 + 2);
  arena.use(arena.foe(), "Attack", {9});
  CHECK(arena.member().missing_hp() == 5);
  CHECK(left(arena.member(), "rage") == 1);
}

TEST_CASE("a frenzy gives a third attack, and a level of exhaustion when the rage ends") {
  Arena arena({hero("barbarian", 6, "without = 'reckless attack'")}, {foe()});
  arena.use(arena.member(), "Frenzied rage", {});
  CHECK(arena.member().exhaustion == 0);
  CHECK(immunities_of(arena.battle, arena.member()).has(Condition::frightened));
  arena.turn(arena.member(), {10, 1, 10, 1, 10, 1});
  CHECK(dealt(arena) == 3 * (1 + 4 + 2));
  stand_down(arena.battle);
  CHECK(arena.member().exhaustion == 1);
}

TEST_CASE("relentless rage leaves 1 hp on a DC 10 save, then DC 15") {
  Arena arena({hero("barbarian", 11, "without = 'reckless attack'")}, {foe()});
  arena.use(arena.member(), "Rage", {});
  arena.member().hp = 2;
  arena.use(arena.foe(), "Attack", {19, 4});  // Constitution +2, proficiency +4.
  CHECK(arena.member().hp == 1);
  arena.use(arena.foe(), "Attack", {19, 8});
  CHECK(arena.member().life == Life::dying);
}

TEST_CASE("a champion surges, crits on 19 and catches a second wind") {
  Arena arena({hero("fighter", 3)}, {foe()});
  arena.turn(arena.member(), {19, 3, 4, 10, 5});
  CHECK(dealt(arena) == (3 + 4 + 5) + (5 + 5));
  arena.member().hp = 5;
  arena.use(arena.member(), "Second wind", {6});
  CHECK(arena.member().hp == 5 + 6 + 3);
}

TEST_CASE("sneak attack needs an ally in the melee, and uncanny dodge halves one hit") {
  Arena alone({hero("rogue", 5)}, {foe()});
  alone.use(alone.member(), "Shortbow", {8, 2});
  CHECK(dealt(alone) == 2 + 4);
  alone.use(alone.foe(), "Attack", {19});
  alone.use(alone.foe(), "Attack", {19});
  CHECK(alone.member().missing_hp() == 5 + 10);

  Arena flanked({hero("rogue", 5), hero("fighter", 1)}, {foe()});
  flanked.use(flanked.member(), "Shortbow", {8, 2, 1, 2, 3});
  CHECK(dealt(flanked) == 2 + 4 + 6);
}

TEST_CASE("evasion takes nothing on a success and half on a failure") {
  Arena arena({hero("monk", 7)},
              {foe("actions = [{ name = 'Blast', save = 'dex 15 half', damage = '20 fire' }]")});
  arena.use(arena.foe(), "Blast", {8});  // Dexterity +4, proficiency +3.
  CHECK(arena.member().missing_hp() == 0);
  arena.use(arena.foe(), "Blast", {7});
  CHECK(arena.member().missing_hp() == 10);
}

TEST_CASE("a monk spends ki on a flurry and on a stunning strike") {
  Arena second({hero("monk", 2)}, {foe()});
  second.use(second.member(), "Flurry of blows", {10, 4, 10, 2});
  CHECK(dealt(second) == 4 + 2 + 2 * 3);
  CHECK(left(second.member(), "ki") == 1);

  Arena fifth({hero("monk", 5)}, {foe()});
  fifth.use(fifth.member(), "Unarmed strike", {8, 6, 12});  // DC 8 + 3 + 2.
  CHECK(fifth.foe().has(Condition::stunned));
  CHECK(left(fifth.member(), "ki") == 4);
}

TEST_CASE("a smite is 2d8, and 1d8 more against the undead") {
  Arena arena({hero("paladin", 2)}, {foe("type = 'undead'")});
  arena.use(arena.member(), "Longsword", {10, 4, 1, 2, 8});
  CHECK(dealt(arena) == 4 + 3 + 1 + 2 + 8);
  CHECK(arena.member().uses[1] == 1);
}

TEST_CASE("lay on hands spends a point for each hit point") {
  Arena arena({hero("paladin", 3), hero("fighter", 3)}, {foe()});
  arena.member(1).hp -= 9;
  arena.use(arena.member(), "Lay on hands", {}, &arena.member(1));
  CHECK(arena.member(1).missing_hp() == 0);
  CHECK(left(arena.member(), "lay on hands") == 15 - 9);
  CHECK(arena.member(1).comforts.medical == 5);
}

TEST_CASE("an aura of protection adds Charisma to an ally's save") {
  Arena arena({hero("fighter", 1), hero("paladin", 6)},
              {foe("actions = [{ name = 'Curse', save = 'cha 12', damage = '5 psychic' }]")});
  arena.use(arena.foe(), "Curse", {10});
  CHECK(arena.member().missing_hp() == 0);
  arena.use(arena.foe(), "Curse", {9});
  CHECK(arena.member().missing_hp() == 5);
}

TEST_CASE("hunter's mark joins every hit, and colossus slayer one on a wounded foe") {
  Arena arena({hero("ranger", 5)}, {foe()});
  cast(arena, "Hunter's mark", 1, {});
  arena.use(arena.member(), "Longbow", {6, 1, 1, 6, 1, 1, 1});
  CHECK(dealt(arena) == (1 + 4 + 1) + (1 + 4 + 1 + 1));
}

TEST_CASE("cutting words take the inspiration die off an attack on an ally") {
  Arena arena({hero("fighter", 1), hero("bard", 3)}, {foe()});
  arena.use(arena.foe(), "Attack", {14, 2});  // 19 against AC 18.
  CHECK(arena.member().missing_hp() == 0);
  CHECK(left(arena.member(1), "inspiration") == 2);
}

TEST_CASE("a life cleric's healing gains 2 + the slot, heals the cleric too, and at last is at its most") {
  for (const auto& [level, healed, own] : {std::tuple{5, 3 + 4 + 4 + 4, 0}, {6, 3 + 4 + 4 + 4, 4}}) {
    Arena arena({hero("cleric", level), hero("fighter", 5)}, {foe()});
    arena.member().hp = 2;
    arena.member(1).hp = 1;
    cast(arena, "Cure wounds", 2, {3, 4}, &arena.member(1));
    CHECK(arena.member(1).hp == 1 + healed);
    CHECK(arena.member().hp == 2 + own);
  }
  Arena supreme({hero("cleric", 17), hero("fighter", 17)}, {foe()});
  supreme.member(1).hp = 1;
  cast(supreme, "Healing word", 3, {}, &supreme.member(1));
  CHECK(supreme.member(1).hp == 1 + 12 + 5 + 5);
  cast(supreme, "Heal", 6, {}, &supreme.member(1));
  CHECK(supreme.member(1).hp == 23 + 70 + 8);
}

TEST_CASE("preserve life shares five times the level, up to half of each maximum") {
  Arena arena({hero("cleric", 5), hero("fighter", 5)}, {foe()});
  arena.member().hp = 15;
  arena.member(1).hp = 2;
  arena.use(arena.member(), "Preserve life", {});
  CHECK(arena.member().hp == 38 / 2);
  CHECK(arena.member(1).hp == 44 / 2);
}

TEST_CASE("turning destroys a skeleton, holds off a ghoul and ignores the living") {
  Arena arena({hero("cleric", 5)}, {monster("skeleton"), monster("ghoul"), foe()});
  arena.use(arena.member(), "Turn undead", {1, 1});
  CHECK_FALSE(arena.foe(0).alive());
  CHECK((arena.foe(1).up() && !arena.foe(1).can_act()));
  CHECK(arena.foe(2).can_act());
}

TEST_CASE("spirit guardians and a spiritual weapon strike again on later turns") {
  Arena arena({hero("cleric", 5, "spells = ['spirit guardians']")}, {foe()});
  cast(arena, "Spirit guardians", 3, {14, 1, 2, 3});
  cast(arena, "Spiritual weapon", 2, {8, 5});
  CHECK(dealt(arena) == 6 + 5 + 4);
  for (PoolId slot = 1; slot <= 3; ++slot) arena.member().set_uses(slot, 0);
  // The guardians against a save, sacred flame against another, and the weapon.
  arena.turn(arena.member(), {15, 2, 2, 3, 15, 8, 1});
  CHECK(dealt(arena) == 15 + 7 / 2 + 1 + 4);
}

TEST_CASE("revivify uses up its diamonds, and raise dead leaves a penalty") {
  Arena arena({hero("cleric", 9), hero("fighter", 9)}, {foe()});
  Creature& fighter = arena.member(1);
  die(arena.world, fighter, Cause::failed_saves);
  camp(arena, "Revivify", {}, {&fighter});
  CHECK((fighter.hp == 1 && fighter.ordeal == 0));
  CHECK(left(arena.member(), "revivify components") == 1);
  die(arena.world, fighter, Cause::failed_saves);
  camp(arena, "Raise dead", {}, {&fighter});
  CHECK((fighter.hp == 1 && fighter.ordeal == 4));
}

TEST_CASE("aid, greater restoration and a feast change the maximum") {
  Arena arena({hero("cleric", 11), hero("fighter", 1)}, {foe()});
  Creature& fighter = arena.member(1);
  camp(arena, "Aid", {}, {&fighter});  // With a 3rd-level slot.
  CHECK((fighter.hp == 22 && fighter.max_hp == 22));
  fighter.scars = 7;
  fighter.refresh();
  camp(arena, "Greater restoration", {}, {&fighter});
  CHECK((fighter.hp == 15 && fighter.max_hp == 22));
  camp(arena, "Heroes' feast", {3, 4}, {&fighter});
  CHECK((fighter.max_hp == 29 && fighter.has(Condition::feasted) && fighter.comforts.food == 6));
}

TEST_CASE("the spells and supplies that the variant names carry its ratings") {
  const auto druid = hero("druid", 13, "add_spells = 'create food and water, tiny hut, magnificent mansion'");
  CHECK(action_named(*druid, "Goodberry").comforts.food == 2);
  CHECK(action_named(*druid, "Create food and water").comforts.food == 3);
  CHECK(action_named(*druid, "Tiny hut").comforts.shelter == 3);
  CHECK(action_named(*druid, "Magnificent mansion").comforts.shelter == 6);
  CHECK(action_named(*druid, "Healer's kit").comforts.medical == 4);
  CHECK(action_named(*druid, "Potion of greater healing").comforts.medical == 4);
  CHECK(action_named(*druid, "Cure wounds").comforts.medical == 5);
  CHECK(action_named(*druid, "Heal").comforts.medical == 6);
}

TEST_CASE("damage past a wild shape's hit points carries to the druid") {
  Arena arena({hero("druid", 2)}, {foe("", 15)});
  arena.use(arena.member(), "Wild shape", {});
  CHECK(arena.member().form_hp == 11);
  arena.use(arena.foe(), "Attack", {8});  // The wolf's AC is 13.
  CHECK(arena.member().missing_hp() == 4);
  CHECK(arena.member().profile == arena.member().true_form);
}

TEST_CASE("a fireball is rolled once, and an evoker adds Intelligence to it") {
  Arena arena({hero("wizard", 10)}, {foe(), foe()});
  cast(arena, "Fireball", 4, {16, 1, 2, 3, 4, 5, 6, 1, 2, 3, 17});
  CHECK(dealt(arena, 0) == 27 + 5);
  CHECK(dealt(arena, 1) == 16);
  cast(arena, "Magic missile", 1, {1, 1, 1});
  CHECK(dealt(arena, 0) == 32 + 3 * 2 + 5);
}

TEST_CASE("a potent cantrip deals half on a save, and an overchanneled spell its most") {
  Arena arena({hero("wizard", 14)}, {foe()});
  cast(arena, "Acid splash", 0, {20, 2, 2, 4});
  CHECK(dealt(arena) == 4);
  cast(arena, "Cone of cold (overchanneled)", 5, {1});
  CHECK(dealt(arena) == 4 + 64 + 5);
}

TEST_CASE("shield turns a hit and lasts until the wizard's turn") {
  Arena arena({hero("wizard", 1)}, {foe()});
  arena.use(arena.foe(), "Attack", {11});  // 16 against AC 12, and then 17.
  arena.use(arena.foe(), "Attack", {11});
  CHECK(arena.member().missing_hp() == 0);
  CHECK(arena.member().uses[1] == 1);
  effects_at_turn_start(arena.battle, arena.member());
  CHECK(arena.member().ac == 12);
}

TEST_CASE("sleep takes the weakest until its hit points run out") {
  Arena arena({hero("wizard", 1)},
              {monster("orc"), monster("goblin"), monster("goblin"), monster("skeleton")});
  cast(arena, "Sleep", 1, {8, 8, 8, 2, 2});  // 28: two goblins of 7, and one short of the orc's 15.
  CHECK((arena.foe(1).has(Condition::asleep) && arena.foe(2).has(Condition::asleep)));
  CHECK((arena.foe(0).can_act() && arena.foe(3).can_act()));
}

TEST_CASE("hold person ends with its caster's concentration") {
  Arena arena({hero("cleric", 3)}, {foe(), foe()});
  cast(arena, "Hold person", 2, {12});
  CHECK(arena.foe().has(Condition::paralyzed));
  arena.use(arena.foe(1), "Attack", {19, 7});  // 9 against DC 10.
  CHECK(arena.foe().can_act());
}

TEST_CASE("metamagic costs sorcery points, and elemental affinity adds Charisma") {
  Arena arena({hero("sorcerer", 6)}, {foe(), foe()});
  cast(arena, "Fire bolt (twinned)", 0, {8, 1, 2, 8, 3, 4});
  CHECK((dealt(arena, 0) == 3 + 4 && dealt(arena, 1) == 7 + 4));
  CHECK(left(arena.member(), "sorcery points") == 5);
  const Action& quickened = action_named(*arena.member().profile, "Fireball (quickened)");
  CHECK((quickened.timing == Timing::bonus_action && quickened.costs.back().uses == 2));
}

TEST_CASE(
    "a warlock's blasts each add Charisma, a kill gives temporary hit points, and an arcanum takes no slot") {
  Arena arena({hero("warlock", 5)}, {monster("goblin"), foe()});
  cast(arena, "Eldritch blast", 0, {8, 3, 8, 1});
  CHECK_FALSE(arena.foe().alive());
  CHECK(dealt(arena, 1) == 1 + 4);
  CHECK(arena.member().temp_hp == 4 + 5);

  Arena arcanum({hero("warlock", 11)}, {foe()});
  cast(arcanum, "Circle of death", 6, {1, 1, 1, 1, 1, 1, 1, 1, 1});
  CHECK(dealt(arcanum) == 8);
  CHECK((arcanum.member().uses[5] == 3 && left(arcanum.member(), "circle of death") == 0));
}

TEST_CASE("a half-orc stays up once, and a halfling rolls a 1 again") {
  Arena orc({hero("fighter", 1, "race = 'half-orc'")}, {foe("", 14)});
  orc.use(orc.foe(), "Attack", {19});
  CHECK(orc.member().hp == 1);
  orc.member().hp = 5;
  orc.use(orc.foe(), "Attack", {19});
  CHECK(orc.member().life == Life::dying);

  Arena halfling({hero("rogue", 1, "race = 'halfling'")}, {foe()});
  halfling.use(halfling.member(), "Shortbow", {1, 10, 2});
  CHECK(dealt(halfling) == 2 + 3);
}

}  // namespace
}  // namespace respite::content
