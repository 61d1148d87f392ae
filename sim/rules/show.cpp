#include "sim/rules/show.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/harm/counters.hpp"
#include "engine/harm/figuring.hpp"
#include "reports/terminal_text.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/rules/ailments.hpp"
#include "sim/rules/amounts.hpp"
#include "sim/rules/clauses.hpp"
#include "sim/rules/english.hpp"
#include "sim/rules/long_run.hpp"
#include "sim/rules/readings.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/rules/setting.hpp"
#include "sim/story/words.hpp"

namespace respite::rules {
namespace {

using input::Node;
using story::title_of;
using Rows = std::vector<std::vector<std::string>>;

constexpr std::string_view kIndent = "  ";

std::string heading(const Node& document, std::string_view asked_for) {
  const std::string name = document.has("name") ? to_string(document["name"]) : std::string(asked_for);
  return reports::wrapped(document.has("summary") ? name + ": " + to_string(document["summary"]) : name);
}

std::string table_of_figures(const Rows& rows) {
  std::vector alignments(rows.front().size(), reports::Align::right);
  alignments.front() = reports::Align::left;
  return reports::aligned(rows, alignments, kIndent);
}

// A table of settings gets a line for each, so that every line is a path that --set takes.
void add_settings(Rows& rows, const std::string& path, const Node& value) {
  if (!value.is_table()) return rows.push_back({"", path + " = " + input::to_inline_toml(value)});
  for (const auto& [key, inner] : value.members()) add_settings(rows, fmt::format("{}.{}", path, key), inner);
}

std::string clauses_text(const Node& document) {
  const std::vector<Clause> changed = differing_clauses(load_rule_set("standard"), document);
  Rows rows;
  for (const Clause& clause : clauses_of(document)) {
    const std::size_t first = rows.size();
    for (const std::string& path : clause.paths) add_settings(rows, path, *input::find_path(document, path));
    if (rows.size() == first) continue;
    // A kind of rest that only this set has is one changed clause, and here several.
    const bool differs = std::ranges::any_of(changed, [&](const Clause& other) {
      return clause.name == other.name || clause.paths.front().starts_with(other.paths.front() + ".");
    });
    rows[first][0] = clause.name + (differs ? " *" : "");
  }
  return fmt::format("\nClauses{}\n{}", changed.empty() ? "" : " (* differs from standard)",
                     reports::aligned(rows, {}, kIndent));
}

/// Dice count as their mean, and the character is taken to be half hurt.
std::string example_text(const RuleSet& rule_set, input::Problems& problems) {
  constexpr int kLevel = 8;
  const Profile example = sample_character(kLevel);
  const MemberRules rules = rule_set.for_member(example, problems);
  World world;
  Creature& member = world.enlist(Creature(example, &rules.harm));
  start_sheets(world);
  member.hp = (member.hp + 1) / 2;
  const Figuring mean{world, member};
  bool varies = false;
  const auto text = [&](const Amount& amount, std::string_view unlimited, int least = 0,
                        int most = kAll) -> std::string {
    varies |= !amount.is_fixed();
    const int whole = std::min(std::max(mean.whole(amount), least), most);
    if (whole == kAll) return std::string(unlimited);
    return (whole == 0 ? "-" : std::to_string(whole)) + (amount.is_fixed() ? "" : "~");
  };

  Rows rows{{"Rest", "Takes", "Dice back", "Temporary", "Free hp", "May spend", "Exhaustion off"}};
  for (std::size_t kind = rules.gains.size(); kind-- > 0;) {
    const RestKind& rest = rule_set.resting.rests[kind];
    for (const Quality quality : values_of<Quality>) {
      const RestGains& gains = rules.gains[kind][quality];
      const int dice =
          round_amount(std::clamp<double>(mean.exact(gains.recover_dice), 0, kLevel), rest.round_dice);
      rows.push_back({rest.by_quality ? fmt::format("{}, {}", rest.name, title_of(quality)) : rest.name,
                      input::duration_text(rest.minutes),
                      text(gains.recover_dice, "all", std::max(dice, mean.whole(gains.least_dice)), kLevel),
                      text(gains.temporary_dice, "all"), text(gains.hit_points, "all"),
                      text(gains.spend_dice, "any"), text(gains.exhaustion, "all")});
      if (!rest.by_quality) break;
    }
  }
  return fmt::format(
      "\nFor a character of level {} with {} hp and Constitution {}\n{}{}", example.level, example.hp,
      example.scores[Ability::constitution], table_of_figures(rows),
      varies ? fmt::format("{}~ varies; this is the mean at half its hit points.\n", kIndent) : "");
}

std::string english_text(const Node& document, const RuleSet& rule_set) {
  std::string text;
  for (const Passage& passage : in_plain_english(document, rule_set)) {
    text += "\n" + passage.heading + "\n";
    for (const std::string& paragraph : passage.paragraphs) text += reports::wrapped(paragraph, kIndent);
  }
  return text;
}

std::string readings_text(const Node& document) {
  Rows rows;
  for (const Reading& reading : readings_of(document)) {
    std::string others;
    for (const Answer& other : reading.alternatives) others += (others.empty() ? "" : "; ") + other.label;
    rows.push_back({reading.question, fmt::format("{} (or: {})", reading.answer, others)});
  }
  return rows.empty() ? "" : "\nReadings\n" + reports::aligned(rows, {}, kIndent);
}

std::vector<std::string> shares_row(std::string_view label, const Weights& shares) {
  constexpr double kNever = 1e-7;
  std::vector<std::string> row{std::string(label)};
  for (const double share : shares.values)
    row.push_back(share < kNever ? "-" : fmt::format("{:.1f}%", share * 100));
  return row;
}

std::string mix_text(const Setting& setting) {
  const LongRun mix = long_run(setting);
  Rows rows{{""}};
  for (const Quality quality : values_of<Quality>) rows.front().emplace_back(title_of(quality));
  if (setting.alike) {
    rows.push_back(shares_row("the rest", mix.wounded));
  } else {
    for (const Factor factor : values_of<Factor>)
      rows.push_back(shares_row(name_of(factor), mix.factors[factor]));
    rows.push_back(shares_row("the rest, with wounds", mix.wounded));
    rows.push_back(shares_row("the rest, without", mix.unwounded));
  }
  return fmt::format("\nShare of nights in the long run{}\n{}",
                     setting.party_helps ? ", before the party's spells, kits and skill" : "",
                     table_of_figures(rows));
}

std::string as_written(const Node& document) {
  std::string text;
  for (const auto& [key, value] : document.members()) {
    if (key == "name" || key == "summary") continue;
    text += reports::wrapped(fmt::format("{} = {}", key, input::to_inline_toml(value)), kIndent);
  }
  return text.empty() ? text : "\n" + text;
}

std::string toll_text(const Node& toll) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view key, std::string_view words) {
    const std::string amount = to_string(toll[key]);
    if (!is_unused(toll[key]))
      parts.push_back(fmt::format(fmt::runtime(words), amount.starts_with('-') ? "" : "+", amount));
  };
  add("exhaustion", "exhaustion {}{}");
  add("more_if_exhausted", "exhaustion {}{} more if already exhausted");
  add("maximum", "maximum -{1}");
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string catching_text(const Ailment& ailment) {
  std::string text =
      ailment.catch_dc == 0 ? "no save" : fmt::format("DC {} Constitution save", ailment.catch_dc);
  if (ailment.catch_dc_step > 0)
    text += fmt::format(", +{} each further time in a day", ailment.catch_dc_step);
  return ailment.food_averts ? text + "; a spell that makes food averts it" : text;
}

std::string effects_text(const Ailment& ailment) {
  constexpr EnumMap<Symptom, std::string_view> kSymptoms{
      {"no hit points from a long rest", "only magic heals", "no benefit from any rest",
       "rests remove no exhaustion, and recovery points leave what it began with",
       "neither rests nor recovery points remove exhaustion"}};
  std::string text;
  const auto add = [&](std::string_view part) {
    text += fmt::format("{}{}", text.empty() ? "" : "; ", part);
  };
  for (const Condition condition : values_of<Condition>) {
    if (!ailment.conditions.has(condition)) continue;
    add(condition == Condition::wasting ? "hit dice heal half" : input::spelling(condition));
  }
  for (const Symptom symptom : values_of<Symptom>) {
    if (ailment.symptoms.has(symptom)) add(kSymptoms[symptom]);
  }
  return text;
}

std::string course_text(const Ailment& ailment, const Node& document) {
  constexpr EnumMap<AilmentEnd, std::string_view> kAilmentEnds{
      {"only by a cure", "on a successful save", "on a successful save that leaves no exhaustion",
       "on the first day without it", "at once"}};
  Rows rows;
  const auto add = [&](std::string_view label, std::string_view text) {
    if (!text.empty()) rows.push_back({std::string(label), std::string(text)});
  };
  const std::string_view interval = ailment.every == Interval::day ? "Each day" : "Each long rest";
  add("Kind", name_of(ailment.kind));
  add("On exposure", catching_text(ailment));
  if (!ailment.incubation.empty()) {
    add("Shows after", fmt::format("{}{} nights", to_string(ailment.incubation),
                                   ailment.constitution_delays ? " + Constitution modifier" : ""));
  }
  add("At its onset", toll_text(document["onset"]));
  add("While it lasts", effects_text(ailment));
  if (ailment.dc > 0) add(interval, fmt::format("DC {} Constitution save", ailment.dc));
  add(ailment.dc > 0 ? "On a failure" : interval, toll_text(document["course"]["failure"]));
  add("On a success", toll_text(document["course"]["success"]));
  add("Ends", kAilmentEnds[ailment.ends]);
  if (ailment.cure_level > 0)
    add("A cure needs", fmt::format("a spell of level {} or more", ailment.cure_level));
  return "\n" + reports::aligned(rows, {}, kIndent);
}

}  // namespace

std::string summary_of(std::string_view folder, std::string_view name) {
  return input::load_document(folder, name, "name")["summary"].text();
}

std::string show_rule_set(std::string_view name_or_path) {
  const Node document = load_rule_set(name_or_path);
  input::Problems problems;
  const RuleSet rule_set = read_rule_set(document, problems);
  check_at_every_level(rule_set, problems);
  problems.throw_if_any();
  const std::string example = example_text(rule_set, problems);
  problems.throw_if_any();
  return heading(document, name_or_path) + english_text(document, rule_set) + example +
         clauses_text(document) + readings_text(document);
}

std::string show_setting(std::string_view name_or_path) {
  const Node document = resolve_setting(name_or_path);
  Setting setting;
  input::Problems problems;
  input::read(document, setting, problems, {}, SettingForm{});
  problems.throw_if_any();
  return heading(document, name_or_path) + as_written(document) + mix_text(setting);
}

std::string show_ailment(std::string_view name_or_path) {
  const Node document = input::load_document("ailments", name_or_path, "ailment");
  input::Problems problems;
  const Ailment ailment = read_ailment(document, problems);
  problems.throw_if_any();
  return heading(document, name_or_path) + course_text(ailment, document);
}

}  // namespace respite::rules
