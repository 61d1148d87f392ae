// A trial's fights and hazards, and what follows them.
#include <algorithm>
#include <numeric>

#include "sim/expedition/hazard.hpp"
#include "sim/expedition/trial.hpp"

namespace respite::expedition {
namespace {

using scenario::Distance;
using scenario::Opposition;

const Opposition::Alternative& choose(const Opposition& opposition, Dice& dice) {
  if (opposition.options.size() == 1) return opposition.options.front();
  return *std::ranges::upper_bound(opposition.options.begin(), opposition.options.end() - 1, dice.uniform(),
                                   {}, &Opposition::Alternative::at_most);
}

Surprise roll_surprise(scenario::SurpriseOdds odds, Dice& dice) {
  if (odds.party + odds.foes == 0) return Surprise::nobody;
  const double luck = dice.uniform();
  if (luck < odds.party) return Surprise::party;
  return luck < odds.party + odds.foes ? Surprise::foes : Surprise::nobody;
}

int roll_distance(const scenario::Approach& weights, Dice& dice) {
  if (weights == scenario::kWithinReach) return 0;
  double luck = dice.uniform() * std::reduce(weights.values.begin(), weights.values.end());
  for (const Distance distance : values_of<Distance>)
    if (luck -= weights[distance]; luck < 0) return scenario::kFeet[distance];
  return 0;
}

std::uint64_t damage_taken(const World& world) {
  std::uint64_t taken = 0;
  for (const Creature& member : world.party) taken += world.tolls[member.index()].taken;
  return taken;
}

}  // namespace

bool Trial::fight(const Opposition& opposition, Stream stream, int number) {
  const bool won = fight(opposition, opposition.surprise, stream, {.number = number}) == FightResult::won;
  progress().won += won ? 1 : 0;
  ++strain_.since_short_rest;
  ++strain_.since_long_rest;
  wait_for_the_helpless();
  return won;
}

FightResult Trial::fight(const Opposition& opposition, scenario::SurpriseOdds surprise, Stream stream,
                         FightPlace place) {
  Dice& dice = world_.dice;
  const Stream setup = stream.branch(Purpose::encounter);
  dice.seek(setup);
  const Opposition::Alternative& option = choose(opposition, dice);
  const scenario::DrawnFoes drawn =
      option.table != nullptr ? option.table->draw(dice) : scenario::DrawnFoes{};
  dice.seek(setup, 1);
  Encounter encounter{option.table != nullptr ? drawn.foes() : option.troop->groups,
                      roll_surprise(surprise, dice), expectation_.until_short_rest,
                      expectation_.until_long_rest};
  encounter.minute = days_ * kMinutesPerDay + minute_;
  dice.seek(setup, 2);
  // Nobody springs an ambush from afar.
  if (encounter.surprise != Surprise::party) encounter.distance = roll_distance(option.approach, dice);
  world_.tell(event::FoesMet{encounter.foes, option.table != nullptr ? std::string_view(option.text) : "",
                             encounter.distance, encounter.surprise});

  const Ledger before = world_.ledger;
  const std::size_t deaths_before = world_.deaths.size();
  const std::uint64_t taken_before = onlooker_ != nullptr ? damage_taken(world_) : 0;
  if (onlooker_ != nullptr) party_.begin_fight(before_.data());
  const FightResult result = battlefield_.fight(encounter, stream.branch(Purpose::fight));
  note_meetings(encounter, before, deaths_before);
  pick_up(stream);
  if (onlooker_ == nullptr) return result;

  place.day = days_ + days_ahead_;
  party_.note_members(now_.data());
  onlooker_->see_fight({.place = place,
                        .result = result,
                        .before = before_,
                        .after = now_,
                        .rounds = static_cast<std::uint64_t>(world_.ledger.rounds - before.rounds),
                        .damage_taken = damage_taken(world_) - taken_before,
                        .drops = static_cast<std::uint64_t>(world_.ledger.drops - before.drops),
                        .deaths = world_.deaths.size() - deaths_before});
  return result;
}

void Trial::note_meetings(const Encounter& encounter, const Ledger& before, std::size_t deaths_before) {
  float hp = 0;
  for (const Creature& member : world_.party) hp += static_cast<float>(member.true_form->hp);
  const std::span<const Death> deaths = std::span(world_.deaths).subspan(deaths_before);
  for (const FoeGroup& group : encounter.foes) {
    const Profile* const kind = group.monster->profile;
    meetings_.push_back(
        {kind, static_cast<std::uint32_t>(std::ranges::count(deaths, kind, &Death::killer)),
         static_cast<std::uint32_t>(world_.ledger.drops - before.drops),
         static_cast<float>(world_.ledger.attacks[1].damage - before.attacks[1].damage) / hp});
  }
}

void Trial::hazard(const scenario::Hazard& hazard, Stream stream) {
  camp_.before_trouble(minute_);
  suffer(world_, hazard, stream.branch(Purpose::hazard));
  pick_up(stream);
  wait_for_the_helpless();
}

void Trial::pick_up(Stream stream) {
  camp_.after_trouble(minute_);
  if (std::ranges::all_of(world_.party, &Creature::up)) return;
  world_.dice.seek(stream.branch(Purpose::aftermath));
  // For a party that does not wait, the hours until they wake are no rest and move no clock.
  camp_.let_the_stable_lie(itinerary_.policy.waits ? nightfall_ : std::min(minute_, nightfall_));
  count_the_living();
}

void Trial::expose(int ailment) {
  camp_.expose(ailment);
  count_the_living();
}

void Trial::count_the_living() { wiped_out_ = std::ranges::none_of(world_.party, &Creature::alive); }

}  // namespace respite::expedition
