// Copies of the program that play one job together, with no memory in common and no way to wait.
//
// Every member plays the same job from its start. Wherever trials are played, the work is a step of
// independent pieces. A member takes the pieces that are known, plays those of the rest that fall to it, and
// ends its pass if any is still missing. Its caller hands the pieces round, and the next pass gets a step
// further. So a study that chooses its next trials by the last needs a pass for each choice, and any other
// needs one.
#pragma once

#include <compare>
#include <cstddef>
#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace respite::harness {

struct Piece {
  std::size_t step = 0;
  std::size_t index = 0;
  auto operator<=>(const Piece&) const = default;
};

/// One member's knowledge of one job.
struct Crew {
  std::size_t size = 1;
  /// From 0. With none it plays nothing, and a missing piece stops the job with the results so far.
  std::optional<std::size_t> place;
  std::map<Piece, std::string> pieces;
  /// Gets each piece that this member plays, as soon as it has.
  std::function<void(Piece, std::string_view bytes)> on_piece;
  /// With no place, it plays every member's first piece, for early results while the others are starting.
  bool leads = false;

  [[nodiscard]] bool plays(Piece piece) const {
    return place ? *place == piece.index % size : leads && piece < Piece{0, size};
  }
};

/// Ends a pass that has come to pieces which only other members can give.
class AwaitingCrew : public std::exception {};

}  // namespace respite::harness
