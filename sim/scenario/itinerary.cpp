#include "sim/scenario/itinerary.hpp"

#include <algorithm>
#include <tuple>

namespace respite::scenario {

bool Hazard::operator==(const Hazard& other) const {
  const auto parts = [](const Damage& each) { return std::pair(each.roll, each.type); };
  const auto terms = [](const std::optional<Save>& each) {
    return each ? std::tuple(each->ability, each->dc, each->half) : std::tuple(Ability{}, -1, false);
  };
  return targets == other.targets && terms(save) == terms(other.save) &&
         std::ranges::equal(damage, other.damage, {}, parts, parts);
}

int Stage::count(StepKind kind) const {
  return static_cast<int>(std::ranges::count(steps, kind, &Step::kind));
}

bool Stage::has_fights() const {
  return quest || interruption > 0 || ambush > 0 || count(StepKind::fight) > 0;
}

int lowest_level(const Roster& roster) {
  int level = kMaxLevel;
  for (const Adventurer& member : roster) level = std::min(level, member.profile->level);
  return level;
}

int Itinerary::days() const {
  int total = 0;
  for (const Stage& stage : stages) total += stage.days;
  return total;
}

bool Itinerary::has_fights() const { return std::ranges::any_of(stages, &Stage::has_fights); }

bool Itinerary::has_quests() const {
  return std::ranges::any_of(stages, [](const Stage& stage) { return stage.quest.has_value(); });
}

}  // namespace respite::scenario
