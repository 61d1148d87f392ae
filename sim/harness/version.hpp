#pragma once

#include <string_view>

namespace respite::harness {

/// The program's version: "1.2.3".
std::string_view version();

/// What `respite bench --signature` prints: it changes whenever trials go differently.
std::string_view signature();

}  // namespace respite::harness
