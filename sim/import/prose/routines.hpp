// Multiattack, and other actions that only name actions: "makes two claw attacks or uses Hurl Flame twice".
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace respite::importing {

/// An action that a routine may name.
struct Option {
  std::string printed_name;  ///< Without what is in brackets.
  std::string name;          ///< In our document; empty if the action was not understood.
  bool is_attack = false;
  bool melee = false;
  bool ranged = false;
  bool limited = false;
  float mean_damage = 0;
};

struct Routines {
  std::vector<std::string> choices;  ///< Such as "Bite, 2 Claw". The creature takes one.
  std::vector<std::string> unread;
};

/// `heads` is how many the creature is said to have, for "as many attacks as it has heads".
Routines read_routines(std::string_view text, const std::vector<Option>& options,
                       std::optional<int> heads = {});

}  // namespace respite::importing
