// How much monster a fight of some difficulty holds.
#pragma once

#include <span>

#include "engine/core/vocabulary.hpp"

namespace respite::scenario {

/// The last three belong to 2024, whatever edition the scenario names.
RESPITE_NAMED_ENUM(Difficulty, easy, medium, hard, deadly, low, moderate, high)

/// A band of experience points: from `least` up to, but not including, `limit`.
class Budget {
 public:
  Budget(Difficulty difficulty, Edition edition, std::span<const int> levels, double scale = 1);

  /// At a 2024 table. A word of 2014 takes the budget that has its figures and its description.
  static Budget converted(Difficulty difficulty, std::span<const int> levels, double scale = 1);

  [[nodiscard]] double least() const { return least_; }
  [[nodiscard]] double limit() const { return limit_; }
  /// What the foes' points are multiplied by, when there are so many, before they are held to the band.
  [[nodiscard]] double multiplier(int foes) const;

  bool operator==(const Budget&) const = default;

 private:
  int party_size_;
  bool adjusts_;
  double least_ = 0;
  double limit_ = 0;
};

}  // namespace respite::scenario
