// No word is thrown away: each is played, or else named.
#include "tests/sim/import/support.hpp"

using namespace respite;
using namespace respite::testing;
using input::Node;

namespace {

const std::string kHit =
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage";
const std::string kKeys = "to_hit = 5, damage = '1d6 piercing', ";
const std::string kSaveOr = kHit + ", and the target must succeed on a DC 13 Constitution saving throw or ";
const std::string kSaveKeys = kKeys + "save = 'con 13', ";

}  // namespace

TEST_CASE("A number, dice or a duration put between any two words is played or named") {
  const auto [heading, text] = GENERATE(table<std::string, std::string>({
      {"### Actions\n***Zap.***",
       kSaveOr + "be stunned for 1 minute. The target can repeat the saving throw at the end of each of its "
                 "turns, ending the effect on itself on a success."},
      {"### Actions\n***Zap.***",
       "It spits sparks in a 60-foot line that is 5 feet wide. Each creature in that line must make a DC 15 "
       "Dexterity saving throw, taking 21 (6d6) lightning damage on a failed save, or half as much damage on "
       "a successful one."},
      {"### Actions\n***Zap.***",
       "Wisdom Saving Throw: DC 12, one creature the mudwump can see within 30 feet. Failure: 3 (1d6) "
       "Psychic damage. Success: Half damage, and the target isn't cross."},
      {"### Actions\n***Multiattack.***",
       "The mudwump makes three attacks: one with its bite and two with its hooves. It can use its mud ball "
       "in place of one hoof attack."},
      {"***Pack Tactics.***", "The mudwump has advantage on an attack roll while a friend stands by."},
      {"***Regeneration.***",
       "The mudwump regains 4 hit points at the start of its turn. If the mudwump takes cold damage, this "
       "trait doesn't function at the start of its next turn."},
      {"***Hot Mud.***",
       "At the start of each of the mudwump's turns, each creature within 5 feet of it takes 2 (1d4) fire "
       "damage."},
      {"***Spellcasting.***",
       "The mudwump is a 5th-level spellcaster (spell save DC 13). Cantrips (at will): fire bolt"},
      {"### Reactions\n***Duck.***",
       "The mudwump adds 3 to its AC against one melee attack that would hit it."},
  }));
  const std::string extra = GENERATE(" 97", " 2d7", " until dusk");
  const auto read = [&start = heading](const std::string& words) {
    Node monster = creature(start + ' ' + words + "\n### Actions" + kArsenal);
    monster.erase("left_out_minor");
    return monster;
  };
  const Node plain = read(text);
  INFO(text);
  CHECK_FALSE(plain.has("left_out"));
  for (std::size_t gap = text.find(' '); gap != std::string::npos; gap = text.find(' ', gap + 1)) {
    const std::string changed = std::string(text).insert(gap, extra);
    INFO(changed);
    CHECK((read(changed) != plain));
  }
}

TEST_CASE("A duration is found wherever it stands in the sentence") {
  const std::string keys = kSaveKeys + "conditions = 'stunned', lasts = '1 round'";
  check_action(kSaveOr + "be stunned by dismay until the end of its next turn.", keys);
  check_action(kSaveOr + "be stunned until the end of Old Wump's next turn.", keys);
  check_action(kSaveOr + "be stunned and look foolish until the end of its next turn.", keys);
  check_action(kSaveOr + "be stunned. This effect lasts until the end of its next turn.", keys);
  check_action(kHit + ". Until the end of its next turn, the target is blinded.",
               kKeys + "conditions = 'blinded', lasts = '1 round'");
  check_action(kSaveOr + "be unable to take reactions for 2 rounds.",
               kSaveKeys + "conditions = 'reeling', lasts = '2 rounds'");
  check_action(kSaveOr + "be poisoned for 1 minute (save ends).",
               kSaveKeys + "conditions = 'poisoned', lasts = '1 min', until = 'save'");
}

TEST_CASE("A condition whose end is not understood lasts one round, and is named") {
  const std::string ending = GENERATE(".", " until the tide turns.", " for 1d4 rounds.",
                                      " for 1 minute. Whenever a bell rings it gets a new saving throw.");
  check_action(kSaveOr + "be paralyzed" + ending, kSaveKeys + "conditions = 'paralyzed', lasts = '1 round'",
               "the end of paralyzed is not understood");
}

TEST_CASE("A condition or its end bears on a fight in whatever words it is told") {
  const std::string words =
      GENERATE("This blinds the target", "The target is put to sleep", "The target is turned to stone",
               "The target suffers paralysis", "A friend can use an action to end the effect");
  check_action(kHit + ". " + words + '.', "to_hit = 5, damage = '1d6 piercing'", words);
}

TEST_CASE("One condition does not take the duration of another") {
  check_action(kSaveOr + "be poisoned for 1 hour and stunned until the end of its next turn.",
               kSaveKeys + "conditions = 'poisoned', lasts = '1 h'", "stunned until");
  check_action(kHit + ", and the target is poisoned for 1 hour and stunned until the end of its next turn.",
               kKeys +
                   "conditions = 'poisoned', lasts = '1 h', effects = [{ conditions = 'stunned', lasts = '1 "
                   "round' }]");
  check_action(kSaveOr +
                   "be poisoned for 1 hour. If the save fails by 5 or more, it also falls asleep. The target "
                   "wakes up if it takes damage.",
               kSaveKeys + "conditions = 'poisoned', lasts = '1 h'", "falls asleep");
}

TEST_CASE("A target that is knocked down may stand up before its other conditions end") {
  check_action(
      kSaveOr + "be knocked prone and blinded for 1 minute.",
      kSaveKeys +
          "conditions = 'blinded', lasts = '1 min', effects = [{ with = 'blinded', conditions = 'prone' }]");
}

