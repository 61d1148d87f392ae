#include "sim/content/characters/scores.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/content/phrases.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr std::array kStandardArray{15, 14, 13, 12, 10, 8};
constexpr int kPrerequisiteScore = 13;

/// "dex, wis" asks for both, and "str or dex" for either.
std::vector<Abilities> parse_sets(const Node& node) {
  std::vector<Abilities> sets;
  for (const Node& part : input::Choices::parts(node)) {
    Abilities& set = sets.emplace_back();
    for (const std::string_view word : input::split(part.text(), ' ')) {
      if (!word.empty() && !input::same_name(word, "or")) set |= parse_ability(word);
    }
  }
  return sets;
}

}  // namespace

Priorities completed(Priorities first, const Priorities& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  first.insert(first.end(), values_of<Ability>.begin(), values_of<Ability>.end());
  Priorities order;
  for (const Ability ability : first) {
    if (std::ranges::count(order, ability) == 0) order.push_back(ability);
  }
  return order;
}

std::string Prerequisite::unmet_by(const AbilityNumbers& scores) const {
  for (const Abilities set : sets) {
    std::string names;
    bool met = false;
    for (const Ability ability : values_of<Ability>) {
      if (!set.has(ability)) continue;
      met |= scores[ability] >= kPrerequisiteScore;
      names.append(names.empty() ? "" : " or ").append(name_of(ability));
    }
    if (!met) return names;
  }
  return {};
}

void describe(Fields& fields, Prerequisite& prerequisite) {
  fields.optional("prerequisite", prerequisite.sets,
                  R"(Scores that must be 13: "dex, wis", or "str or dex".)",
                  input::Parsed{parse_sets, phrase_schema()});
}

void describe(Fields& fields, Raise& raise) {
  fields.shorthand("among");
  fields.optional("among", raise.among, "The abilities to choose from; any by default.",
                  Phrase{parse_abilities});
  fields.optional("by", raise.by, "Points for each ability chosen: [2, 1].",
                  input::ListOf{Integer{1, 10}, count_of<Ability>});
  fields.optional("up_to", raise.up_to, "The highest score that it gives.", Integer{1, 30});
}

AbilityNumbers standard_scores(const Priorities& order, const AbilityNumbers& racial, int free_increases) {
  AbilityNumbers scores;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const Ability ability = order[place];
    scores[ability] = kStandardArray.at(place) + racial[ability];
    if (racial[ability] == 0 && free_increases-- > 0) ++scores[ability];
  }
  return scores;
}

void raise_scores(AbilityNumbers& scores, const Raise& raise, const Priorities& priorities) {
  Abilities raised;
  for (int points : raise.by) {
    for (const Ability ability : priorities) {
      if (raised.has(ability) || (!raise.among.empty() && !raise.among.has(ability))) continue;
      const int more = std::clamp(raise.up_to - scores[ability], 0, points);
      if (more > 0) raised |= ability;
      scores[ability] += more;
      points -= more;
    }
  }
}

void improve(AbilityNumbers& scores, const Priorities& priorities) {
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

}  // namespace respite::content
