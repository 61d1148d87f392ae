// Where the 2024 rules of a fight differ, each beside the 2014 rule. The values are worked out from the SRDs.
#include "engine/harm/dying.hpp"
#include "tests/sim/content/characters/building.hpp"
#include "tests/support/arena.hpp"

namespace respite::content {
namespace {

using enum Edition;

/// 40 hp and AC 15. Its attack needs a 10, and deals 5.
std::shared_ptr<const Profile> guard(const std::string& keys = "") {
  return creature_with("attacks = [{ to_hit = 5, damage = '5 slashing' }]\n" + keys).profile;
}

class Table : public Arena {
 public:
  Table(Edition edition, Profiles party, Profiles foes, const HarmRules& harm_rules = {})
      : Arena(std::move(party), std::move(foes), harm_rules) {
    world.play = rules_of_play(edition);
  }

  void begin(Surprise surprise, Faces initiative) {
    Encounter ambush = encounter();
    ambush.surprise = surprise;
    take_places(battle, ambush);
    const ScriptedDice script(world.dice, initiative);
    roll_initiative(battle);
  }
};

TEST_CASE("surprise costs a turn in 2014, and gives disadvantage on initiative in 2024") {
  Table older(of_2014, {guard()}, {guard()});
  older.begin(Surprise::party, {18, 10});
  CHECK(older.member().fight.place == 0);
  older.turn(older.member(), {});

  Table newer(of_2024, {guard()}, {guard()});
  newer.begin(Surprise::party, {18, 3, 10});
  CHECK(newer.member().fight.place == 1);
  CHECK(can_react(newer.member()));
  newer.turn(newer.member(), {10});
  CHECK(newer.foe().hp == 35);
}

TEST_CASE("the invisible have advantage on initiative in 2024 alone") {
  const auto stalker = guard("conditions = 'invisible'");
  Table older(of_2014, {guard()}, {stalker});
  older.begin(Surprise::nobody, {10, 3});
  CHECK(older.foe().fight.place == 1);

  Table newer(of_2024, {guard()}, {stalker});
  newer.begin(Surprise::nobody, {10, 3, 18});
  CHECK(newer.foe().fight.place == 0);
}

TEST_CASE("in 2024 the grappled attack all but their grappler with disadvantage") {
  const auto grappler = guard("actions = [{ name = 'Grab', conditions = 'grappled', escape_dc = 12 }]");
  for (const Edition edition : values_of<Edition>) {
    Table table(edition, {guard()}, {grappler, guard()});
    table.use(table.foe(), "Grab", {}, &table.member());
    table.use(table.member(), "Attack", {10}, &table.foe());
    CHECK(table.foe().hp == 35);
    if (edition == of_2014) table.use(table.member(), "Attack", {10}, &table.foe(1));
    if (edition == of_2024) table.use(table.member(), "Attack", {10, 9}, &table.foe(1));
    CHECK(table.foe(1).hp == (edition == of_2014 ? 35 : 40));
  }
}

TEST_CASE("a turn holds one spell but for cantrips in 2014, and one slot in 2024") {
  const auto hp_after = [](Edition edition, const std::string& casting) {
    Glossary glossary = builtin_glossary();
    glossary.spells = {
        input::parse_toml("name = 'Blast'\nlevel = 1\ndamage = '10 fire'", "blast.toml"),
        input::parse_toml("name = 'Jab'\nlevel = 1\ntiming = 'bonus-action'\ndamage = '7 fire'", "jab.toml")};
    const auto mage = creature_with("[spellcasting]\nlevel = 5\ndc = 13\nslots = [4]\n" + casting, glossary);
    Table table(edition, {guard()}, {mage.profile});
    table.turn(table.foe(), {});
    return table.member().hp;
  };
  CHECK(hp_after(of_2014, "spells = 'blast, jab'") == 30);
  CHECK(hp_after(of_2024, "spells = 'blast, jab'") == 30);
  CHECK(hp_after(of_2014, "spells = 'blast'\nat_will = 'jab'") == 30);
  CHECK(hp_after(of_2024, "spells = 'blast'\nat_will = 'jab'") == 23);
}

TEST_CASE("counterspell in 2024 calls for a Constitution save, and the slot is not lost") {
  const auto mage = [](const std::string& spell) {
    return creature_with(
               "edition = 2024\nspellcasting = { level = 5, dc = 15, slots = [0, 0, 1], spells = '" + spell +
               "' }")
        .profile;
  };
  Table stopped(of_2024, {mage("haste")}, {mage("counterspell")});
  stopped.use(stopped.member(), "Haste", {14});
  CHECK_FALSE(stopped.member().has(Condition::hasted));
  CHECK(stopped.member().uses[3] == 1);
  CHECK(stopped.foe().uses[3] == 0);

  Table kept(of_2024, {mage("haste"), guard()}, {mage("counterspell")});
  kept.use(kept.member(), "Haste", {15}, &kept.member(1));
  CHECK(kept.member(1).has(Condition::hasted));
  CHECK(kept.member().uses[3] == 0);
}

TEST_CASE("heroic inspiration is kept from a missed attack for a failed death save, and is then gone") {
  Table table(of_2024, {guard("traits = { heroic_inspiration = '1/day' }"), guard()}, {guard()});
  table.use(table.member(), "Attack", {9});
  table.fell(0);
  const ScriptedDice script(table.world.dice, {1, 10, 9});
  death_save(table.world, table.member());
  CHECK(table.member().successes == 1);
  CHECK(table.member().failures == 0);
  death_save(table.world, table.member());
  CHECK(table.member().failures == 1);
}

TEST_CASE("exhaustion slows as the rule set says") {
  const auto speed_at = [](const ExhaustionRules& exhaustion, int level) {
    Table table(of_2014, {guard()}, {guard()}, {.exhaustion = exhaustion});
    table.member().exhaustion = static_cast<std::uint8_t>(level);
    return speed_of(table.member());
  };
  const ExhaustionRules older{.halves_speed = 2, .stops_movement = 5};
  CHECK(speed_at(older, 1) == 30);
  CHECK(speed_at(older, 2) == 15);
  CHECK(speed_at(older, 5) == 0);
  CHECK(speed_at({.feet_per_level = 5}, 2) == 20);
}

}  // namespace
}  // namespace respite::content
