find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS regex)
find_package(yaml-cpp CONFIG REQUIRED)
find_path(GUMBO_INCLUDE_DIR gumbo.h REQUIRED)
find_library(GUMBO_LIBRARY gumbo REQUIRED)

respite_library(import PUBLIC respite::input PRIVATE respite::content respite::reports Boost::regex fmt::fmt
                                                     yaml-cpp ${GUMBO_LIBRARY})
target_include_directories(respite_import SYSTEM PRIVATE ${GUMBO_INCLUDE_DIR})
