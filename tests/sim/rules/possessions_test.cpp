// What rests and the clock do for pact slots and magic items.
#include "engine/harm/triggers.hpp"
#include "tests/sim/content/characters/building.hpp"
#include "tests/sim/rules/bivouac.hpp"
#include "tests/support/catch.hpp"

namespace respite::rules {
namespace {

/// Ready to be prepared again.
Profile built(const std::string& entry) {
  Profile profile = *content::character_from(entry).profile;
  profile.playbook = {};
  return profile;
}

TEST_CASE("a short rest brings back pact slots, and no others of their level") {
  // Three slots of a paladin, and two of the pact.
  Bivouac camp("standard", built("class = 'paladin 3 / warlock 2'"));
  camp[0].set_uses(1, 1);
  camp.pause(60);
  CHECK(camp[0].uses[1] == 3);
  camp.pause(60);
  CHECK(camp[0].uses[1] == 3);
  camp[0].set_uses(1, 2);
  camp.pause(60);
  CHECK(camp[0].uses[1] == 3);
  camp.night();
  CHECK(camp[0].uses[1] == 5);
  camp[0].set_uses(1, 3);
  camp.pause(60);
  CHECK(camp[0].uses[1] == 5);
}

TEST_CASE("charges come back at dawn, whatever the night gives") {
  Bivouac camp("gritty-realism", built("class = 'cleric 1'\nitems = 'staff of healing'"));
  const PoolId staff = content::pool_named(*camp[0].profile, "staff of healing");
  camp[0].set_uses(staff, 0);
  camp[0].set_uses(1, 0);
  camp.night({2});
  CHECK((camp[0].uses[staff] == 2 + 4 && camp[0].uses[1] == 0));
}

TEST_CASE("a staff of healing is used up before a night that heals nothing, and not before a pause") {
  Bivouac camp("slow-natural-healing", built("class = 'cleric 1'\nhp = 500\nitems = 'staff of healing'"));
  const PoolId staff = content::pool_named(*camp[0].profile, "staff of healing");
  camp[0].set_uses(1, 0);
  camp.hurt(200);
  camp.pause_freely(60);
  CHECK(camp[0].uses[staff] == 9);
  const int before = camp[0].hp;
  camp->night();
  CHECK(camp[0].uses[staff] == 0);
  CHECK(camp[0].hp >= before + 9);
}

TEST_CASE("a ring of regeneration gives 1d6 every ten minutes") {
  Bivouac camp("standard", built("level = 1\nhit_die = 8\nhp = 50\nac = 10\nitems = 'ring of regeneration'"));
  camp.hurt(30);
  camp.pause(35, {1, 2, 6});
  CHECK(camp[0].hp == 20 + 1 + 2 + 6);
}

TEST_CASE("a pearl of power gives back a slot of level 3, once") {
  Bivouac camp("standard", built("class = 'wizard 7'\nitems = 'pearl of power'"));
  set_off(camp.world, camp[0], {Cue::fight_end});
  camp[0].set_uses(3, 0);
  camp[0].set_uses(4, 0);
  set_off(camp.world, camp[0], {Cue::fight_end});
  set_off(camp.world, camp[0], {Cue::fight_end});
  CHECK((camp[0].uses[3] == 1 && camp[0].uses[4] == 0));
}

}  // namespace
}  // namespace respite::rules
