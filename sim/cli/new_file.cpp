#include "sim/cli/new_file.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "sim/input/problems.hpp"

namespace respite::cli {

void create_file(const std::string& path, std::string_view text) {
  std::FILE* const file = std::fopen(path.c_str(), "wx");
  if (file == nullptr && errno == EEXIST) {
    throw input::BadInput(input::Place(path), "already exists, and is left as it is; name another file");
  }
  if (file == nullptr) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
  const bool written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  if (std::fclose(file) == 0 && written) return;
  const int cause = errno;
  std::remove(path.c_str());
  throw std::system_error(cause, std::generic_category(), "cannot write " + path);
}

}  // namespace respite::cli
