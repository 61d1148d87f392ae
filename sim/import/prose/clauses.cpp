#include "sim/import/prose/clauses.hpp"

#include <algorithm>
#include <utility>

#include "sim/import/pattern.hpp"
#include "sim/import/prose/phrases.hpp"
#include "sim/import/words.hpp"
#include "sim/input/formula.hpp"

namespace respite::importing {
namespace {

bool does_something(const Effect& effect) {
  return effect.lingers() || !effect.damage.empty() || effect.exhaustion > 0 ||
         !effect.ability_drain.empty() || effect.ailment || !effect.healing.empty() ||
         !(effect.knacks - Knack::once).empty();
}

// Words after a clause that make it hold only sometimes, or at some other time.
bool is_hedged(std::string_view rest) {
  static const Pattern kHedge(
      R"( (?:\(|only )?(?:if|when|whenever|while|unless|for (?:each|every)|per|every|each|at the (?:start|end)|instead|after|against|to)\b)");
  return kHedge.at_start(rest).found;
}

class ClauseReader {
 public:
  explicit ClauseReader(Strike& strike) : strike_(strike) {}

  void read(std::string_view sentence) {
    std::string_view rest = sentence;
    read_label(rest);
    if (rest.empty() || (outcome_ != Outcome::lost && read_stock_sentence(rest))) return;
    if (outcome_ == Outcome::second_failure && read_worsening(rest)) return;
    if (outcome_ == Outcome::failure && read_opening(rest)) {
      read_body(rest);
      return;
    }
    // A save that is made only in some circumstance takes all that follows with it.
    static const Pattern kBringsASave(R"(saving throw|\bsave\b|following effect)");
    if (outcome_ == Outcome::failure && kBringsASave.occurs_in(sentence) && !effect_.save)
      outcome_ = Outcome::lost;
    in_doubt_ = true;
    unread_.emplace_back(sentence);
  }

  std::vector<std::string> finish() && {
    start_effect({});
    return std::move(unread_);
  }

 private:
  // The result of a roll that the words are about. A hit counts as the target's failure.
  enum class Outcome : std::uint8_t { failure, second_failure, success, other, lost };

  void start_effect(const Susceptible& target) {
    if (does_something(effect_)) strike_.effects.push_back(std::move(effect_));
    effect_ = Effect{.susceptible = target};
  }

  void read_label(std::string_view& text) {
    static const Pattern kOther(R"((?:failure or success|failure by \d+ or more|hit or miss|miss)\b:? ?)");
    static const Pattern kSecond(R"(second failure\b:? ?)");
    static const Pattern kFailure(
        R"((?:first failure:?|failure ?:|on a fail(?:ed sav(?:e|ing throw)|ure),?) ?)");
    static const Pattern kSuccess(
        R"((?:success ?:|on a success(?:ful (?:sav(?:e|ing throw)|one))?,?|if the saving throw is successful,) ?)");
    if (outcome_ == Outcome::lost) return;
    if (kOther.take(text)) {
      outcome_ = Outcome::other;
    } else if (kSecond.take(text)) {
      outcome_ = Outcome::second_failure;
    } else if (kSuccess.take(text)) {
      outcome_ = Outcome::success;
    } else if (kFailure.take(text)) {
      // A second "on a failure" is about a repeated save.
      const Outcome later =
          effect_.duration.endings.has(Ending::save) ? Outcome::second_failure : Outcome::other;
      outcome_ = effect_.save && !does_something(effect_) ? Outcome::failure : later;
    } else {
      return;
    }
    in_doubt_ = false;
  }

