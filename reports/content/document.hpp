// A whole report, before it is written in HTML or Markdown.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/replay.hpp"
#include "reports/content/run.hpp"
#include "reports/content/studies.hpp"

namespace respite::reports {

/// A reader is given this many findings at most before the figures.
inline constexpr std::size_t kMostLeading = 5;

struct Findings {
  std::vector<Finding> leading;
  std::vector<Finding> further;
};

struct Document {
  std::string title;
  std::string subtitle;
  std::vector<std::string> warnings;
  std::vector<Fact> played;
  Findings findings;
  Section verdict;
  std::vector<Section> sections;
  std::vector<Story> stories;
  Section method;
};

Document compose(const Run& run);

/// "standard and revised, 10,000 trials each, seed 1"
std::string subtitle_of(const Run& run);
/// That the run was cut short, if it was, and then all that it warned of.
std::vector<std::string> warnings_of(const Run& run);
/// Of the run, and of every study that the results hold.
Findings findings_of(const Run& run);
/// "defeat: all are killed; retreat: when losing"
std::string assumptions_of(const Run& run);
/// "812 (the worst)"
std::vector<std::string> trials_worth_reading(const Run& run);

}  // namespace respite::reports
