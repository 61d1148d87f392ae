// Features that come back, and what the party does for itself between fights.
#include "engine/harm/dying.hpp"
#include "tests/sim/rules/bivouac.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite::rules {
namespace {

constexpr PoolId kFeature = kFirstFeaturePool;

Action spell(const char* name, PoolId slot, Effect effect, int targets = 1, Timing timing = Timing::camp) {
  Action action = effect_action(name, Aim::ally, targets, std::move(effect));
  action.timing = timing;
  action.spell_level = slot;
  action.costs = {{slot}};
  action.source = HealingSource::spell;
  return action;
}

/// Level 8, with 4, 3, 2, 1 and 1 slots.
Profile caster(std::vector<Action> actions = {}) {
  Profile profile = hero(8);
  for (const auto& [level, slots] : {std::pair(1, 4), {2, 3}, {3, 2}, {4, 1}, {5, 1}})
    profile.pools[level].uses = slots;
  profile.actions = std::move(actions);
  return profile;
}

Profile with_feature(Profile profile, Pool pool, std::optional<Trait> trait = {}, int amount = 0) {
  profile.pools.push_back(std::move(pool));
  if (!trait) return profile;
  profile.traits |= *trait;
  profile.trait_pools[*trait] = kFeature;
  profile.trait_amounts[*trait] = static_cast<std::int16_t>(amount);
  return profile;
}

Action cure_wounds() {
  Action action = spell("Cure wounds", 1, {.healing = {0, 0, 10}});
  action.comforts.medical = 5;
  return action;
}

Profile with_kit(Profile profile, int uses) {
  Action kit = effect_action("Healer's kit", Aim::ally, 1, {.knacks = Knack::stabilises});
  kit.costs = {{kFeature}};
  kit.comforts.medical = 4;
  profile.actions.push_back(kit);
  return with_feature(std::move(profile), {"kit", uses, Recharge::never});
}

void spend_slots(Creature& creature) {
  for (PoolId level = 1; level <= kMaxSpellLevel; ++level) creature.set_uses(level, 0);
}

std::vector<int> slots(const Creature& creature) {
  return {creature.uses.begin() + 1, creature.uses.begin() + 6};
}

}  // namespace

TEST_CASE("Each rest brings back its own pools, and none refills supplies") {
  Profile profile = caster();
  profile.pools.push_back({"ki", 5, Recharge::short_rest});
  profile.pools.push_back({.name = "sorcery", .uses = 9, .at_short_rest = 4});
  profile.pools.push_back({"potions", 2, Recharge::never});
  Bivouac party("revised", profile);
  party.setting = setting_of("squalid");
  const auto uses = [&] {
    return std::vector<int>{party[0].uses[1], party[0].uses[10], party[0].uses[11], party[0].uses[12]};
  };
  for (const PoolId pool : {1, 10, 11, 12}) party[0].set_uses(pool, 0);
  party.pause(10);
  CHECK(uses() == std::vector{0, 0, 0, 0});
  party.pause(60);
  CHECK(uses() == std::vector{0, 5, 4, 0});
  party.night();
  CHECK(uses() == std::vector{4, 5, 9, 0});
}

TEST_CASE("Slots can come back by the same fraction as hit dice") {
  const auto [quality, left] = GENERATE(table<const char*, std::vector<int>>(
      {{"squalid", {0, 0, 0, 0, 0}}, {"comfortable", {3, 2, 1, 1, 1}}, {"wealthy", {4, 3, 2, 1, 1}}}));
  Bivouac party("revised", caster(), {"rests.long.features=like-hit-dice"});
  party.setting = setting_of(quality);
  spend_slots(party[0]);
  party.night();
  CHECK(slots(party[0]) == left);
}

TEST_CASE("Arcane recovery waits until it can be used in full, and works once") {
  Bivouac party("standard", with_feature(caster(), {"recovery", 1}, Trait::slot_recovery, 4));
  party[0].set_uses(1, 3);
  party.pause(60);
  CHECK(party[0].uses[1] == 3);
  party[0].set_uses(3, 0);
  party.pause(120);
  CHECK(slots(party[0]) == std::vector{4, 3, 1, 1, 1});
}

TEST_CASE("Font of magic buys the highest slot that it can, once half are spent") {
  Bivouac party("standard", with_feature(caster(), {"sorcery", 5}, Trait::font_of_magic));
  party[0].set_uses(3, 0);
  party->before_trouble(0);
  CHECK(party[0].uses[kFeature] == 5);
  spend_slots(party[0]);
  party->before_trouble(0);
  CHECK(slots(party[0]) == std::vector{0, 0, 1, 0, 0});
  CHECK(party[0].uses[kFeature] == 0);
}

TEST_CASE("Song of rest adds a die for each who spends dice at a short rest, but not at a quick one") {
  Bivouac party(edited("revised"), {with_feature(hero(2), {}, Trait::song_of_rest, 6), hero(2)});
  party.hurt(50, 1);
  party.pause(10, {1});
  party.pause(60, {2, 6});
  CHECK(party[1].hp == 59);
}

