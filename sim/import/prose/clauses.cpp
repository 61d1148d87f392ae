#include "sim/import/prose/clauses.hpp"

#include <algorithm>

#include "sim/import/move.hpp"
#include "sim/import/prose/effects.hpp"
#include "sim/import/prose/endings.hpp"
#include "sim/import/prose/phrases.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

// Words after a clause that make it hold only sometimes, or at some other time.
bool starts_with_hedge(std::string_view rest) {
  static const Pattern kHedge(
      R"( (?:\(|only )?(?:if|when|whenever|while|unless(?! <who> incapacitated)|for (?:each|every)|per|every|each|at the (?:start|end)|instead|after|against|to)\b)");
  return kHedge.at_start(rest).found;
}

std::string_view up_to(std::string_view whole, std::string_view rest) {
  return whole.substr(0, whole.size() - rest.size());
}

class ClauseReader {
 public:
  ClauseReader(Passage& passage, Strike& strike)
      : passage_(passage), strike_(strike), given_(strike), effects_(passage, strike) {}

  void read(std::string_view sentence) {
    static const Pattern kBringsASave(R"(saving throw|\bsave\b|following effect)");
    if (outcome_ == Outcome::lost || input::trim(passage_.unread_in(sentence)).empty()) return;
    std::string_view rest = sentence;
    read_label(rest);
    const std::string_view label = up_to(sentence, rest);
    bool understood = rest.empty() || read_stock_sentence(rest) || read_worsening(rest);
    if (!understood && outcome_ == Outcome::failure && read_opening(rest)) {
      effects_.promise(up_to(sentence, rest));
      read_body(rest);
      understood = true;
    }
    if (outcome_ != Outcome::other) understood |= read_endings(passage_, sentence, effect());
    if (hints_at_an_ending(passage_.unread_in(sentence))) effects_.doubt_the_end();
    if (understood) return passage_.use(label);
    // A save that is made only in some circumstance takes all that follows with it.
    if (outcome_ == Outcome::failure && kBringsASave.occurs_in(sentence) && !effect().save)
      outcome_ = Outcome::lost;
    in_doubt_ = true;
  }

  void finish() { effects_.start(); }

 private:
  // The result of a roll that the words are about. A hit counts as the target's failure.
  enum class Outcome : std::uint8_t { failure, second_failure, success, other, lost };

  Effect& effect() { return effects_.effect(); }

  void read_label(std::string_view& text) {
    static const Pattern kOther(R"((?:failure or success|failure by \d+ or more|hit or miss|miss)\b:? ?)");
    static const Pattern kSecond(R"(second failure\b:? ?)");
    static const Pattern kFailure(
        R"((?:first failure:?|failure ?:|on a fail(?:ed sav(?:e|ing throw)|ure)?\b,?|)"
        R"((?:if (?:<target>|the sav(?:e|ing throw))|(?:<target>|those) (?:that|who)) fails?(?: (?:the|this|its) sav(?:e|ing throw))?+(?! by)\b,?) ?)");
    static const Pattern kSuccess(
        R"((?:success ?:|on a success(?:ful (?:sav(?:e|ing throw)|one))?,?|if the sav(?:e|ing throw) is successful,|)"
        R"((?:if <target>|(?:<target>|those) (?:that|who)) succeeds?(?: on (?:the|this|its) sav(?:e|ing throw))?,?) ?)");
    if (kOther.take(text)) {
      outcome_ = Outcome::other;
    } else if (kSecond.take(text)) {
      outcome_ = Outcome::second_failure;
    } else if (kSuccess.take(text)) {
      outcome_ = Outcome::success;
    } else if (kFailure.take(text)) {
      // A second "on a failure" is about a repeated save.
      const Outcome later =
          effect().duration.endings.has(Ending::save) ? Outcome::second_failure : Outcome::other;
      outcome_ = effect().save && !effects_.does_something() ? Outcome::failure : later;
    } else {
      return;
    }
    in_doubt_ = false;
  }

