#include "engine/combat/summoning.hpp"

#include "engine/combat/setup.hpp"

namespace respite {

Creature* conjure(Battle& battle, const Creature& master, const Profile& monster) {
  Creature* const servant = join(battle, monster, master.allegiance);
  if (servant == nullptr) return nullptr;
  servant->fight.master = static_cast<std::uint8_t>(master.index() + 1);
  servant->fight.advanced = master.fight.advanced;
  battle.world.tolls[servant->index()] = {};
  battle.world.tell(event::Did{*servant, event::Deed::appears});
  return servant;
}

void split(Battle& battle, Creature& ooze, DamageTypes met, bool was_bloodied) {
  constexpr int kFewestHitPoints = 10;
  constexpr DamageTypes kDividing{DamageType::lightning, DamageType::slashing,
                                  DamageType::nonmagical_slashing};
  const bool provoked =
      met.has_any(kDividing) || (ooze.has(Trait::splits_when_bloodied) && !was_bloodied && ooze.bloodied());
  const bool big_enough = index_of(ooze.profile->size) >= index_of(Size::medium) + ooze.fight.splittings;
  if (!provoked || !big_enough || ooze.hp < kFewestHitPoints || !can_react(ooze) || ooze.form_hp > 0) return;
  Creature* const twin = join(battle, *ooze.true_form, ooze.allegiance);
  if (twin == nullptr) return;
  battle.world.tell(event::Did{ooze, event::Deed::splits});
  const int half = ooze.hp / 2;
  allies_of(ooze).max_hp += 2 * half - ooze.max_hp - twin->max_hp;
  battle.world.tolls[twin->index()] = {};
  twin->fight.advanced = ooze.fight.advanced;
  twin->fight.master = ooze.fight.master;
  twin->fight.splittings = ++ooze.fight.splittings;
  for (Creature* const each : {&ooze, twin}) {
    each->withered += each->max_hp - half;
    each->refresh();
  }
}

}  // namespace respite
