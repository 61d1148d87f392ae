// Everything that a run or a study found. Reports are made from this alone.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "reports/table.hpp"

namespace respite::reports {

struct Results {
  /// By the name of the file, without ".csv": "summary", "by_day", ...
  std::map<std::string, Table, std::less<>> tables;
  /// The text of run.json.
  std::string run_json;
  /// What a reader should know besides the warnings that run.json holds.
  std::vector<std::string> warnings;
  /// Files that no report reads, by their whole names: "tuned.toml".
  std::map<std::string, std::string> texts;

  /// The named table, or an empty one when the results do not hold it.
  const Table& table(std::string_view name) const {
    static const Table kNone;
    const auto found = tables.find(name);
    return found == tables.end() ? kNone : found->second;
  }
};

}  // namespace respite::reports
