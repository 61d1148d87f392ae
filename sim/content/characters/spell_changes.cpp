#include "sim/content/characters/spell_changes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/creature/appraisal.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/strike_reader.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Node;
using input::Variables;

constexpr int kLargestChange = 1000;

int amount(const input::Formula& formula, const Variables& variables) {
  return static_cast<int>(
      std::clamp<std::int64_t>(formula.integer(variables), -kLargestChange, kLargestChange));
}

/// Every damage roll of the strike, that of the hit first.
std::vector<Damage*> damage_of(Strike& strike) {
  std::vector<Damage*> parts;
  if (!strike.damage.roll.empty()) parts.push_back(&strike.damage);
  for (Damage& part : strike.extra_damage) parts.push_back(&part);
  for (Effect& effect : strike.effects) {
    for (Damage& part : effect.damage) parts.push_back(&part);
  }
  return parts;
}

bool is_healing(const Effect& effect) { return !effect.healing.empty() && effect.revives_within == 0; }

bool heals(const Action& casting) {
  return !casting.strikes.empty() && std::ranges::any_of(casting.strikes.front().effects, is_healing);
}

bool deals(Action& casting, DamageType type) {
  return std::ranges::any_of(casting.strikes, [&](Strike& strike) {
    return std::ranges::count(damage_of(strike), type, &Damage::type) > 0;
  });
}

bool is_named(const Node& text, std::string_view name) {
  return text.is_text() && input::same_name(text.text(), name);
}

bool concerns(const SpellChange& change, const Node& spell) {
  if (!change.actions.empty()) return false;
  if (!change.school.empty() && !is_named(spell["school"], change.school)) return false;
  return change.spells.empty() ||
         std::ranges::any_of(change.spells, [&](const auto& name) { return is_named(spell["name"], name); });
}

bool concerns(const SpellChange& change, const Action& action) {
  const bool armed = std::ranges::any_of(
      action.strikes, [](const Strike& strike) { return strike.rolls_to_hit && strike.weapon; });
  return std::ranges::any_of(change.actions, [&](const std::string& name) {
    return input::same_name(name, action.name) || (armed && input::same_name(name, "weapons"));
  });
}

/// Its effects join the strikes that are aimed at the same side; with none, it is a strike of its own.
void add_strike(const Strike& more, Action& action) {
  bool joined = false;
  for (Strike& strike : action.strikes) {
    if (is_hostile(strike.aim) != is_hostile(more.aim)) continue;
    std::ranges::copy(more.effects, std::back_inserter(strike.effects));
    joined = true;
  }
  if (!joined) action.strikes.push_back(more);
}

void describe_addition(input::Fields& fields, std::optional<Strike>& adds) {
  Strike strike{.weapon = false};
  fields.optional("name", strike.name, "What the narration calls it.");
  describe_strike(fields, strike, {});
  if (fields.reading() && (strike.effects.empty() || strike.rolls_to_hit || !strike.damage.roll.empty()))
    fields.problem("", "takes only effects; put damage in a list of `effects`");
  for (Effect& effect : strike.effects) effect.label = strike.name;
  adds = std::move(strike);
}

void add_damage(Strike& strike, int bonus) {
  if (const auto parts = damage_of(strike); !parts.empty()) parts.front()->roll.bonus += bonus;
}

/// Of several rays or darts, only the first gains it.
void add_to_one_roll(Action& casting, int bonus) {
  if (bonus == 0) return;
  if (casting.strikes.front().count > 1) {
    Strike rest = casting.strikes.front();
    --rest.count;
    casting.strikes.front().count = 1;
    casting.strikes.insert(casting.strikes.begin() + 1, std::move(rest));
  }
  add_damage(casting.strikes.front(), bonus);
}

void maximise(Roll& roll) { roll = {.bonus = std::min(roll.highest(), kMaxRollBonus)}; }

void change_strike(const SpellChange& change, Strike& strike, const Variables& variables) {
  add_damage(strike, amount(change.damage_per_hit, variables));
  if (change.targets) strike.targets = *change.targets;
  for (Effect& effect : strike.effects) {
    if (is_healing(effect)) effect.healing.bonus += amount(change.healing, variables);
    if (change.maximised) maximise(effect.healing);
    if (change.half_on_save && effect.save) effect.save->half = true;
  }
  strike.half_on_miss |= change.half_on_miss && strike.rolls_to_hit && !strike.damage.roll.empty();
  for (Damage* const part : damage_of(strike)) {
    if (change.maximised) maximise(part->roll);
    part->type = change.deals.value_or(part->type);
  }
}

void change_casting(const SpellChange& change, Action& casting, const Variables& variables) {
  if (change.timing) casting.timing = *change.timing;
  if (change.sustained) casting.concentration = casting.sustained = true;
  if (change.adds) add_strike(*change.adds, casting);
  if (casting.strikes.empty()) return;
  add_to_one_roll(casting, amount(change.damage, variables));
  for (Strike& strike : casting.strikes) change_strike(change, strike, variables);
  if (const int own = amount(change.own_healing, variables); own > 0) {
    casting.strikes.push_back({.name = casting.name,
                               .aim = Aim::self,
                               .weapon = false,
                               .follows = true,
                               .effects = {Effect{.healing = {.bonus = own}}}});
  }
}

