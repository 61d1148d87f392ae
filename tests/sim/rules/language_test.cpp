// The rule language itself: its events, its outcomes, its limits, and what it refuses.
#include <algorithm>

#include "engine/harm/d20.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "sim/input/builtin.hpp"
#include "sim/rules/clauses.hpp"
#include "sim/rules/english.hpp"
#include "tests/sim/rules/house.hpp"

namespace respite::rules {
namespace {

/// Adds `amount` to a counter at each such event.
input::Node counting(const std::string& on, const std::string& amount = "1") {
  return house("counters.seen = {}\ntriggers.note = { on = '" + on + "', add = { seen = '" + amount +
               "' } }");
}

input::Node at_dawn(const std::string& keys) {
  return house("triggers.it = { on = 'dawn', if = 'day == 2', " + keys + " }");
}

std::string refusal(const std::string& lines) {
  try {
    const Bivouac party(house(lines), {hero(3)});
  } catch (const input::BadInput& error) {
    return error.what();
  }
  return "";
}

std::vector<std::string> names_of_clauses(const input::Node& a, const input::Node& b) {
  std::vector<std::string> names;
  for (const Clause& clause : differing_clauses(a, b)) names.push_back(clause.name);
  return names;
}

TEST_CASE("Each event of a fall is seen as often as it happens, with its details") {
  const auto [on, amount, seen] =
      GENERATE(table<std::string, std::string, int>({{"damage", "damage", 30 + 75 + 4},
                                                     {"critical-hit", "damage", 75},
                                                     {"damage, critical-hit", "1", 3},
                                                     {"about-to-drop", "leftover", 5},
                                                     {"drop", "leftover + 100 * critical", 105},
                                                     {"damage-while-down", "damage", 4},
                                                     {"death-save-success", "margin", 2 + 10},
                                                     {"death-save-failure", "new_failures", 1 + 2},
                                                     {"natural-1", "face", 1},
                                                     {"natural-20", "hp", 1},
                                                     {"waking", "1", 1},
                                                     {"healed", "regained + 10 * magical", 1},
                                                     {"failed-save", "-margin", 12},
                                                     {"stabilised", "1", 0},
                                                     {"companion-drop", "1", 0}}));
  input::Node rules = counting(on, amount);
  edit_rule_set(rules, "dying.failures_to_die", 9);
  Bivouac party(rules, {hero(3)});
  const ScriptedDice script(party.world.dice, {3, 12, 1, 20});
  saving_throw(party.world, party[0], Ability::wisdom, 15);
  party.hurt(30);
  take_damage(party.world, party[0], {.amount = 75, .critical = true});
  party.hurt(4);
  for (int saves = 0; saves < 3; ++saves) death_save(party.world, party[0]);
  CAPTURE(on);
  CHECK(count(party) == seen);
}

TEST_CASE("Each event of a day is seen as often as it happens") {
  const auto [on, amount, seen] =
      GENERATE(table<std::string, std::string, int>({{"short-rest", "dice_spent", 2},
                                                     {"short-rest-start", "missing_hp", 9},
                                                     {"long-rest-end", "1", 2},
                                                     {"rest", "1", 3},
                                                     {"downtime-day", "day", 2},
                                                     {"interrupted-rest", "1", 1},
                                                     {"restock", "1", 0}}));
  Bivouac party(counting(on, amount), {hero(3)});
  party.hurt(9);
  party.pause(60, {4, 5});
  party->announce(event::Interrupted{});
  party.night();
  party.live(true);
  party.night();
  CAPTURE(on);
  CHECK(count(party) == seen);
}

TEST_CASE("A companion's death reaches the others") {
  Bivouac party(counting("companion-death"), {hero(3), hero(3), hero(3)});
  party.hurt(200, 2);
  CHECK(count(party, 0) + count(party, 1) == 2);
  CHECK(count(party, 2) == 0);
}

TEST_CASE("A trigger for the party acts once") {
  Bivouac party(house("counters.doom = { of = 'party' }\ntriggers.clock = { on = 'dawn', for = 'party', add "
                      "= { doom = 1 } }"),
                {hero(3), hero(3)});
  party.night();
  CHECK(count(party, 1) == 2);
}

TEST_CASE("A trigger takes and gives dice, slots and features") {
  Bivouac party(at_dawn("lose_dice = 4, recover_dice = 1, lose_slot_levels = 5, lose_features = 'uses / 2', "
                        "temporary_dice = 2"),
                {caster()});
  party.night();
  CHECK(party.dice() == 3);
  CHECK(party[0].temp_hit_dice == 2);
  CHECK(party[0].uses[3] == 1);
  CHECK(party[0].uses[2] == 1);
  CHECK(party[0].uses[kFirstFeaturePool] == 2);
}

TEST_CASE("A trigger does what an effect can") {
  Profile resistant = hero(3);
  resistant.resistances = DamageType::cold;
  Bivouac party(
      at_dawn("damage = '2d6 + level cold', drain = '2 str', conditions = 'poisoned', lasts = '2 h'"),
      {resistant});
  party.night({3, 4});
  CHECK(party[0].hp == 95);
  CHECK(party[0].score(Ability::strength) == 8);
  CHECK(party[0].has(Condition::poisoned));
  party.pause_freely(120);
  CHECK_FALSE(party[0].has(Condition::poisoned));
}

TEST_CASE("Whoever a trigger leaves dying between fights makes death saves") {
  Bivouac party(at_dawn("damage = 100"), {hero(3)});
  party.night({2, 2, 2});
  CHECK(party[0].cause == Cause::failed_saves);
}

TEST_CASE("A trigger ends an ailment") {
  Bivouac party(house("ailments.ague = { conditions = 'weary' }\ntriggers.bed = { on = 'long-rest', "
                      "ends_ailments = 'ague' }"),
                {hero(3)});
  party.infect("ague");
  REQUIRE(party[0].has(Condition::weary));
  party.night();
  CHECK_FALSE(party[0].has(Condition::weary));
}

TEST_CASE("A save avoids an outcome, a check earns one, and either tells its margin") {
  const auto [roll, face, hp] = GENERATE(table<std::string, int, int>({{"save = 'con 10 + level'", 9, 96},
                                                                       {"save = 'DC 13 con'", 13, 50},
                                                                       {"check = 'wis 13'", 15, 98},
                                                                       {"check = 'wis 13'", 12, 50}}));
  Bivouac party(at_dawn(roll + ", damage = 'max(margin, -margin)', otherwise = { damage = 50 }"), {hero(3)});
  party.night({face});
  CHECK(party[0].hp == hp);
}

TEST_CASE("A trigger sees the failures that a character gets up from, and its conditions") {
  Bivouac party(house("triggers.it = { on = 'waking', exhaustion = 'failures + poisoned' }"), {hero(3)});
  party[0].impose(Condition::poisoned, 60);
  party.hurt(100);
  party.hurt(1);
  heal(party.world, party[0], 1, HealingSource::spell);
  CHECK(party[0].exhaustion == 2);
  CHECK(party[0].failures == 0);
}

TEST_CASE("Being raised can cost an ability score for good") {
  Bivouac party(house("triggers.toll = { on = 'raised', drain = '1 con', until = 'cure' }"), {hero(3)});
  party.hurt(200);
  raise_from_death(party.world, party[0], 1, HealingSource::spell);
  party.night();
  CHECK(party[0].score(Ability::constitution) == 9);
}

TEST_CASE("A condition that a rule imposes until a long rest outlasts a night that is none") {
  Bivouac party(house("triggers.shaken = { on = 'damage', conditions = 'weary', until = 'long-rest' }\n"
                      "triggers.sleepless = { on = 'long-rest-start', if = 'day == 1', withhold = 'all' }"),
                {hero(3)});
  party.hurt(1);
  party.night();
  CHECK(party[0].has(Condition::weary));
  party.night();
  CHECK_FALSE(party[0].has(Condition::weary));
}

TEST_CASE("An outcome can go to the others") {
  const auto [to, own, other] =
      GENERATE(table<std::string, int, int>({{"self", 95, 100}, {"companions", 100, 95}, {"party", 95, 95}}));
  Bivouac party(at_dawn("for = 'party', damage = 5, to = '" + to + "'"), {hero(3), hero(3)});
  party.night();
  CHECK(party[0].hp == own);
  CHECK(party[1].hp == other);
}

TEST_CASE("Downtime is worth it for a cure that only takes time") {
  const std::string cure = GENERATE("{ on = 'downtime-day', if = 'day >= 10', mend_scars = 'all' }",
                                    "{ on = 'long-rest', if = 'days == 10', mend_scars = 5 }",
                                    "{ on = 'days-rise', if = 'days == 10', mend_scars = 5 }");
  Bivouac party(house("counters.days = {}\ntriggers.time = { on = 'downtime-day', add = { days = 1 } "
                      "}\ntriggers.cure = " +
                      cure),
                {hero(3)});
  party.scar(5);
  CHECK(party->can_improve(0, {.downtime = true}));
  Bivouac hopeless(house("triggers.cure = { on = 'long-rest', if = 'haven', mend_scars = 5 }"), {hero(3)});
  hopeless.scar(5);
  CHECK_FALSE(hopeless->can_improve(0, {.downtime = true}));
}

TEST_CASE("An inherited trigger is written anew by giving its event") {
  const auto [keys, maximum] = GENERATE(
      table<std::string, int>({{"on = 'drop', exhaustion = 1", 100}, {"exhaustion = 1, scar = 3", 97}}));
  Bivouac party(resolve_rule_set(input::parse_toml(
                    "extends = 'battle-scars'\ntriggers.battle-scar = { " + keys + " }", "house.toml")),
                {hero(3)});
  party.hurt(100);
  CHECK(party[0].max_hp == maximum);
  CHECK(party[0].exhaustion == 1);
}

TEST_CASE("One roll can lead to another") {
  Bivouac party(at_dawn("chance = '25%', lose_dice = 1, then = { save = 'con 10', damage = 5 }"), {hero(3)});
  party.night({25, 9});
  CHECK(party.dice() == 2);
  CHECK(party[0].hp == 95);
}

TEST_CASE("A table's rows cover ranges of its roll") {
  const auto [face, hp] = GENERATE(table<int, int>({{1, 99}, {2, 80}, {3, 70}, {4, 100}, {6, 95}}));
  Bivouac party(at_dawn("roll = 'd6', table = { 1 = { damage = 1 }, 2-3 = { damage = '10 * roll' }, '5+' = { "
                        "damage = 5 } }"),
                {hero(3)});
  party.night({face});
  CHECK(party[0].hp == hp);
}

TEST_CASE("What is withheld is missing from the next rest alone") {
  Bivouac party(house("triggers.shaken = { on = 'drop', withhold = 'hit-points, slots' }"), {caster()});
  party.hurt(100);
  heal(party.world, party[0], 1, HealingSource::spell);
  spend_everything(party[0]);
  party.night();
  CHECK(party[0].hp == 1);
  CHECK(slot_levels(party[0]) == 0);
  CHECK(party[0].uses[kFirstFeaturePool] == 4);
  party.night();
  CHECK(party[0].hp == 100);
}

TEST_CASE("Penalties that take the last of the maximum kill") {
  Bivouac party(edited("wounds", {"counters.wounds.maximum=50 * wounds"}), {hero(3)});
  for (int hits = 0; hits < 2; ++hits) take_damage(party.world, party[0], {.amount = 1, .critical = true});
  CHECK(party[0].cause == Cause::house_rule);
}

TEST_CASE("Triggers that feed one another end") {
  SECTION("one is not set off by what it does itself") {
    Bivouac party(house("triggers.echo = { on = 'damage', damage = 1 }"), {hero(3)});
    party.hurt(10);
    CHECK(party[0].hp == 89);
  }
  SECTION("nor by way of another") {
    Bivouac party(house(R"(
counters = { a = {}, b = {} }
[triggers]
start = { on = "damage", add = { a = 1 } }
ping = { on = "a-rise", add = { b = 1 } }
pong = { on = "b-rise", add = { a = 1 } })"),
                  {hero(3)});
    party.hurt(1);
    CHECK(count(party, 0, 0) == 2);
    CHECK(count(party, 0, 1) == 1);
  }
  SECTION("and many together stop at the limit") {
    std::string lines;
    for (int i = 0; i < 30; ++i)
      lines += "triggers.t" + std::to_string(i) + " = { on = 'damage', damage = 1 }\n";
    Bivouac party(house(lines), {hero(3, 100'000)});
    party.hurt(1);
    CHECK(party[0].missing_hp() == 1 + 30 * Chain::kMaxFirings);
  }
}

TEST_CASE("The party fears a drop only if something that matters comes of it") {
  const auto fears = [](const input::Node& rules) {
    Bivouac party(rules, {hero(3)});
    return fears_marks(party.world, party[0]);
  };
  for (const char* name : {"battle-scars", "lingering-injuries", "mounting-peril"})
    CHECK(fears(edited(name)));
  CHECK_FALSE(fears(counting("drop")));
  CHECK_FALSE(fears(edited("hard-nights")));
}

TEST_CASE("A set that reads quality uses it") {
  const auto uses_quality = [](const std::string& lines) {
    return Bivouac(house(lines), {hero(3)}).rule_set.resting.uses_quality;
  };
  CHECK(uses_quality("rests.long.hit_points = 'shelter * level'"));
  CHECK(uses_quality("triggers.fed = { on = 'dawn', if = 'food > poor', temp_hp = 1 }"));
  CHECK_FALSE(uses_quality("counters.food_stores = {}\nrests.long.hit_points = 'food_stores'"));
}

TEST_CASE("What could never act, or cannot be understood, is refused at its line") {
  const auto [lines, cause] = GENERATE(table<std::string, std::string>({
      {"triggers.t = { on = 'dropp', scar = 1 }", "drop"},
      {"triggers.t = { on = 'quick-rest', scar = 1 }", "quick-rest"},
      {"triggers.t = { scar = 1 }", "on"},
      {"triggers.t = { on = 'drop', scars = 1 }", "scar"},
      {"triggers.t = { on = 'drop', save = 'con 10' }", "does nothing"},
      {"triggers.t = { on = 'dawn', scar = 'leftover' }", "is known only on about-to-drop or drop"},
      {"triggers.t = { on = 'drop', add = { wounds = 1 } }", "[counters]"},
      {"triggers.t = { on = 'drop', scar = '1 / (level - 3)' }", "divides by zero"},
      {"triggers.t = { on = 'drop', scar = 1, otherwise = { scar = 2 } }",
       "needs a chance, save, check or pay"},
      {"triggers.t = { on = 'drop', chance = '10%', save = 'con 10', scar = 1 }", "only one of"},
      {"triggers.t = { on = 'drop', table = { 1-2 = { scar = 1 } } }", "needs a roll"},
      {"triggers.t = { on = 'drop', roll = 'd6', table = { 1-2 = { scar = 1 }, 2-3 = { scar = 2 } } }",
       "overlaps"},
      {"triggers.t = { on = 'drop', roll = 'd6', table = { 7-9 = { scar = 1 } } }", "1d6 never comes to"},
      {"triggers.t = { on = 'drop', roll = '2d6', table = { 1 = { scar = 1 } } }", "2d6 never comes to"},
      {"triggers.t = { on = 'drop', for = 'party', scar = 1 }", "the whole party at once"},
      {"triggers.t = { on = 'dawn', conditions = 'poisoned' }", "needs an end"},
      {"triggers.t = { on = 'drop', hang_on = 1 }", "about-to-drop"},
      {"triggers.t = { on = 'damage', if = 'hp < 50%', scar = 1 }", "a percentage of nothing"},
      {"triggers.t = { on = 'damage', if = 'hp = 0', scar = 1 }", "=="},
      {"triggers.t = { on = 'damage', chance = '10 * level', scar = 1 }", "over 1"},
      {"triggers.t = { on = 'about-to-drop', failures = 1 }", "wait for `drop`"},
      {"triggers.t = false", "unknown trigger"},
      {"counters.c = { most = 3, levels = { 5 = { d20 = 1 } } }", "3"},
      {"counters.hp = {}", "already means something"},
      {"counters.c = { maximum = 'hp / 2' }", "changes too often"},
      {"counters.c = { start = 3, most = 2 }", "more than"},
      {"rests.long.hit_points = 'dice_spent'", "is known only on rest-end"},
  }));
  CAPTURE(lines);
  CHECK_THAT(refusal(lines), Says(cause) && Says("house.toml:2"));
}

TEST_CASE("A trigger is a clause, and any mix of two sets' clauses can be played") {
  CHECK(names_of_clauses(edited("standard"), edited("wounds")) ==
        std::vector<std::string>{"closing", "wounds-counter", "wounding"});
  const std::vector<input::Node> sets{edited("revised"),
                                      edited("wounds"),
                                      edited("supplies"),
                                      edited("mounting-peril"),
                                      edited("hard-nights"),
                                      house("rests.nap.duration = '5 min'\nailments.ague = "
                                            "{}\ntriggers.chill = { on = 'nap-rest', ailment = 'ague' }")};
  for (const input::Node& a : sets) {
    for (const input::Node& b : sets) {
      for (const Clause& clause : differing_clauses(a, b)) {
        CAPTURE(clause.name);
        CHECK_NOTHROW(Bivouac(mix(a, b, {&clause, 1}), {hero(3)}));
      }
    }
  }
}

TEST_CASE("A trigger can be changed or taken away from outside") {
  Bivouac eased("battle-scars", hero(3), {"triggers.battle-scar.scar=4"});
  Bivouac spared("battle-scars", hero(3), {"triggers.battle-scar=false"});
  for (Bivouac* const party : {&eased, &spared}) party->hurt(100);
  CHECK(eased[0].max_hp == 96);
  CHECK(spared[0].max_hp == 100);
  CHECK_THROWS_WITH(edited("wounds", {"counters.wonds.most=2"}), Says("wounds"));
  CHECK_THROWS_WITH(edited("battle-scars", {"triggers.batle-scar=false"}), Says("battle-scar"));
}

TEST_CASE("Every built-in set is put into plain English") {
  const auto english = [](std::string_view name) {
    const Bivouac party(edited(name), {hero(3)});
    std::string text;
    for (const Passage& passage : in_plain_english(edited(name), party.rule_set))
      for (const std::string& paragraph : passage.paragraphs) text += paragraph + "\n";
    return text;
  };
  for (const input::BuiltinFile& file : input::builtin_files("rules")) {
    const std::string name = file.parse()["name"].text();
    CAPTURE(name);
    CHECK((english(name) == english("standard")) == (name == "standard"));
  }
  CHECK_THAT(english("lingering-injuries"),
             Says("When a character drops to 0 hit points, it rolls 1d20 [on 1-2, it takes a scar of 10"));
  CHECK_THAT(english("revised"), Says("loses all of the damage past 0 from its hit point maximum"));
}

}  // namespace
}  // namespace respite::rules
