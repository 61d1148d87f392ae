#include "engine/harm/d20.hpp"

#include "engine/harm/triggers.hpp"

namespace respite {
namespace {

constexpr int kAutomaticFailure = -1000;

bool has_advantage(const Creature& saver, Ability ability, const Peril& peril) {
  const Profile& profile = *saver.profile;
  if (peril.advantage || profile.advantage_on.has(ability) ||
      profile.advantage_against.has_any(peril.conditions))
    return true;
  if (peril.magical && (saver.has(Trait::magic_resistance) || profile.advantage_on_magic.has(ability)))
    return true;
  constexpr EnumMap<Ability, Conditions> kHelps = [] {
    EnumMap<Ability, Conditions> helps;
    helps.values.fill(Condition::resolute);
    helps[Ability::strength] |= Condition::raging;
    helps[Ability::dexterity] |= {Condition::hasted, Condition::dodging};
    helps[Ability::wisdom] |= {Condition::hopeful, Condition::feasted};
    return helps;
  }();
  return saver.conditions.has_any(kHelps[ability]);
}

int roll_save(World& world, Creature& saver, Ability ability, int dc, const Peril& peril, Retry retry = {}) {
  const bool bodily = ability == Ability::strength || ability == Ability::dexterity;
  if (bodily && saver.conditions.has_any(kDefenceless)) {
    world.tell(event::SaveImpossible{saver, ability});
    return kAutomaticFailure;
  }
  const Edge edge{.advantage = has_advantage(saver, ability, peril),
                  .disadvantage = saver.has(Condition::faltering) ||
                                  (ability == Ability::strength && saver.has(Condition::weakened)) ||
                                  (ability == Ability::dexterity && saver.has(Condition::restrained))};
  const int face = retry.twenty ? 20 : roll_d20(world.dice, saver, edge);
  int total = face + retry.bonus + saver.profile->saves[ability] + attack_or_save_bonus(world.dice, saver) +
              aura_bonus(world, saver);
  if (saver.has(Condition::bonded)) ++total;
  if (saver.has(Condition::sapped)) total -= saver.sapped(ability);
  if (saver.fight.inspiration != 0) total += inspiration_for(world, saver, dc - total);
  if (saver.has(Trait::own_luck) && !peril.trifling) total += luck_for(world, saver, dc - total);
  announce(world, saver, event::SaveRolled{saver, ability, dc, face, total});
  return total - dc;
}

}  // namespace

int roll_d20_again(Dice& dice, const Creature& roller, Edge edge, int face) {
  const bool two_dice = edge.advantage != edge.disadvantage;
  const int other = two_dice ? dice.roll(20) : face;
  int low = std::min(face, other);
  const int high = std::max(face, other);
  // Luck rolls only one of two dice again.
  if (roller.has(Trait::lucky) && low == 1) low = dice.roll(20);
  if (!two_dice) return low;
  return edge.advantage ? std::max(low, high) : std::min(low, high);
}

int inspiration_for(World& world, Creature& roller, int shortfall) {
  const int sides = roller.fight.inspiration;
  if (shortfall <= 0 || shortfall > sides) return 0;
  roller.fight.inspiration = 0;
  const int face = world.dice.roll(sides);
  world.tell(event::Inspired{roller, face});
  return face;
}

bool rolls_again(World& world, Creature& roller) {
  if (!roller.use(Trait::heroic_inspiration)) return false;
  world.tell(event::Did{roller, event::Deed::uses_heroic_inspiration});
  return true;
}

bool uses_trait(World& world, Creature& roller, Trait trait) {
  if (!roller.use(trait)) return false;
  world.tell(event::Used{roller, roller.true_form->pools[roller.true_form->trait_pools[trait]].name});
  return true;
}

int luck_for(World& world, Creature& roller, int shortfall) {
  if (!roller.has(Trait::own_luck)) return 0;
  const int sides = roller.amount(Trait::own_luck);
  return shortfall > 0 && shortfall <= sides && uses_trait(world, roller, Trait::own_luck)
             ? world.dice.roll(sides)
             : 0;
}

int aura_bonus(const World& world, const Creature& saver) {
  int best = 0;
  for (const Creature& ally : world.aura_bearers(saver))
    if (ally.has(Trait::aura_of_protection) && ally.allegiance == saver.allegiance && ally.up() &&
        !ally.fight.gone && ally.profile->rank == saver.true_form->rank)
      best = std::max(best, ally.amount(Trait::aura_of_protection));
  return best;
}

int save_margin(World& world, Creature& saver, Ability ability, int dc, Peril peril) {
  int margin = roll_save(world, saver, ability, dc, peril);
  if (!saver.profile->traits.has_any(kSecondChances) || margin >= 0 || peril.trifling) return margin;
  // Inspiration is kept for a death save, or one that would take the saver out of the fight.
  const bool dire = saver.bloodied() || peril.conditions.has_any(kIncapacitating | Condition::dominated);
  if (margin != kAutomaticFailure && dire && rolls_again(world, saver))
    margin = roll_save(world, saver, ability, dc, peril);
  if (margin < 0 && margin != kAutomaticFailure && uses_trait(world, saver, Trait::indomitable))
    margin = roll_save(world, saver, ability, dc, peril, {.bonus = saver.amount(Trait::indomitable)});
  if (margin < 0 && margin != kAutomaticFailure && dire && 20 + saver.profile->saves[ability] >= dc &&
      uses_trait(world, saver, Trait::natural_twenty))
    margin = roll_save(world, saver, ability, dc, peril, {.twenty = true});
  if (margin < 0 && saver.use(Trait::legendary_resistance)) {
    world.tell(event::Did{saver, event::Deed::uses_legendary_resistance});
    return 0;
  }
  return margin;
}

}  // namespace respite
