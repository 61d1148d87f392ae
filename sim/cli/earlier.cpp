#include "sim/cli/earlier.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "sim/api/job.hpp"
#include "sim/api/record.hpp"
#include "sim/cli/draft.hpp"
#include "sim/cli/file_checksum.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/studies/rule_file.hpp"

namespace respite::cli {
namespace {

namespace fs = std::filesystem;
using api::command_of;
using harness::kRecordFile;
using harness::kReportFile;

/// The record holds the checksums of the others.
bool bears_a_seal(std::string_view file) { return file == kReportFile || file == kRecordFile; }

/// Respite makes no links.
bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(fs::symlink_status(path, ignored));
}

input::Node record_in(const fs::path& folder) {
  if (!is_plain_file(folder / kRecordFile)) return {};
  try {
    input::Node record = input::read_document(folder / kRecordFile);
    const bool ours = record.has("format") && record.has("version") && record["files"].is_list();
    return ours ? std::move(record) : input::Node();
  } catch (const input::BadInput&) {
    return {};
  }
}

std::string beginning_of(const fs::path& path) {
  std::string text(4096, '\0');
  text.resize(std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)).gcount());
  return text;
}

/// Every table has an interval, or else is one of crossings, a replay, the trials or settings that were
/// found.
bool begins_like_a_table(std::string text) {
  text = input::fold(text.substr(0, text.find_first_of("\r\n")));
  std::erase(text, '"');
  std::ranges::replace_if(text, [](char letter) { return letter < 'a' || letter > 'z'; }, ',');
  const auto has = [&](std::string_view columns) { return text.find(columns) != std::string::npos; };
  return has("estimate,low,high") || has("rules,baseline,metric") || has("trial,rules,line") ||
         has("rules,trial,") || has("option,setting,value") || has("rules,setting,written");
}

bool begins_like_a_page(std::string_view text) {
  return text.find(": Respite report</title>") != std::string_view::npos;
}

/// Beside the folder; but inside it if the user works there, or files cannot be moved out of it.
fs::path home_of_earlier(const fs::path& folder) {
  const fs::path whole = fs::canonical(folder);
  struct stat inner{};
  struct stat outer{};
  const bool beside = whole != fs::current_path() && access(whole.parent_path().c_str(), W_OK) == 0 &&
                      stat(whole.c_str(), &inner) == 0 && stat(whole.parent_path().c_str(), &outer) == 0 &&
                      inner.st_dev == outer.st_dev;
  const fs::path home = beside ? fs::path(whole) += "-earlier" : whole / "earlier";
  return folder.is_relative() ? fs::proximate(home) : home;
}

}  // namespace

fs::path numbered_folder(const fs::path& parent, std::string_view label) {
  std::uint64_t last = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
    const std::string name = entry.path().filename().string();
    std::uint32_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    last = std::max<std::uint64_t>(last, number);
  }
  for (;;) {
    fs::path folder = parent / fmt::format("{:03}-{}", ++last, label);
    if (fs::create_directory(folder, parent)) return folder;
  }
}

EarlierResults::EarlierResults(fs::path folder) : folder_(std::move(folder)), record_(record_in(folder_)) {
  for (const input::Node& listed : record_["files"].items()) {
    const std::string file = input::to_string(listed);
    // Records of 0.1.0 have no checksums.
    const bool vouched = !record_.has("checksums") || record_["checksums"].has(file);
    if (vouched && api::is_name_of_a_result(file) && !bears_a_seal(file)) look_at(file);
  }
  look_at(std::string(kReportFile));
  look_at(std::string(kRecordFile));
}

void EarlierResults::look_at(const std::string& file) {
  const fs::path path = folder_ / file;
  if (!is_plain_file(path) || has(file)) return;
  const std::string text = beginning_of(path);
  // Whoever has a copy of a user's file can forge its checksum, so what it holds must look right as well.
  const bool familiar =
      path.extension() == ".csv" ? begins_like_a_table(text)
      : !bears_a_seal(file)
          ? text.find(studies::kTunedMark) != std::string::npos && is_unchanged(file)
          : (record_.is_table() && (file == kRecordFile || begins_like_a_page(text))) || is_unchanged(file);
  if (familiar) files_.push_back(file);
}

bool EarlierResults::is_unchanged(const std::string& file) const {
  const fs::path path = folder_ / file;
  return bears_a_seal(file) ? is_sealed(path) : record_["checksums"][file] == input::Node(checksum_of(path));
}

bool EarlierResults::has(std::string_view file) const { return std::ranges::count(files_, file) > 0; }

std::string EarlierResults::in_the_way(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    std::error_code ignored;
    if (!has(name) && fs::exists(fs::symlink_status(folder_ / name, ignored))) return name;
  }
  return {};
}

bool EarlierResults::are_just_as_made_by(std::string_view command) const {
  return record_["interrupted"] == input::Node(false) && command_of(record_) == command &&
         std::ranges::all_of(files_, [this](const std::string& file) { return is_unchanged(file); });
}

fs::path EarlierResults::keep(const std::vector<std::string>& files) const {
  const fs::path home = home_of_earlier(folder_);
  try {
    // With the folder's own permissions, so that what was private stays so.
    fs::create_directory(home, folder_);
    fs::path kept = numbered_folder(home, command_of(record_));
    for (const std::string& file : files) fs::rename(folder_ / file, kept / file);
    sync_folder(kept);
    sync_folder(home);
    return kept;
  } catch (const fs::filesystem_error& error) {
    cannot_write(home, error.code());
  }
}

void EarlierResults::remove() const {
  for (const std::string& file : files_) fs::remove(folder_ / file);
}

}  // namespace respite::cli
