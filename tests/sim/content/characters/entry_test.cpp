// What a party entry can say, and what it is told when it is wrong.
#include "tests/sim/content/characters/building.hpp"
#include "tests/support/catch.hpp"

namespace respite::content {
namespace {

const std::string kGuard = "level = 5\nhit_die = 'd10'\ncon = 14\nhp = 44\nac = 16\n";

const Strike& first_strike(const Profile& profile) { return profile.actions.front().strikes.front(); }

TEST_CASE("a written-out character is what it says and no more") {
  const Character guard = character_from(
      kGuard +
      "name = 'Guard'\ncount = 4\ninitiative = 1\nattacks = [{ count = 2, to_hit = 7, damage = '1d8+4' }]");
  const Profile& profile = *guard.profile;
  CHECK((profile.name == "Guard" && profile.character_class.empty() && profile.rank == Rank::front));
  CHECK((profile.hp == 44 && profile.ac == 16 && profile.initiative == 1));
  CHECK(profile.saves.values == std::array{0, 0, 2, 0, 0, 0});
  CHECK(profile.hit_dice.counts == std::array<std::uint8_t, 6>{0, 0, 0, 5, 0, 0});
  CHECK(profile.actions.size() == 1);
  CHECK(first_strike(profile).count == 2);
  CHECK(profile.pools.size() == kFirstFeaturePool);
  CHECK(guard.revivals == 0);

  const auto supplied =
      character_from(kGuard + "potions = { healing = 2, Greater = 1 }\nhealers_kits = 2").profile;
  CHECK(uses_of(*supplied, "potion of healing") == 2);
  CHECK(uses_of(*supplied, "potion of greater healing") == 1);
  CHECK(uses_of(*supplied, "healer's kit") == 20);
}

TEST_CASE("a character who rises keeps what was written and gains by the rules") {
  const Handbook none;
  CHECK(character_from(kGuard, none, 7).profile->hp == 44 + 2 * (6 + 2));
  CHECK(character_from(kGuard, none, 7).profile->hit_dice.total() == 7);
  CHECK(character_from("hit_die = 8\nhp = '10 * level'\nac = 12", none, 4).profile->hp == 40);
  const auto risen = character_from("class = 'fighter'\nlevel = 4\nhp = 50", none, 5).profile;
  CHECK(risen->hp == 50 + 6 + 2);
  CHECK(first_strike(*risen).count == 2);
}

TEST_CASE("mixed hit dice give their own hit points") {
  const auto mixed = built("fighter", 5, "hit_dice = '3d10 + 2d8'");
  CHECK(mixed->hit_dice.counts == std::array<std::uint8_t, 6>{0, 0, 2, 3, 0, 0});
  CHECK(mixed->hp == 10 + 2 * 6 + 2 * 5 + 5 * 2);
  CHECK(character_from("hit_dice = '1d8+1d10'\nhp = 18\nac = 12").profile->level == 2);
  CHECK(built("wizard", 3, "con = 1")->hp == 3);
}

TEST_CASE("races change scores and defences") {
  const auto dwarf = built("fighter", 5, "race = 'Dwarf'");
  CHECK(dwarf->scores[Ability::constitution] == 16);
  CHECK(dwarf->hp == 10 + 4 * 6 + 5 * (3 + 1));
  CHECK(dwarf->resistances.has(DamageType::poison));
  CHECK(built("rogue", 1, "race = 'halfling'")->has(Trait::lucky));
  CHECK(built("wizard", 1, "race = 'elf'")->scores[Ability::intelligence] == 16);
  CHECK(built("bard", 1, "race = 'half elf'")->scores.values == std::array{8, 15, 14, 10, 12, 17});
  CHECK(built("barbarian", 9, "race = 'half-orc'")->trait_amounts[Trait::brutal_critical] == 2);
  CHECK(uses_of(*built("fighter", 3, "race = 'tiefling'"), "hellish rebuke") == 1);
  CHECK(
      built("fighter", 1, "race = { name = 'Ox', features = [{ name = 'Big', bonus = { hp = 5 } }] }")->hp ==
      17);
}

TEST_CASE("gear decides armor class, attacks and fighting style") {
  const auto great = built("fighter", 5, "weapons = 'Greatsword'\narmor = 'Plate Armor'");
  CHECK(great->ac == 18);
  CHECK(first_strike(*great).damage.roll == Roll{2, 6, 4 + 1});
  CHECK(great->has(Trait::great_weapon_fighting));
  CHECK(first_strike(*built("fighter", 1, "shield = false")).damage.roll == Roll{1, 10, 3});
  CHECK(first_strike(*built("fighter", 1)).damage.roll == Roll{1, 8, 3 + 2});
  CHECK(action_named(*built("fighter", 11), "Light crossbow").strikes[0].count == 1);

  const auto mundane = built("fighter", 11, "magic_weapons = false");
  CHECK(first_strike(*mundane).to_hit == 4 + 5);
  CHECK(first_strike(*mundane).damage.type == DamageType::nonmagical_slashing);
  CHECK(first_strike(*built("fighter", 1, "magic_weapons = true")).damage.type == DamageType::slashing);
  CHECK(first_strike(*built("fighter", 1, "weapon_bonus = 3")).to_hit == 2 + 3 + 3);
  CHECK_FALSE(can_do(*built("rogue", 5, "weapons = 'mace'"), "Sneak attack"));
  CHECK_FALSE(can_do(*built("fighter", 5, "attacks = [{ to_hit = 3, damage = 1 }]"), "Longsword"));
}

TEST_CASE("a written armor class is final, so no mage armor goes on top") {
  CHECK(can_do(*built("wizard", 5), "Mage armor"));
  CHECK_FALSE(can_do(*built("wizard", 5, "ac = 15"), "Mage armor"));
  CHECK_FALSE(can_do(*built("wizard", 5, "armor = 'leather'"), "Mage armor"));
}

TEST_CASE("spells can be replaced, added and taken away") {
  const Character wizard =
      character_from("class = 'wizard'\nlevel = 5\nspells = 'Lightning Bolt, cone of cold'");
  CHECK(wizard.spells ==
        std::vector<std::string>{"Fire bolt", "Acid splash", "Ray of frost", "Lightning bolt"});
  CHECK_THAT(wizard.left_out.major.at(0), Says("Cone of cold"));
  CHECK(can_do(*built("wizard", 5, "add_spells = ['tiny hut']"), "Tiny hut"));
  CHECK(action_named(*built("wizard", 6), "Tiny hut").costs.empty());

  const auto plain = built("cleric", 5, "without = ['disciple of life', 'healing word']");
  CHECK_FALSE(can_do(*plain, "Healing word"));
  CHECK(action_named(*plain, "Cure wounds").strikes[0].effects[0].healing == Roll{1, 8, 4});
  CHECK_FALSE(can_do(*built("monk", 17, "without = 'ki'"), "Stunning strike"));
}

TEST_CASE("costly components are a supply") {
  const auto revivals = [](int level, std::string_view keys) {
    return character_from(fmt::format("class = 'cleric'\nlevel = {}\n{}", level, keys)).revivals;
  };
  CHECK(revivals(4, "") == 0);
  CHECK(revivals(5, "") == 1);
  CHECK(revivals(9, "") == 600 / 300 + 600 / 500);
  CHECK(revivals(5, "components = { revivify = 4 }") == 4);
  CHECK(revivals(9, "component_budget = 0") == 0);
  CHECK_FALSE(can_do(*built("cleric", 5, "components = { revivify = 0 }"), "Revivify"));
}

TEST_CASE("a user's class and spell need no more than their tables") {
  Handbook handbook;
  handbook.glossary.spells = {input::parse_toml(
      "name = 'Ember'\nlevel = 1\nschool = 'evocation'\nsave = 'dex'\ndamage = '(slot)d12 fire'",
      "mine.toml")};
  handbook.classes = {input::parse_toml(R"(name = "Spellsword"
hit_die = "d10"
priorities = "int, str"
ability = "int"
gear = { weapons = "maul", armor = "hide" }
magic = { slots = "third", prepares = 1, spells = ["ember", "shield"] }
features = [{ name = "Kindling", level = 7, changes = [{ school = "evocation", damage = "prof" }] }])",
                                        "mine.toml")};
  input::Problems problems;
  check_classes(handbook, problems);
  CHECK_FALSE(problems.any());

