#include "sim/import/prose/spells.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/spell_reader.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

using Use = SpellList::Use;

// "3/day each", "2nd level (3 slots)"
SpellList list_under(std::string_view label) {
  static const Pattern kDaily(R"((\d{1,2})(e)? ?/ ?day( each)?)");
  static const Pattern kSlots(R"((?:level )?(\d).{0,20}\((\d) (?:(\d)\w\w[ -]level )?(?:spell )?slots?)");
  static const Pattern kAtWill("at[ -]will|cantrip");
  if (const Match slots = kSlots.at_start(label))
    return {Use::slots, whole_number(slots[2]), whole_number(slots[slots.has(3) ? 3 : 1])};
  if (const Match daily = kDaily.at_start(label))
    return {daily.has(2) || daily.has(3) ? Use::daily : Use::daily_shared, whole_number(daily[1])};
  return {kAtWill.occurs_in(label) ? Use::at_will : Use::unsupported};
}

void read_figures(Passage& passage, std::string_view text, Casting& casting) {
  static const Pattern kLevel(R"((\d{1,2})\w\w[ -]level (?:spell)?caster)");
  static const Pattern kDc(R"(save DC:? ?(\d{1,2})\b)");
  static const Pattern kAttack(R"(([-+] ?\d{1,2}) to hit)");
  static const Pattern kAbility(R"(ability(?: score)? is (<ability>)\b|using (<ability>) as)");
  static const Pattern kUsual(R"(\b(?:spell attacks?|spells?|casts?|one of|(?:requiring|needs) only)\b)");
  for (const auto& [pattern, figure] :
       {std::pair{&kLevel, &casting.level}, {&kDc, &casting.dc}, {&kAttack, &casting.attack}}) {
    if (const Match found = passage.find(*pattern, text)) *figure = whole_number(found[1]);
  }
  if (const Match ability = kAbility.find(text))
    casting.ability = ability_named(ability[ability.has(1) ? 1 : 2]);
  passage.excuse(text, kUsual);
}

}  // namespace

std::vector<std::string> known_spells(std::string_view list, std::vector<std::string>& unknown) {
  static const Pattern kAside(R"(\([^()]{0,120}\)|\[[^\[\]]{0,20}\]|[*.])");
  static const Pattern kComma(R"([,;](?: or | and )?| or )");
  // The SRD drops the wizards' names from spells.
  static const Pattern kOwner(R"([a-z]{3,15}'s )");
  std::vector<std::string> known;
  const std::string bare = kAside.replace(input::fold(list), "");
  for (const std::string_view name : kComma.split(bare)) {
    const std::string_view unowned = kOwner.at_start(name).after;
    if (content::find_spell(name, {}) != nullptr) {
      known.emplace_back(name);
    } else if (!unowned.empty() && content::find_spell(unowned, {}) != nullptr) {
      known.emplace_back(unowned);
    } else {
      unknown.emplace_back(name);
    }
  }
  return known;
}

std::optional<Casting> read_casting(Passage& passage, const Move& heading, Casting given) {
  static const Pattern kLabel(
      R"((?:(?:-|\xe2\x80\xa2) )?\b(cantrips?(?: \(at[ -]will\))?|at[ -]will|\d{1,2}e? ?/ ?(?:day|rest|week)(?: each)?|)"
      R"((?:\d\w\w(?: ?- ?\d\w\w)?[ -]level|level \d) ?\([^()]{1,30}\)) ?:)");
  static const Pattern kCasts(
      R"(<who> (?:can (?:innately )?cast|casts) (?:the )?([a-z' ,/-]{1,120}?)(?: spell)?(?:,? requiring|,? using| \(|\.))");
  static const Pattern kListEnd(R"( (?=(?-i)(?:The|It|A|If|When|While) [a-z])|\.(?: |$))");
  const std::string_view text = passage.text();
  const std::vector<Match> labels = kLabel.find_all(text);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string_view rest = i + 1 < labels.size() ? labels[i + 1].before : labels[i].after;
    const Match end = kListEnd.find(rest);
    given.lists.push_back(list_under(labels[i][1]));
    given.lists.back().names = end ? end.before : rest;
    passage.use(labels[i][0]);
    passage.use(end ? end.before : rest);
  }
  if (given.lists.empty()) {
    const bool daily = heading.uses.ends_with("/day") && heading.timing != Timing::when_hit;
    const std::string_view names = daily ? kCasts.at_start(text)[1] : std::string_view{};
    if (std::vector<std::string> unknown; known_spells(names, unknown).empty()) return std::nullopt;
    given.lists.push_back(list_under(heading.uses));
    given.lists.back().names = names;
    passage.use(names);
  } else if (!heading.uses.empty() || heading.timing == Timing::legendary) {
    passage.remark("when it may be used (each spell has its own timing and uses)");
  }
  read_figures(passage, labels.empty() ? text : labels.front().before, given);
  return given;
}

