#include "sim/story/state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <vector>

#include "engine/harm/figuring.hpp"
#include "sim/story/words.hpp"

namespace respite::story {
namespace {

using Words = std::vector<std::string>;

std::string with_commas(const Words& words) { return fmt::to_string(fmt::join(words, ", ")); }

constexpr EnumMap<Reserve, std::string_view> kReserves{{"hp", "maximum", "hit dice", "slot levels"}};

/// The rules' own, less exhaustion, which has its levels. The rest follow from what is done, or from other
/// facets.
bool is_noted(Condition condition) {
  return condition <= Condition::cursed && condition != Condition::exhausted;
}

Conditions conditions_in(int bits) {
  Conditions conditions;
  for (const Condition condition : values_of<Condition>)
    if (is_noted(condition) && (bits >> static_cast<int>(condition) & 1) != 0) conditions |= condition;
  return conditions;
}

/// Empty for one who has none.
std::string slots_of(const Creature& member) {
  std::vector<int> left;
  std::vector<int> full;
  for (int level = 1; level <= kMaxSpellLevel; ++level) {
    left.push_back(member.uses[level]);
    full.push_back(member.true_form->pools[level].uses);
  }
  while (!full.empty() && full.back() == 0 && left.back() == 0) {
    left.pop_back();
    full.pop_back();
  }
  if (full.empty()) return "";
  // As a warlock's are.
  if (full.size() > 1 && std::reduce(full.begin(), full.end()) == full.back() &&
      std::reduce(left.begin(), left.end()) == left.back())
    return fmt::format("{} of {} slots of level {}", left.back(), full.back(), full.size());
  return fmt::format("slots {} of {}", fmt::join(left, "/"), fmt::join(full, "/"));
}

/// Of its features and supplies.
std::string what_has_run_out(const Creature& member) {
  constexpr std::size_t kMostNamed = 4;
  const std::vector<Pool>& pools = member.true_form->pools;
  Words spent;
  for (std::size_t id = kFirstFeaturePool; id < pools.size(); ++id) {
    const bool lasts = pools[id].recharge != Recharge::fight && pools[id].recharge != Recharge::roll;
    if (lasts && pools[id].uses > 0 && member.uses[id] == 0) spent.push_back(pools[id].name);
  }
  if (const std::size_t all = spent.size(); all > kMostNamed) {
    spent.resize(kMostNamed);
    spent.back() = fmt::format("{} more", all - kMostNamed + 1);
  }
  return spent.empty() ? "" : fmt::format(" Out of {}.", listed(spent));
}

}  // namespace

State state_of(const Creature& member) {
  State state;
  state[Facet::life] = static_cast<int>(member.life);
  if (!member.alive()) return state;
  state[Facet::maximum] = member.max_hp;
  state[Facet::hit_points] = member.hp;
  state[Facet::exhaustion] = member.exhaustion;
  state[Facet::failures] = member.failures;
  state[Facet::successes] = member.successes;
  state[Facet::hit_dice] = member.hit_dice.total();
  state[Facet::slot_levels] = slot_levels(member);
  state[Facet::temporary_hit_points] = member.temp_hp;
  state[Facet::temporary_dice] = member.temp_hit_dice;
  state[Facet::uses] = std::accumulate(member.uses.begin() + kFirstFeaturePool, member.uses.end(), 0);
  for (const Ability ability : values_of<Ability>) state[Facet::ability_points] += member.score(ability);
  for (const Condition condition : values_of<Condition>)
    if (is_noted(condition) && member.has(condition))
      state[Facet::conditions] |= 1 << static_cast<int>(condition);
  return state;
}

std::string in_words(Facet facet, int value) {
  const auto has = [&](std::string_view one, std::string_view many) {
    return "has " + counted(value, one, many);
  };
  switch (facet) {
    using enum Facet;
    case life: return fmt::format("is {}", name_of(static_cast<Life>(value)));
    case maximum: return fmt::format("has a maximum of {}", value);
    case hit_points: return has("hp", "hp");
    case exhaustion: return has("level of exhaustion", "levels of exhaustion");
    case failures: return has("failed death save", "failed death saves");
    case successes: return has("successful death save", "successful death saves");
    case hit_dice: return has("hit die", "hit dice");
    case slot_levels: return has("level of slots", "levels of slots");
    case temporary_hit_points: return has("temporary hp", "temporary hp");
    case temporary_dice: return has("temporary hit die", "temporary hit dice");
    case uses: return has("use of features and supplies", "uses of features and supplies");
    case ability_points: return fmt::format("has ability scores of {} in all", value);
    case conditions: break;
  }
  return value == 0 ? "is free of conditions" : "is " + in_words(conditions_in(value));
}

std::string what_they_bring(const World& world, const Creature& member) {
  if (!member.alive()) return called(member) + ": dead.";
  const Profile& profile = *member.true_form;
  Words words{fmt::format("{} of {} hp", member.hp, member.max_hp)};
  if (const int lost = profile.hp + member.max_bonus - member.max_hp; lost > 0)
    words.back() += fmt::format(" ({} of the maximum lost)", lost);
  if (member.temp_hp > 0) words.push_back(fmt::format("{} temporary hp", member.temp_hp));
  words.push_back(fmt::format("{} of {} hit dice", member.hit_dice.total(), profile.hit_dice.total()));
  if (member.temp_hit_dice > 0) words.back() += fmt::format(" and {} temporary", member.temp_hit_dice);
  if (const std::string slots = slots_of(member); !slots.empty()) words.push_back(slots);
  if (member.exhaustion > 0) words.push_back(fmt::format("exhaustion {}", member.exhaustion));
  if (member.failures > 0)
    words.push_back(counted(member.failures, "failed death save", "failed death saves"));
  const std::vector<Counter>& counters = member.rules->counters;
  for (std::size_t i = 0; i < counters.size(); ++i)
    if (const int count = count_for(world, member, i); count != 0)
      words.push_back(fmt::format("{} {}", in_words(counters[i].name), count));
  if (const int conditions = state_of(member)[Facet::conditions]; conditions != 0)
    words.push_back(in_words(conditions_in(conditions)));
  return fmt::format("{}: {}.{}", called(member), with_commas(words), what_has_run_out(member));
}

Reserves::Reserves(const World& world) {
  for (const Creature& member : world.party) {
    if (!member.alive()) continue;
    const Profile& profile = *member.true_form;
    left[Reserve::hit_points] += member.hp;
    left[Reserve::maximum] += member.max_hp;
    left[Reserve::hit_dice] += member.hit_dice.total() + member.temp_hit_dice;
    left[Reserve::slot_levels] += slot_levels(member);
    full[Reserve::maximum] = full[Reserve::hit_points] += profile.hp;
    full[Reserve::hit_dice] += profile.hit_dice.total();
    for (int level = 1; level <= kMaxSpellLevel; ++level)
      full[Reserve::slot_levels] += level * profile.pools[level].uses;
  }
}

std::string Reserves::in_words() const {
  Words words;
  for (const Reserve reserve : values_of<Reserve>) {
    if (reserve != Reserve::hit_points && left[reserve] == full[reserve]) continue;
    words.push_back(fmt::format("{} {} of {}", kReserves[reserve], left[reserve], full[reserve]));
  }
  return with_commas(words);
}

std::string Reserves::since(const Reserves& before) const {
  Words words;
  for (const Reserve reserve : values_of<Reserve>) {
    if (left[reserve] == before.left[reserve]) continue;
    words.push_back(fmt::format("{} {}→{}", kReserves[reserve], before.left[reserve], left[reserve]));
  }
  return with_commas(words);
}

}  // namespace respite::story
