#include "sim/api/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "sim/api/checksum.hpp"
#include "sim/api/description.hpp"
#include "sim/api/invocation.hpp"
#include "sim/api/loading.hpp"
#include "sim/api/wording.hpp"
#include "sim/harness/comparison.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/studies/balance.hpp"
#include "sim/studies/classes.hpp"
#include "sim/studies/explain.hpp"
#include "sim/studies/precision.hpp"
#include "sim/studies/replay.hpp"
#include "sim/studies/search.hpp"
#include "sim/studies/sensitivity.hpp"
#include "sim/studies/sweep.hpp"
#include "sim/studies/tune.hpp"
#include "sim/studies/varied_files.hpp"

namespace respite::api {
namespace {

using harness::Findings;
using input::BadInput;
using input::Place;
using Names = std::vector<std::string>;

Names joined(std::initializer_list<Names> lists) {
  Names all;
  for (const Names& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

Names tables_of(const RunOptions& run) {
  Names tables{"summary",      "differences",  "by_day",    "at_dusk", "by_fight",
               "among_living", "by_character", "breakdown", "monsters"};
  if (run.per_trial) tables.emplace_back("trials");
  return tables;
}
Names tables_of(const ClassesOptions& /*classes*/) { return {"classes", "class_groups"}; }
Names tables_of(const SweepOptions& sweep) {
  return joined({Names{"sweep", "sweep_differences", "sweep_summary", "crossings"},
                 sweep.details ? Names{"sweep_by_character", "sweep_by_fight"} : Names{}});
}
Names tables_of(const ExplainOptions& /*explain*/) {
  return joined({Names{"explain", "explain_alone"}, tables_of(RunOptions{})});
}
Names tables_of(const SensitivityOptions& /*sensitivity*/) {
  return joined({Names{"sensitivity"}, tables_of(RunOptions{})});
}
Names tables_of(const TuneOptions& tune) {
  if (!tune.search) return {"tune", "tune_points"};
  if (tune.search->players) return {"players", "players_differences", "players_settings", "players_goals"};
  return {"search", "search_settings", std::string(studies::kTunedFile)};
}
Names tables_of(const ReplayOptions& /*replay*/) { return {"replay"}; }
Names tables_of(const BalanceOptions& /*balance*/) {
  return joined({Names{"explain", "explain_alone", "sensitivity"}, tables_of(TuneOptions{}),
                 tables_of(SweepOptions{}), tables_of(ReplayOptions{}), tables_of(RunOptions{})});
}

template <class Callback, class... Values>
void call_if_given(const Callback& callback, const Values&... values) {
  if (callback) callback(values...);
}

}  // namespace

struct Job::Ready {
  Ready(Request asked, Host given)
      : request(std::move(asked)),
        host(std::move(given)),
        readers(host.threads),
        compiler(std::bind_front(&harness::Workers::for_all, &readers)),
        loaded(load(request, compiler)) {}

  Request request;
  Host host;
  harness::Workers readers;
  scenario::Compiler compiler;
  Loaded loaded;
};

/// One playing of a job.
class Job::Playing {
 public:
  explicit Playing(const Ready& ready)
      : request_(ready.request),
        host_(ready.host),
        subject_(ready.loaded.subject),
        progress_(host_.on_progress, host_.progress_pause),
        workers_(host_.threads, &progress_, host_.should_stop, host_.abandon, host_.crew) {
    call_if_given(host_.on_files_read, ready.loaded.files_read, request_.scenario);
    for (const input::Problem& warning : subject_.compiled().warnings)
      call_if_given(host_.on_warning, input::to_string(warning));
    if (!ready.loaded.other_maker.empty()) {
      warn(
          fmt::format("the record that is repeated was made by {}, so these figures will differ from its own",
                      ready.loaded.other_maker));
    }
  }

  Played finish() {
    Findings findings = std::visit([this](const auto& options) { return play(options); }, request_.study);
    for (const std::string& warning : findings.warnings) call_if_given(host_.on_warning, warning);
    played_.interrupted = findings.interrupted || findings.tables.empty();
    if (!findings.tables.empty()) played_.results = results_of(std::move(findings));
    return std::move(played_);
  }

 private:
  Findings play(const RunOptions& run) {
    Checksum written;
    harness::TrialSink sink;
    if (run.per_trial) {
      if (!host_.on_trials)
        throw BadInput(Place("--per-trial"), "this program has nowhere to write trials.csv");
      sink = [&](std::string_view text) {
        written.add(text);
        host_.on_trials(text);
      };
    }
    Findings findings = run.precision ? compare_precisely(*run.precision, sink) : compare(sink);
    if (sink)
      findings.notes.set("checksums", input::Node::table()).set(harness::kTrialsFile, written.digits());
    played_.extent = fmt::format("the first {} trials", findings.trials);
    return findings;
  }

  Findings compare(const harness::TrialSink& sink) {
    if (request_.metric) throw BadInput("--metric goes with --precision; a run gives every metric");
    std::function<void(Findings)> so_far;
    if (host_.on_results_so_far)
      so_far = [this](Findings findings) { host_.on_results_so_far(results_of(std::move(findings))); };
    return harness::compare(subject_, trials(harness::kDefaultTrials), workers_, so_far, sink);
  }

  Findings compare_precisely(double margin, const harness::TrialSink& sink) {
    if (margin <= 0 || std::isnan(margin)) throw BadInput(Place("--precision"), "must be above 0");
    return studies::compare_precisely(subject_, {metric(), margin, trials(studies::kDefaultMostTrials)},
                                      workers_, sink);
  }

  Findings play(const BalanceOptions& /*balance*/) {
    return studies::balance(subject_, metric(), trials(harness::kDefaultTrials), host_.journals, workers_);
  }

  Findings play(SweepOptions options) {
    const auto is_empty = [](const studies::Axis& axis) { return axis.values.empty(); };
    if (options.axes.empty() || std::ranges::any_of(options.axes, is_empty))
      throw BadInput("sweep needs something to vary, as in --vary level=1..20");
    const studies::VariedFiles files = studies::copy_in_files(options.axes, subject_.documents());
    call_if_given(host_.on_files_read, files.read, std::string_view());
    if (files.any_still_needed)
      warn("a file that --vary names is not copied into run.json, so repeating this sweep needs it");

    studies::Sweep sweep(subject_, std::move(options.axes), trials(studies::kDefaultCellTrials),
                         host_.journals, workers_,
                         {request_.metric.value_or(std::string(studies::kDefaultMetric)), options.details});
    const harness::Metric shown = metric_among(sweep.metrics());
    if (sweep.finished_cells() > 0) call_if_given(host_.on_resuming, sweep.finished_cells(), sweep.cells());
    Findings findings = sweep.play(workers_);
    findings.notes.set("metric", shown.name);
    played_.extent =
        fmt::format("{} of {} cells; the same command plays the rest", sweep.finished_cells(), sweep.cells());
    return findings;
  }

  Findings play(const ClassesOptions& /*classes*/) {
    use_first_pair();
    const std::vector<harness::Metric> metrics = studies::class_metrics();
    const std::string name = request_.metric.value_or(std::string(studies::kDefaultClassMetric));
    return studies::compare_classes(subject_, harness::find_metric(name, metrics, Place("--metric")),
                                    trials(harness::kDefaultTrials), workers_);
  }

  Findings play(const ExplainOptions& /*explain*/) {
    use_first_pair();
    if (!metric().can_be_shared_out()) {
      throw BadInput(
          Place("--metric"),
          "only a mean, or progress, can be shared out; explain_alone.csv has the ratios and quantiles");
    }
    return beside_a_run([this](std::uint64_t count) { return studies::explain(subject_, count, workers_); });
  }

  Findings play(const SensitivityOptions& /*sensitivity*/) {
    use_first_pair();
    return beside_a_run(
        [this](std::uint64_t count) { return studies::sensitivity(subject_, metric(), count, workers_); });
  }

  Findings play(const TuneOptions& tune) {
    if (tune.search && (tune.range || tune.target || request_.metric))
      throw BadInput(
          R"(a search takes goals in place of --metric and --target, as in --goal "lost within 1% of 5%")");
    if (tune.search) return search(*tune.search);
    const studies::SettingRange range = tune.range ? *tune.range : studies::default_range(subject_);
    if (!std::isfinite(range.high - range.low) || range.low >= range.high)
      throw BadInput(Place("--vary " + range.key), "the range must run from a lower number to a higher");
    if (subject_.plans().size() > 1) use_first_pair();
    return studies::tune(subject_, {range, metric(), tune.target}, trials(studies::kDefaultTrials), workers_);
  }

  Findings search(const studies::Search& search) {
    if (search.players)
      return studies::find_play(subject_, search, trials(studies::kDefaultPlayersTrials), workers_);
    if (subject_.plans().size() > 1) use_first_pair();
    return studies::find_rule(subject_, search, trials(studies::kDefaultSearchTrials), workers_);
  }

  Findings play(const ReplayOptions& replay) {
    return studies::replay(subject_, replay.trial, workers_.abandon_flag(), replay.fight);
  }

  /// Plays the ordinary comparison, and then a study that is read beside it.
  Findings beside_a_run(const std::function<Findings(std::uint64_t trials)>& study) {
    studies::check_applies(metric(), subject_);
    const std::uint64_t count = trials(studies::kDefaultTrials);
    constexpr double kShareOfComparison = 0.05;
    progress_.begin("run", kShareOfComparison);
    Findings findings = harness::compare(subject_, count, workers_);
    findings.notes.set("metric", metric().name);
    if (!findings.interrupted) {
      progress_.begin(std::string(study_name(request_.study)), 1 - kShareOfComparison);
      findings.absorb(study(count));
    }
    return findings;
  }

  /// For a study of two rule sets: throws bad input if there is one, and warns if there are more.
  void use_first_pair() {
    const std::string_view study = study_name(request_.study);
    const harness::Subject all = std::exchange(subject_, studies::first_pair(subject_, study));
    if (all.plans().size() == 2) return;
    for (const input::Problem& shown : all.compiled().warnings) {
      if (std::ranges::count(subject_.compiled().warnings, shown.cause, &input::Problem::cause) == 0)
        warnings_.push_back(shown.cause);
    }
    warn(fmt::format("{} takes two rule sets, so it compares {} with {}", study, subject_.plans()[1].rules,
                     subject_.plans()[0].rules));
  }

  [[nodiscard]] std::uint64_t trials(std::uint64_t usual) const { return request_.trials.value_or(usual); }

  [[nodiscard]] harness::Metric metric() const {
    return metric_among(harness::metrics_with(harness::counters_of(subject_.plans())));
  }

  [[nodiscard]] harness::Metric metric_among(std::span<const harness::Metric> metrics) const {
    return harness::find_metric(request_.metric.value_or(std::string(studies::kDefaultMetric)), metrics,
                                Place("--metric"));
  }

  /// To the host now, and in the results.
  void warn(std::string text) {
    call_if_given(host_.on_warning, text);
    warnings_.push_back(std::move(text));
  }

  [[nodiscard]] reports::Results results_of(Findings findings) const {
    findings.warnings.insert(findings.warnings.begin(), warnings_.begin(), warnings_.end());
    input::merge(findings.notes, description_of(subject_));
    return to_results(subject_, invocation_of(arguments_of(request_)), std::move(findings));
  }

  const Request& request_;
  const Host& host_;
  harness::Subject subject_;
  harness::ProgressMeter progress_;
  harness::Workers workers_;
  std::vector<std::string> warnings_;
  Played played_;
};

Job::Job(Request request, Host host) {
  const input::ReadingFrom source(*host.files);
  ready_ = std::make_unique<Ready>(std::move(request), std::move(host));
}

Job::~Job() = default;

std::vector<std::string> Job::tables() const {
  return std::visit([](const auto& options) { return tables_of(options); }, ready_->request.study);
}

Played Job::play() const {
  const input::ReadingFrom source(*ready_->host.files);
  return Playing(*ready_).finish();
}

bool is_name_of_a_result(std::string_view file) {
  static const Names kAll = harness::file_names(joined(
      {tables_of(BalanceOptions{}), tables_of(RunOptions{.per_trial = true}), tables_of(ClassesOptions{}),
       tables_of(SweepOptions{.details = true}), tables_of(TuneOptions{.search = studies::Search{}}),
       tables_of(TuneOptions{.search = studies::Search{.players = true}}), Names{"without_exposure"}}));
  return std::ranges::count(kAll, file) > 0;
}

Played play(Request request, Host host) { return Job(std::move(request), std::move(host)).play(); }

}  // namespace respite::api