  const Character seventh = character_from("class = 'spellsword'\nlevel = 7", handbook);
  CHECK(seventh.spells == std::vector<std::string>{"Ember"});
  CHECK((seventh.profile->pools[1].uses == 4 && seventh.profile->pools[2].uses == 2));
  const Effect& ember = action_named(*seventh.profile, "Ember").strikes[0].effects[0];
  CHECK(ember.damage[0].roll == Roll{1, 12, 3});
  CHECK(ember.save->dc == 8 + 3 + 4);

  handbook.classes[0].find("features")->items()[0].set("trats", true);
  check_classes(handbook, problems);
  CHECK_THROWS_WITH(problems.throw_if_any(), Says("did you mean \"traits\""));
}

TEST_CASE("a faulty entry is refused with its line and the nearest spelling") {
  const auto refused = [](const std::string& entry, const std::string& message) {
    INFO(entry);
    CHECK_THROWS_WITH(character_from(entry), Says(message));
  };
  const std::string cleric = "class = 'cleric'\nlevel = 5\n";
  refused("level = 3\nclass = 'figther'", "party.toml:2");
  refused("level = 3\nclass = 'figther'", "did you mean \"fighter\"");
  refused("class = 'cleric'", "needs a level");
  refused("class = 'cleric'\nlevel = 21", "party.toml:2");
  refused("hp = 10", "needs a class");
  refused("hit_die = 'd8'\nac = 10", "needs hp");
  refused("hit_die = 'd7'\nac = 10\nhp = 5", "not a d7");
  refused("hit_die = '2d8'\nac = 10\nhp = 5", "one die");
  refused(cleric + "hit_dice = '2d8'", "2 dice at level 5");
  refused(cleric + "hit_dice = '300d8'", "1 to 20 dice");
  refused(cleric + "race = 'half-ork'", "did you mean \"half-orc\"");
  refused(cleric + "spells = ['cure wonds']", "did you mean \"cure-wounds\"");
  refused(cleric + "weapons = ['warhamer']", "did you mean \"warhammer\"");
  refused(cleric + "weapons = 'maul'\nshield = true", "takes both hands");
  refused(cleric + "without = 'disiple of life'", "did you mean \"Disciple of life\"");
  refused(cleric + "components = { bless = 1 }", "no costly component");
  refused(cleric + "con = 12\nscores = { con = 14 }", "in scores too");
  refused(cleric + "potoins = 1", "did you mean \"potions\"");
  refused("class = 'fighter'\nlevel = 5\nspells = ['shield']", "needs a class that casts");
}

TEST_CASE("the schemas list the keys") {
  CHECK_THAT(input::to_json(party_entry_schema()), Says("\"healers_kits\""));
  CHECK_THAT(input::to_json(class_schema()), Says("\"damage_per_hit\""));
}

}  // namespace
}  // namespace respite::content
