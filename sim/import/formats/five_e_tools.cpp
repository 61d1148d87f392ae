// 5etools bestiary and homebrew files.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/import/formats/formats.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"
#include "sim/input/formats.hpp"

namespace respite::importing {
namespace {

using input::Node;

std::string attack_label(std::string_view kinds) {
  const bool melee = kinds.find('m') != std::string_view::npos;
  const bool ranged = kinds.find('r') != std::string_view::npos;
  return fmt::format("{}{}{} {}Attack:", melee ? "Melee" : "", melee && ranged ? " or " : "",
                     ranged ? "Ranged" : "", kinds.find('s') != std::string_view::npos ? "Spell " : "");
}

// What `{@tag first|source|shown}` shows.
std::string tag_text(const Match& tag) {
  static const std::map<std::string, std::string_view> kLabels{
      {"h", "Hit: "},
      {"m", "Miss: "},
      {"hom", "Hit or Miss: "},
      {"actsavesuccess", "Success:"},
      {"actsavesuccessorfail", "Failure or Success:"},
      {"acttrigger", "Trigger:"},
      {"actresponse", "Response:"}};
  const std::string name = input::fold(tag[1]);
  const std::vector<std::string_view> parts = input::split(tag[2], '|');
  const std::string_view first = parts.empty() ? std::string_view{} : parts.front();
  if (const auto label = kLabels.find(name); label != kLabels.end()) return std::string(label->second);
  if (name == "atk" || name == "atkr") return attack_label(input::fold(first));
  if (name == "hit")
    return fmt::format("{}{}", first.starts_with('+') || first.starts_with('-') ? "" : "+", first);
  if (name == "dc") return fmt::format("DC {}", first);
  if (name == "recharge") return fmt::format("(Recharge {})", first.empty() ? "6" : first);
  if (name == "actsave") return fmt::format("{} Saving Throw:", first);
  if (name == "actsavefail") return first.empty() || first == "1" ? "Failure:" : "Second Failure:";
  if (name == "actsavefailby") return fmt::format("Failure by {} or More:", first);
  const bool is_roll = name == "damage" || name == "dice";
  return std::string(!is_roll && parts.size() > 2 && !parts[2].empty() ? parts[2] : first);
}

std::string without_tags(std::string text) {
  static const Pattern kInnermost(R"(\{@([a-z0-9]{1,30}) ?([^{}]{0,2000})\})");
  constexpr int kDeepest = 4;
  for (int depth = 0; depth < kDeepest && text.find("{@") != std::string::npos; ++depth) {
    text = kInnermost.rewrite(text, tag_text);
  }
  return text;
}

// Entries nest as lists, named items and insets. Each ends up on a line of its own.
std::string flattened(const Node& entry) {
  if (entry.is_text()) return without_tags(entry.text()) + '\n';
  std::string text;
  for (const Node& item : entry.items()) text += flattened(item);
  if (!entry.is_table()) return text;
  const std::string name = without_tags(words_of(entry["name"]));
  if (!name.empty()) text = name + (name.ends_with('.') || name.ends_with(':') ? " " : ". ");
  return text + flattened(entry["entry"]) + flattened(entry["entries"]) + flattened(entry["items"]);
}

std::string spell_line(std::string_view label, const Node& spells) {
  std::string names;
  for (const Node& spell : spells.items()) {
    names += (names.empty() ? "" : ", ") + without_tags(words_of(spell.is_table() ? spell["entry"] : spell));
  }
  return names.empty() ? "" : fmt::format("{}: {}\n", label, names);
}

Entry spellcasting(const Node& casting) {
  std::string text = flattened(casting["headerEntries"]);
  std::string name = without_tags(words_of(casting["name"]));
  // A hidden list only repeats spells that the text casts by name.
  const std::string hidden = words_of(casting["hidden"]);
  if (hidden.find("will") == std::string::npos) text += spell_line("At will", casting["will"]);
  for (const char* period : {"daily", "restLong", "rest"}) {
    if (hidden.find(period) != std::string::npos) continue;
    for (const auto& [uses, spells] : casting[period].members()) {
      const bool each = uses.ends_with('e');
      text +=
          spell_line(fmt::format("{}/{}{}", uses.substr(0, uses.size() - (each ? 1 : 0)),
                                 std::string_view(period) == "rest" ? "rest" : "day", each ? " each" : ""),
                     spells);
    }
  }
  for (const auto& [level, list] : casting["spells"].members()) {
    text += spell_line(level == "0" ? "Cantrips (at will)"
                                    : fmt::format("{}th level ({} slots)", level, words_of(list["slots"])),
                       list["spells"]);
  }
  const std::string shown_as = words_of(casting["displayAs"]);
  const Section section = shown_as == "bonus" || shown_as == "legendary"
                              ? *section_named(shown_as + " actions")
                              : section_named(shown_as).value_or(Section::traits);
  return {section, std::move(name), std::move(text)};
}

// `["fire", {"resist": ["piercing"], "note": "from nonmagical attacks"}]`
std::string defences(const Node& list, std::string_view key) {
  std::string text;
  for (const Node& item : list.items()) {
    const std::string words =
        item.is_table() ? fmt::format("{} {} {} {}", words_of(item["preNote"]), words_of(item["special"]),
                                      words_of(item[key]), words_of(item["note"]))
                        : words_of(item);
    text += without_tags(words) + "; ";
  }
  return text;
}

std::string armor_class_of(const Node& ac) {
  if (!ac.is_list()) return words_of(ac);
  std::string text;
  for (const Node& item : ac.items()) {
    const std::string value =
        item.is_table() ? words_of(item["ac"]) + words_of(item["special"]) : words_of(item);
    text += text.empty() ? value : fmt::format(" ({} {})", value, without_tags(words_of(item["condition"])));
  }
  return text;
}

// A value that is either bare or under its own key in a table, as `"cr": {"cr": "5", "lair": "6"}`.
std::string inner(const Node& node, std::string_view key) {
  return words_of(node.is_table() ? node[key] : node);
}

void read_numbers(const Node& monster, StatBlock& block) {
  block[Field::ac] = armor_class_of(monster["ac"]);
  for (const char* key : {"average", "special", "formula"}) {
    if (block[Field::hp].empty()) block[Field::hp] = inner(monster["hp"], key);
  }
  block[Field::challenge] = inner(monster["cr"], "cr");
  for (const Ability ability : values_of<Ability>) {
    block[field_of(ability)] = words_of(monster[name_of(ability).substr(0, 3)]);
  }
  for (const auto& [key, field] :
       {std::pair{"save", Field::saves}, {"skill", Field::skills}, {"speed", Field::speed}}) {
    for (const auto& [name, value] : monster[key].members()) {
      const std::string amount = inner(value, "number");
      if (!amount.empty()) block.append(field, fmt::format("{} {}", name, amount));
    }
  }
  block[Field::initiative] = inner(monster["initiative"], "initiative");
  const std::string multiple = words_of(monster["initiative"]["proficiency"]);
  if (block[Field::initiative].empty() && !multiple.empty()) {
    const bool is_fraction = block[Field::challenge].find_first_of("/.") != std::string::npos;
    const int proficiency =
        proficiency_bonus(is_fraction ? 1 : std::max(1, whole_number(block[Field::challenge])));
    block[Field::initiative] = std::to_string(modifier(whole_number(block[Field::dexterity])) +
                                              std::int64_t{proficiency} * whole_number(multiple));
  }
}

void read_monster(const Node& monster, StatBlock& block) {
  const std::string size = input::fold(words_of(monster["size"])).substr(0, 1);
  for (const Size known : values_of<Size>) {
    if (name_of(known).substr(0, 1) == size) block[Field::size] = name_of(known);
  }
  const Node& type = monster["type"].is_table() ? monster["type"]["type"] : monster["type"];
  block[Field::type] = inner(type, "choose");
  read_numbers(monster, block);
  block[Field::senses] = without_tags(words_of(monster["senses"]));
  block[Field::resistances] = defences(monster["resist"], "resist");
  block[Field::immunities] = defences(monster["immune"], "immune");
  block[Field::vulnerabilities] = defences(monster["vulnerable"], "vulnerable");
  block[Field::condition_immunities] = defences(monster["conditionImmune"], "conditionImmune");
  // The format's own default is three.
  block[Field::legendary_uses] =
      monster.has("legendaryActions") ? words_of(monster["legendaryActions"]) : "3";

  for (const auto& [key, section] : {std::pair{"trait", Section::traits},
                                     {"action", Section::actions},
                                     {"bonus", Section::bonus_actions},
                                     {"reaction", Section::reactions},
                                     {"legendary", Section::legendary_actions},
                                     {"mythic", Section::unsupported}}) {
    for (const Node& entry : monster[key].items()) {
      block.entries.push_back({section, without_tags(words_of(entry["name"])), flattened(entry["entries"])});
    }
  }
  for (const Node& casting : monster["spellcasting"].items()) block.entries.push_back(spellcasting(casting));
}

// One change that a copy makes to a list of entries. False if it is of a kind that is not known.
bool modify(std::vector<Node>& list, const Node& change) {
  const std::string mode = change.is_text() ? change.text() : words_of(change["mode"]);
  const std::vector<Node> items =
      change["items"].is_list() ? change["items"].items() : std::vector{change["items"]};
  const auto remove = [&list](const Node& name) {
    const auto found = std::ranges::find(list, words_of(name), words_of);
    return found == list.end() ? found : list.erase(found);
  };
  if (list.size() > kMaxEntries) return false;
  if (mode == "remove") {
    list.clear();
  } else if (mode == "appendArr" || mode == "appendIfNotExistsArr" || mode == "prependArr" ||
             mode == "insertArr") {
    list.insert(mode == "prependArr" ? list.begin() : list.end(), items.begin(), items.end());
  } else if ((mode == "replaceArr" || mode == "replaceOrAppendArr") && change["replace"].is_text()) {
    list.insert(remove(change["replace"]), items.begin(), items.end());
  } else if (mode == "removeArr") {
    const Node& names = change.has("names") ? change["names"] : change["items"];
    for (const Node& name : names.is_list() ? names.items() : std::vector{names}) remove(name);
  } else {
    return false;
  }
  return true;
}

class Copies {
 public:
  explicit Copies(const std::vector<const Node*>& all) {
    for (const Node* monster : all) by_name_.emplace(key_of(*monster), monster);
  }

