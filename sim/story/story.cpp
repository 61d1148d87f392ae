#include "sim/story/story.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>

#include "sim/story/words.hpp"

template <>
struct fmt::formatter<respite::Creature> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static format_context::iterator format(const respite::Creature& creature, format_context& context) {
    return fmt::format_to(context.out(), "{}", respite::story::called(creature));
  }
};

namespace respite::story {
namespace {

using namespace event;

constexpr std::string_view kRule = "The rule \"";

std::string hit_dice(int count) { return counted(count, "hit die", "hit dice"); }
const char* result_of(bool saved) { return saved ? "makes" : "fails"; }

/// "23 of 49": a borrowed shape's, while it has one.
std::string hit_points_of(const Creature& creature) {
  if (creature.form_hp > 0)
    return fmt::format("{} of {} in that shape", creature.form_hp, creature.profile->hp);
  return fmt::format("{} of {}", creature.hp, creature.max_hp);
}

/// To follow a decision; empty without a reason.
std::string because(const Reason& reason) {
  // Rounded away from the limit, so that the two never read alike.
  const double under = std::floor(reason.found * 100 + 1e-9);
  const double limit = reason.limit * 100;
  switch (reason.concern) {
    using enum Concern;
    case none: break;
    case fitness: return fmt::format(": it has {}% of its unscarred hp and wants {:g}%", under, limit);
    case weakest:
      return fmt::format(": a member has {}% of their unscarred hp and it wants {:g}%", under, limit);
    case worst_hurt: return fmt::format(": a member has {}% of their hp and it wants {:g}%", under, limit);
   case slots: return fmt::format(": it has {}% of its slots and wants {:g}%", under, limit);
    case dead:
      if (limit == 0) return ": it has lost someone for good";
      return fmt::format(": it has lost {}% of its number for good, and can bear {:g}%",
                         std::ceil(reason.found * 100 - 1e-9), limit);
    case exhaustion: return fmt::format(": a member is at exhaustion level {}", reason.found);
    case fights:
      return fmt::format(": it has had {} since a long rest",
                         counted(static_cast<int>(reason.found), "fight", "fights"));
    case daylight: return ": too little of it is left to reach another fight";
  }
  return "";
}

/// The sentences for each kind of event.
class Teller {
 public:
  Teller(std::vector<std::string>& lines, Story::LastBlow& blow) : lines_(lines), blow_(blow) {}

  void operator()(const Did& e) {
    switch (e.deed) {
      using enum Deed;
      case dodges: return say("{} dodges.", e.who);
      case takes_legendary_action: return say("{} takes a legendary action.", e.who);
      case uses_action_surge: return say("{} uses action surge.", e.who);
      case uses_uncanny_dodge: return say("{} uses uncanny dodge.", e.who);
      case uses_legendary_resistance: return say("{} uses a legendary resistance.", e.who);
      case uses_heroic_inspiration: return say("{} spends heroic inspiration to roll again.", e.who);
      case makes_opportunity_attack: return say("{} makes an opportunity attack.", e.who);
      case closes_in: return say("{} closes in.", e.who);
      case calls_off: return say("{} breaks off the fight: neither side can hurt the other.", e.who);
      case gets_away: return say("{} gets away.", e.who);
      case wavers: return say("{} wavers.", e.who);
      case flees: return say("{} loses heart and flees.", e.who);
      case yields: return say("{} yields.", e.who);
      case escapes: return say("{} escapes.", e.who);
      case loses_head: return say("{} loses a head.", e.who);
      case appears: return say("{} joins the fight.", e.who);
      case vanishes: return say("{} vanishes.", e.who);
      case splits: return say("{} splits in two.", e.who);
      case is_walled_in: return say("{} is walled in.", e.who);
      case is_turned_aside: return say("{} is turned aside from its target.", e.who);
      case regains_own_shape: return say("{} is back in its own shape.", e.who);
      case hangs_on: return say("{} hangs on with {} hp.", e.who, e.who.hp);
      case takes_healing_surge: return say("{} takes a healing surge.", e.who);
      case is_left_behind: return say("The body of {} is left behind.", e.who);
      case is_replaced: return say("A newcomer takes the place of {}.", e.who);
      case regains_ability_scores: return say("{} gets back their ability scores.", e.who);
      case lacks_kit: return say("{} cannot spend hit dice without a healer's kit.", e.who);
      case hears_song_of_rest: return say("{} hears a song of rest.", e.who);
      case regenerates: return say("{} regenerates.", e.who);
      case gains_level: return say("{} is now level {}.", e.who, e.who.true_form->level);
    }
  }

  // In a fight.

