// Creatures and actions in words, from what the engine will play and not from their files.
#pragma once

#include <span>
#include <string>

#include "sim/content/creature_reader.hpp"

namespace respite::content {

/// What is simulated and what is left out, as lines for a terminal.
std::string show(const Profile& profile, const LeftOut& left_out, std::span<const std::string> ailments);

/// "2 x wolf and 1 x eagle".
std::string bands_text(const std::vector<Band>& bands);

/// One line, with no newline. `owner` names the pools.
std::string action_text(const Action& action, const Profile& owner, std::span<const std::string> ailments);

/// "1/4".
std::string challenge_text(float challenge);

/// A line for each monster, and how many are fully simulated.
std::string list_monsters(std::span<const Monster* const> monsters);

}  // namespace respite::content
