#include "sim/rules/ailments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/creature/effect.hpp"
#include "sim/content/scope.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/text.hpp"
#include "sim/input/weights.hpp"
#include "sim/rules/forms.hpp"
#include "sim/story/words.hpp"

namespace respite::rules {
namespace {

using input::Fields;
using input::Node;

constexpr input::Integer kDc{0, 40};

/// What an ailment does at one moment. Gives the levels of exhaustion, for one who has none.
int describe_toll(Fields& fields, Effect& toll) {
  int levels = 0;
  int more = 0;
  fields.optional("exhaustion", levels, "Levels gained; below 0, removed.", input::Integer{-20, 20});
  fields.optional("more_if_exhausted", more, "Further levels, for one who already has any.",
                  input::Integer{0, 20});
  Roll lost;
  fields.optional("maximum", lost, "Maximum lost until the ailment ends.");

  const auto add = [&](Verb verb, const std::string& formula) {
    Amount amount = content::Scope().bind(input::Formula(formula));
    if (!amount.is_nothing()) toll.changes.push_back({verb, std::move(amount)});
  };
  const int gained = std::max(levels, 0);
  add(Verb::exhaustion,
      more > 0 ? fmt::format("{} + {} * (exhaustion > 0)", gained, more) : std::to_string(gained));
  add(Verb::ease_exhaustion, std::to_string(-levels));
  add(Verb::wither, to_string(lost));
  return gained;
}

void describe_catching(Fields& fields, Ailment& ailment) {
  fields.optional("dc", ailment.catch_dc, "Of the Constitution save on exposure; none by default.", kDc);
  fields.optional("dc_step", ailment.catch_dc_step, "Added for each earlier exposure that day.", kDc);
  if (ailment.catch_dc_step > 0 && !fields.has("dc")) fields.problem("dc_step", "needs a dc");
  fields.optional("food_averts", ailment.food_averts, "A spell that makes food prevents the exposure.");
  fields.optional("incubation", ailment.incubation, "Nights until the onset.");
  fields.optional("constitution_delays", ailment.constitution_delays,
                  "The Constitution modifier is added to the incubation.");
}

void describe_progress(Fields& fields, Ailment& ailment) {
  fields.optional("every", ailment.every, "When it acts: each day, or after each long rest.");
  fields.optional("dc", ailment.dc, "Of the Constitution save each time; with none, it always fails.", kDc);
  fields.optional("failure", ailment.failure, "What a failure does.", input::Table{describe_toll});
  fields.optional("success", ailment.success, "What a success does.", input::Table{describe_toll});
  fields.optional("ends", ailment.ends, "What ends it, besides a cure.");
  fields.optional("cure_level", ailment.cure_level, "The lowest level of spell that cures it.",
                  input::Integer{0, kMaxSpellLevel});
  if (ailment.dc > 0) return;
  if (fields.has("success")) fields.problem("success", "needs a dc");
  if (ailment.ends == AilmentEnd::save || ailment.ends == AilmentEnd::no_exhaustion) {
    fields.problem("ends", "a save needs a dc");
  }
}

void describe_ailment(Fields& fields, Ailment& ailment) {
  fields.required("name", ailment.name, "What creatures and scenarios call it.");
  fields.ignore("summary", "One line about it.");
  fields.optional("kind", ailment.kind, "What cures and immunities take it for.");
  fields.table("catching", "How it is caught.", [&](Fields& inner) { describe_catching(inner, ailment); });
  fields.table("onset", "What it does when it shows.",
               [&](Fields& inner) { ailment.own_exhaustion = describe_toll(inner, ailment.onset); });
  fields.optional("conditions", ailment.conditions, "Conditions that it imposes.");
  fields.optional("symptoms", ailment.symptoms, "How it hinders resting.");
  fields.table("course", "How it goes on and ends.",
               [&](Fields& inner) { describe_progress(inner, ailment); });
  if (ailment.ends == AilmentEnd::at_once &&
      std::ranges::count(ailment.onset.changes, Verb::wither, &Change::verb) > 0) {
    fields.problem("onset", "an ailment that ends at once cannot hold any maximum");
  }
}

void add(std::vector<Ailment>& ailments, const Node& document, input::Problems& problems) {
  Ailment ailment = read_ailment(document, problems);
  const auto earlier = std::ranges::find_if(
      ailments, [&](const Ailment& other) { return input::same_name(other.name, ailment.name); });
  if (earlier != ailments.end()) {
    *earlier = std::move(ailment);
  } else if (std::ssize(ailments) == kMaxAilments) {
    problems.add(document.place(),
                 fmt::format("there are more than {} ailments, with the built-in ones", kMaxAilments));
  } else {
    ailments.push_back(std::move(ailment));
  }
}

std::vector<Ailment> read_builtin_ailments() {
  std::vector<Ailment> ailments;
  input::Problems problems;
  for (const input::BuiltinFile& file : input::builtin_files("ailments"))
    add(ailments, file.parse(), problems);
  problems.throw_if_any();
  return ailments;
}

/// The name of an ailment, a list of equally likely ones, or a table of weights.
struct RisksForm {
  input::OneOf ailment;

