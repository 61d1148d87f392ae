// Changes to documents: `extends`, `--set`, sweeps.
//
// A path is keys joined by dots. In a list, a step is a position counted from 1 or an item's `name`; `*` is
// every item of a list or member of a table: `stage.2.days`, `party.*.level`, `monsters.ogre.hp`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/input/node.hpp"

namespace respite::input {

/// Lays `over` on `base`. Tables merge key by key; anything else, lists included, is replaced.
void merge(Node& base, const Node& over);

/// What to `merge` into one table to get another. It cannot take a key away.
Node changes(const Node& before, const Node& after);

/// The first match, or null.
const Node* find_path(const Node& root, std::string_view path);

/// Replaces every match, making missing tables on the way. Throws `BadInput`, at `value`'s place, for an item
/// that is not in its list.
void set_path(Node& root, std::string_view path, const Node& value);

/// A TOML value (`3`, `true`, `"a"`, `[1, 2]`, `{ food = "poor" }`), or else the text itself (`2 ogre`).
Node parse_value(std::string_view text, const Place& place = {});

struct Edit {
  std::string path;
  Node value;
};

/// `KEY=VALUE`. The value's place is "OPTION KEY=VALUE", so that problems point at the command line.
Edit parse_edit(std::string_view text, std::string_view option = "--set");

}  // namespace respite::input
