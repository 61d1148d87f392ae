// Subclasses, species, backgrounds, feats and magic items. The values are from the SRD's text.
#include "sim/content/characters/grants.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "sim/content/characters/catalogue.hpp"
#include "sim/content/editions.hpp"
#include "tests/sim/content/characters/building.hpp"
#include "tests/support/arena.hpp"
#include "tests/support/catch.hpp"

namespace respite::content {
namespace {

constexpr int kFoeHp = 300;
const std::string k2024 = "edition = 2024\n";

/// Strength 16 and a greatsword, +5 for 2d6+3, and nothing from a class.
std::shared_ptr<const Profile> plain(const std::string& keys, int level = 1) {
  return character_from(fmt::format("level = {}\nhit_die = 'd10'\nhp = 40\narmor = 'chain mail'\n"
                                    "scores = [16, 10, 14, 10, 10, 10]\nweapons = 'greatsword'\n{}",
                                    level, keys))
      .profile;
}

/// AC 15; it attacks at +5 for 1d6.
std::shared_ptr<const Profile> foe(const std::string& keys = "") {
  return creature_with(
             fmt::format("hp = {}\nattacks = [{{ to_hit = 5, damage = '1d6 slashing' }}]\n{}", kFoeHp, keys))
      .profile;
}

int dealt(Arena& arena) { return kFoeHp - arena.foe().hp; }

TEST_CASE("a user's subclass replaces only the subclass's features") {
  Handbook handbook{builtin_glossary()};
  handbook.grants[GrantKind::subclass] = {input::parse_toml(R"(name = "The Rune Warden"
class = "fighter"
ability = "int"
magic = { slots = "third", prepares = 1, spells = ["shield"] }
features = [{ name = "Ward", level = 3, bonus = { hp = "level" } }])",
                                                            "mine.toml")};
  const auto warden = character_from("class = 'fighter 5'\nsubclass = 'rune warden'", handbook).profile;
  CHECK(warden->hp == built("fighter", 5)->hp + 5);
  CHECK((warden->has(Trait::action_surge) && can_do(*warden, "Second wind") && can_do(*warden, "Shield")));
  CHECK_FALSE(warden->has(Trait::improved_critical));
  CHECK(built("fighter", 5)->has(Trait::improved_critical));

  CHECK(can_do(*built("cleric", 5, "subclass = 'Life'"), "Preserve life"));
  const auto bare = built("cleric", 5, "subclass = 'none'");
  CHECK((can_do(*bare, "Turn undead") && !can_do(*bare, "Preserve life")));
  CHECK_FALSE(can_do(*built("warlock", 5, "subclass = 'none'"), "Fireball"));
  CHECK_THROWS_WITH(built("fighter", 5, "subclass = 'Champion of Ruin'"), Says("unknown subclass"));
  CHECK_THROWS_WITH(built("fighter", 5, "subclass = 'thief'"), Says("not this character's class"));
}

TEST_CASE("a user's class that holds its subclass's features has them once") {
  Handbook handbook;
  handbook.classes = {input::parse_toml(R"(name = "Fighter"
subclass = "Champion"
hit_die = "d10"
priorities = "str"
gear = { armor = "plate" }
features = [{ name = "Defense", level = 10, bonus = { ac = 1 } }])",
                                        "mine.toml")};
  CHECK(character_from("class = 'fighter 10'", handbook).profile->ac == 18 + 1);
}

TEST_CASE("a misspelt key is found in a feat that nobody has") {
  Handbook handbook;
  handbook.grants[GrantKind::feat] = {
      input::parse_toml("name = 'Swift'\nfeatures = [{ name = 'Swift', level = 9, actions = [{ name = "
                        "'Dart', cost = 'ki', damage = 1 }] }]",
                        "mine.toml")};
  input::Problems problems;
  check_classes(handbook, problems);
  CHECK_FALSE(problems.any());
  handbook.grants[GrantKind::feat][0].find("features")->items()[0].set("bonis", true);
  check_classes(handbook, problems);
  CHECK_THROWS_WITH(problems.throw_if_any(), Says("did you mean \"bonus\""));
}

