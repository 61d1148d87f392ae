#include "sim/harness/counters.hpp"

#include <algorithm>

#include "sim/input/text.hpp"

namespace respite::harness {

std::optional<std::size_t> position_of(std::string_view name,
                                       std::span<const scenario::CounterName> counters) {
  for (std::size_t i = 0; i < counters.size(); ++i) {
    if (input::same_name(counters[i].name, name)) return i;
  }
  return std::nullopt;
}

void add_counters(Counters& all, std::span<const scenario::CounterName> more) {
  for (const scenario::CounterName& counter : more) {
    if (!position_of(counter.name, all)) all.push_back(counter);
  }
}

Counters counters_of(std::span<const scenario::Plan> plans) {
  Counters all;
  for (const scenario::Plan& plan : plans) add_counters(all, plan.counters);
  return all;
}

bool counts_alike(const scenario::Plan& a, const scenario::Plan& b) {
  constexpr auto kName = &scenario::CounterName::name;
  return std::ranges::equal(a.counters, b.counters, {}, kName, kName);
}

bool scores_alike(const scenario::Plan& a, const scenario::Plan& b) {
  return plays_alike(a, b) && counts_alike(a, b);
}

}  // namespace respite::harness
