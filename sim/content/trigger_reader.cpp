#include "sim/content/trigger_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "engine/harm/occasion.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/strike_reader.hpp"
#include "sim/input/formula.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::BadInput;
using input::Fields;
using input::Node;
using Kind = AmountForm::Kind;

constexpr std::size_t kMaxRows = 100;

constexpr Cues kCuesForMonsters{Cue::damage, Cue::critical_hit, Cue::about_to_drop, Cue::failed_save,
                                Cue::kill,   Cue::turn_start,   Cue::turn_end,      Cue::fight_start};

/// "con 15", "DC 15 con" or "con 10 + wounds": what is rolled, and the formula of its DC.
std::pair<std::string, Node> split_roll(const Node& node) {
  std::string text = input::fold(input::trim(node.text()));
  if (text.starts_with("dc ")) text.erase(0, 3);
  const bool dc_first = text.find_first_of("0123456789") == 0;
  const std::size_t gap = dc_first ? text.rfind(' ') : text.find(' ');
  if (gap == std::string::npos) node.refuse(R"(what is rolled and a DC, such as "con 15")");
  std::string name = text.substr(0, gap);
  std::string dc = text.substr(gap + 1);
  if (dc_first) std::swap(name, dc);
  Node formula(dc.starts_with("dc ") ? dc.substr(3) : dc);
  formula.set_place(node.place());
  return {name, formula};
}

/// "3-8", "20" or "19+".
Row row_for(std::string_view range, const input::Place& place) {
  const std::string text = input::fold(input::trim(range));
  const char* const end = text.data() + text.size();
  Row row;
  auto read = std::from_chars(text.data(), end, row.low);
  row.high = row.low;
  const std::string_view rest(read.ptr, end);
  const std::size_t digits = rest.find_first_of("0123456789");
  const bool joined = digits != std::string_view::npos && digits > 0 &&
                      rest.substr(0, digits).find_first_not_of("-. to") == std::string_view::npos;
  if (read.ec == std::errc{} && joined) read = std::from_chars(rest.data() + digits, end, row.high);
  if (rest == "+") row.high = kAll;
  if (read.ec != std::errc{} || (read.ptr != end && rest != "+") || row.low < 0 || row.high < row.low)
    throw BadInput(place, fmt::format(R"({} is not a result of the roll, such as "3", "3-8" or "19+")",
                                      input::in_quotes(range)));
  return row;
}

/// Reads what follows from an event, or from a row or a roll within that.
class ConsequenceReader {
 public:
  ConsequenceReader(const TriggerContext& context, Cues cues, Scope scope)
      : context_(context), cues_(cues), scope_(std::move(scope)) {}

  void describe(Fields& fields, Consequence& consequence) {
    fields.optional("if", consequence.condition, "A formula that must hold.",
                    AmountForm{scope_, Kind::condition});
    describe_test(fields, consequence.test);
    describe_changes(fields, consequence.effect);
    fields.optional("to", consequence.to, "Who gets the effect.");
    fields.only_if(context_.owner == nullptr, {"to"}, "needs a rule set");
    describe_lasting(fields, consequence);
    describe_table(fields, consequence);
    if (Row next; fields.optional("then", next.consequence,
                                  "What follows the effect, with a roll of its own.", within(scope_)))
      consequence.table.push_back(std::move(next));
    fields.only_if(!fields.has("table"), {"then"}, "cannot go with a table; put the table under it");
    if (Consequence other; fields.optional(
            "otherwise", other, "What happens when the roll or the payment does not bring the effect.",
            within(scope_)))
      consequence.otherwise.push_back(std::move(other));
    fields.only_if(has_test(fields), {"otherwise"},
                   "needs a chance, save, check or pay; for a second `if`, write a second trigger");
  }

 private:
  struct Nested {
    const ConsequenceReader& outer;
    const Scope& scope;
    void operator()(Fields& keys, Consequence& inner) const {
      ConsequenceReader(outer.context_, outer.cues_, scope).describe(keys, inner);
    }
    void operator()(Fields& keys, Row& row) const {
      keys.optional("weight", row.weight, "How likely it is beside the other rows; 1 by default.",
                    AmountForm{scope, Kind::share});
      (*this)(keys, row.consequence);
    }
  };
  [[nodiscard]] input::Table<Nested> within(const Scope& scope) const { return {{*this, scope}}; }

