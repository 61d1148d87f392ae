#include "sim/scenario/sharing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "sim/content/bestiary.hpp"
#include "sim/content/characters/grants.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::scenario {
namespace {

using content::GrantKind;
using input::Node;

std::string name_in(const Node& entry) { return input::canonical(to_string(entry["name"])); }

/// A monster that is never drawn, and that it is an error to fight.
Node outline_of(const Node& monster) {
  Node outline = Node::table({{"hostile", false}, {"left_out", Node::list()}});
  for (const std::string_view key : {"name", "hp", "ac", "challenge", "xp", "type"}) {
    if (monster.has(key)) outline.set(key, monster[key]);
  }
  outline.set_place(monster.place());
  return outline;
}

void add_words(const Node& node, std::string& text) {
  if (node.is_text() || node.is_number()) {
    for (const std::string& singular : input::singulars(to_string(node))) text += singular + '\n';
  }
  for (const Node& item : node.items()) add_words(item, text);
  for (const auto& [key, value] : node.members()) {
    add_words(key, text);
    add_words(value, text);
  }
}

class Sifter {
 public:
  Sifter(Node& scenario, const Parts& parts, std::string_view source)
      : scenario_(scenario), parts_(parts), source_(source) {}

  void run() {
    sift_monsters();
    // Each kind can be named by those before it, and by nothing after.
    sift("classes", [](const std::string& name) { return input::find_builtin("classes", name) != nullptr; },
         {});
    for (const GrantKind what :
         {GrantKind::race, GrantKind::background, GrantKind::subclass, GrantKind::item, GrantKind::feat})
      sift_grants(what);
    sift("spells", [](const std::string& name) { return content::find_spell(name, {}) != nullptr; }, {});
    // Dice are addressed by an ailment's position, so the others must keep theirs.
    sift(
        "ailments", [](const std::string& name) { return input::find_builtin("ailments", name) != nullptr; },
        Node::table());
  }

 private:
  [[nodiscard]] bool is_copied_in(const Node& entry) const {
    return entry.place().file() != scenario_.place().file();
  }

  /// Whether a study reaches into the list by position, as `monsters.2.hp` does.
  [[nodiscard]] bool is_counted(std::string_view list) const {
    const std::size_t at = parts_.varied.find(fmt::format("{}.", list));
    return at != std::string::npos && parts_.varied.find_first_of("123456789", at) == at + list.size() + 1;
  }

  /// Drops the entries that were copied in and are not `wanted`, or puts a `stand_in` in the place of each.
  void drop(std::string_view key, const auto& wanted, const Node& stand_in) {
    Node* const list = scenario_.find(key);
    if (list == nullptr) return;
    std::vector<Node> kept;
    for (Node& entry : list->items()) {
      if (!is_copied_in(entry) || wanted(entry)) {
        kept.push_back(std::move(entry));
      } else if (stand_in.is_table()) {
        kept.push_back(stand_in);
        kept.back().set("name", fmt::format("not recorded {} of {}", kept.size(), source_));
      }
    }
    list->items() = std::move(kept);
  }

  void sift_monsters() {
    const std::vector<std::string> builtin = content::Bestiary::names();
    const auto wanted = [&](Node& entry) {
      const std::string name = name_in(entry);
      if (parts_.met.contains(name)) return true;
      // One that is never met may still be named, or keep the bestiary's out of a draw. Its words are not
      // needed, nor are its deeds unless a study reaches into them.
      if (parts_.varied.find("monsters.") == std::string::npos) entry = outline_of(entry);
      if (entry.has("left_out")) entry.set("left_out", "not recorded");
      entry.erase("left_out_minor");
      return parts_.named.contains(name) || parts_.varied.find("monsters." + name) != std::string::npos ||
             (parts_.any_drawn && std::ranges::binary_search(builtin, content::Bestiary::usual_name(name)));
    };
    drop("monsters", wanted, is_counted("monsters") ? Node::table({{"hp", 1}, {"ac", 0}}) : Node());
  }

  [[nodiscard]] std::string words_outside(std::string_view key) const {
    std::string text = parts_.varied;
    for (const auto& [other, value] : scenario_.members()) {
      if (!input::same_name(other, key)) add_words(value, text);
    }
    return text;
  }

  /// These go by the telling words of their names, among which a kind may stand.
  void sift_grants(GrantKind what) {
    const std::string_view key = content::kGrantFolders[what];
    if (!scenario_.has(key)) return;
    std::string text = words_outside(key);
    std::erase(text, '\'');
    const auto is_there = [&](const std::string& word) { return text.find(word) != std::string::npos; };
    const auto is_needed = [&](const std::string& name) {
      return std::ranges::all_of(content::telling_words(what, name), is_there) ||
             content::is_built_in(what, name);
    };
    sift(key, is_needed, {});
  }

  /// Keeps those that anything else names, and those that take the place of a built-in one.
  void sift(std::string_view key, const auto& is_builtin, const Node& stand_in) {
    if (std::ranges::none_of(scenario_[key].items(), [&](const Node& entry) { return is_copied_in(entry); }))
      return;
    const std::string text = words_outside(key);
    const bool all = is_counted(key) && stand_in.is_nothing();
    const auto wanted = [&](const Node& entry) {
      return all || is_builtin(name_in(entry)) || text.find(name_in(entry)) != std::string::npos;
    };
    drop(key, wanted, stand_in);
  }

  Node& scenario_;
  const Parts& parts_;
  std::string_view source_;
};

}  // namespace

std::optional<Documents> shareable(const Documents& documents, const Parts& parts) {
  Documents shared = documents;
  // A trigger may name one of the scenario's ailments.
  Parts named = parts;
  for (const RuleSetDocument& each : documents.rule_sets) add_words(each.document["triggers"], named.varied);
  Sifter(shared.scenario, named, "the scenario").run();
  std::ranges::for_each(shared.unread, conceal);
  if (shared.unread.empty() && shared == documents) return std::nullopt;
  return shared;
}

void conceal(Unread& unread) {
  const input::Place& place = unread.problem.place;
  unread.problem.cause = fmt::format("the monster at line {} of {} could not be imported", place.line(),
                                     std::filesystem::path(place.file()).filename().string());
}

void sift(Node& lists, const Parts& parts, std::string_view source) { Sifter(lists, parts, source).run(); }

std::string words_in(const Node& node) {
  std::string text;
  add_words(node, text);
  return text;
}

}  // namespace respite::scenario
