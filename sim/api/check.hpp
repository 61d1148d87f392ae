// Reading files without playing them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/api/host.hpp"
#include "sim/input/problems.hpp"

namespace respite::api {

struct CheckedFile {
  std::string name;
  /// What it says, in plain words, unless something is wrong with it.
  std::optional<std::string> reading;
  /// Its own path first, and then those of the files that it names. None, if it could not be read through.
  std::vector<std::string> files_read;
};

struct Checked {
  std::vector<CheckedFile> files;
  /// Every error and warning, each with its file and line.
  input::Problems problems;
};

enum class Content : std::uint8_t { scenario, rules, creatures };

/// What `check` takes a file for. Throws `input::BadInput` if it cannot be parsed.
Content content_of(const std::string& path, const Host& host);

/// Each may be a scenario, a rule set or a file of creatures.
Checked check(const std::vector<std::string>& files, const Host& host);

}  // namespace respite::api
