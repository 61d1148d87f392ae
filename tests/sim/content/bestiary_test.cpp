#include <array>
#include <future>
#include <tuple>

#include <fmt/core.h>

#include "engine/combat/fight.hpp"
#include "sim/content/show.hpp"
#include "sim/input/text.hpp"
#include "tests/sim/content/reading.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite::content {
namespace {

std::shared_ptr<const Profile> fighter(int level, std::string_view rank, std::string_view reach) {
  return creature_with(fmt::format("hp = {}\nrank = '{}'\nmagic_weapons = true\n"
                                   "attacks = [{{ to_hit = {}, reach = '{}', damage = '1d8+{} slashing' }}]",
                                   4 + 7 * level, rank, 5 + level / 3, reach, level))
      .profile;
}

/// The first invariant that the creature breaks.
std::string_view fault_in(const Creature& creature) {
  if (creature.hp < 0 || creature.hp > creature.max_hp) return "hit points outside the maximum";
  if (creature.max_hp > creature.true_form->hp) return "a maximum above the original";
  if ((creature.hp > 0) != creature.up()) return "up at 0 hp, or down above it";
  if (creature.alive() && creature.max_hp == 0) return "alive with no maximum";
  if (creature.life == Life::dying) return "left dying";
  for (std::size_t pool = 1; pool < creature.true_form->pools.size(); ++pool) {
    if (creature.uses[pool] > std::max(creature.true_form->pools[pool].uses, 1)) return "uses from nowhere";
  }
  return "";
}

/// Plays a few fights, and gives the damage that the monsters dealt.
std::int64_t fight_soundly(const Profile& foe, const HarmRules& rules) {
  constexpr int kFights = 4;
  const int level = std::clamp(static_cast<int>(foe.challenge), 1, kMaxLevel);
  const auto front = fighter(level, "front", "melee");
  const auto back = fighter(level, "back", "ranged");
  const Creature fresh(foe);
  const FoeGroup pair{&fresh, 2};
  World world;
  world.play = rules_of_play(foe.edition);
  Battlefield battlefield(world);
  for (int trial = 0; trial < kFights; ++trial) {
    world.disband();
    for (int member = 0; member < 2; ++member) world.enlist(Creature(*front, &rules));
    for (int member = 0; member < 2; ++member) world.enlist(Creature(*back, &rules));
    const Encounter encounter{.foes = {&pair, 1},
                              .surprise = trial == 0 ? Surprise::party : Surprise::nobody};
    CHECK(battlefield.fight(encounter, Stream(1, trial)) != FightResult::stalemate);
    for (const Creature& member : world.party) CHECK(fault_in(member).empty());
    for (const Creature& played : world.monsters()) CHECK(fault_in(played).empty());
  }
  return world.ledger.attacks[1].damage;
}

TEST_CASE("each bestiary has the creatures of its SRD, filed under their names and challenges") {
  const auto [edition, count, whole] =
      GENERATE(table<Edition, int, int>({{Edition::of_2014, 322, 290}, {Edition::of_2024, 330, 310}}));
  const std::vector<const Monster*> all = bestiary(edition).all();
  CHECK(std::ssize(all) == count);
  CHECK(std::ranges::count_if(all, &Monster::fully_simulated) >= whole);
  CHECK_THAT(list_monsters(all), Says(fmt::format(" of {} monsters have no omission", count)));
  for (const Monster* const each : all) {
    const Profile& profile = *each->profile;
    CAPTURE(profile.name);
    CHECK(bestiary(edition).find(profile.name) == each);
    CHECK(std::ranges::count(bestiary(edition).drawable(profile.xp, profile.xp), each) ==
          (each->drawable() ? 1 : 0));
    CHECK_THAT(show(profile, each->left_out, builtin_glossary().ailments), Says(profile.name));
  }
}

TEST_CASE("any monster can fight for the party, with or without skipping steps") {
  const HarmRules rules = scarring_rules();
  const auto guard = fighter(3, "front", "melee");
  const Creature ogre(*monster("ogre"));
  const Creature mage(*monster("mage"));
  const std::array foes{FoeGroup{&ogre, 3}, FoeGroup{&mage}};
  const Edition edition = GENERATE(Edition::of_2014, Edition::of_2024);
  for (const Monster* const each : bestiary(edition).all()) {
    CAPTURE(edition, each->profile->name);
    const Creature fresh(*each->profile);
    const FoeGroup allies{&fresh, 2};
    const auto play = [&](bool every_step, int distance) {
      World world{.takes_every_step = every_step};
      world.play = rules_of_play(edition);
      for (int member = 0; member < 2; ++member) world.enlist(Creature(*guard, &rules));
      const FightResult result = Battlefield(world).fight(
          {.foes = foes, .distance = distance, .allies = {&allies, 1}}, Stream(1, distance));
      for (const Creature& played : world.combatants.all()) CHECK(fault_in(played).empty());
      CHECK(std::ssize(world.deaths) == std::ranges::count(world.party, Life::dead, &Creature::life));
      return std::tuple(result, world.ledger.rounds, world.ledger.attacks[0].damage,
                        world.ledger.attacks[1].damage);
    };
    for (const int distance : {0, 60}) CHECK(play(false, distance) == play(true, distance));
  }
}

TEST_CASE("monsters are found as people type them") {
  CHECK(monster("Dire  Wolves")->name == "Dire wolf");
  CHECK(monster("swarms of rats")->name == "Swarm of rats");
  CHECK(monster("will-o’-wisps")->name == "Will-o'-wisp");
  CHECK(bestiary().find("wol") == nullptr);
}

TEST_CASE("threads that ask at once get the same monsters") {
  std::vector<std::string> ailments = builtin_glossary().ailments;
  ailments.emplace_back("one that makes a fresh bestiary");
  const auto draw = [&] { return Bestiary::with(ailments).drawable(0, 100); };
  auto other = std::async(std::launch::async, draw);
  const std::vector<const Monster*> own = draw();
  CHECK_FALSE(own.empty());
  CHECK(own == other.get());
}

TEST_CASE("readers may take the monsters in any order") {
  std::vector<std::string> ailments = builtin_glossary().ailments;
  ailments.emplace_back("one that makes a bestiary for readers");
  std::size_t read = 0;
  const ForAll backwards = [&](std::size_t count, const std::function<void(std::size_t)>& job) {
    for (; read < count; ++read) job(count - 1 - read);
  };
  const std::vector<const Monster*> shared_out = Bestiary::with(ailments).drawable(0, 100, backwards);
  const auto name_of = [](const Monster* monster) { return monster->profile->name; };
  CHECK(read >= shared_out.size());
  CHECK_FALSE(shared_out.empty());
  CHECK(std::ranges::equal(shared_out, bestiary().drawable(0, 100), {}, name_of, name_of));
}

TEST_CASE("only hostile, land-going, fully simulated monsters are drawn") {
  CHECK(bestiary().find("ogre")->drawable());
  for (const char* const name : {"unicorn", "riding horse", "giant shark", "black pudding"})
    CHECK_FALSE(bestiary().find(name)->drawable());
}

TEST_CASE("figures that circulate wrongly are as the SRD prints them") {
  CHECK(monster("basilisk")->ac == 15);
  CHECK(monster("cult fanatic")->hp == 33);
  CHECK(monster("dretch")->xp == 50);
  CHECK(monster("brass dragon wyrmling")->xp == 200);
  CHECK(action_named(*monster("wyvern"), "Stinger").strikes[0].effects.at(0).damage.at(0).roll ==
        Roll{7, 6, 0});
  CHECK(action_named(*monster("aboleth"), "Tentacle").strikes[0].extra_damage.empty());
  for (const char* const name :
       {"adult red dragon", "ancient white dragon", "green dragon wyrmling", "winter wolf"}) {
    const std::vector<Action>& actions = monster(name)->actions;
    CHECK(std::ranges::any_of(actions, [](const Action& action) {
      return action.name.ends_with("breath") && action.strikes[0].effects.at(0).save->half;
    }));
  }
}

TEST_CASE("a party can damage what half of it can hurt, and a troll only with fire or acid") {
  const auto armed = [](const std::string& damage, const std::string& more = "") {
    return creature_with("attacks = [{ to_hit = 5, damage = '1d8 " + damage + "' }]\n" + more).profile;
  };
  const auto sword = armed("slashing");
  const auto magic_sword = armed("slashing", "magic_weapons = true");
  const auto torch = armed("fire");
  const auto beats = [](std::initializer_list<const Profile*> party, std::string_view foe) {
    return can_damage(party, *monster(foe));
  };
  CHECK(beats({sword.get()}, "wight"));
  CHECK_FALSE(beats({sword.get()}, "werewolf"));
  CHECK(beats({sword.get(), magic_sword.get()}, "werewolf"));
  CHECK_FALSE(beats({sword.get(), sword.get(), torch.get()}, "werewolf"));
  CHECK_FALSE(beats({sword.get()}, "sprite"));
  CHECK_FALSE(beats({torch.get()}, "iron golem"));
  CHECK_FALSE(beats({magic_sword.get()}, "troll"));
  CHECK(beats({sword.get(), sword.get(), torch.get()}, "troll"));
}

TEST_CASE("every monster fights soundly under both kinds of dying rules") {
  const HarmRules standard;
  const HarmRules scarring = scarring_rules();
  const Edition edition = GENERATE(Edition::of_2014, Edition::of_2024);
  for (const Monster* const each : bestiary(edition).all()) {
    const Profile& foe = *each->profile;
    CAPTURE(edition, foe.name);
    const std::int64_t damage = fight_soundly(foe, standard) + fight_soundly(foe, scarring);
    if (foe.challenge > 0) CHECK(damage > 0);
  }
}

}  // namespace
}  // namespace respite::content
