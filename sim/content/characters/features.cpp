#include "sim/content/characters/features.hpp"

#include <algorithm>

#include "sim/content/phrases.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr std::size_t kMaxFeatures = 200;
constexpr ScoresForm kIncreases{{-20, 20}};

struct Gate {
  int level = 1;
  double holds = 1;
  std::string needs;
};

void describe_gate(Fields& fields, Feature& feature, Gate& gate) {
  fields.required("name", feature.name, "What it is called.");
  fields.optional("level", gate.level, "The level at which it is gained.", Integer{1, kMaxLevel});
  fields.optional("if", gate.holds, "A formula over level and gear; when it gives 0 the feature is skipped.");
  fields.optional("needs", gate.needs, "A feature that it goes with, if that is taken away.");
  fields.optional("ability", feature.ability, "The ability behind its DCs and spells.", OneAbility{});
}

void describe_bonuses(Fields& fields, Bonuses& bonuses) {
  const auto add = [&](std::string_view key, int& total, std::string_view help, Integer range = {-20, 20}) {
    if (int more = 0; fields.optional(key, more, help, range)) total += more;
  };
  const auto best = [&](std::string_view key, int& most, std::string_view help) {
    if (int offer = 0; fields.optional(key, offer, help, Integer{0, 100})) most = std::max(most, offer);
  };
  add("hp", bonuses.hp, "Added to the maximum.", {-1000, 1000});
  add("ac", bonuses.ac, "Added to armor class.");
  add("initiative", bonuses.initiative, "Added to initiative.");
  add("speed", bonuses.speed, "Added to speed, in feet.", {-30, 100});
  add("death_save", bonuses.death_save, "Added to death saves.");
  add("attacks", bonuses.attacks, "More attacks in the Attack action.", {0, 10});
  add("melee_damage", bonuses.melee_damage, "Added to the damage of a melee weapon in hand.");
  add("ranged_to_hit", bonuses.ranged_to_hit, "Added to attack rolls with ranged weapons.");
  add("critical_dice", bonuses.critical_dice, "More dice on a melee critical hit.", {0, 10});
  add("masteries", bonuses.masteries, "How many of its weapons it has the mastery of.", {0, 10});
  add("off_hand_damage", bonuses.off_hand_damage, "1 adds the modifier to a second light weapon.", {0, 1});
  best("unarmored_ac", bonuses.unarmored_ac, "Armor class with no armor.");
  best("martial_arts", bonuses.martial_arts, "The least die of a monk weapon, which may then use Dexterity.");
  if (Abilities saves; fields.optional("saves", saves, "Saves it is proficient in.", Phrase{parse_abilities}))
    bonuses.saves |= saves;
}

void describe_feature(Fields& fields, Feature& feature, Sheet& sheet) {
  // The earlier steps have used these.
  Gate gate;
  AbilityNumbers increases;
  Bonuses bonuses;
  describe_gate(fields, feature, gate);
  fields.optional("increases", increases, "Added to ability scores.", kIncreases);
  fields.optional("bonus", bonuses, "Added to the character's figures.", input::Table{describe_bonuses});

  describe_features(fields, sheet.profile, sheet.handbook.glossary);
  describe(fields, sheet.character.left_out);
  fields.optional("spells", feature.spells, "Spells that do not count against the number prepared.");
  std::vector<SpellChange> changes;
  fields.optional("changes", changes, "How it changes the character's spells.");
  for (const SpellChange& change : changes)
    sheet.problems.attempt(change.place, [&] { change_actions(change, sheet.profile, fields.variables()); });
  std::ranges::move(changes, std::back_inserter(sheet.spell_changes));
}

input::Variables variables_for(const Feature& feature, const Sheet& sheet) {
  return feature.ability ? relying_on(*feature.ability, sheet) : sheet.variables;
}

}  // namespace

input::ListOf<input::Raw> feature_list(const Fields& fields) {
  if (fields.reading()) return {{}, kMaxFeatures};
  const Handbook handbook;
  input::Problems problems;
  Sheet sheet{handbook, problems};
  Feature feature;
  return {{Fields().table_schema([&](Fields& keys) { describe_feature(keys, feature, sheet); })}};
}

std::vector<Feature> gained_features(const std::vector<Node>& tables, std::optional<Ability> ability,
                                     Sheet& sheet) {
  std::vector<Feature> features;
  for (const Node& table : tables) {
    Feature feature{.ability = ability};
    Gate gate;
    const auto gate_only = [&](Fields& keys, Feature& read) {
      describe_gate(keys, read, gate);
      keys.ignore_others();
    };
    if (!input::read(table, feature, sheet.problems, sheet.variables, input::Table{gate_only})) continue;
    if (gate.level > sheet.profile.level || gate.holds == 0) continue;
    if (!sheet.keeps(feature.name) || !sheet.keeps(gate.needs)) continue;
    feature.table = table;
    features.push_back(std::move(feature));
  }
  return features;
}

AbilityNumbers increases_of(const std::vector<Feature>& features, Sheet& sheet) {
  AbilityNumbers total;
  for (const Feature& feature : features) {
    AbilityNumbers increases;
    if (const Node* const written = feature.table.find("increases"))
      input::read(*written, increases, sheet.problems, sheet.variables, kIncreases);
    for (const Ability ability : values_of<Ability>) total[ability] += increases[ability];
  }
  return total;
}

void add_bonuses(const Feature& feature, Sheet& sheet) {
  // Whatever is wrong here is reported when the whole feature is read.
  input::Problems later;
  if (const Node* const written = feature.table.find("bonus"))
    input::read(*written, sheet.bonuses, later, variables_for(feature, sheet),
                input::Table{describe_bonuses});
}

void add_abilities(Feature& feature, Sheet& sheet) {
  input::read(feature.table, feature, sheet.problems, variables_for(feature, sheet),
              input::Table{[&](Fields& keys, Feature& read) { describe_feature(keys, read, sheet); }});
  sheet.character.features.push_back(feature.name);
}

}  // namespace respite::content
