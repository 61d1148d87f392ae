// Other tools' monsters and characters, as a file of our own.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/api/host.hpp"
#include "sim/input/problems.hpp"

namespace respite::api {

struct ImportedCreatures {
  /// For a scenario to include. Comments at the top say what it lacks.
  std::string toml;
  std::size_t monsters = 0;
  std::size_t party_members = 0;
  /// What was not understood of those, and so is not simulated.
  std::vector<input::Problem> notes;
  /// Creatures that could not be imported at all, and why.
  std::vector<input::Problem> left_out;
};

/// Throws `input::BadInput` if not one creature can be had from some file.
ImportedCreatures import_creatures(const std::vector<std::string>& files, const Host& host);

}  // namespace respite::api
