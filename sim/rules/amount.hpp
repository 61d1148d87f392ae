// The amounts in a rule set: formulas over a character's figures, perhaps one for each quality.
#pragma once

#include <optional>
#include <string_view>

#include "engine/resting/rest_rules.hpp"
#include "sim/input/fields.hpp"

namespace respite::rules {

/// What a formula may know about a character.
struct Figures {
  int level = 1;
  int constitution = 10;
  int max_hp = 1;
  int hit_dice = 1;

  [[nodiscard]] input::Variables variables() const;
};

struct Amount {
  input::Formula formula;
  std::optional<double> constant = 0;  ///< Set, unless it takes a formula.
  input::Place place;

  /// Never below 0 or above `kAll`. Throws `BadInput`, with its place and the level.
  [[nodiscard]] double exact(const input::Variables& variables) const;
  [[nodiscard]] int whole(const input::Variables& variables, Rounding rounding = Rounding::down) const;
  bool operator==(const Amount& other) const {
    return formula == other.formula && constant == other.constant;
  }
};

using AmountByQuality = EnumMap<Quality, Amount>;

/// The key for the qualities that a table of amounts does not name.
inline constexpr std::string_view kOtherwise = "otherwise";

/// A whole number, a formula, "all" or "none". By quality, also a table of those.
struct AmountForm {
  static void read(const input::Node& node, Amount& amount, input::Fields& fields);
  static void read(const input::Node& node, AmountByQuality& amounts, input::Fields& fields);
  static input::Node schema(const Amount& amount, input::Fields& fields);
  static input::Node schema(const AmountByQuality& amounts, input::Fields& fields);
};

/// Whether the value is `false`, "never", "none" or "off".
bool says_never(const input::Node& node);

/// Whether it is missing, 0, or `says_never`.
bool is_unused(const input::Node& node);

/// A whole number from 0, or "never" for 0.
struct CountOrNever {
  int max = 100;

  void read(const input::Node& node, int& count, input::Fields& fields) const;
  input::Node schema(int count, input::Fields& fields) const;
};

}  // namespace respite::rules
