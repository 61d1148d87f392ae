find_package(Boost 1.74 CONFIG REQUIRED)

respite_library(stats OPTIMISE 3 PRIVATE $<BUILD_INTERFACE:Boost::headers>)
