# respite_embed_data(TARGET FOLDER)
# Compiles FOLDER/*/**.toml into TARGET, as one source for each subfolder, behind sim/input/builtin_index.hpp.
function(respite_embed_data target root)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.toml)
  list(TRANSFORM paths REPLACE "/.*" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedFolder.cmake)
  set(declarations "")
  set(calls "")
  foreach(folder IN LISTS folders)
    string(MAKE_C_IDENTIFIER "builtin_${folder}_files" symbol)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/data/${symbol}.cpp)
    set(files ${paths})
    list(FILTER files INCLUDE REGEX "^${folder}/")
    # Naming the files in the command makes it run again when one is removed.
    list(JOIN files "," names)
    list(TRANSFORM files PREPEND ${root}/)
    add_custom_command(
      OUTPUT ${source}
      COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DPATHS=${names} -DSYMBOL=${symbol} -DOUTPUT=${source} -P ${script}
      DEPENDS ${files} ${script}
      COMMENT "Embedding data/${folder}"
      VERBATIM)
    target_sources(${target} PRIVATE ${source})
    string(APPEND declarations "std::span<const BuiltinFile> ${symbol}();\n")
    string(APPEND calls "${symbol}(), ")
  endforeach()

  list(LENGTH folders count)
  set(index ${CMAKE_CURRENT_BINARY_DIR}/data/builtin_index.cpp)
  file(CONFIGURE OUTPUT ${index} @ONLY CONTENT [[
#include "sim/input/builtin_index.hpp"
#include <array>
namespace respite::input {
@declarations@
std::span<const std::span<const BuiltinFile>> builtin_index() {
  static const std::array<std::span<const BuiltinFile>, @count@> folders{@calls@};
  return folders;
}
}
]])
  target_sources(${target} PRIVATE ${index})
endfunction()
