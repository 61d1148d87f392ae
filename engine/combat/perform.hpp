// Carrying out an action that has been chosen.
#pragma once

#include "engine/battle/timing.hpp"
#include "engine/combat/aiming.hpp"
#include "engine/combat/attack.hpp"
#include "engine/combat/wards.hpp"

namespace respite {

/// Pays for an action and carries it out. `aimed_at` is the foe that set it off, or the ally who needs it
/// most.
void perform(Battle& battle, Creature& user, const Option& option, Creature* aimed_at = nullptr);

/// Any strike that is not a run of ordinary attacks. Gives a target that it hit, or another that it helped.
Creature* make_special_strike(Battle& battle, Creature& user, const Action& action, const Strike& strike,
                              Creature* aimed_at, int count);

/// The two are kept apart until a strike that follows asks, since a branch on a hit is a coin toss.
struct LastAttack {
  Creature* target = nullptr;
  bool hit = false;
};

/// Makes the attacks of an ordinary strike.
[[gnu::always_inline]] inline LastAttack make_attacks(Battle& battle, Creature& attacker,
                                                      const Strike& strike, int count) {
  while (true) {
    Side& allies = allies_of(attacker);
    Creature* target = allies.first_foe;
    if (allies.special_rules.has(SpecialRule::targeting)) {
      target = pick_attack_target(battle, attacker, strike);
      if (target != nullptr && target->has(Condition::sheltered)) [[unlikely]] {
        target = pass_the_shelter(battle, attacker, strike, *target);
        if (target == nullptr && --count > 0) continue;
      }
      if (target == nullptr) return {};
    }
    const bool hit = attack(battle, allies, attacker, strike, *target);
    if (--count <= 0 || !can_go_on(battle, attacker)) return {target, hit};
  }
}

/// Makes the strikes of an action that is paid for, from its first.
[[gnu::always_inline]] inline void make_strikes(Battle& battle, Creature& user, const Strike& first,
                                                Creature* aimed_at = nullptr) {
  LastAttack last;
  for (const Strike* next = &first;; ++next) {
    const Strike& strike = *next;
    const bool one_attack_only = user.has(Condition::slowed) && !strike.action->spell_level;
    const int count = one_attack_only ? 1 : strike.count;
    if (strike.ordinary && aimed_at == nullptr) [[likely]] {
      last = make_attacks(battle, user, strike, count);
    } else if (!strike.follows || last.hit) {
      last.target = make_special_strike(battle, user, *strike.action, strike,
                                        strike.follows ? last.target : aimed_at, count);
      last.hit = last.target != nullptr;
    }
    if (strike.last || one_attack_only || !can_go_on(battle, user)) return;
  }
}

/// One attack of `strike`, if there is one, at `target` or at whoever comes to hand.
void single_attack(Battle& battle, Creature& attacker, const Strike* strike, Creature* target = nullptr);

}  // namespace respite