  void operator()(const FoesMet& e) {
    say("The party meets {}.", in_words(e));
    if (e.distance > 0) say("The foes are {} feet away.", e.distance);
    if (e.surprise == Surprise::party) say("The party is surprised.");
    if (e.surprise == Surprise::foes) say("The foes are surprised.");
  }
  void operator()(const Arrived& e) {
    say("{}: {}.", e.side == Allegiance::party ? "Allies join the party" : "More foes arrive",
        in_words(FoesMet{e.newcomers}));
  }
  void operator()(const FoesMarked& e) {
    std::vector<std::string> names;
    for (const Profile* kind : e.kinds) names.push_back(kind->name);
    say("The party goes for {} first.", listed(names, "and then"));
  }
  void operator()(const Decided& e) {
    say("{}: {}.", e.won ? "The party has what it fought for" : "The fight can no longer be won", e.moment);
  }
  void operator()(const InitiativeRolled& e) { say("{} rolls {} for initiative.", e.who, e.total); }
  void operator()(const RoundBegan& e) { say("Round {}.", e.round); }
  void operator()(const FightEnded& e) {
    constexpr EnumMap<FightResult, std::string_view> kEndings{
        {"The party wins", "The party gets away", "The party is defeated",
         "Neither side can win: a stalemate", "The fight ends in failure"}};
    say("{} in round {}.", kEndings[e.result], e.round);
  }
  void operator()(const RetreatCalled& e) {
    if (std::isinf(e.odds_against))
      return say("{} calls the retreat: there is a foe whom nobody can hurt.", e.who);
    say("{} calls the retreat: it is going badly, and the foes look {:.1f} times as strong.", e.who,
        e.odds_against);
  }
  void operator()(const Attacked& e) {
    const char* const edge = e.edge.favours()   ? " with advantage"
                             : e.edge.hinders() ? " with disadvantage"
                                                : "";
    const char* const result = e.critical ? "a critical hit" : e.hits ? "a hit" : "a miss";
    say("{} attacks {}{}{}: d20 {}{}, total {} against AC {}, {}.", e.who, e.target,
        e.strike.name.empty() ? "" : " with ", e.strike.name, e.face, edge, e.total, e.target.ac, result);
  }
  void operator()(const Parried& /*e*/) { say("The attack misses after all."); }
  void operator()(const Used& e) { say("{} {} {}.", e.who, in_words(name_of(e.manner)), e.name); }
  void operator()(const Countered& e) {
    say("{} uses {}, which {}.", e.who, e.name, e.stopped ? "stops the spell" : "fails");
  }
  void operator()(const Moved& e) {
    constexpr EnumMap<Gait, std::string_view> kVerbs{{"advances to", "dashes to", "backs off to",
                                                      "dashes back to", "runs", "disengages and runs",
                                                      "is pushed back", "is reeled in"}};
    say("{} {} {} feet.", e.who, kVerbs[e.gait], e.feet);
  }
  void operator()(const Helped& e) {
    switch (e.help) {
      case Help::takes_up: return say("{} takes up {}.", e.who, e.friend_);
      case Help::shakes_awake: return say("{} shakes {} awake.", e.who, e.friend_);
      case Help::tries_to_free: return say("{} tries to free {} from {}.", e.who, e.friend_, e.from);
    }
  }
  void operator()(const RolledForAction& e) {
    say("{} rolls {} on a d{} for what to do.", e.who, e.face, e.sides);
  }
  void operator()(const GrewHeads& e) { say("{} grows {} heads.", e.who, e.heads); }
  void operator()(const ShapeTaken& e) { say("{} takes the shape of a {}.", e.who, e.shape.name); }
  void operator()(const ConditionsGained& e) {
    constexpr std::array<std::pair<Condition, std::string_view>, 10> kEdges{
        {{Condition::emboldened, "has advantage on attacks"},
         {Condition::hindered, "has disadvantage on attacks"},
         {Condition::exposed, "is attacked with advantage"},
         {Condition::obscured, "is attacked with disadvantage"},
         {Condition::shielded, "is attacked with disadvantage"},
         {Condition::vexed, "is open to its attacker's next attack"},
         {Condition::hobbled, "loses 10 feet of speed"},
         {Condition::kindled, "casts with more force"},
         {Condition::resolute, "has advantage on saves"},
         {Condition::faltering, "has disadvantage on saves"}}};
    for (const auto& [condition, meaning] : kEdges)
      if (e.conditions == condition) return say("{} {}.", e.who, meaning);
    say("{} is {}.", e.who, in_words(e.conditions));
  }
  void operator()(const EffectEnded& e) {
    say("{} ends on {}.", e.name.empty() ? "A rule's effect" : e.name, e.who);
  }

