// The figures at the top of a stat block. These throw `BadInput` sooner than guess.
#pragma once

#include <optional>

#include "sim/import/stat_block.hpp"
#include "sim/input/node.hpp"

namespace respite::importing {

inline constexpr int kHighestScore = 30;

/// Nothing if the field is empty.
std::optional<int> number_in(const StatBlock& block, Field field);
std::optional<int> hit_points_of(const StatBlock& block);
std::optional<int> armor_class_of(const StatBlock& block, Omissions& omissions);
Scores scores_of(const StatBlock& block);

/// What of the field cannot be read is named.
Speeds speeds_of(const StatBlock& block, Omissions& omissions);

/// `0.25` is "1/4". Nothing if none is given.
input::Node challenge_of(const StatBlock& block);

/// A list if all six are known, and else a table of those that are. One outside the rules' range is brought
/// within it, and named.
input::Node to_node(const Scores& scores, Omissions& omissions);

}  // namespace respite::importing
