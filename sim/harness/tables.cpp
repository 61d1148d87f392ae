#include "sim/harness/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace respite::harness {
namespace {

using reports::Table;
using scenario::Plan;

template <class Visit>
void for_each_plan(const ComparedPlans& plans, const Visit& visit) {
  for (std::size_t plan = plans.first; plan < plans.first + plans.count; ++plan) {
    visit(plans.experiment.plans()[plan], plan);
  }
}

/// The metrics that are means of these marks.
std::vector<const Metric*> metrics_of(Marks marks, const Plan& plan) {
  std::vector<const Metric*> found;
  for (const Metric& metric : builtin_metrics()) {
    if (metric.is_mean() && marks.has(metric.mark) && metric.applies_to(plan)) found.push_back(&metric);
  }
  return found;
}

/// One of the metrics that a day tallies since the trial began. Nothing for rounds before the first fight.
std::optional<stats::Estimate> so_far(const Metric& metric, const DayTally& day, const Plan& plan,
                                      std::uint64_t trials) {
  const stats::Scale scale = metric.scale(plan.party.size());
  const stats::Moments& count = metric.mark == Mark::drops ? day.drops : day.deaths;
  const std::optional<stats::Evidence> evidence =
      metric.is_mean() ? count.mean(trials, scale) : day.rounds_per_fight.ratio(scale);
  if (!evidence) return std::nullopt;
  return stats::interval(*evidence);
}

/// From the moments that `tally` gives for the counter's position in the plan, and 0 if it has none.
template <class Tally>
stats::Estimate counted(const Metric& metric, const Plan& plan, std::size_t holders, std::uint64_t trials,
                        const Tally& tally) {
  const std::optional<std::size_t> position = position_of(metric.name, plan.counters);
  return position ? stats::interval(tally(*position).mean(trials, metric.scale(holders))) : stats::Estimate{};
}

std::span<const Metric> counter_metrics(const ComparedPlans& plans) {
  return std::span(plans.experiment.metrics()).subspan(builtin_metrics().size());
}

bool is_held_by_characters(const Metric& metric, const Plan& plan) {
  const std::optional<std::size_t> position = position_of(metric.name, plan.counters);
  return position ? !plan.counters[*position].of_party : metric.counter == Holder::character;
}

/// The moments of the number alive, from those of the number dead.
stats::Moments alive_moments(const stats::Moments& dead, stats::Wide party, stats::Wide trials) {
  return {.sum = party * trials - dead.sum,
          .squares = party * party * trials + dead.squares - 2 * party * dead.sum};
}

/// The quantiles of the spread, worked out again only when the number of independent values changes.
class Spread {
 public:
  using Named = std::array<std::pair<std::string_view, stats::Quantile>, 3>;

  const Named& among(double independent) {
    if (std::exchange(independent_, independent) != independent) {
      quantiles_ = {{{"p10", stats::Quantile::of(0.1, independent)},
                     {"median", stats::Quantile::of(0.5, independent)},
                     {"p90", stats::Quantile::of(0.9, independent)}}};
    }
    return quantiles_;
  }

 private:
  double independent_ = 0;
  Named quantiles_;
};

void add_spread(Table& table, const Plan& plan, std::size_t day, const DayTally& tally, std::uint64_t trials,
                Spread& spread) {
  const stats::Moments alive = alive_moments(tally[Mark::dead], plan.party.size(), trials);
  const double share_alive = static_cast<double>(alive.sum) / static_cast<double>(plan.party.size() * trials);
  for (std::size_t i = 0; i < kSpreadMarks.size(); ++i) {
    const stats::Histogram& percents = tally.living[i];
    const double independent =
        std::min(stats::effective_trials(alive), static_cast<double>(percents.total()));
    if (independent == 0) continue;
    const Metric& metric = *std::ranges::find(builtin_metrics(), kSpreadMarks[i], &Metric::mark);
    for (const auto& [name, quantile] : spread.among(independent)) {
      const stats::Estimate percent = percents.quantile(quantile);
      table.add({plan.rules, day + 1, metric.name, name, percent.value / 100, percent.low / 100,
                 percent.high / 100, share_alive});
    }
  }
}

/// The rows of one rule set in the breakdown.
class Breakdown {
 public:
  Breakdown(Table& table, const Plan& plan, std::uint64_t trials)
      : table_(table), plan_(plan), trials_(trials) {}

