// Spell lists, prepared or innate.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/import/prose/passage.hpp"
#include "sim/import/stat_block.hpp"

namespace respite::importing {

/// The spells in "fire bolt, shield*, light (self only)" that are simulated. The others go to `unknown`.
std::vector<std::string> known_spells(std::string_view list, std::vector<std::string>& unknown);

/// Adds what the passage says to `given`. Nothing if neither is about casting spells.
std::optional<Casting> read_casting(Passage& passage, const Move& heading, Casting given);

/// Gathers all of a creature's ways of casting into its one `spellcasting` table.
class Spellbook {
 public:
  /// Remarks on `source` where its figures differ from those already given.
  void add(const Casting& casting, Passage& source);

  /// Nothing if no spell is simulated.
  input::Node finish(const Scores& scores, Omissions& omissions) const;

 private:
  void add(const SpellList& list);

  Casting figures_;
  std::array<int, kMaxSpellLevel> slots_{};
  std::vector<std::string> prepared_;
  std::vector<std::string> at_will_;
  std::map<std::string, int> daily_;
  std::vector<std::string> unknown_;
};

}  // namespace respite::importing
