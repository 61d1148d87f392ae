#include "sim/content/trait_reader.hpp"

#include <fmt/core.h>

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

constexpr Traits kWithUses{Trait::stroke_of_luck, Trait::action_surge, Trait::legendary_resistance,
                           Trait::indomitable,    Trait::relentless,   Trait::relentless_endurance,
                           Trait::slot_recovery,  Trait::font_of_magic};
constexpr Traits kWithAmount{Trait::holds,
                             Trait::improved_critical,
                             Trait::brutal_critical,
                             Trait::legendary_actions,
                             Trait::many_heads,
                             Trait::spell_immunity,
                             Trait::dark_ones_blessing,
                             Trait::aura_of_protection,
                             Trait::regurgitates,
                             Trait::relentless,
                             Trait::regeneration,
                             Trait::survivor,
                             Trait::song_of_rest,
                             Trait::slot_recovery,
                             Trait::swallows};

void describe_pool(Fields& fields, Pool& pool, const Profile& owner) {
  fields.shorthand("uses");
  fields.required("uses", pool, R"(Such as "3/day".)", Phrase{parse_uses});
  fields.optional("at_initiative", pool.at_initiative, "Regained when a fight starts with none left.",
                  Integer{0, kMaxUses});
  fields.optional("at_short_rest", pool.at_short_rest, "Regained at a short rest.", Integer{0, kMaxUses});
  fields.only_if(owner.level > 0, {"at_short_rest"}, kOnlyForCharacters);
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
    fields.only_if(kWithAmount.has(trait), {"amount"}, fmt::format("{} has none", words(trait)));
    fields.only_if(kWithUses.has(trait), {"uses", "pool"},
                   fmt::format("{} is always on, and spends nothing", words(trait)));
    fields.only_if(!fields.has("pool"), {"uses"}, "cannot go with pool");
  }
};

const std::vector<NamedCue>& creature_cues() {
  static const std::vector<NamedCue> kCues = cues_with({}, {});
  return kCues;
}

/// Gives the profile the triggers of whichever of `traits` it has, and takes away those of the others.
void compile_traits(const Node& traits, Profile& profile, const Glossary& glossary,
                    input::Problems& problems) {
  static const Node kTriggers = input::find_builtin("traits/triggers.toml")->parse();
  for (const auto& [name, written] : kTriggers.members()) {
    if (!traits.has(name)) continue;
    const auto trait = input::choose<Trait>(name);
    const Scope scope{.fixed = {{"amount", profile.trait_amounts[trait]}}};
    const TriggerContext context{scope, glossary, creature_cues(), &profile, profile.trait_pools[trait]};
    Trigger trigger{.name = words(trait)};
    if (profile.has(trait) && (!kWithUses.has(trait) || context.own_pool != 0))
      input::read(written, trigger, problems, {},
                  input::Table{[&](Fields& keys, Trigger& each) { describe_trigger(keys, each, context); }});
    set_trigger(profile.triggers, std::move(trigger));
  }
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
  if (fields.has("triggers") || !fields.reading())
    describe_triggers(fields, profile.triggers,
                      {Scope{.fixed = fields.variables()}, glossary, creature_cues(), &profile});
}

}  // namespace respite::content
