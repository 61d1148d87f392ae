// The few figures that the workbench shows beside the rule, and shows anew as trials come in.
#pragma once

#include <string>

#include "reports/results.hpp"

namespace respite::reports {

/// As JSON; `Glance` in workbench/src/simulator/answers.ts describes the form.
std::string glance_json(const Results& results);

}  // namespace respite::reports
