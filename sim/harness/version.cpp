#include "sim/harness/version.hpp"

namespace respite::harness {

std::string_view version() { return RESPITE_VERSION; }

}  // namespace respite::harness
