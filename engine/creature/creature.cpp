#include "engine/creature/creature.hpp"

#include <algorithm>
#include <cstring>

namespace respite {
namespace {

/// Whether every byte is 0. This compiles to a load or two, where a loop over the members would not.
template <class T>
bool is_blank(const T& value) {
  static_assert(std::has_unique_object_representations_v<T>);
  constexpr std::array<std::byte, sizeof(T)> kBlank{};
  return std::memcmp(&value, kBlank.data(), sizeof(T)) == 0;
}

bool reaches(int exhaustion, int threshold) { return threshold > 0 && exhaustion >= threshold; }

void feel_exhaustion(Creature& creature) {
  static constexpr ExhaustionRules kForMonsters;
  const ExhaustionRules& rules = creature.is_character() ? creature.rules->exhaustion : kForMonsters;
  const int level = creature.exhaustion;
  creature.conditions |= Condition::exhausted;
  if (reaches(level, rules.hinders_checks)) creature.conditions |= Condition::weary;
  if (reaches(level, rules.hinders_attacks_and_saves))
    creature.conditions |= {Condition::hindered, Condition::faltering};
  if (reaches(level, rules.halves_maximum) && creature.max_hp > 1) creature.max_hp /= 2;
  creature.d20_penalty = static_cast<std::int16_t>(creature.d20_penalty + level * rules.penalty_per_level);
}

}  // namespace

Creature::Creature(const Profile& original, const HarmRules* harm_rules)
    : profile(&original),
      true_form(&original),
      rules(harm_rules),
      hp(original.hp),
      allegiance(harm_rules != nullptr ? Allegiance::party : Allegiance::foes),
      hit_dice(original.hit_dice) {
  for (std::size_t pool = 1; pool < original.pools.size(); ++pool)
    set_uses(static_cast<PoolId>(pool), original.pools[pool].uses);
  refresh();
}

bool Creature::use(Trait trait) {
  const PoolId pool = true_form->trait_pools[trait];
  if (!has(trait) || uses[pool] == 0) return false;
  set_uses(pool, uses[pool] - 1);
  return true;
}

bool Creature::can_afford(const Action& action) const {
  return std::ranges::all_of(action.costs,
                             [&](Cost cost) { return uses[cost.pool] >= std::max<int>(cost.uses, 1); });
}

void Creature::pay_for(const Action& action) {
  for (const Cost cost : action.costs) set_uses(cost.pool, uses[cost.pool] - cost.uses);
}

void Creature::refresh() {
  conditions = profile->conditions | ailing | burdened | daily | fight.conditions;
  if (!is_blank(lasting_conditions))
    for (const LastingCondition lasting : lasting_conditions)
      if (lasting.minutes > 0) conditions |= lasting.condition;
  if (!up()) conditions |= Condition::unconscious;
  if (fight.prone) conditions |= Condition::prone;
  if (fight.surprised) conditions |= Condition::surprised;
  if (fight.dodging && !conditions.has_any(kImmobile)) conditions |= Condition::dodging;
  if (!is_blank(ability_drain) || !is_blank(ability_loss)) conditions |= Condition::sapped;

  max_hp = std::max(full_max_hp(), 0);
  d20_penalty = static_cast<std::int16_t>(ordeal + penalties[Penalty::d20]);
  cues = profile->triggers.cues | (rules != nullptr ? rules->triggers.cues : Cues{});
  if (exhaustion > 0) feel_exhaustion(*this);
  hp = std::min(hp, max_hp);

  ac = static_cast<std::int16_t>(profile->ac + (profile == true_form ? daily_ac : 0) + fight.ac -
                                 penalties[Penalty::ac]);
  resistances = has(Condition::petrified) ? DamageTypes::all() : profile->resistances | fight.resistances;
  if (has(Condition::fortified)) resistances |= DamageType::poison;
  noted_damage = resistances | profile->immunities | profile->vulnerabilities | profile->absorbs |
                 profile->stops_regeneration;
  if (has(Condition::feasted)) noted_damage |= DamageType::poison;
  derive_special_rules(*this);
}

void Creature::impose(Conditions lasting, int minutes) {
  const auto length = static_cast<std::uint16_t>(std::min<int>(minutes, LastingCondition::kUntilCured));
  for (const Condition condition : values_of<Condition>) {
    if (!lasting.has(condition)) continue;
    auto place = std::ranges::find_if(lasting_conditions, [&](LastingCondition held) {
      return held.minutes > 0 && held.condition == condition;
    });
    // With every place taken, the one nearest its end makes room.
    if (place == lasting_conditions.end())
      place = std::ranges::min_element(lasting_conditions, {}, &LastingCondition::minutes);
    if (place->minutes < length) *place = {.minutes = length, .condition = condition};
  }
  refresh();
}

void Creature::cure(Conditions cured) {
  for (LastingCondition& lasting : lasting_conditions)
    if (cured.has(lasting.condition)) lasting.minutes = 0;
  refresh();
}

bool Creature::use_death_ward() {
  if (!has(Condition::death_warded)) return false;
  daily -= Condition::death_warded;
  cure(Condition::death_warded);
  // One that something else keeps up would never be spent, and so does nothing.
  return !has(Condition::death_warded);
}

void Creature::pass_time(int minutes) {
  if (conditions.empty()) return;
  for (LastingCondition& lasting : lasting_conditions)
    if (lasting.minutes < LastingCondition::kUntilLongRest)
      lasting.minutes = static_cast<std::uint16_t>(std::max(lasting.minutes - minutes, 0));
  refresh();
}

void Creature::end_daily_boons() {
  if (daily.empty() && daily_ac == 0 && max_bonus == 0) return;
  daily = {};
  daily_ac = 0;
  max_bonus = 0;
  if (alive()) keep_a_maximum();
  refresh();
}

void Creature::keep_a_maximum() {
  for (int* loss : {&drained, &withered, &penalties[Penalty::maximum], &scars})
    *loss -= std::clamp(1 - full_max_hp(), 0, *loss);
}

}  // namespace respite
