// Each format, as its tool writes it and as people save it.
#include "tests/sim/import/support.hpp"

using namespace respite;
using importing::import_file;
using importing::import_text;
using input::Node;
using testing::check_has;
using testing::first_of;
using testing::path_of;
using testing::shown;

namespace {

constexpr const char* kLurker = R"(
name = "Reed Lurker"
challenge = 2
type = "fey"
size = "medium"
hp = 39
ac = 14
scores = [16, 12, 14, 8, 10, 6]
saves = { con = 4 }
speed = 40
morale = true
resistances = "cold, nonmagical"
condition_immunities = "charmed"
multiattack = ["2 Rake"]
actions = [{ name = "Rake", to_hit = 5, damage = "1d8+3 slashing" },
           { name = "Silt Spray", uses = "recharge 5", area = "cone 15", save = "dex 12 half", damage = "3d6 acid" }]
)";

}  // namespace

TEST_CASE("One creature reads the same from every format") {
  const std::string file = GENERATE(
      "homebrewery.md", "homebrewery-2024.md", "gm-binder.md", "pasted-2014.txt", "pasted-2024.txt",
      "5etools.json", "open5e-v1.json", "open5e-v2.json", "srd-api.json", "foundry.json", "foundry-old.json",
      "monsters.csv", "obsidian.md", "improved-initiative.json", "labels.json", "page.html");
  const importing::Imported imported = import_file(path_of(file));
  Node lurker = imported.document["monsters"].items().at(0);
  std::ranges::sort(lurker.find("actions")->items(), {},
                    [](const Node& action) { return action["name"].text(); });
  INFO(file << ": " << shown(lurker));
  CHECK((lurker == input::parse_toml(kLurker, "wanted")));
  CHECK(imported.notes.empty());
}

TEST_CASE("A file may hold many stat blocks, in different layouts") {
  std::string text;
  for (const char* file : {"pasted-2014.txt", "pasted-2024.txt", "homebrewery.md", "gm-binder.md"})
    text += input::read_file(path_of(file));
  const Node document = import_text(text, "all").document;
  REQUIRE(document["monsters"].items().size() == 4);
  for (const Node& monster : document["monsters"].items()) check_has(monster, kLurker);
}

TEST_CASE("A creature that lacks a figure is named with its line, and the others are kept") {
  const importing::Imported imported = import_text(
      "Gnat\nTiny beast\nAC 12\nHP 1\n\nWisp\nSmall fey\nAC 11 + the spell's level\nHP 9\n\nSmudge\nSmall "
      "ooze\nAC 8\n",
      "bog.txt");
  CHECK(imported.document["monsters"].items().size() == 1);
  REQUIRE(imported.left_out.size() == 2);
  CHECK_THAT(to_string(imported.left_out[0]), Says("bog.txt:6: Wisp is not imported: armor class"));
  CHECK_THAT(to_string(imported.left_out[1]),
             Says("bog.txt:11: Smudge is not imported: it has no hit points"));
  CHECK_THROWS_WITH(import_text("Nothing lives here.", "bog.txt"), Says("no creature found"));
  CHECK_THROWS_WITH(import_text("", "bog.txt"), Says("no creature found"));
}

TEST_CASE("A 5etools copy takes its original from the same file") {
  const importing::Imported imported = import_file(path_of("5etools.json"));
  const Node& copy = imported.document["monsters"].items().at(1);
  check_has(copy, "name = 'Old Lurker'\nac = 16\nhp = 39");
  CHECK_FALSE(copy.has("multiattack"));
  REQUIRE(imported.left_out.size() == 1);
  CHECK_THAT(imported.left_out[0].cause, Says("copy of \"Elsewhere\""));
}

