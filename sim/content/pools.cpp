#include "sim/content/pools.hpp"

#include <fmt/core.h>

#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::content {

std::optional<PoolId> find_pool(const Profile& profile, std::string_view name) {
  for (std::size_t id = 1; id < profile.pools.size(); ++id) {
    const std::string& known = profile.pools[id].name;
    if (!known.empty() && input::same_name(known, name)) return static_cast<PoolId>(id);
  }
  return std::nullopt;
}

PoolId pool_named(const Profile& profile, std::string_view name) {
  if (const auto id = find_pool(profile, name)) return *id;
  std::vector<std::string> known;
  for (const Pool& pool : profile.pools) {
    if (!pool.name.empty()) known.push_back(pool.name);
  }
  throw input::BadInput(input::unknown("pool", name, known));
}

PoolId set_pool(Profile& profile, Pool pool) {
  if (const auto id = find_pool(profile, pool.name)) {
    profile.pools[*id] = std::move(pool);
    return *id;
  }
  if (profile.pools.size() == kMaxPools) {
    throw input::BadInput(fmt::format("no room for {}: a creature has at most {} pools of uses",
                                      input::in_quotes(pool.name), kMaxPools - kFirstFeaturePool));
  }
  profile.pools.push_back(std::move(pool));
  return static_cast<PoolId>(profile.pools.size() - 1);
}

void set_slots(Profile& profile, int level, int count, Recharge recharge) {
  profile.pools.at(level) = {
      .name = fmt::format("level {} slots", level), .uses = count, .recharge = recharge};
}

}  // namespace respite::content
