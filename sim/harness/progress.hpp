#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace respite::harness {

/// How far some work has come.
struct Headway {
  std::string_view label;  ///< The part under way: "sweep".
  double done = 0;         ///< Of all the work, from 0 to 1.
  std::optional<double> seconds_left;
};

/// Works out the headway from a count of trials.
class ProgressMeter {
 public:
  using Listener = std::function<void(const Headway&)>;

  /// Tells nobody.
  ProgressMeter() = default;
  /// The listener is called from any thread, but from one at a time, and about once in each `pause`.
  ProgressMeter(Listener listener, std::chrono::milliseconds pause)
      : listener_(std::move(listener)), pause_(pause) {}

  /// For work of several parts: starts the next, which is `share` of the whole.
  void begin(std::string label, double share);
  /// For a part of several steps: starts the next, which is `share` of the part and has so many trials.
  void begin_step(double share, std::uint64_t trials);
  /// Sets, or revises, the number of trials in a part that is a single step.
  void expect(std::uint64_t trials) { expected_ = trials; }
  /// May be called from any thread.
  void advance(std::uint64_t trials);
  /// While `work` runs on this thread, so many others are taken to be doing as much. Returns its own trials.
  std::uint64_t as_one_of(std::size_t sharers, const std::function<void()>& work);
  /// Tells the listener now.
  void announce();

 private:
  using Clock = std::chrono::steady_clock;

  /// The current one of several pieces of some work; until the first is begun, all of it.
  struct Piece {
    double before = 0;
    std::optional<double> share;

    void begin(double next_share) { before += std::exchange(share, next_share).value_or(0); }
    [[nodiscard]] double done(double of_this) const { return before + share.value_or(1) * of_this; }
  };

  void tell();

  Listener listener_;
  std::chrono::milliseconds pause_{};
  std::mutex telling_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point told_ = start_;

  std::string label_ = "Playing";
  Piece part_;  ///< Of the work.
  Piece step_;  ///< Of the part.
  std::atomic<std::uint64_t> expected_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  std::size_t sharers_ = 1;
};

}  // namespace respite::harness
