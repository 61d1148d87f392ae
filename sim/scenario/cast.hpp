// The creatures of one scenario: its party at each level, and the foes that its fights name or draw.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/content/bestiary.hpp"
#include "sim/scenario/choices.hpp"
#include "sim/scenario/landmarks.hpp"
#include "sim/scenario/library.hpp"
#include "sim/scenario/parts.hpp"

namespace respite::scenario {

/// The lists of a scenario that define things, as written.
struct Definitions {
  std::vector<input::Node> party;
  std::vector<input::Node> monsters;
  std::vector<input::Node> spells;
  std::vector<input::Node> classes;
  std::vector<input::Node> ailments;
  EnumMap<content::GrantKind, std::vector<input::Node>> grants;
  Edition edition = Edition::of_2014;
};

/// What reading the creatures brought to light.
struct CastNotes {
  std::vector<std::string> not_simulated;
  std::set<std::string> guests;     ///< The creatures of the edition that is not being played.
  int revivals = 0;                 ///< That the founders carry components for.
  std::optional<Encounters> drawn;  ///< How the first drawn fight is drawn.
  Parts parts;
};

/// Kinds of monster that keep to the back rank, since the party must keep them alive.
using Wards = std::vector<const Profile*>;

std::vector<std::string> difficulty_names();

/// Records what is wrong in `problems` and carries on, so that everything is reported at once.
class Cast {
 public:
  /// `stages`, as written, must outlive it.
  Cast(Definitions definitions, const input::Node& stages, Library& library, input::Problems& problems);

  [[nodiscard]] const std::shared_ptr<const std::vector<Ailment>>& ailments() const { return ailments_; }
  [[nodiscard]] const std::vector<Roster>& rosters() const { return rosters_; }
  [[nodiscard]] const CastNotes& notes() const { return notes_; }
  [[nodiscard]] const content::Glossary& glossary() const { return handbook_->glossary; }
  std::vector<Findable>& findables() { return findables_; }
  Landmarks& landmarks() { return landmarks_; }

  /// Adds a roster in which nobody is below `level`, unless the latest is one.
  void rise_to(int level);

  /// `items` are names, each for the first member who can use it, or a table of them by member. Throws
  /// `BadInput`.
  Treasure add_treasure(const input::Node& items);
  /// As `Itinerary::rosters` has them, once every stage is read.
  std::vector<Roster> rosters_with_treasure();

  /// For the latest roster. `fight` is foes or a difficulty, a list of those, or a table of their weights.
  /// Throws `BadInput`.
  Opposition opposition(const input::Node& fight, const Encounters& encounters);

  /// Throws `BadInput`.
  std::shared_ptr<const Troop> troop(const std::string& text, const input::Place& place,
                                     const Wards& wards = {});
  /// The monster, the user's or not, of a `canonical` name that may start with an article; null if there is
  /// none.
  [[nodiscard]] const Profile* kind_named(const std::string& name) const;

  /// Notes which of the user's monsters the party may meet, and refuses any whose attack was left out.
  void take_stock_of_foes(const Itinerary& itinerary);

 private:
  void read_monsters();
  std::optional<Roster> roster_at(std::optional<int> level);
  /// Null if it is faulty.
  std::shared_ptr<const content::Character> character_of(const input::Node& entry, std::size_t member,
                                                         std::optional<int> level, input::Problems& problems);
  Adventurer adventurer_of(const std::shared_ptr<const Profile>& profile, int number = 0);
  /// `found` is a set of `Treasure::bit`s.
  [[nodiscard]] input::Node entry_with(std::size_t member, std::size_t found) const;
  std::size_t first_to_use(const input::Node& item);
  void note(const Profile& profile, const content::LeftOut& left_out, const input::Place& place);

  Opposition::Alternative option(const std::string& text, const input::Place& place,
                                 const Encounters& encounters);
  /// Its key in `own_`, or "".
  [[nodiscard]] std::string own_name(std::string_view typed) const;
  /// "ogre (2014)" names its edition. A 2024 table takes from 2014 what its own bestiary lacks.
  [[nodiscard]] const content::Monster* find_builtin(std::string_view name) const;
  /// Null for one of the user's whose own problems are already recorded.
  const content::Monster* find(const std::string& name, const input::Place& place);
  std::shared_ptr<const EncounterTable> table(Difficulty difficulty, const Encounters& encounters,
                                              const input::Place& place);
  Profiles candidates(const Encounters& encounters, const Budget& budget);
  /// Those of the bestiary that the latest roster may meet.
  const Profiles& fair_foes(const Budget& budget, const Mix& mix);

  Definitions definitions_;
  Library& library_;
  input::Problems& problems_;
  Landmarks landmarks_;
  std::vector<Findable> findables_;

  std::shared_ptr<const std::vector<Ailment>> ailments_;
  std::shared_ptr<const content::Handbook> handbook_;
  const content::Bestiary* bestiary_ = nullptr;
  /// The user's monsters by `canonical` name; null for a faulty one.
  std::map<std::string, std::shared_ptr<const content::Monster>> own_;
  /// Monsters of the bestiary, each with the first of the user's that has one of its names.
  std::map<const content::Monster*, std::string> hidden_;
  std::vector<Roster> rosters_;                                      ///< Empty if the party is faulty.
  std::map<std::tuple<std::size_t, int, int>, Profiles> fair_foes_;  ///< By roster, and least and most XP.
  std::set<const EncounterTable*> tables_;
  std::vector<std::optional<int>> levels_;  ///< That each roster has risen to.
  std::vector<input::Node> entries_;        ///< By member.
  std::vector<std::string> pool_names_;
  std::vector<std::vector<std::pair<std::size_t, input::Node>>> treasures_;  ///< Each item, with its taker.
  CastNotes notes_;
};

}  // namespace respite::scenario
