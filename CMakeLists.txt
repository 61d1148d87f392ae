cmake_minimum_required(VERSION 3.22)
project(
  respite
  VERSION 0.1.0
  DESCRIPTION "Monte Carlo balance simulator for fifth-edition resting rules"
  LANGUAGES CXX)

option(RESPITE_TESTS "Build the tests" OFF)
option(RESPITE_BENCHMARKS "Build the benchmarks" OFF)
option(RESPITE_FUZZ "Build the fuzz targets; needs Clang" OFF)
option(RESPITE_TRAIN "In a GCC release build, optimise the engine by profile" ${PROJECT_IS_TOP_LEVEL})
option(RESPITE_WARNINGS_AS_ERRORS "Stop the build at any compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
include(cmake/Sanitize.cmake)
include(cmake/Targets.cmake)
if(EMSCRIPTEN)
  include(cmake/Web.cmake)
  return()
endif()
include(cmake/Train.cmake)

find_package(fmt REQUIRED)

add_subdirectory(engine)
add_subdirectory(text)
add_subdirectory(reports)
add_subdirectory(sim)

if(RESPITE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples/library)
  add_test(NAME example COMMAND death_rates)
  set_tests_properties(example PROPERTIES PASS_REGULAR_EXPRESSION "level 5: [-+]0\\.[0-9]+")
endif()
if(RESPITE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(RESPITE_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
