// A trial in words, a line for each thing that happened.
#pragma once

#include <string>
#include <vector>

#include "engine/world/events.hpp"

namespace respite::story {

inline constexpr std::size_t kMaxLines = 100'000;

class Story : public Listener {
 public:
  /// One that would be longer ends with a line that says so.
  explicit Story(std::size_t most_lines = kMaxLines) : most_lines_(most_lines) {}

  void hear(const Event& event) override;

  std::vector<std::string> lines;

 private:
  std::size_t most_lines_;
};

}  // namespace respite::story
