// A whole report, before it is written in HTML or Markdown.
#pragma once

#include <string>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/replay.hpp"
#include "reports/content/run.hpp"
#include "reports/content/studies.hpp"

namespace respite::reports {

struct Document {
  std::string title;
  std::string subtitle;
  std::vector<std::string> warnings;
  std::vector<Finding> findings;
  std::vector<Section> sections;
  std::vector<Story> stories;
  Section method;
};

Document compose(const Run& run);

/// "standard and revised, 10,000 trials each, seed 1"
std::string subtitle_of(const Run& run);
/// That the run was cut short, if it was, and then all that it warned of.
std::vector<std::string> warnings_of(const Run& run);
/// The findings of every study that the results hold.
std::vector<Finding> study_findings(const Run& run);
/// "812 (the worst)"
std::vector<std::string> trials_worth_reading(const Run& run);

}  // namespace respite::reports
