// From a request to its results.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "reports/results.hpp"
#include "sim/api/host.hpp"
#include "sim/api/request.hpp"

namespace respite::api {

struct Played {
  /// No tables, if the work was stopped before it had found anything.
  reports::Results results;
  bool interrupted = false;
  /// What the results hold if it was: "the first 300 trials".
  std::string extent = "the work that was finished";
};

/// A request whose scenario and rule sets have been read and found sound.
class Job {
 public:
  /// Calls on the host only for files. Throws `input::BadInput`.
  Job(Request request, Host host);
  ~Job();

  /// The names of the tables that it makes, short of those that depend on what is found.
  [[nodiscard]] std::vector<std::string> tables() const;

  /// Throws `input::BadInput` if the study makes no sense for this scenario.
  [[nodiscard]] Played play() const;

 private:
  struct Ready;
  class Playing;

  std::unique_ptr<const Ready> ready_;
};

/// Whether any study writes a file of this name.
bool is_name_of_a_result(std::string_view file);

/// Both steps at once.
Played play(Request request, Host host = {});

}  // namespace respite::api
