#include "sim/expedition/trial.hpp"

#include <algorithm>
#include <cmath>

#include "engine/harm/dying.hpp"
#include "sim/expedition/convalescence.hpp"
#include "sim/expedition/hazard.hpp"
#include "sim/expedition/quest.hpp"

namespace respite::expedition {
namespace {

using scenario::Opposition;
using scenario::Replacement;
using scenario::Stage;
using scenario::Step;
using scenario::StepKind;

constexpr int kHoursOfEasyMarching = 8;

std::vector<const MemberRules*> founders_rules(const scenario::Rulings& rulings) {
  std::vector<const MemberRules*> founders;
  for (const MemberRules& rules : rulings.members.front()) founders.push_back(&rules);
  return founders;
}

const Opposition::Option& choose(const Opposition& opposition, Dice& dice) {
  if (opposition.options.size() == 1) return opposition.options.front();
  return *std::ranges::upper_bound(opposition.options.begin(), opposition.options.end() - 1, dice.uniform(),
                                   {}, &Opposition::Option::at_most);
}

Surprise roll_surprise(scenario::SurpriseOdds odds, Dice& dice) {
  if (odds.party + odds.foes == 0) return Surprise::nobody;
  const double luck = dice.uniform();
  if (luck < odds.party) return Surprise::party;
  return luck < odds.party + odds.foes ? Surprise::foes : Surprise::nobody;
}

[[gnu::cold]] void announce(Scene& scene, const Encounter& encounter, const Opposition::Option& option) {
  std::string foes;
  for (const auto& [monster, count] : encounter.foes)
    foes += fmt::format("{}{} x{}", foes.empty() ? "" : ", ", monster->profile->name, count);
  scene.tell("The party meets {}{}.", foes, option.table != nullptr ? " (" + option.text + ")" : "");
  if (encounter.surprise == Surprise::party) scene.tell("The party is surprised.");
  if (encounter.surprise == Surprise::foes) scene.tell("The foes are surprised.");
}

}  // namespace

Trial::Trial(scenario::Plan plan, const std::atomic<bool>* stop)
    : plan_(std::move(plan)),
      stop_(stop),
      itinerary_(*plan_.itinerary),
      rulings_(*plan_.rulings),
      scene_{.tactics = itinerary_.tactics},
      company_(scene_, itinerary_, rulings_),
      camp_(scene_, rulings_.resting, founders_rules(rulings_), *itinerary_.ailments, itinerary_.exposure),
      battlefield_(scene_),
      by_day_(static_cast<std::size_t>(plan_.days) * plan_.party.size()),
      totals_(static_cast<std::size_t>(plan_.days) - 1) {
  scene_.deaths.reserve(8 * plan_.party.size());
  outcome_.ledger = itinerary_.afterwards ? &final_ledger_ : &scene_.ledger;
  outcome_.rests = itinerary_.afterwards ? &final_rests_ : &camp_.counts();
}

const Outcome& Trial::play(Stream stream, Story* story) {
  stream_ = stream;
  days_ = 0;
  wiped_out_ = false;
  scene_.story = story;
  scene_.ledger = {};
  scene_.deaths.clear();
  company_.muster();
  camp_.begin(stream);

  outcome_.fate = play_stages();
  if (stopped()) return outcome_;

  const std::size_t members = scene_.party.size();
  outcome_.days = days_;
  outcome_.by_day = {by_day_.data(), static_cast<std::size_t>(days_) * members};
  outcome_.totals = {totals_.data(), static_cast<std::size_t>(days_) - 1};
  outcome_.members = outcome_.by_day.last(members);
  company_.close_the_books(outcome_);
  const std::size_t deaths = scene_.deaths.size();
  if (itinerary_.afterwards) {
    final_ledger_ = scene_.ledger;
    final_rests_ = camp_.counts();
    outcome_.afterwards = convalesce(scene_, camp_, *itinerary_.afterwards, days_);
  }
  outcome_.deaths = {scene_.deaths.data(), deaths};
  return outcome_;
}

Fate Trial::play_stages() {
  for (std::size_t i = 0; i < itinerary_.stages.size(); ++i) {
    const Stage& stage = itinerary_.stages[i];
    const Stream stream = stream_.branch(Purpose::encounter, i);
    enter(stage);
    Fate fate = Fate::completed;
    if (stage.quest) {
      fate = play_quest(*this, stage, rulings_.forecasts[i], stream);
    } else {
      play_script(stage, rulings_.forecasts[i], stream);
    }
    if (wiped_out()) {
      scene_.tell("Nobody is left alive.");
      return Fate::wiped_out;
    }
    if (fate != Fate::completed) return fate;
  }
  return Fate::completed;
}

void Trial::enter(const Stage& stage) {
  if (!stage.name.empty()) scene_.tell("Stage: {}.", stage.name);
  if (stage.roster != company_.roster()) company_.rise_to(stage.roster, camp_);
  if (itinerary_.replace_dead == Replacement::next_stage) company_.replace_the_dead(camp_);
  if (stage.restock) company_.restock();
}

void Trial::play_script(const Stage& stage, const scenario::Forecast& forecast, Stream stream) {
  const bool expects_fights = !forecast.fights.empty() || stage.interruption + stage.ambush > 0;
  std::size_t fights = 0;
  std::uint64_t hazards = 0;
  std::uint64_t others = 0;
  for (int in_stage = 0; in_stage < stage.days; ++in_stage) {
    begin_day(stage.day(days_, in_stage), expects_fights);
    if (stage.cures) camp_.buy_cures();
    for (const Step& step : stage.steps) {
      expect(fights < forecast.fights.size() ? forecast.fights[fights] : scenario::Expectation{});
      // Fights and hazards are numbered apart, so that a step put between them shifts none of their dice.
      const Stream own = step.kind == StepKind::fight    ? stream.branch(Purpose::fight, fights++)
                         : step.kind == StepKind::hazard ? stream.branch(Purpose::hazard, hazards++)
                                                         : stream.branch(Purpose::day, others++);
      if (!happens(step.chance, own)) continue;
      switch (step.kind) {
        case StepKind::fight: fight(step.opposition, own); break;
        case StepKind::hazard: hazard(step.hazard, own); break;
        case StepKind::rest: pause(stage, step.minutes); break;
        case StepKind::ailment: expose(step.ailment); break;
        case StepKind::march: march(step.minutes); break;
      }
      if (wiped_out()) break;
    }
    end_day(stage);
    if (wiped_out()) return;
  }
}

void Trial::begin_day(const Day& day, bool expects_fights) {
  minute_ = pauses_ = marched_ = 0;
  scene_.tell("Day {}{}.", day.number + 1, day.downtime ? ", downtime" : "");
  camp_.dawn(day, expects_fights);
}

bool Trial::happens(double chance, Stream stream) {
  if (chance >= 1) return true;
  scene_.dice.seek(stream.branch(Purpose::day));
  return scene_.dice.uniform() < chance;
}

FightResult Trial::fight(const Opposition& opposition, Stream stream) {
  camp_.before_trouble(minute_);
  return fight(opposition, opposition.surprise, stream);
}

FightResult Trial::fight(const Opposition& opposition, scenario::SurpriseOdds surprise, Stream stream) {
  Dice& dice = scene_.dice;
  const Stream setup = stream.branch(Purpose::encounter);
  dice.seek(setup);
  const Opposition::Option& option = choose(opposition, dice);
  const scenario::Lineup drawn = option.table != nullptr ? option.table->draw(dice) : scenario::Lineup{};
  dice.seek(setup, 1);
  const Encounter encounter{option.table != nullptr ? drawn.foes() : option.troop->groups,
                            roll_surprise(surprise, dice), expectation_.until_short_rest,
                            expectation_.until_long_rest};
  if (scene_.story != nullptr) announce(scene_, encounter, option);
  const FightResult result = battlefield_.fight(encounter, stream.branch(Purpose::fight));
  pick_up(stream, result == FightResult::fled);
  return result;
}

void Trial::hazard(const scenario::Hazard& hazard, Stream stream) {
  camp_.before_trouble(minute_);
  suffer(scene_, hazard, stream.branch(Purpose::hazard));
  pick_up(stream, false);
}

// The wait for the stable to wake is not a rest, and moves no clock.
void Trial::pick_up(Stream stream, bool fled) {
  camp_.after_trouble(minute_, fled);
  if (std::ranges::all_of(scene_.party, &Creature::up)) return;
  scene_.dice.seek(stream.branch(Purpose::aftermath));
  wake_the_stable(scene_);
  count_the_living();
}

void Trial::expose(int ailment) {
  camp_.expose(ailment);
  count_the_living();
}

void Trial::march(int minutes) {
  int hour = std::max(marched_ / 60, kHoursOfEasyMarching);
  marched_ += minutes;
  pass(minutes);
  for (; hour < marched_ / 60; ++hour) expose(itinerary_.forced_march);
}

void Trial::count_the_living() { wiped_out_ = std::ranges::none_of(scene_.party, &Creature::alive); }

void Trial::pause(const Stage& stage, int minutes) {
  if (const std::optional<int> broken = interruption(stage, minutes)) {
    camp_.pause(minute_, *broken);
    pass(*broken);
    meet_wanderers(stage);
    if (wiped_out_) return;
    minutes -= *broken;
  }
  camp_.pause(minute_, minutes);
  pass(minutes);
}

Stream Trial::wanderers_stream(int number) const {
  return stream_.branch(Purpose::interruption, static_cast<std::uint64_t>(days_))
      .branch(static_cast<std::uint64_t>(number));
}

std::optional<int> Trial::interruption(const Stage& stage, int minutes) {
  if (stage.interruption == 0 || minutes < 2) return std::nullopt;
  scene_.dice.seek(wanderers_stream(++pauses_));
  if (scene_.dice.uniform() < std::pow(1 - stage.interruption, minutes / 60.0)) return std::nullopt;
  return scene_.dice.roll(minutes - 1);
}

void Trial::meet_wanderers(const Stage& stage) {
  scene_.tell("The rest is interrupted.");
  fight(stage.wanderers, stage.wanderers.surprise, wanderers_stream(pauses_));
}

RestRole Trial::tonight() const {
  const std::optional<Booking> rest = camp_.schedule().tonight();
  return rest ? rulings_.resting.rests[static_cast<std::size_t>(rest->kind)].counts_as : RestRole::none;
}

RestRole Trial::end_day(const Stage& stage, bool may_be_ambushed) {
  int night = camp_.schedule().today().night;
  if (stage.ambush > 0 && night > 0 && may_be_ambushed && !wiped_out_ &&
      happens(stage.ambush, wanderers_stream(0))) {
    scene_.tell("The camp is ambushed.");
    minute_ = kMinutesPerDay - night;
    if (tonight() == RestRole::long_) expect({});
    fight(stage.wanderers, {.party = stage.caught_asleep}, wanderers_stream(0));
    // Under an hour of fighting does not spoil a long rest. Any other must fit in the half night that is
    // left.
    if (tonight() != RestRole::long_) night /= 2;
  }
  const RestKind* const rest = wiped_out_ ? nullptr : camp_.night(night);
  count_the_living();
  if (days_ < std::ssize(totals_)) totals_[days_] = company_.totals();
  company_.note_founders(&by_day_[static_cast<std::size_t>(days_++) * scene_.party.size()]);
  if (itinerary_.replace_dead == Replacement::next_day && !wiped_out_) company_.replace_the_dead(camp_);
  return rest != nullptr ? rest->counts_as : RestRole::none;
}

}  // namespace respite::expedition