TEST_CASE("Pasted text reads the same however its lines fell") {
  const std::string text = GENERATE(
      "Gnat\nTiny beast (fly,\nmarsh), unaligned\nArmor Class 12\nHit Points 9\nDamage Immunities "
      "fire\nChallenge 1\nActions\n@",
      "GnatTiny beast, unaligned\nSTR10 (+0) | DEX10 (+0)\nArmor Class 12Hit Points 9 (2d8)Damage Immunities "
      "fireChallenge 1 (200 XP)Actions@",
      "Gnat\nTiny beast\nArmor Class 12 Hit Points 9 Speed 5 ft. Damage Immunities fire Challenge "
      "1\nActions\n@",
      "Gnat\nTiny beast\nAC 12\nHP 9\nActions\n@\nDamage Immunities fire\nCR 1 Skirmisher\n200 XP",
      "## Gnat\n_Tiny beast_\n**Armor Class.** 12<br>\n**Hit Points.** 9<br>\n**Immunities.** "
      "fire\n**Challenge.** 1\n### Actions\n@",
      "Gnat\nTiny\nbeast (fly,\nmarsh)\nAC 12, HP 9, CR 1\nDamage Immunities. fire\n@",
      "# Gnat\n\nGnats hum.\n\nThey swarm.\n\nTiny beast\nAC 12HP 9CR 1\nImmunities fire\nActions\n@",
      "# Gnat\n**Gnat** is a *Tiny Beast* of the marsh.\n**AC** 12\n**HP** 9\n**Immunities** fire\n**CR** "
      "1\n### Actions\n@");
  INFO(text);
  const Node gnat = first_of(std::string(text).replace(
      text.find('@'), 1, "Nip. Melee Weapon Attack: +4 to hit. Hit: 1 piercing damage."));
  check_has(gnat, R"(name = "Gnat"
      type = "beast"
      size = "tiny"
      ac = 12
      hp = 9
      challenge = 1
      immunities = "fire"
      actions = [{ name = "Nip", to_hit = 4, damage = "1 piercing" }])");
  CHECK_FALSE(gnat.has("left_out"));
}

TEST_CASE("Scores are read from a table that has lost its spaces") {
  check_has(first_of("Gnat\nAC 12\nHP 9\nSpeed 5 ft.STRDEXCONINTWISCHA2 (-4)14 (+2)8 (-1)1 (-5)7 (-2)3 (-4)"),
            "scores = [2, 14, 8, 1, 7, 3]");
}

TEST_CASE("A trait that runs into the line above it is named") {
  CHECK_THAT(
      shown(first_of("Gnat\nAC 12\nHP 9\nLanguages none\nits bite deals 7 more damage at night")["left_out"]),
      Says("7 more damage"));
}

TEST_CASE("A creature keeps its line behind tags and comments") {
  const std::string text = "<!--\n\n--><div\nclass=a>\n<p>Gnat</p><p>Tiny beast</p><p>AC 12</p><p>HP 1</p>";
  CHECK(first_of(text).place().line() == 5);
}

TEST_CASE("Unknown keys are named, as fight-changing if they look it") {
  const Node gnat = first_of(R"({"name": "Gnat", "ac": 12, "hp": 9, "colour": "grey", "barbs": "2d6",
      "actions": [{"name": "Nip", "desc": "Melee Weapon Attack: +4 to hit. Hit: 1 damage.", "cooldown": 3}]})");
  check_has(gnat, R"(left_out = ['"barbs": "2d6"', '"Nip: cooldown": "3"'])");
  CHECK_THAT(shown(gnat["left_out_minor"]), Says("colour"));
}

TEST_CASE("Improved Initiative's modifier is on top of Dexterity's") {
  check_has(
      first_of(
          R"({"Name": "Gnat", "AC": {"Value": 12}, "HP": {"Value": 9}, "InitiativeModifier": 3, "Abilities": {"Dex": 14}})"),
      "initiative = 5");
}

TEST_CASE("A score past 30 keeps its save") {
  const Node wyrm = first_of(R"({"name": "Wyrm", "armor_class": 18, "hit_points": 230, "constitution": 34})");
  check_has(wyrm, "scores = { con = 30 }\nsaves = { con = 12 }");
  CHECK_THAT(shown(wyrm["left_out"]), Says("constitution 34"));
}

