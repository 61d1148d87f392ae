// What a camp remembers during a trial. Only this folder includes it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/resting/ailment.hpp"
#include "engine/resting/rest_counts.hpp"
#include "engine/resting/schedule.hpp"
#include "engine/world/world.hpp"

namespace respite {

/// Calls `visit` with the position of each bit that is set.
template <class Visit>
void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

struct AilmentState {
  AilmentMask caught = 0;   ///< Those of the creature's ailments that the camp has seen.
  AilmentMask showing = 0;  ///< Past their incubation.
  AilmentMask exposed_today = 0;
  AilmentMask advantage = 0;  ///< On the next save against it.
  AilmentMask relieved = 0;   ///< No longer prevents healing, thanks to recuperating.
  EnumSet<Symptom> symptoms;
};

inline constexpr int kNever = std::numeric_limits<int>::max();

/// A member of the party, as resting sees them.
struct Camper {
  const MemberRules* rules = nullptr;
  AilmentState health;
  KindMask used_rests = 0;  ///< Those that need another rest before they give anything again.
  int points = 0;
  int died_at = 0;
  std::uint16_t deaths_seen = 0;
  int found_at = 0;          ///< When the party has the body.
  int wakes_at = 0;          ///< If it is stable at 0 hp.
  int woke_at = 0;           ///< When it last came round unaided.
  bool may_prepare = false;  ///< Nothing has happened since a long rest, after which it chose its spells.
  bool fresh = true;         ///< Has finished a long rest since the last dawn.

  Ratings drawn;  ///< Tonight's, before anything that the party does. Its sheet has them as they were after.
  bool medical_counts = false;
};

struct CampState {
  World& world;
  const RestRules& rules;
  std::span<const Ailment> ailments;
  const Exposure& exposure;

  Schedule schedule;
  std::vector<Camper> campers;
  EnumSet<Need> needs_met;  ///< By anyone in the party, alive or not.
  /// For each member and ailment; it means something only while that ailment incubates.
  std::vector<std::array<std::int16_t, kMaxAilments>> nights_to_onset;

  Stream trial;
  int now = 0;
  int cares_today = 0;
  int cues_today = 0;
  std::array<std::uint8_t, kMaxAilments> exposures_today{};  ///< Of the whole party, to each ailment.
  int drawn_day = -1;
  const Setting* drawn_from = nullptr;
  bool has_items = false;  ///< Someone has one that works by the clock.
  bool in_extended_rest = false;
  bool time_may_heal = false;  ///< Someone may be unconscious, or have a condition that wears off with time.
  RestCounts counts;

  [[nodiscard]] const Day& today() const { return schedule.today(); }
  [[nodiscard]] int size() const { return static_cast<int>(world.party.size()); }
  [[nodiscard]] Creature& member(int position) const { return world.party[position]; }
  [[nodiscard]] Sheet& sheet(int position) const { return world.sheets[position]; }
  [[nodiscard]] const Remedies& remedies(int position) const {
    return member(position).true_form->playbook.remedies;
  }
  [[nodiscard]] const Setting& setting() const;
  void count(RestEvent event, int times = 1) { counts.events[event] += times; }

  /// Gives a member dice of their own for today, so that what the others roll shifts nothing.
  void seek(Purpose purpose, int position, int section = 0) {
    world.dice.seek(trial.branch(purpose, today().number).branch(position), section);
  }
  /// Dice for the next bout of healing and curing.
  void seek_care() { world.dice.seek(trial.branch(Purpose::care, today().number), cares_today++); }
};

inline int constitution_modifier(const Creature& creature) {
  return modifier(creature.score(Ability::constitution));
}

inline bool has_lasting_conditions(const Creature& creature) {
  int minutes = 0;
  for (const LastingCondition& lasting : creature.lasting_conditions) minutes |= lasting.minutes;
  return minutes != 0;
}

inline int hit_dice_spent(const Creature& creature) {
  return creature.true_form->hit_dice.total() - creature.hit_dice.total();
}

}  // namespace respite
