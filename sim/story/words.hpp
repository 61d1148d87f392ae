// The game's terms, as a sentence has them.
#pragma once

#include <string>
#include <string_view>

#include "engine/core/quality.hpp"
#include "engine/core/vocabulary.hpp"

namespace respite::story {

/// An enumerator's name with spaces for its underscores.
std::string in_words(std::string_view name);

/// "grappled, restrained".
std::string in_words(Conditions conditions);

/// "1 hit die", "3 hit dice".
std::string counted(int count, std::string_view one, std::string_view many);

/// "a short", "an extended".
std::string with_article(std::string_view word);

/// "Modest".
std::string title_of(Quality quality);

}  // namespace respite::story
