// A stat block's entries, made ready to be read.
#pragma once

#include <string>
#include <vector>

#include "sim/import/stat_block.hpp"

namespace respite::importing {

/// An entry, with what its name says taken apart.
struct Feature {
  const Entry* entry = nullptr;
  Section section = Section::actions;
  Move heading;             ///< Its name, timing and uses.
  std::string text;         ///< Plain, and on one line.
  std::string restriction;  ///< What else is in brackets after the name: "Wolf Form Only".
};

/// An action that offers options becomes those options, whose shared uses go in the `pools` of `creature`.
std::vector<Feature> features_of(const StatBlock& block, input::Node& creature, Omissions& omissions);

}  // namespace respite::importing
