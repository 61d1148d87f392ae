#include "sim/content/action_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/creature_reader.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/strike_reader.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::BadInput;
using input::Fields;
using input::Integer;
using input::Node;

constexpr std::size_t kMaxActions = 200;
constexpr int kMaxUnlockDepth = 4;
// A higher slot that changes nothing is a last resort, and every action costs time in each turn.
constexpr std::size_t kSlotsOfUnchangingSpell = 3;

bool mentions_slot(const Node& node) {
  if (node.is_text()) return input::fold(node.text()).find("slot") != std::string::npos;
  return std::ranges::any_of(node.items(), mentions_slot) ||
         std::ranges::any_of(node.members(), [](const input::Member& member) {
           return member.key != "left_out" && mentions_slot(member.value);
         });
}

void add_cost(Action& action, PoolId pool, int uses) {
  const auto same = std::ranges::find(action.costs, pool, &Cost::pool);
  if (same != action.costs.end()) uses += same->uses;
  if (uses > kMaxUses) throw BadInput(fmt::format("an action may cost at most {} uses", kMaxUses));
  Cost& cost = same != action.costs.end() ? *same : action.costs.emplace_back();
  cost = {pool, static_cast<std::uint8_t>(uses)};
}

/// With the actions that they unlock.
void remove_actions_named(Profile& profile, std::string_view name) {
  PoolMask unlocked = 0;
  std::erase_if(profile.actions, [&](const Action& action) {
    const bool goes =
        input::same_name(action.name, name) ||
        std::ranges::any_of(action.costs, [&](Cost cost) { return (unlocked >> cost.pool & 1U) != 0; });
    if (goes && action.unlocks != 0) unlocked |= PoolMask{1} << action.unlocks;
    return goes;
  });
}

/// The form of a key whose value `act(node)` deals with.
template <class Act>
struct Handled {
  Act act;
  Node json_schema;

  void read(const Node& node, Action& /*action*/, Fields& /*fields*/) const { act(node); }
  Node schema(const Action& /*action*/, Fields& /*fields*/) const { return json_schema; }
};
template <class Act, class... Schema>
Handled(Act, Schema...) -> Handled<Act>;

void refuse_idle_keys(Fields& fields, Timing timing, const Profile& user) {
  fields.only_if(EnumSet{Timing::parry, Timing::deflect, Timing::counter}.has(timing), {"guard"},
                 "needs a timing of parry, deflect or counter");
  fields.only_if(timing == Timing::counter, {"caster_saves"}, "needs a timing of counter");
  fields.only_if(fields.has("slot"), {"slots"}, "needs a slot");
  fields.only_if(timing == Timing::legendary || !fields.has("legendary"), {"timing"},
                 "cannot go with `legendary`, which sets the timing");
  fields.only_if(timing != Timing::follow_up, {"timing"}, "comes from an `or` in a multiattack");
  if (user.level > 0) return;
  fields.only_if(false, {"comforts", "shelters"}, kOnlyForCharacters);
  fields.only_if(timing != Timing::camp && timing != Timing::dawn, {"timing"}, kOnlyForCharacters);
}

auto table_of(const ActionReader& reader) {
  return [&reader](Fields& keys) { reader.describe(keys); };
}

}  // namespace

void add_named_costs(const Node& node, const Profile& profile, Action& action, const Fields& fields) {
  if (node.is_table()) {
    for (const auto& [name, uses] : node.members())
      add_cost(action, pool_named(profile, name),
               static_cast<int>(Integer{0, kMaxUses}.parse(uses, fields.variables())));
    return;
  }
  for (const Node& item : input::as_list(node)) {
    for (const auto& [count, name] : input::parse_counted_names(item.text()))
      add_cost(action, pool_named(profile, name), count);
  }
}

