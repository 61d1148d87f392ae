#include "sim/rules/rule_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "engine/harm/occasion.hpp"
#include "engine/resting/schedule.hpp"
#include "sim/content/editions.hpp"
#include "sim/input/doubts.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/ailments.hpp"
#include "sim/rules/amounts.hpp"
#include "sim/rules/counter_reader.hpp"

namespace respite::rules {

namespace {

using input::Fields;
using input::Node;
using Kind = AmountForm::Kind;

constexpr int kMaxExhaustion = 20;

struct WrittenRest {
  RestKind kind;
  RestAmounts amounts;
  std::optional<RestRole> counts_as;
};

struct Written {
  RuleSet rule_set;
  Amounts amounts;
  std::vector<input::Named<WrittenRest>> rests;
  std::optional<bool> exposure;
  content::Scope scope{.fixed = figures_of(sample_character(1))};
};

void describe_timing(Fields& fields, WrittenRest& rest) {
  RestKind& kind = rest.kind;
  if (fields.optional("duration", kind.minutes, "How long it takes.", input::Duration{}) &&
      kind.minutes == 0) {
    fields.problem("duration", "a rest must take some time");
  }
  fields.optional("counts_as", rest.counts_as,
                  "What it is to features and spells. By default, that of its name, if it is short or long.");
  fields.optional("wait", kind.wait, "From the end of one to the start of the next.", input::Duration{});
  fields.optional("once_in", kind.once_in, "From the end of one to the end of the next.", input::Duration{});
  fields.optional("per_day", kind.per_day, "At most so many a day; 0 for no limit.",
                  input::Integer{0, kMinutesPerDay});
  fields.optional("again_after", kind.again_after, "Who has gained from it must first finish one of these.");
  if (kind.again_after.has(RestRole::none)) fields.problem("again_after", R"(takes "short", "long" or both)");
  fields.optional("resume_takes", kind.resume_takes,
                  "For a long rest: a fight stops it, and resuming it takes this much longer.",
                  input::Duration{0, kMinutesPerDay});
  fields.optional("needs_haven", kind.needs_haven, "Only in a stage that is a haven.");
  fields.optional("needs_hit_points", kind.needs_hit_points, "Only for who has at least 1 hp at its start.");
}

void describe_rest(Fields& fields, WrittenRest& rest, const content::Scope& scope) {
  describe_timing(fields, rest);
  RestAmounts& amounts = rest.amounts;
  const auto amount = [&](std::string_view key, AmountByQuality& by_quality, std::string_view help,
                          const AmountForm& form) {
    fields.optional(key, by_quality, help, ByQuality{form});
    rest.kind.by_quality |= fields.node()[key].is_table() || reads_ratings(fields.node()[key]);
  };
  amount("exhaustion", amounts.exhaustion, "Levels of exhaustion removed.", {scope});
  fields.optional("restores", rest.kind.restores, "Losses with no end of their own that it undoes.");
  amount("recover_dice", amounts.recover_dice, "Hit dice recovered.", {scope});
  fields.optional("round_dice", rest.kind.round_dice, "How a fraction of a die recovered is rounded.");
  amount("least_dice", amounts.least_dice, "The fewest dice recovered.", {scope});
  amount("temporary_dice", amounts.temporary_dice, "Temporary hit dice, until the next long rest.", {scope});
  amount("hit_points", amounts.hit_points, "Hit points regained without dice.", {scope});
  amount("spend_dice", amounts.spend_dice, "The most hit dice that may then be spent.", {scope});
  amount("needs_kit", amounts.needs_kit, "Spending dice takes one use of a healer's kit.",
         {scope, Kind::condition});

  const content::Scope after_dice = scope.with(Detail::dice_spent);
  const content::Scope each_pool = after_dice.with(Detail::uses);
  fields.optional("features", rest.kind.features,
                  "How much of its slots and features a long rest brings back.");
  amount("regain_slots", amounts.regain_slots,
         "Of each level of slots that such a rest brings back; all by default.", {each_pool});
  amount("regain_features", amounts.regain_features,
         "Uses of each feature that such a rest brings back; all by default.", {each_pool});
  amount("regain_slot_levels", amounts.regain_slot_levels,
         "Levels of slots besides those, the highest first.", {after_dice});
}

void describe_points(Fields& fields, Written& written) {
  constexpr EnumMap<Purchase, std::string_view> kBought{
      {"Points for one level of exhaustion.", "Points for advantage on a save against a poison or disease.",
       "Points for 1 point of an ability score.", "Points for 1 point of maximum."}};
  for (const Purchase purchase : values_of<Purchase>) {
    WrittenAmount& cost = written.amounts.costs[purchase];
    const std::string_view key = name_of(purchase);
    if (!fields.optional(key, cost, kBought[purchase], AmountForm{written.scope})) continue;
    if (cost.constant == 0 && !says_never(fields.node()[key]))
      fields.problem(key, R"(a cost is at least 1, or "never")");
  }
  RecoveryPoints& points = written.rule_set.resting.points;
  points.allowed = true;
  fields.optional("rolled", points.rolled, "When dice become points, against the night's recovery of dice.");
  fields.optional("add_constitution", points.add_constitution, "Each die adds the Constitution modifier.");
}

void describe_recuperating(Fields& fields, Recuperating& recuperating) {
  fields.required("days", recuperating.days, "Days of downtime in a row for each save.",
                  input::Integer{1, 3650});
  fields.optional("dc", recuperating.dc, "Of the Constitution save.", input::Integer{1, 40});
}

void describe_exhaustion(Fields& fields, ExhaustionRules& rules) {
  const CountOrNever level{kMaxExhaustion};
  fields.optional("hinders_checks", rules.hinders_checks, "The level that hinders ability checks.", level);
  fields.optional("hinders_attacks_and_saves", rules.hinders_attacks_and_saves,
                  "The level that hinders attacks and saves.", level);
  fields.optional("halves_maximum", rules.halves_maximum, "The level that halves the maximum.", level);
  fields.optional("halves_speed", rules.halves_speed, "The level that halves speed.", level);
  fields.optional("stops_movement", rules.stops_movement, "The level at which speed is 0.", level);
  fields.optional("kills", rules.kills, "The level that kills.", level);
  fields.optional("penalty_per_level", rules.penalty_per_level, "Off every d20 test.", input::Integer{0, 20});
  fields.optional("feet_per_level", rules.feet_per_level, "Off speed.", input::Integer{0, 100});
}

void describe_dying(Fields& fields, Written& written) {
  Amounts& amounts = written.amounts;
  DyingRules& rules = amounts.harm.dying;
  const content::Scope& scope = written.scope;
  const content::Scope dropping = scope.with(details_of(Cue::drop));
  const content::Scope failing = scope.with(details_of(Cue::death_save_failure));
  fields.optional("scar_from_leftover", amounts.scar_from_leftover,
                  "The share of the damage past 0 that comes off the maximum.",
                  AmountForm{dropping, Kind::share, 10});
  fields.optional("scar_per_drop", amounts.scar_per_drop, "Maximum lost at each drop to 0.",
                  AmountForm{dropping});
  fields.optional("exhaustion_per_drop", amounts.exhaustion_per_drop, "Levels gained at each drop to 0.",
                  AmountForm{dropping, Kind::count, kMaxExhaustion});
  fields.optional("massive_damage", rules.massive_damage, "Damage past 0 of at least the maximum kills.");
  fields.optional("death_saves", rules.death_saves,
                  "False: a character at 0 hp is stable, out of the fight.");
  fields.optional("dc", amounts.death_save_dc, "Of a death save.", AmountForm{scope});
  fields.optional("successes_to_stabilise", rules.successes_to_stabilise, "Successes that end the dying.",
                  input::Integer{1, 100});
  fields.optional("natural_20_wakes", rules.natural_20_wakes, "A natural 20 gives 1 hp.");
  fields.optional("failures_to_die", rules.failures_to_die, "Failures that kill.", CountOrNever{});
  fields.optional("scar_per_failure", amounts.scar_per_failure, "Maximum lost at each failure.",
                  AmountForm{failing});
  fields.optional("exhaustion_per_failure", amounts.exhaustion_per_failure, "Levels gained at each failure.",
                  AmountForm{failing, Kind::count, kMaxExhaustion});
  fields.optional("natural_1_failures", rules.natural_1_failures, "Failures that a natural 1 counts as.",
                  input::Integer{1, 10});
  fields.optional("failures_last", rules.failures_last, "Failures stay until a long rest.");
  fields.optional("damage_while_down", amounts.damage_while_down,
                  "Whether damage at 0 hp is a failure, comes off the maximum, both, or neither.");
  fields.optional("raising_at_zero", rules.raising_at_zero, "Raising a character whose maximum is 0.");
  fields.optional("restoration_clears", amounts.restoration_clears,
                  "Maximum lost by dying that one greater restoration gives back.", AmountForm{scope});
}

RestRole role_of(const input::Named<WrittenRest>& rest) {
  if (rest.value.counts_as) return *rest.value.counts_as;
  if (input::same_name(rest.name, "short")) return RestRole::short_;
  return input::same_name(rest.name, "long") ? RestRole::long_ : RestRole::none;
}

void add_rest(Written& written, input::Named<WrittenRest>& rest, input::Problems& problems) {
  RestKind& kind = rest.value.kind;
  kind.name = input::canonical(rest.name);
  kind.counts_as = role_of(rest);
  if (kind.name.empty() || kind.name.find_first_of(".*") != std::string::npos) {
    problems.add(rest.place, fmt::format("{} cannot be the name of a rest", input::in_quotes(rest.name)));
  }
  written.rule_set.resting.rests.push_back(std::move(kind));
  written.amounts.rests.push_back(std::move(rest.value.amounts));
}

/// The longest first. One with no duration is refused elsewhere.
void order_rests(Written& written, Fields& fields) {
  const Node& rests = fields.node()["rests"];
  std::erase_if(written.rests, [&](const auto& rest) { return !rests[rest.name].has("duration"); });
  if (std::ssize(written.rests) > kMaxRestKinds) {
    fields.problem("rests", fmt::format("there are more than {} kinds", kMaxRestKinds));
    written.rests.resize(kMaxRestKinds);
  }
  std::ranges::stable_sort(written.rests, std::greater{}, [](const auto& rest) {
    return std::tuple(rest.value.kind.minutes, rest.value.kind.needs_haven, role_of(rest));
  });
  for (auto& rest : written.rests) add_rest(written, rest, fields.problems());
}

/// The ailments, counters and triggers that it adds to the game.
void describe_own_rules(Fields& fields, Written& written) {
  RuleSet& rule_set = written.rule_set;
  Amounts& amounts = written.amounts;
  fields.optional("ailments", rule_set.ailments,
                  "Diseases, injuries and the like for its triggers to give. By name.",
                  input::Parsed{[&](const Node& own, Fields& keys) {
                    return with_ailments(*rule_set.ailments, own, keys.problems());
                  }});
  if (fields.reading() && !fields.has("counters") && !fields.has("triggers")) return;

  std::vector<std::string> rests;
  rests.reserve(rule_set.resting.rests.size());
  for (const RestKind& rest : rule_set.resting.rests) rests.push_back(rest.name);
  amounts.cues = content::cues_with(rests, amounts.counters);
  if (rule_set.ailments) amounts.glossary.ailments = ailment_names(*rule_set.ailments);
  HarmRules sample;
  describe_language(fields, sample, amounts, written.scope);
  for (const char* const key : {"counters", "triggers"})
    if (fields.has(key)) amounts.language.set(key, fields.node()[key]);

  for (const Trigger& trigger : sample.triggers.list) {
    if (!reads_ratings(fields.node()["triggers"][trigger.name])) continue;
    const Which rated = trigger.among[Cue::rest_start] | trigger.among[Cue::rest_end];
    for (std::size_t kind = 0; kind < rests.size(); ++kind) {
      RestKind& rest = rule_set.resting.rests[kind];
      rest.by_quality |= (rated & event::rest_bits(static_cast<int>(kind), rest.counts_as)) != 0;
    }
  }
}

void describe(Fields& fields, Written& written) {
  RestRules& resting = written.rule_set.resting;
  Amounts& amounts = written.amounts;
  const content::Scope& scope = written.scope;
  if (fields.reading())
    amounts.counters = written.scope.counters =
        counter_names(fields.node()["counters"], scope, fields.problems());
  fields.optional("name", written.rule_set.name, "Its name in results; by default, that of its file.");
  fields.optional("summary", written.rule_set.summary, "One line about it.");
  fields.optional("edition", written.rule_set.edition, "That it is written for.", content::EditionForm{});
  fields.ignore("extends", "A rule set, by name or file, that gives whatever this one does not.");
  fields.ignore("resting_from", "A rule set to take the resting clauses from.");
  fields.ignore("dying_from", "A rule set to take the dying clauses from.");
  fields.optional("rests", written.rests, "The kinds of rest, by name.",
                  input::MapOf{OrOff{input::Table{
                      [&](Fields& keys, WrittenRest& rest) { describe_rest(keys, rest, scope); }}}});
  fields.optional("recovery_points", written, "The extended rest: what dice buy in downtime.",
                  OrOff{input::Table{describe_points}});
  fields.optional("recuperating", resting.recuperating, "The downtime activity of the 2014 rules.",
                  OrOff{input::Table{describe_recuperating}});
  fields.optional("drains", resting.drains,
                  "Whether a loss that lasts until a rest or a cure keeps that end.");
  fields.table("hit_dice", "Spending hit dice.", [&](Fields& dice) {
    dice.optional("least_healing", amounts.least_healing, "A die and its modifier heal at least this.",
                  AmountForm{scope});
    dice.optional("surge", amounts.surge, "Dice that an action may spend, once between rests.",
                  AmountForm{scope});
  });
  fields.table("quality", "How the quality of a rest is judged.", [&](Fields& quality) {
    quality.optional("draw", resting.quality, "One draw a night for the party, or one for each character.");
    quality.optional("wounds", resting.wounds, "Whose wounds make medical attention count.");
    quality.optional("exposure", written.exposure,
                     "Poor nights risk ailments. By default, if anything reads quality.");
  });
  fields.optional("exhaustion", amounts.harm.exhaustion, "What exhaustion does.",
                  input::Table{describe_exhaustion});
  fields.optional("dying", written, "Dropping to 0 hit points.", input::Table{describe_dying});
  order_rests(written, fields);
  describe_own_rules(fields, written);
}

/// A rest with no duration is as likely to be a slip for one that the rule set already has.
void refuse_untimed(const Node& rests, input::Problems& problems) {
  std::vector<std::string> timed;
  for (const auto& [name, rest] : rests.members()) {
    if (rest.has("duration")) timed.push_back(name);
  }
  for (const auto& [name, rest] : rests.members()) {
    if (!rest.is_table() || rest.has("duration")) continue;
    problems.add(rest.place(),
                 fmt::format(R"(the rest has no duration, such as duration = "1 h" (in rests.{}))", name),
                 input::nearest(name, timed));
  }
}

/// Whether `first`, which comes earlier in the order of choice, is always there to take the place of
/// `second`. Rests that take a whole night have one chance a day.
bool displaces(const RestKind& first, const RestKind& second) {
  if (first.minutes != second.minutes || !first.again_after.empty() ||
      (first.needs_haven && !second.needs_haven))
    return false;
  const int every = std::max(first.minutes + first.wait, first.once_in);
  if (first.minutes >= kFullNight) return every <= std::max(first.minutes, kMinutesPerDay);
  return every == first.minutes && first.per_day == 0;
}

}  // namespace

void refuse_misspelt_keys(const Node& document) {
  Written written{.rule_set = {.ailments = builtin_ailments()}};
  input::Problems problems;
  input::read(document, written, problems);
  input::refuse_unknown_keys(problems);
}

void check_nothing_is_in_vain(const RuleSet& rule_set, const Node& document, input::Problems& problems) {
  const std::vector<RestKind>& rests = rule_set.resting.rests;
  for (auto rest = rests.begin(); rest != rests.end(); ++rest) {
    const Node& written = document["rests"][rest->name];
    for (const std::string_view key : kKeysOfLongRests) {
      if (!written.has(key) || rest->counts_as == RestRole::long_) continue;
      problems.add(
          written[key].place(),
          fmt::format("{}: acts only on a rest that counts as long, and rests.{} does not", key, rest->name));
    }
    for (const std::string_view key : {"regain_slots", "regain_features"}) {
      if (!written.has(key) || rest->counts_as != RestRole::none) continue;
      problems.add(written[key].place(), fmt::format("{}: acts only on a rest that counts as short or long, "
                                                     "and rests.{} does not; a trigger on it can give any",
                                                     key, rest->name));
    }
    const auto first = std::find_if(rests.begin(), rest, [&](auto& each) { return displaces(each, *rest); });
    if (first == rest) continue;
    const bool nightly = rest->minutes >= kFullNight;
    problems.add(
        written["duration"].place(),
        fmt::format("rests.{0} would never be taken{2}, because rests.{1} takes as long and is always "
                    "chosen first; change a duration, limit rests.{1} with {3}, or take it away with "
                    "rests.{1} = false",
                    rest->name, first->name, nightly ? " at night" : "",
                    nightly ? "needs_haven or a longer once_in" : "per_day"));
  }
}

RuleSet read_rule_set(const Node& document, input::Problems& problems, const Ailments& ailments) {
  Written written{.rule_set = {.ailments = ailments ? ailments : builtin_ailments()}};
  input::read(document, written, problems);
  const Node& rests = document["rests"];
  if (rests.members().empty()) {
    problems.add(document.place(), R"(the rule set has no rests; start it with extends = "standard")");
  }
  refuse_untimed(rests, problems);

  RestRules& resting = written.rule_set.resting;
  resting.uses_quality = reads_quality(document);
  resting.exposure = written.exposure.value_or(resting.uses_quality);
  resting.uses_quality |= resting.exposure;
  written.rule_set.amounts = std::make_shared<const Amounts>(std::move(written.amounts));
  return std::move(written.rule_set);
}

MemberRules RuleSet::for_member(const Profile& profile, input::Problems& problems) const {
  MemberRules rules;
  rules.gains.resize(resting.rests.size());
  problems.attempt({}, [&] { rules = work_out(*amounts, profile); });
  return rules;
}

void check_at_every_level(const RuleSet& rule_set, input::Problems& problems) {
  for (int level = 1; level <= kMaxLevel; ++level)
    if (!problems.attempt({}, [&] { work_out(*rule_set.amounts, sample_character(level)); })) return;
}

Node rule_set_schema() { return input::schema_of<Written>("Respite rule set"); }

}  // namespace respite::rules
