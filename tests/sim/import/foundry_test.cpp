// Foundry VTT actors, whose figures are worked out from their data.
#include "tests/sim/import/support.hpp"

using namespace respite;
using namespace respite::testing;
using input::Node;

namespace {

// Every modifier is +2, and so is the proficiency bonus.
Node actor(const std::string& type, const std::string& items, const std::string& effects = "",
           const std::string& movement = "{}") {
  return first_of(R"({"name": "Wump", "type": ")" + type + R"(", "system": {
      "abilities": {"str": {"value": 14}, "dex": {"value": 14}, "con": {"value": 14}, "int": {"value": 14}, "wis": {"value": 14}, "cha": {"value": 14}},
      "attributes": {"ac": {"calc": "default"}, "hp": {"max": 30}, "movement": )" +
                      movement + R"(}, "details": {"cr": 1}},
      "items": [)" + items +
                      R"(], "effects": [)" + effects + "]}",
                  type == "npc" ? "monsters" : "party");
}

Node with_activity(const std::string& keys, const std::string& description = "") {
  return actor("npc", R"({"name": "Puff", "type": "feat", "system": {"description": {"value": ")" +
                          description + R"("}, "activities": {"a": {"activation": {"type": "action"}, )" +
                          keys + "}}}}");
}

const std::string kSave = R"("type": "save", "save": {"ability": ["dex"], "dc": {"calculation": "con"}})";
const std::string kFire =
    R"(, "damage": {"onSave": "half", "parts": [{"number": 4, "denomination": 6, "types": ["fire"]}]})";
const std::string kFighter =
    R"({"name": "Fighter", "type": "class", "system": {"levels": 11, "hd": {"denomination": "d10"}}})";

}  // namespace

TEST_CASE("A Foundry character has its derived figures and its gear") {
  // Hit points: 10 + 6 + 4, and 2 + 1 a level. Armor class: 14 + 1 Dexterity + 2 shield + 1 Defense.
  check_has(first_of(input::read_file(path_of("foundry-character.json")), "party"), R"(
      class = "fighter"
      level = 3
      race = "hill-dwarf"
      hp = 29
      ac = 18
      weapons = ["war pick"]
      armor = "scale mail"
      shield = true
      potions = { healing = 2 }
      without = ["archery", "dueling", "great weapon fighting"])");
}

TEST_CASE("A save with no words is filled from its data") {
  const Node wump = with_activity(kSave + kFire + R"(, "target": {"template": {"type": "cone", "size": "30"}},
      "uses": {"max": "1", "recovery": [{"period": "recharge"}]})",
                                  "<p>It puffs.</p>");
  check_has(
      wump,
      R"(actions = [{ name = "Puff", uses = "recharge 6", area = "cone 30", save = "dex 12 half", damage = "4d6 fire" }])");
  CHECK_FALSE(wump.has("left_out"));
}

TEST_CASE("An attack's figures come from its data, and its riders from its description") {
  const std::string attack = R"("type": "attack")" + kFire;
  check_has(with_activity(attack,
                          "<p>[[/attack extended]]. [[/damage extended]], and the target is knocked "
                          "&amp;Reference[prone].</p>"),
            R"(actions = [{ name = "Puff", to_hit = 4, damage = "4d6 fire", conditions = "prone" }])");
  check_has(with_activity(attack, "The target takes 4d6 fire damage."),
            R"(actions = [{ name = "Puff", to_hit = 4, damage = "4d6 fire" }])");
  CHECK_THAT(
      shown(with_activity(attack, "Melee Weapon Attack: +9 to hit. Hit: 4d6 fire damage.")["left_out"]),
      Says("its data gives +4 to hit"));
}

TEST_CASE("Data that is not simulated is named") {
  CHECK_THAT(shown(actor("npc", R"({"name": "Hex", "type": "module.power"})")["left_out"]),
             Says("the item Hex"));
  CHECK_THAT(shown(with_activity(kSave, "It puffs.")["left_out"]), Says("Puff: the save in its data"));
  CHECK_THAT(shown(with_activity(R"("type": "attack", "attack": {"critical": {"threshold": 19}})" +
                                 kFire)["left_out"]),
             Says("critical.threshold"));
}

TEST_CASE("An effect that lasts the day is applied, and any other is named") {
  const auto with = [](const std::string& seconds, const std::string& key) {
    return actor("npc", "",
                 R"({"name": "Ward", "duration": {"seconds": )" + seconds + R"(}, "changes": [{"key": ")" +
                     key + R"(", "mode": 5, "value": "mage"}]})");
  };
  check_has(with("28800", "system.attributes.ac.calc"), "ac = 15");
  check_has(with("60", "system.attributes.ac.calc"), "ac = 12");
  CHECK_THAT(shown(with("60", "system.attributes.ac.calc")["left_out"]), Says("the effect Ward"));
  CHECK_THAT(shown(with("null", "flags.module.advantage")["left_out"]), Says("the effect Ward"));
}

