// Formulas as programs for a stack machine. Private to formula.cpp and grammar.cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/dice/amount.hpp"

namespace respite::input {

struct Instruction {
  Operation operation = Operation::number;
  double number = 0;
  std::string name;  ///< If any, the variable that gives the number.
  bool percent = false;
};

/// Operands before their operation; empty if `text`, which must be folded, is not a formula.
std::vector<Instruction> compile_formula(std::string_view text);

}  // namespace respite::input
