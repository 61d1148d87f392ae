#include "sim/import/prose/strikes.hpp"

#include <algorithm>

#include "sim/import/prose/clauses.hpp"
#include "sim/import/prose/phrases.hpp"
#include "sim/import/words.hpp"
#include "sim/input/formula.hpp"

namespace respite::importing {
namespace {

Match attack_in(std::string_view text) {
  static const Pattern kAttack(
      R"((?:\b(melee|ranged)( or (?:melee|ranged))?(?: (?:weapon|(spell)|magical|natural|\w+))? attack(?: roll)? ?[:.]? ?|\battack roll: ?))"
      R"(([-+] ?\d{1,2}|\d{1,2}(?= to hit))(?![\dd])(?: to hit)?|(?:\b(?:weapon )?attack: ?)?([-+] ?\d{1,2}) to hit(?! with))");
  return kAttack.find(text);
}

int bonus_of(const Match& attack) { return whole_number(attack[attack.has(4) ? 4 : 5]); }

// What the words before a roll say of its targets.
struct Targets {
  Susceptible susceptible;
  bool everyone = false;
};

Targets read_targets(Passage& passage, std::string_view words, Strike& strike) {
  static const Pattern kTargets(
      R"(\b(?:(each|every|all|any)|(?:up to |one or )?(<count>)) (?:(?:willing|living|hostile|adjacent|other|enemy|different|(?=<condition>)\w+) ){0,3})"
      R"((?:(<size>) or smaller )?(?:<condition> )?(?:non-?(<creature>) )?)"
      R"((?:(?:creature|target|foe|bolt)s?|enem(?:y|ies)|(?:(?<!\ba )(?<!\ban )|(?=\w+ creature))(<creature>)s?(?: creatures?)?(?= (?:with)?in| that| it| the| of| must|[.,]))\b)");
  static const Pattern kNeeds(
      R"(\b(?:(?:one|each|an?|smaller|adjacent) (?=<condition> (?:creature|target))|(?:(?:that|who) (?:is|are|has(?: the)?)|that's|(?<!no )(?:creature|target|humanoid)|is(?= (?:currently )?grappling))(?: currently)? ))"
      R"((?:<condition>|(grappling))(?:(?: by <who>)?(?:,? or |, )<condition>){0,4})");
  static const Pattern kSpared(
      R"(\b(?:isn't|is not|other than) (?:an? )?<creature>(?: or (?:an? )?<creature>)?\b)");
  Targets targets;
  if (!strike.rolls_to_hit) targets.susceptible.never = creature_types_in(passage.find(kSpared, words)[0]);
  for (const Match& found : kTargets.find_all(words)) {
    const Size size = named<Size>(found[3]).value_or(Size::gargantuan);
    // Only an effect can be kept from some targets, and so the damage of a hit cannot.
    if (strike.rolls_to_hit && (found.has(4) || found.has(5) || size < Size::medium)) continue;
    passage.use(found[0]);
    targets.everyone |= found.has(1);
    if (found.has(2)) strike.targets = std::max(strike.targets, std::min(whole_number(found[2]), kMaxFoes));
    targets.susceptible.up_to_size = std::min(targets.susceptible.up_to_size, size);
    targets.susceptible.never |= creature_types_in(found[4]);
    targets.susceptible.only |= creature_types_in(found[5]);
  }
  if (const Match needs = passage.find(kNeeds, words))
    strike.needs = conditions_in(needs[0]) | (needs.has(1) ? Condition::grappled : Conditions{});
  return targets;
}

void limit_effects(const Susceptible& limits, Strike& strike) {
  for (Effect& effect : strike.effects) {
    effect.susceptible.up_to_size = std::min(effect.susceptible.up_to_size, limits.up_to_size);
    effect.susceptible.never |= limits.never;
    if (effect.susceptible.only.empty()) effect.susceptible.only = limits.only;
  }
}

// Words before a roll are description, unless they hold rules of their own.
void excuse_description(Passage& passage, std::string_view words) {
  static const Pattern kUsual(
      R"(\d{1,4}<feet>[- ](?:wide|high|tall|thick)|if <target> can (?:see|hear)|\bone of\b)");
  passage.excuse(words, kUsual);
}

// True if the words give an area.
bool read_area(Passage& passage, std::string_view words, Move& move) {
  static const Pattern kShape(
      R"((\d{1,4})<feet>[- ]{0,2}(?:(?:long|radius)\b,? ?(?:(?:and |by )?\d{1,3}<feet>[- ](?:wide|high|tall),? )?)?)"
      R"((cone|line|cube|square|sphere|cylinder|circle|emanation)s?\b)");
  static const Pattern kLine(R"(\bline\b[\w ]{0,40}? (\d{1,4})<feet> long)");
  static const Pattern kRadius(
      R"((\d{1,4})<feet>[- ]radius|\b(?:each|all|any|every)\b(?! of which)[^.]{0,80}?\bwithin (\d{1,4})<feet>)");
  static const Pattern kElsewhere(R"(\bpoint\b|<feet> of (?:the|that) target)");
  if (const Match line = passage.find(kLine, words)) {
    aim_at_area(move, "line", whole_number(line[1]));
  } else if (const Match shape = passage.find(kShape, words)) {
    aim_at_area(move, input::fold(shape[2]), whole_number(shape[1]));
  } else if (const Match radius = kRadius.find(words)) {
    const std::string_view feet = radius[radius.has(1) ? 1 : 2];
    aim_at_area(move, kElsewhere.occurs_in(words) ? "sphere" : "emanation", whole_number(feet));
    passage.use(feet);
  } else {
    return false;
  }
  return true;
}

// The farthest of the distances in "each creature within 10 feet of a point within 90 feet".
std::optional<int> read_distance(Passage& passage, std::string_view words) {
  static const Pattern kWithin(
      R"(\b(?:within|no more than|range(?: of)?|(?:up|out) to(?= \d+<unit> (?:away|from))):? (?=[\d.,/]+<unit>)(<distance>))");
  std::optional<int> farthest;
  for (const Match& within : kWithin.find_all(words)) {
    passage.use(within[1]);
    farthest = std::max<std::optional<int>>(farthest, feet_in(within[1]));
  }
  return farthest;
}

Susceptible read_aim_in(Passage& passage, std::initializer_list<std::string_view> parts, Move& move) {
  static const Pattern kClose(R"(\btouch|\bspace\b)");
  static const Pattern kMany(
      R"(\b(?:cone|line|cube|sphere|cylinder|radius|area|creatures|enemies|everyone|those)\b)");
  static const Pattern kPoint(R"(\bpoint\b)");
  Targets targets;
  bool has_area = false;
  bool is_close = false;
  bool at_a_point = false;
  std::optional<int> distance;
  move.strike.reach = Reach::ranged;
  for (const std::string_view words : parts) {
    if (const Targets more = read_targets(passage, words, move.strike); words.data() == parts.begin()->data())
      targets = more;
    targets.everyone |= kMany.occurs_in(words);
    has_area = has_area || (move.strike.targets == 1 && read_area(passage, words, move));
    is_close |= kClose.occurs_in(words);
    at_a_point |= kPoint.occurs_in(words);
    distance = std::max(distance, read_distance(passage, words));
    excuse_description(passage, words);
  }
  if (distance) {
    // A cone or line reaches as far as it is long.
    if (move.area.empty() || move.range) set_distance(move, Reach::ranged, *distance);
  } else if (has_area && at_a_point) {
    move.range.reset();
  } else if (is_close && !has_area) {
    move.strike.reach = Reach::melee;
  }
  if (targets.everyone && !has_area && move.strike.targets == 1)
    passage.remark("its area (it strikes one target)");
  return targets.susceptible;
}

// In 2024 a charge is a sentence of the attack, and in 2014 a trait.
std::optional<Move> read_charge(Passage& passage, std::string_view text, const Move& attack) {
  static const Pattern kIf("if ");
  static const Pattern kMoved(
      R"((?: and )?<who> moved (?:at least )?\d+\+?<feet> straight towards? <target> immediately before the hit, )");
  for (const std::string_view sentence : sentences_of(text)) {
    std::string_view rest = sentence;
    if (!kIf.take(rest)) continue;
    const std::optional<Susceptible> target = take_target(rest);
    Move charge = as_a_charge({.name = attack.name + " charge"});
    Passage tried = passage;
    if (!kMoved.take(rest) || !read_clauses(tried, {rest}, charge.strike)) continue;
    if (target && !charge.strike.damage.roll.empty() && target->up_to_size < Size::medium) continue;
    limit_effects(target.value_or(Susceptible{}), charge.strike);
    passage = std::move(tried);
    passage.use_up_to(sentence, rest);
    return charge;
  }
  return std::nullopt;
}

std::vector<Move> read_hit(Passage& passage, std::string_view text, const Move& attack,
                           const Susceptible& limits) {
  std::vector<Move> moves(attack.thrown ? 2 : 1, attack);
  if (attack.thrown) {
    moves.front().strike.reach = Reach::melee;
    moves.back().strike.reach = Reach::ranged;
    Passage again = passage;
    read_clauses(again, {text}, moves.back().strike);
  }
  if (!read_clauses(passage, {text}, moves.front().strike)) return {};
  for (Move& move : moves) limit_effects(limits, move.strike);
  if (const std::optional<Move> charge = read_charge(passage, text, attack)) moves.push_back(*charge);
  return moves;
}

// "reach 5 ft. or range 20/60 ft.". Nobody shoots at long range.
void read_reach(Passage& passage, std::string_view words, Move& move) {
  static const Pattern kDistance(
      R"(\b(?:(ranged?)|(reach))(?: of|:)? ?\(?(<distance>(?! ?(?:[/\d]|squares?|yards?|miles?)))?|(?=[\d.,/]+<unit>)(<distance>))");
  for (const Match& found : kDistance.find_all(words)) {
    const std::string_view distance = found[found.has(3) ? 3 : 4];
    const bool is_range =
        found.has(1) || distance.find('/') != std::string_view::npos || move.strike.reach == Reach::ranged;
    if (distance.empty() && found.has(1)) passage.remark("its range is not understood");
    if (distance.empty()) continue;
    if (!found.has(2) || !move.range)
      set_distance(move, is_range ? Reach::ranged : Reach::melee, feet_in(distance));
    passage.use(found[0]);
  }
}

std::vector<Move> read_attack(Passage& passage, const Match& attack, Move move) {
  static const Pattern kUpToHit(R"((.{0,300}?)(\bhit ?: ?))");
  static const Pattern kUpToDice(R"((.{0,60}?\b(?:target|creature)s?)[,.]? (?=\d+ \(\d*d))");
  static const Pattern kUpToDamage(
      R"(((?: ?\([^()]{0,120}\)(?=,))?[, ]*(?:(?:or )?(?:reach |range )?(?=[\d/]+<unit>)<distance>[, ]*){0,2}(?:one [\w ]{1,20})?)[.,:; ]*(hit )?)");
  static const Pattern kRange(R"(\branged?\b)");
  static const Pattern kReach(R"(\breach\b)");
  static const Pattern kMagical(R"(\bmagic(?:al)? attack)");
  static const Pattern kNoDescription(R"(\b(?:advantage|targets|creatures)\b)");
  std::string_view text = attack.after;
  Match middle = kUpToHit.take(text);
  if (!middle) middle = kUpToDice.take(text);
  if (!middle) middle = kUpToDamage.take(text);

  Strike& strike = move.strike;
  strike.rolls_to_hit = true;
  strike.to_hit = bonus_of(attack);
  strike.weapon = !attack.has(3);
  const bool ranged = attack.has(1) ? input::same_name(attack[1], "ranged")
                                    : kRange.occurs_in(middle[1]) && !kReach.occurs_in(middle[1]);
  strike.reach = ranged ? Reach::ranged : Reach::melee;
  strike.magical = kMagical.occurs_in(attack[0]);
  move.thrown = attack.has(2);
  read_reach(passage, middle[1], move);
  const Targets targets = read_targets(passage, middle[1], strike);
  if (targets.everyone) passage.remark("its area (it strikes one target)");
  passage.use(attack[0]);
  passage.use(middle[2]);
  excuse_description(passage, attack.before);
  if (!kNoDescription.occurs_in(passage.unread_in(middle[1]))) excuse_description(passage, middle[1]);
  return read_hit(passage, text, move, targets.susceptible);
}

bool read_save(Passage& passage, Move& move) {
  static const Pattern kNewWording(
      R"((<ability> saving throw ?: ?DC ?\d{1,2})\b(.{0,600}?)(?=(?:first )?failure\b))");
  static const Pattern kOldWording(
      R"(\b(?:(?:must |has to )(?:then |each |immediately )?(?:succeed|make|pass)|makes?|succeeds?)(?: on| at)? an? (?:successful )?)"
      R"((?:DC ?\d{1,2} <ability> sav|<ability> sav(?:ing throw|e) \(DC)|^DC ?\d{1,2} <ability> sav)");
  // Damage ahead of the save: "Each creature takes 7 (2d6) fire damage and must succeed on ...".
  static const Pattern kDamageFirst(R"(\btakes? \d[^.]{1,80} damage,? and $)");
  // A move for rare occasions would be far too strong if it were always at hand.
  static const Pattern kRareTarget(
      R"(\b0 hit points|while underwater|\b(?:object|corpse)s? (?:within|in)\b(?<!or object within)(?<!or object in)(?<!and object in))");
  static const Pattern kAnySave(R"(DC ?\d+ \w+ sav|throw ?: ?DC)");
  static const Pattern kMagic(R"((?<!non-)(?<!non )\bmagic(?:al|ally)?\b)");
  // After the save, magic is more often the cure than the cause.
  static const Pattern kMagicLater(R"(\bagainst this magic\b|\bmagically (?:<condition>|begins?|turn))");
  const std::string_view text = passage.text();
  const Match fresh = kNewWording.find(text);
  const Match old = fresh ? Match{} : kOldWording.find(text);
  const Match damage = kDamageFirst.find(old.before);
  const std::string_view lead = fresh ? fresh.before : damage ? damage.before : old.before;
  // Three saves or more are stages or a table of results.
  if ((!fresh && !old) || kAnySave.find_all(text).size() > 2) return false;
  if (kRareTarget.occurs_in(lead) || kRareTarget.occurs_in(fresh[2])) return false;

  move.strike.magical = kMagic.occurs_in(lead) || kMagicLater.occurs_in(text);
  const Susceptible limits =
      fresh ? read_aim_in(passage, {fresh[2], lead}, move) : read_aim_in(passage, {lead}, move);
  if (!read_clauses(passage, {fresh[1], fresh ? fresh.after : text.substr(lead.size())}, move.strike))
    return false;
  limit_effects(limits, move.strike);
  return true;
}

bool read_healing(Passage& passage, Move& move) {
  static const Pattern kHealing(
      R"((?:the <who> touches (?:a|another) <who>\. the (target)|the <who>) (?:magically )?regains \d+ \((<dice>)\) hit points)");
  std::string_view text = passage.text();
  const Match healing = passage.take(kHealing, text);
  if (!healing) return false;
  move.strike.aim = healing.has(1) ? Aim::ally : Aim::self;
  move.strike.effects.emplace_back().healing = input::parse_roll(healing[2]);
  return true;
}

}  // namespace

std::optional<int> attack_bonus_in(std::string_view text) {
  const Match attack = attack_in(text);
  return attack ? std::optional(bonus_of(attack)) : std::nullopt;
}

std::vector<Move> read_strike(Passage& passage, const Move& heading) {
  static const Pattern kSave(R"(DC ?\d+ \w+ sav|sav(?:e|ing throw) ?[:(] ?DC ?\d)");
  if (const Match attack = attack_in(passage.text())) return read_attack(passage, attack, heading);
  Move move = heading;
  if (kSave.occurs_in(passage.text()) ? read_save(passage, move) : read_healing(passage, move)) return {move};
  return {};
}

std::vector<Move> read_riders(Passage& passage, const Move& given) {
  std::vector<Move> moves =
      given.strike.rolls_to_hit ? read_hit(passage, passage.text(), given, {}) : std::vector{given};
  if (!bears_on_a_fight(passage.text())) excuse_description(passage, passage.text());
  return moves;
}

void read_aim(Passage& passage, std::string_view words, Move& move) {
  const Susceptible limits = read_aim_in(passage, {words}, move);
  if (!limits.only.empty() || !limits.never.empty()) passage.remark("whom it spares");
}

Move as_a_charge(Move move) {
  move.timing = Timing::on_hit;
  move.when = {When::first_round, When::once_a_turn, When::melee};
  return move;
}

}  // namespace respite::importing
