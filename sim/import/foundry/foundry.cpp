// Foundry VTT actors: monsters by their items, and player characters as class, level, scores and gear.
#include <fmt/core.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/foundry/item.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace foundry {
namespace {

using input::Node;

void read_defences(const Actor& actor, StatBlock& block) {
  constexpr DamageTypes kWeapons{DamageType::bludgeoning, DamageType::piercing, DamageType::slashing};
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
  std::vector<std::string> paths{"traits.dm.amount",     "attributes.hp.tempmax", "attributes.hp.dt",
                                 "attributes.ac.min",    "attributes.ac.cover",   "attributes.init.roll.mode",
                                 "attributes.exhaustion"};
  for (const Ability ability : values_of<Ability>)
    paths.push_back(fmt::format("abilities.{}.save.roll.mode", name_of(ability).substr(0, 3)));
  for (const std::string& path : paths) {
    if (const Node& value = at_path(actor.data(), path); !is_blank(value) && words_of(value) != "0")
      omissions.add_key(path, input::to_string(value));
  }
  for (const auto& [flag, value] : document["flags"]["dnd5e"].members()) {
    if (!actor.is_character() && kOfAFight.occurs_in(flag) && is_set(value))
      omissions.major.push_back("the flag " + flag);
  }
  for (const std::string& effect : actor.passed_over()) omissions.major.push_back("the effect " + effect);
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
  block[Field::speed] = ranges_in(data["attributes"]["movement"]) + ranges_in(data["attributes"]["speed"]);
  block[Field::senses] = ranges_in(data["attributes"]["senses"]) + words_of(data["traits"]["senses"]);
  block.escape = std::max(actor.skill("ath", Ability::strength), actor.skill("acr", Ability::dexterity));
  if (is_set(data["resources"]["legact"]["max"]))
    block[Field::legendary_uses] = words_of(data["resources"]["legact"]["max"]);
  for (const Ability ability : values_of<Ability>) {
    const Node& entry = data["abilities"][name_of(ability).substr(0, 3)];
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

// "Longsword" for a +1 Longsword or a Flame Tongue.
std::string base_name(const Node& item) {
  const Node& data = data_of(item);
  const std::string base = words_of(data["type"]["baseItem"]) + words_of(data["baseItem"]);
  return base.empty() ? words_of(item) : base;
}

Weapon weapon_of(const Node& item, const Actor& actor, StatBlock& block) {
  static const Pattern kBonus(R"(\+ ?(\d)\b)");
  static const Pattern kNotOfTheName(R"([^a-z])");
  const Node& data = data_of(item);
  const std::string name = words_of(item);
  Weapon weapon{base_name(item), actor.number(data["magicalBonus"]) + actor.number(data["attackBonus"]),
                lists(data["properties"], "mgc")};
  if (const Match bonus = kBonus.find(name); bonus && weapon.bonus == 0)
    weapon.bonus = whole_number(bonus[1]);
  if (is_set(data["equipped"]) && !is_in_use(item)) weapon.bonus = 0;
  // A Flame Tongue is more than its bonus.
  const bool is_plain =
      input::same_name(kNotOfTheName.replace(name, ""), kNotOfTheName.replace(weapon.name, ""));
  if (weapon.magical && (!is_plain || weapon.bonus == 0)) block.append(Field::feats, "the powers of " + name);
  // Only a member that has to be written out needs more than the name.
  Omissions unused;
  input::Problems().attempt({}, [&] { weapon.attack = entry_of(item, actor, unused); });
  return weapon;
}

// The hardest-hitting comes first, as the weapon in hand.
void read_weapons(const Actor& actor, StatBlock& block) {
  const auto is_drawn = [](const Node& item) {
    return is_of_type(item, "weapon") && is_set(data_of(item)["equipped"]);
  };
  const bool any_drawn = std::ranges::any_of(actor.items(), is_drawn);
  for (const Node& item : actor.items()) {
    if (is_of_type(item, "weapon") && (!any_drawn || is_drawn(item)))
      block.weapons.push_back(weapon_of(item, actor, block));
  }
  std::ranges::stable_sort(block.weapons, std::greater{}, [](const Weapon& weapon) {
    return weapon.attack && weapon.attack->move ? mean_damage(weapon.attack->move->strike) : 0;
  });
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
  block[Field::name] = words_of(document["name"]);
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
  foundry::read_defences(actor, block);
  foundry::name_the_rest(document, actor, block.omissions);
  if (actor.is_character()) {
    foundry::read_character(actor, block);
  } else {
    foundry::read_monster(actor, block);
  }
}

}  // namespace respite::importing
