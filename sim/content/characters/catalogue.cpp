#include "sim/content/characters/catalogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/terminal_text.hpp"
#include "sim/content/characters/grants.hpp"
#include "sim/content/editions.hpp"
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
  std::vector<std::string> names;
  for (const Node& feature : document["features"].items()) {
    const std::string name = input::fold(input::to_string(feature["name"]));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

/// What someone who is choosing one needs to know of it.
std::string summary_of(GrantKind what, const Node& document) {
  std::vector<std::string> parts;
  if (what == GrantKind::race) parts.push_back(feature_names(document));
  for (const std::string_view key : {"class", "category", "level", "for", "kinds"}) {
    if (document.has(key)) parts.push_back(fmt::format("{}: {}", key, input::to_string(document[key])));
  }
  if (what == GrantKind::background) {
    const Node& feature = document["features"].items().front();
    parts = {input::to_string(feature["raises"]["among"]),
             input::to_string(feature["feats"].items().front())};
  }
  if (document["attunement"] == Node(true)) parts.emplace_back("attunement");
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string level_text(int level) { return level == 0 ? "cantrip" : fmt::format("level {}", level); }

std::string show_entry(const Node& entry, const Handbook& handbook) {
  input::Problems problems;
  const Character character = build_character(entry, handbook, problems);
  problems.throw_if_any();
  return show_character(character, handbook.glossary);
}

}  // namespace

std::string list_classes(Edition edition) {
  std::string text;
  for (const std::string& name : content_names("classes", edition)) {
    const Node& document = *find_content("classes", name, edition);
    text += fmt::format("{:<10} {:<4} {}\n", name, document["hit_die"].text(), document["subclass"].text());
  }
  return text;
}

std::vector<std::string> grant_names(GrantKind what, Edition edition) {
  const std::string_view folder = kGrantFolders[what];
  return what == GrantKind::item ? content_names(folder, edition)
                                 : input::builtin_names(folder_of(folder, edition));
}

std::string list_grants(GrantKind what, Edition edition) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& name : grant_names(what, edition))
    rows.push_back({name, summary_of(what, *find_content(kGrantFolders[what], name, edition))});
  const bool has_more =
      edition == Edition::of_2014 && grant_names(what, Edition::of_2024).size() > rows.size();
  return reports::aligned(rows) + (has_more ? "There are more with --edition 2024.\n" : "");
}

std::string list_spells(Edition edition) {
  std::string text;
  const std::vector<std::string> names = content_names("spells", edition);
  for (const std::string& name : names) {
    const Node& spell = *find_content("spells", name, edition);
    text += fmt::format("{:<23} {:<8} {}\n", name, level_text(spell_level(spell)),
                        spell.has("left_out") ? "simplified" : "in full");
  }
  return text + fmt::format("\n{} spells. `respite show NAME` says what a simplified one leaves out.\n",
                            names.size());
}

std::string show_character(const Character& character, const Glossary& glossary) {
  return show(*character.profile, character.left_out, glossary.ailments) + "\n" +
         labelled("Choices   ", character.choices) + labelled("Gear      ", character.gear) +
         labelled("Items     ", character.items) + labelled("Features  ", character.features) +
         labelled("Spells    ", character.spells);
}

std::string show_class(std::string_view name, int level, const Handbook& handbook) {
  return show_entry(Node::table({{"class", name}, {"level", level}}), handbook);
}

std::string show_grant(GrantKind what, std::string_view name, int level, const Handbook& handbook) {
  constexpr EnumMap<GrantKind, std::string_view> kKeys{{"race", "background", "subclass", "feats", "items"}};
  const Node* const plain = find_content(kGrantFolders[what], name, handbook.glossary.edition);
  const Node document =
      plain != nullptr ? sample_of(*plain) : find_grant(what, name, handbook).value_or(Node(name));
  std::string bearer = document.has("class") ? document["class"].text() : "fighter";
  if (document.has("for")) bearer = input::split(document["for"].text(), ',').front();
  if (bearer == "casters") bearer = "wizard";
  if (document.has("level")) level = std::max(level, static_cast<int>(document["level"].integer()));
  const Node entry = Node::table({{"class", bearer},
                                  {"level", level},
                                  {std::string(kKeys[what]), plain != nullptr ? document : Node(name)}});
  const std::string shown = show_entry(entry, handbook);
  const std::string summary = summary_of(what, document);
  return line(fmt::format("{}{}{}. As a {} of level {}:", input::to_string(document["name"]),
                          summary.empty() ? "" : ": ", summary, bearer, level)) +
         "\n" + shown;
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
