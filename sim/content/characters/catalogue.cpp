#include "sim/content/characters/catalogue.hpp"

#include <fmt/core.h>

#include "reports/terminal_text.hpp"
#include "sim/content/characters/origins.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/show.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/content/wording.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Node;

/// Users name classes, features and spells, so the text is made safe.
std::string line(std::string_view text, std::string_view lead = "") {
  return reports::wrapped(reports::terminal_safe(text), lead);
}

std::string labelled(std::string_view label, const std::vector<std::string>& items) {
  Listing listing;
  for (const std::string& item : items) listing.add(item);
  return items.empty() ? "" : line(listing.text(), label);
}

std::string feature_names(const Node& document) {
  Listing names;
  for (const Node& feature : document["features"].items())
    names.add(input::fold(input::to_string(feature["name"])));
  return names.text();
}

std::string level_text(int level) { return level == 0 ? "cantrip" : fmt::format("level {}", level); }

std::string show_entry(const Node& entry, const Handbook& handbook) {
  input::Problems problems;
  const Character character = build_character(entry, handbook, problems);
  problems.throw_if_any();
  return show_character(character, handbook.glossary);
}

}  // namespace

std::string list_classes() {
  std::string text;
  for (const input::BuiltinFile& file : input::builtin_files("classes")) {
    const Node document = file.parse();
    text += fmt::format("{:<10} {:<4} {}\n", file.name(), document["hit_die"].text(),
                        document["subclass"].text());
  }
  return text;
}

std::string list_races() {
  std::string text;
  for (const input::BuiltinFile& file : input::builtin_files("races"))
    text += fmt::format("{:<19} {}\n", file.name(), feature_names(file.parse()));
  return text;
}

std::string list_spells() {
  std::string text;
  const std::vector<input::BuiltinFile> files = input::builtin_files("spells");
  for (const input::BuiltinFile& file : files) {
    const Node spell = file.parse();
    text += fmt::format("{:<23} {:<8} {}\n", file.name(), level_text(spell_level(spell)),
                        spell.has("left_out") ? "simplified" : "in full");
  }
  return text + fmt::format("\n{} spells. `respite show NAME` says what a simplified one leaves out.\n",
                            files.size());
}

std::string show_character(const Character& character, const Glossary& glossary) {
  return show(*character.profile, character.left_out, glossary.ailments) + "\n" +
         labelled("Gear      ", character.gear) + labelled("Features  ", character.features) +
         labelled("Spells    ", character.spells);
}

std::string show_class(std::string_view name, int level, const Handbook& handbook) {
  return show_entry(Node::table({{"class", name}, {"level", level}}), handbook);
}

std::string show_race(std::string_view name, const Handbook& handbook) {
  constexpr int kLevel = 5;
  const Node race = race_document(name);
  return line(fmt::format("{}: {}. As a fighter of level {}:", input::to_string(race["name"]),
                          feature_names(race), kLevel)) +
         "\n" + show_entry(Node::table({{"class", "fighter"}, {"level", kLevel}, {"race", name}}), handbook);
}

std::string show_spell(std::string_view name, const Handbook& handbook) {
  const Node& spell = spell_named(name, handbook.glossary);
  const int level = spell_level(spell);
  const Caster caster{.level = 9, .proficiency = 4, .modifier = 5, .dc = 17, .attack = 9};
  Profile profile;
  for (int slot = 1; slot <= kMaxSpellLevel; ++slot) set_slots(profile, slot, 1);
  input::Problems problems;
  add_spell(profile, spell, caster, handbook.glossary, problems, {.innate = spell["ritual"] == Node(true)});
  problems.throw_if_any();

  std::string text = line(fmt::format(
      "{}, {}. For a caster of level {} with a modifier of +{} and DC {}:", input::to_string(spell["name"]),
      level_text(level), caster.level, caster.modifier, caster.dc));
  for (const Action& action : profile.actions)
    text += line(action_text(action, profile, handbook.glossary.ailments), "  - ");
  if (spell.has("component"))
    text += line(fmt::format("Consumes components worth {} gp.", input::to_string(spell["component"])));
  if (!spell.has("left_out")) return text;
  text += "Left out:\n";
  for (const Node& omission : input::as_list(spell["left_out"]))
    text += line(input::to_string(omission), "  - ");
  return text;
}

}  // namespace respite::content
