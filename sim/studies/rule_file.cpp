#include "sim/studies/rule_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/input/builtin.hpp"
#include "sim/input/edit.hpp"
#include "sim/input/formats.hpp"
#include "sim/rules/rule_set.hpp"

namespace respite::studies {
namespace {

using input::Node;

Node unnamed(Node document) {
  document.erase("name");
  document.erase("summary");
  return document;
}

/// Equal nodes may differ in the order of their keys, and triggers act in order.
bool same_rules(const Node& a, const Node& b) {
  const auto in_order = [&](std::string_view table) {
    return std::ranges::equal(a[table].members(), b[table].members(), {}, &input::Member::key,
                              &input::Member::key);
  };
  return a == b && in_order("rests") && in_order("triggers") && in_order("counters") && in_order("ailments");
}

}  // namespace

std::string rule_file(const scenario::RuleSetDocument& rule_set) {
  const Node whole = unnamed(rule_set.document);
  const Node summary = Node::table({{"summary", fmt::format("{}{}", rule_set.name, kTunedMark)}});
  const auto text_of = [&](const Node& rules) {
    Node file = summary;
    input::merge(file, rules);
    return input::to_toml(file);
  };
  std::string shortest = text_of(whole);
  for (const input::BuiltinFile& builtin : input::builtin_files("rules")) {
    Node file = Node::table({{"extends", builtin.name}});
    // A base that will not take these changes is no candidate.
    input::Problems().attempt({}, [&] {
      input::merge(file, input::changes(rules::resolve_rule_set(file), whole));
      std::string text = text_of(file);
      if (text.size() < shortest.size() && same_rules(unnamed(rules::resolve_rule_set(file)), whole))
        shortest = std::move(text);
    });
  }
  return shortest;
}

}  // namespace respite::studies
