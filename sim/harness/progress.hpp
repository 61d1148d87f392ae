#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <iosfwd>
#include <mutex>
#include <string>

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
  /// Sets, or revises, the number of trials in this part.
  void expect(std::uint64_t trials) { expected_ = trials; }
  /// May be called from any thread.
  void advance(std::uint64_t trials);
  /// Shows the time left now, if there is anything to judge it by.
  void announce();
  /// Takes the bar off the terminal.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;
  void show();

  std::ostream* stream_ = nullptr;
  bool is_terminal_ = false;
  std::mutex drawing_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;

  std::string label_ = "Playing";
  double before_ = 0;
  double share_ = 1;
  bool in_parts_ = false;
  std::atomic<std::uint64_t> expected_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace respite::harness
