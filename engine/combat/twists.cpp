#include "engine/combat/twists.hpp"

#include <algorithm>
#include <bit>

#include "engine/combat/hurt.hpp"
#include "engine/combat/rescue.hpp"
#include "engine/combat/setup.hpp"
#include "engine/combat/spending.hpp"

namespace respite {
namespace {

bool is_undecided(const Battle& battle) {
  return !std::ranges::all_of(battle.party().standing, &Creature::is_summoned) && !battle.achieved &&
         !battle.called_off;
}

void bring_in(Battle& battle, const std::vector<FoeGroup>& newcomers, Allegiance allegiance) {
  battle.world.tell(event::Arrived{newcomers, allegiance});
  battle.over = false;
  for (const FoeGroup& group : newcomers)
    for (int each = 0; each < group.count; ++each) join(battle, *group.monster->profile, allegiance);
  battle.over = battle.foes().standing.empty();
}

/// The foes forget their losses, and the party thinks again about what it can spend.
void take_stock_afresh(Battle& battle) {
  Side& foes = battle.foes();
  foes.strength_at_start = foes.count();
  foes.max_hp = 0;
  for (const Creature* foe : foes.standing) foes.max_hp += foe->max_hp;
  ration(battle, battle.encounter);
}

/// False if it cannot come about now.
bool bring_about(Battle& battle, const Twist& twist, const Moment& moment) {
  switch (twist.upshot) {
    case Upshot::foes_come:
      if (!is_undecided(battle)) return false;
      bring_in(battle, *twist.newcomers, Allegiance::foes);
      take_stock_afresh(battle);
      return true;
    case Upshot::allies_come:
      if (!is_undecided(battle) || battle.over) return false;
      bring_in(battle, *twist.newcomers, Allegiance::party);
      return true;
    case Upshot::escape: return false;
    case Upshot::failure:
      battle.world.tell(event::Decided{false, moment.text});
      battle.failed = true;
      return true;
    case Upshot::victory:
      // To run is not to hold out.
      if (!is_undecided(battle) || battle.retreating) return false;
      if (!battle.failed) battle.world.tell(event::Decided{true, moment.text});
      battle.achieved = battle.over = true;
      return true;
  }
  return false;
}

}  // namespace

void follow_plot(Battle& battle) {
  for (TwistMask left = battle.twists_left; left != 0; left &= left - 1) {
    const int position = std::countr_zero(left);
    const Twist& twist = battle.encounter.plot->twists[position];
    const auto moment =
        std::ranges::find_if(twist.when, [&](const Moment& each) { return has_come(battle, each); });
    if (moment != twist.when.end() && bring_about(battle, twist, *moment))
      battle.twists_left &= ~(TwistMask{1} << position);
  }
}

bool is_lull(const Battle& battle) { return battle.over && is_undecided(battle) && foes_are_due(battle); }

void pass_lull(Battle& battle) {
  tend_the_dying(battle.world);
  for (Creature& member : battle.world.party) {
    after_harm(battle, member, member);
    update_standing(battle, member);
  }
  take_in_aftershocks(battle);
}

}  // namespace respite
