#include "sim/content/strike_reader.hpp"

#include <algorithm>
#include <cmath>

#include "sim/content/band_reader.hpp"
#include "sim/content/phrases.hpp"
#include "sim/input/text.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

constexpr std::size_t kMaxEffects = 20;

/// True if the effect may pass some target by.
bool describe_limits(Fields& fields, Effect& effect) {
  Susceptible& whom = effect.susceptible;
  bool limited = fields.optional("save", effect.save, R"(Such as "dex 15 half".)", Phrase{parse_save});
  if (double share = 1; fields.optional("chance", share, "How often it works.", input::Share{})) {
    effect.chance = static_cast<int>(std::lround(share * 100));
    limited = true;
  }
  limited |= fields.optional("only", whom.only, "The creature types that it works on.");
  limited |= fields.optional("never", whom.never, "Creature types that it does not work on.");
  limited |= fields.optional("with", whom.with, "The target must have one of these conditions.");
  limited |= fields.optional("unless_immune", whom.unless_immune,
                             "Immunity to one of these conditions is proof against it.");
  limited |= fields.optional("approaching", whom.approaching,
                             "The target must be on foot, and yet to come to blows.");
  limited |= fields.optional("in_metal", whom.in_metal, "The target must wear metal armor.");
  limited |= fields.optional("up_to_size", whom.up_to_size, "The largest target.");
  limited |= fields.optional("up_to_challenge", whom.up_to_challenge, "The highest challenge rating.",
                             input::Number{0, 30});
  limited |= fields.optional("up_to_hp", whom.up_to_hp, "The most hit points.", Integer{0, kMaxHitPoints});
  limited |= fields.optional("over_hp", whom.over_hp, "It needs more hit points.", Integer{0, kMaxHitPoints});
  limited |= fields.optional("hp_pool", whom.hp_pool, "Hit points, spent on the weakest targets first.");
  return limited;
}

void describe_harm(Fields& fields, Effect& effect, const Glossary& glossary) {
  fields.optional("knacks", effect.knacks, "Special rules.");
  if (Drain drain; fields.optional("drain", drain, R"(Such as "1d4 str".)", Phrase{parse_drain})) {
    effect.ability_drain = drain.roll;
    effect.drained_ability = drain.ability;
  }
  const auto ailment_named = [&](const Node& name) {
    if (const auto position = input::find_name(name.text(), glossary.ailments))
      return static_cast<std::uint8_t>(*position);
    throw input::BadInput(input::unknown("ailment", name.text(), glossary.ailments));
  };
  fields.optional("ailment", effect.ailment, "A disease, poison or curse.", input::Parsed{ailment_named});
}

/// The keys that a trigger reads as formulas of its own, or has no use for.
void describe_rolls(Fields& fields, Effect& effect) {
  fields.optional("exhaustion", effect.exhaustion, "Levels gained.", Integer{0, 10});
  fields.optional("push", effect.push, "Feet by which the target is pushed away.", Integer{0, kMaxFeet});
  fields.optional("forgoes", effect.forgoes, "Dice of an on-hit action's damage that it costs.",
                  Integer{0, 100});
  fields.optional("weapon_to_hit", effect.weapon_to_hit, "Added to melee weapon attacks.", Integer{-20, 20});
  fields.optional("healing", effect.healing, "Hit points regained.");
  fields.optional("temp_hp", effect.temp_hp, "Temporary hit points.");
  fields.optional("revives_within", effect.revives_within, "The longest time since death.",
                  input::Duration{});
  fields.optional("ordeal", effect.ordeal, "The penalty for being raised.", Integer{0, 20});
  fields.only_if(fields.has("revives_within"), {"ordeal"}, "needs `revives_within`");
}

void describe_help(Fields& fields, Effect& effect) {
  fields.optional("max_bonus", effect.max_bonus, "Raises the maximum until a long rest.");
  fields.optional("cures", effect.cures, "Conditions ended.");
  fields.optional("inspiration", effect.inspiration, "Sides of the die.", Integer{0, 100});
}

