#include "sim/import/prose/traits.hpp"

#include <fmt/core.h>

#include "sim/import/pattern.hpp"
#include "sim/import/prose/clauses.hpp"
#include "sim/import/prose/strikes.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

using input::Node;

void set_trait(Node& creature, std::string_view trait, Node value) {
  table_in(creature, "traits").set(trait, std::move(value));
}

void add_names(Node& creature, std::string_view key, const std::string& names) {
  set_text(creature, key, creature.has(key) && !names.empty() ? creature[key].text() + ", " + names : names);
}

bool read_named_trait(const Move& heading, Node& creature) {
  static const Pattern kPlain(
      "(?:pack-tactics|reckless|blood-frenzy|ambusher|assassinate|swarm|evasion|uncanny-dodge|magic-"
      "resistance|undead-fortitude)$");
  static const Pattern kWithUses("(?:legendary-resistance|indomitable|relentless-endurance|action-surge)$");
  std::string name = input::canonical(heading.name);
  const bool plain = kPlain.at_start(name).found;
  if (!plain && (!kWithUses.at_start(name) || heading.uses.empty())) return false;
  for (char& letter : name) letter = letter == '-' ? '_' : letter;
  set_trait(creature, name, plain ? Node(true) : Node(heading.uses));
  return true;
}

bool read_regeneration(const Move& heading, std::string_view text, Node& creature, Omissions& omissions) {
  static const Pattern kRegains(
      R"([\w' -]{1,50} regains (\d{1,4}) hit points at the (?:start|beginning) of (?:each of )?\w+ turns?)");
  static const Pattern kUsual(R"((?: if \w+ has at least 1 hit point)?\.? ?)");
  static const Pattern kStopped(
      R"(if [\w' -]{1,50} takes ([^.]{1,120}), this trait doesn't function[^.]{0,80}\.? ?)");
  static const Pattern kFromZero(
      R"([\w' -]{1,50} (?:dies|is destroyed) only if \w+ starts \w+ turn with 0 hit points[^.]{0,40}\.? ?)");
  const Match regains = kRegains.take(text);
  if (!regains) return false;
  set_trait(creature, "regeneration", whole_number(regains[1]));
  kUsual.take(text);
  for (const std::string_view sentence : sentences_of(text)) {
    if (const Match stopped = kStopped.at_start(sentence)) {
      set_text(creature, "stops_regeneration", names_in(damage_types_in(stopped[1])));
    } else if (kFromZero.at_start(sentence)) {
      set_trait(creature, "regenerates_from_zero", true);
    } else {
      omissions.major.push_back(fmt::format("{}: {}", heading.name, input::in_quotes(sentence)));
    }
  }
  return true;
}

bool read_defensive_trait(const Move& heading, std::string_view text, Node& creature) {
  static const Pattern kRelentless(R"(takes (\d{1,3}) damage or less that would reduce it to 0 hit points)");
  static const Pattern kAbsorbs(with_words(
      R"(is subjected to (<type>) damage, it (?:takes no damage and )?(?:instead )?regains a number of hit points equal)"));
  static const Pattern kSpellProof(R"(can't be affected or detected by spells of (\d)\w\w level or lower)");
  static const Pattern kSteady(with_words(
      R"([\w' -]{1,50} has advantage on saving throws against being (<condition>(?:(?:,? or |,? and |, )(?:knocked )?<condition>){0,8})(, and magic can't put [\w' -]{1,50} to sleep)?\.?$)"));
  static const Pattern kHeads(
      R"(takes (\d{1,3}) (?:or more damage|damage or more) [io]n a single turn, one of its heads dies)");
  if (const Match blow = kRelentless.find(text); blow && !heading.uses.empty()) {
    set_trait(creature, "relentless",
              Node::table({{"amount", whole_number(blow[1])}, {"uses", heading.uses}}));
  } else if (const Match absorbs = kAbsorbs.find(text)) {
    add_names(creature, "absorbs", input::fold(absorbs[1]));
  } else if (const Match level = kSpellProof.find(text)) {
    set_trait(creature, "spell_immunity", whole_number(level[1]));
    if (text.find("advantage on saving throws") != std::string_view::npos)
      set_trait(creature, "magic_resistance", true);
  } else if (const Match steady = kSteady.at_start(text)) {
    add_names(creature, "advantage_against", names_in(conditions_in(steady[1])));
    if (steady.has(2)) add_names(creature, "condition_immunities", "asleep");
  } else if (const Match heads = kHeads.find(text)) {
    set_trait(creature, "many_heads", whole_number(heads[1]));
  } else {
    return false;
  }
  return true;
}

