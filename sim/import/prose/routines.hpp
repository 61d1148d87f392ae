// Multiattack, and other actions that only name actions: "makes two claw attacks or uses Hurl Flame twice".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/import/prose/passage.hpp"

namespace respite::importing {

/// An action that a routine may name.
struct Option {
  std::string printed_name;  ///< Without what is in brackets.
  std::string name;          ///< In our document; empty if the action was not understood.
  std::string thrown;        ///< The name of the same attack made at range, if it can be.
  int count = 0;             ///< How many times a multiattack that is given as data makes it.
  bool is_attack = false;
  bool melee = false;
  bool ranged = false;
  bool limited = false;
  float mean_damage = 0;
};

/// The choices, such as "Bite, 2 Claw", of which the creature takes one. A sentence is used only if every
/// word of it is understood. `heads` is how many the creature has, for "as many attacks as it has heads".
std::vector<std::string> read_routines(Passage& passage, const std::vector<Option>& options,
                                       std::optional<int> heads = {});

/// The same of a multiattack that is given as data.
std::vector<std::string> counted_routines(const std::vector<Option>& options);

}  // namespace respite::importing
