// What a stranger must be told before any figure: what was played, and what the rule is.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

/// The party, its level, and its days, fights and nights. Results of release 0.1.0 do not say.
std::vector<Fact> what_was_played(const Run& run);

/// How one rule set differs from the baseline, the change that matters most first.
struct RuleInWords {
  std::string heading;
  std::vector<std::string> changes;
  std::vector<std::string> further;  ///< Those that there is no room for.
};

/// `room` is in letters, for all the rule sets together.
std::vector<RuleInWords> rules_in_words(const Run& run, std::size_t room);

/// Each changed clause, beside what the baseline says.
Section rule_section(const Run& run);

/// What a plain run leaves unanswered, and the command that answers it; or nothing.
Fact next_step(const Run& run);

}  // namespace respite::reports
