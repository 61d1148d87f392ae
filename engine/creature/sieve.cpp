#include "engine/creature/sieve.hpp"

#include <algorithm>

#include "engine/creature/appraisal.hpp"

namespace respite {

void Sieve::add(const Option& option) {
  const int lane = size_++;
  pools_[lane] = option.pools;
  kinds_[lane] = option.kinds;
  works_on_[lane] = option.only.empty() || !is_hostile(option.aim) ? CreatureTypes::all() : option.only;
  range_[lane] =
      is_hostile(option.aim) ? static_cast<float>(option.range) : std::numeric_limits<float>::max();
  price_[lane] = option.price;
  most_damage_[lane] = option.most_damage;
  if (is_hostile(option.aim)) {
    most_targets_[lane] = option.most_targets;
    control_[lane] = option.control;
  } else {
    most_targets_[lane] = 1;
    turns_added_[lane] = static_cast<float>(option.targets) * std::max(option.control, 0.0F);
  }
  later_[lane] = option.later;
  options_[lane] = &option;
}

void add_to(Sieves& sieves, const Options& options) {
  for (const Option& option : options)
    (sieves.empty() || sieves.back().full() ? sieves.emplace_back() : sieves.back()).add(option);
}

}  // namespace respite
