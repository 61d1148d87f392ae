# No version: Eigen 3.4 refuses a range that reaches 5, and Eigen 5 refuses a bare 3.4.
find_package(Eigen3 CONFIG REQUIRED)

respite_library(
  studies
  PUBLIC respite::harness
  PRIVATE respite::story Eigen3::Eigen fmt::fmt)
