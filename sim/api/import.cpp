#include "sim/api/import.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/import/import.hpp"
#include "sim/input/formats.hpp"

namespace respite::api {
namespace {

void append(importing::Imported more, input::Node& document, ImportedCreatures& all) {
  for (auto& [key, creatures] : more.document.members()) {
    if (!document.has(key)) document.set(key, input::Node::list());
    for (input::Node& creature : creatures.items()) document.find(key)->push_back(std::move(creature));
  }
  all.notes.insert(all.notes.end(), more.notes.begin(), more.notes.end());
  all.left_out.insert(all.left_out.end(), more.left_out.begin(), more.left_out.end());
}

}  // namespace

ImportedCreatures import_creatures(const std::vector<std::string>& files, const Host& host) {
  const input::ReadingFrom source(*host.files);
  ImportedCreatures all;
  input::Node document = input::Node::table();
  input::Problems problems;
  for (const std::string& path : files)
    problems.attempt(input::Place(path), [&] { append(importing::import_file(path), document, all); });
  problems.throw_if_any();

  for (const input::Problem& problem : all.left_out) all.toml += fmt::format("# {}\n", to_string(problem));
  all.toml += (all.toml.empty() ? "" : "\n") + input::to_toml(document);
  all.monsters = document["monsters"].items().size();
  all.party_members = document["party"].items().size();
  return all;
}

}  // namespace respite::api
