#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "sim/cli/command.hpp"

namespace respite::testing {

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the program in this process: `run_command({"list", "rules"})`.
inline Ran run_command(const std::vector<std::string>& words) {
  std::ostringstream out;
  std::ostringstream err;
  const cli::Exit status = cli::run_program(words, {.out = out, .err = err});
  return {static_cast<int>(status), out.str(), err.str()};
}

}  // namespace respite::testing
