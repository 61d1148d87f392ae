#include "sim/content/characters/features.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <span>
#include <utility>

#include "sim/content/phrases.hpp"
#include "sim/content/strike_reader.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr std::size_t kMaxFeatures = 200;
constexpr ScoresForm kIncreases{{-20, 20}};

struct Gate {
  double holds = 1;
  std::string needs;
};

void describe_gate(Fields& fields, Feature& feature, Gate& gate) {
  fields.required("name", feature.name, "What it is called.");
  fields.optional("level", feature.gained_at, "The level at which it is gained.", Integer{1, kMaxLevel});
  fields.optional("if", gate.holds, "A formula over level and gear; when it gives 0 the feature is skipped.");
  fields.optional("needs", gate.needs, "A feature that it goes with, if that is taken away.");
  fields.optional("ability", feature.ability, "The ability behind its DCs and spells.", OneAbility{});
  fields.optional("increases", feature.increases, "Added to ability scores.", kIncreases);
  fields.optional("raises", feature.raise, "Increases that go to the most wanted scores.");
  fields.optional("sets", feature.sets, "The least that scores are.", ScoresForm{});
  fields.ignore("feats", "Feats that it gives.");
  fields.ignore("kind", "The only kinds that have it.");
  fields.only_if(false, {"kind"}, "needs `kinds` beside the list of features");
}

