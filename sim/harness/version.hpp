#pragma once

#include <string_view>

namespace respite::harness {

/// The program's version: "1.2.3".
std::string_view version();

}  // namespace respite::harness
