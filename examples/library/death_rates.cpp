// How much more often a character dies in one day under the revised rules, at three levels.
#include <cstdio>

#include "sim/harness/comparison.hpp"

int main() {
  using namespace respite;
  try {
    const scenario::Compiler compiler;
    const harness::Subject week(compiler, scenario::load("ordinary-week", {"standard", "revised"}));
    harness::Workers workers;
    for (const int level : {1, 3, 5}) {
      const harness::Findings findings =
          harness::compare(week.edited({{"days", 1}, {"level", level}}), 500, workers);
      const reports::Row row = *findings.tables.at("differences").find({{"metric", "death_rate"}});
      std::printf("level %d: %+.3f (%+.3f to %+.3f)\n", level, row.number("estimate"), row.number("low"),
                  row.number("high"));
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