TEST_CASE("Under healers-kit, spending dice takes one use for each character") {
  Bivouac party(edited("healers-kit"), {with_kit(hero(2), 1), hero(2)});
  party.hurt(50, 0);
  party.hurt(50, 1);
  party.pause(60, {3, 4});
  CHECK(party[0].hp == 57);
  CHECK(party[1].hp == 50);
  CHECK(party.count(RestEvent::kit_lacking) == 1);
}

TEST_CASE("Slots that the night will bring back go to healing first") {
  using Edits = std::vector<std::string>;
  const auto [rules, edits, spare, healed] = GENERATE(table<const char*, Edits, bool, int>({
      {"revised", {}, true, 30},  // The night's own 8 cover the last 5.
      {"revised", {}, false, 0},
      {"revised", {"rests.long.features=like-hit-dice"}, true, 0},
      {"standard", {}, true, 0},
      {"gritty-realism", {}, true, 0},
  }));
  Bivouac party(rules, caster({cure_wounds()}), edits);
  party.world.tactics.spare_slots = spare;
  party.hurt(35);
  party.night_freely();
  CHECK(party.world.ledger.healing[HealingSource::spell] == healed);
}

TEST_CASE("Before trouble, magic heals the badly hurt, and sooner where a drop leaves marks") {
  const auto [rules, adapt, hp] = GENERATE(
      table<const char*, bool, int>({{"standard", true, 50}, {"revised", true, 70}, {"revised", false, 50}}));
  Bivouac party(rules, caster({cure_wounds()}));
  party.world.tactics.adapt = adapt;
  party.hurt(70);
  party->after_trouble(0);
  CHECK(party[0].hp == 30);
  party->before_trouble(0);
  CHECK(party[0].hp == hp);
}

TEST_CASE("A spell for several is chosen when several need it") {
  const Profile cleric = caster({cure_wounds(), spell("Prayer of healing", 2, {.healing = {0, 0, 12}}, 6)});
  Bivouac party(edited("standard"), {cleric, hero(8), hero(8)});
  party.hurt(55, 1);
  party->before_trouble(0);
  CHECK(slots(party[0]) == std::vector{3, 3, 2, 1, 1});
  party.hurt(10, 1);
  party.hurt(55, 2);
  party->before_trouble(0);
  CHECK(slots(party[0]) == std::vector{3, 2, 2, 1, 1});
}

TEST_CASE("Potions wake the fallen, and go further only if the tactics say so") {
  const auto [tactic, hp] = GENERATE(
      table<Potions, int>({{Potions::never, 0}, {Potions::for_the_fallen, 7}, {Potions::freely, 21}}));
  Profile carrier = with_feature(hero(4), {"potions", 3, Recharge::never});
  carrier.actions = {effect_action("Potion", Aim::ally, 1, {.healing = {0, 0, 7}})};
  carrier.actions[0].costs = {{kFeature}};
  Bivouac party(edited("standard"), {carrier, hero(4)});
  party.world.tactics.potions = tactic;
  party.hurt(100, 1);
  stabilise(party.world, party[1]);
  party->after_trouble(0);
  party->before_trouble(0);
  CHECK(party[1].hp == hp);
}

TEST_CASE("Raising the dead") {
  const Action revivify = spell("Revivify", 3, {.revives_within = 1});
  const Action raise_dead = spell("Raise dead", 5, {.revives_within = 2 * kMinutesPerDay, .ordeal = 4});
  Bivouac party(edited("standard"), {caster({revivify, raise_dead}), hero(8)});
  party.hurt(500, 1);
  SECTION("takes the cheapest spell, at once") {
    party->after_trouble(0);
    CHECK(party[1].hp == 1);
    CHECK(slots(party[0]) == std::vector{4, 3, 1, 1, 1});
  }
  SECTION("by morning is too late for revivify, but not for raise dead") {
    spend_slots(party[0]);
    party->after_trouble(0);
    CHECK(party->can_improve(1, party.day));
    party.night();
    CHECK(party[1].ordeal == 4);
    CHECK(slots(party[0]) == std::vector{4, 3, 2, 1, 0});
  }
  SECTION("waits until the party has come back for the body") {
    party[1].left_behind = true;
    party->after_trouble(0);
    party->pause(0, 59);
    CHECK_FALSE(party[1].alive());
    party->pause(59, 1);
    CHECK(party[1].ordeal == 4);
  }
  SECTION("needs the body") {
    party.world.tactics.return_after = 0;
    party[1].left_behind = true;
    party->after_trouble(0);
    party.night();
    CHECK_FALSE(party[1].alive());
    CHECK_FALSE(party->can_improve(1, party.day));
  }
}

TEST_CASE("Raising a character whose maximum is 0 goes by the reading") {
  const auto [reading, maximum] =
      GENERATE(table<std::string, int>({{"maximum-1", 1}, {"impossible", 0}, {"maximum-restored", 100}}));
  Bivouac party(edited("revised", {"dying.raising_at_zero=" + reading}),
                {caster({spell("Revivify", 3, {.revives_within = 1})}), hero(8)});
  party.hurt(195, 1);
  fail_death_saves(party.world, party[1], {party[1], 1, Cause::failed_saves});
  party->after_trouble(0);
  CHECK(party[1].max_hp == maximum);
  CHECK(party[0].uses[3] == (maximum == 0 ? 2 : 1));
}

