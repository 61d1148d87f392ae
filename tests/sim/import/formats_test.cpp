// Each format, as its tool writes it and as people save it.
#include "tests/sim/import/support.hpp"

using namespace respite;
using importing::import_file;
using importing::import_text;
using input::Node;
using testing::check_has;
using testing::first_of;
using testing::shown;

namespace {

std::string path_of(const std::string& file) { return "tests/sim/import/files/" + file; }

constexpr const char* kLurker = R"(
name = "Reed Lurker"
challenge = 2
type = "fey"
size = "medium"
hp = 39
ac = 14
scores = [16, 12, 14, 8, 10, 6]
saves = { con = 4 }
resistances = "cold, nonmagical"
condition_immunities = "charmed"
multiattack = ["2 Rake"]
actions = [{ name = "Rake", to_hit = 5, damage = "1d8+3 slashing" },
           { name = "Silt Spray", uses = "recharge 5", area = "cone 15", save = "dex 12 half", damage = "3d6 acid" }]
)";

}  // namespace

TEST_CASE("One creature reads the same from every format") {
  const std::string file =
      GENERATE("homebrewery.md", "homebrewery-2024.md", "gm-binder.md", "pasted-2014.txt", "pasted-2024.txt",
               "5etools.json", "open5e-v1.json", "open5e-v2.json", "srd-api.json", "foundry.json",
               "foundry-old.json", "monsters.csv");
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

TEST_CASE("Spreadsheets read the same however they are saved") {
  const std::string text =
      GENERATE("name,ac,hp,cr,attacks,to hit,damage\nGnat,12,1200,1/4,2,4,2d6+3\n",
               "Marsh monsters;;\r\n;;\r\nMonster;Armour Class;Hit Points (avg);Challenge;No. of "
               "attacks;Attack bonus;Dmg\r\n;;\r\nGnat;12,0;1.200;0,25;2;+4;2D6 + 3\r\n",
               "CR\tNAME\tMax HP\tAC\tAttacks per round\tTo-hit\tDamage dice\n¼\tGnat\t1,200\t12 "
               "(shell)\t2\t+4\t10 (2d6+3)\n",
               "| Name | AC | HP | CR | Attacks | Hit | Damage |\n|---|---|---|---|---|---|---|\n| Gnat | 12 "
               "| 1200 | .25 | 2 | 4 | 2d6+3 |\n");
  INFO(text);
  check_has(first_of(text), R"(name = "Gnat"
      ac = 12
      hp = 1200
      challenge = "1/4"
      multiattack = ["2 Strike"]
      actions = [{ name = "Strike", to_hit = 4, damage = "2d6+3" }])");
}

TEST_CASE("Numbered columns give several attacks, whatever they are called") {
  check_has(first_of("Name,AC,HP,Attack 1,To hit 1,Damage 1,Attacks 1,Attack 2,To hit 2,Damage 2,Attacks 2\n"
                     "Gnat,12,3,Attack,4,1d6 slashing + 1d4 fire,2,Melee,3,5,1"),
            R"(multiattack = ["2 Attack, Melee"]
               actions = [{ name = "Attack", to_hit = 4, damage = "1d6 slashing plus 1d4 fire" }, { name = "Melee", to_hit = 3, damage = "5" }])");
}

TEST_CASE("An ambiguous spreadsheet is refused with the cause") {
  const auto refusal = [](const std::string& row) {
    return import_text("name,ac,hp,cr,to hit,damage\n" + row, "m.csv");
  };
  CHECK_THROWS_WITH(refusal("Gnat,12,5,04-Jan,4,1d4"), Says("turned into a date"));
  CHECK_THROWS_WITH(refusal("Gnat,12,5,0,25,4,1d4"), Says("more cells than the header"));
  CHECK_THROWS_WITH(refusal("Gnat,12,1.000,1,4,1d4"), Says("decimals or thousands"));
  CHECK_THROWS_WITH(refusal("Gnat,12,5,1,,1d4"), Says("no bonus to hit"));
  CHECK_THROWS_WITH(refusal("Gnat,12.5,5,1,4,1d4"), Says("m.csv:2: Gnat is not imported: armor class"));
  CHECK_THROWS_WITH(import_text("name,ac,hp,health\nGnat,1,2,3", "m.csv"), Says("mean the same"));
  CHECK_THAT(import_text("name,ac,hp,colour\nGnat,12,2,red", "m.csv").notes.at(0).cause,
             Says("column \"colour\" is not used"));
}

TEST_CASE("A party sheet gives members by class or written out") {
  const Node by_class = import_file(path_of("party.csv")).document["party"];
  check_has(by_class.items().at(0),
            "class = 'fighter'\nlevel = 3\nhp = 29\nscores = { con = 14 }\nweapons = ['war pick', 'light "
            "crossbow']");
  CHECK(
      (by_class.items().at(1) == Node::table({{"name", "Lamp Bearer"}, {"class", "cleric"}, {"level", 4}})));
  check_has(first_of("Name,Level,Hit die,HP,AC,To hit,Damage\nPorter,2,d8,15,12,3,1d6+1", "party"),
            "hit_die = 'd8'\nactions = [{ name = 'Strike', to_hit = 3, damage = '1d6+1' }]");
  const Node mixed = first_of("Name,Class\nScribe,Wizard 2 / Fighter 3", "party");
  check_has(mixed, "class = 'fighter'\nlevel = 5");
  CHECK_THAT(shown(mixed["left_out"]), Says("multiclassing"));
  CHECK_THROWS_WITH(import_text("Class,Level\nWizzard,2", "p.csv"), Says("did you mean \"wizard\""));
}

TEST_CASE("Input past the limits is refused or named") {
  const std::string block = "Gnat\nTiny beast\nAC 12\nHP 1\nActions\n";
  CHECK_THAT(shown(first_of(block + "Drone. " + std::string(20'000, 'z'))["left_out"]),
             Says("longer than 10000"));
  std::string many = block;
  for (int i = 0; i < 201; ++i) many += "Drone. It drones.\n";
  CHECK_THROWS_WITH(import_text(many, "file"), Says("more than 200 traits and actions"));
}