  static bool has_test(const Fields& fields, int least = 1) {
    return std::ranges::count_if(std::array{"chance", "save", "check", "pay"},
                                 [&](const char* key) { return fields.has(key); }) >= least;
  }

  void describe_test(Fields& fields, Test& test) {
    const auto roll = [&](TestKind kind) {
      return input::Parsed{[&, kind](const Node& node, Fields& keys) {
                             const auto [name, dc] = split_roll(node);
                             Test made{.kind = kind,
                                       .medicine = kind == TestKind::check && name == "medicine"};
                             if (!made.medicine) made.ability = parse_ability(name);
                             AmountForm{scope_}.read(dc, made.amount, keys);
                             return made;
                           },
                           phrase_schema()};
    };
    if (fields.optional("chance", test.amount, "How often it happens.", AmountForm{scope_, Kind::share, 1}))
      test.kind = TestKind::chance;
    fields.optional("save", test, R"(A saving throw that avoids it, such as "con 15".)",
                    roll(TestKind::save));
    fields.optional("check", test, R"(An ability check that earns it, such as "medicine 10".)",
                    roll(TestKind::check));
    std::size_t by = 0;
    fields.optional("by", by, "Who makes the check.", input::OneOf{{"self", "companion"}});
    test.by_companion = by == 1;
    fields.only_if(fields.has("check") && !context_.for_a_monster(), {"by"},
                   "needs a check by a party member");
    describe_price(fields, test);
    if (has_test(fields, 2))
      fields.problem({}, "takes only one of chance, save, check and pay; put the second under `then`");
    if (fields.has("save") || fields.has("check")) scope_.details |= Detail::margin;
  }

  void describe_price(Fields& fields, Test& test) const {
    std::vector<input::Named<Amount>> price;
    if (!fields.optional("pay", price, "What it costs, of one counter or pool.",
                         input::MapOf{AmountForm{scope_}}))
      return;
    if (price.size() != 1)
      return fields.problem("pay", "takes one name and its amount, such as { supplies = 1 }");
    const input::Named<Amount>& cost = price.front();
    fields.problems().attempt(cost.place, [&] {
      if (context_.owner == nullptr) {
        test = {.kind = TestKind::counter, .amount = cost.value, .index = counter_named(cost.name)};
      } else {
        const bool own = context_.own_pool != 0 && cost.name == "uses";
        test = {.kind = TestKind::pool,
                .amount = cost.value,
                .index = own ? context_.own_pool : pool_named(*context_.owner, cost.name)};
      }
    });
  }

  [[nodiscard]] std::uint8_t counter_named(const std::string& name) const {
    if (const auto position = input::find_name(name, scope_.counters))
      return static_cast<std::uint8_t>(scope_.first_counter + *position);
    if (const auto pool = context_.owner != nullptr ? find_pool(*context_.owner, name) : std::nullopt)
      return static_cast<std::uint8_t>(kFirstPoolCounter + *pool);
    if (scope_.counters.empty())
      throw BadInput(fmt::format("{} is not a counter; {}", input::in_quotes(name),
                                 context_.owner != nullptr ? "a creature lists those in `counters`"
                                                           : "a rule set declares those under [counters]"));
    throw BadInput(input::unknown("counter", name, scope_.counters));
  }

