// Monsters that serve another creature, from documents: its summons and its companions.
#pragma once

#include <vector>

#include "engine/creature/effect.hpp"
#include "sim/content/glossary.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

/// The form of bands, which are added to those there are: "2 wolf, eagle", or tables. A table has a `count`,
/// and either names a built-in `monster` or is a stat block. Formulas in it see the master's variables.
struct BandList {
  const Glossary& glossary;

  void read(const input::Node& node, std::vector<Band>& bands, input::Fields& fields) const;
  static input::Node schema(const std::vector<Band>& bands, input::Fields& fields);
};

/// The built-in monster of this name. Throws `BadInput`.
std::shared_ptr<const Profile> monster_named(std::string_view name, const Glossary& glossary);

}  // namespace respite::content
