// A trial's clock: marches, pauses, waiting and the night.
#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/expedition/trial.hpp"

namespace respite::expedition {
namespace {

constexpr int kHoursOfEasyMarching = 8;
/// The least chance of wanderers that a slot is spent to avoid.
constexpr double kWorthHiding = 0.2;

}  // namespace

void Trial::begin_day(const Day& day, bool expects_fights) {
  pauses_ = marched_ = wanderings_ = 0;
  nightfall_ = kMinutesPerDay - day.night;
  minute_ = std::min(std::exchange(overslept_, 0), nightfall_);
  delayed_ = past_dusk_ = false;
  world_.tell(
      event::DayBegan{day.number, day.downtime ? event::DayKind::downtime : event::DayKind::adventuring});
  camp_.dawn(day, expects_fights);
  count_the_living();
}

bool Trial::happens(double chance, Stream stream) {
  if (chance >= 1) return true;
  world_.dice.seek(stream.branch(Purpose::day));
  return world_.dice.uniform() < chance;
}

void Trial::march(int minutes) {
  minutes = std::min(minutes, minutes_left());
  int hour = std::max(marched_ / 60, kHoursOfEasyMarching);
  marched_ += minutes;
  pass(minutes);
  for (; hour < marched_ / 60; ++hour) expose(itinerary_.forced_march);
}

void Trial::pause(int minutes) {
  spend(std::min(minutes, minutes_left()));
  wait_for_the_helpless();
}

void Trial::spend(int minutes) {
  if (const std::optional<int> broken = interruption(minutes)) {
    note_rest(camp_.pause(minute_, *broken));
    pass(*broken);
    meet_wanderers();
    if (wiped_out_) return;
    minutes -= *broken;
  }
  note_rest(camp_.pause(minute_, minutes));
  pass(minutes);
}

void Trial::rest(int kind) {
  const int minutes = rulings_.resting.rests[static_cast<std::size_t>(kind)].minutes;
  const std::optional<int> broken = interruption(minutes);
  if (!broken) note_rest(camp_.pause(minute_, minutes, kind));
  pass(broken.value_or(minutes));
  if (!broken) return;
  meet_wanderers();
  wait_for_the_helpless();
}

void Trial::wait_for_the_helpless() {
  while (itinerary_.policy.waits && !wiped_out() && !std::ranges::all_of(world_.party, &Creature::can_act)) {
    // Whoever will not come round today is not waited for by the hour.
    const std::optional<int> until = camp_.helpless_until();
    if (!until || *until <= minute_ || *until > nightfall_) return;
    world_.tell(event::Waited{*until - minute_});
    delayed_ = true;
    spend(*until - minute_);
  }
}

void Trial::note_rest(const RestKind* rest) {
  const RestRole role = rest != nullptr ? rest->counts_as : RestRole::none;
  if (role != RestRole::none) strain_.since_short_rest = 0;
  if (role == RestRole::long_) strain_.since_long_rest = 0;
  count_the_living();
}

Stream Trial::wanderers_stream(int number) const {
  return stream_.branch(Purpose::interruption, static_cast<std::uint64_t>(days_))
      .branch(static_cast<std::uint64_t>(number));
}

std::optional<int> Trial::interruption(int minutes) {
  if (stage_->interruption == 0 || minutes < 2) return std::nullopt;
  const double undisturbed = std::pow(1 - stage_->interruption, minutes / 60.0);
  ++pauses_;
  if (undisturbed <= 1 - kWorthHiding && camp_.bar_entry(minutes)) return std::nullopt;
  world_.dice.seek(wanderers_stream(pauses_));
  if (world_.dice.uniform() < undisturbed) return std::nullopt;
  return world_.dice.roll(minutes - 1);
}

void Trial::meet_wanderers() {
  camp_.announce(event::Interrupted{});
  fight(stage_->wanderers, stage_->wanderers.surprise, wanderers_stream(pauses_), next_wanderers());
}

const RestKind* Trial::tonight() const {
  const std::optional<Booking> rest = camp_.schedule().tonight();
  return rest ? &rulings_.resting.rests[static_cast<std::size_t>(rest->kind)] : nullptr;
}

int Trial::suffer_ambush(int night) {
  world_.dice.seek(wanderers_stream(0), 1);
  const int asleep = world_.dice.pick(night);
  const RestKind* const rest = tonight();
  const bool is_long = rest != nullptr && rest->counts_as == RestRole::long_;
  // Under an hour of fighting does not spoil a long rest, unless the rule set says that it has to be resumed.
  if (!is_long || rest->resume_takes > 0) camp_.doze(nightfall_, asleep);
  minute_ = nightfall_ + asleep;
  camp_.announce(event::Ambushed{asleep});
  if (is_long) expect({});
  fight(stage_->wanderers, {.party = stage_->caught_asleep}, wanderers_stream(0), next_wanderers());
  if (!is_long) return night - asleep;
  overslept_ = std::clamp(rest->minutes + rest->resume_takes - night, 0, rest->resume_takes);
  if (overslept_ > 0 && !wiped_out_) world_.tell(event::RestResumed{overslept_});
  return night;
}

void Trial::dusk() {
  if (onlooker_ == nullptr || std::exchange(past_dusk_, true)) return;
  party_.note_founders(now_.data());
  onlooker_->see_dusk(days_, now_, party_.totals());
}

void Trial::end_day(bool may_be_ambushed) {
  dusk();
  int night = kMinutesPerDay - nightfall_;
  if (stage_->ambush > 0 && night > 0 && may_be_ambushed && !wiped_out_ && !camp_.bar_entry() &&
      happens(stage_->ambush, wanderers_stream(0)))
    night = suffer_ambush(night);
  if (!wiped_out_) note_rest(camp_.night(night));
  count_the_living();
  if (days_ < std::ssize(totals_)) totals_[days_] = party_.totals();
  party_.note_founders(&by_day_[static_cast<std::size_t>(days_++) * world_.party.size()]);
  if (itinerary_.replace_dead == scenario::Replacement::next_day && !wiped_out_)
    party_.replace_the_dead(camp_);
}

}  // namespace respite::expedition
