// Where a rule's text is silent or unclear, and the other ways to read it.
#pragma once

#include <string>
#include <vector>

#include "sim/input/edit.hpp"

namespace respite::rules {

struct Answer {
  std::string label;               ///< "10 off the maximum".
  std::vector<input::Edit> edits;  ///< For `edit_rule_set`.
};

struct Reading {
  std::string key;       ///< The main setting behind it: "dying.natural_1_failures".
  std::string question;  ///< "Natural 1 on a death save".
  std::string answer;    ///< As the document has it.
  std::vector<Answer> alternatives;
};

/// The readings that bear on a whole document; none for the standard rules.
std::vector<Reading> readings_of(const input::Node& document);

}  // namespace respite::rules
