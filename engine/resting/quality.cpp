#include "engine/resting/quality.hpp"

#include <numeric>

namespace respite {

Odds::Odds(const Weights& weights) {
  std::partial_sum(weights.values.begin(), weights.values.end(), at_most_.begin());
  const double total = at_most_.back();
  for (double& bound : at_most_) bound /= total;
}

double Odds::chance(Quality quality) const {
  return at_most(quality) - (quality == Quality::squalid ? 0 : at_most_[index_of(quality) - 1]);
}

Ratings Setting::draw(Dice& dice, int night, const Ratings* last_night) const {
  const auto odds = [&](Factor factor) -> const Odds& {
    const Course& course = courses[factor];
    if (last_night != nullptr && !course.after.empty()) return course.after[index_of((*last_night)[factor])];
    if (course.nights.size() == 1) return course.nights.front();
    return course.nights[static_cast<std::size_t>(night) % course.nights.size()];
  };

  Ratings ratings;
  const double luck = dice.uniform();
  ratings.values.fill(odds(Factor::food).pick(luck));
  if (alike) return ratings;

  const bool together = correlation > 0 && dice.uniform() < correlation;
  for (const Factor factor : {Factor::shelter, Factor::medical}) {
    ratings[factor] = odds(factor).pick(together ? luck : dice.uniform());
  }
  return ratings;
}

}  // namespace respite
