// Every class at every level. The figures are those of the SRD's class tables.
#include <array>
#include <cmath>
#include <map>

#include "engine/combat/fight.hpp"
#include "sim/content/characters/catalogue.hpp"
#include "sim/content/spell_reader.hpp"
#include "tests/sim/content/characters/building.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite::content {
namespace {

using ByLevel = std::array<int, kMaxLevel>;

const Character& standard(const std::string& name, int level) {
  static std::map<std::pair<std::string, int>, Character> characters;
  Character& character = characters[{name, level}];
  if (!character.profile) character = character_from(fmt::format("class = '{}'\nlevel = {}", name, level));
  return character;
}

template <class Figure>
ByLevel column(const std::string& name, Figure figure) {
  ByLevel figures{};
  for (int level = 1; level <= kMaxLevel; ++level)
    figures.at(level - 1) = figure(*standard(name, level).profile);
  return figures;
}

auto uses(std::string_view pool) {
  return [pool](const Profile& profile) { return uses_of(profile, pool); };
}

auto amount(Trait trait) {
  return [trait](const Profile& profile) { return profile.trait_amounts[trait]; };
}

auto trait_uses(Trait trait) {
  return [trait](const Profile& profile) { return profile.pools[profile.trait_pools[trait]].uses; };
}

const Strike& strike_of(const Profile& profile, std::string_view action) {
  return action_named(profile, action).strikes.front();
}

/// A digit for each level of slot, up to the highest that it has.
std::string slots_by_level(const std::string& name) {
  std::string table;
  for (int level = 1; level <= kMaxLevel; ++level) {
    std::string row;
    for (int slot = 1; slot <= kMaxSpellLevel; ++slot)
      row += std::to_string(standard(name, level).profile->pools[slot].uses);
    table += row.substr(0, row.find_last_not_of('0') + 1) + ' ';
  }
  return table;
}

TEST_CASE("spell slots follow the class tables") {
  for (const char* name : {"bard", "cleric", "druid", "sorcerer", "wizard"}) {
    CHECK(slots_by_level(name) ==
          "2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111 433321111 "
          "433331111 433332111 433332211 ");
  }
  for (const char* name : {"paladin", "ranger"})
    CHECK(slots_by_level(name) ==
          " 2 3 3 42 42 43 43 432 432 433 433 4331 4331 4332 4332 43331 43331 43332 43332 ");
  CHECK(
      slots_by_level("warlock") ==
      "1 2 02 02 002 002 0002 0002 00002 00002 00003 00003 00003 00003 00003 00003 00004 00004 00004 00004 ");
  CHECK(standard("warlock", 5).profile->pools[3].recharge == Recharge::short_rest);
  CHECK(slots_by_level("fighter") == std::string(kMaxLevel, ' '));
}

TEST_CASE("the martial classes follow their tables") {
  CHECK(column("barbarian", uses("rage")) ==
        ByLevel{2, 2, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 99});
  CHECK(column("barbarian", [](const Profile& it) {
          return strike_of(it, "Rage").effects[0].weapon_damage;
        }) == ByLevel{2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4});
  CHECK(column("barbarian", amount(Trait::brutal_critical)) ==
        ByLevel{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3});
  CHECK(column("fighter", trait_uses(Trait::action_surge)) ==
        ByLevel{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2});
  CHECK(column("fighter", trait_uses(Trait::indomitable)) ==
        ByLevel{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3});
  CHECK(column("fighter", [](const Profile& it) { return strike_of(it, "Longsword").count; }) ==
        ByLevel{1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4});
  CHECK(column("monk", [](const Profile& it) { return strike_of(it, "Unarmed strike").damage.roll.sides; }) ==
        ByLevel{4, 4, 4, 4, 6, 6, 6, 6, 6, 6, 8, 8, 8, 8, 8, 8, 10, 10, 10, 10});
  CHECK(column("monk", uses("ki")) ==
        ByLevel{0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20});
  CHECK(column("rogue", [](const Profile& it) { return strike_of(it, "Sneak attack").damage.roll.count; }) ==
        ByLevel{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10});
}

TEST_CASE("the casters' features follow their tables") {
  CHECK(column("bard", [](const Profile& it) {
          return strike_of(it, "Bardic inspiration").effects[0].inspiration;
        }) == ByLevel{6, 6, 6, 6, 8, 8, 8, 8, 8, 10, 10, 10, 10, 10, 12, 12, 12, 12, 12, 12});
  CHECK(column("bard", amount(Trait::song_of_rest)) ==
        ByLevel{0, 6, 6, 6, 6, 6, 6, 6, 8, 8, 8, 8, 10, 10, 10, 10, 12, 12, 12, 12});
  CHECK(column("cleric", uses("channel divinity")) ==
        ByLevel{0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3});
  CHECK(column("wizard", amount(Trait::slot_recovery)) ==
        ByLevel{1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10});
  CHECK(column("warlock", [](const Profile& it) { return strike_of(it, "Eldritch blast").count; }) ==
        ByLevel{1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4});
  for (const auto& [level, challenge] :
       {std::pair{5, 0.5F}, {7, 0.5F}, {8, 1.F}, {11, 2.F}, {14, 3.F}, {20, 4.F}}) {
    CHECK(
        strike_of(*standard("cleric", level).profile, "Turn undead").effects[0].susceptible.up_to_challenge ==
        challenge);
  }
  const auto recharge = [](int level) {
    const Profile& bard = *standard("bard", level).profile;
    return bard.pools[pool_named(bard, "inspiration")].recharge;
  };
  CHECK(recharge(4) == Recharge::long_rest);
  CHECK(recharge(5) == Recharge::short_rest);
}

TEST_CASE("hit points are the die at level 1 and its fixed value afterwards") {
  // A human's second score is 15 and its third 14, so each starts with +2, and the first increases go
  // elsewhere.
  const std::map<std::string, int> dice{{"barbarian", 12}, {"bard", 8},     {"cleric", 8},   {"druid", 8},
                                        {"fighter", 10},   {"monk", 8},     {"paladin", 10}, {"ranger", 10},
                                        {"rogue", 8},      {"sorcerer", 6}, {"warlock", 8},  {"wizard", 6}};
  REQUIRE(input::builtin_names("classes").size() == dice.size());
  for (const auto& [name, die] : dice) {
    INFO(name);
    const int draconic = name == "sorcerer" ? 1 : 0;
    CHECK(standard(name, 1).profile->hp == die + 2 + draconic);
    CHECK(standard(name, 5).profile->hp == die + 4 * (die / 2 + 1) + 5 * (2 + draconic));
    CHECK(standard(name, 20).profile->hit_dice.total() == 20);
  }
  // Constitution 15, 20 by increases, 24 as a primal champion.
  CHECK(standard("barbarian", 20).profile->hp == 12 + 19 * 7 + 20 * 7);
}

TEST_CASE("scores, saves, armor and weapons grow by the rules") {
  const Profile& first = *standard("fighter", 1).profile;
  CHECK(first.scores.values == std::array{16, 14, 15, 9, 13, 11});
  CHECK(first.saves.values == std::array{5, 2, 4, -1, 1, 0});
  // Chain mail, splint at 4, plate at 7, the defense style at 10; and a shield.
  CHECK(column("fighter", [](const Profile& it) { return it.ac; }) ==
        ByLevel{18, 18, 18, 19, 19, 19, 20, 20, 20, 21, 21, 21, 21, 21, 21, 21, 21, 21, 21, 21});
  // Proficiency, Strength (18 at level 4, 20 at 6) and a magic weapon at 5, 11 and 17.
  CHECK(column("fighter", [](const Profile& it) { return strike_of(it, "Longsword").to_hit; }) ==
        ByLevel{5, 5, 5, 6, 8, 9, 9, 9, 10, 10, 11, 11, 12, 12, 12, 12, 14, 14, 14, 14});
  CHECK(standard("barbarian", 1).profile->ac == 10 + 2 + 2);
  CHECK(standard("monk", 1).profile->ac == 10 + 3 + 2);
  CHECK(standard("sorcerer", 1).profile->ac == 13 + 2);
  CHECK(standard("ranger", 1).profile->ac == 14 + 2);
  CHECK(strike_of(*standard("ranger", 2).profile, "Longbow").to_hit == 2 + 3 + 2);
  CHECK(standard("monk", 14).profile->death_save == 5);
}

TEST_CASE("no caster has more spells ready than the rules allow") {
  const auto chosen = [](const std::string& name, int level) {
    int count = 0;
    const Profile& profile = *standard(name, level).profile;
    for (const std::string& spell : standard(name, level).spells) {
      const Action& casting = action_named(profile, spell);
      count += !casting.costs.empty() && casting.costs.front().pool < kFirstFeaturePool ? 1 : 0;
    }
    return count;
  };
  constexpr ByLevel kBard{4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 15, 15, 16, 18, 19, 19, 20, 22, 22, 22};
  constexpr ByLevel kSorcerer{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13, 13, 14, 14, 15, 15, 15, 15};
  constexpr ByLevel kWarlock{2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15};
  for (int level = 1; level <= kMaxLevel; ++level) {
    INFO("level " << level);
    const int modifier = 3 + std::min(level / 4, 2);
    CHECK(chosen("bard", level) <= kBard.at(level - 1) + (level >= 6 ? 2 : 0));
    CHECK(chosen("sorcerer", level) <= kSorcerer.at(level - 1));
    CHECK(chosen("warlock", level) <= kWarlock.at(level - 1));
    CHECK(chosen("wizard", level) <= level + modifier);
    CHECK(chosen("cleric", level) <= level + modifier + 2 * std::min((level + 1) / 2, 5));
  }
  CHECK(chosen("wizard", 5) == 5 + 4);
}

void check_invariants(const Creature& member) {
  const Profile& profile = *member.true_form;
  CHECK((member.hp >= 0 && member.hp <= member.max_hp && member.up() == (member.hp > 0)));
  CHECK((member.life != Life::dying && member.profile == &profile && member.form_hp == 0));
  CHECK(member.hit_dice.total() == profile.level);
  const auto overfull = [&](const Pool& pool) {
    return member.uses.at(&pool - profile.pools.data()) > pool.uses;
  };
  CHECK(std::ranges::none_of(profile.pools, overfull));
}

/// Two of the class against ever stronger foes, with no rest, until they lose.
Ledger fight_to_the_end(const Profile& profile, const HarmRules& rules) {
  World world;
  for (int member = 0; member < 2; ++member) world.enlist(Creature(profile, &rules));
  Battlefield battlefield(world);
  for (const char* name :
       {"rat", "goblin", "ghoul", "ogre", "mage", "young red dragon", "vampire", "balor", "tarrasque"}) {
    const Creature foe(*monster(name));
    const std::array<FoeGroup, 1> foes{{{&foe, 1 + profile.level / 10}}};
    const FightResult result = battlefield.fight({.foes = foes, .fights_until_long_rest = 3},
                                                 Stream(profile.level, world.ledger.fights));
    for (const Creature& member : world.party) check_invariants(member);
    if (result != FightResult::won) break;
  }
  return world.ledger;
}

TEST_CASE("every class fights soundly at every level, under both kinds of dying") {
  const HarmRules counted;
  const HarmRules scarring = scarring_rules();
  for (const std::string& name : input::builtin_names("classes")) {
    for (int level = 1; level <= kMaxLevel; ++level) {
      INFO(name << ' ' << level);
      for (const HarmRules* rules : {&counted, &scarring}) {
        const Ledger ledger = fight_to_the_end(*standard(name, level).profile, *rules);
        CHECK(ledger.fights_won >= (level < 8 ? 1 : 3));  // A rat; from level 8, up to a ghoul.
        // Two who fly out of reach of what they cannot kill may be at it for ever.
        CHECK((ledger.stalemates == 0 || standard(name, level).profile->playbook.aloft));
      }
    }
  }
}

TEST_CASE("the reference fight is won 93.0% of the time in 5.12 rounds, as in two public simulators") {
  const Character guard = character_from(
      "level = 5\nhit_die = 'd10'\nhp = 44\nac = 16\ninitiative = 1\n"
      "attacks = [{ count = 2, to_hit = 7, damage = '1d8+4' }]");
  const Monster brute =
      creature_with("hp = 59\nac = 11\ninitiative = -1\nattacks = [{ to_hit = 6, damage = '2d8+4' }]");
  const HarmRules out_at_zero{.dying = {.death_saves = false}};
  const Creature fresh(*brute.profile);
  const std::array<FoeGroup, 1> foes{{{&fresh, 4}}};

  constexpr int kFights = 20'000;
  World world;
  world.tactics = {
      .party_targets = Targeting::random, .monster_targets = Targeting::random, .retreat = Retreat::never};
  Battlefield battlefield(world);
  for (int fight = 0; fight < kFights; ++fight) {
    world.disband();
    for (int member = 0; member < 4; ++member) world.enlist(Creature(*guard.profile, &out_at_zero));
    battlefield.fight({.foes = foes}, Stream(1, fight));
  }
  // Three standard errors, and the rounding of the published figures.
  CHECK(std::abs(static_cast<double>(world.ledger.fights_won) / kFights - 0.930) < 0.006);
  CHECK(std::abs(static_cast<double>(world.ledger.rounds) / kFights - 5.12) < 0.03);
}

TEST_CASE("every spell, race and class can be listed and shown") {
  const Handbook handbook{builtin_glossary()};
  const std::vector<std::string> spells = input::builtin_names("spells");
  CHECK(spells.size() >= 70);
  for (const std::string& name : spells) {
    CHECK_THAT(show_spell(name, handbook), Says("\n  "));
    CHECK(find_spell(spell_named(name, {})["name"].text(), {}) == &spell_named(name, {}));
  }
  for (const std::string& name : input::builtin_names("races"))
    CHECK_THAT(show_grant(GrantKind::race, name, 5, handbook), Says("Longsword"));
  CHECK_THAT(show_class("cleric", 10, handbook), Says("divine intervention"));
  CHECK_THAT(show_spell("Revivify", handbook), Says("300 gp"));
  CHECK_THAT(show_spell("magic missile", handbook), Says("being stopped by shield"));
  CHECK_THAT(list_classes(), Says("Life Domain"));
  CHECK_THAT(list_grants(GrantKind::race), Says("relentless endurance"));
  CHECK_THAT(list_spells(), Says("heroes-feast"));
  CHECK_THROWS_WITH(show_class("wizzard", 1, handbook), Says("did you mean \"wizard\""));
}

}  // namespace
}  // namespace respite::content
