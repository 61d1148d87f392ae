#include "sim/input/text.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <numeric>

#include <utf8proc.h>

namespace respite::input {
namespace {

struct Replacement {
  std::string_view from;
  std::string_view to;
};

constexpr auto kPunctuation = std::to_array<Replacement>({
    {"\u2212", "-"},
    {"\u2010", "-"},
    {"\u2011", "-"},
    {"\u2012", "-"},
    {"\u2013", "-"},
    {"\u2014", "-"},
    {"\u2018", "'"},
    {"\u2019", "'"},
    {"\u201C", "\""},
    {"\u201D", "\""},
    {"\u00A0", " "},
    {"\u2009", " "},
    {"\u202F", " "},
    {"\u00D7", "*"},
    {"\u00F7", "/"},
    {"\u2044", "/"},
    {"\u2264", "<="},
    {"\u2265", ">="},
});

constexpr auto kPluralEndings = std::to_array<Replacement>({
    {"s", ""},
    {"es", ""},
    {"ies", "y"},
    {"ves", "f"},
    {"ves", "fe"},
    {"men", "man"},
    {"i", "us"},
    {"i", "e"},
    {"ae", "a"},
    {"es", "s"},
    {"ges", "x"},
    {"mice", "mouse"},
    {"oxen", "ox"},
    {"children", "child"},
    {"nn", "nni"},
    {"eet", "eeti"},
});

constexpr auto kSpaces =
    std::to_array<std::string_view>({" ", "\t", "\n", "\r", "\u00A0", "\u2009", "\u202F"});
constexpr std::size_t kLongestName = 80;

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }
bool is_separator(char letter) { return letter == ' ' || letter == '-' || letter == '_' || letter == '\t'; }
bool is_visible_ascii(char letter) { return is_ascii(letter) && letter > ' ' && !is_separator(letter); }
char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// What is not UTF-8 comes back as it is.
std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto length =
      utf8proc_map(bytes_of(text), std::ssize(text), &bytes, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  if (length < 0) return std::string(text);
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(length)};
}

/// Of Latin and Greek letters only. In other scripts a mark makes another letter, so UTF8PROC_STRIPMARK would
/// join different names.
std::string without_accents(std::string_view decomposed) {
  constexpr utf8proc_int32_t kFirstCyrillic = 0x400;
  std::string bare;
  bool takes_accents = false;
  while (!decomposed.empty()) {
    utf8proc_int32_t letter = 0;
    const auto length = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(
        utf8proc_iterate(bytes_of(decomposed), std::ssize(decomposed), &letter), 1));
    const utf8proc_category_t category = utf8proc_category(letter);
    const bool is_mark = category == UTF8PROC_CATEGORY_MN;
    if (!is_mark) takes_accents = letter < kFirstCyrillic && category == UTF8PROC_CATEGORY_LL;
    if (!is_mark || !takes_accents) bare += decomposed.substr(0, length);
    decomposed.remove_prefix(length);
  }
  return bare;
}

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

/// Whether `part` begins at one of the words of `whole`.
bool begins_a_word(const std::string& part, const std::string& whole) {
  return part.size() >= 3 && ("-" + whole).find("-" + part) != std::string::npos;
}

}  // namespace

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    if (is_visible_ascii(text.front()) && is_visible_ascii(text.back())) break;
    for (const std::string_view space : kSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    if (text.empty()) break;
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string plain_punctuation(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    Replacement step{text.substr(0, 1), text.substr(0, 1)};
    if (!is_ascii(text.front())) {
      for (const Replacement& mark : kPunctuation) {
        if (text.starts_with(mark.from)) step = mark;
      }
    }
    plain += step.to;
    text.remove_prefix(step.from.size());
  }
  return plain;
}

std::string fold(std::string_view text) {
  std::string folded(text);
  if (!std::ranges::all_of(text, is_ascii)) {
    // Not UTF8PROC_COMPAT, which would turn "1½" into "11/2".
    const std::string apart = mapped(text, UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    folded = plain_punctuation(mapped(without_accents(apart), UTF8PROC_COMPOSE));
  }
  std::ranges::transform(folded, folded.begin(), lower);
  return folded;
}

std::string canonical(std::string_view name) {
  const std::string folded = fold(name);
  std::string joined;
  for (const char letter : trim(folded)) {
    if (!is_separator(letter)) {
      joined += letter;
    } else if (!joined.ends_with('-')) {
      joined += '-';
    }
  }
  return joined;
}

bool same_name(std::string_view a, std::string_view b) {
  // Every key look-up comes here, and nearly all are settled by the first plain letter that differs, or that
  // only one has.
  if (a.size() > b.size()) std::swap(a, b);
  std::size_t i = 0;
  while (i < a.size() && is_ascii(a[i]) && lower(a[i]) == lower(b[i])) ++i;
  if (i < a.size() ? is_visible_ascii(a[i]) && is_visible_ascii(b[i])
                   : i < b.size() && is_visible_ascii(b.back()))
    return false;
  return a == b || canonical(a) == canonical(b);
}

std::vector<std::string> singulars(std::string_view typed) {
  const std::string name = canonical(typed);
  std::vector<std::string> forms{name};
  if (name.size() > kLongestName) return forms;
  for (std::size_t end = name.size(); end > 0; --end) {
    if (end < name.size() && name[end] != '-') continue;
    const std::string_view head = std::string_view(name).substr(0, end);
    for (const auto& [plural, singular] : kPluralEndings) {
      if (!head.ends_with(plural)) continue;
      forms.push_back(std::string(name).replace(end - plural.size(), plural.size(), singular));
    }
  }
  return forms;
}

std::optional<std::size_t> find_name(std::string_view typed, const std::vector<std::string>& names) {
  for (const std::string& form : singulars(typed)) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (same_name(form, names[i])) return i;
    }
  }
  return std::nullopt;
}

std::string nearest(std::string_view typed, const std::vector<std::string>& candidates) {
  const std::string name = canonical(typed);
  if (name.empty() || name.size() > kLongestName) return {};
  const std::size_t allowed = std::max<std::size_t>(1, (name.size() + 1) / 3);
  std::string best;
  std::size_t fewest = std::string::npos;
  for (const std::string& candidate : candidates) {
    const std::string other = canonical(candidate);
    if (other.size() > kLongestName) continue;
    const std::size_t slips = slips_between(name, other);
    const bool close =
        (slips <= allowed && slips < name.size()) || begins_a_word(name, other) || begins_a_word(other, name);
    if (close && slips < fewest) {
      best = candidate;
      fewest = slips;
    }
  }
  return best;
}

std::string in_quotes(std::string_view text) {
  std::size_t end = std::min(text.size(), kLongestName);
  while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) --end;
  return '"' + std::string(text.substr(0, end)) + (end < text.size() ? "...\"" : "\"");
}

}  // namespace respite::input
