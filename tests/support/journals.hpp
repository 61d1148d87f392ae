#pragma once

#include <map>
#include <string>

#include "sim/input/text.hpp"
#include "sim/studies/journal.hpp"

namespace respite::testing {

struct JournalsInMemory : studies::JournalStore {
  void read(const std::string& name, const std::function<void(std::string_view)>& take) override {
    if (!texts.contains(name)) return;
    for (const std::string_view line : input::split(texts[name], '\n')) take(line);
  }
  void append(const std::string& name, std::string_view text) override { texts[name] += text; }

  std::map<std::string, std::string> texts;
};

}  // namespace respite::testing
