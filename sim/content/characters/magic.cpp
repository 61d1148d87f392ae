#include "sim/content/characters/magic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/content/phrases.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/spell_reader.hpp"

namespace respite::content {
namespace {

using input::Fields;
using input::Integer;
using input::Node;

/// The caster levels at which the first, second, third and fourth slot of each level arrive; 0 for never.
constexpr std::array<std::array<int, 4>, kMaxSpellLevel> kSlotsArrive{
    {{1, 1, 2, 3}, {3, 3, 4}, {5, 5, 6}, {7, 8, 9}, {9, 10, 18}, {11, 19}, {13, 20}, {15}, {17}}};
constexpr std::array kPactSlotsArrive{1, 2, 11, 17};
constexpr int kHighestPactSlot = 5;

// Beyond this a listed spell of a higher level does better, and every action costs time in each turn.
constexpr int kUpcastLevels = 2;

int arrived(const std::array<int, 4>& levels, int level) {
  return static_cast<int>(std::ranges::count_if(levels, [&](int at) { return at > 0 && at <= level; }));
}

int caster_level(Progression progression, int level) {
  const int share = progression == Progression::half ? 2 : progression == Progression::third ? 3 : 1;
  return level < share ? 0 : (level + share - 1) / share;
}

bool has_slot(const Profile& profile, int least) {
  return std::any_of(profile.pools.begin() + least, profile.pools.begin() + kFirstFeaturePool,
                     [](const Pool& slots) { return slots.uses > 0; });
}

Node with_few_slots(Node spell, int level) {
  Node slots = Node::list();
  for (int slot = level; slot <= std::min(level + kUpcastLevels, kMaxSpellLevel); ++slot)
    slots.push_back(slot);
  spell.set("slots", std::move(slots));
  return spell;
}

bool revives(const Action& action) {
  return std::ranges::any_of(action.strikes, [](const Strike& strike) {
    return std::ranges::any_of(strike.effects,
                               [](const Effect& effect) { return effect.revives_within > 0; });
  });
}

Caster caster_of(const Sheet& sheet, Ability ability) {
  const int proficiency = proficiency_bonus(sheet.profile.level);
  const int mod = modifier(sheet.profile.scores[ability]);
  return {.level = sheet.profile.level,
          .proficiency = proficiency,
          .modifier = mod,
          .dc = 8 + proficiency + mod,
          .attack = proficiency + mod};
}

void require_component(const std::string& spell, int castings, std::size_t first, Sheet& sheet) {
  const PoolId pool =
      set_pool(sheet.profile, {.name = spell + " components", .uses = castings, .recharge = Recharge::never});
  const std::span<Action> actions = std::span(sheet.profile.actions).subspan(first);
  for (Action& action : actions) {
    if (action.spell_level) action.costs.push_back({pool, 1});
  }
  if (std::ranges::any_of(actions, revives)) sheet.character.revivals += castings;
}

void note_omissions(const Node& spell, const std::string& name, LeftOut& left_out) {
  if (!spell.has("left_out")) return;
  for (const Node& omission : input::as_list(spell["left_out"]))
    left_out.minor.push_back(fmt::format("{}: {}", name, input::to_string(omission)));
}

}  // namespace

int spell_level(const Node& spell) {
  if (!spell.has("level")) throw input::BadInput(spell.place(), "a spell needs a level");
  return static_cast<int>(Integer{0, kMaxSpellLevel}.parse(spell["level"]));
}

void describe(Fields& fields, SpellChoice& choice) {
  fields.shorthand("name");
  fields.required("name", choice.name, "The spell.");
  choice.place = fields.place("name");
  int from = 1;
  int until = kMaxLevel;
  double holds = 1;
  fields.optional("from", from, "The first character level that has it.", Integer{1, kMaxLevel});
  fields.optional("until", until, "The last character level that has it.", Integer{1, kMaxLevel});
  fields.optional("if", holds, "A formula; when it gives 0 the spell is skipped.");
  fields.optional("uses", choice.uses, R"(Castings that take no slot: "1/day".)", Phrase{parse_uses});
  fields.optional("at_will", choice.at_will, "It is cast at no cost.");
  fields.optional("slot", choice.slot, "The level of such a casting.", Integer{1, kMaxSpellLevel});
  if (!fields.reading()) return;
  const double level = *fields.variables().find("level");
  choice.applies = holds != 0 && from <= level && level <= until;
}

void describe(Fields& fields, Magic& magic) {
  fields.required("slots", magic.slots, "How its slots grow with level.");
  fields.required("prepares", magic.prepares, "How many of the spells it has ready.", Integer{0, 200});
  fields.optional("cantrips", magic.cantrips, "Its cantrips.");
  fields.optional("spells", magic.spells, "The spells that it picks from, the most wanted first.");
  fields.optional("at_need", magic.at_need,
                  "Cures that it prepares after a long rest, when someone needs one.");
}

void add_slots(Progression progression, Profile& profile) {
  if (progression == Progression::pact) {
    set_slots(profile, std::min((profile.level + 1) / 2, kHighestPactSlot),
              arrived(kPactSlotsArrive, profile.level), Recharge::short_rest);
    return;
  }
  for (int slot = 1; slot <= kMaxSpellLevel; ++slot) {
    const int count = arrived(kSlotsArrive.at(slot - 1), caster_level(progression, profile.level));
    if (count > 0) set_slots(profile, slot, count);
  }
}

int Scribe::castings_carried(const Node& spell) const {
  for (const auto& [name, castings, place] : gear.components) {
    if (find_spell(name, sheet.handbook.glossary) == &spell) return castings;
  }
  const std::int64_t price = Integer{1, 1'000'000}.parse(spell["component"]);
  return static_cast<int>(std::min<std::int64_t>(gear.component_budget / price, kMaxUses));
}

bool Scribe::add(const SpellChoice& choice) const {
  bool added = false;
  sheet.problems.attempt(choice.place, [&] { added = add(choice, false); });
  return added;
}

bool Scribe::add(const SpellChoice& choice, bool every_slot) const {
  if (!choice.applies) return false;
  Profile& profile = sheet.profile;
  const Node& spell = spell_named(choice.name, sheet.handbook.glossary);
  const std::string name = input::to_string(spell["name"]);
  const int level = spell_level(spell);
  const bool slotless = choice.at_will || choice.uses;
  const bool known = std::ranges::count(sheet.character.spells, name) > 0;
  if (!sheet.keeps(choice.name) || !sheet.keeps(name)) return false;
  if (!slotless && level > 0 && !has_slot(profile, level)) return false;
  const bool costly = spell.has("component") && !slotless;
  const int castings = costly ? castings_carried(spell) : 0;
  const bool may_find = std::ranges::count(sheet.handbook.findable, name + " components") > 0;
  if ((costly && castings == 0 && !may_find) || (known && !slotless)) return false;

  Payment payment{.innate = slotless || spell["ritual"] == Node(true), .level = choice.slot};
  if (choice.uses) {
    Pool pool = *choice.uses;
    pool.name = name;
    payment.cost.pool = set_pool(profile, std::move(pool));
  }
  const std::size_t first = profile.actions.size();
  const bool trimmed = !every_slot && level > 0 && !spell.has("slots") && !spell.has("healing");
  add_spell(profile, trimmed ? with_few_slots(spell, level) : spell, caster_of(sheet, ability),
            sheet.handbook.glossary, sheet.problems, payment);

  if (costly) require_component(name, castings, first, sheet);
  for (const SpellChange& change : sheet.spell_changes)
    sheet.problems.attempt(change.place,
                           [&] { change_spell(change, spell, profile, first, sheet.variables); });
  if (known) return true;
  sheet.character.spells.push_back(name);
  note_omissions(spell, name, sheet.character.left_out);
  return true;
}

void Scribe::prepare(const Magic& magic) const {
  int prepared = 0;
  for (const SpellChoice& choice : magic.spells) {
    if (prepared < magic.prepares && add(choice)) ++prepared;
  }
}

void Scribe::hold_in_reserve(const std::vector<SpellChoice>& cures) const {
  Character& character = sheet.character;
  const std::size_t first = sheet.profile.actions.size();
  const std::size_t prepared = character.spells.size();
  const int revivals = character.revivals;
  for (const SpellChoice& cure : cures) add(cure);
  character.spells.resize(prepared);
  character.revivals = revivals;
  for (Action& action : std::span(sheet.profile.actions).subspan(first)) {
    action.timing = Timing::camp;
    action.unprepared = true;
  }
}

void Scribe::add_written(const std::vector<SpellChoice>& choices) const {
  for (const SpellChoice& choice : choices) {
    sheet.problems.attempt(choice.place, [&] {
      if (add(choice, true) || !choice.applies) return;
      const std::string name = input::to_string(spell_named(choice.name, sheet.handbook.glossary)["name"]);
      if (sheet.keeps(name) && std::ranges::count(sheet.character.spells, name) == 0)
        sheet.character.left_out.major.push_back(name + ", for which it has no slot or no component");
    });
  }
}

}  // namespace respite::content
