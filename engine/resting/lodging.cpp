#include "engine/resting/lodging.hpp"

#include <algorithm>

#include "engine/resting/ailments.hpp"
#include "engine/resting/helpers.hpp"

namespace respite {
namespace {

constexpr int kKitUsesKept = 3;
constexpr Quality kSkilledTreatment = Quality::modest;

using Comfort = std::uint8_t Comforts::*;

bool drawn_per_character(const CampState& camp) {
  return camp.rules.quality == Whose::character || camp.setting().per_character;
}

bool is_wounded(const Creature& creature) {
  return creature.alive() && (creature.wounded || creature.hp < creature.true_form->hp);
}

Quality at_least(Quality drawn, int comfort) { return rated(std::max(rating(drawn), comfort)); }

void provide(CampState& camp, const Helper& caster) {
  Patients guests;
  const Comforts given = caster.action().comforts;
  for (Creature& creature : camp.world.party) {
    if (!creature.alive()) continue;
    guests.add(creature);
    creature.comforts.food = std::max(creature.comforts.food, given.food);
    creature.comforts.shelter = std::max(creature.comforts.shelter, given.shelter);
  }
  serve(camp.world, caster, guests.all());
  camp.count(RestEvent::comfort_spells);
}

// Casts the best spell that raises the worst rating. One with a costly component is kept for its other uses.
void improve(CampState& camp, Need need, Factor factor, Comfort comfort) {
  if (!camp.needs_met.has(need)) return;
  int worst = rating(Quality::aristocratic);
  for (int member = 0; member < camp.size(); ++member) {
    const Creature& creature = camp.member(member);
    if (!creature.alive()) continue;
    worst = std::min(worst, rating(at_least(camp.campers[member].drawn[factor], creature.comforts.*comfort)));
  }
  Helper best;
  for_each_helper(carers_of(camp), need, [&](const Helper& helper) {
    const int offered = helper.action().comforts.*comfort;
    const bool costly = (helper.remedy->spends & camp.remedies(helper.position).supplies) != 0;
    if (offered <= worst || costly || !helper.ready()) return;
    best = helper;
    worst = offered;
  });
  if (best) provide(camp, best);
}

// What skill alone gives anyone who is wounded.
int skilled_treatment(const World& world) {
  const bool medic = std::ranges::any_of(world.party, [](const Creature& creature) {
    return creature.true_form->proficient_in_medicine && creature.can_act();
  });
  return medic ? rating(kSkilledTreatment) : 0;
}

Ratings own_ratings(const Setting& setting, const Creature& creature, Ratings ratings, int skill) {
  if (setting.party_helps) {
    ratings[Factor::food] = at_least(ratings[Factor::food], creature.comforts.food);
    ratings[Factor::shelter] = at_least(ratings[Factor::shelter], creature.comforts.shelter);
    ratings[Factor::medical] =
        at_least(ratings[Factor::medical], std::max<int>(skill, creature.comforts.medical));
  }
  if (setting.sleep_in_armor && creature.true_form->heavy_armor) {
    ratings[Factor::shelter] = shelter_in_armor(ratings[Factor::shelter]);
  }
  return ratings;
}

void tell_qualities(CampState& camp) {
  const auto night_of = [&](int member, const Creature* who) {
    const Sheet& sheet = camp.sheet(member);
    return event::NightRated{who, sheet.ratings, camp.campers[member].medical_counts, sheet.quality};
  };
  std::optional<event::NightRated> shared;
  bool same = true;
  for (int member = 0; member < camp.size(); ++member) {
    if (!camp.member(member).alive()) continue;
    const event::NightRated night = night_of(member, nullptr);
    if (!shared) shared = night;
    same = same && night.ratings == shared->ratings && night.medical_counts == shared->medical_counts;
  }
  if (shared && same) return camp.world.tell(*shared);
  for (int member = 0; member < camp.size(); ++member)
    if (camp.member(member).alive()) camp.world.tell(night_of(member, &camp.member(member)));
}

int pick_ailment(Dice& dice, const std::vector<Exposure::Risk>& risks) {
  double luck = risks.size() > 1 ? dice.uniform() : 0;
  for (const Exposure::Risk& risk : risks) {
    luck -= risk.share;
    if (luck < 0) return risk.ailment;
  }
  return risks.back().ailment;
}

}  // namespace

const Setting& CampState::setting() const {
  static const Setting kModest;
  return today().setting != nullptr ? *today().setting : kModest;
}

void draw_ratings(CampState& camp) {
  const Day& day = camp.today();
  if (camp.drawn_day == day.number) return;
  const Setting& setting = camp.setting();
  const bool follows = camp.drawn_from == &setting && camp.drawn_day == day.number - 1;
  const bool per_character = drawn_per_character(camp);
  camp.drawn_day = day.number;
  camp.drawn_from = &setting;

  for (int member = 0; member < camp.size(); ++member) {
    Ratings& drawn = camp.campers[member].drawn;
    if (member > 0 && !per_character) {
      drawn = camp.campers.front().drawn;
      continue;
    }
    camp.seek(Purpose::quality, member);
    drawn = setting.draw(camp.world.dice, day.in_stage, follows ? &drawn : nullptr);
  }
}

void improve_lodging(CampState& camp) {
  if (!camp.setting().party_helps) return;
  improve(camp, Need::shelter, Factor::shelter, &Comforts::shelter);
  improve(camp, Need::food, Factor::food, &Comforts::food);
}

bool conjure_refuge(CampState& camp, int minutes) {
  const auto living = std::ranges::count_if(camp.world.party, &Creature::alive);
  const Helper caster = cheapest_helper(carers_of(camp), Need::refuge, [&](const Helper& helper) {
    const Action& spell = helper.action();
    return spell.shelters >= living && (minutes > 0 ? spell.minutes >= minutes : spell.minutes == 0);
  });
  if (caster) provide(camp, caster);
  return static_cast<bool>(caster);
}

bool conjure_food(CampState& camp) {
  const auto fed = [](const Creature& creature) { return !creature.alive() || creature.comforts.food > 0; };
  if (std::ranges::all_of(camp.world.party, fed)) return true;
  const Helper cook = cheapest_helper(carers_of(camp), Need::food, [](const Helper&) { return true; });
  if (cook) provide(camp, cook);
  return static_cast<bool>(cook);
}

void dress_wounds(CampState& camp) {
  if (!camp.setting().party_helps || !camp.needs_met.has(Need::dressing)) return;
  for (int member = 0; member < camp.size(); ++member) {
    Creature& patient = camp.member(member);
    if (!is_wounded(patient)) continue;
    const int so_far =
        rating(at_least(camp.campers[member].drawn[Factor::medical], patient.comforts.medical));
    const Helper medic = cheapest_helper(carers_of(camp), Need::dressing, [&](const Helper& helper) {
      const Action& kit = helper.action();
      return kit.comforts.medical > so_far && helper.user->uses[kit.costs.front().pool] > kKitUsesKept;
    });
    if (medic) serve(camp.world, medic, patient);
  }
}

void rate_rest(CampState& camp) {
  const Setting& setting = camp.setting();
  const int skill = setting.party_helps ? skilled_treatment(camp.world) : 0;
  int wounded = 0;
  int treatment = 0;
  for (int member = 0; member < camp.size(); ++member) {
    Camper& camper = camp.campers[member];
    Ratings& ratings = camp.sheet(member).ratings;
    ratings = own_ratings(setting, camp.member(member), camper.drawn, skill);
    camper.medical_counts = is_wounded(camp.member(member));
    wounded += camper.medical_counts ? 1 : 0;
    treatment += camper.medical_counts ? rating(ratings[Factor::medical]) : 0;
  }

  const bool one_rating = setting.party_helps && !drawn_per_character(camp);
  for (int member = 0; member < camp.size(); ++member) {
    Camper& camper = camp.campers[member];
    Sheet& sheet = camp.sheet(member);
    if (wounded > 0 && camp.rules.wounds == Whose::party) {
      // The party's medical attention is that which its wounded had.
      if (one_rating) sheet.ratings[Factor::medical] = mean_quality(treatment, wounded);
      camper.medical_counts = true;
    }
    sheet.quality = overall(sheet.ratings, camper.medical_counts);
  }
}

void record_night(CampState& camp) {
  for (int member = 0; member < camp.size(); ++member) {
    camp.counts.qualities[camp.sheet(member).quality] += camp.member(member).alive() ? 1 : 0;
  }
  if (camp.world.listener != nullptr) tell_qualities(camp);
}

void risk_exposure(CampState& camp, int member) {
  const Camper& camper = camp.campers[member];
  const Creature& creature = camp.member(member);
  for (const Factor factor : values_of<Factor>) {
    const double chance = camp.exposure.chance[camp.sheet(member).ratings[factor]];
    if (chance == 0 || (factor == Factor::medical && !camper.medical_counts)) continue;
    const std::vector<Exposure::Risk>& risks = camp.exposure.risks[factor];
    if (risks.empty() || !creature.alive() || creature.has(Condition::petrified)) continue;
    camp.seek(Purpose::exposure, member, static_cast<int>(factor));
    if (camp.world.dice.uniform() >= chance) continue;
    camp.world.consulted |= RareSetting::exposure;
    camp.count(RestEvent::exposures);
    expose_to(camp, member, pick_ailment(camp.world.dice, risks));
  }
}

}  // namespace respite
