// Allies and reinforcements, among fighters of AC 15 who attack at +5 for 1d8+3.
#include <functional>
#include <vector>

#include "tests/support/arena.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite {
namespace {

std::shared_ptr<const Profile> fighter(int hp = 50) { return prepare(fighter_of(hp)); }

void roll_for_order(Arena& arena, Arena::Faces faces) {
  const ScriptedDice script(arena.world.dice, faces);
  roll_initiative(arena.battle);
}

/// Notes who attacks, and lets a test step in at the first attack.
struct Onlooker : Listener {
  void hear(const Event& event) override {
    const auto* const attack = std::get_if<event::Attacked>(&event);
    if (attack == nullptr) return;
    attackers.push_back(attack->who.index());
    if (attackers.size() == 1) at_first_attack();
  }
  std::function<void()> at_first_attack;
  std::vector<std::size_t> attackers;
};

TEST_CASE("an allied monster attacks the foes, and they attack it") {
  const auto hound = fighter(20);
  Arena arena({fighter()}, {fighter()});
  Creature& ally = *join(arena.battle, *hound, Allegiance::party);
  arena.turn(ally, {10, 4});
  CHECK(arena.foe().hp == 43);
  CHECK(arena.member().hp == 50);

  arena.fell(0);
  CHECK_FALSE(arena.battle.over);
  arena.turn(arena.foe(), {10, 2});
  CHECK(ally.hp == 15);
}

TEST_CASE("an allied monster dies at 0 hp, and is no death of the party's") {
  const auto hound = fighter(20);
  Arena arena({fighter()}, {fighter()});
  Creature& ally = *join(arena.battle, *hound, Allegiance::party);
  deal(arena.battle, arena.foe(), ally, {.amount = 20});
  CHECK(ally.life == Life::dead);
  CHECK(arena.world.deaths.empty());
  CHECK(arena.world.ledger.drops == 0);
  CHECK(arena.world.party.size() == 1);
}

TEST_CASE("an ally wins a fight for a party that cannot, and is gone by the next") {
  const auto bystander = prepare({.name = "Bystander", .hp = 1000});
  const auto champion = fighter(1000);
  const auto thug = fighter(5);
  const HarmRules rules;
  const Creature fresh_ally(*champion);
  const Creature fresh_foe(*thug);
  const FoeGroup allies{&fresh_ally};
  const FoeGroup foes{&fresh_foe};
  World world;
  world.tactics.retreat = Retreat::never;
  world.tactics.round_limit = 50;
  world.enlist(Creature(*bystander, &rules));
  Battlefield battlefield(world);
  CHECK(battlefield.fight({.foes = {&foes, 1}, .allies = {&allies, 1}}, Stream(1, 0)) == FightResult::won);
  CHECK(battlefield.fight({.foes = {&foes, 1}}, Stream(1, 1)) == FightResult::stalemate);
}

TEST_CASE("an ally's aura covers the party and not its foes") {
  Profile profile = fighter_of(20);
  profile.traits |= Trait::aura_of_protection;
  profile.trait_amounts[Trait::aura_of_protection] = 3;
  const auto guardian = prepare(profile);
  Arena arena({fighter()}, {fighter()});
  join(arena.battle, *guardian, Allegiance::party);
  CHECK(aura_bonus(arena.world, arena.member()) == 3);
  CHECK(aura_bonus(arena.world, arena.foe()) == 0);
}

TEST_CASE("a reinforcement takes its turns from when its place next comes") {
  const bool quick = GENERATE(false, true);
  Profile profile = fighter_of(500);
  profile.initiative = quick ? 100 : -100;
  const auto latecomer = prepare(profile);
  Arena arena({fighter(500)}, {fighter(500)});
  roll_for_order(arena, {15, 5});
  Onlooker onlooker;
  onlooker.at_first_attack = [&] { join(arena.battle, *latecomer, Allegiance::foes); };
  arena.world.listener = &onlooker;
  arena.battle.derive_special_rules();
  take_turns(arena.battle, Stream(1, 0), 0);
  ++arena.battle.round;
  take_turns(arena.battle, Stream(1, 0), 256);
  using Order = std::vector<std::size_t>;
  CHECK(onlooker.attackers == (quick ? Order{0, 1, 2, 0, 1} : Order{0, 1, 2, 0, 1, 2}));
  CHECK(arena.foe(1).fight.place == (quick ? 0 : 2));
}

TEST_CASE("a fight goes on until the reinforcements are down too") {
  const auto thug = fighter(10);
  Arena arena({fighter()}, {thug}, {}, 60);
  Creature& second = *join(arena.battle, *thug, Allegiance::foes);
  CHECK(gap_between(second, arena.member()) == 60);
  CHECK(arena.foe().fight.number == 1);
  CHECK(second.fight.number == 2);
  deal(arena.battle, arena.member(), arena.foe(), {.amount = 10});
  CHECK_FALSE(arena.battle.over);
  deal(arena.battle, arena.member(), second, {.amount = 10});
  CHECK(arena.battle.over);
  CHECK(join(arena.battle, *thug, Allegiance::foes) == nullptr);
}

TEST_CASE("nobody joins a fight that is full") {
  const auto thug = fighter();
  Arena arena({fighter()}, {thug});
  for (int count = 2; count < kMaxCombatants; ++count)
    REQUIRE(join(arena.battle, *thug, Allegiance::foes) != nullptr);
  CHECK(join(arena.battle, *thug, Allegiance::party) == nullptr);
}

}  // namespace
}  // namespace respite
