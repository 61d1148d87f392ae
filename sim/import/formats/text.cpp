// Stat blocks as pasted text or Markdown, in the 2014 and 2024 layouts.
#include <algorithm>
#include <span>

#include "sim/import/formats/entries.hpp"
#include "sim/import/formats/formats.hpp"
#include "sim/import/formats/score_table.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

using Lines = std::span<const Line>;

struct Labelled {
  Field field;
  std::string_view value;
};

// "Armor Class 15", "HP: 7", "| Speed | 30 ft. |". The longest label wins.
std::optional<Labelled> labelled(const Line& line) {
  static const Pattern kWord("[ ]?[a-z]{1,20}");
  constexpr int kMostWords = 3;
  const std::string_view text = without_edges(line.text);
  std::optional<Labelled> best;
  std::string_view rest = text;
  for (int words = 0; words < kMostWords && kWord.take(rest); ++words) {
    const std::optional<Field> field = field_named(text.substr(0, text.size() - rest.size()));
    // Some authors end a label with a full stop.
    const bool stopped = rest.starts_with('.');
    if (field && (!stopped || line.bold || rest.size() > 1))
      best = Labelled{*field, without_edges(rest.substr(stopped ? 1 : 0))};
  }
  // "Monster" or "Shield" as a label belongs to spreadsheets; here it starts a name.
  const bool in_print = best && (best->field < Field::rank || best->field == Field::flavour);
  const bool needs_mark =
      best && (best->field == Field::name || best->field == Field::size || best->field == Field::type);
  return in_print && (!needs_mark || text.find_first_of(":|") != std::string_view::npos) ? best
                                                                                         : std::nullopt;
}

// "Large monstrosity, neutral good"
bool is_kind(const Line& line) {
  static const Pattern kKind(
      R"((?:<size>(?: or <size>| or smaller| or larger)? (?:swarm of <size> )?(?:<creature>s?|monstrosities))"
      R"((?: or \w+)?(?: ?\([^()]{0,80}\))?(?:,.{0,100})?|<size> [^,.]{1,60}, [^.]{0,40}(?:good|evil|neutral|unaligned|alignment)[^.]{0,40})$)");
  return kKind.at_start(line.text).found;
}

// The section that a heading starts.
std::optional<Section> section_of(const Line& line) {
  // "action." may be all that is left of a wrapped sentence.
  if (line.text.ends_with('.') && line.lead.empty() && !line.heading) return std::nullopt;
  return section_named(
      std::string_view(line.text).substr(0, line.heading ? line.text.find('(') : std::string::npos));
}

// Reads one stat block, from the line after its name.
class BlockReader {
 public:
  explicit BlockReader(StatBlock& block) : block_(block), entries_(block, Section::traits) {}

  void read(Lines lines) {
    static const Pattern kLore("(?:description|lore)$");
    int section_level = 0;
    for (const Line& line : lines) {
      // A heading below a section's own names an action. Any other ends the stat block.
      const bool names_entry =
          line.text.ends_with('.') || (section_level > 0 && line.heading > section_level);
      const std::optional<Section> section = section_of(line);
      if (section) {
        entries_.start(*section);
        section_level = line.heading;
        in_header_ = false;
      } else if ((in_header_ || is_stray_field(line)) && read_header(line)) {
        continue;
      } else if (!in_header_ &&
                 (line.after_frame || kLore.at_start(line.text) || (line.heading && !names_entry))) {
        name_what_is_left(lines.subspan(static_cast<std::size_t>(&line - lines.data())));
        break;
      } else {
        entries_.read(line);
        in_header_ = false;
      }
    }
    scores_.finish(block_);
    name_rules_in_fields();
  }

 private:
  // Columns are pasted out of order, and some layouts put the challenge rating last.
  [[nodiscard]] bool is_stray_field(const Line& line) const {
    static const Pattern kLabel(
        R"((?-i)(?:(?:CR|Challenge(?: Rating)?|Speed|Initiative|Hit Points|HP|Armou?r Class)[ :.]{1,3}[-+]?\d|)"
        R"((?:Saving Throws|Damage [RIV]\w+|Condition Immunities|Senses|Skills|Languages):? ))");
    if (is_experience(line)) return true;
    const std::optional<Labelled> label = kLabel.at_start(line.text) ? labelled(line) : std::nullopt;
    return label && !line.after_frame && block_[label->field].empty();
  }

