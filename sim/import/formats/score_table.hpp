// The six ability scores, however they are laid out: across, down, a word a line, with or without saves.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/import/stat_block.hpp"

namespace respite::importing {

class ScoreTable {
 public:
  /// False, and nothing is read, if the line is not part of such a table.
  bool read(std::string_view line);
  void finish(StatBlock& block);

 private:
  std::deque<Ability> waiting_;  // Named, with the score still to come.
  std::vector<Ability> scored_;
  EnumMap<Ability, std::string> scores_;
  EnumMap<Ability, std::vector<std::string>> bonuses_;  // The modifier, then the save.
};

}  // namespace respite::importing
