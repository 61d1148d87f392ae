#include "sim/harness/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

namespace respite::harness {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::string time_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

void Progress::begin(std::string label, double share) {
  label_ = std::move(label);
  part_.begin(share);
  step_ = {};
  done_ = 0;
  expected_ = 0;
}

void Progress::begin_step(double share, std::uint64_t trials) {
  step_.begin(share);
  done_ = 0;
  expected_ = trials;
}

void Progress::advance(std::uint64_t trials) {
  if (stream_ == nullptr) return;
  done_ += trials;
  const std::unique_lock lock(drawing_, std::try_to_lock);
  const std::chrono::milliseconds pause(is_terminal_ ? 100 : 15'000);
  if (lock && Clock::now() - shown_ >= pause) show();
}

void Progress::announce() {
  const std::lock_guard lock(drawing_);
  if (stream_ != nullptr) show();
}

void Progress::say(std::string_view line) {
  clear();
  if (stream_ != nullptr) *stream_ << line << '\n' << std::flush;
}

void Progress::clear() {
  if (drawn_) *stream_ << kEraseLine << std::flush;
  drawn_ = false;
}

void Progress::show() {
  shown_ = Clock::now();
  const double of_step = expected_ == 0 ? 0 : static_cast<double>(done_) / static_cast<double>(expected_);
  const double done = std::min(part_.done(step_.done(std::min(of_step, 1.0))), 1.0);
  std::string text = fmt::format("{:.0f}%", std::floor(100 * done));
  if (done > 0) {
    const std::chrono::duration<double> taken = shown_ - start_;
    text += fmt::format(", about {} left", time_text(taken.count() * (1 - done) / done));
  }
  if (is_terminal_) {
    constexpr int kWidth = 30;
    const std::string bar(static_cast<std::size_t>(done * kWidth), '#');
    *stream_ << fmt::format("{}{} [{:.<{}}] {}", kEraseLine, label_, bar, kWidth, text) << std::flush;
    drawn_ = true;
  } else {
    *stream_ << fmt::format("{}: {}\n", label_, text) << std::flush;
  }
}

}  // namespace respite::harness
