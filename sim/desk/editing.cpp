// Changes to a set-up, written into its text.
#include <span>
#include <utility>

#include "sim/desk/questions.hpp"
#include "sim/input/edit.hpp"
#include "sim/input/formats.hpp"
#include "sim/rules/rule_set.hpp"

namespace respite::desk {
namespace {

using Steps = std::span<const Node>;

template <class AnyNode>
AnyNode* part_of(AnyNode& node, const Node& step) {
  if (step.is_text()) return node.find(step.text());
  return std::cmp_less(step.integer(), node.items().size()) && step.integer() >= 0
             ? &node.items()[static_cast<std::size_t>(step.integer())]
             : nullptr;
}

Node value_at(const Node& node, Steps route) {
  if (route.empty()) return node;
  const Node* const part = part_of(node, route.front());
  return part != nullptr ? value_at(*part, route.subspan(1)) : Node();
}

/// Makes what is missing on the way. A lone value becomes the first of a list.
void put(Node& node, Steps route, const Node& value) {
  if (route.empty()) {
    node = value;
    return;
  }
  const Node& step = route.front();
  if (step.is_text() && !node.is_table()) node = Node::table();
  if (!step.is_text() && !node.is_list()) node = node.is_nothing() ? Node::list() : Node::list({node});
  Node* part = part_of(node, step);
  if (part == nullptr) part = step.is_text() ? &node.set(step.text(), {}) : &node.push_back({});
  put(*part, route.subspan(1), value);
}

/// What this leaves empty goes too, short of an item of a list.
void take_out(Node& node, Steps route) {
  Node* const part = part_of(node, route.front());
  if (part == nullptr) return;
  if (route.size() > 1) {
    take_out(*part, route.subspan(1));
    if (!part->members().empty() || !part->items().empty() || !route.front().is_text()) return;
  }
  if (route.front().is_text()) {
    node.erase(route.front().text());
  } else {
    node.items().erase(node.items().begin() + static_cast<std::ptrdiff_t>(route.front().integer()));
  }
}

/// Nothing, if it cannot be had.
Node whole_of(const Node& rule) {
  Node whole;
  input::Problems().attempt({}, [&] { whole = rules::resolve_rule_set(rule); });
  return whole;
}

/// A list is inherited whole, and a trigger that is given `on` is written anew. So a rule may have to say
/// more than the one value, for the rest to stay as it is.
void put_in_rule(Node& rule, Steps route, const Node& value) {
  Node wanted = whole_of(rule);
  const Node before = rule;
  put(rule, route, value);
  if (wanted.is_nothing() || route.size() == 1) return;
  put(wanted, route, value);
  const Node outcome = whole_of(wanted);
  for (std::size_t depth = route.size(); depth > 1; --depth) {
    Node wider = before;
    put(wider, route.first(depth), value_at(wanted, route.first(depth)));
    if (whole_of(wider) != outcome) continue;
    rule = std::move(wider);
    return;
  }
}

}  // namespace

Node edit(const Node& question, const api::Host& /*host*/) {
  const std::string& file = question["file"].text();
  Node document = input::read_document(file);
  const Steps route = question["route"].items();
  if (route.empty() || route.size() > input::kMaxNesting) question["route"].refuse("the place of a value");
  Node value = question.has("typed") ? input::parse_value(question["typed"].text()) : question["value"];
  value.set_places({});
  if (value.is_nothing()) {
    take_out(document, route);
  } else if (file == kRuleFile) {
    put_in_rule(document, route, value);
  } else {
    put(document, route, value);
  }
  return input::rewritten(input::read_file(file), document);
}

Node apply_found(const Node& question, const api::Host& /*host*/) {
  Node rule = input::read_document(kRuleFile);
  Node found = input::parse_toml(question["found"].text(), "tuned.toml");
  for (const std::string_view key : {"name", "summary"}) {
    found.erase(key);
    if (rule.has(key)) found.set(key, rule[key]);
  }
  // The designer's own way of putting it is kept, if the changes can be made within it.
  input::merge(rule, input::changes(whole_of(rule), whole_of(found)));
  return input::rewritten(input::read_file(kRuleFile), whole_of(rule) == whole_of(found) ? rule : found);
}

}  // namespace respite::desk
