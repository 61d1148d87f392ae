#include "sim/cli/outside.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <set>

#include "reports/terminal_text.hpp"

namespace respite::cli {

void name_outside_files(const std::vector<std::string>& paths, std::string_view scenario, std::ostream& err) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const bool is_file = std::ranges::count(paths, scenario) > 0;
  const fs::path folder =
      is_file ? fs::weakly_canonical(fs::absolute(scenario).parent_path(), ignored) : fs::current_path();
  std::set<fs::path> named;
  for (const std::string& path : paths) {
    const fs::path real = fs::weakly_canonical(fs::absolute(path), ignored);
    const bool inside = std::ranges::mismatch(folder, real).in1 == folder.end();
    if (inside || path == scenario || !named.insert(real).second) continue;
    err << fmt::format("respite: read {}, from outside the {} folder\n",
                       reports::terminal_safe(real.string()), is_file ? "scenario's" : "working");
  }
}

}  // namespace respite::cli
