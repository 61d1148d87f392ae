#include <algorithm>

#include <fmt/core.h>

#include "sim/input/formats.hpp"
#include "text/characters.hpp"

namespace respite::input {
namespace {

constexpr std::size_t kWidth = 110;

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte == '"' || byte == '\\') literal += '\\';
    if ((byte < 0x20 && byte != '\n') || byte == 0x7F) {
      literal += fmt::format("\\u{:04X}", byte);
    } else {
      literal += letter;
    }
  }
  // What is left for this to spell out, it spells as TOML does.
  return terminal_safe(literal) + '"';
}

std::string real_literal(double value) {
  const std::string digits = fmt::format("{}", value);
  return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
}

bool is_list_of_tables(const Node& node) {
  return !node.items().empty() && std::ranges::all_of(node.items(), &Node::is_table);
}

bool fits(const Node& node, std::size_t indent) { return indent + to_inline_toml(node).size() <= kWidth; }

bool needs_header(const Member& member, bool at_top) {
  const Node& value = member.value;
  if (value.is_table()) return !fits(value, member.key.size() + 3);
  if (!is_list_of_tables(value)) return false;
  return at_top || !std::ranges::all_of(value.items(), [](const Node& item) { return fits(item, 3); });
}

void write_pair(std::string& out, const Member& member) {
  out += key_literal(member.key) + " = ";
  if (!member.value.is_list() || fits(member.value, member.key.size() + 3)) {
    out += to_inline_toml(member.value) + '\n';
    return;
  }
  out += "[\n";
  for (const Node& item : member.value.items()) {
    if (!item.is_nothing()) out += "  " + to_inline_toml(item) + ",\n";
  }
  out += "]\n";
}

void write_table(std::string& out, const Node& table, const std::string& prefix) {
  std::vector<const Member*> sections;
  for (const Member& member : table.members()) {
    // After the first header every table gets one, which keeps the tables in their order.
    if (needs_header(member, prefix.empty()) || (!sections.empty() && member.value.is_table())) {
      sections.push_back(&member);
    } else if (!member.value.is_nothing()) {
      write_pair(out, member);
    }
  }
  for (const Member* const section : sections) {
    const std::string path = prefix + key_literal(section->key);
    const auto write_section = [&](const std::string& header, const Node& body) {
      out += (out.empty() ? "" : "\n") + header + '\n';
      write_table(out, body, path + '.');
    };
    if (section->value.is_table()) write_section('[' + path + ']', section->value);
    for (const Node& item : section->value.items()) write_section("[[" + path + "]]", item);
  }
}

}  // namespace

std::string key_literal(const std::string& key) {
  constexpr std::string_view kBare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  return !key.empty() && key.find_first_not_of(kBare) == std::string::npos ? key : string_literal(key);
}

std::string to_inline_toml(const Node& node) {
  std::string parts;
  const auto add = [&](const std::string& label, const Node& value) {
    if (!value.is_nothing()) parts += (parts.empty() ? "" : ", ") + label + to_inline_toml(value);
  };
  switch (node.kind()) {
    case Node::Kind::nothing: break;
    case Node::Kind::flag: return node.flag() ? "true" : "false";
    case Node::Kind::integer: return std::to_string(node.integer());
    case Node::Kind::real: return real_literal(node.number());
    case Node::Kind::text: return string_literal(node.text());
    case Node::Kind::list:
      for (const Node& item : node.items()) add("", item);
      return '[' + parts + ']';
    case Node::Kind::table:
      for (const auto& [key, value] : node.members()) add(key_literal(key) + " = ", value);
      break;
  }
  return parts.empty() ? "{}" : "{ " + parts + " }";
}

std::string to_toml(const Node& table) {
  std::string out;
  write_table(out, table, "");
  return out;
}

}  // namespace respite::input
