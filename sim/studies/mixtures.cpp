#include "sim/studies/mixtures.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace respite::studies {
namespace {

constexpr std::size_t kMostClauses = 40;
constexpr std::size_t kMostPlansKept = 8192;
// Compiling several rule sets at once reads the scenario once.
constexpr std::size_t kCompiledTogether = 16;

}  // namespace

Mixtures::Mixtures(const Subject& pair)
    : pair_(pair),
      clauses_(rules::differing_clauses(pair.documents().rule_sets[0].document,
                                        pair.documents().rule_sets[1].document)) {
  if (clauses_.size() > kMostClauses) {
    throw input::BadInput(fmt::format("the rule sets differ in {} clauses; at most {} can be explained",
                                      clauses_.size(), kMostClauses));
  }
}

bool Mixtures::prepare(const std::vector<ClauseSet>& mixes, Workers& workers) {
  if (plans_.size() > kMostPlansKept) plans_.clear();
  plans_.try_emplace(0, pair_.plans()[0]);
  plans_.try_emplace(all(), pair_.plans()[1]);
  std::vector<ClauseSet> missing;
  for (const ClauseSet mix : mixes) {
    if (plans_.try_emplace(mix).second) missing.push_back(mix);
  }
  workers.for_each((missing.size() + kCompiledTogether - 1) / kCompiledTogether, [&](std::size_t lot) {
    const std::size_t first = lot * kCompiledTogether;
    const std::size_t count = std::min(kCompiledTogether, missing.size() - first);
    std::vector<scenario::RuleSetDocument> documents(count);
    for (std::size_t i = 0; i < count; ++i) documents[i] = document(missing[first + i]);
    const Subject mixed = pair_.with_rule_sets(std::move(documents));
    for (std::size_t i = 0; i < count; ++i) plans_.at(missing[first + i]) = mixed.plans()[i];
  });
  return !workers.stopped();
}

scenario::RuleSetDocument Mixtures::document(ClauseSet mix) const {
  const std::vector<scenario::RuleSetDocument>& rule_sets = pair_.documents().rule_sets;
  std::string name = rule_sets[0].name;
  std::vector<rules::Clause> taken;
  for (std::size_t clause = 0; clause < clauses_.size(); ++clause) {
    if ((mix & only(clause)) == 0) continue;
    taken.push_back(clauses_[clause]);
    name += " + " + clauses_[clause].name;
  }
  return {name, rules::mix(rule_sets[0].document, rule_sets[1].document, taken)};
}

}  // namespace respite::studies
