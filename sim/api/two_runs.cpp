// Two stored runs as one set of results.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <optional>
#include <utility>

#include "reports/csv.hpp"
#include "sim/api/checksum.hpp"
#include "sim/api/invocation.hpp"
#include "sim/api/results.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/harness/tables.hpp"
#include "sim/input/formats.hpp"

namespace respite::api {
namespace {

using input::Node;
using reports::Table;
using stats::Estimate;

/// A longer trials.csv is not read, and the runs are then not paired.
constexpr std::size_t kMostTrialBytes = std::size_t{64} << 20;
constexpr std::size_t kMostDifferences = 200;

struct Stored {
  Stored(std::string path, const Host& host)
      : folder(std::move(path)),
        results(open_results(folder, host)),
        record(input::parse_json(results.run_json, harness::kRecordFile)) {
    if (results.table("summary").empty())
      throw input::BadInput(input::Place(folder),
                            "has no summary.csv; only results that hold a run can be compared");
    for (const Node& name : record["rules"].items()) rules.push_back(input::to_string(name));
  }

  /// Only just as it was written: one that is cut short fails its checksum too.
  void read_trials(const Host& host) {
    const std::string path = (std::filesystem::path(folder) / harness::kTrialsFile).string();
    const Node& checksum = record["checksums"][harness::kTrialsFile];
    if (!checksum.is_text() || !host.files->is_file(path)) return;
    const std::string text = host.files->read(path, kMostTrialBytes);
    if (checksum_of_text(text) == checksum.text()) trials = reports::from_csv(text);
  }

  /// The metric under a rule set, or its difference from the baseline.
  [[nodiscard]] std::optional<Estimate> figure(std::size_t rule_set, const std::string& metric,
                                               bool gap) const {
    const auto row =
        results.table(gap ? "differences" : "summary").find({{"rules", rules[rule_set]}, {"metric", metric}});
    if (!row) return std::nullopt;
    return Estimate{row->number("estimate"), row->number("low"), row->number("high")};
  }

  /// The same in one trial, counting from 0.
  [[nodiscard]] double in_trial(std::size_t trial, std::size_t rule_set, const std::string& metric,
                                bool gap) const {
    const auto under = [&](std::size_t set) { return trials.row(trial * rules.size() + set).number(metric); };
    return under(rule_set) - (gap ? under(0) : 0);
  }

  [[nodiscard]] Node rule_set(std::size_t position) const {
    const std::vector<Node>& sets = record["rule_sets"].items();
    Node document = position < sets.size() ? sets[position] : Node();
    for (const char* word : {"name", "summary"}) document.erase(word);
    return document;
  }

