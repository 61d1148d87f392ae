#include "engine/harm/foresight.hpp"

#include <algorithm>

#include "engine/harm/counters.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/triggers.hpp"

namespace respite {
namespace {

/// Whether waiting, or luck, could make it something else.
bool may_change(const Amount& amount) {
  return std::ranges::any_of(amount.steps, [](const Amount::Step& step) {
    return step.operation == Operation::counter || step.operation == Operation::dice ||
           (step.operation == Operation::fact && step.index == index_of(Fact::day));
  });
}

/// Calls `visit` with each effect that may follow, and whether it is sure to.
template <class Visit>
void look_ahead(const Figuring& figuring, const Consequence& consequence, bool sure, const Visit& visit) {
  // What a roll leads to may depend on that roll.
  if (sure && !figuring.holds(consequence.condition)) {
    if (!may_change(consequence.condition)) return;
    sure = false;
  }
  const Test& test = consequence.test;
  const bool pays = test.kind == TestKind::counter;
  const bool brings =
      !pays || count_for(figuring.world, figuring.creature, test.index) >= figuring.whole(test.amount);
  sure = sure && (pays || test.kind == TestKind::none);
  if (brings) {
    visit(consequence.effect, sure);
    for (const Row& row : consequence.table)
      look_ahead(figuring, row.consequence, sure && consequence.has_one_sequel(), visit);
  }
  if (pays && brings) return;
  for (const Consequence& other : consequence.otherwise) look_ahead(figuring, other, sure, visit);
}

template <class Visit>
void look_ahead(const Figuring& figuring, const Visit& visit) {
  const Creature& creature = figuring.creature;
  if (!creature.cues.has_any(figuring.occasion->cues)) return;
  for (const Triggers* const triggers : {&creature.profile->triggers, &creature.rules->triggers}) {
    for (const Trigger& trigger : triggers->list)
      if (answers(trigger, *figuring.occasion)) look_ahead(figuring, trigger.consequence, true, visit);
  }
}

bool eases_a_burden(const Figuring& figuring, const Change& change, int amount) {
  if (is_own_counter(change.counter)) return false;
  const Counter& counter = figuring.creature.rules->counters[change.counter];
  if (!is_burdened_by(figuring.world, figuring.creature, counter)) return false;
  // A counter weighs by being away from where it started.
  const int count = count_for(figuring.world, figuring.creature, change.counter);
  const int next = change.verb == Verb::set ? amount : count + (change.verb == Verb::add ? amount : -amount);
  return (next - count) * std::clamp(figuring.whole(counter.start) - count, -1, 1) > 0;
}

bool mends(const Figuring& figuring, const Change& change) {
  const Creature& creature = figuring.creature;
  const int amount = figuring.whole(change.amount);
  if (change.verb <= Verb::remove) return eases_a_burden(figuring, change, amount);
  if (amount == 0 && !may_change(change.amount)) return false;
  switch (change.verb) {
    case Verb::mend_scars: return creature.scars > 0;
    case Verb::ease_exhaustion: return creature.exhaustion > 0;
    case Verb::recover_dice: return creature.hit_dice.total() < creature.true_form->hit_dice.total();
    case Verb::healing: return creature.missing_hp() > 0 && can_regain_hp(creature);
    case Verb::spend_dice: return wants_hit_die(figuring.world, creature);
    default: return false;
  }
}

}  // namespace

int foresee(const Figuring& figuring, Verb verb) {
  int total = 0;
  look_ahead(figuring, [&](const Effect& effect, bool sure) {
    for (const Change& change : effect.changes)
      if (sure && change.verb == verb) total = std::min(total + figuring.whole(change.amount), kAll);
  });
  return total;
}

EnumSet<Benefit> foresee_withheld(const Figuring& figuring) {
  EnumSet<Benefit> withheld;
  look_ahead(figuring, [&](const Effect& effect, bool sure) {
    if (sure) withheld |= effect.withholds;
  });
  return withheld;
}

bool could_mend(const Figuring& figuring) {
  bool could = false;
  look_ahead(figuring, [&](const Effect& effect, bool /*sure*/) {
    could =
        could ||
        std::ranges::any_of(effect.changes, [&](const Change& change) { return mends(figuring, change); }) ||
        figuring.creature.conditions.has_any(effect.cures) ||
        (figuring.creature.ailments & effect.ends_ailments) != 0 ||
        (effect.knacks.has(Knack::restores) && needs_restoration(figuring.world, figuring.creature));
  });
  return could;
}

}  // namespace respite
