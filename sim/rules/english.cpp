#include "sim/rules/english.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <iterator>
#include <ranges>
#include <span>

#include "sim/input/edit.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/amounts.hpp"
#include "sim/rules/english_sayings.hpp"
#include "sim/rules/english_triggers.hpp"
#include "sim/rules/forms.hpp"
#include "sim/story/words.hpp"

namespace respite::rules {
namespace {

using input::Node;
using Words = std::vector<std::string>;

// clang-format off
constexpr Saying kRestLimits[] = {
    {"counts_as", "counts as {}"}, {"wait", "starts at least {} after the last one ended"}, {"once_in", "comes at most once in {}"},
    {"per_day", "comes at most {} times a day"}, {"needs_haven", "needs a haven"}, {"needs_hit_points", "needs at least 1 hp"},
    {"resume_takes", "takes {} more if a fight stops it"}};
constexpr Saying kRestGains[] = {
    {"exhaustion", "sheds {} exhaustion", "sheds no exhaustion", "sheds {} in exhaustion"}, {"restores", "gets back its lost {}"},
    {"recover_dice", "recovers {} of its hit dice", "recovers no hit dice", "recovers {} in hit dice", "hit_dice"},
    {"temporary_dice", "gains {} temporary hit dice", "", "gains {} in temporary hit dice"},
    {"hit_points", "regains {} hit points", "regains no hit points without dice", "regains {} in hit points"},
    {"spend_dice", "may spend {} of its hit dice", "may spend no hit dice", "may spend up to {} in hit dice", "hit_dice"},
    {"regain_slots", "regains {} of the slots that such a rest brings back", "regains no slots", "regains {} in slots of each level", "uses"},
    {"regain_features", "regains {} of the uses of each feature that such a rest brings back", "regains no features", "regains {} in uses of each feature", "uses"},
    {"regain_slot_levels", "regains {} levels of slots", "", "regains {} in levels of slots"}};
constexpr Saying kLeastDice{"least_dice", "are at least {}", "may be none", "are at least {}"};
constexpr Saying kDropping[] = {
    {"scar_from_leftover", "loses {} of the damage past 0 from its hit point maximum"}, {"scar_per_drop", "loses {} from its hit point maximum"},
    {"exhaustion_per_drop", "gains {} exhaustion"}, {"massive_damage", "dies if the damage past 0 is at least its maximum"}};
constexpr Saying kDeathSaves[] = {
    {"dc", "A death save has a DC of {}."}, {"successes_to_stabilise", "{} successful death saves make a character stable."},
    {"failures_to_die", "{} failed death saves kill.", "No number of failed death saves kills."},
    {"scar_per_failure", "Each failed death save takes {} off the hit point maximum."},
    {"exhaustion_per_failure", "Each failed death save gives {} exhaustion."}, {"failures_last", "Failed death saves stay until a long rest."},
    {"natural_1_failures", "A natural 1 on a death save counts as {}."},
    {"natural_20_wakes", "A natural 20 on a death save gives 1 hp.", "A natural 20 on a death save is only a success."}};
constexpr Saying kRestoration[] = {
    {"restoration_clears", "Greater restoration gives back {} of a scarred maximum.", "Greater restoration mends no scar."}};
constexpr Saying kExhaustion[] = {
    {"hinders_checks", "hinders ability checks from level {}"}, {"hinders_attacks_and_saves", "hinders attacks and saves from level {}"},
    {"halves_maximum", "halves the maximum from level {}"}, {"penalty_per_level", "takes {} a level off every d20 test"},
    {"halves_speed", "halves speed from level {}"}, {"stops_movement", "stops movement from level {}"},
    {"feet_per_level", "takes {} feet a level off speed"}, {"kills", "kills at level {}"}};
constexpr Saying kPurchases[] = {
    {"maximum", "a point of maximum for {}"}, {"exhaustion", "a level of exhaustion for {}"},
    {"ability", "a point of an ability score for {}"}, {"ailment", "advantage against a poison or disease for {}"}};
constexpr Saying kPoints[] = {{"add_constitution", "Each die rolled for points adds the Constitution modifier."}};
constexpr Saying kHitDice[] = {
    {"least_healing", "A hit die heals at least {}."}, {"surge", "Once between rests, an action may spend {} of a character's hit dice.", "", "", "hit_dice"}};
// clang-format on

/// What one setting means. Those with the same subject run together into one sentence.
struct Statement {
  std::string path;
  std::string subject;  ///< With none, the words are a sentence.
  std::string words;
  bool operator==(const Statement&) const = default;
};
using Statements = std::vector<Statement>;

/// The statements about the keys of one table.
class Topic {
 public:
  Topic(const Node& document, std::string path, Statements& statements)
      : table_(input::find_path(document, path)), path_(std::move(path)), statements_(statements) {}

