// What is built in, in plain words. These throw `input::BadInput` for an unknown name, with the nearest.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/named_enum.hpp"
#include "engine/core/vocabulary.hpp"
#include "sim/api/host.hpp"

namespace respite::api {

/// In the plural: "rules", "monsters". Wherever a kind is asked for, the singular will do.
std::vector<std::string> kind_names();
std::vector<std::string> names_of_kind(std::string_view kind, Edition edition = Edition::of_2014);

/// From its year.
Edition edition_named(std::string_view year);

/// A line for each thing of that kind.
std::string list(std::string_view kind, Edition edition = Edition::of_2014);

inline constexpr int kDefaultShownLevel = 5;

struct ShowRequest {
  /// A built-in name, or a file.
  std::string name;
  /// Look only among these.
  std::string kind;
  /// For a class, and for what a character may have.
  int level = kDefaultShownLevel;
  /// What it lacks is looked for in the other.
  Edition edition = Edition::of_2014;
};

/// All that has the name, as a druid is both a class and a monster.
std::string show(const ShowRequest& request, const Host& host = {});

/// The two kinds of file that users write.
RESPITE_NAMED_ENUM(FileKind, scenario, rules)

/// A short commented file to start from.
std::string_view starter(FileKind kind);
std::string json_schema(FileKind kind);

}  // namespace respite::api