void describe_bonuses(Fields& fields, Bonuses& bonuses) {
  const auto add = [&](std::string_view key, int& total, std::string_view help, Integer range = {-20, 20}) {
    if (int more = 0; fields.optional(key, more, help, range)) total += more;
  };
  const auto best = [&](std::string_view key, int& most, std::string_view help, Integer range = {0, 100}) {
    if (int offer = 0; fields.optional(key, offer, help, range)) most = std::max(most, offer);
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
  add("all_saves", bonuses.all_saves, "Added to every save, death saves too.");
  add("checks", bonuses.checks, "Added to initiative, escapes and Medicine.");
  add("spell_attack", bonuses.spell_attack, "Added to the attack rolls of its spells.");
  add("spell_dc", bonuses.spell_dc, "Added to the DC of its spells.");
  best("hit_die_times", bonuses.hit_die_times, "Multiplies what a hit die heals.");
  best("least_death_save", bonuses.least_death_save, "A lower face on a death save counts as this.", {0, 20});
  best("regeneration_die", bonuses.regeneration_die,
       "Sides of a die of hit points regained every ten minutes.");
  best("unarmored_ac", bonuses.unarmored_ac, "Armor class with no armor.");
  best("martial_arts", bonuses.martial_arts, "The least die of a monk weapon, which may then use Dexterity.");
  if (Abilities saves; fields.optional("saves", saves, "Saves it is proficient in.", Phrase{parse_abilities}))
    bonuses.saves |= saves;
  if (EnumSet<Skill> skills; fields.optional("skills", skills, "Skills it is proficient in."))
    bonuses.skills |= skills;
}

void describe_feature(Fields& fields, Feature& feature, Sheet& sheet) {
  // The earlier steps have used these.
  Gate gate;
  Bonuses bonuses;
  describe_gate(fields, feature, gate);
  fields.optional("bonus", bonuses, "Added to the character's figures.", input::Table{describe_bonuses});

  describe_features(fields, sheet.profile, sheet.handbook.glossary);
  describe(fields, sheet.character.left_out);
  fields.optional("spells", feature.spells, "Spells that do not count against the number prepared.");
  for (SpellChoice& spell : feature.spells) spell.pool = feature.name;
  std::vector<SpellChange> changes;
  fields.optional("changes", changes, "How it changes the character's spells.");
  for (const SpellChange& change : changes)
    sheet.problems.attempt(change.place, [&] { change_actions(change, sheet.profile, fields.variables()); });
  for (SpellChange& change : changes) sheet.spell_changes.emplace_back(std::move(change), feature.level);

  const auto parse_effects = [&](const Node& effects, Fields& outer) {
    Strike hit;
    outer.read_table(Node::table({{"to_hit", 0}, {"effects", effects}}),
                     [&](Fields& keys) { describe_strike(keys, hit, sheet.handbook.glossary); });
    return hit.effects;
  };
  std::vector<Effect> effects;
  fields.optional("weapon_effects", effects, "Effects of each hit with the weapon in hand.",
                  input::Parsed{parse_effects});
  std::ranges::move(effects, std::back_inserter(sheet.weapon_effects));
}

void read_bonuses(const Feature& feature, Bonuses& bonuses, const Sheet& sheet) {
  // Whatever is wrong here is reported when the whole feature is read.
  input::Problems later;
  if (const Node* const written = feature.table.find("bonus"))
    input::read(*written, bonuses, later, relying_on(feature.ability, sheet, feature.level),
                input::Table{describe_bonuses});
}

/// Of two pools of one name from different sources, that which comes back sooner, or else the larger.
Pool better_of(const Pool& earlier, const Pool& later, bool add_up) {
  constexpr std::array kSoonest{Recharge::roll, Recharge::fight, Recharge::short_rest, Recharge::dawn,
                                Recharge::long_rest};
  const auto wait = [&](const Pool& pool) { return std::ranges::find(kSoonest, pool.recharge); };
  if (wait(earlier) != wait(later)) return wait(earlier) < wait(later) ? earlier : later;
  Pool pool = earlier.uses > later.uses ? earlier : later;
  if (!add_up) return pool;
  pool.uses = std::min(earlier.uses + later.uses, kMaxUses);
  pool.at_short_rest = earlier.at_short_rest + later.at_short_rest;
  return pool;
}

/// Those of one source, within which a pool replaces an earlier one of its name.
void add_abilities_of_one(std::span<Feature> features, Sheet& sheet) {
  constexpr int kUntouched = -1;
  std::vector<Pool>& pools = sheet.profile.pools;
  const std::vector<Pool> earlier = pools;
  for (std::size_t id = kFirstFeaturePool; id < earlier.size(); ++id) pools[id].uses = kUntouched;
  for (Feature& feature : features) {
    input::read(feature.table, feature, sheet.problems, relying_on(feature.ability, sheet, feature.level),
                input::Table{[&](Fields& keys, Feature& read) { describe_feature(keys, read, sheet); }});
    if (feature.from != GrantKind::item && feature.from != GrantKind::feat &&
        feature.from != GrantKind::background)
      sheet.character.features.push_back(feature.name);
  }
  // In 2024 each class has its own channel divinity.
  const bool add_up = !features.front().from && sheet.profile.edition == Edition::of_2024;
  for (std::size_t id = kFirstFeaturePool; id < earlier.size(); ++id)
    pools[id] = pools[id].uses == kUntouched ? earlier[id] : better_of(earlier[id], pools[id], add_up);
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

std::vector<Feature> gained_features(const std::vector<Node>& tables, const Feature& blank, Sheet& sheet) {
  const input::Variables variables = relying_on({}, sheet, blank.level);
  std::vector<Feature> features;
  for (const Node& table : tables) {
    Feature feature = blank;
    Gate gate;
    const auto gate_only = [&](Fields& keys, Feature& read) {
      describe_gate(keys, read, gate);
      keys.ignore_others();
    };
    if (!input::read(table, feature, sheet.problems, variables, input::Table{gate_only})) continue;
    if (feature.gained_at > feature.level || gate.holds == 0) continue;
    if (!sheet.keeps(feature.name) || !sheet.keeps(gate.needs)) continue;
    feature.table = table;
    features.push_back(std::move(feature));
  }
  return features;
}

void add_bonuses(const std::vector<Feature>& features, Sheet& sheet) {
  Bonuses& total = sheet.bonuses;
  std::map<int, int> attacks_by_class;
  for (auto feature = features.begin(); feature != features.end(); ++feature) {
    if (feature->from) {
      read_bonuses(*feature, total, sheet);
      continue;
    }
    // What a second class gives again counts once. In 2024 the better unarmored defense may be chosen.
    const bool again = std::any_of(features.begin(), feature, [&](const Feature& other) {
      return other.source != feature->source && input::same_name(other.name, feature->name);
    });
    Bonuses repeated;
    Bonuses& bonuses = again ? repeated : total;
    read_bonuses(*feature, bonuses, sheet);
    attacks_by_class[feature->source] += std::exchange(bonuses.attacks, 0);
    if (sheet.profile.edition == Edition::of_2024)
      total.unarmored_ac = std::max(total.unarmored_ac, repeated.unarmored_ac);
  }
  int most = 0;
  for (const auto& [source, attacks] : attacks_by_class) most = std::max(most, attacks);
  total.attacks += most;
}

void add_abilities(std::vector<Feature>& features, Sheet& sheet) {
  for (auto first = features.begin(); first != features.end();) {
    const auto end = std::find_if(first, features.end(),
                                  [&](const Feature& other) { return other.source != first->source; });
    add_abilities_of_one({first, end}, sheet);
    first = end;
  }
}

}  // namespace respite::content
