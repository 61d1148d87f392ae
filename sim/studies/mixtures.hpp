#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "sim/rules/clauses.hpp"
#include "sim/studies/study.hpp"

namespace respite::studies {

/// The rule sets that lie between a baseline and a variant, each with some of the variant's clauses.
class Mixtures {
 public:
  /// A bit for each clause that is taken from the variant.
  using ClauseSet = std::uint64_t;

  /// `pair` has the two rule sets, and must outlive this.
  explicit Mixtures(const Subject& pair);

  /// Those in which the two differ.
  [[nodiscard]] const std::vector<rules::Clause>& clauses() const { return clauses_; }
  [[nodiscard]] static ClauseSet only(std::size_t clause) { return ClauseSet{1} << clause; }
  [[nodiscard]] ClauseSet all() const { return only(clauses_.size()) - 1; }

  /// Makes sure of these plans, and may forget others. False if the workers were stopped.
  bool prepare(const std::vector<ClauseSet>& mixes, Workers& workers);
  [[nodiscard]] const scenario::Plan& plan(ClauseSet mix) const { return plans_.at(mix); }

 private:
  [[nodiscard]] scenario::RuleSetDocument document(ClauseSet mix) const;

  const Subject& pair_;
  std::vector<rules::Clause> clauses_;
  std::unordered_map<ClauseSet, scenario::Plan> plans_;
};

}  // namespace respite::studies
