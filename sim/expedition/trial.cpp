// The stages of a trial. day.cpp has its hours, and meeting.cpp its fights.
#include "sim/expedition/trial.hpp"

#include "sim/expedition/convalescence.hpp"
#include "sim/expedition/planned_days.hpp"
#include "sim/expedition/scripted_days.hpp"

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
      world_{.tactics = itinerary_.tactics, .play = rules_of_play(itinerary_.edition)},
      party_(world_, itinerary_, rulings_),
      camp_(world_, rulings_.resting, founders_rules(rulings_), *rulings_.ailments.list, itinerary_.exposure),
      battlefield_(world_),
      annals_(itinerary_),
      quartermaster_(itinerary_, rulings_),
      by_day_(static_cast<std::size_t>(plan_.days) * plan_.party.size()),
      totals_(static_cast<std::size_t>(plan_.days) - 1),
      before_(plan_.party.size()),
      now_(plan_.party.size()) {
  world_.deaths.reserve(8 * plan_.party.size());
  world_.aftershocks.reserve(Chain::kMaxFirings);
  outcome_.ledger = itinerary_.afterwards ? &final_ledger_ : &world_.ledger;
  outcome_.rests = itinerary_.afterwards ? &final_rests_ : &camp_.counts();
}

const Outcome& Trial::play(Stream stream, Listener* listener, Onlooker* onlooker) {
  stream_ = stream;
  onlooker_ = onlooker;
  days_ = overslept_ = 0;
  wiped_out_ = false;
  strain_ = {};
  world_.listener = listener;
  world_.ledger = {};
  world_.consulted = {};
  world_.deaths.clear();
  meetings_.clear();
  outcome_.progress = {};
  annals_.clear();
  party_.reset();
  camp_.begin(stream);

  outcome_.fate = play_stages();
  if (stopped()) return outcome_;

  const std::size_t members = world_.party.size();
  outcome_.days = days_;
  outcome_.by_day = {by_day_.data(), static_cast<std::size_t>(days_) * members};
  outcome_.totals = {totals_.data(), static_cast<std::size_t>(days_) - 1};
  outcome_.members = outcome_.by_day.last(members);
  outcome_.meetings = meetings_;
  party_.close_the_books(outcome_);
  const std::size_t deaths = world_.deaths.size();
  if (itinerary_.afterwards) {
    final_ledger_ = world_.ledger;
    final_rests_ = camp_.counts();
    outcome_.afterwards = convalesce(world_, camp_, *itinerary_.afterwards, days_);
  }
  outcome_.consulted = world_.consulted;
  outcome_.deaths = {world_.deaths.data(), deaths};
  return outcome_;
}

Fate Trial::play_stages() {
  Fate fate = Fate::completed;
  bool homeward = false;
  int days_allowed = 0;
  for (std::size_t i = 0; i < itinerary_.stages.size(); ++i) {
    const Stage& stage = itinerary_.stages[i];
    const Stream stream = stream_.branch(Purpose::encounter, i);
    const Survey survey = stage.planned ? survey_planned_days(*this, stage, stream)
                                        : survey_scripted_days(*this, stage, stream);
    const int fights_before = progress().fights;
    progress().fights += survey.fights;
    days_ahead_ = days_allowed - days_;
    days_allowed += stage.days;
    if (wiped_out() || (homeward && !stage.downtime)) continue;

    enter(stage);
    const Fate ending = stage.planned
                            ? play_planned_days(*this, stage, rulings_.forecasts[i], survey, stream)
                            : play_scripted_days(*this, stage, rulings_.forecasts[i], survey, stream);
    homeward = ending == Fate::went_home || ending == Fate::out_of_time;
    progress().went_home |= ending == Fate::went_home;
    // Days without a fight make up for nothing that was left undone before them.
    if (progress().fights > fights_before || homeward) fate = ending;
  }
  if (!wiped_out_) return fate;
  world_.tell(event::PartyDid{event::Step::is_wiped_out});
  return Fate::wiped_out;
}

void Trial::enter(const Stage& stage) {
  stage_ = &stage;
  if (!stage.name.empty()) world_.tell(event::StageBegan{stage.name});
  party_.rise_to(stage.roster, camp_);
  if (itinerary_.replace_dead == scenario::Replacement::next_stage) party_.replace_the_dead(camp_);
  if (stage.restock) party_.restock(camp_);
}

}  // namespace respite::expedition
