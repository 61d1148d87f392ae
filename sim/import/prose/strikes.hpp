// The one reader of attack prose: attack rolls, saves and areas, in the wording of 2014 or 2024.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/import/move.hpp"
#include "sim/import/prose/passage.hpp"

namespace respite::importing {

/// The bonus of the first attack roll that the text spells out.
std::optional<int> attack_bonus_in(std::string_view text);
inline bool is_attack(std::string_view text) { return attack_bonus_in(text).has_value(); }

/// The attack, save or healing in the passage, laid over `heading`; then the same at range, if it may be
/// thrown, and any charge that joins it. Empty if it holds none that is understood.
std::vector<Move> read_strike(Passage& passage, const Move& heading);

/// The same where the strike of `given` came as data, and the passage only adds to it.
std::vector<Move> read_riders(Passage& passage, const Move& given);

/// Sets whom a move without an attack roll is aimed at, from words such as "each creature in a 30-foot cone".
void read_aim(Passage& passage, std::string_view words, Move& move);

/// A move that joins a melee hit in the first round.
Move as_a_charge(Move move);

}  // namespace respite::importing
