#include "sim/studies/study.hpp"

#include <fmt/core.h>

#include <numeric>

#include "sim/story/words.hpp"

namespace respite::studies {

Subject first_pair(const Subject& subject, std::string_view study) {
  const std::vector<scenario::RuleSetDocument>& rule_sets = subject.documents().rule_sets;
  if (rule_sets.size() < 2) {
    throw input::BadInput(fmt::format("{} needs two rule sets, as in --rules standard,revised", study));
  }
  return rule_sets.size() == 2 ? subject : subject.with_rule_sets({rule_sets[0], rule_sets[1]});
}

void check_applies(const Metric& metric, const Subject& subject) {
  if (metric.applies_to(subject.plans().front())) return;
  throw input::BadInput(fmt::format("{} cannot be measured: this scenario has no {}", metric.name,
                                    story::in_words(name_of(metric.needs))));
}

bool only_whole(const Subject& subject, const SettingRange& range) {
  if (!range.whole || range.high - range.low > 1) return range.whole;
  try {
    return subject.edited({range.edit(std::midpoint(range.low, range.high))}).plans().empty();
  } catch (const input::BadInput&) {
    return true;
  }
}

}  // namespace respite::studies
