// Spell lists, prepared or innate.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "sim/import/prose/move.hpp"
#include "sim/import/prose/omissions.hpp"

namespace respite::importing {

/// The spells in "fire bolt, shield*, light (self only)" that are simulated. The others go to `unknown`.
std::vector<std::string> known_spells(std::string_view list, std::vector<std::string>& unknown);

/// "a, b, c"
std::string joined(const std::vector<std::string>& names);

/// Gathers all of a creature's ways of casting into its one `spellcasting` table.
class SpellReader {
 public:
  /// False if the text is not about casting spells. Its lines matter.
  bool read(const Move& heading, std::string_view text, Omissions& omissions);

  /// Nothing if no spell is simulated.
  input::Node finish(const EnumMap<Ability, std::optional<int>>& scores, Omissions& omissions) const;

 private:
  void read_figures(const Move& heading, std::string_view text, Omissions& omissions);
  void read_list(std::string_view label, std::string_view list, Omissions& omissions);

  std::optional<int> level_;
  std::optional<int> dc_;
  std::optional<int> attack_;
  std::optional<Ability> ability_;
  std::array<int, kMaxSpellLevel> slots_{};
  std::vector<std::string> prepared_;
  std::vector<std::string> at_will_;
  std::map<std::string, int> daily_;
  std::vector<std::string> unknown_;
};

}  // namespace respite::importing
