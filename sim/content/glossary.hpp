#pragma once

#include <string>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "sim/input/node.hpp"

namespace respite::content {

/// What a document may name, besides the built-in spells and monsters.
struct Glossary {
  std::vector<std::string> ailments;   ///< In the order that `Effect::ailment` counts them.
  std::vector<input::Node> spells;     ///< The user's own. One hides a built-in spell of its name.
  Edition edition = Edition::of_2014;  ///< Whose built-in content a name means.
};

}  // namespace respite::content
