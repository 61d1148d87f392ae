#include "sim/harness/notable.hpp"

#include <algorithm>

namespace respite::harness {
namespace {

constexpr std::uint64_t kEarlyTrials = 250;

}  // namespace

void NotableTrials::add(const stats::Block& block, std::size_t rows, std::uint64_t first_trial) {
  const auto baseline = [&](Mark mark) { return block.column(baseline_ + index_of(mark)); };
  const auto variant = [&](Mark mark) { return block.column(variant_ + index_of(mark)); };
  for (std::size_t row = 0; row < rows && first_trial + row <= kEarlyTrials; ++row) {
    Sketch& sketch = early_.emplace_back(Sketch{.trial = first_trial + row});
    for (std::size_t i = 0; i < kTelling.size(); ++i) {
      sketch.marks[2 * i] = baseline(kTelling[i])[row];
      sketch.marks[2 * i + 1] = variant(kTelling[i])[row];
    }
  }
  for (std::size_t row = 0; row < rows; ++row) {
    if (variant(Mark::dead)[row] < std::get<0>(worst_)) continue;
    worst_ = std::max(worst_, {variant(Mark::dead)[row], variant(Mark::lost)[row], variant(Mark::drops)[row],
                               ~variant(Mark::hp)[row], ~(first_trial + row)});
  }
  if (baseline_ == variant_) return;
  for (std::size_t row = 0; row < rows && first_trial + row < only_variant_; ++row) {
    if (variant(Mark::dead)[row] > 0 && baseline(Mark::deaths)[row] == 0) only_variant_ = first_trial + row;
  }
}

void NotableTrials::merge(const NotableTrials& other) {
  early_.insert(early_.end(), other.early_.begin(), other.early_.end());
  worst_ = std::max(worst_, other.worst_);
  only_variant_ = std::min(only_variant_, other.only_variant_);
}

// A trial's distance from the middle, in one mark, is how unevenly the others lie above and below it.
std::uint64_t NotableTrials::typical() const {
  std::vector<std::pair<std::int64_t, std::uint64_t>> distances;
  distances.reserve(early_.size());
  for (const Sketch& sketch : early_) distances.emplace_back(0, sketch.trial);
  std::vector<stats::Value> sorted(early_.size());
  for (std::size_t mark = 0; mark < 2 * kTelling.size(); ++mark) {
    std::ranges::transform(early_, sorted.begin(),
                           [mark](const Sketch& sketch) { return sketch.marks[mark]; });
    std::ranges::sort(sorted);
    for (std::size_t i = 0; i < early_.size(); ++i) {
      const auto equal = std::ranges::equal_range(sorted, early_[i].marks[mark]);
      const std::int64_t imbalance = (equal.begin() - sorted.begin()) - (sorted.end() - equal.end());
      distances[i].first += imbalance * imbalance;
    }
  }
  return std::ranges::min(distances).second;
}

std::optional<std::uint64_t> NotableTrials::only_variant_kills() const {
  return only_variant_ == kNone ? std::nullopt : std::optional(only_variant_);
}

}  // namespace respite::harness
