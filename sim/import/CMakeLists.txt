find_package(Boost 1.74 CONFIG REQUIRED)
# The shared library would load ICU, which we do not use, at the start of every command.
find_library(BOOST_REGEX_LIBRARY NAMES libboost_regex.a boost_regex REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
find_path(GUMBO_INCLUDE_DIR gumbo.h REQUIRED)
find_library(GUMBO_LIBRARY gumbo REQUIRED)

respite_library(
  import
  PUBLIC respite::input
  PRIVATE respite::content respite::reports $<BUILD_INTERFACE:Boost::headers> ${BOOST_REGEX_LIBRARY} fmt::fmt yaml-cpp
          ${GUMBO_LIBRARY})
target_include_directories(respite_import SYSTEM PRIVATE ${GUMBO_INCLUDE_DIR})
