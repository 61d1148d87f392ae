find_package(Eigen3 REQUIRED NO_MODULE)

respite_library(rules PUBLIC respite::input PRIVATE respite::reports $<BUILD_INTERFACE:Eigen3::Eigen>)
