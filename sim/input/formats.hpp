// Documents from and to text. The readers throw `BadInput`, and accept a byte-order mark and CRLF.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/input/node.hpp"

namespace respite::input {

inline constexpr std::size_t kMaxFileBytes = std::size_t{32} << 20U;
inline constexpr int kMaxNesting = 64;
inline constexpr std::size_t kMaxKeysInTable = 10'000;
inline constexpr std::size_t kMaxValuesInFile = 2'000'000;

/// The text of a UTF-8 file, with no byte-order mark and with "\n" ending each line.
std::string read_file(const std::string& path);

/// Refuses other encodings, naming the line when `place` has one to count from.
void require_utf8(std::string_view text, const Place& place);

/// A file as JSON if its name ends in ".json", and otherwise as TOML.
Node read_document(const std::string& path);

/// Two keys of one table that are the `same_name` are refused.
Node parse_toml(std::string_view text, std::string_view file);

/// `null` becomes a nothing. Other tools' keys may differ only by case, so only exact repeats are refused.
Node parse_json(std::string_view text, std::string_view file);

/// Small tables go inline, the others under `[headers]` or `[[headers]]`. Nothings are left out.
std::string to_toml(const Node& table);
std::string to_inline_toml(const Node& node);
/// Bare if it can be, and otherwise in quotes.
std::string key_literal(const std::string& key);

/// `text`, changed only as far as it takes to say `wanted`. Every comment stays.
std::string rewritten(std::string text, const Node& wanted);

/// Indented by two spaces, with a final newline. What is not finite is `null`.
std::string to_json(const Node& node);

}  // namespace respite::input
