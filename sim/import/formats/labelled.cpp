// Records whose keys are labels. Every key is read, known to be of no account, or named.
#include <fmt/core.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/formats/score_table.hpp"
#include "sim/import/markup.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"
#include "sim/input/formats.hpp"

namespace respite::importing {
namespace {

using input::Node;

// Bookkeeping, lore, and what is worked out from other keys.
bool is_of_no_account(std::string_view key) {
  static const Pattern kKeys(
      "(?:slug|index|key|route|path|version|alias(?:es)?|shortname|subtype|group|(?:sub)?category|desc|"
      "description|"
      "lore|fluff|layout|columns?|column(?:height|width)|forcecolumns|dice|render|export|bestiary|statblock|"
      "cssclass(?:es)?|"
      "pageno|document.*|.*(?:url|urls|sources|tags|path)|(?:image|img|token|illustration|has(?:token|fluff))"
      ".*|"
      "<ability>mod(?:ifier)?|lastupdate.*|(?:upd|cre)atedat|forms|creaturesets|experiencepoints|"
      "hitpointsroll|modifiers|passive|perception|"
      "spelllist|(?:speed|savingthrows|skillbonuses)all|(?:normalsight|darkvision|tremorsense)range)$");
  return kKeys.at_start(key).found;
}

// The first of these keys that a table has, or else a value that is no table.
std::string words_under(const Node& node, std::initializer_list<std::string_view> keys) {
  if (!node.is_table()) return words_of(node);
  for (const std::string_view key : keys) {
    if (!is_blank(node[key])) return words_of(node[key]);
  }
  return input::to_string(node);
}

std::string armor_class_of(const Node& ac) {
  const auto figure = [](const Node& item) { return words_under(item, {"value", "ac", "special"}); };
  const auto noted = [&figure](const Node& item) {
    const std::string note = words_of(item["notes"]) + words_of(item["from"]) + words_of(item["armor"]);
    return note.empty() ? figure(item) : fmt::format("{} ({})", figure(item), note);
  };
  if (ac.items().empty()) return noted(ac);
  // The first is the one in print, except that the 5e-SRD API lists worn armor apart from the hide under it.
  const auto worn =
      std::ranges::find_if(ac.items(), [](const Node& item) { return words_of(item["type"]) == "armor"; });
  const Node& usual = worn == ac.items().end() ? ac.items().front() : *worn;
  std::string text = noted(usual);
  for (const Node& other : ac.items()) {
    const std::string cause = words_of(other["spell"]) + words_of(other["condition"]);
    if (&other != &usual && (worn == ac.items().end() || !cause.empty()))
      text += fmt::format(" ({} {})", figure(other), cause);
  }
  return text;
}

// Some tools cut "bludgeoning, piercing, and slashing from nonmagical attacks" at its commas.
std::string defences_of(const Node& list) {
  std::vector<std::string> items;
  for (const Node& item : list.items()) items.push_back(words_of(item));
  const bool cut = std::ranges::any_of(
      items, [](const std::string& item) { return input::fold(item).starts_with("and "); });
  return items.empty() ? words_of(list) : joined(items, cut ? ", " : "; ");
}

std::string value_of(Field field, const Node& value) {
  switch (field) {
    case Field::ac: return armor_class_of(value);
    case Field::hp: return words_under(value, {"max", "average", "value", "special", "formula"});
    case Field::speed:
    case Field::senses:
    case Field::skills:
    case Field::saves: return pairs_of(value);
    case Field::gear: return words_of(value);
    case Field::resistances:
    case Field::immunities:
    case Field::vulnerabilities:
    case Field::condition_immunities: return defences_of(value);
    default: return words_under(value, {"cr", "score", "value", "name"});
  }
}

std::string uses_of(const Node& usage) {
  const std::string type = input::canonical(words_of(usage["type"]));
  const std::string amount =
      words_of(usage["param"]) + words_of(usage["times"]) + words_of(usage["min_value"]);
  if (type == "per-day") return amount + "/day";
  if (type == "recharge-after-rest")
    return words_of(usage["rest_types"]) == "long" ? "1/day" : "1/short rest";
  return type.starts_with("recharge") ? "recharge " + amount : "";
}

Entry entry_of(const Node& action, Section section, Omissions& omissions) {
  // The APIs' own reading of the prose, which is often wrong.
  static const Pattern kParsed(
      "(?:attackbonus|damage(?:dice|bonus)?|dc|attacks|actions|(?:action)?options|multiattacktype|"
      "spellcasting)$");
  static const Pattern kText("(?:desc|description|content|text|entries)$");
  static const Pattern kIdle("(?:name|id|key|type|orderinstatblock|sort)$");
  Entry entry{section, words_of(action["name"])};
  const std::string name = entry.name;
  for (const auto& [key, value] : action.members()) {
    if (kText.at_start(bare(key))) entry.text += lines_of(value);
  }
  const bool has_rules = bears_on_a_fight(std::string_view(entry.text).substr(0, kMaxEntryLength));
  for (const auto& [typed, value] : action.members()) {
    const std::string key = bare(typed);
    if (is_blank(value) || kText.at_start(key) || kIdle.at_start(key)) continue;
    if (key == "actiontype") {
      entry.section = section_named(words_of(value)).value_or(Section::unsupported);
    } else if (key == "legendaryactioncost" || key == "cost") {
      entry.legendary_cost = std::max(1, whole_number(words_of(value)));
    } else if (key.starts_with("usage") && !uses_of(value).empty()) {
      entry.uses = uses_of(value);
    } else if (value.is_text() && (key == "usage" || key == "uses" || key == "limitedtoform")) {
      entry.name += fmt::format(" ({})", value.text());
    } else if (!kParsed.at_start(key) || (!has_rules && words_of(value) != "0")) {
      omissions.add_key(fmt::format("{}: {}", name, typed), input::to_string(value));
    }
  }
  return entry;
}

class RecordReader {
 public:
  explicit RecordReader(StatBlock& block) : block_(block) {}

