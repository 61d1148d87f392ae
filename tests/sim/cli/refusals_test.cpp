// What cannot be played as it was asked is refused before anything runs.
#include <fmt/core.h>

#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite;
using namespace respite::testing;

namespace {

using Words = std::vector<std::string>;

const std::string kFighter = "level = 3\nparty = 'fighter'\n";
const std::string kRat = "stage = [{ steps = [{ fight = 'rat' }] }]\n";

class Study : public ScratchFolder {
 public:
  /// The scenario comes after the `words`.
  [[nodiscard]] Ran play(const std::string& scenario, Words words = {"run"}) const {
    words.insert(words.end(), {write("scenario.toml", scenario), "--trials", "1", "--out", path("out")});
    return run_command(words);
  }

  [[nodiscard]] std::string refusal(const std::string& scenario, const Words& words = {"run"}) const {
    const Ran ran = play(scenario, words);
    CHECK(ran.status == 2);
    CHECK_FALSE(has("out"));
    return ran.err;
  }

  [[nodiscard]] std::string under(const std::string& rules) const {
    write("house.toml", rules);
    return kFighter + kRat + "rules = ['standard', 'house.toml']\n";
  }
};

std::string repeated(int times, const auto& text_of) {
  std::string text;
  for (int i = 0; i < times; ++i) text += text_of(i);
  return text;
}

}  // namespace

TEST_CASE("a misspelt key is an error though its table is never used") {
  const Study study;
  study.write("lend.toml", "extends = 'revised'\ndying.scar_per_falure = 1\n");
  study.write("base.toml", "extends = 'revised'\nrests.quick.spend_dise = 1\n");
  study.write("inn.toml", "modest = 1\npor = 1\n");
  CHECK_THAT(study.refusal(study.under("extends = 'standard'\ndying_from = 'lend.toml'")),
             Says("lend.toml:2: unknown key \"scar_per_falure\""));
  CHECK_THAT(study.refusal(study.under("extends = 'standard'\nresting_from = 'lend.toml'")),
             Says("scar_per_falure"));
  CHECK_THAT(study.refusal(study.under("extends = 'base.toml'\nrests.quick = false")), Says("spend_dise"));
  CHECK_THAT(
      study.refusal(kFighter + kRat, {"run", "--set", "standard.dying_from=" + study.path("lend.toml")}),
      Says("scar_per_falure"));
  CHECK_THAT(study.refusal(kFighter + kRat + "quality = { extends = 'inn.toml', wealthy = 1 }"),
             Says("\"por\""));
  CHECK_THAT(study.refusal(kFighter + kRat + "rules = [{ name = 'a', extends = 'revised', dieing.dc = 9 }]",
                           {"run", "--rules", "standard"}),
             Says("dieing"));
  CHECK_THAT(study.refusal(kFighter + "stage = [{}, { nite = '1 h' }]", {"run", "--days", "1"}),
             Says("nite"));
  CHECK_THAT(study.refusal(kRat + "party = [{ class = 'rogue', level = 1, actions = [{ name = 'Lunge', "
                                  "if = 'level >= 5', to_hit = 5, damgae = '1d6' }] }]"),
             Says("damgae"));
  CHECK_THAT(study.refusal(kRat + "party = [{ class = 'rogue', level = 1, race = { name = 'Imp', features = "
                                  "[{ name = 'Hide', level = 9, resistences = 'fire' }] } }]"),
             Says("resistences"));
}

TEST_CASE("a misspelt name is an error in what is taken away or never handed down") {
  const Study study;
  CHECK_THAT(study.refusal(study.under("extends = 'revised'\nrests.quik = false")),
             Says("did you mean \"quick\""));
  CHECK_THAT(study.refusal(kFighter + "quality = { por = 1 }\nstage = [{ quality = 'poor' }]"),
             Says("\"por\""));
  CHECK(study.play(kFighter + kRat, {"run", "--set", "rules.rests.quick=false"}).status == 0);
}

