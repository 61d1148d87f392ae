// Several classes in one character. The values are from the SRD's rules and examples of multiclassing.
#include "tests/sim/content/characters/building.hpp"
#include "tests/support/catch.hpp"

namespace respite::content {
namespace {

std::shared_ptr<const Profile> mixed(std::string_view classes, std::string_view keys = "") {
  return character_from(fmt::format("class = '{}'\n{}", classes, keys)).profile;
}

std::vector<int> slots_of(const Profile& profile) {
  std::vector<int> slots;
  for (int level = 1; level <= kMaxSpellLevel; ++level) slots.push_back(profile.pools[level].uses);
  while (!slots.empty() && slots.back() == 0) slots.pop_back();
  return slots;
}

int attacks_of(const Profile& profile) { return profile.actions.front().strikes.front().count; }

TEST_CASE("classes share slots, and each prepares by its own level") {
  const auto scout = mixed("ranger 4 / wizard 3");
  CHECK(slots_of(*scout) == std::vector{4, 3, 2});
  CHECK(can_do(*scout, "Scorching ray"));
  CHECK_FALSE(can_do(*scout, "Fireball"));
  CHECK_FALSE(can_do(*scout, "Lesser restoration"));
  CHECK_FALSE(can_do(*mixed("cleric 1 / wizard 8"), "Spiritual weapon"));
  CHECK(slots_of(*mixed("ranger 4 / sorcerer 3", "edition = 2024")) == std::vector{4, 3, 2});

  CHECK(slots_of(*mixed("paladin 5 / fighter 1")) == std::vector{4, 2});
  CHECK(slots_of(*mixed("paladin 5 / sorcerer 1")) == std::vector{4, 2});
  CHECK(slots_of(*mixed("paladin 5 / sorcerer 2")) == std::vector{4, 3});
  CHECK(slots_of(*mixed("paladin 5 / sorcerer 2", "edition = 2024")) == std::vector{4, 3, 2});
  CHECK(slots_of(*mixed("paladin 1")).empty());
  CHECK(slots_of(*mixed("paladin 1", "edition = 2024")) == std::vector{2});
}

TEST_CASE("pact slots stand beside the others") {
  const auto same_level = mixed("paladin 3 / warlock 2");
  CHECK(slots_of(*same_level) == std::vector{3 + 2});
  CHECK(same_level->pools[1].at_short_rest == 2);
  const auto higher = mixed("paladin 2 / warlock 5");
  CHECK(slots_of(*higher) == std::vector{2, 0, 2});
  CHECK((higher->pools[1].at_short_rest == 0 && higher->pools[3].at_short_rest == 2));
}

TEST_CASE("each spell uses its class's ability, and cantrips the character's level") {
  const auto priest =
      mixed("cleric 4 / wizard 1", "scores = { wis = 18, int = 14 }\nspells = 'fire bolt, sacred flame'");
  const Strike& bolt = action_named(*priest, "Fire bolt").strikes[0];
  CHECK((bolt.to_hit == 3 + 2 && bolt.damage.roll == Roll{2, 10, 0}));
  CHECK(action_named(*priest, "Sacred flame").strikes[0].effects[0].save->dc == 8 + 3 + 4);
}

TEST_CASE("the first class gives the saves and the full hit die") {
  const std::string scores = "scores = [14, 14, 14, 14, 10, 10]";
  const auto soldier = mixed("fighter 3 / rogue 2", scores);
  CHECK(soldier->character_class == "fighter 3 / rogue 2");
  CHECK(soldier->hit_dice.counts == std::array<std::uint8_t, 6>{0, 0, 2, 3, 0, 0});
  CHECK(soldier->hp == 10 + 2 * 6 + 2 * 5 + 5 * 2);
  CHECK(soldier->saves.values == std::array{5, 2, 5, 2, 0, 0});
  const auto thief = mixed("Rogue 2/Fighter 3", scores);
  CHECK(thief->hp == 8 + 5 + 3 * 6 + 5 * 2);
  CHECK(thief->saves.values == std::array{2, 5, 2, 5, 0, 0});
  CHECK(action_named(*soldier, "Second wind").strikes[0].effects[0].healing == Roll{1, 10, 3});
}

TEST_CASE("what two classes both give does not stack") {
  CHECK(attacks_of(*mixed("fighter 3 / barbarian 4")) == 1);
  CHECK(attacks_of(*mixed("fighter 5 / barbarian 5")) == 2);
  CHECK(attacks_of(*mixed("barbarian 5 / fighter 11")) == 3);
  const std::string bare = "scores = [14, 14, 12, 10, 18, 10]\narmor = 'none'\n";
  CHECK(mixed("barbarian 1 / monk 1", bare)->ac == 10 + 2 + 1);
  CHECK(mixed("barbarian 1 / monk 1", bare + "edition = 2024")->ac == 10 + 2 + 4);
  CHECK(mixed("fighter 10 / paladin 2")->ac == 18 + 2 + 1);
  CHECK(uses_of(*mixed("cleric 6 / paladin 4"), "channel divinity") == 2);
}

TEST_CASE("levels are taken in order, and more go to the open class or the last") {
  CHECK(built("paladin 3 / warlock 2", 2)->character_class == "paladin");
  CHECK(built("paladin 3 / warlock 2", 4)->character_class == "paladin 3 / warlock 1");
  CHECK(built("paladin 3 / warlock 2", 9)->character_class == "paladin 3 / warlock 6");
  CHECK(built("paladin / warlock 2", 9)->character_class == "paladin 7 / warlock 2");
  CHECK(mixed("fighter 5")->level == 5);
  const auto risen = character_from("class = 'fighter 2 / wizard 1'\ncon = 10\nhp = 25", {}, 5).profile;
  CHECK(risen->hp == 25 + 2 * 4);
  CHECK(risen->hit_dice.counts == std::array<std::uint8_t, 6>{0, 3, 0, 2, 0, 0});
}

TEST_CASE("scores are placed to meet the prerequisites, and written ones that do not are named") {
  const auto warnings = [](const std::string& entry) {
    input::Problems problems;
    build_character(input::parse_toml(entry, "party.toml"), {}, problems);
    problems.throw_if_any();
    return problems.warnings().empty() ? "" : problems.warnings().front().cause;
  };
  CHECK(warnings("class = 'wizard 3 / paladin 2'").empty());
  CHECK(warnings("class = 'fighter 1 / rogue 1'\nscores = { str = 8, dex = 13 }").empty());
  CHECK_THAT(warnings("class = 'barbarian 1 / druid 1'\nscores = { wis = 12 }"), Says("13 in wisdom"));
  // Each class counts its own levels towards an increase.
  CHECK(mixed("fighter 3 / barbarian 3")->scores[Ability::strength] == 16);
  CHECK(mixed("fighter 4 / barbarian 2")->scores[Ability::strength] == 18);
}

TEST_CASE("one with too many limited uses goes without its least wanted spells, and says which") {
  const Character sage = character_from(
      "class = 'cleric 10 / druid 10'\nedition = 2024\nitems = 'staff of healing, pearl of power, wand of "
      "web'");
  CHECK((uses_of(*sage.profile, "healer's kit") == 10 && can_do(*sage.profile, "Revivify")));
  CHECK_THAT(sage.left_out.major.back(), Says("too many other limited uses"));
}

TEST_CASE("classes that make no sense are refused") {
  CHECK_THROWS_WITH(mixed("paladin / warlock"), Says("needs a level for each class but one"));
  CHECK_THROWS_WITH(mixed("paladin 15 / warlock 6"), Says("more than 20 levels"));
  CHECK_THROWS_WITH(mixed("paladin 0 / warlock 6"), Says("from 1 to 20"));
  CHECK_THROWS_WITH(mixed("paladin 1 / paladin 2"), Says("named twice"));
  CHECK_THROWS_WITH(mixed("paladin 1 / warlok 2"), Says("did you mean \"warlock\""));
  CHECK_THROWS_WITH(mixed("paladin 1 / warlock"), Says("needs a level"));
}

}  // namespace
}  // namespace respite::content
