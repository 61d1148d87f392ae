// A spreadsheet of monsters or party members, one a row.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "reports/csv.hpp"
#include "sim/import/formats/formats.hpp"
#include "sim/import/formats/typed_damage.hpp"
#include "sim/import/markup.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

using reports::CsvRecord;

constexpr std::size_t kMaxColumns = 500;

RESPITE_NAMED_ENUM(AttackPart, name, count, to_hit, damage, type, reach)
using Attack = EnumMap<AttackPart, std::string>;

// At most one of the optional parts is set.
struct Column {
  std::string header;
  std::optional<Field> field;
  std::optional<Section> section;
  std::optional<Ability> save;
  std::optional<Gait> gait;
  std::optional<AttackPart> part;
  int attack = 1;

  [[nodiscard]] bool known() const { return field || section || save || gait || part; }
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
      {AttackPart::reach, Pattern("(?:attack-)?(?:reach|range|reach/range)$|attack-?type$")}};
  for (const auto& [part, pattern] : kParts) {
    if (pattern.at_start(words)) return part;
  }
  return std::nullopt;
}

Column column_named(const std::string& header) {
  static const Pattern kUnit(R"( ?[(\[](?:avg\.?|average|max|ft\.?|score|ac|hp|cr)[)\]]| score$)");
  static const Pattern kNumber(R"(\d{1,2})");
  static const Pattern kGait("(walk|fly|swim|climb|burrow)(?:m?ing)?(?:[ _-]?speed)?$");
  Column column{.header = header};
  if (header.size() > kMaxFieldLength) return column;
  const std::string words = kUnit.replace(plain_text(header), "");
  column.field = field_named(words);
  column.section = section_named(words);
  column.save = save_named(input::canonical(header));
  if (!column.field) column.gait = named<Gait>(kGait.at_start(words)[1]);
  if (const Match number = kNumber.find(words)) column.attack = whole_number(number[0]);
  if (!column.known())
    column.part = attack_part(input::canonical(input::trim(kNumber.replace(kUnit.replace(header, ""), " "))));
  return column;
}

struct Header {
  std::vector<Column> columns;

