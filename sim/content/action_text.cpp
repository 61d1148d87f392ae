#include <algorithm>

#include <fmt/core.h>

#include "engine/creature/appraisal.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/show.hpp"
#include "sim/content/wording.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

std::string roll_text(Roll roll) { return roll.empty() ? "" : to_string(roll); }
std::string signed_text(int number) { return number == 0 ? "" : fmt::format("{:+}", number); }
std::string count_text(int number) { return number == 0 ? "" : std::to_string(number); }

std::string damage_text(const Damage& damage) {
  if (damage.roll.empty()) return "";
  std::string type = damage.type == DamageType::untyped ? "damage" : words(damage.type);
  // It is the magical weapons that are worth a word.
  if (constexpr std::string_view kPlain = "nonmagical "; type.starts_with(kPlain))
    type.erase(0, kPlain.size());
  return to_string(damage.roll) + ' ' + type;
}

std::string damage_text(const std::vector<Damage>& parts) {
  Listing sum(" plus ");
  for (const Damage& part : parts) sum.add(damage_text(part));
  return sum.text();
}

std::string limits_text(const Effect& effect) {
  const Susceptible& whom = effect.susceptible;
  const Susceptible anyone;
  Listing limits;
  limits.add("only", words(whom.only, " or "));
  limits.add("not", words(whom.never, " or "));
  limits.add("if", words(whom.with, " or "));
  limits.add("unless it cannot be", words(whom.unless_immune, " or "));
  limits.add_if(whom.approaching, "if it is approaching on foot");
  limits.add_if(whom.in_metal, "if in metal armor");
  limits.add_if(whom.up_to_size != anyone.up_to_size, words(whom.up_to_size) + " or smaller");
  limits.add_if(whom.up_to_challenge != anyone.up_to_challenge,
                "up to challenge " + challenge_text(whom.up_to_challenge));
  limits.add_if(whom.up_to_hp != anyone.up_to_hp, fmt::format("up to {} hp", whom.up_to_hp));
  limits.add_if(whom.over_hp != anyone.over_hp, fmt::format("over {} hp", whom.over_hp));
  limits.add_if(!whom.hp_pool.empty(), to_string(whom.hp_pool) + " hp of targets");
  limits.add_if(effect.chance != 100, fmt::format("{}% of the time", effect.chance));
  return limits.text().empty() ? "" : '(' + limits.text() + ')';
}

std::string_view ending_text(Ending ending) {
  switch (ending) {
    case Ending::save: return "it saves";
    case Ending::damage: return "it is hurt";
    case Ending::save_on_damage: return "it saves when hurt";
    case Ending::source_falls: return "the user falls";
    case Ending::source_turn: return "the user's next turn";
    case Ending::target_falls: return "it falls";
    case Ending::target_turn: return "its turn ends";
    case Ending::attacks: return "it attacks";
    case Ending::attacked: return "it is attacked";
    case Ending::long_rest: return "a long rest";
    case Ending::cure: return "cured";
    default: return name_of(ending);
  }
}

std::string knack_text(Knack knack) {
  switch (knack) {
    case Knack::drains_max: return "the maximum falls by the damage until a long rest";
    case Knack::scars_max: return "the maximum falls by the damage, as by dying";
    case Knack::feeds: return "the user regains as much";
    case Knack::feeds_half: return "the user regains half as much";
    case Knack::kills: return "dies";
    case Knack::drops: return "drops to 0 hp";
    case Knack::kills_at_zero: return "dies if left at 0 hp";
    case Knack::stable_at_zero: return "only if this drops it, and then it is stable";
    case Knack::once: return "immune once it saves";
    case Knack::once_for_all: return "to all of this kind";
    case Knack::same_save: return "by the same save";
    case Knack::on_miss: return "on a miss only";
    case Knack::ally_frees: return "an ally can free it";
    case Knack::tires_after: return "the exhaustion when it ends";
    case Knack::bad_failure: return "worsening at once on a failure by 5";
    case Knack::keeps_saving: return "and saving still";
    case Knack::reels: return "reels the target in";
    case Knack::occupies: return "the user does nothing else meanwhile";
    case Knack::saves_later: return "with no first save";
    case Knack::encloses: return "behind a wall";
    case Knack::dispels: return "ends the spells on a creature of either side";
    case Knack::escapes: return "gets out of a hold or a melee";
    case Knack::rests: return "with the benefits of a short rest";
    case Knack::shares_healing: return "shared among them";
    case Knack::heals_from_pool: return "heals a hit point for each use";
    case Knack::heals_to_half: return "up to half the maximum";
    case Knack::restores: return "ends petrification, a loss of maximum or ability, or a level of exhaustion";
    case Knack::cures_one: return "one of them only";
    default: return words(knack);
  }
}

