#include "sim/input/edit.hpp"

#include <span>

#include <fmt/core.h>

#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::input {
namespace {

using Steps = std::span<const std::string_view>;

/// What one step of a path selects in `node`, which may be const or not.
template <class AnyNode>
std::vector<AnyNode*> matches(AnyNode& node, std::string_view step) {
  std::vector<AnyNode*> found;
  if (step == "*") {
    for (auto& member : node.members()) found.push_back(&member.value);
  } else if (AnyNode* const value = node.find(step)) {
    found.push_back(value);
  }
  for (std::size_t i = 0; i < node.items().size(); ++i) {
    AnyNode& item = node.items()[i];
    const bool named = item["name"].is_text() && same_name(item["name"].text(), step);
    if (step == "*" || step == std::to_string(i + 1) || named) found.push_back(&item);
  }
  return found;
}

const Node* find_steps(const Node& node, Steps steps) {
  if (steps.empty()) return &node;
  for (const Node* const next : matches(node, steps.front())) {
    if (const Node* const found = find_steps(*next, steps.subspan(1))) return found;
  }
  return nullptr;
}

Problem no_match(const Node& node, std::string_view parent, std::string_view step, const Place& place) {
  if (node.is_list() && step != "*") {
    std::vector<std::string> names;
    for (const Node& item : node.items()) names.push_back(to_string(item["name"]));
    return {
        place,
        fmt::format("{} has no item {}: it has {}, counted from 1", parent, in_quotes(step), names.size()),
        nearest(step, names)};
  }
  if (node.is_list() || node.is_table())
    return {place, fmt::format("{} is empty, so \"*\" matches nothing", parent), {}};
  return {place,
          fmt::format("{} is {}, which has no part {}; set it as a whole", parent, in_quotes(to_string(node)),
                      in_quotes(step)),
          {}};
}

void set_steps(Node& node, std::string_view parent, Steps steps, const Node& value) {
  if (steps.empty()) {
    node = value;
    return;
  }
  if (node.is_nothing()) {
    node = Node::table();
    node.set_place(value.place());
  }
  const std::string_view step = steps.front();
  std::vector<Node*> targets = matches(node, step);
  if (targets.empty()) {
    if (!node.is_table() || step == "*") throw BadInput(no_match(node, parent, step, value.place()));
    targets.push_back(&node.set(step, {}));
  }
  for (Node* const target : targets) set_steps(*target, step, steps.subspan(1), value);
}

}  // namespace

void merge(Node& base, const Node& over) {
  if (!base.is_table() || !over.is_table()) {
    base = over;
    return;
  }
  if (!over.place().file().empty()) base.set_place(over.place());
  for (const auto& [key, value] : over.members()) {
    if (Node* const existing = base.find(key)) {
      merge(*existing, value);
    } else {
      base.members().push_back({key, value});
    }
  }
}

Node changes(const Node& before, const Node& after) {
  Node changed = Node::table();
  for (const auto& [key, value] : after.members()) {
    if (value == before[key]) continue;
    changed.set(key, value.is_table() && before[key].is_table() ? changes(before[key], value) : value);
  }
  return changed;
}

const Node* find_path(const Node& root, std::string_view path) { return find_steps(root, split(path, '.')); }

void set_path(Node& root, std::string_view path, const Node& value) {
  const std::vector<std::string_view> steps = split(path, '.');
  if (steps.size() > kMaxNesting) {
    throw BadInput(value.place(), fmt::format("the key has more than {} parts", kMaxNesting));
  }
  for (const std::string_view step : steps) {
    if (step.empty())
      throw BadInput(value.place(), fmt::format("the key {} has an empty part", in_quotes(path)));
  }
  set_steps(root, "the document", steps, value);
}

Node parse_value(std::string_view text, const Place& place) {
  text = trim(text);
  require_utf8(text, place);
  const bool bracketed = text.find_first_of("[{\"") == 0;
  Node value(text);
  if (bracketed || text.find_first_of(" #\n") == std::string_view::npos) {
    try {
      const Node document = parse_toml(fmt::format("value = {}", text), {});
      if (document.members().size() == 1) value = document["value"];
    } catch (const BadInput& error) {
      if (bracketed) throw BadInput(place, error.problems().front().cause);
    }
  }
  value.set_places(place);
  return value;
}

Edit parse_edit(std::string_view text, std::string_view option) {
  const Place place(fmt::format("{} {}", option, text));
  const std::size_t equals = text.find('=');
  const std::string_view path = trim(text.substr(0, equals));
  if (equals == std::string_view::npos || path.empty()) throw BadInput(place, "expected KEY=VALUE");
  Edit edit{std::string(path), parse_value(text.substr(equals + 1), place)};
  // A name is kept as typed, though it spell a number or a switch.
  const std::string_view key = split(path, '.').back();
  if ((same_name(key, "name") || same_name(key, "summary")) &&
      (edit.value.is_number() || edit.value.is_flag())) {
    edit.value = trim(text.substr(equals + 1));
    edit.value.set_place(place);
  }
  return edit;
}

}  // namespace respite::input
