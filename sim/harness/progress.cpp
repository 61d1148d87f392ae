#include "sim/harness/progress.hpp"

#include <algorithm>

namespace respite::harness {

void ProgressMeter::begin(std::string label, double share) {
  label_ = std::move(label);
  part_.begin(share);
  step_ = {};
  done_ = 0;
  expected_ = 0;
}

void ProgressMeter::begin_step(double share, std::uint64_t trials) {
  step_.begin(share);
  done_ = 0;
  expected_ = trials;
}

void ProgressMeter::advance(std::uint64_t trials) {
  if (!listener_) return;
  done_ += trials * sharers_;
  const std::unique_lock lock(telling_, std::try_to_lock);
  if (lock && Clock::now() - told_ >= pause_) tell();
}

std::uint64_t ProgressMeter::as_one_of(std::size_t sharers, const std::function<void()>& work) {
  const std::uint64_t before = done_;
  sharers_ = sharers;
  work();
  sharers_ = 1;
  return (done_ - before) / sharers;
}

void ProgressMeter::announce() {
  const std::lock_guard lock(telling_);
  if (listener_) tell();
}

void ProgressMeter::tell() {
  told_ = Clock::now();
  const double of_step = expected_ == 0 ? 0 : static_cast<double>(done_) / static_cast<double>(expected_);
  Headway headway{.label = label_, .done = std::min(part_.done(step_.done(std::min(of_step, 1.0))), 1.0)};
  const std::chrono::duration<double> taken = told_ - start_;
  if (headway.done > 0) headway.seconds_left = taken.count() * (1 - headway.done) / headway.done;
  listener_(headway);
}

}  // namespace respite::harness
