#include "sim/content/trait_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/creature_reader.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/trigger_reader.hpp"
#include "sim/content/wording.hpp"
#include "sim/input/builtin.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr Integer kAmount{0, 10'000};

constexpr Traits kWithUses{Trait::stroke_of_luck,       Trait::heroic_inspiration, Trait::action_surge,
                           Trait::legendary_resistance, Trait::indomitable,        Trait::relentless,
                           Trait::relentless_endurance, Trait::slot_recovery,      Trait::font_of_magic,
                           Trait::natural_twenty,       Trait::own_luck,           Trait::protector};
constexpr Traits kWithAmount{
    Trait::holds,           Trait::improved_critical, Trait::brutal_critical,    Trait::legendary_actions,
    Trait::many_heads,      Trait::spell_immunity,    Trait::dark_ones_blessing, Trait::aura_of_protection,
    Trait::regurgitates,    Trait::relentless,        Trait::regeneration,       Trait::survivor,
    Trait::song_of_rest,    Trait::slot_recovery,     Trait::swallows,           Trait::own_luck,
    Trait::least_weapon_die};
constexpr Traits kMayHaveAmount = kWithAmount | Traits{Trait::indomitable, Trait::relentless_rage};

void describe_pool(Fields& fields, Pool& pool, const Profile& owner) {
  fields.shorthand("uses");
  fields.required("uses", pool, R"(Such as "3/day".)", Phrase{parse_uses});
  fields.optional("at_initiative", pool.at_initiative, "Regained when a fight starts with none left.",
                  Integer{0, kMaxUses});
  fields.optional("at_short_rest", pool.at_short_rest, "Regained at a short rest.", Integer{0, kMaxUses});
  fields.optional("at_dawn", pool.at_dawn, "Dice regained at dawn, in place of all.");
  fields.only_if(pool.recharge == Recharge::dawn, {"at_dawn"}, R"(needs uses such as "7/dawn")");
  fields.only_if(owner.level > 0, {"at_short_rest", "at_dawn"}, kOnlyForCharacters);
}

/// `true`, an amount, uses, or a table of them.
struct TraitForm {
  Trait trait;

  void read(const Node& node, Profile& profile, Fields& fields) const {
    if (node.is_flag() && !node.flag()) {
      profile.traits -= trait;
      return;
    }
    const std::size_t before = fields.problems().count();
    bool has_amount = false;
    if (node.is_table()) {
      fields.read_table(node, [&](Fields& keys) { describe_table(keys, profile); });
      has_amount = node.has("amount");
    } else if (kWithAmount.has(trait) && !node.is_flag()) {
      has_amount = fields.read(node, profile.trait_amounts[trait], kAmount);
    } else if (kWithUses.has(trait) && !node.is_flag()) {
      set_uses(profile, parse_uses(node, fields.variables()));
    } else if (bool present = true; fields.read(node, present) && !present) {
      return;
    }
    profile.traits |= trait;

    if (fields.problems().count() != before) return;
    if (kWithAmount.has(trait) && !has_amount) throw input::BadInput("needs an amount");
    if (kWithUses.has(trait) && profile.trait_pools[trait] == 0)
      throw input::BadInput(R"(needs uses, such as "1/day", or a pool)");
  }

  static Node schema(const Profile& /*profile*/, Fields& /*fields*/) {
    return Node::table({{"type", Node::list({"boolean", "integer", "string", "object"})}});
  }

 private:
  void set_uses(Profile& profile, Pool pool) const {
    pool.name = words(trait);
    profile.trait_pools[trait] = set_pool(profile, std::move(pool));
  }

  void describe_table(Fields& fields, Profile& profile) const {
    fields.optional("amount", profile.trait_amounts[trait], "Its N.", kAmount);
    if (Pool pool; fields.optional("uses", pool, "A pool of its own.", Phrase{parse_uses}))
      set_uses(profile, std::move(pool));
    fields.optional("pool", profile.trait_pools[trait], "A named pool.",
                    input::Parsed{[&](const Node& name) { return pool_named(profile, name.text()); }});
    fields.only_if(kMayHaveAmount.has(trait), {"amount"}, fmt::format("{} has none", words(trait)));
    fields.only_if(kWithUses.has(trait), {"uses", "pool"},
                   fmt::format("{} is always on, and spends nothing", words(trait)));
    fields.only_if(!fields.has("pool"), {"uses"}, "cannot go with pool");
  }
};

