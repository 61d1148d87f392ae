// Characters for tests.
#pragma once

#include <fmt/core.h>

#include "sim/content/characters/character.hpp"
#include "sim/content/pools.hpp"
#include "tests/sim/content/reading.hpp"

namespace respite::content {

/// From a party entry whose first key is on line 1. Throws `BadInput`.
inline Character character_from(const std::string& entry, const Handbook& handbook = {builtin_glossary()},
                                std::optional<int> risen_to = {}) {
  input::Problems problems;
  Character character = build_character(input::parse_toml(entry, "party.toml"), handbook, problems, risen_to);
  problems.throw_if_any();
  return character;
}

inline std::shared_ptr<const Profile> built(std::string_view name, int level, std::string_view keys = "") {
  return character_from(fmt::format("class = '{}'\nlevel = {}\n{}", name, level, keys)).profile;
}

/// 0 if it has no such pool.
inline int uses_of(const Profile& profile, std::string_view pool) {
  const auto found = find_pool(profile, pool);
  return found ? profile.pools[*found].uses : 0;
}

inline bool can_do(const Profile& profile, std::string_view action) {
  return std::ranges::count(profile.actions, action, &Action::name) > 0;
}

}  // namespace respite::content
