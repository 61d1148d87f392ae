#include "sim/scenario/encounter_table.hpp"

#include <algorithm>

namespace respite::scenario {
namespace {

int xp_of(const Creature* monster) { return monster->profile->xp; }

/// The run of `sorted` between those that are `too_weak` and those that are no longer `weak_enough`.
std::span<const Creature* const> between(std::span<const Creature* const> sorted, const auto& too_weak,
                                         const auto& weak_enough) {
  const auto first = std::ranges::partition_point(sorted, too_weak, xp_of);
  return {first, std::ranges::partition_point(first, sorted.end(), weak_enough, xp_of)};
}

bool allows(const Restraint& restraint, const Creature& monster, int foes) {
  return monster.profile->challenge <= restraint.top_challenge &&
         (foes <= restraint.most_sturdy || monster.profile->hp <= restraint.fragile_hp);
}

const auto& any_of(const auto& choices, Dice& dice) {
  return choices[static_cast<std::size_t>(dice.pick(static_cast<int>(choices.size())))];
}

}  // namespace

EncounterTable::EncounterTable(Profiles monsters, const Budget& budget, const Mix& mix,
                               const Restraint& restraint, const Restraint& at_need)
    : profiles_(std::move(monsters)) {
  std::ranges::stable_sort(profiles_, {}, [](const auto& profile) { return profile->xp; });
  fresh_.reserve(profiles_.size());
  for (const auto& profile : profiles_) {
    by_xp_.push_back(&fresh_.emplace_back(*profile));
    by_type_[profile->type].push_back(by_xp_.back());
  }

  for (const Crowd crowd : values_of<Crowd>)
    if (!add_crowd(crowd, budget, mix, restraint) && at_need != restraint)
      add_crowd(crowd, budget, mix, at_need);
}

bool EncounterTable::add_crowd(Crowd crowd, const Budget& budget, const Mix& mix,
                               const Restraint& restraint) {
  std::vector<Row> packs;
  std::vector<Row> bands;
  for (int foes = 1; foes <= mix.most_foes; ++foes) {
    if (crowd_of(foes) != crowd) continue;
    if (foes == 1 || mix.leader < 1) add_packs(foes, budget, restraint, packs);
    if (foes > 1 && mix.leader > 0) add_bands(foes, budget, restraint, bands);
  }
  if (packs.empty() && bands.empty()) return false;
  double led = mix.leader;
  if (packs.empty()) led = 1;
  if (bands.empty()) led = 0;
  add_sort(mix.weights[crowd] * (1 - led), std::move(packs));
  add_sort(mix.weights[crowd] * led, std::move(bands));
  return true;
}

void EncounterTable::add_packs(int foes, const Budget& budget, const Restraint& restraint,
                               std::vector<Row>& rows) const {
  const double times = foes * budget.multiplier(foes);
  const auto fitting = between(
      by_xp_, [&](int xp) { return xp * times < budget.least(); },
      [&](int xp) { return xp * times < budget.limit(); });
  for (const Creature* const monster : fitting)
    if (allows(restraint, *monster, foes)) rows.push_back({nullptr, foes, {monster}});
}

// Followers are of their leader's type, and each is worth at most half as much. Together they are worth at
// least a quarter, so that a few rats cannot double the price of a dragon.
void EncounterTable::add_bands(int foes, const Budget& budget, const Restraint& restraint,
                               std::vector<Row>& rows) const {
  const double followers = foes - 1;
  const double multiplier = budget.multiplier(foes);
  for (const Creature* const leader : by_xp_) {
    if (!allows(restraint, *leader, 1)) continue;
    const double lead = xp_of(leader);
    const auto adjusted = [&](int xp) { return (lead + xp * followers) * multiplier; };
    const auto fitting = between(
        by_type_[leader->profile->type],
        [&](int xp) { return adjusted(xp) < budget.least() || xp * followers < lead / 4; },
        [&](int xp) { return adjusted(xp) < budget.limit() && xp <= lead / 2; });
    Row row{leader, foes - 1};
    std::ranges::copy_if(fitting, std::back_inserter(row.choices),
                         [&](const Creature* follower) { return allows(restraint, *follower, foes); });
    if (!row.choices.empty()) rows.push_back(std::move(row));
  }
}

void EncounterTable::add_sort(double weight, std::vector<Row> rows) {
  if (weight <= 0 || rows.empty()) return;
  sorts_.push_back({weight + (empty() ? 0 : sorts_.back().weight_so_far), std::move(rows)});
}

DrawnFoes EncounterTable::draw(Dice& dice) const {
  const double point = dice.uniform() * sorts_.back().weight_so_far;
  const auto sort = std::find_if(sorts_.begin(), sorts_.end() - 1,
                                 [&](const Sort& each) { return point < each.weight_so_far; });
  const Row& row = any_of(sort->rows, dice);
  const FoeGroup rest{any_of(row.choices, dice), row.count};
  if (row.leader == nullptr) return {{rest}, 1};
  return {{FoeGroup{row.leader, 1}, rest}, 2};
}

}  // namespace respite::scenario
