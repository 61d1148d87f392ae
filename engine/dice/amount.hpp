// A figure that may depend on how things stand, and may hold dice: `2d8 + level`, `missing_hp / 2`.
// Whatever is known before the run is already worked out, so most amounts are plain numbers.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/core/named_enum.hpp"

namespace respite {

// clang-format off
/// How a character stands, and where. The names are those that formulas use.
RESPITE_NAMED_ENUM(Fact,
    hp, maximum, missing_hp, temp_hp, scars, exhaustion, dice_left, slots_left, failures, successes, drops,
    in_fight, party_size, day, haven, downtime, quality, food, shelter, medical)

/// What an event says of itself.
RESPITE_NAMED_ENUM(Detail,
    damage, leftover, critical, stops_regeneration, regained, magical, new_failures, face, margin, roll, dice_spent,
    uses, won, fled, rounds, slot_level)

enum class Operation : std::uint8_t {
  // No operands.
  number, fact, condition, detail, damage_type, counter,
  // One.
  negate, floor, ceil, not_,
  // Two.
  add, subtract, multiply, divide, min, max,
  less, less_or_equal, greater, greater_or_equal, equal, not_equal, and_, or_, dice,
  // Three.
  choose,
};
// clang-format on

constexpr int operands_of(Operation operation) {
  return (operation >= Operation::negate ? 1 : 0) + (operation >= Operation::add ? 1 : 0) +
         (operation >= Operation::choose ? 1 : 0);
}

/// So that 1 / 49 * 49 is 1.
inline constexpr double kTolerance = 1e-9;

inline double round_down(double value) { return std::floor(value + kTolerance); }
inline bool is_true(double value) { return std::abs(value) > kTolerance; }

/// Any operation on numbers alone: not a look-up, nor dice. Dividing by 0 gives 0.
double calculate(Operation operation, const double* operands);

/// An amount with no limit: every hit point, any number of dice.
inline constexpr int kAll = 10'000'000;

struct Amount {
  /// Of a stack machine; operands come before their operation.
  struct Step {
    Operation operation = Operation::number;
    std::uint8_t index = 0;  ///< Of the fact, condition, detail, damage type or counter.
    double number = 0;
    bool operator==(const Step&) const = default;
  };
  static constexpr std::size_t kMaxSteps = 512;

  Amount(double plain = 0) : number(plain) {}
  explicit Amount(std::vector<Step> program) : steps(std::move(program)) {}

  double number = 0;  ///< If it has no steps.
  std::vector<Step> steps;

  [[nodiscard]] bool is_fixed() const { return steps.empty(); }
  [[nodiscard]] bool is_nothing() const { return is_fixed() && number <= 0; }
  bool operator==(const Amount&) const = default;
};

}  // namespace respite
