#include "sim/expedition/scripted_days.hpp"

#include <algorithm>

#include "sim/expedition/judgement.hpp"

namespace respite::expedition {
namespace {

using scenario::Stage;
using scenario::Step;
using scenario::StepKind;

class Follower {
 public:
  Follower(Trial& trial, const Stage& stage, const scenario::Forecast& forecast, Survey survey, Stream stream)
      : trial_(trial),
        judgement_(trial, stage, forecast),
        policy_(trial.itinerary().policy),
        stage_(stage),
        forecast_(forecast),
        survey_(survey),
        stream_(stream),
        fights_a_day_(forecast.fights.size() / static_cast<std::size_t>(stage.days)),
        hazards_a_day_(static_cast<std::size_t>(stage.count(StepKind::hazard))) {}

  Fate play() {
    while (judgement_.days_left() > 0 && !trial_.wiped_out()) {
      // Every day that it lies up costs that day's fights, so it stays no longer than it must.
      if (survey_.fights > 0 && judgement_.lie_up({.days = judgement_.days_left() - 1})) continue;
      if ((!stage_.downtime && judgement_.gives_up()) || !play_day()) {
        trial_.world().tell(event::TurnedBack{false, 0, judgement_.gives_up()});
        return Fate::went_home;
      }
    }
    return won_last_ || survey_.fights == 0 ? Fate::completed : Fate::fell_short;
  }

 private:
  /// False if the party turned for home.
  bool play_day() {
    const auto day = static_cast<std::size_t>(judgement_.day_in_stage());
    // Fights and hazards are numbered apart, so that a step put between them shifts none of their dice.
    fight_ = day * fights_a_day_;
    hazard_ = day * hazards_a_day_;
    other_ = day * (stage_.steps.size() - fights_a_day_ - hazards_a_day_);
    stopped_ = homeward_ = false;

    trial_.begin_day(judgement_.today(), fights_a_day_ > 0 || stage_.interruption + stage_.ambush > 0);
    if (stage_.cures) trial_.camp().buy_cures();
    for (auto step = stage_.steps.begin(); step != stage_.steps.end() && !trial_.wiped_out(); ++step)
      take(*step, {step + 1, stage_.steps.end()});
    if (stopped_) judgement_.rest_before_night();
    trial_.end_day();
    return !homeward_ || trial_.wiped_out();
  }

  void take(const Step& step, std::span<const Step> later) {
    trial_.expect(fight_ < forecast_.fights.size() ? forecast_.fights[fight_] : scenario::Expectation{});
    const Stream own = step.kind == StepKind::fight    ? stream_.branch(Purpose::fight, fight_++)
                       : step.kind == StepKind::hazard ? stream_.branch(Purpose::hazard, hazard_++)
                                                       : stream_.branch(Purpose::day, other_++);
    if (!trial_.happens(step.chance, own)) return;
    // Hunger finds a party wherever it stops.
    if (step.kind == StepKind::ailment) return trial_.expose(step.ailment);
    if (step.kind != StepKind::rest && !homeward_ && judgement_.mourning()) stopped_ = homeward_ = true;
    if (stopped_) return;
    if (!step.name.empty()) trial_.world().tell(event::StepReached{step.name});
    switch (step.kind) {
      case StepKind::fight: return face(step, own, later);
      case StepKind::hazard: return trial_.hazard(step.hazard, own);
      case StepKind::march: return trial_.march(step.minutes);
      default: return trial_.pause(step.minutes);
    }
  }

  /// A party that passes a fight by may still go on after a later pause.
  void face(const Step& step, Stream own, std::span<const Step> later) {
    if (judgement_.ready_to_fight(policy_.stop_below)) {
      won_last_ = trial_.fight(step.opposition, own, static_cast<int>((fight_ - 1) % fights_a_day_)) &&
                  fight_ - 1 == survey_.last;
    } else if (trial_.benighted() || std::ranges::count(later, StepKind::rest, &Step::kind) == 0) {
      trial_.world().tell(event::PartyDid{event::Step::stops_for_the_day});
      stopped_ = true;
    }
  }

  Trial& trial_;
  Judgement judgement_;
  const scenario::Policy& policy_;
  const Stage& stage_;
  const scenario::Forecast& forecast_;
  const Survey survey_;
  const Stream stream_;
  const std::size_t fights_a_day_;
  const std::size_t hazards_a_day_;

  // The number of the next step of each kind.
  std::size_t fight_ = 0;
  std::size_t hazard_ = 0;
  std::size_t other_ = 0;
  bool stopped_ = false;  ///< For today.
  bool homeward_ = false;
  bool won_last_ = false;
};

}  // namespace

Survey survey_scripted_days(Trial& trial, const Stage& stage, Stream stream) {
  Survey survey;
  std::size_t number = 0;
  for (int day = 0; day < stage.days; ++day) {
    for (const Step& step : stage.steps) {
      if (step.kind != StepKind::fight) continue;
      if (step.chance >= 1 || trial.happens(step.chance, stream.branch(Purpose::fight, number)))
        survey = {survey.fights + 1, number};
      ++number;
    }
  }
  return survey;
}

Fate play_scripted_days(Trial& trial, const Stage& stage, const scenario::Forecast& forecast, Survey survey,
                        Stream stream) {
  return Follower(trial, stage, forecast, survey, stream).play();
}

}  // namespace respite::expedition
