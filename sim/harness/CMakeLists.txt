find_package(TBB CONFIG REQUIRED)

respite_library(
  harness
  PUBLIC respite::stats respite::expedition respite::reports
  PRIVATE TBB::tbb fmt::fmt)
set_property(SOURCE version.cpp PROPERTY COMPILE_DEFINITIONS RESPITE_VERSION="${PROJECT_VERSION}")
