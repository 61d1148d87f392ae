#include "sim/import/prose/traits.hpp"

#include <algorithm>

#include "sim/import/prose/clauses.hpp"
#include "sim/import/prose/strikes.hpp"
#include "sim/import/stat_block.hpp"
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

// A trait of the rules, with those of its words that bear on a fight. Any others are an author's own.
struct NamedTrait {
  std::string_view key;
  bool has_uses;
  Pattern usual;
};

bool read_named_trait(Passage& passage, const Move& heading, Node& creature) {
  const auto words = [](const std::string& own) { return Pattern(R"(\b(?:<hedge>|)" + own + R"()\b)"); };
  static const std::vector<NamedTrait> kTraits{
      {"pack_tactics", false, words("attacks?|one of|5<feet>|5|incapacitated")},
      {"reckless", false, words("attacks?|turn|until")},
      {"blood_frenzy", false, words("attacks?|all (?:of )?its hit points")},
      {"ambusher", false, words("attacks?|round|surprised?")},
      {"assassinate", false, words("attacks?|turn|hit|surprised")},
      {"swarm", false, words("(?:regain|temporary) hit points|tiny or")},
      {"evasion", false,
       words(
           "dexterity sav(?:e|ing throw)|the sav(?:e|ing throw)|(?:half|no) damage|subjected|incapacitated")},
      {"uncanny_dodge", false, words("attack|hits?|damage|reaction")},
      {"magic_resistance", false, words("sav(?:es|ing throws) against (?:all )?(?:spells|magic)")},
      {"undead_fortitude", false,
       words("damage(?! is (?!radiant))|[01] hit points?|(?:constitution|successful) sav(?:e|ing "
             "throw)|DC(?: of)? 5|critical hit")},
      {"legendary_resistance", true, words("sav(?:e|ing throw)")},
      {"indomitable", true, words("sav(?:e|ing throw)")},
      {"relentless_endurance", true, words("[01] hit points?|killed|damage")},
      {"action_surge", true, words("(?:one |an )?additional action|turn")}};
  const auto trait = std::ranges::find_if(
      kTraits, [&heading](const NamedTrait& known) { return input::same_name(known.key, heading.name); });
  if (trait == kTraits.end() || trait->has_uses == heading.uses.empty()) return false;
  set_trait(creature, trait->key, trait->has_uses ? Node(heading.uses) : Node(true));
  passage.excuse(passage.text(), trait->usual);
  return true;
}

bool read_regeneration(Passage& passage, Node& creature) {
  static const Pattern kRegains(
      R"(<who> regains (\d{1,4}) hit points at the (?:start|beginning) of (?:each of )?\w+ turns?(?: if \w+ has at least 1 hit point)?)");
  static const Pattern kStopped(
      R"(if <who> takes (<type>(?: damage)?(?:(?:,? or |,? and |, )<type>(?: damage)?){0,6})([^.]{0,120}?))"
      R"((, this trait doesn't function (?:at the start of|on) <who> next turn))");
  static const Pattern kFromZero(
      R"(<who> (?:dies|is destroyed) only if \w+ starts \w+ turn with 0 hit points and <hedge> regenerate)");
  std::string_view text = passage.text();
  const Match regains = passage.take(kRegains, text);
  if (!regains) return false;
  set_trait(creature, "regeneration", whole_number(regains[1]));
  if (const Match stopped = kStopped.find(text)) {
    set_text(creature, "stops_regeneration", names_in(damage_types_in(stopped[1])));
    passage.use(stopped[0].substr(0, stopped[0].size() - stopped[2].size() - stopped[3].size()));
    passage.use(stopped[3]);
  }
  if (passage.find(kFromZero, text)) set_trait(creature, "regenerates_from_zero", true);
  return true;
}

// One sentence of a trait that is known by its wording.
bool read_defence(Passage& passage, std::string_view text, Node& creature) {
  static const Pattern kAbsorbs(
      R"(whenever <who> is subjected to (<type>) damage, it (?:takes no damage and )?(?:instead )?regains a number of hit points equal to the \w+ damage dealt)");
  static const Pattern kSpellProof(
      R"(<who> can't be affected or detected by spells of (?:level )?(\d)(?:\w\w level)? or lower(?: unless \w+ wishes to be)?)");
  static const Pattern kResists(
      R"(<who> has advantage on sav(?:es|ing throws) against (?:all )?(?:other )?spells(?: and (?:other )?magic(?:al)? effects)?(?=\.?$))");
  static const Pattern kSteady(
      R"(<who> has advantage on sav(?:es|ing throws) against being (<condition>(?:(?:,? or |,? and |, )(?:knocked )?<condition>){0,8}))"
      R"((, and magic can't put <who> to sleep)?(?=\.?$))");
  static const Pattern kMagical(R"(<who> attacks are magical)");
  static const Pattern kIncluded(R"(.*\((?:already )?included (?:in|below)[^()]{0,40}\)\.?$)");
  if (const Match absorbs = passage.take(kAbsorbs, text)) {
    add_names(creature, "absorbs", input::fold(absorbs[1]));
  } else if (const Match level = passage.take(kSpellProof, text)) {
    set_trait(creature, "spell_immunity", whole_number(level[1]));
  } else if (passage.take(kResists, text)) {
    set_trait(creature, "magic_resistance", true);
  } else if (const Match steady = passage.take(kSteady, text)) {
    add_names(creature, "advantage_against", names_in(conditions_in(steady[1])));
    if (steady.has(2)) add_names(creature, "condition_immunities", "asleep");
  } else if (passage.take(kMagical, text)) {
    creature.set("magic_weapons", true);
    passage.take(kIncluded, text);
  } else {
    return passage.take(kIncluded, text).found;
  }
  return true;
}

