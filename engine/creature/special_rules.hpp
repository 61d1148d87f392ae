// Most turns and attacks involve few of the rules. Creatures, strikes and sides each say which steps have
// special rules to look up, so that one test of a bit skips a step that has none.
#pragma once

#include "engine/core/enum_set.hpp"

namespace respite {

// clang-format off
RESPITE_NAMED_ENUM(SpecialRule,
    upkeep,        // something happens as the turn starts or ends, or hampers it
    manoeuvre,     // it may run, or has ground to cover
    mending,       // it may have healing or first aid to give
    choice,        // it has more than one thing to do with its turn
    legendary,     // legendary actions follow the turn
    plot,          // a twist may follow it
    targeting,     // the target is not simply the first foe standing
    attack_roll,   // advantage, bonuses, wider criticals, reactions
    damage_dice,   // rolled again, or fewer
    landing)       // riders, saves, resistance, reactions
// clang-format on
using SpecialRules = EnumSet<SpecialRule>;

constexpr SpecialRules only_if(bool applies, SpecialRules rules) { return rules.provided(applies); }

struct Strike;
struct Profile;
struct Creature;

// These, and the one for the sides of a fight, are the only code that sets a bit.
SpecialRules special_rules_of(const Strike& strike);
void derive_special_rules(Profile& profile);
void derive_special_rules(Creature& creature);

}  // namespace respite
