#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>

#include "sim/harness/workers.hpp"
#include "sim/stats/joint_moments.hpp"

namespace respite::harness {

/// Deals out trials in order, a few at a time. A thread finishes each batch that it takes, so whenever the
/// dealing stops, the trials played are an unbroken run.
class Batches {
 public:
  using Clock = std::chrono::steady_clock;

  /// Counts from 0.
  struct Batch {
    std::uint64_t first = 0;
    std::size_t size = 0;
    Clock::time_point dealt;
  };

  /// `days` is how many one trial simulates in all. None are dealt after the `deadline`.
  Batches(std::uint64_t first, std::uint64_t end, std::uint64_t days, const Workers& workers,
          Clock::time_point deadline = Clock::time_point::max())
      : workers_(workers),
        deadline_(deadline),
        next_(first),
        end_(end),
        size_(std::clamp<std::uint64_t>(
            std::min(kDaysInBatch / days, (end - first) / (kBatchesPerThread * workers.threads())), 1,
            stats::Block::kRows)),
        takers_(std::min<std::uint64_t>(workers.threads(), (end - first + size_ - 1) / size_)) {}

  /// A thread's first batch. Empty when there are no more.
  Batch take() { return deal(1, Clock::now()); }

  /// Its next. Batches grow only while they are quick, so that Ctrl-C is answered at once.
  Batch take(const Batch& last) {
    const Clock::time_point now = Clock::now();
    return deal(now - last.dealt < kQuick ? 4 * last.size : (last.size + 1) / 2, now);
  }

  /// How many threads can be kept busy.
  [[nodiscard]] std::size_t takers() const { return takers_; }

 private:
  Batch deal(std::uint64_t wanted, Clock::time_point now) {
    if (workers_.stopped() || now > deadline_) return {};
    const std::uint64_t size = std::min(wanted, size_);
    const std::uint64_t first = std::min(next_.fetch_add(size), end_);
    return {first, static_cast<std::size_t>(std::min(size, end_ - first)), now};
  }

  static constexpr std::uint64_t kDaysInBatch = 4096;
  static constexpr std::uint64_t kBatchesPerThread = 16;
  static constexpr std::chrono::milliseconds kQuick{25};

  const Workers& workers_;
  Clock::time_point deadline_;
  std::atomic<std::uint64_t> next_;
  std::uint64_t end_;
  std::uint64_t size_;
  std::size_t takers_;
};

}  // namespace respite::harness
