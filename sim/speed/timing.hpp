// Timing trials as `respite run` plays and tallies them.
#pragma once

#include <chrono>
#include <cstddef>
#include <vector>

#include "sim/speed/workload.hpp"

namespace respite::speed {

using Seconds = std::chrono::duration<double>;

struct Measurement {
  Work work;
  Seconds time{};

  [[nodiscard]] double per_second(std::int64_t Work::* count) const {
    return static_cast<double>(work.*count) / time.count();
  }
};

/// The best of a few passes over the same trials on one thread, in about `budget`. For one rule set.
Measurement time_alone(const harness::Subject& subject, Seconds budget);

struct Scaling {
  std::size_t threads = 1;
  double trials_per_second = 0;
};

/// For 1, 2, 4... and `most` threads, in about `budget` each.
std::vector<Scaling> time_threads(const harness::Subject& subject, std::size_t most, Seconds budget);

}  // namespace respite::speed