  // Harm and healing.

  void operator()(const SaveRolled& e) {
    say("{} {} a DC {} {} save: d20 {}, total {}.", e.who, result_of(e.total >= e.dc), e.dc,
        name_of(e.ability), e.face, e.total);
  }
  void operator()(const SaveImpossible& e) { say("{} cannot make the {} save.", e.who, name_of(e.ability)); }
  void operator()(const Inspired& e) { say("{} adds {} from inspiration.", e.who, e.bonus); }
  void operator()(const DamageDealt& e) {
    blow_ = {&e.who, lines_.size()};
    if (e.from.empty()) return say("{} takes {} damage.", e.who, e.amount);
    say("{} takes {} from {}.", e.who, e.amount, e.from);
  }
  /// One that leaves nothing is told by what follows it.
  void operator()(const Hurt& e) {
    if (std::exchange(blow_.target, nullptr) != &e.who || !e.who.up()) return;
    std::string& line = lines_[blow_.line];
    line = fmt::format("{}, to {}{}.", without_stop(line), hit_points_of(e.who),
                       e.who.temp_hp > 0 ? fmt::format(" and {} temporary", e.who.temp_hp) : "");
  }
  void operator()(const Dropped& e) { say("{} drops to 0 hp, with {} damage left over.", e.who, e.leftover); }
  void operator()(const DeathSaveRolled& e) {
    say("{} {} a death save: d20 {}, total {}.", e.who, result_of(e.saved), e.face, e.total);
    if (e.saved && (e.face != 20 || !e.who.rules->dying.natural_20_wakes)) add_death_saves(e.who, 1);
  }
  void operator()(const FirstAidGiven& e) {
    say("{} gives {} first aid: Medicine {} against DC {}.", e.who, e.patient, e.total, e.dc);
  }
  void operator()(const DeathSavesFailed& e) {
    const std::string failures = counted(e.failures, "death save", "death saves");
    if (e.cause == Cause::struck_while_down)
      say("{} is struck while down, and fails {}.", e.who, failures);
    else if (e.cause != Cause::failed_saves)
      say("{} fails {} by the rule.", e.who, failures);
    add_death_saves(e.who, 0);
  }
  void operator()(const Raised& e) { say("{} returns to life.", e.who); }
  void operator()(const Stabilised& e) { say("{} is stable.", e.who); }
  void operator()(const LiesUnconscious& e) { say("{} lies unconscious for {} h.", e.who, e.hours); }
  void operator()(const Died& e) {
    if (!e.who.is_character()) return say("{} dies.", e.who);
    if (e.cause == Cause::defeat) return say("{} dies, left to the foes.", e.who);
    if (e.who.full_max_hp() <= 0) return say("{} dies with none of the maximum left.", e.who);
    say("{} dies: {}.", e.who, in_words(name_of(e.cause)));
  }
  void operator()(const MaximumLost& e) {
    const int left = e.who.full_max_hp();
    switch (e.how) {
      case Lessening::scar:
        return say("{} loses {} from the hit point maximum, leaving {}.", e.who, e.points, left);
      case Lessening::drain:
        return say("{} is drained of {}, leaving a maximum of {}.", e.who, e.points, left);
      case Lessening::withering: return say("{} loses {} maximum to {}.", e.who, e.points, e.to);
    }
  }
  void operator()(const MaximumRegained& e) {
    if (e.from == Lessening::drain)
      return say("{} gets back the {} maximum that was drained.", e.who, e.points);
    say("{} gets back {} maximum.", e.who, e.points);
  }
  void operator()(const AbilityLost& e) { say("{} loses {} {}.", e.who, e.points, name_of(e.ability)); }
  void operator()(const ExhaustionChanged& e) {
    if (e.levels < 0) return say("{}'s exhaustion falls to {}.", e.who, e.who.exhaustion);
    say("{} is at exhaustion level {}.", e.who, e.who.exhaustion);
  }
  void operator()(const Healed& e) {
    if (e.source == HealingSource::waking) return say("{} comes round with {} hp.", e.who, e.who.hp);
    say("{} regains {} hp, to {}.", e.who, e.amount, hit_points_of(e.who));
  }
  void operator()(const TempHpGained& e) { say("{} has {} temporary hp.", e.who, e.who.temp_hp); }
  void operator()(const Restored& e) {
    say("{} is restored: maximum {}, exhaustion {}.", e.who, e.who.max_hp, e.who.exhaustion);
  }
  void operator()(const HitDieSpent& e) {
    say("{} spends a {}hit die: d{} {}.", e.who, e.temporary ? "temporary " : "", e.sides, e.face);
  }

