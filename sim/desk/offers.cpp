// What a designer can choose from.
#include "sim/api/catalogue.hpp"
#include "sim/content/cues.hpp"
#include "sim/desk/questions.hpp"
#include "sim/harness/metrics.hpp"
#include "sim/harness/version.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/formats.hpp"
#include "sim/rules/show.hpp"
#include "sim/scenario/budget.hpp"
#include "sim/scenario/documents.hpp"

namespace respite::desk {
namespace {

using Words = std::vector<std::string>;

Words keys_of(const Node& table) {
  Words keys;
  for (const input::Member& member : table.members()) keys.push_back(member.key);
  return keys;
}

Words joined(std::initializer_list<Words> lists) {
  Words all;
  for (const Words& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

template <NamedEnum E>
Words words_of() {
  return {names_of<E>.begin(), names_of<E>.end()};
}

/// A trigger's rows take the keys that its `then` does, which the schema leaves open as they can nest.
void describe_rows(Node& properties) {
  if (!properties.has("table") || !properties["then"].has("allOf")) return;
  const Node row = properties["then"]["allOf"].items().front();
  properties.find("table")->set("anyOf",
                                Node::list({Node::table({{"type", "object"}, {"additionalProperties", row}}),
                                            Node::table({{"type", "array"}, {"items", row}})}));
}

}  // namespace

Node catalogue(const Node& /*question*/, const api::Host& /*host*/) {
  Node rules;
  for (const std::string& name : api::names_of_kind("rules"))
    rules.push_back(Node::table({{"name", name}, {"summary", rules::summary_of("rules", name)}}));
  Node scenarios;
  for (const auto& [name, summary] : scenario::builtin_scenarios())
    scenarios.push_back(Node::table({{"name", name}, {"summary", summary}}));
  Node metrics;
  for (const harness::Metric& metric : harness::builtin_metrics())
    metrics.push_back(Node::table({{"name", metric.name}, {"summary", metric.label}}));
  return Node::table({{"rules", rules},
                      {"scenarios", scenarios},
                      {"metrics", metrics},
                      {"version", harness::version()},
                      {"signature", harness::signature()}});
}

Node schema(const Node& question, const api::Host& /*host*/) {
  const bool of_rule = question["file"].text() == kRuleFile;
  Node whole =
      input::parse_json(api::json_schema(of_rule ? api::FileKind::rules : api::FileKind::scenario), {});
  for (auto& [name, definition] : whole.find("definitions")->members()) {
    if (Node* const properties = definition.find("properties")) describe_rows(*properties);
  }
  return whole;
}

Node hints(const Node& scenario, const Node& rule, Edition edition) {
  const auto named = [&](std::string_view kind) { return api::names_of_kind(kind, edition); };
  const Words counters = keys_of(rule["counters"]);
  Words events;
  for (const content::NamedCue& cue : content::cues_with(keys_of(rule["rests"]), counters))
    events.push_back(cue.name);
  Words foes = words_of<scenario::Difficulty>();
  for (const Node& monster : scenario["monsters"].items()) foes.push_back(to_string(monster["name"]));

  Node all;
  const auto offer = [&](std::initializer_list<const char*> keys, const Words& words) {
    for (const char* const key : keys) all.set(key, to_node(words));
  };
  offer({"extends", "resting_from", "dying_from"}, named("rules"));
  offer({"on", "resets"}, events);
  offer({"set", "add", "remove", "pay"}, counters);
  offer({"ailment"}, joined({keys_of(rule["ailments"]), named("ailments")}));
  offer({"fight", "difficulty", "wanderers"}, joined({foes, named("monsters")}));
  offer({"quality"}, joined({words_of<Quality>(), named("settings")}));
  offer({"class"}, named("classes"));
  offer({"subclass"}, named("subclasses"));
  offer({"race", "species"}, named("races"));
  offer({"background"}, named("backgrounds"));
  offer({"feats"}, named("feats"));
  offer({"items"}, named("items"));
  offer({"hazard"}, {"2d6", "2d10 piercing", "level * 2"});
  // The keys that an item of a list can begin with.
  offer({"new step"}, {"fight", "rest", "hazard", "march", "ailment"});
  offer({"new hazard"}, {"hazard"});
  offer({"new member"}, {"class"});
  offer({"new stage"}, {"days"});
  offer({"qualities"}, words_of<Quality>());
  offer({"formula"}, joined({{"level", "proficiency", "max_hp", "hit_dice", "hit_die", "con"},
                             words_of<Fact>(),
                             words_of<Detail>(),
                             counters}));
  return all;
}

}  // namespace respite::desk
