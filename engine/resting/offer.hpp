// What one rest gives one member. The rest itself and the party's plans read it in the same way, the first
// with dice and the second with their means.
#pragma once

#include "engine/harm/figuring.hpp"
#include "engine/resting/camp_state.hpp"

namespace respite {

class RestOffer {
 public:
  /// For the rest that is ending, at the quality that the member was last given.
  static RestOffer given(CampState& camp, int member, int kind);
  /// For a rest today, at the quality that the party plans on.
  static RestOffer expected(const CampState& camp, int member, int kind);
  static RestOffer expected(const CampState& camp, int member, int kind, const Prospect& prospect);

  /// Whether it counts for the member at all.
  [[nodiscard]] bool counts() const;
  [[nodiscard]] bool gives(Benefit benefit) const { return !withheld_.has_any({benefit, Benefit::all}); }

  [[nodiscard]] int exhaustion() const;
  [[nodiscard]] int dice_recovered() const;
  [[nodiscard]] int temporary_dice() const;
  /// Before any dice.
  [[nodiscard]] int hit_points() const;
  /// 0 for one who would spend none.
  [[nodiscard]] int dice_to_spend() const;
  [[nodiscard]] bool needs_kit() const { return is_true(exact(gains_.needs_kit)); }
  /// Of a pool that such a rest brings back.
  [[nodiscard]] int uses(int pool) const;
  [[nodiscard]] int slot_levels() const;
  /// Whether features that act at a rest do so at this one.
  [[nodiscard]] bool stirs_features() const;
  /// Those that it leaves full, however empty.
  [[nodiscard]] PoolMask pools_refilled() const;

  /// What comes after the dice may depend on how many were spent.
  void note_dice_spent(int dice) { dice_spent_ = dice; }

  /// Whether a trigger at its start or end could give back anything that the member lacks.
  [[nodiscard]] bool triggers_could_mend() const;
  /// The hit points that they are sure to give.
  [[nodiscard]] int triggered_healing() const;

  const RestKind& rest;

 private:
  RestOffer(const CampState& camp, int member, int kind, Quality quality, Dice* dice);

  [[nodiscard]] Figuring figuring(const Occasion& occasion) const {
    return {camp_.world, creature_, &occasion, dice_, prospect_ ? &*prospect_ : nullptr};
  }
  [[nodiscard]] Occasion beginning() const {
    return occasion_of(event::RestBegan{creature_, kind_, rest.counts_as});
  }
  [[nodiscard]] Occasion ending() const {
    return occasion_of(event::RestEnded{creature_, kind_, rest.counts_as, dice_spent_});
  }
  /// Most amounts are plain numbers, and need no occasion.
  [[nodiscard]] double exact(const Amount& amount, int uses = 0) const {
    return amount.is_fixed() ? amount.number : figuring(ending().with(Detail::uses, uses)).exact(amount);
  }
  [[nodiscard]] int amount(Benefit benefit, const Amount& amount, int uses = 0) const {
    return gives(benefit) ? as_count(exact(amount, uses)) : 0;
  }
  [[nodiscard]] double exact_dice() const;

  const CampState& camp_;
  int member_;
  int kind_;
  const Creature& creature_;
  const RestGains& gains_;
  Dice* dice_;
  std::optional<Prospect> prospect_;
  int dice_spent_ = 0;
  EnumSet<Benefit> withheld_;
};

/// Whether the rules let the member take a rest of this kind that began now.
bool can_rest(const CampState& camp, int member, int kind);

/// Whether hit dice would heal the member, and they are hurt enough to spend one.
bool would_spend_a_die(const CampState& camp, int member);

}  // namespace respite
