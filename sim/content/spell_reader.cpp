#include "sim/content/spell_reader.hpp"

#include <algorithm>

#include "sim/content/action_reader.hpp"
#include "sim/content/editions.hpp"
#include "sim/content/pools.hpp"
#include "sim/input/edit.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Node;

constexpr std::string_view kSpellFolder = "spells";
constexpr std::size_t kMaxModes = 10;

input::Variables variables_of(const Caster& caster) {
  input::Variables variables = caster.more;
  variables.set("level", caster.level);
  variables.set("prof", caster.proficiency);
  variables.set("mod", caster.modifier);
  variables.set("dc", caster.dc);
  variables.set("attack", caster.attack);
  const int tier = 1 + (caster.level + 1) / 6;
  variables.set("tier", std::min(tier, 4));
  return variables;
}

/// The keys that a spell has and an action has not.
struct Heading {
  int level = 0;
  std::vector<Node> modes;
  std::vector<std::string> left_out;
};

void describe_heading(Fields& fields, Heading& heading) {
  fields.required("level", heading.level, "0 for a cantrip.", input::Integer{0, kMaxSpellLevel});
  fields.optional("modes", heading.modes, "Ways to cast it, each laid over the spell's own keys.",
                  input::ListOf{input::Raw{}, kMaxModes});
  fields.optional("left_out", heading.left_out, "What is not simulated.");
  fields.ignore("school", "Its school of magic.");
  fields.ignore("ritual", "Whether it can be cast as a ritual.");
  fields.ignore("component", "The price in gold of a component that it consumes.");
}

void add_mode(const Node& mode, int level, const Payment& payment, ActionReader reader, Fields& fields) {
  if (level > 0 && !payment.innate) {
    reader.read_with_slots(mode, level, fields);
    return;
  }
  reader.slot = level == 0 ? 0 : std::max(level, payment.level);
  reader.blank.spell_level = reader.slot;
  if (payment.cost.pool != 0) reader.blank.costs = {payment.cost};
  fields.read_table(mode, [&](Fields& keys) { reader.describe(keys); });
}

/// Stands in for the keys that name a caster's pools and actions, which only that caster can check.
void leave_to_caster(Node& part) {
  part.erase("cost");
  if (part.erase("makes") && !part.has("strikes"))
    part.set("strikes", Node::list({Node::table({{"damage", 1}})}));
  for (const std::string_view key : {"modes", "unlocks"}) {
    Node* const inner = part.find(key);
    if (inner == nullptr) continue;
    if (inner->is_list()) {
      std::ranges::for_each(inner->items(), leave_to_caster);
    } else {
      leave_to_caster(*inner);
    }
  }
}

}  // namespace

const Node* find_spell(std::string_view name, const Glossary& glossary) {
  for (const Node& spell : glossary.spells) {
    if (spell["name"].is_text() && input::same_name(spell["name"].text(), name)) return &spell;
  }
  // "Hunter's mark" is in hunters-mark.toml, and "blindness/deafness" in blindness-deafness.toml.
  std::string stem = input::fold(name);
  std::erase(stem, '\'');
  std::ranges::replace(stem, '/', '-');
  return find_content(kSpellFolder, stem, glossary.edition);
}

const Node& spell_named(std::string_view name, const Glossary& glossary) {
  if (const Node* const spell = find_spell(name, glossary)) return *spell;
  std::vector<std::string> known = content_names(kSpellFolder, glossary.edition);
  for (const Node& spell : glossary.spells) {
    if (spell["name"].is_text()) known.push_back(spell["name"].text());
  }
  throw input::BadInput(input::unknown("spell", name, known));
}

std::span<Action> add_spell(Profile& profile, const Node& spell, const Caster& caster,
                            const Glossary& glossary, input::Problems& problems, const Payment& payment) {
  const std::size_t first = profile.actions.size();
  const input::Variables variables = variables_of(caster);
  Fields fields(spell, problems, variables);

  Heading heading;
  const auto heading_only = [](Fields& keys, Heading& read) {
    describe_heading(keys, read);
    keys.ignore_others();
  };
  if (!fields.read(spell, heading, input::Table{heading_only})) return {};

  Node common = spell;
  for (const std::string_view key : {"level", "modes", "left_out", "school", "ritual", "component"})
    common.erase(key);
  const ActionReader reader{.profile = profile,
                            .glossary = glossary,
                            .blank = {.source = HealingSource::spell},
                            .spell = true,
                            .innate = payment.innate};
  problems.attempt(spell.place(), [&] {
    if (heading.modes.empty()) add_mode(common, heading.level, payment, reader, fields);
    for (const Node& changes : heading.modes) {
      Node mode = common;
      input::merge(mode, changes);
      add_mode(mode, heading.level, payment, reader, fields);
    }
  });
  return std::span(profile.actions).subspan(first);
}

void check_spells(const Glossary& glossary, input::Problems& problems) {
  const Caster archmage{.level = kMaxLevel, .proficiency = 6, .modifier = 5, .dc = 19, .attack = 11};
  for (const Node& own : glossary.spells) {
    if (own["name"].is_text() && find_spell(own["name"].text(), glossary) != &own)
      problems.add(own.place(), "two spells are named " + input::in_quotes(own["name"].text()));
    Profile profile;
    for (int level = 1; level <= kMaxSpellLevel; ++level) set_slots(profile, level, 1);
    Node spell = own;
    leave_to_caster(spell);
    add_spell(profile, spell, archmage, glossary, problems);
  }
}

Node spell_schema() {
  const auto describe_spell = [](Fields& fields, Heading& heading) {
    Profile unused;
    describe_heading(fields, heading);
    ActionReader{unused, {}}.describe(fields);
  };
  return input::schema_of<Heading>("Respite spell", input::Table{describe_spell});
}

}  // namespace respite::content