TEST_CASE("Speeds come from the actor, or else from its species") {
  check_has(actor("npc", "", "", R"({"walk": 6, "fly": "13.5", "swim": 0, "units": "m"})"),
            "speed = 45\ntraits = { flying = true }");
  CHECK_THAT(shown(actor("npc", "", "", R"({"walk": 3, "units": "mi"})")["left_out"]),
             Says("speed: ") && Says("3 mi"));
  const std::string dwarf =
      kFighter +
      R"(, {"name": "Dwarf", "type": "race", "system": {"movement": {"walk": 25, "units": "ft"}}})";
  check_has(actor("character", dwarf, "", R"({"walk": null})"), "speed = 25");
  check_has(actor("character", dwarf, "", R"({"walk": 20})"), "speed = 20");
  check_has(
      actor(
          "character", dwarf,
          R"({"name": "Fleet", "changes": [{"key": "system.attributes.movement.walk", "mode": 2, "value": "10"}]})"),
      "speed = 35");
}

TEST_CASE("Ranges come from the weapon, or from the activity that overrides it") {
  const auto with = [](const std::string& of_weapon, const std::string& of_activity) {
    return actor(
        "npc",
        R"({"name": "Dart", "type": "weapon", "system": {"range": {"value": 20, "long": 60, "units": "ft"}, )" +
            of_weapon + R"(, "activities": {"a": {"type": "attack", "range": )" + of_activity + kFire +
            "}}}}")["actions"];
  };
  const std::string bow = R"("type": {"value": "simpleR"})";
  check_has(with(bow, R"({"value": "5", "units": "ft"})").items().at(0), "reach = 'ranged'\nrange = 20");
  check_has(with(bow, R"({"value": "27", "units": "m", "override": true})").items().at(0), "range = 90");
  const Node thrown = with(R"("type": {"value": "simpleM"}, "properties": ["thr"])", "{}");
  CHECK_FALSE(thrown.items().at(0).has("reach"));
  check_has(thrown.items().at(1), "name = 'Dart at range'\nreach = 'ranged'\nrange = 20");
  check_has(
      with_activity(
          kSave + kFire +
          R"(, "range": {"value": "150", "units": "ft"}, "target": {"template": {"type": "sphere", "size": "20"}})")
          ["actions"]
              .items()
              .at(0),
      "area = 'sphere 20'\nrange = 150");
}

TEST_CASE("Armor of metal is told from the item that is worn") {
  check_has(
      actor(
          "npc",
          R"({"name": "Old Coat", "type": "equipment", "system": {"equipped": true, "type": {"value": "heavy", "baseItem": "chainmail"}, "armor": {"value": 16}}})"),
      "ac = 16\nmetal_armor = true");
}

TEST_CASE("A lineage may follow its species") {
  check_has(actor("character", kFighter + R"(, {"name": "Elf, High", "type": "race", "system": {}})"),
            "race = 'high-elf'");
}

TEST_CASE("A character brings its edition, its classes, and the items that it uses") {
  const Node member = actor("character", kFighter + R"(,
      {"name": "Wizard", "type": "class", "system": {"levels": 2, "hd": {"denomination": "d6"}, "source": {"rules": "2024"}}},
      {"name": "Champion", "type": "subclass", "system": {}},
      {"name": "Alert", "type": "feat", "system": {"type": {"value": "feat"}}},
      {"name": "Flame Tongue", "type": "weapon", "system": {"equipped": true, "properties": ["mgc"], "type": {"baseItem": "longsword"}}},
      {"name": "Amulet of Health", "type": "equipment", "system": {"equipped": true, "properties": ["mgc"], "attunement": "required"}})");
  check_has(member,
            "edition = 2024\nclass = 'fighter 11 / wizard 2'\nsubclass = ['Champion']\nfeats = ['Alert']\n"
            "items = ['Flame Tongue']");
  CHECK_THAT(shown(member["left_out"]), Says("Amulet of Health (not in use)"));
}

TEST_CASE("A character's magic weapon is the one that it holds") {
  const auto [rest, bonus] = GENERATE(table<std::string, int>({
      {R"("system": {"equipped": true})", 0},
      {R"("system": {"equipped": true, "magicalBonus": 1})", 1},
      {R"("system": {"equipped": true, "magicalBonus": 3, "attunement": "required"})", 0},
      {R"("system": {"equipped": true}, "effects": [{"type": "enchantment", "transfer": true,
          "changes": [{"key": "system.magicalBonus", "mode": 4, "value": "3"}]}])",
       3},
  }));
  INFO(rest);
  CHECK(actor("character", kFighter + R"(, {"name": "Maul", "type": "weapon", )" + rest + "}")["weapon_bonus"]
            .integer() == bonus);
}
