// Actions from documents: a monster's, a class feature's or a spell's.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/creature/profile.hpp"
#include "sim/content/glossary.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

/// The form of a list of actions, which are added to a profile. They replace any of their names that it had.
struct ActionList {
  const Glossary& glossary;

  void read(const input::Node& node, Profile& profile, input::Fields& fields) const;
  input::Node schema(const Profile& profile, input::Fields& fields) const;
};

/// Reads one table into the actions of a profile.
struct ActionReader {
  Profile& profile;
  const Glossary& glossary;
  Action blank;        ///< What the action is before its keys are read.
  int slot = 0;        ///< The level that it is taken at, if it has one.
  bool spell = false;  ///< Or a spell's later turn.
  bool innate = false;
  int depth = 0;

  /// Adds the action, and then those that it unlocks.
  void describe(input::Fields& fields) const;
  /// Reads `node` once for each slot worth spending of level `lowest` or more. False if there is none.
  bool read_with_slots(const input::Node& node, int lowest, input::Fields& fields) const;

 private:
  void describe_costs(input::Fields& fields, Action& action) const;
  void describe_strikes(input::Fields& fields, Action& action) const;
  void describe_unlocks(input::Fields& fields, std::size_t position) const;
};

/// Adds to `action` costs from the profile's pools: "ki", "2 ki" or { ki = "slot" }.
void add_named_costs(const input::Node& node, const Profile& profile, Action& action,
                     const input::Fields& fields);

/// Adds to `action` the strikes and costs of the profile's actions that `text` names: "bite, 2 claw".
void add_strikes_of(std::string_view text, const Profile& profile, Action& action);

}  // namespace respite::content
