// The damage of one hit, as it is added up.
#pragma once

#include <algorithm>

#include "engine/harm/damage.hpp"

namespace respite {

/// Adds up the parts of one hit. Parts of one type that follow each other meet resistance together.
class Wound {
 public:
  /// An `irresistible` one passes resistance to bludgeoning, piercing and slashing.
  explicit Wound(Creature& target, bool irresistible = false)
      : target_(target), irresistible_(irresistible) {}

  void add(int amount, DamageType type) {
    if (type != type_) close_part();
    type_ = type;
    part_ += amount;
  }
  /// Takes some off the whole, as uncanny dodge, and so off each part alike.
  void lessen(int amount) {
    const int whole = total();
    if (amount == 0 || whole == 0) return;
    total_ = std::max(whole - amount, 0);
    for (int* part : {&necrotic_, &poison_}) *part = static_cast<int>(std::int64_t{*part} * total_ / whole);
  }

  int total() {
    close_part();
    return total_;
  }
  [[nodiscard]] Creature& target() const { return target_; }
  [[nodiscard]] int necrotic() const { return necrotic_; }
  [[nodiscard]] int poison() const { return poison_; }
  [[nodiscard]] int absorbed() const { return absorbed_; }
  /// Those too that the target is immune to.
  [[nodiscard]] DamageTypes types_met() const { return types_ | noted_; }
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
  [[gnu::noinline]] int resisted() {
    noted_ |= type_;
    if (target_.profile->absorbs.has(type_)) absorbed_ += std::max(part_, 0);
    const bool of_weapon = nonmagical(type_) >= DamageType::nonmagical_bludgeoning;
    // Doubling undoes the halving.
    const bool passes = irresistible_ && of_weapon && target_.resistances.has(type_);
    return after_defences(target_, passes ? 2 * part_ : part_, type_);
  }

  Creature& target_;
  int part_ = 0;
  int total_ = 0;
  int necrotic_ = 0;
  int poison_ = 0;
  int absorbed_ = 0;
  DamageTypes types_;
  DamageTypes noted_;
  DamageType type_ = DamageType::untyped;
  bool irresistible_;
};

}  // namespace respite
