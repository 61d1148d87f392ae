// Spreadsheets of monsters and of party members.
#include "tests/sim/import/support.hpp"

using namespace respite;
using namespace respite::testing;
using importing::import_file;
using importing::import_text;
using input::Node;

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

TEST_CASE("Figures may be saved with exponents") {
  check_has(first_of("Name,AC,HP,CR\nGnat,1.2E+01,1.2E+03,1.25E-01"),
            "ac = 12\nhp = 1200\nchallenge = '1/8'");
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
  check_has(mixed, "class = 'wizard 2 / fighter 3'\nlevel = 5");
  const Node partly = first_of("Name,Class\nScribe,Tinker 2 / Fighter 3", "party");
  check_has(partly, "class = 'fighter'\nlevel = 5");
  CHECK_THAT(shown(partly["left_out"]), Says("multiclassing"));
  CHECK_THROWS_WITH(import_text("Class,Level\nWizzard,2", "p.csv"), Says("did you mean \"wizard\""));
}

TEST_CASE("A member keeps its subclass, feats and items, and what is not built in is named") {
  const Node knight = first_of(
      "Name,Class,Subclass,Feats,Magic items,Armor\nAnn,Paladin 3 / Warlock 1,Oath of Devotion; Sea Patron,"
      "Grappler; Keen Eye,Ring of Protection; Amulet of Health; Cloak of Protection; Periapt of Wound "
      "Closure; "
      "Bag of Holding,+1 plate",
      "party");
  check_has(knight,
            "subclass = ['Oath of Devotion', 'none']\nfeats = ['Grappler']\n"
            "items = ['+1 plate', 'Ring of Protection', 'Amulet of Health', 'Cloak of Protection']");
  CHECK_THAT(shown(knight["left_out"]),
             Says("Sea Patron") && Says("Keen Eye") && Says("Bag of Holding") && Says("attuned to only 3"));
  check_has(first_of("Name,Class\nBo,Life Cleric 4", "party"), "subclass = ['Life']");
  check_has(first_of("Name,Class\nBo,Fighter (Duelist) 4", "party"), "subclass = ['none']");
}

TEST_CASE("A member is of its sheet's edition, or else of the table's") {
  const std::string sheet =
      "Name,Class,Species,Background,Feats,Edition\nCy,Rogue 4,Wood Elf,Criminal,Alert,";
  const std::string kept = "edition = 2024\nrace = 'Wood Elf'\nbackground = 'Criminal'\nfeats = ['Alert']";
  check_has(first_of(sheet + "2024", "party"), kept);
  check_has(import_text(sheet, "p.csv", Edition::of_2024).document["party"].items().at(0), kept);
  CHECK_THAT(shown(first_of(sheet, "party")["left_out"]), Says("Alert"));
  CHECK_THROWS_WITH(first_of(sheet + "3.5", "party"), Says("not 2014 or 2024"));
}

TEST_CASE("Damage is read as people type it") {
  const auto [typed, damage] = GENERATE(table<std::string, std::string>({
      {"1d8+3 + 2d6 fire", "1d8+3 untyped plus 2d6 fire"},
      {"1d8+3 and 1d6 poison", "1d8+3 untyped plus 1d6 poison"},
      {"1d8+3 slashing + 2 fire", "1d8+3 slashing plus 2 fire"},
      {"2 d6 + 3", "2d6+3"},
      {"2d8+4 (13)", "2d8+4"},
      {"13 (2d8 + 4) piercing damage", "2d8+4 piercing"},
      {"(1d6+2)", "1d6+2"},
      {"1d8+3 S", "1d8+3 slashing"},
      {"d6 (bludg.)", "1d6 bludgeoning"},
  }));
  INFO(typed);
  const Node gnat = first_of("Name,AC,HP,To hit,Damage\nGnat,12,3,+4," + typed);
  check_has(gnat["actions"].items().at(0), "damage = '" + damage + "'");
  CHECK_FALSE(gnat.has("left_out"));
}

TEST_CASE("What follows the damage in its cell is played or named") {
  const auto with = [](const std::string& cell) {
    return first_of("Name,AC,HP,To hit,Damage\nGnat,12,3,+4," + cell);
  };
  check_has(with("1d6+2 x2"), "multiattack = ['2 Strike']");
  check_has(with("1d6 and the target is knocked prone")["actions"].items().at(0), "conditions = 'prone'");
  CHECK_THAT(shown(with("1d6 or 1d10 at night")["left_out"]), Says("1d10 at night"));
  CHECK_THAT(shown(with("1d6 + Str")["left_out"]), Says("Str"));
  CHECK_THROWS_WITH(with("2d8+4 (20)"), Says("not that of its dice"));
  CHECK_THAT(shown(first_of("Name,AC,HP,To hit,Damage,Damage type\nGnat,12,3,+4,1d6 cold,fire")["left_out"]),
             Says("fire"));
  CHECK_THROWS_WITH(with("lots"), Says("not dice or a number"));
}

TEST_CASE("A column that is not known is named with each creature that fills it") {
  CHECK_THAT(shown(first_of("Name,AC,HP,Breath\nGnat,12,3,4d6")["left_out"]), Says("4d6"));
}

TEST_CASE("Quotation marks merge no rows") {
  CHECK_THROWS_WITH(import_text("Name,AC,HP\n\"Lucky\" Gnat,12,3\nOgre,11,59\nSam \"Red\",15,20", "m.csv"),
                    Says("m.csv:2: a cell goes on after its closing quotation mark"));
  check_has(first_of("Name,AC,HP\nSam \"Red\",15,20"), "name = 'Sam \"Red\"'");
}

TEST_CASE("A member's magic weapon is the one on its sheet") {
  const auto [column, cell, bonus] = GENERATE(table<std::string, std::string, int>({
      {"Weapons", "longsword", 0},
      {"Weapons", "+1 longsword; dagger", 1},
      {"Weapons", "Longsword (+3)", 3},
      {"Magic weapon", "+1", 1},
      {"Magic weapon", "+3 maul", 3},
      {"Magic weapon", "no", 0},
      {"Magic weapon", "0", 0},
  }));
  INFO(cell);
  const Node member = first_of("Name,Class,Level," + column + "\nAnn,Fighter,11," + cell, "party");
  CHECK(member["weapon_bonus"].integer() == bonus);
  CHECK_FALSE(member.has("left_out"));
}

TEST_CASE("Where the sheet is silent, the magic weapon that is assumed is named") {
  CHECK_THAT(shown(first_of("Name,Class,Level\nAnn,Fighter,11", "party")["left_out"]),
             Says("a +2 ") && Says("is assumed"));
  CHECK_FALSE(first_of("Name,Class,Level\nAnn,Fighter,4", "party").has("left_out"));
}
