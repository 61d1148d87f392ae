find_package(TBB CONFIG REQUIRED)

respite_library(
  harness
  PUBLIC respite::stats respite::input respite::reports
  PRIVATE TBB::tbb fmt::fmt)
