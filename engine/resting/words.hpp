// Figures as the story tells them. Nothing is spelt out unless a story is being told.
#pragma once

#include <fmt/core.h>

#include <string_view>

#include "engine/resting/quality.hpp"

namespace respite {

/// "1 hit die", "3 hit dice".
struct Counted {
  int count = 0;
  std::string_view one;
  std::string_view many;
};

constexpr Counted hit_dice(int count) { return {count, "hit die", "hit dice"}; }

constexpr std::string_view article_for(std::string_view word) {
  return word.find_first_of("aeiou") == 0 ? "an" : "a";
}

/// "Modest".
constexpr std::string_view title_of(Quality quality) {
  constexpr EnumMap<Quality, std::string_view> kTitles{
      {"Squalid", "Poor", "Modest", "Comfortable", "Wealthy", "Aristocratic"}};
  return kTitles[quality];
}

}  // namespace respite

template <>
struct fmt::formatter<respite::Counted> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static format_context::iterator format(const respite::Counted& counted, format_context& context) {
    return fmt::format_to(context.out(), "{} {}", counted.count,
                          counted.count == 1 ? counted.one : counted.many);
  }
};
