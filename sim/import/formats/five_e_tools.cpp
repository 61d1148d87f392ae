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

void remove_tags(Node& node) {
  if (node.is_text()) node = without_tags(node.text());
  for (Node& item : node.items()) remove_tags(item);
  for (input::Member& member : node.members()) remove_tags(member.value);
}

std::string spell_names(const Node& spells) {
  std::vector<std::string> names;
  for (const Node& spell : spells.items())
    names.push_back(words_of(spell.is_table() ? spell["entry"] : spell));
  return joined(names);
}

// `key` says how the spells are cast: "will", "daily", "spells" with slots, or in some way that is not
// simulated.
void add_spell_lists(const std::string& key, const Node& value, std::vector<SpellList>& lists) {
  using Use = SpellList::Use;
  if (value.is_list())
    lists.push_back({.use = key == "will" ? Use::at_will : Use::unsupported, .names = spell_names(value)});
  for (const auto& [figure, spells] : value.members()) {
    SpellList& list = lists.emplace_back();
    list.names = spell_names(key == "spells" ? spells["spells"] : spells);
    if (key == "spells") {
      list.use = figure == "0" ? Use::at_will : Use::slots;
      list.level = whole_number(figure);
      list.count = spells.has("slots") ? whole_number(words_of(spells["slots"])) : 0;
    } else if (key == "daily" || key == "restLong") {
      list.use = figure.ends_with('e') ? Use::daily : Use::daily_shared;
      list.count = whole_number(figure.substr(0, figure.find('e')));
    }
  }
}

Entry spellcasting(const Node& casting) {
  static const Pattern kNoList("(?:name|type|ability|hidden|displayAs|chargesItem|(?:head|foot)erEntries)$");
  const std::string shown_as = words_of(casting["displayAs"]);
  const std::string heading =
      shown_as == "bonus" || shown_as == "legendary" ? shown_as + " actions" : shown_as;
  Entry entry{section_named(heading).value_or(Section::traits), words_of(casting["name"]),
              lines_of(casting["headerEntries"]) + lines_of(casting["footerEntries"])};
  entry.casting.ability = ability_named(words_of(casting["ability"]));
  for (const auto& [key, value] : casting.members()) {
    // A hidden list only repeats spells that the text casts by name.
    const bool hidden = std::ranges::count(casting["hidden"].items(), Node(key)) > 0;
    if (!hidden && !kNoList.at_start(key)) add_spell_lists(key, value, entry.casting.lists);
  }
  return entry;
}

// `["fire", {"resist": ["piercing"], "note": "from nonmagical attacks"}]`
std::string defences(const Node& list, std::string_view key) {
  std::vector<std::string> groups;
  for (const Node& item : list.items()) {
    std::string types = defences(item[key], key);
    std::ranges::replace(types, ';', ',');
    groups.push_back(item.is_table() ? fmt::format("{} {} {} {}", words_of(item["preNote"]),
                                                   words_of(item["special"]), types, words_of(item["note"]))
                                     : words_of(item));
  }
  return list.is_list() ? joined(groups, "; ") : words_of(list);
}

Node initiative_of(const Node& monster, Omissions& omissions) {
  const Node& initiative = monster["initiative"];
  if (initiative.has("advantageMode")) omissions.add_key("initiative", words_of(initiative["advantageMode"]));
  if (!initiative.has("proficiency") || initiative.has("initiative"))
    return initiative.is_table() ? initiative["initiative"] : initiative;
  const std::string challenge = words_of(monster["cr"].is_table() ? monster["cr"]["cr"] : monster["cr"]);
  const bool is_fraction = challenge.find_first_of("/.") != std::string::npos;
  const std::int64_t proficiency = proficiency_bonus(is_fraction ? 1 : std::max(1, whole_number(challenge)));
  return modifier(whole_number(words_of(monster["dex"]))) +
         proficiency * whole_number(words_of(initiative["proficiency"]));
}

// Puts the format's own keys and codes as labelled fields.
void read_monster(Node monster, StatBlock& block) {
  static const Pattern kOfNoAccount(
      "(?:_copy|srd.*|basicRules.*|reprintedAs|alignmentPrefix|soundClip|.*Tags.*|conditionInflict.*|"
      "savingThrowForced.*|"
      "is(?:Npc|NamedCreature)|familiar|altArt|dragon.*|attachedItems|sizeNote|pbNote|legendaryActionsLair|"
      "summonedBy.*)$");
  static const Node kLabels = Node::table({{"bonus", "bonus actions"},
                                           {"legendary", "legendary actions"},
                                           {"mythic", "mythic actions"},
                                           {"legendaryActions", "legendary action uses"}});
  remove_tags(monster);
  Node record = Node::table();
  std::vector<Entry> castings;
  for (const auto& [key, value] : monster.members()) {
    if (key == "spellcasting") {
      std::ranges::transform(value.items(), std::back_inserter(castings), spellcasting);
    } else if (key == "variant" || key == "_versions") {
      block.omissions.minor.push_back("its variants: " + input::in_quotes(words_of(value)));
    } else if (key == "resist" || key == "immune" || key == "vulnerable" || key == "conditionImmune") {
      record.set(key, defences(value, key));
    } else if (!kOfNoAccount.at_start(key)) {
      record.set(kLabels.has(key) ? kLabels[key].text() : key, value);
    }
  }
  const std::string letter = input::fold(words_of(monster["size"])).substr(0, 1);
  for (const Size size : values_of<Size>) {
    if (name_of(size).substr(0, 1) == letter) record.set("size", name_of(size));
  }
  const Node& type = monster["type"].is_table() ? monster["type"]["type"] : monster["type"];
  record.set("type", words_of(type.is_table() ? type["choose"] : type));
  record.set("initiative", initiative_of(monster, block.omissions));
  read_labelled(record, block);
  block.entries.insert(block.entries.end(), castings.begin(), castings.end());
  // The format's own default.
  if (!monster.has("legendaryActions") && !monster.has("legendaryHeader")) block[Field::legendary_uses] = "3";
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
      block.omissions.major.emplace_back("the template applied to the copy");
    for (const auto& [key, changes] : copy["_mod"].members()) {
      Node list = whole[key].is_list() ? whole[key] : Node::list();
      for (const Node& change : changes.is_list() ? changes.items() : std::vector{changes}) {
        if (!modify(list.items(), change)) {
          block.omissions.major.push_back("a change made by the copy: " +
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
    collection.add(monster->place(), [&](StatBlock& block) {
      block[Field::name] = words_of((*monster)["name"]);
      read_monster(copies.resolved(*monster, block), block);
    });
  }
}

}  // namespace respite::importing
