// One reader for each format. They fill stat blocks with words, and leave the understanding to prose/.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/import/stat_block.hpp"
#include "sim/input/node.hpp"

namespace respite::importing {

/// Pasted text or Markdown.
Collection read_stat_blocks(std::string_view text, const input::Place& file);

/// The named paragraphs of `text`, such as a spreadsheet cell that holds all of a creature's actions.
void read_entries(std::string_view text, Section section, StatBlock& block);

/// Nothing if no row is the header of a table of creatures.
std::optional<Collection> read_sheet(std::string_view text, const input::Place& file);

/// Finds the creatures in any of the JSON formats.
Collection read_json(std::string_view text, const input::Place& file);

/// `all` holds the creatures of the file, of which one may be a copy of another.
void read_5etools(const std::vector<const input::Node*>& all, Collection& collection);

/// Open5e, in both versions, and the 5e-SRD API.
void read_api_monster(const input::Node& record, StatBlock& block);

void read_foundry_actor(const input::Node& document, StatBlock& block);

/// Text or a number as text, the name of a `{name: ...}` table, a list of those with commas; else "".
std::string words_of(const input::Node& node);

}  // namespace respite::importing
