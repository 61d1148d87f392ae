#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace respite::harness {

/// How far a command has come and how long it has left: a bar on a terminal, and elsewhere a line now and
/// then. Work is counted in trials.
class Progress {
 public:
  /// Shows nothing.
  Progress() = default;
  Progress(std::ostream& stream, bool is_terminal) : stream_(&stream), is_terminal_(is_terminal) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// For a command of several parts: starts the next, which is `share` of the whole.
  void begin(std::string label, double share);
  /// For a part of several steps: starts the next, which is `share` of the part and has so many trials.
  void begin_step(double share, std::uint64_t trials);
  /// Sets, or revises, the number of trials in a part that is a single step.
  void expect(std::uint64_t trials) { expected_ = trials; }
  /// May be called from any thread.
  void advance(std::uint64_t trials);
  /// Shows the time left now, if there is anything to judge it by.
  void announce();
  /// A line of its own, in place of the bar.
  void say(std::string_view line);
  /// Takes the bar off the terminal.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  /// The current one of several pieces of some work; until the first is begun, all of it.
  struct Stage {
    double before = 0;
    std::optional<double> share;

    void begin(double next_share) { before += std::exchange(share, next_share).value_or(0); }
    [[nodiscard]] double done(double of_this) const { return before + share.value_or(1) * of_this; }
  };

  void show();

  std::ostream* stream_ = nullptr;
  bool is_terminal_ = false;
  std::mutex drawing_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;

  std::string label_ = "Playing";
  Stage part_;  ///< Of the command.
  Stage step_;  ///< Of the part.
  std::atomic<std::uint64_t> expected_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace respite::harness
