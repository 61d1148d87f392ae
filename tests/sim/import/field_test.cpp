// What the field of battle needs: speed, range, morale, and the moment at which harm comes.
#include "tests/sim/import/support.hpp"

using namespace respite;
using namespace respite::testing;
using input::Node;

namespace {

Node with_header(const std::string& lines) {
  return first_of("Gnat\n" + lines + "\nHP 9\nActions" + kArsenal);
}

const std::string kSpear =
    "\n***Spear.*** Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., one target. "
    "Hit: 10 (2d6 + 3) piercing damage in melee or 6 (1d6 + 3) piercing damage at range.";
const std::string kSaveOrFall = " must succeed on a DC 12 Strength saving throw or fall prone.";
const std::string kFalls = ", save = 'str 12', conditions = 'prone'";

}  // namespace

TEST_CASE("Speed is the faster of walking and flying") {
  const auto [words, keys] = GENERATE(table<std::string, std::string>({
      {"40", "speed = 40"},
      {"25', climb 50'", "speed = 25"},
      {"0 ft., fly 50 ft. (hover)", "speed = 50\ntraits = { flying = true }"},
      {"60 ft. walking, 50 ft. flying", "speed = 60\ntraits = { flying = true }"},
      {"20 ft. swim 40 ft.", "speed = 20"},
      {"5 ft., swim 40 ft.", "speed = 40\nland = false"},
      {"7,5 m", "speed = 25"},
      {"0 ft.", "speed = 0"},
  }));
  INFO(words);
  const Node gnat = with_header("AC 12\nSpeed " + words);
  check_has(gnat, keys);
  CHECK_FALSE(gnat.has("left_out"));
}

TEST_CASE("A key that is false says no, where the default would say yes") {
  const std::string brute = R"({"name": "Brute", "ac": 12, "hp": 20, "morale": )";
  CHECK_FALSE(first_of(brute + "false}").has("morale"));
  CHECK(first_of(brute + R"(true, "type": "undead"})").has("morale"));
  CHECK_THAT(shown(first_of(brute + "9}")["left_out"]), Says("morale: 9"));
  check_has(first_of(R"({"name": "Ash", "class": "fighter", "level": 5, "ac": 18, "hp": 44,
                     "shield": false, "magic_weapons": false})",
                     "party"),
            "shield = false\nmagic_weapons = false");
}

TEST_CASE("A speed that cannot be read is named, and not played") {
  const std::string words = GENERATE("fast", "6 squares", "2d6 ft.", "40/60 ft.", "40-60 ft.", "1,000 ft.",
                                     "30 ft. (fly 60 ft. as a bat)", "30 ft., fly as fast as it walks");
  INFO(words);
  const Node gnat = with_header("AC 12\nSpeed " + words);
  CHECK_FALSE(gnat.has("speed"));
  CHECK_FALSE(gnat.has("traits"));
  CHECK_THAT(shown(gnat["left_out"]), Says("speed: "));
}

TEST_CASE("Speeds are read from tables and columns") {
  const std::string text = GENERATE(
      R"json({"name": "Gnat", "ac": [12], "hp": {"average": 9}, "speed": {"walk": 10, "fly": {"number": 60, "condition": "(hover)"}, "canHover": true}})json",
      "Name,AC,HP,Speed (ft),Fly speed,Swim\nGnat,12,9,10,60,no");
  check_has(first_of(text), "speed = 60\ntraits = { flying = true }");
  CHECK_THAT(shown(first_of(text)["left_out"]), !Says("speed"));
  check_has(first_of("Name,Class,Level,Speed\nAnn,Monk,2,45 ft.", "party"), "speed = 45");
  CHECK_FALSE(first_of("Name,Class,Level,Speed\nAnn,Monk,2,", "party").has("speed"));
}

