#include "engine/dice/amount.hpp"

namespace respite {

double calculate(Operation operation, const double* operands) {
  const double first = operands[0];
  const double second = operands_of(operation) > 1 ? operands[1] : 0;
  const bool below = first < second - kTolerance;
  const bool above = first > second + kTolerance;
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  switch (operation) {
    using enum Operation;
    case negate: return -first;
    case floor: return round_down(first);
    case ceil: return -round_down(-first);
    case not_: return truth(!is_true(first));
    case add: return first + second;
    case subtract: return first - second;
    case multiply: return first * second;
    case divide: return is_true(second) ? first / second : 0;
    case min: return std::min(first, second);
    case max: return std::max(first, second);
    case less: return truth(below);
    case less_or_equal: return truth(!above);
    case greater: return truth(above);
    case greater_or_equal: return truth(!below);
    case equal: return truth(!below && !above);
    case not_equal: return truth(below || above);
    case and_: return truth(is_true(first) && is_true(second));
    case or_: return truth(is_true(first) || is_true(second));
    case choose: return is_true(first) ? second : operands[2];
    case number:
    case fact:
    case condition:
    case detail:
    case damage_type:
    case counter:
    case dice: break;
  }
  return 0;
}

}  // namespace respite
