// One reader for each format. They fill stat blocks, and leave prose to be understood by prose/.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/import/stat_block.hpp"
#include "sim/input/node.hpp"

namespace respite::importing {

/// Pasted text, Markdown or a web page.
void read_stat_blocks(std::string_view text, const input::Place& file, Collection& collection);

/// The named paragraphs of `text`, such as a spreadsheet cell that holds all of a creature's actions.
void read_entries(std::string_view text, Section section, StatBlock& block);

/// False if no row is the header of a table of creatures.
bool read_sheet(std::string_view text, const input::Place& file, Collection& collection);

/// JSON, or one record of it a line.
input::Node parse_json_records(std::string_view text, const input::Place& file);

/// `start` is where the text stands in its file. Numbers stay text.
input::Node parse_yaml(std::string_view text, const input::Place& start);

/// Text that may hold YAML as Obsidian keeps it: in `statblock` fences, or as front matter.
void read_note(std::string_view text, const input::Place& file, Collection& collection);

/// Finds the creatures in a JSON or YAML document, and tells whose format each is in.
void read_records(const input::Node& document, Collection& collection);

/// A record whose keys are labels: those in print, or Open5e's, the 5e-SRD API's, Improved Initiative's or
/// Obsidian's.
void read_labelled(const input::Node& record, StatBlock& block);

/// `all` holds the creatures of the file, of which one may be a copy of another.
void read_5etools(const std::vector<const input::Node*>& all, Collection& collection);

void read_foundry_actor(const input::Node& document, StatBlock& block);

/// Text or a number as text, the name of a `{name: ...}` table, a list of those with commas; else "".
std::string words_of(const input::Node& node);

/// `{"walk": 30}` and `[{"name": "walk", "value": 30}]` as "walk 30".
std::string pairs_of(const input::Node& node);

/// Text, or entries nested as lists and named items, each on a line of its own.
std::string lines_of(const input::Node& node);

/// Nothing, false, empty text, or a list or table of such.
bool is_blank(const input::Node& node);

}  // namespace respite::importing
