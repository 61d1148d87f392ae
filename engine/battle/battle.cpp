#include "engine/battle/battle.hpp"

namespace respite {
namespace {

SpecialRules special_rules_of(const Side& side, const Side& foes) {
  using enum SpecialRule;
  return only_if(side.has_morale, manoeuvre) | only_if(foes.hard_to_hurt, choice) |
         only_if(foes.guarded, attack_roll) | only_if(foes.timings.has(Timing::aura), upkeep) |
         only_if(foes.timings.has(Timing::legendary), legendary);
}

}  // namespace

void Battle::derive_special_rules() {
  using enum SpecialRule;
  const Tactics& tactics = world.tactics;
  // A listener hears of each roll and each blow, which only the long way tells.
  const SpecialRules of_both = only_if(world.takes_every_step, SpecialRules::all()) |
                               only_if(world.listener != nullptr, {attack_roll, landing}) |
                               only_if(obstructed, {targeting, choice}) |
                               only_if(apart, {targeting, choice, manoeuvre}) |
                               only_if(encounter.plot != nullptr, {plot, targeting, manoeuvre});
  party().special_rules = of_both | special_rules_of(party(), foes()) |
                          only_if(tactics.party_targets != Targeting::first, targeting) |
                          only_if(tactics.retreat != Retreat::never, manoeuvre) |
                          only_if(tactics.first_aid && (help_called || party().has_fallen()), mending);
  foes().special_rules =
      of_both | special_rules_of(foes(), party()) |
      only_if(tactics.monster_targets != Targeting::first || tactics.strike_fallen > 0, targeting);
}

}  // namespace respite