void add_strikes_of(std::string_view text, const Profile& profile, Action& action) {
  std::vector<std::string> names;
  names.reserve(profile.actions.size());
  for (const Action& known : profile.actions) names.push_back(known.name);

  for (const auto& [count, name] : input::parse_counted_names(text)) {
    const auto position = input::find_name(name, names);
    if (!position) throw BadInput(input::unknown("action", name, names));
    const Action& part = profile.actions[*position];

    std::int64_t made = 0;
    for (const Strike& strike : action.strikes) made += strike.count;
    for (const Strike& strike : part.strikes) made += std::int64_t{strike.count} * count;
    if (made > kMaxStrikes) throw BadInput(fmt::format("an action may make at most {} strikes", kMaxStrikes));

    if (part.strikes.size() == 1) {
      action.strikes.emplace_back(part.strikes.front()).count *= count;
    } else {
      for (int i = 0; i < count; ++i) std::ranges::copy(part.strikes, std::back_inserter(action.strikes));
    }
    for (const Cost cost : part.costs) add_cost(action, cost.pool, cost.uses * count);
    if (part.spell_level) action.spell_level = part.spell_level;
    if (part.unlocks != 0) action.unlocks = part.unlocks;
    action.concentration |= part.concentration;
    action.sustained |= part.sustained;
  }
}

void ActionReader::describe_costs(Fields& fields, Action& action) const {
  const auto own_pool = [&](auto parse) {
    return Handled{[&, parse](const Node& node) {
                     Pool pool = parse(node, fields.variables());
                     pool.name = action.name;
                     add_cost(action, set_pool(profile, std::move(pool)), 1);
                   },
                   Node::table()};
  };
  fields.optional("uses", action, R"(A pool of its own, such as "3/day".)", own_pool(parse_uses));
  fields.optional("recharge", action, "The least face of a d6 that brings it back.",
                  own_pool(parse_recharge));
  if (fields.has("uses") && fields.has("recharge")) fields.problem("recharge", "cannot go with uses");

  const auto named_costs = [&](const Node& node) {
    if (!innate) add_named_costs(node, profile, action, fields);
  };
  fields.optional("cost", action, R"(From named pools: "ki", or { ki = 2 }.)",
                  Handled{named_costs, Node::table()});
  if (fields.optional("legendary", action.legendary_cost, "Its cost in legendary actions.", Integer{1, 10}))
    action.timing = Timing::legendary;
  fields.ignore("slot", "The lowest level of spell slot that it spends.");
  fields.ignore("slots", "The only levels of slot worth spending.");
}

void ActionReader::describe_strikes(Fields& fields, Action& action) const {
  const auto strikes_named = [&](const Node& node) {
    for (const Node& item : input::as_list(node)) add_strikes_of(item.text(), profile, action);
  };
  fields.optional("makes", action, R"(The strikes of earlier actions: "bite, 2 claw".)",
                  Handled{strikes_named, Node::table()});

  const Strike plain{.name = action.name, .weapon = !spell, .magical = spell};
  if (Strike own = plain; describe_strike(fields, own, glossary)) action.strikes.push_back(std::move(own));
  fields.optional("strikes", action.strikes, "Several strikes.", StrikeList{glossary, plain});
}

void ActionReader::describe_unlocks(Fields& fields, std::size_t position) const {
  ActionReader later{profile, glossary, {}, slot, spell, innate, depth + 1};
  const auto read_later = [&](const Node& node) {
    if (depth == kMaxUnlockDepth) throw BadInput("unlocks are nested too deeply");
    const std::string& name = profile.actions[position].name;
    const PoolId pool =
        set_pool(profile, {.name = slot > 0 ? fmt::format("{} at level {}", name, slot) : name + " taken",
                           .recharge = Recharge::never});
    profile.actions[position].unlocks = pool;
    later.blank.costs = {{pool, 0}};
    later.blank.source = profile.actions[position].source;
    for (const Node& item : input::as_list(node, kMaxActions)) fields.read_table(item, table_of(later));
  };
  Action unused;
  fields.optional(
      "unlocks", unused, "Actions open to the user afterwards.",
      Handled{read_later, fields.reading() ? Node() : input::list_schema(Node::table({{"type", "object"}}))});
}

