#include <algorithm>
#include <memory>
#include <system_error>
#include <utility>

#include <fmt/core.h>
#include <utf8proc.h>

#include "sim/input/file_log.hpp"
#include "sim/input/file_source.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::input {
namespace {

thread_local FileLog::Notes* open_log = nullptr;

std::string read_bytes(const std::string& path) {
  const std::size_t room =
      kMaxBytesInAll - (open_log != nullptr ? std::min(open_log->bytes, kMaxBytesInAll) : 0);
  std::string bytes;
  try {
    bytes = files().read(path, std::min(room, kMaxFileBytes) + 1);
  } catch (const std::system_error& error) {
    throw BadInput(Place(path), "cannot be read: " + error.code().message());
  }
  if (open_log != nullptr) {
    open_log->paths.push_back(path);
    open_log->bytes += bytes.size();
  }
  if (bytes.size() > room) {
    throw BadInput(fmt::format("the files that are read come to more than the limit of {} MiB in all",
                               kMaxBytesInAll >> 20U));
  }
  if (bytes.size() > kMaxFileBytes)
    throw BadInput(Place(path), fmt::format("larger than the limit of {} MiB", kMaxFileBytes >> 20U));
  return bytes;
}

}  // namespace

FileLog::FileLog() : notes_(std::make_unique<Notes>()), outer_(std::exchange(open_log, notes_.get())) {}

FileLog::~FileLog() { open_log = outer_; }

void require_utf8(std::string_view text, const Place& place) {
  for (std::size_t at = 0; at < text.size();) {
    utf8proc_int32_t letter = 0;
    const std::string_view rest = text.substr(at);
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()), std::ssize(rest), &letter);
    if (length <= 0 || letter == 0) {
      const auto line = place.line() > 0 ? place.line() + std::ranges::count(text.substr(0, at), '\n') : 0;
      throw BadInput(place.at_line(static_cast<int>(line)),
                     "not UTF-8 text; save it with the encoding UTF-8");
    }
    at += length;
  }
}

std::string read_file(const std::string& path) {
  const std::string bytes = read_bytes(path);
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = bytes.starts_with("\uFEFF") ? 3 : 0; i < bytes.size(); ++i) {
    if (bytes[i] == '\r' && bytes[i + 1] == '\n') continue;
    text += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  require_utf8(text, Place(path, 1));
  return text;
}

Node read_document(const std::string& path) {
  const std::string text = read_file(path);
  return fold(path).ends_with(".json") ? parse_json(text, path) : parse_toml(text, path);
}

}  // namespace respite::input
