#include "engine/resting/ailments.hpp"

#include <algorithm>
#include <limits>

#include "engine/harm/apply.hpp"
#include "engine/harm/d20.hpp"

namespace respite {
namespace {

constexpr EnumSet<Symptom> kAgainstHealing{Symptom::no_rest_hit_points, Symptom::only_magic_heals};

// Each ailment has sections of the day's stream to itself, so that having one shifts no other's dice.
RESPITE_NAMED_ENUM(Juncture, taking_hold, onset, day, long_rest)

void seek(CampState& camp, int member, int ailment, Juncture juncture) {
  camp.seek(Purpose::ailment, member,
            ailment * static_cast<int>(count_of<Juncture>) + static_cast<int>(juncture));
}

constexpr AilmentMask bit(int ailment) { return AilmentMask{1} << ailment; }

void update_symptoms(CampState& camp, int member) {
  Creature& creature = camp.member(member);
  AilmentState& health = camp.campers[member].health;
  creature.ailing = {};
  health.symptoms = {};
  for_each_bit(health.showing, [&](int index) {
    const Ailment& ailment = camp.ailments[index];
    const bool relieved = (health.relieved & bit(index)) != 0;
    creature.ailing |= relieved ? ailment.conditions - Condition::unhealable : ailment.conditions;
    health.symptoms |= relieved ? ailment.symptoms - kAgainstHealing : ailment.symptoms;
  });
  creature.ailing -= creature.true_form->condition_immunities;
  creature.refresh();
}

void take_toll(World& world, Creature& creature, const Ailment& ailment, const Effect& toll) {
  apply(world, toll, creature, {.name = ailment.name, .occasion = {.cause = Cause::ailment}});
}

bool withers(const Effect& toll) { return std::ranges::count(toll.changes, Verb::wither, &Change::verb) > 0; }

void show_symptoms(CampState& camp, int member, int index) {
  const Ailment& ailment = camp.ailments[index];
  Creature& creature = camp.member(member);
  camp.world.tell(event::AilmentMoved{creature, ailment.name, event::Phase::shows});
  if (ailment.ends == AilmentEnd::at_once) {
    creature.ailments &= ~bit(index);
    camp.campers[member].health.caught &= ~bit(index);
  } else {
    camp.campers[member].health.showing |= bit(index);
    update_symptoms(camp, member);
  }
  take_toll(camp.world, creature, ailment, ailment.onset);
}

bool immune(const Creature& creature, const Ailment& ailment) {
  const Conditions condition = condition_of(ailment);
  return creature.true_form->condition_immunities.has_any(condition) ||
         (creature.has(Condition::feasted) && condition.has(Condition::poisoned));
}

void catch_ailment(CampState& camp, int member, int index) {
  const Ailment& ailment = camp.ailments[index];
  Creature& creature = camp.member(member);
  creature.ailments |= bit(index);
  camp.campers[member].health.caught |= bit(index);
  if (ailment.kind != AilmentKind::hardship) camp.count(RestEvent::ailments_caught);

  int nights = ailment.incubation.empty() ? 0 : camp.world.dice.roll(ailment.incubation);
  if (ailment.constitution_delays) nights = std::max(1, nights + constitution_modifier(creature));
  if (nights <= 0) return show_symptoms(camp, member, index);
  camp.nights_to_onset[member][index] =
      static_cast<std::int16_t>(std::min<int>(nights, std::numeric_limits<std::int16_t>::max()));
  camp.world.tell(event::AilmentMoved{creature, ailment.name, event::Phase::incubates, nights});
}

bool resists(CampState& camp, int member, const Ailment& ailment, int dc, bool advantage = false) {
  if (dc == 0) return false;
  camp.world.tell(event::AilmentMoved{camp.member(member), ailment.name, event::Phase::threatens});
  return saving_throw(camp.world, camp.member(member), Ability::constitution, dc,
                      {.conditions = condition_of(ailment), .advantage = advantage, .trifling = true});
}

void run_ailment(CampState& camp, int member, int index) {
  const Ailment& ailment = camp.ailments[index];
  Creature& creature = camp.member(member);
  AilmentMask& advantage = camp.campers[member].health.advantage;
  const bool saved = resists(camp, member, ailment, ailment.dc, (advantage & bit(index)) != 0);
  advantage &= ~bit(index);
  take_toll(camp.world, creature, ailment, saved ? ailment.success : ailment.failure);
  const bool over = ailment.ends == AilmentEnd::save ||
                    (ailment.ends == AilmentEnd::no_exhaustion && creature.exhaustion == 0);
  if (saved && over) end_ailment(camp, member, index);
}

template <class Test>
std::optional<int> first_ailment(const CampState& camp, AilmentMask among, const Test& test) {
  for (; among != 0; among &= among - 1) {
    if (const int index = std::countr_zero(among); test(camp.ailments[index])) return index;
  }
  return {};
}

}  // namespace

Conditions condition_of(const Ailment& ailment) {
  switch (ailment.kind) {
    case AilmentKind::disease: return Condition::diseased;
    case AilmentKind::poison: return Condition::poisoned;
    case AilmentKind::curse: return Condition::cursed;
    case AilmentKind::hardship: break;
  }
  return {};
}

void take_hold(CampState& camp, int member) {
  Creature& creature = camp.member(member);
  for_each_bit(camp.campers[member].health.caught & ~creature.ailments,
               [&](int index) { end_ailment(camp, member, index); });
  for_each_bit(creature.ailments & ~camp.campers[member].health.caught, [&](int index) {
    if (!creature.alive() || immune(creature, camp.ailments[index])) {
      creature.ailments &= ~bit(index);
      return;
    }
    seek(camp, member, index, Juncture::taking_hold);
    catch_ailment(camp, member, index);
  });
}

void expose_to(CampState& camp, int member, int ailment, int earlier) {
  const Ailment& threat = camp.ailments[ailment];
  const Creature& creature = camp.member(member);
  AilmentState& health = camp.campers[member].health;
  if (immune(creature, threat)) return;
  health.exposed_today |= bit(ailment);
  if ((health.caught & bit(ailment)) != 0) return;
  const int dc = threat.catch_dc == 0 ? 0 : threat.catch_dc + earlier * threat.catch_dc_step;
  if (!resists(camp, member, threat, dc)) catch_ailment(camp, member, ailment);
}

void run_ailments(CampState& camp, int member, Interval interval) {
  for_each_bit(camp.campers[member].health.showing, [&](int index) {
    if (camp.ailments[index].every != interval || !camp.member(member).alive()) return;
    seek(camp, member, index, interval == Interval::day ? Juncture::day : Juncture::long_rest);
    run_ailment(camp, member, index);
  });
}

void end_hardships(CampState& camp, int member) {
  const AilmentState& health = camp.campers[member].health;
  for_each_bit(health.caught & ~health.exposed_today, [&](int index) {
    if (camp.ailments[index].ends == AilmentEnd::relief) end_ailment(camp, member, index);
  });
}

void incubate(CampState& camp, int member) {
  const AilmentState& health = camp.campers[member].health;
  for_each_bit(health.caught & ~health.showing, [&](int index) {
    if (!camp.member(member).alive() || --camp.nights_to_onset[member][index] > 0) return;
    seek(camp, member, index, Juncture::onset);
    show_symptoms(camp, member, index);
  });
}

void end_ailment(CampState& camp, int member, int ailment) {
  Creature& creature = camp.member(member);
  AilmentState& health = camp.campers[member].health;
  for (AilmentMask* const mask :
       {&creature.ailments, &health.caught, &health.showing, &health.advantage, &health.relieved}) {
    *mask &= ~bit(ailment);
  }
  camp.world.tell(event::AilmentMoved{creature, camp.ailments[ailment].name, event::Phase::ends});

  // Lost maximum is one sum, so it comes back with the last ailment that takes any.
  const auto takes_maximum = [](const Ailment& other) {
    return withers(other.onset) || withers(other.failure) || withers(other.success);
  };
  if (!first_ailment(camp, health.showing, takes_maximum)) {
    if (camp.rules.drains == DrainEnd::lasting) creature.scars += creature.withered;
    creature.withered = 0;
  }
  update_symptoms(camp, member);
}

void relieve(CampState& camp, int member, int ailment) {
  camp.campers[member].health.relieved |= bit(ailment);
  camp.world.tell(
      event::AilmentMoved{camp.member(member), camp.ailments[ailment].name, event::Phase::is_relieved});
  update_symptoms(camp, member);
}

std::optional<int> ailment_to_resist(const CampState& camp, int member) {
  const AilmentState& health = camp.campers[member].health;
  return first_ailment(camp, health.showing & ~health.advantage, [](const Ailment& ailment) {
    return ailment.dc > 0 && (ailment.kind == AilmentKind::disease || ailment.kind == AilmentKind::poison);
  });
}

std::optional<int> ailment_against_healing(const CampState& camp, int member) {
  const AilmentState& health = camp.campers[member].health;
  return first_ailment(camp, health.showing & ~health.relieved, [](const Ailment& ailment) {
    return ailment.conditions.has(Condition::unhealable) || ailment.symptoms.has(Symptom::only_magic_heals);
  });
}

bool rests_ease_exhaustion(const CampState& camp, int member) {
  const AilmentState& health = camp.campers[member].health;
  // A rest eases exhaustion only with food and drink, so going without tells before hunger itself shows.
  return !health.symptoms.has_any({Symptom::own_exhaustion, Symptom::fixed_exhaustion}) &&
         !first_ailment(camp, health.caught, [](const Ailment& ailment) { return ailment.food_averts; });
}

int exhaustion_beyond_points(const CampState& camp, int member) {
  const AilmentState& health = camp.campers[member].health;
  if (health.symptoms.has(Symptom::fixed_exhaustion)) return kAll;
  int levels = 0;
  for_each_bit(health.showing, [&](int index) {
    const Ailment& ailment = camp.ailments[index];
    if (ailment.symptoms.has(Symptom::own_exhaustion)) levels += ailment.own_exhaustion;
  });
  return levels;
}

}  // namespace respite
