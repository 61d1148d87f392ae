// Each benchmark takes turns with the kernel, so that a machine whose speed drifts moves both alike.
#include <benchmark/benchmark.h>

#include <ctime>
#include <functional>
#include <string>

#include "bench/limit_kernel.hpp"
#include "reports/report.hpp"
#include "sim/harness/comparison.hpp"
#include "sim/speed/workload.hpp"

namespace respite {
namespace {

using speed::Work;
using speed::Workload;

constexpr long kKernelFights = 20'000;

double cpu_seconds(const std::function<void()>& job) {
  const std::clock_t start = std::clock();
  job();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void play_kernel() { benchmark::DoNotOptimize(kernel::play(kKernelFights)); }

/// Times `job`, which does `count` of `unit`.
void against_kernel(benchmark::State& state, const char* unit, double count,
                    const std::function<void()>& job) {
  double own_seconds = 0;
  double kernel_seconds = 0;
  while (state.KeepRunning()) {
    state.PauseTiming();
    kernel_seconds += cpu_seconds(play_kernel);
    state.ResumeTiming();
    own_seconds += cpu_seconds(job);
  }
  const auto turns = static_cast<double>(state.iterations());
  const double rate = turns * count / own_seconds;
  const double kernel_rate = turns * kKernelFights / kernel_seconds;
  state.counters["per_second"] = rate;
  state.counters["of_K"] = rate / kernel_rate;
  state.counters["K_over"] = kernel_rate / rate;
  state.SetLabel(unit);
}

/// Against itself, so how far it is from 1 shows the noise.
void limit_kernel(benchmark::State& state) { against_kernel(state, "fights", kKernelFights, play_kernel); }

/// Trials as `respite run --threads 1` plays and tallies them. A wiped-out party's remaining days do not
/// count.
void play(benchmark::State& state, const char* unit, std::int64_t Work::* count, const Workload& workload,
          std::uint64_t trials) {
  const scenario::Compiler compiler;
  const harness::Subject subject = workload.subject(compiler);
  expedition::Expedition expedition(subject.plans().front());
  Work work;
  for (std::uint64_t i = 0; i < trials; ++i)
    work.add(expedition.play(subject.seed(), harness::kFirstTrial + i));

  harness::Workers workers(1);
  against_kernel(state, unit, static_cast<double>(work.*count),
                 [&] { harness::Comparison(subject).experiment().play(trials, workers); });
}

void fight(benchmark::State& state, const Workload& workload, std::uint64_t trials) {
  play(state, "fights", &Work::fights, workload, trials);
}

void day(benchmark::State& state, const Workload& workload, std::uint64_t trials) {
  play(state, "days", &Work::days, workload, trials);
}

Workload drawn_at(int level) { return {"standard-day", {"level=" + std::to_string(level)}}; }
Workload road_of(int days) { return {"long-road", {"days=" + std::to_string(days)}}; }
Workload default_run() { return {std::string(scenario::kDefaultScenario), {}, {"standard", "revised"}}; }

/// With a new compiler each time, so that it includes reading the classes and monsters.
void compile_default(benchmark::State& state) {
  against_kernel(state, "scenarios", 1, [] {
    const scenario::Compiler compiler;
    benchmark::DoNotOptimize(default_run().subject(compiler));
  });
}

void report(benchmark::State& state, std::string (*make)(const reports::Results&)) {
  const scenario::Compiler compiler;
  const harness::Subject subject = default_run().subject(compiler);
  harness::Workers workers(1);
  const reports::Results results =
      to_results(subject, {"respite run", "respite replay"}, harness::compare(subject, 100, workers));
  against_kernel(state, "reports", 1, [&] { benchmark::DoNotOptimize(make(results)); });
}

// There are trials enough to hide the setting up of the tallies, and to keep the processor from learning
// the branches by heart.
BENCHMARK(limit_kernel);
BENCHMARK_CAPTURE(fight, reference, Workload{"reference-fight"}, 50'000);
BENCHMARK_CAPTURE(fight, horde_of_50, Workload{"horde"}, 2'000);
BENCHMARK_CAPTURE(fight, legendary, Workload{"legendary"}, 5'000);
BENCHMARK_CAPTURE(day, ogres, Workload{"ogre-day"}, 3'000);
BENCHMARK_CAPTURE(day, drawn_level_1, drawn_at(1), 2'000);
BENCHMARK_CAPTURE(day, drawn_level_5, drawn_at(5), 2'000);
BENCHMARK_CAPTURE(day, drawn_level_11, drawn_at(11), 1'000);
BENCHMARK_CAPTURE(day, drawn_level_20, drawn_at(20), 1'000);
BENCHMARK_CAPTURE(day, planned, Workload{"dungeon-week"}, 500);
BENCHMARK_CAPTURE(day, one_of_7, road_of(7), 5'000);
BENCHMARK_CAPTURE(day, one_of_700, road_of(700), 50);
BENCHMARK(compile_default);
BENCHMARK_CAPTURE(report, html, reports::html_report);
BENCHMARK_CAPTURE(report, terminal, reports::terminal_report);

}  // namespace
}  // namespace respite
