#include "text/characters.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

namespace respite {
namespace {

constexpr utf8proc_int32_t kNotUtf8 = -1;

/// Calls `visit(code, bytes)` for each character, and for each byte that is not part of one.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = kNotUtf8;
    const auto read = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
    const std::size_t size = read > 0 ? read : 1;
    visit(code, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool changes_direction(utf8proc_int32_t code) {
  return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string terminal_safe(std::string_view text) {
  std::string safe;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    if (code == '\n') {
      safe += "\\n";
    } else if (code == '\t') {
      safe += "\\t";
    } else if (code < ' ' || code == 0x7f) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    } else if ((code >= 0x80 && code < 0xa0) || changes_direction(code)) {
      safe += fmt::format("\\u{:04x}", code);
    } else {
      safe += bytes;
    }
  });
  return safe;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view) {
    width += code == kNotUtf8 ? 1 : utf8proc_charwidth(code);
  });
  return width;
}

}  // namespace respite