  void read(const Node& record) {
    for (const auto& [key, value] : record.members()) {
      // Open5e gives defences both as a list and, with their exceptions, as text.
      if (is_blank(record[key + "_display"])) read(key, value);
    }
  }

  void finish(const Node& record) {
    if (block_[Field::hp].empty()) block_[Field::hp] = block_[Field::hit_dice];
    if (!block_[Field::ac].empty()) block_[Field::ac] += armor_note_;
    block_.is_character = !block_[Field::character_class].empty();
    const bool whole =
        !block_[Field::name].empty() && !block_[Field::ac].empty() && !block_[Field::hp].empty();
    if (!whole && !unknown_.empty()) {
      constexpr std::size_t kShown = 4;
      unknown_.resize(std::min(unknown_.size(), kShown));
      throw input::BadInput("it is in a format that is not read, with keys such as " + joined(unknown_));
    }
    // Improved Initiative's figure leaves out Dexterity.
    if (record["HP"].has("Value") && record.has("InitiativeModifier") && !block_[Field::dexterity].empty()) {
      block_[Field::initiative] = std::to_string(whole_number(words_of(record["InitiativeModifier"])) +
                                                 modifier(whole_number(block_[Field::dexterity])));
    }
  }

 private:
  void read(std::string_view label, const Node& value) {
    static const Pattern kGroup(
        "(?:abilities|abilityscores|scores|stats|attributes|resistancesandimmunities)$");
    if (const std::optional<Field> field = value.is_flag() ? field_named(label) : std::nullopt) {
      constexpr EnumSet<Field> kYesOrNo{Field::morale, Field::shield, Field::magic_weapons};
      if (kYesOrNo.has(*field)) return set(label, *field, value.flag() ? "yes" : "no");
      if (value.flag() && field != Field::flavour) return block_.omissions.add_key(label, "true");
    }
    if (is_blank(value)) return;
    // Open5e's own data files hold lists as JSON inside a string.
    if (label.ends_with("_json") && value.is_text()) {
      if (label != "spells_json")
        read(label.substr(0, label.rfind('_')), input::parse_json(value.text(), value.place().file()));
      return;
    }
    if (label.ends_with("_display")) label = label.substr(0, label.rfind('_'));
    const std::string key = bare(label);
    if (kGroup.at_start(key) && read_group(label, value)) return;
    if (const std::optional<Section> section = section_named(label)) {
      add_entries(value, *section);
    } else if (const std::optional<Ability> ability = save_named(label)) {
      block_.saves[*ability] = whole_number(words_of(value));
    } else if (read_oddity(key, value)) {
      return;
    } else if (const std::optional<Field> field = field_named(label)) {
      set(label, *field, value);
    } else if (!is_of_no_account(key)) {
      block_.omissions.add_key(label, input::to_string(value));
      unknown_.push_back(input::in_quotes(label));
    }
  }

  // Under "abilities" may stand more fields, the six scores, or traits.
  bool read_group(std::string_view label, const Node& value) {
    const std::vector<Node>& items = value.items();
    if (value.is_table()) {
      read(value);
    } else if (ScoreTable table; value.is_text() && table.read(value.text())) {
      table.finish(block_);
    } else if (!items.empty() && items.front().has("name")) {
      add_entries(value, Section::traits);
    } else if (items.size() == count_of<Ability> && !items.front().is_table()) {
      for (const Ability ability : values_of<Ability>)
        set(label, field_of(ability), items[index_of(ability)]);
    } else {
      return false;
    }
    return true;
  }

