// The reader of prose, on creatures made up for it.
#include "tests/sim/import/support.hpp"

using namespace respite;
using namespace respite::testing;
using input::Node;

TEST_CASE("An attack gives its bonus, reach and every part of its damage") {
  check_action(
      "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage plus 3 "
      "(1d6) fire damage.",
      "to_hit = 5, damage = '1d8+3 slashing plus 1d6 fire'");
  check_action("Ranged Attack Roll: −1, range 30/90 ft. 1 (1D4 − 1) Piercing damage.",
               "to_hit = -1, reach = 'ranged', range = 30, damage = '1d4-1 piercing'");
  check_action("Melee Spell Attack: +3 to hit, reach 5 ft., one creature. Hit: 1 cold damage.",
               "to_hit = 3, weapon = false, damage = '1 cold'");
  check_action(
      "Melee Weapon Attack: +4 to hit. Hit: 6 (1d8 + 2) slashing damage, or 7 (1d10 + 2) slashing damage if "
      "used with two hands, plus 2 (1d4) acid damage.",
      "to_hit = 4, damage = '1d8+2 slashing plus 1d4 acid'");
}

TEST_CASE("Riders keep their save, their limits and their duration") {
  const std::string hit =
      "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 3 (1d6) piercing damage";
  const std::string keys = "to_hit = 5, damage = '1d6 piercing', ";
  check_action(hit +
                   ", and the target must make a DC 13 Constitution saving throw, taking 10 (3d6) poison "
                   "damage on a failed save, or half as much damage on a successful one.",
               keys + "save = 'con 13 half', save_damage = '3d6 poison'");
  check_action(
      hit +
          ". If the target is a creature other than a plant, it must succeed on a DC 11 Wisdom saving throw "
          "or be stunned for 1 minute. The target can repeat the saving throw at the end of each of its "
          "turns, ending the effect on itself on a success.",
      keys + "never = 'plant', save = 'wis 11', conditions = 'stunned', lasts = '1 min', until = 'save'");
  check_action(
      hit +
          ". If the target is a Small or smaller creature, it has the Grappled condition (escape DC 12). "
          "Until the grapple ends, the target has the Restrained condition and takes 2 (1d4) Acid damage at "
          "the start of each of its turns.",
      keys +
          "up_to_size = 'small', conditions = 'grappled, restrained', escape_dc = 12, ongoing = '1d4 acid'");
  check_action(hit +
                   ". The target must succeed on a DC 14 Constitution saving throw or its hit point maximum "
                   "is reduced by an amount equal to the damage taken.",
               keys + "save = 'con 14', knacks = 'drains-max'");
  check_action(
      hit + ", and the target must succeed on a DC 11 Constitution saving throw or contract sewer plague.",
      keys + "save = 'con 11', ailment = 'sewer-plague'");
  check_action(hit + ". A creature reduced to 0 hp by this damage dies.", keys + "knacks = 'kills-at-zero'");
  check_action(hit + ", and the target's Wisdom score is reduced by 1d4.", keys + "drain = '1d4 wis'");
}

TEST_CASE("Saves and areas read alike in both wordings") {
  const std::string keys = "area = 'line 60', save = 'dex 15 half', damage = '6d6 lightning'";
  check_action(
      "It spits sparks in a 60-foot line that is 5 feet wide. Each creature in that line must make a DC 15 "
      "Dexterity saving throw, taking 21 (6d6) lightning damage on a failed save, or half as much damage on "
      "a successful one.",
      keys);
  check_action(
      "*Dexterity Saving Throw:* DC 15, each creature in a 60-foot-long, 5-foot-wide Line. *Failure:* 21 "
      "(6d6) Lightning damage. *Success:* Half damage.",
      keys);
  check_action(
      "Each creature within 10 feet of it must make a DC 12 Strength saving throw. On a failed save, a "
      "creature takes 7 (2d6) thunder damage and is knocked prone. On a successful save, it takes half as "
      "much damage and isn't knocked prone.",
      "aim = 'engaged', save = 'str 12 half', damage = '2d6 thunder', conditions = 'prone'");
  check_action(
      "Strength Saving Throw: DC 12, one creature Grappled by the mudwump. Failure: 7 (2d6) Bludgeoning "
      "damage.",
      "needs = 'grappled', save = 'str 12', damage = '2d6 bludgeoning'");
}

