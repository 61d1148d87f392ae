// Open5e (versions 1 and 2) and the 5e-SRD API. Their parsed attacks are often wrong, so only the prose is
// used.
#include <fmt/core.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/pattern.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

using input::Node;

// Open5e's own data files hold lists as JSON inside a string.
Node part(const Node& record, const std::string& key) {
  const Node& packed = record[key + "_json"];
  if (!packed.is_text() || packed.text().empty()) return record[key];
  return input::parse_json(packed.text(), record.place().file());
}

std::string limits_of(const Node& action) {
  const Node& usage = action.has("usage") ? action["usage"] : action["usage_limits"];
  const std::string type = input::canonical(words_of(usage["type"]));
  const std::string amount =
      words_of(usage["param"]) + words_of(usage["times"]) + words_of(usage["min_value"]);
  std::string limits;
  if (type == "per-day") {
    limits = fmt::format(" ({}/Day)", amount);
  } else if (type == "recharge-after-rest") {
    limits = fmt::format(" (Recharges after a {} Rest)",
                         words_of(usage["rest_types"]) == "long" ? "Long" : "Short or Long");
  } else if (type.starts_with("recharge")) {
    limits = fmt::format(" (Recharge {})", amount);
  }
  const std::string cost = words_of(action["legendary_action_cost"]);
  if (!cost.empty() && cost != "1" && cost != "0") limits += fmt::format(" (Costs {} Actions)", cost);
  const std::string form = words_of(action["limited_to_form"]);
  return form.empty() ? limits : fmt::format("{} ({})", limits, form);
}

void add_entries(Node list, Section section, StatBlock& block) {
  if (list.is_text()) read_entries(list.text(), section, block);
  const auto order = [](const Node& action) {
    const std::string position = words_of(action["order_in_statblock"]);
    return std::pair{position.size(), position};
  };
  std::ranges::stable_sort(list.items(), {}, order);
  for (const Node& action : list.items()) {
    const std::string type = words_of(action["action_type"]);
    const Section own = type.empty() ? section : section_named(type).value_or(Section::unsupported);
    block.entries.push_back({own, words_of(action["name"]) + limits_of(action), words_of(action["desc"])});
  }
}

// `{"walk": 30}` as "walk 30".
std::string pairs_of(const Node& node) {
  if (!node.is_table()) return words_of(node);
  std::string pairs;
  for (const auto& [key, value] : node.members()) {
    if (!words_of(value).empty()) pairs += fmt::format("{} {}, ", key, words_of(value));
  }
  return pairs;
}

std::string armor_class_of(const Node& ac) {
  if (!ac.is_list() || ac.items().empty()) return words_of(ac);
  // The first is the one in print, except that the 5e-SRD API lists worn armor apart from the hide under it.
  const auto worn =
      std::ranges::find_if(ac.items(), [](const Node& item) { return words_of(item["type"]) == "armor"; });
  const Node& usual = worn == ac.items().end() ? ac.items().front() : *worn;
  std::string text = words_of(usual.is_table() ? usual["value"] : usual);
  for (const Node& other : ac.items()) {
    const std::string cause = words_of(other["spell"]) + words_of(other["condition"]);
    if (&other != &usual && !cause.empty())
      text += fmt::format(" ({} with {})", words_of(other["value"]), cause);
  }
  return text;
}

void read_abilities(const Node& record, StatBlock& block) {
  for (const Ability ability : values_of<Ability>) {
    const std::string name(name_of(ability));
    block[field_of(ability)] = words_of(record.has(name) ? record[name] : record["ability_scores"][name]);
    const std::string save =
        words_of(record.has(name + "_save") ? record[name + "_save"] : record["saving_throws"][name]);
    if (!save.empty()) block.append(Field::saves, fmt::format("{} {}", name, save));
  }
  block[Field::skills] = pairs_of(part(record, "skills")) + pairs_of(record["skill_bonuses"]);
  for (const Node& skill : record["proficiencies"].items()) {
    static const Pattern kLabel("(saving throw|skill): ");
    const std::string name = words_of(skill["proficiency"]);
    const Match label = kLabel.at_start(name);
    block.append(input::same_name(label[1], "skill") ? Field::skills : Field::saves,
                 fmt::format("{} {}", label.after, words_of(skill["value"])));
  }
}

void read_defences(const Node& record, StatBlock& block) {
  const Node& holder =
      record.has("resistances_and_immunities") ? record["resistances_and_immunities"] : record;
  for (const std::string key :
       {"damage_resistances", "damage_immunities", "damage_vulnerabilities", "condition_immunities"}) {
    const Field field = *field_named(key);
    block[field] = words_of(holder[key + "_display"]);
    if (!block[field].empty()) continue;
    if (holder[key].is_text()) block[field] = holder[key].text();
    for (const Node& item : holder[key].items()) block.append(field, words_of(item), "; ");
  }
}

}  // namespace

void read_api_monster(const Node& record, StatBlock& block) {
  if (record.has("ability_score_strength")) {
    throw input::BadInput(
        "Open5e keeps this creature's actions in another file; save it from the API instead");
  }
  block[Field::size] = words_of(record["size"]);
  block[Field::type] = words_of(record["type"]);
  block[Field::ac] = armor_class_of(record["armor_class"]);
  block[Field::hp] = words_of(record["hit_points"]);
  block[Field::initiative] = words_of(record["initiative_bonus"]);
  for (const char* key : {"challenge_rating", "challenge_rating_text", "challenge_rating_decimal", "cr"}) {
    if (block[Field::challenge].empty()) block[Field::challenge] = words_of(record[key]);
  }
  block[Field::speed] = pairs_of(part(record, "speed"));
  block[Field::senses] = pairs_of(record["senses"]);
  for (const std::string sense : {"blindsight", "truesight"}) {
    const std::string range = words_of(record[sense + "_range"]);
    if (!range.empty()) block.append(Field::senses, fmt::format("{} {}", sense, range));
  }
  read_abilities(record, block);
  read_defences(record, block);

  static const Pattern kUses(R"(can take (\w{1,9}) legendary)");
  block[Field::legendary_uses] = kUses.find(words_of(record["legendary_desc"]))[1];
  for (const std::string key : {"special_abilities", "traits", "actions", "bonus_actions", "reactions",
                                "legendary_actions", "mythic_actions"}) {
    add_entries(part(record, key), *section_named(key), block);
  }
}

}  // namespace respite::importing
