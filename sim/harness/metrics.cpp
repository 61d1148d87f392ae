#include "sim/harness/metrics.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <utility>

#include "sim/harness/counters.hpp"
#include "sim/input/text.hpp"

namespace respite::harness {
namespace {

constexpr double kFixedPoint = 1.0 / stats::kWhole;

Metric metric_of(const scenario::CounterName& counter) {
  std::string label = counter.name;
  std::ranges::replace(label, '_', ' ');
  if (!label.empty()) label[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(label[0])));
  // Every member has the party's count, so that too is a mean per character.
  return {
      .name = counter.name,
      .label = std::move(label),
      .unit = Unit::count,
      .meaning =
          counter.of_party
              ? "A rule set's own count for the party; 0 under a rule set without it"
              : "A rule set's own count, mean per character; 0 for the dead, and under a rule set without it",
      .per_character = true,
      .counter = counter.of_party ? Holder::party : Holder::character};
}

}  // namespace

// clang-format off
std::span<const Metric> builtin_metrics() {
  static const std::array kMetrics{
    Metric{.name = "death_rate", .label = "Characters dead",
           .meaning = "Share of characters dead",
           .mark = Mark::dead, .per_character = true},
    Metric{.name = "lost", .label = "Characters lost",
           .meaning = "Share of characters dead, petrified, or left with under half their original maximum",
           .mark = Mark::lost, .per_character = true},
    Metric{.name = "deaths_in_wipes", .label = "Dead in a wipe",
           .meaning = "Share of characters dead along with their whole party",
           .mark = Mark::all_dead},
    Metric{.name = "deaths_otherwise", .label = "Dead short of a wipe",
           .meaning = "Share of characters dead while someone in their party lives",
           .mark = Mark::dead_short_of_all, .per_character = true},
    Metric{.name = "deaths", .label = "Deaths, raised or not", .unit = Unit::count,
           .meaning = "Times a character died, raised or not, mean per character",
           .mark = Mark::deaths, .per_character = true},
    Metric{.name = "any_death", .label = "Someone dead",
           .meaning = "Share of trials with at least one character dead",
           .mark = Mark::any_dead},
    Metric{.name = "party_wipe", .label = "Party wiped out",
           .meaning = "Share of trials with every character dead",
           .mark = Mark::all_dead},
    Metric{.name = "drops", .label = "Drops to 0 hp", .unit = Unit::count,
           .meaning = "Times a character fell to 0 hit points, mean per character",
           .mark = Mark::drops, .per_character = true},
    Metric{.name = "turns_down", .label = "Turns at 0 hp", .unit = Unit::count,
           .meaning = "Turns of a fight spent at 0 hit points, mean per character",
           .mark = Mark::turns_down, .per_character = true, .needs = Needs::fights},
    Metric{.name = "rounds_per_fight", .label = "Rounds a fight", .unit = Unit::rounds,
           .meaning = "Rounds begun in all trials, over fights in all trials",
           .mark = Mark::rounds, .over = Mark::fights, .needs = Needs::fights},
    Metric{.name = "hp_left", .label = "Hit points left",
           .meaning = "Hit points as a share of the original maximum; the dead count as 0",
           .mark = Mark::hp, .factor = kFixedPoint, .per_character = true},
    Metric{.name = "hp_max_left", .label = "Maximum left",
           .meaning = "Hit point maximum as a share of the original maximum; the dead count as 0",
           .mark = Mark::max_hp, .factor = kFixedPoint, .per_character = true},
    Metric{.name = "hit_dice_left", .label = "Hit dice left",
           .meaning = "Share of hit dice unspent, temporary ones aside; the dead count as 0",
           .mark = Mark::hit_dice, .factor = kFixedPoint, .per_character = true},
    Metric{.name = "slots_left", .label = "Spell slots left",
           .meaning = "Share of spell slot levels unspent, mean over those who have slots; the dead count as 0",
           .mark = Mark::slots, .factor = kFixedPoint, .needs = Needs::spell_slots},
    Metric{.name = "exhaustion", .label = "Exhaustion", .unit = Unit::count,
           .meaning = "Levels of exhaustion, mean per character; the dead count as 0",
           .mark = Mark::exhaustion, .per_character = true},
    Metric{.name = "progress", .label = "Progress",
           .meaning = "Share of the scenario's fights, wanderers aside, that the party won",
           .mark = Mark::progress, .over = Mark::fights_ahead, .needs = Needs::fights},
    Metric{.name = "completed", .label = "Expeditions completed",
           .meaning = "Share of trials in which the party reached the end and won its last fight, if it had one",
           .mark = Mark::completed},
    Metric{.name = "went_home", .label = "Went home early",
           .meaning = "Share of trials in which the party turned back, after a loss or too worn to go on",
           .mark = Mark::went_home},
    Metric{.name = "days_lying_up", .label = "Days lying up", .unit = Unit::days,
           .meaning = "Days of the expedition that the party gave to downtime of its own accord",
           .mark = Mark::days_lying_up, .needs = Needs::fights},
    Metric{.name = "reached_top_level", .label = "Reached the top level",
           .meaning = "Share of the founding characters alive at the campaign's last level",
           .mark = Mark::at_top_level, .per_character = true, .needs = Needs::levels_to_gain},
    Metric{.name = "days_taken", .label = "Days taken", .unit = Unit::days,
           .meaning = "Days begun before the expedition ended, well or badly",
           .mark = Mark::days},
    Metric{.name = "fights", .label = "Fights fought", .unit = Unit::count,
           .meaning = "Fights fought, wanderers included, mean per trial",
           .mark = Mark::fights, .needs = Needs::fights},
    Metric{.name = "fights_won", .label = "Fights won", .unit = Unit::count,
           .meaning = "Fights won, mean per trial",
           .mark = Mark::fights_won, .needs = Needs::fights},
    Metric{.name = "deaths_per_100_fights", .label = "Deaths per 100 fights", .unit = Unit::count,
           .meaning = "Deaths in all trials, of replacements too, raised or not, for each 100 fights",
           .mark = Mark::deaths_with_replacements, .factor = 100, .over = Mark::fights, .needs = Needs::fights},
    Metric{.name = "drops_per_fight", .label = "Drops a fight", .unit = Unit::count,
           .meaning = "Times anyone in the party fell to 0 hit points in a fight, over fights",
           .mark = Mark::drops_in_fights, .over = Mark::fights, .needs = Needs::fights},
    Metric{.name = "turns_down_per_fight", .label = "Turns at 0 hp a fight", .unit = Unit::count,
           .meaning = "Turns that anyone in the party spent at 0 hit points, over fights",
           .mark = Mark::turns_down_in_fights, .over = Mark::fights, .needs = Needs::fights},
    Metric{.name = "retreat_rate", .label = "Fights fled",
           .meaning = "Share of fights that the party fled",
           .mark = Mark::retreats, .over = Mark::fights, .needs = Needs::fights},
    Metric{.name = "stalemate_rate", .label = "Fights in stalemate",
           .meaning = "Share of fights that neither side could win",
           .mark = Mark::stalemates, .over = Mark::fights, .needs = Needs::fights},
    Metric{.name = "retreats", .label = "Retreats", .unit = Unit::count,
           .meaning = "Fights that the party fled, mean per trial",
           .mark = Mark::retreats, .needs = Needs::fights},
    Metric{.name = "stalemates", .label = "Stalemates", .unit = Unit::count,
           .meaning = "Fights that neither side could win, mean per trial",
           .mark = Mark::stalemates, .needs = Needs::fights},
    Metric{.name = "party_hit_rate", .label = "Party's attacks that hit",
           .meaning = "Share of the party's attack rolls that hit",
           .mark = Mark::party_hits, .over = Mark::party_attacks, .needs = Needs::fights},
    Metric{.name = "party_damage_per_round", .label = "Party's damage a round", .unit = Unit::count,
           .meaning = "Damage that the whole party dealt, after resistance, over rounds begun",
           .mark = Mark::party_damage, .over = Mark::rounds, .needs = Needs::fights},
    Metric{.name = "downtime_days", .label = "Downtime", .unit = Unit::days,
           .meaning = "Mean days of downtime until every survivor is whole, among parties that get there",
           .mark = Mark::days_to_whole, .over = Mark::whole_again, .needs = Needs::convalescence},
    Metric{.name = "downtime_median", .label = "Downtime, median", .unit = Unit::days,
           .meaning = "Days of downtime within which half of those parties are whole",
           .mark = Mark::days_to_whole, .quantile = 0.5, .needs = Needs::convalescence},
    Metric{.name = "downtime_p90", .label = "Downtime, p90", .unit = Unit::days,
           .meaning = "Days of downtime within which nine in ten of those parties are whole",
           .mark = Mark::days_to_whole, .quantile = 0.9, .needs = Needs::convalescence},
    Metric{.name = "never_whole", .label = "Never whole again",
           .meaning = "Share of surviving parties in which someone dies in the downtime or is never whole",
           .mark = Mark::never_whole, .over = Mark::convalesced, .needs = Needs::convalescence},
    Metric{.name = "downtime_cost", .label = "Cost of downtime", .unit = Unit::gp,
           .meaning = "Mean gold pieces that the downtime costs a party that becomes whole",
           .mark = Mark::copper_to_whole, .factor = 0.01, .over = Mark::whole_again,
           .needs = Needs::convalescence},
  };
  return kMetrics;
}
// clang-format on

