// The one reader of attack prose: attack rolls, saves and areas, in the wording of 2014 or 2024.
#pragma once

#include <optional>
#include <string_view>

#include "sim/import/prose/move.hpp"
#include "sim/import/prose/omissions.hpp"

namespace respite::importing {

bool is_attack(std::string_view text);

/// Fills the move's strike and area, and names the words that it passed over. False, with nothing named, if
/// the text holds no attack, save or healing that is understood.
bool read_strike(std::string_view text, Move& move, Omissions& omissions);

/// Sets whom a move without an attack roll is aimed at, from words such as "each creature in a 30-foot cone".
void read_aim(std::string_view words, Move& move);

/// Reads the clauses of `text` into the move's strike. False, with nothing named, if they do nothing.
bool read_consequences(std::string_view text, Move& move, Omissions& omissions);

}  // namespace respite::importing
