#include "sim/scenario/hazard_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/content/phrases.hpp"
#include "sim/content/strike_reader.hpp"
#include "sim/input/text.hpp"
#include "sim/scenario/choices.hpp"

namespace respite::scenario {
namespace {

using input::Fields;
using input::Node;

/// The ability behind each skill that a trap is likely to call for.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kSkills{{{"perception", "wis"},
                                                                                {"survival", "wis"},
                                                                                {"investigation", "int"},
                                                                                {"arcana", "int"},
                                                                                {"athletics", "str"},
                                                                                {"sleight of hand", "dex"},
                                                                                {"thieves' tools", "dex"}}};

/// A DC, with an ability or skill if not the `usual` one; or a chance.
Precaution parse_precaution(const Node& node, Ability usual, const input::Variables& variables) {
  std::string text = input::fold(to_string(node));
  if (text.ends_with('%') || (node.is_number() && !node.is_integer()))
    return {.chance = input::Share{}.parse(node)};
  for (const auto& [skill, ability] : kSkills)
    if (const std::size_t at = text.find(skill); at != std::string::npos)
      text.replace(at, skill.size(), ability);
  const std::string bare = text.starts_with("dc ") ? text.substr(3) : text;
  if (bare.find_first_not_of("0123456789-") == std::string::npos)
    return {.ability = usual, .dc = static_cast<int>(input::Integer{1, 100}.parse(Node(bare)))};
  if (text.find_first_of("0123456789") == std::string::npos || text.find("half") != std::string::npos)
    node.refuse(R"(a DC, one with an ability such as "int 15", or a chance such as "40%")");
  const Save check = content::parse_save(Node(text), variables);
  return {.ability = check.ability, .dc = check.dc};
}

auto precaution_form(Ability usual) {
  const auto parse = [usual](const Node& node, Fields& fields) {
    return parse_precaution(node, usual, fields.variables());
  };
  return input::Parsed{parse, any_of_types({"number", "string"})};
}

/// Of a strike's keys, or an effect's, those that need a creature to make it or a fight around it.
void refuse_idle_keys(const Node& table, input::Problems& problems) {
  for (const std::string_view key :
       {"aim",           "reach",       "range",         "weapon",     "ability",        "needs",
        "unless",        "follows",     "hp_pool",       "healing",    "revives_within", "ac",
        "weapon_damage", "resistances", "immunities",    "form",       "ongoing_at",     "summons",
        "push",          "forgoes",     "weapon_to_hit", "approaching"}) {
    if (table.has(key)) problems.add(table[key].place(), std::string(key) + ": is not for a hazard");
  }
  for (const Node& effect : table["effects"].items()) refuse_idle_keys(effect, problems);
}

void check_effect(Fields& fields, const Effect& effect) {
  using enum Knack;
  constexpr EnumSet<Knack> kOfTraps{drains_max,    scars_max,      kills,     drops,
                                    kills_at_zero, stable_at_zero, same_save, bad_failure};
  for (const Knack knack : values_of<Knack>) {
    if ((effect.knacks - kOfTraps).has(knack))
      fields.problem("knacks", input::spelling(knack) + " is not for a hazard");
  }
  if (!effect.conditions.empty() && !effect.outlasts_fights() && effect.ongoing.empty() &&
      effect.worsens_to.empty())
    fields.warn("conditions",
                R"(these pass before the next fight, unless `lasts` is over "1 min" or `until` is )"
                R"("long-rest" or "cure")");
}

void describe_trap(Fields& fields, Strike& strike, const content::Glossary& glossary) {
  strike.targets = kMaxPartySize;
  fields.optional("name", strike.name, "What the replay calls it.");
  const bool does_something = content::describe_strike(fields, strike, glossary);
  if (!fields.reading()) return;
  refuse_idle_keys(fields.node(), fields.problems());
  if (!does_something || (strike.effects.empty() && !fields.has("damage")))
    fields.problem({}, "a hazard needs damage, or some other effect");
  for (const Effect& effect : strike.effects) check_effect(fields, effect);
  if (!strike.rolls_to_hit || strike.magical) return;
  strike.damage.type = nonmagical(strike.damage.type);
  for (Damage& part : strike.extra_damage) part.type = nonmagical(part.type);
}

bool is_written_out(const Node& hazard) {
  return hazard.is_table() || std::ranges::any_of(hazard.items(), &Node::is_table);
}

}  // namespace

void describe_hazard(Fields& fields, Hazard& hazard, const content::Glossary& glossary) {
  const input::ListOf strikes{
      input::Table{[&](Fields& keys, Strike& strike) { describe_trap(keys, strike, glossary); }},
      content::kMaxStrikes};
  const auto parse = [&](const Node& node, Fields& outer) {
    std::vector<Strike> made;
    if (is_written_out(node))
      outer.read(node, made, strikes);
    else
      made = {{.targets = kMaxPartySize,
               .effects = {{.damage = content::parse_damage(node, outer.variables())}}}};
    return made;
  };
  const Node schema = fields.reading() ? Node()
                                       : input::either_schema(content::phrase_schema(),
                                                              fields.schema(hazard.strikes, strikes));
  const bool plain =
      fields.optional("hazard", hazard.strikes,
                      R"(Damage for each living member, as "4d6 fire"; or strikes, as a monster's.)",
                      input::Parsed{parse, schema}) &&
      !is_written_out(fields.node()["hazard"]);

  std::optional<Save> save;
  int targets = kMaxPartySize;
  fields.optional("save", save, R"(The save against that damage: "dex 13", "con 15 half".)",
                  content::Phrase{content::parse_save});
  fields.optional("targets", targets, "How many members, at random, it strikes.",
                  input::Integer{1, kMaxPartySize});
  fields.only_if(!is_written_out(fields.node()["hazard"]), {"save", "targets"},
                 "goes inside `hazard`, when that is a table");
  if (plain) {
    hazard.strikes.front().targets = targets;
    hazard.strikes.front().effects.front().save = save;
  }
  fields.optional("spot", hazard.spot, R"(To notice it: a DC for Wisdom, "int 15", or a chance.)",
                  precaution_form(Ability::wisdom));
  fields.optional("disarm", hazard.disarm, R"(To make it safe: a DC for Dexterity, "str 15", or a chance.)",
                  precaution_form(Ability::dexterity));
}

}  // namespace respite::scenario
