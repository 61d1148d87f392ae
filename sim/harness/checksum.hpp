// How Respite knows a file for its own, and unchanged since.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace respite::harness {

/// Stands in a text for the checksum of that same text, until `sealed` fills it in.
inline constexpr std::string_view kBlankSeal = "respite-checksum-00000000";

/// What follows the seal of a report, and not that of a record.
inline constexpr std::string_view kEndOfReportSeal = " -->";

/// Eight hexadecimal digits. It shows up an edit, and is no defence against forgery.
std::string checksum_of(const std::filesystem::path& file);
std::string checksum_of_text(std::string_view text);

/// Fills in the last `kBlankSeal`, which the text must have.
std::string sealed(std::string text);

/// A report in any format, with its seal as a comment at the end.
std::string sealed_report(std::string text);

/// Whether the file holds what `sealed` gave, to the byte, with the seal `followed_by` that.
bool is_sealed(const std::filesystem::path& file, std::string_view followed_by = {});

}  // namespace respite::harness