  // Between fights.

  void operator()(const NightRated& e) {
    const bool alike = e.ratings[Factor::food] == e.quality && e.ratings[Factor::shelter] == e.quality &&
                       (!e.medical_counts || e.ratings[Factor::medical] == e.quality);
    const std::string factors =
        fmt::format(": food {}, shelter {}, medical attention {}", title_of(e.ratings[Factor::food]),
                    title_of(e.ratings[Factor::shelter]),
                    e.medical_counts ? title_of(e.ratings[Factor::medical]) : "not needed");
    say("For {} the night is {}{}.", e.who != nullptr ? called(*e.who) : "the party", title_of(e.quality),
        alike ? "" : factors);
  }
  void operator()(const RestFinished& e) { say("The party finishes {} rest.", with_article(e.name)); }
  void operator()(const DiceGained& e) {
    if (e.dice < 0) return say("{} loses {}.", e.who, hit_dice(-e.dice));
    if (!e.temporary) return say("{} recovers {}.", e.who, hit_dice(e.dice));
    say("{} gains {}.", e.who, counted(e.dice, "temporary hit die", "temporary hit dice"));
  }
  void operator()(const DiceCapped& e) {
    say("{} may spend no more than {} at this rest.", e.who, hit_dice(e.spent));
  }
  void operator()(const SlotsRecovered& e) {
    say("{} {} {} of level {}.", e.who, e.slots < 0 ? "loses" : "recovers",
        counted(std::abs(e.slots), "slot", "slots"), e.level);
  }
  void operator()(const SlotBought& e) {
    say("{} turns {} sorcery points into a slot of level {}.", e.who, e.points, e.level);
  }
  void operator()(const PointsRolled& e) {
    say("{} spends a hit die for {} recovery points, and has {}.", e.who, e.points, e.total);
  }
  void operator()(const PointsSpent& e) {
    switch (e.purchase) {
      case Purchase::exhaustion:
        return say("{} pays {} points, and exhaustion falls to {}.", e.who, e.points, e.who.exhaustion);
      case Purchase::ailment: return say("{} pays {} points.", e.who, e.points);
      case Purchase::ability:
        return say("{} pays {} points for 1 point of an ability score.", e.who, e.points);
      case Purchase::maximum:
        return say("{} pays {} points, and the maximum rises to {}.", e.who, e.points, e.who.full_max_hp());
    }
  }
  void operator()(const PointsLost& e) { say("{} loses {} unspent recovery points.", e.who, e.points); }
  void operator()(const Recuperated& e) { say("{} has been recuperating for {} days.", e.who, e.days); }
  void operator()(const AilmentMoved& e) {
    switch (e.phase) {
      using enum Phase;
      case threatens: return say("{} faces {}.", e.who, e.name);
      case incubates:
        return say("{} will suffer from {} after {}.", e.who, e.name,
                   counted(e.nights, "more night", "more nights"));
      case shows: return say("{} suffers from {}.", e.who, e.name);
      case is_resisted_better: return say("{} gains advantage on the next save against {}.", e.who, e.name);
      case is_relieved: return say("{} can heal again, despite {}.", e.who, e.name);
      case ends: return say("{} is free of {}.", e.who, e.name);
    }
  }

  // The rule language.

  void operator()(const TriggerFired& e) { say("{}{}\" acts on {}.", kRule, e.name, e.who); }
  /// One that changed nothing is not worth a line.
  void operator()(const TriggerEnded& /*e*/) {
    if (lines_.back().starts_with(kRule)) lines_.pop_back();
  }
  void operator()(const CheckRolled& e) {
    say("{} {} a DC {} {} check: total {}.", e.who, result_of(e.total >= e.dc), e.dc, e.skill, e.total);
  }
  void operator()(const TableRolled& e) { say("{} rolls {} on the table.", e.who, e.roll); }
  void operator()(const Counted& e) {
    say("{}'s count of {} goes from {} to {}.", e.counter.of_party ? "The party" : fmt::format("{}", e.who),
        in_words(e.counter.name), e.from, e.to);
  }
  void operator()(const CouldNotPay& e) {
    say("{} has too little {} to pay with.", e.who, in_words(e.counter.name));
  }
  void operator()(const Withheld& e) { say("{} {} from the rest.", e.who, going_without(e.benefits)); }
  void operator()(const UsesChanged& e) {
    say("{} has {} of {} left.", e.who, counted(e.left, "use", "uses"), e.pool);
  }

