// The named clauses of a rule set. Documents here are whole, as `load_rule_set` gives them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/core/named_enum.hpp"
#include "sim/input/node.hpp"

namespace respite::rules {

RESPITE_NAMED_ENUM(Group, resting, dying)

struct Clause {
  std::string name;  ///< "long-rest-healing".
  Group group = Group::resting;
  std::vector<std::string> paths;  ///< Of its settings.
};

/// Those that have a setting in the document, resting first.
std::vector<Clause> clauses_of(const input::Node& document);

/// Resting first. A kind of rest that only one of the two has is a single clause.
std::vector<Clause> differing_clauses(const input::Node& a, const input::Node& b);

/// `a`, with these clauses as `b` has them.
input::Node mix(const input::Node& a, const input::Node& b, std::span<const Clause> from_b);

/// Whether a document is meant as a rule set, by its keys.
bool is_rule_set(const input::Node& document);

}  // namespace respite::rules
