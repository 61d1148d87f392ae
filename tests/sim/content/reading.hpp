// Creatures for tests, from the bestiary or from text.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>

#include "sim/content/bestiary.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"

namespace respite::content {

inline const Glossary& builtin_glossary() {
  static const Glossary glossary{.ailments = input::builtin_names("ailments")};
  return glossary;
}

inline const Bestiary& bestiary(Edition edition = Edition::of_2014) {
  return Bestiary::with(builtin_glossary().ailments, edition);
}

inline std::shared_ptr<const Profile> monster(std::string_view name, Edition edition = Edition::of_2014) {
  const Monster* const found = bestiary(edition).find(name);
  if (found == nullptr) throw std::logic_error("no monster " + std::string(name));
  return found->profile;
}

/// A creature of 40 hp, AC 15 and no modifiers, with these further keys. Its first key is on line 1.
inline Monster creature_with(const std::string& keys, const Glossary& glossary = builtin_glossary()) {
  input::Node document = input::parse_toml(keys, "mine.toml");
  for (const auto& [key, value] : {input::Member{"name", "Hero"}, {"hp", 40}, {"ac", 15}}) {
    if (!document.has(key)) document.set(key, value);
  }
  return read_monster(document, glossary);
}

inline const Action& action_named(const Profile& profile, std::string_view name) {
  const auto found = std::ranges::find(profile.actions, name, &Action::name);
  if (found == profile.actions.end()) throw std::logic_error("no action " + std::string(name));
  return *found;
}

}  // namespace respite::content