  // Sentences that only qualify what has been read already.
  bool read_stock_sentence(std::string_view text) {
    static const Pattern kHalf(
        R"((?:[\w' ]{1,30} takes? )?(?:only )?half (?:as much |the )?(?:\w+ (?:and \w+ )?)?damage(?: only)?(?:,? (?:and|but) (?:(?:isn't|is not|doesn't|suffers no) .*|(.*)))?\.?$)");
    static const Pattern kRepeats(
        R"((?:at the end of each of [\w' ]{1,20} turns, [\w' -]{1,40} (?:repeats?|can make another) [\w ]{1,20}|)"
        R"([\w' -]{1,50} repeats? (?:the|this) sav(?:ing throw|e) at the end of (?:each of [\w' ]{1,20} turns|its next turn(?: if it is still \w+)?)))"
        R"((?:,? ending the [\w ]{1,50} on a success(?:ful save)?)?\.?$)");
    static const Pattern kImmune(
        R"((?:if a [\w' ]{1,20}saving throw is successful[\w ]{0,40}, )?[\w' ]{1,30} is immune to .{1,80} for (?:the next )?24 hours ?\.?$)");
    static const Pattern kMinute(R"(after 1 minute, it succeeds automatically)");
    static const Pattern kDrainEnds(
        R"((?:otherwise, )?(?:(?:this|the) reduction lasts until [\w ]{1,20} finishes a (?:short or )?long rest|)"
        R"([\w ]{1,20} dies if [\w' ]{1,60} to 0)\.?$)");
    static const Pattern kDrainStays(R"((?:this|the) reduction lasts until removed by)");
    static const Pattern kFatal(
        R"((?:an? \w+ reduced to 0 hit points by this \w+ dies|(?:a|the) \w+ dies if (?:it is )?reduced to 0 hit points by this \w+)\.?$)");
    static const Pattern kWakes(
        R"([\w ]{1,20}(?:effect ends|wakes up)[\w ]{0,20} if [\w ]{1,20} takes (?:any )?damage)");
    static const Pattern kBreaksFree(
        R"((?=.{0,120}\baction\b).{0,120}\bDC (\d{1,2}) strength(?: \(athletics\))? check)");
    if (const Match half = kHalf.at_start(text); half && effect_.save && outcome_ == Outcome::success) {
      effect_.save->half = true;
      if (half.has(1)) unread_.emplace_back(half[1]);
    } else if (effect_.save && kRepeats.at_start(text)) {
      effect_.duration.endings |= Ending::save;
    } else if (effect_.save && kImmune.at_start(text)) {
      effect_.knacks |= Knack::once;
    } else if (effect_.knacks.has(Knack::drains_max) && kDrainStays.at_start(text)) {
      effect_.knacks = (effect_.knacks - Knack::drains_max) | Knack::scars_max;
    } else if (kFatal.at_start(text)) {
      start_effect({});
      effect_.knacks = Knack::kills_at_zero;
    } else if (kMinute.at_start(text)) {
      effect_.duration.minutes = 1;
    } else if (effect_.lingers() && kWakes.at_start(text)) {
      effect_.duration.endings |= Ending::damage;
    } else if (const Match check = kBreaksFree.at_start(text);
               check && effect_.conditions.has(Condition::restrained)) {
      effect_.duration.endings |= Ending::escape;
      effect_.duration.escape_dc = whole_number(check[1]);
    } else {
      return (effect_.knacks.has(Knack::drains_max) || !effect_.ability_drain.empty()) &&
             kDrainEnds.at_start(text);
    }
    return true;
  }

  bool read_worsening(std::string_view text) {
    static const Pattern kWorse(with_words(
        R"((?:the target|the creature|it) (?:has the|is|becomes) (<condition>)(?: condition)?(?:,? instead of the \w+ condition)?)"));
    const Match worse = kWorse.take(text);
    if (!worse || !effect_.lingers()) return false;
    effect_.worsens_to = conditions_in(worse[1]);
    effect_.duration = Duration{.endings = Ending::save};
    take_duration(text, effect_.duration);
    if (text.size() > 1) unread_.emplace_back(input::trim(text));
    return true;
  }