void ActionReader::describe(Fields& fields) const {
  if (slot > 0 || spell) fields.define("slot", slot);
  if (!applies(fields)) return;
  const std::size_t problems_before = fields.reading() ? fields.problems().count() : 0;

  Action action = blank;
  fields.required("name", action.name, "What it is called.");
  fields.optional("timing", action.timing, "When it is taken.");
  fields.optional("when", action.when, "Circumstances that must all hold.");
  fields.optional("concentration", action.concentration, "Whether it needs concentration.");
  fields.optional("sustained", action.sustained, "Kept up like concentration, but damage does not break it.");
  action.concentration |= action.sustained;
  fields.optional("duration", action.minutes, "How long it lasts for its own side, into later fights.",
                  input::Duration{1, 24 * 60});
  fields.optional("shelters", action.shelters, "How many it keeps from ambush for a night.",
                  Integer{0, 1000});
  fields.optional("caster_saves", action.countering_save,
                  "For a counter: the save that keeps the spell going.", Phrase{parse_save});
  fields.optional("guard", action.guard, "Dice for a parry, deflection or counter.");
  fields.optional("source", action.source, "What its healing counts as.");
  fields.table("comforts", "The least ratings that it gives that day's rest.", [&](Fields& comforts) {
    comforts.optional("food", action.comforts.food, "1 (Squalid) to 6 (Aristocratic).", Integer{0, 6});
    comforts.optional("shelter", action.comforts.shelter, "Likewise.", Integer{0, 6});
    comforts.optional("medical", action.comforts.medical, "Likewise.", Integer{0, 6});
  });
  // A spell's keys serve all its modes and all its casters.
  if (!spell) refuse_idle_keys(fields, action.timing, profile);
  describe_costs(fields, action);
  describe_strikes(fields, action);

  const bool idle = action.strikes.empty() && action.timing != Timing::counter && !fields.has("guard") &&
                    !fields.has("unlocks") && !fields.has("comforts") && !fields.has("shelters");
  if (fields.reading() && idle && fields.problems().count() == problems_before)
    fields.problem("", fmt::format("{} does nothing", input::in_quotes(action.name)));
  profile.actions.push_back(std::move(action));
  describe_unlocks(fields, profile.actions.size() - 1);
}

bool ActionReader::read_with_slots(const Node& node, int lowest, Fields& fields) const {
  std::vector<int> levels;
  for (int level = lowest; level <= kMaxSpellLevel; ++level) {
    if (profile.pools[level].uses > 0) levels.push_back(level);
  }
  if (const Node* const listed = node.find("slots")) {
    std::vector<int> worthwhile;
    fields.read(*listed, worthwhile, input::ListOf{Integer{1, kMaxSpellLevel}});
    const auto unlisted = [&](int level) { return std::ranges::count(worthwhile, level) == 0; };
    // A warlock has slots of one level only, and casts with them.
    if (std::ranges::all_of(levels, unlisted)) {
      levels.resize(std::min<std::size_t>(levels.size(), 1));
    } else {
      std::erase_if(levels, unlisted);
    }
  } else if (!mentions_slot(node)) {
    levels.resize(std::min(levels.size(), kSlotsOfUnchangingSpell));
  }

  for (const int level : levels) {
    ActionReader cast = *this;
    cast.slot = level;
    cast.blank.costs = {{static_cast<PoolId>(level), 1}};
    if (spell) cast.blank.spell_level = level;
    fields.read_table(node, table_of(cast));
  }
  return !levels.empty();
}

void ActionList::read(const Node& node, Profile& profile, Fields& fields) const {
  const std::span<const Node> items = input::as_list(node, kMaxActions);
  for (const Node& item : items) {
    const Node* const holds = item.find("if");
    if (item["name"].is_text() &&
        (holds == nullptr || input::Number{}.parse(*holds, fields.variables()) != 0))
      remove_actions_named(profile, item["name"].text());
  }
  const ActionReader reader{profile, glossary};
  for (const Node& item : items) {
    fields.problems().attempt(item.place(), [&] {
      const Node* const lowest = item.find("slot");
      if (lowest == nullptr) return fields.read_table(item, table_of(reader));
      const auto level = static_cast<int>(Integer{1, kMaxSpellLevel}.parse(*lowest, fields.variables()));
      if (!reader.read_with_slots(item, level, fields) && profile.level == 0)
        throw BadInput(lowest->place(), fmt::format("the creature has no slot of level {} or more", level));
    });
  }
}

Node ActionList::schema(const Profile& /*profile*/, Fields& fields) const {
  Profile unused;
  return input::list_schema(fields.table_schema(table_of({unused, glossary})));
}

}  // namespace respite::content
