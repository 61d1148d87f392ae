#include "engine/combat/trap.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "engine/battle/effects.hpp"
#include "engine/harm/apply.hpp"
#include "engine/harm/d20.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/wound.hpp"

namespace respite {
namespace {

/// One trap on one creature.
class Springing {
 public:
  Springing(World& world, const Strike& trap, Creature& target)
      : world_(world),
        trap_(trap),
        target_(target),
        wound_(target),
        had_(target.conditions),
        was_up_(target.up()) {}

  void play() {
    if (trap_.rolls_to_hit && !hits()) return;
    if (!trap_.damage.roll.empty()) add({&trap_.damage, 1}, critical_);
    add(trap_.extra_damage, critical_);
    for (const Effect& effect : trap_.effects)
      if (is_susceptible(target_, effect) && count_ < verdicts_.size()) judge(effect);
    if (deals_damage_) land(wound_, critical_);
    for (const auto& [effect, margin] : std::span(verdicts_).first(count_))
      if (target_.alive()) follow_through(*effect, margin);
  }

 private:
  static constexpr int kRoundsInAMinute = 10;

  struct Verdict {
    const Effect* effect;
    int margin;  ///< Negative if the effect takes hold.
  };

  [[nodiscard]] std::string_view name() const {
    return trap_.name.empty() ? "a hazard" : std::string_view(trap_.name);
  }

  bool hits() {
    const bool exposed = target_.conditions.has_any(
        kDefenceless | Conditions{Condition::blinded, Condition::restrained, Condition::exposed});
    int face = world_.dice.roll(20);
    if (exposed || trap_.advantage) face = std::max(face, world_.dice.roll(20));
    critical_ = face == 20;
    const bool hit = critical_ || (face > 1 && face + trap_.to_hit >= target_.ac);
    world_.tell(event::TrapAttacked{trap_, target_, face, face + trap_.to_hit, hit});
    return hit;
  }

  void add(std::span<const Damage> damage, bool critical, int halves = 2) {
    deals_damage_ |= !damage.empty();
    for (auto part = damage.begin(); part != damage.end();) {
      // Dice of several sizes are one roll, if they are of one type.
      const DamageType type = part->type;
      std::int64_t rolled = 0;
      for (; part != damage.end() && part->type == type; ++part)
        rolled +=
            world_.dice.roll(part->roll.count * (critical ? 2 : 1), part->roll.sides) + part->roll.bonus;
      wound_.add(static_cast<int>(rolled * halves / 2),
                 type == DamageType::untyped ? trap_.damage.type : type);
    }
  }

  void land(Wound& wound, bool critical) {
    const int total = wound.total();
    world_.tell(event::DamageDealt{target_, total, name()});
    if (total > 0)
      take_damage(world_, target_, {.amount = total, .critical = critical, .types = wound.types()});
  }

  int roll_save(const Effect& effect) {
    const bool poison = std::ranges::count(effect.damage, DamageType::poison, &Damage::type) > 0;
    return save_margin(
        world_, target_, effect.save->ability, effect.save->dc,
        {.conditions = effect.conditions | effect.worsens_to | (poison ? Condition::poisoned : Conditions{}),
         .magical = trap_.magical});
  }

  void judge(const Effect& effect) {
    if (effect.chance < 100 && world_.dice.roll(100) > effect.chance) return;
    int margin = -1;
    if (effect.save) {
      const bool shared = effect.knacks.has(Knack::same_save) && count_ > 0;
      margin = shared ? verdicts_[count_ - 1].margin : roll_save(effect);
    }
    add(effect.damage, critical_ && !effect.save,
        effect.save ? halves_taken(target_, *effect.save, margin >= 0) : 2);
    verdicts_[count_++] = {&effect, margin};
  }

  void drain(const Effect& effect) {
    const int amount = wound_.necrotic() > 0 ? wound_.necrotic() : wound_.total();
    if (effect.knacks.has(Knack::scars_max))
      lose_maximum(world_, target_, event::Lessening::scar, amount, Cause::drained);
    if (effect.knacks.has(Knack::drains_max))
      lose_maximum(world_, target_, event::Lessening::drain, amount, Cause::drained);
  }

  void follow_through(const Effect& effect, int margin) {
    if (margin < 0 || effect.save->half) drain(effect);
    if (effect.knacks.has(Knack::stable_at_zero)) {
      if (!was_up_ || target_.hp > 0) return;
      stabilise(world_, target_);
    } else if (margin >= 0) {
      return;
    }
    apply(world_, effect, target_, {});
    if (effect.knacks.has(Knack::bad_failure) && margin <= -5)
      worsen(effect);
    else
      run_its_course(effect);
  }

  void worsen(const Effect& effect) {
    const Conditions worse = effect.worsens_to - target_.profile->condition_immunities;
    if (worse.empty() || !target_.alive()) return;
    target_.impose(worse,
                   effect.duration.minutes > 0 ? effect.duration.minutes : LastingCondition::kUntilCured);
    world_.tell(event::ConditionsGained{target_, worse});
  }

  /// Round by round, for a minute at the most. Friends see to one who has dropped.
  void run_its_course(const Effect& effect) {
    const Duration& duration = effect.duration;
    const bool saves = duration.endings.has(Ending::save);
    if (effect.ongoing.empty() && !saves) return;
    const int rounds = duration.rounds > 0 ? std::min(duration.rounds, kRoundsInAMinute) : kRoundsInAMinute;
    for (int round = 0; round < rounds && target_.up(); ++round) {
      Wound wound(target_);
      for (const Damage& part : effect.ongoing) wound.add(world_.dice.roll(part.roll), part.type);
      if (!effect.ongoing.empty()) land(wound, false);
      if (!target_.up()) return;
      if (breaks_free(duration) || (saves && roll_save(effect) >= 0)) {
        target_.cure(effect.conditions - had_);
        return world_.tell(event::EffectEnded{target_, trap_.name.empty() ? "The hazard" : name()});
      }
      if (saves && !effect.worsens_to.empty()) return worsen(effect);
    }
  }

  bool breaks_free(const Duration& duration) {
    if (!duration.endings.has(Ending::escape)) return false;
    if (duration.escape_dc == 0) return true;
    const int total = ability_check(world_.dice, target_, target_.profile->escape);
    world_.tell(event::CheckRolled{target_, "escape", total, duration.escape_dc});
    return total >= duration.escape_dc;
  }

  World& world_;
  const Strike& trap_;
  Creature& target_;
  Wound wound_;
  Conditions had_;
  bool was_up_;
  bool critical_ = false;
  bool deals_damage_ = false;
  std::array<Verdict, 32> verdicts_;
  std::size_t count_ = 0;
};

}  // namespace

void spring_on(World& world, const Strike& trap, Creature& target) { Springing(world, trap, target).play(); }

}  // namespace respite