  void read(const Node& node, std::vector<Exposure::Risk>& risks, Fields& /*fields*/) const {
    risks.clear();
    if (says_never(node)) return;
    const auto add_risk = [&](const Node& name, double weight) {
      risks.push_back({static_cast<std::uint8_t>(ailment.parse(name)), weight});
    };
    for (const auto& [name, weight] : node.members()) add_risk(name, input::kWeight.parse(weight));
    input::check_percentages(node.members());
    if (!node.is_table())
      std::ranges::for_each(input::as_list(node), [&](const Node& name) { add_risk(name, 1); });

    double total = 0;
    for (const Exposure::Risk& risk : risks) total += risk.share;
    if (total == 0 && !risks.empty()) throw input::BadInput("the weights are all zero");
    for (Exposure::Risk& risk : risks) risk.share /= total;
    std::ranges::sort(risks, {}, &Exposure::Risk::ailment);
  }
  static Node schema(const std::vector<Exposure::Risk>& /*risks*/, Fields& /*fields*/) {
    return Node::table({{"type", Node::list({"string", "array", "object", "boolean"})}});
  }
};

void describe_exposure(Fields& fields, Exposure& exposure, const RisksForm& risks) {
  for (const Quality quality : values_of<Quality>) {
    fields.optional(name_of(quality), exposure.chance[quality],
                    "The chance each night, for each factor with this rating.", input::Share{});
  }
  for (const Factor factor : values_of<Factor>) {
    fields.optional(name_of(factor), exposure.risks[factor], "The ailments that this factor exposes to.",
                    risks);
  }
}

// The variant gives no figures, so these are ours.
Node default_exposure() {
  return Node::table({{"squalid", 0.1},
                      {"poor", 0.02},
                      {"food", Node::list({"sewer-plague", "poison"})},
                      {"shelter", "sewer-plague"},
                      {"medical", "sewer-plague"}});
}

}  // namespace

const Ailments& builtin_ailments() {
  static const Ailments kBuiltin = std::make_shared<std::vector<Ailment>>(read_builtin_ailments());
  return kBuiltin;
}

Ailments with_ailments(std::vector<Ailment> ailments, const Node& by_name, input::Problems& problems) {
  if (!by_name.is_table()) by_name.refuse("a table of ailments by name, such as [ailments.broken-ribs]");
  for (auto [name, table] : by_name.members()) {
    if (!table.is_table()) table.refuse("a table");
    table.set("name", name);
    add(ailments, table, problems);
  }
  return std::make_shared<std::vector<Ailment>>(std::move(ailments));
}

Ailment read_ailment(const Node& table, input::Problems& problems) {
  Ailment ailment;
  input::read(table, ailment, problems, {}, input::Table{describe_ailment});
  return ailment;
}

std::vector<Ailment> read_ailments(std::span<const Node> own, input::Problems& problems) {
  std::vector<Ailment> ailments = *builtin_ailments();
  for (const Node& entry : own) {
    problems.attempt(entry.place(), [&] {
      add(ailments,
          entry.is_text() ? input::load_document("ailments", entry.text(), "ailment", entry.place()) : entry,
          problems);
    });
  }
  return ailments;
}

std::vector<std::string> ailment_names(std::span<const Ailment> ailments) {
  std::vector<std::string> names;
  for (const Ailment& ailment : ailments) names.push_back(ailment.name);
  return names;
}

Exposure read_exposure(const Node& node, std::span<const Ailment> ailments, input::Problems& problems) {
  const RisksForm risks{{ailment_names(ailments)}};
  const input::Table form{
      [&](Fields& fields, Exposure& exposure) { describe_exposure(fields, exposure, risks); }};
  Exposure exposure;
  input::read(default_exposure(), exposure, problems, {}, form);
  if (node.is_table()) {
    input::read(node, exposure, problems, {}, form);
  } else if (!node.is_nothing() && is_unused(node)) {
    exposure.chance = {};
  } else if (!node.is_nothing() && node != Node(true)) {
    problems.add(node.place(),
                 R"(exposure: give a chance for each rating, as { squalid = "10%", poor = "2%" }, or 0)");
  }
  return exposure;
}

std::string exposure_text(const Exposure& exposure) {
  std::string text;
  for (const Quality quality : values_of<Quality>) {
    if (exposure.chance[quality] == 0) continue;
    text += fmt::format("{}{:g}% of {}{}", text.empty() ? "" : ", ", exposure.chance[quality] * 100,
                        story::title_of(quality), text.empty() ? " nights" : "");
  }
  return text.empty() ? "none" : text;
}

Node ailment_schema() {
  return input::either_schema(Node::table({{"type", "string"}}),
                              Fields().schema(Ailment{}, input::Table{describe_ailment}));
}

Node exposure_schema() {
  const input::Table form{
      [](Fields& fields, Exposure& exposure) { describe_exposure(fields, exposure, {}); }};
  return input::either_schema(Node::table({{"enum", Node::list({0, false, true, "none"})}}),
                              Fields().schema(Exposure{}, form));
}

}  // namespace respite::rules
