// Damage in a fight, and what follows from it for the two sides.
#pragma once

#include "engine/combat/battle.hpp"
#include "engine/harm/damage.hpp"

namespace respite {

/// Adds up the parts of one hit. Parts of one type that follow each other meet resistance together.
class Wound {
 public:
  explicit Wound(Creature& target) : target_(target) {}

  void add(int amount, DamageType type) {
    if (type != type_) close_part();
    type_ = type;
    part_ += amount;
  }
  /// Takes some off the whole, as uncanny dodge.
  void lessen(int amount) { total_ = std::max(total() - amount, 0); }

  int total() {
    close_part();
    return total_;
  }
  [[nodiscard]] Creature& target() const { return target_; }
  [[nodiscard]] int necrotic() const { return necrotic_; }
  [[nodiscard]] int poison() const { return poison_; }
  [[nodiscard]] int absorbed() const { return absorbed_; }
  [[nodiscard]] DamageTypes types() const { return types_; }

 private:
  void close_part() {
    if (part_ == 0) return;
    const int taken = target_.noted_damage.has(type_) ? resisted() : std::max(part_, 0);
    total_ += taken;
    necrotic_ += type_ == DamageType::necrotic ? taken : 0;
    poison_ += type_ == DamageType::poison ? taken : 0;
    types_ |= taken > 0 ? DamageTypes{type_} : DamageTypes{};
    part_ = 0;
  }
  int resisted();

  Creature& target_;
  int part_ = 0;
  int total_ = 0;
  int necrotic_ = 0;
  int poison_ = 0;
  int absorbed_ = 0;
  DamageTypes types_;
  DamageType type_ = DamageType::untyped;
};

/// Puts a creature on or off its side's list of the standing, whichever is right now.
void update_standing(Battle& battle, Creature& creature);

/// Call when a creature may have dropped or died.
void after_harm(Battle& battle, Creature& attacker, Creature& target);

void settle_aftershocks(Battle& battle);

/// Catches the fight up with what triggers have done. Not for the middle of a pass over the lingering
/// effects.
inline void take_in_aftershocks(Battle& battle) {
  if (!battle.world.aftershocks.empty()) [[unlikely]]
    settle_aftershocks(battle);
}

/// Deals damage that is already counted, with all that follows from it.
void deal(Battle& battle, Creature& attacker, Creature& target, const Blow& blow);
void deal(Battle& battle, Creature& attacker, Creature& target, int amount, bool critical);

/// Deals damage of a type that does not matter to the target.
[[gnu::always_inline]] inline void hurt(Battle& battle, Side& allies, Creature& attacker, Creature& target,
                                        int amount, bool critical) {
  allies.attacks.damage += amount;
  if (target.fight.minds_damage || !take_flesh_wound(target, amount)) [[unlikely]]
    deal(battle, attacker, target, amount, critical);
}

/// The same for damage whose types may matter.
void hurt(Battle& battle, Creature& attacker, Wound& wound, bool critical);

/// Rolls and deals damage that comes with no attack or save, from whatever is `named`.
void suffer(Battle& battle, Creature& source, Creature& target, std::span<const Damage> damage,
            std::string_view named);

/// Severs a head or brings up a meal, if this turn's damage was enough.
void settle_hacking(Battle& battle);

}  // namespace respite
