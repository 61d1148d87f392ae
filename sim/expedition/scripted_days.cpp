#include "sim/expedition/scripted_days.hpp"

#include <algorithm>

#include "sim/expedition/judgement.hpp"

namespace respite::expedition {
namespace {

using scenario::Endings;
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
    return won_last_ && (came_to_last_ || survey_.fights == 0) ? Fate::completed : Fate::fell_short;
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
    const Endings endings = is_there(step, own) ? go_through(step, own, later) : Annals::kSkipped;
    trial_.annals().record(step, endings);
    if ((endings & scenario::kGotPast) != 0 && !step.loot.empty() && !trial_.wiped_out())
      trial_.take_loot(step.loot, own);
    if ((step.kind == StepKind::fight || step.kind == StepKind::hazard) && endings != Annals::kSkipped)
      trial_.wait_for_the_helpless();
  }

  /// Also puts the survey right, now that it is known how the steps before a fight ended.
  bool is_there(const Step& step, Stream own) {
    if (!trial_.happens(step.chance, own)) return false;
    const Annals& annals = trial_.annals();
    const bool there = annals.hold(step.provisos);
    if (step.kind != StepKind::fight) return there;
    trial_.progress().fights +=
        static_cast<int>(there) - static_cast<int>(annals.hold_unplayed(step.provisos));
    came_to_last_ |= fight_ - 1 == survey_.last;
    won_last_ &= !there;
    return there;
  }

  bool can_reach(const Step& step) {
    const auto unmet =
        std::ranges::find_if_not(step.needs, [&](const auto& need) { return trial_.annals().holds(need); });
    if (unmet != step.needs.end()) trial_.world().tell(event::StepBarred{step.name, unmet->text});
    return unmet == step.needs.end();
  }

  Endings go_through(const Step& step, Stream own, std::span<const Step> later) {
    // Hunger finds a party wherever it stops.
    if (step.kind != StepKind::ailment) {
      if (step.kind != StepKind::rest && !homeward_ && judgement_.mourning()) stopped_ = homeward_ = true;
      if (stopped_) return Annals::kSkipped;
    }
    if (!can_reach(step)) return Annals::kSkipped;
    if (!step.name.empty()) trial_.world().tell(event::StepReached{step.name});
    switch (step.kind) {
      case StepKind::fight: return face(step, own, later);
      case StepKind::hazard: return trial_.hazard(step.hazard, own);
      case StepKind::march: trial_.march(step.minutes); break;
      case StepKind::rest: trial_.pause(step.minutes); break;
      case StepKind::ailment: trial_.expose(step.ailment); break;
      case StepKind::loot: break;
    }
    return ended(scenario::StepEnding::done);
  }

  /// A party that passes a fight by may still go on after a later pause.
  Endings face(const Step& step, Stream own, std::span<const Step> later) {
    if (judgement_.ready_to_fight(policy_.stop_below)) {
      const Endings endings =
          trial_.fight(step.opposition, &step.scene, own, static_cast<int>((fight_ - 1) % fights_a_day_));
      won_last_ = (endings & ended(scenario::StepEnding::won)) != 0;
      return endings;
    }
    if (trial_.benighted() || std::ranges::count(later, StepKind::rest, &Step::kind) == 0) {
      trial_.world().tell(event::PartyDid{event::Step::stops_for_the_day});
      stopped_ = true;
    }
    return Annals::kSkipped;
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
  bool won_last_ = true;  ///< Of the fights that there have been so far.
  bool came_to_last_ = false;
};

}  // namespace

Survey survey_scripted_days(Trial& trial, const Stage& stage, Stream stream) {
  Survey survey;
  std::size_t number = 0;
  for (int day = 0; day < stage.days; ++day) {
    for (const Step& step : stage.steps) {
      if (step.kind != StepKind::fight) continue;
      if (trial.annals().hold_unplayed(step.provisos) &&
          (step.chance >= 1 || trial.happens(step.chance, stream.branch(Purpose::fight, number))))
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
