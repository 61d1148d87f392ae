// Looks for the best choice of settings when each look is noisy and dear. It knows nothing of the game.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "sim/studies/surrogate.hpp"

namespace respite::studies {

inline constexpr double kNoLimit = std::numeric_limits<double>::infinity();

/// What is asked of some figures. Limits come before wishes, and otherwise an objective counts ten times as
/// much as the next.
struct Objective {
  /// A wish for the highest or lowest is judged by the worst of its figures.
  enum class Kind : std::uint8_t { limit, highest, lowest, least_change };

  Kind kind = Kind::limit;
  double least = -kNoLimit;
  double most = kNoLimit;
  /// The figures count by their size, whatever their sign.
  bool by_size = false;
  std::vector<std::size_t> figures;
};

struct Round {
  /// Each round is to be on dice of its own.
  std::size_t number = 0;
  std::uint64_t trials = 0;
  /// Roughly, of all the rounds' work.
  double share = 0;
};

/// Plays the choices on the same trials. One that cannot be played has no figures. Nothing ends the search.
using PlayRound =
    std::function<std::optional<std::vector<Figures>>(const std::vector<Choice>&, const Round&)>;

struct Optimum {
  /// Empty if no choice could be played.
  Choice best;
  /// For each objective, the best if that one is given up.
  std::vector<Choice> without;
};

/// Plays about ten times `trials` in all. It keeps far enough inside each limit for a check of `trials` to
/// show that, and of choices that do equally well it takes the one that changes least.
std::optional<Optimum> optimise(const std::vector<Knob>& knobs, const std::vector<Objective>& objectives,
                                std::uint64_t trials, std::uint64_t seed, const PlayRound& play);

}  // namespace respite::studies