bool read_relentless(Passage& passage, const Move& heading, Node& creature) {
  static const Pattern kBlow(
      R"(if <who> takes (\d{1,3}) damage or less that would reduce it to 0 hit points(?:, it is reduced to 1 hit point instead)?)");
  const Match blow = passage.find(kBlow, passage.text());
  if (blow)
    set_trait(creature, "relentless",
              Node::table({{"amount", whole_number(blow[1])}, {"uses", heading.uses}}));
  return blow.found;
}

bool read_heads(Passage& passage, Node& creature) {
  static const Pattern kSevered(
      R"(whenever <who> takes (\d{1,3}) (?:or more damage|damage or more) [io]n a single turn, one of its heads dies)");
  static const Pattern kUsual(
      R"(\b(?:has <count> heads|if all its heads|dies?|turns?|when it has at least one|grows two heads|unless|fire damage|last|regains [12]0 hit points)\b)");
  const Match severed = passage.find(kSevered, passage.text());
  if (!severed) return false;
  set_trait(creature, "many_heads", whole_number(severed[1]));
  passage.excuse(passage.text(), kUsual);
  return true;
}

// Extra damage or a rider that joins an attack.
std::optional<Move> read_on_hit(Passage& passage, Move move) {
  static const Pattern kCharge(
      R"(if <who> moves at least \d+<feet> straight towards? <who> (?:then )?hits <who>(?: attack)? on the same turn, )");
  static const Pattern kSurprise(
      R"(if <who> surprises a creature and hits it with an attack during the first round of combat, (?=(.{1,100} damage)( from the attack)))");
  static const Pattern kExtra(
      R"(deals? an extra (?=(\d[^.]{1,40}? damage)( (?:to a creature it hits|when it hits).{1,300}\ban ally\b)))");
  static const Pattern kOfSneaking(
      R"(\b(?:<hedge>|once per turn|hits?|attack|disadvantage|5<feet>|5|incapacitated)\b)");
  std::string_view text = passage.text();
  move.timing = Timing::on_hit;
  if (passage.take(kCharge, text)) {
    move = as_a_charge(move);
  } else if (const Match surprise = passage.take(kSurprise, text)) {
    move.when = When::target_surprised;
    passage.use(surprise[2]);
    text = surprise[1];
  } else if (const Match extra = passage.find(kExtra, text)) {
    const bool sneaks = extra.after.find("advantage") != std::string_view::npos;
    move.when = {When::once_a_turn, When::weapon, sneaks ? When::sneaking : When::flanking};
    if (!read_clauses(passage, {extra[1]}, move.strike)) return std::nullopt;
    passage.excuse(text, kOfSneaking);
    return move;
  } else {
    return std::nullopt;
  }
  return read_clauses(passage, {text}, move.strike) ? std::optional(move) : std::nullopt;
}

// One sentence of a burning aura or a spiny hide.
bool read_contact(Passage& passage, std::string_view sentence, Move& move) {
  static const Pattern kTouched(
      R"((?:a|any) creature that (?:touches <who> or )?hits <who> with a melee (?:weapon )?attack(?: while within (?:5|10)<feet>(?: of <who>)?)? (?=takes \d))");
  static const Pattern kAura(
      R"((at the (?:start|end) of each of <who> turns), (each creature[^,]{1,120}?) (?=takes \d))");
  if (passage.take(kTouched, sentence)) {
    move.timing = Timing::when_touched;
  } else if (const Match aura = kAura.take(sentence)) {
    passage.use(aura[1]);
    read_aim(passage, aura[2], move);
  } else {
    return false;
  }
  return read_clauses(passage, {sentence}, move.strike);
}

std::vector<Move> read_contacts(Passage& passage, const Move& heading) {
  std::vector<Move> moves;
  for (const std::string_view sentence : sentences_of(passage.text())) {
    Move move = heading;
    if (Passage tried = passage; read_contact(tried, sentence, move)) {
      passage = std::move(tried);
      moves.push_back(move);
    }
  }
  return moves;
}

