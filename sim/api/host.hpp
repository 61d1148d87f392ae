// All that the simulator needs from the program around it. It opens no file and prints nothing itself.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/results.hpp"
#include "sim/harness/crew.hpp"
#include "sim/harness/progress.hpp"
#include "sim/input/file_source.hpp"
#include "sim/studies/journal.hpp"

namespace respite::api {

/// Any part may be left out. What it points to must outlive the work.
struct Host {
  /// `&input::disk()`, or an `input::ServedFiles`.
  const input::FileSource* files = &input::no_files();
  /// 0 is one for each core, and with 1 no thread is started. It makes no difference to the results.
  std::size_t threads = 0;
  /// In place of threads, where there are none. `play` then throws `harness::AwaitingCrew` at the end of each
  /// pass but the last. It too makes no difference to the results.
  harness::Crew* crew = nullptr;

  /// Called from any thread, but from one at a time.
  harness::ProgressMeter::Listener on_progress;
  std::chrono::milliseconds progress_pause{100};
  /// In a run of a set number of trials: the results of the first few, and again each time that they double.
  std::function<void(const reports::Results&)> on_results_so_far;
  /// In a run that asks for it: trials.csv, a piece at a time, on the caller's thread. run.json lists the
  /// file, but the results do not hold it. What this throws ends the run.
  std::function<void(std::string_view text)> on_trials;
  /// The results hold the same warnings.
  std::function<void(std::string_view text)> on_warning;
  /// The files that a scenario named; or with no `scenario`, those that the values of a sweep did.
  std::function<void(const std::vector<std::string>& paths, std::string_view scenario)> on_files_read;

  /// Asked often, from any thread. Once it is true no more trials are begun, and the results hold those
  /// played.
  std::function<bool()> should_stop;
  /// Once this is set, even the trials under way are given up.
  const std::atomic<bool>* abandon = nullptr;

  /// Keeps a sweep's finished cells, so that the same request takes up where it was stopped.
  studies::JournalStore* journals = nullptr;
  std::function<void(std::size_t finished, std::size_t cells)> on_resuming;
};

}  // namespace respite::api
