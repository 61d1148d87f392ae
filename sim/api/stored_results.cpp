// Results from the files that hold them.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <system_error>

#include "reports/csv.hpp"
#include "sim/api/checksum.hpp"
#include "sim/api/record.hpp"
#include "sim/api/results.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/studies/axis.hpp"

namespace respite::api {
namespace {

namespace fs = std::filesystem;
using input::BadInput;
using input::Place;

/// Not through `input::read_file`: a large sweep's table is past the limit for what people write.
std::string read_listed(const std::string& path) {
  if (!input::files().is_file(path))
    throw BadInput(Place(path), "run.json lists this file, but it is not there");
  try {
    return input::files().read(path, std::numeric_limits<std::size_t>::max());
  } catch (const std::system_error&) {
    throw BadInput(Place(path), "cannot read this file");
  }
}

reports::Table table_in(std::string_view text, const Place& place) {
  input::require_utf8(text, place.at_line(1));
  try {
    return reports::from_csv(text);
  } catch (const reports::BadCsv& error) {
    throw BadInput(place.at_line(error.line()), error.what());
  }
}

using Names = std::vector<std::string>;

/// `key` is where the name stands, if the items are tables.
Names names_in(const input::Node& list, std::string_view key) {
  Names names;
  for (const input::Node& item : list.items())
    names.push_back(item.is_text() ? item.text() : item[key].text());
  return names;
}

std::optional<std::string> spelt_as_in(const Names& known, const std::string& typed) {
  if (std::ranges::count(known, typed) > 0) return typed;
  const auto found =
      std::ranges::find_if(known, [&](const std::string& name) { return input::same_name(name, typed); });
  return found == known.end() ? std::nullopt : std::optional(*found);
}

/// Undoes what a spreadsheet, or its user, does to the program's own words and to the order of its columns.
class Spelling {
 public:
  explicit Spelling(const input::Node& record)
      : rules_(names_in(record["rules"], "name")),
        metrics_(names_in(record["metrics"], "name")),
        varied_(names_in(record["vary"], "key")) {
    for (const input::Node& each : record["vary"].items()) {
      const studies::Axis axis{each["key"].text(), each["values"].items()};
      std::set<std::string>& labels = values_[axis.key];
      for (std::size_t i = 0; i < axis.values.size(); ++i) labels.insert(axis.label(i));
    }
  }

  [[nodiscard]] reports::Table restored(const reports::Table& table, const Place& place) const {
    Names columns = table.columns();
    for (std::string& column : columns) column = spelt_as_in(varied_, column).value_or(input::fold(column));
    // A report takes the columns before "rules" for the varied keys.
    std::vector<std::size_t> order(columns.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t column) {
      return std::pair(std::ranges::find(varied_, columns[column]), columns[column] != "rules");
    });
    Names sorted;
    for (const std::size_t column : order) sorted.push_back(columns[column]);

    reports::Table restored(sorted);
    std::vector<reports::Cell> cells(columns.size());
    for (const reports::Row& row : table.rows()) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string text(row.at(order[i]));
        // A crossing has no value for the key that it lies along.
        const bool is_crossed = text.empty() && values_.contains(sorted[i]) && restored.has("direction");
        cells[i] = is_crossed ? text : of(sorted[i], text, place);
      }
      restored.add(cells);
    }
    return restored;
  }

 private:
  [[nodiscard]] std::string of(std::string_view column, const std::string& text, const Place& place) const {
    static constexpr std::array kColumnsOfWords{"topic", "quantile", "direction",    "group", "mode",
                                                "kind",  "found",    "within_noise", "parted"};
    // A row whose rule set or metric had been retyped would otherwise go missing from the report unnoticed.
    const auto one_of = [&](const Names& known, const char* what) {
      if (auto name = spelt_as_in(known, text)) return *name;
      throw BadInput(input::unknown(what, text, known, place));
    };
    if (const auto axis = values_.find(column); axis != values_.end()) return value_of(*axis, text, place);
    if (column == "rules" || column == "baseline") return one_of(rules_, "rule set");
    if (column == "metric") return one_of(metrics_, "metric");
    if (column == "key") return spelt_as_in(varied_, text).value_or(text);
    return std::ranges::count(kColumnsOfWords, column) > 0 ? input::fold(text) : text;
  }

  using Values = std::map<std::string, std::set<std::string>, std::less<>>;

  static std::string value_of(const Values::value_type& axis, const std::string& text, const Place& place) {
    const auto& [key, labels] = axis;
    if (labels.contains(text)) return text;
    const std::optional<double> number = reports::Cell(text).number();
    for (const std::string& label : labels) {
      if (number ? reports::Cell(label).number() == number : input::same_name(label, text)) return label;
    }
    throw BadInput(place, fmt::format("{} is not one of the values that run.json gives for {}",
                                      input::in_quotes(text), key));
  }

  Names rules_;
  Names metrics_;
  Names varied_;
  Values values_;  ///< By varied key, as tables show them.
};

/// That of the file that a run would write. A spreadsheet spells 1e-05 as 1E-05 or 0.00001.
std::string checksum_as_written(const reports::Table& table) {
  reports::Table respelt(table.columns());
  std::vector<reports::Cell> cells(table.columns().size());
  for (const reports::Row& row : table.rows()) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = row.at(i);
      if (const std::optional<double> number = cells[i].number()) cells[i] = *number;
    }
    respelt.add(cells);
  }
  return checksum_of_text(reports::to_csv(respelt));
}

}  // namespace

reports::Results open_results(const std::string& folder, const Host& host) {
  const input::ReadingFrom source(*host.files);
  const std::string record_path = (fs::path(folder) / harness::kRecordFile).string();
  if (!input::files().is_file(record_path)) {
    throw BadInput(Place(folder), "not a folder of results: it has no run.json");
  }
  reports::Results results{.run_json = input::read_file(record_path)};
  const input::Node record = input::parse_json(results.run_json, record_path);
  check_keys_of(record);
  if (const std::string maker = other_maker(record); !maker.empty())
    results.warnings.push_back(
        fmt::format("{} made these results, and their figures will differ if played again", maker));
  const Spelling spelling(record);
  for (const input::Node& listed : record["files"].items()) {
    const fs::path name = fs::path(listed.text()).filename();
    if (name.extension() != ".csv" || name == harness::kTrialsFile) continue;
    const std::string path = (folder / name).string();
    const std::string text = read_listed(path);
    const reports::Table& table = results.tables[name.stem()] =
        spelling.restored(table_in(text, Place(path)), Place(path));
    const input::Node& checksum = record["checksums"][name.string()];
    if (checksum.is_text() && checksum.text() != checksum_of_text(text) &&
        checksum.text() != checksum_as_written(table)) {
      results.warnings.push_back(
          fmt::format("{} has been changed since the run, and is reported as it is now", name.string()));
    }
  }
  return results;
}

}  // namespace respite::api