void change_later_turn(const SpellChange& change, Action& later) {
  if (change.later_die == 0) return;
  for (Strike& strike : later.strikes)
    for (Damage* const part : damage_of(strike))
      part->roll.sides = static_cast<std::int16_t>(change.later_die);
}

Action variant_of(Action casting, const SpellChange& change, const Profile& profile,
                  const Variables& variables) {
  casting.name = fmt::format("{} ({})", casting.name, change.variant);
  if (change.slotless) casting.costs.clear();
  for (const auto& [pool, uses, place] : change.costs) {
    const int count = std::clamp(amount(uses, variables), 0, kMaxUses);
    casting.costs.push_back({pool_named(profile, pool), static_cast<std::uint8_t>(count)});
  }
  return casting;
}

}  // namespace

void describe(input::Fields& fields, SpellChange& change) {
  change.place = fields.place();
  fields.optional("spells", change.spells, "Only these spells.");
  fields.optional("actions", change.actions, R"(In place of spells: earlier actions by name, or "weapons".)");
  fields.optional("school", change.school, "Only spells of this school.");
  fields.optional("damage_type", change.damage_type, "Only spells that deal this damage.");
  fields.optional("if", change.condition,
                  "A formula, which may also use slot, spell_level, spends_slot and heals.");
  fields.optional("variant", change.variant, "Makes the change a further way to cast the spell.");
  fields.optional("cost", change.costs, "What the variant takes from named pools.");
  fields.optional("damage", change.damage, "Added to one damage roll.");
  fields.optional("damage_per_hit", change.damage_per_hit, "Added to each hit.");
  fields.optional("healing", change.healing, "Added to each target's healing.");
  fields.optional("own_healing", change.own_healing,
                  "Hit points that the caster regains for healing another.");
  fields.optional("maximised", change.maximised, "Dice of damage and healing show their highest face.");
  fields.optional("half_on_save", change.half_on_save, "A successful save still takes half the damage.");
  fields.optional("half_on_miss", change.half_on_miss, "A miss still deals half the damage.");
  fields.optional("sustained", change.sustained, "Kept up like concentration, but damage does not break it.");
  fields.optional("slotless", change.slotless, "The variant takes no slot and no component.");
  fields.optional("later_die", change.later_die, "Sides of the damage dice of what it unlocks.",
                  input::Integer{1, 100});
  fields.optional("deals", change.deals, "The type of all its damage.");
  fields.table("adds", "Further effects, with the keys of a strike.",
               [&](input::Fields& keys) { describe_addition(keys, change.adds); });
  fields.optional("timing", change.timing, "The casting time.");
  fields.optional("targets", change.targets, "How many it is aimed at.", input::Integer{1, kMaxFoes});
  if (fields.has("cost") && !fields.has("variant")) fields.problem("cost", "needs a variant");
  fields.only_if(fields.has("cost"), {"slotless"}, "needs a variant with a cost");
  fields.only_if(!fields.has("actions"), {"spells", "school", "damage_type", "variant", "later_die"},
                 "is for spells, not actions");
}

void change_spell(const SpellChange& change, const Node& spell, Profile& profile, std::size_t first,
                  Variables variables) {
  constexpr std::size_t kMostCastings = 100;
  if (!concerns(change, spell)) return;
  variables.set("spell_level", input::Number{}.parse(spell["level"]));
  const std::size_t end = profile.actions.size();
  if (end - first > kMostCastings)
    throw input::BadInput(fmt::format("a spell may be cast in at most {} ways", kMostCastings));
  for (std::size_t i = first; i < end; ++i) {
    Action& casting = profile.actions[i];
    if (!casting.spell_level) {
      change_later_turn(change, casting);
      continue;
    }
    const auto is_slot = [](Cost cost) { return cost.pool < kFirstFeaturePool; };
    variables.set("spends_slot", std::ranges::any_of(casting.costs, is_slot) ? 1 : 0);
    variables.set("slot", *casting.spell_level);
    variables.set("heals", heals(casting) ? 1 : 0);
    if (change.condition.number(variables) == 0) continue;
    if (change.damage_type && !deals(casting, *change.damage_type)) continue;

    if (change.variant.empty()) {
      change_casting(change, casting, variables);
    } else {
      profile.actions.push_back(variant_of(casting, change, profile, variables));
      change_casting(change, profile.actions.back(), variables);
    }
  }
}

void change_actions(const SpellChange& change, Profile& profile, const Variables& variables) {
  for (Action& action : profile.actions)
    if (concerns(change, action) && change.condition.number(variables) != 0)
      change_casting(change, action, variables);
}

}  // namespace respite::content