TEST_CASE("Every kind of spell list in a 5etools file is cast or named") {
  const Node adept =
      first_of(R"({"monster": [{"name": "Adept", "ac": [12], "hp": {"average": 9}, "spellcasting": [{
      "name": "Spellcasting", "headerEntries": ["It casts these spells (spell save {@dc 15}):"],
      "will": ["{@spell fire bolt}"], "daily": {"2e": ["{@spell sleep}"]}, "spells": {"1": {"slots": 3, "spells": ["{@spell bless}"]}},
      "recharge": {"5": ["{@spell fireball}"]}, "constant": ["{@spell blur}"]}]}]})");
  check_has(
      adept,
      R"(spellcasting = { dc = 15, slots = [3], spells = "bless", at_will = "fire bolt", daily = { sleep = 2 } }
      left_out = ["spells: fireball, blur"])");
}

TEST_CASE("A format that is not read is called that") {
  const std::string text =
      GENERATE(R"({"name": "Gnat", "stats": {"armorClass": 12, "numHitDice": 2}})",
               R"({"name": "Gnat", "hpText": "9"})",
               "```statblock\nlayout: Basic Pathfinder 2e Layout\nname: Gnat\nac: 31\nhp: 9\n```",
               "<?xml version='1.0'?><monster><ac>12</ac></monster>",
               R"({"name": "Gnat", "type": "npc", "system": {"abilities": {"str": {"mod": 1}}}})");
  CHECK_THROWS_WITH(import_text(text, "file"), Says("format that is") && Says("read") && !Says("it has no"));
  CHECK_THROWS_WITH(import_text("```statblock\nmonster: Gnat\n```", "file"), Says("builds on \"Gnat\""));
}

TEST_CASE("Front matter is a stat block only if the note has no other") {
  const std::string top = "--- \nname: Gnat\nac: 12\nhp: 9\n---\n";
  check_has(first_of(top + "It hums."), "name = 'Gnat'\nhp = 9");
  CHECK(import_text(top + "Gnat\nAC 12\nHP 9", "file").document["monsters"].items().size() == 1);
}

TEST_CASE("Broken or boundless YAML is refused with its line") {
  CHECK_THROWS_WITH(import_text("name: Gnat\nac: 12\nhp: 9\ndesc: Hit: 1", "a.yaml"),
                    Says("a.yaml:4: not valid YAML"));
  CHECK_THROWS_WITH(import_text("name: Gnat\nac: 12\nhp: 9\nhp: 8", "a.yaml"),
                    Says("a.yaml:4: the key \"hp\" is given twice"));
  CHECK_THROWS_WITH(import_text("a: &a [*a]", "a.yaml"), Says("aliases"));
  std::string laughs = "a: &a [x, x]\n";
  for (char name = 'b'; name <= 'z'; ++name) {
    const std::string last{'*', static_cast<char>(name - 1)};
    laughs.append(1, name)
        .append(": &")
        .append(1, name)
        .append(" [")
        .append(last)
        .append(", ")
        .append(last)
        .append("]\n");
  }
  CHECK_THROWS_WITH(import_text(laughs, "a.yaml"), Says("aliases"));
}

TEST_CASE("A page may be nested without end") {
  std::string page;
  for (int i = 0; i < 20'000; ++i) page += "<div>";
  check_has(first_of(page + "Gnat<br>Tiny beast<br>AC 12<br>HP 9"), "hp = 9");
}

TEST_CASE("Input past the limits is refused or named") {
  const std::string block = "Gnat\nTiny beast\nAC 12\nHP 1\nActions\n";
  CHECK_THAT(shown(first_of(block + "Drone. " + std::string(20'000, 'z'))["left_out"]),
             Says("longer than 10000"));
  std::string many = block;
  for (int i = 0; i < 201; ++i) many += "Drone. It drones.\n";
  CHECK_THROWS_WITH(import_text(many, "file"), Says("more than 200 traits and actions"));
}
