// Whatever happens between fights, in any order and under any rule set, the party stays within the rules.
#include <rapidcheck.h>

#include "engine/combat/rescue.hpp"
#include "engine/harm/dying.hpp"
#include "sim/input/builtin.hpp"
#include "sim/story/story.hpp"
#include "tests/sim/rules/bivouac.hpp"

namespace respite::rules {
namespace {

bool within_the_rules(const Creature& now, const Creature& before) {
  const Profile& profile = *now.true_form;
  if (!before.alive()) return !now.alive() && now.hp == 0 && now.hit_dice.counts == before.hit_dice.counts;
  return now.hp >= 0 && now.hp <= now.max_hp && now.max_hp <= profile.hp &&
         (now.max_hp > 0 || !now.alive()) && now.hit_dice.total() <= profile.level &&
         now.temp_hit_dice <= profile.level / 2 && now.exhaustion <= 6 && now.scars >= 0 &&
         now.withered >= 0 && now.life != Life::dying && now.up() == (now.hp > 0);
}

void play_one_step(Bivouac& party, Dice& script, int ailments) {
  switch (script.roll(6)) {
    case 1:
      if (const int member = script.pick(2); party[member].alive()) party.hurt(script.roll(40), member);
      tend_the_dying(party.world);
      party->after_trouble(0);
      if (script.roll(2) == 1) party->let_the_stable_lie(0);
      break;
    case 2: party.pause_freely(script.roll(70)); break;
    case 3: party->expose(script.pick(ailments)); break;
    case 4: party.live(script.roll(2) == 1, script.roll(2) == 1); break;
    default: party.night_freely();
  }
}

}  // namespace

TEST_CASE("Resting keeps every character within the rules") {
  const auto ailments = static_cast<int>(input::builtin_names("ailments").size());
  for (const std::string& rules : input::builtin_names("rules")) {
    Bivouac party(edited(rules), {hero(1, 6, 6), hero(9, 60, 16)}, R"({ squalid = "50%" })");
    party.setting = setting_of("{ mean = 3, spread = 2 }");
    story::Story story;
    party.world.listener = &story;
    const bool holds = rc::check(rules, [&](std::uint16_t trial) {
      party.restart(trial);
      Dice script(Stream(2, trial));
      for (int step = 0; step < 30; ++step) {
        const std::vector<Creature> before(party.world.party.begin(), party.world.party.end());
        story.lines.clear();
        play_one_step(party, script, ailments);
        for (const int member : {0, 1}) RC_ASSERT(within_the_rules(party[member], before[member]));
        RC_ASSERT(party.count(RestEvent::points_spent) + party.count(RestEvent::points_lost) <=
                  party.count(RestEvent::points_rolled));
      }
    });
    CHECK(holds);
  }
}

}  // namespace respite::rules
