#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>

#include "sim/harness/progress.hpp"

namespace respite::harness {

/// The threads of one command, with its progress and its way of being stopped.
class Workers {
 public:
  /// No `threads` means one for each core. The pointers may be null, and must outlive this. Any thread may
  /// ask `stop`. Once it has said so no more trials are begun, and once `abandon` is set those under way are
  /// given up.
  explicit Workers(std::size_t threads = 0, ProgressMeter* progress = nullptr,
                   std::function<bool()> stop = {}, const std::atomic<bool>* abandon = nullptr);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  /// Calls `job` with 0, 1, ... up to `count`, starting them in that order and no more once stopped. A job
  /// may call this itself: threads with no job left then help with the inner ones. Jobs read files from
  /// where the caller does.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& job);
  /// The same, for work that must be finished even after a stop.
  void for_all(std::size_t count, const std::function<void(std::size_t)>& job);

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
};

}  // namespace respite::harness
