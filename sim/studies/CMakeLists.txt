find_package(Eigen3 3.4...5 CONFIG REQUIRED)

respite_library(
  studies
  PUBLIC respite::harness
  PRIVATE Eigen3::Eigen fmt::fmt)
