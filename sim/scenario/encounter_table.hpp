// Encounters drawn to a budget.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "engine/world/world.hpp"
#include "sim/scenario/budget.hpp"

namespace respite::scenario {

/// 1 foe, 2, 3 to 6, and 7 or more.
RESPITE_NAMED_ENUM(Crowd, one, two, few, horde)

constexpr Crowd crowd_of(int foes) {
  if (foes <= 2) return foes == 1 ? Crowd::one : Crowd::two;
  return foes <= 6 ? Crowd::few : Crowd::horde;
}

/// The sorts of encounter that come up.
struct Mix {
  EnumMap<Crowd, double> weights{{2, 3, 4, 1}};
  double leader = 0.25;  ///< Share of the groups that are a leader with followers.
  int most_foes = 12;
  bool operator==(const Mix&) const = default;
};

/// What SRD 5.2 advises against, unless it is allowed.
struct Restraint {
  float top_challenge = 30;
  int most_sturdy = kMaxFoes;  ///< A larger group is made up with fragile monsters.
  int fragile_hp = 0;
  bool operator==(const Restraint&) const = default;
};

/// One kind of monster, or a leader and one kind of follower.
struct DrawnFoes {
  std::array<FoeGroup, 2> groups;
  std::size_t kinds = 1;

  [[nodiscard]] std::span<const FoeGroup> foes() const { return {groups.data(), kinds}; }
};

using Profiles = std::vector<std::shared_ptr<const Profile>>;

/// Every encounter that some monsters can make within a budget. A crowd that none of them can make gives up
/// its weight to the others.
class EncounterTable {
 public:
  /// A crowd that cannot be made under `restraint` is made under `at_need`.
  EncounterTable(Profiles monsters, const Budget& budget, const Mix& mix, const Restraint& restraint = {},
                 const Restraint& at_need = {});
  EncounterTable(const EncounterTable&) = delete;
  EncounterTable& operator=(const EncounterTable&) = delete;

  [[nodiscard]] bool empty() const { return sorts_.empty(); }
  [[nodiscard]] const Profiles& profiles() const { return profiles_; }
  /// Takes the same time however many there are. The table must not be empty.
  [[nodiscard]] DrawnFoes draw(Dice& dice) const;

 private:
  /// `count` of any one of `choices`, perhaps behind a leader.
  struct Row {
    const Creature* leader = nullptr;
    int count = 1;
    std::vector<const Creature*> choices;
  };
  struct Sort {
    double weight_so_far = 0;
    std::vector<Row> rows;
  };

  /// False if there is no such crowd.
  bool add_crowd(Crowd crowd, const Budget& budget, const Mix& mix, const Restraint& restraint);
  void add_packs(int foes, const Budget& budget, const Restraint& restraint, std::vector<Row>& rows) const;
  void add_bands(int foes, const Budget& budget, const Restraint& restraint, std::vector<Row>& rows) const;
  void add_sort(double weight, std::vector<Row> rows);

  Profiles profiles_;
  std::vector<Creature> fresh_;
  std::vector<const Creature*> by_xp_;
  EnumMap<CreatureType, std::vector<const Creature*>> by_type_;  ///< Each by experience points.
  std::vector<Sort> sorts_;
};

}  // namespace respite::scenario
