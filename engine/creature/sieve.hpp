// Which options are in the running follows no pattern, so they are sifted several at a time, without a
// branch.
#pragma once

#include <array>
#include <limits>
#include <vector>

#include "engine/creature/option.hpp"

namespace respite {

/// What a moment of a fight lets through.
struct Mesh {
  PoolMask spent = 0;
  CreatureTypes types;                                ///< Of the foes.
  float gap = 0;                                      ///< Feet to the nearest foe.
  float dearest = std::numeric_limits<float>::max();  ///< The highest price that what is at stake justifies.
  float foes = 1;                                     ///< Leaving out the dormant, unless all are.
  float turns_controlled = 0;                         ///< The most that control can be expected to take.
  float free_round = 0;                               ///< The worth of taking a turn from every foe.
  float later_rounds = 0;  ///< In which an action that is unlocked now can be used.
  float boon_turn = 0;     ///< The most that a turn added to an ally is worth.
};

/// A few options, field by field, so that the compiler can put them in vector registers.
class Sieve {
 public:
  static constexpr int kLanes = 8;
  template <class Value>
  using Lanes = std::array<Value, kLanes>;

  Sieve() { price_.fill(std::numeric_limits<float>::infinity()); }
  [[nodiscard]] bool full() const { return size_ == kLanes; }
  /// The option must stay where it is.
  void add(const Option& option);
  const Option& operator[](int lane) const { return *options_[lane]; }

  /// A bit for each option that passes, is of no kind `barred`, and might be worth more than `least`.
  /// `bounds` gets the most that each is worth, overlooking vulnerabilities, as players do.
  unsigned sift(const Mesh& mesh, OptionKinds barred, float least, Lanes<float>& bounds) const {
    static constexpr Lanes<unsigned> kBits{1, 2, 4, 8, 16, 32, 64, 128};
    const auto unless = [](bool fails) { return static_cast<unsigned>(fails) - 1; };
    const auto lesser = [](float one, float other) { return other < one ? other : one; };
    unsigned passed = 0;
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane) {
      const float bound = most_damage_[lane] * lesser(most_targets_[lane], mesh.foes) +
                          lesser(control_[lane], mesh.turns_controlled) * mesh.free_round +
                          later_[lane] * mesh.later_rounds + turns_added_[lane] * mesh.boon_turn -
                          price_[lane];
      bounds[lane] = bound;
      passed |= kBits[lane] & unless((pools_[lane] & mesh.spent) != 0) &
                unless(kinds_[lane].has_any(barred)) & unless(!works_on_[lane].has_any(mesh.types)) &
                unless(range_[lane] < mesh.gap) & unless(price_[lane] > mesh.dearest) &
                unless(bound <= least);
    }
    return passed;
  }

 private:
  Lanes<PoolMask> pools_{};
  Lanes<OptionKinds> kinds_{};
  Lanes<CreatureTypes> works_on_{};
  Lanes<float> range_{}, price_{}, most_damage_{}, most_targets_{}, control_{}, later_{}, turns_added_{};
  Lanes<const Option*> options_{};
  int size_ = 0;
};

using Sieves = std::vector<Sieve>;

void add_to(Sieves& sieves, const Options& options);

}  // namespace respite
