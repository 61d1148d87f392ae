// Finds the creatures in a JSON or YAML document, and tells whose format each is in.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/import/formats/formats.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

using input::Node;

bool is_foundrys(const Node& node) {
  return (node.has("name") || node.has("items")) && node["type"].is_text() &&
         (node["system"].is_table() || node["data"].is_table());
}

bool is_of_5etools(const Node& node) {
  const auto has_entries = [](const Node& action) { return action.has("entries"); };
  return node.has("name") && (node.has("_copy") ||
                              (node.has("hp") && (node["ac"].is_list() || node["hp"].has("average") ||
                                                  std::ranges::any_of(node["action"].items(), has_entries))));
}

bool has_vitals(const Node& node) {
  return std::ranges::any_of(node.members(), [](const input::Member& member) {
    const std::optional<Field> field = field_named(member.key);
    return field == Field::ac || field == Field::hp;
  });
}

void search(const Node& node, Collection& collection, std::vector<const Node*>& of_5etools) {
  if (is_foundrys(node)) {
    collection.add(node.place(), [&node](StatBlock& block) { read_foundry_actor(node, block); });
  } else if (is_of_5etools(node)) {
    of_5etools.push_back(&node);
  } else if (has_vitals(node) || (node.has("name") && has_vitals(node["stats"]))) {
    collection.add(node.place(), [&node](StatBlock& block) { read_labelled(node, block); });
  } else if (node["monster"].is_list()) {
    // Items and vehicles in the same file have armor classes too.
    search(node["monster"], collection, of_5etools);
  } else {
    for (const Node& item : node.items()) search(item, collection, of_5etools);
    for (const auto& [key, value] : node.members()) {
      // Improved Initiative's backup holds each creature as JSON inside a string.
      if (key.find("Creatures.") == std::string::npos || !value.is_text()) {
        search(value, collection, of_5etools);
        continue;
      }
      collection.add(value.place(), [&text = value.text()](StatBlock& block) {
        read_labelled(input::parse_json(text, block.place.file()), block);
      });
    }
  }
}

// Foundry's older compendium files, and many scripts, write one record a line.
bool is_record_a_line(const std::vector<std::string_view>& lines) {
  int records = 0;
  for (const std::string_view line : lines) {
    if (line.empty()) continue;
    if (!line.starts_with('{') || !line.ends_with('}')) return false;
    ++records;
  }
  return records > 1;
}

}  // namespace

Node parse_json_records(std::string_view text, const input::Place& file) {
  const std::vector<std::string_view> lines = input::split(text, '\n');
  if (!is_record_a_line(lines)) return input::parse_json(text, file.file());
  // As one list, in which each record stays on its line.
  std::string list = "[";
  bool first = true;
  for (const std::string_view line : lines) {
    if (!line.empty() && !std::exchange(first, false)) list += ',';
    list.append(line) += '\n';
  }
  return input::parse_json(list + ']', file.file());
}

void read_records(const Node& document, Collection& collection) {
  std::vector<const Node*> of_5etools;
  search(document, collection, of_5etools);
  read_5etools(of_5etools, collection);
}

std::string words_of(const Node& node) {
  if (node.is_text()) return std::string(input::trim(node.text()));
  if (node.is_number()) return fmt::format("{}", node.number());
  if (node.is_table()) return words_of(node["name"]);
  std::string words;
  for (const Node& item : node.items()) words += (words.empty() ? "" : ", ") + words_of(item);
  return words;
}

std::string pairs_of(const Node& node) {
  if (node.has("name"))
    return fmt::format("{} {}{}{}", words_of(node), words_of(node["modifier"]), words_of(node["value"]),
                       words_of(node["desc"]));
  std::string pairs = node.is_table() || node.is_list() ? "" : words_of(node);
  for (const Node& item : node.items()) pairs += pairs_of(item) + ", ";
  for (const auto& [key, value] : node.members()) {
    const std::string amount = value.has("number")
                                   ? words_of(value["number"]) + ' ' + words_of(value["condition"])
                               : value.is_table() ? '(' + pairs_of(value) + ')'
                                                  : words_of(value);
    if (!is_blank(value)) pairs += fmt::format("{} {}, ", key, amount);
  }
  return pairs;
}

std::string lines_of(const Node& node) {
  if (!node.is_table() && !node.is_list()) return words_of(node) + '\n';
  std::string text = words_of(node["name"]);
  if (!text.empty()) text += text.ends_with('.') || text.ends_with(':') ? " " : ". ";
  for (const Node& item : node.items()) text += lines_of(item);
  for (const auto& [key, value] : node.members()) {
    if (key == "name" || key == "type" || key == "style") continue;
    const bool holds_text = key.starts_with("entr") || key == "items" || key == "desc";
    text += (holds_text ? "" : key + ": ") + lines_of(value);
  }
  return text;
}

bool is_blank(const Node& node) {
  if (node.is_flag()) return !node.flag();
  if (!node.is_table() && !node.is_list()) return words_of(node).empty();
  return std::ranges::all_of(node.items(), is_blank) &&
         std::ranges::all_of(node.members(), is_blank, &input::Member::value);
}

}  // namespace respite::importing
