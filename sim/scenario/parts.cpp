// The user's monsters that a party may meet.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/input/text.hpp"
#include "sim/scenario/cast.hpp"

namespace respite::scenario {
namespace {

std::set<const Profile*> foes_in(const Itinerary& itinerary) {
  std::set<const Profiles*> lists;
  const auto add = [&](const Opposition& opposition) {
    for (const Opposition::Alternative& option : opposition.options) {
      if (option.troop) lists.insert(&option.troop->profiles);
      if (option.table) lists.insert(&option.table->profiles());
    }
  };
  for (const Stage& stage : itinerary.stages) {
    for (const Step& step : stage.steps) {
      if (step.chance == 0) continue;
      add(step.opposition);
      if (step.scene.allies) lists.insert(&step.scene.allies->profiles);
      for (const auto& wave : step.scene.waves) lists.insert(&wave->profiles);
    }
    if (stage.planned) add(stage.planned->opposition);
    if (stage.interruption + stage.ambush > 0) add(stage.wanderers);
  }
  std::set<const Profile*> foes;
  for (const Profiles* const list : lists) {
    for (const auto& profile : *list) foes.insert(profile.get());
  }
  return foes;
}

bool wounds(const Strike& strike) {
  const auto deals_damage = [](const Effect& effect) {
    return !effect.damage.empty() || !effect.ongoing.empty();
  };
  return !strike.damage.roll.empty() || std::ranges::any_of(strike.effects, deals_damage);
}

/// Damage that waits on its own death, or on being hit, is no attack.
bool attacks(const Action& action) {
  const bool unprompted = action.timing == Timing::action || action.timing == Timing::bonus_action ||
                          action.timing == Timing::legendary || action.timing == Timing::free;
  return unprompted && std::ranges::any_of(action.strikes, wounds);
}

}  // namespace

void Cast::take_stock_of_foes(const Itinerary& itinerary) {
  const std::set<const Profile*> foes = foes_in(itinerary);
  notes_.parts.any_drawn = !tables_.empty();
  for (const input::Node& entry : definitions_.monsters) {
    const auto own = own_.find(input::canonical(to_string(entry["name"])));
    const content::Monster* const monster = own == own_.end() ? nullptr : own->second.get();
    if (monster == nullptr || !foes.contains(monster->profile.get())) continue;
    notes_.parts.met.insert(own->first);
    if (monster->fully_simulated() || std::ranges::any_of(monster->profile->actions, attacks)) continue;
    problems_.add(
        entry.place(),
        fmt::format("{} has no attack that is understood, so a fight against it would mean nothing; write "
                    "one out for it. Left out: {}",
                    monster->profile->name, fmt::join(monster->left_out.major, "; ")));
  }
}

}  // namespace respite::scenario
