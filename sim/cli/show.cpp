#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

#include "engine/core/vocabulary.hpp"
#include "sim/cli/catalogue.hpp"
#include "sim/cli/commands.hpp"
#include "sim/content/bestiary.hpp"
#include "sim/input/file_log.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::cli {
namespace {

constexpr int kDefaultLevel = 5;

// A name that holds the typed words is likelier than one that is spelt nearly the same.
[[noreturn]] void refuse(const std::string& name, const std::vector<std::string>& known) {
  const auto as_words = [](const std::string& text) { return "-" + input::canonical(text) + "-"; };
  const auto longer = std::ranges::find_if(known, [&](const std::string& candidate) {
    return as_words(candidate).find(as_words(name)) != std::string::npos;
  });
  input::Problem problem = input::unknown("name", name, known);
  if (longer != known.end()) problem.suggestion = *longer;
  throw input::BadInput(problem);
}

std::string show_file(const std::string& path, const Kind* kind, int level) {
  const input::FileLog within_limits;
  if (kind == nullptr) {
    const input::Node document = input::read_document(path);
    const bool is_scenario = document.has("stage") || document.has("party") || document.has("scenario");
    kind = &find_kind(is_scenario ? "scenarios" : "rules");
  }
  if (kind->takes_files) return kind->show(path, level);
  throw input::BadInput(fmt::format("only built-in {} can be shown; respite check reads a file", kind->name));
}

Exit run(const Arguments& arguments, const Console& console) {
  const std::string name = fmt::to_string(fmt::join(arguments.operands, " "));
  const auto level = static_cast<int>(arguments.whole("level", 1, kMaxLevel).value_or(kDefaultLevel));
  const Kind* const only = arguments.has("kind") ? &find_kind(*arguments.text("kind")) : nullptr;

  // One name can be several things, as a druid is both a class and a monster.
  std::vector<std::string> texts;
  std::vector<std::string> known;
  for (const Kind& kind : kinds()) {
    if (only != nullptr && only != &kind) continue;
    const std::vector<std::string> names = kind.names();
    const std::string spelt = kind.name == "monsters" ? content::Bestiary::usual_name(name) : name;
    if (const auto found = input::find_name(spelt, names)) texts.push_back(kind.show(names[*found], level));
    known.insert(known.end(), names.begin(), names.end());
  }
  if (texts.empty()) {
    const bool is_file = std::filesystem::path(name).has_extension();
    if (!is_file) refuse(name, known);
    texts.push_back(show_file(name, only, level));
  }
  console.out << fmt::to_string(fmt::join(texts, "\n"));
  return Exit::done;
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "Describe a rule set, scenario, setting, class, spell or monster",
          .description =
              "Prints what a built-in name stands for, with what is simulated and what is left out. NAME may "
              "also "
              "be the file of a rule set or a scenario, or with --kind of a setting or an ailment.",
          .operands = {"NAME", 1, Operands::kMany},
          .options = {{"level", "N",
                       fmt::format("The level at which to show a class. Default: {}.", kDefaultLevel)},
                      {"kind", "KIND", "Look only among these, as respite list names them."}},
          .examples = {{"respite show revised", "Every clause of the variant."},
                       {"respite show wilderness", "The long-run mix of nights in a setting."},
                       {"respite show cleric --level 9", "A character as the simulator builds it."},
                       {"respite show adult red dragon", "What is simulated of a monster."}},
          .run = run};
}

}  // namespace respite::cli
