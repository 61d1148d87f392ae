#include "sim/scenario/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/editions.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/ailments.hpp"
#include "sim/rules/setting.hpp"
#include "sim/scenario/compiler.hpp"
#include "sim/scenario/stage_reader.hpp"

namespace respite::scenario {
namespace {

using input::Fields;
using input::ListOf;
using input::Node;
using input::Raw;

constexpr std::size_t kMaxAlternativesInAll = 50'000;

/// A table that is read later, or the name of its file. Its schema is made only when it is asked for.
Raw table_or_file(const Fields& fields, const auto& schema) {
  return fields.reading() ? Raw{} : Raw{input::either_schema(any_of_types({"string"}), schema())};
}

// `load` has done away with these before a scenario is read; they are here for the schema and for spelling.
void describe_loaded_keys(Fields& fields) {
  std::vector<Node> rule_sets;
  std::vector<std::string> files;
  int level = 0;
  Setting setting;
  fields.optional("rules", rule_sets, "The rule sets to compare, the baseline first: names, files or tables.",
                  ListOf{table_or_file(fields, rules::rule_set_schema)});
  fields.optional("include", files,
                  "Files of monsters or party members, in any format that can be imported.");
  fields.optional("level", level, "The level of each member who is given none.",
                  input::Integer{1, kMaxLevel});
  fields.optional("quality", setting, "The quality of each stage that is given none.", rules::SettingForm{});
}

Definitions describe_definitions(Fields& fields) {
  const auto monster_schema = [&] { return fields.schema(content::Monster{}, content::MonsterForm{{}}); };
  Definitions definitions;
  if (fields.required("party", definitions.party, "Those who set out.",
                      ListOf{table_or_file(fields, content::party_entry_schema)}) &&
      definitions.party.empty())
    fields.problem("party", "has nobody in it");
  fields.optional("monsters", definitions.monsters, "Your own monsters.",
                  ListOf{table_or_file(fields, monster_schema)});
  fields.optional("spells", definitions.spells, "Your own spells.",
                  ListOf{table_or_file(fields, content::spell_schema)});
  fields.optional("classes", definitions.classes, "Your own classes.",
                  ListOf{table_or_file(fields, content::class_schema)});
  for (const content::GrantKind what : values_of<content::GrantKind>) {
    const std::string_view list = content::kGrantFolders[what];
    fields.optional(list, definitions.grants[what], fmt::format("Your own {}.", list),
                    ListOf{table_or_file(fields, [what] { return content::grant_schema(what); })});
  }
  fields.optional("ailments", definitions.ailments, "Your own diseases, poisons and hardships.",
                  ListOf{table_or_file(fields, rules::ailment_schema)});
  return definitions;
}

/// `true` or `false`, or a table that means `true`.
struct AfterwardsForm {
  struct Value {
    std::optional<Afterwards> afterwards;
  };
  static void read(const Node& node, Value& value, Fields& fields) {
    value.afterwards.emplace();
    bool wanted = true;
    node.is_table() ? fields.read(node, *value.afterwards) : fields.read(node, wanted);
    if (!wanted) value.afterwards.reset();
  }
  static Node schema(const Value& /*value*/, Fields& fields) {
    return input::either_schema(fields.schema(true), fields.schema(Afterwards{}));
  }
};

void check_length(Fields& fields, const Itinerary& itinerary) {
  if (itinerary.days() > kMaxDays) {
    return fields.problem(
        "stage", fmt::format("the stages last {} days, and the limit is {}", itinerary.days(), kMaxDays));
  }
  std::int64_t steps = 0;
  for (const Stage& stage : itinerary.stages) {
    steps += stage.planned ? stage.planned->fights.highest() * (1 + std::ssize(stage.planned->hazards))
                           : stage.days * std::ssize(stage.steps);
  }
  if (steps > kMaxStepsInAll)
    fields.problem("stage",
                   fmt::format("the stages hold {} steps, and the limit is {}", steps, kMaxStepsInAll));
}

/// Counts a fight's alternatives before any is worked out, since each takes far more room than its text.
std::size_t alternatives_in(const Node& node) {
  std::size_t count = 0;
  for (const Node& item : node.items()) count += alternatives_in(item);
  for (const auto& [key, value] : node.members()) {
    const bool is_fight = input::same_name(key, "fight");
    count += is_fight ? std::max<std::size_t>(value.items().size() + value.members().size(), 1)
                      : alternatives_in(value);
  }
  return count;
}

void describe_scenario(Fields& fields, Scenario& scenario, Library* library) {
  Itinerary& itinerary = scenario.itinerary;
  std::string summary;
  fields.ignore("$schema", "Where an editor finds this schema.");
  fields.optional("name", scenario.name, "The title of the results.");
  fields.optional("summary", summary, "One line about the scenario.");
  describe_loaded_keys(fields);

  fields.optional("edition", itinerary.edition,
                  "Picks the rules of play, content, budgets and default rule sets.", content::EditionForm{});
  Definitions definitions = describe_definitions(fields);
  definitions.edition = itinerary.edition;
  std::optional<Cast> cast;
  if (fields.reading())
    cast.emplace(std::move(definitions), fields.node()["stage"], *library, fields.problems());

  Node exposure;
  Encounters encounters;
  fields.optional("exposure", exposure,
                  "The chance of meeting disease, for each night and factor, by rating.",
                  Raw{rules::exposure_schema()});
  fields.optional("tactics", itinerary.tactics, "How the table plays.", input::Table{describe_tactics});
  fields.optional("policy", itinerary.policy, "When the party goes on, rests, lies up and goes home.");
  fields.optional("encounters", encounters, "How fights are drawn.");
  fields.optional("replace_dead", itinerary.replace_dead,
                  "When a newcomer takes the place of a dead member.");

  const input::Table stage_form{
      [&](Fields& keys, Stage& stage) { describe_stage(keys, stage, encounters, cast ? &*cast : nullptr); }};
  if (fields.required("stage", itinerary.stages, "What the party lives through, in order.",
                      ListOf{stage_form, kMaxStages}) &&
      itinerary.stages.empty())
    fields.problem("stage", "there must be at least one");
  check_length(fields, itinerary);

  AfterwardsForm::Value afterwards;
  if (!itinerary.stages.empty() && itinerary.stages.back().night > 0) afterwards.afterwards.emplace();
  fields.optional("afterwards", afterwards,
                  "The downtime until the survivors are whole, or false to leave it out.", AfterwardsForm{});
  itinerary.afterwards = afterwards.afterwards;
  if (itinerary.afterwards)
    fields.read(input::spelling(itinerary.afterwards->lifestyle), itinerary.afterwards->setting,
                rules::SettingForm{});

  if (!cast) return;
  itinerary.rosters = cast->rosters_with_treasure();
  itinerary.rises = std::max<std::size_t>(cast->rosters().size(), 1) - 1;
  itinerary.findables = cast->findables();
  itinerary.ailments = cast->ailments();
  itinerary.forced_march =
      static_cast<int>(input::find_name("forced-march", rules::ailment_names(*itinerary.ailments)).value());
  itinerary.exposure = rules::read_exposure(exposure, *itinerary.ailments, fields.problems());
  cast->take_stock_of_foes(itinerary);
  scenario.notes = cast->notes();
}

auto scenario_form(Library* library) {
  return input::Table{
      [library](Fields& fields, Scenario& scenario) { describe_scenario(fields, scenario, library); }};
}

}  // namespace

Scenario read_scenario(const Node& document, Library& library, input::Problems& problems) {
  Scenario scenario;
  if (alternatives_in(document["stage"]) > kMaxAlternativesInAll) {
    problems.add(document["stage"].place(),
                 fmt::format("stage: the fights have more alternatives than the limit of {} in all",
                             kMaxAlternativesInAll));
    return scenario;
  }
  input::read(document, scenario, problems, {}, scenario_form(&library));
  return scenario;
}

Node scenario_schema() { return input::schema_of<Scenario>("Respite scenario", scenario_form(nullptr)); }

}  // namespace respite::scenario
