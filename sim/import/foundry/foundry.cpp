// Foundry VTT actors: the figures that all have, and monsters by their items.
#include <fmt/core.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/foundry/character.hpp"
#include "sim/import/foundry/item.hpp"
#include "sim/import/markup.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace foundry {
namespace {

using input::Node;

void read_defences(const Actor& actor, StatBlock& block) {
  const Node& traits = actor.data()["traits"];
  for (const auto& [key, field] : {std::pair{"dr", Field::resistances},
                                   {"di", Field::immunities},
                                   {"dv", Field::vulnerabilities},
                                   {"ci", Field::condition_immunities}}) {
    const Node& bypasses = traits[key]["bypasses"];
    block[field] = words_of(traits[key]["custom"]);
    for (const Node& item : traits[key]["value"].items()) {
      const std::string word = words_of(item);
      if (const std::optional<DamageType> type = named<DamageType>(word)) {
        block.defences[field] |= lists(bypasses, "mgc") ? only_if_nonmagical(*type) : DamageTypes{*type};
      } else if (word == "physical") {
        block.defences[field] |= only_if_nonmagical(kWeapons);
      } else {
        block.append(field, word, "; ");
      }
    }
    if (bypasses.items().size() > (lists(bypasses, "mgc") ? 1 : 0))
      block.omissions.minor.push_back(
          fmt::format("{}: the exception for weapons of special metals", name_of(field)));
  }
}

// Keys of the sheet that bear on a fight and are not simulated.
void name_the_rest(const Node& document, const Actor& actor, Omissions& omissions) {
  static const Pattern kOfAFight("initiative|critical|lucky|diamond|savage|elven");
  static const Pattern kItemTypes(
      "(?:weapon|feat|equipment|consumable|spell|(?:sub)?class|race|background|loot|tool|container|backpack|"
      "facility)$");
  std::vector<std::string> paths{"traits.dm.amount",     "attributes.hp.tempmax", "attributes.hp.dt",
                                 "attributes.ac.min",    "attributes.ac.cover",   "attributes.init.roll.mode",
                                 "attributes.exhaustion"};
  for (const Ability ability : values_of<Ability>)
    paths.push_back(fmt::format("abilities.{}.save.roll.mode", abbreviation(ability)));
  for (const std::string& path : paths) {
    if (const Node& value = at_path(actor.data(), path); !is_blank(value) && words_of(value) != "0")
      omissions.add_key(path, input::to_string(value));
  }
  for (const auto& [flag, value] : document["flags"]["dnd5e"].members()) {
    if (!actor.is_character() && kOfAFight.occurs_in(flag) && is_set(value))
      omissions.major.push_back("the flag " + flag);
  }
  for (const Node& item : actor.items()) {
    if (!kItemTypes.at_start(words_of(item["type"])))
      omissions.major.push_back(fmt::format("the item {}, of the unknown type {}", words_of(item),
                                            input::in_quotes(words_of(item["type"]))));
  }
  for (const std::string& effect : actor.passed_over()) omissions.major.push_back("the effect " + effect);
}

void read_speeds(const Actor& actor, StatBlock& block) {
  const Node& movement = actor.data()["attributes"]["movement"];
  // The oldest versions keep it as words.
  const Node& words = actor.data()["attributes"]["speed"];
  if (!movement.is_table())
    block[Field::speed] = joined({words_of(words["value"]), words_of(words["special"])});
  for (const Gait gait : values_of<Gait>) {
    const Node& speed = movement[name_of(gait)];
    try {
      if (!is_blank(speed)) block.speeds[gait] = actor.feet(speed, movement["units"]);
    } catch (const input::BadInput& error) {
      block.omissions.major.push_back("speed: " + error.problems().front().cause);
    }
  }
}

std::string ranges_in(const Node& table) {
  return fmt::format("{} {} {}", pairs_of(table.has("ranges") ? table["ranges"] : table),
                     words_of(table["value"]), words_of(table["special"]));
}

SpellList list_of(const Node& item, const Actor& actor) {
  const Node& spell = data_of(item);
  const std::string mode = words_of(spell["preparation"]["mode"]) + words_of(spell["method"]);
  const std::string uses = uses_of(spell, actor);
  SpellList list{.level = actor.number(spell["level"]), .names = words_of(item)};
  if (uses.ends_with("/day")) {
    list.use = SpellList::Use::daily;
    list.count = actor.number(spell["uses"]["max"]);
  } else if (uses.empty()) {
    const Node& slots = actor.data()["spells"][fmt::format("spell{}", list.level)];
    list.use = list.level == 0 || mode == "atwill" ? SpellList::Use::at_will : SpellList::Use::slots;
    list.count =
        std::max({actor.number(slots["override"]), actor.number(slots["max"]), actor.number(slots["value"])});
  }
  return list;
}

// Spells are items. Where a description lists them, it has the uses and slots that the items may lack.
void read_monsters_spells(const Actor& actor, StatBlock& block) {
  static const Pattern kList(R"((?:at will|day(?: each)?|slots?)\)? ?:)");
  std::string listed;
  for (const Entry& entry : block.entries) {
    if (entry.text.size() <= kMaxEntryLength && kList.occurs_in(entry.text))
      listed += input::fold(entry.text);
  }
  Entry entry{Section::traits, "Spells"};
  for (const Node& item : actor.items()) {
    // A cached spell is the copy that a feature keeps of what it casts.
    if (!is_of_type(item, "spell") || item["flags"]["dnd5e"].has("cachedFor")) continue;
    if (listed.find(input::fold(words_of(item))) != std::string::npos) continue;
    entry.casting.lists.push_back(listed.empty() ? list_of(item, actor) : SpellList{.names = words_of(item)});
  }
  if (listed.empty()) {
    entry.casting.ability = actor.casting_ability();
    entry.casting.dc = actor.save_dc(actor.casting_ability());
    const int level = actor.number(actor.data()["details"]["spellLevel"]) +
                      actor.number(actor.data()["attributes"]["spell"]["level"]);
    if (level > 0) entry.casting.level = level;
  }
  if (!entry.casting.lists.empty()) block.entries.push_back(std::move(entry));
}

void read_monster(const Actor& actor, StatBlock& block) {
  static const Node kSizes =
      Node::table({{"sm", "small"}, {"med", "medium"}, {"lg", "large"}, {"grg", "gargantuan"}});
  const Node& data = actor.data();
  const std::string size = words_of(data["traits"]["size"]);
  block[Field::size] = kSizes.has(size) ? kSizes[size].text() : size;
  block[Field::type] = words_of(data["details"]["type"]) + words_of(data["details"]["type"]["value"]);
  block[Field::challenge] = words_of(data["details"]["cr"]);
  block[Field::initiative] = std::to_string(actor.initiative());
  block[Field::senses] = ranges_in(data["attributes"]["senses"]) + words_of(data["traits"]["senses"]);
  block.escape = std::max(actor.skill("ath", Ability::strength), actor.skill("acr", Ability::dexterity));
  if (is_set(data["resources"]["legact"]["max"]))
    block[Field::legendary_uses] = words_of(data["resources"]["legact"]["max"]);
  for (const Ability ability : values_of<Ability>) {
    const Node& entry = data["abilities"][abbreviation(ability)];
    block.saves[ability] =
        actor.modifier_of(ability) + (is_set(entry["proficient"]) ? actor.proficiency() : 0) +
        actor.number(entry["bonuses"]["save"]) + actor.number(data["bonuses"]["abilities"]["save"]);
  }
  for (const Node& item : actor.items()) {
    try {
      if (is_of_type(item, "weapon") || is_of_type(item, "feat")) {
        block.entries.push_back(entry_of(item, actor, block.omissions));
      } else if (is_of_type(item, "consumable")
                     ? category_of(item) != "ammo"
                     : is_of_type(item, "equipment") && !is_blank(data_of(item)["activities"])) {
        block.omissions.major.push_back("the item " + words_of(item));
      }
    } catch (const input::BadInput& error) {
      block.omissions.major.push_back(fmt::format("{}: {}", words_of(item), error.problems().front().cause));
    }
  }
  read_monsters_spells(actor, block);
}

}  // namespace
}  // namespace foundry

