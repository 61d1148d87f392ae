#include "reports/content/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

using Kind = StoryLine::Kind;

/// A story of no more lines than this is not worth folding.
constexpr std::size_t kShortStory = 60;

Kind kind_named(std::string_view name) {
  constexpr std::array<std::string_view, 6> kNames{"detail", "key", "state", "round", "fight", "day"};
  const auto found = std::ranges::find(kNames, name);
  return found == kNames.end() ? Kind::detail : static_cast<Kind>(found - kNames.begin());
}

/// Of the last of them.
std::string whereabouts(const std::vector<StoryLine>& lines) {
  const StoryLine& last = lines.back();
  if (last.day.empty()) return "";
  if (!last.fight.empty()) return fmt::format("on day {}, in fight {}", last.day, last.fight);
  for (auto line = lines.rbegin(); line != lines.rend() && line->day == last.day; ++line)
    if (!line->fight.empty()) return fmt::format("on day {}, after fight {}", last.day, line->fight);
  return "on day " + last.day;
}

/// Rule sets that end alike are named together.
Finding outcome_finding(const std::vector<Story>& told) {
  std::vector<std::pair<std::string, std::vector<std::string>>> endings;
  for (const Story& story : told) {
    if (story.outcome.empty()) continue;
    auto same =
        std::ranges::find(endings, story.outcome.front(), [](const auto& each) { return each.first; });
    if (same == endings.end()) same = endings.insert(same, {story.outcome.front(), {}});
    same->second.push_back(story.rules);
  }
  Finding finding;
  for (std::size_t i = 0; i < endings.size(); ++i) {
    auto& [text, rules] = endings[i];
    if (text.starts_with("The ")) text.front() = 't';
    std::string& part = i < 2 ? finding.claim : finding.evidence;
    part += fmt::format("{}Under {}, {}", part.empty() ? "" : " ",
                        rules.size() > 2 && endings.size() == 1 ? "every rule set" : listed(rules), text);
  }
  return finding;
}

Finding parting_finding(const std::vector<Story>& told) {
  Finding finding{fmt::format("Trial {} is told with no difference that matters.", told.front().trial)};
  for (const Story& story : told) {
    const auto mark = std::ranges::find(story.marks, "difference", &StoryMark::name);
    if (mark == story.marks.end()) continue;
    if (finding.evidence.empty())
      finding.claim = fmt::format("In trial {} the rule sets part ways{}{}.", story.trial,
                                  mark->where.empty() ? "" : " ", mark->where);
    const std::string& line = story.lines[mark->line].text;
    // Results of 0.1.0 have no outcome, and mark each story's own line in place of one that compares them.
    if (!story.outcome.empty()) return {finding.claim, line};
    finding.evidence += fmt::format("{}Under {}: “{}”", finding.evidence.empty() ? "" : " ", story.rules,
                                    line.substr(std::min(line.find_first_not_of(' '), line.size())));
  }
  return finding;
}

}  // namespace

const StoryMark* Story::mark_at(std::size_t line) const {
  const auto mark = std::ranges::lower_bound(marks, line, {}, &StoryMark::line);
  return mark == marks.end() || mark->line != line ? nullptr : &*mark;
}

std::string Story::title_of(const StoryMark& mark) {
  return fmt::format("First {}{}{}", mark.name, mark.where.empty() ? "" : ", ", mark.where);
}

std::vector<Story> stories(const Run& run) {
  const Table& table = run.table("replay");
  std::vector<Story> told;
  for (const Row& row : table.rows()) {
    const auto cell = [&](std::string_view column) { return table.has(column) ? row.text(column) : ""; };
    if (told.empty() || told.back().rules != row.text("rules") || told.back().trial != row.text("trial"))
      told.push_back({.trial = row.text("trial"), .rules = row.text("rules"), .number = told.size()});
    Story& story = told.back();
    if (cell("kind") == "outcome") {
      story.outcome.push_back(row.text("text"));
      continue;
    }
    story.lines.push_back({row.text("text"), cell("day"), cell("fight"), kind_named(cell("kind"))});
    const std::string mark = row.flag("parted") ? "difference" : cell("mark");
    const bool known = mark == "difference" || mark == "scar" || mark == "death";
    if (known && std::ranges::count(story.marks, mark, &StoryMark::name) == 0)
      story.marks.push_back({story.lines.size() - 1, mark, whereabouts(story.lines)});
  }
  const bool short_ones =
      std::ranges::all_of(told, [](const Story& story) { return story.lines.size() <= kShortStory; });
  for (Story& story : told) {
    story.unfolded = run.info().fight;
    if (story.unfolded.empty() && (short_ones || !table.has("kind"))) story.unfolded = "all";
  }
  return told;
}

std::vector<Finding> replay_findings(const std::vector<Story>& told) {
  std::vector<Finding> findings;
  if (Finding outcome = outcome_finding(told); !outcome.claim.empty()) findings.push_back(std::move(outcome));
  if (told.size() > 1) findings.push_back(parting_finding(told));
  return findings;
}

}  // namespace respite::reports
