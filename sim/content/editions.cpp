#include "sim/content/editions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "sim/input/builtin.hpp"
#include "sim/input/edit.hpp"
#include "sim/input/text.hpp"

namespace respite::content {

using input::Node;

Edition EditionForm::parse(const Node& node) {
  return static_cast<Edition>(input::OneOf{{"2014", "2024"}}.parse(Node(input::to_string(node))));
}

Node EditionForm::schema(Edition /*edition*/, input::Fields& /*fields*/) {
  return Node::table({{"enum", Node::list({2014, 2024, "2014", "2024"})}});
}

Edition edition_of(const Node& table, Edition usual) {
  if (table.has("edition"))
    input::Problems().attempt({}, [&] { usual = EditionForm::parse(table["edition"]); });
  return usual;
}

std::string folder_of(std::string_view folder, Edition edition) {
  return edition == Edition::of_2014 ? std::string(folder) : fmt::format("{}/{}", year_of(edition), folder);
}

Node parse_content(const input::BuiltinFile& file) {
  Node changes = file.parse();
  const Node model = changes["as_in_2014"];
  if (model.is_nothing()) return changes;
  const std::string_view folder = input::split(file.path, '/').at(1);
  const input::BuiltinFile* const older =
      input::find_builtin(folder, model.is_text() ? model.text() : file.name);
  if (older == nullptr) model.refuse("something that 2014 has");
  Node document = older->parse();
  for (const Node& key : changes["drops"].items()) {
    if (!document.erase(key.text())) key.refuse("a key of the 2014 file");
  }
  changes.erase("as_in_2014");
  changes.erase("drops");
  input::merge(document, changes);
  return document;
}

const Node* find_content(std::string_view folder, std::string_view name, Edition edition) {
  const input::BuiltinFile* file = input::find_builtin(folder_of(folder, edition), name);
  if (file == nullptr) file = input::find_builtin(folder, name);
  if (file == nullptr) return nullptr;

  static std::mutex mutex;
  // Never freed, which would only delay the end of the program.
  static auto& parsed = *new std::map<std::string_view, Node>;
  const std::scoped_lock lock(mutex);
  const auto found = parsed.find(file->path);
  return found != parsed.end() ? &found->second
                               : &parsed.emplace(file->path, parse_content(*file)).first->second;
}

std::vector<std::string> content_names(std::string_view folder, Edition edition) {
  std::vector<std::string> names = input::builtin_names(folder);
  std::ranges::move(input::builtin_names(folder_of(folder, edition)), std::back_inserter(names));
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

}  // namespace respite::content
