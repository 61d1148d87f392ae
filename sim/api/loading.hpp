// What a request is about.
#pragma once

#include <string>
#include <vector>

#include "sim/api/request.hpp"
#include "sim/harness/findings.hpp"

namespace respite::api {

struct Loaded {
  harness::Subject subject;
  std::vector<std::string> files_read;
  /// If the scenario is a record that a program which plays differently made: "version 0.1.0".
  std::string other_maker;
};

/// Reads, edits and compiles. The compiler must outlive the subject. Throws `input::BadInput`.
Loaded load(const Request& request, const scenario::Compiler& compiler);

}  // namespace respite::api
