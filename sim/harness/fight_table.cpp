// by_fight.csv, and what it calls each fight.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "sim/harness/tables.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::harness {
namespace {

using scenario::Stage;

/// "2 ogre" or "hard"; nothing for a choice of several, or for a list too long to repeat in every row.
std::string foes_of(const scenario::Opposition& opposition) {
  constexpr std::size_t kLongest = 100;
  const bool plain = opposition.options.size() == 1 && opposition.options.front().text.size() <= kLongest;
  return plain ? opposition.options.front().text : "";
}

/// The rows of one stage under one rule set.
class StageRows {
 public:
  StageRows(reports::Table& table, const scenario::Plan& plan, std::size_t position, std::uint64_t trials)
      : table_(table),
        plan_(plan),
        stage_(plan.itinerary->stages[position]),
        name_(stage_.name.empty() ? std::to_string(position + 1) : stage_.name),
        trials_(trials) {
    for (const scenario::Step& step : stage_.steps) {
      if (step.kind == scenario::StepKind::fight)
        add_label(own_, step.name, "scripted", step.opposition, step.scene.plot.has(Upshot::failure));
    }
  }

  void add(std::size_t day, const DayOfFights& fights) {
    while (stage_.planned && own_.size() < fights.own.size())
      add_label(own_, "", "planned", stage_.planned->opposition);
    while (wanderers_.size() < fights.wanderers.size())
      add_label(wanderers_, "wanderers", "wanderers", stage_.wanderers);
    // A written fight that nobody reached still has a row to say so.
    for (std::size_t i = 0; i < (stage_.planned ? fights.own.size() : own_.size()); ++i)
      add(day, own_[i], i < fights.own.size() ? fights.own[i] : FightTally{});
    for (std::size_t i = 0; i < fights.wanderers.size(); ++i) add(day, wanderers_[i], fights.wanderers[i]);
  }

 private:
  struct Label {
    std::string name;
    std::string_view kind;
    std::string foes;
    bool can_fail = false;
  };

  void add_label(std::vector<Label>& labels, const std::string& given, std::string_view kind,
                 const scenario::Opposition& opposition, bool can_fail = false) {
    const std::string wanted = given.empty() ? std::to_string(labels.size() + 1) : given;
    std::string name = wanted;
    for (int again = 2; !taken_.insert(name).second; ++again) name = fmt::format("{} ({})", wanted, again);
    labels.push_back({std::move(name), kind, foes_of(opposition), can_fail});
  }

  void add(std::size_t day, const Label& label, const FightTally& fight) {
    const auto add_mean = [&](const Metric& metric, const stats::Moments& moments, std::uint64_t trials) {
      table_.add(row_of({plan_.rules, name_, day + 1, label.name, metric.name},
                        stats::interval(moments.mean(trials, metric.scale(plan_.party.size()))),
                        {trials, label.kind, label.foes}));
    };
    add_mean(reached_metric(), {fight.trials, fight.trials}, trials_);
    for (const Measure& measure : fight_measures()) {
      if (measure.top == index_of(FightMark::failed) && !label.can_fail) continue;
      if (fight.trials > 0 && measure.metric.applies_to(plan_))
        add_mean(measure.metric, fight.marks.values[measure.top], fight.trials);
    }
  }

  reports::Table& table_;
  const scenario::Plan& plan_;
  const Stage& stage_;
  std::string name_;
  std::uint64_t trials_;
  std::vector<Label> own_;
  std::vector<Label> wanderers_;
  std::set<std::string> taken_;
};

}  // namespace

reports::Table by_fight_table(const ComparedPlans& plans) {
  reports::Table table{"rules", "stage", "day",    "fight", "metric", "estimate",
                       "low",   "high",  "trials", "kind",  "foes"};
  for (std::size_t index = plans.first; index < plans.first + plans.count; ++index) {
    const scenario::Plan& plan = plans.experiment.plans()[index];
    const std::vector<DayOfFights>& days = plans.experiment.details(index).timeline.fights;
    std::size_t day = 0;
    for (std::size_t stage = 0; day < days.size(); ++stage) {
      StageRows rows(table, plan, stage, plans.experiment.trials());
      const std::size_t end = std::min(day + plan.itinerary->stages[stage].days, days.size());
      for (; day < end; ++day) rows.add(day, days[day]);
    }
  }
  return table;
}

}  // namespace respite::harness
