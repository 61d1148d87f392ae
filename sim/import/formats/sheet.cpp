// A spreadsheet of monsters or party members, one a row.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "reports/csv.hpp"
#include "sim/import/formats/formats.hpp"
#include "sim/import/markup.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

using reports::CsvRecord;

constexpr std::size_t kMaxTitleRows = 30;

RESPITE_NAMED_ENUM(AttackPart, name, count, to_hit, damage, type, reach)
using Attack = EnumMap<AttackPart, std::string>;

// At most one of the optional parts is set.
struct Column {
  std::string header;
  std::optional<Field> field;
  std::optional<Section> section;
  std::optional<Ability> save;
  std::optional<AttackPart> part;
  int attack = 1;

  [[nodiscard]] bool known() const { return field || section || save || part; }
};

std::optional<AttackPart> attack_part(std::string_view words) {
  static const std::vector<std::pair<AttackPart, Pattern>> kParts{
      {AttackPart::name, Pattern("attack(?:-?name)?$")},
      {AttackPart::count, Pattern("(?:(?:number-of-|no\\.?-(?:of-)?|num-?|#-?(?:of-)?)?attacks(?:(?:-per-|/"
                                  ")(?:round|turn))?|attack-?count|multi-?attack)$")},
      {AttackPart::to_hit, Pattern("(?:(?:attack-)?(?:to-?hit(?:-bonus)?|hit(?:-bonus)?)|(?:attack|atk)-?(?:"
                                   "bonus|mod|modifier|roll)|atk)$")},
      {AttackPart::damage, Pattern("(?:attack-)?(?:damage|dmg)(?:-?dice|-roll|-per-(?:hit|attack))?$")},
      {AttackPart::type, Pattern("(?:attack-)?(?:damage|dmg)-?type$")},
      {AttackPart::reach, Pattern("(?:attack-)?(?:reach|range)$|attack-?type$")}};
  for (const auto& [part, pattern] : kParts) {
    if (pattern.at_start(words)) return part;
  }
  return std::nullopt;
}

Column column_named(const std::string& header) {
  static const Pattern kUnit(R"( ?[(\[](?:avg\.?|average|max|ft\.?|score|ac|hp|cr)[)\]]| score$)");
  static const Pattern kSave(with_words("(<ability>)-?sav(?:e|ing-throw)$"));
  static const Pattern kNumber(R"(\d{1,2})");
  Column column{.header = header};
  if (header.size() > kMaxFieldLength) return column;
  const std::string words = kUnit.replace(plain_text(header), "");
  column.field = field_named(words);
  column.section = section_named(words);
  if (const std::string joined = input::canonical(header); const Match save = kSave.at_start(joined)) {
    column.save = ability_named(save[1]);
  }
  if (const Match number = kNumber.find(words)) column.attack = whole_number(number[0]);
  if (!column.known())
    column.part = attack_part(input::canonical(input::trim(kNumber.replace(kUnit.replace(header, ""), " "))));
  return column;
}

struct Header {
  std::vector<Column> columns;

  explicit Header(const CsvRecord& record) {
    for (const std::string& header : record.fields) columns.push_back(column_named(header));
  }
  [[nodiscard]] bool has(Field field) const {
    return std::ranges::find(columns, field, &Column::field) != columns.end();
  }
  [[nodiscard]] bool is_of_creatures() const {
    return has(Field::character_class)
               ? has(Field::level) || has(Field::name)
               : static_cast<int>(has(Field::name)) + static_cast<int>(has(Field::ac)) +
                         static_cast<int>(has(Field::hp)) >
                     1;
  }
};

bool is_header(const CsvRecord& record) {
  const auto is_label = [](const std::string& cell) { return field_named(plain_text(cell)).has_value(); };
  return std::ranges::any_of(record.fields, is_label) && Header(record).is_of_creatures();
}

// The attack columns as the words of a stat block, so that the one reader of prose serves here too.
Entry entry_of(const Attack& attack, int number) {
  static const Pattern kBareType(with_words(R"(\b<type>\b(?! damage))"));
  static const Pattern kRanged(R"(ranged|\d ?/ ?\d|^(?:[3-9]\d|\d{3}))");
  if (attack[AttackPart::to_hit].empty()) throw input::BadInput("an attack has damage but no bonus to hit");
  if (attack[AttackPart::damage].empty()) throw input::BadInput("an attack has a bonus to hit but no damage");
  std::string name = attack[AttackPart::name];
  if (name.empty()) name = number == 1 ? "Strike" : fmt::format("Strike {}", number);
  std::string damage = kBareType.rewrite(attack[AttackPart::damage] + ' ' + attack[AttackPart::type],
                                         [](const Match& type) { return std::string(type[0]) + " damage"; });
  if (input::fold(damage).find("damage") == std::string::npos) damage += " damage";
  return {Section::actions, name,
          fmt::format("{} Attack Roll: {:+}. Hit: {}.",
                      kRanged.occurs_in(attack[AttackPart::reach]) ? "Ranged" : "Melee",
                      whole_number(attack[AttackPart::to_hit]), damage)};
}

// A column of attacks may hold prose where a name or a count was expected.
void take_prose(Attack& attack, StatBlock& block) {
  static const Pattern kProse(R"(to hit|attack roll|saving throw)");
  for (const AttackPart part : {AttackPart::name, AttackPart::count}) {
    if (kProse.occurs_in(attack[part]))
      read_entries(std::exchange(attack[part], ""), Section::actions, block);
  }
  if (attack[AttackPart::count].find(" makes ") != std::string::npos) {
    block.entries.push_back({Section::actions, "Multiattack", std::exchange(attack[AttackPart::count], "")});
  }
}

