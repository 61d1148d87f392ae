#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "sim/harness/workers.hpp"
#include "sim/stats/joint_moments.hpp"

namespace respite::harness {

/// Deals out trials in order, a few at a time. A thread finishes each batch that it takes, so whenever the
/// dealing stops, the trials played are an unbroken run.
class Batches {
 public:
  /// Counts from 0.
  struct Batch {
    std::uint64_t first = 0;
    std::size_t size = 0;
  };

  /// `days` is how many one trial simulates in all: batches are kept short enough to answer Ctrl-C at once.
  Batches(std::uint64_t first, std::uint64_t end, std::uint64_t days, const Workers& workers)
      : workers_(workers),
        next_(first),
        end_(end),
        size_(std::clamp<std::uint64_t>(
            std::min(kDaysInBatch / days, (end - first) / (kBatchesPerThread * workers.threads())), 1,
            stats::Block::kRows)),
        takers_(std::min<std::uint64_t>(workers.threads(), (end - first + size_ - 1) / size_)) {}

  /// Empty when there are no more.
  Batch take() {
    if (workers_.stopped()) return {};
    const std::uint64_t first = std::min(next_.fetch_add(size_), end_);
    return {first, std::min(size_, end_ - first)};
  }

  /// How many threads can be kept busy.
  [[nodiscard]] std::size_t takers() const { return takers_; }

 private:
  static constexpr std::uint64_t kDaysInBatch = 4096;
  static constexpr std::uint64_t kBatchesPerThread = 16;

  const Workers& workers_;
  std::atomic<std::uint64_t> next_;
  std::uint64_t end_;
  std::uint64_t size_;
  std::size_t takers_;
};

}  // namespace respite::harness
