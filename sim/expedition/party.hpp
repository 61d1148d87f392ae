// The party over one trial: its rises in level, its newcomers, and what became of its founders.
#pragma once

#include <optional>
#include <vector>

#include "engine/resting/camp.hpp"
#include "sim/expedition/outcome.hpp"
#include "sim/scenario/rulings.hpp"

namespace respite::expedition {

/// Dead, or petrified for good.
bool is_gone(const Creature& member);

/// What a character chiefly spends: its spell slots, or else the features that a rest brings back.
PoolMask main_reserve(const Profile& profile);

/// The living members, taken together. Shares are 1 where there is nothing to have a share of.
struct Vigour {
  double fitness = 1;     ///< Hit points, of the unscarred maximum.
  double weakest = 1;     ///< The least fitness of any one.
  double worst_hurt = 1;  ///< The least that any one has of their present maximum.
  double slots = 1;
  int exhaustion = 0;  ///< The most of any one.
};

class Party {
 public:
  /// Fills `world.party`. The arguments must outlive it.
  Party(World& world, const scenario::Itinerary& itinerary, const scenario::Rulings& rulings);

  /// The founders, fresh.
  void reset();
  /// Rises in level until it has done so that many times. Wounds, scars and whatever is spent carry over.
  void rise_to(std::size_t rises, Camp& camp);
  /// Takes up the items, unless it has them already.
  void equip(const scenario::Treasure& treasure, Camp& camp);
  void replace_the_dead(Camp& camp);
  void restock(Camp& camp);

  /// Writes one state for each founder.
  void note_founders(MemberState* states) const;
  /// The same for whoever is in the party now.
  void note_members(MemberState* states) const;
  /// That, and counts a fight as begun by each founder who is still there.
  void begin_fight(MemberState* states);
  /// Fills in the founders' records and deaths, and takes the newcomers' deaths out of the world.
  void close_the_books(Outcome& outcome);

  [[nodiscard]] std::size_t roster() const { return roster_; }
  [[nodiscard]] Totals totals() const;
  [[nodiscard]] Vigour vigour() const;

 private:
  /// How a founder stood when a newcomer took their place.
  struct Farewell {
    MemberState state;
    std::size_t deaths_so_far = 0;
  };

  struct FreshParty {
    std::vector<Creature> fresh;
    std::vector<MemberState> when_dead;  ///< Which is also all that does not change.
    std::vector<PoolMask> main_reserves;
  };

  void take_on(std::size_t roster, Camp& camp);
  [[nodiscard]] bool is_replaced(std::size_t founder) const { return has_newcomers_ && farewells_[founder]; }

  World& world_;
  const scenario::Itinerary& itinerary_;
  const scenario::Rulings& rulings_;
  std::vector<FreshParty> fresh_parties_;  ///< For each roster.

  std::size_t roster_ = 0;
  bool has_newcomers_ = false;
  std::vector<std::optional<Farewell>> farewells_;
  std::vector<Record> records_;
  std::vector<Service> services_;
};

}  // namespace respite::expedition
