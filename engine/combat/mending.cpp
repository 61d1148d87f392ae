#include "engine/combat/mending.hpp"

#include "engine/combat/perform.hpp"
#include "engine/combat/rescue.hpp"
#include "engine/combat/struggle.hpp"
#include "engine/harm/healing.hpp"
#include "engine/tactics/mending.hpp"

namespace respite {
namespace {

/// True if it took the action.
bool treat(Battle& battle, Creature& healer, const Treatment& treatment) {
  const Option& option = *treatment.option;
  const bool takes_action = option.action->timing == Timing::action;
  if (takes_action) {
    battle.turn.cast_with_action = is_limited(battle, option);
  } else {
    battle.turn.bonus_action_used = true;
    battle.turn.cast_with_bonus_action = limits_the_action(battle, option);
  }
  perform(battle, healer, option, treatment.patient);
  return takes_action;
}

}  // namespace

void raise_with_a_word(Battle& battle, Creature& healer) {
  if (const Treatment word = choose_word_for_the_fallen(battle, healer)) treat(battle, healer, word);
}

bool tend_allies(Battle& battle, Creature& healer) {
  if (battle.help_called && healer.sides_with_party() && free_a_friend(battle, healer)) return true;
  const auto [anyone_in_need, treatment] = triage(battle, healer);
  if (!anyone_in_need) return false;
  if (treatment && treat(battle, healer, treatment)) return true;
  if (const Option* const own = choose_own_healing(battle, healer)) {
    battle.turn.bonus_action_used = true;
    perform(battle, healer, *own);
  }
  if (!healer.is_character()) return false;
  if (Creature* const dying = choose_first_aid(battle, healer)) {
    give_first_aid(battle.world, healer, *dying);
    return true;
  }
  return wants_healing_surge(healer) && take_healing_surge(battle.world, healer);
}

}  // namespace respite