TEST_CASE("What hangs on a circumstance that is not understood is named, and not applied") {
  const std::string hit = "Melee Attack Roll: +5, reach 5 ft. Hit: 3 (1d6) Piercing damage";
  const std::string keys = "to_hit = 5, damage = '1d6 piercing'";
  check_action(hit + ", plus 7 (2d6) Fire damage if the moon is full.", keys, "moon is full");
  check_action(hit + ". If the target is muddy, it takes 7 (2d6) fire damage.", keys, "muddy");
  check_action(hit +
                   ". If the target is muddy, it is subjected to the following effect. Constitution Saving "
                   "Throw: DC 12. Failure: 7 (2d6) Fire damage.",
               keys, "Saving Throw");
  check_action(hit + ", and the target sinks. The target takes 7 (2d6) acid damage every hour.", keys,
               "every hour");
  check_action(
      hit +
          ", and the target must succeed on a DC 12 Constitution saving throw or be cursed with webbed feet.",
      keys, "be cursed");
  check_action("Melee Attack Roll: +5, reach 5 ft. Hit: 20 (1d6) Piercing damage.", keys,
               "the dice are used");
  for (const char* text :
       {"Melee Weapon Attack: your spell attack modifier to hit. Hit: 4 (1d8) fire damage.",
        "Melee Attack Roll: +5, reach 5 ft. Hit: 1d8 + the spell's level Fire damage.",
        "Melee Attack Roll: +5, reach 5 ft. Hit: 9999d6 Fire damage."}) {
    const Node monster = with_action(text);
    CHECK_FALSE(monster.has("actions"));
    CHECK_THAT(shown(monster["left_out"]), Says("Zap"));
  }
}

TEST_CASE("A multiattack is a list of choices, never their sum") {
  const auto [text, choices] = GENERATE(table<std::string, std::string>({
      {"The mudwump makes three attacks with its bite, or three with its hooves.", "['3 Bite', '3 Hoof']"},
      {"The mudwump makes three attacks: one with its bite and two with its hooves.", "['Bite, 2 Hoof']"},
      {"It makes two attacks: one with its bite and one with its hoof or two with its mud balls.",
       "['Bite, Hoof', '2 Mud Ball']"},
      {"It makes three attacks: one with its bite and two with its hooves or two with its mud balls.",
       "['Bite, 2 Hoof', 'Bite, 2 Mud Ball']"},
      {"It makes two attacks: one with its bite and one with its hoof or mud ball.",
       "['Bite, Hoof', 'Bite, Mud Ball']"},
      {"The mudwump makes two melee attacks or three ranged attacks.", "['2 Bite', '2 Hoof', '3 Mud Ball']"},
      {"The mudwump makes two attacks, using Hoof and Mud Ball in any combination.",
       "['2 Hoof', '2 Mud Ball']"},
      {"The mudwump makes two Hoof attacks or uses Mud Ball twice.", "['2 Hoof', '2 Mud Ball']"},
      {"It makes three Hoof attacks. It can replace one attack with a use of Bog Breath.",
       "['3 Hoof', '2 Hoof, Bog Breath']"},
      {"It makes two hoof attacks. It can use its bite in place of one hoof attack.",
       "['2 Hoof', 'Hoof, Bite']"},
      {"It makes two melee attacks, only one of which can be a bite.", "['2 Hoof', 'Hoof, Bite']"},
      {"It makes one bite attack. If that attack hits, it can make one hoof attack against the same target.",
       "['Bite, Hoof after a hit']"},
      {"It attacks twice with its hooves. In place of one hoof attack, it can use Mud Ball.",
       "['2 Hoof', 'Hoof, Mud Ball']"},
      {"It makes either three melee attacks--one with its bite and two with its hooves--or two ranged "
       "attacks with its mud ball.",
       "['Bite, 2 Hoof', '2 Mud Ball']"},
      {"It makes two hoof attacks, one of which can be replaced with its bite attack.",
       "['2 Hoof', 'Hoof, Bite']"},
      {"It makes one Bite attack and two Hoof attacks. It can replace both Hoof attacks with a use of Mud "
       "Ball.",
       "['Bite, 2 Hoof', 'Bite, Mud Ball']"},
      {"It makes three Hoof attacks. It can replace any attack with a Mud Ball attack.",
       "['3 Hoof', '3 Mud Ball']"},
      {"One Bite attack one Mud Ball attack and two Hoof attacks.", "['Bite, Mud Ball, 2 Hoof']"},
      {"It makes two bite attacks, three hoof attacks, or two mud ball attacks.",
       "['2 Bite', '3 Hoof', '2 Mud Ball']"},
      {"It makes three hoof attacks or uses mud ball twice.", "['3 Hoof', '2 Mud Ball']"},
      {"It makes three attacks, but can use its bite and mud ball attacks only once each.",
       "['3 Hoof', '2 Hoof, Bite', '2 Hoof, Mud Ball', 'Hoof, Bite, Mud Ball']"},
      {"It makes two Hoof attacks.It can replace one attack with a use of Bog Breath.",
       "['2 Hoof', 'Hoof, Bog Breath']"},
      {"A mudwump makes two attacks with its mighty hooves.", "['2 Hoof']"},
      {"It makes a bite attack and either two hoof attacks or one mud ball attack.",
       "['Bite, 2 Hoof', 'Bite, Mud Ball']"},
      {"It makes three attacks: bite, hoof, and mud ball.", "['Bite, Hoof, Mud Ball']"},
      {"It attacks with its bite and twice with its hooves.", "['Bite, 2 Hoof']"},
      {"It uses its hooves twice and its bite once.", "['2 Hoof, Bite']"},
      {"It can use its Bog Breath. It then makes two hoof attacks.", "['Bog Breath, 2 Hoof', '2 Hoof']"},
  }));
  INFO(text);
  const Node monster = with_multiattack(text);
  check_has(monster, "multiattack = " + choices);
  CHECK(shown(monster["left_out"]).empty());
}