const std::vector<NamedCue>& creature_cues() {
  static const std::vector<NamedCue> kCues = cues_with({}, {});
  return kCues;
}

/// Gives the creature a counter of this name, unless it has one, and says which it is.
std::uint8_t own_counter(Profile& profile, const std::string& name) {
  std::vector<std::string>& counters = profile.counters;
  const auto position = static_cast<std::size_t>(std::ranges::find(counters, name) - counters.begin());
  if (position == kMaxOwnCounters)
    throw input::BadInput(
        fmt::format("a creature has at most {} counters, with those of its traits", kMaxOwnCounters));
  if (position == counters.size()) counters.push_back(name);
  return static_cast<std::uint8_t>(kMaxCounters + position);
}

void compile_trait(Trait trait, const Node& written, Profile& profile, const Glossary& glossary,
                   input::Problems& problems) {
  Scope scope{.fixed = {{"amount", profile.trait_amounts[trait]},
                        {"is_character", profile.level > 0 ? 1 : 0},
                        {"regenerates_from_zero", profile.has(Trait::regenerates_from_zero) ? 1 : 0}}};
  if (const Node& counter = written["counter"]; counter.is_text()) {
    scope.add_counter(counter.text());
    scope.first_counter = own_counter(profile, counter.text());
  }
  const TriggerContext context{scope, glossary, creature_cues(), &profile, profile.trait_pools[trait]};
  for (const Node& each : written["triggers"].items()) {
    Trigger trigger{.name = words(trait)};
    input::read(each, trigger, problems, {},
                input::Table{[&](Fields& keys, Trigger& read) { describe_trigger(keys, read, context); }});
    profile.triggers.add(std::move(trigger));
  }
}

/// Gives the profile the triggers of its traits afresh if `traits` names one, so that they keep their order.
void compile_traits(const Node& traits, Profile& profile, const Glossary& glossary,
                    input::Problems& problems) {
  static const Node kWritten = input::find_builtin("traits/triggers.toml")->parse();
  const auto is_named = [&](const input::Member& trait) { return traits.has(trait.key); };
  if (std::ranges::none_of(kWritten.members(), is_named) && !traits.has("regenerates_from_zero")) return;
  for (const input::Member& written : kWritten.members()) {
    const auto trait = input::choose<Trait>(written.key);
    remove_triggers(profile.triggers, words(trait));
    if (profile.has(trait) && (!kWithUses.has(trait) || profile.trait_pools[trait] != 0))
      problems.attempt(traits.place(),
                       [&] { compile_trait(trait, written.value, profile, glossary, problems); });
  }
}

void describe_own_triggers(Fields& fields, Profile& profile, const Glossary& glossary) {
  Scope scope{.fixed = fields.variables(), .counters = profile.counters, .first_counter = kMaxCounters};
  for (const Pool& pool : profile.pools) scope.pools.push_back(variable_name(pool.name));
  std::vector<std::uint8_t> declared;
  fields.optional("counters", declared, "The names of counts that its triggers keep, each from 0 to 255.",
                  input::ListOf{input::Parsed{[&](const Node& name) {
                    scope.add_counter(name.text());
                    return own_counter(profile, scope.counters.back());
                  }}});
  describe_triggers(fields, profile.triggers, {scope, glossary, creature_cues(), &profile});
}

}  // namespace

void describe_pools_and_traits(Fields& fields, Profile& profile, const Glossary& glossary) {
  std::vector<input::Named<Pool>> pools;
  fields.optional(
      "pools", pools, "Limited uses that actions share.",
      input::MapOf{input::Table{[&](Fields& keys, Pool& pool) { describe_pool(keys, pool, profile); }}});
  for (input::Named<Pool>& pool : pools) {
    pool.value.name = pool.name;
    fields.problems().attempt(pool.place, [&] { set_pool(profile, pool.value); });
  }
  fields.table("traits", "Features that are not actions.", [&](Fields& keys) {
    for (const Trait trait : values_of<Trait>) keys.optional(name_of(trait), profile, "", TraitForm{trait});
    keys.only_if(profile.level > 0, {"song_of_rest", "slot_recovery", "font_of_magic"}, kOnlyForCharacters);
  });
  if (fields.has("traits")) compile_traits(fields.node()["traits"], profile, glossary, fields.problems());
  if (fields.has("triggers") || fields.has("counters") || !fields.reading())
    describe_own_triggers(fields, profile, glossary);
}

}  // namespace respite::content