TEST_CASE("a key that can never act on its step or action is an error") {
  const Study study;
  const auto step = [](const std::string& keys) {
    return kFighter + "stage = [{ steps = [{ " + keys + " }] }]";
  };
  CHECK_THAT(study.refusal(step("fight = '2 rats', encounters.scale = 2")), Says("names its foes"));
  const auto action = [](const std::string& keys) {
    return kFighter + kRat +
           "monsters = [{ name = 'Imp', hp = 9, ac = 9, actions = [{ name = 'Jab', damage = 1, " + keys +
           " }] }]";
  };
  CHECK_THAT(study.refusal(action("guard = 2")), Says("guard: needs a timing"));
  CHECK_THAT(study.refusal(action("slots = [2]")), Says("slots: needs a slot"));
  CHECK_THAT(study.refusal(action("guard = 2, timing = 'bonus-action'")), Says("guard: needs a timing"));
  CHECK_THAT(study.refusal(action("legendary = 1, timing = 'free'")), Says("timing: cannot go with"));
  CHECK_THAT(study.refusal(action("to_hit = 2, range = 80")), Says("range: needs reach"));
  CHECK_THAT(study.refusal(action("aim = 'self', range = 80")), Says("range: is not for"));
  CHECK_THAT(study.refusal(action("ongoing_at = 'source-turn'")), Says("needs `ongoing`"));
  CHECK_THAT(study.refusal(action("ordeal = 4")), Says("needs `revives_within`"));
  CHECK_THAT(study.refusal(step("fight = 'easy', encounters.distance = 'far', distance = 'near'")),
             Says("distance: is also given"));
  CHECK_THAT(study.refusal(step("fight = '2 rats', encounters.mobs = true")), Says("names its foes"));
  CHECK(study.play(action("to_hit = 2, reach = 'ranged', range = 80")).status == 0);
  CHECK(study.play(step("fight = '2 rats', encounters = { surprise = 'foes', distance = 'far' }")).status ==
        0);
  CHECK(study.play("encounters.scale = 2\n" + step("fight = '2 rats'")).status == 0);
}

TEST_CASE("a key that acts only between fights is an error on a monster, and not on a member") {
  const Study study;
  const std::string keys =
      GENERATE("death_save = 2", "heavy_armor = true", "medicine = 4", "proficient_in_medicine = true",
               "traits.song_of_rest = 6", "traits.font_of_magic = '2/day'",
               "pools.ki = { uses = '3/day', at_short_rest = 1 }",
               "actions = [{ name = 'Mend', timing = 'camp', healing = 3 }]",
               "actions = [{ name = 'Hut', shelters = 3 }]");
  CAPTURE(keys);
  CHECK_THAT(study.refusal(kFighter + kRat + "[[monsters]]\nname = 'Imp'\nhp = 9\nac = 9\n" + keys),
             Says("only for a party member"));
  CHECK(study.play(kRat + "[[party]]\nclass = 'fighter'\nlevel = 3\n" + keys).status == 0);
}

TEST_CASE("a key of a trait that has no use for it is an error") {
  const Study study;
  const std::string imp = kFighter + kRat + "[[monsters]]\nname = 'Imp'\nhp = 9\nac = 9\n";
  CHECK_THAT(study.refusal(imp + "traits.magic_resistance.uses = '1/day'"), Says("is always on"));
  CHECK_THAT(study.refusal(imp + "traits.pack_tactics.amount = 2"), Says("amount: pack tactics has none"));
  CHECK_THAT(study.refusal(imp + "stops_regeneration = 'fire'"), Says("needs the trait"));
  CHECK_THAT(study.refusal(imp + "regurgitate_dc = 12"), Says("needs the trait"));
  CHECK(study.play(imp + "speed = 5\nmorale = true\nmetal_armor = true").status == 0);
}

TEST_CASE("a key of the policy that its preset leaves idle is warned of") {
  const Study study;
  const std::string policy = kFighter + kRat + "[policy]\npreset = 'relentless'\nrest_below = 0.5\n";
  CHECK_THAT(study.play(policy).err, Says("rest_below: does nothing"));
  CHECK_THAT(study.play(policy + "waits = true").err, !Says("does nothing"));
}

TEST_CASE("a rest that another displaces on every night is an error") {
  const Study study;
  const auto with_deep = [&](const std::string& base, const std::string& keys) {
    return study.under("extends = '" + base + "'\nrests.deep = { duration = '8 h', hit_points = 3 }\n" +
                       keys);
  };
  for (const char* base : {"standard", "standard-2024", "revised"})
    CHECK_THAT(study.refusal(with_deep(base, "")), Says("rests.deep would never be taken at night"));
  CHECK_THAT(study.refusal(with_deep("standard", "rests.long.per_day = 1")), Says("never be taken at night"));
  for (const char* keys : {"rests.long.once_in = '2 days'", "rests.long.needs_haven = true"})
    CHECK(study.play(with_deep("standard", keys)).status == 0);
}