  const Node& operator[](std::string_view key) const {
    static const Node kNothing;
    return table_ != nullptr ? (*table_)[key] : kNothing;
  }
  void say(std::string_view key, std::string_view subject, std::string_view words) {
    if (!words.empty())
      statements_.push_back({fmt::format("{}.{}", path_, key), std::string(subject), std::string(words)});
  }
  void say(std::string_view subject, std::span<const Saying> sayings) {
    for (const Saying& saying : sayings) say(saying.key, subject, said((*this)[saying.key], saying));
  }

 private:
  const Node* table_;
  std::string path_;
  Statements& statements_;
};

/// `lead` goes before each sentence.
std::string prose(const Statements& statements, std::string_view lead = "") {
  Words sentences;
  for (auto at = statements.begin(); at != statements.end();) {
    const std::string& subject = at->subject;
    Words predicates{(at++)->words};
    while (!subject.empty() && at != statements.end() && at->subject == subject)
      predicates.push_back((at++)->words);
    std::string text =
        subject.empty() ? predicates.front() : fmt::format("{} {}.", subject, story::listed(predicates));
    if (!lead.empty())
      text.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(text.front())));
    sentences.push_back(fmt::format("{}{}", lead, text));
  }
  return fmt::format("{}", fmt::join(sentences, " "));
}

std::string_view features_text(const RestKind& kind, bool slots_given) {
  if (kind.counts_as == RestRole::short_) return "regains what a short rest brings back";
  if (kind.features == FeatureRecovery::like_hit_dice)
    return "regains the same share of its slots and features as of its hit dice";
  return slots_given ? "regains its features" : "regains its slots and features";
}

Statements of_rest(const Node& document, const RestKind& kind) {
  Statements statements;
  Topic rest(document, "rests." + kind.name, statements);
  const std::string a_rest = story::with_article(kind.name) + " rest";
  const std::string itself = "A" + a_rest.substr(1);
  rest.say("duration", itself, "takes " + input::duration_text(kind.minutes));
  rest.say(itself, kRestLimits);
  Words between;
  for (const RestRole role : {RestRole::short_, RestRole::long_})
    if (kind.again_after.has(role)) between.push_back(input::spelling(role));
  if (!between.empty())
    rest.say("again_after", itself,
             fmt::format("helps again only after a {} rest", story::listed(between, "or")));

  const std::string character = fmt::format("On {}, a character", a_rest);
  rest.say(character, kRestGains);
  if (kind.counts_as != RestRole::none && rest["regain_features"].is_nothing())
    rest.say("features", character, features_text(kind, !rest["regain_slots"].is_nothing()));
  if (const Node& kit = rest["needs_kit"]; !is_unused(kit)) {
    rest.say(
        "needs_kit", character,
        "needs a use of a healer's kit to spend dice" + (kit.is_flag() ? "" : " if " + condition_text(kit)));
  }
  if (!is_unused(rest["recover_dice"])) {
    const Node& least = rest["least_dice"];
    rest.say("round_dice", "The dice recovered", fmt::format("round {}", name_of(kind.round_dice)));
    rest.say("least_dice", "The dice recovered",
             least.is_table() ? "have a minimum by quality " + value_text(least) : said(least, kLeastDice));
  }
  return statements;
}

Statements of_recovery(const Node& document, const RestRules& rules) {
  Statements statements;
  const auto add_if = [&](bool holds, std::string path, std::string sentence) {
    if (holds) statements.push_back({std::move(path), "", std::move(sentence)});
  };
  const auto is = [&](std::string_view table, std::string_view key, std::string_view value) {
    return input::same_name(to_string(document[table][key]), value);
  };
  Topic(document, "hit_dice", statements).say("", kHitDice);
  Topic points(document, "recovery_points", statements);
  points.say("In downtime, hit dice may be rolled for recovery points, which buy", kPurchases);
  points.say("", kPoints);
  add_if(is("recovery_points", "rolled", "before-recovery"), "recovery_points.rolled",
         "Dice are rolled for points before the night brings any back.");
  add_if(rules.recuperating.days > 0, "recuperating",
         fmt::format("After each {} days of downtime, a DC {} Constitution save helps against an ailment.",
                     rules.recuperating.days, rules.recuperating.dc));
  add_if(rules.drains == DrainEnd::lasting, "drains", "What a monster drains does not come back by itself.");
  add_if(is("quality", "draw", "character"), "quality.draw",
         "Each character's night has a quality of its own.");
  add_if(is("quality", "wounds", "character"), "quality.wounds",
         "Medical attention counts only for a character who is hurt.");
  add_if(rules.exposure, "quality.exposure", "A bad night risks disease.");
  Topic(document, "exhaustion", statements).say("Exhaustion", kExhaustion);
  return statements;
}

