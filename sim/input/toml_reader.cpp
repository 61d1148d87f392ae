#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "sim/input/doubts.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/size_limits.hpp"
#include "sim/input/text.hpp"
#include "sim/input/toml_layout.hpp"

namespace respite::input {
namespace {

/// toml++ builds and frees its tree by recursion, and does not bound dotted keys, so the shape is checked
/// first.
void check_shape(std::string_view text, const Place& file) {
  std::size_t depth = 0;
  std::size_t dots = 0;
  std::size_t values = 0;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t start = i++;
    switch (text[start]) {
      case '"':
      case '\'': i = end_of_string(text, start); break;
      case '#': i = text.find('\n', start); break;
      case '[':
      case '{': ++depth, ++values; break;
      case ']':
      case '}': depth -= depth > 0 ? 1 : 0; break;
      case '.': ++dots, ++values; break;
      case ',':
      case '=': dots = 0, ++values; break;
      case '\n': dots = 0; break;
      default: break;
    }
    if (depth + dots > kMaxNesting || values > kMaxValuesInFile) {
      const Place place = file.at_line(1 + static_cast<int>(std::ranges::count(text.substr(0, start), '\n')));
      check_nesting(depth + dots, place);
      check_values(values, place);
    }
  }
}

/// toml++ counts columns in code points, from 1.
std::size_t bytes_through(std::string_view line, std::size_t column) {
  const auto begins_a_letter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80; };
  std::size_t bytes = 0;
  while (bytes < line.size() && (!begins_a_letter(line[bytes]) || column-- > 0)) ++bytes;
  return bytes;
}

/// Names the usual causes, which the parser reports only as an unexpected character.
std::string_view advice(std::string_view text, toml::source_position fault, std::string_view description) {
  for (; fault.line > 1; --fault.line) text.remove_prefix(text.find('\n') + 1);
  const std::string_view line = text.substr(0, text.find('\n'));
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (description.find("redefine") != std::string_view::npos) return "";
  if (has("\u201C") || has("\u201D") || has("\u2018")) return " (use straight quotes, not curly ones)";
  if (line.starts_with("```")) return " (remove the lines of backticks)";
  if (has("\u00A0")) return " (the line has a no-break space)";
  if (has("\\")) return " (text with a backslash goes in single quotes)";
  if (has("True") || has("TRUE") || has("False") || has("FALSE"))
    return " (true and false are in lower case)";
  const std::size_t read = bytes_through(line, fault.column);
  const std::size_t equals = line.substr(0, read).rfind('=');
  if (equals != std::string_view::npos && line.find('"', equals) >= read)
    return R"( (anything but a plain number goes in quotes: "2d6", "1 h", "25%", "0,5"))";
  return "";
}

/// What is not finite stays text, since JSON cannot hold it; so does "1.000", for its key to judge.
Node convert_real(const toml::value<double>& real) {
  const std::string text = fmt::format("{:.3f}", real.get());
  const std::size_t written = real.source().end.column - real.source().begin.column;
  const bool doubtful = text.ends_with(".000") && text.size() == written && may_be_thousands(text) &&
                        real.get() == std::floor(real.get());
  return doubtful || !std::isfinite(real.get()) ? Node(text) : Node(real.get());
}

Node convert(const toml::node& from, const Place& place, std::size_t depth);

Node convert_table(const toml::table& from, const Place& place, std::size_t depth) {
  check_keys(from.size(), place);
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, value] : from) entries.emplace_back(&key, &value);
  std::ranges::sort(entries, [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });

  Node table = Node::table();
  table.members().reserve(entries.size());
  std::map<std::string, const toml::key*> seen;
  for (const auto& [key, value] : entries) {
    const Place at = place.at_line(static_cast<int>(key->source().begin.line));
    if (const auto [first, fresh] = seen.emplace(canonical(key->str()), key); !fresh) {
      throw BadInput(at, fmt::format("{} is the same key as {} on line {}", in_quotes(key->str()),
                                     in_quotes(first->second->str()), first->second->source().begin.line));
    }
    table.members().push_back({checked_text(std::string(key->str()), at), convert(*value, at, depth + 1)});
  }
  return table;
}

Node convert_value(const toml::node& from, const Place& place, std::size_t depth) {
  if (const auto* const table = from.as_table()) return convert_table(*table, place, depth);
  if (const auto* const text = from.as_string()) return checked_text(text->get(), place);
  if (const auto* const integer = from.as_integer()) return integer->get();
  if (const auto* const real = from.as_floating_point()) return convert_real(*real);
  if (const auto* const flag = from.as_boolean()) return flag->get();
  if (const auto* const array = from.as_array()) {
    Node list = Node::list();
    for (const toml::node& item : *array) {
      list.push_back(convert(item, place.at_line(static_cast<int>(item.source().begin.line)), depth + 1));
    }
    return list;
  }
  std::ostringstream date;
  date << toml::node_view(from);
  return date.str();
}

Node convert(const toml::node& from, const Place& place, std::size_t depth) {
  check_nesting(depth, place);
  Node node = convert_value(from, place, depth);
  node.set_place(place);
  return node;
}

}  // namespace

Node parse_toml(std::string_view text, std::string_view file) {
  const Place place(file);
  check_shape(text, place);
  try {
    return convert(toml::parse(text), place, 0);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    std::string_view description = error.description();
    if (description.starts_with("Error ")) description.remove_prefix(6);
    throw BadInput(
        place.at_line(static_cast<int>(line)),
        fmt::format("not valid TOML, {}{}", description, advice(text, error.source().begin, description)));
  }
}

}  // namespace respite::input
