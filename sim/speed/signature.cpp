#include "sim/speed/signature.hpp"

#include <fmt/core.h>

#include "sim/harness/trial_runner.hpp"

namespace respite::speed {
namespace {

/// FNV-1a, taken by the word so that byte order is of no account.
class Digest {
 public:
  template <class... Whole>
  void add(Whole... values) {
    ((value_ = (value_ ^ static_cast<std::uint64_t>(values)) * kPrime), ...);
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  static constexpr std::uint64_t kPrime = 0x100000001b3;
  std::uint64_t value_ = 0xcbf29ce484222325;
};

// Facts of the game are named one by one, so that a new metric or enumerator leaves the signature alone.
void add_trial(Digest& digest, const expedition::Outcome& outcome) {
  for (const expedition::MemberState& member : outcome.by_day) {
    digest.add(member.alive, member.hp, member.max_hp, member.hit_dice_left, member.slots_left,
               member.exhaustion);
  }
  for (const Record& record : outcome.records) digest.add(record.drops, record.deaths, record.turns_down);
  const Ledger& ledger = *outcome.ledger;
  for (const Ledger::Attacks& side : ledger.attacks) digest.add(side.rolls, side.hits, side.damage);
  digest.add(ledger.fights, ledger.fights_won, ledger.rounds, outcome.days, outcome.afterwards.days);
}

std::uint64_t digest_of(const harness::Subject& subject) {
  Digest digest;
  for (const scenario::Plan& plan : subject.plans()) {
    expedition::Expedition expedition(plan);
    for (std::uint64_t trial = 0; trial < kSignatureTrials; ++trial) {
      add_trial(digest, expedition.play(subject.seed(), harness::kFirstTrial + trial));
    }
  }
  return digest.value();
}

}  // namespace

std::vector<Workload> signature_workloads() {
  const std::vector<std::string> rules{"standard", "revised"};
  std::vector<Workload> workloads{{"dungeon-week", {}, rules}, {"wilderness-trek", {}, rules}};
  for (const char* party : {"fighter, cleric, rogue, wizard", "barbarian, bard, ranger, sorcerer",
                            "paladin, druid, monk, warlock"}) {
    for (const int level : {1, 5, 11, 20}) {
      workloads.push_back({"ordinary-week",
                           {fmt::format("party={}", party), fmt::format("level={}", level), "days=3"},
                           rules});
    }
  }
  return workloads;
}

std::string signature(std::span<const Workload> workloads, harness::Workers& workers) {
  const scenario::Compiler compiler;
  std::vector<std::uint64_t> parts(workloads.size());
  workers.for_each(workloads.size(),
                   [&](std::size_t i) { parts[i] = digest_of(workloads[i].subject(compiler)); });
  Digest whole;
  for (const std::uint64_t part : parts) whole.add(part);
  return fmt::format("{:016x}", whole.value());
}

}  // namespace respite::speed
