#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <utility>

#include "sim/studies/journal.hpp"

namespace respite::cli {

/// Keeps sweeps' journals as hidden files in the results folder.
class JournalFolder : public studies::JournalStore {
 public:
  explicit JournalFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Throws bad input if something other than a plain file has the name.
  void read(const std::string& name, const std::function<void(std::string_view)>& take) override;
  /// Throws std::system_error.
  void append(const std::string& name, std::string_view text) override;

  /// Removes those that were read or added to, once the results are safe.
  void forget();

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;

  std::filesystem::path folder_;
  std::map<std::string, std::ofstream> used_;
};

}  // namespace respite::cli
