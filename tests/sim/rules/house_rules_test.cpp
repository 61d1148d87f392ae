// House rules as a designer writes them, with scripted dice. The values follow from each rule's own words.
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "tests/sim/rules/house.hpp"

namespace respite::rules {
namespace {

void saves(Bivouac& party, std::initializer_list<int> faces, int member = 0) {
  const ScriptedDice script(party.world.dice, faces);
  death_save(party.world, party[member]);
}

void hurt(Bivouac& party, int amount, std::initializer_list<int> faces) {
  const ScriptedDice script(party.world.dice, faces);
  party.hurt(amount);
}

TEST_CASE("A short rest helps only a character who spends a die, features included") {
  Bivouac party(house("rests.short.regain_features = 'if(dice_spent > 0, uses, 0)'"), {caster(), caster()});
  for (const int member : {0, 1}) spend_everything(party[member]);
  party.hurt(5);
  party.pause(60, {5});
  CHECK(party[0].uses[kFirstFeaturePool] == 4);
  CHECK(party[1].uses[kFirstFeaturePool] == 0);
}

TEST_CASE("A short rest gives back slot levels equal to half the level, and half of each feature's uses") {
  Bivouac party(house("rests.short = { regain_slot_levels = 'level / 2', regain_features = 'uses / 2' }"),
                {caster()});
  spend_everything(party[0]);
  party.pause(60);
  CHECK(party[0].uses[3] == 1);
  CHECK(slot_levels(party[0]) == 3);
  CHECK(party[0].uses[kFirstFeaturePool] == 2);
}

TEST_CASE("Damage at 0 hp gives a level of exhaustion in place of a failure") {
  Bivouac party(house("dying.damage_while_down = 'nothing'\ntriggers.battered = { on = 'damage-while-down', "
                      "exhaustion = 1 }"),
                {hero(3)});
  party.hurt(100);
  party.hurt(5);
  CHECK(party[0].exhaustion == 1);
  CHECK(party[0].failures == 0);
}

TEST_CASE("Stress rises when a companion drops, each level has its penalty, and only a haven lowers it") {
  Bivouac party(house(R"(
[counters.stress]
most = 3
levels = { 1 = { conditions = "weary" }, 2 = { d20 = 2 }, 3 = { healing = "50%" } }
[triggers]
shock = { on = "companion-drop", add = { stress = 1 } }
calm = { on = "long-rest", if = "haven", remove = { stress = 1 } })"),
                {hero(3), hero(3)});
  const auto drop_companion = [&] {
    party.hurt(party[1].hp, 1);
    heal(party.world, party[1], 1, HealingSource::spell);
  };
  drop_companion();
  CHECK(count(party, 1) == 0);
  CHECK(party[0].has(Condition::weary));
  CHECK(party[0].d20_penalty == 0);
  for (int drops = 0; drops < 3; ++drops) drop_companion();
  CHECK(count(party) == 3);
  CHECK(party[0].d20_penalty == 2);
  party.hurt(40);
  CHECK(heal(party.world, party[0], 11, HealingSource::spell) == 5);

  party.night();
  CHECK(count(party) == 3);
  party.live(false, true);
  party.night();
  CHECK(count(party) == 2);
}

TEST_CASE("A long rest removes exhaustion outside a haven only if there is just one level") {
  const auto [levels, haven, left] =
      GENERATE(table<int, bool, int>({{1, false, 0}, {2, false, 2}, {2, true, 1}}));
  Bivouac party(house("rests.long.exhaustion = 'haven or exhaustion == 1'"), {hero(3)});
  party.live(false, haven);
  add_exhaustion(party.world, party[0], levels);
  party.night();
  CHECK(party[0].exhaustion == left);
}

TEST_CASE("Spending dice needs a kit only under half the hit points") {
  Bivouac party(house("rests.short.needs_kit = 'hp < maximum / 2'"), {hero(1), hero(1)});
  party.hurt(50, 0);
  party.hurt(51, 1);
  party.pause(60, {4});
  CHECK(party[0].hp == 54);
  CHECK(party[1].hp == 49);
}

TEST_CASE(
    "A save failed by 5 or more opens a wound, and a companion's Medicine check at a short rest closes one") {
  Profile medic = hero(3);
  medic.medicine = 3;
  Bivouac party(house(R"(
counters.wounds = { maximum = "5 * wounds" }
[triggers]
open = { on = "death-save-failure", if = "margin <= -5", add = { wounds = 1 } }
close = { on = "short-rest", if = "wounds > 0", check = "medicine 10", by = "companion", remove = { wounds = 1 } })"),
                {hero(3), hero(3), medic});
  party.hurt(100);
  saves(party, {6});
  CHECK(party[0].max_hp == 100);
  saves(party, {5});
  CHECK(party[0].max_hp == 95);
  heal(party.world, party[0], 95, HealingSource::spell);
  party.pause(60, {6});
  CHECK(count(party) == 1);
  party.pause(60, {7});
  CHECK(party[0].max_hp == 100);
}

TEST_CASE("A drop gives an ailment from a weighted table") {
  const auto [d100, ailment] = GENERATE(table<int, std::string>({{75, "broken-ribs"}, {76, "sewer-plague"}}));
  Bivouac party(house(R"(
ailments.broken-ribs = { conditions = "weary" }
triggers.injury = { on = "drop", table = [{ weight = 3, ailment = "broken-ribs" }, { ailment = "sewer-plague" }] })"),
                {hero(3)});
  hurt(party, 100, {d100});
  CHECK(party.has(ailment));
  CHECK(std::popcount(party[0].ailments) == 1);
}

TEST_CASE("The share of leftover damage that scars depends on the level") {
  Bivouac party(house("dying.scar_from_leftover = 'if(level < 5, 25%, 100%)'"), {hero(4), hero(5)});
  for (const int member : {0, 1}) party.hurt(130, member);
  CHECK(party[0].max_hp == 93);
  CHECK(party[1].max_hp == 70);
}

TEST_CASE("The readings of damage at 0 hp") {
  const auto [reading, loss] =
      GENERATE(table<std::string, int>({{"failure", 20}, {"scar", 7}, {"both", 27}, {"nothing", 0}}));
  Bivouac party("revised", hero(3), {"dying.damage_while_down=" + reading});
  party.hurt(100);
  take_damage(party.world, party[0], {.amount = 7, .critical = true});
  CHECK(party[0].max_hp == 100 - loss);
}

TEST_CASE("A key for dying plays as the trigger that it stands for") {
  const std::string rule =
      GENERATE("dying = { scar_from_leftover = '50%', scar_per_drop = 3, exhaustion_per_drop = 1 }",
               "triggers.cost = { on = 'drop', scar = 'leftover / 2 + 3', exhaustion = 1 }");
  Bivouac party(house(rule), {hero(3)});
  party.hurt(109);
  CHECK(party[0].max_hp == 93);
  CHECK(party[0].exhaustion == 1);
  CHECK(fears_marks(party.world, party[0]));
}

TEST_CASE("A Poor night gives back half the slots, and a Squalid one none") {
  const auto [quality, levels] =
      GENERATE(table<std::string, int>({{"'squalid'", 0}, {"'poor'", 7}, {"'modest'", 14}}));
  Bivouac party("hard-nights", caster());
  party.setting = setting_of(quality);
  spend_everything(party[0]);
  party.night_freely();
  CHECK(slot_levels(party[0]) == levels);
  CHECK(party[0].uses[kFirstFeaturePool] == 4);
}

TEST_CASE("A fine night gives temporary hit points") {
  Bivouac party("hard-nights", hero(7));
  party.setting = setting_of("'wealthy'");
  party.night();
  CHECK(party[0].temp_hp == 7);
}

TEST_CASE("Supplies go in the order listed, and whoever gets none gains nothing") {
  Bivouac party(edited("supplies", {"counters.supplies.start=3"}), {hero(3), hero(3)});
  party.night();
  for (const int member : {0, 1}) party.hurt(10, member);
  party.night();
  CHECK(party[0].hp == 100);
  CHECK(party[1].hp == 90);
  CHECK(party[1].exhaustion == 1);
  party->announce(event::Restocked{});
  CHECK(count(party) == 3);
}

TEST_CASE("A party does not plan on a rest that it cannot pay for") {
  const auto [supplies, helps] = GENERATE(table<std::string, bool>({{"0", false}, {"1", true}}));
  Bivouac party(edited("supplies", {"counters.supplies.start=" + supplies, "rests.short=false"}), {hero(3)});
  party.hurt(10);
  CHECK(party->can_improve(0, party.day) == helps);
  CHECK(party->can_improve(0, {.haven = true}));
}

TEST_CASE("Nobody is whole while a counter costs them anything") {
  Bivouac party("wounds", hero(3));
  for (int hits = 0; hits < 2; ++hits) take_damage(party.world, party[0], {.amount = 1, .critical = true});
  party.night();
  CHECK_FALSE(party->whole(0));
  CHECK(party->can_improve(0, party.day));
  party.night();
  CHECK(party->whole(0));
}

}  // namespace
}  // namespace respite::rules
