respite_library(
  speed
  PUBLIC respite::harness
  PRIVATE fmt::fmt)
