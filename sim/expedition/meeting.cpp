// A trial's fights and hazards, and what follows them.
#include <algorithm>
#include <numeric>

#include "engine/combat/rescue.hpp"
#include "sim/expedition/hazard.hpp"
#include "sim/expedition/trial.hpp"

namespace respite::expedition {
namespace {

using scenario::Distance;
using scenario::Endings;
using scenario::Opposition;
using scenario::StepEnding;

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

/// Of the latest fight.
Endings escapes_from(World& world, const scenario::Scene& scene) {
  Endings endings = 0;
  for (const Creature& monster : world.monsters()) {
    if (monster.sides_with_party() || !has_escaped(monster)) continue;
    endings |= ended(StepEnding::escaped);
    const auto kind =
        static_cast<std::size_t>(std::ranges::find(scene.foes, monster.true_form) - scene.foes.begin());
    if (kind < std::min(scene.foes.size(), scenario::kMaxKindsTracked)) endings |= scenario::escape_of(kind);
  }
  return endings;
}

}  // namespace

Endings Trial::fight(const Opposition& opposition, const scenario::Scene* scene, Stream stream, int number) {
  const FightResult result = fight(opposition, opposition.surprise, stream, {.number = number}, scene);
  const Endings escapes = scene != nullptr ? escapes_from(world_, *scene) : 0;
  progress().won += result == FightResult::won ? 1 : 0;
  ++strain_.since_short_rest;
  ++strain_.since_long_rest;
  return ended(static_cast<StepEnding>(index_of(result))) | escapes;
}

void Trial::set_the_scene(const scenario::Scene& scene, Encounter& encounter) const {
  if (scene.allies) encounter.allies = scene.allies->groups;
  if (scene.plot.empty()) return;
  encounter.plot = &scene.plot;
  for (std::size_t twist = 0; twist < scene.provisos.size(); ++twist)
    if (!annals_.hold(scene.provisos[twist])) encounter.twists &= ~(TwistMask{1} << twist);
}

FightResult Trial::fight(const Opposition& opposition, scenario::SurpriseOdds surprise, Stream stream,
                         FightPlace place, const scenario::Scene* scene) {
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
  encounter.fights_until_dawn = expectation_.until_dawn;
  encounter.minute = days_ * kMinutesPerDay + minute_;
  if (scene != nullptr) set_the_scene(*scene, encounter);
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
  if (onlooker_ != nullptr) note_meetings(encounter, before, deaths_before);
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
  const auto first = std::ssize(meetings_);
  const auto note = [&](const Profile* kind) {
    meetings_.push_back(
        {kind, static_cast<std::uint32_t>(std::ranges::count(deaths, kind, &Death::killer)),
         static_cast<std::uint32_t>(world_.ledger.drops - before.drops),
         static_cast<float>(world_.ledger.attacks[1].damage - before.attacks[1].damage) / hp});
  };
  for (const FoeGroup& group : encounter.foes) note(group.monster->profile);
  if (encounter.plot == nullptr) return;
  for (const Creature& monster : world_.monsters()) {
    if (!monster.sides_with_party() && std::ranges::count(meetings_.begin() + first, meetings_.end(),
                                                          monster.true_form, &Meeting::monster) == 0)
      note(monster.true_form);
  }
}

Endings Trial::hazard(const scenario::Hazard& hazard, Stream stream) {
  camp_.before_trouble(minute_);
  if (!suffer(world_, hazard, stream.branch(Purpose::hazard))) return ended(StepEnding::avoided);
  pick_up(stream);
  return ended(StepEnding::sprung);
}

void Trial::take_loot(const scenario::Loot& loot, Stream stream) {
  world_.tell(event::PartyDid{event::Step::finds_loot});
  const Stream own = stream.branch(Purpose::care);
  world_.dice.seek(own);
  quartermaster_.share_out(world_, party_.roster(), loot);
  party_.equip(loot.treasure, camp_);
  // It may be what the fallen need, or a counter's rise may have felled someone.
  if (std::ranges::all_of(world_.party, &Creature::up)) return;
  tend_the_dying(world_);
  pick_up(own);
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
