#include <fmt/ranges.h>

#include <ostream>

#include "reports/terminal_text.hpp"
#include "sim/api/catalogue.hpp"
#include "sim/cli/commands.hpp"

namespace respite::cli {
namespace {

std::string overview(Edition edition) {
  constexpr std::size_t kMostNamed = 30;
  std::vector<std::vector<std::string>> rows;
  for (const std::string& kind : api::kind_names()) {
    const std::vector<std::string> names = api::names_of_kind(kind, edition);
    if (names.empty()) continue;
    rows.push_back({kind, names.size() <= kMostNamed ? fmt::to_string(fmt::join(names, ", "))
                                                     : fmt::format("{} of them", names.size())});
  }
  return reports::aligned(rows) + "\nrespite list KIND says more of each, and respite show NAME of one.\n";
}

Exit print_list(const Arguments& arguments, const Console& console) {
  const Edition edition = api::edition_named(arguments.text("edition").value_or("2014"));
  console.out << (arguments.operands.empty() ? overview(edition)
                                             : api::list(arguments.operands.front(), edition));
  return Exit::done;
}

}  // namespace

Command list_command() {
  return {
      .name = "list",
      .summary = "List the built-in rule sets, scenarios, monsters and more",
      .description = "Lists what is built in: the names of every kind, or a line for each thing of one kind.",
      .operands = {fmt::format("[{}]", fmt::join(api::kind_names(), "|")), 0, 1},
      .options = {{"edition", "YEAR", "Whose content: 2014 or 2024. Default: 2014."}},
      .examples = {{"respite list rules", "The rule sets that --rules takes."},
                   {"respite list monsters", "The bestiary, and how much of it is fully simulated."}},
      .run = print_list};
}

}  // namespace respite::cli
