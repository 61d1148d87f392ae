#pragma once

#include <string>
#include <vector>

namespace respite::studies {

/// A search as it is asked for.
struct Search {
  /// Each as `--vary` takes it.
  std::vector<std::string> settings;
  /// Each as `--goal` takes it.
  std::vector<std::string> goals;
  /// It is the party's play that is sought, under each rule set, and not a rule.
  bool players = false;
};

}  // namespace respite::studies
