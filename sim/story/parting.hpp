// The first difference that matters between two tellings of a trial: one in how a character stands, or in
// what is done. A rest that gives nothing, or the same gains in another order, is none.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/story/state.hpp"

namespace respite::story {

/// Something done that any rule set would tell alike: a day or fight begins, a creature acts, the party
/// decides.
struct Beat {
  struct Change {
    Facet facet{};
    std::size_t member = 0;
    int from = 0;
    int to = 0;
    auto operator<=>(const Change&) const = default;
  };

  std::size_t line = 0;
  std::string text;
  std::vector<Change> changes;  ///< Since the beat before, in order.
};

struct Course {
  std::string_view rules;
  std::span<const Beat> beats;
};

struct Parting {
  std::size_t beat = 0;
  std::string text;  ///< Names both rule sets.
};

/// Only as far as the shorter goes. `names` are the members'.
std::optional<Parting> first_difference(Course one, Course other, std::span<const std::string> names);

}  // namespace respite::story