  /// These are told by what leads to them, and by what follows.
  template <class Happening>
    requires kIsOneOf<Happening, FightBegan, FightLeft, AboutToDrop, StruckWhileDown, Felled, LevelsGained,
                      Woke, RestBegan, RestEnded, Dawned, DowntimePassed>
  void operator()(const Happening& /*e*/) {}

  // The expedition.

  void operator()(const PartyDid& e) {
    switch (e.step) {
      using enum Step;
      case pause_gives_nothing: return say("The pause gives no rest.");
      case night_gives_nothing: return say("The night gives no rest.");
      case too_late_to_fight: return say("The party starts no fight this late.");
      case short_handed: return say("The party starts no fight while a member cannot act.");
      case too_hurt_to_fight: return say("The party is too hurt to fight{}.", because(e.reason));
      case stops_for_the_day: return say("The party stops for the day{}.", because(e.reason));
      case lies_up: return say("The party decides to lie up{}.", because(e.reason));
      case meets_hazard: return say("The party runs into a hazard.");
      case avoids_hazard: return say("The party gets past the hazard unharmed.");
      case finds_loot: return say("The party finds loot.");
      case travels: return say("The party travels.");
      case is_wiped_out: return say("Nobody is left alive.");
      case expedition_ends: return say("The expedition is over.");
      case never_whole: return say("Not every survivor will be whole again.");
    }
  }
  void operator()(const StageBegan& e) { say("Stage: {}.", e.name); }
  void operator()(const StepReached& e) { say("Next: {}.", e.name); }
  void operator()(const StepBarred& e) {
    say("The party cannot reach {}: it has not got past {}.", e.name.empty() ? "the next step" : e.name,
        e.by);
  }
  void operator()(const TrapAttacked& e) {
    const char* const result = e.face == 20 ? "a critical hit" : e.hits ? "a hit" : "a miss";
    say("{} attacks {}: d20 {}, total {} against AC {}, {}.",
        e.trap.name.empty() ? "The hazard" : e.trap.name, e.target, e.face, e.total, e.target.ac, result);
  }
  void operator()(const Took& e) { say("{} takes: {}.", e.who, e.what); }
  void operator()(const DayBegan& e) {
    if (e.kind == DayKind::afterwards) return say("Afterwards, day {}.", e.number + 1);
    say("Day {}{}.", e.number + 1, e.kind == DayKind::downtime ? ", downtime" : "");
  }
  void operator()(const DaysPlanned& e) { say("Fights to win: {}. Days to do it in: {}.", e.fights, e.days); }
  void operator()(const TurnedBack& e) {
    say("{}{}.{}", e.out_of_time ? "Time runs out" : "The party goes home", because(e.reason),
        e.fights_left > 0 ? fmt::format(" Fights left to win: {}.", e.fights_left) : "");
  }
  void operator()(const Waited& e) {
    say("The party waits {} minutes for its fallen to come round.", e.minutes);
  }
  void operator()(const Interrupted& /*e*/) { say("The rest is interrupted."); }
  void operator()(const Restocked& /*e*/) { say("The party restocks."); }
  void operator()(const Ambushed& e) { say("The camp is ambushed, {} minutes into the night.", e.minute); }
  void operator()(const RestResumed& e) {
    say("The rest is resumed, and runs {} minutes into tomorrow.", e.minutes_of_tomorrow);
  }
  void operator()(const BecameWhole& e) {
    say("Days of downtime until the survivors are whole: {}.", e.days);
  }

 private:
  /// To the last line. A success is told before it is counted.
  void add_death_saves(const Creature& dying, int uncounted) {
    const int made = dying.successes + uncounted;
    // Failures that cannot kill are not counted.
    if (dying.rules->dying.failures_to_die > 0)
      lines_.back() += fmt::format(" That is {} made and {} failed.", made, dying.failures);
    else if (uncounted > 0)
      lines_.back() += fmt::format(" That is {} made.", made);
  }

  template <class... Args>
  void say(fmt::format_string<const Args&...> line, const Args&... args) {
    lines_.push_back(fmt::vformat(line, fmt::make_format_args(args...)));
  }

  std::vector<std::string>& lines_;
  Story::LastBlow& blow_;
};

}  // namespace

void Story::hear(const Event& event) {
  if (cut_short()) return;
  std::visit(Teller(lines, blow_), event);
  keep_to_the_limit();
}

void Story::add(std::string line) {
  if (cut_short()) return;
  lines.push_back(std::move(line));
  keep_to_the_limit();
}

void Story::keep_to_the_limit() {
  if (!cut_short()) return;
  lines.resize(most_lines_);
  lines.push_back(fmt::format("The trial goes on, but only its first {} lines are told.", most_lines_));
}

}  // namespace respite::story
