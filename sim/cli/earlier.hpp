// The results that a folder already holds.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/node.hpp"

namespace respite::cli {

/// Makes the first folder `parent`/NUMBER-`label` whose number is above all that are there.
std::filesystem::path numbered_folder(const std::filesystem::path& parent, std::string_view label);

/// A run.json may have come from anyone, so a file that it lists must also show for itself that Respite wrote
/// it: by its checksum or, if it has none or has been edited since, by how it begins.
class EarlierResults {
 public:
  explicit EarlierResults(std::filesystem::path folder);

  [[nodiscard]] bool empty() const { return files_.empty(); }
  [[nodiscard]] bool has(std::string_view file) const;
  /// The first of `names` that something else in the folder has, or "".
  [[nodiscard]] std::string in_the_way(const std::vector<std::string>& names) const;
  /// Whether `command` made them and finished, and nobody has changed them since.
  [[nodiscard]] bool are_just_as_made_by(std::string_view command) const;

  /// Moves them to a new folder beside this one, and returns it.
  [[nodiscard]] std::filesystem::path keep() const { return keep(files_); }
  [[nodiscard]] std::filesystem::path keep(const std::vector<std::string>& files) const;
  void remove() const;

 private:
  void look_at(const std::string& file);
  [[nodiscard]] bool is_unchanged(const std::string& file) const;

  std::filesystem::path folder_;
  input::Node record_;
  std::vector<std::string> files_;  ///< The record last, so that it lists whatever a kill leaves behind.
};

}  // namespace respite::cli
