// Amounts as files write them, and what their formulas may know.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "engine/dice/amount.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

/// Before any character's figures are put into it.
struct WrittenAmount {
  input::Formula formula;
  std::optional<double> constant = 0;  ///< Set, unless it takes a formula.
  input::Place place;

  bool operator==(const WrittenAmount& other) const {
    return formula == other.formula && constant == other.constant;
  }
};

struct Scope {
  input::Variables fixed;             ///< Known before the run. The qualities' names always are.
  std::vector<std::string> counters;  ///< By position,
  std::uint8_t first_counter = 0;     ///< from this one.
  EnumSet<Detail> details;            ///< Of the event that it is about.
  bool sees_the_present = true;       ///< And may roll dice.
  std::vector<std::string> pools;     ///< Of the creature whose trigger it is, by `PoolId`.

  [[nodiscard]] Scope with(EnumSet<Detail> more) const;

  // These throw `BadInput`.
  void add_counter(std::string_view written);
  void check(const input::Formula& formula) const;
  [[nodiscard]] Amount bind(const input::Formula& formula) const;
  [[nodiscard]] Amount bind(const WrittenAmount& amount) const;

 private:
  /// Whether a formula already has a meaning for the name, here or at some event.
  [[nodiscard]] bool is_taken(const std::string& name) const;
  [[nodiscard]] Amount::Step look_up(const std::string& name) const;
};

/// A number, a formula, "all" or "none".
struct AmountForm {
  // clang-format off
  enum class Kind : std::uint8_t {
    count,
    share,      // may be "25%"
    condition,  // may be true or false
  };
  // clang-format on

  const Scope& scope;
  Kind kind = Kind::count;
  double most = kMaxHitPoints;

  void read(const input::Node& node, WrittenAmount& amount, input::Fields& fields) const;
  void read(const input::Node& node, Amount& amount, input::Fields& fields) const;
  [[nodiscard]] static input::Node schema();
  static input::Node schema(const auto& /*amount*/, input::Fields& /*fields*/) { return schema(); }
};

/// Whether the value is `false`, "never", "none" or "off".
bool says_never(const input::Node& node);

/// A name as a formula writes it: "Open wounds" is `open_wounds`.
std::string variable_name(std::string_view name);

}  // namespace respite::content
