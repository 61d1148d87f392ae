#include "sim/rules/counter_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/harm/occasion.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/forms.hpp"

namespace respite::rules {
namespace {

using content::Scope;
using input::Fields;
using input::Node;

constexpr EnumSet<Penalty> kPercentages = Penalty::healing;

struct WrittenCounter {
  Counter counter;
  Burden burden;
  bool has_condition = false;
  std::optional<double> plain_most;  ///< If it is the same for every character.
  std::vector<input::Named<Burden>> levels;
  std::vector<content::NamedCue> resets;
};

Amount times(Amount amount, double factor) {
  if (amount.is_fixed()) return amount.number * factor;
  amount.steps.insert(amount.steps.end(), {{.number = factor}, {Operation::multiply}});
  return amount;
}

void describe_burden(Fields& fields, Burden& burden, const Scope& scope) {
  for (const Penalty penalty : values_of<Penalty>) {
    const std::string help =
        "The character " + fmt::format(fmt::runtime(phrase_for(penalty)), "this much") + ".";
    const bool share = kPercentages.has(penalty);
    if (Amount amount;
        fields.optional(name_of(penalty), amount, help,
                        share ? AmountForm{scope, AmountForm::Kind::share, 1} : AmountForm{scope}))
      burden.penalties[penalty] = share ? times(amount, 100) : amount;
  }
  fields.optional("conditions", burden.conditions, "Conditions that it imposes.");
}

void describe_counter(Fields& fields, WrittenCounter& written, const Scope& scope,
                      const std::vector<content::NamedCue>& cues) {
  Scope limits = scope;
  limits.counters.clear();
  Counter& counter = written.counter;
  std::size_t whose = 0;
  fields.optional("of", whose, "Whether each character has one, or the party holds it in common.",
                  input::OneOf{{"character", "party"}});
  counter.of_party = whose == 1;
  fields.optional("start", counter.start, "What it starts at; 0 by default.",
                  AmountForm{limits, AmountForm::Kind::count, kMaxCount});
  fields.optional("most", counter.most, "The most that it can be.",
                  AmountForm{limits, AmountForm::Kind::count, kMaxCount});
  if (fields.node()["most"].is_number()) written.plain_most = counter.most.number;
  if (counter.start.is_fixed() && counter.most.is_fixed() && counter.start.number > counter.most.number)
    fields.problem("start", "is more than `most`");
  fields.optional("resets", written.resets, "Events at which it goes back to its start.",
                  input::Parsed{[&](const Node& on) { return content::cues_named(on, cues); },
                                Node::table({{"type", Node::list({"string", "array"})}})});

  describe_burden(fields, written.burden, scope);
  const bool costs = written.burden != Burden{};
  written.has_condition = fields.optional("while", written.burden.condition,
                                          "When its penalties hold; by default, while it is above 0.",
                                          AmountForm{scope, AmountForm::Kind::condition});
  fields.only_if(costs, {"while"}, "needs a penalty");
  fields.optional("levels", written.levels, "Further penalties, by the count at which each starts.",
                  input::MapOf{input::Table{
                      [&](Fields& keys, Burden& burden) { describe_burden(keys, burden, scope); }}});
}

Amount at_least(std::uint8_t counter, double count) {
  return Amount(std::vector<Amount::Step>{
      {Operation::counter, counter}, {.number = count}, {Operation::greater_or_equal}});
}

void add_counter(HarmRules& rules, WrittenCounter written, input::Problems& problems) {
  const auto index = static_cast<std::uint8_t>(rules.counters.size());
  Counter& counter = rules.counters.emplace_back(std::move(written.counter));
  const auto most = static_cast<int>(written.plain_most.value_or(kMaxCount));
  if (written.burden != Burden{}) {
    if (!written.has_condition) written.burden.condition = at_least(index, 1);
    counter.burdens.push_back(std::move(written.burden));
  }
  for (input::Named<Burden>& level : written.levels) {
    problems.attempt(level.place, [&] {
      level.value.condition = at_least(index, static_cast<double>(input::Integer{1, most}.parse(level.name)));
      counter.burdens.push_back(std::move(level.value));
    });
  }
  if (written.resets.empty()) return;
  Trigger reset;
  content::wait_for(reset, written.resets);
  reset.once_for_the_party = counter.of_party && kCuesForAll.has_all(reset.cues);
  reset.consequence.effect.changes.push_back({Verb::set, counter.start, index});
  rules.triggers.add(std::move(reset));
}

}  // namespace

std::string_view phrase_for(Penalty penalty) {
  switch (penalty) {
    case Penalty::maximum: return "has {} off its maximum";
    case Penalty::d20: return "has {} off every d20 test";
    case Penalty::ac: return "has {} off its armor class";
    case Penalty::healing: return "loses {} of all healing";
  }
  return {};
}

std::vector<std::string> counter_names(const Node& counters, Scope scope, input::Problems& problems) {
  for (const input::Member& member : counters.members()) {
    const Node& counter = member.value;
    if (scope.counters.size() == kMaxCounters) {
      problems.add(counter.place(), fmt::format("there are more than {} counters", kMaxCounters));
      break;
    }
    problems.attempt(counter.place(), [&] { scope.add_counter(member.key); });
  }
  return std::move(scope.counters);
}

void describe_counters(Fields& fields, HarmRules& rules, const Scope& scope,
                       const std::vector<content::NamedCue>& cues) {
  Scope steady = scope;
  steady.sees_the_present = false;
  std::vector<input::Named<WrittenCounter>> counters;
  const bool sound =
      fields.optional("counters", counters, "Counts of your own, such as wounds or supplies. By name.",
                      input::MapOf{OrOff{input::Table{[&](Fields& keys, WrittenCounter& each) {
                        describe_counter(keys, each, steady, cues);
                      }}}});
  if (!sound || counters.size() != scope.counters.size()) return;
  for (input::Named<WrittenCounter>& each : counters) {
    each.value.counter.name = scope.counters[rules.counters.size()];
    add_counter(rules, std::move(each.value), fields.problems());
  }
}

}  // namespace respite::rules