TEST_CASE("A multiattack whose count or actions are not known is named") {
  for (const char* text :
       {"It makes 1d4 hoof attacks.", "It makes two tentacle attacks.", "Two hooves, bite.",
        "It makes a number of hoof attacks equal to half its age.",
        "It attacks once with each of its hooves.", "It orders an ally to make two hoof attacks.",
        "When it rains, it makes four hoof attacks."}) {
    INFO(text);
    const Node monster = with_multiattack(text);
    CHECK_FALSE(monster.has("multiattack"));
    CHECK_THAT(shown(monster["left_out"]), Says("Multiattack"));
  }
}

TEST_CASE("Legendary actions, reactions and traits") {
  const Node monster = creature(std::string(R"(
***Legendary Resistance (2/Day).*** It shrugs.
***Pack Tactics.*** It likes company.
***Regeneration.*** The mudwump regains 4 hit points at the start of its turn. If the mudwump takes cold damage, this trait doesn't function at the start of its next turn.
***Hot Mud.*** A creature that hits the mudwump with a melee attack takes 2 (1d4) fire damage.
***Sulk.*** The mudwump makes no attacks on rainy days.
***Wet.*** It drips.
### Actions)") + kArsenal + R"(
### Reactions
***Duck.*** The mudwump adds 3 to its AC against one melee attack that would hit it.
### Legendary Actions
The mudwump can take 2 legendary actions.
**Kick (Costs 2 Actions).** The mudwump makes one hoof attack.
)");
  check_has(
      monster,
      R"(traits = { legendary_resistance = "2/day", pack_tactics = true, regeneration = 4, legendary_actions = 2 }
                        stops_regeneration = "cold"
                        left_out = ["Sulk"]
                        left_out_minor = ["Wet"])");
  const std::vector<Node>& actions = monster["actions"].items();
  REQUIRE(actions.size() == 7);
  check_has(actions[0], "timing = 'when-touched'\ndamage = '1d4 fire'");
  check_has(actions[4], "uses = 'recharge 5'\narea = 'cone 15'");
  check_has(actions[5], "timing = 'parry'\nguard = 3");
  check_has(actions[6], "legendary = 2\nmakes = 'Hoof'");
}

TEST_CASE("An action that waits for the next turn has one use a round") {
  check_action(
      "Wisdom Saving Throw: DC 12, one creature. Failure: 3 (1d6) Psychic damage. Failure or Success: The "
      "mudwump can't take this action again until the start of its next turn.",
      "uses = 'recharge 1', save = 'wis 12', damage = '1d6 psychic'");
}

TEST_CASE("Limits that stray from the name into the text still count") {
  check_action(
      "(Recharge 4-6). The target must succeed on a DC 12 Wisdom saving throw or take 3 (1d6) psychic "
      "damage.",
      "uses = 'recharge 4', save = 'wis 12', damage = '1d6 psychic'");
}

TEST_CASE("Words that are quoted back are never cut inside a character") {
  std::string circumstance = GENERATE("", "x", "xx");
  for (int i = 0; i < 60; ++i) circumstance += "龍";
  const Node monster = with_action("Melee Attack Roll: +1. Hit: 1 fire damage, or 2 fire damage if " +
                                   circumstance + " dies.");
  CHECK_NOTHROW(input::require_utf8(shown(monster), {}));
}

TEST_CASE("The options of one action share its recharge") {
  const Node monster = creature(R"(### Actions
***Vapours (Recharge 6).*** The mudwump uses one of the
following vapours.
**Hot Vapour.** Each creature in a 20-foot cone must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) fire damage.
**Dull Vapour.** Each creature in a 20-foot cone must succeed on a DC 12 Wisdom saving throw or be stunned for 1 round.
)");
  check_has(monster, "pools = { vapours = 'recharge 6' }");
  REQUIRE(monster["actions"].items().size() == 2);
  for (const Node& action : monster["actions"].items()) check_has(action, "cost = 'vapours'");
}

TEST_CASE("Spell lists keep the spells that are simulated and name the rest") {
  const Node monster = creature(
      R"(***Spellcasting.*** The mudwump is a 5th-level spellcaster. Its spellcasting ability is Charisma (spell save DC 13, +5 to hit with spell attacks).
- Cantrips (at will): *fire bolt, mud pie*
- 1st level (4 slots): *magic missile*
- 3rd level (2 slots): *fireball*

***Innate Spellcasting.*** It can innately cast:
2/day each: *sleep, shatter*
)");
  check_has(monster["spellcasting"], R"(level = 5
      dc = 13
      attack = 5
      mod = 2
      slots = [4, 0, 2]
      spells = "magic missile, fireball"
      at_will = "fire bolt"
      daily = { sleep = 2, shatter = 2 })");
  check_has(monster, "left_out = ['spells: mud pie']");
}
