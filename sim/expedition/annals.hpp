// How the named steps of a trial have ended.
#pragma once

#include <algorithm>
#include <vector>

#include "sim/scenario/itinerary.hpp"

namespace respite::expedition {

class Annals {
 public:
  explicit Annals(const scenario::Itinerary& itinerary) {
    for (const scenario::Stage& stage : itinerary.stages)
      for (const scenario::Step& step : stage.steps)
        if (step.landmark) endings_.resize(*step.landmark + 1);
  }

  void clear() { std::ranges::fill(endings_, kSkipped); }
  void record(const scenario::Step& step, scenario::Endings endings) {
    if (step.landmark) endings_[*step.landmark] = endings;
  }

  [[nodiscard]] bool holds(const scenario::Proviso& proviso) const {
    return meets(proviso, endings_[proviso.landmark]);
  }
  [[nodiscard]] bool hold(const scenario::Provisos& provisos) const {
    return std::ranges::all_of(provisos, [&](const scenario::Proviso& each) { return holds(each); });
  }
  /// For a party that never sets foot in their stage.
  [[nodiscard]] bool hold_unplayed(const scenario::Provisos& provisos) const {
    return std::ranges::all_of(provisos, [&](const scenario::Proviso& each) {
      return each.same_stage ? meets(each, kSkipped) : holds(each);
    });
  }

  static constexpr scenario::Endings kSkipped = ended(scenario::StepEnding::skipped);

 private:
  static bool meets(const scenario::Proviso& proviso, scenario::Endings endings) {
    return ((endings & proviso.any_of) != 0) == proviso.wanted;
  }

  std::vector<scenario::Endings> endings_;  ///< By landmark, each from the latest day that held it.
};

}  // namespace respite::expedition
