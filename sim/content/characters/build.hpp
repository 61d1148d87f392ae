// What a player chooses for a character: classes and subclasses, a race, a background, feats and items.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/content/characters/classes.hpp"
#include "sim/content/characters/grants.hpp"

namespace respite::content {

/// One of a character's classes.
struct Calling : CharacterClass {
  int level = 0;  ///< 0 until the character comes to it.
  std::optional<Grant> specialty;
  Casting casting;

  [[nodiscard]] bool casts() const { return level > 0 && ability && !magic.is_nothing(); }
};

class Build {
 public:
  /// Reads the keys of an entry that name these, for a character who began at `first_level` and is now at
  /// the sheet's.
  void describe(input::Fields& fields, const std::vector<ClassLevels>& classes, int first_level,
                Sheet& sheet);

  /// In the order taken. None for a character that is written out.
  [[nodiscard]] const std::vector<Calling>& classes() const { return classes_; }
  /// That in which it began with the most levels; null if it has none.
  [[nodiscard]] const Calling* main_class() const { return classes_.empty() ? nullptr : &classes_[main_]; }
  [[nodiscard]] Size size() const { return race_ ? race_->size : Size::medium; }
  /// "cleric", or "paladin 3 / warlock 2".
  [[nodiscard]] std::string label() const;

  [[nodiscard]] Gear gear(Sheet& sheet) const;

  /// Once the gear is defined. Feats cost increases unless the scores are `written`.
  std::vector<Feature> features(bool written, Sheet& sheet);

  /// By the rules, for a character with a class and those features.
  [[nodiscard]] AbilityNumbers scores(const std::vector<Feature>& features) const;

  /// Warns of each that the sheet's scores do not meet.
  void check_prerequisites(const input::Place& classes_at, Sheet& sheet) const;

 private:
  void read_classes(const input::Node& named, const std::vector<ClassLevels>& classes, int first_level,
                    Sheet& sheet);
  void choose_subclasses(const input::Node& named, Sheet& sheet);
  void check_feats_and_items(Sheet& sheet) const;
  void check_without(Sheet& sheet) const;
  [[nodiscard]] bool qualifies_for(const Grant& grant) const;
  void choose_feats(const std::vector<Feature>& features, bool written, Sheet& sheet);

  std::vector<Calling> classes_;
  std::size_t main_ = 0;
  std::optional<Grant> race_;
  std::optional<Grant> background_;
  bool background_written_ = false;
  std::vector<Grant> feats_;  ///< Those that the entry names, until `features` settles those that it has.
  std::vector<Grant> items_;
  int increases_ = 0;  ///< Of its scores, that its levels have brought and no feat has taken.
};

}  // namespace respite::content