  void set(std::string_view label, Field field, const Node& value) {
    if (field == Field::flavour) return;
    const std::string words = plain_text(value_of(field, value));
    if (field >= Field::speed && field <= Field::condition_immunities) {
      block_.append(field, words, "; ");
    } else if (block_[field].empty()) {
      block_[field] = words;
    } else if (field == Field::type) {
      block_.append(field, words);
    } else if (field != Field::challenge && block_[field] != words) {
      block_.omissions.add_key(label, words);
    }
  }

  // Keys of one tool or another. False if this is none of them.
  bool read_oddity(const std::string& key, const Node& value) {
    if (key == "armordesc" || key == "armordetail" || key == "acclass") {
      armor_note_ = fmt::format(" ({})", words_of(value));
    } else if (key == "legendarydesc" || key == "legendarydescription" || key == "legendaryheader") {
      block_.entries.push_back({Section::legendary_actions, "", lines_of(value)});
    } else if (key == "blindsightrange" || key == "truesightrange") {
      block_.append(Field::senses, "blindsight " + words_of(value));
    } else if (key == "modifier") {
      set(key, Field::initiative, value);
    } else if (key == "proficiencies" && value.is_list()) {
      for (const Node& item : value.items()) read_proficiency(item);
    } else if (const std::string lines = key == "spells" ? lines_of(value) : "";
               lines.find(':') != std::string::npos) {
      block_.entries.push_back({Section::traits, "Spellcasting", lines});
    } else if (key == "player" && words_of(value) == "player") {
      throw input::BadInput("it is a player character with no class; put the party in a spreadsheet");
    } else if (key == "abilityscorestrength") {
      throw input::BadInput(
          "Open5e keeps this creature's actions in another file; save it from the API instead");
    } else {
      return false;
    }
    return true;
  }

  void read_proficiency(const Node& item) {
    static const Pattern kLabel("(saving throw|skill): ");
    const std::string name = words_of(item["proficiency"]);
    const Match label = kLabel.at_start(name);
    if (const std::optional<Ability> ability = ability_named(label.after)) {
      block_.saves[*ability] = whole_number(words_of(item["value"]));
    } else if (label) {
      block_.append(Field::skills, fmt::format("{} {}", label.after, words_of(item["value"])));
    } else {
      block_.omissions.add_key("proficiencies", input::to_string(item));
    }
  }

  void add_entries(Node list, Section section) {
    if (section == Section::legendary_actions && words_of(list).size() == 1)
      return set("legendary actions", Field::legendary_uses, list);
    if (!list.is_list() && !list.is_table()) return read_entries(words_of(list), section, block_);
    if (list.has("name")) list = Node::list({list});
    for (const auto& [name, text] : list.members()) block_.entries.push_back({section, name, lines_of(text)});
    std::ranges::stable_sort(list.items(), {}, [](const Node& action) {
      const std::string position = words_of(action["order_in_statblock"]);
      return std::pair{position.size(), position};
    });
    for (const Node& item : list.items()) {
      if (item.has("name")) {
        block_.entries.push_back(entry_of(item, section, block_.omissions));
      } else {
        read_entries(lines_of(item), section, block_);
      }
    }
  }

  StatBlock& block_;
  std::string armor_note_;
  std::vector<std::string> unknown_;
};

}  // namespace

void read_labelled(const Node& record, StatBlock& block) {
  static const Pattern kOtherGame("pathfinder|pf2e|13th age|fate core|daggerheart");
  block[Field::name] = plain_text(words_of(record["name"]));
  if (kOtherGame.occurs_in(words_of(record["layout"])) || record.has("abilityMods"))
    throw input::BadInput("it is in a format that is not read: a stat block of another game than 5e");
  // Obsidian builds on creatures in a bestiary of its own.
  Node own = record;
  for (const std::string_view key : {"extends", "monster", "creature"}) {
    if (is_blank(record[key]) || (record.has("hp") && block[Field::name].empty())) continue;
    const std::string original = input::in_quotes(words_of(record[key]));
    if (!record.has("hp") || !record.has("ac"))
      throw input::BadInput(fmt::format("it builds on {}, which this file does not spell out", original));
    block.omissions.major.push_back("what it takes from " + original);
    own.erase(key);
  }
  RecordReader reader(block);
  reader.read(own);
  reader.finish(own);
}

}  // namespace respite::importing
