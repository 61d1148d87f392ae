#include "sim/rules/english_triggers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <iterator>

#include "sim/content/trigger_reader.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/amounts.hpp"
#include "sim/rules/counter_reader.hpp"
#include "sim/rules/english_sayings.hpp"
#include "sim/story/words.hpp"

namespace respite::rules {
namespace {

using input::Node;
using story::listed;
using Words = std::vector<std::string>;

// clang-format off
constexpr Saying kEffects[] = {
    {"drain", "loses {} until it rests"}, {"ailment", "catches {}"}, {"ends_ailments", "is free of {}"}, {"cures", "is no longer {}"},
    {"max_bonus", "has {} more maximum until a long rest"}, {"inspiration", "gains a d{} of inspiration"}, {"conditions", "is {}"},
    {"ac", "has {} added to its armor class"}, {"weapon_damage", "adds {} to melee damage"}, {"resistances", "resists {}"},
    {"immunities", "cannot be {}"}, {"ongoing", "takes {} each round"}, {"form", "takes the shape of a {}"}};
constexpr Saying kEnds[] = {{"lasts", "for {}"}, {"until", "until: {}"}, {"worsens_to", "worsening to {}"}};
// clang-format on

std::string sentence(std::string_view subject, const Words& predicates) {
  return predicates.empty() ? "" : fmt::format("{} {}.", subject, listed(predicates));
}

std::string events_text(const Node& on, const Amounts& amounts) {
  Words clauses;
  for (const content::NamedCue& cue : content::cues_named(on, amounts.cues)) clauses.push_back(cue.clause);
  return listed(clauses, "or");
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
       consequence.has("knacks") ? input::Choices::parts(consequence["knacks"]) : std::vector<Node>{}) {
    const auto* const known =
        std::ranges::find(kKnacks, input::choose<Knack>(knack), [](const auto& pair) { return pair.first; });
    effects.push_back(known != std::end(kKnacks) ? std::string(known->second)
                                                 : "is affected by " + to_string(knack));
  }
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

std::vector<std::string> penalties_in(const Node& burden) {
  std::vector<Saying> sayings;
  sayings.reserve(count_of<Penalty> + 1);
  for (const Penalty penalty : values_of<Penalty>) sayings.push_back({name_of(penalty), phrase_for(penalty)});
  sayings.push_back({"conditions", "is {}"});
  return said(burden, sayings);
}

}  // namespace

std::string counter_text(const std::string& name, const Node& counter, const Amounts& amounts) {
  const bool shared = input::same_name(to_string(counter["of"]), "party");
  Words counting{"starts at " + (counter.has("start") ? value_text(counter["start"]) : "0")};
  if (counter.has("most")) counting.push_back("is at most " + value_text(counter["most"]));
  if (counter.has("resets"))
    counting.push_back("goes back to its start " + events_text(counter["resets"], amounts));
  Words text{sentence(
      fmt::format("{} a count of {}, which", shared ? "The party shares" : "Each character has", name),
      counting)};
  text.push_back(
      sentence(fmt::format("While {}, a character",
                           counter.has("while") ? condition_text(counter["while"]) : "it is above 0"),
               penalties_in(counter)));
  for (const auto& [level, burden] : counter["levels"].members())
    text.push_back(sentence(fmt::format("From {}, a character also", level), penalties_in(burden)));
  std::erase(text, "");
  return fmt::format("{}", fmt::join(text, " "));
}

std::string trigger_text(const Node& trigger, const Amounts& amounts) {
  std::string text = fmt::format("{}, {}.", events_text(trigger["on"], amounts), consequence_text(trigger));
  const bool once = input::same_name(to_string(trigger["for"]), "party");
  const std::string who = once ? " the first of the party" : " a character";
  // Whom the first "it" or "its" stands for.
  const std::size_t it = std::min({text.find(" it "), text.find(" it,"), text.find(" it.")});
  const std::size_t its = text.find(" its ");
  if (it < its) text.replace(it, 3, who);
  if (its < it) text.replace(its, 4, who + "'s");
  text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text;
}

}  // namespace respite::rules
