#include "sim/rules/amounts.hpp"

#include <fmt/core.h>

#include "engine/harm/occasion.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/trigger_reader.hpp"
#include "sim/rules/counter_reader.hpp"

namespace respite::rules {
namespace {

using content::Scope;

RestGains gains_of(const RestAmounts& amounts, Quality quality, Scope& scope) {
  scope.fixed.set("quality", rating(quality));
  const auto bound = [&](const AmountByQuality& amount) { return scope.bind(amount[quality]); };
  // A minimum, which is usually inherited, does not overrule a plain 0.
  const bool recovers = amounts.recover_dice[quality].constant != 0;
  return {.exhaustion = bound(amounts.exhaustion),
          .recover_dice = bound(amounts.recover_dice),
          .least_dice = recovers ? bound(amounts.least_dice) : 0,
          .temporary_dice = bound(amounts.temporary_dice),
          .hit_points = bound(amounts.hit_points),
          .spend_dice = bound(amounts.spend_dice),
          .needs_kit = bound(amounts.needs_kit),
          .regain_slots = bound(amounts.regain_slots),
          .regain_features = bound(amounts.regain_features),
          .regain_slot_levels = bound(amounts.regain_slot_levels)};
}

/// So much for each of a detail of the event. With `whole`, the amount is rounded down first.
Amount for_each(Detail detail, Amount amount, bool whole) {
  if (amount.is_nothing()) return {};
  std::vector<Amount::Step> steps =
      amount.is_fixed() ? std::vector<Amount::Step>{{.number = amount.number}} : std::move(amount.steps);
  if (whole) steps.push_back({Operation::floor});
  steps.insert(steps.end(), {{Operation::detail, static_cast<std::uint8_t>(detail)}, {Operation::multiply}});
  return Amount(std::move(steps));
}

void add_shorthand(Triggers& triggers, Cue cue, std::vector<Change> changes) {
  std::erase_if(changes, [](const Change& change) { return change.amount.is_nothing(); });
  if (changes.empty()) return;
  Trigger trigger{.cues = cue};
  trigger.consequence.effect.changes = std::move(changes);
  triggers.add(std::move(trigger));
}

void add_what_dying_costs(HarmRules& rules, const Amounts& amounts, const Scope& scope) {
  const Scope dropping = scope.with(details_of(Cue::drop));
  add_shorthand(rules.triggers, Cue::drop,
                {{Verb::scar, for_each(Detail::leftover, dropping.bind(amounts.scar_from_leftover), false)},
                 {Verb::scar, dropping.bind(amounts.scar_per_drop)},
                 {Verb::exhaustion, dropping.bind(amounts.exhaustion_per_drop)}});
  const Scope failing = scope.with(details_of(Cue::death_save_failure));
  add_shorthand(rules.triggers, Cue::death_save_failure,
                {{Verb::scar, for_each(Detail::new_failures, failing.bind(amounts.scar_per_failure), true)},
                 {Verb::exhaustion,
                  for_each(Detail::new_failures, failing.bind(amounts.exhaustion_per_failure), true)}});

  const DamageWhileDown struck = amounts.damage_while_down;
  rules.dying.damage_is_failure = struck == DamageWhileDown::failure || struck == DamageWhileDown::both;
  if (rules.dying.death_saves && (struck == DamageWhileDown::scar || struck == DamageWhileDown::both))
    add_shorthand(rules.triggers, Cue::damage_while_down, {{Verb::scar, for_each(Detail::damage, 1, true)}});
}

std::vector<const Amount*> amounts_between_fights(const MemberRules& rules) {
  std::vector<const Amount*> amounts{&rules.harm.least_die_healing, &rules.harm.surge_dice};
  for (const auto& by_quality : rules.gains) {
    for (const RestGains& gains : by_quality.values) {
      amounts.insert(amounts.end(), {&gains.exhaustion, &gains.recover_dice, &gains.temporary_dice,
                                     &gains.hit_points, &gains.spend_dice, &gains.needs_kit,
                                     &gains.regain_slots, &gains.regain_features, &gains.regain_slot_levels});
    }
  }
  return amounts;
}

}  // namespace

RestAmounts::RestAmounts() {
  regain_slots.values.fill({.constant = kAll});
  regain_features = regain_slots;
}

input::Variables figures_of(const Profile& profile) {
  const int level = std::max(profile.level, 1);
  input::Variables figures{{"level", level},
                           {"proficiency", proficiency_bonus(level)},
                           {"con_score", profile.scores[Ability::constitution]},
                           {"max_hp", profile.hp},
                           {"hit_dice", profile.hit_dice.total()}};
  int largest = 0;
  for (std::size_t size = 0; size < HitDice::kSides.size(); ++size)
    if (profile.hit_dice.counts[size] > 0) largest = HitDice::kSides[size];
  figures.set("hit_die", largest);
  for (const Ability ability : values_of<Ability>)
    figures.set(content::abbreviation(ability), modifier(profile.scores[ability]));
  return figures;
}

Profile sample_character(int level) {
  Profile profile{.level = level, .hp = 3 + 7 * level, .scores = {{14, 14, 14, 14, 14, 14}}};
  profile.hit_dice.counts[2] = static_cast<std::uint8_t>(level);
  return profile;
}

void describe_language(input::Fields& fields, HarmRules& rules, const Amounts& amounts, const Scope& scope) {
  describe_counters(fields, rules, scope, amounts.cues);
  content::describe_triggers(fields, rules.triggers, {scope, amounts.glossary, amounts.cues});
}

MemberRules work_out(const Amounts& amounts, const Profile& profile) {
  const Scope scope{.fixed = figures_of(profile), .counters = amounts.counters};
  MemberRules rules{.harm = amounts.harm};
  rules.harm.least_die_healing = scope.bind(amounts.least_healing);
  rules.harm.surge_dice = scope.bind(amounts.surge);
  rules.harm.dying.dc = scope.bind(amounts.death_save_dc);
  rules.harm.dying.restoration_clears = scope.bind(amounts.restoration_clears);
  for (const Purchase purchase : values_of<Purchase>) {
    Amount& cost = rules.costs[purchase] = scope.bind(amounts.costs[purchase]);
    if (cost.is_nothing() && !amounts.costs[purchase].constant) cost = 1;
  }
  Scope resting = scope.with({Detail::dice_spent, Detail::uses});
  for (const RestAmounts& rest : amounts.rests) {
    auto& gains = rules.gains.emplace_back();
    for (const Quality quality : values_of<Quality>) gains[quality] = gains_of(rest, quality, resting);
  }

  add_what_dying_costs(rules.harm, amounts, scope);
  if (!amounts.language.members().empty()) {
    input::Problems problems;
    const auto describe_keys = [&](input::Fields& fields, HarmRules& harm) {
      describe_language(fields, harm, amounts, scope);
    };
    input::read(amounts.language, rules.harm, problems, scope.fixed, input::Table{describe_keys});
    problems.throw_if_any();
  }
  weigh(rules.harm, amounts_between_fights(rules));
  return rules;
}

}  // namespace respite::rules
