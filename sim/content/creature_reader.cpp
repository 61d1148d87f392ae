#include "sim/content/creature_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/content/action_reader.hpp"
#include "sim/content/band_reader.hpp"
#include "sim/content/editions.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/content/spellcasting_reader.hpp"
#include "sim/content/strike_reader.hpp"
#include "sim/content/trait_reader.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr int kUsualLegendaryActions = 3;

void describe_by_ability(Fields& fields, EnumMap<Ability, int>& numbers, Integer range) {
  for (const Ability ability : values_of<Ability>) {
    fields.optional(abbreviation(ability), numbers[ability], "", range);
    fields.optional(name_of(ability), numbers[ability], "", range);
  }
}

void describe_scores(Fields& fields, Profile& profile) {
  fields.optional("scores", profile.scores, "Ability scores, from Strength to Charisma or by name.",
                  ScoresForm{});
  for (const Ability ability : values_of<Ability>) profile.saves[ability] = modifier(profile.scores[ability]);
  profile.initiative = profile.saves[Ability::dexterity];
  profile.escape = std::max(profile.saves[Ability::strength], profile.saves[Ability::dexterity]);
  profile.medicine = profile.saves[Ability::wisdom];
  fields.optional("saves", profile.saves, "Whole bonuses on saving throws.", ScoresForm{kBonus});
  fields.optional("initiative", profile.initiative, "The whole bonus.", kBonus);
  fields.optional("escape", profile.escape, "The better of Athletics and Acrobatics.", kBonus);
  fields.optional("medicine", profile.medicine, "The whole bonus on Wisdom (Medicine).", kBonus);
}

void describe_defences(Fields& fields, Profile& profile) {
  const auto add = [&](std::string_view key, auto& set, std::string_view help, const auto& form) {
    if (auto more = decltype(set | set){}; fields.optional(key, more, help, form)) set |= more;
  };
  const Phrase damage{parse_damage_types};
  const Phrase abilities{parse_abilities};
  const input::Choices conditions;
  add("resistances", profile.resistances, "Damage that is halved.", damage);
  add("immunities", profile.immunities, "Damage that does nothing.", damage);
  add("vulnerabilities", profile.vulnerabilities, "Damage that is doubled.", damage);
  add("absorbs", profile.absorbs, "Damage that heals it.", damage);
  add("stops_regeneration", profile.stops_regeneration, "Damage that stops regeneration for a turn.", damage);
  add("conditions", profile.conditions, "Conditions that it always has.", conditions);
  add("condition_immunities", profile.condition_immunities, "Conditions that it cannot have.", conditions);
  add("aura_immunities", profile.aura_immunities, "Conditions that its rank cannot have.", conditions);
  add("advantage_against", profile.advantage_against, "Conditions saved against with advantage.", conditions);
  add("advantage_on", profile.advantage_on, "Saves with advantage.", abilities);
  add("advantage_on_magic", profile.advantage_on_magic, "Saves with advantage against magic.", abilities);
  fields.optional("regurgitate_dc", profile.regurgitate_dc, "To keep a swallowed foe down.", Integer{0, 100});
  fields.optional("death_save", profile.death_save, "The bonus on death saves.", kBonus);
  fields.optional("proficient_in_medicine", profile.proficient_in_medicine, "Improves medical attention.");
  fields.optional("heavy_armor", profile.heavy_armor, "Whether it wears heavy armor.");
  fields.optional("metal_armor", profile.metal_armor, "Whether it wears metal armor.");
  fields.optional("speed", profile.speed, "In feet, walking or flying.", Integer{0, kMaxFeet});
}

/// Copies each of "claw or fire breath", in every way that it can be taken as an action.
void add_follow_ups(std::string_view text, Profile& profile) {
  constexpr std::string_view kOr = " or ";
  if (std::ranges::count(profile.actions, Timing::follow_up, &Action::timing) > 0)
    throw input::BadInput("only one choice may end with `or`");
  std::vector<Action> copies;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + kOr.size()) {
    end = text.find(kOr, start);
    const std::string_view name = input::trim(text.substr(start, end - start));
    std::vector<std::string> known;
    const std::size_t before = copies.size();
    for (const Action& action : profile.actions) {
      if (action.timing != Timing::action) continue;
      known.push_back(action.name);
      if (input::same_name(action.name, name)) copies.emplace_back(action).timing = Timing::follow_up;
    }
    if (copies.size() == before) throw input::BadInput(input::unknown("action", name, known));
  }
  std::ranges::move(copies, std::back_inserter(profile.actions));
}

