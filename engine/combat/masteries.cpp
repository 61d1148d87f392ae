#include "engine/combat/masteries.hpp"

#include "engine/combat/attack.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/movement.hpp"
#include "engine/tactics/riders.hpp"

namespace respite {

void land_miss(Battle& battle, Creature& attacker, const Strike& strike, Creature& target) {
  if (!target.up() || is_immune_to_spell(target, *strike.action)) return;
  const auto deal_some = [&](int amount, DamageType type, std::string_view from) {
    Wound wound(target);
    wound.add(amount, type == DamageType::untyped ? strike.damage.type : type);
    battle.world.tell(event::DamageDealt{target, wound.total(), from});
    hurt(battle, attacker, wound, false);
  };
  if (strike.half_on_miss)
    deal_some(battle.world.dice.roll(strike.damage.roll) / 2, strike.damage.type, strike.name);
  for (const Effect& effect : strike.effects) {
    if (!effect.knacks.has(Knack::on_miss) || !is_susceptible(target, effect)) continue;
    for (const Damage& part : effect.damage)
      if (target.up()) deal_some(battle.world.dice.roll(part.roll), part.type, effect.name);
    if (effect.lingers() && target.up()) linger(battle, attacker, *strike.action, effect, target);
  }
}

void cleave(Battle& battle, Creature& attacker, const Strike& strike, const Creature& first) {
  if (battle.turn.cleaved || !strike.cleave || !can_go_on(battle, attacker)) return;
  Creature* const second = foe_beside(battle, attacker, first);
  if (second == nullptr) return;
  battle.turn.cleaved = true;
  battle.world.tell(event::Used{attacker, "Cleave"});
  attack(battle, allies_of(attacker), attacker, strike, *second, *strike.cleave);
}

void push(Battle& battle, const Creature& attacker, Creature& target, int feet) {
  battle.world.tell(event::Moved{target, event::Gait::is_pushed, feet});
  if (battle.apart && gap_between(attacker, target) > 0) fall_back(target, feet);
  for (Lingering& held : battle.lingering.from(target))
    if (is_grip(held)) end_effect(battle, held);
}

void reel(Battle& battle, const Creature& holder, Creature& target) {
  constexpr int kFeet = 25;
  const int feet = std::min(gap_between(holder, target), kFeet);
  if (feet == 0) return;
  target.fight.advanced = static_cast<std::int16_t>(target.fight.advanced + feet);
  battle.world.tell(event::Moved{target, event::Gait::is_reeled_in, feet});
}

void spend_vex(Battle& battle, const Creature& attacker, const Creature& target) {
  for (Lingering& held : battle.lingering.on(target))
    if (held.source == &attacker && held.conditions.has(Condition::vexed)) end_effect(battle, held);
}

}  // namespace respite
