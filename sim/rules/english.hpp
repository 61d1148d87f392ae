// A rule set as a rule book would put it.
#pragma once

#include <string>
#include <vector>

#include "sim/rules/rule_set.hpp"

namespace respite::rules {

struct Passage {
  std::string heading;
  std::vector<std::string> paragraphs;
};

/// `rule_set` is what the whole document was read as. Formulas stand as they were written.
std::vector<Passage> in_plain_english(const input::Node& document, const RuleSet& rule_set);

}  // namespace respite::rules