  void add_per_character(std::string_view topic, std::string_view item, const stats::Moments& moments) {
    const auto members = static_cast<double>(plan_.party.size());
    add(topic, item, moments.mean(trials_, {.factor = 1 / members, .step = members}), moments);
  }

  void add_share(std::string_view topic, std::string_view item, const stats::RatioMoments& moments) {
    if (const auto evidence = moments.ratio({})) add(topic, item, *evidence, moments.top);
  }

  void add_killers(const Details& details) {
    std::map<std::string, stats::Moments> by_name;
    for (const auto& [killer, tally] : details.killers) {
      by_name[killer != nullptr ? killer->name : "no monster"].merge(tally.moments);
    }
    std::vector<std::pair<std::string, stats::Moments>> killers(by_name.begin(), by_name.end());
    std::ranges::stable_sort(killers, std::greater{}, [](const auto& killer) { return killer.second.sum; });
    for (const auto& [name, moments] : killers) add_per_character("killer", name, moments);
  }

 private:
  void add(std::string_view topic, std::string_view item, const stats::Evidence& evidence,
           const stats::Moments& events) {
    table_.add(row_of({plan_.rules, topic, item}, stats::interval(evidence), {fmt::to_string(events.sum)}));
  }

  Table& table_;
  const Plan& plan_;
  std::uint64_t trials_;
};

}  // namespace

std::vector<reports::Cell> row_of(std::vector<reports::Cell> before,
                                  const std::optional<stats::Estimate>& estimate,
                                  const std::vector<reports::Cell>& after) {
  const stats::Estimate shown = estimate.value_or(stats::Estimate{NAN, NAN, NAN});
  before.insert(before.end(), {shown.value, shown.low, shown.high});
  before.insert(before.end(), after.begin(), after.end());
  return before;
}

Table summary_table(const ComparedPlans& plans) {
  Table table{"rules", "metric", "estimate", "low", "high", "trials"};
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    for (const Metric& metric : plans.experiment.metrics()) {
      if (const auto estimate = plans.experiment.estimate(metric, alone(index))) {
        table.add(row_of({plan.rules, metric.name}, estimate, {plans.experiment.trials()}));
      }
    }
  });
  return table;
}

Table differences_table(const ComparedPlans& plans) {
  Table table{"rules", "baseline", "metric", "estimate", "low", "high", "trials"};
  const std::string& baseline = plans.experiment.plans()[plans.first].rules;
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    if (index == plans.first) return;
    for (const Metric& metric : plans.experiment.metrics()) {
      if (const auto estimate = plans.experiment.estimate(metric, difference(index, plans.first))) {
        table.add(row_of({plan.rules, baseline, metric.name}, estimate, {plans.experiment.trials()}));
      }
    }
  });
  return table;
}

Table by_day_table(const ComparedPlans& plans) {
  Table table{"rules", "day", "metric", "estimate", "low", "high"};
  const std::array running{&find_metric("drops"), &find_metric("deaths"), &find_metric("rounds_per_fight")};
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    const std::vector<DayTally>& days = plans.experiment.details(index).days;
    const std::vector<const Metric*> daily = metrics_of(kStateMarks, plan);
    for (std::size_t day = 0; day < days.size(); ++day) {
      for (const Metric* metric : daily) {
        const stats::Evidence evidence =
            days[day][metric->mark].mean(plans.experiment.trials(), metric->scale(plan.party.size()));
        table.add(row_of({plan.rules, day + 1, metric->name}, stats::interval(evidence)));
      }
      for (const Metric* metric : running) {
        const auto estimate = day + 1 < days.size()
                                  ? so_far(*metric, days[day], plan, plans.experiment.trials())
                                  : plans.experiment.estimate(*metric, alone(index));
        if (estimate) table.add(row_of({plan.rules, day + 1, metric->name}, estimate));
      }
      for (const Metric& metric : counter_metrics(plans)) {
        const auto tally = [&](std::size_t at) {
          return plans.experiment.details(index).counters.after_day(day, at);
        };
        table.add(row_of({plan.rules, day + 1, metric.name},
                         counted(metric, plan, plan.party.size(), plans.experiment.trials(), tally)));
      }
    }
  });
  return table;
}

