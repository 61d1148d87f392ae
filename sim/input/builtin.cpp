#include "sim/input/builtin.hpp"

#include <algorithm>
#include <filesystem>

#include "sim/input/builtin_index.hpp"
#include "sim/input/file_source.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/packing.hpp"
#include "sim/input/text.hpp"

namespace respite::input {
namespace {

/// The first file that `wanted` accepts, of those whose paths begin with `start`.
const BuiltinFile* search(std::string_view start, const auto& wanted) {
  const auto start_of = [&](const BuiltinFile& file) { return file.path.substr(0, start.size()); };
  for (const BuiltinFile& file : std::ranges::equal_range(builtin_index(), start, {}, start_of)) {
    if (wanted(file)) return &file;
  }
  return nullptr;
}

std::string start_of_paths_in(std::string_view folder) {
  return folder.empty() ? "" : std::string(folder) + '/';
}

}  // namespace

Node BuiltinFile::parse() const { return unpack(packed, Place("built-in " + std::string(path))); }

std::vector<BuiltinFile> builtin_files(std::string_view folder) {
  std::vector<BuiltinFile> files;
  search(start_of_paths_in(folder), [&](const BuiltinFile& file) {
    files.push_back(file);
    return false;
  });
  return files;
}

std::vector<std::string> builtin_names(std::string_view folder) {
  std::vector<std::string> names;
  for (const BuiltinFile& file : builtin_files(folder)) names.emplace_back(file.name);
  return names;
}

const BuiltinFile* find_builtin(std::string_view folder, std::string_view name) {
  const Initials wanted = initials_of(name);
  return search(start_of_paths_in(folder), [&](const BuiltinFile& file) {
    return (initials_of(file.name) & wanted) != 0 && same_name(file.name, name);
  });
}

const BuiltinFile* find_builtin(std::string_view path) {
  return search(path, [&](const BuiltinFile& file) { return file.path == path; });
}

Node load_document(std::string_view folder, std::string_view name_or_path, std::string_view what,
                   const Place& beside) {
  if (const BuiltinFile* const builtin = find_builtin(folder, name_or_path)) return builtin->parse();
  const std::string path = path_beside(beside, name_or_path);
  const std::error_code absent = files().why_absent(path);
  if (!absent) return read_document(path);
  if (name_or_path.find_first_of("./") < name_or_path.size() - 1) {
    // At the line that names the file, since that is where the slip is.
    throw BadInput(beside, path + ": cannot be read: " + absent.message());
  }
  Problem problem = unknown(what, name_or_path, builtin_names(folder), beside);
  if (files().is_file(path + ".toml")) problem.suggestion = std::string(name_or_path) + ".toml";
  throw BadInput(std::move(problem));
}

std::string path_beside(const Place& place, std::string_view path) {
  const std::filesystem::path file(place.file());
  return files().is_file(file.string()) ? (file.parent_path() / path).string() : std::string(path);
}

}  // namespace respite::input
