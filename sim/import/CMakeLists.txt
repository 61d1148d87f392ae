find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS regex)

respite_library(import PUBLIC respite::input PRIVATE respite::content respite::reports Boost::regex fmt::fmt)