  // Sentences that only qualify what has been read already.
  bool read_stock_sentence(std::string_view text) {
    static const Pattern kHalf(
        R"((?:<target> )?(?:only )?(?:takes? )?(?:only )?half (?:as much |the )?(?:<type> (?:and <type> )?)?damage(?: only)?)");
    static const Pattern kSpared(
        R"((?:,? and |,? but )?(?:<target> )?(?:(?:is|are|does|do)(?:n't| not)|suffers? no)\b)"
        R"((?:(?!\b(?:but|until|unless|if)\b|\band (?:is|takes|has)\b)[a-z ,'-])*+|(?:the|this) (?:effect|condition) ends(?: on <target>)?)");
    static const Pattern kImmune(
        R"(\b(?:is|are|becomes) (?:then )?immune to <who> for (?:the next )?(?:\d+|one) (?:minute|hour|day)s?)");
    static const Pattern kOfImmunity(R"(\b(?:if|when|saving throw|saves?|ends)\b)");
    static const Pattern kFatal(
        R"((?:an? \w+ reduced to 0 hit points by this \w+ dies|<target> dies if (?:it is )?reduced to 0 hit points by this \w+)(?=\.?$))");
    const bool saved = effect().save && outcome_ == Outcome::success;
    if (effect().save && passage_.find(kImmune, text)) {
      effect().knacks |= Knack::once;
      passage_.excuse(text, kOfImmunity);
    } else if (saved && passage_.take(kHalf, text)) {
      effect().save->half = true;
      passage_.take(kSpared, text);
    } else if (passage_.take(kFatal, text)) {
      effects_.start();
      effect().knacks = Knack::kills_at_zero;
    } else {
      return (saved && passage_.take(kSpared, text)) || read_end_of_drain(text);
    }
    return true;
  }

  bool read_end_of_drain(std::string_view text) {
    static const Pattern kRest(
        R"((?:otherwise, )?(?:this|the) reduction lasts until <target> (?:finish|complet)es a (short or )?long rest)");
    static const Pattern kDeath(
        R"(<target> dies if (?:this|the) (?:effect|attack)? ?reduces (?:its hit point maximum|<who>) to 0|)"
        R"(<target> dies if its (?:hit point maximum|<ability>(?: score)?) is reduced to 0)");
    static const Pattern kStays(
        R"((?:this|the) reduction lasts until removed by <who> restoration(?: spell)?)");
    const bool of_maximum = effect().knacks.has(Knack::drains_max);
    if (!of_maximum && effect().ability_drain.empty()) return false;
    if (of_maximum && passage_.take(kStays, text)) {
      effect().knacks = (effect().knacks - Knack::drains_max) | Knack::scars_max;
      return true;
    }
    // A maximum comes back with a long rest, and a score with any.
    if (const Match rest = kRest.at_start(text); rest.has(1) == of_maximum)
      return passage_.take(kDeath, text).found;
    return passage_.take(kRest, text) || passage_.take(kDeath, text);
  }

  bool read_worsening(std::string_view text) {
    static const Pattern kWorse(
        R"(<target> (?:has the|is|becomes) (<condition>)(?: condition)?(?:,? instead of the \w+ condition)?)");
    if (outcome_ != Outcome::second_failure || !effect().lingers()) return false;
    const Match worse = passage_.take(kWorse, text);
    if (!worse) return false;
    Duration duration;
    std::string_view rest = text;
    take_duration(rest, duration);
    effect().worsens_to = conditions_in(worse[1]);
    effect().duration = {.endings = Ending::save, .minutes = duration.minutes};
    // With no time given it stays until cured, which is safe to assume only of stone.
    if (duration.minutes > 0 || duration.endings == Ending::cure) {
      passage_.use_up_to(text, rest);
    } else if (effect().worsens_to != Condition::petrified) {
      passage_.remark("what a second failure does, whose end is not understood");
      effect().worsens_to = {};
    }
    return true;
  }

