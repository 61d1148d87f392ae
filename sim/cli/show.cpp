#include <fmt/ranges.h>

#include <ostream>

#include "engine/core/vocabulary.hpp"
#include "sim/api/catalogue.hpp"
#include "sim/cli/commands.hpp"

namespace respite::cli {
namespace {

Exit print_shown(const Arguments& arguments, const Console& console) {
  const api::ShowRequest request{
      .name = fmt::to_string(fmt::join(arguments.operands, " ")),
      .kind = arguments.text("kind").value_or(""),
      .level = static_cast<int>(arguments.whole("level", 1, kMaxLevel).value_or(api::kDefaultShownLevel)),
      .edition = api::edition_named(arguments.text("edition").value_or("2014"))};
  console.out << api::show(request, {.files = &input::disk()});
  return Exit::done;
}

}  // namespace

Command show_command() {
  return {
      .name = "show",
      .summary = "Describe a rule set, scenario, setting, class, feat, item, spell or monster",
      .description =
          "Prints what a built-in name stands for, with what is simulated and what is left out. NAME may "
          "also "
          "be the file of a rule set or a scenario, or with --kind of a setting or an ailment.",
      .operands = {"NAME", 1, Operands::kMany},
      .options = {{"level", "N",
                   fmt::format("The level at which to show a class. Default: {}.", api::kDefaultShownLevel)},
                  {"kind", "KIND", "Look only among these, as respite list names them."},
                  {"edition", "YEAR", "Whose content: 2014 or 2024. Default: 2014."}},
      .examples = {{"respite show revised", "Every clause of the variant."},
                   {"respite show wilderness", "The long-run mix of nights in a setting."},
                   {"respite show cleric --level 9", "A character as the simulator builds it."},
                   {"respite show adult red dragon", "What is simulated of a monster."}},
      .run = print_shown};
}

}  // namespace respite::cli
