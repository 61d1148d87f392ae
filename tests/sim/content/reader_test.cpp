#include "sim/content/phrases.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/show.hpp"
#include "sim/content/spell_reader.hpp"
#include "tests/sim/content/reading.hpp"
#include "tests/support/catch.hpp"

namespace respite::content {
namespace {

Action action_with(const std::string& keys) {
  return creature_with("actions = [{ name = 'Deed', " + keys + " }]").profile->actions.at(0);
}

std::string damage_in(const input::Node& text) {
  std::string read;
  for (const Damage& part : parse_damage(text, {{"slot", 4}}))
    read += to_string(part.roll) + ' ' + std::string(name_of(part.type)) + ';';
  return read;
}

std::vector<int> slots_of(std::span<const Action> actions) {
  std::vector<int> slots;
  for (const Action& action : actions) {
    if (action.spell_level && !action.costs.empty()) slots.push_back(action.costs.front().pool);
  }
  return slots;
}

/// A level 11 caster with a slot of each of these levels, who knows the spell.
Profile caster_of(const std::string& spell, const std::vector<int>& slots, const Payment& payment = {}) {
  Profile profile;
  for (const int level : slots) set_slots(profile, level, 1);
  input::Problems problems;
  const Caster caster{.level = 11, .proficiency = 4, .modifier = 5, .dc = 17, .attack = 9};
  add_spell(profile, input::parse_toml("name = 'Spell'\n" + spell, "spell.toml"), caster, {}, problems,
            payment);
  problems.throw_if_any();
  return profile;
}

TEST_CASE("a written-out creature makes all its attacks as one plain action") {
  const auto brute = creature_with(R"(initiative = -1
attacks = [{ count = 2, to_hit = 6, damage = "2d8+4" }, { to_hit = 3, damage = 5 }])")
                         .profile;
  CHECK(brute->initiative == -1);
  CHECK(brute->rank == Rank::front);
  REQUIRE(brute->actions.size() == 1);
  const std::vector<Strike>& strikes = brute->actions[0].strikes;
  REQUIRE(strikes.size() == 2);
  CHECK(strikes[0].count == 2);
  CHECK(strikes[0].to_hit == 6);
  CHECK(strikes[0].reach == Reach::melee);
  CHECK(strikes[0].damage.roll == Roll{2, 8, 4});
  CHECK(strikes[0].damage.type == DamageType::untyped);
  CHECK(strikes[1].damage.roll.mean() == 5);
  CHECK(brute->playbook.special_rules.empty());
}

TEST_CASE("figures follow from the scores unless they are given") {
  const auto profile =
      creature_with("challenge = '1/2'\nscores = [18, 7, 10, 10, 13, 10]\nsaves = { CON = 5 }").profile;
  CHECK(profile->xp == 100);
  CHECK(profile->initiative == -2);
  CHECK(profile->escape == 4);
  CHECK(profile->saves[Ability::wisdom] == 1);
  CHECK(profile->saves[Ability::constitution] == 5);
  CHECK(creature_with("scores = { dexterity = 16 }").profile->initiative == 3);
  CHECK(xp_for_challenge(0) == 10);
  CHECK(xp_for_challenge(0.125F) == 25);
  CHECK(xp_for_challenge(30) == 155'000);
}

TEST_CASE("damage is read however its parts are joined") {
  for (const char* const text :
       {"2d6+3 slashing plus 1d6 fire", "2D6 + 3 Slashing + 1d6 fire", "2d6+3 slashing, 1d6 fire damage",
        "2d6+3 slashing and 1d6 fire", "2d6+3 slashing damage plus 1d6 fire damage"})
    CHECK(damage_in(text) == "2d6+3 slashing;1d6 fire;");
  CHECK(damage_in(input::Node::list({"1d4 cold", 2})) == "1d4 cold;2 untyped;");
  CHECK(damage_in("(min(slot, 3)+1)d8 radiant") == "4d8 radiant;");
  CHECK(damage_in("2d6+1d4 fire") == "2d6 fire;1d4 fire;");
}

TEST_CASE("a save is read in either order") {
  for (const char* const text : {"dex 15 half", "Dexterity DC 15, half", "DC 15 Dex half", "dex half",
                                 "dex dc half", "15 dex (half)", "dex 8 + wis half"}) {
    CAPTURE(text);
    const Save save = parse_save(text, {{"dc", 15}, {"wis", 7}});
    CHECK(save.ability == Ability::dexterity);
    CHECK(save.dc == 15);
    CHECK(save.half);
  }
  CHECK_FALSE(parse_save("con 13", {}).half);
}

TEST_CASE("an area catches the number that the guideline gives, rounded up") {
  const std::vector<std::pair<const char*, int>> areas{
      {"cone 15", 2},     {"60 ft cone", 6},   {"30-foot cone", 3},
      {"cube 15", 3},     {"square 20", 4},    {"20-foot-radius sphere", 4},
      {"cylinder 10", 2}, {"line 100 ft.", 4}, {"line 30", 1}};
  for (const auto& [text, targets] : areas) CHECK(parse_area(text, {}).targets == targets);
}

TEST_CASE("damage belongs to the hit if there is an attack roll, and otherwise to the save") {
  const Strike sting =
      action_with("to_hit = 7, damage = '2d6+4 piercing', save = 'con 15 half', save_damage = '7d6 poison'")
          .strikes.at(0);
  CHECK(sting.damage.roll == Roll{2, 6, 4});
  CHECK(sting.effects.at(0).damage.at(0).roll == Roll{7, 6, 0});

  const Strike breath =
      action_with("area = 'cone 30', save = 'dex 15 half', damage = '7d6 fire'").strikes.at(0);
  CHECK(breath.aim == Aim::area);
  CHECK(breath.reach == Reach::ranged);
  CHECK(breath.damage.roll.empty());
  CHECK(breath.effects.at(0).damage.at(0).type == DamageType::fire);

  CHECK(action_with("healing = '2d8'").strikes.at(0).aim == Aim::ally);
}

TEST_CASE("durations are rounds up to a minute, and outlast the fight above it") {
  const auto lasting = [](const std::string& keys) {
    return action_with("save = 'con 10', conditions = 'poisoned', " + keys)
        .strikes.at(0)
        .effects.at(0)
        .duration;
  };
  CHECK(lasting("lasts = '1 round'").rounds == 1);
  CHECK(lasting("lasts = '1 minute'").rounds == 10);
  CHECK(lasting("lasts = '1 minute'").minutes == 0);
  CHECK(lasting("lasts = '1 h', until = 'save'").minutes == 60);
  CHECK(lasting("until = 'damage', escape_dc = 13").endings ==
        EnumSet<Ending>{Ending::damage, Ending::escape});
}

TEST_CASE("three attacks with A, or three with B, are three attacks") {
  const auto profile = creature_with(R"(multiattack = ["3 sword", "3 bows"]
actions = [{ name = "Sword", to_hit = 5, damage = 4 }, { name = "Bow", to_hit = 5, reach = "ranged", damage = 3 }])")
                           .profile;
  REQUIRE(profile->actions.size() == 4);
  for (const Action& action : std::span(profile->actions).subspan(2)) {
    REQUIRE(action.strikes.size() == 1);
    CHECK(action.strikes[0].count == 3);
  }
  CHECK(profile->playbook.threat == 12);
}

TEST_CASE("pools are named, shared and paid for by a multiattack") {
  const auto profile = creature_with(R"(pools = { ki = { uses = "5/short rest", at_initiative = 4 } }
traits = { indomitable = { pool = "ki" }, relentless = { amount = 7, uses = "1/day" } }
multiattack = "2 palm, breath"
actions = [{ name = "Palm", cost = "2 ki", damage = 1 }, { name = "Breath", recharge = "4-6", damage = 1 }])")
                           .profile;
  const PoolId ki = pool_named(*profile, "Ki");
  CHECK(profile->pools[ki].recharge == Recharge::short_rest);
  CHECK(profile->pools[ki].at_initiative == 4);
  CHECK(profile->trait_pools[Trait::indomitable] == ki);
  CHECK(profile->trait_amounts[Trait::relentless] == 7);
  const std::vector<Cost>& costs = action_named(*profile, "Multiattack").costs;
  REQUIRE(costs.size() == 2);
  CHECK(costs[0].uses == 4);
  CHECK(profile->pools[costs[1].pool].recharge_on == 4);
}

TEST_CASE("a later feature replaces an action of its name, with what that unlocked") {
  Profile profile;
  input::Problems problems;
  const auto gain = [&](const char* feature) {
    const auto features = [](input::Fields& fields, Profile& gainer) {
      describe_features(fields, gainer, {});
    };
    input::read(input::parse_toml(feature, "class.toml"), profile, problems, {{"level", 5}},
                input::Table{features});
  };
  gain("resistances = 'fire'\nactions = [{ name = 'Rage', unlocks = [{ name = 'Frenzy', damage = 1 }] }]");
  REQUIRE(profile.actions.size() == 2);
  CHECK(profile.actions[1].costs.at(0).pool == profile.actions[0].unlocks);
  CHECK(profile.actions[1].costs.at(0).uses == 0);

  gain(
      "resistances = 'cold'\nactions = [{ name = 'Rage', damage = 'level' }, { name = 'Rage', if = 'level > "
      "5', damage = 9 }]");
  CHECK_FALSE(problems.any());
  REQUIRE(profile.actions.size() == 1);
  CHECK(profile.actions[0].strikes.at(0).damage.roll.bonus == 5);
  CHECK(profile.resistances == DamageTypes{DamageType::fire, DamageType::cold});
}

TEST_CASE("a spell is one action for each slot worth spending") {
  const std::string blast = "level = 3\nsave = 'dex half'\ndamage = '(slot+5)d6 fire'\n";
  const Profile wizard = caster_of(blast, {1, 2, 3, 4, 5, 6});
  CHECK(slots_of(wizard.actions) == std::vector{3, 4, 5, 6});
  const Effect& at_sixth = wizard.actions.back().strikes.at(0).effects.at(0);
  CHECK(at_sixth.damage.at(0).roll == Roll{11, 6, 0});
  CHECK(at_sixth.save->dc == 17);
  CHECK(wizard.actions.back().spell_level == 6);

  CHECK(caster_of(blast, {1, 2}).actions.empty());
  CHECK(slots_of(caster_of(blast + "slots = [4, 6]", {3, 4, 5, 6}).actions) == std::vector{4, 6});
  CHECK(slots_of(caster_of(blast + "slots = [4, 6]", {5}).actions) == std::vector{5});
  CHECK(slots_of(caster_of("level = 1\nguard = 5", {1, 2, 3, 4, 5}).actions) == std::vector{1, 2, 3});
  CHECK(caster_of(blast + "modes = [{ targets = 2 }, { targets = 3 }]", {3})
            .actions.at(1)
            .strikes.at(0)
            .targets == 3);
}

TEST_CASE("cantrips grow with the caster, and innate spells take no slot or component") {
  const Action bolt = caster_of("level = 0\nto_hit = 'attack'\ndamage = '(tier)d10 fire'", {}).actions.at(0);
  CHECK(bolt.costs.empty());
  CHECK(bolt.strikes.at(0).damage.roll.count == 3);
  CHECK(bolt.strikes.at(0).to_hit == 9);
  CHECK_FALSE(bolt.strikes.at(0).weapon);

  const Action innate =
      caster_of("level = 2\ncost = 'diamonds'\nhealing = '(slot)d8+mod'", {}, {.innate = true}).actions.at(0);
  CHECK(innate.costs.empty());
  CHECK(innate.source == HealingSource::spell);
  CHECK(innate.strikes.at(0).effects.at(0).healing == Roll{2, 8, 5});
}

TEST_CASE("each slot of a lasting spell unlocks its own later turns") {
  const Profile cleric =
      caster_of("level = 2\nunlocks = [{ name = 'Again', damage = '(slot/2)d8' }]", {2, 4});
  REQUIRE(cleric.actions.size() == 4);
  CHECK(cleric.actions[0].unlocks != cleric.actions[2].unlocks);
  CHECK(cleric.actions[3].costs.at(0).pool == cleric.actions[2].unlocks);
  CHECK(cleric.actions[3].strikes.at(0).damage.roll.count == 2);
}

TEST_CASE("a user's spell hides the built-in one of its name") {
  const Glossary glossary{
      .spells = {input::parse_toml("name = 'Fireball'\nlevel = 1\ndamage = 77", "own.toml")}};
  const auto mage = creature_with("spellcasting = { dc = 12, daily = { fireball = 2 } }", glossary).profile;
  CHECK(mage->actions.at(0).strikes.at(0).damage.roll.bonus == 77);
  CHECK(mage->pools[mage->actions[0].costs.at(0).pool].uses == 2);
}

TEST_CASE("a faulty creature is refused with its place and cause") {
  const auto acting = [](const std::string& keys) { return "[[actions]]\nname = 'Deed'\n" + keys; };
  const std::vector<std::pair<std::string, std::string>> faults{
      {"hp = 0", "mine.toml:1: hp"},
      {"\nresistance = 'fire'", R"(mine.toml:2: unknown key "resistance"; did you mean "resistances")"},
      {"scores = [10, 10]", "six scores"},
      {"immunities = 'fier'", R"(did you mean "fire")"},
      {"traits = { pack_tactic = true }", "pack_tactics"},
      {"traits = { regeneration = true }", "needs an amount"},
      {"traits = { legendary_resistance = true }", "needs uses"},
      {"traits = { swarm = 3 }", "swarm"},
      {"attacks = [{ damage = '1d6' }]", "needs to_hit"},
      {"attacks = [{ to_hit = 3 }]", "needs damage"},
      {"attacks = [{ count = 101, to_hit = 3, damage = 1 }]", "count"},
      {"multiattack = '2 dead'\n" + acting("damage = 1"), R"(did you mean "Deed")"},
      {"multiattack = '101 deed'\n" + acting("damage = 1"), "at most 100 strikes"},
      {"spellcasting = { dc = 12, at_will = 'firebal' }", R"(did you mean "fireball")"},
      {"spellcasting = { dc = 12, slots = [2], spells = 'fireball' }", "no slot"},
      {acting(""), "does nothing"},
      {acting("area = 'cone 30'\nsave = 'dex 12'"), "does nothing"},
      {acting("damage = '2d6 slashng'"), R"(mine.toml:3: damage: unknown)"},
      {acting("damage = 1\nsave = 'dex'"), "a DC"},
      {acting("damage = 1\nsave = 'dax 12'"), R"(did you mean "dex")"},
      {acting("damage = 1\nto_hit = 3\nsave = 'con 12 half'"), "changes nothing"},
      {acting("to_hit = 3\nsave_damage = 1"), "needs a save"},
      {acting("conditions = 'prone'\nuntil = 'save'"), "no save to repeat"},
      {acting("damage = 1\narea = 'blob 30'"), "cone"},
      {acting("damage = 1\nuses = '3/week'"), "week"},
      {acting("damage = 1\nuses = '3/day'\nrecharge = 5"), "cannot go with uses"},
      {acting("damage = 1\nrecharge = 7"), "recharge"},
      {acting("damage = 1\ncost = 'ki'"), R"(unknown pool "ki")"},
      {acting("damage = 1\nslot = 1"), "no slot"},
      {acting("ailment = 'mumy-rot'"), R"(did you mean "mummy-rot")"},
      {acting("form = 'wolff'"), R"(did you mean "wolf")"}};
  for (const auto& [keys, cause] : faults) {
    CAPTURE(keys);
    CHECK_THROWS_WITH(creature_with(keys), Says(cause));
  }

  std::string pools = "[pools]\n";
  for (int count = 0; count < kMaxPools - kFirstFeaturePool; ++count)
    pools += "p" + std::to_string(count) + " = '1/day'\n";
  CHECK_NOTHROW(creature_with(pools));
  CHECK_THROWS_WITH(creature_with(pools + "more = '1/day'"), Says("no room"));
}

TEST_CASE("the schemas list the keys that the readers take") {
  const input::Node monster_schema = input::schema_of<Monster>("Monster", MonsterForm{{}});
  CHECK_THAT(input::to_json(monster_schema["properties"]["actions"]), Says("\"save_damage\""));
  CHECK(spell_schema()["properties"].has("unlocks"));
}

TEST_CASE("show tells what is simulated and what is left out, and keeps a name harmless") {
  const Monster drake = creature_with(R"(name = "Drake\u001b[2J"
challenge = 0.25
left_out = "Burrowing"
actions = [{ name = "Breath", recharge = 5, area = "cone 30", save = "con 14 half", damage = "7d8 cold" }])");
  const std::string text = show(*drake.profile, drake.left_out, {});
  CHECK_THAT(text, Says("challenge 1/4 (50 XP)"));
  CHECK_THAT(text,
             Says("Breath (recharge 5-6): up to 3 in an area, 30 ft, DC 14 con save for half: 7d8 cold"));
  CHECK_THAT(text, Says("would change a fight\n  - Burrowing"));
  CHECK(text.find('\x1b') == std::string::npos);
}

}  // namespace
}  // namespace respite::content
