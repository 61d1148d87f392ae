#include "engine/combat/fight.hpp"

#include <algorithm>

#include "engine/battle/battle.hpp"
#include "engine/combat/hurt.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/movement.hpp"
#include "engine/combat/rescue.hpp"
#include "engine/combat/retreat.hpp"
#include "engine/combat/setup.hpp"
#include "engine/combat/spending.hpp"
#include "engine/combat/turn.hpp"
#include "engine/combat/twists.hpp"
#include "engine/harm/triggers.hpp"

namespace respite {
namespace {

// The sections of a fight's stream.
constexpr std::uint64_t kAftermath = 1;
constexpr std::uint64_t kOpening = 2;
constexpr std::uint64_t kSectionsInARound = 256;
static_assert(kMaxCombatants <= kSectionsInARound - 2, "the plot has the last two sections of a round");

void begin(Battle& battle, Stream stream) {
  battle.round = battle.acting = 0;
  battle.world.dice.seek(stream, kOpening);
  battle.world.tell(event::FightBegan{});
  for (Creature* const creature : battle.order) set_off_by(battle.world, *creature, event::FightBegan{});
  take_in_aftershocks(battle);
}

void take_second_turns(Battle& battle, Stream stream) {
  for (Creature& member : battle.party().members()) {
    if (!member.has(Trait::thiefs_reflexes) || !member.fight.standing || battle.over) continue;
    battle.world.dice.seek(stream, kSectionsInARound + member.index());
    take_turn(battle, member);
  }
}

void play_round(Battle& battle, Stream stream) {
  take_turns(battle, stream, kSectionsInARound * (battle.round + 1));
  if (battle.second_turns && battle.round == 1) take_second_turns(battle, stream);
  if (battle.apart) join_melee(battle);
  if (battle.lingering.empty()) return;
  battle.lingering.sweep();
  if (!battle.obstructed) return;
  // With nobody else left to fight, a side lets a banished foe return.
  for (const Side& side : battle.sides)
    if (!side.standing.empty() && std::ranges::all_of(side.standing, [](const Creature* each) {
          return each->has(Condition::banished);
        }))
      cure_effects(battle, *side.standing.front(), Condition::banished);
}

/// The plot has its say as the round starts and as it ends.
[[gnu::noinline]] void play_plotted_round(Battle& battle, Stream stream) {
  const std::uint64_t section = kSectionsInARound * (battle.round + 2) - 1;
  battle.world.dice.seek(stream, section);
  follow_plot(battle);
  if (is_lull(battle))
    pass_lull(battle);
  else if (!battle.over)
    play_round(battle, stream);
  if (battle.over && !is_lull(battle)) return;
  battle.rounds_ended = battle.round;
  battle.world.dice.seek(stream, section - 1);
  follow_plot(battle);
}

FightResult play_rounds(Battle& battle, Stream stream) {
  const Tactics& tactics = battle.world.tactics;
  for (battle.round = 0; !battle.over || (battle.twists_left != 0 && is_lull(battle));) {
    if (battle.round == tactics.round_limit) return FightResult::stalemate;
    ++battle.round;
    battle.world.tell(event::RoundBegan{battle.round});
    battle.twists_left == 0 ? play_round(battle, stream) : play_plotted_round(battle, stream);
  }
  if (battle.called_off) return FightResult::stalemate;
  // If a death burst fells the last of both sides, nobody is left to finish the party off.
  if (battle.foes().standing.empty() || battle.achieved)
    return battle.failed ? FightResult::failed : FightResult::won;
  const auto got_away = [](const Creature& member) { return member.fight.gone; };
  return std::ranges::any_of(battle.world.party, got_away) ? FightResult::fled : FightResult::defeated;
}

void record(Battle& battle, FightResult result) {
  Ledger& ledger = battle.world.ledger;
  for (const int side : {0, 1}) {
    ledger.attacks[side].rolls += battle.sides[side].attacks.rolls;
    ledger.attacks[side].hits += battle.sides[side].attacks.hits;
    ledger.attacks[side].damage += battle.sides[side].attacks.damage;
  }
  ++ledger.fights;
  ledger.rounds += battle.round;
  ledger.fights_won += result == FightResult::won ? 1 : 0;
  ledger.retreats += result == FightResult::fled ? 1 : 0;
  ledger.stalemates += result == FightResult::stalemate ? 1 : 0;
}

}  // namespace

Battlefield::Battlefield(World& world) : battle_(std::make_unique<Battle>(world)) {}
Battlefield::~Battlefield() = default;

FightResult Battlefield::fight(const Encounter& encounter, Stream stream) {
  Battle& battle = *battle_;
  World& world = battle.world;

  // 1. Take places.
  take_places(battle, encounter);
  world.dice.seek(stream);
  roll_initiative(battle);
  begin(battle, stream);
  ration_again(battle, encounter);

  // 2. Fight.
  const FightResult result = play_rounds(battle, stream);
  record(battle, result);
  const event::FightEnded ended{result, battle.round};
  world.tell(ended);

  // 3. See to the fallen.
  if (result == FightResult::fled || result == FightResult::defeated)
    leave_to_the_foes(battle, result == FightResult::fled);
  stand_down(battle);
  world.dice.seek(stream, kAftermath);
  set_off_for_all(world, ended);
  tend_the_dying(world);
  world.tell(event::FightLeft{});
  return result;
}

}  // namespace respite
