#include "engine/world/world.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace respite {

void World::add_line(fmt::string_view line, fmt::format_args args) const {
  if (story->size() < kMaxStoryLines) story->push_back(fmt::vformat(line, args));
  if (story->size() == kMaxStoryLines)
    story->push_back(fmt::format("The trial goes on, but only its first {} lines are told.", kMaxStoryLines));
}

std::string display_name(const Creature& creature) {
  if (creature.fight.number == 0) return creature.true_form->name;
  return fmt::format("{} {}", creature.true_form->name, creature.fight.number);
}

std::string in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string in_words(Conditions conditions) {
  std::string words;
  for (const Condition condition : values_of<Condition>)
    if (conditions.has(condition)) words += (words.empty() ? "" : ", ") + in_words(name_of(condition));
  return words;
}

}  // namespace respite

fmt::format_context::iterator fmt::formatter<respite::Creature>::format(const respite::Creature& creature,
                                                                        format_context& context) {
  return fmt::format_to(context.out(), "{}", respite::display_name(creature));
}
