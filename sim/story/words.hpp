// The game's terms, as a sentence has them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/quality.hpp"
#include "engine/creature/effect.hpp"

namespace respite {
struct Creature;
namespace event {
struct FoesMet;
}
}  // namespace respite

namespace respite::story {

/// An enumerator's name with spaces for its underscores.
std::string in_words(std::string_view name);

/// "grappled, restrained".
std::string in_words(Conditions conditions);

/// "Goblin 2".
std::string called(const Creature& creature);

/// "Ogre, Goblin x3 (hard)".
std::string in_words(const event::FoesMet& met);

/// A sentence less its full stop, to be added to.
std::string without_stop(std::string sentence);

/// "1 hit die", "3 hit dice".
std::string counted(int count, std::string_view one, std::string_view many);

/// "a short", "an extended".
std::string with_article(std::string_view word);

/// "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view last = "and");

/// "gets no hit points or slots", "gains nothing".
std::string going_without(EnumSet<Benefit> benefits);

/// "Modest".
std::string title_of(Quality quality);

}  // namespace respite::story