  static bool is_experience(const Line& line) {
    static const Pattern kExperience(R"(\(?(?:[\d,.]{1,8} ?xp|xp:? [\d,.]{1,8})\)?$)");
    return kExperience.at_start(line.text).found;
  }

  bool read_header(const Line& line) {
    static const Pattern kKind(R"(\b<size> <creature>\b)");
    if (is_experience(line)) return true;
    if (is_kind(line) && block_[Field::type].empty()) {
      block_[Field::size] = block_[Field::type] = line.text;
      return true;
    }
    if (!awaits_value() && scores_.read(line.text)) {
      last_.reset();
      return true;
    }
    // No trait comes before both armor class and hit points.
    const bool is_preamble = block_[Field::ac].empty() && block_[Field::hp].empty();
    const std::optional<Labelled> label = labelled(line);
    const std::optional<Entry> entry = is_preamble ? std::nullopt : entries_.entry_at(line);
    const bool is_entry = entry && !field_named(entry->name) && !(label && entry->text.empty());
    if (label && !is_entry) {
      set(*label);
      return true;
    }
    if (is_entry && !line.heading) return false;
    if (awaits_value()) {
      set({*last_, without_edges(line.text)});
    } else if (last_ && !line.after_gap && !line.heading) {
      block_.append(*last_, line.text, " ");
    } else if (!line.heading) {
      if (is_preamble && block_[Field::type].empty()) block_[Field::type] = kKind.find(line.text)[0];
      block_.omissions.add("not understood: " + input::in_quotes(line.text), line.text);
    }
    return true;
  }

  // Only the first figure or a few words of these are read, and a trait may have run into one.
  void name_rules_in_fields() {
    static const Pattern kRules(
        R"(\b(?:attacks?|damage|to hit|saving throws?|DC \d+|regains?|immun\w+|resistan\w+)\b)");
    for (const Field field : {Field::ac, Field::hp, Field::initiative, Field::challenge, Field::speed,
                              Field::senses, Field::skills, Field::hit_dice, Field::gear, Field::flavour}) {
      if (kRules.occurs_in(block_[field]))
        block_.omissions.major.push_back("not understood: " + input::in_quotes(block_[field]));
    }
  }

  [[nodiscard]] bool awaits_value() const {
    return last_ && *last_ != Field::flavour && *last_ != Field::gear && block_[*last_].empty();
  }

  // One line may hold several fields: "AC 17 Initiative +7 (17)".
  void set(Labelled label) {
    static const Pattern kNext(
        R"(\b((?:initiative|hit points|hp|speed|armou?r class|ac|cr|challenge)(?=[ :]{0,4}[-+]? ?\d)|)"
        R"((?-i:Saving Throws|Skills|Senses|Languages|(?:Damage |Condition )?Immunities|(?:Damage )?(?:Resistances|Vulnerabilities)))\b[ :]{0,4})");
    for (Match next = kNext.find(label.value); next; next = kNext.find(label.value)) {
      block_.append(label.field, without_edges(next.before, " :|,;"), "; ");
      label = {*field_named(next[1]), next.after};
    }
    block_.append(label.field, label.value, "; ");
    last_ = label.field;
  }

  // What follows a stat block is lore, unless it looks like part of one.
  void name_what_is_left(Lines lines) {
    static const Pattern kRules(R"([-+]\d{1,2} to hit|attack roll: ?[-+]\d|\bDC \d)");
    const auto rules =
        std::ranges::find_if(lines, [](const Line& line) { return kRules.occurs_in(line.text); });
    if (rules == lines.end()) return;
    block_.omissions.major.push_back("rules after the end of the stat block, from line " +
                                     std::to_string(rules->number) + ": " + input::in_quotes(rules->text));
  }

  StatBlock& block_;
  EntryReader entries_;
  ScoreTable scores_;
  std::optional<Field> last_;
  bool in_header_ = true;
};

struct Start {
  std::size_t line;
  bool named;
};

// A stat block is known by its armor class or hit points, with the other or a size and type close by.
class BlockFinder {
 public:
  explicit BlockFinder(Lines lines) : lines_(lines) {}

