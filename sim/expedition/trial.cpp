// The stages of a trial. day.cpp has its hours, and meeting.cpp its fights.
#include "sim/expedition/trial.hpp"

#include "sim/expedition/convalescence.hpp"
#include "sim/expedition/quest.hpp"
#include "sim/expedition/script.hpp"

namespace respite::expedition {
namespace {

using scenario::Stage;

std::vector<const MemberRules*> founders_rules(const scenario::Rulings& rulings) {
  std::vector<const MemberRules*> founders;
  for (const MemberRules& rules : rulings.members.front()) founders.push_back(&rules);
  return founders;
}

}  // namespace

Trial::Trial(scenario::Plan plan, const std::atomic<bool>* stop)
    : plan_(std::move(plan)),
      stop_(stop),
      itinerary_(*plan_.itinerary),
      rulings_(*plan_.rulings),
      scene_{.tactics = itinerary_.tactics},
      company_(scene_, itinerary_, rulings_),
      camp_(scene_, rulings_.resting, founders_rules(rulings_), *itinerary_.ailments, itinerary_.exposure),
      battlefield_(scene_),
      by_day_(static_cast<std::size_t>(plan_.days) * plan_.party.size()),
      totals_(static_cast<std::size_t>(plan_.days) - 1) {
  scene_.deaths.reserve(8 * plan_.party.size());
  outcome_.ledger = itinerary_.afterwards ? &final_ledger_ : &scene_.ledger;
  outcome_.rests = itinerary_.afterwards ? &final_rests_ : &camp_.counts();
}

const Outcome& Trial::play(Stream stream, Story* story) {
  stream_ = stream;
  days_ = overslept_ = 0;
  wiped_out_ = false;
  strain_ = {};
  scene_.story = story;
  scene_.ledger = {};
  scene_.deaths.clear();
  meetings_.clear();
  outcome_.progress = {};
  company_.muster();
  camp_.begin(stream);

  outcome_.fate = play_stages();
  if (stopped()) return outcome_;

  const std::size_t members = scene_.party.size();
  outcome_.days = days_;
  outcome_.by_day = {by_day_.data(), static_cast<std::size_t>(days_) * members};
  outcome_.totals = {totals_.data(), static_cast<std::size_t>(days_) - 1};
  outcome_.members = outcome_.by_day.last(members);
  outcome_.meetings = meetings_;
  company_.close_the_books(outcome_);
  const std::size_t deaths = scene_.deaths.size();
  if (itinerary_.afterwards) {
    final_ledger_ = scene_.ledger;
    final_rests_ = camp_.counts();
    outcome_.afterwards = convalesce(scene_, camp_, *itinerary_.afterwards, days_);
  }
  outcome_.deaths = {scene_.deaths.data(), deaths};
  return outcome_;
}

Fate Trial::play_stages() {
  Fate fate = Fate::completed;
  bool homeward = false;
  for (std::size_t i = 0; i < itinerary_.stages.size(); ++i) {
    const Stage& stage = itinerary_.stages[i];
    const Stream stream = stream_.branch(Purpose::encounter, i);
    const Survey survey =
        stage.quest ? survey_quest(*this, stage, stream) : survey_script(*this, stage, stream);
    progress().fights += survey.fights;
    if (wiped_out() || (homeward && !stage.downtime)) continue;

    enter(stage);
    const Fate ending = stage.quest ? play_quest(*this, stage, rulings_.forecasts[i], survey, stream)
                                    : play_script(*this, stage, rulings_.forecasts[i], survey, stream);
    homeward = ending == Fate::went_home || ending == Fate::out_of_time;
    progress().went_home |= ending == Fate::went_home;
    // Days without a fight make up for nothing that was left undone before them.
    if (survey.fights > 0 || homeward) fate = ending;
  }
  if (!wiped_out_) return fate;
  scene_.tell("Nobody is left alive.");
  return Fate::wiped_out;
}

void Trial::enter(const Stage& stage) {
  stage_ = &stage;
  if (!stage.name.empty()) scene_.tell("Stage: {}.", stage.name);
  while (company_.roster() < stage.roster) company_.rise_to(company_.roster() + 1, camp_);
  if (itinerary_.replace_dead == scenario::Replacement::next_stage) company_.replace_the_dead(camp_);
  if (stage.restock) company_.restock();
}

}  // namespace respite::expedition
