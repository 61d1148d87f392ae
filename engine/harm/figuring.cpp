#include "engine/harm/figuring.hpp"

#include <array>

namespace respite {
namespace {

int rating_for(const Figuring& about, std::optional<Factor> factor) {
  if (about.prospect != nullptr) return rating(about.prospect->quality);
  if (!about.creature.is_character()) return rating(Quality::modest);
  const Sheet& sheet = about.world.sheet_of(about.creature);
  return rating(factor ? sheet.ratings[*factor] : sheet.quality);
}

int look_up(const Figuring& about, Fact fact) {
  const Creature& creature = about.creature;
  const Surroundings& place =
      about.prospect != nullptr ? about.prospect->surroundings : about.world.surroundings;
  switch (fact) {
    using enum Fact;
    case hp: return creature.hp;
    case maximum: return creature.max_hp;
    case missing_hp: return creature.missing_hp();
    case temp_hp: return creature.temp_hp;
    case scars: return creature.scars;
    case exhaustion: return creature.exhaustion;
    case dice_left: return creature.hit_dice.total() + creature.temp_hit_dice;
    case slots_left: return slot_levels(creature);
    case failures: return creature.failures;
    case successes: return creature.successes;
    case drops: return creature.record.drops;
    case in_fight: return creature.in_fight() ? 1 : 0;
    case party_size: return static_cast<int>(about.world.party.size());
    case day: return place.day + 1;
    case haven: return place.haven ? 1 : 0;
    case downtime: return place.downtime ? 1 : 0;
    case quality: return rating_for(about, std::nullopt);
    case food: return rating_for(about, Factor::food);
    case shelter: return rating_for(about, Factor::shelter);
    case medical: return rating_for(about, Factor::medical);
  }
  return 0;
}

double roll(Dice* dice, double count, double sides) {
  const Roll within{static_cast<std::int16_t>(std::clamp<double>(round_down(count), 0, kMaxDiceInRoll)),
                    static_cast<std::int16_t>(std::clamp<double>(round_down(sides), 1, kMaxSides))};
  return dice != nullptr ? static_cast<double>(dice->roll(within)) : within.mean();
}

double take_step(const Figuring& about, const Amount::Step& step, const double* operands) {
  switch (step.operation) {
    case Operation::number: return step.number;
    case Operation::fact: return look_up(about, static_cast<Fact>(step.index));
    case Operation::condition: return about.creature.has(static_cast<Condition>(step.index)) ? 1 : 0;
    case Operation::detail: return about.occasion != nullptr ? about.occasion->details.values[step.index] : 0;
    case Operation::damage_type: {
      const auto type = static_cast<DamageType>(step.index);
      return about.occasion->types.has_any({type, nonmagical(type)}) ? 1 : 0;
    }
    case Operation::counter: return count_for(about.world, about.creature, step.index);
    case Operation::dice: return roll(about.dice, operands[0], operands[1]);
    default: return calculate(step.operation, operands);
  }
}

}  // namespace

double Figuring::run(const Amount& amount) const {
  // So large that no rule can tell, and small enough that the next step stays finite.
  constexpr double kLargest = 1e15;
  std::array<double, Amount::kMaxSteps> stack;
  stack.front() = 0;
  double* top = stack.data();
  for (const Amount::Step& step : amount.steps) {
    top -= operands_of(step.operation);
    *top = std::clamp(take_step(*this, step, top), -kLargest, kLargest);
    ++top;
  }
  return stack.front();
}

int count_for(const World& world, const Creature& member, std::size_t counter) {
  if (counter >= kFirstPoolCounter) return member.uses[counter - kFirstPoolCounter];
  if (is_own_counter(counter)) return member.own_counts[member.place_of_own(counter)];
  return member.rules->counters[counter].of_party ? world.party_counts[counter]
                                                  : world.sheet_of(member).counts[counter];
}

int slot_levels(const Creature& creature) {
  int levels = 0;
  for (int level = 1; level <= kMaxSpellLevel; ++level) levels += level * creature.uses[level];
  return levels;
}

}  // namespace respite
