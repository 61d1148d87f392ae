#include "tests/sim/expedition/trials.hpp"

namespace respite::expedition {
namespace {

using namespace testing;

const std::string kRules =
    R"([{ name = "inns", extends = "standard", rests.bed = { duration = "8 h", )"
    R"(counts_as = "long", needs_haven = true, hit_points = "all" }, rests.bench = { )"
    R"(duration = "1 h", counts_as = "short", needs_haven = true, spend_dice = "any" } }])";

}  // namespace

TEST_CASE("a rest that needs a haven is taken there, in place of a plain one as long") {
  const std::string day = "steps = [{ hazard = '30' }, { rest = '1 h' }]\n";
  const Played played(plan_of(
      kPlainHero + "afterwards = false\n[[stage]]\nhaven = true\ndays = 2\n" + day + "[[stage]]\n" + day,
      kRules));
  CHECK(played.told("a bed rest") == 2);
  CHECK(played.told("a bench rest") == 2);
  CHECK(played.told("a long rest") == 1);
  CHECK(played.told("a short rest") == 1);
}

TEST_CASE("a haven's rest starts the wait for the plain one") {
  const Played played(plan_of(kPlainHero + "afterwards = false\n[[stage]]\nhaven = true\n" +
                                  "[[stage]]\nnight = 'none'\nsteps = [{ hazard = '30' }, { rest = '8 h' }]",
                              kRules));
  CHECK(played.told("a bed rest") == 1);
  CHECK(played.told("a long rest") == 0);
}

TEST_CASE("a party that plans its days takes the haven's rest too") {
  const Played played(plan_of(kPlainHero + "afterwards = false\n[[stage]]\nhaven = true\nfights = 2\n" +
                                  "difficulty = 'rat'\nhazards = '40'",
                              kRules));
  CHECK(played.told("a bench rest") > 0);
  CHECK(played.told("a short rest") == 0);
}

}  // namespace respite::expedition
