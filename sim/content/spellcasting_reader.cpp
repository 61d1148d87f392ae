#include "sim/content/spellcasting_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/creature_reader.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

/// Takes "(level 4)" off the end of a spell's name, and gives that level; 0 if it has none.
int take_level(std::string& name) {
  constexpr std::string_view kLead = " (level ";
  const std::size_t start = name.find(kLead);
  if (start == std::string::npos || !name.ends_with(')')) return 0;
  const std::size_t first = start + kLead.size();
  const Node level(name.substr(first, name.size() - 1 - first));
  name.resize(start);
  return static_cast<int>(Integer{1, kMaxSpellLevel}.parse(level, {}));
}

/// How a feature changes the casting of its spells.
struct Casting {
  Timing timing = Timing::action;  ///< In place of an action.
  bool subtle = false;
};

struct SpellAdder {
  Profile& profile;
  const Caster& caster;
  const Glossary& glossary;

  void add(input::Problems& problems, std::string name, Payment payment, Casting casting = {}) const {
    payment.level = take_level(name);
    const Node& spell = spell_named(name, glossary);
    if (payment.level > 0 && !payment.innate) throw input::BadInput("a spell's level is that of its slot");
    const std::size_t before = problems.count();
    const std::span<Action> actions = add_spell(profile, spell, caster, glossary, problems, payment);
    if (actions.empty() && problems.count() == before)
      throw input::BadInput(fmt::format("there is no slot for {}", input::in_quotes(name)));
    if (payment.level > 0 && !actions.empty() && actions.front().spell_level != payment.level)
      throw input::BadInput(fmt::format("{} cannot be cast below its own level", input::in_quotes(name)));
    for (Action& action : actions) {
      const bool comes_later = std::ranges::count(action.costs, 0, &Cost::uses) > 0;
      if (action.timing == Timing::action && !comes_later) action.timing = casting.timing;
      action.subtle = casting.subtle;
    }
  }

  void describe_list(Fields& fields, std::string_view key, std::string_view help, const Payment& payment,
                     Casting casting = {}) const {
    std::vector<Node> names;
    fields.optional(key, names, help, input::Parsed{input::Choices::parts, phrase_schema()});
    for (const Node& name : names) {
      fields.problems().attempt(fields.place(key),
                                [&] { add(fields.problems(), input::to_string(name), payment, casting); });
    }
  }

  void describe_feature(Fields& fields) const {
    std::string name;
    Casting casting;
    Payment payment{.innate = true};
    fields.required("name", name, "What it is called.");
    fields.optional("timing", casting.timing, "In place of an action: a bonus action, or a legendary one.");
    fields.only_if(EnumSet{Timing::action, Timing::bonus_action, Timing::legendary}.has(casting.timing),
                   {"timing"}, "must be action, bonus-action or legendary");
    fields.optional("subtle", casting.subtle, "Whether they need no components, and so cannot be countered.");
    if (Pool pool; fields.optional("uses", pool, R"(Of its spells together: "3/day".)", Phrase{parse_uses})) {
      pool.name = name;
      fields.problems().attempt(fields.place("uses"), [&] { payment.cost.pool = set_pool(profile, pool); });
    }
    if (fields.reading() && !fields.has("spells")) fields.problem("", "needs `spells`");
    describe_list(fields, "spells", "Those that it casts.", payment, casting);
  }
};

Caster describe_caster(Fields& fields, const Profile& profile) {
  Caster caster;
  fields.optional("level", caster.level, "The caster level, for cantrips.", Integer{1, kMaxLevel});
  fields.required("dc", caster.dc, "The spell save DC.", Integer{0, 100});
  caster.proficiency = proficiency_bonus(std::max(1, static_cast<int>(profile.challenge)));
  caster.attack = caster.dc - 8;
  caster.modifier = caster.attack - caster.proficiency;
  fields.optional("attack", caster.attack, "The spell attack bonus.", kBonus);
  fields.optional("mod", caster.modifier, "The spellcasting modifier.", kBonus);
  return caster;
}

}  // namespace

void describe_spellcasting(Fields& fields, Profile& profile, const Glossary& glossary) {
  const Caster caster = describe_caster(fields, profile);
  std::vector<int> slots;
  fields.optional("slots", slots, "Slots of each level from 1st.",
                  input::ListOf{Integer{0, kMaxUses}, std::size_t{kMaxSpellLevel}});
  for (int level = 1; level <= std::ssize(slots); ++level) set_slots(profile, level, slots[level - 1]);

  const SpellAdder adder{profile, caster, glossary};
  adder.describe_list(fields, "spells", "Cantrips, and spells cast with slots.", {});
  adder.describe_list(fields, "at_will", "Spells cast at no cost.", {.innate = true});
  std::vector<input::Named<int>> daily;
  fields.optional("daily", daily, "Innate spells, with their uses a day.",
                  input::MapOf{Integer{1, kMaxUses}});
  for (const input::Named<int>& spell : daily) {
    fields.problems().attempt(spell.place, [&] {
      std::string name = spell.name;
      take_level(name);
      const PoolId pool = set_pool(profile, {.name = name, .uses = spell.value});
      adder.add(fields.problems(), spell.name, {.innate = true, .cost = {pool}});
    });
  }
  std::vector<int> features;
  fields.optional(
      "features", features, "Ways to cast innate spells, with uses or a timing of their own.",
      input::ListOf{input::Table{[&](Fields& keys, int& /*unused*/) { adder.describe_feature(keys); }},
                    std::size_t{kMaxPools}});
}

}  // namespace respite::content
