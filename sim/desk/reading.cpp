// What a set-up says, and what is wrong with it.
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "sim/api/check.hpp"
#include "sim/content/editions.hpp"
#include "sim/desk/questions.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/input/toml_layout.hpp"
#include "sim/rules/english.hpp"
#include "sim/rules/long_run.hpp"
#include "sim/rules/setting.hpp"
#include "sim/scenario/gather.hpp"

namespace respite::desk {
namespace {

/// Nothing, if the work finds something wrong. `check` says what.
template <class Work>
Node if_sound(const Work& work) {
  Node result;
  input::Problems().attempt({}, [&] { result = work(); });
  return result;
}

/// The paragraph for each part of the rule that has its own, by the part's dotted path.
Node in_english(const Node& rule) {
  input::Problems problems;
  const rules::RuleSet rule_set = rules::read_rule_set(rule, problems);
  problems.throw_if_any();
  Node said = Node::table();
  for (const auto& [heading, paragraphs] : rules::in_plain_english(rule, rule_set)) {
    const std::string key = input::fold(heading);
    const std::vector<input::Member>& parts = rule[key].members();
    if (key == "dying") said.set(key, fmt::to_string(fmt::join(paragraphs, " ")));
    for (std::size_t i = 0; i < paragraphs.size() && key != "dying"; ++i) {
      if (parts.size() == paragraphs.size()) said.set(key + "." + parts[i].key, paragraphs[i]);
      for (const auto& [name, rest] : rule["rests"].members()) {
        if (paragraphs[i].find(name + " rest takes") <= std::string_view("An ").size())
          said.set("rests." + name, paragraphs[i]);
      }
    }
  }
  return said;
}

/// The value that a problem is about, for a form to mark. Its line may hold several, and it names its key.
Node route_to(const input::Problem& problem, const std::vector<input::Written>& layout,
              std::string_view text) {
  std::size_t line_start = 0;
  for (int line = 1; line < problem.place.line(); ++line) line_start = text.find('\n', line_start) + 1;
  const std::size_t line_end = text.find('\n', line_start);
  Node route;
  for (const input::Written& each : layout) {
    if (each.begin < line_start || each.begin > line_end) continue;
    if (route.is_nothing() || problem.cause.starts_with(to_string(each.route.back()) + ":"))
      route = Node::list(each.route);
  }
  return route;
}

Node with_routes(const std::vector<input::Problem>& problems) {
  Node list = to_node(problems);
  for (const std::string& file : {kScenarioFile, kRuleFile}) {
    if (problems.empty() || if_sound([&] { return input::read_document(file); }).is_nothing()) continue;
    const std::string text = input::read_file(file);
    const std::vector<input::Written> layout = input::layout_of(text);
    for (std::size_t i = 0; i < problems.size(); ++i) {
      if (problems[i].place.file() == file && problems[i].place.line() > 0)
        list.items()[i].set("route", route_to(problems[i], layout, text));
    }
  }
  return list;
}

Node row_of(std::string_view name, const Weights& weights) {
  Node shares;
  for (const Quality quality : values_of<Quality>) shares.push_back(static_cast<double>(weights[quality]));
  return Node::table({{"name", name}, {"shares", shares}});
}

}  // namespace

Node view(const Node& /*question*/, const api::Host& /*host*/) {
  const Node scenario = if_sound([] { return input::read_document(kScenarioFile); });
  const Node whole = if_sound([] { return rules::load_rule_set(kRuleFile); });
  Node gathered = scenario;
  std::vector<scenario::Unread> unread;
  if (scenario.is_table()) input::Problems().attempt({}, [&] { scenario::gather(gathered, unread); });
  Edition edition = Edition::of_2014;
  input::Problems().attempt({}, [&] { edition = content::edition_of(scenario, edition); });
  return Node::table({{"scenario", scenario},
                      {"edition", year_of(edition)},
                      {"members", if_sound([&] { return scenario::party_from_text(scenario["party"], {}); })},
                      {"rule", if_sound([] { return input::read_document(kRuleFile); })},
                      {"wholeRule", whole},
                      {"english", whole.is_table() ? if_sound([&] { return in_english(whole); }) : Node()},
                      {"hints", hints(gathered, whole, edition)}});
}

Node check(const Node& /*question*/, const api::Host& host) {
  const api::Checked checked = api::check({kScenarioFile}, host);
  const std::vector<std::string>& read = checked.files.front().files_read;
  std::vector<input::Problem> warnings = checked.problems.warnings();
  const auto is_rule = [](const std::string& path) {
    return std::filesystem::path(path).filename() == kRuleFile;
  };
  if (!checked.problems.any() && std::ranges::none_of(read, is_rule))
    warnings.push_back(
        {input::Place(kScenarioFile), "its rules do not name rule.toml, so your rule is not played"});
  return Node::table({{"errors", with_routes(checked.problems.errors())}, {"warnings", to_node(warnings)}});
}

Node nights(const Node& question, const api::Host& /*host*/) {
  Setting setting;
  input::Problems problems;
  input::read(rules::resolve_setting(question["quality"]), setting, problems, {}, rules::SettingForm{});
  problems.throw_if_any();
  const rules::LongRun mix = rules::long_run(setting);
  Node rows = Node::list({row_of("the night", mix.wounded)});
  for (const Factor factor : values_of<Factor>) {
    if (!setting.alike) rows.push_back(row_of(name_of(factor), mix.factors[factor]));
  }
  return Node::table({{"rows", rows}, {"partyHelps", setting.party_helps}});
}

}  // namespace respite::desk
