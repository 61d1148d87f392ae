// From documents to plans.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/content/bestiary.hpp"
#include "sim/input/problems.hpp"
#include "sim/scenario/documents.hpp"
#include "sim/scenario/parts.hpp"
#include "sim/scenario/plan.hpp"

namespace respite::scenario {

/// Something taken for granted that drives the results: "defeat", "all are killed".
struct Assumption {
  std::string name;
  std::string value;
};

RESPITE_NAMED_ENUM(DialKind, tactic, assumption)

/// A tactic or assumed figure that could as well have been otherwise.
struct Dial {
  struct Alternative {
    input::Node value;  ///< For `apply`.
    std::string label;  ///< In words.
  };

  DialKind kind = DialKind::tactic;
  std::string path;   ///< For `apply`.
  std::string value;  ///< As it is now.
  std::vector<Alternative> alternatives;
};

struct Compiled {
  std::string title;
  std::vector<Plan> plans;  ///< One for each rule set, the baseline first.
  std::vector<input::Problem> warnings;
  std::vector<Assumption> assumptions;
  std::vector<std::string> not_simulated;  ///< What is left out of the creatures that the user named.
  std::vector<Dial> dials;                 ///< Only those that can matter in this scenario.
  Parts parts;
  bool exposed = false;  ///< Some plan risks disease at night; the edit `exposure=0` takes that away.
};

class Library;

/// Keeps the monsters, characters and encounter tables that it has made, so that compiling a variant costs
/// little. Threads may share one. Plans may outlive it, but only those of one compiler compare equal.
class Compiler {
 public:
  /// `readers` may share out the reading of built-in monsters. It is called with locks held, so a thread that
  /// waits in it must take up no other compiling.
  explicit Compiler(content::ForAll readers = {});
  ~Compiler();

  /// Throws `input::BadInput` with every problem found.
  [[nodiscard]] Compiled compile(const Documents& documents) const;

 private:
  std::unique_ptr<Library> library_;
};

/// Throws `input::BadInput` for unknown keys that compiling may never come to: those in tables whose `if`
/// does not hold, and those that an edit is about to replace.
void refuse_misspelt_keys(const Documents& documents);

input::Node scenario_schema();

/// What a plan holds, in a few lines of plain words.
std::vector<std::string> outline(const Plan& plan);

}  // namespace respite::scenario
