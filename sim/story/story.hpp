// A trial in words, a line for each thing that happened.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "engine/world/events.hpp"

namespace respite::story {

inline constexpr std::size_t kMaxLines = 100'000;

template <class T, class... Those>
inline constexpr bool kIsOneOf = (std::is_same_v<T, Those> || ...);

class Story : public Listener {
 public:
  /// One that would be longer ends with a line that says so.
  explicit Story(std::size_t most_lines = kMaxLines) : most_lines_(most_lines) {}

  void hear(const Event& event) override;
  /// A line of somebody else's, within the same limit.
  void add(std::string line);
  [[nodiscard]] bool cut_short() const { return lines.size() > most_lines_; }

  std::vector<std::string> lines;

  /// A blow is told before it lands, and what it leaves is added afterwards.
  struct LastBlow {
    const Creature* target = nullptr;
    std::size_t line = 0;
  };

 private:
  void keep_to_the_limit();

  LastBlow blow_;
  std::size_t most_lines_;
};

}  // namespace respite::story
