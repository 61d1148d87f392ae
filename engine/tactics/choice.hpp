// Weighing what a creature could do with its turn.
#pragma once

#include "engine/tactics/odds.hpp"
#include "engine/tactics/targeting.hpp"

namespace respite {

struct Choice {
  const Option* option = nullptr;
  float worth = 0;  ///< In hit points of damage, less its price.
};

/// What a creature has made up its mind to in weighing its options, whichever it then takes.
struct Resolve {
  EnumMap<Reach, Creature*> targets;  ///< Null where it has not settled on one.
  bool desperate = false;
};

/// Compares options for one creature, as the fight stands.
class Chooser {
 public:
  Chooser(const Battle& battle, const Creature& actor);

  /// The best that is none of the kinds `barred`; no option if none is worth anything.
  Choice best_of(const Sieves& sieves, OptionKinds barred = {});

  /// 0 or less for an option that is not allowed now.
  float worth(const Option& option);

  /// The worth of the Dodge action, to a character who has something to lose by the next hit.
  [[nodiscard]] float of_dodging() const;

  [[nodiscard]] float rounds_left() const { return rounds_left_; }
  [[nodiscard]] Resolve resolve() const {
    return {is_by_chance(targeting_of(battle_, actor_)) ? EnumMap<Reach, Creature*>{} : targets_, desperate_};
  }

 private:
  [[nodiscard]] bool allowed(const Option& option) const;
  /// The damage that it can expect before its next turn, if it is in melee and free to move.
  [[nodiscard]] float incoming() const;
  /// Of dodging without giving up its action, as a monk can.
  [[nodiscard]] float of_dodging_as_well() const;
  [[nodiscard]] float caught_by(const Option& option) const;
  [[nodiscard]] float of_control(const Option& option, const Creature& target, float fails) const;
  [[nodiscard]] float of_service(const Option& option) const;
  [[nodiscard]] float of_boon(const Option& option) const;
  [[nodiscard]] float of_later_turns(const Option& option);
  const Creature* target_of(const Option& option);
  float of_offence(const Option& option);

  const Battle& battle_;
  const Creature& actor_;
  const Side& foes_;
  Strength ours_;
  Strength theirs_;
  float rounds_left_;
  OptionKinds barred_;
  Mesh mesh_;
  bool desperate_;
  EnumMap<Reach, Creature*> targets_;  ///< Found when first needed.
  const Creature* victim_ = nullptr;   ///< For the last choosy `family_` of options weighed.
  int family_ = -1;
};

}  // namespace respite
