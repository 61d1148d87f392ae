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

/// From the moments that `tallies` has at the counter's position in the plan, and 0 if it has none.
stats::Estimate counted(const Metric& metric, const Plan& plan, std::size_t holders, std::uint64_t trials,
                        std::span<const stats::Moments> tallies) {
  const std::optional<std::size_t> position = position_of(metric.name, plan.counters);
  return position ? stats::interval(tallies[*position].mean(trials, metric.scale(holders)))
                  : stats::Estimate{};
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

void add_spread(Table& table, const Plan& plan, std::size_t day, const Timeline& timeline,
                std::uint64_t trials, Spread& spread) {
  const stats::Moments alive = alive_moments(timeline.nights[day][Mark::dead], plan.party.size(), trials);
  const double share_alive = static_cast<double>(alive.sum) / static_cast<double>(plan.party.size() * trials);
  for (std::size_t i = 0; i < kReserves.size(); ++i) {
    const stats::Histogram& percents = timeline.living[day].percents[i];
    const double independent =
        std::min(stats::effective_trials(alive), static_cast<double>(percents.total()));
    if (independent == 0) continue;
    const Metric& metric = *std::ranges::find(builtin_metrics(), kReserves[i], &Metric::mark);
    for (const auto& [name, quantile] : spread.among(independent)) {
      const stats::Estimate percent = percents.quantile(quantile);
      table.add({plan.rules, day + 1, metric.name, name, percent.value / 100, percent.low / 100,
                 percent.high / 100, share_alive});
    }
  }
}

void add_day(Table& table, const ComparedPlans& plans, const Plan& plan, std::size_t day,
             const DayTally& tally) {
  const std::uint64_t trials = plans.experiment.trials();
  const std::size_t members = plan.party.size();
  const auto add = [&](const Metric& metric, const std::optional<stats::Evidence>& evidence) {
    if (evidence) table.add(row_of({plan.rules, day + 1, metric.name}, stats::interval(*evidence)));
  };
  for (const Metric& metric : builtin_metrics()) {
    if (metric.is_mean() && kStateMarks.has(metric.mark) && metric.applies_to(plan))
      add(metric, tally[metric.mark].mean(trials, metric.scale(members)));
  }
  static const Metric& drops = find_metric("drops");
  static const Metric& deaths = find_metric("deaths");
  static const Metric& rounds = find_metric("rounds_per_fight");
  add(drops, tally.drops.mean(trials, drops.scale(members)));
  add(deaths, tally.deaths.mean(trials, deaths.scale(members)));
  add(rounds, tally.rounds_per_fight.ratio(rounds.scale(members)));
  for (const Metric& metric : counter_metrics(plans))
    table.add(
        row_of({plan.rules, day + 1, metric.name}, counted(metric, plan, members, trials, tally.counters)));
}

Table daily_table(const ComparedPlans& plans, std::vector<DayTally> Timeline::* time_of_day) {
  Table table{"rules", "day", "metric", "estimate", "low", "high"};
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    const std::vector<DayTally>& days = plans.experiment.details(index).timeline.*time_of_day;
    for (std::size_t day = 0; day < days.size(); ++day) add_day(table, plans, plan, day, days[day]);
  });
  return table;
}

void add_character(Table& table, const ComparedPlans& plans, const Plan& plan, const Details& details,
                   std::size_t position) {
  const scenario::Member& member = plan.party[position];
  const std::size_t first = position * CharacterRow().size();
  const std::uint64_t trials = plans.experiment.trials();
  const double share_alive =
      1 - details.members.of_column(first + index_of(Mark::dead)).mean(trials, {}).value;
  const auto add = [&](const Metric& metric, const stats::Estimate& estimate) {
    table.add(row_of({plan.rules, member.name, member.profile->character_class, name_of(member.profile->rank),
                      metric.name},
                     estimate, {trials, share_alive}));
  };
  const std::span<const Metric> counters = counter_metrics(plans);
  for (const Measure& measure : character_measures()) {
    const Metric& metric = measure.metric;
    // A rule set may have its own use for a name such as damage_taken.
    if (!measure.applies_to(plan, member) || std::ranges::count(counters, metric.name, &Metric::name) > 0)
      continue;
    if (const auto evidence = details.members.evidence(std::array{measure.term(first)}))
      add(metric, stats::interval(*evidence));
  }
  const auto own = std::span(details.counters).subspan(position * plan.counters.size());
  for (const Metric& metric : counters) {
    if (is_held_by_characters(metric, plan)) add(metric, counted(metric, plan, 1, trials, own));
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

Table by_day_table(const ComparedPlans& plans) { return daily_table(plans, &Timeline::nights); }

Table at_dusk_table(const ComparedPlans& plans) { return daily_table(plans, &Timeline::dusks); }

Table among_living_table(const ComparedPlans& plans) {
  Table table{"rules", "day", "metric", "quantile", "estimate", "low", "high", "share_alive"};
  Spread spread;
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    const Timeline& timeline = plans.experiment.details(index).timeline;
    for (std::size_t day = 0; day < timeline.nights.size(); ++day) {
      add_spread(table, plan, day, timeline, plans.experiment.trials(), spread);
    }
  });
  return table;
}

Table by_character_table(const ComparedPlans& plans) {
  Table table{"rules",    "character", "class", "rank",   "metric",
              "estimate", "low",       "high",  "trials", "share_alive"};
  for_each_plan(plans, [&](const Plan& plan, std::size_t index) {
    for (std::size_t member = 0; member < plan.party.size(); ++member)
      add_character(table, plans, plan, plans.experiment.details(index), member);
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
