#include "sim/import/prose/omissions.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

bool bears_on_a_fight(std::string_view text) {
  static const Pattern kRules(with_words(
      R"(\b(?:damage|attacks?|saving throws?|saves?|hit points?|hp|ac|casts?|spells?|dies?|disease|curse|exhaustion|)"
      R"(reactions?|summons?|turns|<condition>|<dice>)\b|\?)"));
  return kRules.occurs_in(text);
}

}  // namespace

void Omissions::add_entry(std::string_view name, std::string_view text) {
  // These speak of the rules, but only of ground, light and objects, which a simulated fight does not have.
  static const Pattern kOfTheMap(
      "(?:flyby|siege monster|(?:sun)?light (?:sensitivity|weakness)|incorporeal movement|water "
      "susceptibility|"
      "antimagic susceptibility|immutable form|inscrutable|shielded mind|rejuvenation|\\w+ restoration)$");
  (bears_on_a_fight(text) && !kOfTheMap.at_start(name) ? major : minor).emplace_back(name);
}

void Omissions::add_words(std::string_view name, std::string_view words) {
  (bears_on_a_fight(words) ? major : minor).push_back(fmt::format("{}: {}", name, input::in_quotes(words)));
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
