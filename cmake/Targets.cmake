# The language level and warnings of every target that is ours.
function(respite_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-add would make a seed give different fights on different processors.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                                           -ffp-contract=off $<$<BOOL:${RESPITE_WARNINGS_AS_ERRORS}>:-Werror>)
  # Clang 19 blames us for what libstdc++ uses inside std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # GCC's optimiser raises false alarms inside std::string and std::optional (its bugs 105329 and 80635).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE
                           "$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:-Wno-restrict;-Wno-maybe-uninitialized>")
  endif()
endfunction()

# respite_library(NAME [OPTIMISE level] [PUBLIC libraries...] [PRIVATE libraries...])
# Makes respite::NAME from the sources below the current folder, except a main.cpp. Most of the code runs once for a
# command, so the level is 1 unless it is given.
function(respite_library name)
  cmake_parse_arguments(PARSE_ARGV 1 link "" OPTIMISE "PUBLIC;PRIVATE")
  if(NOT link_OPTIMISE)
    set(link_OPTIMISE 1)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(respite_${name} STATIC ${sources})
  add_library(respite::${name} ALIAS respite_${name})
  set_target_properties(respite_${name} PROPERTIES EXPORT_NAME ${name} RESPITE_BEFORE_TRAINING ON)
  target_include_directories(respite_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                                    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/respite>)
  respite_allow_twins(link_PUBLIC)
  respite_allow_twins(link_PRIVATE)
  target_link_libraries(respite_${name} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE})
  respite_compile_options(respite_${name})
  target_compile_options(respite_${name} PRIVATE $<$<CONFIG:Release>:-O${link_OPTIMISE}>)
  # One translation unit compiles in a third of the time, and lets the compiler inline across files.
  if(CMAKE_BUILD_TYPE MATCHES "^(Rel|Sanitize)")
    set_target_properties(respite_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  set_property(GLOBAL APPEND PROPERTY RESPITE_LIBRARIES ${name})
  if(name IN_LIST RESPITE_TRAINED)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL respite_add_twin respite_${name})")
  endif()
endfunction()

# Every test file would read these again. The lint compiles each file alone, and so still finds a missing include.
function(respite_precompile_for_tests target)
  if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    return()
  endif()
  if(NOT TARGET test_headers)
    file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
    add_library(test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/test_headers.cpp)
    respite_compile_options(test_headers)
    target_link_libraries(test_headers PRIVATE fmt::fmt)
    target_precompile_headers(
      test_headers PRIVATE <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory> <optional> <ranges>
      <set> <span> <string> <variant> <vector> <fmt/format.h> <fmt/ranges.h> ${PROJECT_SOURCE_DIR}/tests/support/catch.hpp)
  endif()
  target_precompile_headers(${target} REUSE_FROM test_headers)
endfunction()

# Working the signature out would take as long as a run, so records carry the one that the tests pin.
function(respite_stamp_version source)
  set(signature_file ${PROJECT_SOURCE_DIR}/tests/sim/speed/signature.txt)
  file(STRINGS ${signature_file} signature LIMIT_COUNT 1)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${signature_file})
  set_property(SOURCE ${source} PROPERTY COMPILE_DEFINITIONS RESPITE_VERSION="${PROJECT_VERSION}"
                                         RESPITE_SIGNATURE="${signature}")
endfunction()