std::string duration_text(const Duration& duration) {
  Listing endings(" or ");
  for (const Ending ending : values_of<Ending>) {
    if (!duration.endings.has(ending)) continue;
    endings.add(ending == Ending::escape ? fmt::format("it escapes (DC {})", duration.escape_dc)
                                         : std::string(ending_text(ending)));
  }
  Listing text(" ");
  text.add_if(duration.rounds > 0,
              fmt::format("for {} round{}", duration.rounds, duration.rounds == 1 ? "" : "s"));
  text.add_if(duration.minutes > 0, "for " + input::duration_text(duration.minutes));
  text.add("until", endings.text());
  return text.text();
}

std::string lingering_text(const Effect& effect) {
  Listing parts;
  parts.add(words(effect.conditions));
  parts.add("worsening to", words(effect.worsens_to));
  parts.add("AC", signed_text(effect.ac));
  parts.add("melee damage", signed_text(effect.weapon_damage));
  parts.add("melee attacks", signed_text(effect.weapon_to_hit));
  parts.add("resists", damage_types_text(effect.resistances));
  parts.add("never", words(effect.immunities));
  constexpr EnumMap<Tick, const char*> kTicks{
      {"each turn", "as each turn ends", "on each of the user's turns"}};
  parts.add(kTicks[effect.ongoing_at], damage_text(effect.ongoing));
  if (effect.form != nullptr) parts.add("takes the shape of", effect.form->name);
  parts.add("summons", bands_text(effect.summons));
  Listing text(" ");
  text.add(parts.text());
  text.add(duration_text(effect.duration));
  return text.text();
}

std::string effect_text(const Effect& effect, std::span<const std::string> ailments) {
  Listing parts;
  parts.add(damage_text(effect.damage));
  parts.add("exhaustion", signed_text(effect.exhaustion));
  parts.add_if(effect.push > 0, fmt::format("pushed {} ft", effect.push));
  parts.add("forgoing dice:", count_text(effect.forgoes));
  parts.add(fmt::format("{} falls by", words(effect.drained_ability)), roll_text(effect.ability_drain));
  if (effect.ailment) parts.add(*effect.ailment < ailments.size() ? ailments[*effect.ailment] : "an ailment");
  if (effect.revives_within > 0) parts.add("revives within", input::duration_text(effect.revives_within));
  parts.add("penalty", count_text(effect.ordeal));
  parts.add("heals", roll_text(effect.healing));
  parts.add("temporary hp", roll_text(effect.temp_hp));
  parts.add("maximum rises by", roll_text(effect.max_bonus));
  parts.add("cures", words(effect.cures));
  parts.add_if(effect.inspiration > 0, fmt::format("inspiration d{}", effect.inspiration));
  parts.add(lingering_text(effect));
  for (const Knack knack : values_of<Knack>) parts.add_if(effect.knacks.has(knack), knack_text(knack));

  Listing text(" ");
  text.add_if(!effect.label.empty(), input::fold(effect.label) + ':');
  text.add(limits_text(effect));
  if (const auto& save = effect.save) {
    text.add(fmt::format("DC {} {} save{}", save->dc, abbreviation(save->ability),
                         save->half ? " for half:" : " or"));
  }
  text.add(parts.text());
  return text.text();
}

