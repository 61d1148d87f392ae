# So that the native compilers and clang-tidy see the one source that only WebAssembly links.
add_library(workbench_door OBJECT ${PROJECT_SOURCE_DIR}/workbench/wasm/door.cpp)
target_link_libraries(workbench_door PRIVATE respite::desk)
respite_compile_options(workbench_door)