  // The creature written out in full.
  Node resolved(const Node& monster, StatBlock& block, int depth = 0) {
    constexpr int kLongestChain = 8;
    const Node& copy = monster["_copy"];
    if (!copy.is_table()) return monster;
    const auto original = by_name_.find(key_of(copy));
    if (original == by_name_.end() || depth == kLongestChain) {
      throw input::BadInput(fmt::format("it is a copy of {}, which this file does not spell out",
                                        input::in_quotes(words_of(copy))));
    }
    // Many copies of a large creature would make a small file slow.
    if (copied_bytes_ <= input::kMaxFileBytes) copied_bytes_ += input::to_string(*original->second).size();
    if (copied_bytes_ > input::kMaxFileBytes)
      throw input::BadInput("the file's copies add up to more than a file may hold");
    Node whole = resolved(*original->second, block, depth + 1);
    for (const auto& [key, value] : monster.members()) whole.set(key, value);
    if (copy.has("_templates") || copy.has("_trait"))
      block.omissions.emplace_back("the template applied to the copy");
    for (const auto& [key, changes] : copy["_mod"].members()) {
      Node list = whole[key].is_list() ? whole[key] : Node::list();
      for (const Node& change : changes.is_list() ? changes.items() : std::vector{changes}) {
        if (!modify(list.items(), change)) {
          block.omissions.push_back("a change made by the copy: " +
                                    input::in_quotes(input::to_string(change)));
        }
      }
      if (whole[key].is_list() || !list.items().empty()) whole.set(key, std::move(list));
    }
    return whole;
  }

 private:
  static std::string key_of(const Node& monster) {
    return input::fold(words_of(monster["name"]) + '|' + words_of(monster["source"]));
  }

  std::map<std::string, const Node*> by_name_;
  std::size_t copied_bytes_ = 0;
};

}  // namespace

void read_5etools(const std::vector<const Node*>& all, Collection& collection) {
  Copies copies(all);
  for (const Node* monster : all) {
    StatBlock& block = collection.add(monster->place());
    block[Field::name] = words_of((*monster)["name"]);
    try {
      read_monster(copies.resolved(*monster, block), block);
    } catch (const input::BadInput& error) {
      block.fault = error.problems().front().cause;
    }
  }
}

}  // namespace respite::importing
