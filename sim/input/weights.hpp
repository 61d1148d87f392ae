// Tables of weights, such as { modest = 3, poor = 1 } or { modest = "75%", poor = "25%" }.
#pragma once

#include <span>

#include "sim/input/fields.hpp"

namespace respite::input {

inline constexpr Number kWeight{0, 1e9};

/// Throws `BadInput` if percentages are mixed with plain numbers, or do not sum to 100 but for rounding.
void check_percentages(std::span<const Member> weights);

}  // namespace respite::input
