#include "sim/harness/checksum.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <system_error>

namespace respite::harness {
namespace {

constexpr std::size_t kDigits = 8;
constexpr std::string_view kLead = kBlankSeal.substr(0, kBlankSeal.size() - kDigits);
constexpr std::size_t kChunk = 1 << 16;

void add(uLong& sum, std::string_view bytes) {
  sum = crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

void add(uLong& sum, std::istream& file, std::uintmax_t most) {
  std::string chunk(kChunk, '\0');
  while (file && most > 0) {
    file.read(chunk.data(), static_cast<std::streamsize>(std::min<std::uintmax_t>(most, kChunk)));
    const auto count = static_cast<std::size_t>(file.gcount());
    add(sum, std::string_view(chunk).substr(0, count));
    most -= count;
  }
}

std::string digits_of(uLong sum) { return fmt::format("{:08x}", sum); }

}  // namespace

std::string checksum_of(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  uLong sum = 0;
  add(sum, stream, std::numeric_limits<std::uintmax_t>::max());
  return digits_of(sum);
}

std::string checksum_of_text(std::string_view text) {
  uLong sum = 0;
  add(sum, text);
  return digits_of(sum);
}

std::string sealed(std::string text) {
  text.replace(text.rfind(kBlankSeal) + kLead.size(), kDigits, checksum_of_text(text));
  return text;
}

std::string sealed_report(std::string text) {
  constexpr std::string_view kEndOfPage = "</html>\n";
  text.insert(text.size() - (text.ends_with(kEndOfPage) ? kEndOfPage.size() : 0),
              fmt::format("\n<!-- {}{}\n", kBlankSeal, kEndOfReportSeal));
  return sealed(std::move(text));
}

bool is_sealed(const std::filesystem::path& file, std::string_view followed_by) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) return false;
  std::string tail(std::min<std::uintmax_t>(size, 2 * kBlankSeal.size()), '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(-std::ssize(tail), std::ios::end).read(tail.data(), std::ssize(tail));
  const std::size_t seal = tail.rfind(kLead);
  if (seal == std::string::npos || tail.find(followed_by, seal) == std::string::npos) return false;

  const std::string claimed = tail.substr(seal + kLead.size(), kDigits);
  uLong sum = 0;
  add(sum, stream.seekg(0), size - tail.size());
  add(sum, tail.replace(seal, kBlankSeal.size(), kBlankSeal));
  return digits_of(sum) == claimed;
}

}  // namespace respite::harness
