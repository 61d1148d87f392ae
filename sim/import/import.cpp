#include "sim/import/import.hpp"

#include <fmt/core.h>

#include "sim/content/characters/character.hpp"
#include "sim/import/creatures.hpp"
#include "sim/import/formats/formats.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

using input::Node;

Collection read_any_format(std::string_view text, const input::Place& file) {
  // Homebrewery's "{{monster" and a Markdown link are not JSON.
  static const Pattern kJson(R"(\s*+(?:\[\s*+)?(?:\{\s*+["}]|\]\s*+$))");
  static const Pattern kYamlName(R"(\.ya?ml$)");
  static const Pattern kYaml(R"((?-i)(?:^|\n)(?: *- name: |stats: *\[))");
  static const Pattern kNote(R"((?:```|~~~) ?statblock|^---)");
  static const Pattern kForeign(
      R"(\s*+(?:(<\?xml(?![^>]*+>\s*+<(?:!doctype )?html)|<compendium)|(%PDF-)|\{\\rtf))");
  if (const Match foreign = kForeign.at_start(text)) {
    throw input::BadInput(
        file, fmt::format("{} is a format that is not read; paste the stat blocks into a text file",
                          foreign.has(1)   ? "XML"
                          : foreign.has(2) ? "PDF"
                                           : "RTF"));
  }
  Collection collection;
  if (kJson.at_start(text) || file.file().ends_with(".json")) {
    read_records(parse_json_records(text, file), collection);
  } else if (kYamlName.occurs_in(file.file()) || (kYaml.occurs_in(text) && !kNote.occurs_in(text))) {
    read_records(parse_yaml(text, file), collection);
  } else if (!read_sheet(text, file, collection)) {
    read_note(text, file, collection);
  }
  return collection;
}

void tidy_fields(StatBlock& block) {
  for (const Field field : values_of<Field>) {
    if (field != Field::flavour && block[field].size() > kMaxFieldLength) {
      block[field].clear();
      block.fault = fmt::format("a field ({}) is longer than {} characters", name_of(field), kMaxFieldLength);
    }
    if (field != Field::name) block[field] = input::plain_punctuation(input::trim(block[field]));
  }
}

// The entry is read back as a scenario would read it, so that nothing is printed that Respite would refuse.
Node checked_entry(const StatBlock& block, Omissions& omissions) {
  if (!block.fault.empty()) throw input::BadInput(block.fault);
  if (!block.is_character && block[Field::name].empty()) throw input::BadInput("it has no name");
  Node entry = block.is_character ? member_of(block, omissions) : monster_of(block, omissions);
  static const content::Handbook kHandbook{.glossary = {.ailments = input::builtin_names("ailments")}};
  if (block.is_character) {
    input::Problems problems;
    const content::Character character = content::build_character(entry, kHandbook, problems);
    problems.throw_if_any();
    if (!entry.has("weapon_bonus") && !character.gear.empty() && character.gear.front().starts_with('+'))
      omissions.major.push_back(
          fmt::format("no magic weapon is given; a {} is assumed", character.gear.front()));
  } else {
    content::read_monster(entry, kHandbook.glossary);
  }
  omissions.write_to(entry);
  entry.set_places(block.place);
  return entry;
}

void add(const StatBlock& block, Imported& imported) {
  const std::string name = block[Field::name].empty() ? "a creature" : block[Field::name];
  try {
    Omissions omissions = block.omissions;
    Node entry = checked_entry(block, omissions);
    for (const Node& omission : entry["left_out"].items()) {
      imported.notes.push_back({block.place, fmt::format("{}: {}", name, omission.text())});
    }
    std::vector<std::string> minor;
    for (const Node& omission : entry["left_out_minor"].items()) minor.push_back(omission.text());
    if (!minor.empty())
      imported.notes.push_back({block.place, fmt::format("{}: minor: {}", name, joined(minor))});
    const char* const key = block.is_character ? "party" : "monsters";
    if (!imported.document.has(key)) imported.document.set(key, Node::list());
    imported.document.find(key)->push_back(std::move(entry));
  } catch (const input::BadInput& error) {
    const input::Problem& problem = error.problems().front();
    imported.left_out.push_back(
        {block.place, fmt::format("{} is not imported: {}", name, problem.cause), problem.suggestion});
    imported.missing.push_back({name, block.is_character});
  }
}

}  // namespace

Imported import_file(const std::string& path, Edition usual) {
  return import_text(input::read_file(path), path, usual);
}

Imported import_text(std::string_view text, std::string_view file, Edition usual) {
  const input::Place place(file);
  Collection collection = read_any_format(text, place);
  if (collection.blocks.empty()) {
    throw input::BadInput(
        place,
        "no creature found: the file is not in a format that is read. Those are stat blocks with "
        "\"Armor Class\" and \"Hit Points\" as text, Markdown, HTML, JSON or YAML; files of 5etools, "
        "Open5e, the 5e-SRD API, Foundry VTT, Improved Initiative and Obsidian; and tables whose header "
        "has name, AC and HP (or class and level)");
  }
  Imported imported{.notes = std::move(collection.notes)};
  for (StatBlock& block : collection.blocks) {
    tidy_fields(block);
    if (block[Field::edition].empty() && usual == Edition::of_2024) block[Field::edition] = "2024";
    add(block, imported);
  }
  if (imported.document.members().empty()) throw input::BadInput(std::move(imported.left_out));
  return imported;
}

}  // namespace respite::importing
