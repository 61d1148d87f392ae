find_package(Boost 1.74 REQUIRED CONFIG)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

respite_library(
  input
  OPTIMISE 2
  PUBLIC respite::engine
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          respite::text tomlplusplus::tomlplusplus ${UTF8PROC_LIBRARY})
target_include_directories(respite_input SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})

include(${PROJECT_SOURCE_DIR}/cmake/EmbedData.cmake)
respite_embed_data(respite_input ${PROJECT_SOURCE_DIR}/data fmt::fmt tomlplusplus::tomlplusplus ${UTF8PROC_LIBRARY})
target_include_directories(respite_toml_reader SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
respite_compile_options(respite_embedder)
