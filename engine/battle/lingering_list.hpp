// The effects that linger in a fight, and the ways to find those of one creature.
#pragma once

#include <bit>
#include <cstdint>
#include <iterator>
#include <ranges>
#include <vector>

#include "engine/creature/creature.hpp"

namespace respite {

inline const Action kNoAction;

/// An effect that is still on its target, or a pool that its source has unlocked.
struct Lingering {
  Creature* source = nullptr;  ///< Null once it has ended.
  Creature* target = nullptr;
  const Action* action = nullptr;
  const Effect* effect = nullptr;  ///< Null for an unlocked pool.
  Conditions conditions;           ///< Those that took hold.
  int last_round = 0;              ///< It ends with its source's turn in this round; 0 for no limit.
  int until = 0;                   ///< For a spell from an earlier fight: the minute at which it runs out.
  bool worsened = false;
  bool shrugged_off = false;  ///< It does nothing but keep the same effect away.

  [[nodiscard]] std::string_view name() const { return effect != nullptr ? effect->name : action->name; }
  /// A trigger has no action, and its subject stands in as the source.
  [[nodiscard]] bool by_a_rule() const { return action == &kNoAction; }
  /// Whether a friend's action could end it.
  [[nodiscard]] bool calls_for_help() const {
    return conditions.has(Condition::asleep) || (effect != nullptr && effect->knacks.has(Knack::ally_frees));
  }
  [[nodiscard]] bool needs_concentration() const { return action->concentration && !shrugged_off; }
  [[nodiscard]] bool occupies() const { return effect != nullptr && effect->knacks.has(Knack::occupies); }
  [[nodiscard]] bool ends_by(Ending ending) const {
    return effect != nullptr && !shrugged_off && !worsened && effect->duration.endings.has(ending);
  }
};

/// Some of a fight's effects that have not ended, in order. It stays good while effects come and go, and
/// leaves out those that come.
template <class List>
class SomeEffects {
 public:
  using value_type = Lingering;
  using difference_type = std::ptrdiff_t;

  SomeEffects(List& list, EffectMask places, const Creature* source, const Creature* target)
      : list_(&list), places_(places), size_(list.size()), source_(source), target_(target) {
    settle();
  }

  [[nodiscard]] SomeEffects begin() const { return *this; }
  [[nodiscard]] std::default_sentinel_t end() const { return {}; }

  auto& operator*() const { return (*list_)[place_]; }
  SomeEffects& operator++() {
    ++place_;
    settle();
    return *this;
  }
  void operator++(int) { ++*this; }
  bool operator==(std::default_sentinel_t /*end*/) const { return place_ >= size_; }

 private:
  void settle() {
    for (;; ++place_) {
      place_ +=
          std::countr_zero(std::rotr(places_, static_cast<int>(place_)) | std::uint64_t{1} << kEffectBits);
      if (place_ >= size_) return;
      const Lingering& held = **this;
      if (held.source != nullptr && (held.source == source_ || held.target == target_)) return;
    }
  }

  List* list_;
  EffectMask places_;
  std::size_t size_;
  const Creature* source_;  ///< Null if an effect from it is not wanted.
  const Creature* target_;  ///< Likewise.
  std::size_t place_ = 0;
};

/// In the order in which they came. Those that have ended keep their places until the next `sweep`.
class LingeringList {
  using Effects = std::vector<Lingering>;
  using Found = SomeEffects<Effects>;
  using Seen = SomeEffects<const Effects>;

 public:
  Found on(const Creature& target) { return {all_, target.fight.effects_on, nullptr, &target}; }
  [[nodiscard]] Seen on(const Creature& target) const {
    return {all_, target.fight.effects_on, nullptr, &target};
  }
  Found from(const Creature& source) { return {all_, source.fight.effects_from, &source, nullptr}; }
  [[nodiscard]] Seen from(const Creature& source) const {
    return {all_, source.fight.effects_from, &source, nullptr};
  }
  Found on_or_from(const Creature& creature) {
    return {all_, creature.fight.effects_on | creature.fight.effects_from, &creature, &creature};
  }

  void add(const Lingering& held);
  /// Ends one, and gives its source.
  Creature& lift(Lingering& held);
  void sweep();
  void clear() { all_.clear(); }

  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] std::size_t place_of(const Lingering& held) const { return &held - all_.data(); }
  Lingering& operator[](std::size_t place) { return all_[place]; }
  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }
  [[nodiscard]] auto begin() const { return all_.begin(); }
  [[nodiscard]] auto end() const { return all_.end(); }

 private:
  [[nodiscard]] EffectMask bit_of(const Lingering& held) const {
    return EffectMask{1} << place_of(held) % kEffectBits;
  }
  void tie(const Lingering& held) const;

  Effects all_;
  bool has_gaps_ = false;
};

}  // namespace respite
