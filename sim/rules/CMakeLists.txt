find_package(Eigen3 REQUIRED NO_MODULE)

respite_library(rules PUBLIC respite::content PRIVATE respite::story respite::reports $<BUILD_INTERFACE:Eigen3::Eigen>)
