#include "sim/api/import.hpp"

#include <fmt/core.h>

#include <ostream>

#include "reports/content/prose.hpp"
#include "reports/terminal_text.hpp"
#include "sim/cli/commands.hpp"
#include "sim/cli/new_file.hpp"

namespace respite::cli {
namespace {

using reports::counted;

void tell(const api::ImportedCreatures& all, std::ostream& err) {
  if (!all.notes.empty()) err << "Not simulated:\n";
  for (const input::Problem& note : all.notes) err << "  " << to_string(note) << '\n';
  for (const input::Problem& problem : all.left_out) err << to_string(problem) << '\n';
  err << fmt::format("Imported {} and {}", counted(all.monsters, "monster"),
                     counted(all.party_members, "party member"))
      << (all.left_out.empty() ? "" : "; could not import " + counted(all.left_out.size(), "creature"))
      << ".\n";
}

Exit import_files(const Arguments& arguments, const Console& console) {
  const std::optional<std::string> target = arguments.text("out");
  const api::ImportedCreatures all = api::import_creatures(arguments.operands, {.files = &input::disk()});
  if (target) {
    create_file(*target, all.toml);
  } else {
    console.out << all.toml;
  }
  tell(all, console.err);
  if (target) console.out << fmt::format("Wrote {}\n", reports::terminal_safe(*target));
  return all.left_out.empty() ? Exit::done : Exit::failed;
}

}  // namespace

Command import_command() {
  return {
      .name = "import",
      .summary = "Turn other tools' monsters and characters into Respite's format",
      .description =
          "Reads stat blocks (pasted text, Markdown, web pages, Obsidian notes), JSON from 5etools, Open5e, "
          "the "
          "5e-SRD API, Foundry VTT or Improved Initiative, and spreadsheets saved as CSV. Prints the "
          "creatures as TOML, and names "
          "on standard error, creature by creature, whatever it did not understand. If a whole creature is "
          "left out, the others are still written and the exit status is 1.",
      .operands = {.usage = "FILE...", .least = 1, .most = Operands::kMany},
      .options = {{.name = "out",
                   .value = "FILE",
                   .help = "Write the creatures to this file, which must be new"}},
      .examples = {{"respite import bog-hag.md", "Show a stat block as Respite reads it."},
                   {"respite import monsters.json party.csv --out campaign.toml",
                    "Gather monsters and a party in one file."}},
      .run = import_files};
}

}  // namespace respite::cli
