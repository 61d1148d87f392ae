#include "sim/content/characters/spell_list.hpp"

#include <algorithm>

#include "sim/content/spell_reader.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Node;

bool lists(const Magic& magic, const Node* spell, const Glossary& glossary) {
  const auto is_it = [&](const SpellChoice& choice) { return find_spell(choice.name, glossary) == spell; };
  return std::ranges::any_of(magic.cantrips, is_it) || std::ranges::any_of(magic.spells, is_it) ||
         std::ranges::any_of(magic.at_need, is_it);
}

/// One of a character's classes, as it casts.
struct Tradition {
  Scribe scribe;
  Magic magic;
};

/// A spell that the entry names goes to a class that can prepare it, and by choice to one that lists it.
void add_written(const std::vector<SpellChoice>& choices, const std::vector<Tradition>& traditions,
                 const Glossary& glossary) {
  for (const SpellChoice& choice : choices) {
    const Node* const spell = find_spell(choice.name, glossary);
    const double level = spell != nullptr && (*spell)["level"].is_number() ? (*spell)["level"].number() : 0;
    const auto fitness = [&](const Tradition& each) {
      return std::pair{each.scribe.highest >= level, lists(each.magic, spell, glossary)};
    };
    std::ranges::max_element(traditions, {}, fitness)->scribe.add_written({choice});
  }
}

void add_granted_spells(const std::vector<Feature>& features, bool slotless, const Gear& gear, Sheet& sheet) {
  for (const Feature& feature : features) {
    for (const SpellChoice& choice : feature.spells) {
      if (!feature.ability) {
        sheet.problems.add(choice.place, "a feature with spells needs an ability");
      } else if (slotless == choice.slotless()) {
        Scribe{sheet, gear, *feature.ability, feature.highest_spell}.add(choice);
      }
    }
  }
}

void add_class_spells(const std::vector<Calling>& classes,
                      const std::optional<std::vector<SpellChoice>>& written,
                      const std::vector<SpellChoice>& added, const Gear& gear, Sheet& sheet) {
  const Glossary& glossary = sheet.handbook.glossary;
  std::vector<Tradition> traditions;
  for (const Calling& calling : classes) {
    if (!calling.casts()) continue;
    traditions.push_back({{sheet, gear, *calling.ability, highest_slot(calling.casting)}});
    input::read(calling.magic, traditions.back().magic, sheet.problems,
                relying_on(calling.ability, sheet, calling.level));
  }
  const auto is_cantrip = [&](const SpellChoice& choice) {
    const Node* const spell = find_spell(choice.name, glossary);
    return spell != nullptr && (*spell)["level"] == Node(0);
  };
  if (!written || std::ranges::none_of(*written, is_cantrip)) {
    for (const auto& [scribe, magic] : traditions) {
      for (const SpellChoice& cantrip : magic.cantrips) scribe.add(cantrip);
    }
  }
  add_written(added, traditions, glossary);
  if (written) add_written(*written, traditions, glossary);
  for (const auto& [scribe, magic] : traditions) {
    if (!written) scribe.prepare(magic);
  }
  for (const auto& [scribe, magic] : traditions) scribe.hold_in_reserve(magic.at_need);
}

}  // namespace

void describe_spells(Fields& fields, const std::vector<Calling>& classes,
                     const std::vector<Feature>& features, const Gear& gear, Sheet& sheet) {
  std::optional<std::vector<SpellChoice>> written;
  std::vector<SpellChoice> added;
  const auto with_commas = [](const Node& node, Fields& outer) {
    std::vector<SpellChoice> choices;
    outer.read(node.is_text() ? Node::list(input::Choices::parts(node)) : node, choices);
    return choices;
  };
  const input::Parsed spell_list{with_commas, fields.reading() ? Node() : Fields().schema(added)};
  fields.optional("spells", written, "Replaces the spells that the class prepares.", spell_list);
  fields.optional("add_spells", added, "Spells besides those.", spell_list);

  // Castings that take no slot come last, so that a spell can be both prepared and granted in that way.
  const bool casts = std::ranges::any_of(classes, &Calling::casts);
  add_granted_spells(features, false, gear, sheet);
  if (casts) add_class_spells(classes, written, added, gear, sheet);
  add_granted_spells(features, true, gear, sheet);

  // One that has yet to come to its casting class keeps them for then.
  const auto will_cast = [](const Calling& calling) { return !calling.magic.is_nothing(); };
  if (std::ranges::any_of(classes, will_cast) || (fields.has("class") && classes.empty())) return;
  constexpr std::string_view kCause = "needs a class that casts; other characters take a spellcasting table";
  if (written && !written->empty()) fields.problem("spells", kCause);
  if (!added.empty()) fields.problem("add_spells", kCause);
}

}  // namespace respite::content