void describe_lingering(Fields& fields, Effect& effect, const Glossary& glossary) {
  fields.optional("conditions", effect.conditions, "Conditions given.");
  fields.optional("worsens_to", effect.worsens_to, "Conditions added when the repeated save fails.");
  fields.optional("ac", effect.ac, "Added to AC.", Integer{-30, 30});
  fields.optional("weapon_damage", effect.weapon_damage, "Added to melee weapon hits.", Integer{-100, 100});
  fields.optional("resistances", effect.resistances, "Damage resisted.", Phrase{parse_damage_types});
  fields.optional("immunities", effect.immunities, "Conditions that it cannot have.");
  fields.optional("ongoing", effect.ongoing, "Damage on each turn.", Phrase{parse_damage});
  fields.optional("ongoing_at", effect.ongoing_at, "When that damage comes.");
  fields.only_if(fields.has("ongoing"), {"ongoing_at"}, "needs `ongoing`");
  const auto shape_named = [&](const Node& name) { return monster_named(name.text(), glossary); };
  fields.optional("form", effect.form, "A monster whose shape it takes.", input::Parsed{shape_named});
  fields.only_if(!effect.lingers(), {"summons"},
                 "needs an effect of its own, with no conditions or the like");
  fields.optional("summons", effect.summons, R"(Monsters that join the user's side: "2 wolf".)",
                  BandList{glossary});

  Duration& duration = effect.duration;
  fields.optional("lasts", duration, R"(Such as "1 round" or "1 h".)", Phrase{parse_lasts});
  fields.optional("until", duration.endings, "What ends it sooner.");
  if (fields.optional("escape_dc", duration.escape_dc, "To break free with an action.", Integer{0, 100}))
    duration.endings |= Ending::escape;

  if (effect.save || fields.has("save")) return;
  if (duration.endings.has_any({Ending::save, Ending::save_on_damage}))
    fields.problem("until", "there is no save to repeat");
  if (effect.knacks.has(Knack::saves_later)) fields.problem("knacks", "saves-later needs a save");
  if (!effect.worsens_to.empty()) fields.problem("worsens_to", "needs a save");
}

/// Every key of an effect but its damage. True if the effect may pass some target by.
bool describe_effect(Fields& fields, Effect& effect, const Glossary& glossary) {
  const bool limited = describe_limits(fields, effect);
  describe_rolls(fields, effect);
  describe_fixed_parts(fields, effect, glossary);
  return limited;
}

bool helps(const Effect& effect) {
  return !effect.healing.empty() || !effect.temp_hp.empty() || !effect.max_bonus.empty() ||
         !effect.cures.empty() || effect.revives_within > 0 || effect.inspiration > 0 ||
         effect.knacks.has_any({Knack::stabilises, Knack::heals_from_pool, Knack::restores, Knack::dispels});
}

bool does_something(const Effect& effect) {
  return helps(effect) || effect.lingers() || !effect.damage.empty() || !effect.knacks.empty() ||
         effect.exhaustion > 0 || effect.push > 0 || !effect.ability_drain.empty() || effect.ailment ||
         !effect.worsens_to.empty();
}

void describe_further_effects(Fields& fields, Strike& strike, const Glossary& glossary) {
  const auto describe_item = [&](Fields& keys, Effect& effect) {
    if (!applies(keys)) return;
    keys.optional("damage", effect.damage, "Damage, subject to the save.", Phrase{parse_damage});
    describe_effect(keys, effect, glossary);
  };
  std::vector<Effect> effects;
  fields.optional("effects", effects, "Further effects.",
                  input::ListOf{input::Table{describe_item}, kMaxEffects});
  std::ranges::copy_if(effects, std::back_inserter(strike.effects), does_something);
}

void describe_aim(Fields& fields, Strike& strike) {
  if (!strike.rolls_to_hit && !strike.effects.empty() && strike.damage.roll.empty()) {
    const Effect& first = strike.effects[0];
    if (helps(first)) strike.aim = Aim::ally;
    if (!first.summons.empty() || first.knacks.has(Knack::escapes)) strike.aim = Aim::self;
  }
  Area area{strike.targets};
  const bool has_area = fields.optional("area", area, R"(Such as "cone 30".)", Phrase{parse_area});
  strike.targets = area.targets;
  strike.range = area.length.value_or(strike.range);
  if (has_area && strike.aim == Aim::foe) strike.aim = Aim::area;
  fields.optional("aim", strike.aim, "Whom it is aimed at.");
  if (strike.aim == Aim::engaged && !has_area) strike.targets = kMaxFoes;
  fields.optional("targets", strike.targets, "The most that it catches.", Integer{1, kMaxFoes});

  strike.reach = strike.rolls_to_hit || strike.aim == Aim::engaged ? Reach::melee : Reach::ranged;
  fields.optional("reach", strike.reach, "Melee or ranged.");
  fields.optional("range", strike.range, "In feet, if it is ranged.", Integer{5, kMaxFeet});
  fields.only_if(strike.reach == Reach::ranged, {"range"}, R"(needs reach = "ranged")");
  fields.only_if(strike.aim != Aim::self, {"range"}, "is not for what is aimed at its user");
  fields.optional("unless", strike.unless, "Never against a target with one of these conditions.");
  fields.optional("needs", strike.needs, "Only against a target with one of these conditions.");
  fields.optional("follows", strike.follows, "Only if the strike before hit, and at the same target.");
}

}  // namespace