TEST_CASE("A bonus action that only closes with the foe doubles the speed") {
  const Node monster =
      creature("***Eager.*** As a bonus action, it can move up to its speed toward an enemy it can see.");
  check_has(monster, "speed = 60");
  CHECK_FALSE(monster.has("left_out_minor"));
}

TEST_CASE("A bonus action to hide is played only if it is always at hand") {
  const std::string entry =
      GENERATE("***Slip.*** It can take the Disengage or Hide action as a bonus action on each of its turns.",
               "### Bonus Actions\n***Slip.*** The mudwump takes the Hide action.");
  check_has(creature(entry),
            "actions = [{ name = 'Slip', timing = 'bonus-action', when = 'unengaged', aim = 'self', "
            "chance = '50%', conditions = 'emboldened', until = 'attacks' }]");
  CHECK_FALSE(
      creature("***Slip.*** While in fog, it can take the Hide action as a bonus action.").has("actions"));
}

TEST_CASE("All but the mindless and the fearless may lose heart") {
  check_has(with_header("Tiny beast\nAC 12"), "morale = true");
  for (const char* lines : {"Tiny undead\nAC 12", "Tiny construct\nAC 12", "Tiny ooze\nAC 12",
                            "Tiny beast\nAC 12\nImmunities Poison; Frightened"}) {
    INFO(lines);
    CHECK_FALSE(with_header(lines).has("morale"));
  }
}

TEST_CASE("Armor of metal is told from its name") {
  for (const char* lines :
       {"AC 18 (chain mail, shield)", "AC 19 (+1 full plate)", "AC 15\nGear Dagger, Half Plate Armor"})
    check_has(with_header(lines), "metal_armor = true");
  for (const char* lines : {"AC 12 (studded leather)", "AC 18 (bony plates)"})
    CHECK_FALSE(with_header(lines).has("metal_armor"));
  check_has(
      first_of(R"({"name": "Gnat", "ac": [{"ac": 17, "from": ["{@item splint armor|phb}"]}], "hp": 9})"),
      "metal_armor = true");
}

TEST_CASE("An attack has its normal range, and one that cannot be read is named") {
  const auto shot = [](const std::string& range) {
    return "Ranged Weapon Attack: +5 to hit, " + range + ", one target. Hit: 3 (1d6) piercing damage.";
  };
  const std::string keys = "to_hit = 5, reach = 'ranged', damage = '1d6 piercing'";
  for (const char* range :
       {"range 80/320 ft.", "range 80 ft./320 ft.", "range (80/320)", "80 feet", "range 24/96 m"})
    check_action(shot(range), keys + ", range = 80");
  for (const char* range : {"range sight", "range 12 squares", "range 1,200 ft.", "range 80-320 ft."})
    check_action(shot(range), keys, "its range is not understood");
  check_action("Melee Weapon Attack: +5 to hit, range 5 ft. Hit: 1 acid damage.",
               "to_hit = 5, damage = '1 acid'");
}

TEST_CASE("A weapon that may be thrown is two actions, with one stock of uses") {
  check_has(creature("### Actions" + kSpear),
            R"(actions = [{ name = "Spear", to_hit = 5, damage = "2d6+3 piercing" },
      { name = "Spear at range", to_hit = 5, reach = "ranged", range = 20, damage = "1d6+3 piercing" }])");
  const Node few = with_action(
      "(2/Day). Melee or Ranged Attack Roll: +5, reach 5 ft. or range 30 ft. Hit: 1 Fire damage.");
  check_has(few, "pools = { zap = '2/day' }");
  for (const std::size_t way : {0, 1}) check_has(few["actions"].items().at(way), "cost = 'zap'");
  check_has(with_action("Melee Attack Roll: +5, reach 50 ft. Hit: 1 Acid damage.")["actions"].items().at(1),
            "range = 50");
}

