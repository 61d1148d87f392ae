#include "sim/harness/measures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace respite::harness {
namespace {

constexpr std::size_t column_of(ServiceMark mark) { return kMemberMarks.size() + index_of(mark); }

Metric damage_taken() {
  return {.name = "damage_taken",
          .label = "Damage taken",
          .unit = Unit::count,
          .meaning = "Damage taken, after resistance, mean per character",
          .per_character = true};
}

std::vector<Measure> make_fight_measures() {
  std::vector<Measure> measures;
  const auto add = [&](Metric metric) { measures.push_back({std::move(metric), measures.size()}); };
  for (const auto& [when, moment] :
       {std::pair("before", "as a fight begins"), std::pair("after", "after a fight")}) {
    for (const Mark mark : kReserves) {
      Metric metric = *std::ranges::find(builtin_metrics(), mark, &Metric::mark);
      metric.name.replace(metric.name.rfind("left"), std::string::npos, when);
      metric.meaning = fmt::format("{} {}, among the parties that reach it", metric.label, moment);
      metric.label += fmt::format(" {}", moment);
      add(std::move(metric));
    }
  }
  add(damage_taken());
  add(find_metric("drops"));
  add(find_metric("deaths"));
  add(find_metric("rounds_per_fight"));
  for (const auto& [name, label, how] :
       {std::array{"won", "Fight won", "win it"}, std::array{"fled", "Fight fled", "flee it"},
        std::array{"defeated", "Fight lost", "end it with nobody standing"},
        std::array{"stalemate", "Fight undecided", "neither win nor lose it"},
        std::array{"failed", "Fight failed", "beat its foes, but fail in what it was for"}}) {
    add({.name = name,
         .label = label,
         .meaning = fmt::format("Of the parties that reach a fight, the share that {}", how)});
  }
  return measures;
}

// clang-format off
std::vector<Measure> make_character_measures() {
  std::vector<Measure> measures;
  for (const Metric& metric : builtin_metrics()) {
    if (metric.is_mean() && kMemberMarks.has(metric.mark)) measures.push_back({metric, index_of(metric.mark)});
  }
  using enum ServiceMark;
  measures.insert(measures.end(), {
    {{.name = "damage_dealt", .label = "Damage dealt", .unit = Unit::count,
      .meaning = "Damage that a character dealt, after resistance", .needs = Needs::fights},
     column_of(damage_dealt)},
    {harness::damage_taken(), column_of(damage_taken)},
    {{.name = "healing_given", .label = "Healing given", .unit = Unit::count,
      .meaning = "Hit points that a character's spells, features and potions gave back, to itself or to others"},
     column_of(healing_given)},
    {{.name = "scars_among_living", .label = "Scars, among the living",
      .meaning = "Share of its original maximum that a character still lacks through scars, where it is alive",
      .factor = 1.0 / stats::kWhole},
     column_of(scars), column_of(alive)},
    {{.name = "fights_begun", .label = "Fights begun", .unit = Unit::count,
      .meaning = "Fights that a character began alive", .needs = Needs::fights},
     column_of(fights)},
    {{.name = "fights_with_nothing_left", .label = "Fights begun with nothing left",
      .meaning = "Share of a character's fights begun with no spell slot; for one who casts none, with no use of "
                 "a feature that rests bring back; and for one with neither, with no hit die",
      .needs = Needs::fights},
     column_of(fights_with_nothing_left), column_of(fights)},
    {{.name = "fights_without_dice", .label = "Fights begun with no hit dice",
      .meaning = "Share of a character's fights begun with no hit die", .needs = Needs::fights},
     column_of(fights_without_dice), column_of(fights)},
  });
  return measures;
}
// clang-format on

}  // namespace

stats::Term Measure::term(std::size_t first_column, double weight) const {
  return {.top = first_column + top,
          .bottom = over ? std::optional(first_column + *over) : std::nullopt,
          .scale = metric.scale(1),
          .weight = weight};
}

const Metric& reached_metric() {
  static const Metric kReached{
      .name = "reached", .label = "Fight reached", .meaning = "Share of trials in which a fight took place"};
  return kReached;
}

std::span<const Measure> fight_measures() {
  static const std::vector<Measure> kMeasures = make_fight_measures();
  return kMeasures;
}

std::span<const Measure> character_measures() {
  static const std::vector<Measure> kMeasures = make_character_measures();
  return kMeasures;
}

CharacterRow character_row(const expedition::Outcome& outcome, const Scorer& scorer, std::size_t member) {
  const expedition::Service& service = outcome.services[member];
  const expedition::MemberState& state = outcome.members[member];
  CharacterRow row{};
  std::ranges::copy(scorer.members()[member].marks, row.begin());
  using enum ServiceMark;
  row[column_of(damage_dealt)] = saturated(service.toll.dealt);
  row[column_of(damage_taken)] = saturated(service.toll.taken);
  row[column_of(healing_given)] = saturated(service.toll.healed);
  row[column_of(fights)] = service.fights;
  row[column_of(fights_with_nothing_left)] = service.fights_with_nothing_left;
  row[column_of(fights_without_dice)] = service.fights_without_dice;
  row[column_of(alive)] = static_cast<stats::Value>(state.alive);
  if (state.scars > 0)
    row[column_of(scars)] =
        Divider(state.original_max_hp).share(std::min(state.scars, state.original_max_hp));
  return row;
}

void add_measures(std::vector<Metric>& metrics) {
  const auto add = [&](const Metric& metric) {
    if (std::ranges::count(metrics, metric.name, &Metric::name) == 0) metrics.push_back(metric);
  };
  add(reached_metric());
  for (const Measure& measure : fight_measures()) add(measure.metric);
  for (const Measure& measure : character_measures()) add(measure.metric);
}

}  // namespace respite::harness