std::string targets_text(const Strike& strike) {
  const std::string most = strike.targets >= kMaxPartySize ? "all" : fmt::format("up to {}", strike.targets);
  switch (strike.aim) {
    case Aim::self: return "self";
    case Aim::area: return most + " in an area";
    case Aim::engaged: return most + " in the front rank";
    case Aim::ally: return strike.targets == 1 ? "an ally" : most + " allies";
    default: return strike.targets == 1 ? "" : most + " foes";
  }
}

std::string strike_text(const Strike& strike, const Action& action, std::span<const std::string> ailments) {
  Listing parts;
  Listing title(" ");
  title.add_if(strike.count > 1, fmt::format("{} x", strike.count));
  title.add_if(strike.name != action.name, input::fold(strike.name));
  if (strike.rolls_to_hit) {
    title.add_if(strike.magical && strike.weapon, "magical");
    title.add(fmt::format("{} {:+}", words(strike.reach), strike.to_hit));
    title.add_if(strike.advantage, "with advantage");
  }
  parts.add(title.text());
  parts.add(targets_text(strike));
  parts.add_if(strike.reach == Reach::ranged && is_hostile(strike.aim), fmt::format("{} ft", strike.range));
  parts.add_if(strike.follows, is_hostile(strike.aim) ? "after a hit" : "after helping another");
  parts.add("unless the target is", words(strike.unless, " or "));
  parts.add("if the target is", words(strike.needs, " or "));
  std::vector<Damage> damage = strike.extra_damage;
  damage.insert(damage.begin(), strike.damage);
  parts.add(damage_text(damage));
  parts.add_if(strike.half_on_miss, "half on a miss");
  parts.add_if(strike.cleave.has_value(), "cleave");
  parts.add_if(strike.once_a_turn, "nick");
  for (const Effect& effect : strike.effects) parts.add(effect_text(effect, ailments));
  return parts.text();
}

std::string cost_text(Cost cost, const Action& action, const Pool& pool) {
  if (cost.pool < kFirstFeaturePool) return fmt::format("level {} slot", cost.pool);
  if (cost.uses == 0) return "while " + input::fold(pool.name);
  if (input::same_name(pool.name, action.name)) return uses_text(pool);
  return fmt::format("{} of {}", cost.uses, input::fold(pool.name));
}

}  // namespace

std::string bands_text(const std::vector<Band>& bands) {
  Listing all(" and ");
  for (const auto& [monster, count] : bands)
    all.add(fmt::format("{} x {}", count, input::fold(monster->name)));
  return all.text();
}

std::string action_text(const Action& action, const Profile& owner, std::span<const std::string> ailments) {
  Listing terms;
  terms.add_if(action.timing != Timing::action, words(action.timing));
  terms.add_if(action.timing == Timing::legendary, fmt::format("costs {}", action.legendary_cost));
  terms.add_if(action.spell_level == 0, "cantrip");
  for (const Cost cost : action.costs) terms.add(cost_text(cost, action, owner.pools.at(cost.pool)));
  terms.add_if(action.concentration, action.sustained ? "sustained" : "concentration");
  if (action.minutes > 0) terms.add(input::duration_text(action.minutes));
  terms.add_if(action.subtle, "subtle");
  terms.add_if(action.unprepared, "prepared at need");
  terms.add(words(action.when));

  Listing deeds("; ");
  deeds.add("guards by", roll_text(action.guard));
  for (const Strike& strike : action.strikes) deeds.add(strike_text(strike, action, ailments));
  deeds.add_if(action.leads_on, "then one follow-up");
  deeds.add("food rated", count_text(action.comforts.food));
  deeds.add("shelter rated", count_text(action.comforts.shelter));
  deeds.add("medical attention rated", count_text(action.comforts.medical));
  deeds.add("keeps from ambush", count_text(action.shelters));
  deeds.add_if(action.unlocks != 0, "opens further actions");

  std::string text = action.name;
  if (!terms.text().empty()) text += " (" + terms.text() + ')';
  return deeds.text().empty() ? text : text + ": " + deeds.text();
}

}  // namespace respite::content
