// The quality of a rest, and the three factors that make it.
#pragma once

#include "engine/core/named_enum.hpp"

namespace respite {

RESPITE_NAMED_ENUM(Quality, squalid, poor, modest, comfortable, wealthy, aristocratic)
RESPITE_NAMED_ENUM(Factor, food, shelter, medical)

/// The variant's number for a quality: 1 to 6.
constexpr int rating(Quality quality) { return static_cast<int>(quality) + 1; }
constexpr Quality rated(int rating) { return static_cast<Quality>(rating - 1); }

/// A mean of ratings, rounded half up. Rounding to a tenth first would change no mean of two or three.
constexpr Quality mean_quality(int sum, int count) { return rated((2 * sum + count) / (2 * count)); }

using Ratings = EnumMap<Factor, Quality>;

}  // namespace respite
