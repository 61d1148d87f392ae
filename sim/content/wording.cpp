#include "sim/content/wording.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/content/phrases.hpp"

namespace respite::content {

std::string words(std::string_view identifier) {
  std::string text(identifier);
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::string damage_types_text(DamageTypes types) {
  if (types.has(DamageType::bludgeoning)) types -= DamageType::nonmagical_bludgeoning;
  if (types.has(DamageType::piercing)) types -= DamageType::nonmagical_piercing;
  if (types.has(DamageType::slashing)) types -= DamageType::nonmagical_slashing;
  if (!types.has_all(kNonmagicalWeapons)) return words(types);
  Listing listing;
  listing.add(words(types - kNonmagicalWeapons));
  listing.add("nonmagical weapons");
  return listing.text();
}

std::string uses_text(const Pool& pool) {
  switch (pool.recharge) {
    case Recharge::roll:
      if (pool.recharge_on == 1) return fmt::format("{}/round", pool.uses);
      return pool.recharge_on == 6 ? "recharge 6" : fmt::format("recharge {}-6", pool.recharge_on);
    case Recharge::long_rest:
      return fmt::format("{}/day", pool.uses) +
             (pool.at_short_rest > 0 ? fmt::format(" ({} back at a short rest)", pool.at_short_rest) : "");
    case Recharge::never: return fmt::format("{} in all", pool.uses);
    default: return fmt::format("{}/{}", pool.uses, words(pool.recharge));
  }
}

}  // namespace respite::content