Statements of_dying(const Node& document, const Amounts& amounts) {
  constexpr EnumMap<DamageWhileDown, std::string_view> kStruck{
      {"is a failed death save", "comes off the maximum", "is a failed death save, and comes off the maximum",
       "is no failed death save"}};
  constexpr EnumMap<RaisingAtZero, std::string_view> kRaising{
      {"is raised with a maximum of 1", "cannot be raised", "is raised unscarred"}};
  constexpr std::string_view kFallen = "A character who drops to 0 hit points";
  const DyingRules& rules = amounts.harm.dying;
  Statements statements;
  Topic dying(document, "dying", statements);
  dying.say(kFallen, kDropping);
  dying.say("death_saves", kFallen,
            rules.death_saves ? "makes death saves" : "is stable, but out of the fight");
  if (rules.death_saves) {
    dying.say("", kDeathSaves);
    dying.say("damage_while_down", "Damage at 0 hit points", kStruck[amounts.damage_while_down]);
  }
  dying.say("raising_at_zero", "A character whose maximum reaches 0 dies, and",
            kRaising[rules.raising_at_zero]);
  dying.say("", kRestoration);
  return statements;
}

/// Each passage's paragraphs, not yet run together.
struct Chapter {
  std::string heading;
  std::vector<Statements> paragraphs;
};

std::vector<Chapter> chapters_of(const Node& document, const RuleSet& rule_set) {
  const Amounts& amounts = *rule_set.amounts;
  Chapter resting{"Resting"};
  for (const RestKind& rest : std::views::reverse(rule_set.resting.rests))
    resting.paragraphs.push_back(of_rest(document, rest));
  resting.paragraphs.push_back(of_recovery(document, rule_set.resting));
  Chapter counters{"Counters"};
  for (const auto& [name, counter] : document["counters"].members())
    counters.paragraphs.push_back({{"counters." + name, "", counter_text(name, counter, amounts)}});
  Chapter triggers{"Triggers"};
  for (const auto& [name, trigger] : document["triggers"].members())
    triggers.paragraphs.push_back({{"triggers." + name, "", trigger_text(trigger, amounts)}});
  return {resting, {"Dying", {of_dying(document, amounts)}}, counters, triggers};
}

Statements about(const Clause& clause, const std::vector<Chapter>& chapters) {
  const auto with_dot = [](const std::string& path) { return input::canonical(path + "."); };
  std::vector<std::string> starts;
  std::ranges::transform(clause.paths, std::back_inserter(starts), with_dot);
  const auto is_in_clause = [&](const Statement& statement) {
    return std::ranges::any_of(starts, [path = with_dot(statement.path)](const std::string& start) {
      return path.starts_with(start);
    });
  };
  Statements found;
  for (const Chapter& chapter : chapters) {
    for (const Statements& paragraph : chapter.paragraphs)
      std::ranges::copy_if(paragraph, std::back_inserter(found), is_in_clause);
  }
  return found;
}

/// A counter that costs nothing itself is in no clause, so it is told with the first that names it.
std::vector<Clause> with_their_counters(std::vector<Clause> clauses, const Node& variant) {
  for (const input::Member& counter : variant["counters"].members()) {
    const std::string own = "counters." + input::canonical(counter.key);
    if (std::ranges::any_of(clauses, [&](const Clause& clause) { return clause.paths.front() == own; }))
      continue;
    const auto first = std::ranges::find_if(clauses, [&](const Clause& clause) {
      return std::ranges::any_of(clause.paths, [&](const std::string& path) {
        const Node* const value = input::find_path(variant, path);
        return value != nullptr && mentions(*value, counter.key);
      });
    });
    if (first != clauses.end()) first->paths.push_back(own);
  }
  return clauses;
}

Statements without(Statements statements, const Statements& others, const auto& part) {
  std::erase_if(statements, [&](const Statement& statement) {
    return std::ranges::find(others, std::invoke(part, statement), part) != others.end();
  });
  return statements;
}

}  // namespace

std::vector<Passage> in_plain_english(const Node& document, const RuleSet& rule_set) {
  std::vector<Passage> passages;
  for (const auto& [heading, paragraphs] : chapters_of(document, rule_set)) {
    Passage passage{heading};
    for (const Statements& paragraph : paragraphs)
      if (!paragraph.empty()) passage.paragraphs.push_back(prose(paragraph));
    if (!passage.paragraphs.empty()) passages.push_back(std::move(passage));
  }
  return passages;
}

std::vector<Change> changes_in_english(const Node& baseline, const Node& variant, const Ailments& ailments) {
  input::Problems problems;
  const RuleSet first = read_rule_set(baseline, problems, ailments);
  const RuleSet second = read_rule_set(variant, problems, ailments);
  problems.throw_if_any();
  const std::vector<Chapter> before = chapters_of(baseline, first);
  const std::vector<Chapter> after = chapters_of(variant, second);

  std::vector<Change> changes;
  for (const Clause& clause : with_their_counters(differing_clauses(baseline, variant), variant)) {
    const Statements was = about(clause, before);
    const Statements now = about(clause, after);
    std::string text(input::trim(prose(without(now, was, std::identity())) + " " +
                                 prose(without(was, now, &Statement::path), "No longer true: ")));
    // Such as an ailment's own table, or a setting that says another way what it said before.
    if (text.empty())
      text = fmt::format("The clause {} is written otherwise.", input::in_quotes(clause.name));
    changes.push_back(
        {clause.name, clause.group, std::move(text), prose(without(was, now, std::identity()))});
  }
  return changes;
}

}  // namespace respite::rules
