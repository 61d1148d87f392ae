#include "sim/scenario/gather.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <span>

#include "engine/creature/profile.hpp"
#include "sim/content/characters/character.hpp"
#include "sim/content/editions.hpp"
#include "sim/import/import.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/file_source.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/setting.hpp"

namespace respite::scenario {
namespace {

using input::Node;

/// What `level` and `quality` may come to, once each member and stage has its copy.
constexpr std::size_t kMaxHandedDown = std::size_t{4} << 20U;

std::string path_of(const Node& name) { return input::path_beside(name.place(), name.text()); }

/// A built-in name in `folder` comes before a file's.
bool names_file(const Node& node, std::string_view folder) {
  if (!node.is_text() || input::find_builtin(folder, node.text()) != nullptr) return false;
  const std::string extension = input::fold(std::filesystem::path(node.text()).extension().string());
  return extension == ".toml" || extension == ".json" || input::files().is_file(path_of(node));
}

class Gatherer {
 public:
  Gatherer(Node& scenario, std::vector<Unread>& unread) : scenario_(scenario), unread_(unread) {}

  void run() {
    std::vector<std::string> lists = kIncludedLists;
    lists.insert(lists.end(), {"include", "stage"});
    for (const std::string& key : lists) {
      Node* const value = scenario_.find(key);
      if (value != nullptr && !value->is_list()) *value = placed_as(Node::list({*value}), *value);
    }
    for (const Node& entry : take("include"))
      attempt(entry, [&] { entry.is_table() ? add_lists(entry) : include(entry); });
    scenario_.erase("include");
    for (const Node& entry : take("monsters"))
      attempt(entry, [&] { entry.is_text() ? include(entry) : add("monsters", entry); });
    for (const Node& entry : take("party")) attempt(entry, [&] { add_members(entry); });
    if (std::ssize(scenario_["party"].items()) > kMaxPartySize) {
      problems_.add(scenario_["party"].place(),
                    fmt::format("a party may have at most {} members", kMaxPartySize));
      problems_.throw_if_any();
    }
    for (const std::string& key : std::span(kIncludedLists).subspan(2)) {
      each(key, [&](Node& entry) {
        if (entry.is_text()) entry = input::load_document(key, entry.text(), "file", entry.place());
      });
    }
    hand_down("level", "party");
    const auto has_its_own = [](const Node& stage) { return stage.has("quality"); };
    if (const Node& usual = scenario_["quality"];
        usual.is_table() && std::ranges::all_of(scenario_["stage"].items(), has_its_own))
      attempt(usual, [&] { rules::refuse_misspelt_setting(usual); });
    hand_down("quality", "stage");
    each("party", [&](Node& entry) { copy_in_files_of(entry); });
    for (const Node& own : classes_) add_class(own);
    each("stage", [](Node& stage) {
      copy_in_quality(&stage);
      copy_in_quality(stage.find("refuge"));
    });
    if (Node* const policy = scenario_.find("policy"); policy != nullptr && policy->is_text())
      *policy = placed_as(Node::table({{"preset", *policy}}), *policy);
    problems_.throw_if_any();
  }

 private:
  void attempt(const Node& at, const auto& work) { problems_.attempt(input::Place(at.place()), work); }

  void each(std::string_view key, const auto& change) {
    if (Node* const list = scenario_.find(key)) {
      for (Node& item : list->items()) attempt(item, [&] { change(item); });
    }
  }

  std::vector<Node> take(std::string_view key) {
    Node* const list = scenario_.find(key);
    return list != nullptr ? std::exchange(list->items(), {}) : std::vector<Node>{};
  }

  void add(std::string_view key, const Node& entry) {
    if (!scenario_.has(key)) scenario_.set(key, placed_as(Node::list(), entry));
    scenario_.find(key)->push_back(entry);
  }

  /// Several members may name one file, and in edits of their own.
  void add_class(const Node& own) {
    if (std::ranges::count(scenario_["classes"].items(), own) == 0) add("classes", own);
  }

  Node read(const std::string& path, bool as_party) {
    if (input::fold(path).ends_with(".toml")) return input::read_document(path);
    importing::Imported imported =
        importing::import_file(path, content::edition_of(scenario_, Edition::of_2014));
    // A row of a party's sheet may lack the very cells that would show it to be a member.
    const bool only_members = as_party || !imported.document.has("monsters");
    for (std::size_t i = 0; i < imported.missing.size(); ++i) {
      if (only_members || imported.missing[i].is_member) {
        problems_.add(imported.left_out[i]);
      } else {
        unread_.push_back({imported.missing[i].name, imported.left_out[i]});
      }
    }
    return std::move(imported.document);
  }

  void include(const Node& file, bool as_party = false) {
    const std::string path = path_of(file);
    const auto [entry, is_new] = included_.try_emplace(input::files().identity(path));
    Node& document = entry->second;
    if (is_new) document = read(path, as_party);
    // Members may have twins, up to the size of a party, but nothing else may.
    const bool may_repeat = document.members().size() == 1 && document.has("party") &&
                            std::ssize(scenario_["party"].items()) <= kMaxPartySize;
    if (!is_new && !may_repeat)
      throw input::BadInput(fmt::format("{} is included more than once", input::in_quotes(file.text())));
    if (document.has("as_in_2014")) {
      throw input::BadInput(
          document["as_in_2014"].place(),
          "as_in_2014 is for built-in files; copy the 2014 file, and make these changes in it");
    }
    // A file of our own is a single monster, as those of the bestiary are, or else holds lists.
    document.has("hp") ? add("monsters", document) : add_lists(document);
  }

