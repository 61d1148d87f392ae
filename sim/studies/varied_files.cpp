#include "sim/studies/varied_files.hpp"

#include <algorithm>

#include "sim/input/file_log.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/rule_set.hpp"

namespace respite::studies {
namespace {

using input::Node;
using scenario::Documents;

Documents edited(Documents documents, const input::Edit& edit) {
  scenario::apply(documents, edit);
  return documents;
}

/// A value that does the same and names no file, or a nothing.
Node contents_of(const input::Edit& edit, Documents documents) {
  if (input::canonical(edit.path).ends_with("-from")) return rules::load_rule_set(edit.value.text());
  // Members with no level of their own are to get it in each cell, and not here.
  if (input::same_name(edit.path, "party")) documents.scenario.erase("party");
  const Documents changed = edited(documents, edit);
  const Node contents = scenario::value_at(changed, edit.path);
  return edited(documents, {edit.path, contents}) == changed ? contents : Node();
}

}  // namespace

VariedFiles copy_in_files(std::vector<Axis>& axes, const Documents& documents) {
  VariedFiles files;
  for (Axis& axis : axes) {
    for (std::size_t i = 0; i < axis.values.size(); ++i) {
      const input::Edit edit{axis.key, axis.effective(i)};
      if (edit.value.is_number()) continue;
      const input::FileLog log;
      Node contents;
      // What is wrong with a value comes to light in its cells.
      input::Problems().attempt({}, [&] {
        edited(documents, edit);
        if (!log.paths().empty() && edit.value.is_text()) contents = contents_of(edit, documents);
      });
      std::ranges::copy(log.paths(), std::back_inserter(files.read));
      if (contents.is_nothing()) {
        files.any_still_needed = files.any_still_needed || !log.paths().empty();
      } else {
        if (axis.contents.is_nothing()) axis.contents = Node::table();
        axis.contents.members().push_back({edit.value.text(), std::move(contents)});
      }
    }
  }
  return files;
}

}  // namespace respite::studies
