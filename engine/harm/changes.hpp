// What each verb of the rule language does.
#pragma once

#include "engine/harm/apply.hpp"

namespace respite {

/// Works out the amount, and does so much to a living target.
void change(World& world, Creature& target, const Change& what, const Source& source);

}  // namespace respite
