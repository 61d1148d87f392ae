// embedder FOLDER OUTPUT: a step of the build. Writes the source of `builtin_index`, which holds each TOML
// file below FOLDER as text and already parsed.
#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "sim/input/formats.hpp"
#include "sim/input/packing.hpp"

namespace {

namespace fs = std::filesystem;
namespace input = respite::input;

/// One part of every file, end to end, so that a run touches few pages of memory.
class Column {
 public:
  explicit Column(std::string_view name) : name_(name) {}

  /// Returns the source of a view of the bytes.
  std::string add(std::string_view bytes) {
    literal_ += "\n\"";
    for (const unsigned char byte : bytes) {
      const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
      literal_ += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
    }
    literal_ += '"';
    size_ += bytes.size();
    return fmt::format("{{&{}[{}], {}}}", name_, size_ - bytes.size(), bytes.size());
  }

  [[nodiscard]] std::string source() const {
    return fmt::format("constexpr char {}[] ={};\n", name_, literal_);
  }

 private:
  std::string_view name_;
  std::string literal_;
  std::size_t size_ = 0;
};

std::string index_of(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
    if (path.extension() == ".toml") names.insert(path.lexically_relative(folder).generic_string());
  }
  Column paths("kBuiltinPaths");
  Column texts("kBuiltinTexts");
  Column documents("kBuiltinDocuments");
  std::string files;
  for (const std::string& name : names) {
    const std::string text = (std::ostringstream() << std::ifstream(folder / name).rdbuf()).str();
    const input::Node document = input::parse_toml(text, (folder / name).string());
    files += fmt::format("{{{}, {}, {}, {}}},\n", paths.add(name), paths.add(fs::path(name).stem().string()),
                         texts.add(text), documents.add(pack(document)));
  }
  return fmt::format(R"(#include "sim/input/builtin_index.hpp"
namespace respite::input {{
{}{}{}constexpr BuiltinFile kBuiltinFiles[] = {{
{}}};
std::span<const BuiltinFile> builtin_index() {{ return kBuiltinFiles; }}
}}
)",
                     paths.source(), texts.source(), documents.source(), files);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: embedder FOLDER OUTPUT");
  const std::string source = index_of(argv[1]);
  if (!(std::ofstream(argv[2]) << source << std::flush)) throw std::runtime_error("cannot write the index");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
