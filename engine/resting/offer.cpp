#include "engine/resting/offer.hpp"

#include <algorithm>

#include "engine/harm/foresight.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/reserves.hpp"
#include "engine/resting/ailments.hpp"

namespace respite {

RestOffer::RestOffer(const CampState& camp, int member, int kind, Quality quality, Dice* dice)
    : rest(camp.rules.rests[kind]),
      camp_(camp),
      member_(member),
      kind_(kind),
      creature_(camp.member(member)),
      gains_(camp.campers[member].rules->gains[kind][quality]),
      dice_(dice),
      withheld_(camp.sheet(member).withheld) {}

RestOffer RestOffer::given(CampState& camp, int member, int kind) {
  return {camp, member, kind, camp.sheet(member).quality, &camp.world.dice};
}

RestOffer RestOffer::expected(const CampState& camp, int member, int kind) {
  return expected(camp, member, kind, {camp.world.surroundings, camp.setting().typical});
}

RestOffer RestOffer::expected(const CampState& camp, int member, int kind, const Prospect& prospect) {
  RestOffer offer(camp, member, kind, prospect.quality, nullptr);
  offer.prospect_ = prospect;
  if (offer.creature_.cues.has(Cue::rest_start))
    offer.withheld_ |= foresee_withheld(offer.figuring(offer.beginning()));
  if (offer.creature_.cues.has(Cue::rest_end) || !offer.gains_.regain_features.is_fixed() ||
      !offer.gains_.regain_slots.is_fixed())
    offer.note_dice_spent(std::min(offer.dice_to_spend(), 1));
  return offer;
}

bool RestOffer::counts() const { return gives(Benefit::all) && can_rest(camp_, member_, kind_); }

int RestOffer::exhaustion() const {
  return creature_.exhaustion > 0 && rests_ease_exhaustion(camp_, member_)
             ? amount(Benefit::exhaustion, gains_.exhaustion)
             : 0;
}

double RestOffer::exact_dice() const {
  return std::clamp<double>(exact(gains_.recover_dice), 0, creature_.true_form->hit_dice.total());
}

int RestOffer::dice_recovered() const {
  if (gains_.recover_dice.is_nothing() || !gives(Benefit::recover_dice)) return 0;
  return std::max(round_amount(exact_dice(), rest.round_dice), as_count(exact(gains_.least_dice)));
}

int RestOffer::temporary_dice() const { return amount(Benefit::recover_dice, gains_.temporary_dice); }

int RestOffer::hit_points() const {
  const EnumSet<Symptom> symptoms = camp_.campers[member_].health.symptoms;
  if (symptoms.has(Symptom::only_magic_heals) ||
      (rest.counts_as == RestRole::long_ && symptoms.has(Symptom::no_rest_hit_points)))
    return 0;
  return amount(Benefit::hit_points, gains_.hit_points);
}

int RestOffer::dice_to_spend() const {
  return !gains_.spend_dice.is_nothing() && would_spend_a_die(camp_, member_)
             ? amount(Benefit::spend_dice, gains_.spend_dice)
             : 0;
}

int RestOffer::uses(int pool) const {
  const bool slot = pool < kFirstFeaturePool;
  const Pool& full = creature_.true_form->pools[pool];
  const int uses = slot ? amount(Benefit::slots, gains_.regain_slots, full.uses)
                        : amount(Benefit::features, gains_.regain_features, full.uses);
  if (uses == 0 || rest.features == FeatureRecovery::all) return uses;
  if (full.recharge != Recharge::long_rest) return uses;
  const double share = exact_dice() / std::max(creature_.true_form->hit_dice.total(), 1);
  return std::min(
      uses, std::max(round_amount(full.uses * share, rest.round_dice), as_count(exact(gains_.least_dice))));
}

int RestOffer::slot_levels() const { return amount(Benefit::slots, gains_.regain_slot_levels); }

bool RestOffer::stirs_features() const {
  return amount(Benefit::features, gains_.regain_features, kMaxCount) > 0;
}

PoolMask RestOffer::pools_refilled() const {
  if (rest.counts_as == RestRole::none) return 0;
  const Remedies& remedies = camp_.remedies(member_);
  const bool everything = rest.counts_as == RestRole::long_ && rest.features == FeatureRecovery::all;
  PoolMask pools = remedies.short_rest_pools | (everything ? remedies.long_rest_pools : 0);
  if (withheld_.empty() && gains_.regain_slots.number == kAll && gains_.regain_features.number == kAll)
    return pools;
  for_each_bit(pools, [&](int pool) {
    if (uses(pool) < creature_.true_form->pools[pool].uses) pools &= ~(PoolMask{1} << pool);
  });
  return pools;
}

bool RestOffer::triggers_could_mend() const {
  if (!creature_.cues.has_any({Cue::rest_start, Cue::rest_end})) return false;
  return could_mend(figuring(beginning())) || could_mend(figuring(ending()));
}

int RestOffer::triggered_healing() const {
  if (!creature_.cues.has_any({Cue::rest_start, Cue::rest_end})) return 0;
  return foresee(figuring(beginning()), Verb::healing) + foresee(figuring(ending()), Verb::healing);
}

bool can_rest(const CampState& camp, int member, int kind) {
  const Creature& creature = camp.member(member);
  const Camper& camper = camp.campers[member];
  return creature.alive() && !creature.has(Condition::petrified) &&
         (creature.hp > 0 || !camp.rules.rests[kind].needs_hit_points) &&
         (camper.used_rests >> kind & 1U) == 0 && !camper.health.symptoms.has(Symptom::no_rest);
}

bool would_spend_a_die(const CampState& camp, int member) {
  const Creature& creature = camp.member(member);
  return creature.up() && creature.missing_hp() > 0 && !creature.has(Condition::unhealable) &&
         !camp.campers[member].health.symptoms.has(Symptom::only_magic_heals) &&
         wants_hit_die(camp.world, creature);
}

}  // namespace respite
