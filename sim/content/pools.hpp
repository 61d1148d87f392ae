// A creature's limited uses, by name.
#pragma once

#include <optional>
#include <string_view>

#include "engine/creature/profile.hpp"

namespace respite::content {

std::optional<PoolId> find_pool(const Profile& profile, std::string_view name);

/// Throws `BadInput` with the nearest name.
PoolId pool_named(const Profile& profile, std::string_view name);

/// Adds the pool, or replaces the one of its name. Throws `BadInput` when there is no room.
PoolId set_pool(Profile& profile, Pool pool);

void set_slots(Profile& profile, int level, int count, Recharge recharge = Recharge::long_rest);

}  // namespace respite::content
