#include "sim/harness/workers.hpp"

#ifndef __EMSCRIPTEN__
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>
#endif

#include <algorithm>
#include <utility>

#include "sim/harness/crew.hpp"
#include "sim/harness/parcel.hpp"
#include "sim/input/file_source.hpp"

namespace respite::harness {

#ifdef __EMSCRIPTEN__
// A page has no threads, and uses a crew instead.
struct Workers::Pool {
  explicit Pool(std::size_t /*threads*/) {}
  static std::size_t cores() { return 1; }
  static void run(std::size_t /*takers*/, const auto& take_jobs) { take_jobs(); }
};
#else
struct Workers::Pool {
  explicit Pool(std::size_t threads)
      : limit(tbb::global_control::max_allowed_parallelism, std::max(threads, cores())),
        arena(static_cast<int>(threads)) {}

  static std::size_t cores() { return static_cast<std::size_t>(tbb::info::default_concurrency()); }

  void run(std::size_t takers, const auto& take_jobs) {
    arena.execute([&] {
      // The group is its own root, so that a failure elsewhere cannot cancel some of these jobs unnoticed.
      tbb::task_group_context context(tbb::task_group_context::isolated);
      tbb::task_group group(context);
      for (std::size_t taker = 1; taker < takers; ++taker) group.run(take_jobs);
      group.run_and_wait(take_jobs);
    });
  }

  tbb::global_control limit;  ///< Raised, if more threads than cores are asked for.
  tbb::task_arena arena;
};
#endif

Workers::Workers(std::size_t threads, ProgressMeter* progress, std::function<bool()> stop,
                 const std::atomic<bool>* abandon, Crew* crew)
    : threads_(crew != nullptr ? 1
               : threads > 0   ? threads
                               : Pool::cores()),
      pool_(std::make_unique<Pool>(threads_)),
      progress_(progress != nullptr ? progress : &silent_),
      stop_(std::move(stop)),
      abandon_(abandon),
      crew_(crew) {}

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
  pool_->run(takers, take_jobs);
}

void Workers::together(std::initializer_list<std::function<void()>> jobs) {
  for_all(jobs.size(), [&](std::size_t index) { std::data(jobs)[index](); });
}

std::size_t Workers::sharers() const { return crew_ == nullptr || in_piece_ ? 0 : crew_->size; }

void Workers::share(std::size_t count, const std::function<void(std::size_t)>& job,
                    const std::function<void(std::size_t, Parcel&)>& pack) {
  if (sharers() == 0) return for_each(count, job);
  const std::size_t step = steps_shared_++;
  bool missing = false;
  for (Piece piece{step, 0}; piece.index < count && !stopped(); ++piece.index) {
    std::uint64_t trials = 0;
    if (const auto known = crew_->pieces.find(piece); known != crew_->pieces.end()) {
      Parcel parcel(known->second);
      parcel(trials);
      pack(piece.index, parcel);
      progress_->advance(trials);
    } else if (crew_->plays(piece)) {
      in_piece_ = true;
      trials = progress_->as_one_of(crew_->size, [&] { job(piece.index); });
      in_piece_ = false;
      if (stopped()) return;
      Parcel parcel;
      parcel(trials);
      pack(piece.index, parcel);
      crew_->pieces[piece] = parcel.bytes();
      if (crew_->on_piece) crew_->on_piece(piece, parcel.bytes());
    } else {
      missing = true;
    }
  }
  if (missing && crew_->place && !stopped()) throw AwaitingCrew();
  if (missing) stopped_ = true;
}

}  // namespace respite::harness
