#include "sim/scenario/rulings.hpp"

#include <algorithm>

namespace respite::scenario {
namespace {

RestRole role_of(const std::optional<Booking>& rest, const RestRules& rules) {
  return rest ? rules.rests[static_cast<std::size_t>(rest->kind)].counts_as : RestRole::none;
}

RestRole book_night(Schedule& schedule, const RestRules& rules) {
  const std::optional<Booking> rest = schedule.tonight();
  if (rest) schedule.record(*rest);
  return role_of(rest, rules);
}

RestRole book_pause(Schedule& schedule, const RestRules& rules, int from, int until) {
  const std::optional<Booking> first = schedule.longest(from, until);
  for (auto rest = first; rest && rest->end <= until; rest = schedule.next(rest->kind, rest->end))
    schedule.record(*rest);
  return role_of(first, rules);
}

/// Counting from 1; 0 if none of so many days ends in one.
int day_of_first_long_rest(const RestRules& rules, const Stage& stage, int days, auto day_of) {
  Schedule schedule(rules);
  for (int day = 0; day < days; ++day) {
    schedule.begin((stage.*day_of)(day, day));
    if (book_night(schedule, rules) == RestRole::long_) return day + 1;
  }
  return 0;
}

/// Goes through the calendar with no dice, and tells each scripted fight how far off the next rests are.
class DryRun {
 public:
  explicit DryRun(const RestRules& rules) : rules_(rules), schedule_(rules) {}

  [[nodiscard]] bool had_long_rest() const { return had_long_rest_; }

  void script(const Stage& stage, Forecast& forecast) {
    forecast.fights.resize(static_cast<std::size_t>(stage.days) *
                           static_cast<std::size_t>(stage.count(StepKind::fight)));
    auto fight = forecast.fights.begin();
    for (int in_stage = 0; in_stage < stage.days; ++in_stage) {
      const Day day = stage.day(days_++, in_stage);
      schedule_.begin(day);
      int minute = day.start();
      for (const Step& step : stage.steps) {
        if (step.kind == StepKind::fight) fights_.push_back(&*fight++);
        if (step.kind == StepKind::rest) rest(book_pause(schedule_, rules_, minute, minute + step.minutes));
        minute += step.minutes;
      }
      rest(book_night(schedule_, rules_));
      count_down(since_dawn_, &Expectation::until_dawn);
    }
  }

  void plan(const Stage& stage, const Forecast& forecast) {
    // The party can see to its own rests here, so the fights before need not be rationed beyond it.
    if (forecast.long_rest_nightly || forecast.days_to_long_rest > 0) rest(RestRole::long_);
    days_ += stage.days;
  }

  void finish() {
    count_down(since_short_rest_, &Expectation::until_short_rest);
    count_down(since_long_rest_, &Expectation::until_long_rest);
  }

 private:
  void rest(RestRole role) {
    if (role == RestRole::short_) count_down(since_short_rest_, &Expectation::until_short_rest);
    if (role == RestRole::long_) finish();
    had_long_rest_ |= role == RestRole::long_;
  }

  void count_down(std::size_t& since, int Expectation::* until) {
    for (; since < fights_.size(); ++since) fights_[since]->*until = static_cast<int>(fights_.size() - since);
  }

  const RestRules& rules_;
  Schedule schedule_;
  std::vector<Expectation*> fights_;
  std::size_t since_short_rest_ = 0;
  std::size_t since_long_rest_ = 0;
  std::size_t since_dawn_ = 0;
  int days_ = 0;
  bool had_long_rest_ = false;
};

}  // namespace

Rulings work_out(const rules::RuleSet& rule_set, const Itinerary& itinerary, input::Problems& problems) {
  Rulings rulings{.resting = rule_set.resting, .ailments = {rule_set.ailments}};
  for (const Roster& roster : itinerary.rosters) {
    std::vector<MemberRules>& members = rulings.members.emplace_back();
    for (const Adventurer& member : roster) members.push_back(rule_set.for_member(*member.profile, problems));
  }

  rulings.forecasts.resize(itinerary.stages.size());
  DryRun calendar(rulings.resting);
  for (std::size_t i = 0; i < itinerary.stages.size(); ++i) {
    const Stage& stage = itinerary.stages[i];
    Forecast& forecast = rulings.forecasts[i];
    forecast.long_rest_nightly = day_of_first_long_rest(rulings.resting, stage, 1, &Stage::day) > 0;
    forecast.days_to_long_rest = day_of_first_long_rest(
        rulings.resting, stage, stage.days - 2 * stage.refuge.distance, &Stage::day_lying_up);
    stage.planned ? calendar.plan(stage, forecast) : calendar.script(stage, forecast);
  }
  calendar.finish();
  rulings.gets_long_rest = calendar.had_long_rest();
  return rulings;
}

}  // namespace respite::scenario
