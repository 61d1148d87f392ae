// `tune` with goals.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/studies/search_words.hpp"
#include "sim/studies/study.hpp"

namespace respite::studies {

inline constexpr std::uint64_t kDefaultSearchTrials = 4000;
/// Habits differ by less than rules do, and there are more of them.
inline constexpr std::uint64_t kDefaultPlayersTrials = 10'000;
inline constexpr std::string_view kTunedFile = "tuned.toml";

// Both check what they found with `trials` on the subject's own seed, which the search does not use. Both
// throw `input::BadInput`.

/// Finds the settings at which the last rule set best meets the goals: search.csv, search_settings.csv, and
/// the rule set as a file.
Findings find_rule(const Subject& subject, const Search& search, std::uint64_t trials, Workers& workers);

/// Finds the policy and tactics that best meet the goals under each rule set, and compares the rule sets when
/// each is played so: players.csv and three tables that go with it.
Findings find_play(const Subject& subject, const Search& search, std::uint64_t trials, Workers& workers);

}  // namespace respite::studies
