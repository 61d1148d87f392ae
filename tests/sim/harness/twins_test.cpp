// A trial that two plans have in common is played once.
#include "sim/harness/experiment.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/subjects.hpp"

namespace respite::harness {
namespace {

const Subject& hard_days() {
  static const scenario::Compiler kCompiler;
  static const Subject kSubject =
      Subject(kCompiler, scenario::load("ordinary-week", {"revised"}), 1)
          .edited({{"level", 2}, {"days", 2}, {"quality", "squalid"}, {"stage.1.steps.4.fight", "deadly"}});
  return kSubject;
}

scenario::Plan with(const std::string& edit) {
  return hard_days().edited({input::parse_edit(edit)}).plans().front();
}

std::vector<double> figures_of_the_last(std::vector<scenario::Plan> plans) {
  const std::size_t last = plans.size() - 1;
  Experiment experiment({.plans = std::move(plans), .seed = 1});
  Workers workers(1);
  experiment.play(150, workers);
  std::vector<double> figures;
  for (const Metric& metric : experiment.metrics())
    if (const auto estimate = experiment.estimate(metric, alone(last))) figures.push_back(estimate->value);
  return figures;
}

TEST_CASE("a plan has the same figures beside its twin as alone") {
  const std::string edit = GENERATE("exposure=0", "tactics.defeat=left-for-dead", "tactics.pursuit=3",
                                    "tactics.return_after=none");
  INFO(edit);
  const scenario::Plan& first = hard_days().plans().front();
  CHECK(scenario::only_rare_differences(first, with(edit)).has_value());
  CHECK(figures_of_the_last({first, with(edit)}) == figures_of_the_last({with(edit)}));
}

TEST_CASE("plans are no twins if the second has more exposure, or differs in anything else") {
  const std::string edit =
      GENERATE("exposure=0.5", "tactics.morale=false", "tactics={ pursuit = 3, morale = false }");
  INFO(edit);
  CHECK_FALSE(scenario::only_rare_differences(hard_days().plans().front(), with(edit)));
}

}  // namespace
}  // namespace respite::harness
