#include "reports/story_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>  // Which mustache.hpp uses and does not include.
#include <kainjow/mustache.hpp>
#include <span>
#include <utility>
#include <vector>

#include "reports/terminal_text.hpp"

namespace respite::reports {
namespace {

using kainjow::mustache::html_escape;
using Kind = StoryLine::Kind;

/// Lines from `first` to before `end`. Those of a day or a fight begin with its heading.
struct Stretch {
  std::size_t first = 0;
  std::size_t end = 0;

  Stretch body() const { return {first + 1, end}; }
  bool holds(std::size_t line) const { return first <= line && line < end; }
};

bool is_heading(const StoryLine& line) { return line.kind == Kind::day || line.kind == Kind::fight; }

/// Its days or fights, and one by one the lines between them.
std::vector<Stretch> parts_of(const Story& story, Stretch whole) {
  std::vector<Stretch> parts;
  for (std::size_t first = whole.first; first < whole.end; first = parts.back().end) {
    const StoryLine& head = story.lines[first];
    const auto belongs = [&](const StoryLine& line) {
      if (head.kind == Kind::day) return line.day == head.day && line.kind != Kind::day;
      return head.kind == Kind::fight && line.fight == head.fight && !is_heading(line);
    };
    std::size_t end = first + 1;
    while (end < whole.end && belongs(story.lines[end])) ++end;
    parts.push_back({first, end});
  }
  return parts;
}

Stretch all_of(const Story& story) { return {0, story.lines.size()}; }

bool is_unfolded(const Story& story, Stretch stretch) {
  return std::ranges::any_of(std::span(story.lines).subspan(stretch.first, stretch.end - stretch.first),
                             [&](const StoryLine& line) { return story.unfolds(line.fight); });
}

/// "first scar, first death"
std::string marks_in(const Story& story, Stretch stretch) {
  std::string names;
  for (const StoryMark& mark : story.marks)
    if (stretch.holds(mark.line)) names += fmt::format("{}first {}", names.empty() ? "" : ", ", mark.name);
  return names;
}

/// With ">>>" before one that is marked, and the rest of a round set in from its first line.
std::string plain_lines(const Story& story, Stretch stretch, const std::string& indent, bool outline) {
  std::string out;
  bool in_round = false;
  for (std::size_t i = stretch.first; i < stretch.end; ++i) {
    const StoryLine& line = story.lines[i];
    const StoryMark* const mark = story.mark_at(i);
    if (outline && mark == nullptr && line.kind != Kind::key && !is_heading(line)) continue;
    const std::string text =
        mark != nullptr ? fmt::format(">>> First {}: {}", mark->name, line.text) : line.text;
    const std::string lead = indent + (in_round && line.kind != Kind::round ? "  " : "");
    // What is wrapped hangs, so that each line is seen to start.
    out += wrapped(text, lead + "  ").erase(0, 2);
    in_round |= line.kind == Kind::round;
  }
  return out;
}

/// What is under its heading. A fight that is unfolded comes with the rest of its day up to the next, and the
/// first with what led to it.
std::string day_for_terminal(const Story& story, Stretch day) {
  const std::vector<Stretch> parts = parts_of(story, day.body());
  const auto is_fight = [&](Stretch part) { return story.lines[part.first].kind == Kind::fight; };
  const auto first_fight = std::ranges::find_if(parts, is_fight);
  bool unfolded = first_fight == parts.end() ? story.unfolds("") : is_unfolded(story, *first_fight);
  std::string out;
  for (const Stretch part : parts) {
    if (is_fight(part)) unfolded = is_unfolded(story, part);
    out += plain_lines(story, {part.first, part.first + 1}, "  ", !unfolded);
    out += plain_lines(story, part.body(), "    ", !unfolded);
  }
  return out;
}

std::string folds_markdown(const Story& story, Stretch whole, std::string (*escaped)(std::string_view)) {
  std::string out;
  bool in_list = false;
  for (const Stretch part : parts_of(story, whole)) {
    const StoryLine& line = story.lines[part.first];
    const std::string marks = marks_in(story, part);
    if (!std::exchange(in_list, !is_heading(line)) || is_heading(line)) out += '\n';
    if (!is_heading(line)) {
      out += marks.empty() ? fmt::format("- {}\n", escaped(line.text))
                           : fmt::format("- **{}** ({})\n", escaped(line.text), marks);
      continue;
    }
    out += fmt::format("<details{}><summary>{}{}</summary>\n", is_unfolded(story, part) ? " open" : "",
                       html_escape(terminal_safe(line.text)), marks.empty() ? "" : " <b>(" + marks + ")</b>");
    // A fight is an indented block, which no text inside can end.
    out += line.kind == Kind::day ? folds_markdown(story, part.body(), escaped)
                                  : "\n" + plain_lines(story, part.body(), "    ", false);
    out += "\n</details>\n";
  }
  return out;
}

std::string anchor(const Story& story, const StoryMark& mark) {
  return fmt::format("story-{}-{}", story.number, mark.name);
}

std::string line_html(const Story& story, std::size_t index) {
  const StoryLine& line = story.lines[index];
  const std::string text = html_escape(line.text);
  if (const StoryMark* const mark = story.mark_at(index))
    return fmt::format("<p id={} tabindex=-1><b class=badge>first {}</b> <mark>{}</mark>\n",
                       anchor(story, *mark), mark->name, text);
  const char* const style = line.kind == Kind::key     ? " class=key"
                            : line.kind == Kind::state ? " class=state"
                            : line.kind == Kind::round ? " class=round"
                                                       : "";
  return fmt::format("<p{}>{}\n", style, text);
}

std::string folds_html(const Story& story, Stretch whole) {
  std::string out;
  for (const Stretch part : parts_of(story, whole)) {
    const StoryLine& line = story.lines[part.first];
    if (!is_heading(line)) {
      out += line_html(story, part.first);
      continue;
    }
    const std::string marks = marks_in(story, part);
    const std::size_t title = std::min(line.text.find_first_of(":.,"), line.text.size());
    out +=
        fmt::format("<details class={}{}><summary><b>{}</b>{}{}</summary>\n{}</details>\n",
                    line.kind == Kind::day ? "day" : "fight", is_unfolded(story, part) ? " open" : "",
                    html_escape(line.text.substr(0, title)), html_escape(line.text.substr(title)),
                    marks.empty() ? "" : " <b class=badge>" + marks + "</b>", folds_html(story, part.body()));
  }
  return out;
}

}  // namespace

std::string story_for_terminal(const Story& story) {
  std::string out = "\n" + wrapped(fmt::format("Trial {} under {} ==", story.trial, story.rules), "== ");
  for (const std::string& line : story.outcome) out += wrapped(line);
  for (const StoryMark& mark : story.marks)
    if (!mark.where.empty()) out += wrapped(Story::title_of(mark) + ".");
  const bool one_fight = !story.unfolded.empty() && !story.unfolds("");
  bool gap_due = !story.outcome.empty();
  for (const Stretch part : parts_of(story, all_of(story))) {
    if (one_fight && !is_unfolded(story, part)) continue;
    const std::string body = day_for_terminal(story, part);
    if (std::exchange(gap_due, !body.empty()) || !body.empty()) out += '\n';
    out += plain_lines(story, {part.first, part.first + 1}, "", false) + body;
  }
  if (one_fight && !is_unfolded(story, all_of(story)))
    out += wrapped(fmt::format("There is no fight {}.", story.unfolded));
  return out;
}

std::string story_markdown(const Story& story, std::string (*escaped)(std::string_view)) {
  std::string out = fmt::format("\n## Trial {} under {}\n\n", escaped(story.trial), escaped(story.rules));
  for (const std::string& line : story.outcome) out += fmt::format("- {}\n", escaped(line));
  for (const StoryMark& mark : story.marks)
    out +=
        fmt::format("- **{}:** {}\n", escaped(Story::title_of(mark)), escaped(story.lines[mark.line].text));
  return out + "\n### The story\n" + folds_markdown(story, all_of(story), escaped);
}

std::string story_html(const Story& story) {
  std::string out = "<ul class=outcome>";
  for (const std::string& line : story.outcome) out += fmt::format("<li>{}\n", html_escape(line));
  for (const StoryMark& mark : story.marks) {
    out += fmt::format("<li><a href=\"#{}\">{}</a>: {}\n", anchor(story, mark),
                       html_escape(Story::title_of(mark)), html_escape(story.lines[mark.line].text));
  }
  return fmt::format("{}</ul>\n<div class=told>\n{}</div>", out, folds_html(story, all_of(story)));
}

}  // namespace respite::reports
