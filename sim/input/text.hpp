// Names as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace respite::input {

inline constexpr std::string_view kDigits = "0123456789";

/// Without white space, no-break spaces included, at either end.
std::string_view trim(std::string_view text);

/// The trimmed parts, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Typographic minus signs, dashes, quotes, spaces and the times sign as their ASCII look-alikes. Case is
/// kept.
std::string plain_punctuation(std::string_view text);

/// Lower case, without accents, with `plain_punctuation`.
std::string fold(std::string_view text);

/// Folded, with one "-" for each run of spaces, hyphens and underscores inside it: "Dire  Wolf" is
/// "dire-wolf".
std::string canonical(std::string_view name);

/// Whether the `canonical` forms are equal.
bool same_name(std::string_view a, std::string_view b);

/// A bit for each letter. Names that share none are not the same, which settles most look-ups at a glance.
using Initials = std::uint32_t;
inline Initials initials_of(std::string_view name) {
  return !name.empty() && name[0] >= 'a' && name[0] <= 'z' ? Initials{1} << (name[0] - 'a') : ~Initials{0};
}

/// The `canonical` name first, then each singular that it might be the plural of: "Wolves", "swarms of rats".
std::vector<std::string> singulars(std::string_view typed);

/// The position of `typed` in `names`, by `same_name` or else as a plural.
std::optional<std::size_t> find_name(std::string_view typed, const std::vector<std::string>& names);

/// The candidate that `typed` is most likely a slip for, or "" when none is close.
std::string nearest(std::string_view typed, const std::vector<std::string>& candidates);

/// In double quotes and cut short if long, for a message.
std::string in_quotes(std::string_view text);

}  // namespace respite::input
