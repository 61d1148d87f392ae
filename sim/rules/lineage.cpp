#include "sim/rules/lineage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace respite::rules {

Lineage::Step::Step(Lineage& lineage, const input::Node& document, const input::Node& name)
    : lineage_(lineage) {
  std::error_code ignored;
  const std::string identity = std::filesystem::weakly_canonical(document.place().file(), ignored).string();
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
