// The spells that 2024 changed or added, with scripted dice. The values are from SRD 5.2.1.
#include "engine/harm/apply.hpp"
#include "engine/harm/damage.hpp"
#include "engine/tactics/odds.hpp"
#include "sim/content/editions.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/show.hpp"
#include "tests/sim/content/casters.hpp"

namespace respite::content {
namespace {

/// DC 15, +7 to hit and a modifier of 3, with one slot of the level given, or none for a cantrip.
std::shared_ptr<const Profile> mage(const std::string& spell, int slot, int level = 5,
                                    const std::string& keys = "") {
  std::string slots;
  for (int each = 1; each <= slot; ++each) slots += each == slot ? "1" : "0, ";
  return creature_with(
             fmt::format("edition = 2024\n{}\n"
                         "spellcasting = {{ level = {}, dc = 15, mod = 3, slots = [{}], spells = [\"{}\"] }}",
                         keys, level, slots, spell))
      .profile;
}

std::shared_ptr<const Profile> dummy(const std::string& keys = "") { return brawler("hp = 500\n" + keys); }

constexpr int kHits = 15;
constexpr int kFails = 14;

struct Casting {
  std::string spell;
  int slot;
  int d20;  ///< 0 if none is rolled.
  std::string dice;
  int level = 5;
};

/// Takes an action with every die at its highest, and gives what those dice come to.
int cast_at_its_best(Arena& arena, const Action& action, const Casting& casting, Creature* at = nullptr) {
  Dice::Script script;
  if (casting.d20 > 0) script.push_back(casting.d20);
  int total = 0;
  for (const Damage& part : parse_damage(input::Node(casting.dice), {})) {
    CHECK_THAT(action_text(action, *arena.member().profile, {}), Catch::Contains(to_string(part.roll)));
    script.insert(script.end(), static_cast<std::size_t>(part.roll.count), part.roll.sides);
    total += part.roll.highest();
  }
  arena.world.dice.follow(&script);
  perform(arena.battle, arena.member(), appraise(action, *arena.member().profile), at);
  arena.world.dice.follow(nullptr);
  CHECK(script.empty());
  return total;
}

TEST_CASE("every spell can be cast under 2024") {
  for (const std::string& name : content_names("spells", Edition::of_2024)) {
    INFO(name);
    CHECK_NOTHROW(creature_with("edition = 2024\nspellcasting = { dc = 15, at_will = '" + name + "' }"));
  }
}

TEST_CASE("2024 spells deal their dice") {
  const Casting casting = GENERATE(values<Casting>({
      {"acid splash", 0, kFails, "2d6"},
      {"chill touch", 0, kHits, "2d10"},
      {"poison spray", 0, kHits, "3d12", 11},
      {"produce flame", 0, kHits, "2d8"},
      {"shocking grasp", 0, kHits, "2d8"},
      {"starry wisp", 0, kHits, "4d8", 17},
      {"true strike", 0, kHits, "1d8+3", 4},
      {"true strike", 0, kHits, "1d8+3 radiant plus 2d6 radiant", 11},
      {"vicious mockery", 0, kFails, "2d6"},
      {"chromatic orb", 2, kHits, "4d8"},
      {"dissonant whispers", 1, kFails, "3d6"},
      {"inflict wounds", 1, kFails, "2d10"},
      {"ray of sickness", 1, kHits, "2d8"},
      {"mind spike", 3, kFails, "4d8"},
      {"spiritual weapon", 3, kHits, "2d8+3"},
      {"conjure animals", 4, kFails, "4d10"},
      {"black tentacles", 4, kFails, "3d6"},
      {"conjure woodland beings", 4, kFails, "5d8"},
      {"ice storm", 5, kFails, "3d10 bludgeoning plus 4d6 cold"},
      {"phantasmal killer", 4, kFails, "4d10"},
      {"vitriolic sphere", 5, kFails, "12d4"},
      {"arcane hand", 5, kHits, "5d8"},
      {"contagion", 5, kFails, "11d8"},
      {"flame strike", 6, kFails, "6d6 fire plus 6d6 radiant"},
      {"blade barrier", 6, kFails, "6d10"},
      {"circle of death", 7, kFails, "10d8"},
      {"wall of ice", 6, kFails, "10d6"},
      {"prismatic spray", 7, kFails, "12d6"},
      {"befuddlement", 8, kFails, "10d12"},
  }));
  INFO(casting.spell);
  Arena arena({mage(casting.spell, casting.slot, casting.level)}, {dummy()});
  const int total = cast_at_its_best(arena, arena.member().profile->actions.front(), casting);
  CHECK(arena.foe().missing_hp() == total);
}

TEST_CASE("2024 spells deal their dice on later turns") {
  const Casting casting = GENERATE(values<Casting>({
      {"shillelagh", 0, kHits, "1d8+3", 4},
      {"shillelagh", 0, kHits, "1d10+3", 5},
      {"shillelagh", 0, kHits, "1d12+3", 11},
      {"shillelagh", 0, kHits, "2d6+3", 17},
      {"dragon's breath", 2, kFails, "3d6"},
      {"flame blade", 3, kHits, "4d6+3"},
      {"spiritual weapon", 2, kHits, "1d8+3"},
      {"conjure animals", 3, kFails, "3d10"},
      {"conjure woodland beings", 5, kFails, "6d8"},
      {"arcane hand", 6, kHits, "7d8"},
  }));
  INFO(casting.spell);
  Arena arena({mage(casting.spell, casting.slot, casting.level)}, {dummy()});
  const int total = cast_at_its_best(arena, arena.member().profile->actions.back(), casting);
  CHECK(arena.foe().missing_hp() == total);
}

TEST_CASE("2024 spells heal their dice") {
  const Casting casting = GENERATE(values<Casting>({
      {"cure wounds", 1, 0, "2d8+3"},
      {"cure wounds", 3, 0, "6d8+3"},
      {"healing word", 1, 0, "2d4+3"},
      {"healing word", 2, 0, "4d4+3"},
      {"prayer of healing", 3, 0, "3d8"},
      {"mass healing word", 3, 0, "2d4+3"},
      {"mass healing word", 4, 0, "3d4+3"},
      {"mass cure wounds", 5, 0, "5d8+3"},
      {"heal", 7, 0, "80"},
  }));
  INFO(casting.spell);
  Arena arena({mage(casting.spell, casting.slot), dummy()}, {dummy()});
  arena.member(1).hp = 1;
  const int total =
      cast_at_its_best(arena, arena.member().profile->actions.front(), casting, &arena.member(1));
  CHECK(arena.member(1).hp == 1 + total);
}

TEST_CASE("2024 spells that help leave or end their conditions") {
  using enum Condition;
  const auto [spell, slot, cured, left] = GENERATE(table<std::string, int, Condition, Condition>({
      {"lesser restoration", 2, poisoned, diseased},
      {"heal", 6, poisoned, diseased},
      {"mass heal", 9, poisoned, diseased},
      {"power word heal", 9, frightened, blinded},
  }));
  INFO(spell);
  Arena arena({mage(spell, slot)}, {dummy()});
  Creature* const patient = &arena.member();
  patient->impose({cured, left}, 60);
  use_in_camp(arena.world, *patient, patient->profile->actions.front(), {&patient, 1});
  CHECK(patient->conditions == left);
}

TEST_CASE("2024 spells work on creatures that those of 2014 passed by") {
  const auto [spell, slot, condition] = GENERATE(table<std::string, int, Condition>({
      {"command", 1, Condition::prone},
      {"hideous laughter", 1, Condition::incapacitated},
      {"stinking cloud", 3, Condition::poisoned},
      {"hold monster", 5, Condition::paralyzed},
      {"irresistible dance", 6, Condition::charmed},
  }));
  INFO(spell);
  Arena arena({mage(spell, slot)},
              {dummy(spell == "hideous laughter" ? "type = 'beast'" : "type = 'undead'")});
  arena.use(arena.member(), "", {kFails});
  CHECK(arena.foe().has(condition));
}

TEST_CASE("2024 blight withers the undead") {
  Arena arena({mage("blight", 4)}, {dummy("type = 'undead'")});
  arena.use(arena.member(), "Blight", {15, 1, 1, 1, 1, 1, 1, 1, 1});
  CHECK(arena.foe().missing_hp() == 4);
}

TEST_CASE("2024 sleep takes two failed saves, and ends with damage or the caster's concentration") {
  Arena arena({mage("sleep", 1), brawler()}, {dummy()});
  arena.use(arena.member(), "Sleep", {kFails});
  CHECK(arena.foe().conditions == Condition::incapacitated);
  SECTION("the second save") { arena.turn(arena.foe(), {15}); }
  SECTION("damage") {
    arena.turn(arena.foe(), {kFails});
    arena.turn(arena.foe(), {});
    CHECK(arena.foe().conditions == Condition::asleep);
    arena.use(arena.member(1), "Attack", {10, 10});
    CHECK_FALSE(arena.member().fight.concentrating);
  }
  SECTION("concentration") {
    arena.turn(arena.foe(), {kFails});
    arena.fell(0);
  }
  CHECK(arena.foe().can_act());
}

TEST_CASE("2024 sleep passes by whoever does not sleep or tire") {
  const std::string immunity = GENERATE("exhausted", "asleep");
  Arena arena({mage("sleep", 1)}, {dummy("condition_immunities = '" + immunity + "'")});
  arena.use(arena.member(), "Sleep", {});
  CHECK(arena.foe().can_act());
}

TEST_CASE("2024 power word kill slays at 100 hp, and otherwise deals 12d12") {
  const int hp = GENERATE(100, 101);
  Arena arena({mage("power word kill", 9)}, {brawler(fmt::format("hp = {}", hp))});
  arena.world.tactics.retreat = Retreat::never;
  arena.battle.desperate = true;
  hp == 100 ? arena.turn(arena.member(), {})
            : arena.turn(arena.member(), {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 12});
  CHECK(arena.foe().hp == (hp == 100 ? 0 : 78));
}

TEST_CASE("2024 power word stun allows no save until the target's turn ends") {
  Arena arena({mage("power word stun", 8)}, {brawler("hp = 150")});
  const Profile& wizard = *arena.member().profile;
  CHECK(chance_to_fail(arena.foe(), appraise(wizard.actions.front(), wizard)) == 1);
  arena.use(arena.member(), "Power word stun", {});
  arena.turn(arena.foe(), {kFails});
  CHECK(arena.foe().has(Condition::stunned));
  arena.turn(arena.foe(), {15});
  CHECK(arena.foe().can_act());
}

TEST_CASE("2024 invisibility does not outlast the turn of a spell that makes no attack roll") {
  Arena arena({caster("invisibility, sacred flame", "edition = 2024")}, {dummy()});
  arena.use(arena.member(), "Invisibility", {});
  CHECK(arena.member().has(Condition::invisible));
  arena.battle.round = 2;
  arena.turn(arena.member(), {kFails, 8, 8});
  CHECK(arena.foe().missing_hp() == 16);
  CHECK_FALSE(arena.member().has(Condition::invisible));
}

TEST_CASE("2024 marks and boons add their dice to each hit") {
  const auto [spell, slot, concentrates] =
      GENERATE(table<std::string, int, bool>({{"hex", 1, true},
                                              {"hunter's mark", 1, true},
                                              {"divine favor", 1, false},
                                              {"conjure minor elementals", 4, true}}));
  INFO(spell);
  Arena arena({mage(spell, slot, 5, "attacks = [{ to_hit = 30, damage = '5' }]")}, {dummy()});
  arena.use(arena.member(), slot == 4 ? "Conjure" : spell == "divine favor" ? "Divine" : "H", {});
  slot == 4 ? arena.use(arena.member(), "Attack", {10, 3, 1}) : arena.use(arena.member(), "Attack", {10, 4});
  CHECK(arena.foe().missing_hp() == 9);
  CHECK(arena.member().fight.concentrating == concentrates);
}

TEST_CASE("2024 smites join a hit") {
  const std::string sword = "attacks = [{ to_hit = 30, damage = '5' }]";
  SECTION("divine smite has no cap, and one more die for a fiend") {
    Arena arena({mage("divine smite", 5, 5, sword)}, {dummy("type = 'fiend'")});
    arena.use(arena.member(), "Attack", {10, 8, 8, 8, 8, 8, 8, 1});
    CHECK(arena.foe().missing_hp() == 54);
  }
  SECTION("searing smite burns at least once") {
    Arena arena({mage("searing smite", 2, 5, sword)}, {dummy()});
    arena.use(arena.member(), "Attack", {10, 6, 6});
    arena.turn(arena.foe(), {3, 3, 1, 15});
    arena.turn(arena.foe(), {1});
    CHECK(arena.foe().missing_hp() == 23);
  }
  SECTION("shining smite gives advantage") {
    Arena arena({mage("shining smite", 2, 5, sword)}, {dummy()});
    arena.use(arena.member(), "Attack", {10, 6, 6});
    arena.use(arena.member(), "Attack", {1, 10});
    CHECK(arena.foe().missing_hp() == 22);
  }
  SECTION("ensnaring strike restrains and pricks") {
    Arena arena({mage("ensnaring strike", 1, 5, sword)}, {dummy()});
    arena.use(arena.member(), "Attack", {10, kFails});
    arena.turn(arena.foe(), {6, 1, 10});
    CHECK(arena.foe().missing_hp() == 11);
    CHECK(arena.member().missing_hp() == 0);
  }
}

TEST_CASE("a 2024 smite that needs concentration waits while another spell has it") {
  Arena arena({caster("bless, shining smite", "edition = 2024\nattacks = [{ to_hit = 30, damage = '5' }]")},
              {dummy()});
  arena.use(arena.member(), "Bless", {});
  arena.use(arena.member(), "Attack", {10, 1});
  CHECK(arena.foe().missing_hp() == 5);
}

TEST_CASE("2024 ice knife bursts, hit or miss") {
  Arena arena({mage("ice knife", 2)}, {dummy()});
  arena.use(arena.member(), "Ice knife", {1, kFails, 6, 6, 6});
  CHECK(arena.foe().missing_hp() == 18);
}

TEST_CASE("2024 sorcerous burst adds a die two times in seven at level 5") {
  Arena arena({mage("sorcerous burst", 0)}, {dummy()});
  arena.use(arena.member(), "Sorcerous burst", {kHits, 1, 1, 29, 8});
  arena.use(arena.member(), "Sorcerous burst", {kHits, 1, 1, 30});
  CHECK(arena.foe().missing_hp() == 12);
}

TEST_CASE("2024 harm lowers the maximum only on a failed save") {
  const int face = GENERATE(14, 15);
  Arena arena({mage("harm", 6)}, {dummy()});
  arena.use(arena.member(), "Harm", {face, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1});
  CHECK(arena.foe().hp == (face == kFails ? 486 : 493));
  CHECK(arena.foe().max_hp == (face == kFails ? 486 : 500));
}

TEST_CASE("2024 ray of enfeeblement weakens on a failed save") {
  Arena arena({mage("ray of enfeeblement", 2)}, {dummy()});
  arena.use(arena.member(), "Ray", {kFails});
  arena.use(arena.foe(), "Attack", {10, 10, 20});
  CHECK(arena.member().missing_hp() == 1);
}

TEST_CASE("2024 false life, stoneskin and heroes' feast protect") {
  Arena arena({mage("false life", 2), mage("stoneskin", 4), mage("heroes' feast", 6)}, {dummy()});
  arena.use(arena.member(0), "False life", {4, 4});
  CHECK(arena.member(0).temp_hp == 17);
  arena.use(arena.member(1), "Stoneskin", {}, &arena.member(2));
  CHECK(after_defences(arena.member(2), 10, DamageType::slashing) == 5);
  arena.use(arena.member(2), "Heroes' feast", {1, 1, 1, 1, 1, 1});
  CHECK(after_defences(arena.member(0), 10, DamageType::poison) == 5);
}

TEST_CASE("2024 summons take their figures from the caster and the slot") {
  SECTION("a dragon") {
    Arena arena({mage("summon dragon", 6)}, {dummy()});
    arena.use(arena.member(), "Summon dragon", {});
    Creature& dragon = *arena.battle.party().listed[1];
    CHECK(dragon.hp == 60);
    CHECK(dragon.ac == 20);
    arena.turn(dragon, {8, 1, 7, 8, 1, kFails, 6, 6});
    CHECK(arena.foe().missing_hp() == 11 + 11 + 12);
  }
  SECTION("a Large object counts as two") {
    Arena arena({mage("animate objects", 5)}, {dummy()});
    arena.use(arena.member(), "Animate objects", {});
    REQUIRE(arena.battle.party().count() == 2);
    arena.turn(*arena.battle.party().listed[1], {8, 6, 6});
    CHECK(arena.foe().missing_hp() == 18);
  }
}

}  // namespace
}  // namespace respite::content
