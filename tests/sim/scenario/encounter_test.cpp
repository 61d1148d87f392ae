#include <cmath>
#include <set>

#include "sim/input/text.hpp"
#include "sim/scenario/itinerary.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenarios.hpp"

namespace respite::scenario {
namespace {

using testing::Edits;

const std::vector<int> kFourAtLevel5{5, 5, 5, 5};

int size_of(const DrawnFoes& lineup) {
  int foes = 0;
  for (const FoeGroup& group : lineup.foes()) foes += group.count;
  return foes;
}

int xp_of(const DrawnFoes& lineup) {
  int xp = 0;
  for (const FoeGroup& group : lineup.foes()) xp += group.count * group.monster->profile->xp;
  return xp;
}

std::vector<DrawnFoes> draws(const Edits& edits, int count = 500) {
  const Plan plan = testing::plan_of(R"(
level = 5
party = "fighter, cleric, rogue, wizard"
stage = [{ steps = [{ fight = "medium" }] }])",
                                     "standard", edits);
  // The compiler's library keeps the table alive.
  const EncounterTable& table = *plan.itinerary->stages[0].steps[0].opposition.options[0].table;
  Dice dice(Stream(1, 0));
  std::vector<DrawnFoes> lineups(static_cast<std::size_t>(count));
  for (DrawnFoes& lineup : lineups) lineup = table.draw(dice);
  return lineups;
}

std::set<std::string> names_drawn(const Edits& edits) {
  std::set<std::string> names;
  for (const DrawnFoes& lineup : draws(edits, 3000)) {
    for (const FoeGroup& group : lineup.foes()) names.insert(group.monster->profile->name);
  }
  return names;
}

TEST_CASE("a 2014 budget runs from its threshold to the next") {
  const Budget medium(Difficulty::medium, Edition::of_2014, kFourAtLevel5);
  CHECK(medium.least() == 2000);
  CHECK(medium.limit() == 3000);
  const Budget deadly(Difficulty::deadly, Edition::of_2014, kFourAtLevel5);
  CHECK(deadly.least() == 4400);
  CHECK(deadly.limit() == 6600);
  const Budget mixed(Difficulty::easy, Edition::of_2014, std::vector{1, 3, 20}, 2);
  CHECK(mixed.least() == 2 * (25 + 75 + 2800));
}

TEST_CASE("the 2014 multiplier goes by the number of foes and the size of the party") {
  const auto [foes, small, usual, large] = GENERATE(table<int, double, double, double>({{1, 1.5, 1, 0.5},
                                                                                        {2, 2, 1.5, 1},
                                                                                        {3, 2.5, 2, 1.5},
                                                                                        {6, 2.5, 2, 1.5},
                                                                                        {7, 3, 2.5, 2},
                                                                                        {11, 4, 3, 2.5},
                                                                                        {15, 5, 4, 3}}));
  const auto budget = [](std::size_t members) {
    return Budget(Difficulty::hard, Edition::of_2014, std::vector(members, 1));
  };
  CHECK(budget(2).multiplier(foes) == small);
  CHECK(budget(3).multiplier(foes) == usual);
  CHECK(budget(5).multiplier(foes) == usual);
  CHECK(budget(6).multiplier(foes) == large);
}

TEST_CASE("a 2024 budget is a ceiling with no multiplier") {
  const Budget moderate(Difficulty::moderate, Edition::of_2014, kFourAtLevel5);
  CHECK(moderate.least() == 2250);
  CHECK(moderate.limit() == 3001);
  CHECK(moderate.multiplier(8) == 1);
  CHECK(moderate == Budget(Difficulty::medium, Edition::of_2024, kFourAtLevel5));
  CHECK(Budget(Difficulty::deadly, Edition::of_2024, kFourAtLevel5).least() == 4401);
}

TEST_CASE("every drawn encounter is within its budget") {
  const auto [edit, least, limit] =
      GENERATE(table<std::string, int, int>({{"level=5", 2000, 3000},
                                             {"level=1", 200, 300},
                                             {"level=20", 22800, 34000},
                                             {"stage.1.steps.1.fight=hard", 3000, 4400},
                                             {"encounters.scale=0.5", 1000, 1500}}));
  const Budget budget(Difficulty::medium, Edition::of_2014, kFourAtLevel5);
  int outside = 0;
  for (const DrawnFoes& lineup : draws({edit})) {
    const double adjusted = xp_of(lineup) * budget.multiplier(size_of(lineup));
    outside += adjusted < least || adjusted >= limit ? 1 : 0;
  }
  CHECK(outside == 0);
}

TEST_CASE("encounters drawn to a 2024 budget spend at least three quarters of it") {
  int outside = 0;
  for (const DrawnFoes& lineup : draws({"encounters.budget=2024"}))
    outside += xp_of(lineup) < 2250 || xp_of(lineup) > 3000 ? 1 : 0;
  CHECK(outside == 0);
}

TEST_CASE("at a 2024 table a word of 2014 takes the budget with the same figure") {
  // For each character of level 5, 2014 has 250, 500, 750 and 1,100; 2024 has 500, 750 and 1,100.
  const auto [difficulty, most] = GENERATE(table<Difficulty, int>({{Difficulty::easy, 1000},
                                                                   {Difficulty::medium, 2000},
                                                                   {Difficulty::hard, 3000},
                                                                   {Difficulty::deadly, 4400},
                                                                   {Difficulty::low, 2000},
                                                                   {Difficulty::high, 4400}}));
  CHECK(Budget::converted(difficulty, kFourAtLevel5).limit() == most + 1);
}

TEST_CASE("a medium fight at a 2024 table is drawn as a low one") {
  int outside = 0;
  for (const DrawnFoes& lineup : draws({"edition=2024"}))
    outside += xp_of(lineup) < 1500 || xp_of(lineup) > 2000 ? 1 : 0;
  CHECK(outside == 0);
}

TEST_CASE("crowds and leaders come up as often as their weights say") {
  constexpr int kDraws = 20'000;
  EnumMap<Crowd, double> seen;
  double led = 0;
  int unfit_followers = 0;
  for (const DrawnFoes& lineup : draws({"encounters.bosses=true", "encounters.mobs=true"}, kDraws)) {
    seen[crowd_of(size_of(lineup))] += 1.0 / kDraws;
    if (lineup.kinds == 1) continue;
    led += 1.0 / kDraws;
    const Profile& leader = *lineup.groups[0].monster->profile;
    const Profile& follower = *lineup.groups[1].monster->profile;
    unfit_followers += follower.type != leader.type || 2 * follower.xp > leader.xp ? 1 : 0;
  }
  const double margin = 4.5 * std::sqrt(0.25 / kDraws);
  CHECK(seen[Crowd::one] == Approx(0.2).margin(margin));
  CHECK(seen[Crowd::two] == Approx(0.3).margin(margin));
  CHECK(seen[Crowd::few] == Approx(0.4).margin(margin));
  CHECK(seen[Crowd::horde] == Approx(0.1).margin(margin));
  CHECK(led == Approx(0.8 * 0.25).margin(margin));
  CHECK(unfit_followers == 0);
}

TEST_CASE("a draw short of deadly has no challenge above the level, and no mob of sturdy foes") {
  // For four characters of level 5, a mob is nine or more, and a fragile foe has 7 + 2 x 5 hit points.
  const auto count = [](const Edits& edits) {
    std::pair<int, int> bosses_and_mobs;
    for (const DrawnFoes& lineup : draws(edits, 2000)) {
      bosses_and_mobs.first += lineup.groups[0].monster->profile->challenge > 5 ? 1 : 0;
      bosses_and_mobs.second += size_of(lineup) > 8 && lineup.foes().back().monster->profile->hp > 17 ? 1 : 0;
    }
    return bosses_and_mobs;
  };
  CHECK(count({}) == std::pair(0, 0));
  CHECK(count({"encounters.bosses=true"}).first > 0);
  CHECK(count({"encounters.mobs=true"}).second > 0);
  CHECK(count({"stage.1.steps.1.fight=deadly"}).first > 0);
  CHECK(count({"stage.1.steps.1.fight=deadly", "encounters.bosses=false"}).first == 0);
  CHECK(count({"encounters.foes=one"}).first == 2000);
  CHECK(count({"encounters.from=young black dragon"}).first == 2000);
}

TEST_CASE("a user's monster is drawn in place of its namesake") {
  const std::string rating = GENERATE("", "challenge = 2, ");
  int ogres = 0;
  for (const DrawnFoes& lineup : draws({"encounters.types=giant", "monsters=[{ name = 'ogre', " + rating +
                                                                      "type = 'giant', hp = 7, ac = 1 }]"},
                                       500)) {
    for (const FoeGroup& group : lineup.foes()) {
      if (!input::same_name(group.monster->profile->name, "ogre")) continue;
      ++ogres;
      REQUIRE(group.monster->hp == 7);
    }
  }
  CHECK(ogres > 0);
}

TEST_CASE("a crowd that no monster can make gives up its weight") {
  // Ogres are 450 each: one is 450, two 1350, three 2700, four 3600.
  for (const DrawnFoes& lineup : draws({"encounters.from=ogre"}, 20)) CHECK(size_of(lineup) == 3);
}

TEST_CASE("filters narrow what is drawn") {
  for (const DrawnFoes& lineup : draws({"encounters.types=undead", "encounters.foes=horde"}, 50)) {
    CHECK(lineup.groups[0].monster->profile->type == CreatureType::undead);
    CHECK(size_of(lineup) >= 7);
  }
  CHECK(names_drawn({R"(encounters.from=["ogres", "Orc", "wolf"])", "encounters.except=wolf"}) ==
        std::set<std::string>{"Ogre", "Orc"});
}

TEST_CASE("only hostile land monsters that the party can damage are drawn") {
  const std::set<std::string> unarmed = names_drawn({"party=4 fighters", "party.*.magic_weapons=false"});
  const std::set<std::string> armed = names_drawn({"party=4 fighters", "party.*.magic_weapons=true"});
  CHECK(armed.contains("Werewolf"));
  CHECK_FALSE(unarmed.contains("Werewolf"));
  CHECK_FALSE(armed.contains("Giant Shark"));
  CHECK_FALSE(armed.contains("Unicorn"));
}

TEST_CASE("a user's monster hides the bestiary's under any of its printed names") {
  const std::string own = GENERATE("Succubus", "Succubus/Incubus", "Incubus");
  const std::string typed = GENERATE("succubus", "Succubus/Incubus");
  CAPTURE(own, typed);
  const auto fiends = [&](const std::string& edit) {
    std::set<int> hit_points;
    const Edits edits{"monsters=[{ name = '" + own + "', type = 'fiend', hp = 999, ac = 9 }]", edit,
                      "encounters.scale=0.5"};
    for (const DrawnFoes& lineup : draws(edits, 3000)) {
      for (const FoeGroup& group : lineup.foes()) {
        const Profile& foe = *group.monster->profile;
        if (foe.name.find("cubus") != std::string::npos) hit_points.insert(foe.hp);
      }
    }
    return hit_points;
  };
  CHECK(fiends("encounters.types=fiend") == std::set{999});
  CHECK(fiends("encounters.from=['" + typed + "', 'ogre']") == std::set{999});
  CHECK(fiends("encounters={ types = 'fiend', except = '" + typed + "' }").empty());
}

TEST_CASE("a user's mob with a plural name hides nothing") {
  CHECK(names_drawn({"monsters=[{ name = 'Ogres', hp = 200, ac = 11 }]"}).contains("Ogre"));
}

TEST_CASE("a name with a comma in it is one foe, and two names are two") {
  const Plan plan = testing::plan_of(R"(
level = 5
party = "fighter"
monsters = [{ name = "Orc, Chieftain", hp = 40, ac = 14 }]
stage = [{ steps = [{ fight = "2 Gnome, Deep (Svirfneblin), ogre, zombie, Orc, Chieftain x3, Elf, Drow" }] }])",
                                     "standard");
  std::vector<std::string> foes;
  for (const FoeGroup& group : plan.itinerary->stages[0].steps[0].opposition.options[0].troop->groups)
    foes.push_back(std::to_string(group.count) + " " + group.monster->profile->name);
  CHECK(foes == std::vector<std::string>{"2 Deep gnome", "1 Ogre", "1 Zombie", "3 Orc, Chieftain", "1 Drow"});
}

}  // namespace
}  // namespace respite::scenario
