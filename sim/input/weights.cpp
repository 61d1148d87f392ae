#include "sim/input/weights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/input/text.hpp"

namespace respite::input {

void check_percentages(std::span<const Member> weights) {
  int percentages = 0;
  double sum = 0;
  const Member* plain = nullptr;
  for (const Member& member : weights) {
    const Node& weight = member.value;
    if (weight.is_nothing() || kWeight.parse(weight) == 0) continue;
    if (weight.is_text() && trim(fold(weight.text())).ends_with('%')) {
      ++percentages;
      sum += 100 * kWeight.parse(weight);
    } else {
      plain = &member;
    }
  }
  if (percentages == 0) return;
  if (plain != nullptr) {
    throw BadInput(
        fmt::format("the weights mix percentages with plain numbers ({} = {}); use one or the other",
                    plain->key, to_string(plain->value)));
  }
  // Each may have been rounded to a whole percent, as three thirds are to 99.
  const double rounding = std::min(0.5 * percentages, 2.0) + 1e-9;
  if (std::abs(sum - 100) > rounding) {
    throw BadInput(fmt::format("the percentages sum to {:g}, not 100", sum));
  }
}

}  // namespace respite::input
