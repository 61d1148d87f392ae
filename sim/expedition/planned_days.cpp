#include "sim/expedition/planned_days.hpp"

#include <algorithm>
#include <utility>

#include "sim/expedition/judgement.hpp"

namespace respite::expedition {
namespace {

using scenario::Stage;

int divide_up(int total, int parts) { return (total + parts - 1) / parts; }

class Planner {
 public:
  Planner(Trial& trial, const Stage& stage, const scenario::Forecast& forecast, Survey survey, Stream stream)
      : trial_(trial),
        judgement_(trial, stage, forecast),
        world_(trial.world()),
        policy_(trial.itinerary().policy),
        stage_(stage),
        planned_(*stage.planned),
        forecast_(forecast),
        stream_(stream),
        fights_left_(survey.fights) {}

  Fate play() {
    world_.tell(event::DaysPlanned{fights_left_, stage_.days});
    while (fights_left_ > 0 && !trial_.wiped_out()) {
      if (judgement_.days_left() == 0) {
        world_.tell(event::TurnedBack{true, fights_left_});
        return Fate::out_of_time;
      }
      trial_.expect(expectation());
      judgement_.lie_up({.days = days_to_spare(),
                         .resume_at = policy_.resume_at,
                         .for_a_long_rest = forecast_.long_rest_nightly ? Reason{} : spent()});
      if (trial_.wiped_out()) break;
      if (const Reason reason = judgement_.gives_up()) {
        world_.tell(event::TurnedBack{false, fights_left_, reason});
        return Fate::went_home;
      }
      venture_out();
    }
    return Fate::completed;
  }

 private:
  // The clock.

  [[nodiscard]] int days_to_spare() const {
    return judgement_.days_left() - divide_up(fights_left_, policy_.fights_a_day);
  }
  [[nodiscard]] bool behind_the_clock() const { return days_to_spare() < 1; }

  /// The most that there is time for, after today, with a day of fights following each.
  [[nodiscard]] int long_rests_left() const {
    if (forecast_.long_rest_nightly) return judgement_.days_left() - 1;
    if (forecast_.days_to_long_rest == 0) return 0;
    return std::max(0, days_to_spare()) / (forecast_.days_to_long_rest + 2 * stage_.refuge.distance);
  }

  [[nodiscard]] scenario::Expectation expectation() const {
    const Strain& strain = trial_.strain();
    const int forced = divide_up(fights_left_, long_rests_left() + 1);
    const int until_long =
        std::min(std::max(policy_.fights_a_day - strain.since_long_rest, forced), fights_left_);
    const int until_short = std::max(1, policy_.fights_a_rest - strain.since_short_rest);
    return {std::max(1, std::min(until_short, until_long)), std::max(1, until_long),
            std::max(1, std::min(until_long, policy_.fights_a_day))};
  }

  // How the party feels.

  /// Whether it has spent what a long rest gives back, and there is time for one.
  [[nodiscard]] Reason spent() const {
    Reason reason = under(Concern::slots, trial_.vigour().slots, policy_.stop_slots);
    if (const int fights = trial_.strain().since_long_rest; !reason && fights >= policy_.fights_a_day)
      reason = {Concern::fights, static_cast<double>(fights), static_cast<double>(policy_.fights_a_day)};
    return reason && long_rests_left() > 0 ? reason : Reason{};
  }

  [[nodiscard]] double least_fitness() const {
    return behind_the_clock() ? policy_.press_on_above : policy_.stop_below;
  }
  [[nodiscard]] Reason done_for_today() const {
    return policy_.waits && !behind_the_clock() ? spent() : Reason{};
  }

  // A day of fights.

  void venture_out() {
    trial_.begin_day(judgement_.today(), true);
    fights_today_ = 0;
    for (bool first = true; fights_left_ > 0 && !trial_.wiped_out(); first = false) {
      const Reason reason = rest_and_take_stock(first);
      if (reason || trial_.wiped_out() || !judgement_.ready_to_fight(least_fitness()) || !advance()) {
        if (!trial_.wiped_out())
          world_.tell(event::PartyDid{event::Step::stops_for_the_day, either(reason, judgement_.mourning())});
        break;
      }
    }
    trial_.expect(expectation());
    judgement_.rest_before_night();
    trial_.end_day();
  }

  /// Rests as far as that helps, and says why the party then seeks no more fights, if it does not.
  Reason rest_and_take_stock(bool first) {
    if (const Reason grief = judgement_.mourning()) return grief;
    // A party that will stop anyway keeps its dice for the night.
    const RestKind* const tonight = trial_.tonight();
    const bool stopping = done_for_today() && tonight != nullptr && tonight->counts_as == RestRole::long_;
    trial_.expect(expectation());
    if (!first || judgement_.badly_hurt(least_fitness())) {
      judgement_.rest_while(
          [&](int kind) {
            if (judgement_.role_of(kind) != RestRole::long_) return !stopping && judgement_.helps(kind);
            return judgement_.badly_hurt(least_fitness()) || done_for_today();
          },
          planned_.pace);
    }
    return either(
        either(judgement_.mourning(), under(Concern::daylight, trial_.minutes_left(), planned_.pace)),
        first ? Reason{} : done_for_today());
  }

  /// On to the next fight; one that is not won has to be made up by another. False if it stops short.
  bool advance() {
    const std::uint64_t number = encounters_;
    trial_.pass(planned_.pace);
    bool waylaid = false;
    // It meets the hazards on the way only once, though it may take two tries to get past them.
    if (!std::exchange(past_hazards_, true)) {
      std::uint64_t hazards = 0;
      for (const scenario::Step& step : planned_.hazards) {
        const Stream own = stream_.branch(Purpose::hazard, number).branch(hazards++);
        if (!trial_.happens(step.chance, own)) continue;
        trial_.hazard(step.hazard, own);
        trial_.wait_for_the_helpless();
        if (trial_.wiped_out() || judgement_.mourning()) return false;
        waylaid = true;
      }
    }
    if (waylaid && !judgement_.ready_to_fight(least_fitness())) return true;
    trial_.expect(expectation());
    ++encounters_;
    past_hazards_ = false;
    const scenario::Endings endings =
        trial_.fight(planned_.opposition, nullptr, stream_.branch(Purpose::fight, number), fights_today_++);
    if (endings == ended(scenario::StepEnding::won)) --fights_left_;
    trial_.wait_for_the_helpless();
    return true;
  }

  Trial& trial_;
  Judgement judgement_;
  World& world_;
  const scenario::Policy& policy_;
  const Stage& stage_;
  const scenario::PlannedDays& planned_;
  const scenario::Forecast& forecast_;
  const Stream stream_;

  int fights_left_;
  int fights_today_ = 0;
  std::uint64_t encounters_ = 0;
  bool past_hazards_ = false;
};

}  // namespace

Survey survey_planned_days(Trial& trial, const Stage& stage, Stream stream) {
  trial.world().dice.seek(stream);
  return {.fights = trial.world().dice.roll(stage.planned->fights)};
}

Fate play_planned_days(Trial& trial, const Stage& stage, const scenario::Forecast& forecast, Survey survey,
                       Stream stream) {
  return Planner(trial, stage, forecast, survey, stream).play();
}

}  // namespace respite::expedition
