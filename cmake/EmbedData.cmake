# respite_embed_data(TARGET FOLDER LIBRARY...)
# Compiles FOLDER/**.toml into TARGET, behind sim/input/builtin_index.hpp. The files are parsed during the build, by a
# program made of our TOML reader and the libraries.
function(respite_embed_data target root)
  set(input ${PROJECT_SOURCE_DIR}/sim/input)
  set(sources doubts node packing problems text toml_layout toml_reader toml_writer)
  list(TRANSFORM sources REPLACE ".+" "${input}/\\0.cpp")
  add_library(respite_toml_reader OBJECT ${sources} ${PROJECT_SOURCE_DIR}/text/characters.cpp)
  set_target_properties(respite_toml_reader PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(respite_toml_reader PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_features(respite_toml_reader PUBLIC cxx_std_20)
  # It runs for a moment, so optimising it would only slow the build.
  target_compile_options(respite_toml_reader PUBLIC -O0)
  target_link_libraries(respite_toml_reader PUBLIC ${ARGN})
  add_executable(respite_embedder ${input}/embedder/main.cpp)
  target_link_libraries(respite_embedder PRIVATE respite_toml_reader)

  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/*.toml)
  # This changes when a file is removed.
  file(CONFIGURE OUTPUT builtin_files.txt CONTENT "${files}")
  set(index ${CMAKE_CURRENT_BINARY_DIR}/builtin_index.cpp)
  add_custom_command(
    OUTPUT ${index}
    COMMAND respite_embedder ${root} ${index}
    DEPENDS respite_embedder ${files} ${CMAKE_CURRENT_BINARY_DIR}/builtin_files.txt
    COMMENT "Embedding data/"
    VERBATIM)
  target_sources(${target} PRIVATE ${index})
  set_source_files_properties(${index} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