Table among_living_table(const ComparedPlans& plans) {
  Table table{"rules", "day", "metric", "quantile", "estimate", "low", "high", "share_alive"};
  Spread spread;
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    const std::vector<DayTally>& days = plans.experiment.details(index).days;
    for (std::size_t day = 0; day < days.size(); ++day) {
      add_spread(table, plan, day, days[day], plans.experiment.trials(), spread);
    }
  });
  return table;
}

Table by_character_table(const ComparedPlans& plans) {
  Table table{"rules", "character", "class", "rank", "metric", "estimate", "low", "high", "trials"};
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    const stats::JointMoments& moments = plans.experiment.details(index).members;
    for (std::size_t i = 0; i < plan.party.size(); ++i) {
      const scenario::Member& member = plan.party[i];
      const auto add = [&](const Metric& metric, const stats::Estimate& estimate) {
        table.add(row_of({plan.rules, member.name, member.profile->character_class,
                          name_of(member.profile->rank), metric.name},
                         estimate, {moments.trials()}));
      };
      for (const Metric* metric : metrics_of(kMemberMarks, plan)) {
        if (metric->needs == Needs::spell_slots && !has_spell_slots(member)) continue;
        add(*metric,
            stats::interval(*moments.evidence(std::array{metric->term(1, {}, i * kMemberMarks.size())})));
      }
      const auto tally = [&](std::size_t at) {
        return plans.experiment.details(index).counters.of_member(i, at);
      };
      for (const Metric& metric : counter_metrics(plans)) {
        if (is_held_by_characters(metric, plan))
          add(metric, counted(metric, plan, 1, moments.trials(), tally));
      }
    }
  });
  return table;
}

Table monsters_table(const ComparedPlans& plans) {
  Table table{"rules", "monster", "challenge", "estimate", "low", "high", "meetings", "drops", "damage"};
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    using Kind = std::pair<std::string, float>;
    std::map<Kind, MeetingTally> by_kind;
    for (const auto& [monster, tally] : plans.experiment.details(index).meetings)
      by_kind[{monster->name, monster->challenge}].merge(tally);
    const auto each = [](stats::Wide sum, const MeetingTally& tally) {
      return static_cast<double>(sum) / static_cast<double>(tally.deaths.bottom.sum);
    };
    std::vector<std::pair<Kind, MeetingTally>> ranking(by_kind.begin(), by_kind.end());
    std::ranges::stable_sort(ranking, std::greater{}, [&](const auto& entry) {
      return std::pair(each(entry.second.deaths.top.sum, entry.second),
                       each(entry.second.damage, entry.second));
    });
    for (const auto& [kind, tally] : ranking) {
      table.add(row_of({plan.rules, kind.first, static_cast<double>(kind.second)},
                       stats::interval(*tally.deaths.ratio({.step = 1})),
                       {fmt::to_string(tally.deaths.bottom.sum), each(tally.drops, tally),
                        each(tally.damage, tally) / MeetingTally::kDamageParts}));
    }
  });
  return table;
}

Table breakdown_table(const ComparedPlans& plans) {
  Table table{"rules", "topic", "item", "estimate", "low", "high", "events"};
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    const Details& details = plans.experiment.details(index);
    Breakdown breakdown(table, plan, plans.experiment.trials());
    for (const Cause cause : values_of<Cause>) {
      if (cause == Cause::none || cause == Cause::massive_damage) continue;
      breakdown.add_per_character("cause_of_death", name_of(cause), details.causes[cause].moments);
    }
    breakdown.add_killers(details);
    for (std::size_t drop = 0; drop < Details::kDrops; ++drop) {
      breakdown.add_share("fatal_drop", std::to_string(drop + 1), details.fatal_drops[drop]);
    }
    for (const HealingSource source : values_of<HealingSource>) {
      breakdown.add_per_character("healing", name_of(source), details.healing[source]);
    }
    for (const Quality quality : values_of<Quality>) {
      breakdown.add_share("quality", name_of(quality), details.qualities[quality]);
    }
    for (const RestEvent event : values_of<RestEvent>) {
      breakdown.add_per_character("clause_use", name_of(event), details.rest_events[event]);
    }
  });
  return table;
}

}  // namespace respite::harness