TEST_CASE("only a long rest is resumed, and one that stops being long inherits no time for that") {
  const Study study;
  CHECK_THAT(study.refusal(study.under("extends = 'standard'\nrests.short.resume_takes = '1 h'")),
             Says("resume_takes: acts only on a rest that counts as long"));
  CHECK(study.play(study.under("extends = 'standard-2024'\nrests.long.counts_as = 'short'")).status == 0);
  CHECK(run_command({"check", study.path("out/run.json")}).status == 0);
}

TEST_CASE("a file that lends only a part need not be a whole rule set") {
  const Study study;
  study.write("lend.toml", "dying.scar_per_failure = 1\n");
  CHECK(study.play(study.under("extends = 'standard'\ndying_from = 'lend.toml'")).status == 0);
}

TEST_CASE("a party member who cannot be read stops the run") {
  const Study study;
  study.write("party.csv", "Name,Class,Level,HP\nAnn,Fighter,3,28\nBob,Cleric,3,12/24\n");
  CHECK_THAT(study.refusal(kRat + GENERATE("include = 'party.csv'", "party = 'party.csv'")),
             Says("party.csv:3") && Says("12/24"));
}

TEST_CASE("a monster that could not be imported is an error only in a fight that names it") {
  const Study study;
  study.write("foes.csv", "name,ac,hp\nBog rat,12,7\nWolf,,9\n");
  const std::string scenario = kFighter + "include = 'foes.csv'\n";
  CHECK_THAT(study.refusal(scenario + "stage = [{ steps = [{ fight = '2 wolves' }] }]"), Says("foes.csv:3"));
  study.write("fiends.csv", "name,ac,hp\nBog rat,12,7\nSuccubus/Incubus,,9\n");
  CHECK_THAT(
      study.refusal(kFighter + "include = 'fiends.csv'\nstage = [{ steps = [{ fight = 'succubus' }] }]"),
      Says("fiends.csv:3"));
  CHECK(study.play(scenario + kRat).status == 0);
  CHECK_THAT(study.read("out/run.json"), Says("line 3 of foes.csv could not be imported") && !Says("Wolf"));
}

TEST_CASE("a fight against a monster whose only attack was not understood is an error") {
  const Study study;
  const std::string scenario =
      kFighter +
      "monsters = [{ name = 'Lurker', hp = 9, ac = 9, left_out = 'Tentacles', actions = "
      "[{ name = 'Web', to_hit = 3, conditions = 'restrained' }] }]\n";
  CHECK_THAT(study.refusal(scenario + "stage = [{ steps = [{ fight = 'lurker' }] }]"),
             Says("Lurker has no attack") && Says("Tentacles"));
  CHECK(study.play(scenario + kRat).status == 0);
}

TEST_CASE("what can never act in a rule set is an error, and what is merely idle is not") {
  const Study study;
  const auto with = [&](const std::string& rests) { return study.under("extends = 'standard'\n" + rests); };
  CHECK_THAT(study.refusal(with("rests.short.features = 'all'")), Says("house.toml:2: features"));
  CHECK_THAT(study.refusal(kFighter + kRat, {"run", "--set", "revised.rests.quick.features=all"}),
             Says("features"));
  CHECK_THAT(study.refusal(with("rests.nap = { duration = '1 h', hit_points = 3 }")),
             Says("rests.nap would never be taken"));
  CHECK_THAT(study.refusal(with("rests.meal = { duration = '1 h', counts_as = 'short', per_day = 1 }")),
             Says("rests.meal would never be taken"));
  for (const char* idle : {"rests.long.counts_as = 'short'", "rests.short.round_dice = 'up'",
                           "rests.inn = { duration = '1 h', needs_haven = true }",
                           "rests.short.per_day = 1\nrests.nap = { duration = '1 h', hit_points = 3 }"}) {
    CAPTURE(idle);
    CHECK(study.play(with(idle), {"explain"}).status == 0);
    CHECK(run_command({"check", study.path("out/run.json")}).status == 0);
  }
}

