// How Respite knows a file for its own, and unchanged since.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace respite::api {

/// Stands in a text for the checksum of that same text, until `sealed` fills it in.
inline constexpr std::string_view kBlankSeal = "respite-checksum-00000000";
inline constexpr std::size_t kChecksumDigits = 8;
inline constexpr std::string_view kSealLead = kBlankSeal.substr(0, kBlankSeal.size() - kChecksumDigits);

/// What follows the seal of a report, and not that of a record.
inline constexpr std::string_view kEndOfReportSeal = " -->";

/// It shows up an edit, and is no defence against forgery.
class Checksum {
 public:
  void add(std::string_view bytes);
  /// In hexadecimal.
  [[nodiscard]] std::string digits() const;

 private:
  std::uint32_t sum_ = 0;
};

std::string checksum_of_text(std::string_view text);

/// Fills in the last `kBlankSeal`, which the text must have.
std::string sealed(std::string text);

/// A report in any format, with its seal as a comment at the end.
std::string sealed_report(std::string text);

}  // namespace respite::api
