#pragma once

#include <chrono>
#include <iosfwd>
#include <string_view>

#include "sim/harness/progress.hpp"

namespace respite::cli {

/// A bar on a terminal, and elsewhere a line now and then.
class ProgressBar {
 public:
  ProgressBar(std::ostream& stream, bool is_terminal) : stream_(stream), is_terminal_(is_terminal) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// How often it is worth showing.
  [[nodiscard]] std::chrono::milliseconds pause() const {
    return std::chrono::milliseconds(is_terminal_ ? 100 : 15'000);
  }

  void show(const harness::Headway& headway);
  /// A line of its own, in place of the bar.
  void say(std::string_view line);
  /// Takes the bar off the terminal.
  void clear();

 private:
  std::ostream& stream_;
  bool is_terminal_;
  bool drawn_ = false;
};

}  // namespace respite::cli
