// Triggers from documents.
#pragma once

#include "engine/creature/profile.hpp"
#include "sim/content/cues.hpp"
#include "sim/content/glossary.hpp"
#include "sim/content/scope.hpp"

namespace respite::content {

inline constexpr std::size_t kMaxTriggers = 32;

/// Whose triggers they are.
struct TriggerContext {
  const Scope& scope;
  const Glossary& glossary;
  const std::vector<NamedCue>& cues;
  const Profile* owner = nullptr;  ///< Null for a rule set's.
  PoolId own_pool = 0;             ///< What `pay = { uses = 1 }` draws on.

  [[nodiscard]] bool for_a_monster() const { return owner != nullptr && owner->level == 0; }
};

/// Reads the keys of one trigger.
void describe_trigger(input::Fields& fields, Trigger& trigger, const TriggerContext& context);

/// Reads the key `triggers`. One takes the place of an earlier one of its name, and `false` takes that away.
void describe_triggers(input::Fields& fields, Triggers& triggers, const TriggerContext& context);

void remove_triggers(Triggers& triggers, std::string_view name);

/// What a verb does, with `{}` for the amount and `{1}` for a counter: "takes {} damage".
std::string_view phrase_for(Verb verb);

}  // namespace respite::content