TEST_CASE("in 2024 the background raises the scores and gives a feat") {
  const auto soldier = built("fighter", 1, k2024 + "background = 'soldier'");
  CHECK(soldier->scores.values == std::array{15 + 2, 13, 14 + 1, 8, 12, 10});
  CHECK((soldier->has(Trait::savage_attacker) && uses_of(*soldier, "heroic inspiration") == 1));
  CHECK(built("fighter", 1, k2024 + "background = 'soldier'\nrace = 'half-orc'")->scores.values ==
        soldier->scores.values);
  CHECK(built("rogue", 5, k2024 + "background = 'criminal'\nscores = { dex = 18 }")->initiative == 4 + 3);
  const auto acolyte = built("fighter", 1, k2024 + "background = 'acolyte'");
  CHECK(uses_of(*acolyte, "healing word") == 1);
  CHECK_THROWS_WITH(built("fighter", 1, "background = 'soldier'"), Says("2024 rules only"));
}

TEST_CASE("a chosen feat takes the place of an increase, or of a usual feat of its category") {
  CHECK(built("fighter", 4)->scores[Ability::strength] == 18);
  CHECK(built("fighter", 4, "feats = 'grappler'")->scores[Ability::strength] == 16);
  CHECK(built("fighter", 6, "feats = 'grappler'")->scores[Ability::strength] == 18);
  CHECK_THAT(character_from("class = 'fighter 3'\nfeats = 'grappler'").left_out.major.at(0),
             Says("until it has a score increase"));

  const std::string soldier = k2024 + "background = 'soldier'\n";
  // A human's Versatile pays for Alert, and the background for Savage Attacker.
  const auto human = built("fighter", 4, soldier + "feats = 'Alert, Savage Attacker'");
  CHECK((human->scores[Ability::strength] == 18 && human->initiative == 1 + 2));
  CHECK(built("fighter", 4, soldier + "species = 'dwarf'\nfeats = 'alert'")->scores[Ability::strength] == 17);
  CHECK(built("fighter", 4, soldier + "feats = 'ability score improvement'")->scores[Ability::strength] ==
        19);
  CHECK(built("fighter", 19, soldier + "feats = 'boon of truesight'")->scores[Ability::strength] == 21);
  CHECK_THROWS_WITH(built("fighter", 4, "feats = 'sharp eye'"), Says("[[feats]] takes your own"));
}

TEST_CASE("the species of 2024 come in their kinds") {
  const auto of = [](std::string_view species, int level = 5) {
    return plain(fmt::format("{}species = '{}'", k2024, species), level);
  };
  CHECK((of("Wood Elf")->speed == 35 && of("elf")->speed == 30 && of("goliath")->speed == 35));
  CHECK(uses_of(*of("Drow"), "faerie fire") == 1);
  CHECK(of("chthonic tiefling")->resistances.has(DamageType::necrotic));
  CHECK(of("gnome")->advantage_on.has(Ability::wisdom));
  CHECK(uses_of(*of("orc"), "adrenaline rush") == 3);
  const auto dragonborn = of("dragonborn (cold)", 11);
  const Effect& breath = action_named(*dragonborn, "Breath weapon").strikes[0].effects[0];
  CHECK((breath.damage[0].roll == Roll{3, 10, 0} && breath.damage[0].type == DamageType::cold));
  CHECK((breath.save->dc == 8 + 2 + 4 && uses_of(*dragonborn, "breath weapon") == 4));
  CHECK(
      action_named(*built("fighter", 5, k2024 + "race = 'dragonborn'"), "Breath and attack").strikes.size() ==
      2);

  Arena arena({of("stone goliath")}, {foe()});
  arena.use(arena.foe(), "Attack", {15, 6, 1});
  CHECK(arena.member().missing_hp() == 6 - (1 + 2));
}

