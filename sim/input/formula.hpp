// Dice and arithmetic, in one grammar: `2D6 + 3`, `max_hp / 4`, `max(1, level >= 5)`, `(slot+5)d6 + wis`.
//
// It has + - * /, comparisons (< <= > >= == !=), and, or and not (giving 0 or 1), min, max, floor, ceil and
// if(condition, a, b). Division is exact, and the result, a count of dice and their sides round down.
// Everything here throws `BadInput`.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/dice/amount.hpp"
#include "engine/dice/roll.hpp"

namespace respite::input {

inline constexpr std::size_t kMaxFormulaLength = 500;
inline constexpr int kMaxFormulaNesting = 20;
inline constexpr double kMaxFormulaValue = 1e15;

/// The names that a formula may use, in lower case: `Variables{{"level", 5}, {"wis", 3}}`.
class Variables {
 public:
  Variables() = default;
  Variables(std::initializer_list<std::pair<std::string_view, double>> values);

  void set(std::string_view name, double value);
  [[nodiscard]] const double* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] bool empty() const { return values_.empty(); }

 private:
  std::vector<std::pair<std::string, double>> values_;
};

struct Instruction;

/// Parsed once, and cheap to copy and to work out many times.
class Formula {
 public:
  /// Zero.
  Formula() = default;
  explicit Formula(std::string_view text);

  /// Rounded down.
  [[nodiscard]] std::int64_t integer(const Variables& variables = {}) const;
  [[nodiscard]] double number(const Variables& variables = {}) const;
  /// One roll for each size of die, as written, with the whole modifier on the first. Never empty. Dice can
  /// only be added.
  [[nodiscard]] Rolls rolls(const Variables& variables = {}) const;
  /// Refuses dice of more than one size.
  [[nodiscard]] Roll roll(const Variables& variables = {}) const;
  /// To be worked out during a trial. `look_up` gives each variable as a number, or as where to find it then.
  [[nodiscard]] Amount bind(const std::function<Amount::Step(const std::string&)>& look_up) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool has_dice() const;
  /// Whether a percentage is compared, or is the result, without being multiplied by anything.
  [[nodiscard]] bool has_bare_percentage() const;
  /// The variables that it uses.
  [[nodiscard]] std::vector<std::string> names() const;
  bool operator==(const Formula& other) const { return text_ == other.text_; }

 private:
  std::string text_ = "0";
  std::shared_ptr<const std::vector<Instruction>> program_;
};

inline Roll parse_roll(std::string_view text, const Variables& variables = {}) {
  return Formula(text).roll(variables);
}
inline Rolls parse_rolls(std::string_view text, const Variables& variables = {}) {
  return Formula(text).rolls(variables);
}

struct Labelled {
  std::string_view formula;
  std::string_view label;
};

/// "2d6+3 slashing" is "2d6+3" and "slashing"; "1d8 + wis" has no label.
Labelled split_label(std::string_view text);

}  // namespace respite::input
