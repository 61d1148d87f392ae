#include "sim/content/characters/classes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "sim/content/editions.hpp"
#include "sim/content/phrases.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr std::size_t kMostClasses = 12;

Priorities parse_priorities(const Node& node) {
  Priorities order;
  for (const Node& name : input::Choices::parts(node)) order.push_back(parse_ability(name.text()));
  return completed(order);
}

/// "paladin 3", "3 paladin", "Paladin (3)" or "paladin".
ClassLevels parse_class(std::string_view text) {
  const std::size_t first = std::min(text.find_first_of(input::kDigits), text.size());
  const std::size_t end = std::min(text.find_first_not_of(input::kDigits, first), text.size());
  std::string name = std::string(text.substr(0, first)).append(text.substr(end));
  if (first < end && name.ends_with("()")) name.resize(name.size() - 2);
  ClassLevels one{std::string(input::trim(name))};
  std::from_chars(text.data() + first, text.data() + end, one.levels);
  if (first < end && (one.levels < 1 || one.levels > kMaxLevel))
    throw input::BadInput(
        fmt::format("{} is not of a level from 1 to {}", input::in_quotes(text), kMaxLevel));
  return one;
}

int sum_of(const std::vector<ClassLevels>& classes) {
  int sum = 0;
  for (const ClassLevels& each : classes) sum += each.levels;
  return sum;
}

}  // namespace

std::size_t hit_die_position(int sides) {
  const auto found = std::ranges::find(HitDice::kSides, sides);
  if (found == HitDice::kSides.end())
    throw input::BadInput(fmt::format("a hit die is a d4, d6, d8, d10, d12 or d20, not a d{}", sides));
  return static_cast<std::size_t>(found - HitDice::kSides.begin());
}

int parse_hit_die(const Node& node) {
  const Roll die = input::parse_roll(input::to_string(node));
  const bool bare_number = die.count == 0;
  if (!bare_number && (die.count != 1 || die.bonus != 0)) node.refuse(R"(one die, such as "d10")");
  return HitDice::kSides.at(hit_die_position(bare_number ? die.bonus : die.sides));
}

void describe(Fields& fields, CharacterClass& character_class) {
  fields.required("name", character_class.name, "What it is called.");
  fields.optional("subclass", character_class.subclass, "Its usual subclass.", input::Raw{phrase_schema()});
  fields.optional("background", character_class.background, "Its usual background.",
                  input::Raw{phrase_schema()});
  fields.required("hit_die", character_class.hit_die, R"(Such as "d10".)", input::Parsed{parse_hit_die});
  fields.required("priorities", character_class.priorities, "Abilities, the most wanted first.",
                  input::Parsed{parse_priorities});
  if (!character_class.priorities.empty())
    character_class.prerequisite.sets = {character_class.priorities.front()};
  describe(fields, character_class.prerequisite);
  fields.optional("increases_at", character_class.increases_at, "The levels that raise ability scores.",
                  input::ListOf{Integer{1, kMaxLevel}, std::size_t{kMaxLevel}});
  fields.optional("saves", character_class.saves, "Saves it is proficient in.", Phrase{parse_abilities});
  fields.optional("skills", character_class.skills, "Skills it is proficient in.");
  fields.optional("gear", character_class.gear, "What it carries and where it stands.");
  describe_casting(fields, character_class.ability, character_class.magic);
  fields.optional("features", character_class.features, "What it gains, by level.", feature_list(fields));
  describe(fields, character_class.left_out);
}

const Node* own_class(std::string_view name, const Handbook& handbook) {
  const auto own = std::ranges::find_if(handbook.classes, [&](const Node& each) {
    return each["name"].is_text() && input::same_name(each["name"].text(), name);
  });
  return own != handbook.classes.end() ? &*own : nullptr;
}

Node class_document(std::string_view name, const Handbook& handbook, const input::Place& beside) {
  if (const Node* const own = own_class(name, handbook)) return *own;
  if (const Node* const builtin = find_content("classes", name, handbook.glossary.edition)) return *builtin;
  if (name.find('.') != std::string_view::npos) return input::load_document("classes", name, "class", beside);
  std::vector<std::string> known = input::builtin_names("classes");
  for (const Node& own : handbook.classes) known.push_back(input::to_string(own["name"]));
  throw input::BadInput(input::unknown("class", name, known));
}

std::vector<ClassLevels> parse_classes(std::string_view text) {
  if (text.find('.') != std::string_view::npos) return {{std::string(text)}};
  std::string parts(text);
  std::ranges::replace_if(
      parts, [](char letter) { return letter == ',' || letter == '+' || letter == '&'; }, '/');
  std::vector<ClassLevels> classes;
  for (const std::string_view part : input::split(parts, '/')) classes.push_back(parse_class(part));
  const auto open = std::ranges::count(classes, 0, &ClassLevels::levels);
  if (open > 1 || classes.size() > kMostClasses) {
    throw input::BadInput(fmt::format(
        R"({} needs a level for each class but one, as in "paladin 3 / warlock 2", and at most {} classes)",
        input::in_quotes(text), kMostClasses));
  }
  if (sum_of(classes) + open > kMaxLevel)
    throw input::BadInput(fmt::format("{} comes to more than {} levels", input::in_quotes(text), kMaxLevel));
  return classes;
}

std::optional<int> level_by_classes(const Node& entry) {
  std::vector<ClassLevels> classes;
  input::Problems().attempt({}, [&] { classes = parse_classes(input::to_string(entry["class"])); });
  if (classes.empty() || std::ranges::count(classes, 0, &ClassLevels::levels) > 0) return {};
  return sum_of(classes);
}

std::vector<int> levels_at(const std::vector<ClassLevels>& classes, int level) {
  const int more = std::max(level - sum_of(classes), 0);
  const bool any_open = std::ranges::count(classes, 0, &ClassLevels::levels) > 0;
  std::vector<int> levels;
  for (const ClassLevels& each : classes) {
    const bool grows = any_open ? each.levels == 0 : &each == &classes.back();
    levels.push_back(std::min(std::max(each.levels + (grows ? more : 0), 1), level));
    level -= levels.back();
  }
  return levels;
}

Node class_schema() { return input::schema_of<CharacterClass>("Respite class"); }

}  // namespace respite::content