  [[nodiscard]] std::vector<Start> starts() const {
    std::vector<Start> found;
    std::size_t floor = 0;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      if (!is_anchor(i)) continue;
      found.push_back(start_before(i, floor));
      const Field first = *vital_at(i);
      const std::size_t last = std::min(i + kNear, lines_.size() - 1);
      for (std::size_t j = i + 1; j <= last && vital_at(j) != first && !is_kind(lines_[j]); ++j) {
        if (vital_at(j)) i = j;
      }
      floor = i + 1;
    }
    return found;
  }

 private:
  static constexpr std::size_t kNear = 6;
  static constexpr std::size_t kLongestName = 100;

  [[nodiscard]] std::optional<Field> vital_at(std::size_t i) const {
    static const Pattern kVital(
        R"(\|? ?(armou?r class|ac|hit points|hp)(?:\. \d|[ :|]{0,6}(?:\d|$)| ?[:|]))");
    const Match label = kVital.at_start(lines_[i].text);
    if (label) return field_named(label[1]);
    const std::optional<Field> field = lines_[i].bold ? field_named(lines_[i].lead) : std::nullopt;
    return field == Field::ac || field == Field::hp ? field : std::nullopt;
  }

  [[nodiscard]] bool is_anchor(std::size_t i) const {
    const std::optional<Field> vital = vital_at(i);
    if (!vital) return false;
    if (i > 0 && (lines_[i - 1].heading || i == 1)) return true;
    for (std::size_t j = i - std::min(i, kNear); j <= i + kNear && j < lines_.size(); ++j) {
      if (j < i ? is_kind(lines_[j]) : vital_at(j).value_or(*vital) != *vital) return true;
    }
    return false;
  }

  [[nodiscard]] Start start_before(std::size_t anchor, std::size_t floor) const {
    static const Pattern kFurniture(R"(\|.*|stat ?block$|legacy$)");
    bool past_kind = false;
    for (std::size_t i = anchor; i-- > floor;) {
      const Line& line = lines_[i];
      const std::optional<Labelled> label = line.heading || past_kind ? std::nullopt : labelled(line);
      if (label && label->field == Field::name) return {i, false};
      if (!past_kind && !line.heading && is_kind(line) && i > floor) {
        past_kind = true;
      } else if (!(label && is_field(line, *label)) && !kFurniture.at_start(line.text) &&
                 (line.heading || past_kind || !ScoreTable().read(line.text))) {
        // A size and type of the author's own stands between a heading and the armor class.
        if (!line.heading && i > floor && lines_[i - 1].heading && !past_kind && !section_of(lines_[i - 1]))
          continue;
        const bool is_name = line.text.size() <= kLongestName && (line.heading || !line.text.ends_with('.'));
        return is_name ? Start{i, true} : title_above(i, floor);
      }
    }
    return {floor, false};
  }

  // Past sentences of lore, only a heading or the file's first line can be the name.
  [[nodiscard]] Start title_above(std::size_t lore, std::size_t floor) const {
    for (std::size_t i = lore; i-- > floor;) {
      if (lore - i > kNear || section_of(lines_[i])) break;
      const std::string& text = lines_[i].text;
      if ((lines_[i].heading || i == 0) && text.size() <= kLongestName && !text.ends_with('.'))
        return {i, true};
    }
    return {lore + 1, false};
  }

  // "Speed Demon" is a name.
  static bool is_field(const Line& line, const Labelled& label) {
    return line.text.find_first_of(":|0123456789") != std::string::npos ||
           (line.bold && line.lead != line.text) || label.value.empty();
  }

  Lines lines_;
};

}  // namespace

void read_stat_blocks(std::string_view text, const input::Place& file, Collection& collection) {
  const std::vector<Line> lines = read_lines(text);
  const std::vector<Start> starts = BlockFinder(lines).starts();
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const Start start = starts[i];
    const std::size_t end = i + 1 < starts.size() ? starts[i + 1].line : lines.size();
    collection.add(file.at_line(lines[start.line].number), [&](StatBlock& block) {
      if (start.named) block[Field::name] = without_edges(lines[start.line].text, " #");
      BlockReader(block).read(Lines(lines).first(end).subspan(start.named ? start.line + 1 : start.line));
    });
  }
}

}  // namespace respite::importing
