find_package(nlohmann_json REQUIRED)
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

respite_library(reports PUBLIC respite::text PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${LIBCSV_LIBRARY})
target_include_directories(respite_reports SYSTEM PRIVATE ${LIBCSV_INCLUDE_DIR} ${MUSTACHE_INCLUDE_DIR})

include(page/embed.cmake)
respite_embed_page(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_sources(respite_reports PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
# Link-time optimisation would part the assembler's labels from the functions that use them.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp PROPERTIES COMPILE_OPTIONS -fno-lto)
