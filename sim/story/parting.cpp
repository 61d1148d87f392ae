#include "sim/story/parting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "sim/story/words.hpp"

namespace respite::story {
namespace {

/// The value after the beat, of what `change` is about. It started from the same one in both tellings.
int value_after(const Beat& beat, const Beat::Change& change) {
  const auto own = std::ranges::find_if(beat.changes, [&](const Beat::Change& each) {
    return each.facet == change.facet && each.member == change.member;
  });
  return own == beat.changes.end() ? change.from : own->to;
}

}  // namespace

std::optional<Parting> first_difference(Course one, Course other, std::span<const std::string> names) {
  for (std::size_t beat = 0; beat < std::min(one.beats.size(), other.beats.size()); ++beat) {
    const Beat& a = one.beats[beat];
    const Beat& b = other.beats[beat];
    std::vector<Beat::Change> unshared;
    std::ranges::set_symmetric_difference(a.changes, b.changes, std::back_inserter(unshared));
    if (!unshared.empty()) {
      const Beat::Change& change = unshared.front();
      return Parting{beat, fmt::format("{} {} under {}, but {} under {}.", names[change.member],
                                       in_words(change.facet, value_after(a, change)), one.rules,
                                       in_words(change.facet, value_after(b, change)), other.rules)};
    }
    if (a.text != b.text)
      return Parting{beat, fmt::format("“{}” under {}, but “{}” under {}.", without_stop(a.text), one.rules,
                                       without_stop(b.text), other.rules)};
  }
  return std::nullopt;
}

}  // namespace respite::story
