// The keys and values of a rule set, as a sentence has them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/node.hpp"

namespace respite::rules {

/// What is said of one key, with `{}` for its value.
struct Saying {
  std::string_view key;
  std::string_view when_on;
  std::string_view when_off = {};    ///< By default, nothing is.
  std::string_view by_formula = {};  ///< Where `when_on` suits only a number.
  std::string_view whole = {};       ///< The variable that `when_on` names a part of: "half of its hit dice".
};

/// "" if there is nothing to say of this value.
std::string said(const input::Node& value, const Saying& saying);
/// What there is to say of each key of a table.
std::vector<std::string> said(const input::Node& table, std::span<const Saying> sayings);

/// A formula is set in brackets.
std::string value_text(const input::Node& value);
std::string condition_text(const input::Node& condition);

}  // namespace respite::rules
