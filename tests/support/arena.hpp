#pragma once

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <string_view>

#include "engine/combat/fight.hpp"
#include "engine/combat/perform.hpp"
#include "engine/combat/setup.hpp"
#include "engine/combat/turn.hpp"
#include "tests/support/scripted_dice.hpp"

namespace respite {

/// A fight in its first round, stepped by hand with scripted dice. Both sides attack the first foe standing.
class Arena {
 public:
  using Profiles = std::vector<std::shared_ptr<const Profile>>;
  using Faces = std::initializer_list<int>;

  Arena(Profiles party, Profiles foes, const HarmRules& harm_rules = {}, int distance = 0)
      : rules(harm_rules), party_(std::move(party)), foes_(std::move(foes)), distance_(distance) {
    world.tactics.party_targets = world.tactics.monster_targets = Targeting::first;
    for (const auto& profile : party_) world.enlist(Creature(*profile, &rules));
    for (const auto& profile : foes_) groups_.push_back({&fresh_foes_.emplace_back(*profile)});
    take_places(battle, encounter());
    battle.round = 1;
  }

  [[nodiscard]] Encounter encounter() const { return {.foes = groups_, .distance = distance_}; }
  Creature& member(int index = 0) { return world.party[index]; }
  Creature& foe(int index = 0) { return *battle.foes().listed[index]; }

  /// A whole turn, with the creature making its own choices.
  void turn(Creature& creature, Faces faces) {
    const ScriptedDice script(world.dice, faces);
    battle.derive_special_rules();
    take_turn(battle, creature);
  }

  /// The first of the creature's actions whose name starts with `name`.
  void use(Creature& creature, std::string_view name, Faces faces, Creature* aimed_at = nullptr) {
    const std::vector<Action>& actions = creature.profile->actions;
    const auto action =
        std::ranges::find_if(actions, [&](const Action& each) { return each.name.starts_with(name); });
    if (action == actions.end()) throw std::logic_error("no action " + std::string(name));
    const ScriptedDice script(world.dice, faces);
    battle.derive_special_rules();
    battle.turn = {};
    perform(battle, creature, appraise(*action, *creature.profile), aimed_at);
  }

  /// Takes a member from whatever it has to exactly 0 hp.
  void fell(int index) { deal(battle, foe(), member(index), {.amount = member(index).hp}); }

  HarmRules rules;
  World world;
  Battle battle{world};

 private:
  Profiles party_;
  Profiles foes_;
  int distance_;
  std::deque<Creature> fresh_foes_;
  std::vector<FoeGroup> groups_;
};

}  // namespace respite
