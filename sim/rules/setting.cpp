#include "sim/rules/setting.hpp"

#include <algorithm>
#include <optional>

#include "engine/resting/rest_rules.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/doubts.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/course.hpp"
#include "sim/rules/lineage.hpp"

namespace respite::rules {
namespace {

using input::Fields;
using input::Node;

std::vector<std::string> known_names() {
  std::vector<std::string> names(names_of<Quality>.begin(), names_of<Quality>.end());
  for (std::string& setting : input::builtin_names("settings")) names.push_back(std::move(setting));
  return names;
}

bool is_factor(std::string_view key) {
  return std::ranges::any_of(names_of<Factor>,
                             [&](std::string_view name) { return input::same_name(key, name); });
}

Node resolve_quality(const Node& quality, Lineage& lineage);

Node load_setting(const Node& name, Lineage& lineage) {
  const std::string_view text = input::trim(name.text());
  if (input::find_builtin("settings", text) == nullptr &&
      text.find_first_of("./") == std::string_view::npos) {
    throw input::BadInput(input::unknown("quality or setting", text, known_names(), name.place()));
  }
  const Node document = input::load_document("settings", text, "setting", name.place());
  const Lineage::Step step(lineage, document, name);
  return resolve_quality(document, lineage);
}

bool gives(const Node& table, bool (&is_wanted)(std::string_view)) {
  return std::ranges::any_of(table.members(), is_wanted, &input::Member::key);
}

void erase_keys(Node& table, bool (&is_unwanted)(std::string_view)) {
  std::erase_if(table.members(), [&](const input::Member& member) { return is_unwanted(member.key); });
}

void make_table(Node& course) {
  if (course.is_table()) return;
  const input::Place place = course.place();
  course = Node::table({{"sequence", course.is_nothing() ? Node(name_of(Quality::modest)) : course}});
  course.set_place(place);
}

// Gives each factor the whole rest's distribution, so that one can be changed. The nights stay as they were:
// the factors rise and fall together, and the party does not start to improve on them.
void spell_out_factors(Node& setting) {
  if (gives(setting, is_factor)) return;
  Node course = setting;
  std::erase_if(course.members(), [](const input::Member& member) { return !is_course_key(member.key); });
  erase_keys(setting, is_course_key);
  for (const std::string_view factor : names_of<Factor>) {
    if (!course.members().empty()) setting.set(factor, course);
  }
  if (!setting.has("correlation")) setting.set("correlation", 1);
  if (!setting.has("party_helps")) setting.set("party_helps", false);
}

void clear_distributions(Node& setting) {
  erase_keys(setting, is_course_key);
  erase_keys(setting, is_factor);
  setting.erase("correlation");
}

// Each key replaces the base's whole, since weights that were merged would mean something new.
Node extended(Node base, Node over) {
  over.erase("extends");
  make_table(base);
  if (gives(over, is_course_key)) {
    clear_distributions(base);
  } else if (gives(over, is_factor)) {
    spell_out_factors(base);
  }
  for (const auto& [key, value] : base.members()) {
    if (!over.has(key)) over.set(key, value);
  }
  return over;
}

// Whether the key belongs to another kind of distribution than the table's, and so takes its place.
bool starts_afresh(const Node& course, std::string_view key) {
  if (is_weight_key(key)) return !gives(course, is_weight_key);
  return !course.has(key) && (input::same_name(key, "mean") || input::same_name(key, "sequence") ||
                              input::same_name(key, "after"));
}

Node resolve_quality(const Node& quality, Lineage& lineage) {
  if (quality.is_text() && !names_a_quality(quality)) return load_setting(quality, lineage);
  if (!quality.has("extends")) return quality;
  Node base = resolve_quality(quality["extends"], lineage);
  refuse_misspelt_setting(base);
  return extended(std::move(base), quality);
}

void describe_setting(Fields& fields, Setting& setting) {
  fields.ignore("name", "Its name.");
  fields.ignore("summary", "One line about it.");
  fields.ignore("extends", "A setting, by name or file, that gives whatever this one does not.");

  if (fields.node().members().empty()) fields.problem("", "the setting is empty");
  const bool whole_rest = describe_course(fields, setting.courses[Factor::food]);
  for (const Factor factor : values_of<Factor>) {
    const std::string_view key = name_of(factor);
    fields.optional(key, setting.courses[factor], "This factor's own distribution; Modest by default.",
                    CourseForm{});
    if (!fields.has(key)) continue;
    setting.alike = false;
    if (whole_rest) fields.problem(key, "cannot go with a distribution for the whole rest");
  }
  fields.optional("correlation", setting.correlation,
                  "The chance that a night's factors rise and fall together.", input::Share{});
  if (setting.alike && fields.has("correlation"))
    fields.problem("correlation", "needs food, shelter or medical");

  Whose draw = Whose::party;
  fields.optional("draw", draw, "One draw a night for the party, or one for each character.");
  setting.per_character = draw == Whose::character;
  setting.party_helps = !setting.alike;
  fields.optional("party_helps", setting.party_helps,
                  "Spells, kits and skill raise the ratings. By default, if factors are given.");
  fields.optional("sleep_in_armor", setting.sleep_in_armor, "Those in heavy armour keep it on.");
}

Quality typical_of(const Setting& setting) {
  if (setting.alike)
    return rated(round_amount(mean_rating(setting.courses[Factor::food]) + 0.5, Rounding::down));
  double sum = 0;
  for (const Course& course : setting.courses.values) sum += mean_rating(course);
  return rated(round_amount(sum / count_of<Factor> + 0.5, Rounding::down));
}

}  // namespace

Node resolve_setting(const Node& quality) {
  Lineage lineage;
  return resolve_quality(quality, lineage);
}

void refuse_misspelt_setting(const Node& quality) {
  Setting unused;
  input::Problems problems;
  input::read(quality, unused, problems, {}, SettingForm{});
  input::refuse_unknown_keys(problems);
}

void open_setting(Node& quality, std::span<const std::string_view> keys) {
  if (keys.empty()) return;
  make_table(quality);
  Node* course = &quality;
  if (is_factor(keys.front())) {
    spell_out_factors(quality);
    course = quality.find(keys.front());
    keys = keys.subspan(1);
    if (course == nullptr || keys.empty()) return;
    make_table(*course);
  }
  if (starts_afresh(*course, keys.front())) clear_distributions(*course);
}

void SettingForm::read(const Node& node, Setting& setting, Fields& fields) {
  const Node written = resolve_setting(node);
  setting = {};
  if (written.is_table()) {
    input::Table{describe_setting}.read(written, setting, fields);
  } else {
    CourseForm::read(written, setting.courses[Factor::food], fields);
  }
  setting.typical = typical_of(setting);
}

Node SettingForm::schema(const Setting& setting, Fields& fields) {
  Node examples = Node::list();
  for (const std::string& name : known_names()) examples.push_back(name);
  const Node named =
      Node::table({{"type", Node::list({"string", "integer", "array"})}, {"examples", examples}});
  return input::either_schema(named, input::Table{describe_setting}.schema(setting, fields));
}

}  // namespace respite::rules