  void describe_changes(Fields& fields, Effect& effect) const {
    const Scope with_uses = scope_.with(Detail::uses);
    for (const Verb verb : values_of<Verb>) {
      if (verb == Verb::wither) continue;
      const std::string help =
          "The creature " + fmt::format(fmt::runtime(phrase_for(verb)), "this much", "a counter") + ".";
      const bool each_pool =
          verb == Verb::regain_slots || verb == Verb::regain_features || verb == Verb::lose_features;
      if (verb <= Verb::remove) {
        describe_counting(fields, effect, verb, help);
      } else if (Change change{verb}; verb == Verb::damage
                                          ? fields.optional("damage", change, help, damage_form())
                                          : fields.optional(name_of(verb), change.amount, help,
                                                            AmountForm{each_pool ? with_uses : scope_})) {
        effect.changes.push_back(std::move(change));
      }
    }
    fields.optional("withhold", effect.withholds,
                    "What its next rest, or the one that is starting, does not give.");
    fields.only_if(cues_ == Cue::about_to_drop, {"hang_on"}, "acts only on about-to-drop");
    fields.only_if(!cues_.has(Cue::about_to_drop), {"failures"},
                   "needs a character who has dropped; wait for `drop`");
    fields.only_if(!context_.for_a_monster(),
                   {"withhold", "failures", "clear_failures", "lose_dice", "recover_dice", "temporary_dice",
                    "spend_dice"},
                   "acts only for a party member");
  }

  void describe_counting(Fields& fields, Effect& effect, Verb verb, std::string_view help) const {
    std::vector<input::Named<Amount>> amounts;
    fields.optional(name_of(verb), amounts, help, input::MapOf{AmountForm{scope_}});
    for (const input::Named<Amount>& each : amounts)
      fields.problems().attempt(
          each.place, [&] { effect.changes.push_back({verb, each.value, counter_named(each.name)}); });
  }

  /// "1d6 + wounds psychic".
  struct DamageParser {
    const Scope& scope;
    Change operator()(const Node& node, Fields& keys) const {
      Change change{Verb::damage};
      Node amount = node;
      const std::size_t gap = node.is_text() ? node.text().rfind(' ') : std::string::npos;
      for (const DamageType type : values_of<DamageType>) {
        if (gap == std::string::npos || !input::same_name(node.text().substr(gap + 1), name_of(type)))
          continue;
        change.type = type;
        amount = Node(node.text().substr(0, gap));
        amount.set_place(node.place());
      }
      AmountForm{scope}.read(amount, change.amount, keys);
      return change;
    }
  };
  [[nodiscard]] input::Parsed<DamageParser> damage_form() const { return {{scope_}, AmountForm::schema()}; }

  void describe_lasting(Fields& fields, Consequence& consequence) const {
    Effect& effect = consequence.effect;
    const Test& test = consequence.test;
    describe_fixed_parts(fields, effect, context_.glossary);
    std::vector<std::size_t> ended;
    fields.optional("ends_ailments", ended, "Diseases, poisons and curses that it ends.",
                    input::ListOf{input::OneOf{context_.glossary.ailments}});
    for (const std::size_t ailment : ended) effect.ends_ailments |= AilmentMask{1} << ailment;

    if (effect.duration.endings.has_any({Ending::save, Ending::save_on_damage}) ||
        !effect.worsens_to.empty()) {
      effect.save = Save{test.ability, static_cast<int>(test.amount.number)};
      if (!test.amount.is_fixed()) fields.problem("save", "a save that is repeated needs a fixed DC");
    }
    constexpr EnumSet<Knack> kWithoutAnAction{Knack::kills, Knack::drops, Knack::kills_at_zero,
                                              Knack::stabilises, Knack::restores};
    if (!kWithoutAnAction.has_all(effect.knacks))
      fields.problem("knacks", "a trigger takes only kills, kills-at-zero, drops, stabilises and restores");
    if (effect.cures.has_any({Condition::diseased, Condition::cursed}))
      fields.problem("cures", "name the ailments with ends_ailments");
    if (effect.lingers() && !effect.outlasts_fights() && (kCuesForAll - Cue::fight_start).has_any(cues_))
      fields.problem(
          {},
          R"(outside a fight an effect needs an end: lasts = "1 h", until = "long-rest" or until = "cure")");
    fields.only_if(!effect.outlasts_fights(),
                   {"weapon_damage", "resistances", "immunities", "ongoing", "form", "worsens_to"},
                   "cannot outlast a fight");
    fields.only_if(
        !effect.outlasts_fights() || (effect.duration.endings.has(Ending::long_rest) && effect.ac > 0),
        {"ac"}, "outlasts a fight only as a bonus until a long rest; a counter can hold a penalty");
    const bool lasting_drain = !effect.ability_drain.empty() && effect.duration.endings == Ending::cure;
    fields.only_if(effect.lingers() || lasting_drain, {"lasts", "until"},
                   R"(needs conditions, or is "cure" for a drain)");
  }