  // What comes before a sentence's main clause. False if the sentence cannot be taken as it stands.
  bool read_opening(std::string_view& text) {
    static const Pattern kAside("(?:in addition|additionally|also),? ");
    static const Pattern kIf("if ");
    static const Pattern kMeanwhile(with_words(
        R"((?:until (?:this|the) (grapple|poison) ends, |while (?:it is |the target is )?(<condition>)(?: (?:in )?this way)?, |(?:an?|the) (<condition>) (?=creature|target)))"));
    static const Pattern kAtZero(
        R"(if [\w ]{1,40} to 0 hit points[\w ]{0,30}, the target (?:is|becomes) stable)");
    static const Pattern kCircumstance(
        "(?:when|whenever|while|until|unless|otherwise|instead|each time|every|after|as|at|for|once|on)\\b");
    static const Pattern kOwnSave(R"((?:the (?:target|creature) must|\w+ saving throw:))");
    kAside.take(text);
    if (kAtZero.take(text)) {
      read_stable_at_zero(text);
      return true;
    }
    if (kIf.take(text)) {
      const std::optional<Susceptible> target = take_target(text);
      return target && narrow_to(*target);
    }
    if (const Match during = kMeanwhile.take(text)) {
      const Conditions state =
          during.has(1) ? (input::same_name(during[1], "grapple") ? Condition::grappled : Condition::poisoned)
                        : conditions_in(during[0]);
      return effect_.conditions.has_any(state);
    }
    // After words that were not understood, there is no telling whom or when a plain sentence is about.
    return !kCircumstance.at_start(text) && (!in_doubt_ || kOwnSave.at_start(text));
  }

  void read_stable_at_zero(std::string_view& text) {
    static const Pattern kTime(" for ");
    start_effect({});
    effect_.knacks |= Knack::stable_at_zero;
    effect_.conditions = conditions_in(text);
    if (const Match time = kTime.find(text)) {
      text.remove_prefix(time.before.size());
      take_duration(text, effect_.duration);
    }
    text = {};
  }

  // False if a save has had its effect already: one save cannot serve two kinds of target.
  bool narrow_to(const Susceptible& target) {
    if (effect_.save && does_something(effect_)) return false;
    in_doubt_ = false;
    if (effect_.save) {
      effect_.susceptible = target;
    } else {
      start_effect(target);
    }
    return true;
  }

  void read_body(std::string_view text) {
    static const Pattern kJoint(R"((?:[ ,;.+-]|(?:and|plus|then|also)\b)*)");
    static const Pattern kSubject(
        R"((?:(?:the|that|each|a) )?(?:target|creature)s?(?:'s|:)? (?:also )?|(?:it|its|they) (?:also )?)");
    static const Pattern kNextClause(R"(,? and |; )");
    static const Pattern kTangled(
        R"(\b(?:if|when|whenever|while|unless|until|or|instead|can|may|at the|saving throw)\b)");

    for (kJoint.take(text); !text.empty(); kJoint.take(text)) {
      std::string_view rest = text;
      kSubject.take(rest);
      if (read_clause(rest)) {
        text = rest;
        continue;
      }
      const Match next = kNextClause.find(text);
      const bool separable = next && !kTangled.occurs_in(next.before);
      unread_.emplace_back(separable ? next.before : text);
      text = separable ? next.after : std::string_view{};
    }
  }

  bool read_clause(std::string_view& text) {
    for (const auto reader :
         {&ClauseReader::read_save, &ClauseReader::read_damage, &ClauseReader::read_conditions,
          &ClauseReader::read_drain, &ClauseReader::read_other}) {
      if (std::string_view rest = text; (this->*reader)(rest)) {
        text = rest;
        return true;
      }
    }
    return false;
  }

  bool read_save(std::string_view& text) {
    static const Pattern kAnnounced(R"((?:is subjected to|must make) the following (?:effect|saving throw))");
    static const Pattern kThen(R"((?: against (?:(?! or )[\w ]){1,40})?(?:,? or (?:else )?)?)");
    static const Pattern kHalf(
        R"((?:on a fail(?:ed sav(?:e|ing throw)|ure)\b|(?:or |\()?(?:takes? )?(half)(?: as much| that| the)?(?: damage)? on a success(?:ful (?:one|sav(?:e|ing throw)))?\)?|for (half)(?: damage)?))");
    if (kAnnounced.take(text)) return true;
    if (const Match half = effect_.save ? kHalf.take(text) : Match{}) {
      effect_.save->half = effect_.save->half || half.has(1) || half.has(2);
      return true;
    }
    const std::optional<Save> save = take_save(text);
    if (!save) return false;
    if (does_something(effect_) || effect_.save) start_effect(effect_.susceptible);
    effect_.save = save;
    in_doubt_ = false;
    kThen.take(text);
    return true;
  }

