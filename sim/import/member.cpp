// A party member: by class where the class is built in, and otherwise written out.
#include <fmt/core.h>

#include <algorithm>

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
};

// "Fighter 3 / Wizard 2", "Level 5 Cleric", "Life Cleric". The class with most levels comes first.
std::vector<ClassLevels> classes_in(std::string_view text) {
  static const Pattern kLevel(R"((?:level |lvl )?(\d{1,3})(?:(?:st|nd|rd|th)[ -]level)?)");
  static const Pattern kWord(R"([^ ()]+)");
  std::vector<ClassLevels> classes;
  for (const std::string_view part : items_in(text)) {
    ClassLevels& entry = classes.emplace_back();
    entry.name = input::trim(kLevel.replace(part, ""));
    if (const Match level = kLevel.find(part)) entry.levels = whole_number(level[1]);
    for (const Match& word : kWord.find_all(entry.name)) {
      if (entry.file == nullptr) entry.file = input::find_builtin("classes", word[0]);
    }
  }
  std::ranges::stable_sort(classes, std::greater{}, &ClassLevels::levels);
  return classes;
}

// "Variant Human" is a human, "Elf, High" a high elf, and "Dwarf" the one dwarf that is built in.
void read_race(const std::string& listed, Node& member, Omissions& omissions) {
  static const Pattern kLineage(R"(([^,(]+?)(?:, | \()([^,()]+)\)?$)");
  const Match lineage = kLineage.at_start(listed);
  const std::string typed = lineage ? fmt::format("{} {}", lineage[2], lineage[1]) : listed;
  const std::string wanted = '-' + input::canonical(typed) + '-';
  std::string nearest;
  for (const std::string& race : input::builtin_names("races")) {
    const bool is_half = race.starts_with("half-");
    const std::string people = is_half ? race : race.substr(race.rfind('-') + 1);
    if (wanted.find('-' + people + '-') != std::string::npos && (nearest.empty() || is_half)) nearest = race;
  }
  set_text(member, "race", nearest);
  if (typed.empty() || input::same_name(typed, nearest)) return;
  omissions.minor.push_back(fmt::format("the race {} (played as {})", input::in_quotes(typed),
                                        nearest.empty() ? "human" : nearest));
}

// A built-in class has whichever fighting style suits its weapons. A real character has only its own.
void read_styles(const StatBlock& block, const Node& character_class, Node& member, Omissions& omissions) {
  if (block[Field::fighting_style].empty()) return;
  const std::vector<std::string_view> own = items_in(block[Field::fighting_style]);
  const auto has = [&character_class](std::string_view style) {
    return std::ranges::any_of(character_class["features"].items(), [style](const Node& feature) {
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
  const Node character_class = classes.front().file->parse();
  const std::string subclass = input::fold(input::to_string(character_class["subclass"]));
  if (classes.size() > 1) {
    omissions.major.push_back(fmt::format("multiclassing: {} is played as a {} of the whole level",
                                          input::in_quotes(block[Field::character_class]),
                                          classes.front().file->name()));
  }
  const std::string own = input::fold(block[Field::subclass]);
  if (own.find(subclass) == std::string::npos && subclass.find(own) == std::string::npos) {
    omissions.major.push_back(
        fmt::format("the subclass {} (played as {})", input::in_quotes(block[Field::subclass]), subclass));
  }
  if (!input::same_name(classes.front().name, classes.front().file->name())) {
    omissions.minor.push_back(fmt::format("{} is played as a {} ({})", input::in_quotes(classes.front().name),
                                          classes.front().file->name(), subclass));
  }
  read_race(block[Field::race], member, omissions);
  read_arms(block, member, omissions);
  read_armor(block, member, omissions);
  read_styles(block, character_class, member, omissions);
  std::vector<std::string> unknown;
  const std::vector<std::string> spells = known_spells(block[Field::spells], unknown);
  if (!character_class.has("magic")) {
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
  const std::vector<ClassLevels> classes = classes_in(block[Field::character_class]);
  const bool by_class = !classes.empty() && classes.front().file != nullptr;
  const Scores scores = scores_of(block);
  Node member = Node::table();
  set_text(member, "name", block[Field::name]);
  if (by_class) member.set("class", classes.front().file->name());
  member.set("level", level_of(block, classes));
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
  read_hit_dice(block, member);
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
  read_supplies(block, member);
  read_defences(block, member, omissions);
  StatBlock armed = block;
  for (const Weapon& weapon : block.weapons) {
    if (weapon.attack && !member.has("weapons")) armed.entries.push_back(*weapon.attack);
  }
  read_repertoire(armed, scores, member, omissions);
  if (!block[Field::feats].empty()) omissions.major.push_back("feats and items: " + block[Field::feats]);
  return member;
}

}  // namespace respite::importing
