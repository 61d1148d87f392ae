#include "sim/import/foundry/activity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/import/formats/formats.hpp"
#include "sim/import/words.hpp"

namespace respite::importing::foundry {
namespace {

using input::Node;

std::string first_of(const Node& list) {
  return words_of(list.items().empty() ? list : list.items().front());
}

std::string sum_of(std::initializer_list<std::string> terms) {
  std::string sum;
  for (const std::string& term : terms) {
    if (!term.empty()) sum += (sum.empty() ? "" : " + ") + term;
  }
  return sum;
}

// `{"number": 2, "denomination": 6, "bonus": "1"}`, or a formula of the author's own.
std::string formula_of(const Node& part) {
  if (is_set(part["custom"]["enabled"])) return words_of(part["custom"]["formula"]);
  const bool has_dice = is_set(part["number"]) && !words_of(part["denomination"]).empty() &&
                        words_of(part["denomination"]) != "0";
  return sum_of(
      {has_dice ? fmt::format("{}d{}", words_of(part["number"]), words_of(part["denomination"])) : "",
       words_of(part["bonus"])});
}

}  // namespace

Activity::Activity(const Node& item, const Node& data, std::string id, const Actor& actor)
    : item_(&item), data_(&data), id_(std::move(id)), actor_(&actor) {}

std::vector<Activity> Activity::all_of(const Node& item, const Actor& actor) {
  constexpr std::size_t kMost = 50;
  const Node& data = data_of(item);
  if (!data.has("activities")) return {Activity(item, data, "", actor)};
  std::vector<Activity> activities;
  for (const auto& [id, activity] : data["activities"].members()) {
    if (activities.size() < kMost) activities.push_back(Activity(item, activity, id, actor));
  }
  return activities;
}

bool Activity::attacks() const {
  return is_old() ? words_of(data()["actionType"]).ends_with("ak") : is_of_type(data(), "attack");
}

bool Activity::forces_save() const { return ability_named(first_of(data()["save"]["ability"])).has_value(); }

bool Activity::deals_damage() const {
  return !data()["damage"]["parts"].items().empty() ||
         (attacks() && !formula_of(item_data()["damage"]["base"]).empty());
}

bool Activity::is_ranged() const {
  if (is_old()) return words_of(data()["actionType"]).starts_with('r');
  const std::string type = words_of(data()["attack"]["type"]["value"]);
  return type.empty() ? category_of(*item_).ends_with('R') : type == "ranged";
}

bool Activity::is_spell() const {
  return words_of(data()["actionType"]).ends_with("sak") ||
         words_of(data()["attack"]["type"]["classification"]) == "spell";
}

int Activity::mod() const {
  std::string chosen = words_of(is_old() ? data()["ability"] : data()["attack"]["ability"]);
  if (!attacks() && !is_old()) chosen = words_of(data()["save"]["dc"]["calculation"]);
  if (chosen == "none") return 0;
  if (const std::optional<Ability> ability = ability_named(chosen)) return actor_->modifier_of(*ability);
  if (chosen == "spellcasting" || is_spell()) return actor_->modifier_of(actor_->casting_ability());
  const int strength = actor_->modifier_of(Ability::strength);
  const int dexterity = actor_->modifier_of(Ability::dexterity);
  if (lists(item_data()["properties"], "fin") || (!is_old() && category_of(*item_) == "natural"))
    return std::max(strength, dexterity);
  return category_of(*item_).ends_with('R') || (is_ranged() && !category_of(*item_).ends_with('M'))
             ? dexterity
             : strength;
}

const Node& Activity::actor_bonus(std::string_view kind) const {
  return actor_
      ->data()["bonuses"][fmt::format("{}{}ak", is_ranged() ? 'r' : 'm', is_spell() ? 's' : 'w')][kind];
}

int Activity::to_hit() const {
  const int bonus =
      actor_->number(data()["attack"]["bonus"], mod()) + actor_->number(data()["attackBonus"], mod());
  if (is_set(data()["attack"]["flat"])) return bonus;
  const Node& proficient = item_data()["proficient"];
  const int proficiency = proficient.is_nothing() || is_set(proficient) ? actor_->proficiency() : 0;
  return mod() + proficiency + bonus + actor_->number(item_data()["magicalBonus"]) +
         actor_->number(actor_bonus("attack"));
}

int Activity::dc() const {
  const Node& save = data()[is_check() ? "check" : "save"];
  const std::string basis = words_of(is_old() ? save["scaling"] : save["dc"]["calculation"]);
  if (const std::optional<Ability> ability = ability_named(basis)) return actor_->save_dc(*ability);
  if (basis == "spellcasting" || (basis == "spell" && words_of(save["dc"]).empty()))
    return actor_->save_dc(actor_->casting_ability());
  const Node& formula = is_old() ? save["dc"] : save["dc"]["formula"];
  if (words_of(formula).empty()) throw input::BadInput("the save has no DC");
  return actor_->number(formula, mod());
}

Save Activity::save() const {
  const std::optional<Ability> ability = ability_named(first_of(data()["save"]["ability"]));
  if (!ability) throw input::BadInput("the save has no ability");
  return {*ability, dc(), words_of(data()["damage"]["onSave"]) == "half"};
}

std::vector<Damage> Activity::damage(bool two_handed) const {
  std::vector<Damage> parts;
  // Bonuses to the weapon or its wielder go on the first part.
  std::string bonuses =
      attacks() ? sum_of({words_of(item_data()["magicalBonus"]), words_of(actor_bonus("damage"))}) : "";
  const auto add = [&](const std::string& formula, const std::string& type) {
    if (formula.empty()) return;
    const std::optional<DamageType> known = type.empty() ? DamageType::untyped : named<DamageType>(type);
    if (!known) throw input::BadInput("its damage is of the unknown type " + input::in_quotes(type));
    for (const Roll roll : actor_->rolls(sum_of({formula, std::exchange(bonuses, "")}), mod()))
      parts.push_back({roll, *known});
  };
  if (!is_old() && attacks() && is_set(data()["damage"]["includeBase"])) {
    const Node& base = item_data()["damage"]["base"];
    const std::string versatile = two_handed ? formula_of(item_data()["damage"]["versatile"]) : "";
    const std::string formula = versatile.empty() ? formula_of(base) : versatile;
    // A weapon adds the modifier by itself, though not to a flat figure or a natural spell attack.
    const bool adds_mod = !(is_spell() && category_of(*item_) == "natural") &&
                          formula.find("@mod") == std::string::npos &&
                          actor_->rolls(formula, mod()).front().count > 0;
    add(sum_of({formula, adds_mod ? "@mod" : ""}), first_of(base["types"]));
  }
  for (const Node& part : data()["damage"]["parts"].items()) {
    if (part.items().size() == 2) {
      add(words_of(part.items()[0]), words_of(part.items()[1]));
    } else {
      add(formula_of(part), first_of(part["types"]));
    }
  }
  return parts;
}

Rolls Activity::healing() const { return actor_->rolls(formula_of(data()["healing"]), mod()); }

// A weapon has a reach and a range, which its activities may override. A feature's are in its activities.
void Activity::read_distance(Move& move) const {
  const Node& of_item = item_data()["range"];
  const bool is_own =
      is_set(data()["range"]["override"]) || (!is_set(of_item["value"]) && !is_set(of_item["reach"]));
  const Node& range = is_own ? data()["range"] : of_item;
  const std::string units = words_of(range["units"]);
  if (units == "touch" && move.area.empty()) move.strike.reach = Reach::melee;
  if (units == "touch" || units == "self" || units == "none") return;
  const bool is_range = move.strike.reach == Reach::ranged || move.thrown || is_set(range["long"]);
  if (is_set(range["value"]))
    set_distance(move, is_range ? Reach::ranged : Reach::melee, actor_->feet(range["value"], range["units"]));
  if (is_set(range["reach"])) set_distance(move, Reach::melee, actor_->feet(range["reach"], range["units"]));
}

Move Activity::as_attack() const {
  Move move{.thrown = !is_ranged() && lists(item_data()["properties"], "thr")};
  move.strike.rolls_to_hit = true;
  move.strike.to_hit = to_hit();
  move.strike.reach = is_ranged() ? Reach::ranged : Reach::melee;
  move.strike.weapon = !is_spell();
  move.strike.magical = lists(item_data()["properties"], "mgc") && !is_spell();
  read_distance(move);
  for (const Damage& part : damage()) add_damage(move.strike, part);
  return move;
}

Move Activity::as_save() const {
  const Node& area = is_old() ? data()["target"] : data()["target"]["template"];
  const Node& size = area[is_old() ? "value" : "size"];
  const std::string shape = words_of(area["type"]);
  if (damage().empty()) throw input::BadInput("no damage is given");
  Move move;
  move.strike.reach = Reach::ranged;
  move.strike.magical = lists(item_data()["properties"], "mgc");
  move.strike.effects.push_back({.save = save(), .damage = damage()});
  if (is_blank(size) || shape.empty() || shape == "creature" || shape == "enemy") {
    move.strike.targets = std::max(1, actor_->number(is_old() ? size : data()["target"]["affects"]["count"]));
  } else if (shape == "wall") {
    throw input::BadInput("its area is a wall");
  } else {
    aim_at_area(move, shape == "radius" ? "emanation" : shape, actor_->feet(size, area["units"]));
  }
  if (move.area.empty() || (move.range && shape != "radius")) read_distance(move);
  return move;
}

}  // namespace respite::importing::foundry
