find_package(TBB CONFIG REQUIRED)

respite_library(
  harness
  OPTIMISE 3
  PUBLIC respite::stats respite::expedition respite::reports
  PRIVATE TBB::tbb fmt::fmt)

respite_stamp_version(version.cpp)
