find_package(Boost 1.74 CONFIG REQUIRED)

respite_library(stats PRIVATE Boost::headers)
