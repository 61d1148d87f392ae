// Characters of 2024 with nothing but their class, and plain foes for them.
#pragma once

#include "engine/harm/triggers.hpp"
#include "tests/sim/content/characters/building.hpp"
#include "tests/support/arena.hpp"

namespace respite::content::of_2024 {

inline constexpr int kFoeHp = 300;

/// Every modifier is +3, and no weapon is magical.
inline std::shared_ptr<const Profile> hero(std::string_view name, int level, const std::string& keys = "") {
  return built(name, level,
               "edition = 2024\nmagic_weapons = false\nscores = [16, 16, 16, 16, 16, 16]\n"
               "race = { name = 'Plain' }\nbackground = 'criminal'\n" +
                   keys);
}

/// AC 15 and no modifiers; it attacks at +5 for `damage`, with no dice.
inline std::shared_ptr<const Profile> foe(const std::string& keys = "", int damage = 10) {
  return creature_with(fmt::format("hp = {}\nattacks = [{{ to_hit = 5, damage = '{} slashing' }}]\n{}",
                                   kFoeHp, damage, keys))
      .profile;
}

inline int dealt(Arena& arena, int index = 0) { return kFoeHp - arena.foe(index).hp; }

inline int left(const Creature& creature, std::string_view pool) {
  return creature.uses[pool_named(*creature.true_form, pool)];
}

inline void leave(Creature& creature, std::string_view pool, int uses) {
  creature.set_uses(pool_named(*creature.true_form, pool), uses);
}

inline void start_fight(Arena& arena, Arena::Faces faces = {}) {
  const ScriptedDice script(arena.world.dice, faces);
  set_off_by(arena.world, arena.member(), event::FightBegan{});
}

}  // namespace respite::content::of_2024
