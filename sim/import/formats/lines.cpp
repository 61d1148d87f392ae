#include "sim/import/formats/lines.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/import/markup.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/stat_block.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

// A paste from a table or a PDF may have lost its line ends. They are put back as "\r".
std::string parted(std::string_view line) {
  static const Pattern kGlued(
      R"((?-i)([a-z0-9).])(?=(?:Armou?r Class|Hit Points|Speed|Initiative|Saving Throws|Skills|Senses|Languages|Challenge|)"
      R"(Damage [RIV]|Condition I|Proficiency B|Resistances|Immunities|Vulnerabilities|STR|(?:AC|HP|CR) \d|(?:Tiny|Small|Medium|Large|Huge|Gargantuan) ))|)"
      R"(([).]) ?((?:Bonus |Legendary )?Actions|Reactions) ?(?=[A-Z])|)"
      R"((XP\)(?=[A-Z])(?!Actions))|([a-z)]\.) ?(?!Actions)(?=[*_]{0,3}[A-Z][\w' ]{1,30}\.[ *_]{0,7}(?:Melee|Ranged) [\w ]{0,25}Attack))");
  return kGlued.rewrite(line, [](const Match& end) {
    return fmt::format("{}{}{}{}\r{}{}", end[1], end[2], end[4], end[5], end[3], end.has(3) ? "\r" : "");
  });
}

class LineReader {
 public:
  void read(std::string_view raw, int number) {
    static const Pattern kQuote("(?:> ?){1,5}");
    const bool quoted = kQuote.take(raw).found;
    // Markdown lets a quoted paragraph run on without the mark, until a blank line.
    if (quoted_ && !quoted && gap_ && !raw.empty() && !is_furniture(raw)) frame_ended_ = true;
    if (quoted || frame_ended_) quoted_ = quoted;

    const std::string whole = parted(raw);
    for (const std::string_view part : input::split(whole, '\r')) read_part(part, number);
  }

  std::vector<Line> lines() && { return std::move(lines_); }

 private:
  static bool is_furniture(std::string_view text) {
    static const Pattern kFurniture(
        R"((?:\\(?:page|column)\w{0,9}|```[\w-]{0,20}|!\[.{0,1000}|\{\{(?:pageNumber|footnote).{0,200})$)");
    return text.find_first_not_of("-_=:|*+ ") == std::string_view::npos || kFurniture.at_start(text).found;
  }

  void read_part(std::string_view text, int number) {
    static const Pattern kOpening(R"(\{\{[^ {}]{0,200} ?)");
    static const Pattern kInline(R"(\{\{[^ {}]{0,200} ?([^{}]{0,500})\}\})");
    if (is_furniture(text)) {
      gap_ = true;
      return;
    }
    // As Obsidian's admonitions name themselves.
    if (text.starts_with("title: ")) text.remove_prefix(text.find(' '));
    const std::string flat =
        kInline.rewrite(text, [](const Match& span) { return std::string(span[1]) + ' '; });
    text = input::trim(flat);
    if (kOpening.take(text)) ++depth_;
    const bool closes = text.ends_with("}}");
    if (closes) text.remove_suffix(2);
    add(text, number);
    if (!closes || depth_ == 0) return;
    --depth_;
    frame_ended_ = depth_ == 0;
  }

  void add(std::string_view text, int number) {
    static const Pattern kHeading("(#{1,6}) *");
    static const Pattern kBullet("(?:[-+*]|\u2022) +");
    static const Pattern kLead(R"(([*_]{1,3})([^*_]{1,120})[*_])");
    Line line{.number = number};
    line.heading = static_cast<int>(kHeading.take(text)[1].size());
    line.bullet = kBullet.take(text).found;
    if (const Match lead = kLead.at_start(text)) {
      line.lead = without_markdown(lead[2]);
      line.bold = lead[1].size() > 1;
    }
    line.text = without_markdown(text);
    if (line.text.empty()) return;
    if (!line.text.starts_with(line.lead)) line.lead.clear();
    if (ends_a_wrapped_kind(line)) {
      lines_.back().text += ' ' + line.text;
      return;
    }
    line.after_gap = std::exchange(gap_, false);
    line.after_frame = std::exchange(frame_ended_, false);
    lines_.push_back(std::move(line));
  }

  // "Medium fiend (devil)," and then "lawful evil".
  [[nodiscard]] bool ends_a_wrapped_kind(const Line& line) const {
    static const Pattern kKind(R"(<size>(?: [^.\d]{1,100})?$)");
    static const Pattern kUnfinished(R"(<size>$|.*(?:,|\([^()]*)$)");
    static const Pattern kWords(R"([^.:\d|]{1,80}$)");
    static const Pattern kAlignment(R"(\b(?:good|evil|neutral|unaligned|alignment)\)?$)");
    if (lines_.empty() || line.heading || !kWords.at_start(line.text) || kKind.at_start(line.text))
      return false;
    const std::string& above = lines_.back().text;
    return kKind.at_start(above) &&
           (kAlignment.occurs_in(line.text) || (kUnfinished.at_start(above) && !field_named(line.text)));
  }

  std::vector<Line> lines_;
  int depth_ = 0;
  bool gap_ = true;
  bool quoted_ = false;
  bool frame_ended_ = false;
};

}  // namespace

std::string_view without_edges(std::string_view text, std::string_view edges) {
  const std::size_t first = text.find_first_not_of(edges);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(edges) + 1 - first);
}

std::vector<Line> read_lines(std::string_view text) {
  const std::string visible = without_html(text);
  LineReader reader;
  int number = 0;
  for (const std::string_view raw : input::split(visible, '\n')) reader.read(raw, ++number);
  return std::move(reader).lines();
}

}  // namespace respite::importing