void Spellbook::add(const Casting& casting, Passage& source) {
  static const Pattern kAside(R"([a-z' ]{1,40}\([^()]{0,60}\d[^()]{0,60}\))");
  for (const auto figure : {&Casting::level, &Casting::dc, &Casting::attack}) {
    if (!(figures_.*figure)) figures_.*figure = casting.*figure;
    if (casting.*figure && casting.*figure != figures_.*figure)
      source.remark(fmt::format("the figure {} (the first one given is used)", *(casting.*figure)));
  }
  if (!figures_.ability) figures_.ability = casting.ability;
  for (const SpellList& list : casting.lists) {
    add(list);
    for (const Match& aside : kAside.find_all(list.names))
      source.remark(fmt::format("what is in brackets in {}", input::in_quotes(input::trim(aside[0]))));
  }
}

void Spellbook::add(const SpellList& list) {
  const bool has_slots =
      list.use == Use::slots && list.count > 0 && list.level >= 1 && list.level <= kMaxSpellLevel;
  if (has_slots) slots_.at(static_cast<std::size_t>(list.level) - 1) = list.count;
  const std::vector<std::string> known = known_spells(list.names, unknown_);
  for (const std::string& spell : known) {
    if (has_slots && content::spell_named(spell, {})["level"].integer() <= list.level) {
      prepared_.push_back(spell);
    } else if (list.use == Use::at_will) {
      at_will_.push_back(spell);
    } else if (list.use == Use::daily || (list.use == Use::daily_shared && &spell == known.data())) {
      // Uses that several spells share go to the first, so that the creature gets no more than it should.
      daily_[spell] += std::min(list.count, kMaxUses);
    } else {
      unknown_.push_back(spell);
    }
  }
}

input::Node Spellbook::finish(const Scores& scores, Omissions& omissions) const {
  const auto& [level, dc, attack, ability, lists] = figures_;
  constexpr int kDcBase = 8;
  if (!unknown_.empty()) omissions.major.push_back("spells: " + joined(unknown_));
  if (prepared_.empty() && at_will_.empty() && daily_.empty()) return {};
  if (!dc && !attack) {
    omissions.major.emplace_back("spellcasting, which gives no save DC or attack bonus");
    return {};
  }
  input::Node table = input::Node::table();
  if (level) table.set("level", std::min(*level, kMaxLevel));
  table.set("dc", dc ? *dc : *attack + kDcBase);
  if (attack) table.set("attack", *attack);
  if (ability && scores[*ability]) table.set("mod", modifier(*scores[*ability]));
  std::vector<input::Node> slots(slots_.begin(), slots_.end());
  while (!slots.empty() && slots.back().integer() == 0) slots.pop_back();
  if (!slots.empty()) table.set("slots", input::Node::list(std::move(slots)));
  set_text(table, "spells", joined(prepared_));
  set_text(table, "at_will", joined(at_will_));
  input::Node daily;
  for (const auto& [spell, uses] : daily_) daily.set(spell, uses);
  if (daily.is_table()) table.set("daily", std::move(daily));
  return table;
}

}  // namespace respite::importing
