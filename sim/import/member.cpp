// A party member: by class where the class is built in, and otherwise written out.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "sim/content/editions.hpp"
#include "sim/import/choices.hpp"
#include "sim/import/creatures.hpp"
#include "sim/import/figures.hpp"
#include "sim/import/gear.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/prose/repertoire.hpp"
#include "sim/import/prose/spells.hpp"
#include "sim/import/words.hpp"
#include "sim/input/builtin.hpp"

namespace respite::importing {
namespace {

using input::Node;

struct ClassLevels {
  std::string name;
  int levels = 0;  ///< 0 if the level is given apart.
  const input::BuiltinFile* file = nullptr;
  std::string subclass;  ///< The other words of its name.
};

// "Fighter 3 / Wizard 2", "Level 5 Cleric", "Life Cleric".
std::vector<ClassLevels> classes_in(std::string_view text) {
  static const Pattern kLevel(R"((?:level |lvl )?(\d{1,3})(?:(?:st|nd|rd|th)[ -]level)?)");
  static const Pattern kWord(R"([^ ()]+)");
  std::vector<ClassLevels> classes;
  for (const std::string_view part : items_in(text)) {
    ClassLevels& entry = classes.emplace_back();
    entry.name = input::trim(kLevel.replace(part, ""));
    if (const Match level = kLevel.find(part)) entry.levels = whole_number(level[1]);
    for (const Match& word : kWord.find_all(entry.name)) {
      const input::BuiltinFile* const file = input::find_builtin("classes", word[0]);
      if (entry.file == nullptr && file != nullptr) {
        entry.file = file;
      } else {
        entry.subclass.append(entry.subclass.empty() ? "" : " ").append(word[0]);
      }
    }
  }
  return classes;
}

// If one of them is not built in or has no level, that with most levels stands for all.
void read_classes(const StatBlock& block, std::vector<ClassLevels>& classes, Node& member,
                  Omissions& omissions) {
  const auto is_whole = [](const ClassLevels& each) { return each.file != nullptr && each.levels > 0; };
  if (classes.size() > 1 && std::ranges::all_of(classes, is_whole)) {
    std::string text;
    for (const ClassLevels& each : classes)
      text += fmt::format("{}{} {}", text.empty() ? "" : " / ", each.file->name, each.levels);
    member.set("class", text);
    return;
  }
  std::ranges::stable_sort(classes, std::greater{}, &ClassLevels::levels);
  if (classes.empty() || classes.front().file == nullptr) return;
  member.set("class", classes.front().file->name);
  if (classes.size() > 1) {
    omissions.major.push_back(fmt::format("multiclassing: {} is played as a {} of the whole level",
                                          input::in_quotes(block[Field::character_class]),
                                          classes.front().file->name));
  }
  classes.resize(1);
}

// A built-in class has whichever fighting style suits its weapons. A real character has only its own.
void read_styles(const StatBlock& block, const std::vector<Node>& features, Node& member,
                 Omissions& omissions) {
  if (block[Field::fighting_style].empty()) return;
  const std::vector<std::string_view> own = items_in(block[Field::fighting_style]);
  const auto has = [&features](std::string_view style) {
    return std::ranges::any_of(features, [style](const Node& feature) {
      return input::same_name(input::to_string(feature["name"]), style);
    });
  };
  Node without;
  for (const std::string_view style : {"archery", "dueling", "great weapon fighting"}) {
    const bool is_own =
        std::ranges::any_of(own, [style](std::string_view name) { return input::same_name(name, style); });
    if (has(style) && !is_own) without.push_back(style);
  }
  if (without.is_list()) member.set("without", std::move(without));
  for (const std::string_view style : own) {
    const bool counted =
        input::same_name(style, "defense") ? member.has("ac") : has(style) || yes_or_no(style) == false;
    if (!counted) omissions.major.push_back("the fighting style " + input::in_quotes(style));
  }
}

void read_by_class(const StatBlock& block, const std::vector<ClassLevels>& classes, Node& member,
                   Omissions& omissions) {
  std::vector<Node> features;
  bool casts = false;
  for (const ClassLevels& each : classes) {
    const Node& character_class = *content::find_content("classes", each.file->name, Edition::of_2014);
    std::ranges::copy(character_class["features"].items(), std::back_inserter(features));
    casts |= character_class.has("magic");
  }
  read_arms(block, member, omissions);
  read_armor(block, member, omissions);
  // Those of 2024 are feats.
  if (content::edition_of(member, Edition::of_2014) == Edition::of_2014)
    read_styles(block, features, member, omissions);
  std::vector<std::string> unknown;
  const std::vector<std::string> spells = known_spells(block[Field::spells], unknown);
  if (!casts) {
    unknown.insert(unknown.end(), spells.begin(), spells.end());
  } else if (!block[Field::spells].empty()) {
    member.set("spells", Node::list({spells.begin(), spells.end()}));
  }
  if (!unknown.empty()) omissions.major.push_back("spells: " + joined(unknown));
}

void read_hit_dice(const StatBlock& block, Node& member) {
  static const Pattern kOneDie(R"(1?d?(\d{1,2})$)");
  const std::string& dice = block[Field::hit_dice];
  if (const Match die = kOneDie.at_start(dice)) {
    member.set("hit_die", fmt::format("d{}", die[1]));
  } else {
    set_text(member, "hit_dice", input::fold(dice));
  }
}

int level_of(const StatBlock& block, const std::vector<ClassLevels>& classes) {
  int sum = 0;
  for (const ClassLevels& entry : classes) sum += entry.levels;
  const std::optional<int> level = number_in(block, Field::level);
  if (!level && sum == 0) throw input::BadInput("it has no level");
  if (level && sum != 0 && sum != *level) {
    throw input::BadInput(fmt::format("its level is {}, but its classes add up to {}", *level, sum));
  }
  return level.value_or(sum);
}

}  // namespace

Node member_of(const StatBlock& block, Omissions& omissions) {
  std::vector<ClassLevels> classes = classes_in(block[Field::character_class]);
  const Scores scores = scores_of(block);
  Node member = Node::table();
  set_text(member, "name", block[Field::name]);
  read_edition(block, member);
  const int level = level_of(block, classes);
  read_classes(block, classes, member, omissions);
  const bool by_class = member.has("class");
  member.set("level", level);
  if (const Node known = to_node(scores, omissions); !known.is_nothing()) member.set("scores", known);
  const Speeds speeds = speeds_of(block, omissions);
  if (speeds[Gait::fly] > 0) omissions.major.emplace_back("its flight");
  for (const auto& [key, figure] : {std::pair{"count", number_in(block, Field::count)},
                                    {"hp", hit_points_of(block)},
                                    {"ac", armor_class_of(block, omissions)},
                                    {"initiative", number_in(block, Field::initiative)},
                                    {"speed", speeds[Gait::walk]}}) {
    if (figure) member.set(key, *figure);
  }
  if (!by_class || classes.size() == 1) read_hit_dice(block, member);
  set_text(member, "rank", input::fold(block[Field::rank]));

  if (by_class) {
    read_by_class(block, classes, member, omissions);
  } else if (!classes.empty()) {
    if (!member.has("hp") || !member.has("ac") || block[Field::hit_dice].empty()) {
      throw input::BadInput(input::unknown("class", classes.front().name, input::builtin_names("classes")));
    }
    omissions.major.push_back("the features and spells of the class " +
                              input::in_quotes(classes.front().name));
  }
  if (!by_class)
    name_unused(block, {Field::weapons, Field::magic_weapons, Field::fighting_style, Field::spells},
                omissions);
  if (!by_class && wears_metal(block)) member.set("metal_armor", true);
  name_unused(block, {Field::morale}, omissions);
  read_supplies(block, member);
  read_defences(block, member, omissions);
  StatBlock armed = block;
  for (const Weapon& weapon : block.weapons) {
    if (weapon.attack && !member.has("weapons")) armed.entries.push_back(*weapon.attack);
    if (!weapon.item.empty() && !member.has("weapons"))
      omissions.major.push_back("the powers of " + weapon.item);
  }
  read_repertoire(armed, scores, member, omissions);
  if (by_class && block[Field::subclass].empty()) {
    for (const ClassLevels& each : classes) armed.append(Field::subclass, each.subclass);
  }
  read_choices(armed, member, omissions);
  return member;
}

}  // namespace respite::importing
