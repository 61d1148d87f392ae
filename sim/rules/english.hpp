// A rule set as a rule book would put it.
#pragma once

#include <string>
#include <vector>

#include "sim/rules/clauses.hpp"
#include "sim/rules/rule_set.hpp"

namespace respite::rules {

struct Passage {
  std::string heading;
  std::vector<std::string> paragraphs;
};

/// `rule_set` is what the whole document was read as. All but the simplest formulas stand as written.
std::vector<Passage> in_plain_english(const input::Node& document, const RuleSet& rule_set);

/// One clause in which a rule set differs from another, in sentences that can stand alone.
struct Change {
  std::string clause;
  Group group = Group::resting;
  std::string text;
  std::string was;  ///< What the baseline says in its place, if anything.
};

/// The documents are whole, and their triggers may name `ailments`. Throws `BadInput`.
std::vector<Change> changes_in_english(const input::Node& baseline, const input::Node& variant,
                                       const Ailments& ailments = {});

}  // namespace respite::rules
