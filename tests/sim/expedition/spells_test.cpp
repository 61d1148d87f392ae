// Spells that bear on the time between fights.
#include "tests/sim/expedition/trials.hpp"

namespace respite::expedition {
namespace {

using testing::kPlainHero;
using testing::plan_of;
using testing::Played;

const std::string kFoe = R"(monsters = [{ name = "Dummy", hp = 400, ac = 1 }])";

scenario::Plan day_of(const std::string& spell, const std::string& stage, testing::Edits edits = {}) {
  edits.push_back("party.1.spellcasting={ dc = 30, slots = [0, 4, 4], spells = [\"" + spell + "\"] }");
  return plan_of(kPlainHero + "policy = 'relentless'\n" + kFoe + "\n[[stage]]\nnight = 'none'\n" + stage,
                 "standard", edits);
}

TEST_CASE("rope trick keeps wanderers from an hour's rest, where they are likely") {
  const auto [chance, time, cast] = GENERATE(
      table<std::string, std::string, int>({{"99%", "1 h", 1}, {"1%", "1 h", 0}, {"99%", "2 h", 0}}));
  const Played played(day_of("rope trick", "interruption = '" + chance +
                                               "'\nwanderers = 'rat'\nsteps = [{ rest = '" + time + "' }]"));
  CHECK(played.told("Rope trick") == cast);
  if (chance == "99%") CHECK(played.told("The party meets") == 1 - cast);
}

TEST_CASE("a spell of an hour is kept up while the day's clock allows") {
  const auto [minutes, kept] = GENERATE(table<int, int>({{50, 1}, {60, 0}}));
  const std::string steps =
      "steps = [{ fight = 'dummy' }, { rest = '" + std::to_string(minutes) + " min' }, { fight = 'dummy' }]";
  const Played played(
      day_of("hunter's mark", steps, {"monsters.1.attacks=[{ to_hit = -30, damage = '20' }]"}));
  CHECK(played.told("keeps up Hunter's mark") == kept);
  CHECK(played.told("casts Hunter's mark") == 2 - kept);
}

TEST_CASE("prayer of healing of 2024 is also a short rest, once a day") {
  const std::string steps = "steps = [{ hazard = 70 }, { hazard = 1 }, { hazard = 20 }, { hazard = 1 }]";
  const Played played(day_of("prayer of healing", steps, {"edition=2024"}));
  CHECK(played.told("Prayer of healing") == 1);
  CHECK(played.told("spends a hit die") == 4);
}

}  // namespace
}  // namespace respite::expedition