  bool read_damage(std::string_view& text) {
    static const Pattern kVerb(R"((?:(?:takes?|taking|suffers?) )?(?:an (?:extra|additional) )?)");
    static const Pattern kOngoing(
        R"( at the (?:start|beginning|end) of each of (?:its|their|the [\w' -]{1,40}?) turns)");
    static const Pattern kOwnType(R"( of (?:the|a) type[\w' ]{0,60})");
    kVerb.take(text);
    const std::optional<Amount> amount = take_damage(text);
    if (!amount) return false;
    if (const Match type = kOwnType.take(text)) unread_.push_back("damage" + std::string(type[0]));
    const bool is_first = strike_.rolls_to_hit && strike_.damage.roll.empty() && !effect_.save;
    const bool ongoing = kOngoing.take(text).found;
    skip_other_damage(text);
    if ((is_hedged(text) && !is_first) || (ongoing && !effect_.save && !effect_.lingers())) return false;
    if (!amount->doubt.empty()) unread_.push_back(amount->doubt);

    const Susceptible& target = effect_.susceptible;
    const bool for_all = target.only.empty() && target.never.empty() &&
                         target.up_to_size == Size::gargantuan && target.up_to_hp == kMaxHitPoints;
    for (const Damage& part : amount->parts) {
      if (ongoing) {
        effect_.ongoing.push_back(part);
      } else if (effect_.save || !for_all) {
        effect_.damage.push_back(part);
      } else if (strike_.damage.roll.empty()) {
        strike_.damage = part;
      } else {
        strike_.extra_damage.push_back(part);
      }
    }
    return true;
  }

  // "..., or 7 (1d10 + 2) slashing damage if used with two hands". The first figure is the one that is used.
  void skip_other_damage(std::string_view& text) {
    static const Pattern kOr(
        R"((?: in melee| (?:if|when) (?:used|wielded) (?:with|in) one hand)?(?:(?:, ?| ?-+ ?| )or |, (?=\d)))");
    static const Pattern kCircumstance(R"((?:(?! plus )[^,.-]|-(?=hand)){0,120})");
    static const Pattern kOfNoAccount(R"(two[ -]hand|at range|swarm)");
    for (std::string_view rest = text; kOr.take(rest); rest = text) {
      const std::string_view other = rest;
      if (!take_damage(rest)) return;
      const Match circumstance = kCircumstance.take(rest);
      // Without one, this is a list of damage that is all dealt.
      if (!circumstance.has(0) && text.find("or") > text.size() - other.size()) return;
      if (!kOfNoAccount.occurs_in(circumstance[0]))
        unread_.push_back("or " + std::string(other.substr(0, other.size() - rest.size())));
      text = rest;
    }
  }

  bool read_conditions(std::string_view& text) {
    static const Pattern kConditions(with_words(
        R"((?:(?:is|are|be|becomes?|falls?|has the|have the|gains? the) )?(?:also |magically )?(?:knocked )?)"
        R"((<condition>(?:(?:,? and |, )(?:knocked )?<condition>){0,5})\b(?: conditions?)?(?: (?:by|of) (?:webbing|the \w+\b))?)"));
    static const Pattern kState(R"((?:can't|cannot) (?:(regain hit points)|take reactions))");
    static const Pattern kIf(" if ");
    static const Pattern kFreeHand(
        R"( if [\w' -]{1,50} (?:isn't already|doesn't (?:already )?have) [\w ]{1,50})");
    Conditions conditions = conditions_in(kConditions.take(text)[1]);
    if (const Match state = conditions.empty() ? kState.take(text) : Match{}) {
      conditions = state.has(1) ? Condition::unhealable : Condition::reeling;
    }
    // What a curse or disease does is in the words that follow, which are past reading.
    if (conditions.empty() || conditions.has_any({Condition::cursed, Condition::diseased})) return false;
    Duration duration = effect_.duration;
    take_duration(text, duration);
    const Match free_hand = kFreeHand.take(text);
    std::optional<Susceptible> target;
    std::string_view rest = text;
    if (kIf.take(rest) && !does_something(effect_)) target = take_target(rest);
    if (target) text = rest;
    if (is_hedged(text) || (conditions.has(Condition::unhealable) && !effect_.lingers() && !effect_.save &&
                            duration.rounds + duration.minutes == 0 && duration.endings.empty())) {
      return false;
    }
    if (free_hand) unread_.emplace_back(input::trim(free_hand[0]));
    if (target) effect_.susceptible = *target;
    effect_.conditions |= conditions;
    effect_.duration = duration;
    return true;
  }

