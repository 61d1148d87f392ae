#include "sim/import/prose/spells.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/spell_reader.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {

std::string joined(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : ", ") + name;
  return text;
}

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

bool SpellReader::read(const Move& heading, std::string_view text, Omissions& omissions) {
  static const Pattern kLabel(
      R"((?:- )?\b(cantrips?(?: \([^()]{1,20}\))?|at[ -]will|\d{1,2}e? ?/ ?(?:day|rest)(?: each)?|)"
      R"((?:\d\w\w(?: ?- ?\d\w\w)?[ -]level|level \d) ?\([^()]{1,30}\)) ?:)");
  static const Pattern kCasts(
      R"([\w' -]{1,50}? (?:can (?:innately )?cast|casts) (?:the )?([\w' ,/-]{1,120}?)(?: spell)?(?:,? requiring|,? using| \(|\.))");
  static const Pattern kListEnd(R"(\n(?=(?-i)(?:The|It|A|If|When|While) [a-z])|\.(?:\s|$))");
  static const Pattern kLineEnd("\n");
  const std::vector<Match> labels = kLabel.find_all(text);
  if (labels.empty()) {
    const Match casts = heading.uses.ends_with("/day") && heading.timing != Timing::when_hit
                            ? kCasts.at_start(text)
                            : Match{};
    std::vector<std::string> unknown;
    if (known_spells(casts[1], unknown).empty()) return false;
    read_figures(heading, kLineEnd.replace(text, " "), omissions);
    read_list(heading.uses, casts[1], omissions);
    return true;
  }
  read_figures(heading, kLineEnd.replace(labels.front().before, " "), omissions);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string_view list = i + 1 < labels.size() ? labels[i + 1].before : labels[i].after;
    const Match end = kListEnd.find(list);
    read_list(labels[i][1], kLineEnd.replace(end ? end.before : list, " "), omissions);
    if (!input::trim(end.after).empty())
      omissions.add_words(heading.name, kLineEnd.replace(input::trim(end.after), " "));
  }
  return true;
}

void SpellReader::read_figures(const Move& heading, std::string_view text, Omissions& omissions) {
  static const Pattern kLevel(R"((\d{1,2})\w\w[ -]level (?:spell)?caster)");
  static const Pattern kDc(R"(save DC ?(\d{1,2})\b)");
  static const Pattern kAttack(R"(([-+] ?\d{1,2}) to hit)");
  static const Pattern kAbility(with_words(R"(ability(?: score)? is (<ability>)\b|using (<ability>) as)"));
  for (const auto& [pattern, figure] : {std::pair{&kLevel, &level_}, {&kDc, &dc_}, {&kAttack, &attack_}}) {
    const Match found = pattern->find(text);
    if (!found) continue;
    if (!*figure) *figure = whole_number(found[1]);
    if (*figure != whole_number(found[1])) {
      omissions.major.push_back(
          fmt::format("{}: {} (the first figure given is used)", heading.name, input::in_quotes(found[0])));
    }
  }
  if (const Match ability = kAbility.find(text); ability && !ability_)
    ability_ = ability_named(ability[ability.has(1) ? 1 : 2]);
}

void SpellReader::read_list(std::string_view label, std::string_view list, Omissions& omissions) {
  static const Pattern kDaily(R"((\d{1,2})(e)? ?/ ?day( each)?)");
  static const Pattern kSlots(R"((?:level )?(\d).{0,20}\((\d) (?:(\d)\w\w[ -]level )?(?:spell )?slots?)");
  static const Pattern kAtWill("at[ -]will|cantrip");
  static const Pattern kUpcast(R"([\w' ]{1,40}\((?:level \d|\d\w\w[ -]level)[^()]{0,20}\))");
  const std::vector<std::string> known = known_spells(list, unknown_);
  if (const Match slots = kSlots.at_start(label)) {
    const int level = whole_number(slots[slots.has(3) ? 3 : 1]);
    const int count = level > 0 ? whole_number(slots[2]) : 0;
    if (count > 0) slots_.at(static_cast<std::size_t>(level) - 1) = count;
    for (const std::string& spell : known) {
      const bool fits = count > 0 && content::spell_named(spell, {})["level"].integer() <= level;
      (fits ? prepared_ : unknown_).push_back(spell);
    }
  } else if (const Match daily = kDaily.at_start(label)) {
    // Uses that several spells share go to the first, so that the creature gets no more than it should.
    const bool shared = !daily.has(2) && !daily.has(3) && known.size() > 1;
    for (const std::string& spell : known) {
      if (!shared || &spell == known.data()) {
        daily_[spell] += whole_number(daily[1]);
      } else {
        unknown_.push_back(spell);
      }
    }
  } else if (kAtWill.occurs_in(label)) {
    at_will_.insert(at_will_.end(), known.begin(), known.end());
  } else {
    unknown_.insert(unknown_.end(), known.begin(), known.end());
  }
  for (const Match& upcast : kUpcast.find_all(list)) {
    omissions.major.push_back("the higher level of " + std::string(input::trim(upcast[0])));
  }
}

input::Node SpellReader::finish(const EnumMap<Ability, std::optional<int>>& scores,
                                Omissions& omissions) const {
  constexpr int kDcBase = 8;
  if (!unknown_.empty()) omissions.major.push_back("spells: " + joined(unknown_));
  if (prepared_.empty() && at_will_.empty() && daily_.empty()) return {};
  if (!dc_ && !attack_) {
    omissions.major.emplace_back("spellcasting, which gives no save DC or attack bonus");
    return {};
  }
  input::Node table = input::Node::table();
  if (level_) table.set("level", std::min(*level_, kMaxLevel));
  table.set("dc", dc_ ? *dc_ : *attack_ + kDcBase);
  if (attack_) table.set("attack", *attack_);
  if (ability_ && scores[*ability_]) table.set("mod", modifier(*scores[*ability_]));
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
