#include "sim/content/characters/origins.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/content/editions.hpp"
#include "sim/content/phrases.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr std::array kStandardArray{15, 14, 13, 12, 10, 8};
constexpr int kHighestScore = 20;

std::vector<Ability> parse_priorities(const Node& node) {
  std::vector<Ability> order;
  const auto append = [&](Ability ability) {
    if (std::ranges::count(order, ability) == 0) order.push_back(ability);
  };
  for (const Node& name : input::Choices::parts(node)) append(parse_ability(name.text()));
  for (const Ability ability : values_of<Ability>) append(ability);
  return order;
}

/// Two points. The first goes to the best ability below 20; the second to the best that it would raise to a
/// higher modifier, or else after the first.
void improve(AbilityNumbers& scores, const std::vector<Ability>& priorities) {
  const auto raise_first = [&](const auto& wanted) {
    const auto found = std::ranges::find_if(priorities, [&](Ability ability) {
      return scores[ability] < kHighestScore && wanted(scores[ability]);
    });
    if (found != priorities.end()) ++scores[*found];
    return found != priorities.end();
  };
  const auto any = [](int /*score*/) { return true; };
  raise_first(any);
  if (!raise_first([](int score) { return score % 2 == 1; })) raise_first(any);
}

/// Says what to write for "paladin 3 / warlock 2" or "fighter 5", which would otherwise be taken for a file.
void refuse_more_than_a_class(std::string_view text, const std::vector<std::string>& classes) {
  if (text.find('.') != std::string_view::npos) return;
  std::string words(text);
  std::ranges::replace_if(
      words,
      [](char letter) { return std::string_view("/,+&()0123456789").find(letter) != std::string_view::npos; },
      ' ');
  const auto named = std::ranges::count_if(input::split(words, ' '), [&](std::string_view word) {
    return input::find_name(word, classes).has_value();
  });
  if (named > 1) {
    throw input::BadInput(
        input::in_quotes(text) +
        R"( is more than one class, and multiclassing is not simulated; give the main class, )"
        R"(the whole level, and the dice as in hit_dice = "3d10 + 2d8")");
  }
  if (text.find_first_of("0123456789") != std::string_view::npos && input::find_name(words, classes))
    throw input::BadInput(input::in_quotes(text) + " has a level in it; give that as level");
}

}  // namespace

std::size_t hit_die_position(int sides) {
  const auto* const found = std::ranges::find(HitDice::kSides, sides);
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
  fields.optional("subclass", character_class.subclass, "The subclass that its features include.");
  fields.required("hit_die", character_class.hit_die, R"(Such as "d10".)", input::Parsed{parse_hit_die});
  fields.required("priorities", character_class.priorities, "Abilities, the most wanted first.",
                  input::Parsed{parse_priorities});
  fields.optional("increases_at", character_class.increases_at, "The levels that raise ability scores.",
                  input::ListOf{Integer{1, kMaxLevel}, std::size_t{kMaxLevel}});
  fields.optional("saves", character_class.saves, "Saves it is proficient in.", Phrase{parse_abilities});
  fields.optional("skills", character_class.skills, "Skills it is proficient in.");
  fields.optional("ability", character_class.ability, "The ability behind its DCs and spells.", OneAbility{});
  fields.optional("gear", character_class.gear, "What it carries and where it stands.");
  fields.optional("magic", character_class.magic, "Its slots and spells.",
                  input::Raw{fields.reading() ? Node() : Fields().schema(Magic{})});
  if (fields.has("magic") && !fields.has("ability")) fields.problem("magic", "needs an ability");
  fields.optional("features", character_class.features, "What it gains, by level.", feature_list(fields));
  describe(fields, character_class.left_out);
}

void describe(Fields& fields, Race& race) {
  fields.required("name", race.name, "What it is called.");
  fields.optional("size", race.size, "Its size.");
  fields.optional("free_increases", race.free_increases, "Other scores of its choice that rise by 1.",
                  Integer{0, 6});
  fields.optional("features", race.features, "What it gives.", feature_list(fields));
  describe(fields, race.left_out);
}

Node class_document(std::string_view name, const Handbook& handbook, const input::Place& beside) {
  std::vector<std::string> known = input::builtin_names("classes");
  for (const Node& own : handbook.classes) {
    if (!own["name"].is_text()) continue;
    if (input::same_name(own["name"].text(), name)) return own;
    known.push_back(own["name"].text());
  }
  refuse_more_than_a_class(name, known);
  if (const Node* const builtin = find_content("classes", name, handbook.glossary.edition)) return *builtin;
  if (name.find_first_of("./") == std::string_view::npos)
    throw input::BadInput(input::unknown("class", name, known));
  return input::load_document("classes", name, "class", beside);
}

Node race_document(std::string_view name, const input::Place& beside) {
  const std::string last_word = "-" + input::canonical(name);
  for (const input::BuiltinFile& file : input::builtin_files("races")) {
    // A half-elf is no kind of elf.
    if (file.name().ends_with(last_word) && !file.name().starts_with("half-")) return file.parse();
  }
  return input::load_document("races", name, "race", beside);
}

AbilityNumbers standard_scores(const CharacterClass& character_class, int level, const AbilityNumbers& racial,
                               int free_increases) {
  AbilityNumbers scores;
  for (std::size_t place = 0; place < character_class.priorities.size(); ++place) {
    const Ability ability = character_class.priorities[place];
    scores[ability] = kStandardArray.at(place) + racial[ability];
    if (racial[ability] == 0 && free_increases-- > 0) ++scores[ability];
  }
  for (const int gained_at : character_class.increases_at) {
    if (gained_at <= level) improve(scores, character_class.priorities);
  }
  return scores;
}

}  // namespace respite::content
