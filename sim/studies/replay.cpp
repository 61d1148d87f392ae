#include "sim/studies/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "sim/story/chronicle.hpp"
#include "sim/story/words.hpp"

namespace respite::studies {
namespace {

using story::Kind;
using story::Parting;
using story::Place;

/// Shared evenly among the rule sets.
constexpr std::size_t kMaxLinesInAll = 400'000;

struct Told {
  std::string verdict;
  story::Telling telling;
  std::vector<std::string> endings;
  std::optional<Parting> parting;
};

std::string verdict(const expedition::Outcome& outcome) {
  constexpr EnumMap<expedition::Fate, std::string_view> kFates{
      {"completes the expedition", "reaches the end without winning its last fight", "is wiped out",
       "goes home", "runs out of time"}};
  std::string text = fmt::format("The party {}, with ", kFates[outcome.fate]);
  if (const expedition::Progress& progress = outcome.progress; progress.fights > 0)
    text +=
        fmt::format("{} of {} won and ", progress.won, story::counted(progress.fights, "fight", "fights"));
  const auto dead = std::ranges::count(outcome.members, false, &expedition::MemberState::alive);
  text += dead == 0 ? "nobody dead" : fmt::format("{} of {} dead", dead, outcome.members.size());
  if (const auto raised = std::ssize(outcome.deaths) - dead; raised > 0)
    text += fmt::format(" ({} undone)", story::counted(static_cast<int>(raised), "death", "deaths"));
  return text + ".";
}

std::string ending(const std::string& name, const expedition::MemberState& state) {
  if (!state.alive) return fmt::format("At the end, {} is dead.", name);
  std::string text = fmt::format("At the end, {} has {} of {} hit points", name, state.hp, state.max_hp);
  if (state.max_hp != state.original_max_hp) text += fmt::format(" (originally {})", state.original_max_hp);
  text += fmt::format(" and {} of {} hit dice", state.hit_dice_left, state.hit_dice);
  if (state.exhaustion > 0) text += fmt::format(", with exhaustion {}", state.exhaustion);
  return text + ".";
}

Told tell(const scenario::Plan& plan, std::uint64_t seed, std::uint64_t trial, std::size_t most_lines,
          const std::atomic<bool>* abandon) {
  expedition::Expedition expedition(plan, abandon);
  story::Chronicle chronicle(expedition.world(), std::min(most_lines, story::kMaxLines));
  const expedition::Outcome& outcome = expedition.play(seed, trial, &chronicle);
  if (abandon != nullptr && *abandon) return {};
  Told told{.verdict = verdict(outcome), .telling = chronicle.finish()};
  for (std::size_t i = 0; i < plan.party.size(); ++i)
    told.endings.push_back(ending(plan.party[i].name, outcome.members[i]));
  return told;
}

/// Each story parts from the baseline's, and that from the first of them to leave it.
void find_partings(std::vector<Told>& stories, const std::vector<scenario::Plan>& plans) {
  std::vector<std::string> names;
  for (const scenario::Member& member : plans.front().party) names.push_back(member.name);
  Told& baseline = stories.front();
  for (std::size_t i = 1; i < stories.size(); ++i) {
    std::optional<Parting>& parting = stories[i].parting;
    parting = story::first_difference({plans.front().rules, baseline.telling.beats},
                                      {plans[i].rules, stories[i].telling.beats}, names);
    if (parting && (!baseline.parting || parting->beat < baseline.parting->beat)) baseline.parting = parting;
  }
}

void add_rows(reports::Table& table, std::uint64_t trial, const std::string& rules, const Told& told) {
  std::size_t count = 0;
  const auto add = [&](const std::string& text, const Place& place, bool parted = false) {
    const auto number = [](int value) { return value == 0 ? reports::Cell() : reports::Cell(value); };
    table.add({trial, rules, ++count, text, parted, number(place.day), number(place.fight),
               name_of(place.kind), place.mark == story::Mark::none ? "" : name_of(place.mark)});
  };
  const story::Telling& telling = told.telling;
  add(told.verdict, {.kind = Kind::outcome});
  for (std::size_t line = 0; line <= telling.lines.size(); ++line) {
    if (told.parting && telling.beats[told.parting->beat].line == line) {
      // It closes what brought it about.
      const Place before = line > 0 ? telling.places[line - 1] : Place{};
      add(told.parting->text, {before.day, before.fight, Kind::key}, true);
    }
    if (line < telling.lines.size()) add(telling.lines[line], telling.places[line]);
  }
  for (const std::string& text : told.endings) add(text, {.kind = Kind::outcome});
}

}  // namespace

Findings replay(const Subject& subject, std::uint64_t trial, const std::atomic<bool>* abandon,
                std::uint64_t fight) {
  const std::vector<scenario::Plan>& plans = subject.plans();
  std::vector<Told> stories;
  int fights = 0;
  for (const scenario::Plan& plan : plans) {
    stories.push_back(tell(plan, subject.seed(), trial, kMaxLinesInAll / plans.size(), abandon));
    fights = std::max(fights, stories.back().telling.fights);
  }
  if (abandon != nullptr && *abandon) return {.interrupted = true};
  if (fight != kEveryFight && fight > static_cast<std::uint64_t>(fights)) {
    throw input::BadInput(input::Place("--fight"),
                          fmt::format("there is no fight {}: the replay of trial {} tells {}", fight, trial,
                                      story::counted(fights, "fight", "fights")));
  }
  find_partings(stories, plans);

  Findings findings{.trials = 1};
  if (fight != 0) findings.notes.set("fight", fight == kEveryFight ? "all" : fmt::to_string(fight));
  reports::Table& table = findings.tables["replay"] = {"trial", "rules", "line", "text", "parted",
                                                       "day",   "fight", "kind", "mark"};
  for (std::size_t i = 0; i < stories.size(); ++i) add_rows(table, trial, plans[i].rules, stories[i]);
  return findings;
}

}  // namespace respite::studies
