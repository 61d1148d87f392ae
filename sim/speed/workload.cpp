#include "sim/speed/workload.hpp"

#include "sim/input/builtin.hpp"

namespace respite::speed {

harness::Subject Workload::subject(const scenario::Compiler& compiler) const {
  const input::BuiltinFile* file = input::find_builtin("benchmarks", scenario);
  scenario::Documents documents =
      file != nullptr ? scenario::from_node(file->parse(), rules) : scenario::load(scenario, rules);
  for (const std::string& edit : edits) scenario::apply(documents, input::parse_edit(edit));
  return {compiler, std::move(documents)};
}

void Work::add(const expedition::Outcome& outcome) {
  ++trials;
  days += outcome.days;
  fights += outcome.ledger->fights;
  for (const Ledger::Attacks& side : outcome.ledger->attacks) attack_rolls += side.rolls;
}

}  // namespace respite::speed
