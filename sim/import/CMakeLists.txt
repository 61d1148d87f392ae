find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS regex)

respite_library(import PUBLIC respite::input PRIVATE respite::reports Boost::regex fmt::fmt)
