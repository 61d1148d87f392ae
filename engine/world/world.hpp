// What every rule needs at hand: the party, the dice, and somewhere to count and tell what happens.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/creature/creature.hpp"
#include "engine/dice/dice.hpp"
#include "engine/world/combatants.hpp"
#include "engine/world/events.hpp"
#include "engine/world/kept_up.hpp"
#include "engine/world/rules_of_play.hpp"
#include "engine/world/tactics.hpp"

namespace respite {

/// The party's counts for one trial.
struct Ledger {
  struct Attacks {
    std::int64_t rolls = 0;
    std::int64_t hits = 0;
    std::int64_t damage = 0;  ///< From every source, after resistance.
  };

  EnumMap<HealingSource, std::int64_t> healing;
  std::array<Attacks, 2> attacks;  ///< By the party, then by its foes.
  std::int32_t fights = 0;
  std::int32_t fights_won = 0;
  std::int32_t retreats = 0;
  std::int32_t stalemates = 0;
  std::int64_t rounds = 0;
  std::int64_t drops = 0;  ///< In fights, as are the turns.
  std::int64_t turns_down = 0;
};

/// What one combatant has done and suffered, in hit points.
struct Toll {
  std::uint64_t dealt = 0;  ///< After resistance, as is what it has taken.
  std::uint64_t taken = 0;
  std::uint64_t healed = 0;  ///< By its actions.
};

struct Death {
  std::uint8_t member = 0;
  Cause cause = Cause::none;
  std::uint16_t drop = 0;           ///< Which of its drops this was; 0 if it died on its feet.
  const Profile* killer = nullptr;  ///< Null unless a monster felled it.
};

using Counts = std::array<std::int16_t, kMaxCounters>;

/// What the rule set keeps for a member of the party.
struct Sheet {
  Counts counts{};
  Ratings ratings{{Quality::modest, Quality::modest, Quality::modest}};  ///< Of its latest rated rest.
  Quality quality = Quality::modest;
  EnumSet<Benefit> withheld;  ///< From its next rest.
};

/// Where and when the party is.
struct Surroundings {
  int day = 0;
  bool haven = false;
  bool downtime = false;
};

/// What a trigger did to someone in a fight, for the fight to take in at its next pause.
struct Aftershock {
  Creature* creature = nullptr;
  const Effect* effect = nullptr;
  int damage = 0;
};

/// The triggers that are acting now, each set off by the one before.
struct Chain {
  struct Link {
    const Trigger* trigger = nullptr;
    const Creature* subject = nullptr;
    bool operator==(const Link&) const = default;
  };
  static constexpr int kMaxDepth = 16;
  static constexpr int kMaxFirings = 1000;

  std::array<Link, kMaxDepth> links;
  int depth = 0;
  int firings = 0;  ///< Since the first link.
};

struct World {
  Dice dice;
  Tactics tactics;
  RulesOfPlay play;
  std::span<Creature> party;  ///< The characters, who are the first of the combatants.
  /// For each side, a run of combatants that takes in all its members with auras; most often empty.
  EnumMap<Allegiance, std::span<const Creature>> bearers_in_fight;
  Ledger ledger;
  std::vector<Death> deaths;  ///< In order, raised or not. Clearing it keeps its room.
  Listener* listener = nullptr;
  bool takes_every_step = false;  ///< Skips none for want of special rules. It must change nothing but speed.

  RareSettings consulted;  ///< In this trial. Exposure counts only when someone is exposed.

  Surroundings surroundings;
  Counts party_counts{};
  std::array<Sheet, kMaxPartySize> sheets;  ///< By position in the party.
  std::vector<KeptUp> kept_up;
  std::vector<Aftershock> aftershocks;
  Chain chain;
  Combatants combatants;
  /// By `Creature::index`. Monsters have one only to spare each blow a test, and nobody reads or clears
  /// theirs.
  std::array<Toll, kMaxCombatants> tolls;

  /// Adds a character to the party, between fights. It has room for kMaxPartySize.
  Creature& enlist(const Creature& character) {
    combatants.keep(party.size());
    Creature& member = combatants.add(character, Allegiance::party);
    party = combatants.all();
    return member;
  }
  void disband() {
    combatants.keep(0);
    party = {};
  }
  /// Those of the latest fight, on either side, as it left them.
  std::span<Creature> monsters() { return combatants.all().subspan(party.size()); }

  Sheet& sheet_of(const Creature& member) { return sheets[member.index()]; }
  [[nodiscard]] const Sheet& sheet_of(const Creature& member) const { return sheets[member.index()]; }

  /// Everyone whose aura may cover the creature is among these, though they may not all be on its side.
  [[nodiscard]] std::span<const Creature> aura_bearers(const Creature& creature) const {
    return creature.in_fight() ? bearers_in_fight[creature.allegiance] : party;
  }
  /// For those who come into a fight, in the order of the combatants.
  void note_aura(const Creature& bearer) {
    std::span<const Creature>& bearers = bearers_in_fight[bearer.allegiance];
    bearers = {bearers.empty() ? &bearer : bearers.data(), &bearer + 1};
  }

  /// The way to read a rare setting.
  template <class Value>
  Value consult(RareSetting setting, Value Tactics::* value) {
    consulted |= setting;
    return tactics.*value;
  }

  template <class Happening>
  void tell(const Happening& happening) {
    // Only the copy has an address, so with no listener the event is never built.
    if (listener != nullptr) [[unlikely]]
      pass_on(Happening(happening));
  }

 private:
  template <class Happening>
  [[gnu::cold, gnu::noinline]] void pass_on(const Happening& happening) {
    listener->hear(Event(std::in_place_type<Happening>, happening));
  }
};

}  // namespace respite