bool Metric::applies_to(const scenario::Plan& plan) const {
  switch (needs) {
    case Needs::fights: return plan.has_fights;
    case Needs::spell_slots: return std::ranges::any_of(plan.party, has_spell_slots);
    case Needs::levels_to_gain: return plan.top_level > 0;
    case Needs::convalescence: return plan.measures_downtime;
    case Needs::nothing: break;
  }
  return true;
}

stats::Scale Metric::scale(std::size_t party_size) const {
  const auto members = static_cast<double>(party_size);
  return {.factor = per_character ? factor / members : factor,
          .step = unit == Unit::share ? std::nullopt : std::optional(members)};
}

std::optional<std::size_t> Metric::column(std::span<const scenario::CounterName> counters) const {
  if (!counter) return index_of(mark);
  const std::optional<std::size_t> position = position_of(name, counters);
  return position ? std::optional(count_of<Mark> + *position) : std::nullopt;
}

stats::Term Metric::term(std::size_t party_size, std::span<const scenario::CounterName> counters,
                         std::size_t first_column, double weight) const {
  return {.top = first_column + column(counters).value(),
          .bottom = over ? std::optional(first_column + index_of(*over)) : std::nullopt,
          .scale = scale(party_size),
          .weight = weight};
}

std::vector<Metric> metrics_with(std::span<const scenario::CounterName> counters) {
  std::vector<Metric> all(builtin_metrics().begin(), builtin_metrics().end());
  std::ranges::transform(counters, std::back_inserter(all), metric_of);
  return all;
}

const Metric& find_metric(std::string_view name, std::span<const Metric> among, const input::Place& place) {
  std::vector<std::string> names;
  for (const Metric& metric : among) {
    if (metric.name == name) return metric;
    names.push_back(metric.name);
  }
  if (const auto found = input::find_name(name, names)) return among[*found];
  throw input::BadInput(input::unknown("metric", name, names, place));
}

bool has_spell_slots(const scenario::Member& member) {
  const auto slots = std::span(member.profile->pools).subspan(1, kMaxSpellLevel);
  return std::ranges::any_of(slots, [](const Pool& pool) { return pool.uses > 0; });
}

}  // namespace respite::harness