TEST_CASE("A multiattack throws what its words allow") {
  const auto [text, choices] = GENERATE(table<std::string, std::string>({
      {"It makes two spear attacks.", "['2 Spear', '2 Spear at range']"},
      {"It makes one bite attack and one spear attack.", "['Bite, Spear']"},
      {"It makes three melee attacks with its spear or two ranged attacks with its spear.",
       "['3 Spear', '2 Spear at range']"},
      {"It makes two melee attacks: two with its spear.", "['2 Spear']"},
  }));
  INFO(text);
  check_has(with_multiattack(text + kSpear), "multiattack = " + choices);
}

TEST_CASE("A spreadsheet gives a range as people type it") {
  const auto with = [](const std::string& cell) {
    return first_of("Name,AC,HP,To hit,Damage,Attacks,Range\nGnat,12,3,+4,1d6,2," + cell);
  };
  for (const char* cell : {"80/320", "80", "Ranged 80 ft.", "24 m"})
    check_has(with(cell),
              "actions = [{ name = 'Strike', to_hit = 4, reach = 'ranged', range = 80, damage = '1d6' }]");
  for (const char* cell : {"melee", "10 ft"})
    check_has(with(cell), "actions = [{ name = 'Strike', to_hit = 4, damage = '1d6' }]");
  for (const char* cell : {"thrown 20/60", "5 ft. or 20/60 ft."})
    check_has(with(cell), "multiattack = ['2 Strike', '2 Strike at range']");
  for (const char* cell : {"far", "20-Jun"}) CHECK_THAT(shown(with(cell)["left_out"]), Says(cell));
}

TEST_CASE("A save reaches as far as its words say") {
  check_action("One creature within 90 feet" + kSaveOrFall, "range = 90" + kFalls);
  check_action("One creature within 5 feet" + kSaveOrFall, "reach = 'melee'" + kFalls);
  check_action("Each creature within 10 feet of a point within 90 feet" + kSaveOrFall,
               "area = 'sphere 10', range = 90" + kFalls);
  check_action("Each creature within 120 feet" + kSaveOrFall,
               "area = 'sphere 120', aim = 'foe', range = 120" + kFalls);
  check_action("It hurls mud 40 feet. The target" + kSaveOrFall, kFalls.substr(2), "40 feet");
}

TEST_CASE("A save is against magic only if its words say so") {
  check_action("It magically shakes the ground. The target" + kSaveOrFall, "magical = true" + kFalls);
  check_action("The target must succeed on a DC 12 Strength saving throw against this magic or fall prone.",
               "magical = true" + kFalls);
  check_action("It throws nonmagical mud. The target" + kSaveOrFall, kFalls.substr(2));
}

TEST_CASE("An aura meets each creature as its turn starts") {
  const auto [feet, reach] =
      GENERATE(table<std::string, std::string>({{"5", "reach = 'melee'"}, {"20", "range = 20"}}));
  check_has(creature("***Reek.*** A creature that starts its turn within " + feet +
                     " feet of it must succeed on a DC 12 Constitution saving throw or be poisoned until the "
                     "start of its next turn."),
            "actions = [{ name = 'Reek', timing = 'aura', save = 'con 12', conditions = 'poisoned', until = "
            "'target-turn', " +
                reach + " }]");
}

TEST_CASE("Ongoing damage comes on the turn that is named") {
  const std::string hold =
      "Melee Attack Roll: +5. Hit: The target is grappled (escape DC 13) and takes 7 (2d6) acid damage at "
      "the ";
  const std::string keys = "to_hit = 5, conditions = 'grappled', escape_dc = 13, ongoing = '2d6 acid'";
  check_action(hold + "start of each of the target's turns.", keys);
  check_action(hold + "end of each of its turns.", keys + ", ongoing_at = 'turn-end'");
  check_action(hold + "start of each of the mudwump's turns.", keys + ", ongoing_at = 'source-turn'");
  check_action(hold + "start of the mudwump's turn.", keys + ", ongoing_at = 'source-turn'");
  check_action(hold + "start of its turns and 3 (1d6) fire damage at the start of the mudwump's turns.", keys,
               "1d6");
}