TEST_CASE("Greater restoration is kept for grave losses, and clears what the reading says") {
  const auto [reading, scars, maximum, slots_left] = GENERATE(table<std::string, int, int, int>(
      {{"all", 30, 100, 0}, {"10", 30, 80, 0}, {"none", 30, 70, 1}, {"all", 20, 80, 1}}));
  Bivouac party("revised", caster({spell("Greater restoration", 5, {.knacks = Knack::restores})}),
                {"dying.restoration_clears=" + reading});
  party.scar(scars);
  party->after_trouble(0);
  CHECK(party[0].max_hp == maximum);
  CHECK(party[0].uses[5] == slots_left);
}

TEST_CASE("Lesser restoration ends one ailment of its kinds with each casting") {
  const Effect lesser{.knacks = Knack::cures_one, .cures = {Condition::diseased, Condition::poisoned}};
  Bivouac party("standard", caster({spell("Lesser restoration", 2, lesser)}));
  for (const char* const name : {"rat-disease", "poison", "mummy-rot"})
    party[0].ailments |= 1U << party.ailment(name);
  party.infect("aboleth-slime");
  CHECK(party[0].uses[2] == 1);
  CHECK(party[0].ailments == (1U << party.ailment("mummy-rot") | 1U << party.ailment("aboleth-slime")));
}

TEST_CASE("A condition is cured if it would last, and otherwise waited out") {
  Bivouac party("standard", caster({spell("Lesser restoration", 2, {.cures = Condition::poisoned})}));
  party[0].impose(Condition::poisoned, 60);
  party->after_trouble(0);
  party.pause(30);
  CHECK(party[0].has(Condition::poisoned));
  party.pause(30);
  CHECK_FALSE(party[0].has(Condition::poisoned));
  party[0].impose(Condition::poisoned, kMinutesPerDay);
  party->after_trouble(60);
  CHECK_FALSE(party[0].has(Condition::poisoned));
  CHECK(party[0].uses[2] == 2);
}

TEST_CASE("Aid is cast once on a day of fights, with the lowest slot, and healing stops at its maximum") {
  const auto aid = [](PoolId slot) {
    return spell("Aid", slot, {.max_bonus = {0, 0, 5 * slot - 5}}, 3, Timing::dawn);
  };
  Bivouac party(edited("standard"), {caster({aid(3), aid(2)}), hero(2, 20), hero(2, 30), hero(2, 40)});
  party.hurt(5, 1);
  party->dawn(party.day, true);
  CHECK(slots(party[0]) == std::vector{4, 2, 2, 1, 1});
  CHECK(party[0].max_hp == 100);
  party.pause(60, {8});
  CHECK(party[1].hp == 25);
}

TEST_CASE("Medical attention follows from the skill, kit or magic used") {
  Profile skilled = hero(8);
  skilled.proficient_in_medicine = true;
  // With Wealthy food and Modest shelter, the sums are 9, 11, 12 and 13.
  const auto [medic, quality] =
      GENERATE_COPY(table<Profile, Quality>({{hero(8), Quality::modest},
                                             {skilled, Quality::comfortable},
                                             {with_kit(hero(8), 10), Quality::comfortable},
                                             {with_kit(hero(8), 3), Quality::modest},
                                             {caster({cure_wounds()}), Quality::comfortable}}));
  const bool helps = GENERATE(true, false);
  Bivouac party(edited("revised"), {medic, hero(8)});
  party.setting = setting_of(R"({ food = "wealthy", shelter = "modest", medical = "squalid" })");
  party.setting.party_helps = helps;
  party.hurt(1, 1);
  party.night();
  CHECK(party.nights(helps ? quality : Quality::modest) == 2);
}

TEST_CASE("Food and shelter spells are a floor, and cost their slot") {
  Action food = spell("Create food and water", 3, {});
  Action hut = spell("Tiny hut", 4, {});
  food.comforts.food = 3;
  hut.comforts.shelter = 3;
  const auto [setting, quality, left] = GENERATE(table<const char*, Quality, std::vector<int>>({
      {R"({ food = "squalid", shelter = "squalid" })", Quality::modest, {4, 3, 1, 0, 1}},
      {R"({ food = "wealthy", shelter = "poor" })", Quality::comfortable, {4, 3, 2, 0, 1}},
      {"squalid", Quality::squalid, {4, 3, 2, 1, 1}},
  }));
  Bivouac party("revised", caster({food, hut}));
  party.setting = setting_of(setting);
  party->night(5);  // Too short to bring the slots back.
  CHECK(party.nights(quality) == 1);
  CHECK(slots(party[0]) == left);
}

TEST_CASE("A spell that makes food averts hunger") {
  Action food = spell("Goodberry", 1, {});
  food.comforts.food = 2;
  Bivouac party("standard", caster({food}));
  party->expose(party.ailment("hunger"));
  CHECK_FALSE(party.has("hunger"));
  CHECK(party[0].uses[1] == 3);
}

}  // namespace respite::rules
