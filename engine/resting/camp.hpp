// Everything that happens to the party between fights. A day goes:
//
//   camp.dawn(day, true);
//   camp.before_trouble(minute);
//   battlefield.fight(...);
//   camp.after_trouble(minute);
//   camp.let_the_stable_lie(nightfall);
//   camp.pause(minute, 60);
//   camp.night();
//
// `minute` is the time of day, from 0. Each call moves `world.dice` to streams of its own.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/harm/occasion.hpp"
#include "engine/resting/ailment.hpp"
#include "engine/resting/rest_counts.hpp"
#include "engine/resting/schedule.hpp"
#include "engine/world/world.hpp"

namespace respite {

/// What a rest would do for the party, for deciding whether it is worth the time.
struct RestValue {
  int hit_points = 0;  ///< Expected, for everyone together.
  int uses = 0;        ///< Of features and slots that it would bring back.
  int dice = 0;        ///< That it would recover.
};

struct CampState;

/// Looks after the party of one world, in room that it keeps from trial to trial.
class Camp {
 public:
  /// `founders` are the rules of each of `world.party`. All that is passed must outlive the camp.
  Camp(World& world, const RestRules& rules, std::vector<const MemberRules*> founders,
       std::span<const Ailment> ailments, const Exposure& exposure);
  ~Camp();

  /// Starts a trial, with the founders fresh from a long rest.
  void begin(Stream trial);
  /// A member has a new level. Ailments and recovery points stay.
  void promote(int member, const MemberRules& rules);
  /// Someone new has taken a member's place.
  void replace(int member, const MemberRules& rules);

  /// Starts each day, downtime included. Spells that last all day are cast only if it may hold fights.
  void dawn(const Day& day, bool expects_fights);

  /// Before a fight or hazard that is no ambush: magic heals those whom resting has left badly hurt.
  void before_trouble(int minute);
  /// After one, once nobody is dying: ailments take hold, and the party raises, wakes and cures whom it can.
  void after_trouble(int minute);
  /// Then, with the world's dice as they are: the stable will wake in 1d4 hours, or at `latest` if that is
  /// sooner.
  void let_the_stable_lie(int latest);

  /// Fills the time with the longest kind of rest that fits and is allowed. Gives that kind, or null.
  const RestKind* pause(int minute, int minutes);
  /// The same with no rest but those of one kind, a position in `RestRules::rests`.
  const RestKind* pause(int minute, int minutes, int kind);

  /// Casts a spell that bars the camp to ambushers tonight, or for a pause of so many minutes. False if
  /// nobody can.
  bool bar_entry(int minutes = 0);
  /// The start of a night that a fight breaks: it gives any rest short of a long one that it has held.
  void doze(int minute, int minutes);

  /// Ends each day, even one with no night: quality, rests, recovery points, ailments, exposure. Characters
  /// can die in it, and the dead can be raised. The form with `minutes` is for a night that is cut short.
  const RestKind* night();
  const RestKind* night(int minutes);

  /// Exposes every living member: to an hour of forced march, or a day of hunger. Characters can die of it.
  void expose(int ailment);
  /// A town's healers end every disease, poison and curse that shows, and every lasting condition short of
  /// petrification. What those have already cost in exhaustion is left to the rules.
  void buy_cures();

  /// Tells of something that comes to the whole party between fights, and sets off the triggers that wait for
  /// it.
  template <class Happening>
  void announce(const Happening& happening) {
    world_.tell(happening);
    set_off(occasion_of(happening));
  }

  // What a party that plans its own days asks.

  /// Which rests are allowed, and when: `schedule().next(kind, day.start() + minute)`,
  /// `schedule().tonight()`.
  [[nodiscard]] const Schedule& schedule() const;
  /// The minute at which the last of those who cannot act now will come round unaided; it may be past today.
  /// Nothing if nobody is waited for.
  [[nodiscard]] std::optional<int> helpless_until() const;
  /// Whether the party's own casters could raise or restore the member, once they have rested.
  [[nodiscard]] bool can_bring_back(int member) const;
  [[nodiscard]] RestValue value_of(int kind) const;
  /// Whether dice spent at a rest of this kind now would come back tonight, where they would otherwise be
  /// spent after the night's recovery or expire.
  [[nodiscard]] bool saves_dice_before_night(int kind) const;
  /// Alive with every hit point and hit die, and no loss, exhaustion, harmful ailment or lasting condition.
  [[nodiscard]] bool whole(int member) const;
  /// Whether more downtime, on days like `day`, could leave the member any better off, or raise them.
  [[nodiscard]] bool can_improve(int member, const Day& day) const;

  [[nodiscard]] const RestCounts& counts() const;

 private:
  void set_off(const Occasion& occasion);

  World& world_;
  std::unique_ptr<CampState> state_;
  std::vector<const MemberRules*> founders_;
  Schedule first_schedule_;
};

}  // namespace respite
