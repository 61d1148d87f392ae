#include "sim/cli/progress_bar.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ostream>

namespace respite::cli {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::string time_text(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

void ProgressBar::show(const harness::Headway& headway) {
  std::string text = fmt::format("{:.0f}%", std::floor(100 * headway.done));
  if (headway.seconds_left) text += fmt::format(", about {} left", time_text(*headway.seconds_left));
  if (is_terminal_) {
    constexpr int kWidth = 30;
    const std::string bar(static_cast<std::size_t>(headway.done * kWidth), '#');
    stream_ << fmt::format("{}{} [{:.<{}}] {}", kEraseLine, headway.label, bar, kWidth, text) << std::flush;
    drawn_ = true;
  } else {
    stream_ << fmt::format("{}: {}\n", headway.label, text) << std::flush;
  }
}

void ProgressBar::say(std::string_view line) {
  clear();
  stream_ << line << '\n' << std::flush;
}

void ProgressBar::clear() {
  if (drawn_) stream_ << kEraseLine << std::flush;
  drawn_ = false;
}

}  // namespace respite::cli
