#include "sim/harness/version.hpp"

namespace respite::harness {

std::string_view version() { return RESPITE_VERSION; }

std::string_view signature() { return RESPITE_SIGNATURE; }

}  // namespace respite::harness
