#include <fmt/core.h>

#include <algorithm>

#include "reports/content/studies.hpp"

namespace respite::reports {

std::vector<Story> stories(const Run& run) {
  std::vector<Story> told;
  for (const Row& row : run.table("replay").rows()) {
    if (told.empty() || told.back().rules != row.text("rules") || told.back().trial != row.text("trial")) {
      told.push_back({row.text("trial"), row.text("rules")});
    }
    Story& story = told.back();
    if (!story.parting && row.flag("parted")) story.parting = story.lines.size();
    story.lines.push_back(row.text("text"));
  }
  return told;
}

std::vector<Finding> replay_findings(const std::vector<Story>& told) {
  if (told.size() < 2) return {};
  const std::string& trial = told.front().trial;
  Finding finding{fmt::format("In trial {} the rule sets part ways.", trial)};
  for (const Story& story : told) {
    if (!story.parting) continue;
    const std::string& line = story.lines[*story.parting];
    finding.evidence += fmt::format("{}Under {}: “{}”", finding.evidence.empty() ? "" : " ", story.rules,
                                    line.substr(std::min(line.find_first_not_of(' '), line.size())));
  }
  if (finding.evidence.empty())
    finding.claim = fmt::format("Trial {} goes the same way under every rule set.", trial);
  return {finding};
}

}  // namespace respite::reports
