#include "sim/rules/lineage.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/input/file_source.hpp"

namespace respite::rules {

Lineage::Step::Step(Lineage& lineage, const input::Node& document, const input::Node& name)
    : lineage_(lineage) {
  const std::string identity = input::files().identity(std::string(document.place().file()));
  auto again = std::ranges::find(lineage.open_, identity, &File::identity);
  if (again != lineage.open_.end()) {
    std::string cycle;
    for (; again != lineage.open_.end(); ++again) cycle += again->name + " -> ";
    throw input::BadInput(name.place(),
                          fmt::format("extends goes round in a cycle: {}{}", cycle, name.text()));
  }
  if (lineage.open_.size() == kMaxExtendsDepth || ++lineage.read_ > kMaxFilesExtended) {
    throw input::BadInput(name.place(),
                          fmt::format("extends goes more than {} files deep, or through more than {}",
                                      kMaxExtendsDepth, kMaxFilesExtended));
  }
  lineage.open_.push_back({identity, name.text()});
}

}  // namespace respite::rules
