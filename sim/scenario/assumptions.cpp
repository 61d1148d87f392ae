#include "sim/scenario/assumptions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "sim/rules/ailments.hpp"

namespace respite::scenario {
namespace {

using input::Node;
using input::spelling;

std::string percent_text(double share) { return fmt::format("{:.3g}%", share * 100); }

/// "near 75%, far 25%"
std::string shares_text(const auto& weights, const auto& names) {
  const double total = std::reduce(weights.values.begin(), weights.values.end(), 0.0);
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (weights.values[i] == total) return names[i];
    if (weights.values[i] > 0)
      text +=
          fmt::format("{}{} {}", text.empty() ? "" : ", ", names[i], percent_text(weights.values[i] / total));
  }
  return text;
}

std::string mix_text(const Mix& mix) {
  return shares_text(mix.weights, std::array{"one", "two", "three to six", "more"});
}

Approach approach_of(const Scenario& scenario) {
  return scenario.notes.drawn ? scenario.notes.drawn->approach.value_or(kUsualApproach) : kWithinReach;
}

std::string approach_text(const Approach& weights) {
  return shares_text(weights, std::array{"within reach", "near", "far"});
}

std::string bosses_text(const Encounters& drawn) {
  if (drawn.bosses) return *drawn.bosses ? "in any fight" : "none";
  return drawn.foes_given || !drawn.from.empty() ? "as the scenario asks" : "only in deadly fights";
}

Node exposure_times(const Exposure& exposure, Node written, double factor) {
  if (!written.is_table()) written = Node::table();
  for (const Quality quality : values_of<Quality>) {
    if (exposure.chance[quality] > 0)
      written.set(name_of(quality), std::min(1.0, exposure.chance[quality] * factor));
  }
  return written;
}

class Dials {
 public:
  explicit Dials(DialKind kind, std::vector<Dial>& dials) : kind_(kind), dials_(dials) {}

  /// Whichever of `alternatives` are not `now`.
  void among(std::string path, const Node& now, std::vector<Dial::Alternative> alternatives) {
    std::erase_if(alternatives, [&](const Dial::Alternative& each) { return each.value == now; });
    dials_.push_back({kind_, std::move(path), input::to_string(now), std::move(alternatives)});
  }
  /// `words` has `{}` for the value.
  void among(std::string path, const Node& now, std::string_view words, const std::vector<Node>& values) {
    std::vector<Dial::Alternative> alternatives;
    for (const Node& value : values) {
      std::string text = !value.is_flag() ? input::to_string(value) : value.flag() ? "yes" : "no";
      std::ranges::replace(text, '-', ' ');
      alternatives.push_back({value, fmt::format(fmt::runtime(words), text)});
    }
    among(std::move(path), now, std::move(alternatives));
  }
  void flag(std::string path, bool now, std::string_view words) {
    among(std::move(path), now, words, {true, false});
  }
  void percent(std::string path, int now, std::string_view words, const std::vector<Node>& values) {
    among(std::move(path), fmt::format("{}%", now), words, values);
  }
  template <NamedEnum E>
  void choice(std::string path, E now, std::string_view words) {
    std::vector<Node> values;
    values.reserve(count_of<E>);
    for (const E value : values_of<E>) values.emplace_back(spelling(value));
    among(std::move(path), spelling(now), words, values);
  }

