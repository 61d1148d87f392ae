// Foundry VTT actors: monsters by their items, and player characters as class, level, scores and gear.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/import/formats/formats.hpp"
#include "sim/import/foundry/item.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace foundry {
namespace {

using input::Node;

std::string defences(const Node& trait) {
  static const Pattern kWeaponType("(?:bludgeoning|piercing|slashing)$");
  const Node& bypasses = trait["bypasses"];
  const std::string from = fmt::format(
      " from nonmagical attacks{}", bypasses.items().size() > 1 ? " that aren't silvered or adamantine" : "");
  std::string text = words_of(trait["custom"]);
  for (const Node& item : trait["value"].items()) {
    const std::string type = words_of(item);
    if (type == "physical") {
      text += "; bludgeoning, piercing, slashing" + from;
    } else {
      text += "; " + type + (lists(bypasses, "mgc") && kWeaponType.at_start(type) ? from : "");
    }
  }
  return text;
}

std::string ranges_in(const Node& table) {
  std::string text = words_of(table) + words_of(table["value"]) + ' ' + words_of(table["special"]);
  for (const auto& [name, range] : (table.has("ranges") ? table["ranges"] : table).members()) {
    text += fmt::format(", {} {}", name, words_of(range));
  }
  return text;
}

// Spells are items. This writes them out as a stat block would list them.
std::string spell_lists(const Actor& actor) {
  std::map<std::string, std::string> lists;
  for (const Node& item : actor.items()) {
    // A cached spell is the copy that a feature keeps of what it casts.
    if (!is_of_type(item, "spell") || item["flags"]["dnd5e"].has("cachedFor")) continue;
    const Node& spell = data_of(item);
    const std::string level = words_of(spell["level"]);
    const std::string mode = words_of(spell["preparation"]["mode"]) + words_of(spell["method"]);
    const std::string limits = limits_of(item, actor);
    const Node& slots = actor.data()["spells"]["spell" + level];
    const int most =
        std::max({actor.number(slots["override"]), actor.number(slots["max"]), actor.number(slots["value"])});
    const std::string label = limits.ends_with("/Day)") ? limits.substr(1, limits.size() - 2) + " each"
                              : level == "0" || mode == "atwill"
                                  ? "At will"
                                  : fmt::format("Level {} ({} slots)", level, most);
    lists[label] += words_of(item) + ", ";
  }
  std::string text;
  for (const auto& [label, names] : lists) text += fmt::format("\n{}: {}", label, names);
  return text;
}

void read_monster(const Actor& actor, StatBlock& block) {
  static const Pattern kSpellList(R"((?:at will|day(?: each)?|slots?)\)? ?:)");
  static const Node kSizes =
      Node::table({{"sm", "small"}, {"med", "medium"}, {"lg", "large"}, {"grg", "gargantuan"}});
  const Node& data = actor.data();
  const std::string size = words_of(data["traits"]["size"]);
  block[Field::size] = kSizes.has(size) ? kSizes[size].text() : size;
  block[Field::type] = words_of(data["details"]["type"]) + words_of(data["details"]["type"]["value"]);
  block[Field::challenge] = words_of(data["details"]["cr"]);
  block[Field::initiative] = std::to_string(actor.initiative());
  block[Field::speed] = ranges_in(data["attributes"]["movement"]) + ranges_in(data["attributes"]["speed"]);
  block[Field::senses] = ranges_in(data["attributes"]["senses"]) + words_of(data["traits"]["senses"]);
  block[Field::skills] = fmt::format("athletics {}, acrobatics {}", actor.skill("ath", Ability::strength),
                                     actor.skill("acr", Ability::dexterity));
  block[Field::resistances] = defences(data["traits"]["dr"]);
  block[Field::immunities] = defences(data["traits"]["di"]);
  block[Field::vulnerabilities] = defences(data["traits"]["dv"]);
  block[Field::condition_immunities] = defences(data["traits"]["ci"]);
  if (is_set(data["resources"]["legact"]["max"]))
    block[Field::legendary_uses] = words_of(data["resources"]["legact"]["max"]);
  for (const Ability ability : values_of<Ability>) {
    const Node& entry = data["abilities"][name_of(ability).substr(0, 3)];
    const int bonus =
        (is_set(entry["proficient"]) ? actor.proficiency() : 0) + actor.number(entry["bonuses"]["save"]);
    block.append(Field::saves, fmt::format("{} {}", name_of(ability), actor.modifier_of(ability) + bonus));
  }

  bool lists_spells = false;
  for (const Node& item : actor.items()) {
    if ((!is_of_type(item, "weapon") && !is_of_type(item, "feat")) ||
        section_named(words_of(item)) == Section::legendary_actions)
      continue;
    try {
      block.entries.push_back(entry_of(item, actor));
      lists_spells = lists_spells || kSpellList.occurs_in(block.entries.back().text);
    } catch (const input::BadInput& error) {
      block.omissions.push_back(fmt::format("{}: {}", words_of(item), error.problems().front().cause));
    }
  }
  if (const std::string spells = lists_spells ? "" : spell_lists(actor); !spells.empty()) {
    block.entries.push_back(
        {Section::traits, "Spells",
         fmt::format("Its spellcasting ability is {} (spell save DC {}).{}", name_of(actor.casting_ability()),
                     actor.save_dc(actor.casting_ability()), spells)});
  }
}

// "Longsword" for a +1 Longsword or a Flame Tongue.
std::string base_name(const Node& item) {
  const Node& data = data_of(item);
  const std::string base = words_of(data["type"]["baseItem"]) + words_of(data["baseItem"]);
  return base.empty() ? words_of(item) : base;
}

// The hardest-hitting comes first, as the weapon in hand.
void read_weapons(const Actor& actor, StatBlock& block) {
  static const Pattern kMean(R"(hit: (\d{1,7}))");
  const auto is_drawn = [](const Node& item) {
    return is_of_type(item, "weapon") && is_set(data_of(item)["equipped"]);
  };
  const bool any_drawn = std::ranges::any_of(actor.items(), is_drawn);
  std::multimap<int, const Node*, std::greater<>> weapons;
  for (const Node& item : actor.items()) {
    if (!is_of_type(item, "weapon") || (any_drawn && !is_drawn(item))) continue;
    // The words serve a class that is not known, whose member has to be written out. Others need only the
    // name.
    Entry entry{.name = words_of(item), .text = "an attack"};
    input::Problems().attempt({}, [&] { entry = entry_of(item, actor); });
    const Match mean = kMean.find(entry.text);
    weapons.emplace(mean ? whole_number(mean[1]) : 0, &item);
    block.entries.push_back(std::move(entry));
  }
  for (const auto& [mean, item] : weapons) block.append(Field::weapons, base_name(*item));
  if (weapons.empty()) return;
  const Node& in_hand = data_of(*weapons.begin()->second);
  const int bonus = actor.number(in_hand["magicalBonus"]) + actor.number(in_hand["attackBonus"]);
  block[Field::magic_weapons] =
      bonus > 0 || lists(in_hand["properties"], "mgc") ? std::to_string(std::max(bonus, 0)) : "no";
}

// A caster who simply knows its spells has none marked as prepared.
void read_spells(const Actor& actor, StatBlock& block) {
  std::string unprepared;
  bool prepares = false;
  for (const Node& item : actor.items()) {
    if (!is_of_type(item, "spell")) continue;
    const Node& spell = data_of(item);
    const bool needs_preparing =
        words_of(spell["level"]) != "0" &&
        (words_of(spell["preparation"]["mode"]) == "prepared" || words_of(spell["method"]) == "spell");
    const bool prepared = is_set(spell["preparation"]["prepared"]) || is_set(spell["prepared"]);
    prepares = prepares || (needs_preparing && prepared);
    if (needs_preparing && !prepared) {
      unprepared += words_of(item) + ", ";
    } else {
      block.append(Field::spells, words_of(item));
    }
  }
  if (!prepares) block.append(Field::spells, unprepared);
}

void read_possession(const Node& item, const Actor& actor, StatBlock& block) {
  static const Pattern kPotion(R"(potion of (?:(greater|superior|supreme) )?healing(?: \((\w+)\))?$)");
  static const Pattern kStyle(
      R"((?:fighting style: )?(archery|defense|dueling|great weapon fighting|protection|two-weapon fighting)$)");
  const Node& data = data_of(item);
  const std::string name = words_of(item);
  if (is_of_type(item, "class")) {
    const std::string die = words_of(data.has("hd") ? data["hd"]["denomination"] : data["hitDice"]);
    block.append(Field::character_class, fmt::format("{} {}", name, words_of(data["levels"])), " / ");
    block.append(Field::hit_dice, words_of(data["levels"]) + die, " + ");
    block.append(Field::subclass, words_of(data["subclass"]));
  } else if (is_of_type(item, "subclass")) {
    block.append(Field::subclass, name);
  } else if (is_of_type(item, "race")) {
    block[Field::race] = name;
  } else if (const Match style = kStyle.at_start(name)) {
    block.append(Field::fighting_style, style[1]);
  } else if (const Match potion = kPotion.at_start(name)) {
    block.append(Field::potions,
                 fmt::format("{} {}{}", actor.number(data["quantity"]), potion[1], potion[2]));
  } else if (input::same_name(name, "healer's kit")) {
    block[Field::healers_kits] = words_of(data["quantity"]);
  } else if (is_of_type(item, "feat") ? category_of(item) == "feat" || category_of(item).empty()
                                      : is_set(data["equipped"]) && lists(data["properties"], "mgc") &&
                                            !is_of_type(item, "weapon")) {
    block.append(Field::feats, name);
  }
}

void read_character(const Actor& actor, StatBlock& block) {
  block.is_character = true;
  block[Field::race] = words_of(actor.data()["details"]["race"]);
  block[Field::armor] = actor.worn_armor() == nullptr ? "none" : base_name(*actor.worn_armor());
  block[Field::shield] = actor.shield() == nullptr ? "no" : "yes";
  block[Field::potions] = block[Field::healers_kits] = "0";
  read_weapons(actor, block);
  read_spells(actor, block);
  for (const Node& item : actor.items()) read_possession(item, actor, block);
  if (block[Field::fighting_style].empty()) block[Field::fighting_style] = "none";
  if (block[Field::character_class].empty()) throw input::BadInput("it has no class");
}

}  // namespace
}  // namespace foundry

void read_foundry_actor(const input::Node& document, StatBlock& block) {
  if (!foundry::is_of_type(document, "npc") && !foundry::is_of_type(document, "character")) {
    throw input::BadInput(fmt::format("it is of type {}, and no monster or character",
                                      input::in_quotes(words_of(document["type"]))));
  }
  const foundry::Actor actor(document);
  for (const Ability ability : values_of<Ability>)
    block[field_of(ability)] = std::to_string(actor.score(ability));
  block[Field::ac] = std::to_string(actor.armor_class());
  block[Field::hp] = std::to_string(actor.hit_points());
  if (actor.is_character()) {
    foundry::read_character(actor, block);
  } else {
    foundry::read_monster(actor, block);
  }
}

}  // namespace respite::importing