// Extra damage or a rider that joins an attack.
bool read_on_hit(std::string_view text, Move& move, Omissions& omissions) {
  static const Pattern kCharge(
      R"(if [\w' -]{1,50} moves at least \d+ (?:feet|ft\.?) straight towards? [^,]{1,140} on the same turn, )");
  static const Pattern kSurprise(
      R"(if [\w' -]{1,50} surprises a creature and hits it [^,]{1,100}, (.{1,100} damage) from the attack)");
  static const Pattern kExtra(
      R"(deals? an extra (\d[^.]{1,40}? damage)( (?:to a creature it hits|when it hits).{1,300}\ban ally\b))");
  std::string clauses;
  move.when = When::once_a_turn;
  if (kCharge.take(text)) {
    move.when |= {When::first_round, When::melee};
    clauses = text;
  } else if (const Match surprise = kSurprise.at_start(text)) {
    move.when = When::target_surprised;
    clauses = surprise[1];
  } else if (const Match extra = kExtra.find(text)) {
    move.when |= {When::weapon,
                  extra[2].find("advantage") == std::string_view::npos ? When::flanking : When::sneaking};
    clauses = extra[1];
  }
  move.timing = Timing::on_hit;
  return read_consequences(clauses, move, omissions);
}

// One sentence of a burning aura or a spiny hide.
bool read_contact(std::string_view sentence, Move& move, Omissions& omissions) {
  static const Pattern kTouched(
      R"((?:a|any) creature that (?:touches [\w' -]{1,50} or )?hits [\w' -]{1,50} with a melee attack[^,]{0,60}? (?=takes \d))");
  static const Pattern kAura(
      R"(at the (?:start|end) of each of [\w' -]{1,50} turns, (each creature[^,]{1,120}?) (takes \d[^,]{1,60}? damage))");
  if (kTouched.take(sentence)) {
    move.timing = Timing::when_touched;
    return read_consequences(sentence, move, omissions);
  }
  const Match aura = kAura.at_start(sentence);
  if (!aura) return false;
  move.timing = Timing::free;
  read_aim(aura[1], move);
  return read_consequences(aura[2], move, omissions);
}

}  // namespace

bool read_standing_trait(const Move& heading, std::string_view text, Node& creature, Omissions& omissions) {
  static const Pattern kMagical(R"([\w' -]{1,60} attacks are magical\.? ?)");
  static const Pattern kIncluded(R"(\((?:already )?included (?:in|below)[^()]{0,40}\)\.?$)");
  if (read_named_trait(heading, creature) || read_regeneration(heading, text, creature, omissions) ||
      read_defensive_trait(heading, text, creature)) {
    return true;
  }
  if (!kMagical.take(text)) return kIncluded.occurs_in(text);
  creature.set("magic_weapons", true);
  if (!text.empty() && !kIncluded.occurs_in(text)) omissions.add_words(heading.name, text);
  return true;
}

std::vector<Move> read_triggered(const Move& heading, std::string_view text, Omissions& omissions) {
  static const Pattern kParry(R"(adds (\d{1,2}) to \w+ AC against (?:one|that|the|a) (melee )?attack)");
  static const Pattern kOnDeath(R"((?:when [\w' -]{1,50} dies,|[\w' -]{1,50} explodes when it dies))");
  static const Pattern kAura(R"(\b(?:any|each|a) [\w -]{1,40} that starts its turn (?:with)?in\b)");
  static const Pattern kOnlySometimes(R"(while underwater|can force)");
  Move move = heading;
  if (const Match parry = kParry.find(text)) {
    move.timing = Timing::parry;
    move.guard = whole_number(parry[1]);
    if (text.find("melee") != std::string_view::npos) move.when = When::melee;
    return {move};
  }
  // Other reactions have triggers that are not read, and would go off at the wrong time.
  if (heading.timing == Timing::when_hit) return {};
  if (const bool on_death = kOnDeath.at_start(text).found;
      on_death || (kAura.occurs_in(text) && !kOnlySometimes.occurs_in(text))) {
    move.timing = on_death ? Timing::on_death : Timing::free;
    return read_strike(text, move, omissions) ? std::vector{move} : std::vector<Move>{};
  }
  if (read_on_hit(text, move, omissions)) return {move};

  std::vector<Move> moves;
  std::vector<std::string_view> others;
  for (const std::string_view sentence : sentences_of(text)) {
    move = heading;
    if (read_contact(sentence, move, omissions)) {
      moves.push_back(move);
    } else {
      others.push_back(sentence);
    }
  }
  if (moves.empty()) return {};
  for (const std::string_view sentence : others) omissions.add_words(heading.name, sentence);
  return moves;
}

}  // namespace respite::importing