  explicit Header(const std::vector<std::string>& cells) {
    for (const std::string& header : cells) columns.push_back(column_named(header));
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

bool is_header(const std::vector<std::string>& cells) {
  const auto is_label = [](const std::string& cell) {
    return cell.size() < kMaxFieldLength && field_named(without_markdown(cell)).has_value();
  };
  return cells.size() <= kMaxColumns && std::ranges::any_of(cells, is_label) &&
         Header(cells).is_of_creatures();
}

// "ranged", "80/320", "melee or 20/60 ft.". A bare figure is a reach if it is short.
void read_reach(const Attack& attack, Entry& entry, Omissions& omissions) {
  static const Pattern kPart(
      R"(\b(?:(melee|reach|touch)|(ranged?)|(thrown))\b|(<distance>)(?! ?(?:[-/\d]|squares?|yards?|miles?)))");
  static const Pattern kFiller(R"(\b(?:or|and|weapon|attack)\b|[ ,;:./()])");
  constexpr int kLongestReach = 15;
  const std::string& words = attack[AttackPart::reach];
  Move& move = *entry.move;
  bool melee = false;
  bool ranged = false;
  for (const Match& part : kPart.find_all(words)) {
    if (!part.has(4)) {
      melee |= !part.has(2);
      ranged |= !part.has(1);
    } else if (part[4].find('/') != std::string_view::npos || feet_in(part[4]) > kLongestReach) {
      ranged = true;
      move.range = feet_in(part[4]);
    } else if (ranged && !melee) {
      move.range = feet_in(part[4]);
    } else {
      melee = true;
    }
  }
  move.thrown = melee && ranged;
  move.strike.reach = ranged && !melee ? Reach::ranged : Reach::melee;
  const std::string rest = kFiller.replace(kPart.replace(words, ""), "");
  move.strike.weapon = !input::same_name(rest, "spell");
  if (!rest.empty() && move.strike.weapon)
    omissions.major.push_back(fmt::format("{}: the range {}", entry.name, input::in_quotes(words)));
}

Entry entry_of(const Attack& attack, int number, Omissions& omissions) {
  static const Pattern kBonus(R"(([-+]? ?[\d.,e+]+)(?: to hit)?$)");
  if (attack[AttackPart::to_hit].empty()) throw input::BadInput("an attack has damage but no bonus to hit");
  if (attack[AttackPart::damage].empty()) throw input::BadInput("an attack has a bonus to hit but no damage");
  const TypedDamage damage = read_typed_damage(attack[AttackPart::damage], attack[AttackPart::type]);
  const Match bonus = kBonus.at_start(attack[AttackPart::to_hit]);
  Entry entry{Section::actions, attack[AttackPart::name], damage.rest};
  if (entry.name.empty()) entry.name = number == 1 ? "Strike" : fmt::format("Strike {}", number);
  Strike& strike = entry.move.emplace().strike;
  strike.rolls_to_hit = true;
  strike.to_hit = whole_number(bonus ? bonus[1] : attack[AttackPart::to_hit]);
  read_reach(attack, entry, omissions);
  for (const Damage& part : damage.parts) add_damage(strike, part);
  // Without a count, each attack is a choice for the one action.
  entry.count = attack[AttackPart::count].empty() ? damage.times : whole_number(attack[AttackPart::count]);
  if (damage.times != 0 && damage.times != entry.count) {
    throw input::BadInput(fmt::format("the damage {} is for {} attacks, but the row gives {}",
                                      input::in_quotes(attack[AttackPart::damage]), damage.times,
                                      entry.count));
  }
  if (entry.count < 0) throw input::BadInput("the number of attacks is below 0");
  return entry;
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
  for (auto& [number, attack] : attacks) {
    take_prose(attack, block);
    const std::string& count = attack[AttackPart::count];
    if (!count.empty() && whole_number(count) == 0) continue;
    if (!attack[AttackPart::to_hit].empty() || !attack[AttackPart::damage].empty()) {
      block.entries.push_back(entry_of(attack, number, block.omissions));
    } else if (const std::string words = attack[AttackPart::name] + count; !words.empty()) {
      block.omissions.major.push_back(
          fmt::format("the attack {}, which has no bonus to hit or damage", input::in_quotes(words)));
    }
  }
}

void read_row(const Header& header, const CsvRecord& row, StatBlock& block) {
  static const Pattern kBlank("(?:-{0,3}|n/a|null)$");
  std::map<int, Attack> attacks;
  std::vector<std::pair<Ability, std::string>> saves;
  for (std::size_t i = 0; i < row.fields.size(); ++i) {
    const std::string cell = input::plain_punctuation(input::trim(row.fields[i]));
    if (kBlank.at_start(cell)) continue;
    if (i >= header.columns.size()) {
      throw input::BadInput(
          "the row has more cells than the header; put quotes around a cell that holds the separator");
    }
    const Column& column = header.columns[i];
    if (column.gait && yes_or_no(cell) != false)
      block.append(Field::speed, fmt::format("{} {}", name_of(*column.gait), cell));
    if (column.field) block.append(*column.field, cell);
    if (column.section) read_entries(cell, *column.section, block);
    if (column.part) {
      std::string& part = attacks[column.attack][*column.part];
      part += part.empty() ? cell : "; " + cell;
    }
    if (column.save) saves.emplace_back(*column.save, cell);
    // One with no header is most often the number of the row.
    if (!column.known() && (i > 0 || !column.header.empty())) block.omissions.add_key(column.header, cell);
  }
  // Figures are read last, so that a fault in one is told with the creature's name.
  for (const auto& [ability, cell] : saves) block.saves[ability] = whole_number(cell);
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
    if (column.field == Field::flavour || column.part == AttackPart::reach || (!column.field && !column.part))
      continue;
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

void read_rows(const std::vector<CsvRecord>& records, const input::Place& file, Collection& collection) {
  static const Pattern kSummary("(?:totals?|sum|averages?|mean):?$");
  Header header(records.front().fields);
  for (const CsvRecord& row : records) {
    const input::Place place = file.at_line(row.line);
    const bool is_rule = std::ranges::all_of(row.fields, [](const std::string& cell) {
      return cell.find_first_not_of("-: ") == std::string::npos;
    });
    if (is_rule || row.fields.front().starts_with("```")) continue;
    if (kSummary.at_start(row.fields.front())) {
      collection.notes.push_back(
          {place, fmt::format("the row {} is taken for a summary", input::in_quotes(row.fields.front()))});
    } else if (is_header(row.fields)) {
      // Also of a second table, such as the party below the monsters.
      header = Header(row.fields);
      check_columns(header, place, collection);
    } else {
      collection.add(place, [&](StatBlock& block) { read_row(header, row, block); });
    }
  }
}

}  // namespace

bool read_sheet(std::string_view text, const input::Place& file, Collection& collection) {
  try {
    const std::vector<CsvRecord> records = reports::read_csv_records(text, is_header);
    if (records.empty() || !is_header(records.front().fields)) return false;
    read_rows(records, file, collection);
    if (collection.blocks.empty())
      throw input::BadInput(file, "no creature found: the table has a header and no rows");
  } catch (const reports::BadCsv& error) {
    throw input::BadInput(file.at_line(error.line()), error.what());
  }
  return true;
}

}  // namespace respite::importing
