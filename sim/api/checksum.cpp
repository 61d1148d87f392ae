#include "sim/api/checksum.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <utility>

namespace respite::api {

void Checksum::add(std::string_view bytes) {
  if (!bytes.empty()) sum_ = crc32_z(sum_, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string Checksum::digits() const { return fmt::format("{:08x}", sum_); }

std::string checksum_of_text(std::string_view text) {
  Checksum sum;
  sum.add(text);
  return sum.digits();
}

std::string sealed(std::string text) {
  text.replace(text.rfind(kBlankSeal) + kSealLead.size(), kChecksumDigits, checksum_of_text(text));
  return text;
}

std::string sealed_report(std::string text) {
  constexpr std::string_view kEndOfPage = "</html>\n";
  text.insert(text.size() - (text.ends_with(kEndOfPage) ? kEndOfPage.size() : 0),
              fmt::format("\n<!-- {}{}\n", kBlankSeal, kEndOfReportSeal));
  return sealed(std::move(text));
}

}  // namespace respite::api