void read_foundry_actor(const input::Node& document, StatBlock& block) {
  block[Field::name] = plain_text(words_of(document["name"]));
  const std::string system =
      words_of(document["_stats"]["systemId"]) + words_of(document["flags"]["exportSource"]["system"]);
  const input::Node& strength = foundry::data_of(document)["abilities"]["str"];
  if (!system.empty() ? !system.starts_with("dnd5e") : strength.is_table() && !strength.has("value"))
    throw input::BadInput("it is in a format that is not read: a Foundry actor of another system than dnd5e");
  if (!foundry::is_of_type(document, "npc") && !foundry::is_of_type(document, "character")) {
    throw input::BadInput(fmt::format("it is of type {}, and no monster or character",
                                      input::in_quotes(words_of(document["type"]))));
  }
  const foundry::Actor actor(document);
  for (const Ability ability : values_of<Ability>)
    block[field_of(ability)] = std::to_string(actor.score(ability));
  block[Field::ac] = std::to_string(actor.armor_class());
  block[Field::hp] = std::to_string(actor.hit_points());
  block[Field::armor] = actor.worn_armor() == nullptr ? "none" : foundry::base_name(*actor.worn_armor());
  foundry::read_speeds(actor, block);
  foundry::read_defences(actor, block);
  foundry::name_the_rest(document, actor, block.omissions);
  if (actor.is_character()) {
    foundry::read_character(actor, block);
  } else {
    foundry::read_monster(actor, block);
  }
}

}  // namespace respite::importing
