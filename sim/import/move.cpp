#include "sim/import/move.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/import/words.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/quantities.hpp"

namespace respite::importing {
namespace {

using input::Node;

constexpr int kSquareFeet = 5;
constexpr int kMeleeFeet = 10;

std::string damage_text(const std::vector<Damage>& parts) {
  std::string text;
  for (const Damage& part : parts) {
    if (part.roll.empty()) continue;
    text += (text.empty() ? "" : " plus ") + to_string(part.roll);
    if (part.type != DamageType::untyped || parts.size() > 1) text += fmt::format(" {}", name_of(part.type));
  }
  return text;
}

void write_duration(const Duration& duration, Node& table) {
  if (duration.rounds > 0) {
    table.set("lasts", fmt::format("{} round{}", duration.rounds, duration.rounds == 1 ? "" : "s"));
  } else if (duration.minutes > 0) {
    table.set("lasts", input::duration_text(duration.minutes));
  }
  set_text(table, "until", names_in(duration.endings - Ending::escape));
  if (duration.endings.has(Ending::escape)) table.set("escape_dc", duration.escape_dc);
}

void write_effect(const Effect& effect, std::string_view damage_key, Node& table) {
  const Susceptible& target = effect.susceptible;
  set_text(table, "only", names_in(target.only));
  set_text(table, "never", names_in(target.never));
  set_text(table, "with", names_in(target.with));
  if (target.up_to_size != Size::gargantuan) table.set("up_to_size", name_of(target.up_to_size));
  if (target.up_to_hp != kMaxHitPoints) table.set("up_to_hp", target.up_to_hp);
  if (effect.chance != Effect{}.chance) table.set("chance", fmt::format("{}%", effect.chance));
  if (effect.save) {
    table.set("save", fmt::format("{} {}{}", abbreviation(effect.save->ability), effect.save->dc,
                                  effect.save->half ? " half" : ""));
  }
  set_text(table, damage_key, damage_text(effect.damage));
  if (effect.exhaustion > 0) table.set("exhaustion", effect.exhaustion);
  if (!effect.ability_drain.empty()) {
    table.set("drain",
              fmt::format("{} {}", to_string(effect.ability_drain), abbreviation(effect.drained_ability)));
  }
  if (effect.ailment) table.set("ailment", input::builtin_names("ailments").at(*effect.ailment));
  if (!effect.healing.empty()) table.set("healing", to_string(effect.healing));
  set_text(table, "conditions", names_in(effect.conditions));
  set_text(table, "ongoing", damage_text(effect.ongoing));
  if (!effect.ongoing.empty() && effect.ongoing_at != Tick::turn_start)
    table.set("ongoing_at", names_in(EnumSet{effect.ongoing_at}));
  if (effect.lingers()) {
    write_duration(effect.duration, table);
    set_text(table, "worsens_to", names_in(effect.worsens_to));
  }
  set_text(table, "knacks", names_in(effect.knacks));
}

void write_strike(const Move& move, Node& table) {
  const Strike& strike = move.strike;
  if (strike.rolls_to_hit) table.set("to_hit", strike.to_hit);
  if (strike.rolls_to_hit && strike.reach == Reach::ranged) table.set("reach", "ranged");
  if (!strike.rolls_to_hit && strike.aim == Aim::foe && strike.reach == Reach::melee)
    table.set("reach", "melee");
  if (move.range && strike.reach == Reach::ranged && strike.aim != Aim::engaged)
    table.set("range", std::clamp(*move.range, kSquareFeet, kMaxFeet));
  if (strike.follows) table.set("follows", true);
  if (!strike.weapon) table.set("weapon", false);
  if (strike.magical) table.set("magical", true);
  set_text(table, "area", move.area);
  if (strike.aim != (move.area.empty() ? Aim::foe : Aim::area)) table.set("aim", name_of(strike.aim));
  if (strike.targets > 1) table.set("targets", strike.targets);
  set_text(table, "needs", names_in(strike.needs));

  std::vector<Damage> damage{strike.damage};
  damage.insert(damage.end(), strike.extra_damage.begin(), strike.extra_damage.end());
  set_text(table, "damage", damage_text(damage));

  // The first effect shares the strike's table, unless that would change whose damage is whose.
  Node further;
  for (const Effect& effect : strike.effects) {
    const bool is_first = &effect == strike.effects.data();
    if (is_first && strike.rolls_to_hit && (effect.save || effect.damage.empty())) {
      write_effect(effect, "save_damage", table);
    } else if (is_first && !strike.rolls_to_hit &&
               (effect.save ? !table.has("damage") : effect.damage.empty())) {
      write_effect(effect, "damage", table);
    } else {
      write_effect(effect, "damage", further.push_back(Node::table()));
    }
  }
  if (further.is_list()) table.set("effects", std::move(further));
}

}  // namespace

Node& table_in(Node& table, std::string_view key) {
  return table.has(key) ? *table.find(key) : table.set(key, Node::table());
}

void set_text(Node& table, std::string_view key, std::string text) {
  if (!text.empty()) table.set(key, std::move(text));
}

void add_damage(Strike& strike, const Damage& part) {
  if (strike.damage.roll.empty()) {
    strike.damage = part;
  } else {
    strike.extra_damage.push_back(part);
  }
}

float mean_damage(const Strike& strike) {
  float mean = strike.damage.roll.mean();
  for (const Damage& extra : strike.extra_damage) mean += extra.roll.mean();
  return mean;
}

void set_distance(Move& move, Reach reach, int feet) {
  constexpr int kFarFeet = 30;
  if (reach == Reach::melee && (feet < kFarFeet || move.range)) return;
  const bool is_melee_attack = move.strike.rolls_to_hit && move.strike.reach == Reach::melee;
  if (is_melee_attack && !move.thrown && feet <= kMeleeFeet) return;
  move.range = feet;
  if (!move.strike.rolls_to_hit && move.strike.aim == Aim::foe && move.area.empty())
    move.strike.reach = feet <= kMeleeFeet ? Reach::melee : Reach::ranged;
  move.thrown |= is_melee_attack;
}

void aim_at_area(Move& move, std::string_view shape, int feet) {
  constexpr int kWholeFieldFeet = 60;
  const bool around_user = shape == "emanation";
  if (around_user && feet <= kMeleeFeet) {
    move.strike.aim = Aim::engaged;
    return;
  }
  // An area may miss the back rank, which a presence that fills the field does not.
  move.strike.aim = around_user && feet >= kWholeFieldFeet ? Aim::foe : Aim::area;
  move.area = fmt::format("{} {}", around_user ? "sphere" : shape, feet);
  if (shape != "cone" && shape != "line") move.range = feet;
}

Node to_node(const Move& move) {
  Node table = Node::table({{"name", move.name}});
  if (move.timing == Timing::legendary) {
    table.set("legendary", move.legendary_cost);
  } else if (move.timing != Timing::action) {
    table.set("timing", names_in(EnumSet{move.timing}));
  }
  set_text(table, "when", names_in(move.when));
  set_text(table, "cost", move.pool);
  if (move.pool.empty()) set_text(table, "uses", move.uses);
  if (move.guard != 0) {
    table.set("guard", move.guard);
  } else if (!move.makes.empty()) {
    table.set("makes", move.makes);
  } else {
    write_strike(move, table);
  }
  return table;
}

}  // namespace respite::importing
