// Charts as the page's script reads them; types.d.ts describes the form.
#pragma once

#include <string>
#include <vector>

#include "reports/content/document.hpp"

namespace respite::reports {

/// The rule sets, and each chart by its figure's id. Safe inside a <script> element.
std::string charts_json(const std::vector<std::string>& rules, const Document& document);

}  // namespace respite::reports
