#include "sim/rules/rule_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "engine/resting/schedule.hpp"
#include "sim/input/doubts.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/amount.hpp"

namespace respite::rules {

struct RestAmounts {
  AmountByQuality recover_dice;
  AmountByQuality least_dice;
  AmountByQuality temporary_dice;
  AmountByQuality hit_points;
  AmountByQuality exhaustion;
  AmountByQuality spend_dice;
};

struct Amounts {
  HarmRules harm;  ///< But for the parts below.
  Amount least_healing;
  Amount surge;
  Amount death_save_dc{.constant = 10};
  Amount scar_per_drop;
  Amount scar_per_failure;
  Amount restoration_clears{.constant = kAll};
  EnumMap<Purchase, std::optional<Amount>> costs;
  std::vector<RestAmounts> rests;  ///< In the order of `RestRules::rests`.
};

namespace {

using input::Fields;
using input::Node;

constexpr int kMaxTemporaryDice = 100;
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
};

/// A table, or `false` to have none. Resolving a document has taken those out.
template <class Form>
struct OrOff : Form {
  Node schema(const auto& value, Fields& fields) const {
    return input::either_schema(Node::table({{"const", false}}), Form::schema(value, fields));
  }
};
template <class Form>
OrOff(Form) -> OrOff<Form>;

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

void describe_rest(Fields& fields, WrittenRest& rest) {
  describe_timing(fields, rest);
  const auto amount = [&](std::string_view key, AmountByQuality& amounts, std::string_view help) {
    fields.optional(key, amounts, help, AmountForm{});
    rest.kind.by_quality |= fields.node()[key].is_table();
  };
  amount("recover_dice", rest.amounts.recover_dice, "Hit dice recovered.");
  fields.optional("round_dice", rest.kind.round_dice, "How a fraction of a die recovered is rounded.");
  amount("least_dice", rest.amounts.least_dice, "The fewest dice recovered.");
  amount("temporary_dice", rest.amounts.temporary_dice, "Temporary hit dice, until the next long rest.");
  amount("hit_points", rest.amounts.hit_points, "Hit points regained without dice.");
  amount("spend_dice", rest.amounts.spend_dice, "The most hit dice that may then be spent.");
  fields.optional("needs_kit", rest.kind.needs_kit, "Spending dice takes one use of a healer's kit.");
  amount("exhaustion", rest.amounts.exhaustion, "Levels of exhaustion removed.");
  fields.optional("restores", rest.kind.restores, "Losses with no end of their own that it undoes.");
  fields.optional("features", rest.kind.features,
                  "How much of its slots and features a long rest brings back.");
}

void describe_points(Fields& fields, Written& written) {
  constexpr EnumMap<Purchase, std::string_view> kBought{
      {"Points for one level of exhaustion.", "Points for advantage on a save against a poison or disease.",
       "Points for 1 point of an ability score.", "Points for 1 point of maximum."}};
  for (const Purchase purchase : values_of<Purchase>) {
    std::optional<Amount>& cost = written.amounts.costs[purchase];
    const std::string_view key = name_of(purchase);
    if (!fields.optional(key, cost, kBought[purchase], AmountForm{})) continue;
    if (says_never(fields.node()[key])) {
      cost.reset();
    } else if (cost->constant == 0) {
      fields.problem(key, R"(a cost is at least 1, or "never")");
    }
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
  fields.optional("kills", rules.kills, "The level that kills.", level);
  fields.optional("penalty_per_level", rules.penalty_per_level, "Off every d20 test.", input::Integer{0, 20});
}

void describe_dying(Fields& fields, Amounts& amounts) {
  DyingRules& rules = amounts.harm.dying;
  const input::Integer levels{0, kMaxExhaustion};
  if (double share = 0;
      fields.optional("scar_from_leftover", share,
                      "The share of the damage past 0 that comes off the maximum.", input::Number{0, 10})) {
    rules.leftover_percent = round_amount(share * 100 + 0.5, Rounding::down);
  }
  fields.optional("scar_per_drop", amounts.scar_per_drop, "Maximum lost at each drop to 0.", AmountForm{});
  fields.optional("exhaustion_per_drop", rules.exhaustion_per_drop, "Levels gained at each drop to 0.",
                  levels);
  fields.optional("massive_damage", rules.massive_damage, "Damage past 0 of at least the maximum kills.");
  fields.optional("death_saves", rules.death_saves,
                  "False: a character at 0 hp is stable, out of the fight.");
  fields.optional("dc", amounts.death_save_dc, "Of a death save.", AmountForm{});
  fields.optional("successes_to_stabilise", rules.successes_to_stabilise, "Successes that end the dying.",
                  input::Integer{1, 100});
  fields.optional("natural_20_wakes", rules.natural_20_wakes, "A natural 20 gives 1 hp.");
  fields.optional("failures_to_die", rules.failures_to_die, "Failures that kill.", CountOrNever{});
  fields.optional("scar_per_failure", amounts.scar_per_failure, "Maximum lost at each failure.",
                  AmountForm{});
  fields.optional("exhaustion_per_failure", rules.exhaustion_per_failure, "Levels gained at each failure.",
                  levels);
  fields.optional("natural_1_failures", rules.natural_1_failures, "Failures that a natural 1 counts as.",
                  input::Integer{1, 10});
  fields.optional("failures_last", rules.failures_last, "Failures stay until a long rest.");
  fields.optional("damage_while_down", rules.damage_while_down,
                  "Whether damage at 0 hp is a failure, comes off the maximum, or both.");
  fields.optional("raising_at_zero", rules.raising_at_zero, "Raising a character whose maximum is 0.");
  fields.optional("restoration_clears", amounts.restoration_clears,
                  "Maximum lost by dying that one greater restoration gives back.", AmountForm{});
}

void describe(Fields& fields, Written& written) {
  RestRules& resting = written.rule_set.resting;
  Amounts& amounts = written.amounts;
  fields.optional("name", written.rule_set.name, "Its name in results; by default, that of its file.");
  fields.optional("summary", written.rule_set.summary, "One line about it.");
  fields.ignore("extends", "A rule set, by name or file, that gives whatever this one does not.");
  fields.ignore("resting_from", "A rule set to take the resting clauses from.");
  fields.ignore("dying_from", "A rule set to take the dying clauses from.");
  fields.optional("rests", written.rests, "The kinds of rest, by name.",
                  input::MapOf{OrOff{input::Table{describe_rest}}});
  fields.optional("recovery_points", written, "The extended rest: what dice buy in downtime.",
                  OrOff{input::Table{describe_points}});
  fields.optional("recuperating", resting.recuperating, "The downtime activity of the 2014 rules.",
                  OrOff{input::Table{describe_recuperating}});
  fields.optional("drains", resting.drains,
                  "Whether a loss that lasts until a rest or a cure keeps that end.");
  fields.table("hit_dice", "Spending hit dice.", [&](Fields& dice) {
    dice.optional("least_healing", amounts.least_healing, "A die and its modifier heal at least this.",
                  AmountForm{});
    dice.optional("surge", amounts.surge, "Dice that an action may spend, once between rests.", AmountForm{});
  });
  fields.table("quality", "How the quality of a rest is judged.", [&](Fields& quality) {
    quality.optional("draw", resting.quality, "One draw a night for the party, or one for each character.");
    quality.optional("wounds", resting.wounds, "Whose wounds make medical attention count.");
    quality.optional("exposure", written.exposure,
                     "Poor nights risk ailments. By default, if any amount is given by quality.");
  });
  fields.optional("exhaustion", amounts.harm.exhaustion, "What exhaustion does.",
                  input::Table{describe_exhaustion});
  fields.optional("dying", amounts, "Dropping to 0 hit points.", input::Table{describe_dying});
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
  RestRules& resting = written.rule_set.resting;
  resting.uses_quality |= kind.by_quality;
  resting.rests.push_back(std::move(kind));
  written.amounts.rests.push_back(std::move(rest.value.amounts));
}

RestGains work_out(const RestAmounts& amounts, const RestKind& kind, Quality quality, const Figures& figures,
                   const input::Variables& variables) {
  const double dice = std::min<double>(amounts.recover_dice[quality].exact(variables), figures.hit_dice);
  // A minimum, which is usually inherited, does not overrule a plain 0.
  const int least =
      amounts.recover_dice[quality].constant == 0 ? 0 : amounts.least_dice[quality].whole(variables);
  RestGains gains{
      .recover_dice = std::min(std::max(round_amount(dice, kind.round_dice), least), figures.hit_dice),
      .temporary_dice = amounts.temporary_dice[quality].whole(variables),
      .hit_points = amounts.hit_points[quality].whole(variables),
      .exhaustion = amounts.exhaustion[quality].whole(variables),
      .spend_dice = amounts.spend_dice[quality].whole(variables),
      .dice_share = dice / std::max(figures.hit_dice, 1),
      .least_dice = least};
  gains.temporary_dice =
      gains.temporary_dice == kAll ? figures.hit_dice : std::min(gains.temporary_dice, kMaxTemporaryDice);
  return gains;
}

MemberRules work_out(const RuleSet& rule_set, const Figures& figures) {
  const Amounts& amounts = *rule_set.amounts;
  const input::Variables variables = figures.variables();
  const auto hit_points = [&](const Amount& amount) {
    return std::min(amount.whole(variables), kMaxHitPoints);
  };

  MemberRules rules{.harm = amounts.harm};
  rules.harm.least_die_healing = hit_points(amounts.least_healing);
  rules.harm.surge_dice = amounts.surge.whole(variables);
  rules.harm.dying.dc = amounts.death_save_dc.whole(variables);
  rules.harm.dying.scar_per_drop = hit_points(amounts.scar_per_drop);
  rules.harm.dying.scar_per_failure = hit_points(amounts.scar_per_failure);
  rules.harm.dying.restoration_clears = hit_points(amounts.restoration_clears);
  for (const Purchase purchase : values_of<Purchase>) {
    if (const auto& cost = amounts.costs[purchase])
      rules.costs[purchase] = std::max(1, cost->whole(variables));
  }
  for (std::size_t rest = 0; rest < amounts.rests.size(); ++rest) {
    auto& gains = rules.gains.emplace_back();
    for (const Quality quality : values_of<Quality>) {
      gains[quality] =
          work_out(amounts.rests[rest], rule_set.resting.rests[rest], quality, figures, variables);
    }
  }
  return rules;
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
  Written written;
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

RuleSet read_rule_set(const Node& document, input::Problems& problems) {
  Written written;
  input::read(document, written, problems);
  const Node& rests = document["rests"];
  if (rests.members().empty()) {
    problems.add(document.place(), R"(the rule set has no rests; start it with extends = "standard")");
  }
  refuse_untimed(rests, problems);
  std::erase_if(written.rests, [&](const auto& rest) { return !rests[rest.name].has("duration"); });
  if (std::ssize(written.rests) > kMaxRestKinds) {
    problems.add(rests.place(), fmt::format("rests: there are more than {} kinds", kMaxRestKinds));
    written.rests.resize(kMaxRestKinds);
  }

  std::ranges::stable_sort(written.rests, std::greater{}, [](const auto& rest) {
    return std::tuple(rest.value.kind.minutes, rest.value.kind.needs_haven, role_of(rest));
  });
  for (auto& rest : written.rests) add_rest(written, rest, problems);
  RestRules& resting = written.rule_set.resting;
  resting.exposure = written.exposure.value_or(resting.uses_quality);
  resting.uses_quality |= resting.exposure;
  written.rule_set.amounts = std::make_shared<const Amounts>(std::move(written.amounts));
  return std::move(written.rule_set);
}

MemberRules RuleSet::for_member(const Profile& profile, input::Problems& problems) const {
  MemberRules rules;
  rules.gains.resize(resting.rests.size());
  const Figures figures{std::max(profile.level, 1), profile.scores[Ability::constitution], profile.hp,
                        profile.hit_dice.total()};
  problems.attempt({}, [&] { rules = work_out(*this, figures); });
  rules.remedies = remedies_of(profile);
  return rules;
}

void check_at_every_level(const RuleSet& rule_set, input::Problems& problems) {
  constexpr int kConstitution = 14;
  for (int level = 1; level <= kMaxLevel; ++level) {
    const Figures figures{level, kConstitution, 3 + 7 * level, level};
    if (!problems.attempt({}, [&] { work_out(rule_set, figures); })) return;
  }
}

Node rule_set_schema() { return input::schema_of<Written>("Respite rule set"); }

}  // namespace respite::rules
