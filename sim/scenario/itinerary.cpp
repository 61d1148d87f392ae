#include "sim/scenario/itinerary.hpp"

#include <algorithm>

namespace respite::scenario {

int Stage::count(StepKind kind) const {
  return static_cast<int>(std::ranges::count(steps, kind, &Step::kind));
}

bool Stage::has_fights() const {
  return planned || interruption > 0 || ambush > 0 || count(StepKind::fight) > 0;
}

std::string Adventurer::name() const {
  return number > 0 ? profile->name + ' ' + std::to_string(number) : profile->name;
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

bool Itinerary::has_planned_days() const {
  return std::ranges::any_of(stages, [](const Stage& stage) { return stage.planned.has_value(); });
}

}  // namespace respite::scenario
