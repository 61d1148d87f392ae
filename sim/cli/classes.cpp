#include "sim/studies/classes.hpp"

#include <fmt/core.h>

#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/harness/comparison.hpp"

namespace respite::cli {

Command classes_command() {
  return {.name = "classes",
          .summary = "Rank the twelve classes by what a rule costs each",
          .description =
              "Puts each class in turn in the place of the party's last member, and plays both rule sets on "
              "the same dice. "
              "Ranks the classes by the difference for that one character, says which places cannot be told "
              "apart, and "
              "compares short-rest with long-rest classes, and the front rank with the back.",
          .operands = kScenarioOperand,
          .options = simulation_options(
              {trials_option("for each class", harness::kDefaultTrials),
               {"metric", "NAME",
                fmt::format("The character's metric to rank by, such as drops. Default: {}.",
                            studies::kDefaultClassMetric)}}),
          .examples = {{"respite classes", "Who pays most for the revised rules?"},
                       {"respite classes --level 11 --metric hp_max_left",
                        "Who is left most scarred at level 11?"}},
          .run = simulate};
}

}  // namespace respite::cli