bool applies(Fields& fields) {
  double holds = 1;
  fields.optional("if", holds, "A formula; when it gives 0 the table is skipped.");
  if (holds == 0) fields.ignore_others();
  return holds != 0;
}

bool describe_strike(Fields& fields, Strike& strike, const Glossary& glossary) {
  fields.optional("count", strike.count, "How many times it is made.", Integer{1, kMaxStrikes});
  strike.rolls_to_hit = fields.has("to_hit");
  fields.optional("to_hit", strike.to_hit, "The bonus on the attack roll.", Integer{-100, 100});
  fields.optional("advantage", strike.advantage, "Whether the attack roll has advantage.");
  fields.only_if(strike.rolls_to_hit, {"advantage"}, "needs `to_hit`");
  fields.optional("weapon", strike.weapon, "False for a spell attack.");
  fields.optional("magical", strike.magical, "Whether it is magical, for resistance to weapons or to magic.");
  fields.optional("ability", strike.ability, "The score behind it.",
                  input::Parsed{[](const Node& name) { return parse_ability(name.text()); }});

  std::vector<Damage> damage;
  Effect effect;
  fields.optional("damage", damage, R"(Such as "2d6+3 slashing plus 1d6 fire".)", Phrase{parse_damage});
  fields.optional("save_damage", effect.damage, "Damage after a hit, subject to the save.",
                  Phrase{parse_damage});
  const bool limited = describe_effect(fields, effect, glossary);
  fields.only_if(fields.has("save"), {"save_damage"}, "needs a save");

  if (limited && !strike.rolls_to_hit) {
    effect.damage.insert(effect.damage.begin(), damage.begin(), damage.end());
  } else if (!damage.empty()) {
    strike.damage = damage.front();
    strike.extra_damage.assign(damage.begin() + 1, damage.end());
  }
  if (does_something(effect)) {
    strike.effects.push_back(std::move(effect));
  } else if (effect.save && strike.rolls_to_hit) {
    fields.problem("save", "changes nothing: after a hit it applies to save_damage and conditions");
  }
  describe_further_effects(fields, strike, glossary);
  describe_aim(fields, strike);
  return strike.rolls_to_hit || fields.has("damage") || !strike.effects.empty();
}

void describe_fixed_parts(Fields& fields, Effect& effect, const Glossary& glossary) {
  describe_harm(fields, effect, glossary);
  describe_help(fields, effect);
  describe_lingering(fields, effect, glossary);
}

void StrikeList::describe_item(Fields& fields, std::vector<Strike>& strikes) const {
  if (!applies(fields)) return;
  Strike strike = blank;
  fields.optional("name", strike.name, "What the narration calls it.");
  if (describe_strike(fields, strike, glossary)) strikes.push_back(std::move(strike));
  if (!attacks || fields.has("save")) return;
  if (!fields.has("to_hit")) fields.problem("", "an attack needs to_hit, or a save");
  if (!fields.has("damage") && !strikes.empty() && strikes.back().effects.empty())
    fields.problem("", "an attack needs damage");
}

void StrikeList::read(const Node& node, std::vector<Strike>& strikes, Fields& fields) const {
  for (const Node& item : input::as_list(node, kMaxStrikes))
    fields.read(item, strikes, input::Table{[this](Fields& keys, auto& list) { describe_item(keys, list); }});
}

Node StrikeList::schema(const std::vector<Strike>& /*strikes*/, Fields& fields) const {
  std::vector<Strike> unused;
  return input::list_schema(fields.table_schema([&](Fields& keys) { describe_item(keys, unused); }));
}

}  // namespace respite::content
