// The values that `--vary` gives to a setting.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/edit.hpp"

namespace respite::studies {

inline constexpr std::size_t kMaxCells = 10'000;

/// The trimmed parts between the separators that are outside quotes and brackets.
std::vector<std::string_view> split_outside_quotes(std::string_view text, char separator);

struct Axis {
  std::string key;
  /// A nothing leaves the setting as it is.
  std::vector<input::Node> values;
  /// If any value names a file, a table for each: the paths and values that do the same without it, or none.
  std::vector<input::Node> contents;

  [[nodiscard]] std::vector<input::Edit> edits(std::size_t position) const;
  /// The value as a table shows it.
  [[nodiscard]] std::string label(std::size_t position) const;
};

/// As run.json holds them.
input::Node to_node(const std::vector<Axis>& axes);

/// `level=1..20`, `encounters.scale=0.5..1.5:0.25`, `quality=poor,modest`, `level=1..4,8,12`. A value that
/// has commas of its own goes in quotes or brackets. Throws `input::BadInput`.
Axis parse_axis(std::string_view text);

/// The numbers from `low` to `high`.
struct SettingRange {
  std::string key;
  double low = 0;
  double high = 0;
  /// Both ends were written as whole numbers.
  bool whole = false;

  [[nodiscard]] input::Edit edit(double value) const;
};

/// `revised.recovery_points.maximum=1..20`. Throws `input::BadInput`.
SettingRange parse_range(std::string_view text);
/// The same, or nothing for a list or a range with a step.
std::optional<SettingRange> bare_range(std::string_view text);

/// The ends, the multiples of a power of ten between them, and `besides` if it is in the range: 20 to 200
/// fractions, or up to 2,000 whole numbers.
Axis round_steps(const SettingRange& range, std::optional<double> besides);

}  // namespace respite::studies