Action multiattack_of(std::string_view text, Profile& profile) {
  Action action{.name = "Multiattack"};
  const std::size_t comma = text.rfind(',');
  const std::string_view last = comma != std::string_view::npos ? input::trim(text.substr(comma + 1)) : "";
  const auto is_in_a_name = [&](const Action& known) {
    return known.name.find(" or ") != std::string::npos &&
           input::fold(last).ends_with(input::fold(known.name));
  };
  action.leads_on =
      last.find(" or ") != std::string_view::npos && std::ranges::none_of(profile.actions, is_in_a_name);
  add_strikes_of(action.leads_on ? text.substr(0, comma) : text, profile, action);
  if (action.leads_on) add_follow_ups(last, profile);
  return action;
}

void describe_attacks(Fields& fields, Profile& profile, const Glossary& glossary) {
  Action attack{.name = "Attack"};
  fields.optional("attacks", attack.strikes, "Attacks, all made on its turn.",
                  StrikeList{glossary, {}, true});
  if (!attack.strikes.empty()) profile.actions.push_back(std::move(attack));

  fields.optional("actions", profile, "What it can do.", ActionList{glossary});

  const auto one_choice = [&](const Node& text) { return multiattack_of(text.text(), profile); };
  std::vector<Action> choices;
  fields.optional("multiattack", choices, R"(Choices, each naming actions: "bite, 2 claw".)",
                  input::ListOf{input::Parsed{one_choice}, std::size_t{kMaxStrikes}});
  std::ranges::move(choices, std::back_inserter(profile.actions));

  bool magic_weapons = false;
  fields.optional("magic_weapons", magic_weapons, "Whether its weapon attacks are magical.");
  for (Action& action : profile.actions) {
    for (Strike& strike : action.strikes) strike.magical |= magic_weapons && strike.rolls_to_hit;
    if (action.timing == Timing::legendary && !profile.has(Trait::legendary_actions)) {
      profile.traits |= Trait::legendary_actions;
      profile.trait_amounts[Trait::legendary_actions] = kUsualLegendaryActions;
    }
  }
}

void note_simplified_spells(const Profile& profile, const Glossary& glossary, LeftOut& left_out) {
  std::vector<std::string_view> seen;
  for (const Action& action : profile.actions) {
    if (!action.spell_level || std::ranges::count(seen, action.name) > 0) continue;
    seen.push_back(action.name);
    const Node* const spell = find_spell(action.name, glossary);
    if (spell == nullptr || !spell->has("left_out")) continue;
    for (const Node& omission : input::as_list((*spell)["left_out"]))
      left_out.minor.push_back(action.name + ": " + input::to_string(omission));
  }
}

void describe_monster(Fields& fields, Monster& monster, Profile& profile, const Glossary& glossary) {
  profile.edition = glossary.edition;
  fields.optional("edition", profile.edition, "Whose spells it casts.", EditionForm{});
  describe_creature(fields, profile, glossary);
  describe(fields, monster.left_out);
  note_simplified_spells(profile, glossary, monster.left_out);
  fields.optional("morale", profile.morale, "Whether it may run or yield when its side is beaten.");
  fields.optional("hostile", monster.hostile, "Whether it would attack a party.");
  fields.optional("land", monster.land, "Whether it is met on land.");
  fields.only_if(false, {"death_save", "heavy_armor", "medicine", "proficient_in_medicine"},
                 kOnlyForCharacters);
  // A character may have the trait from another of its features.
  const Node& traits = fields.node()["traits"];
  fields.only_if(traits.has("regurgitates"), {"regurgitate_dc"}, "needs the trait `regurgitates`");
  fields.only_if(traits.has("regeneration") || traits.has("many_heads"), {"stops_regeneration"},
                 "needs the trait `regeneration` or `many_heads`");
}

}  // namespace

