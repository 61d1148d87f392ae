// Numbers, durations and counts as people type them. Everything here throws `BadInput`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace respite::input {

inline constexpr int kMaxMinutes = 3650 * 24 * 60;
inline constexpr int kMaxCount = 1'000'000;

/// "+5", "-0.5", "0,5", "1/4", "25%", "1e6", "1_000", "1,000,000". "1,000" is ambiguous, and refused.
double parse_number(std::string_view text);
/// The same, but empty for what is no number at all.
std::optional<double> try_parse_number(std::string_view text);

/// "10 min", "1 h", "1.5 hours", "1 h 30 min", "7 days", "1 week"; "none" and "0" are 0. In minutes.
int parse_duration(std::string_view text);

/// "10 min", "8 h", "1 h 30 min", "7 days", "none": what `parse_duration` reads back.
std::string duration_text(int minutes);

struct CountedName {
  int count = 1;
  std::string name;  ///< As typed; see `find_name` and `singulars`.
  bool operator==(const CountedName&) const = default;
};

/// "2 ogre, 3 Wolves", "ogre", "3x goblin", "goblin x3", "1 ogre + 2 orcs", "an ogre and 2 orcs".
/// Two parts that together are a name that `is_known` are one: "Elf, Drow".
std::vector<CountedName> parse_counted_names(std::string_view text,
                                             const std::function<bool(std::string_view)>& is_known = {});

}  // namespace respite::input