TEST_CASE("savage attacker takes the better roll once a turn, and great weapon fighting counts a 1 as 3") {
  Arena savage({plain(k2024 + "feats = 'savage attacker'\nmultiattack = '2 greatsword'")}, {foe()});
  savage.use(savage.member(), "Multiattack", {15, 1, 2, 5, 4, 15, 1, 1});
  CHECK(dealt(savage) == (5 + 4 + 3) + (1 + 1 + 3));
  Arena great({plain(k2024 + "feats = 'great weapon fighting'")}, {foe()});
  great.use(great.member(), "Greatsword", {15, 1, 5});
  CHECK(dealt(great) == 3 + 5 + 3);
}

TEST_CASE("epic boons") {
  Arena offense({plain(k2024 + "feats = 'boon of irresistible offense'", 19)},
                {foe("resistances = 'slashing'")});
  offense.use(offense.member(), "Greatsword", {20, 1, 1, 1, 1});
  CHECK(dealt(offense) == 4 + 3 + 16);

  Arena prowess({plain(k2024 + "feats = 'boon of combat prowess'\nmultiattack = '2 greatsword'", 19)},
                {foe()});
  prowess.use(prowess.member(), "Multiattack", {2, 3, 3, 2});
  CHECK(dealt(prowess) == 3 + 3 + 3);

  const auto recall = built("wizard", 19, k2024 + "feats = 'boon of spell recall'");
  const Trigger& casting = recall->triggers.list.back();
  CHECK((casting.cues == Cue::slot_spent && casting.consequence.test.amount.number == 0.25));
}

TEST_CASE("a trigger can give back the slot that was just spent") {
  Arena arena(
      {built("wizard", 5, "triggers.echo = { on = 'slot-spent', regain_slot_levels = 'slot_level' }")},
      {foe()});
  arena.member().set_uses(3, 0);
  arena.use(arena.member(), "Magic missile", {1, 1, 1});
  CHECK((arena.member().uses[1] == 4 && arena.member().uses[3] == 0));
}

TEST_CASE("items change scores, armor class and saves") {
  const auto hale = built("wizard", 5, "items = 'Amulet of Health'");
  CHECK((hale->scores[Ability::constitution] == 19 && hale->hp == 6 + 4 * 4 + 5 * 4));
  CHECK(plain("items = 'belt of fire giant strength'")->scores[Ability::strength] == 25);
  CHECK(built("fighter", 8, "items = 'gauntlets of ogre power'")->scores[Ability::strength] == 20);
  const auto warded =
      plain("items = ['ring of protection', 'cloak of protection', 'Armor +2', 'ring of resistance (fire)']");
  CHECK((warded->ac == 16 + 1 + 1 + 2 && warded->saves[Ability::constitution] == 2 + 2 &&
         warded->death_save == 2));
  CHECK(warded->resistances.has(DamageType::fire));
  CHECK(built("fighter", 1, "items = '+1 plate armor, +3 shield'")->ac == 18 + 1 + 2 + 3);
  CHECK_THAT(character_from("class = 'fighter 1'\nitems = 'bracers of defense'").left_out.major.at(0),
             Says("does nothing"));
}

TEST_CASE("items that cannot go together are refused") {
  const std::string three =
      "items = 'ring of protection, cloak of protection, amulet of health, ring of cold resistance'";
  CHECK_THROWS_WITH(plain(three), Says("attuned to only 3"));
  CHECK(plain(k2024 + three)->resistances.has(DamageType::cold));
  CHECK_THROWS_WITH(plain("items = '+1 armor, adamantine armor'"), Says("only one armor"));
  CHECK_THROWS_WITH(plain("items = 'ring of protection, ring of protection'"), Says("named twice"));
  CHECK_THROWS_WITH(plain("items = 'ring of resistance'"), Says("needs a kind"));
  CHECK_THROWS_WITH(built("fighter", 5, "items = 'staff of healing'"), Says("bard, cleric, druid"));
}

