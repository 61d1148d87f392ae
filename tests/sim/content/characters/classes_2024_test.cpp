// The classes of 2024 at every level. The figures are those of the class tables of SRD 5.2.1.
#include <array>

#include "sim/content/characters/magic.hpp"
#include "sim/content/editions.hpp"
#include "tests/sim/content/characters/heroes_2024.hpp"

namespace respite::content::of_2024 {
namespace {

using ByLevel = std::array<int, kMaxLevel>;

template <class Figure>
ByLevel by_level(Figure figure) {
  ByLevel figures{};
  for (int level = 1; level <= kMaxLevel; ++level) figures.at(level - 1) = figure(level);
  return figures;
}

/// The pool must regain one use at a short rest, if `one_back`.
ByLevel uses(const char* name, std::string_view pool, bool one_back = true) {
  return by_level([&](int level) {
    const auto profile = hero(name, level);
    if (const auto id = find_pool(*profile, pool))
      CHECK(profile->pools[*id].at_short_rest == (one_back ? 1 : 0));
    return uses_of(*profile, pool);
  });
}

ByLevel prepared(const char* name) {
  const input::Formula formula(
      (*find_content("classes", name, Edition::of_2024))["magic"]["prepares"].text());
  return by_level([&](int level) { return static_cast<int>(formula.integer({{"level", level}})); });
}

TEST_CASE("the uses of 2024's features follow the class tables") {
  CHECK(uses("barbarian", "rage") == ByLevel{2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6});
  CHECK(uses("cleric", "channel divinity") ==
        ByLevel{0, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4});
  CHECK(uses("druid", "wild shape") == ByLevel{0, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4});
  CHECK(uses("fighter", "second wind") ==
        ByLevel{2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4});
  CHECK(uses("paladin", "channel divinity") ==
        ByLevel{0, 0, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3});
  CHECK(uses("ranger", "favored enemy", false) ==
        ByLevel{2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6});
  CHECK(by_level([](int level) {
          return action_named(*hero("monk", level), "Unarmed strike").strikes[0].damage.roll.sides;
        }) == ByLevel{6, 6, 6, 6, 8, 8, 8, 8, 8, 8, 10, 10, 10, 10, 10, 10, 12, 12, 12, 12});
}

TEST_CASE("prepared spells and half casters' slots follow the tables of 2024") {
  for (const char* name : {"bard", "cleric", "druid"})
    CHECK(prepared(name) ==
          ByLevel{4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22});
  CHECK(prepared("sorcerer") ==
        ByLevel{2, 4, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 17, 18, 18, 19, 20, 21, 22});
  CHECK(prepared("wizard") ==
        ByLevel{4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 18, 19, 21, 22, 23, 24, 25});
  CHECK(prepared("warlock") ==
        ByLevel{2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15});
  for (const char* name : {"paladin", "ranger"}) {
    CHECK(prepared(name) == ByLevel{2, 3, 4, 5, 6, 6, 7, 7, 9, 9, 10, 10, 11, 11, 12, 12, 14, 14, 15, 15});
    for (const auto& [level, slots] : {std::pair{1, 2}, {2, 2}, {3, 3}, {5, 4}})
      CHECK(hero(name, level)->pools[1].uses == slots);
  }
}

TEST_CASE("every class of 2024 leaves room for the charges of three items") {
  for (const std::string& name : content_names("classes", Edition::of_2024)) {
    for (const int level : {8, 16, 20}) {
      CAPTURE(name, level);
      CHECK(built(name, level, "edition = 2024")->pools.size() <= kMaxPools - 3);
    }
  }
}

}  // namespace
}  // namespace respite::content::of_2024
