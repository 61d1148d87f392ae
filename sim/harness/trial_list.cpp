#include "sim/harness/trial_list.hpp"

#include <utility>

#include "reports/csv.hpp"

namespace respite::harness {
namespace {

std::string line_of(std::vector<std::string> cells) {
  return reports::to_csv(reports::Table(std::move(cells)));
}

}  // namespace

TrialList::TrialList(std::span<const Metric> metrics, const scenario::Plan& any_plan) {
  for (const Metric& metric : metrics) {
    if (metric.is_mean() && metric.applies_to(any_plan)) metrics_.push_back(&metric);
  }
}

void TrialList::add_rule_set(const scenario::Plan& plan, std::size_t first_column) {
  RuleSet& rule_set = rule_sets_.emplace_back(RuleSet{line_of({plan.rules})});
  rule_set.name.pop_back();
  for (const Metric* metric : metrics_) {
    rule_set.terms.push_back(metric->column(plan.counters)
                                 ? std::optional(metric->term(plan.party.size(), plan.counters, first_column))
                                 : std::nullopt);
  }
}

std::string TrialList::header() const {
  std::vector<std::string> columns{"rules", "trial"};
  for (const Metric* metric : metrics_) columns.push_back(metric->name);
  return line_of(std::move(columns));
}

std::string TrialList::rows(const stats::Block& block, std::size_t trials, std::uint64_t first_trial) const {
  std::string text;
  for (std::size_t row = 0; row < trials; ++row) {
    for (const auto& [name, terms] : rule_sets_) {
      text.append(name).append(",").append(std::to_string(first_trial + row));
      for (const std::optional<stats::Term>& term : terms) {
        const stats::Value value = term ? block.column(term->top)[row] : 0;
        (text += ',') += value == 0 ? "0" : reports::Cell(value * term->scale.factor).text();
      }
      text += '\n';
    }
  }
  return text;
}

}  // namespace respite::harness
