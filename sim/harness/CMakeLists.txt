find_package(TBB CONFIG REQUIRED)

respite_library(
  harness
  PUBLIC respite::stats respite::expedition respite::reports
  PRIVATE TBB::tbb fmt::fmt)

# Working the signature out would take as long as a run, so records carry the one that the tests pin.
set(signature_file ${PROJECT_SOURCE_DIR}/tests/sim/speed/signature.txt)
file(STRINGS ${signature_file} signature LIMIT_COUNT 1)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${signature_file})
set_property(SOURCE version.cpp PROPERTY COMPILE_DEFINITIONS RESPITE_VERSION="${PROJECT_VERSION}"
                                         RESPITE_SIGNATURE="${signature}")
