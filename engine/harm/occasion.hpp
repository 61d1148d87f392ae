// How the rule language sees an event: the cues that it gives, and what a formula may know of it.
#pragma once

#include "engine/world/events.hpp"

namespace respite {

struct Occasion {
  Cues cues;
  EnumMap<Detail, int> details;
  DamageTypes types;                ///< Of the blow that it concerns.
  Which which = 0;                  ///< The kind of rest, or the counter, that it concerns.
  Cause cause = Cause::house_rule;  ///< Of a death that follows by one of the rules of dying.

  [[nodiscard]] Occasion with(Detail detail, int value) const {
    Occasion more = *this;
    more.details[detail] = value;
    return more;
  }
  [[nodiscard]] Occasion with(const Blow& blow) const {
    Occasion more = with(Detail::damage, blow.amount).with(Detail::critical, blow.critical ? 1 : 0);
    more.types = blow.types;
    return more;
  }
};

/// The details that come with a cue.
constexpr EnumSet<Detail> details_of(Cue cue) {
  constexpr EnumSet<Detail> kBlow{Detail::damage, Detail::critical};
  constexpr EnumSet<Detail> kD20{Detail::face, Detail::margin};
  switch (cue) {
    using enum Cue;
    case damage: return kBlow | Detail::stops_regeneration;
    case critical_hit:
    case damage_while_down: return kBlow;
    case about_to_drop:
    case drop: return kBlow | Detail::leftover;
    case death_save_failure: return kD20 | Detail::new_failures;
    case death_save_success:
    case natural_1:
    case natural_20:
    case failed_save: return kD20;
    case healed: return {Detail::regained, Detail::magical};
    case fight_end: return {Detail::won, Detail::fled, Detail::rounds};
    case rest_end: return Detail::dice_spent;
    case slot_spent: return Detail::slot_level;
    default: return {};
  }
}

/// Those that come to the whole party at once.
inline constexpr Cues kCuesForAll{Cue::fight_start,  Cue::fight_end,        Cue::rest_start,
                                  Cue::rest_end,     Cue::interrupted_rest, Cue::dawn,
                                  Cue::downtime_day, Cue::restock,          Cue::level_up};

namespace event {

inline Cues if_so(bool holds, Cue cue) { return Cues{cue}.provided(holds); }

inline Which rest_bits(int kind, RestRole role) { return bit_for(kind) | bit_for(role); }

inline Occasion occasion_of(const Hurt& e) {
  return Occasion{if_so(e.blow.amount > 0, Cue::damage) | if_so(e.blow.critical, Cue::critical_hit)}
      .with(e.blow)
      .with(Detail::stops_regeneration, e.blow.types.has_any(e.who.profile->stops_regeneration) ? 1 : 0);
}
inline Occasion occasion_of(const AboutToDrop& e) {
  return Occasion{Cue::about_to_drop}.with(e.blow).with(Detail::leftover, e.leftover);
}
inline Occasion occasion_of(const Dropped& e) {
  return Occasion{.cues = Cue::drop, .cause = Cause::leftover_damage}.with(e.blow).with(Detail::leftover,
                                                                                        e.leftover);
}
inline Occasion occasion_of(const StruckWhileDown& e) {
  return Occasion{.cues = Cue::damage_while_down, .cause = Cause::struck_while_down}.with(e.blow);
}
inline Occasion occasion_of(const DeathSaveRolled& e) {
  const Cues cues = if_so(e.saved, Cue::death_save_success) | if_so(e.face == 1, Cue::natural_1) |
                    if_so(e.face == 20, Cue::natural_20);
  return Occasion{cues}.with(Detail::face, e.face).with(Detail::margin, e.total - e.dc);
}
inline Occasion occasion_of(const DeathSavesFailed& e) {
  return Occasion{.cues = Cue::death_save_failure, .cause = e.cause}
      .with(Detail::new_failures, e.failures)
      .with(Detail::face, e.face)
      .with(Detail::margin, e.margin);
}
inline Occasion occasion_of(const SaveRolled& e) {
  return Occasion{if_so(e.total < e.dc, Cue::failed_save)}
      .with(Detail::face, e.face)
      .with(Detail::margin, e.total - e.dc);
}
inline Occasion occasion_of(const Healed& e) {
  const bool magical = e.source == HealingSource::spell || e.source == HealingSource::potion;
  return Occasion{Cue::healed}.with(Detail::regained, e.amount).with(Detail::magical, magical ? 1 : 0);
}
inline Occasion occasion_of(const Stabilised& /*e*/) { return {Cue::stabilised}; }
inline Occasion occasion_of(const Raised& /*e*/) { return {Cue::raised}; }
inline Occasion occasion_of(const LevelsGained& /*e*/) { return {Cue::level_up}; }
inline Occasion occasion_of(const Woke& /*e*/) { return {Cue::waking}; }
inline Occasion occasion_of(const Felled& /*e*/) { return {Cue::kill}; }
inline Occasion occasion_of(const Counted& e) {
  return {.cues = if_so(e.to > e.from, Cue::counter_rise), .which = bit_for(e.index)};
}
inline Occasion occasion_of(const FightBegan& /*e*/) { return {Cue::fight_start}; }
inline Occasion occasion_of(const FightEnded& e) {
  return Occasion{Cue::fight_end}
      .with(Detail::won, e.result == FightResult::won ? 1 : 0)
      .with(Detail::fled, e.result == FightResult::fled ? 1 : 0)
      .with(Detail::rounds, e.round);
}
inline Occasion occasion_of(const RestBegan& e) {
  return {.cues = Cue::rest_start, .which = rest_bits(e.kind, e.role)};
}
inline Occasion occasion_of(const RestEnded& e) {
  return Occasion{.cues = Cue::rest_end, .which = rest_bits(e.kind, e.role)}.with(Detail::dice_spent,
                                                                                  e.dice_spent);
}
inline Occasion occasion_of(const Interrupted& /*e*/) { return {Cue::interrupted_rest}; }
inline Occasion occasion_of(const Ambushed& /*e*/) { return {Cue::interrupted_rest}; }
inline Occasion occasion_of(const Dawned& /*e*/) { return {Cue::dawn}; }
inline Occasion occasion_of(const DowntimePassed& /*e*/) { return {Cue::downtime_day}; }
inline Occasion occasion_of(const Restocked& /*e*/) { return {Cue::restock}; }

}  // namespace event
}  // namespace respite
