// Finding misspelt keys in the parts of a scenario that are not played.
#include "sim/input/doubts.hpp"
#include "sim/scenario/compiler.hpp"
#include "sim/scenario/reader.hpp"

namespace respite::scenario {
namespace {

using input::Node;

/// Takes away whatever would keep a table from being read.
void open_gates(Node& node) {
  for (const std::string_view gate : {"if", "slot", "without"}) node.erase(gate);
  if (Node* const features = node.find("features")) {
    for (Node& feature : features->items()) feature.erase("level");
  }
  for (Node& item : node.items()) open_gates(item);
  for (input::Member& member : node.members()) open_gates(member.value);
}

}  // namespace

void refuse_misspelt_keys(const Documents& documents) {
  for (const RuleSetDocument& each : documents.rule_sets) rules::refuse_misspelt_keys(each.document);
  Node scenario = documents.scenario;
  open_gates(scenario);
  Library library;
  input::Problems problems;
  read_scenario(scenario, library, problems);
  input::refuse_unknown_keys(problems);
}

}  // namespace respite::scenario
