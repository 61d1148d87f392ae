find_package(ZLIB REQUIRED)

respite_library(
  api
  PUBLIC respite::studies respite::input respite::reports
  PRIVATE respite::import respite::story ZLIB::ZLIB fmt::fmt)