 private:
  DialKind kind_;
  std::vector<Dial>& dials_;
};

bool has_classes(const Itinerary& itinerary) {
  return std::ranges::any_of(itinerary.rosters.front(), [](const Adventurer& member) {
    return !member.profile->character_class.empty();
  });
}

void add_tactics(Dials dials, const Itinerary& itinerary) {
  const Tactics& tactics = itinerary.tactics;
  dials.choice("tactics.hit_dice", tactics.hit_dice, "Spending hit dice: {}");
  dials.flag("tactics.first_aid", tactics.first_aid, "First aid: {}");
  dials.flag("tactics.adapt", tactics.adapt, "The party adapts to the rules: {}");
  if (itinerary.has_fights()) {
    dials.choice("tactics.party_targets", tactics.party_targets, "Whom the party attacks: {}");
    dials.choice("tactics.monster_targets", tactics.monster_targets, "Whom monsters attack: {}");
    dials.percent("tactics.strike_fallen", tactics.strike_fallen, "Monsters strike the fallen {} of the time",
                  {"0%", "25%", "100%"});
    dials.choice("tactics.retreat", tactics.retreat, "The party retreats: {}");
    dials.choice("tactics.defeat", tactics.defeat, "A beaten party is {}");
    dials.flag("tactics.morale", tactics.morale, "Beaten foes may flee: {}");
    dials.flag("tactics.keep_away", tactics.keep_away, "The party keeps its distance: {}");
    dials.flag("tactics.spread_out", tactics.spread_out, "The party spreads out: {}");
  }
  dials.choice("policy.preset", itinerary.policy.preset, "The party is {}");

  // The rest concern what a member can do besides attack.
  const auto has_means = [](const Adventurer& member) {
    return std::ranges::any_of(member.profile->pools, [](const Pool& pool) { return pool.uses > 0; });
  };
  if (std::ranges::none_of(itinerary.rosters.back(), has_means)) return;
  dials.choice("tactics.potions", tactics.potions, "Potions are drunk: {}");
  dials.percent("tactics.heal_below", tactics.heal_below, "Between fights, the party heals those under {}",
                {"0%", "50%", "90%"});
  dials.flag("tactics.spare_slots", tactics.spare_slots, "Spare slots go on healing: {}");
  if (!itinerary.has_fights()) return;
  dials.choice("tactics.healing", tactics.healing, "Healing in a fight: {}");
  dials.choice("tactics.rationing", tactics.rationing, "Rationing of spells: {}");
}

void add_figures(Dials dials, const Scenario& scenario, const Documents& documents, bool exposed) {
  const Itinerary& itinerary = scenario.itinerary;
  if (exposed) {
    dials.among("exposure", rules::exposure_text(itinerary.exposure),
                {{0, "No risk of disease"},
                 {exposure_times(itinerary.exposure, value_at(documents, "exposure"), 2),
                  "Twice the risk of disease"}});
  }
  if (const std::optional<Encounters>& drawn = scenario.notes.drawn) {
    dials.among(
        "encounters.foes", mix_text(drawn->mix),
        {{Node::table({{"one", 6}, {"two", 2}, {"few", 1}, {"horde", 1}}), "Most fights are against one foe"},
         {Node::table({{"one", 1}, {"two", 1}, {"few", 4}, {"horde", 4}}),
          "Most fights are against crowds"}});
    dials.among("encounters.leader", percent_text(drawn->mix.leader), "{} of groups have a leader",
                {"0%", "50%"});
    dials.flag("encounters.bosses", drawn->bosses.value_or(false), "Bosses in any fight: {}");
    dials.flag("encounters.mobs", drawn->mobs.value_or(false), "Mobs of sturdy foes: {}");
  }
  if (itinerary.has_fights()) {
    dials.among("encounters.distance", approach_text(approach_of(scenario)), "Fights start {}",
                {"within-reach", "near", "far"});
    if (itinerary.tactics.retreat != Retreat::never) {
      dials.among("tactics.pursuit", itinerary.tactics.pursuit, "Rounds of pursuit after a retreat: {}",
                  {0, 1, 3});
      dials.among("tactics.return_after", input::duration_text(itinerary.tactics.return_after),
                  "Wait before going back for the fallen: {}", {"none", "1 h"});
    }
    dials.percent("tactics.reach_back_rank", itinerary.tactics.reach_back_rank,
                  "Foes reach the back rank {} of the time", {"0%", "50%"});
    const Node surprise = value_at(documents, "encounters.surprise");
    dials.among("encounters.surprise", surprise.is_nothing() ? Node("nobody") : surprise,
                {{"nobody", "Nobody is surprised"},
                 {Node::table({{"party", "20%"}}), "The party is sometimes surprised"},
                 {Node::table({{"foes", "20%"}}), "Foes are sometimes surprised"}});
  }
  if (scenario.notes.revivals > 0)
    dials.among("party.*.components.revivify", fmt::format("{} in all", scenario.notes.revivals),
                "No diamonds for revivify", {0});
  if (has_classes(itinerary)) {
    dials.among("party.*.potions", "as carried", "No potions", {0});
    if (itinerary.has_fights())
      dials.among("party.*.magic_weapons", "as carried", "No magic weapons", {false});
  }
}

}  // namespace

std::vector<Assumption> assumptions_of(const Scenario& scenario, bool exposed) {
  const Itinerary& itinerary = scenario.itinerary;
  const Tactics& tactics = itinerary.tactics;
  std::vector<Assumption> assumptions;
  if (const std::set<std::string>& guests = scenario.notes.guests; !guests.empty()) {
    assumptions.push_back(
        {"edition",
         fmt::format("{}, with {} from {}", year_of(itinerary.edition), fmt::join(guests, ", "),
                     year_of(itinerary.edition == Edition::of_2014 ? Edition::of_2024 : Edition::of_2014))});
  } else if (itinerary.edition != Edition::of_2014) {
    assumptions.push_back({"edition", std::to_string(year_of(itinerary.edition))});
  }
  if (itinerary.has_fights()) {
    constexpr EnumMap<Retreat, const char*> kRetreats{{"never", "when losing", "early"}};
    assumptions.push_back({"defeat", tactics.defeat == Defeat::killed ? "all are killed" : "left for dead"});
    assumptions.push_back({"retreat", kRetreats[tactics.retreat]});
    assumptions.push_back({"attacks on the fallen",
                           tactics.strike_fallen > 0 ? fmt::format("{}%", tactics.strike_fallen) : "none"});
  }
  assumptions.push_back(
      {"revivals carried", scenario.notes.revivals > 0 ? std::to_string(scenario.notes.revivals) : "none"});
  assumptions.push_back({"risk of disease", exposed ? rules::exposure_text(itinerary.exposure) : "none"});
  if (const std::optional<Encounters>& drawn = scenario.notes.drawn) {
    assumptions.push_back({"foes in a fight", mix_text(drawn->mix)});
    assumptions.push_back({"distance", approach_text(approach_of(scenario))});
    assumptions.push_back({"bosses", bosses_text(*drawn)});
    assumptions.push_back({"beaten foes", tactics.morale ? "may rout" : "fight on"});
  }
  const bool changed = itinerary.policy != policy_of(itinerary.policy.preset);
  assumptions.push_back(
      {"the party's caution", spelling(itinerary.policy.preset) + (changed ? ", with changes" : "")});
  if (itinerary.replace_dead != Replacement::never)
    assumptions.push_back({"the dead are replaced", spelling(itinerary.replace_dead)});
  if (const std::optional<Afterwards>& afterwards = itinerary.afterwards) {
    assumptions.push_back(
        {"downtime afterwards", spelling(afterwards->lifestyle) + (afterwards->cures ? ", with cures" : "")});
  }
  return assumptions;
}

std::vector<Dial> dials_of(const Scenario& scenario, const Documents& documents, bool exposed) {
  std::vector<Dial> dials;
  add_tactics(Dials(DialKind::tactic, dials), scenario.itinerary);
  add_figures(Dials(DialKind::assumption, dials), scenario, documents, exposed);
  return dials;
}

}  // namespace respite::scenario