  // What comes before a sentence's main clause. False if the sentence cannot be taken as it stands.
  bool read_opening(std::string_view& text) {
    static const Pattern kAside("(?:in addition|additionally|also),? ");
    static const Pattern kIf("if ");
    static const Pattern kMeanwhile(
        R"((?:until (?:this|the) (grapple|poison) ends,? |while (?:<target> (?:is|has the) )?(<condition>)(?: condition)?(?: (?:in )?this way)?, |(?:an?|the) (<condition>) (?=creature|target)))");
    static const Pattern kAtZero(
        R"(if (?:(?:the|this) (?:poison(?: damage)?|damage) reduces <target> to 0 hit points|<target> is reduced to 0 hit points by this \w+), )"
        R"(<target> (?:is|becomes) stable(?: but)?)");
    static const Pattern kCircumstance(
        "(?:<hedge>|until|each time|every|after|as|at|for|once|on|the (?:first|next) time)\\b");
    static const Pattern kOwnSave(R"((?:the (?:target|creature) must|\w+ saving throw:))");
    static const Pattern kElf(R"(\belf\b)");
    tied_ = false;
    opening_duration_ = {};
    kAside.take(text);
    if (kAtZero.take(text)) {
      effects_.start();
      effect().knacks |= Knack::stable_at_zero;
      return true;
    }
    if (kIf.take(text)) {
      const std::string_view words = text;
      const std::optional<Susceptible> target = take_target(text);
      if (kElf.occurs_in(up_to(words, text))) passage_.remark("the exception for elves");
      return target && text.starts_with(',') && !text.starts_with(", or ") && narrow_to(*target);
    }
    if (const Match during = kMeanwhile.take(text)) {
      const Conditions state =
          during.has(1) ? (input::same_name(during[1], "grapple") ? Condition::grappled : Condition::poisoned)
                        : conditions_in(during[0]);
      return tied_ = effect().conditions.has_any(state);
    }
    take_duration(text, opening_duration_);
    // After words that were not understood, there is no telling whom or when a plain sentence is about.
    return !kCircumstance.at_start(text) && (!in_doubt_ || kOwnSave.at_start(text));
  }

  // False if a save has had its effect already: one save cannot serve two kinds of target.
  bool narrow_to(const Susceptible& target) {
    if (effect().save && effects_.does_something()) return false;
    in_doubt_ = false;
    if (effect().save) {
      effect().susceptible = target;
    } else {
      effects_.start(target);
    }
    return true;
  }

  void read_body(std::string_view text) {
    static const Pattern kJoint(R"((?:[ ,;.+-]|\((?=DC)|(?:and|plus|then|also)\b)*)");
    static const Pattern kSubject(R"((?:<target>(?:'s|:)?|its) (?:also )?)");
    // After words that were passed over, "and frightened" may only go on with them.
    static const Pattern kFreshStart(
        R"((?:is|are|be|becomes?|falls?|ha(?:s|ve)|takes?|gains?|suffers?|must|knocked|can't|cannot|for|until)\b|\()");
    static const Pattern kOwnSubject(
        R"((?:the(?! <who> regains)|each|any|an?(?! extra| additional| DC| successful)) )");
    bool about_another = false;
    bool passed_over = false;
    while (!text.empty()) {
      std::string_view rest = text;
      kJoint.take(rest);
      const Match subject = kSubject.take(rest);
      // "A prone target" is the target only if it has just been made so.
      const bool about_target =
          subject && (effects_.conditions() | strike_.needs).has_all(conditions_in(subject[0]));
      about_another = !about_target && (about_another || subject || kOwnSubject.at_start(rest));
      const bool readable = !about_another && (!passed_over || about_target || text.starts_with("plus ") ||
                                               kFreshStart.at_start(rest));
      passed_over = !readable || !read_clause(text, rest);
      text = passed_over ? after_clause(rest) : rest;
    }
    effects_.settle(opening_duration_, tied_);
  }

  // Where reading goes on after a clause that is not understood: at a duration in it, or at the next clause.
  [[nodiscard]] std::string_view after_clause(std::string_view text) const {
    static const Pattern kStop(R"((,? and |; | (?=plus \d))| (?=for |until |\())");
    static const Pattern kTangled(R"(\b(?:<hedge>|until|or|can|may|at the|saving throw)\b)");
    for (std::string_view rest = text; const Match stop = kStop.find(rest); rest = stop.after) {
      if (kTangled.occurs_in(stop.before)) break;
      std::string_view words = stop.after;
      Duration duration;
      if (stop.has(1) || (effects_.awaits_duration() && take_duration(words, duration))) return stop.after;
    }
    return {};
  }

  // `clause` is `text` with the joint and subject before it.
  bool read_clause(std::string_view clause, std::string_view& text) {
    for (const auto reader :
         {&ClauseReader::read_duration, &ClauseReader::read_save, &ClauseReader::read_damage,
          &ClauseReader::read_other_damage, &ClauseReader::read_conditions, &ClauseReader::read_drain,
          &ClauseReader::read_other}) {
      if (std::string_view rest = text; (this->*reader)(clause, rest)) {
        text = rest;
        return true;
      }
    }
    return false;
  }

