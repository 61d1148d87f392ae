# The simulator as WebAssembly, for scripts/workbench, which fetches the libraries' sources and makes the page.
set(libraries ${PROJECT_BINARY_DIR}/libraries)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_C_FLAGS_RELEASE -DNDEBUG)
set(CMAKE_CXX_FLAGS_RELEASE -DNDEBUG)
enable_language(C)
add_compile_options(-fwasm-exceptions -ffp-contract=off)

# Libraries that are all headers are the system's own. They are linked in one by one, to keep out its C library.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name Eigen fast_float kainjow nlohmann Random123 toml++)
  find_file(${name}_FOLDER ${name} PATHS /usr/include /usr/include/eigen3 NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${name}_FOLDER} ${headers}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers} ${libraries}/boost/usr/include ${libraries}/fmtlib/include
                    ${libraries}/gumbo-parser/src ${libraries}/libcsv ${libraries}/utf8proc
                    ${libraries}/yaml-cpp/include ${libraries}/zlib)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(BOOST_REGEX_STANDALONE)

file(GLOB sources ${libraries}/gumbo-parser/src/*.c ${libraries}/yaml-cpp/src/*.cpp)
add_library(web_libraries STATIC ${sources} ${libraries}/fmtlib/src/format.cc ${libraries}/libcsv/libcsv.c
                                 ${libraries}/utf8proc/utf8proc.c ${libraries}/zlib/crc32.c)
target_compile_options(web_libraries PRIVATE -Oz -w "SHELL:-Xclang -fno-pch-timestamp")
target_precompile_headers(web_libraries PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${libraries}/yaml-cpp/include/yaml-cpp/yaml.h>")

# web_library(NAME OPTIMISATION FOLDER...)
function(web_library name optimisation)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} OBJECT ${sources})
  target_compile_options(${name} PRIVATE ${optimisation} -Wno-deprecated-declarations "SHELL:-Xclang -fno-pch-timestamp")
  target_precompile_headers(${name} PRIVATE workbench/wasm/prelude.hpp)
endfunction()

# Only what a trial runs is worth its size in speed. The rest is made small, which is also quickest to compile.
web_library(web_engine -O3 engine)
web_library(web_expedition -O3 sim/expedition)
set_target_properties(web_engine web_expedition PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
web_library(web_tallies -O2 sim/harness sim/stats)
web_library(web_rest -Oz text reports sim/story sim/input sim/content sim/rules sim/import sim/scenario sim/studies
            sim/speed sim/api sim/desk workbench/wasm)
# Every browser that can unpack the page has these.
target_compile_options(web_engine PRIVATE -msimd128)
target_compile_options(web_tallies PRIVATE -msimd128)
# A call costs more here than natively.
target_compile_options(web_engine PRIVATE "SHELL:-mllvm -inline-threshold=700")
# Random123 refuses processors that it does not know, and asks nothing of this one but a wide product.
target_compile_definitions(web_engine PRIVATE __riscv R123_USE_GNU_UINT128=1)

include(cmake/EmbedData.cmake)
add_library(web_data OBJECT ${PROJECT_BINARY_DIR}/assets.cpp)
respite_embed_data(web_data ${PROJECT_SOURCE_DIR}/data web_libraries)
# Node runs the embedder, on the real files.
set_target_properties(respite_embedder PROPERTIES SUFFIX .cjs)
target_link_options(respite_embedder PRIVATE -O1 -fwasm-exceptions -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
include(reports/page/embed.cmake)
respite_embed_page(${PROJECT_BINARY_DIR}/assets.cpp)
# The page lets a report run these scripts, and no others.
file(CONFIGURE OUTPUT report-scripts.txt CONTENT "@page_scripts@" @ONLY)
file(CONFIGURE OUTPUT emscripten-root.txt CONTENT "@EMSCRIPTEN_ROOT_PATH@" @ONLY)
respite_stamp_version(sim/harness/version.cpp)

set(imports ${PROJECT_SOURCE_DIR}/workbench/wasm/imports.js)
add_executable(simulator)
target_link_libraries(simulator PRIVATE web_engine web_expedition web_tallies web_rest web_data web_libraries)
set_target_properties(simulator PROPERTIES SUFFIX .mjs LINK_DEPENDS ${imports})
# Above -O1 the link needs a later Binaryen than conda-forge's. The stack is that of a native thread.
target_link_options(
  simulator PRIVATE -O1 -fwasm-exceptions --no-entry --js-library=${imports} -sENVIRONMENT=worker -sASSERTIONS=0
  -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sSTACK_SIZE=8MB
  -sEXPORTED_FUNCTIONS=_malloc,_free,_respite_ask,_respite_put_file,_respite_put_piece
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)
