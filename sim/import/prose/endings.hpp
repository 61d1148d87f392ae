// How an effect ends: the phrase after a condition, and the sentences that follow it.
#pragma once

#include <string_view>

#include "engine/creature/effect.hpp"
#include "sim/import/prose/passage.hpp"

namespace respite::importing {

bool has_end(const Duration& duration);

/// Takes "for 1 minute", "until the end of its next turn", "(escape DC 13)", and any more of them, off the
/// front of `text`. False if there is none.
bool take_duration(std::string_view& text, Duration& duration);

/// Repeated saves, escapes, waking and the like, anywhere in the sentence. False if it has none.
bool read_endings(Passage& passage, std::string_view sentence, Effect& effect);

/// Whether words that were not understood seem to give a save that ends an effect within a fight.
bool hints_at_an_ending(std::string_view unread);

}  // namespace respite::importing
