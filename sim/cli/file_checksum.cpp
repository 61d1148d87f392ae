#include "sim/cli/file_checksum.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <system_error>

#include "sim/api/checksum.hpp"

namespace respite::cli {
namespace {

using api::kBlankSeal;

constexpr std::size_t kChunk = 1 << 14;

void add(api::Checksum& sum, std::istream& file, std::uintmax_t most) {
  std::string chunk(kChunk, '\0');
  while (file && most > 0) {
    file.read(chunk.data(), static_cast<std::streamsize>(std::min<std::uintmax_t>(most, kChunk)));
    const auto count = static_cast<std::size_t>(file.gcount());
    sum.add(std::string_view(chunk).substr(0, count));
    most -= count;
  }
}

}  // namespace

std::string checksum_of(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  api::Checksum sum;
  add(sum, stream, std::numeric_limits<std::uintmax_t>::max());
  return sum.digits();
}

bool is_sealed(const std::filesystem::path& file, std::string_view followed_by) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) return false;
  std::string tail(std::min<std::uintmax_t>(size, 2 * kBlankSeal.size()), '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(-std::ssize(tail), std::ios::end).read(tail.data(), std::ssize(tail));
  const std::size_t seal = tail.rfind(api::kSealLead);
  if (seal == std::string::npos || tail.find(followed_by, seal) == std::string::npos) return false;

  const std::string claimed = tail.substr(seal + api::kSealLead.size(), api::kChecksumDigits);
  api::Checksum sum;
  add(sum, stream.seekg(0), size - tail.size());
  sum.add(tail.replace(seal, kBlankSeal.size(), kBlankSeal));
  return sum.digits() == claimed;
}

}  // namespace respite::cli
