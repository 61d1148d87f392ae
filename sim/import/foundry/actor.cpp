#include "sim/import/foundry/actor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"
#include "sim/input/formula.hpp"

namespace respite::importing::foundry {
namespace {

using input::Node;

constexpr std::size_t kMaxItems = 2000;
constexpr int kBareArmorClass = 10;

// Foundry's forms save some numbers as text.
double amount_of(const Node& node) {
  static const Pattern kNumber(R"(-?\d{1,6}(?:\.\d{1,6})?$)");
  if (node.is_flag()) return node.flag() ? 1 : 0;
  const std::string text = words_of(node);
  return kNumber.at_start(text) ? std::stod(text) : static_cast<double>(text == "true");
}

// What formulas refer to may hold no references itself, so none can go round in a circle.
int constant(const Node& formula) {
  const std::string text = words_of(formula);
  return text.empty() ? 0 : input::parse_roll(text).bonus;
}

std::string changed(const std::string& old, const std::string& mode, const std::string& value) {
  if (old.empty() || mode == "5" || mode == "override") return value;
  if (mode == "2" || mode == "add") return fmt::format("{} + {}", old, value);
  if (mode == "1" || mode == "multiply") return fmt::format("({}) * ({})", old, value);
  if (mode == "3" || mode == "downgrade") return fmt::format("min({}, {})", old, value);
  if (mode == "4" || mode == "upgrade") return fmt::format("max({}, {})", old, value);
  return old;
}

const std::vector<Node>& changes_of(const Node& effect) {
  return (effect.has("changes") ? effect : effect["system"])["changes"].items();
}

// The path within the game data that a change is to, or "".
std::string path_of(const Node& change) {
  static const Pattern kKey(R"((?:system|data)\.(\w{1,30}(?:\.\w{1,30}){0,4})$)");
  return std::string(kKey.at_start(words_of(change["key"]))[1]);
}

void make_change(const Node& change, Node& data) {
  const std::string path = path_of(change);
  if (path.empty()) return;
  Node* target = &data;
  for (const std::string_view part : input::split(path, '.')) {
    if (!target->is_table()) *target = Node::table();
    target = target->has(part) ? target->find(part) : &target->set(part, {});
  }
  if (target->is_list()) {
    target->push_back(change["value"]);
  } else if (const std::string old = words_of(*target); old.size() <= input::kMaxFormulaLength) {
    *target = changed(old, words_of(change.has("mode") ? change["mode"] : change["type"]),
                      words_of(change["value"]));
  }
}

// An item also lists the enchantments that it can give to others. Those have no origin but itself.
Node enchanted(Node item) {
  const Node effects = item["effects"];
  for (const Node& effect : effects.items()) {
    const std::string origin = words_of(effect["origin"]);
    const bool applied =
        is_set(effect["transfer"]) || (!origin.empty() && !origin.ends_with(words_of(item["_id"])));
    if (!is_of_type(effect, "enchantment") || !applied || is_set(effect["disabled"]) || !item.has("system"))
      continue;
    for (const Node& change : changes_of(effect)) {
      if (!path_of(change).starts_with("description")) make_change(change, *item.find("system"));
    }
  }
  return item;
}

}  // namespace

const Node& at_path(const Node& node, std::string_view path) {
  const Node* value = &node;
  for (const std::string_view key : input::split(path, '.')) value = &(*value)[key];
  return *value;
}

bool is_in_use(const Node& item) {
  const Node& data = data_of(item);
  const std::string attunement = words_of(data["attunement"]);
  const bool awaits_attunement = attunement == "1" || (attunement == "required" && !is_set(data["attuned"]));
  return (!data.has("equipped") || is_set(data["equipped"])) && !awaits_attunement;
}

const Node& data_of(const Node& document) {
  return document.has("system") ? document["system"] : document["data"];
}

bool is_set(const Node& flag) { return amount_of(flag) != 0; }

bool is_of_type(const Node& item, std::string_view type) { return words_of(item["type"]) == type; }

bool lists(const Node& list, std::string_view word) {
  return is_set(list[word]) || std::ranges::find(list.items(), word, words_of) != list.items().end();
}

std::string category_of(const Node& item) {
  const Node& data = data_of(item);
  const std::string category = words_of(data["type"]["value"]);
  return category.empty() ? words_of(data["armor"]["type"]) + words_of(data["weaponType"]) : category;
}

std::string base_name(const Node& item) {
  const Node& data = data_of(item);
  const std::string base = words_of(data["type"]["baseItem"]) + words_of(data["baseItem"]);
  return base.empty() ? words_of(item) : base;
}

Actor::Actor(const Node& document) : document_(document), data_(data_of(document)) {
  if (document["items"].items().size() > kMaxItems)
    throw input::BadInput(fmt::format("it has more than {} items", kMaxItems));
  std::ranges::transform(document["items"].items(), std::back_inserter(items_), enchanted);
  // A character moves as its species does, where its sheet is blank.
  for (const Node& owned : items()) {
    if (!is_of_type(owned, "race")) continue;
    for (const auto& [key, value] : data_of(owned)["movement"].members()) {
      if (is_blank(data_["attributes"]["movement"][key]))
        make_change(Node::table({{"key", "system.attributes.movement." + key}, {"value", value}}), data_);
    }
  }
  std::string origins;
  for (const Node& effect : document["effects"].items()) {
    const std::string origin = words_of(effect["origin"]);
    const Node* source = item(origin.substr(origin.rfind('.') + 1));
    if (source == nullptr || is_in_use(*source)) apply(effect, source == nullptr);
    origins += origin;
  }
  for (const Node& owned : items()) {
    if (is_of_type(owned, "class")) level_ += static_cast<int>(amount_of(data_of(owned)["levels"]));
    // Older versions copy an item's effects to the actor.
    const std::string id = words_of(owned["_id"]);
    if (!is_in_use(owned) || (!id.empty() && origins.find(id) != std::string::npos)) continue;
    for (const Node& effect : owned["effects"].items()) {
      if (is_set(effect["transfer"]) && !is_of_type(effect, "enchantment")) apply(effect, false);
    }
  }
}

// A character's features and magic items are named as such, and so only its own effects are named here.
void Actor::apply(const Node& effect, bool is_own) {
  static const Pattern kRead(
      R"(abilities\.\w+\.(?:value|proficient|bonuses\.save)$|attributes\.(?:ac|hp|init\.(?:bonus|ability)|movement|senses)|)"
      R"(bonuses\.(?:[mr][ws]ak|spell|abilities\.save)|traits\.(?:d[riv]|ci|size)|skills\.\w+\.value$)");
  static const Pattern kOfNoAccount(
      R"(skills|tools|details|traits\.(?:languages|\w+Prof)|attributes\.(?:encumb|attune))");
  constexpr int kDaySeconds = 8 * 60 * 60;
  if (is_set(effect["disabled"])) return;
  const Node& duration = effect["duration"];
  const bool passing = amount_of(duration["seconds"]) < kDaySeconds &&
                       (is_set(duration["seconds"]) || is_set(duration["rounds"]) ||
                        is_set(duration["turns"]) || is_set(duration["value"]));
  bool whole = is_blank(effect["statuses"]);
  for (const Node& change : changes_of(effect)) {
    const std::string path = path_of(change);
    if (!passing && kRead.at_start(path)) {
      make_change(change, data_);
    } else if (!kOfNoAccount.at_start(path)) {
      whole = false;
    }
  }
  if (!whole && (is_own || !is_character()))
    passed_over_.push_back(words_of(effect) + words_of(effect["label"]));
}

std::string Actor::name() const { return words_of(document_["name"]); }

const Node* Actor::item(std::string_view id) const {
  const auto found = std::ranges::find(items(), id, [](const Node& owned) { return words_of(owned["_id"]); });
  return found == items().end() || id.empty() ? nullptr : &*found;
}

int Actor::proficiency() const {
  constexpr int kHighestChallenge = 30;
  return proficiency_bonus(std::clamp(std::max(level_, static_cast<int>(amount_of(data_["details"]["cr"]))),
                                      1, kHighestChallenge));
}

int Actor::score(Ability ability) const {
  const Node& value = data_["abilities"][abbreviation(ability)]["value"];
  if (words_of(value).empty()) throw input::BadInput(fmt::format("it has no {} score", name_of(ability)));
  return constant(value);
}

int Actor::save_dc(Ability ability) const {
  constexpr int kBase = 8;
  return kBase + proficiency() + modifier_of(ability) + constant(data_["bonuses"]["spell"]["dc"]);
}

Ability Actor::casting_ability() const {
  return ability_named(words_of(data_["attributes"]["spellcasting"])).value_or(Ability::intelligence);
}

int Actor::skill(std::string_view key, Ability ability) const {
  return modifier_of(ability) + static_cast<int>(amount_of(data_["skills"][key]["value"]) * proficiency());
}

const Node* Actor::worn_armor() const {
  const auto found = std::ranges::find_if(items(), [](const Node& owned) {
    if (!is_of_type(owned, "equipment") || !is_set(data_of(owned)["equipped"])) return false;
    const std::string category = category_of(owned);
    return category == "light" || category == "medium" || category == "heavy" || category == "natural";
  });
  return found == items().end() ? nullptr : &*found;
}

const Node* Actor::shield() const {
  const auto found = std::ranges::find_if(items(), [](const Node& owned) {
    return is_of_type(owned, "equipment") && is_set(data_of(owned)["equipped"]) &&
           category_of(owned) == "shield";
  });
  return found == items().end() ? nullptr : &*found;
}

int Actor::armor_value(const Node* piece) const {
  if (piece == nullptr) return 0;
  const Node& armor = data_of(*piece)["armor"];
  return constant(armor["value"]) + (is_in_use(*piece) ? constant(armor["magicalBonus"]) : 0);
}

int Actor::dexterity_in_armor() const {
  const Node* armor = worn_armor();
  const int dexterity = modifier_of(Ability::dexterity);
  if (armor == nullptr) return dexterity;
  const Node& limit = data_of(*armor)["armor"]["dex"];
  if (category_of(*armor) == "heavy") return 0;
  return words_of(limit).empty() ? dexterity : std::min(dexterity, constant(limit));
}

int Actor::armor_class() const {
  const Node& ac = data_["attributes"]["ac"];
  const std::string method = words_of(ac["calc"]);
  static const Node kFormulas =
      Node::table({{"default", "@attributes.ac.armor + @attributes.ac.dex"},
                   {"mage", "13 + @abilities.dex.mod"},
                   {"draconic", "13 + @abilities.dex.mod"},
                   {"unarmoredMonk", "10 + @abilities.dex.mod + @abilities.wis.mod"},
                   {"unarmoredBarb", "10 + @abilities.dex.mod + @abilities.con.mod"},
                   {"unarmoredBard", "10 + @abilities.dex.mod + @abilities.cha.mod"}});
  const Node& flat = ac[is_blank(ac["flat"]) ? "value" : "flat"];
  const Node& formula = method == "custom" ? ac["formula"] : method == "natural" ? flat : kFormulas[method];
  if (!is_blank(formula)) return number(formula) + armor_value(shield()) + number(ac["bonus"]);
  // Foundry too takes a method that it does not know for "flat".
  if (is_blank(flat)) throw input::BadInput("it has no armor class");
  return number(flat);
}

int Actor::class_hit_points(const Node& character_class) const {
  const Node& data = data_of(character_class);
  const std::string die = words_of(data.has("hd") ? data["hd"]["denomination"] : data["hitDice"]);
  const int sides = input::parse_roll(die).sides;
  std::vector<Node> advancements = data["advancement"].items();
  for (const input::Member& member : data["advancement"].members()) advancements.push_back(member.value);
  const auto gains =
      std::ranges::find_if(advancements, [](const Node& entry) { return is_of_type(entry, "HitPoints"); });
  int total = 0;
  for (int level = 1; level <= std::min(number(data["levels"]), kMaxLevel); ++level) {
    const std::string gain =
        gains == advancements.end() ? "" : words_of((*gains)["value"][std::to_string(level)]);
    if (gain.empty())
      throw input::BadInput(fmt::format("its hit points for level {} of {} are not recorded", level,
                                        words_of(character_class)));
    const int rolled = gain == "max" ? sides : gain == "avg" ? sides / 2 + 1 : number(gain);
    total += std::max(1, rolled + modifier_of(Ability::constitution));
  }
  return std::min(total, kMaxHitPoints + 1);
}

int Actor::hit_points() const {
  const Node& hp = data_["attributes"]["hp"];
  if (!words_of(hp["max"]).empty() || !is_character()) return number(hp["max"]);
  if (level_ > kMaxLevel) throw input::BadInput(fmt::format("its level is above {}", kMaxLevel));
  int total = number(hp["bonuses"]["overall"]) + std::max(level_, 0) * number(hp["bonuses"]["level"]);
  for (const Node& owned : items()) {
    if (is_of_type(owned, "class")) total += class_hit_points(owned);
  }
  return total;
}

int Actor::initiative() const {
  const Node& initiative = data_["attributes"]["init"];
  const Ability ability = ability_named(words_of(initiative["ability"])).value_or(Ability::dexterity);
  return modifier_of(ability) + number(initiative["bonus"]);
}

int Actor::reference(std::string_view path, int mod) const {
  static const Pattern kAbility(R"(abilities\.(<ability>)\.(mod|dc|value)$)");
  if (path == "mod") return mod;
  if (path == "prof" || path == "attributes.prof") return proficiency();
  if (path == "details.level") return level_;
  if (path == "attributes.spell.dc" || path == "attributes.spelldc") return save_dc(casting_ability());
  if (path == "attributes.spell.mod") return modifier_of(casting_ability());
  if (path == "attributes.spell.attack") return modifier_of(casting_ability()) + proficiency();
  if (path == "attributes.ac.armor")
    return worn_armor() == nullptr ? kBareArmorClass : armor_value(worn_armor());
  if (path == "attributes.ac.dex") return dexterity_in_armor();
  if (path == "skills.ath.passive") return kBareArmorClass + skill("ath", Ability::strength);
  if (const Match found = kAbility.at_start(path)) {
    const Ability ability = *ability_named(found[1]);
    return found[2] == "mod" ? modifier_of(ability) : found[2] == "dc" ? save_dc(ability) : score(ability);
  }
  for (const Node& owned : items()) {
    if (is_of_type(owned, "class") &&
        path == fmt::format("classes.{}.levels", input::canonical(words_of(owned)))) {
      return constant(data_of(owned)["levels"]);
    }
  }
  throw input::BadInput("the formula uses " + input::in_quotes(fmt::format("@{}", path)) +
                        ", which is not known");
}

Rolls Actor::rolls(std::string_view formula, int mod) const {
  static const Pattern kReference(R"(@([\w.]{1,80}))");
  static const Pattern kNoise(R"(\[[^\[\]]{0,40}\]|\+ ?(?=[-+]|$))");
  const std::string plain =
      kReference.rewrite(kNoise.replace(input::trim(formula), ""),
                         [&](const Match& found) { return fmt::format("({})", reference(found[1], mod)); });
  return input::parse_rolls(plain.empty() ? "0" : plain);
}

int Actor::number(const Node& formula, int mod) const {
  const Rolls parts = rolls(words_of(formula), mod);
  if (parts.front().count != 0)
    throw input::BadInput("the formula " + input::in_quotes(words_of(formula)) + " rolls dice");
  return parts.front().bonus;
}

int Actor::feet(const Node& formula, const Node& units) const {
  static const Pattern kDistance("<distance>$");
  const std::string typed = words_of(formula);
  const std::string distance =
      (kDistance.at_start(typed) ? typed : std::to_string(number(formula))) + ' ' + words_of(units);
  if (!kDistance.at_start(input::trim(distance)))
    throw input::BadInput("the distance " + input::in_quotes(distance) + " is not in feet or metres");
  return feet_in(distance);
}

}  // namespace respite::importing::foundry
