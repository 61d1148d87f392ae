// Finds the creatures in a JSON file, and tells whose format each is in.
#include <fmt/core.h>

#include <utility>

#include "sim/import/formats/formats.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

using input::Node;

class Search {
 public:
  void visit(const Node& node) {
    if (node.has("name") && (node["system"].is_table() || node["data"].is_table()) &&
        node["type"].is_text()) {
      read(node, read_foundry_actor);
    } else if (node.has("armor_class") || node.has("hit_points")) {
      read(node, read_api_monster);
    } else if (node.has("name") && (node.has("ac") || node.has("hp") || node.has("_copy"))) {
      tools_.push_back(&node);
    } else if (node.has("monster")) {
      // Items and vehicles in the same file have armor classes too.
      visit(node["monster"]);
    } else {
      for (const Node& item : node.items()) visit(item);
      for (const input::Member& member : node.members()) visit(member.value);
    }
  }

  Collection finish() && {
    read_5etools(tools_, collection_);
    return std::move(collection_);
  }

 private:
  void read(const Node& node, void (*reader)(const Node&, StatBlock&)) {
    StatBlock& block = collection_.add(node.place());
    block[Field::name] = words_of(node["name"]);
    try {
      reader(node, block);
    } catch (const input::BadInput& error) {
      block.fault = error.problems().front().cause;
    }
  }

  Collection collection_;
  std::vector<const Node*> tools_;
};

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

Node parse(std::string_view text, const input::Place& file) {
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

}  // namespace

std::string words_of(const Node& node) {
  if (node.is_text()) return std::string(input::trim(node.text()));
  if (node.is_number()) return fmt::format("{}", node.number());
  if (node.is_table()) return words_of(node["name"]);
  std::string words;
  for (const Node& item : node.items()) words += (words.empty() ? "" : ", ") + words_of(item);
  return words;
}

Collection read_json(std::string_view text, const input::Place& file) {
  const Node root = parse(text, file);
  Search search;
  search.visit(root);
  return std::move(search).finish();
}

}  // namespace respite::importing
