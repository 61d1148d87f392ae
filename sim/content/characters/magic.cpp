#include "sim/content/characters/magic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/content/phrases.hpp"
#include "sim/content/pools.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/input/text.hpp"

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

int pact_slot_level(int level) { return std::min((level + 1) / 2, kHighestPactSlot); }

/// A number or formula, or a list with one for each level.
int parse_prepared(const Node& node, const Fields& fields) {
  constexpr Integer kCount{0, 200};
  if (!node.is_list()) return static_cast<int>(kCount.parse(node, fields.variables()));
  if (node.items().size() != kMaxLevel) node.refuse("a number for each of the 20 levels");
  const auto level = static_cast<std::size_t>(*fields.variables().find("level"));
  return static_cast<int>(kCount.parse(node.items().at(level - 1), fields.variables()));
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

bool takes_pools(const Node& spell) {
  return spell.has("component") || spell.has("unlocks") ||
         std::ranges::any_of(spell["modes"].items(), takes_pools);
}

bool revives(const Action& action) {
  return std::ranges::any_of(action.strikes, [](const Strike& strike) {
    return std::ranges::any_of(strike.effects,
                               [](const Effect& effect) { return effect.revives_within > 0; });
  });
}

Caster caster_of(const Sheet& sheet, Ability ability, const SpellChoice& choice) {
  const int proficiency = proficiency_bonus(sheet.profile.level);
  const int mod = modifier(sheet.profile.scores[ability]);
  return {.level = sheet.profile.level,
          .proficiency = proficiency,
          .modifier = mod,
          .dc = choice.dc.value_or(8 + proficiency + mod + sheet.bonuses.spell_dc),
          .attack = choice.attack.value_or(proficiency + mod + sheet.bonuses.spell_attack)};
}

Payment payment_for(const SpellChoice& choice, const Node& spell, Profile& profile) {
  Payment payment{.innate = choice.slotless() || spell["ritual"] == Node(true), .level = choice.slot};
  if (choice.charges > 0)
    payment.cost = {pool_named(profile, choice.pool), static_cast<std::uint8_t>(choice.charges)};
  if (choice.uses) {
    Pool pool = *choice.uses;
    pool.name = input::to_string(spell["name"]);
    payment.cost.pool = set_pool(profile, std::move(pool));
  }
  return payment;
}

bool is_open_to(const SpellChoice& choice, const Character& character) {
  const auto is_needed = [&](const std::string& feature) { return input::same_name(feature, choice.needs); };
  return choice.applies && (choice.needs.empty() || std::ranges::any_of(character.features, is_needed));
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
  fields.optional("from", from, "The first level that has it.", Integer{1, kMaxLevel});
  fields.optional("until", until, "The last level that has it.", Integer{1, kMaxLevel});
  fields.optional("if", holds, "A formula; when it gives 0 the spell is skipped.");
  fields.optional("uses", choice.uses, R"(Castings that take no slot: "1/day".)", Phrase{parse_uses});
  fields.optional("at_will", choice.at_will, "It is cast at no cost.");
  fields.optional("slot", choice.slot, "The level of such a casting.", Integer{1, kMaxSpellLevel});
  fields.optional("charges", choice.charges,
                  "What it takes, in place of a slot, from the pool of its feature's name.",
                  Integer{1, kMaxUses});
  fields.only_if(!fields.has("uses") && !fields.has("at_will"), {"charges"},
                 "cannot go with uses or at_will");
  fields.optional("dc", choice.dc, "In place of the caster's.", Integer{0, 100});
  fields.optional("attack", choice.attack, "In place of the caster's.", Integer{-100, 100});
  fields.optional("needs", choice.needs, "A feature without which it is skipped.");
  if (!fields.reading()) return;
  const double level = *fields.variables().find("level");
  choice.applies = holds != 0 && from <= level && level <= until;
}

void describe(Fields& fields, Magic& magic) {
  fields.required("slots", magic.slots, "How its slots grow with level.");
  fields.required("prepares", magic.prepares,
                  "How many of the spells it has ready: a formula, or a list by level.",
                  input::Parsed{parse_prepared});
  fields.optional("cantrips", magic.cantrips, "Its cantrips.");
  fields.optional("spells", magic.spells, "The spells that it picks from, the most wanted first.");
  fields.optional("at_need", magic.at_need,
                  "Cures that it prepares after a long rest, when someone needs one.");
}

void describe_casting(Fields& fields, std::optional<Ability>& ability, Node& magic) {
  fields.optional("ability", ability, "The ability behind its DCs and spells.", OneAbility{});
  fields.optional("magic", magic, "Its slots and spells.",
                  input::Raw{fields.reading() ? Node() : Fields().schema(Magic{})});
  if (fields.has("magic") && !fields.has("ability")) fields.problem("magic", "needs an ability");
}

Casting casting_of(const Node& magic, int level, Edition edition) {
  // A wrong name is reported when the rest of the table is read.
  Progression progression{};
  if (input::Problems later; !magic.has("slots") || !input::read(magic["slots"], progression, later))
    return {};
  if (progression == Progression::pact) return {.pact = level};
  const int share = progression == Progression::half ? 2 : progression == Progression::third ? 3 : 1;
  const int rounded_up = (level + share - 1) / share;
  if (progression == Progression::half && edition == Edition::of_2024) return {rounded_up, rounded_up};
  return {level < share ? 0 : rounded_up, level / share};
}

int highest_slot(Casting casting) {
  return std::max(pact_slot_level(casting.pact), std::min((casting.alone + 1) / 2, kMaxSpellLevel));
}

void add_slots(const std::vector<Casting>& classes, Profile& profile) {
  const bool several = std::ranges::count_if(classes, [](Casting each) { return each.alone > 0; }) > 1;
  int level = 0;
  int pact = 0;
  for (const Casting each : classes) {
    level += several ? each.shared : each.alone;
    pact += each.pact;
  }
  for (int slot = 1; slot <= kMaxSpellLevel; ++slot) {
    const int count = arrived(kSlotsArrive.at(slot - 1), level);
    const int of_pact = slot == pact_slot_level(pact) ? arrived(kPactSlotsArrive, pact) : 0;
    if (count + of_pact > 0)
      set_slots(profile, slot, count + of_pact, level > 0 ? Recharge::long_rest : Recharge::short_rest);
    if (level > 0) profile.pools[slot].at_short_rest = of_pact;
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
  if (!is_open_to(choice, sheet.character)) return false;
  Profile& profile = sheet.profile;
  const Node& spell = spell_named(choice.name, sheet.handbook.glossary);
  const std::string name = input::to_string(spell["name"]);
  const int level = spell_level(spell);
  const bool slotless = choice.slotless();
  const bool known = std::ranges::count(sheet.character.spells, name) > 0;
  if (!sheet.keeps(choice.name) || !sheet.keeps(name)) return false;
  if (!slotless && level > 0 && (level > highest || !has_slot(profile, level))) return false;
  const bool costly = spell.has("component") && !slotless;
  const int castings = costly ? castings_carried(spell) : 0;
  const bool may_find = std::ranges::count(sheet.handbook.findable, name + " components") > 0;
  if ((costly && castings == 0 && !may_find) || (known && !slotless)) return false;
  if (!slotless && !every_slot && profile.pools.size() > sheet.pool_limit && takes_pools(spell)) {
    std::vector<std::string>& left_out = sheet.character.left_out.major;
    const std::string note = name + ", for which it has too many other limited uses";
    if (std::ranges::count(left_out, note) == 0) left_out.push_back(note);
    return false;
  }

  const Payment payment = payment_for(choice, spell, profile);
  const std::size_t first = profile.actions.size();
  const bool trimmed = !every_slot && level > 0 && !spell.has("slots") && !spell.has("healing");
  add_spell(profile, trimmed ? with_few_slots(spell, level) : spell, caster_of(sheet, ability, choice),
            sheet.handbook.glossary, sheet.problems, payment);

  if (costly) require_component(name, castings, first, sheet);
  for (const auto& change : sheet.spell_changes) {
    sheet.problems.attempt(change.first.place, [&] {
      change_spell(change.first, spell, profile, first, relying_on({}, sheet, change.second));
    });
  }
  for (Action& action : std::span(profile.actions).subspan(first)) {
    if (choice.charges > 0) action.name += fmt::format(" ({})", input::fold(choice.pool));
  }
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
