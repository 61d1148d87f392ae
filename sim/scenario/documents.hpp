// What a run is made from, in the form that `--set` and the studies edit.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/input/edit.hpp"
#include "sim/input/node.hpp"

namespace respite::scenario {

inline constexpr std::string_view kDefaultScenario = "ordinary-week";
inline constexpr std::size_t kMaxRuleSets = 64;

struct RuleSetDocument {
  std::string name;      ///< Unique within a run.
  input::Node document;  ///< With `extends` resolved.
  bool operator==(const RuleSetDocument&) const = default;
};

/// A monster that an included file has, but that could not be imported.
struct Unread {
  std::string name;
  input::Problem problem;
};

/// Names no file: whatever the user's files named has been copied in, so these repeat a run anywhere.
struct Documents {
  input::Node scenario;
  std::vector<RuleSetDocument> rule_sets;  ///< The baseline first.
  std::vector<Unread> unread;
  bool rearranged = false;  ///< The rule sets were picked or mixed by a study, and may hold what is in vain.
  bool operator==(const Documents& other) const {
    return scenario == other.scenario && rule_sets == other.rule_sets;
  }
};

// All of these throw `input::BadInput`.

/// `scenario` is a file or a built-in name, or empty for the default. `rules`, if any are given, take the
/// place of the scenario's own. With neither, they are the usual ones of the edition, which `coming` edits
/// may change.
Documents load(std::string_view scenario, const std::vector<std::string>& rules = {},
               const std::vector<input::Edit>& coming = {});
Documents from_node(const input::Node& scenario, const std::vector<std::string>& rules = {},
                    const std::vector<input::Edit>& coming = {});

/// Makes one change. The path is one of
///   a path in the scenario     tactics.retreat, stage.1.days, party.2.level, encounters.scale
///   a path in one rule set     revised.CLAUSE.KEY
///   a path in all of them      rules.CLAUSE.KEY
///   a short cut                level, party ("fighter, cleric, 2 rogue"), days, quality
/// A key or value that makes no sense comes to light when the documents are compiled.
void apply(Documents& documents, const input::Edit& edit);
Documents edited(Documents documents, const std::vector<input::Edit>& edits);

/// The value that `apply` would replace, or a nothing if it is not written.
input::Node value_at(const Documents& documents, std::string_view path);

/// `{ scenario = {...}, rule_sets = [{ name, ... }] }`. `load` takes a file that has these keys, as run.json.
input::Node to_node(const Documents& documents);

struct BuiltinScenario {
  std::string name;
  std::string summary;
};
std::vector<BuiltinScenario> builtin_scenarios();

}  // namespace respite::scenario
