#include "sim/harness/workers.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <utility>

#include "sim/input/file_source.hpp"

namespace respite::harness {

namespace {

std::size_t cores() { return static_cast<std::size_t>(tbb::info::default_concurrency()); }

}  // namespace

struct Workers::Pool {
  explicit Pool(std::size_t threads)
      : limit(tbb::global_control::max_allowed_parallelism, std::max(threads, cores())),
        arena(static_cast<int>(threads)) {}

  tbb::global_control limit;  ///< Raised, if more threads than cores are asked for.
  tbb::task_arena arena;
};

Workers::Workers(std::size_t threads, ProgressMeter* progress, std::function<bool()> stop,
                 const std::atomic<bool>* abandon)
    : threads_(threads > 0 ? threads : cores()),
      pool_(std::make_unique<Pool>(threads_)),
      progress_(progress != nullptr ? progress : &silent_),
      stop_(std::move(stop)),
      abandon_(abandon) {}

Workers::~Workers() = default;

bool Workers::stopped() const {
  if (!stopped_ && (abandoned() || (stop_ && stop_()))) stopped_ = true;
  return stopped_;
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& job) {
  for_all(count, [&](std::size_t index) {
    if (!stopped()) job(index);
  });
}

void Workers::for_all(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  const input::FileSource& files = input::files();
  const auto take_jobs = [&] {
    const input::ReadingFrom same_files(files);
    try {
      for (std::size_t index = next++; index < count; index = next++) job(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  const std::size_t takers = std::min(count, threads_);
  if (takers <= 1) return take_jobs();

  pool_->arena.execute([&] {
    // The group is its own root, so that a failure elsewhere cannot cancel some of these jobs unnoticed.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group group(context);
    for (std::size_t taker = 1; taker < takers; ++taker) group.run(take_jobs);
    group.run_and_wait(take_jobs);
  });
}

}  // namespace respite::harness