  bool read_drain(std::string_view& text) {
    static const Pattern kMaximum(
        R"((?:have its )?hit point maximum (?:is reduced|reduced|decreases) by (?:an amount equal to )?the (?:amount of )?(?:necrotic )?damage(?: taken| dealt)?)");
    static const Pattern kFeeds(
        R"(the [\w' -]{1,40}? regains (?:a number of )?hit points equal to (?:that|this) amount)");
    static const Pattern kScore(with_words(
        R"((<ability>) score (?:is reduced|decreases) by (?:\d+ \((?=\d*d))?(<dice>|\d{1,2})\)?)"));
    if (kMaximum.take(text)) {
      effect_.knacks |= Knack::drains_max;
    } else if (effect_.knacks.has(Knack::drains_max) && kFeeds.take(text)) {
      effect_.knacks |= Knack::feeds;
    } else if (const Match score = kScore.take(text); score && !is_hedged(text)) {
      effect_.drained_ability = *ability_named(score[1]);
      effect_.ability_drain = input::parse_roll(score[2]);
    } else {
      return false;
    }
    return true;
  }

  bool read_other(std::string_view& text) {
    static const Pattern kExhaustion(
        with_words(R"((?:gains?|suffers?|takes?) (<count>) (?:levels? of exhaustion|exhaustion levels?))"));
    static const Pattern kFalls(R"((?:(dies?)|drops? to 0 hit points)(?=\.|$))");
    static const Pattern kRepeats(
        R"((?:can )?repeats? the sav(?:e|ing throw) at the end of (?:each of its turns|its next turn(?: if it is still \w+)?)(?:, ending the effect on itself on a success)?)");
    if (const Match levels = kExhaustion.take(text); levels && !is_hedged(text)) {
      effect_.exhaustion = whole_number(levels[1]);
    } else if (const Match falls = effect_.save && unread_.empty() ? kFalls.take(text) : Match{}) {
      effect_.knacks |= falls.has(1) ? Knack::kills : Knack::drops;
    } else if (const std::optional<std::uint8_t> ailment = take_ailment(text)) {
      effect_.ailment = ailment;
    } else if (effect_.save && kRepeats.take(text)) {
      effect_.duration.endings |= Ending::save;
    } else {
      return false;
    }
    return true;
  }

  Strike& strike_;
  Effect effect_;
  Outcome outcome_ = Outcome::failure;
  bool in_doubt_ = false;
  std::vector<std::string> unread_;
};

}  // namespace

std::vector<std::string_view> sentences_of(std::string_view text) {
  static const Pattern kBreak(
      R"((?<=[.!])(?<! ft\.)(?<! lb\.) |(?<=ft\.) (?=(?-i)[A-Z][a-z]* )|(?<!first)(?<!second)(?<! or) (?=(?:failure|success):))");
  return kBreak.split(text);
}

std::vector<std::string> read_clauses(std::string_view text, Strike& strike) {
  ClauseReader reader(strike);
  for (const std::string_view sentence : sentences_of(text)) reader.read(sentence);
  return std::move(reader).finish();
}

bool has_consequences(const Strike& strike) {
  return !strike.damage.roll.empty() || !strike.extra_damage.empty() || !strike.effects.empty();
}

}  // namespace respite::importing