  void describe_table(Fields& fields, Consequence& consequence) const {
    const bool rolled = fields.optional("roll", consequence.roll,
                                        R"(The dice for the table, such as "1d20".)", AmountForm{scope_});
    const Scope scope = rolled ? scope_.with(Detail::roll) : scope_;
    std::vector<input::Named<Consequence>> by_roll;
    const bool keyed = fields.node()["table"].is_table();
    constexpr std::string_view kHelp = "Rows by the result of `roll`, or a list of rows with weights.";
    if (!fields.reading()) {
      fields.ignore("table", kHelp);
    } else if (keyed) {
      fields.optional("table", by_roll, kHelp, input::MapOf{within(scope)});
    } else {
      fields.optional("table", consequence.table, kHelp, input::ListOf{within(scope), kMaxRows});
    }
    fields.only_if(keyed, {"roll"},
                   R"(needs a table by its results, such as table = { "1-2" = { scar = 10 } })");
    if (keyed && !fields.has("roll")) fields.problem("table", R"(needs a roll, such as roll = "1d20")");
    if (by_roll.size() > kMaxRows)
      return fields.problem("table", fmt::format("has more than {} rows", kMaxRows));
    // A formula may reach a row for one character and not for another, so only plain dice are held to theirs.
    std::optional<Roll> dice;
    if (keyed)
      input::Problems().attempt({},
                                [&] { dice = input::parse_roll(input::to_string(fields.node()["roll"])); });
    for (input::Named<Consequence>& each : by_roll)
      fields.problems().attempt(each.place, [&] { add_row(consequence.table, each, dice); });
  }

  static void add_row(std::vector<Row>& table, input::Named<Consequence>& written, std::optional<Roll> dice) {
    Row row = row_for(written.name, written.place);
    if (dice && (row.low > dice->highest() || row.high < dice->count + dice->bonus))
      throw BadInput(fmt::format("{} never comes to {}", to_string(*dice), input::in_quotes(written.name)));
    if (std::ranges::any_of(table,
                            [&](const Row& other) { return other.low <= row.high && row.low <= other.high; }))
      throw BadInput(fmt::format("the row {} overlaps an earlier one", input::in_quotes(written.name)));
    row.consequence = std::move(written.value);
    table.push_back(std::move(row));
  }

  const TriggerContext& context_;
  Cues cues_;
  Scope scope_;
};

/// Whether it says when and whether, but not what.
bool has_only_terms(const Node& trigger) {
  const std::vector<std::string> terms{"on", "for", "if", "chance", "save", "check", "by", "to"};
  return std::ranges::all_of(trigger.members(), [&](const input::Member& member) {
    return input::find_name(member.key, terms).has_value();
  });
}

EnumSet<Detail> details_shared_by(Cues cues) {
  EnumSet<Detail> details;
  for (const Detail detail : values_of<Detail>) {
    const auto lacks_it = [&](Cue cue) { return cues.has(cue) && !details_of(cue).has(detail); };
    if (std::ranges::none_of(values_of<Cue>, lacks_it)) details |= detail;
  }
  return details;
}

/// A table, or `false` to have none.
template <class Form>
struct UnlessOff : Form {
  void read(const Node& node, Trigger& trigger, Fields& fields) const {
    if (!says_never(node)) Form::read(node, trigger, fields);
  }
  Node schema(const Trigger& trigger, Fields& fields) const {
    return input::either_schema(Node::table({{"const", false}}), Form::schema(trigger, fields));
  }
};
template <class Form>
UnlessOff(Form) -> UnlessOff<Form>;

}  // namespace

