#include <fmt/core.h>

#include <algorithm>

#include "sim/import/creatures.hpp"
#include "sim/import/figures.hpp"
#include "sim/import/gear.hpp"
#include "sim/import/move.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/prose/repertoire.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

using input::Node;

// "cold; bludgeoning, piercing, and slashing from nonmagical attacks"
DamageTypes defence_in(const StatBlock& block, Field field, Omissions& omissions) {
  static const Pattern kGroups(";");
  static const Pattern kNonmagical(
      R"((?:damage )?(?:from )?non-? ?magic(?:al)?(?: b/p/s)?(?: (?:attacks|weapons?|damage|sources))*)");
  static const Pattern kUnderstood(
      R"(\b(?:<type>|<condition>|exhaust(?:ion|ed)|and|or|damage|none|false)\b|[ ,./&-])");
  static const Pattern kMetal("silver|adamant|iron");
  static const Pattern kCircumstance(R"(\b(?:from|while|when|if|unless|except|by|in|that)\b)");
  DamageTypes all = block.defences[field];
  for (const std::string_view group : kGroups.split(block[field])) {
    DamageTypes types = damage_types_in(group);
    const std::string rest = kNonmagical.replace(group, "");
    const bool nonmagical = rest.size() < group.size();
    if (nonmagical) types = only_if_nonmagical(types.has_any(kWeapons) ? types : types | kWeapons);
    if (nonmagical && kMetal.occurs_in(rest)) {
      omissions.minor.push_back(
          fmt::format("{}: the exception for weapons of special metals", name_of(field)));
    } else if (!kUnderstood.replace(rest, "").empty()) {
      omissions.major.push_back(fmt::format("{}: {}", name_of(field), input::in_quotes(group)));
      // In "fire, piercing from magic weapons", the circumstance is that of the weapon types.
      if (kCircumstance.occurs_in(rest)) types = types.has_any(kWeapons) ? types - kWeapons : DamageTypes{};
    }
    all |= types;
  }
  return all;
}

std::string defence_text(DamageTypes types) {
  using content::kNonmagicalWeapons;
  if (!types.has_all(kNonmagicalWeapons)) return names_in(types);
  return joined({names_in(types - kNonmagicalWeapons), "nonmagical"});
}

std::optional<int> figure_after(std::string_view word, std::string_view text) {
  static const Pattern kFigure(R"(([a-z]{3,20})[ :]{0,3}([-+]? ?\d{1,4})\b)");
  for (const Match& figure : kFigure.find_all(text)) {
    if (input::same_name(figure[1], word)) return whole_number(figure[2]);
  }
  return std::nullopt;
}

void read_kind(const StatBlock& block, Node& monster, Omissions& omissions) {
  static const Pattern kSize(R"(\b<size>\b)");
  static const Pattern kType(R"(\b(<creature>)s?\b)");
  const auto read = [&](Field field, std::string_view word) {
    set_text(monster, name_of(field), input::fold(word));
    if (word.empty() && !block[field].empty())
      omissions.minor.push_back(fmt::format("{}: {}", name_of(field), input::in_quotes(block[field])));
  };
  read(Field::type, kType.find(block[Field::type])[1]);
  read(Field::size, block[Field::size].empty() ? kSize.at_start(block[Field::type])[0]
                                               : kSize.find(block[Field::size])[0]);
}

void read_senses_and_skills(const StatBlock& block, const Scores& scores, Node& monster) {
  const auto has = [&block](Field field, std::string_view word) {
    return figure_after(word, block[field]).value_or(0) > 0;
  };
  if (has(Field::senses, "blindsight") || has(Field::senses, "truesight"))
    table_in(monster, "traits").set("blindsight", true);
  const int untrained = std::max(modifier(scores[Ability::strength].value_or(10)),
                                 modifier(scores[Ability::dexterity].value_or(10)));
  const int escape = std::max(figure_after("athletics", block[Field::skills]).value_or(untrained),
                              figure_after("acrobatics", block[Field::skills]).value_or(untrained));
  if (block.escape.value_or(escape) > untrained) monster.set("escape", block.escape.value_or(escape));
}

// Fights are on land, unless the creature can hardly move there.
void read_movement(const StatBlock& block, Node& monster, Omissions& omissions) {
  constexpr int kFloundering = 10;
  const Speeds speeds = speeds_of(block, omissions);
  const int fly = speeds[Gait::fly].value_or(0);
  const int swim = speeds[Gait::swim].value_or(0);
  const int other = std::max(speeds[Gait::climb], speeds[Gait::burrow]).value_or(kUsualSpeed);
  int speed = std::max(speeds[Gait::walk].value_or(fly + swim > 0 ? 0 : other), fly);
  if (fly > 0) table_in(monster, "traits").set("flying", true);
  if (speed <= kFloundering && swim > speed) {
    speed = swim;
    monster.set("land", false);
  }
  if (block[Field::speed].empty() && speeds == Speeds{})
    omissions.minor.push_back(fmt::format("no speed is given; {} feet are used", speed));
  if (speed != kUsualSpeed) monster.set("speed", speed);
}

