// What happens in a trial, as it happens. The rules' triggers and a replay's story are both driven by these.
// An event refers to the creatures as they are just after it, and is good only during the call.
#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "engine/core/quality.hpp"
#include "engine/creature/creature.hpp"

namespace respite {

/// All the damage of one hit, after resistance.
struct Blow {
  int amount = 0;
  bool critical = false;
  DamageTypes types;
  const Profile* source = nullptr;
};

namespace event {

// clang-format off

/// What needs no more than its subject to be told.
RESPITE_NAMED_ENUM(Deed,
    dodges, takes_legendary_action, uses_action_surge, uses_uncanny_dodge, uses_legendary_resistance,
    uses_heroic_inspiration,
    makes_opportunity_attack, closes_in, calls_off, gets_away, wavers, flees, yields, escapes, loses_head,
    appears, vanishes, splits, is_walled_in, is_turned_aside,
    regains_own_shape, hangs_on, takes_healing_surge, is_left_behind, is_replaced,
    regains_ability_scores, lacks_kit, hears_song_of_rest, regenerates, gains_level)
struct Did { const Creature& who; Deed deed; };

// In a fight.
struct FoesMet { std::span<const FoeGroup> foes; std::string_view difficulty; int distance; Surprise surprise; };
struct Arrived { std::span<const FoeGroup> newcomers; Allegiance side; };
struct FoesMarked { std::span<const Profile* const> kinds; };
/// By a moment of the fight's plot.
struct Decided { bool won; std::string_view moment; };
struct InitiativeRolled { const Creature& who; int total; };
struct FightBegan {};
struct RoundBegan { int round; };
struct FightEnded { FightResult result; int round; };
/// The fallen have been seen to, and nothing more belongs to the fight.
struct FightLeft {};
/// `odds_against` is the foes' strength over the party's: infinite if one of them cannot be hurt.
struct RetreatCalled { const Creature& who; float odds_against; };
struct Attacked { const Creature& who; const Creature& target; const Strike& strike; Edge edge; int face; int total; bool hits; bool critical; };
struct Parried {};
RESPITE_NAMED_ENUM(Manner, uses, casts, adds, recharges, struggles_against, keeps_up)
struct Used { const Creature& who; std::string_view name; Manner manner = Manner::uses; };
struct Countered { const Creature& who; std::string_view name; bool stopped; };
RESPITE_NAMED_ENUM(Gait, advances, dashes, backs_off, dashes_back, runs, disengages, is_pushed, is_reeled_in)
struct Moved { const Creature& who; Gait gait; int feet; };
RESPITE_NAMED_ENUM(Help, takes_up, shakes_awake, tries_to_free)
struct Helped { const Creature& who; Help help; const Creature& friend_; std::string_view from = {}; };
struct RolledForAction { const Creature& who; int face; int sides; };
struct GrewHeads { const Creature& who; int heads; };
struct ShapeTaken { const Creature& who; const Profile& shape; };
struct ConditionsGained { const Creature& who; Conditions conditions; };
struct EffectEnded { const Creature& who; std::string_view name; };

// Harm and healing.
struct SaveRolled { const Creature& who; Ability ability; int dc; int face; int total; };
struct SaveImpossible { const Creature& who; Ability ability; };
struct Inspired { const Creature& who; int bonus; };
struct DamageDealt { const Creature& who; int amount; std::string_view from = {}; };
struct Hurt { const Creature& who; const Blow& blow; };
struct AboutToDrop { const Creature& who; const Blow& blow; int leftover; };
struct Dropped { const Creature& who; const Blow& blow; int leftover; };
struct StruckWhileDown { const Creature& who; const Blow& blow; };
struct Felled { const Creature& who; const Creature& foe; };
struct DeathSavesFailed { const Creature& who; int failures; Cause cause; int face = 0; int margin = 0; };
struct Raised { const Creature& who; };
struct Woke { const Creature& who; };
struct DeathSaveRolled { const Creature& who; int face; int total; int dc; bool saved; };
struct FirstAidGiven { const Creature& who; const Creature& patient; int total; int dc; };
struct Stabilised { const Creature& who; };
struct LiesUnconscious { const Creature& who; int hours; };
struct Died { const Creature& who; Cause cause; };
/// `to` names the ailment, for withering.
RESPITE_NAMED_ENUM(Lessening, scar, drain, withering)
struct MaximumLost { const Creature& who; Lessening how; int points; std::string_view to = {}; };
struct MaximumRegained { const Creature& who; Lessening from; int points; };
struct AbilityLost { const Creature& who; Ability ability; int points; };
struct ExhaustionChanged { const Creature& who; int levels; };
struct Healed { const Creature& who; int amount; HealingSource source; };
struct TempHpGained { const Creature& who; };
struct Restored { const Creature& who; };
struct HitDieSpent { const Creature& who; bool temporary; int sides; int face; };

// Between fights.
/// For the whole party if `who` is null.
struct NightRated { const Creature* who; Ratings ratings; bool medical_counts; Quality quality; };
struct RestFinished { std::string_view name; };
/// For one member, before and after its benefits. `kind` is a position among the rule set's rests.
struct RestBegan { const Creature& who; int kind; RestRole role; };
struct RestEnded { const Creature& who; int kind; RestRole role; int dice_spent; };
struct Dawned {};
struct DowntimePassed {};
/// Below 0, they are lost.
struct DiceGained { const Creature& who; int dice; bool temporary = false; };
struct DiceCapped { const Creature& who; int spent; };
/// Likewise.
struct SlotsRecovered { const Creature& who; int slots; int level; };
struct SlotBought { const Creature& who; int points; int level; };
struct PointsRolled { const Creature& who; int points; int total; };
struct PointsSpent { const Creature& who; Purchase purchase; int points; };
struct PointsLost { const Creature& who; int points; };
struct Recuperated { const Creature& who; int days; };
RESPITE_NAMED_ENUM(Phase, threatens, incubates, shows, is_resisted_better, is_relieved, ends)
struct AilmentMoved { const Creature& who; std::string_view name; Phase phase; int nights = 0; };

// The rule language.
struct TriggerFired { const Creature& who; std::string_view name; };
struct TriggerEnded {};
struct CheckRolled { const Creature& who; std::string_view skill; int total; int dc; };
struct TableRolled { const Creature& who; int roll; };
struct Counted { const Creature& who; const Counter& counter; int index; int from; int to; };
struct CouldNotPay { const Creature& who; const Counter& counter; };
struct Withheld { const Creature& who; EnumSet<Benefit> benefits; };
struct UsesChanged { const Creature& who; std::string_view pool; int left; };

// The expedition.
RESPITE_NAMED_ENUM(Step,
    pause_gives_nothing, night_gives_nothing, too_late_to_fight, short_handed, too_hurt_to_fight,
    stops_for_the_day, lies_up, travels, is_wiped_out, expedition_ends, never_whole, meets_hazard,
    avoids_hazard, finds_loot)
RESPITE_NAMED_ENUM(Concern,
    none,
    fitness,     // the party's share of its unscarred hit points
    weakest,     // the least that any one has of those
    worst_hurt,  // the least that any one has of their present maximum
    slots,       // the party's share
    dead,        // its share that is lost for good
    exhaustion,  // the most that any one has
    fights,      // since a long rest
    daylight)    // minutes
/// What the party found past the limit that its policy sets, if anything.
struct Reason {
  Concern concern = Concern::none;
  double found = 0;
  double limit = 0;
  explicit operator bool() const { return concern != Concern::none; }
};
struct PartyDid { Step step; Reason reason = {}; };
struct StageBegan { std::string_view name; };
struct StepReached { std::string_view name; };
struct StepBarred { std::string_view name; std::string_view by; };
struct TrapAttacked { const Strike& trap; const Creature& target; int face; int total; bool hits; };
struct Took { const Creature& who; std::string_view what; };
RESPITE_NAMED_ENUM(DayKind, adventuring, downtime, afterwards)
struct DayBegan { int number; DayKind kind; };
struct DaysPlanned { int fights; int days; };
/// `fights_left` is 0 on scripted days.
struct TurnedBack { bool out_of_time; int fights_left = 0; Reason reason = {}; };
struct Waited { int minutes; };
struct Interrupted {};
struct Restocked {};
struct LevelsGained {};
struct Ambushed { int minute; };
struct RestResumed { int minutes_of_tomorrow; };
struct BecameWhole { int days; };

// clang-format on

}  // namespace event

using Event = std::variant<
    event::Did, event::FoesMet, event::InitiativeRolled, event::FightBegan, event::RoundBegan,
    event::FightEnded, event::FightLeft, event::RetreatCalled, event::Attacked, event::Parried, event::Used,
    event::Countered, event::Moved, event::Helped, event::RolledForAction, event::GrewHeads,
    event::ShapeTaken, event::ConditionsGained, event::EffectEnded, event::SaveRolled, event::SaveImpossible,
    event::Inspired, event::DamageDealt, event::Hurt, event::AboutToDrop, event::Dropped,
    event::StruckWhileDown, event::Felled, event::DeathSavesFailed, event::Raised, event::Woke,
    event::DeathSaveRolled, event::FirstAidGiven, event::Stabilised, event::LiesUnconscious, event::Died,
    event::MaximumLost, event::MaximumRegained, event::AbilityLost, event::ExhaustionChanged, event::Healed,
    event::TempHpGained, event::Restored, event::HitDieSpent, event::NightRated, event::RestFinished,
    event::RestBegan, event::RestEnded, event::Dawned, event::DowntimePassed, event::DiceGained,
    event::DiceCapped, event::SlotsRecovered, event::SlotBought, event::PointsRolled, event::PointsSpent,
    event::PointsLost, event::Recuperated, event::AilmentMoved, event::TriggerFired, event::TriggerEnded,
    event::CheckRolled, event::TableRolled, event::Counted, event::CouldNotPay, event::Withheld,
    event::UsesChanged, event::PartyDid, event::StageBegan, event::StepReached, event::DayBegan,
    event::DaysPlanned, event::TurnedBack, event::Waited, event::Interrupted, event::Restocked,
    event::Arrived, event::FoesMarked, event::Decided, event::StepBarred, event::TrapAttacked, event::Took,
    event::LevelsGained, event::Ambushed, event::RestResumed, event::BecameWhole>;

/// Follows a trial.
class Listener {
 public:
  Listener() = default;
  Listener(const Listener&) = default;
  Listener& operator=(const Listener&) = default;
  virtual ~Listener() = default;

  virtual void hear(const Event& event) = 0;
};

}  // namespace respite
