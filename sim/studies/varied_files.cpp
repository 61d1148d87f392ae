#include "sim/studies/varied_files.hpp"

#include <algorithm>
#include <utility>

#include "sim/input/file_log.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/scenario/gather.hpp"
#include "sim/scenario/sharing.hpp"

namespace respite::studies {
namespace {

using input::Node;
using scenario::Documents;

/// In memory, a document takes many times the room of its text.
constexpr std::size_t kMostBytesHeld = std::size_t{4} << 20U;

/// The entries that `after` has at the ends of its lists, and `before` has not.
Node additions(const Node& before, const Node& after) {
  Node lists = Node::table();
  for (const std::string& key : scenario::kIncludedLists) {
    const std::vector<Node>& entries = after[key].items();
    const std::ptrdiff_t known = std::ssize(before[key].items());
    if (known < std::ssize(entries)) lists.set(key, Node::list({entries.begin() + known, entries.end()}));
  }
  return lists;
}

/// Paths and values that do the same and name no file, or none. What a file defines is always under
/// `include`.
Node contents_of(const input::Edit& edit, Documents documents) {
  if (input::canonical(edit.path).ends_with("-from"))
    return Node::table({{edit.path, rules::load_rule_set(edit.value.text())}});
  // Members with no level of their own are to get it in each cell, and not here.
  const bool of_party = input::same_name(edit.path, "party");
  if (of_party) documents.scenario.erase("party");
  const Documents changed = edited(documents, {edit});
  if (changed.unread.size() > documents.unread.size()) return Node::table();

  Node value = scenario::value_at(changed, edit.path);
  if (value.is_nothing() || (!of_party && input::find_name(edit.path, scenario::kIncludedLists)))
    value = Node::list();
  Node contents = Node::table({{edit.path, value}});
  scenario::apply(documents, {edit.path, value});
  if (const Node added = additions(documents.scenario, changed.scenario); !added.members().empty())
    scenario::apply(documents, {"include", contents.set("include", added)});
  return documents == changed ? contents : Node::table();
}

}  // namespace

VariedFiles copy_in_files(std::vector<Axis>& axes, const Documents& documents) {
  VariedFiles files;
  std::size_t room = kMostBytesHeld;
  for (Axis& axis : axes) {
    for (std::size_t i = 0; i < axis.values.size(); ++i) {
      if (axis.values[i].is_number()) continue;
      const input::FileLog log;
      Node contents;
      // What is wrong with a value comes to light in its cells.
      input::Problems().attempt({}, [&] {
        edited(documents, axis.edits(i));
        if (!log.paths().empty()) contents = contents_of({axis.key, axis.values[i]}, documents);
      });
      std::ranges::copy(log.paths(), std::back_inserter(files.read));
      const std::size_t bytes = contents.members().empty() ? 0 : to_string(contents).size();
      if (bytes == 0 || bytes > room) {
        files.any_still_needed = files.any_still_needed || !log.paths().empty();
      } else {
        room -= bytes;
        axis.contents.resize(axis.values.size(), Node::table());
        axis.contents[i] = std::move(contents);
      }
    }
  }
  return files;
}

std::vector<Axis> shareable(std::vector<Axis> axes, const Documents& documents, scenario::Parts parts) {
  for (Axis& axis : axes) {
    std::vector<Node> contents = std::exchange(axis.contents, {});
    if (contents.empty()) continue;
    // Anything else in a cell may name what these files define.
    const std::string around = scenario::words_in(Node::list({documents.scenario, to_node(axes)}));
    for (Node& own : contents) {
      Node* const lists = own.find("include");
      if (lists == nullptr) continue;
      parts.varied =
          around + (input::same_name(axis.key, "include") ? "" : scenario::words_in(own[axis.key]));
      scenario::sift(*lists, parts, axis.key);
    }
    axis.contents = std::move(contents);
  }
  return axes;
}

}  // namespace respite::studies