  bool read_duration(std::string_view clause, std::string_view& text) {
    static const Pattern kTied(
        R"((?:until (?:this|the) grapple ends|while (<condition>)(?: in this way)?|in this way|for the same duration))");
    Duration duration;
    if (!effects_.awaits_duration()) return false;
    const Match tie = kTied.take(text);
    if (tie ? !effect().conditions.has_all(conditions_in(tie[1])) : !take_duration(text, duration))
      return false;
    effects_.add_lingering(up_to(clause, text), {});
    effects_.settle(duration, tied_ || tie.found);
    return true;
  }

  bool read_save(std::string_view clause, std::string_view& text) {
    static const Pattern kAnnounced(R"((?:is subjected to|must make) the following (?:effect|saving throw))");
    static const Pattern kThen(
        R"((?: against (?:disease|poison|being (?:magically )?<condition>|<who>)(?=,| or |\.))?(?:,? or (?:else )?)?)");
    static const Pattern kHalf(
        R"((?:on a fail(?:ed sav(?:e|ing throw)|ure)\b|(?:or |\()?(?:takes? )?(half)(?: as much| that| the)?(?: damage)?)"
        R"( on a (?:success(?:ful (?:one|sav(?:e|ing throw)))?|save)\)?|for (half)(?: damage)?))");
    if (const Match half = effect().save ? kHalf.take(text) : Match{}) {
      effect().save->half = effect().save->half || half.has(1) || half.has(2);
    } else if (const std::optional<Save> save = take_save(text)) {
      if (effects_.does_something() || effect().save) effects_.start(effect().susceptible);
      effect().save = save;
      in_doubt_ = false;
      kThen.take(text);
    } else if (!kAnnounced.take(text)) {
      return false;
    }
    effects_.promise(up_to(clause, text));
    return true;
  }

  bool read_damage(std::string_view clause, std::string_view& text) {
    static const Pattern kVerb(R"((?:(?:takes?|taking|suffers?) )?(?:an (?:extra|additional) )?)");
    static const Pattern kOngoing(
        R"( at the (?:start|beginning|(end)) of (?:each of )?(?:(its|their|his or her|<target>'s) turns?\b|<who>(?<!next)(?<!following) turns?\b))");
    static const Pattern kSaysDamage("plus|tak|damage|<type>");
    kVerb.take(text);
    const std::optional<Amount> amount = take_damage(text);
    if (!amount) return false;
    const bool is_first = strike_.rolls_to_hit && strike_.damage.roll.empty() && !effect().save;
    const Match ongoing = kOngoing.take(text);
    const Tick tick = !ongoing.has(2)  ? Tick::source_turn
                      : ongoing.has(1) ? Tick::turn_end
                                       : Tick::turn_start;
    if (starts_with_hedge(text) && (!is_first || ongoing)) return false;
    if (!is_first && !kSaysDamage.occurs_in(up_to(clause, text))) return false;
    if (!amount->doubt.empty()) passage_.remark(amount->doubt);
    strike_.magical |= amount->magical;
    if (ongoing) return effects_.add_ongoing(up_to(clause, text), amount->parts, tick);
    const Susceptible& target = effect().susceptible;
    const bool for_all = target.only.empty() && target.never.empty() &&
                         target.up_to_size == Size::gargantuan && target.up_to_hp == kMaxHitPoints;
    for (const Damage& part : amount->parts) {
      if (effect().save || !for_all) {
        effect().damage.push_back(part);
      } else if (part != given_.damage && std::ranges::count(given_.extra_damage, part) == 0) {
        add_damage(strike_, part);
      }
    }
    passage_.use_up_to(clause, text);
    return true;
  }

  // "..., or 7 (1d10 + 2) slashing damage if used with two hands". The first figure is used, unless the
  // second is for a throw.
  bool read_other_damage(std::string_view clause, std::string_view& text) {
    static const Pattern kOr(R"((?:in melee |(?:if|when) (?:used|wielded) (?:with|in) one hand,? )?or )");
    static const Pattern kCircumstance(R"((?:(?! plus | and | or \d)[^,.-]|-(?=hand)){0,120})");
    static const Pattern kKnown(
        R"((?: (?:if|when) (?:used|wielded))?(?: (?:with|in))? two[ -]hand(?:s|ed)(?: (?:to make a|in) melee(?: attack)?)?$|)"
        R"(( at range)$| if the swarm (?:is bloodied|has half (?:of )?its hit points))");
    static const Pattern kPlus(" plus ");
    Strike other;
    std::string_view rest = text;
    if (!kOr.take(rest)) return false;
    for (bool more = true; more; more = kPlus.take(rest).found) {
      const std::optional<Amount> amount = take_damage(rest);
      if (!amount) break;
      for (const Damage& part : amount->parts) add_damage(other, part);
      text = rest;
    }
    if (other.damage.roll.empty()) return false;
    const Match known = kKnown.at_start(kCircumstance.take(text)[0]);
    if (known) passage_.use_up_to(clause, text);
    if (known.has(1) && strike_.reach == Reach::ranged) {
      strike_.damage = other.damage;
      strike_.extra_damage = other.extra_damage;
    }
    return true;
  }

