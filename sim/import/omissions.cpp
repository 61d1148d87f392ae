#include "sim/import/omissions.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/import/pattern.hpp"
#include "sim/import/stat_block.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {

void Omissions::add(std::string_view name, std::string_view words) {
  // These speak of the rules, but only of ground, light and objects, which a simulated fight does not have.
  static const Pattern kOfTheMap(
      R"((?:flyby|siege monster|(?:sun)?light (?:sensitivity|weakness)|incorporeal movement|immutable form|)"
      R"((?:water|antimagic) susceptibility|inscrutable|shielded mind|rejuvenation|\w+ restoration)$)");
  // And these give only times and distances.
  static const Pattern kOfTravel(
      R"((?:hold breath|(?:\w+ )?illumination|(?:\w+ )?leap|ice walk|amorphous|tunneler|(?:\w+ )?telepathy|)"
      R"(limited amphibiousness|water breathing|(?:air|water) form|beast of burden|compression|treasure sense|ethereal sight)$)");
  static const Pattern kHarm(R"(\bDC ?\d|to hit)");
  static const Pattern kDice("<dice>|damage|attack");
  static const Pattern kCasting("spellcasting");
  const bool idle = !kHarm.occurs_in(words) &&
                    (kOfTheMap.at_start(name) || (kOfTravel.at_start(name) && !kDice.occurs_in(words)));
  (!idle && (bears_on_a_fight(name) || kCasting.occurs_in(name) || bears_on_a_fight(words)) ? major : minor)
      .emplace_back(name);
}

void Omissions::add_key(std::string_view key, std::string_view value) {
  static const Pattern kOfAFight(
      "action|attack|damage|dmg|immun|init|lair|legend|mythic|resist|sav|spell|vuln");
  const bool bears = kOfAFight.occurs_in(key) || bears_on_a_fight(value.substr(0, kMaxEntryLength));
  (bears ? major : minor).push_back(fmt::format("{}: {}", input::in_quotes(key), input::in_quotes(value)));
}

void Omissions::write_to(input::Node& creature) const {
  for (const auto& [key, texts] : {std::pair{"left_out", &major}, {"left_out_minor", &minor}}) {
    std::set<std::string_view> seen;
    input::Node list;
    for (const std::string& text : *texts) {
      if (seen.insert(text).second) list.push_back(text);
    }
    if (list.is_list()) creature.set(key, std::move(list));
  }
}

}  // namespace respite::importing
