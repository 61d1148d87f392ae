// Formulas as programs for a stack machine. Private to formula.cpp and grammar.cpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace respite::input {

enum class Operation : std::uint8_t {
  // No operands.
  number,
  variable,
  // One.
  negate,
  floor,
  ceil,
  // Two.
  add,
  subtract,
  multiply,
  divide,
  min,
  max,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  not_equal,
  dice,
};

constexpr int operands_of(Operation operation) {
  return (operation >= Operation::negate ? 1 : 0) + (operation >= Operation::add ? 1 : 0);
}

struct Instruction {
  Operation operation = Operation::number;
  double number = 0;
  std::string name;
};

/// Operands before their operation; empty if `text`, which must be folded, is not a formula.
std::vector<Instruction> compile_formula(std::string_view text);

}  // namespace respite::input
