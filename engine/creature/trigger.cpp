#include "engine/creature/trigger.hpp"

namespace respite {

bool Consequence::has_one_sequel() const {
  return table.size() == 1 && roll.is_nothing() && table.front().weight == 1;
}

bool Consequence::operator==(const Consequence&) const = default;

}  // namespace respite