// As in the bestiary, only the mindless and the fearless always fight on.
bool may_lose_heart(const Node& monster) {
  return !creature_types_in(input::to_string(monster["type"]))
              .has_any({CreatureType::undead, CreatureType::construct, CreatureType::ooze}) &&
         !conditions_in(input::to_string(monster["condition_immunities"])).has(Condition::frightened);
}

// A creature whose only attacks are ranged, or that casts spells from slots, keeps its distance.
std::string rank_of(const StatBlock& block, const Node& monster) {
  if (!block[Field::rank].empty()) return input::fold(block[Field::rank]);
  const auto& actions = monster["actions"].items();
  const auto attacks =
      std::ranges::count_if(actions, [](const Node& action) { return action.has("to_hit"); });
  const auto ranged =
      std::ranges::count(actions, Node("ranged"), [](const Node& action) { return action["reach"]; });
  const bool is_caster = monster["spellcasting"].has("spells") && !monster.has("multiattack");
  return is_caster || (attacks > 0 && ranged == attacks) ? "back" : "";
}

}  // namespace

void name_unused(const StatBlock& block, std::initializer_list<Field> fields, Omissions& omissions) {
  for (const Field field : fields) {
    if (!block[field].empty())
      omissions.major.push_back(fmt::format("{}: {}", names_in(EnumSet{field}), block[field]));
  }
}

void read_defences(const StatBlock& block, Node& creature, Omissions& omissions) {
  static const Pattern kSave(R"(\b(<ability>)[ :.]{0,3}([-+]? ?\d{1,2})\b)");
  static const Pattern kFiller("[^a-z0-9]|none");
  const Scores scores = scores_of(block);
  Scores saves = block.saves;
  for (const Match& save : kSave.find_all(block[Field::saves]))
    saves[*ability_named(save[1])] = whole_number(save[2]);
  for (const Ability ability : values_of<Ability>) {
    const std::optional<int> score = scores[ability];
    if (score && !saves[ability]) saves[ability] = modifier(*score);
    const bool goes_without_saying =
        score && saves[ability] == modifier(std::clamp(*score, 1, kHighestScore));
    if (saves[ability] && !goes_without_saying)
      table_in(creature, "saves").set(abbreviation(ability), *saves[ability]);
  }
  if (!kFiller.replace(kSave.replace(block[Field::saves], ""), "").empty()) {
    omissions.major.push_back("some of the saves " + input::in_quotes(block[Field::saves]));
  }
  for (const Field field : {Field::resistances, Field::immunities, Field::vulnerabilities}) {
    set_text(creature, name_of(field), defence_text(defence_in(block, field, omissions)));
  }
  defence_in(block, Field::condition_immunities, omissions);
  // In 2024, conditions stand among the other immunities.
  set_text(creature, "condition_immunities",
           names_in(conditions_in(block[Field::condition_immunities] + ';' + block[Field::immunities])));
}

Node monster_of(const StatBlock& block, Omissions& omissions) {
  const std::optional<int> hp = hit_points_of(block);
  const std::optional<int> ac = armor_class_of(block, omissions);
  if (!hp || !ac) throw input::BadInput(hp ? "it has no armor class" : "it has no hit points");
  const Scores scores = scores_of(block);

  Node monster = Node::table({{"name", block[Field::name]}});
  if (Node challenge = challenge_of(block); challenge.is_nothing()) {
    omissions.minor.emplace_back("no challenge rating is given");
  } else {
    monster.set("challenge", std::move(challenge));
  }
  read_kind(block, monster, omissions);
  monster.set("hp", *hp);
  monster.set("ac", *ac);
  const Node known_scores = to_node(scores, omissions);
  if (!known_scores.is_nothing()) monster.set("scores", known_scores);
  if (!known_scores.is_list()) omissions.minor.emplace_back("ability scores that are not given count as 10");
  const std::optional<int> initiative = number_in(block, Field::initiative);
  if (initiative && *initiative != modifier(scores[Ability::dexterity].value_or(10)))
    monster.set("initiative", *initiative);
  read_defences(block, monster, omissions);
  if (wears_metal(block)) monster.set("metal_armor", true);
  const std::optional<bool> morale = yes_or_no(block[Field::morale]);
  if (morale.value_or(may_lose_heart(monster))) monster.set("morale", true);
  if (!morale) name_unused(block, {Field::morale}, omissions);
  read_movement(block, monster, omissions);
  read_senses_and_skills(block, scores, monster);
  read_repertoire(block, scores, monster, omissions);
  set_text(monster, "rank", rank_of(block, monster));
  name_unused(block,
              {Field::spells, Field::weapons, Field::magic_weapons, Field::fighting_style, Field::feats,
               Field::items, Field::potions, Field::count},
              omissions);
  if (!monster.has("actions") && !monster.has("spellcasting"))
    omissions.major.emplace_back("it has no action that is understood, and will do nothing");
  return monster;
}

}  // namespace respite::importing
