#include "sim/cli/folder.hpp"

#include <fmt/core.h>

#include <optional>
#include <ostream>
#include <utility>

#include "reports/csv.hpp"
#include "reports/terminal_text.hpp"
#include "sim/api/checksum.hpp"
#include "sim/api/record.hpp"
#include "sim/api/results.hpp"
#include "sim/cli/draft.hpp"
#include "sim/cli/earlier.hpp"
#include "sim/cli/file_checksum.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/input/formats.hpp"

namespace respite::cli {
namespace {

namespace fs = std::filesystem;
using api::command_of;
using harness::file_names;
using harness::kRecordFile;
using harness::kReportFile;
using harness::Workers;

constexpr std::string_view kNotOurs = "is not a file that Respite wrote, or has been changed since";

FolderLock lock(const fs::path& folder, ProgressBar& progress, const std::function<bool()>& stopped) {
  return {folder, [&](bool first) {
            if (first) {
              progress.say(fmt::format("Waiting for another program, which has locked {}",
                                       reports::terminal_safe(folder.string())));
            }
            return !stopped();
          }};
}

/// The folder, or the nearest above it that is there already.
fs::path nearest_to(const fs::path& folder) {
  fs::path nearest = fs::absolute(folder);
  std::error_code ignored;
  while (!fs::exists(fs::symlink_status(nearest, ignored))) nearest = nearest.parent_path();
  return nearest;
}

/// Every file of some results.
class Drafts {
 public:
  Drafts(const fs::path& folder, const reports::Results& results, Spool* spool, Workers& workers)
      : folder_(folder), names_(file_names(results)), drafts_(names_.size()) {
    if (spool != nullptr) {
      spooled_.emplace(folder_ / spool->name(), [&](std::ostream& out) { spool->copy_to(out); });
      spooled_->settle();
    }
    workers.together({[&] { draft_page(results); }, [&] { draft_the_rest(results, workers); }});
  }

  [[nodiscard]] const input::Node& record() const { return record_; }

  /// The record first, so that no table is ever there unlisted.
  void commit() {
    for (std::size_t file = drafts_.size(); file-- > 0;) drafts_[file]->commit();
    if (spooled_) spooled_->commit();
    sync_folder(folder_);
  }

 private:
  [[nodiscard]] std::size_t page() const { return names_.size() - 2; }

  void draft_page(const reports::Results& results) {
    draft(page(), api::sealed_report(api::report(results, api::ReportFormat::html)));
    drafts_[page()]->settle();
  }

  void draft_the_rest(const reports::Results& results, Workers& workers) {
    std::vector<std::string> checksums(results.tables.size());
    workers.for_all(checksums.size(), [&](std::size_t file) {
      const reports::Table& table = results.table(fs::path(names_[file]).stem().string());
      drafts_[file].emplace(folder_ / names_[file], [&](std::ostream& out) { write_csv(out, table); });
      checksums[file] = checksum_of(drafts_[file]->path());
    });
    for (const auto& [name, text] : results.texts) {
      draft(checksums.size(), text);
      checksums.push_back(api::checksum_of_text(text));
    }
    record_ = input::parse_json(results.run_json, kRecordFile);
    draft(names_.size() - 1, api::sealed_record(record_, names_, checksums));
    for (std::size_t file = 0; file < drafts_.size(); ++file) {
      if (file != page()) drafts_[file]->settle();
    }
  }

  void draft(std::size_t file, std::string_view text) {
    drafts_[file].emplace(folder_ / names_[file], [text](std::ostream& out) { out << text; });
  }

  fs::path folder_;
  std::vector<std::string> names_;
  std::vector<std::optional<Draft>> drafts_;
  std::optional<Draft> spooled_;
  input::Node record_;
};

}  // namespace

ResultsFolder::ResultsFolder(fs::path path, Keep keep, const std::vector<std::string>& tables)
    : path_(std::move(path)), keep_(keep) {
  try {
    Draft::probe(nearest_to(path_));
  } catch (const std::system_error& error) {
    cannot_write(path_, error.code());
  }
  // Another command may be half way through its files; `write` looks again in any case.
  std::optional<FolderLock> brief;
  if (!fs::exists(path_) || !brief.emplace(path_, [](bool /*first*/) { return false; }).held()) return;
  if (const std::string name = EarlierResults(path_).in_the_way(file_names(tables)); !name.empty()) {
    throw input::BadInput(input::Place((path_ / name).string()),
                          fmt::format("{}; move it, or name another folder with --out", kNotOurs));
  }
}

void ResultsFolder::add_trials(std::string_view text) {
  if (!trials_) trials_ = std::make_unique<Spool>(nearest_to(path_), path_ / harness::kTrialsFile);
  trials_->add(text);
}

Saved ResultsFolder::write(const reports::Results& results, Workers& workers, ProgressBar& progress) const {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) cannot_write(path_, error);
  std::vector<std::string> names = file_names(results);
  if (trials_) names.push_back(trials_->name());
  const auto aside = [&](std::string obstacle) {
    const std::string command = command_of(input::parse_json(results.run_json, kRecordFile));
    Saved saved{.path = numbered_folder(path_, command), .obstacle = std::move(obstacle)};
    Drafts(saved.path, results, trials_.get(), workers).commit();
    return saved;
  };

  const FolderLock ours = lock(path_, progress, [&] { return workers.stopped(); });
  if (!ours.held()) return aside(fmt::format("{} is locked by another program", path_.string()));
  ours.clear_drafts(names);
  Drafts drafts(path_, results, trials_.get(), workers);

  const EarlierResults earlier(path_);
  if (const std::string name = earlier.in_the_way(names); !name.empty())
    return aside(fmt::format("{} {}", (path_ / name).string(), kNotOurs));
  Saved saved{.path = path_};
  const bool finished = drafts.record()["interrupted"] != input::Node(true);
  if (keep_ == Keep::others && finished && earlier.are_just_as_made_by(command_of(drafts.record()))) {
    earlier.remove();
  } else if (!earlier.empty()) {
    try {
      saved.kept = earlier.keep();
    } catch (const std::system_error& failure) {
      return aside(fmt::format("the earlier results could not be kept: {}", failure.what()));
    }
  }
  drafts.commit();
  return saved;
}

Saved write_report(const fs::path& path, std::string text, ProgressBar& progress) {
  std::error_code ignored;
  // A link to a report stays a link.
  const bool linked = fs::is_symlink(path, ignored) && fs::is_regular_file(path, ignored);
  const fs::path target = linked ? fs::canonical(path) : path;
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  const std::string name = target.filename().string();

  const FolderLock ours = lock(folder, progress, [] { return false; });
  const bool free =
      !fs::exists(fs::symlink_status(target, ignored)) || is_sealed(target, api::kEndOfReportSeal);
  // The page of these very results may be older than seals, or touched up by hand.
  std::optional<EarlierResults> earlier;
  if (!free && (name != kReportFile || !earlier.emplace(folder).has(name))) {
    throw input::BadInput(
        input::Place(path.string()),
        "is not a report that Respite wrote, or has been changed since, and is left as it is; "
        "name another file with --out");
  }
  ours.clear_drafts({name});
  Draft draft(target, [&](std::ostream& out) { out << api::sealed_report(std::move(text)); });
  draft.settle();
  Saved saved{.path = path};
  if (earlier) saved.kept = earlier->keep({name});
  draft.commit();
  sync_folder(folder);
  return saved;
}

}  // namespace respite::cli
