# A project of its own that uses Respite as a library.
cmake_minimum_required(VERSION 3.22)
project(death_rates LANGUAGES CXX)

set(RESPITE_GIT_URL "" CACHE STRING "Fetch Respite from here, in place of an installed one")
if(RESPITE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(respite GIT_REPOSITORY ${RESPITE_GIT_URL} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(respite)
elseif(NOT TARGET respite::harness)
  find_package(respite 0.1 REQUIRED)
endif()

add_executable(death_rates death_rates.cpp)
target_link_libraries(death_rates PRIVATE respite::harness)
target_compile_features(death_rates PRIVATE cxx_std_20)