TEST_CASE("a magic weapon takes the place of the one in hand, with its bonus") {
  const auto knight =
      built("fighter", 5, "items = 'flame tongue greatsword'\nwithout = 'great weapon fighting'");
  CHECK(action_named(*knight, "Light crossbow").strikes[0].effects.empty());
  Arena arena({knight}, {foe("resistances = 'nonmagical, fire'")});
  // +7 with no bonus of its level: an 8 hits, and a 7 misses.
  arena.use(arena.member(), "Greatsword", {8, 3, 3, 4, 4, 7});
  CHECK(dealt(arena) == 3 + 3 + 4 + (4 + 4) / 2);
}

TEST_CASE("adamantine armor makes a critical hit a plain one") {
  Arena arena({plain("items = 'adamantine armor'")}, {foe()});
  arena.use(arena.foe(), "Attack", {20, 4});
  CHECK(arena.member().missing_hp() == 4);
}

TEST_CASE("a cloak of displacement hinders attacks until one hurts") {
  Arena arena({plain("items = 'cloak of displacement'")}, {foe()});
  arena.turn(arena.member(), {2});
  arena.use(arena.foe(), "Attack", {19, 2});
  arena.use(arena.foe(), "Attack", {19, 18, 3});
  arena.use(arena.foe(), "Attack", {19, 2});
  CHECK(arena.member().missing_hp() == 3 + 2);
}

TEST_CASE("a periapt of wound closure stabilises in 2014, and in 2024 makes a low death save a 10") {
  const std::string periapt = "items = 'periapt of wound closure'";
  Arena arena({plain(periapt), plain(k2024 + periapt), plain("")}, {foe()});
  arena.fell(0);
  arena.fell(1);
  const ScriptedDice script(arena.world.dice, {1, 7});
  death_save(arena.world, arena.member(0));
  CHECK(arena.member(0).life == Life::stable);
  death_save(arena.world, arena.member(1));
  CHECK((arena.member(1).successes == 1 && arena.member(1).failures == 0));
  heal_with_hit_die(arena.world, arena.member(0));
  CHECK(arena.member(0).hp == 2 * (7 + 2));
}

TEST_CASE("a wand casts with its own charges and DC") {
  const auto wizard = built("wizard", 1, "items = 'wand of fireballs, +2 wand of the war mage'");
  const Action& fireball = action_named(*wizard, "Fireball (wand of fireballs)");
  CHECK(fireball.costs.at(0).pool == pool_named(*wizard, "wand of fireballs"));
  CHECK((fireball.strikes[0].effects[0].save->dc == 15 &&
         fireball.strikes[0].effects[0].damage[0].roll == Roll{8, 6, 0}));
  CHECK(action_named(*wizard, "Fire bolt").strikes[0].to_hit == 2 + 3 + 2);
  CHECK(action_named(*built("wizard", 1, k2024 + "items = 'wand of web'"), "Web (wand of web)")
            .strikes[0]
            .effects[0]
            .save->dc == 13);
}

TEST_CASE("everything that is built in can be had in each of its kinds") {
  CHECK(grant_names(GrantKind::race, Edition::of_2024).size() == 9);
  CHECK(grant_names(GrantKind::background, Edition::of_2024).size() == 4);
  CHECK(grant_names(GrantKind::feat, Edition::of_2024).size() == 17);
  CHECK(grant_names(GrantKind::subclass, Edition::of_2014).size() == 12);
  for (const Edition edition : values_of<Edition>) {
    Handbook handbook{builtin_glossary()};
    handbook.glossary.edition = edition;
    for (const GrantKind what : values_of<GrantKind>) {
      for (const std::string& name : grant_names(what, edition)) {
        CAPTURE(name);
        CHECK_THAT(show_grant(what, name, 5, handbook), Says("Features"));
        for (const std::string& kind : kinds_of(*find_content(kGrantFolders[what], name, edition)))
          CHECK_THAT(show_grant(what, fmt::format("{} {}", name, kind), 5, handbook),
                     Says(fmt::format("({})", kind)));
      }
    }
  }
}

}  // namespace
}  // namespace respite::content