TEST_CASE("What is said of the user, or is only mentioned, is not done to the target") {
  const std::string keys = "to_hit = 5, damage = '1d6 piercing'";
  check_action(kHit + ", and the mudwump slips and falls prone.", keys, "falls prone");
  check_action(kHit + ", and the target loses its immunity to being charmed and frightened.", keys,
               "frightened");
  check_action(kHit + ", and a prone target takes an extra 7 (2d6) piercing damage.", keys, "prone target");
  check_action(kHit + ", and the target's purse is lighter by 5 (1d10).", keys, "1d10");
}

TEST_CASE("Whom an attack or a save strikes is played or named") {
  check_action(
      "Melee Weapon Attack: +5 to hit, reach 10 ft., up to two creatures. Hit: 3 (1d6) piercing damage.",
      kKeys + "targets = 2");
  check_action(
      "Melee Weapon Attack: +5 to hit, reach 5 ft., one Medium or smaller prone target. Hit: 3 (1d6) "
      "piercing damage.",
      kKeys + "needs = 'prone'");
  check_action(
      "Each undead within 20 feet must succeed on a DC 12 Wisdom saving throw or take 3 (1d6) radiant "
      "damage.",
      "area = 'sphere 20', range = 20, only = 'undead', save = 'wis 12', damage = '1d6 radiant'");
  check_action(
      "Mud rains down. Creatures in the mire must succeed on a DC 12 Strength saving throw or fall prone.",
      "save = 'str 12', conditions = 'prone'", "its area");
}

TEST_CASE("Words between an attack's bonus and its hit are no description") {
  const std::string words = GENERATE(" with advantage, one target", ", multiple targets");
  check_action("Melee Weapon Attack: +5 to hit" + words + ". Hit: 3 (1d6) piercing damage.",
               "to_hit = 5, damage = '1d6 piercing'", "Zap");
}

TEST_CASE("Damage needs no type") {
  check_action("Melee Weapon Attack: +5 to hit. Hit: 10 (2d6 + 3).", "to_hit = 5, damage = '2d6+3'");
  check_action("Melee Weapon Attack: +5 to hit. Hit: 8 (1d10 + 3) plus 3 (1d6) poison damage.",
               "to_hit = 5, damage = '1d10+3 untyped plus 1d6 poison'");
}

TEST_CASE("A charge in the wording of 2024 joins the first hit") {
  const Node monster = with_action(kHit +
                                   ". If the target is a Large or smaller creature and the mudwump moved 20+ "
                                   "feet straight toward it immediately before the hit, the target takes an "
                                   "extra 5 (2d4) Bludgeoning damage and has the Prone condition.");
  REQUIRE(monster["actions"].items().size() == 2);
  check_has(monster["actions"].items()[1],
            "timing = 'on-hit'\nwhen = 'first-round, once-a-turn, melee'\ndamage = '2d4 "
            "bludgeoning'\nconditions = 'prone'");
  CHECK_FALSE(monster.has("left_out"));
}

TEST_CASE("What a known trait or reaction does besides is named") {
  const auto [entry, words] = GENERATE(table<std::string, std::string>({
      {"### Reactions\n***Duck.*** It adds 2 to its AC against one melee attack that would hit it. If the "
       "attack misses, the attacker takes 9 (2d8) slashing damage.",
       "2d8"},
      {"***Hum.*** At the start of each of its turns, each creature within 5 feet of it takes 3 (1d6) "
       "psychic damage and must succeed on a DC 13 Wisdom saving throw or sulk.",
       "DC 13"},
      {"***Magic Resistance.*** It has advantage on saving throws against spells, and takes half damage from "
       "them.",
       "half damage"},
      {"***Evasion (1/Day).*** It takes no damage when it makes a Dexterity save.", "Evasion"},
      {"### Legendary Actions\nIt can take 2 legendary actions, and regains 10 hit points with each.",
       "10 hit points"},
      {std::string("### Actions") + kArsenal + "### Legendary Actions\n***Puff.*** It uses its Bog Breath.",
       "Puff"},
  }));
  INFO(entry);
  const Node monster = creature(entry);
  CHECK_THAT(shown(monster["left_out"]), Says(words));
}

TEST_CASE("Each sentence of a trait counts") {
  const Node monster = creature(
      "***Aloof.*** It can't be affected or detected by spells of 3rd level or lower. It has advantage on "
      "saves against all other spells.");
  check_has(monster, "traits = { spell_immunity = 3, magic_resistance = true }");
}

TEST_CASE("A multiattack that is read only in part is played in part, and named") {
  const auto [text, choices] = GENERATE(table<std::string, std::string>({
      {"The mudwump two attacks, using Bite or Hoof in any combination.", "['2 Bite', '2 Hoof']"},
      {"It makes four attacks: one with its bite and two with its hooves.", "['Bite, 2 Hoof']"},
      {"It makes two hoof attacks (three when angry).", "['2 Hoof']"},
      {"It makes two hoof attacks. It can replace one attack with a use of Spellcasting.", "['2 Hoof']"},
      {"It makes two hoof attacks, but prefers to bite.", "['2 Hoof']"},
  }));
  INFO(text);
  const Node monster = with_multiattack(text);
  check_has(monster, "multiattack = " + choices);
  CHECK_THAT(shown(monster["left_out"]), Says("Multiattack"));
}

TEST_CASE("A creature's own name holds no rule") {
  const Node monster = first_of(
      std::string(
          "Two-Headed Wump\nAC 12\nHP 9\nActions\nMultiattack. The two-headed wump makes two bite attacks.") +
      kArsenal);
  check_has(monster, "multiattack = ['2 Bite']");
  CHECK_FALSE(monster.has("left_out"));
}
