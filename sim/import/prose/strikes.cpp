#include "sim/import/prose/strikes.hpp"

#include <fmt/core.h>

#include "sim/import/pattern.hpp"
#include "sim/import/prose/clauses.hpp"
#include "sim/import/words.hpp"
#include "sim/input/formula.hpp"

namespace respite::importing {
namespace {

Match attack_in(std::string_view text) {
  static const Pattern kAttack(
      R"((?:\b(melee|ranged)(?: or (?:melee|ranged))?(?: (?:weapon|(spell)|magical|natural|\w+))? attack(?: roll)? ?[:.]? ?|\battack roll: ?)([-+] ?\d{1,2}|\d{1,2}(?= to hit))(?![\dd])(?: to hit)?|)"
      R"(([-+] ?\d{1,2}) to hit(?! with))");
  return kAttack.find(text);
}

// What the target must already suffer from: "one creature that is grappled".
Conditions needs_in(std::string_view words) {
  static const Pattern kTarget(
      R"(\b(?:one|a|each|any)\b[\w ,-]{0,40}?\b(?:creature|target|humanoid)s?\b[^.(]{0,160})");
  static const Pattern kGrappling(R"(\bgrappling\b)");
  static const Pattern kNot(R"(n't\b|\bnot\b)");
  const std::string_view target = kTarget.find(words)[0];
  if (kNot.occurs_in(target)) return {};
  return conditions_in(target) | (kGrappling.occurs_in(target) ? Condition::grappled : Conditions{});
}

// Words before a roll are description, unless they hold rules of their own.
void name_rules_in(std::string_view words, const Move& move, Omissions& omissions) {
  static const Pattern kRules(with_words(R"(<dice>|\d+ <type> damage|\bDC ?\d|\b(?:if|unless)\b)"));
  static const Pattern kSight("if the target can (?:see|hear)");
  for (const std::string_view sentence : sentences_of(words)) {
    if (kRules.occurs_in(kSight.replace(sentence, "")))
      omissions.major.push_back(fmt::format("{}: {}", move.name, input::in_quotes(sentence)));
  }
}

bool read_attack(const Match& attack, Move& move, Omissions& omissions) {
  static const Pattern kUpToHit(R"((.{0,300}?)\bhit ?: ?)");
  static const Pattern kUpToDamage(
      R"(((?: ?\([^()]{0,120}\)(?=,))?[, ]*(?:(?:or )?(?:reach|range) [\d/]+ ?(?:ft\.?|feet)[, ]*){0,2}(?:one [\w ]{1,20})?)[.,:; ]*(?:hit )?)");
  static const Pattern kUpToDice(R"((.{0,60}?\b(?:target|creature)s?)[,.]? (?=\d+ \(\d*d))");
  static const Pattern kAside(R"(\([^()]{1,120}\))");
  static const Pattern kRange(R"(\branged?\b)");
  static const Pattern kReach(R"(\breach\b)");
  std::string_view text = attack.after;
  Match middle = kUpToHit.take(text);
  if (!middle) middle = kUpToDice.take(text);
  if (!middle) middle = kUpToDamage.take(text);

  Strike& strike = move.strike;
  strike.rolls_to_hit = true;
  strike.to_hit = whole_number(attack.has(3) ? attack[3] : attack[4]);
  strike.weapon = !attack.has(2);
  const bool ranged = attack.has(1) ? input::same_name(attack[1], "ranged")
                                    : kRange.occurs_in(middle[1]) && !kReach.occurs_in(middle[1]);
  strike.reach = ranged ? Reach::ranged : Reach::melee;
  strike.needs = needs_in(middle[1]);
  if (!read_consequences(text, move, omissions)) return false;
  name_rules_in(attack.before, move, omissions);
  if (const Match aside = kAside.find(middle[1]))
    omissions.major.push_back(fmt::format("{}: {}", move.name, input::in_quotes(aside[0])));
  return true;
}

bool read_save(std::string_view text, Move& move, Omissions& omissions) {
  static const Pattern kNewWording(
      with_words(R"((<ability> saving throw ?: ?DC ?\d{1,2})\b(.{0,600}?)(?=(?:first )?failure\b))"));
  static const Pattern kOldWording(with_words(
      R"(\b(?:(?:must |has to )(?:then |each |immediately )?(?:succeed|make|pass)|makes?|succeeds?)(?: on| at)? an? (?:successful )?(?:DC ?\d{1,2} <ability> sav|<ability> sav(?:ing throw|e) \(DC)|^DC ?\d{1,2} <ability> sav)"));
  // Damage ahead of the save: "Each creature takes 7 (2d6) fire damage and must succeed on ...".
  static const Pattern kDamageFirst(R"(\btakes? \d[^.]{1,80} damage,? and $)");
  std::string_view lead;
  std::string aim;
  std::string clauses;
  if (const Match save = kNewWording.find(text)) {
    lead = save.before;
    aim = fmt::format("{} {}", save[2], save.before);
    clauses = fmt::format("{}. {}", save[1], save.after);
  } else if (const Match old = kOldWording.find(text)) {
    const Match damage = kDamageFirst.find(old.before);
    lead = damage ? damage.before : old.before;
    aim = lead;
    clauses = text.substr(lead.size());
  } else {
    return false;
  }
  // A move for rare occasions would be far too strong if it were always at hand.
  static const Pattern kRareTarget(
      R"(\b0 hit points|while underwater|\b(?:object|corpse)s? (?:within|in)\b(?<!or object within)(?<!or object in)(?<!and object in))");
  // Three saves or more are stages or a table of results.
  static const Pattern kAnySave(R"(DC ?\d+ \w+ sav|throw ?: ?DC)");
  if (kRareTarget.occurs_in(aim) || kAnySave.find_all(text).size() > 2) return false;
  read_aim(aim, move);
  if (!read_consequences(clauses, move, omissions)) return false;
  name_rules_in(lead, move, omissions);

  static const Pattern kSize(with_words(R"(\b(?:one|each|an?) (<size>) or smaller)"));
  if (const std::optional<Size> size = named<Size>(kSize.find(aim)[1])) {
    for (Effect& effect : move.strike.effects)
      effect.susceptible.up_to_size = std::min(*size, effect.susceptible.up_to_size);
  }
  return true;
}

bool read_healing(std::string_view text, Move& move, Omissions& omissions) {
  static const Pattern kHealing(with_words(
      R"((?:the [\w' -]{1,40} touches (?:a|another)[\w ]{1,40}\. the (target)|the [\w' -]{1,40}?) (?:magically )?regains \d+ \((<dice>)\) hit points\.? ?)"));
  const Match healing = kHealing.take(text);
  if (!healing) return false;
  move.strike.aim = healing.has(1) ? Aim::ally : Aim::self;
  move.strike.effects.emplace_back().healing = input::parse_roll(healing[2]);
  if (!text.empty()) omissions.add_words(move.name, text);
  return true;
}

}  // namespace

bool is_attack(std::string_view text) { return attack_in(text).found; }

void read_aim(std::string_view words, Move& move) {
  static const Pattern kShape(
      R"((\d{1,4})[- ]{0,2}(?:foot|feet|ft\.?)[- ]{0,2}(?:(?:long|radius)\b,? ?(?:(?:and |by )?\d{1,3}[- ](?:foot|feet|ft\.?)[- ](?:wide|high|tall),? )?)?(cone|line|cube|square|sphere|cylinder|circle|emanation)s?\b)");
  static const Pattern kLine(R"(\bline\b[\w ]{0,30}? (\d{1,4}) (?:feet|ft\.?) long)");
  static const Pattern kRadius(
      R"((\d{1,4})[- ](?:foot|ft\.?)[- ]radius|\b(?:each|all|any|every)\b(?! of which)[^.]{0,80}?\bwithin (\d{1,4}) ?(?:feet|ft))");
  static const Pattern kSeveral(
      with_words(R"(\b(?:up to|targets|creates) (<count>) (?:\w+ )?(?:creatures|targets|bolts))"));
  static const Pattern kClose(R"(\bwithin (?:5|10) ?(?:feet|ft)|\btouch|\bspace\b)");
  static const Pattern kElsewhere(R"(\bpoint\b)");
  static const Pattern kEveryone(R"(\b(?:each|all|every) (?:\w+ ){0,3}(?:creature|target|enem))");
  constexpr int kMeleeFeet = 10;
  Strike& strike = move.strike;
  strike.needs = needs_in(words);
  strike.reach = kClose.occurs_in(words) ? Reach::melee : Reach::ranged;

  const Match shape = kShape.find(words);
  const Match line = kLine.find(words);
  const Match radius = kRadius.find(words);
  const bool is_emanation = input::same_name(shape[2], "emanation");
  if (const Match several = kSeveral.find(words)) {
    strike.targets = whole_number(several[1]);
  } else if (line) {
    move.area = fmt::format("line {}", line[1]);
  } else if (shape && !is_emanation) {
    move.area = fmt::format("{} {}", input::fold(shape[2]), shape[1]);
  } else if (shape || radius) {
    const int feet = whole_number(shape ? shape[1] : radius[radius.has(1) ? 1 : 2]);
    if (feet <= kMeleeFeet && !kElsewhere.occurs_in(words)) {
      strike.aim = Aim::engaged;
    } else {
      move.area = fmt::format("sphere {}", feet);
    }
  } else if (kEveryone.occurs_in(words)) {
    move.targets_unknown = true;
  }
  if (!move.area.empty()) strike.aim = Aim::area;
}

bool read_consequences(std::string_view text, Move& move, Omissions& omissions) {
  const std::vector<std::string> unread = read_clauses(text, move.strike);
  if (!has_consequences(move.strike)) return false;
  for (const std::string& words : unread) omissions.add_words(move.name, words);
  if (move.targets_unknown) omissions.major.push_back(move.name + ": its area (it strikes one target)");
  return true;
}

bool read_strike(std::string_view text, Move& move, Omissions& omissions) {
  if (const Match attack = attack_in(text)) return read_attack(attack, move, omissions);
  return read_save(text, move, omissions) || read_healing(text, move, omissions);
}

}  // namespace respite::importing