// An aura meets one creature at a time, as that creature's turn starts.
std::vector<Move> as_auras(std::vector<Move> moves) {
  for (Move& move : moves) {
    move.timing = Timing::aura;
    if (move.strike.aim == Aim::engaged) move.strike.reach = Reach::melee;
    move.strike.aim = Aim::foe;
    move.area.clear();
    for (Effect& effect : move.strike.effects) {
      EnumSet<Ending>& endings = effect.duration.endings;
      if (endings.has(Ending::source_turn)) endings = (endings - Ending::source_turn) | Ending::target_turn;
    }
  }
  return moves;
}

std::optional<Move> read_parry(Passage& passage, Move move) {
  static const Pattern kParry(
      R"(\badds \+?(\d{1,2}) to \w+ AC against (?:one|that|the|an?) (?:melee )?(?:weapon )?attack(?: roll)?(?: that would hit (?:it|him|her|them)\b|, possibly causing it to miss)?)");
  static const Pattern kUsual(
      R"(trigger: <who> is hit by an? (?:melee )?attack(?: roll)?(?: while holding)?|to do so)");
  static const Pattern kMelee("melee (?:weapon )?attack");
  const Match parry = passage.find(kParry, passage.text());
  if (!parry) return std::nullopt;
  move.timing = Timing::parry;
  move.guard = whole_number(parry[1]);
  if (kMelee.occurs_in(passage.text())) move.when = When::melee;
  passage.excuse(passage.text(), kUsual);
  return move;
}

// Whether all of the passage is `deed`, done as a bonus action. If so it is used.
bool is_bonus_deed(Passage& passage, const Move& heading, const Pattern& deed) {
  static const Pattern kBonus(R"(,? ?\b(?:as a bonus action|use a bonus action to)\b,?)");
  static const Pattern kAlways(R"(,? ?\bon each of its turns,?|\.$)");
  if (!heading.uses.empty() ||
      (heading.timing != Timing::bonus_action && !kBonus.occurs_in(passage.text())) ||
      !deed.at_start(input::trim(kAlways.replace(kBonus.replace(passage.text(), ""), ""))))
    return false;
  passage.use(passage.text());
  return true;
}

}  // namespace

bool read_rush(Passage& passage, const Move& heading, Node& creature) {
  static const Pattern kRush(
      R"(<who> (?:can move|moves) up to (?:its|his|her) speed (?:straight )?towards? an? (?:hostile creature|enemy)(?: that)? \w+ can see$)");
  if (!is_bonus_deed(passage, heading, kRush)) return false;
  const std::int64_t speed = creature.has("speed") ? creature["speed"].integer() : kUsualSpeed;
  creature.set("speed", std::min<std::int64_t>(2 * speed, kMaxFeet));
  return true;
}

std::optional<Move> read_hiding(Passage& passage, const Move& heading) {
  static const Pattern kHides("<who> takes? the (?:dash, )?(?:disengage,? or )?hide action$");
  static const Pattern kDash(R"(\bdash\b)");
  constexpr int kHalfOfTheTime = 50;
  if (!is_bonus_deed(passage, heading, kHides)) return std::nullopt;
  if (kDash.occurs_in(passage.text())) passage.remark("its Dash");
  Move move{.name = heading.name, .timing = Timing::bonus_action, .when = When::unengaged};
  move.strike.aim = Aim::self;
  Effect& hidden = move.strike.effects.emplace_back();
  hidden.chance = kHalfOfTheTime;
  hidden.conditions = Condition::emboldened;
  hidden.duration.endings = Ending::attacks;
  return move;
}

bool read_standing_trait(Passage& passage, const Move& heading, Node& creature) {
  if (read_named_trait(passage, heading, creature)) return true;
  if (!heading.uses.empty()) return read_relentless(passage, heading, creature);
  if (read_regeneration(passage, creature) || read_heads(passage, creature)) return true;
  bool any = false;
  for (const std::string_view sentence : sentences_of(passage.text()))
    any |= read_defence(passage, sentence, creature);
  return any;
}

std::vector<Move> read_triggered(Passage& passage, const Move& heading) {
  static const Pattern kOnDeath(R"((?:when <who> dies,|<who> explodes when it dies))");
  static const Pattern kAura(R"(\bthat starts its turn (?=(?:with)?in\b))");
  static const Pattern kOnlySometimes(R"(while underwater|can force)");
  std::string_view text = passage.text();
  Move move = heading;
  if (const std::optional<Move> parry = read_parry(passage, heading)) return {*parry};
  // Other reactions have triggers that are not read, and would go off at the wrong time.
  if (heading.timing == Timing::when_hit) return {};
  if (passage.take(kOnDeath, text)) move.timing = Timing::on_death;
  if (move.timing == Timing::on_death) return read_strike(passage, move);
  if (!kOnlySometimes.occurs_in(text) && passage.find(kAura, text))
    return as_auras(read_strike(passage, move));
  if (Passage tried = passage; const std::optional<Move> rider = read_on_hit(tried, heading)) {
    passage = std::move(tried);
    return {*rider};
  }
  return read_contacts(passage, heading);
}

}  // namespace respite::importing
