// The readings of a set of results. Each shows whatever the results hold, and throws BadResults if they
// are not what the program wrote.
#pragma once

#include <string>

#include "reports/results.hpp"

namespace respite::reports {

/// A short reading in 100 columns.
std::string terminal_report(const Results& results);

/// One page of Markdown: what was played, the rule, the verdict and why.
std::string brief_report(const Results& results);

/// That page, and then the other findings and all tables.
std::string markdown_report(const Results& results);

/// One self-contained page.
std::string html_report(const Results& results);

}  // namespace respite::reports
