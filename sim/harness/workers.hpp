#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>

#include "sim/harness/progress.hpp"

namespace respite::harness {

struct Crew;
class Parcel;

/// The threads of one command, with its progress and its way of being stopped.
class Workers {
 public:
  /// No `threads` means one for each core. The pointers may be null, and must outlive this. Any thread may
  /// ask `stop`. Once it has said so no more trials are begun, and once `abandon` is set those under way are
  /// given up. A member of a `crew` has one thread.
  explicit Workers(std::size_t threads = 0, ProgressMeter* progress = nullptr,
                   std::function<bool()> stop = {}, const std::atomic<bool>* abandon = nullptr,
                   Crew* crew = nullptr);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// Calls `job` with 0, 1, ... up to `count`, starting them in that order and no more once stopped. A job
  /// may call this itself: threads with no job left then help with the inner ones. Jobs read files from
  /// where the caller does.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& job);
  /// The same, for work that must be finished even after a stop.
  void for_all(std::size_t count, const std::function<void(std::size_t)>& job);
  /// `for_all`, for a few different jobs.
  void together(std::initializer_list<std::function<void()>> jobs);
  /// `for_each`, for jobs that a crew may share out. `pack` lists all that a job found. It is called in
  /// order, after each job that is played here and in place of each that was played elsewhere. Throws
  /// `AwaitingCrew`.
  void share(std::size_t count, const std::function<void(std::size_t)>& job,
             const std::function<void(std::size_t, Parcel&)>& pack);

  /// How many would `share` work now: 0 without a crew, and within a job that is already shared.
  [[nodiscard]] std::size_t sharers() const;
  [[nodiscard]] std::size_t threads() const { return threads_; }
  [[nodiscard]] bool stopped() const;
  [[nodiscard]] bool abandoned() const { return abandon_ != nullptr && *abandon_; }
  /// For an `Expedition`.
  [[nodiscard]] const std::atomic<bool>* abandon_flag() const { return abandon_; }
  ProgressMeter& progress() { return *progress_; }

 private:
  struct Pool;

  std::size_t threads_;
  std::unique_ptr<Pool> pool_;
  ProgressMeter silent_;
  ProgressMeter* progress_;
  std::function<bool()> stop_;
  mutable std::atomic<bool> stopped_ = false;
  const std::atomic<bool>* abandon_;
  Crew* crew_;
  std::size_t steps_shared_ = 0;
  bool in_piece_ = false;
};

}  // namespace respite::harness
