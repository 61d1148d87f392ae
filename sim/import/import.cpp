#include "sim/import/import.hpp"

#include <fmt/core.h>

#include "sim/content/characters/character.hpp"
#include "sim/import/creatures.hpp"
#include "sim/import/formats/formats.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/prose/spells.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

using input::Node;

Collection read_any_format(std::string_view text, const input::Place& file) {
  // Homebrewery's "{{monster" and a Markdown link are not JSON.
  static const Pattern kJson(R"(\s*+(?:\[\s*+)?(?:\{\s*+["}]|\]\s*+$))");
  if (kJson.at_start(text) || file.file().ends_with(".json")) return read_json(text, file);
  if (std::optional<Collection> sheet = read_sheet(text, file)) return *std::move(sheet);
  return read_stat_blocks(text, file);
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
  omissions.write_to(entry);
  entry.set_places(block.place);
  static const content::Handbook kHandbook{.glossary = {.ailments = input::builtin_names("ailments")}};
  if (block.is_character) {
    input::Problems problems;
    content::build_character(entry, kHandbook, problems);
    problems.throw_if_any();
  } else {
    content::read_monster(entry, kHandbook.glossary);
  }
  return entry;
}

void add(const StatBlock& block, Imported& imported) {
  const std::string name = block[Field::name].empty() ? "a creature" : block[Field::name];
  try {
    Omissions omissions{.major = block.omissions};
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

Imported import_file(const std::string& path) { return import_text(input::read_file(path), path); }

Imported import_text(std::string_view text, std::string_view file) {
  const input::Place place(file);
  Collection collection = read_any_format(text, place);
  if (collection.blocks.empty()) {
    throw input::BadInput(place,
                          "no creature found: expected a stat block with \"Armor Class\" and \"Hit Points\", "
                          "JSON from 5etools, "
                          "Open5e, the 5e-SRD API or Foundry VTT, or a table whose header has name, AC and "
                          "HP (or class and level)");
  }
  Imported imported{.notes = std::move(collection.notes)};
  for (StatBlock& block : collection.blocks) {
    tidy_fields(block);
    add(block, imported);
  }
  if (imported.document.members().empty()) throw input::BadInput(std::move(imported.left_out));
  return imported;
}

}  // namespace respite::importing
