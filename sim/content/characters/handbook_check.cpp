// Checks a user's own classes, races, feats and items, by building characters who have them.
#include <fmt/core.h>

#include <algorithm>

#include "sim/content/characters/character.hpp"
#include "sim/content/characters/classes.hpp"
#include "sim/content/characters/grants.hpp"
#include "sim/input/doubts.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Node;

/// The rest of what is wrong with its features shows only on a character who has it.
void check_grant(GrantKind what, const Node& own, const Handbook& handbook, input::Problems& problems) {
  const Node sample = sample_of(own);
  read_grant(what, sample, Sheet{handbook, problems});
  Node race = Node::table({{"name", "Sample"}});
  for (const std::string_view key : {"kinds", "kind", "features"}) {
    if (sample.has(key)) race.set(key, sample[key]);
  }
  input::Problems all;
  build_character(Node::table({{"level", kMaxLevel}, {"hit_die", 8}, {"hp", 1}, {"ac", 1}, {"race", race}}),
                  {.glossary = handbook.glossary}, all);
  input::refuse_unknown_keys(all);
}

}  // namespace

void check_classes(const Handbook& handbook, input::Problems& problems) {
  for (const Node& own : handbook.classes) {
    CharacterClass character_class;
    if (!input::read(own, character_class, problems, {{"level", 1}, {"prof", 2}})) continue;
    const std::size_t before = problems.count();
    for (int level = 1; level <= kMaxLevel && problems.count() == before; ++level)
      build_character(Node::table({{"class", own["name"]}, {"level", level}}), handbook, problems);
  }
  for (const GrantKind what : values_of<GrantKind>) {
    const std::vector<Node>& grants = handbook.grants[what];
    for (auto own = grants.begin(); own != grants.end(); ++own) {
      problems.attempt(own->place(), [&] { check_grant(what, *own, handbook, problems); });
      if (std::any_of(grants.begin(), own,
                      [&](const Node& other) { return other["name"] == (*own)["name"]; }))
        problems.add(own->place(), fmt::format("two {} are named {}", kGrantFolders[what],
                                               input::in_quotes(input::to_string((*own)["name"]))));
    }
  }
}

}  // namespace respite::content
