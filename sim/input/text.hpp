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

/// A bit for a name's first and last letters, or every bit if they could be spelt otherwise. Names that share
/// none are not the same, which settles most look-ups at a glance.
using Initials = std::uint64_t;
inline Initials initials_of(std::string_view name) {
  const auto is_plain = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  if (name.empty() || !is_plain(name.front()) || !is_plain(name.back())) return ~Initials{0};
  return Initials{1} << static_cast<unsigned>(name.front() * 11 + name.back()) % 64;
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
