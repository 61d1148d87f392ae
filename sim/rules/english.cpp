#include "sim/rules/english.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>
#include <span>

#include "sim/content/trigger_reader.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/amounts.hpp"
#include "sim/rules/counter_reader.hpp"
#include "sim/story/words.hpp"

namespace respite::rules {
namespace {

using input::Node;
using story::listed;
using Words = std::vector<std::string>;

/// What is said of a key that is in use, with `{}` for its value; and of one that is switched off, if
/// anything.
struct Saying {
  std::string_view key;
  std::string_view when_on;
  std::string_view when_off = {};
};

// clang-format off
constexpr Saying kRestLimits[] = {
    {"counts_as", "counts as {}"}, {"wait", "starts at least {} after the last one ended"}, {"once_in", "comes at most once in {}"},
    {"per_day", "comes at most {} times a day"}, {"again_after", "helps again only after a {} rest"}, {"needs_haven", "needs a haven"},
    {"needs_hit_points", "needs at least 1 hp"}, {"resume_takes", "takes {} more if a fight stops it"}};
constexpr Saying kRestGains[] = {
    {"exhaustion", "sheds {} exhaustion"}, {"restores", "gets back its lost {}"}, {"recover_dice", "recovers {} of its hit dice"},
    {"temporary_dice", "gains {} in temporary hit dice"}, {"hit_points", "regains {} hp"}, {"spend_dice", "may spend {} of its hit dice"},
    {"regain_slots", "regains {} of the slots that such a rest brings back", "regains no slots"},
    {"regain_features", "regains {} of the uses of each feature that such a rest brings back", "regains no features"},
    {"regain_slot_levels", "regains slots worth {} in levels"}};
constexpr Saying kDropping[] = {
    {"scar_from_leftover", "loses {} of the damage past 0 from its maximum"}, {"scar_per_drop", "takes a scar of {} off its maximum"},
    {"exhaustion_per_drop", "gains {} exhaustion"}, {"massive_damage", "dies if the damage past 0 is at least its maximum"}};
constexpr Saying kDeathSaves[] = {
    {"dc", "The DC is {}."}, {"successes_to_stabilise", "{} successes make it stable."},
    {"failures_to_die", "{} failures kill it.", "No number of failures kills it."}, {"scar_per_failure", "Each failure takes {} off its maximum."},
    {"exhaustion_per_failure", "Each failure gives {} exhaustion."}, {"failures_last", "Failures stay until a long rest."},
    {"natural_1_failures", "A natural 1 counts as {}."}, {"natural_20_wakes", "A natural 20 gives 1 hp.", "A natural 20 is only a success."},
    {"restoration_clears", "Greater restoration gives back {} of a scarred maximum.", "Greater restoration mends no scar."}};
constexpr Saying kExhaustion[] = {
    {"hinders_checks", "hinders ability checks from level {}"}, {"hinders_attacks_and_saves", "hinders attacks and saves from level {}"},
    {"halves_maximum", "halves the maximum from level {}"}, {"penalty_per_level", "takes {} a level off every d20 test"},
    {"kills", "kills at level {}"}};
constexpr Saying kPurchases[] = {
    {"exhaustion", "a level of exhaustion for {}"}, {"ailment", "advantage against a poison or disease for {}"},
    {"ability", "a point of an ability score for {}"}, {"maximum", "a point of maximum for {}"}};
constexpr Saying kHitDice[] = {
    {"least_healing", "A hit die heals at least {}."}, {"surge", "Once between rests, an action may spend {} of a character's hit dice."}};
constexpr Saying kEffects[] = {
    {"drain", "loses {} until it rests"}, {"ailment", "catches {}"}, {"ends_ailments", "is free of {}"}, {"cures", "is no longer {}"},
    {"max_bonus", "has {} more maximum until a long rest"}, {"inspiration", "gains a d{} of inspiration"}, {"conditions", "is {}"},
    {"ac", "has {} added to its armor class"}, {"weapon_damage", "adds {} to melee damage"}, {"resistances", "resists {}"},
    {"immunities", "cannot be {}"}, {"ongoing", "takes {} each round"}, {"form", "takes the shape of a {}"}};
constexpr Saying kEnds[] = {{"lasts", "for {}"}, {"until", "until: {}"}, {"worsens_to", "worsening to {}"}};
// clang-format on

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

/// A value where a sentence has it. A formula of several words is set in brackets.
std::string value_text(const Node& value) {
  Words parts;
  for (const Node& item : value.items()) parts.push_back(to_string(item));
  if (value.is_list()) return listed(parts);
  for (const auto& [quality, amount] : value.members())
    parts.push_back(fmt::format("{}: {}", quality, to_string(amount)));
  if (value.is_table()) return fmt::format("({})", fmt::join(parts, "; "));
  const std::string text = to_string(value);
  return text.find_first_of("+*/<>=") != std::string::npos || text.find(" - ") != std::string::npos
             ? "(" + text + ")"
             : text;
}

std::string condition_text(const Node& condition) {
  constexpr std::pair<std::string_view, std::string_view> kSigns[] = {
      {">=", "is at least"}, {"<=", "is at most"}, {"==", "is"},
      {"!=", "is not"},      {">", "is over"},     {"<", "is under"}};
  std::string text = to_string(condition);
  for (const auto& [sign, words] : kSigns) text = replaced(text, sign, fmt::format(" {} ", words));
  return story::in_words(
      replaced(replaced(replaced(text, "  ", " "), "haven", "in a haven"), "in_fight", "in a fight"));
}

Words said(const Node& table, std::span<const Saying> sayings) {
  Words words;
  for (const Saying& saying : sayings) {
    const Node& value = table[saying.key];
    if (!is_unused(value))
      words.push_back(fmt::format(fmt::runtime(saying.when_on), value_text(value)));
    else if (!value.is_nothing() && !saying.when_off.empty())
      words.emplace_back(saying.when_off);
  }
  return words;
}

std::string sentence(std::string_view subject, const Words& predicates) {
  return predicates.empty() ? "" : fmt::format("{} {}. ", subject, listed(predicates));
}

std::string sentences(const Words& words) {
  return words.empty() ? "" : fmt::format("{} ", fmt::join(words, " "));
}

std::string rest_text(const RestKind& kind, const Node& rest) {
  Words limits{"takes " + input::duration_text(kind.minutes)};
  std::ranges::move(said(rest, kRestLimits), std::back_inserter(limits));
  Words gains = said(rest, kRestGains);
  if (kind.counts_as != RestRole::none && !rest.has("regain_features")) {
    gains.emplace_back(kind.counts_as == RestRole::short_ ? "regains what a short rest brings back"
                       : kind.features == FeatureRecovery::like_hit_dice
                           ? "regains the same share of its slots and features"
                       : rest.has("regain_slots") ? "regains its features"
                                                  : "regains its slots and features");
  }
  std::string text = sentence(fmt::format("The {} rest", kind.name), limits) + sentence("A character", gains);
  if (!is_unused(rest["recover_dice"]) && !is_unused(rest["least_dice"]))
    text += fmt::format("Dice recovered round {}, and are at least {}. ", name_of(kind.round_dice),
                        value_text(rest["least_dice"]));
  if (const Node& kit = rest["needs_kit"]; !is_unused(kit))
    text += fmt::format("Spending dice takes a use of a healer's kit{}. ",
                        kit.is_flag() ? "" : " if " + condition_text(kit));
  return text;
}

Passage resting(const Node& document, const RestRules& rules) {
  Passage passage{"Resting"};
  for (const RestKind& rest : std::views::reverse(rules.rests))
    passage.paragraphs.push_back(rest_text(rest, document["rests"][rest.name]));
  std::string more = sentences(said(document["hit_dice"], kHitDice));
  more += sentence("In downtime, hit dice may be rolled for recovery points, which buy",
                   said(document["recovery_points"], kPurchases));
  if (rules.recuperating.days > 0)
    more +=
        fmt::format("After each {} days of downtime, a DC {} Constitution save helps against an ailment. ",
                    rules.recuperating.days, rules.recuperating.dc);
  if (rules.drains == DrainEnd::lasting) more += "What a monster drains does not come back by itself. ";
  if (rules.exposure) more += "A poor night risks disease. ";
  passage.paragraphs.push_back(more + sentence("Exhaustion", said(document["exhaustion"], kExhaustion)));
  return passage;
}

Passage dying(const Node& table, const Amounts& amounts) {
  constexpr EnumMap<DamageWhileDown, std::string_view> kStruck{
      {"is a failure", "comes off its maximum", "is a failure, and comes off its maximum", "is no failure"}};
  constexpr EnumMap<RaisingAtZero, std::string_view> kRaising{
      {"comes back with a maximum of 1", "cannot be raised", "comes back unscarred"}};
  const DyingRules& rules = amounts.harm.dying;
  Passage passage{"Dying"};
  passage.paragraphs.push_back(
      sentence("A character who drops to 0 hit points", said(table, kDropping)) +
      (rules.death_saves
           ? fmt::format("It makes death saves. {}Damage at 0 hit points {}. ",
                         sentences(said(table, kDeathSaves)), kStruck[amounts.damage_while_down])
           : "It is stable, and out of the fight. ") +
      fmt::format("One whose maximum reaches 0 dies, and {}.", kRaising[rules.raising_at_zero]));
  return passage;
}

std::string events_text(const Node& on, const Amounts& amounts) {
  Words clauses;
  for (const content::NamedCue& cue : content::cues_named(on, amounts.cues)) clauses.push_back(cue.clause);
  return listed(clauses, "or");
}

Words penalties_in(const Node& burden) {
  std::vector<Saying> sayings;
  for (const Penalty penalty : values_of<Penalty>) sayings.push_back({name_of(penalty), phrase_for(penalty)});
  sayings.push_back({"conditions", "is {}"});
  return said(burden, sayings);
}

std::string counter_text(const std::string& name, const Node& counter, const Amounts& amounts) {
  const bool shared = input::same_name(to_string(counter["of"]), "party");
  Words counting{"starts at " + (counter.has("start") ? value_text(counter["start"]) : "0")};
  if (counter.has("most")) counting.push_back("is at most " + value_text(counter["most"]));
  if (counter.has("resets"))
    counting.push_back("goes back to its start " + events_text(counter["resets"], amounts));
  std::string text = sentence(
      fmt::format("{} a count of {}, which", shared ? "The party shares" : "Each character has", name),
      counting);
  text += sentence(fmt::format("While {}, a character",
                               counter.has("while") ? condition_text(counter["while"]) : "it is above 0"),
                   penalties_in(counter));
  for (const auto& [level, burden] : counter["levels"].members())
    text += sentence(fmt::format("From {}, a character also", level), penalties_in(burden));
  return text;
}

Words effects_of(const Node& consequence) {
  constexpr std::pair<Knack, std::string_view> kKnacks[] = {
      {Knack::kills, "dies"},
      {Knack::kills_at_zero, "dies if it is at 0 hp"},
      {Knack::drops, "drops to 0 hp"},
      {Knack::stabilises, "is stable"},
      {Knack::restores, "gains as from greater restoration"}};
  Words effects;
  for (const Verb verb : values_of<Verb>) {
    const Node& amount = consequence[name_of(verb)];
    const auto phrase = fmt::runtime(content::phrase_for(verb));
    for (const auto& [counter, each] : amount.members())
      effects.push_back(fmt::format(phrase, value_text(each), counter));
    if (verb > Verb::remove && !amount.is_nothing())
      effects.push_back(fmt::format(phrase, value_text(amount)));
  }
  std::ranges::move(said(consequence, kEffects), std::back_inserter(effects));
  if (const Words ends = said(consequence, kEnds); !ends.empty() && !effects.empty())
    effects.back() += fmt::format(" ({})", fmt::join(ends, ", "));
  for (const Node& knack :
       consequence.has("knacks") ? input::Choices::parts(consequence["knacks"]) : std::vector<Node>{})
    effects.emplace_back(std::ranges::find(kKnacks, input::choose<Knack>(knack), [](const auto& pair) {
                           return pair.first;
                         })->second);
  if (consequence.has("withhold")) {
    EnumSet<Benefit> benefits;
    for (const Node& benefit : input::Choices::parts(consequence["withhold"]))
      benefits |= input::choose<Benefit>(benefit);
    effects.push_back(story::going_without(benefits) + " from the next rest to end");
  }
  return effects;
}

/// "if ..., it makes a save (con 15), and on a failure gains 1 exhaustion".
std::string consequence_text(const Node& consequence) {
  std::string text = consequence.has("if") ? fmt::format("if {}, ", condition_text(consequence["if"])) : "";
  Words effects = effects_of(consequence);
  const Node& table = consequence["table"];
  Words rows;
  for (const auto& [result, row] : table.members())
    rows.push_back(fmt::format("on {}, {}", result, consequence_text(row)));
  for (const Node& row : table.items())
    rows.push_back(fmt::format("weight {}, {}", row.has("weight") ? value_text(row["weight"]) : "1",
                               consequence_text(row)));
  if (!rows.empty())
    effects.push_back(fmt::format("rolls {} [{}]",
                                  table.is_table() ? to_string(consequence["roll"]) : "on a table",
                                  fmt::join(rows, "; ")));
  if (consequence.has("then"))
    effects.push_back(fmt::format("goes on [{}]", consequence_text(consequence["then"])));
  constexpr EnumMap<Recipients, std::string_view> kRecipients{{"it", "each companion", "each of the party"}};
  const auto to = consequence.has("to") ? input::choose<Recipients>(consequence["to"]) : Recipients::self;
  const std::string outcome = effects.empty() ? "" : fmt::format("{} {}", kRecipients[to], listed(effects));
  const auto then = [&](std::string_view lead) {
    return outcome.empty() ? "" : fmt::format("; {}, {}", lead, outcome);
  };

  std::string_view other = "otherwise";
  if (consequence.has("save")) {
    text +=
        fmt::format("it makes a saving throw ({}){}", to_string(consequence["save"]), then("on a failure"));
    other = "on a success";
  } else if (consequence.has("check")) {
    const bool helped = input::same_name(to_string(consequence["by"]), "companion");
    text += fmt::format("{} makes a check ({}){}", helped ? "a companion" : "it",
                        to_string(consequence["check"]), then("on a success"));
    other = "on a failure";
  } else if (consequence.has("pay")) {
    const input::Member& price = consequence["pay"].members().front();
    text += fmt::format("it pays {} of {}{}", value_text(price.value), price.key, then("if it can"));
    other = "if it cannot";
  } else {
    if (consequence.has("chance"))
      text += fmt::format("with a chance of {}, ", value_text(consequence["chance"]));
    text += outcome.empty() ? "nothing happens" : outcome;
  }
  if (consequence.has("otherwise"))
    text += fmt::format("; {}, {}", other, consequence_text(consequence["otherwise"]));
  return text;
}

}  // namespace

std::vector<Passage> in_plain_english(const Node& document, const RuleSet& rule_set) {
  const Amounts& amounts = *rule_set.amounts;
  std::vector<Passage> passages{resting(document, rule_set.resting), dying(document["dying"], amounts)};
  Passage counters{"Counters"};
  for (const auto& [name, counter] : document["counters"].members())
    counters.paragraphs.push_back(counter_text(name, counter, amounts));
  Passage triggers{"Triggers, for each character"};
  for (const auto& [name, trigger] : document["triggers"].members()) {
    const bool once = input::same_name(to_string(trigger["for"]), "party");
    triggers.paragraphs.push_back(fmt::format("{}{}: {}, {}.", name, once ? " (once, for the first)" : "",
                                              events_text(trigger["on"], amounts),
                                              consequence_text(trigger)));
  }
  passages.insert(passages.end(), {counters, triggers});
  for (Passage& passage : passages) {
    for (std::string& paragraph : passage.paragraphs) paragraph = std::string(input::trim(paragraph));
    std::erase(passage.paragraphs, "");
  }
  std::erase_if(passages, [](const Passage& passage) { return passage.paragraphs.empty(); });
  return passages;
}

}  // namespace respite::rules
