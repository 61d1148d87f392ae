#include "sim/content/characters/sheet.hpp"

#include <algorithm>

#include "sim/content/phrases.hpp"
#include "sim/input/text.hpp"

namespace respite::content {

using input::Fields;
using input::Node;

bool Sheet::keeps(std::string_view name) const {
  return std::ranges::none_of(without, [&](const auto& gone) { return input::same_name(gone.value, name); });
}

void Sheet::define_modifiers() {
  for (const Ability ability : values_of<Ability>) {
    variables.set(abbreviation(ability), modifier(profile.scores[ability]));
    variables.set(std::string(abbreviation(ability)) + "_score", profile.scores[ability]);
  }
}

input::Variables relying_on(std::optional<Ability> ability, const Sheet& sheet, std::optional<int> level) {
  input::Variables variables = sheet.variables;
  if (level) variables.set("level", *level);
  if (!ability) return variables;
  const int mod = modifier(sheet.profile.scores[*ability]);
  const int attack = mod + proficiency_bonus(sheet.profile.level);
  variables.set("mod", mod);
  variables.set("attack", attack);
  variables.set("dc", 8 + attack);
  return variables;
}

void OneAbility::read(const Node& node, Ability& ability, Fields& /*fields*/) {
  ability = parse_ability(node.text());
}

Node OneAbility::schema(Ability /*ability*/, Fields& /*fields*/) { return Node::table({{"type", "string"}}); }

}  // namespace respite::content
