#include <algorithm>

#include "engine/harm/foresight.hpp"
#include "sim/scenario/rulings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenarios.hpp"
#include "tests/support/scratch_folder.hpp"

namespace respite::scenario {
namespace {

using input::Node;
using testing::compiled;
using testing::documents_of;
using testing::Edits;
using testing::kPlainHero;
using testing::plan_of;

const std::string kTwoStages = kPlainHero + R"(
monsters = [{ name = "Brute", hp = 59, ac = 11, attacks = [{ to_hit = 6, damage = "2d8+4" }] }]
[[stage]]
days = 3
quality = "modest"
steps = [{ fight = "brute" }, { fight = "brute" }, { rest = "1 h" }, { fight = "2 brutes" }]
[[stage]]
days = 2
downtime = true
)";

std::string refusal(const std::string& toml, const Edits& edits = {}) {
  try {
    compiled(documents_of(toml, edits));
  } catch (const input::BadInput& error) {
    return error.what();
  }
  return "accepted";
}

std::vector<std::string> names_in(const Plan& plan) {
  std::vector<std::string> names;
  names.reserve(plan.party.size());
  for (const Member& member : plan.party) names.push_back(member.name);
  return names;
}

std::vector<int> days_of(const Edits& edits) {
  const Plan plan = plan_of(kTwoStages, "standard", edits);
  std::vector<int> days;
  for (const Stage& stage : plan.itinerary->stages) days.push_back(stage.days);
  return days;
}

TEST_CASE("the default scenario is an ordinary week") {
  const Compiled week = compiled(load(""));
  REQUIRE(week.plans.size() == 2);
  CHECK(week.plans[0].rules == "standard");
  CHECK(week.plans[1].rules == "revised");
  CHECK(week.plans[0].days == 7);
  CHECK(names_in(week.plans[0]) == std::vector<std::string>{"Fighter", "Cleric", "Rogue", "Wizard"});
  CHECK(week.exposed);
  const std::vector<std::string> lines = outline(week.plans[0]);
  CHECK(std::vector(lines.end() - 8, lines.end()) ==
        std::vector<std::string>{"  fight: medium", "  fight: medium", "  rest: 10 min", "  fight: hard",
                                 "  rest: 1 h", "  fight: medium", "  rest: 1 h", "  fight: medium"});
}

TEST_CASE("every built-in scenario compiles, measures downtime, and is the same after being stored") {
  REQUIRE(builtin_scenarios().size() == 10);
  for (const BuiltinScenario& builtin : builtin_scenarios()) {
    INFO(builtin.name);
    const Documents documents = load(builtin.name);
    const Compiled first = compiled(documents);
    const Compiled again =
        compiled(from_node(input::parse_json(input::to_json(to_node(documents)), "run.json")));
    CHECK(first.plans.back().measures_downtime);
    CHECK(plays_alike(first.plans.back(), again.plans.back()));
    CHECK(first.plans.back().rulings->gets_long_rest == (builtin.name != "standard-day"));
  }
}

TEST_CASE("edits reach the scenario") {
  CHECK(plan_of(kTwoStages, "standard", {"tactics.retreat=early"}).itinerary->tactics.retreat ==
        Retreat::early);
  CHECK(plan_of(kTwoStages, "standard", {"tactics.strike_fallen=30%"}).itinerary->tactics.strike_fallen ==
        30);
  CHECK(plan_of(kTwoStages, "standard", {"party.hero.hp=7"}).party[0].profile->hp == 7);
  CHECK(plan_of(kTwoStages, "standard", {"level=9"}).party[0].profile->level == 9);
  CHECK(days_of({"stage.2.days=1 week"}) == std::vector{3, 7});
  CHECK(value_at(documents_of(kTwoStages), "stage.1.quality") == Node("modest"));
  CHECK(value_at(documents_of(kTwoStages), "days") == Node(5));
  CHECK(value_at(documents_of(kTwoStages), "tactics.healing").is_nothing());
}

TEST_CASE("`days` cuts the scenario short, or lengthens the adventure") {
  CHECK(days_of({"days=2"}) == std::vector{2});
  CHECK(days_of({"days=4"}) == std::vector{3, 1});
  CHECK(days_of({"days=10"}) == std::vector{8, 2});
}

TEST_CASE("`party` names classes or members, and keeps the level") {
  const Plan plan = plan_of(kTwoStages, "standard", {"party=Cleric, 2 rogues and a hero"});
  CHECK(names_in(plan) == std::vector<std::string>{"Cleric", "Rogue 1", "Rogue 2", "Hero"});
  CHECK(plan.party[1].profile->level == 4);
  CHECK(documents_of(kTwoStages, {"level=2", "party=wizard"}) ==
        documents_of(kTwoStages, {"party=wizard", "level=2"}));
}

TEST_CASE("`quality` reaches every stage, and one factor leaves the others be") {
  const Plan poor = plan_of(kTwoStages, "revised", {"quality=poor", "stage.1.quality.food=wealthy"});
  Dice dice;
  const Ratings first = poor.itinerary->stages[0].setting.draw(dice, 0, nullptr);
  CHECK(first[Factor::food] == Quality::wealthy);
  CHECK(first[Factor::shelter] == Quality::poor);
  CHECK(poor.itinerary->stages[1].setting.draw(dice, 0, nullptr)[Factor::food] == Quality::poor);
}

Setting first_setting(const Edits& edits) {
  return plan_of(kTwoStages, "revised", edits).itinerary->stages[0].setting;
}

TEST_CASE("setting one factor leaves the other factors' nights as they were") {
  const std::string whole = GENERATE("'wealthy'", "{ modest = 3, squalid = 1 }", "['squalid', 'wealthy']",
                                     "{ mean = 3, persistence = 0.5 }");
  const Setting before = first_setting({"quality=" + whole});
  const Setting after = first_setting({"quality=" + whole, "quality.food=poor"});
  CHECK_FALSE(after.party_helps);
  Ratings was;
  Ratings is;
  for (int night = 0; night < 50; ++night) {
    Dice dice;
    dice.seek(Stream(1, night));
    was = before.draw(dice, night, night > 0 ? &was : nullptr);
    dice.seek(Stream(1, night));
    is = after.draw(dice, night, night > 0 ? &is : nullptr);
    CHECK(is == Ratings{{Quality::poor, was[Factor::shelter], was[Factor::medical]}});
  }
}

TEST_CASE("any part of a quality can be set, however the quality was written") {
  CHECK(first_setting({"quality={ modest = 3, poor = 1 }", "quality.mean=2"}) ==
        first_setting({"quality={ mean = 2 }"}));
  CHECK(first_setting({"quality={ modest = 3, poor = 1 }", "quality.poor=2"}) ==
        first_setting({"quality={ modest = 3, poor = 2 }"}));
  CHECK(first_setting({"quality=inn", "quality.mean=2"}) == first_setting({"quality={ mean = 2 }"}));
  CHECK(first_setting({"quality.food.mean=2"}).courses[Factor::food] ==
        first_setting({"quality.mean=2"}).courses[Factor::food]);
  CHECK(first_setting({"quality=inn", "quality.food=poor"}).party_helps);
  CHECK(first_setting({"quality.draw=character"}).alike);
}

TEST_CASE("a part can be set where one word stood for the table") {
  const Plan plan =
      plan_of(kTwoStages, "revised", {"exposure.poor=50%", "afterwards=false", "afterwards.days=9"});
  CHECK(plan.itinerary->exposure.chance[Quality::poor] == 0.5);
  CHECK(plan.itinerary->exposure.chance[Quality::squalid] == 0);
  CHECK(plan.itinerary->afterwards.value_or(Afterwards{}).most_days == 9);
}

TEST_CASE("nights too short for a long rest still count as exposure") {
  const auto exposed = [](const std::string& night) {
    return compiled(documents_of(kTwoStages, {"exposure=true", "stage.*.night=" + night})).exposed;
  };
  CHECK(exposed("4 h"));
  CHECK_FALSE(exposed("none"));
}

TEST_CASE("a policy is a preset with changes, in whichever order they come") {
  const std::string quest =
      "policy = 'cautious'\n" + kPlainHero + "stage = [{ fights = 3, difficulty = 'ogre' }]";
  Policy expected = policy_of(Temper::cautious);
  expected.stop_below = 0.1;
  CHECK(plan_of(quest, "standard", {"policy.stop_below=10%"}).itinerary->policy == expected);
  CHECK(plan_of(quest, "standard", {"policy=reckless"}).itinerary->policy == policy_of(Temper::reckless));
}

int scar_for_a_failure(const Plan& plan) {
  World world;
  const Creature& member = world.enlist(Creature(*plan.party[0].profile, &plan.rulings->members[0][0].harm));
  const Occasion failing = occasion_of(event::DeathSavesFailed{member, 1, Cause::failed_saves});
  return foresee({world, member, &failing}, Verb::scar);
}

TEST_CASE("edits reach one rule set or all") {
  const auto scars = [](const std::string& edit) {
    std::vector<int> costs;
    for (const Plan& plan : compiled(documents_of(kTwoStages, {edit})).plans)
      costs.push_back(scar_for_a_failure(plan));
    return costs;
  };
  CHECK(scars("revised.dying.scar_per_failure=5") == std::vector{0, 5});
  CHECK(scars("rules.dying.scar_per_failure=level") == std::vector{4, 4});
}

TEST_CASE("plans play alike only when nothing that matters differs") {
  const auto alike = [](const std::string& rules, const std::string& edit) {
    return plays_alike(plan_of(kTwoStages, rules), plan_of(kTwoStages, rules, {edit}));
  };
  CHECK(alike("standard", "quality=squalid"));
  CHECK(alike("standard", "exposure={ poor = 0.5 }"));
  CHECK(alike("revised", "name=Another title"));
  CHECK_FALSE(alike("revised", "quality=squalid"));
  CHECK_FALSE(alike("standard", "monsters.brute.hp=60"));
  CHECK_FALSE(alike("standard", "party.1.ac=11"));
  CHECK_FALSE(alike("standard", "tactics.first_aid=true"));
  CHECK_FALSE(alike("standard", "rules.dying.scar_per_failure=1"));

  const Compiled twins = compiled(documents_of(kTwoStages, {"rules=revised,revised"}));
  CHECK(twins.plans[1].rules == "revised-2");
  CHECK(plays_alike(twins.plans[0], twins.plans[1]));
}

TEST_CASE("the party expects the rests that the rule set will give it") {
  const auto forecast = [](const std::string& rules) {
    return plan_of(kTwoStages, rules).rulings->forecasts[0].fights;
  };
  const std::vector<Expectation> standard = forecast("standard");
  CHECK(std::vector(standard.begin(), standard.begin() + 4) ==
        std::vector<Expectation>{{2, 3, 3}, {1, 2, 2}, {1, 1, 1}, {2, 3, 3}});
  // The hour is nothing, and the night is a short rest.
  const std::vector<Expectation> gritty = forecast("gritty-realism");
  CHECK(std::vector(gritty.begin(), gritty.begin() + 4) ==
        std::vector<Expectation>{{3, 9, 3}, {2, 8, 2}, {1, 7, 1}, {3, 6, 3}});
}

TEST_CASE("a run warns when a rule set never gets a long rest") {
  const Compiled five_days = compiled(documents_of(kTwoStages, {"rules=standard,gritty-realism"}));
  REQUIRE(five_days.warnings.size() == 1);
  CHECK_THAT(five_days.warnings[0].cause, Says("gritty-realism"));
  CHECK(compiled(documents_of(kTwoStages, {"rules=gritty-realism", "stage.2.days=7"})).warnings.empty());
}

TEST_CASE("a run warns once about what is left out of a named monster") {
  const Compiled run = compiled(documents_of(kTwoStages, {"monsters.brute.left_out=Tail Sweep"}));
  REQUIRE(run.warnings.size() == 1);
  CHECK_THAT(run.warnings[0].cause, Says("Brute: Tail Sweep"));
  CHECK(run.not_simulated == std::vector<std::string>{"Brute: Tail Sweep"});
}

TEST_CASE("every alternative of every dial changes the plan") {
  const Documents documents = load("dungeon-week", {"revised"});
  const Compiled base = compiled(documents);
  REQUIRE(base.dials.size() > 15);
  for (const Dial& dial : base.dials) {
    for (const auto& [alternative, label] : dial.alternatives) {
      INFO(label);
      Documents changed = documents;
      apply(changed, {dial.path, alternative});
      CHECK_FALSE(plays_alike(base.plans[0], compiled(changed).plans[0]));
    }
  }
}

TEST_CASE("the files that a scenario names are copied in") {
  Node stored;
  {
    const testing::ScratchFolder folder;
    folder.write("parts/imp.toml", "name = 'Gremlin'\nhp = 7\nac = 12\n");
    folder.write("parts/friends.toml", "[[party]]\nclass = 'bard'\n");
    folder.write("parts/house.toml", "extends = 'revised'\ndying.scar_per_failure = 3\n");
    stored = to_node(load(folder.write("trip.toml", R"(
rules = ["parts/house.toml"]
include = ["parts/imp.toml", "parts/friends.toml"]
level = 2
stage = [{ steps = [{ fight = "2 gremlins" }] }])")));
  }
  const Compiled run = compiled(from_node(stored));
  CHECK(run.title == "trip");
  CHECK(run.plans[0].rules == "house");
  CHECK(run.plans[0].party[0].profile->level == 2);
  CHECK(scar_for_a_failure(run.plans[0]) == 3);
  CHECK(run.plans[0].itinerary->stages[0].steps[0].opposition.options[0].troop->profiles[0]->hp == 7);
}

TEST_CASE("a senseless stage is refused with its line and cause") {
  const auto [stage, cause] = GENERATE(table<std::string, std::string>({
      {"steps = [{ fight = '2 ogr' }]", R"(unknown monster "ogr"; did you mean "ogre"?)"},
      {"steps = [{ fight = 'meduim' }]", R"(did you mean "medium"?)"},
      {"steps = [{ fight = { easy = 0, hard = 0 } }]", "the weights are all zero"},
      {"steps = [{ fight = '150 orc, 51 goblin' }]", "at most 200 foes"},
      {"steps = [{ fight = [] }]", "names no foes"},
      {"steps = [{ fight = 'ogre', rest = '1 h' }]", "exactly one of"},
      {"steps = [{ chance = 0.5 }]", "exactly one of"},
      {"steps = [{ rest = '1 h', save = 'dex 10' }]", "only for a hazard"},
      {"steps = [{ rest = '10 h' }, { march = '7 h' }]", "a day has 24 h"},
      {"steps = [{ hazard = '4d6 + 1/0' }]", "zero"},
      {"steps = [{ ailment = 'hungre' }]", R"(did you mean "hunger"?)"},
      {"steps = [{ fight = 'ogre', surprise = { party = 0.6, foes = 0.6 } }]", "over 100%"},
      {"steps = [{ fight = 'easy', encounters = { foes = { one = 0 } } }]", "the weights are all zero"},
      {"steps = [{ fight = 'easy', encounters = { from = 'tarrasque' } }]", "no group of the monsters"},
      {"downtime = true\nsteps = [{ hazard = '1' }]", "no fights, hazards or marches"},
      {"quality = { squalid = 0, poor = 0 }", "zero"},
      {"dyas = 3", R"(did you mean "days"?)"},
      {"days = 0", "days"},
      {"days = '36 h'", "a whole number of days"},
      {"days = 3651", "3650"},
      {"fights = '1d4-1'", "between 1 and 10000"},
      {"difficulty = 'hard'", "only for a stage with `fights`"},
      {"steps = []\nfights = 3", "cannot go with `fights`"},
      {"pace = '17 h'\nfights = 3", "no time in the day"},
  }));
  const std::string message = refusal(kPlainHero + "[[stage]]\n" + stage);
  CHECK_THAT(message, Says("test.toml:6: "));
  CHECK_THAT(message, Says(cause));
}

TEST_CASE("a senseless scenario or edit is refused") {
  CHECK_THAT(refusal(kPlainHero), Says("stage"));
  CHECK_THAT(refusal("party = []\nstage = [{}]"), Says("nobody"));
  CHECK_THAT(refusal(kTwoStages, {"party.1.count=51"}), Says("--set party.1.count=51"));
  CHECK_THAT(refusal(kTwoStages, {"party=30 fighters, 30 rogues"}), Says("at most 50 members"));
  CHECK_THAT(refusal(kTwoStages, {"stage.*.days=2000"}), Says("the limit is 3650"));
  CHECK_THAT(refusal(kTwoStages, {"tactics.retraet=never"}), Says(R"(did you mean "retreat"?)"));
  CHECK_THAT(refusal(kTwoStages, {"stage.3.days=1"}), Says("--set stage.3.days=1"));
  CHECK_THAT(refusal(kTwoStages, {"gritty-realism.dying.dc=5"}), Says("not one of this run's rule sets"));
  CHECK_THAT(refusal(kTwoStages, {"rules={ extends = 'revised', name = '' }"}), Says("a rule set needs one"));
  CHECK_THAT(refusal(kTwoStages, {"rules=standrad"}), Says(R"(did you mean "standard"?)"));
  CHECK_THAT(refusal(kTwoStages, {"party=figther"}), Says(R"(did you mean "fighter"?)"));
}

TEST_CASE("a spell that nobody casts is checked too") {
  const auto with = [](const std::string& spells) {
    return refusal("spells = [" + spells + "]\n" + kTwoStages);
  };
  const std::string ember = "{ name = 'Ember', level = 2, damage = '(slot)d6 fire' }";
  CHECK(with(ember) == "accepted");
  CHECK(with("{ name = 'Lunge', level = 1, makes = 'weapon', modes = [{ cost = 'ki' }] }") == "accepted");
  CHECK_THAT(with("{ name = 'Ember', level = 2, damage = '3d6 fier' }"), Says("did you mean \"fire\""));
  CHECK_THAT(with("{ name = 'Ember', level = 2, damag = '3d6' }"), Says("did you mean \"damage\""));
  CHECK_THAT(with("{ level = 2, damage = '3d6' }"), Says("missing key \"name\""));
  CHECK_THAT(with(ember + ", " + ember), Says("two spells are named \"Ember\""));
}

TEST_CASE("every problem is reported at once") {
  const std::string message =
      refusal(kTwoStages, {"party.1.hp=0", "stage.1.steps.1.fight=ogr", "tactics.defeat=eaten"});
  CHECK(std::ranges::count(message, '\n') >= 2);
  CHECK_THAT(message, Says("party.1.hp=0") && Says("ogr") && Says("eaten"));
}

TEST_CASE("the schema lists the keys of stages and steps") {
  const std::string schema = input::to_json(scenario_schema());
  CHECK_THAT(schema,
             Says("\"ambush\"") && Says("\"hazard\"") && Says("\"stop_below\"") && Says("\"include\""));
}

}  // namespace
}  // namespace respite::scenario
