// Dungeons room by room. Nobody here rolls to hit, and the hero always goes first, so each result is a sum.
#include "tests/sim/expedition/trials.hpp"

namespace respite::expedition {
namespace {

using testing::about;
using testing::Edits;
using testing::mean_of;
using testing::Played;

const std::string kCast = R"(
exposure = 0
policy = "relentless"
tactics = { party_targets = "first", monster_targets = "first", retreat = "never", potions = "freely" }
party = [{ name = "Hero", level = 4, hit_die = "d8", con = 10, hp = 100, ac = 10, initiative = 99, actions = [{ name = "Zap", damage = "10 force" }] }]
monsters = [
  { name = "Rat", hp = 10, ac = 10, actions = [{ name = "Nip", damage = "1" }] },
  { name = "Bat", hp = 20, ac = 10, initiative = -50, actions = [{ name = "Nip", damage = "2" }] },
  { name = "Boss", hp = 40, ac = 10, actions = [{ name = "Club", damage = "5" }] },
  { name = "Wall", hp = 10, ac = 10, immunities = "force", actions = [{ name = "Fall", damage = "3" }] },
  { name = "Bomb", hp = 20, ac = 10, actions = [{ name = "Blast", damage = "4", targets = 9 }] },
  { name = "Squire", hp = 4, ac = 10, initiative = 50, actions = [{ name = "Poke", damage = "10" }] },
  { name = "Child", hp = 4, ac = 10 },
]
)";

scenario::Plan rooms(const std::string& steps, const Edits& edits = {},
                     const std::string& rules = "standard") {
  return testing::plan_of(kCast + "[[stage]]\nnight = 'none'\nsteps = [" + steps + "]", rules, edits);
}

int harm_in(const Played& played) { return 100 - played.outcome.members[0].hp; }
int harm_from(const std::string& steps, const Edits& edits = {}) {
  return harm_in(Played(rooms(steps, edits)));
}

TEST_CASE("a wave comes as its round starts") {
  // The boss strikes in rounds 1 to 3, and the bat in rounds 2 to 5.
  const Played played(rooms("{ fight = 'boss', waves = [{ when = 'round 2', foes = 'bat' }] }"));
  CHECK(harm_in(played) == 3 * 5 + 4 * 2);
  CHECK(played.outcome.ledger->rounds == 6);
  CHECK(played.told("More foes arrive: Bat.") == 1);
  CHECK(played.outcome.meetings.size() == 2);
}

TEST_CASE("a wave comes when a foe falls, even the last, or is bloodied") {
  CHECK(harm_from("{ fight = 'rat', waves = [{ when = 'rat falls', foes = 'bat' }] }") == 2 * 2);
  CHECK(harm_from("{ fight = '2 rats', waves = [{ when = 'a rat falls', foes = 'bat' }] }") == 1 + 3 * 2);
  CHECK(harm_from("{ fight = '2 rats', waves = [{ when = 'the rats fall', foes = 'bat' }] }") == 1 + 2 * 2);
  CHECK(harm_from("{ fight = 'boss', waves = [{ when = 'boss is bloodied', foes = 'bat' }] }") ==
        3 * 5 + 4 * 2);
  CHECK(harm_from("{ fight = 'boss', waves = [{ when = 'round 9 or boss falls', foes = 'bat' }] }") ==
        3 * 5 + 2 * 2);
}

TEST_CASE("a fight waits for a wave that is due on a round, and for no other") {
  const Played played(rooms("{ fight = 'rat', waves = [{ when = 'round 4', foes = 'bat' }] }"));
  CHECK(played.outcome.ledger->rounds == 5);
  CHECK(harm_in(played) == 2);
  CHECK(played.outcome.progress.won == 1);
  CHECK(Played(rooms("{ fight = 'rat', waves = [{ when = 'rat escapes', foes = 'bat' }] }"))
            .outcome.ledger->rounds == 1);
  CHECK(Played(rooms("{ fight = 'rat', waves = [{ when = 'round 4', allies = 'squire' }] }"))
            .outcome.ledger->rounds == 1);
}

TEST_CASE("the dying are seen to while a wave is awaited") {
  const Played played(rooms(
      "{ fight = 'bomb', waves = [{ when = 'round 5', foes = 'rat' }] }",
      {R"(party=[{ name = "Hero", level = 1, hit_die = "d8", hp = 100, ac = 10, initiative = 99, potions = 1, actions = [{ name = "Zap", damage = "10 force" }] }, { name = "Page", level = 1, hit_die = "d8", hp = 4, ac = 10, initiative = -99 }])",
       "tactics.potions=for-the-fallen", "tactics.first_aid=false", "monsters.bomb.hp=10",
       "monsters.bomb.actions.1.timing=on-death", "monsters.bomb.actions.1.aim=area"}));
  const std::vector<std::string>& lines = played.story.lines;
  const auto drink = std::ranges::find(lines, "Hero uses Potion of healing.");
  CHECK(drink < std::ranges::find(lines, "Round 3."));
  CHECK(drink > std::ranges::find(lines, "Round 2."));
}

TEST_CASE("allies fight for the party, from the start or from their wave") {
  CHECK(harm_from("{ fight = 'boss', allies = 'squire' }") == 5);
  CHECK(harm_from("{ fight = 'boss', waves = [{ when = 'after 1 round', allies = 'squire' }] }") == 2 * 5);
}

TEST_CASE("the party goes for the foe that it is told to") {
  CHECK(harm_from("{ fight = 'bat, boss' }") == 2 + 5 * 5);
  CHECK(harm_from("{ fight = 'bat, boss', go_for = 'boss' }") == 3 * 5 + 5 * 2);
  CHECK(harm_from("{ fight = 'rat, bat, boss', go_for = 'boss, bat' }") == 3 * 5 + 5 * 2 + 6 * 1);
}

TEST_CASE("felling the leader wins at once, and the party goes for it") {
  const Played played(rooms("{ fight = '3 bats, boss', win = 'boss falls' }"));
  CHECK(harm_in(played) == 3 * (5 + 3 * 2));
  CHECK(played.outcome.fate == Fate::completed);
  CHECK(played.told("The party has what it fought for: boss falls.") == 1);
}

TEST_CASE("a party holds out against a foe that it cannot hurt, where it would otherwise run") {
  CHECK(Played(rooms("{ fight = 'wall' }", {"tactics.retreat=losing"})).outcome.ledger->retreats == 1);
  const Played played(rooms("{ fight = 'wall', win = 'after 5 rounds' }", {"tactics.retreat=losing"}));
  CHECK(played.outcome.ledger->rounds == 5);
  CHECK(played.outcome.progress.won == 1);
}

TEST_CASE("a fight fails if its ward falls or its time runs out, and is still fought to the end") {
  const Played played(
      rooms("{ fight = 'bomb', allies = 'child', fail = 'child falls', loot = { potions = 1 } }"));
  CHECK(played.outcome.ledger->rounds == 2);
  CHECK(played.outcome.progress.won == 0);
  CHECK(played.outcome.fate == Fate::fell_short);
  CHECK(played.told("The fight can no longer be won: child falls.") == 1);
  CHECK(played.told("loot") == 0);
  CHECK(Played(rooms("{ fight = 'boss', fail = 'after 4 rounds' }")).outcome.progress.won == 1);
  CHECK(Played(rooms("{ fight = 'boss', fail = 'after 3 rounds' }")).outcome.progress.won == 0);
}

TEST_CASE("a ward keeps out of melee") {
  const scenario::Plan plan =
      rooms("{ fight = 'boss', allies = 'child', fail = 'child falls' }",
            {"tactics.monster_targets=weakest", "monsters.boss.actions.1.reach=melee"});
  CHECK(harm_in(Played(plan)) == 3 * 5);
}

TEST_CASE("fallen allies do not put a party to flight") {
  // The bomb would outlast the hero, who runs only once under a third of 100 hp: after 17 blasts.
  const Played played(
      rooms("{ fight = 'bomb', allies = '3 child' }", {"tactics.retreat=losing", "monsters.bomb.hp=900"}));
  CHECK(played.outcome.ledger->retreats == 1);
  CHECK(harm_in(played) >= 17 * 4);
}

TEST_CASE("foes stand firm while a wave is due, and a wave does not count the losses before it") {
  const Edits fearful{"monsters.rat.morale=true"};
  CHECK(Played(rooms("{ fight = '2 rats' }", fearful)).told("wavers") == 1);
  // One rat of the wave has fallen by the first turn of the others, and two by their second.
  const Played played(
      rooms("{ fight = '2 rats', waves = [{ when = 'round 3', foes = '3 rats' }] }", fearful));
  CHECK(played.lines_with("wavers") == std::vector<std::string>{"Rat 5 wavers."});
}

TEST_CASE("a later step hangs on who escaped") {
  const auto then = [](const std::string& key, const std::string& ending) {
    const Played played(
        rooms("{ name = 'Gate', fight = 'rat, boss, bat', escapes = { boss = 'bloodied' } },"
              "{ hazard = 1, " +
              key + " = { gate = '" + ending + "' } }"));
    CHECK(played.told("Boss escapes.") == 1);
    return played.told("hazard.") > 0;
  };
  CHECK(then("if", "won"));
  CHECK(then("if", "escaped"));
  CHECK(then("if", "boss escaped"));
  CHECK(then("if", "fled or boss escaped"));
  CHECK_FALSE(then("if", "bat escaped"));
  CHECK_FALSE(then("if", "fled, skipped"));
  CHECK_FALSE(then("unless", "boss escaped"));
  CHECK(then("unless", "bat escaped"));
}

TEST_CASE("a wave hangs on an earlier step") {
  const std::string steps =
      "{ name = 'Bell', hazard = 0, spot = '0%' }, { fight = 'rat', waves = [{ foes = 'bat', if = { bell = "
      "'sprung' } }] }";
  CHECK(harm_from(steps) == 2 * 2);
  CHECK(harm_from(steps, {"stage.1.steps.bell.spot=100%"}) == 0);
}

TEST_CASE("a fight that is barred counts against progress, and one that is not there does not") {
  const auto ending = [](const std::string& first, const std::string& link) {
    const Played played(rooms("{ name = 'Gate', " + first + " }, { fight = 'rat', " + link + " }"));
    return std::tuple(played.outcome.progress.won, played.outcome.progress.fights, played.outcome.fate);
  };
  const std::string won = "fight = 'rat'";
  const std::string failed = "fight = 'rat', fail = 'round 1'";
  CHECK(ending(won, "needs = 'Gate'") == std::tuple(2, 2, Fate::completed));
  CHECK(ending(failed, "needs = 'Gate'") == std::tuple(0, 2, Fate::fell_short));
  CHECK(ending(won, "if = { Gate = 'failed' }") == std::tuple(1, 1, Fate::completed));
  CHECK(ending(won, "unless = { Gate = 'won' }") == std::tuple(1, 1, Fate::completed));
  CHECK(ending(failed, "if = { Gate = 'failed' }") == std::tuple(1, 2, Fate::completed));
  CHECK(ending(failed, "if = { Gate = 'won' }") == std::tuple(0, 1, Fate::fell_short));
}

TEST_CASE("of two fights that exclude each other, a dead party has missed one") {
  const Played played(
      rooms("{ name = 'Pit', hazard = 999 }, { fight = 'rat', if = { Pit = 'avoided' } },"
            "{ fight = 'bat', unless = { Pit = 'avoided' } }"));
  CHECK(played.outcome.progress.fights == 1);
}

TEST_CASE("a step looks back to an earlier stage, and each day to its own") {
  const scenario::Plan plan = rooms("", {R"(stage=[
    { days = 2, night = "none", steps = [{ name = "Rat", fight = "rat", chance = "50%" }, { hazard = 1, if = { Rat = "won" } }] },
    { night = "none", steps = [{ hazard = 10, if = { Rat = "skipped" } }] }])"});
  CHECK(mean_of(plan, 40,
                [](const Outcome& end) { return (100 - end.members[0].hp) % 10 == end.progress.won; }) == 1);
  CHECK(mean_of(plan, 1000, [](const Outcome& end) { return end.members[0].hp <= 90; }) == about(0.5, 1000));
}

TEST_CASE("a trap is avoided by passing each check") {
  const auto sprung = [](const std::string& checks) {
    return mean_of(rooms("{ hazard = 1, " + checks + " }", {"party.1.scores.int=18"}), 2000,
                   [](const Outcome& end) { return 100 - end.members[0].hp; });
  };
  // At level 4 proficiency adds 2.
  CHECK(sprung("spot = 13") == about(0.5, 2000));
  CHECK(sprung("spot = 'DC 13 Investigation'") == about(0.3, 2000));
  CHECK(sprung("spot = 13, disarm = '40%'") == about(1 - 0.5 * 0.4, 2000));
}

TEST_CASE("a trap makes each of its strikes so many times") {
  CHECK(harm_from("{ hazard = [{ damage = 3, count = 4 }, { damage = 20, save = 'dex 1 half' }] }") ==
        4 * 3 + 10);
}

TEST_CASE("a trap's condition lasts into the next fight, if the clock allows") {
  const auto hindered = [](const std::string& between) {
    return Played(rooms("{ hazard = { conditions = 'poisoned', lasts = '1 h' } }, { march = '" + between +
                            "' }, { fight = 'rat' }",
                        {"party.1.actions.1.to_hit=5"}))
               .told("with disadvantage") > 0;
  };
  CHECK(hindered("59 min"));
  CHECK_FALSE(hindered("1 h"));
}

TEST_CASE("a trap's ailment takes hold") {
  CHECK(Played(rooms("{ hazard = { ailment = 'sewer-plague' } }")).told("Hero will suffer from") == 1);
}

TEST_CASE("potions that are found are shared out and drunk, and outlast a rise in level and a restocking") {
  const Played shared(rooms("{ loot = { potions = { greater = 3 } } }", {"party.1.count=2"}));
  CHECK(shared.told("Hero 1 takes: Potion of greater healing.") == 2);
  CHECK(shared.told("Hero 2 takes: Potion of greater healing.") == 1);

  const Played played(rooms("", {R"(stage=[
    { night = "none", steps = [{ hazard = 90 }, { loot = { potions = 2 } }] },
    { night = "none", level = 5, restock = true, steps = [{ fight = "rat" }] }])"}));
  CHECK(played.told("uses Potion of healing") == 2);
}

TEST_CASE("a component that is found lets a caster raise the dead") {
  const auto raised = [](int found) {
    return Played(
               rooms(
                   "{ loot = { components = { revivify = " + std::to_string(found) +
                       " } } }, { hazard = { knacks = 'kills', up_to_hp = 5 } }",
                   {R"(party=[{ class = "cleric", level = 5, component_budget = 0 }, { name = "Page", level = 1, hit_die = "d8", hp = 4, ac = 10 }])",
                    "party.1.without=aid"}))
        .told("Page returns to life");
  };
  CHECK(raised(0) == 0);
  CHECK(raised(1) == 1);
}

TEST_CASE("an item works from when it is found, and only if it is") {
  const auto armor_met = [](const std::string& first) {
    const Played played(rooms(
        "", {R"(party=[{ class = "fighter", level = 3 }])",
             R"(stage=[
      { night = "none", steps = [{ chance = )" +
                 first +
                 R"(, loot = { items = "ring of protection" } }, { hazard = { to_hit = 0, damage = 0 } }] },
      { night = "none", level = 4, days = 2, steps = [{ loot = { items = { Fighter = "cloak of protection" } } }, { hazard = { to_hit = 0, damage = 0 } }] }])",
             "party.1.armor=chain mail", "party.1.shield=false", "party.1.weapons=longsword"}));
    std::vector<int> classes;
    for (const std::string& line : played.lines_with("against AC "))
      classes.push_back(std::stoi(line.substr(line.find("AC ") + 3)));
    return classes;
  };
  // Chain mail is AC 16, and each item adds 1.
  CHECK(armor_met("1") == std::vector{17, 18, 18});
  CHECK(armor_met("0") == std::vector{16, 17, 17});
}

TEST_CASE("an item goes to the first who can use it, and what is spent stays spent") {
  const Played played(rooms("{ loot = { items = 'staff of healing' } }", {"party=fighter, cleric"}));
  CHECK(played.told("Cleric takes: staff of healing.") == 1);
  const Played drunk(rooms(
      "{ hazard = 90 }, { fight = 'rat', loot = { items = 'wand of magic missiles' } }, { fight = 'rat' }",
      {"party.1.potions=1"}));
  CHECK(drunk.told("uses Potion of healing") == 1);
}

TEST_CASE("loot adds once to a party's counter, and to each member's own") {
  const std::string steps = "{ loot = { counters = { supplies = 2, wounds = 1 } } }";
  CHECK(Played(rooms(steps, {"party.1.count=2"}, "supplies")).outcome.members[1].counters[0] == 2 * 3 + 2);
  CHECK(Played(rooms(steps, {"party.1.count=2"}, "wounds")).outcome.members[1].counters[0] == 1);
  CHECK(Played(rooms(steps)).told("count of") == 0);
}

TEST_CASE("a room that makes no sense is refused, with the cause") {
  const auto [steps, cause] = GENERATE(table<std::string, std::string>({
      {"{ name = 'Gate', fight = 'rat' }, { fight = 'rat', needs = 'Gaet' }",
       R"(unknown step "Gaet"; did you mean "Gate"?)"},
      {"{ fight = 'rat', if = { Hall = 'won' } }, { name = 'Hall', fight = 'rat' }",
       R"("Hall" does not come before this step)"},
      {"{ name = 'Gate', fight = 'rat', needs = 'Gate' }", "does not come before this step"},
      {"{ name = 'Pit', hazard = 1 }, { fight = 'rat', if = { Pit = 'won' } }",
       "only as sprung, avoided, skipped"},
      {"{ name = 'Gate', fight = 'rat' }, { fight = 'rat', if = { Gate = 'bat escaped' } }", "rat escaped"},
      {"{ fight = 'rat', if = 'Gate won' }", "endings by step"},
      {"{ fight = 'rat', waves = [{ when = 'boss falls', foes = 'bat' }] }",
       R"("boss" is not among those named in this fight)"},
      {"{ fight = 'rat', waves = [{ when = 'bat falls', foes = 'bat' }] }", "before this wave"},
      {"{ fight = 'rat', waves = [{ when = 3, foes = 'bat' }] }", R"(a moment such as "round 3")"},
      {"{ fight = 'rat', waves = [{ when = 'round 0', foes = 'bat' }] }", "100"},
      {"{ fight = 'rat', waves = [{ foes = 'bat' }] }", "a wave needs `when`"},
      {"{ fight = 'rat', waves = [{ when = 'round 2' }] }", "a wave needs `foes` or `allies`"},
      {"{ fight = 'rat', waves = [{ when = 'round 2', foes = 'easy' }] }", "name these"},
      {"{ fight = '100 rats', allies = 'squire', waves = [{ when = 'round 2', foes = '100 bats' }] }",
       "201 foes and allies in all, and the limit is 200"},
      {"{ fight = 'rat', allies = 'rat', win = 'rat falls' }", "on both sides"},
      {"{ fight = 'rat', allies = 'squire', go_for = 'squire' }", "is an ally"},
      {"{ rest = '1 h', win = 'round 2' }", "only for a fight"},
      {"{ fight = 'rat', spot = 10 }", "only for a hazard"},
      {"{ hazard = { damage = 1 }, save = 'dex 10' }", "goes inside `hazard`"},
      {"{ hazard = { to_hit = 5 } }", "needs damage"},
      {"{ hazard = { damage = 1, range = 30 } }", "range: is not for a hazard"},
      {"{ hazard = { damage = 1, knacks = 'feeds' } }", "feeds is not for a hazard"},
      {"{ loot = { potions = { grater = 1 } } }", R"(did you mean "greater"?)"},
      {"{ loot = { items = 'ring of protecton' } }", "unknown item"},
      {"{ loot = { items = { Hera = 'ring of protection' } } }", R"(unknown member "Hera")"},
      {"{ loot = { potions = 26 } }", "0 to 25"},
      {"{ loot = { components = { fireball = 1 } } }", "consumes no costly component"},
  }));
  CHECK_THROWS_WITH(rooms(steps), Catch::Contains(cause));
}

TEST_CASE("what would come to nothing brings a warning") {
  const auto [steps, cause] = GENERATE(table<std::string, std::string>({
      {"{ hazard = { damage = 1, conditions = 'prone' } }", "pass before the next fight"},
      {"{ loot = { counters = { suplies = 1 } } }", R"(no rule set has a counter named "suplies")"},
  }));
  const std::vector<input::Problem> warnings =
      testing::compiled(testing::documents_of(kCast + "[[stage]]\nsteps = [" + steps + "]")).warnings;
  REQUIRE(warnings.size() == 1);
  CHECK_THAT(warnings.front().cause, Catch::Contains(cause));
}

}  // namespace
}  // namespace respite::expedition