  std::string folder;
  reports::Results results;
  Node record;
  std::vector<std::string> rules;
  Table trials;
};

/// A rule set of the first run, and the one of the second that it is compared with.
struct Pair {
  std::size_t first = 0;
  std::size_t second = 0;
};

std::string shown(const Node& value) {
  constexpr std::size_t kLongest = 120;
  if (value.is_nothing()) return "nothing";
  std::string text = input::to_string(value);
  if (text.size() <= kLongest) return text;
  std::size_t end = kLongest;
  while ((static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) --end;  // Not within a letter.
  return text.substr(0, end) + "...";
}

/// A row for each path at which the two differ.
void add_differences(Table& table, const std::string& path, const Node& a, const Node& b) {
  if (a == b || table.size() >= kMostDifferences) return;
  const auto descend = [&](std::string_view step, const Node& x, const Node& y) {
    add_differences(table, fmt::format("{}{}{}", path, path.empty() ? "" : ".", step), x, y);
  };
  if (a.is_list() && a.items().size() == b.items().size() && !a.items().empty() &&
      a.items().front().is_table()) {
    for (std::size_t i = 0; i < a.items().size(); ++i)
      descend(std::to_string(i + 1), a.items()[i], b.items()[i]);
  } else if ((a.is_table() || a.is_nothing()) && (b.is_table() || b.is_nothing())) {
    for (const auto& [key, value] : a.members()) descend(key, value, b[key]);
    for (const auto& [key, value] : b.members()) {
      if (!a.has(key)) descend(key, Node(), value);
    }
  } else {
    table.add({"play", path, shown(a), shown(b)});
  }
}

class TwoRuns {
 public:
  TwoRuns(Stored first, Stored second, const Host& host) : a_(std::move(first)), b_(std::move(second)) {
    pair_rule_sets();
    if (!alike("seed") || !alike("trials")) return;
    a_.read_trials(host);
    b_.read_trials(host);
  }

  [[nodiscard]] reports::Results results() const {
    reports::Results results{.tables = {{"two_runs", figures()}, {"two_setups", setups()}},
                             .run_json = input::to_json(record())};
    for (const Stored* run : {&a_, &b_}) {
      const auto warn = [&](const std::string& text) {
        results.warnings.push_back(fmt::format("{}: {}", run->folder, text));
      };
      std::ranges::for_each(run->results.warnings, warn);
      for (const Node& warning : run->record["warnings"].items()) warn(input::to_string(warning));
      if (run->record["interrupted"] == Node(true)) warn("the run was interrupted");
    }
    return results;
  }

 private:
  [[nodiscard]] bool alike(std::string_view key) const { return a_.record[key] == b_.record[key]; }

  /// By name; and those left over, such as two drafts of one rule, in order.
  void pair_rule_sets() {
    std::size_t spare = 0;
    for (std::size_t first = 0; first < a_.rules.size(); ++first) {
      std::size_t second = std::ranges::find(b_.rules, a_.rules[first]) - b_.rules.begin();
      if (second == b_.rules.size()) {
        while (spare < b_.rules.size() && std::ranges::count(a_.rules, b_.rules[spare]) > 0) ++spare;
        second = spare++;
      }
      if (second < b_.rules.size()) pairs_.push_back({first, second});
    }
  }

  [[nodiscard]] std::string name_of(Pair pair) const {
    const std::string& first = a_.rules[pair.first];
    return first == b_.rules[pair.second] ? first : fmt::format("{} → {}", first, b_.rules[pair.second]);
  }

  [[nodiscard]] bool same_trials(Pair pair) const {
    return a_.record.has("signature") && alike("signature") && alike("version") && alike("seed") &&
           alike("trials") && alike("scenario") && a_.rule_set(pair.first) == b_.rule_set(pair.second);
  }

  /// The mean of the trials' own differences. One more trial is imagined at the furthest that any could be.
  [[nodiscard]] Estimate paired(Pair pair, const std::string& metric, bool gap, double value) const {
    const std::size_t trials =
        std::min(a_.trials.size() / a_.rules.size(), b_.trials.size() / b_.rules.size());
    double squares = 0;
    double reach = gap ? 2 : 1;
    for (std::size_t trial = 0; trial < trials; ++trial) {
      const double first = a_.in_trial(trial, pair.first, metric, gap);
      const double second = b_.in_trial(trial, pair.second, metric, gap);
      squares += std::pow(second - first - value, 2);
      reach = std::max({reach, std::abs(first), std::abs(second), std::abs(second - first)});
    }
    const auto count = static_cast<double>(trials);
    return stats::interval({value, squares / (count * count), count, -reach, reach});
  }

  void add_figure(Table& table, Pair pair, const std::string& metric, bool gap) const {
    const auto first = a_.figure(pair.first, metric, gap);
    const auto second = b_.figure(pair.second, metric, gap);
    if (!first || !second) return;
    Estimate change = stats::unpaired_difference(*second, *first, !alike("seed"));
    std::string_view method = alike("seed") ? "bounded" : "independent";
    if (change.value == 0 && !gap && same_trials(pair)) {
      change = {};
      method = "exact";
    } else if (a_.trials.has(metric) && b_.trials.has(metric)) {
      change = paired(pair, metric, gap, change.value);
      method = "paired";
    }
    const std::string name = gap ? fmt::format("{} minus {}", name_of(pair), name_of({})) : name_of(pair);
    table.add(harness::row_of(
        harness::row_of(harness::row_of({gap ? "gap" : "level", name, metric, method}, first), second),
        change));
  }

  [[nodiscard]] Table figures() const {
    Table table{"kind",   "rules",      "metric",      "method",   "first", "first_low", "first_high",
                "second", "second_low", "second_high", "estimate", "low",   "high"};
    const std::vector<std::string> metrics = a_.results.table("summary").distinct("metric");
    // A rule's difference from the baseline means the same in both only if the baselines are a pair; and if
    // they played alike, it has changed just as the rule's own figure has.
    const bool one_baseline = pairs_.front().first == 0 && pairs_.front().second == 0;
    for (const bool gap : {false, true}) {
      for (const Pair pair : pairs_) {
        if (gap && (!one_baseline || same_trials({}))) continue;
        for (const std::string& metric : metrics) add_figure(table, pair, metric, gap);
      }
    }
    if (table.rows({{"kind", "level"}}).empty())
      throw input::BadInput("the two runs have no figure in common");
    return table;
  }

  [[nodiscard]] Table setups() const {
    Table table{"kind", "what", "first", "second"};
    for (const char* key : {"command", "seed", "trials", "version", "signature"}) {
      if (!alike(key)) table.add({"run", key, shown(a_.record[key]), shown(b_.record[key])});
    }
    add_differences(table, "the list of rule sets", fmt::to_string(fmt::join(a_.rules, ", ")),
                    fmt::to_string(fmt::join(b_.rules, ", ")));
    if (a_.record.has("played") && b_.record.has("played")) {
      for (const char* key : {"party", "level", "days", "fights"})
        add_differences(table, fmt::format("the {}", key), a_.record["played"][key],
                        b_.record["played"][key]);
    }
    for (const Pair pair : pairs_)
      add_differences(table, b_.rules[pair.second], a_.rule_set(pair.first), b_.rule_set(pair.second));
    add_differences(table, "", a_.record["scenario"], b_.record["scenario"]);
    if (table.size() >= kMostDifferences) table.add({"run", "and perhaps more", "", ""});
    return table;
  }

  [[nodiscard]] Node record() const {
    const auto both = [&](std::string_view key) {
      const std::string first = input::to_string(a_.record[key]);
      return alike(key) ? first : fmt::format("{} and {}", first, input::to_string(b_.record[key]));
    };
    Node shared = Node::list();
    for (const Node& fact : a_.record["assumptions"].items()) {
      if (std::ranges::count(b_.record["assumptions"].items(), fact) > 0) shared.push_back(fact);
    }
    return Node::table(
        {{"format", a_.record["format"]},
         {"title", both("title")},
         {"version", both("version")},
         {"seed", both("seed")},
         {"trials", a_.record["trials"].integer() + b_.record["trials"].integer()},
         {"command", invocation_of({.command = "report", .operands = {a_.folder, b_.folder}}).command},
         {"rules", Node::list({a_.folder, a_.folder == b_.folder ? b_.folder + " again" : b_.folder})},
         {"metrics", b_.record["metrics"]},
         {"assumptions", shared}});
  }

  Stored a_;
  Stored b_;
  std::vector<Pair> pairs_;  ///< Never empty.
};

}  // namespace

reports::Results open_two_runs(const std::string& first, const std::string& second, const Host& host) {
  try {
    Stored earlier(first, host);
    return TwoRuns(std::move(earlier), Stored(second, host), host).results();
  } catch (const reports::BadResults& error) {
    throw input::BadInput(input::Place(fmt::format("{} or {}", first, second)), error.what());
  }
}

}  // namespace respite::api
