// Checksums of files on disk, which may be too large to hold.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace respite::cli {

std::string checksum_of(const std::filesystem::path& file);

/// Whether the file holds what `api::sealed` gave, to the byte, with the seal `followed_by` that.
bool is_sealed(const std::filesystem::path& file, std::string_view followed_by = {});

}  // namespace respite::cli
