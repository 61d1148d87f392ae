#include "sim/harness/findings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/harness/measures.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/harness/version.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/readings.hpp"
#include "sim/scenario/sharing.hpp"

namespace respite::harness {
namespace {

using input::Node;

constexpr int kRecordFormat = 1;

template <class Items, class ToNode>
Node list_of(const Items& items, const ToNode& to_node) {
  Node list = Node::list();
  for (const auto& item : items) list.push_back(to_node(item));
  return list;
}

Node list_of(const std::vector<std::string>& texts) { return Node::list({texts.begin(), texts.end()}); }

Node describe(const Metric& metric) {
  Node entry = Node::table({{"name", metric.name},
                            {"label", metric.label},
                            {"unit", name_of(metric.unit)},
                            {"meaning", metric.meaning}});
  if (metric.counter) entry.set("counter", name_of(*metric.counter));
  return entry;
}

Node readings_of(const scenario::Documents& documents) {
  Node list = Node::list();
  for (const auto& [name, document] : documents.rule_sets) {
    for (const rules::Reading& reading : rules::readings_of(document)) {
      list.push_back(Node::table({{"rules", name}, {"name", reading.question}, {"value", reading.answer}}));
    }
  }
  return list;
}

}  // namespace

void check_counter_names(const Node& rule_set) {
  input::Problems problems;
  for (const input::Member& counter : rule_set["counters"].members()) {
    const auto is_taken = [&](const Metric& metric) { return input::same_name(metric.name, counter.key); };
    if (std::ranges::none_of(builtin_metrics(), is_taken)) continue;
    problems.add(counter.value.place(),
                 fmt::format("the counter {} has the name of a built-in metric; give it another",
                             input::in_quotes(counter.key)));
  }
  problems.throw_if_any();
}

Subject::Subject(const scenario::Compiler& compiler, scenario::Documents documents, std::uint64_t seed)
    : compiler_(&compiler),
      documents_(std::move(documents)),
      compiled_(compiler.compile(documents_)),
      seed_(seed) {
  for (const scenario::RuleSetDocument& rule_set : documents_.rule_sets)
    check_counter_names(rule_set.document);
}

Subject Subject::edited(const std::vector<input::Edit>& edits) const {
  return {*compiler_, scenario::edited(documents_, edits), seed_};
}

Subject Subject::with_rule_sets(std::vector<scenario::RuleSetDocument> rule_sets) const {
  return {*compiler_, {documents_.scenario, std::move(rule_sets), documents_.unread, true}, seed_};
}

Subject Subject::shareable(const scenario::Parts& parts) const {
  std::optional<scenario::Documents> documents = scenario::shareable(documents_, parts);
  return documents ? Subject(*compiler_, *std::move(documents), seed_) : *this;
}

void Findings::absorb(Findings other) {
  tables.merge(other.tables);
  texts.merge(other.texts);
  input::merge(notes, other.notes);
  interrupted = interrupted || other.interrupted;
  warnings.insert(warnings.end(), other.warnings.begin(), other.warnings.end());
  parts.add(other.parts);
  add_counters(counters, other.counters);
}

reports::Results to_results(const Subject& subject, const Invocation& invocation, Findings findings) {
  reports::Results results{.tables = std::move(findings.tables), .texts = std::move(findings.texts)};
  findings.parts.add(subject.compiled().parts);
  const Subject shared = subject.shareable(findings.parts);
  const scenario::Compiled& compiled = shared.compiled();
  Node warnings = list_of(compiled.warnings, [](const input::Problem& warning) { return warning.cause; });
  for (const std::string& warning : findings.warnings) warnings.push_back(warning);
  Node record = Node::table({
      {"format", kRecordFormat},
      {"version", version()},
      {"signature", signature()},
      {"command", invocation.command},
      {"replay_command", invocation.replay_command},
      {"seed", subject.seed()},
      {"trials", findings.trials},
      {"interrupted", findings.interrupted},
      {"title", compiled.title},
      {"rules", list_of(subject.plans(), [](const scenario::Plan& plan) { return plan.rules; })},
      {"files", list_of(file_names(results))},
      {"warnings", warnings},
      {"worth_reading", Node::list()},
  });
  input::merge(record, findings.notes);
  // A file that has gone to the host already has its checksum.
  for (const input::Member& sent : findings.notes["checksums"].members())
    record.find("files")->push_back(sent.key);
  record.set("assumptions", list_of(compiled.assumptions, [](const scenario::Assumption& assumption) {
               return Node::table({{"name", assumption.name}, {"value", assumption.value}});
             }));
  Node& gaps = record.set("not_simulated", list_of(compiled.not_simulated));
  for (const std::string& gap : findings.not_simulated) gaps.push_back(gap);
  record.set("readings", readings_of(subject.documents()));
  Counters counters = counters_of(subject.plans());
  add_counters(counters, findings.counters);
  std::vector<Metric> metrics = metrics_with(counters);
  // Whichever study made them, and whatever it calls them.
  const auto has_measures = [](const auto& entry) {
    return entry.second.has("fight") || entry.second.has("class");
  };
  if (std::ranges::any_of(results.tables, has_measures)) add_measures(metrics);
  record.set("metrics", list_of(metrics, describe));
  input::merge(record, scenario::to_node(shared.documents()));
  results.run_json = input::to_json(record);
  return results;
}

}  // namespace respite::harness
