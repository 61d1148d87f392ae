// Which of the user's monsters have a part in a scenario.
#pragma once

#include <set>
#include <string>

namespace respite::scenario {

/// Names are `canonical`.
struct Parts {
  std::set<std::string> met;    ///< Those that the party may fight.
  std::set<std::string> named;  ///< Every monster that is asked for, met or not, the user's or not.
  bool any_drawn = false;
  /// Whatever else a study writes into the scenario, as text to look for names in.
  std::string varied;

  void add(const Parts& more) {
    met.insert(more.met.begin(), more.met.end());
    named.insert(more.named.begin(), more.named.end());
    any_drawn = any_drawn || more.any_drawn;
    varied += more.varied;
  }
};

}  // namespace respite::scenario
