// Rule sets: name or file -> document -> edits -> RuleSet -> MemberRules for each member and level.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "engine/resting/rest_rules.hpp"
#include "sim/input/node.hpp"
#include "sim/rules/ailments.hpp"

namespace respite::rules {

/// What acts only on a rest that counts as long.
inline constexpr std::array<std::string_view, 2> kKeysOfLongRests{"features", "resume_takes"};

/// The whole document of a built-in rule set or a file, with what it `extends` filled in and a `name`. It
/// stands alone, so it can be stored and read again. Throws `BadInput`.
input::Node load_rule_set(std::string_view name_or_path, const input::Place& beside = {});

/// The same for a document already in hand, such as a table in a scenario.
input::Node resolve_rule_set(input::Node document);

/// One `--set` on a whole document: `rests.short.spend_dice`, `dying.scar_per_failure`. Throws `BadInput`.
void edit_rule_set(input::Node& document, std::string_view path, const input::Node& value);

struct Amounts;

struct RuleSet {
  std::string name;
  std::string summary;
  Edition edition = Edition::of_2014;  ///< That it is written for; it runs under either.
  RestRules resting;
  Ailments ailments;                       ///< Those that it was read with, and then its own.
  std::shared_ptr<const Amounts> amounts;  ///< Formulas, not yet worked out.

  /// Records a problem for each formula that makes no sense for this character.
  [[nodiscard]] MemberRules for_member(const Profile& profile, input::Problems& problems) const;
};

/// Reads a whole document. Its triggers may name `ailments`, which are the built-in ones by default.
RuleSet read_rule_set(const input::Node& document, input::Problems& problems, const Ailments& ailments = {});

/// Throws `BadInput` for each unknown key of a document that need not be whole.
void refuse_misspelt_keys(const input::Node& document);

/// Refuses what a designer wrote that can never act: a key on the wrong kind of rest, or a rest that is never
/// the one taken. A mix of two sets' clauses may well have such things.
void check_nothing_is_in_vain(const RuleSet& rule_set, const input::Node& document,
                              input::Problems& problems);

/// Tries every formula at every level, so that a file is refused whatever party it is first run with.
void check_at_every_level(const RuleSet& rule_set, input::Problems& problems);

input::Node rule_set_schema();

}  // namespace respite::rules