  void add_lists(const Node& document) {
    for (const auto& [key, entries] : document.members()) {
      const auto list = input::find_name(key, kIncludedLists);
      if (!list)
        throw input::BadInput(
            input::unknown("list in an included file", key, kIncludedLists, entries.place()));
      for (const Node& item : input::as_list(entries)) {
        if (!item.is_table()) item.refuse("a table");
        kIncludedLists[*list] == "classes" ? add_class(item) : add(kIncludedLists[*list], item);
      }
    }
  }

  void add_members(const Node& entry) {
    if (!entry.is_text()) return add("party", entry);
    if (std::filesystem::path(entry.text()).has_extension()) return include(entry, true);
    const Node members = party_from_text(entry, {});
    for (const Node& member : members.items()) add("party", member);
  }

  void hand_down(std::string_view key, std::string_view list) {
    const Node value = scenario_[key];
    if (!scenario_.erase(key)) return;
    if (to_string(value).size() * scenario_[list].items().size() > kMaxHandedDown) {
      return problems_.add(value.place(),
                           fmt::format("{}: a copy for each {} comes to more than the limit of {} MiB", key,
                                       list == "party" ? "member" : list, kMaxHandedDown >> 20U));
    }
    each(list, [&](Node& item) {
      if (item.is_table() && !item.has(key) && !has_levels_in_class(item)) item.set(key, value);
    });
  }

  /// As "paladin 3 / warlock 2" has, and a class that is called "Mage 2" has not.
  [[nodiscard]] bool has_levels_in_class(const Node& entry) const {
    const auto is_it = [&](const Node& own) {
      return input::same_name(to_string(own["name"]), to_string(entry["class"]));
    };
    return content::level_by_classes(entry) && std::ranges::none_of(scenario_["classes"].items(), is_it);
  }

  static void copy_in(Node* named, std::string_view folder) {
    if (named == nullptr) return;
    if (named->is_text() && named->text().find(',') != std::string::npos &&
        named->text().find('.') != std::string::npos)
      *named = placed_as(Node::list(input::Choices::parts(*named)), *named);
    for (Node& each : named->items()) copy_in(&each, folder);
    // A bare word is a name, whatever files there are, but for a race's.
    if (names_file(*named, folder) &&
        (folder == "races" || named->text().find_first_of("./") != std::string::npos))
      *named = input::read_document(path_of(*named));
  }

  void copy_in_files_of(Node& entry) {
    for (const auto& [key, folder] : {std::pair{"race", "races"},
                                      {"species", "races"},
                                      {"background", "backgrounds"},
                                      {"subclass", "subclasses"},
                                      {"feats", "feats"},
                                      {"items", "items"}})
      copy_in(entry.find(key), folder);
    if (Node* const name = entry.find("class"); name != nullptr && names_file(*name, "classes") &&
                                                name->text().find_first_of("./") != std::string::npos) {
      Node own = input::read_document(path_of(*name));
      if (!own.has("name"))
        own.set("name", placed_as(std::filesystem::path(name->text()).stem().string(), own));
      *name = placed_as(own["name"], *name);
      classes_.push_back(std::move(own));
    }
  }

  static void copy_in_quality(Node* table) {
    Node* const quality = table != nullptr ? table->find("quality") : nullptr;
    if (quality != nullptr) *quality = rules::resolve_setting(*quality);
  }

  Node& scenario_;
  std::vector<Unread>& unread_;
  std::map<std::string, Node> included_;
  std::vector<Node>
      classes_;  ///< From files that members name; added once the party is no longer being walked.
  input::Problems problems_;
};

}  // namespace

Node placed_as(Node node, const Node& source) {
  node.set_place(source.place());
  return node;
}

Node party_from_text(const Node& text, const Node& known) {
  std::vector<std::string> names;
  for (const Node& entry : known.items())
    names.push_back(input::to_string(entry[entry.has("name") ? "name" : "class"]));
  const std::vector<std::string> classes = input::builtin_names("classes");

  Node party = placed_as(Node::list(), text);
  const auto is_known = [&](std::string_view name) { return input::find_name(name, names).has_value(); };
  for (const auto& [count, name] : input::parse_counted_names(text.text(), is_known)) {
    Node entry = placed_as(Node::table(), text);
    if (const auto position = input::find_name(name, names)) {
      entry = known.items()[*position];
    } else {
      const auto builtin = input::find_name(name, classes);
      entry.set("class", placed_as(builtin ? classes[*builtin] : name, text));
    }
    entry.erase("count");
    if (count != 1) entry.set("count", placed_as(count, text));
    party.push_back(std::move(entry));
  }
  return party;
}

void gather(Node& scenario, std::vector<Unread>& unread) { Gatherer(scenario, unread).run(); }

}  // namespace respite::scenario
