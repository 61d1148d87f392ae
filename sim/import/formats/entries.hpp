// Lines of text as the named paragraphs of a stat block: its traits and actions.
#pragma once

#include "sim/import/formats/lines.hpp"
#include "sim/import/stat_block.hpp"

namespace respite::importing {

class EntryReader {
 public:
  EntryReader(StatBlock& block, Section section) : block_(block), section_(section) {}

  void start(Section section);
  /// The trait or action that this line starts, if it starts one.
  [[nodiscard]] std::optional<Entry> entry_at(const Line& line) const;
  void read(const Line& line);

 private:
  [[nodiscard]] std::string_view name_in(const Line& line) const;
  [[nodiscard]] bool sentence_is_over(const Line& next) const;
  void continue_entry(const Line& line);

  StatBlock& block_;
  Section section_;
  bool open_ = false;      // The last entry may run on.
  bool bulleted_ = false;  // The entries are a list; otherwise a list is part of an entry.
};

}  // namespace respite::importing
