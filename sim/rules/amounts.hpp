// A rule set's formulas, and how they become one character's rules.
#pragma once

#include <optional>

#include "engine/resting/rest_rules.hpp"
#include "sim/content/cues.hpp"
#include "sim/content/glossary.hpp"
#include "sim/rules/forms.hpp"

namespace respite::rules {

RESPITE_NAMED_ENUM(DamageWhileDown, failure, scar, both, nothing)

struct RestAmounts {
  RestAmounts();

  AmountByQuality exhaustion;
  AmountByQuality recover_dice;
  AmountByQuality least_dice;
  AmountByQuality temporary_dice;
  AmountByQuality hit_points;
  AmountByQuality spend_dice;
  AmountByQuality needs_kit;
  AmountByQuality regain_slots;
  AmountByQuality regain_features;
  AmountByQuality regain_slot_levels;
};

struct Amounts {
  HarmRules harm;  ///< But for the parts below.
  WrittenAmount least_healing;
  WrittenAmount surge;
  WrittenAmount death_save_dc{.constant = 10};
  WrittenAmount restoration_clears{.constant = kAll};
  EnumMap<Purchase, WrittenAmount> costs;
  std::vector<RestAmounts> rests;  ///< In the order of `RestRules::rests`.

  // Each of these stands for a trigger.
  WrittenAmount scar_from_leftover;
  WrittenAmount scar_per_drop;
  WrittenAmount exhaustion_per_drop;
  WrittenAmount scar_per_failure;
  WrittenAmount exhaustion_per_failure;
  DamageWhileDown damage_while_down = DamageWhileDown::failure;

  // The rule language is read again for each character, with its figures.
  input::Node language;
  std::vector<std::string> counters;
  std::vector<content::NamedCue> cues;
  content::Glossary glossary;
};

/// The variables that are known of a character before the run.
input::Variables figures_of(const Profile& profile);

/// A plain character, to try formulas on.
Profile sample_character(int level);

/// Reads the keys `counters` and `triggers`.
void describe_language(input::Fields& fields, HarmRules& rules, const Amounts& amounts,
                       const content::Scope& scope);

/// Throws `BadInput` for a formula that makes no sense for this character.
MemberRules work_out(const Amounts& amounts, const Profile& profile);

}  // namespace respite::rules
