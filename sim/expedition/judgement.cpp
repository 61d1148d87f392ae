#include "sim/expedition/judgement.hpp"

#include <algorithm>
#include <span>

namespace respite::expedition {

using scenario::Replacement;

Judgement::Judgement(Trial& trial, const scenario::Stage& stage, const scenario::Forecast& forecast)
    : trial_(trial),
      policy_(trial.itinerary().policy),
      stage_(stage),
      forecast_(forecast),
      first_day_(trial.days_played()) {}

bool Judgement::is_lost(int member) const {
  return is_gone(trial_.world().party[static_cast<std::size_t>(member)]) &&
         !trial_.camp().can_bring_back(member);
}

Reason Judgement::mourning() const {
  if (trial_.itinerary().replace_dead != Replacement::never || policy_.bearable_dead >= 1) return {};
  const int members = static_cast<int>(trial_.world().party.size());
  int lost = 0;
  for (int member = 0; member < members; ++member) lost += is_lost(member) ? 1 : 0;
  if (lost <= policy_.bearable_dead * members) return {};
  return {Concern::dead, static_cast<double>(lost) / members, policy_.bearable_dead};
}

Reason Judgement::gives_up() const {
  // Nobody gives up before setting out.
  if (trial_.days_played() == 0) return {};
  return either(mourning(), under(Concern::fitness, trial_.vigour().fitness, policy_.give_up_below));
}

Reason Judgement::badly_hurt(double least) const {
  if (least == 0) return {};
  const Vigour vigour = trial_.vigour();
  return either(under(Concern::fitness, vigour.fitness, least),
                either(under(Concern::worst_hurt, vigour.worst_hurt, least),
                       under(Concern::weakest, vigour.weakest, least / 2)));
}

// It goes on without someone only when it has given them up, and no newcomer is due by morning.
bool Judgement::short_handed() const {
  const std::span<const Creature> party = trial_.world().party;
  const bool relieved_tomorrow = trial_.itinerary().replace_dead == Replacement::next_day;
  for (int member = 0; member < std::ssize(party); ++member)
    if (!party[static_cast<std::size_t>(member)].can_act() && (relieved_tomorrow || !is_lost(member)))
      return true;
  return false;
}

bool Judgement::ready_to_fight(double least) {
  World& world = trial_.world();
  trial_.camp().before_trouble(trial_.minute());
  if (policy_.waits && (trial_.benighted() || short_handed())) {
    world.tell(
        event::PartyDid{trial_.benighted() ? event::Step::too_late_to_fight : event::Step::short_handed});
    return false;
  }
  const Reason hurt = badly_hurt(least);
  if (hurt) world.tell(event::PartyDid{event::Step::too_hurt_to_fight, hurt});
  return !hurt;
}

Reason Judgement::needs_downtime(double fitness, int exhaustion) const {
  const Vigour vigour = trial_.vigour();
  Reason worn = either(under(Concern::fitness, vigour.fitness, fitness),
                       under(Concern::weakest, vigour.weakest, policy_.stop_below / 2));
  if (!worn && exhaustion > 0 && vigour.exhaustion >= exhaustion)
    worn = {Concern::exhaustion, static_cast<double>(vigour.exhaustion), static_cast<double>(exhaustion)};
  return worn && downtime_would_help() ? worn : Reason{};
}

bool Judgement::downtime_would_help() const {
  const Camp& camp = trial_.camp();
  if (forecast_.days_to_long_rest == 0) {
    for (int kind = 0; kind < std::ssize(trial_.rest_rules().rests); ++kind)
      if (role_of(kind) != RestRole::long_ && camp.value_of(kind).hit_points > 0) return true;
    return false;
  }
  for (int member = 0; member < std::ssize(trial_.world().party); ++member)
    if (camp.can_improve(member, day_lying_up())) return true;
  return false;
}

bool Judgement::lie_up(const Leave& leave) {
  const int way = stage_.refuge.distance;
  const int days_a_rest = std::max(1, forecast_.days_to_long_rest);
  if (!policy_.waits || leave.days < days_a_rest + 2 * way || mourning()) return false;
  const Reason reason = leave.for_a_long_rest
                            ? leave.for_a_long_rest
                            : needs_downtime(policy_.lie_up_below, policy_.lie_up_exhaustion);
  if (!reason) return false;

  trial_.world().tell(event::PartyDid{event::Step::lies_up, reason});
  travel();
  const int exhaustion =
      policy_.lie_up_exhaustion > 1 ? policy_.lie_up_exhaustion - 1 : policy_.lie_up_exhaustion;
  for (int day = 0; day < leave.days - 2 * way && !trial_.wiped_out(); ++day) {
    // Leaving before a rest of several days is over would waste those already spent on it.
    const bool mid_rest = day % days_a_rest != 0 || (day == 0 && way == 0);
    const bool unrested = trial_.strain().since_long_rest > 0 && forecast_.days_to_long_rest > 0;
    if (!mid_rest && !unrested &&
        !needs_downtime(std::max(leave.resume_at, policy_.lie_up_below), exhaustion))
      break;
    ++trial_.progress().days_lying_up;
    trial_.begin_day(day_lying_up(), false);
    trial_.end_day(!stage_.refuge.hidden);
  }
  travel();
  return true;
}

void Judgement::travel() {
  for (int day = 0; day < stage_.refuge.distance && !trial_.wiped_out(); ++day) {
    trial_.begin_day(today(), stage_.ambush > 0);
    trial_.world().tell(event::PartyDid{event::Step::travels});
    trial_.end_day();
  }
}

bool Judgement::can_begin(int kind, int spare) const {
  if (trial_.rest_rules().rests[static_cast<std::size_t>(kind)].minutes + spare > trial_.minutes_left())
    return false;
  const Schedule& schedule = trial_.camp().schedule();
  const int now = schedule.today().start() + trial_.minute();
  const std::optional<Booking> next = schedule.next(kind, now);
  return next && next->start == now;
}

bool Judgement::helps(int kind) const {
  const RestValue value = trial_.camp().value_of(kind);
  const bool hurt = trial_.vigour().worst_hurt < policy_.rest_below;
  return (hurt && value.hit_points > 0) ||
         (value.uses > 0 && trial_.strain().since_short_rest >= policy_.fights_a_rest);
}

void Judgement::rest_before_night() {
  trial_.dusk();
  const RestKind* const tonight = trial_.tonight();
  const bool night_heals = tonight != nullptr && tonight->counts_as != RestRole::none;
  rest_while(
      [&](int kind) {
        if (role_of(kind) == RestRole::long_) return false;
        return night_heals ? trial_.camp().saves_dice_before_night(kind) : helps(kind);
      },
      0);
}

}  // namespace respite::expedition
