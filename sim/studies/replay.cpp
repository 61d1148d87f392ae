#include "sim/studies/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/story/story.hpp"

namespace respite::studies {
namespace {

using Lines = std::vector<std::string>;

/// Shared evenly among the rule sets.
constexpr std::size_t kMaxLinesInAll = 400'000;

std::string ending(const std::string& name, const expedition::MemberState& state) {
  if (!state.alive) return fmt::format("At the end, {} is dead.", name);
  std::string text = fmt::format("At the end, {} has {} of {} hit points", name, state.hp, state.max_hp);
  if (state.max_hp != state.original_max_hp) text += fmt::format(" (originally {})", state.original_max_hp);
  text += fmt::format(" and {} of {} hit dice", state.hit_dice_left, state.hit_dice);
  if (state.exhaustion > 0) text += fmt::format(", with exhaustion {}", state.exhaustion);
  return text + ".";
}

Lines tell(const scenario::Plan& plan, std::uint64_t seed, std::uint64_t trial, std::size_t most_lines,
           const std::atomic<bool>* abandon) {
  story::Story story(std::min(most_lines, story::kMaxLines));
  expedition::Expedition expedition(plan, abandon);
  const expedition::Outcome& outcome = expedition.play(seed, trial, &story);
  if (abandon != nullptr && *abandon) return {};
  for (std::size_t i = 0; i < plan.party.size(); ++i)
    story.lines.push_back(ending(plan.party[i].name, outcome.members[i]));
  return std::move(story.lines);
}

std::size_t lines_in_common(const Lines& a, const Lines& b) {
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

}  // namespace

Findings replay(const Subject& subject, std::uint64_t trial, const std::atomic<bool>* abandon) {
  std::vector<Lines> stories;
  for (const scenario::Plan& plan : subject.plans())
    stories.push_back(tell(plan, subject.seed(), trial, kMaxLinesInAll / subject.plans().size(), abandon));
  if (abandon != nullptr && *abandon) return {.interrupted = true};

  // Each story parts from the baseline's, and that from the first of them to leave it.
  std::vector<std::size_t> parts_at{stories[0].size()};
  for (std::size_t i = 1; i < stories.size(); ++i)
    parts_at.push_back(lines_in_common(stories[i], stories[0]));
  parts_at[0] = std::ranges::min(parts_at);

  reports::Table table{"trial", "rules", "line", "text", "parted"};
  for (std::size_t i = 0; i < stories.size(); ++i) {
    for (std::size_t line = 0; line < stories[i].size(); ++line) {
      table.add({trial, subject.plans()[i].rules, line + 1, stories[i][line], line == parts_at[i]});
    }
  }
  Findings findings{.trials = 1};
  findings.tables["replay"] = std::move(table);
  return findings;
}

}  // namespace respite::studies
