#include "engine/battle/lingering_list.hpp"

#include <array>

#include "tests/support/catch.hpp"

namespace respite {
namespace {

/// Effects are told apart by their last round.
std::vector<int> rounds_of(auto&& effects) {
  std::vector<int> rounds;
  for (const Lingering& held : effects) rounds.push_back(held.last_round);
  return rounds;
}

std::vector<int> rounds_where(const LingeringList& list, const auto& wanted) {
  std::vector<int> rounds;
  for (const Lingering& held : list)
    if (held.source != nullptr && wanted(held)) rounds.push_back(held.last_round);
  return rounds;
}

TEST_CASE("a creature's effects are those of the whole list, however long it is") {
  const int count = GENERATE(1, 31, 32, 33, 64, 100);
  std::array<Creature, 5> creatures{};
  LingeringList list;
  const auto check_all = [&] {
    for (const Creature& each : creatures) {
      const auto is_on = [&](const Lingering& held) { return held.target == &each; };
      const auto is_from = [&](const Lingering& held) { return held.source == &each; };
      CHECK(rounds_of(list.on(each)) == rounds_where(list, is_on));
      CHECK(rounds_of(list.from(each)) == rounds_where(list, is_from));
      CHECK(rounds_of(list.on_or_from(each)) ==
            rounds_where(list, [&](const Lingering& held) { return is_on(held) || is_from(held); }));
    }
  };

  // Effects 32 places apart share a bit, and a source; their targets differ.
  for (int i = 0; i < count; ++i)
    list.add({.source = &creatures.at(i % 2), .target = &creatures.at(i % 5), .last_round = i});
  CHECK(std::ssize(rounds_of(list.from(creatures[0]))) == (count + 1) / 2);
  check_all();

  for (int i = 0; i < count; i += 3) list.lift(list[i]);
  check_all();
  list.sweep();
  CHECK(std::distance(list.begin(), list.end()) == count - (count + 2) / 3);
  check_all();
}

TEST_CASE("a creature whose last effect ends is entangled no longer") {
  Creature spider;
  Creature fly;
  LingeringList list;
  list.add({.source = &spider, .target = &fly});
  REQUIRE(spider.fight.entangled());
  REQUIRE(fly.fight.entangled());
  CHECK(&list.lift(list[0]) == &spider);
  CHECK_FALSE(spider.fight.entangled());
  CHECK_FALSE(fly.fight.entangled());
}

}  // namespace
}  // namespace respite