void ScoresForm::read(const Node& node, EnumMap<Ability, int>& scores, Fields& fields) const {
  if (node.is_table())
    return fields.read_table(node, [&](Fields& keys) { describe_by_ability(keys, scores, range); });
  if (node.items().size() != count_of<Ability>) node.refuse("six scores, from Strength to Charisma");
  for (const Ability ability : values_of<Ability>)
    fields.read(node.items()[index_of(ability)], scores[ability], range);
}

Node ScoresForm::schema(EnumMap<Ability, int> scores, Fields& fields) const {
  return input::either_schema(input::list_schema(range.schema()), fields.table_schema([&](Fields& keys) {
    describe_by_ability(keys, scores, range);
  }));
}

void describe_features(Fields& fields, Profile& profile, const Glossary& glossary) {
  describe_pools_and_traits(fields, profile, glossary);
  describe_defences(fields, profile);
  fields.table("spellcasting", "Its spells.",
               [&](Fields& keys) { describe_spellcasting(keys, profile, glossary); });
  describe_attacks(fields, profile, glossary);
  fields.optional("companions", profile.companions, R"(Monsters that come to each of its fights: "2 wolf".)",
                  BandList{glossary});
}

void describe_creature(Fields& fields, Profile& profile, const Glossary& glossary) {
  fields.required("name", profile.name, "What it is called.");
  fields.required("hp", profile.hp, "The hit point maximum.", Integer{1, kMaxHitPoints});
  fields.required("ac", profile.ac, "Armor class.", Integer{0, 100});
  if (fields.optional("challenge", profile.challenge, "The challenge rating.", input::Number{0, 30}))
    profile.xp = xp_for_challenge(profile.challenge);
  fields.optional("xp", profile.xp, "Experience, if not that of its challenge rating.",
                  Integer{0, 10'000'000});
  fields.optional("type", profile.type, "The creature type.");
  fields.optional("size", profile.size, "Its size.");
  fields.optional("rank", profile.rank, "Where it stands.");
  describe_scores(fields, profile);
  describe_features(fields, profile, glossary);
}

void describe(Fields& fields, LeftOut& left_out) {
  const auto add = [&](std::string_view key, std::vector<std::string>& list, std::string_view help) {
    std::vector<std::string> more;
    fields.optional(key, more, help);
    std::ranges::move(more, std::back_inserter(list));
  };
  add("left_out", left_out.major, "What is not simulated and would change a fight.");
  add("left_out_minor", left_out.minor, "What is not simulated and would not change a fight.");
}

void MonsterForm::read(const Node& node, Monster& monster, Fields& fields) const {
  const std::size_t before = fields.problems().count();
  Profile profile;
  Glossary own = glossary;
  own.edition = edition_of(node, glossary.edition);
  fields.read_table(node, [&](Fields& keys) { describe_monster(keys, monster, profile, own); });
  if (fields.problems().count() == before) monster.profile = prepare(std::move(profile));
}

Node MonsterForm::schema(const Monster& /*monster*/, Fields& fields) const {
  Monster monster;
  Profile profile;
  return fields.table_schema([&](Fields& keys) { describe_monster(keys, monster, profile, glossary); });
}

Monster read_monster(const Node& document, const Glossary& glossary) {
  Monster monster;
  input::Problems problems;
  input::read(document, monster, problems, {}, MonsterForm{glossary});
  problems.throw_if_any();
  return monster;
}

int xp_for_challenge(float challenge) {
  constexpr std::array kXp{200,    450,    700,     1'100,   1'800,   2'300,  2'900,  3'900,
                           5'000,  5'900,  7'200,   8'400,   10'000,  11'500, 13'000, 15'000,
                           18'000, 20'000, 22'000,  25'000,  33'000,  41'000, 50'000, 62'000,
                           75'000, 90'000, 105'000, 120'000, 135'000, 155'000};
  if (challenge >= 1) return kXp.at(static_cast<std::size_t>(challenge) - 1);
  return std::max(10, static_cast<int>(std::lround(challenge * 200)));
}

}  // namespace respite::content
