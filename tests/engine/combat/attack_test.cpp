#include "engine/combat/lingering.hpp"
#include "tests/support/arena.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite {
namespace {

std::shared_ptr<const Profile> with(Action action, int hp = 50) {
  Profile profile = fighter_of(hp);
  profile.actions = {std::move(action)};
  return prepare(profile);
}

void impose(Creature& creature, Conditions conditions) { creature.impose(conditions, 60); }

TEST_CASE("attack rolls") {
  Arena arena({prepare(fighter_of(50))}, {prepare(fighter_of(50))});
  SECTION("meeting the AC hits") {
    arena.turn(arena.member(), {9});
    arena.turn(arena.member(), {10, 6});
    CHECK(arena.foe().hp == 41);
  }
  SECTION("a natural 20 hits anything, and rolls the dice twice but adds the bonus once") {
    arena.foe().ac = 40;
    arena.turn(arena.member(), {20, 6, 2});
    CHECK(arena.foe().hp == 39);
  }
  SECTION("a natural 1 misses anything") {
    arena.foe().ac = 2;
    arena.turn(arena.member(), {1});
    CHECK(arena.foe().hp == 50);
  }
  SECTION("advantage takes the higher die") {
    impose(arena.foe(), Condition::restrained);
    arena.turn(arena.member(), {2, 10, 1});
    CHECK(arena.foe().hp == 46);
  }
  SECTION("disadvantage takes the lower") {
    impose(arena.member(), Condition::poisoned);
    arena.turn(arena.member(), {20, 9});
    CHECK(arena.foe().hp == 50);
  }
  SECTION("any of both is neither") {
    impose(arena.member(), {Condition::poisoned, Condition::frightened});
    impose(arena.foe(), Condition::blinded);
    arena.turn(arena.member(), {10, 1});
    CHECK(arena.foe().hp == 46);
  }
  SECTION("bless adds a d4") {
    impose(arena.member(), Condition::blessed);
    arena.turn(arena.member(), {7, 3, 1});
    CHECK(arena.foe().hp == 46);
  }
  SECTION("a stunned creature does nothing") {
    impose(arena.member(), Condition::stunned);
    arena.turn(arena.member(), {});
    CHECK(arena.battle.party().attacks.rolls == 0);
  }
}

TEST_CASE("damage below 0 heals nothing") {
  Arena arena({with(attack_action(5, {1, 8, -4}))}, {prepare(fighter_of(50))});
  arena.foe().hp = 30;
  arena.turn(arena.member(), {15, 1});
  CHECK(arena.foe().hp == 30);
}

TEST_CASE("each attack picks its target again, and the fight ends with the last foe") {
  Arena arena({with(attack_action(5, {1, 8, 3}, 3))}, {prepare(fighter_of(5)), prepare(fighter_of(5))});
  arena.turn(arena.member(), {15, 8, 15, 2});
  CHECK(arena.battle.over);
  CHECK_FALSE(arena.foe(1).alive());
}

TEST_CASE("a melee hit on an unconscious character is critical") {
  const auto [rules, failures, maximum] =
      GENERATE(table<HarmRules, int, int>({{HarmRules{}, 2, 50}, {scarring_rules(), 0, 30}}));
  Arena arena({prepare(fighter_of(50)), prepare(fighter_of(50))}, {prepare(fighter_of(50))}, rules);
  arena.world.tactics.strike_fallen = 100;
  deal(arena.battle, arena.foe(), arena.member(), {.amount = 50});
  arena.turn(arena.foe(), {3, 11, 1, 1});
  CHECK(arena.member().failures == failures);
  CHECK(arena.member().max_hp == maximum);
}

TEST_CASE("a natural 20 on a death save gives the character its turn") {
  Arena arena({prepare(fighter_of(50)), prepare(fighter_of(50))}, {prepare(fighter_of(50))});
  deal(arena.battle, arena.foe(), arena.member(), {.amount = 50});
  arena.turn(arena.member(), {20, 10, 5});
  CHECK(arena.foe().hp == 42);
  CHECK(arena.battle.party().standing.front() == &arena.member());
}

TEST_CASE("all the damage of one hit lands together, each type meeting its own defence") {
  Action sting = attack_action(5, {1, 6, 0}, 1, DamageType::piercing);
  sting.strikes[0].effects = {
      {.save = Save{Ability::constitution, 15, true}, .damage = {{{2, 6, 0}, DamageType::poison}}}};
  Profile dwarf = fighter_of(20);
  dwarf.resistances = DamageType::poison;
  Arena arena({prepare(dwarf)}, {with(sting)}, scarring_rules());
  arena.member().hp = 2;
  arena.turn(arena.foe(), {15, 4, 3, 6, 5});
  // 4 piercing and half of 11 poison, against 2 hp.
  CHECK(arena.member().max_hp == 13);
}

TEST_CASE("only magic gets past immunity to nonmagical weapons") {
  const bool magical = GENERATE(false, true);
  Action sword = attack_action(5, {.bonus = 9}, 1, DamageType::slashing);
  sword.strikes[0].magical = magical;
  Profile golem = fighter_of(50);
  golem.immunities = DamageType::nonmagical_slashing;
  Arena arena({with(sword)}, {prepare(golem)});
  arena.use(arena.member(), "Attack", {15});
  CHECK(arena.foe().hp == (magical ? 41 : 50));
}

TEST_CASE("an area rolls its damage once, and evasion turns half into none") {
  Profile rogue = fighter_of(50);
  rogue.traits = Trait::evasion;
  const Effect flames{.save = Save{Ability::dexterity, 12, true}, .damage = {{{2, 6, 0}, DamageType::fire}}};
  Arena arena(
      {prepare(fighter_of(50)), prepare(fighter_of(50)), prepare(rogue), prepare(rogue), prepare(rogue)},
      {with(effect_action("Breath", Aim::area, 4, flames))});
  arena.turn(arena.foe(), {11, 6, 5, 12, 11, 12});
  const std::array expected{39, 45, 45, 50, 50};
  for (int member = 0; member < 5; ++member) CHECK(arena.member(member).hp == expected[member]);
}

TEST_CASE("a hold lasts until a save or until concentration breaks") {
  Action hold = effect_action(
      "Hold", Aim::foe, 1,
      {.save = Save{Ability::wisdom, 13}, .duration = {Ending::save}, .conditions = Condition::paralyzed});
  hold.concentration = true;
  Arena arena({with(hold)}, {prepare(fighter_of(50)), prepare(fighter_of(50))});
  arena.use(arena.member(), "Hold", {12});
  arena.turn(arena.foe(), {12});
  REQUIRE(arena.foe().has(Condition::paralyzed));
  SECTION("the save") { arena.turn(arena.foe(), {13}); }
  SECTION("damage") {
    arena.turn(arena.foe(1), {15, 1, 10});
    CHECK(arena.foe().has(Condition::paralyzed));
    arena.turn(arena.foe(1), {15, 1, 9});
  }
  CHECK(arena.foe().can_act());
  CHECK_FALSE(arena.member().fight.concentrating);
}

TEST_CASE("an effect of one round ends with its source's next turn") {
  Arena arena({with(effect_action("Stun", Aim::foe, 1,
                                  {.duration = {.rounds = 1}, .conditions = Condition::stunned}))},
              {prepare(fighter_of(50))});
  arena.turn(arena.member(), {});
  CHECK(arena.foe().has(Condition::stunned));
  ++arena.battle.round;
  effects_at_turn_end(arena.battle, arena.member());
  CHECK(arena.foe().can_act());
}

TEST_CASE("a timed condition outlasts the fight and then wears off") {
  const Effect venom{.duration = {.minutes = 60}, .conditions = Condition::poisoned};
  Arena arena({prepare(fighter_of(50))}, {with(effect_action("Venom", Aim::foe, 1, venom))});
  arena.turn(arena.foe(), {});
  stand_down(arena.battle);
  arena.member().pass_time(59);
  CHECK(arena.member().has(Condition::poisoned));
  arena.member().pass_time(1);
  CHECK(arena.member().conditions.empty());
}

}  // namespace
}  // namespace respite
