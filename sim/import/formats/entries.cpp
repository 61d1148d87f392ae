#include "sim/import/formats/entries.hpp"

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/pattern.hpp"

namespace respite::importing {

void EntryReader::start(Section section) {
  section_ = section;
  open_ = false;
  bulleted_ = false;
}

std::optional<Entry> EntryReader::entry_at(const Line& line) const {
  static const Pattern kInnerLabel(
      R"((?:hit|miss|hit or miss|(?:first |second )?failure.{0,20}|success|trigger|response|at will|cantrips?.{0,20}|)"
      R"(\d.{0,30}(?:day|rest|level).{0,30}|(?:melee|ranged).{0,25} attack(?: roll)?|<ability> saving throw|)"
      R"(legendary action uses.{0,30})[.:]?$)");
  const std::string_view name = name_in(line);
  if (name.empty() || kInnerLabel.at_start(name) ||
      (line.bullet && open_ && !bulleted_ && !block_.entries.back().name.empty()))
    return std::nullopt;
  return Entry{section_, std::string(without_edges(name, " .:")),
               std::string(without_edges(std::string_view(line.text).substr(name.size()), " :"))};
}

void EntryReader::read(const Line& line) {
  if (std::optional<Entry> entry = entry_at(line)) {
    if (entry->text.starts_with('.')) entry->text.erase(0, 1);
    block_.entries.push_back(*std::move(entry));
    bulleted_ = line.bullet;
    open_ = true;
  } else if (open_) {
    continue_entry(line);
  } else {
    block_.entries.push_back({section_, section_ == Section::legendary_actions ? "" : "Unnamed", line.text});
    open_ = true;
  }
}

std::string_view EntryReader::name_in(const Line& line) const {
  static const Pattern kTitle(
      R"((?-i)(?:\d{1,2}\. )?[A-Z\x80-\xff][^ .:(),]{0,30}(?:,? (?:[A-Z+\x80-\xff][^ .:(),]{0,30}|of|the|and|or|in|on|to|from|with|an?|for|by|&)){0,6})"
      R"((?: ?\([^()]{1,80}\)){0,2}(?:[.:!](?= |$)))");
  static const Pattern kByContent(
      R"(multi-?attack(?: \([^()]{1,80}\))?[.:]|[^.:]{1,60}[.:](?= ?(?:melee|ranged)[a-z ]{0,25} attack| ?[-+]\d+ to hit)|)"
      R"([^.:]{1,40}\((?:recharge|costs|\d/day)[^()]{0,40}\)[.:])");
  static const Pattern kInLowerCase(
      R"((?-i)(?!(?:It|The|An?|If|On|In|This|Each|He|She|They)\b)[A-Z][a-z'-]{1,20}(?: [a-z'-]{1,20}){1,2}\.(?= [A-Z]))");
  if (line.heading) return line.text;
  if ((line.bold && !line.lead.empty()) || line.lead.ends_with('.')) {
    // The limits, or the full stop, may stand outside the bold type.
    static const Pattern kLimits(R"((?: ?\([^()]{1,80}\))?[.:])");
    const Match limits = kLimits.at_start(std::string_view(line.text).substr(line.lead.size()));
    const bool named =
        limits || line.lead.ends_with('.') || line.lead.ends_with(':') || sentence_is_over(line);
    return std::string_view(line.text).substr(0, named ? line.lead.size() + limits[0].size() : 0);
  }
  if (const Match name = kByContent.at_start(line.text)) return name[0];
  if (!sentence_is_over(line)) return {};
  const Match title = kTitle.at_start(line.text);
  return title ? title[0] : kInLowerCase.at_start(line.text)[0];
}

bool EntryReader::sentence_is_over(const Line& next) const {
  static const Pattern kSpellList(R"((?:at will|slots?\)|day(?: each)?)\)?:[^.]{0,300}$)");
  if (!open_ || next.after_gap) return true;
  const std::string_view text = block_.entries.back().text;
  constexpr std::size_t kTail = 320;
  return text.ends_with('.') || text.ends_with(')') || text.ends_with(':') ||
         kSpellList.occurs_in(text.substr(text.size() - std::min(text.size(), kTail)));
}

void EntryReader::continue_entry(const Line& line) {
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::string& text = block_.entries.back().text;
  const bool hyphenated =
      text.size() > 1 && text.back() == '-' && is_lower(text[text.size() - 2]) && is_lower(line.text[0]);
  if (hyphenated) {
    text.pop_back();
  } else if (!text.ends_with('-')) {
    text += '\n';
  }
  text += line.text;
}

void read_entries(std::string_view text, Section section, StatBlock& block) {
  EntryReader entries(block, section);
  for (const Line& line : read_lines(text)) entries.read(line);
}

}  // namespace respite::importing
