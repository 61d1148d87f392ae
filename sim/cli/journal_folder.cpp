#include "sim/cli/journal_folder.hpp"

#include "sim/cli/draft.hpp"
#include "sim/input/problems.hpp"

namespace respite::cli {

namespace fs = std::filesystem;

void JournalFolder::read(const std::string& name, const std::function<void(std::string_view)>& take) {
  const fs::path path = path_of(name);
  std::error_code ignored;
  const fs::file_status found = fs::symlink_status(path, ignored);
  if (fs::exists(found) && !fs::is_regular_file(found))
    throw input::BadInput(input::Place(path.string()), "is not a file that Respite wrote; move it away");
  used_.try_emplace(name);
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) take(line);
}

void JournalFolder::append(const std::string& name, std::string_view text) {
  const fs::path path = path_of(name);
  std::ofstream& file = used_[name];
  if (!file.is_open()) {
    fs::create_directories(folder_);
    file.open(path, std::ios::app);
  }
  if (!(file << text << std::flush)) cannot_write(path);
}

void JournalFolder::forget() {
  for (const auto& [name, file] : used_) fs::remove(path_of(name));
  used_.clear();
}

fs::path JournalFolder::path_of(const std::string& name) const {
  return folder_ / ("." + name + ".unfinished");
}

}  // namespace respite::cli