TEST_CASE("an axis that a later one cancels is an error, and in the other order both act") {
  const Study study;
  const std::string pair = "level = 3\nparty = 'fighter, rogue'\n" + kRat;
  CHECK_THAT(study.refusal(pair, {"sweep", "--vary", "party.2.level=3,9", "--vary", "level=1,5"}),
             Says("undoes it"));
  CHECK_THAT(study.refusal(pair, {"sweep", "--vary", "stage.1.days=2,3", "--vary", "days=1,4"}),
             Says("undoes it"));
  CHECK_THAT(study.refusal(pair, {"sweep", "--vary", "revised.dying.dc=5", "--vary", "rules.dying.dc=9,11"}),
             Says("undoes it"));
  CHECK_THAT(study.refusal(pair, {"sweep", "--vary", "level=1,5", "--vary", "party.1.level=2,4", "--vary",
                                  "party.2.level=2,4"}),
             Says("undoes it"));
  CHECK(study.play(pair, {"sweep", "--vary", "level=1,5", "--vary", "party.2.level=3,9"}).status == 0);
}

TEST_CASE("a count that could be read in two ways is an error") {
  const Study study;
  CHECK_THAT(run_command({"run", "--trials", "10.000"}).err, Says("ambiguous") && Says("10000"));
  CHECK_THAT(study.refusal(kFighter + kRat, {"run", "--set", "party.1.hp=1.000"}), Says("ambiguous"));
  CHECK_THAT(study.refusal(kFighter + kRat, {"sweep", "--vary", "party.1.hp=1.000..2.000:500"}),
             Says("ambiguous"));
  CHECK_THAT(study.refusal(kFighter + kRat, {"sweep", "--vary", "party.1.hp=1,050"}),
             Says("part of a number"));
  CHECK_THAT(study.refusal(kFighter + "stage = [{ name = 'Pâté', days = 1.000 }]"), Says("ambiguous"));
  CHECK(study.play(kFighter + "encounters.scale = 1.000\nstage = [{ days = 2.0 }]").status == 0);
}

TEST_CASE("messages name the cause") {
  const Study study;
  CHECK_THAT(study.refusal(kFighter + kRat, {"sweep", "--vary", "level=1-4"}),
             Says("did you mean \"level=1..4\""));
  CHECK_THAT(study.refusal(kFighter + kRat, {"sweep", "--vary", "party.1.hp=40-20"}), Says("40..20"));
  CHECK_THAT(study.refusal(kFighter + kRat, {"run", "--level", "1-4"}), Says("not a range"));
  CHECK_THAT(study.refusal(kRat + "party = [{ class = 'paladin / warlock', level = 5 }]"),
             Says("a level for each class but one"));
  const std::string kinder = study.under("name = 'kinder'\nextends = 'revised'");
  for (const std::string head : {"house", "house.toml"}) {
    CHECK_THAT(study.refusal(kinder, {"run", "--set", head + ".dying.dc=5"}),
               Says("is named \"kinder\"; did you mean \"kinder.dying.dc\""));
  }
}

TEST_CASE("inputs that are each legal but huge together are refused, naming the limit") {
  const Study study;
  const auto stage = [](int i) {
    return "[[stage]]\nsteps = [" +
           repeated(100,
                    [i](int j) {
                      return fmt::format("{{ fight = 'easy', encounters.scale = 1.{}{:02} }},", i, j);
                    }) +
           "]\n";
  };
  CHECK_THAT(study.refusal(kFighter + repeated(3, stage)), Says("more than 250 different ways"));

  std::string choices = "{ fight = [" + repeated(200, [](int) { return "'rat',"; }) + "] },";
  const std::string day = "[[stage]]\nsteps = [" + repeated(130, [&](int) { return choices; }) + "]\n";
  CHECK_THAT(study.refusal(kFighter + day + day), Says("limit of 50000 in all"));

  const std::string sets = "standard" + repeated(63, [](int) { return ",revised"; });
  CHECK_THAT(study.refusal(kFighter + kRat, {"sweep", "--vary", "party.1.hp=1..1000", "--rules", sets}),
             Says("limit of 20000"));
  CHECK_THAT(study.refusal(kFighter + kRat, {"run", "--days", "3650", "--rules", sets}),
             Says("limit of 30000"));

  CHECK_THAT(study.refusal(kFighter + kRat, {"run", "--set", "party.1.name=" + std::string(301, 'x')}),
             Says("limit of 300 bytes"));

  study.write("foe.toml", "name = 'Foe'\nhp = 1\nac = 1\n");
  CHECK_THAT(study.refusal(kFighter + kRat + "include = ['foe.toml', './foe.toml']"),
             Says("included more than once"));

  study.write("long.toml", "extends = 'revised'\n#" + std::string(std::size_t{2} << 20U, '-'));
  CHECK_THAT(
      study.refusal(kFighter + kRat + "rules = [" + repeated(40, [](int) { return "'long.toml',"; }) + "]"),
      Says("64 MiB in all"));
}
