// Strikes and their effects from documents.
#pragma once

#include <vector>

#include "engine/creature/action.hpp"
#include "sim/content/glossary.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

inline constexpr int kMaxStrikes = 100;

/// Reads the key `if`. When it does not hold, the table's other keys are let through unread.
bool applies(input::Fields& fields);

/// The keys of a strike and of its first effect, except `name` and `if`. False if they make it do nothing.
bool describe_strike(input::Fields& fields, Strike& strike, const Glossary& glossary);

/// The keys that an action's effect and a trigger's share: conditions, ailments, knacks and the like.
void describe_fixed_parts(input::Fields& fields, Effect& effect, const Glossary& glossary);

/// The form of a list of strikes, each of which starts as `blank`.
struct StrikeList {
  const Glossary& glossary;
  Strike blank;
  bool attacks = false;  ///< Each must roll to hit or call for a save.

  void read(const input::Node& node, std::vector<Strike>& strikes, input::Fields& fields) const;
  input::Node schema(const std::vector<Strike>& strikes, input::Fields& fields) const;

 private:
  void describe_item(input::Fields& fields, std::vector<Strike>& strikes) const;
};

}  // namespace respite::content