  bool read_conditions(std::string_view clause, std::string_view& text) {
    static const Pattern kIf(" if ");
    static const Pattern kFreeHand(R"( if <who> (?:isn't already|doesn't (?:already )?have) [\w ]{1,50})");
    static const Pattern kWhile(" while <condition>");
    const Conditions conditions = take_conditions(text);
    // What a curse or disease does is in the words that follow. An "it" that is invisible is the user.
    if (conditions.empty() ||
        conditions.has_any({Condition::cursed, Condition::diseased, Condition::invisible}))
      return false;
    Duration duration;
    const bool timed = take_duration(text, duration);
    std::string_view rest = text;
    if (const auto target = kIf.take(rest) && !effects_.does_something() ? take_target(rest) : std::nullopt) {
      effect().susceptible = *target;
      text = rest;
    } else if (starts_with_hedge(text) && !kFreeHand.at_start(text) &&
               !(effect().lingers() && kWhile.at_start(text))) {
      return false;
    }
    effects_.add_lingering(up_to(clause, text), conditions);
    if (timed) effects_.settle(duration, tied_);
    kFreeHand.take(text);
    return true;
  }

  bool read_drain(std::string_view clause, std::string_view& text) {
    static const Pattern kMaximum(
        R"((?:have its )?hit point maximum (?:is reduced|reduced|decreases) by (?:an amount equal to )?the (?:amount of )?(?:necrotic )?damage(?: taken| dealt)?)");
    static const Pattern kFeeds(
        R"(the <who> regains (?:a number of )?hit points equal to (?:that|this) amount)");
    static const Pattern kScore(
        R"((<ability>) score (?:is reduced|decreases) by (?:\d+ \((?=\d*d))?(<dice>|\d{1,2})\)?)");
    if (kMaximum.take(text)) {
      effect().knacks |= Knack::drains_max;
    } else if (effect().knacks.has(Knack::drains_max) && kFeeds.take(text)) {
      effect().knacks |= Knack::feeds;
    } else if (const Match score = kScore.take(text); score && !starts_with_hedge(text)) {
      effect().drained_ability = *ability_named(score[1]);
      effect().ability_drain = rolls_in(score[2]).front();
    } else {
      return false;
    }
    passage_.use_up_to(clause, text);
    return true;
  }

  bool read_other(std::string_view clause, std::string_view& text) {
    static const Pattern kExhaustion(
        R"((?:gains?|suffers?|takes?) (<count>) (?:levels? of exhaustion|exhaustion levels?))");
    static const Pattern kFalls(R"((?:(dies?)|drops? to 0 hit points)(?=\.|$))");
    if (const Match levels = kExhaustion.take(text)) {
      if (starts_with_hedge(text)) return false;
      effect().exhaustion = whole_number(levels[1]);
    } else if (const Match falls =
                   effect().save && !effects_.does_something() ? kFalls.take(text) : Match{}) {
      effect().knacks |= falls.has(1) ? Knack::kills : Knack::drops;
    } else if (const std::optional<std::uint8_t> ailment = take_ailment(text)) {
      effect().ailment = ailment;
    } else {
      return false;
    }
    passage_.use_up_to(clause, text);
    return true;
  }

  Passage& passage_;
  Strike& strike_;
  const Strike given_;  // As data, which the words may say again.
  EffectBuilder effects_;
  Outcome outcome_ = Outcome::failure;
  bool in_doubt_ = false;
  // Of the sentence in hand: "While poisoned, ...", "Until the end of its next turn, ...".
  bool tied_ = false;
  Duration opening_duration_;
};

}  // namespace

bool read_clauses(Passage& passage, std::initializer_list<std::string_view> parts, Strike& strike) {
  ClauseReader reader(passage, strike);
  for (const std::string_view part : parts) {
    for (const std::string_view sentence : sentences_of(part)) reader.read(sentence);
  }
  reader.finish();
  return !strike.damage.roll.empty() || !strike.effects.empty();
}

}  // namespace respite::importing
