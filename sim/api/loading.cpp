#include "sim/api/loading.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/api/record.hpp"
#include "sim/harness/trial_runner.hpp"
#include "sim/input/file_log.hpp"
#include "sim/input/formats.hpp"

namespace respite::api {
namespace {

/// Results have rows for each day under each rule set.
constexpr std::size_t kMaxDaysInAll = 30'000;

void check_within(std::string_view what, std::uint64_t value, std::uint64_t least, std::uint64_t most) {
  if (least <= value && value <= most) return;
  throw input::BadInput(
      fmt::format("{}: expected a whole number from {} to {}, found {}", what, least, most, value));
}

void check_counts(const Request& request) {
  if (request.seed) check_within("seed", *request.seed, 0, kMaxSeed);
  if (request.trials) check_within("trials", *request.trials, 1, harness::kMaxTrials);
  if (const auto* replay = std::get_if<ReplayOptions>(&request.study))
    check_within("trial", replay->trial, harness::kFirstTrial, harness::kMaxTrials);
}

std::uint64_t seed_of(const Request& request, const input::Node& record) {
  if (request.seed || !record.has("seed")) return request.seed.value_or(harness::kDefaultSeed);
  if (record["seed"].integer() < 0) record["seed"].refuse("a seed of 0 or more");
  return record["seed"].integer();
}

/// Refuses results that could not be held, or whose record could not be read again.
void check_size(const harness::Subject& subject) {
  const auto days = static_cast<std::size_t>(subject.plans().front().days);
  if (days * subject.plans().size() > kMaxDaysInAll) {
    throw input::BadInput(fmt::format("{} days under {} rule sets are more than the limit of {} in all", days,
                                      subject.plans().size(), kMaxDaysInAll));
  }
  const harness::Subject shared = subject.shareable(subject.compiled().parts);
  constexpr std::size_t kMaxRecorded = input::kMaxFileBytes / 2;
  if (input::to_json(scenario::to_node(shared.documents())).size() > kMaxRecorded) {
    throw input::BadInput(fmt::format(
        "the scenario and rule sets take more than the limit of {} MiB in run.json", kMaxRecorded >> 20U));
  }
}

}  // namespace

Loaded load(const Request& request, const scenario::Compiler& compiler) {
  check_counts(request);
  const input::Node record = record_to_repeat(request.scenario);
  const input::FileLog log;
  const scenario::Documents written =
      scenario::load(std::string_view(request.scenario), request.rules, request.edits);
  harness::Subject subject(compiler, scenario::edited(written, request.edits), seed_of(request, record));
  if (!log.paths().empty()) scenario::refuse_misspelt_keys(written);
  check_size(subject);
  return {std::move(subject), log.paths(), other_maker(record)};
}

}  // namespace respite::api
