# Run by EmbedData.cmake: writes OUTPUT, in which SYMBOL() returns the files PATHS (comma-separated) of ROOT.
string(REPLACE "," ";" paths "${PATHS}")
set(entries "")
foreach(path IN LISTS paths)
  file(READ "${ROOT}/${path}" text)
  string(APPEND entries "{\"${path}\"sv, R\"end_of_file(${text})end_of_file\"sv},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"sim/input/builtin_index.hpp\"
namespace respite::input {
using namespace std::string_view_literals;
std::span<const BuiltinFile> ${SYMBOL}() {
  static constexpr BuiltinFile kFiles[] = {\n${entries}};
  return kFiles;
}
}
")