void describe_trigger(Fields& fields, Trigger& trigger, const TriggerContext& context) {
  std::vector<NamedCue> cues;
  fields.required("on", cues, "The event that sets it off, or several.",
                  input::Parsed{[&](const Node& on) { return cues_named(on, context.cues); },
                                Node::table({{"type", Node::list({"string", "array"})}})});
  wait_for(trigger, cues);

  std::size_t whom = 0;
  fields.optional("for", whom, "Whether it acts for each character, or once for the party.",
                  input::OneOf{{"character", "party"}});
  trigger.once_for_the_party = whom == 1;
  if (trigger.once_for_the_party &&
      (context.owner != nullptr || !(kCuesForAll | Cue::counter_rise).has_all(trigger.cues)))
    fields.problem("for", "needs a rule set, and an event that comes to the whole party at once");

  ConsequenceReader(context, trigger.cues, context.scope.with(details_shared_by(trigger.cues)))
      .describe(fields, trigger.consequence);
  if (has_only_terms(fields.node())) fields.problem({}, "the trigger does nothing");
}

void describe_triggers(Fields& fields, Triggers& triggers, const TriggerContext& context) {
  std::vector<input::Named<Trigger>> written;
  if (fields.node()["triggers"].members().size() > kMaxTriggers) {
    fields.ignore("triggers", {});
    return fields.problem("triggers", fmt::format("there are more than {}", kMaxTriggers));
  }
  const auto describe = [&](Fields& keys, Trigger& trigger) {
    describe_trigger(keys, trigger, context);
    if (context.for_a_monster() && !kCuesForMonsters.has_all(trigger.cues))
      keys.problem("on",
                   "for a monster, takes damage, critical-hit, about-to-drop, failed-save, kill, turn-start, "
                   "turn-end or fight-start");
  };
  fields.optional("triggers", written,
                  "When this happens, if that holds, roll this, and apply that. By name.",
                  input::MapOf{UnlessOff{input::Table{describe}}});
  for (input::Named<Trigger>& each : written) {
    each.value.name = input::canonical(each.name);
    if (each.value.name.empty() || each.name.find_first_of(".*") != std::string::npos)
      fields.problems().add(each.place,
                            fmt::format("{} cannot be the name of a trigger", input::in_quotes(each.name)));
    remove_triggers(triggers, each.value.name);
    if (!each.value.cues.empty()) triggers.add(std::move(each.value));
  }
}

void remove_triggers(Triggers& triggers, std::string_view name) {
  Triggers kept;
  for (Trigger& other : triggers.list)
    if (other.name != name) kept.add(std::move(other));
  triggers = std::move(kept);
}

std::string_view phrase_for(Verb verb) {
  switch (verb) {
    using enum Verb;
    case set: return "has {1} set to {0}";
    case add: return "adds {0} to {1}";
    case remove: return "takes {0} off {1}";
    case damage: return "takes {0} damage";
    case hang_on: return "stays up with {0} hp";
    case scar: return "takes a scar of {0} off its maximum";
    case drain_maximum: return "loses {0} of its maximum until a long rest";
    case wither: return "loses {0} of its maximum until the ailment ends";
    case exhaustion: return "gains {0} exhaustion";
    case failures: return "gains {0} in failed death saves";
    case lose_dice: return "loses {0} of its hit dice";
    case lose_slot_levels: return "loses slots worth {0} in levels";
    case lose_features: return "loses {0} of the uses of each feature";
    case mend_scars: return "gets back {0} of its scarred maximum";
    case ease_exhaustion: return "sheds {0} exhaustion";
    case clear_failures: return "sheds {0} of its failed death saves";
    case recover_dice: return "recovers {0} of its hit dice";
    case temporary_dice: return "gains {0} in temporary hit dice";
    case healing: return "regains {0} hp";
    case spend_dice: return "may spend {0} of its hit dice";
    case temp_hp: return "gains {0} temporary hp";
    case regain_slot_levels: return "regains slots worth {0} in levels";
    case regain_slots: return "regains {0} of its slots of each level";
    case regain_features: return "regains {0} of the uses of each feature";
  }
  return {};
}

}  // namespace respite::content
