// How the quality of a rest is judged, and the distributions that it is drawn from.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/quality.hpp"
#include "engine/dice/dice.hpp"

namespace respite {

constexpr Quality overall(Ratings ratings, bool medical_counts) {
  const int sum = rating(ratings[Factor::food]) + rating(ratings[Factor::shelter]);
  return medical_counts ? mean_quality(sum + rating(ratings[Factor::medical]), 3) : mean_quality(sum, 2);
}

/// Halfway to Squalid: the variant's paladin, in armour in a palace, has Modest shelter.
constexpr Quality shelter_in_armor(Quality shelter) { return rated((rating(shelter) + 1) / 2); }

using Weights = EnumMap<Quality, double>;

/// The chance of each quality.
class Odds {
 public:
  constexpr explicit Odds(Quality certain = Quality::modest) {
    for (std::size_t i = index_of(certain); i < at_most_.size(); ++i) at_most_[i] = 1;
  }
  /// None may be negative, and one must be above 0.
  explicit Odds(const Weights& weights);

  /// A larger `luck`, from [0, 1), never gives a worse quality.
  [[nodiscard]] Quality pick(double luck) const {
    int below = 0;
    for (const double bound : at_most_) below += luck >= bound ? 1 : 0;
    return static_cast<Quality>(below);
  }
  [[nodiscard]] double at_most(Quality quality) const { return at_most_[index_of(quality)]; }
  [[nodiscard]] double chance(Quality quality) const;
  bool operator==(const Odds&) const = default;

 private:
  std::array<double, count_of<Quality>> at_most_{};
};

/// How one factor is rated, night after night.
struct Course {
  std::vector<Odds> nights{Odds{}};  ///< Taken in turn and repeated; only one, unless this is a sequence.
  std::vector<Odds> after;           ///< A Markov chain, by last night's rating. `nights` starts it.
  bool operator==(const Course&) const = default;
};

/// Where the party sleeps.
struct Setting {
  EnumMap<Factor, Course> courses;
  bool alike = true;            ///< One rating, by the course of food, serves for every factor.
  double correlation = 0;       ///< The chance that one stroke of luck decides all of a night's factors.
  bool per_character = false;   ///< Each has a draw of their own, whatever the rule set says.
  bool party_helps = false;     ///< Spells, kits and skill raise the ratings.
  bool sleep_in_armor = false;  ///< Those in heavy armour keep it on.
  Quality typical = Quality::modest;  ///< What the party plans on.

  /// One night's ratings, before anything that the party does. `last_night` is null for the first.
  [[nodiscard]] Ratings draw(Dice& dice, int night, const Ratings* last_night) const;
  bool operator==(const Setting&) const = default;
};

}  // namespace respite