void add_attacks(std::map<int, Attack> attacks, StatBlock& block) {
  std::string sequence;
  for (auto& [number, attack] : attacks) {
    take_prose(attack, block);
    const std::string& count = attack[AttackPart::count];
    if (!count.empty() && whole_number(count) == 0) continue;
    if (attack[AttackPart::to_hit].empty() && attack[AttackPart::damage].empty()) {
      const std::string words = attack[AttackPart::name] + count;
      if (!words.empty())
        block.omissions.push_back(
            fmt::format("the attack {}, which has no bonus to hit or damage", input::in_quotes(words)));
      continue;
    }
    const Entry& entry = block.entries.emplace_back(entry_of(attack, number));
    // Without a count, each attack is a choice for the one action.
    if (count.empty()) continue;
    sequence += fmt::format("{}{} {} attacks", sequence.empty() ? "It makes " : " and ", whole_number(count),
                            entry.name);
  }
  if (!sequence.empty()) block.entries.push_back({Section::actions, "Multiattack", sequence});
}

void read_row(const Header& header, const CsvRecord& row, StatBlock& block) {
  static const Pattern kBlank("(?:-{0,3}|n/a|null)$");
  std::map<int, Attack> attacks;
  for (std::size_t i = 0; i < row.fields.size(); ++i) {
    const std::string cell = input::plain_punctuation(input::trim(row.fields[i]));
    if (kBlank.at_start(cell)) continue;
    if (i >= header.columns.size()) {
      throw input::BadInput(
          "the row has more cells than the header; put quotes around a cell that holds the separator");
    }
    const Column& column = header.columns[i];
    if (column.field) block[*column.field] = cell;
    if (column.section) read_entries(cell, *column.section, block);
    if (column.part) attacks[column.attack][*column.part] = cell;
  }
  for (std::size_t i = 0; i < std::min(row.fields.size(), header.columns.size()); ++i) {
    const std::optional<Ability> save = header.columns[i].save;
    if (save && !kBlank.at_start(row.fields[i]))
      block.append(Field::saves, fmt::format("{} {}", name_of(*save), whole_number(row.fields[i])));
  }
  block.is_character = !block[Field::character_class].empty() ||
                       (!block[Field::level].empty() && block[Field::challenge].empty());
  add_attacks(std::move(attacks), block);
}

void check_columns(const Header& header, const input::Place& place, Collection& collection) {
  std::map<std::pair<int, int>, std::string> seen;
  for (const Column& column : header.columns) {
    if (!column.known() && !column.header.empty()) {
      collection.notes.push_back(
          {place, fmt::format("column {} is not used", input::in_quotes(column.header))});
    }
    if (column.field == Field::flavour || (!column.field && !column.part)) continue;
    const std::pair<int, int> meaning = column.field
                                            ? std::pair{-1, static_cast<int>(*column.field)}
                                            : std::pair{column.attack, static_cast<int>(*column.part)};
    if (const auto [earlier, fresh] = seen.emplace(meaning, column.header); !fresh) {
      throw input::BadInput(place,
                            fmt::format("columns {} and {} mean the same; rename or remove one",
                                        input::in_quotes(earlier->second), input::in_quotes(column.header)));
    }
  }
}

Collection read_rows(const std::vector<CsvRecord>& records, std::size_t first, const input::Place& file) {
  Collection collection;
  Header header(records[first]);
  check_columns(header, file.at_line(records[first].line), collection);
  for (std::size_t i = first + 1; i < records.size(); ++i) {
    const CsvRecord& row = records[i];
    const input::Place place = file.at_line(row.line);
    const auto filled = std::ranges::count_if(row.fields, [](const std::string& cell) {
      return cell.find_first_not_of("-: ") != std::string::npos;
    });
    if (filled == 0 || row.fields.front().starts_with("```")) continue;
    if (static const Pattern kSummary("(?:totals?|sum|averages?|mean):?$");
        kSummary.at_start(row.fields.front())) {
      collection.notes.push_back(
          {place, fmt::format("the row {} is taken for a summary", input::in_quotes(row.fields.front()))});
      continue;
    }
    // A second table, such as the party below the monsters.
    if (is_header(row)) {
      header = Header(row);
      check_columns(header, place, collection);
      continue;
    }
    StatBlock& block = collection.add(place);
    try {
      read_row(header, row, block);
    } catch (const input::BadInput& error) {
      block.fault = error.problems().front().cause;
    }
  }
  return collection;
}

// The header is looked for line by line, so that a fault further down is reported and not taken for another
// format.
std::optional<char> separator_of(std::string_view text) {
  for (std::size_t rows = 0; rows < kMaxTitleRows && !text.empty();) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.find_first_not_of(",;\t\" \r") == std::string_view::npos) continue;
    ++rows;
    for (const char separator : reports::kCsvSeparators) {
      CsvRecord record;
      for (const std::string_view cell : input::split(line, separator))
        std::erase(record.fields.emplace_back(cell), '"');
      if (is_header(record)) return separator;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Collection> read_sheet(std::string_view text, const input::Place& file) {
  const std::optional<char> separator = separator_of(text);
  if (!separator) return std::nullopt;
  try {
    const std::vector<CsvRecord> records = reports::read_csv_records(text, *separator);
    for (std::size_t i = 0; i < std::min(records.size(), kMaxTitleRows); ++i) {
      if (is_header(records[i])) return read_rows(records, i, file);
    }
  } catch (const reports::BadCsv& error) {
    throw input::BadInput(file.at_line(error.line()), error.what());
  }
  return std::nullopt;
}

}  // namespace respite::importing
