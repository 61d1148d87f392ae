#include "sim/import/prose/endings.hpp"

#include <fmt/core.h>

#include "sim/import/words.hpp"
#include "sim/input/quantities.hpp"

namespace respite::importing {
namespace {

bool take_time(std::string_view& text, Duration& duration) {
  static const Pattern kTime(
      R"(,? ?for (?:the next |up to )?(<count>) (?:(round|turn)|(min)(?:ute)?|(hour|day|week))s?\b(?:, even after regaining hit points)?)");
  static const Pattern kTurn(
      R"(,? ?(?:or )?(?:until|till) (?:the (?:start|beginning|(end)) of )?<who> (?:next|following) turn( ends)?)");
  static const Pattern kShortRest(
      R"(,? ?until <target> (?:finishes|completes|takes) a short (?:or long )?rest)");
  if (const Match time = kTime.take(text); time.has(2)) {
    duration.rounds = whole_number(time[1]);
  } else if (time) {
    duration.minutes =
        input::parse_duration(fmt::format("{} {}{}", whole_number(time[1]), time[3], input::fold(time[4])));
  } else if (const Match turn = kTurn.take(text); turn.has(1) || turn.has(2)) {
    // The target's next turn comes before the end of the user's.
    duration.rounds = 1;
  } else if (turn) {
    duration.endings |= Ending::source_turn;
  } else if (kShortRest.take(text)) {
    duration.minutes = input::parse_duration("1 h");
  } else {
    return false;
  }
  return true;
}

bool take_ending(std::string_view& text, Duration& duration) {
  static const Pattern kEscape(R"(,? ?\(?(?:escape:? DC:? ?(\d{1,2})|DC ?(\d{1,2}) to escape)\b\)?)"
                               R"((?: from (?:one|all|both) (?:of )?(?:its )?(?:\w+ )?\w+s\b)?)");
  static const std::vector<std::pair<Ending, Pattern>> kEndings{
      {Ending::save,
       Pattern(R"([,;]? ?\(?save ends(?: at (?:the )?end of (?:each of )?(?:its )?turns?)?\)?)")},
      {Ending::damage, Pattern(R"(,? ?(?:or )?until <target> takes (?:any )?damage)")},
      {Ending::source_falls, Pattern(R"(,? ?(?:or )?until (?!<target>)<who> dies)")},
      {Ending::long_rest, Pattern(R"(,? ?(?:or )?until <target> (?:finish|complet)es a long rest)")},
      {Ending::cure,
       Pattern(R"(,? ?(?:or )?until (?:<target> is )?(?:cured\b|<who> restoration(?: spell)?))")}};
  if (const Match escape = kEscape.take(text)) {
    duration.endings |= Ending::escape;
    duration.escape_dc = whole_number(escape[escape.has(1) ? 1 : 2]);
    return true;
  }
  for (const auto& [ending, words] : kEndings) {
    if (!words.take(text)) continue;
    duration.endings |= ending;
    return true;
  }
  return false;
}

bool read_repeated_save(Passage& passage, std::string_view sentence, Effect& effect) {
  static const Pattern kRepeats(
      R"((?:(?:<target>|\b(?:the|an?) <who>) )?(?:can |may |must )?(?:repeat(?:s|ing)?|re-?(?:attempts?|rolls?)|(?:makes?|attempts?) (?:another|a new)))"
      R"((?: the| this| that| its)?(?: DC ?(\d{1,2}))?(?: (<ability>))? sav(?:ing throw|e)\b)");
  static const Pattern kEachTurn(
      R"(\b(?:at|on) (?:the (?:end|(start|beginning)) of )?(?:each (?:of )?)?(?:<who> )?turns?\b(?: if it is still \w+)?)");
  static const Pattern kHurt(R"((?:each time|whenever|when|if) <target> takes (?:any )?damage)");
  static const Pattern kEnds(
      R"((?:ending|and ends) the (?:<condition> )?\w+(?: early)?(?: on (?:itself|themselves))? (?:on|with) a success(?:ful (?:save|one))?)");
  const Match repeats = kRepeats.find(sentence);
  if (!repeats || !effect.save) return false;
  const Match turn = kEachTurn.find(sentence);
  const bool when_hurt = passage.find(kHurt, sentence).found;
  if (!turn && !when_hurt) return false;
  if (turn) effect.duration.endings |= Ending::save;
  if (when_hurt) effect.duration.endings |= Ending::save_on_damage;
  // It is played as the first save again, at the end of the turn. Words that say otherwise are left to be
  // named.
  if (!turn.has(1)) passage.use(turn[0]);
  if ((!repeats.has(1) || whole_number(repeats[1]) == effect.save->dc) &&
      (!repeats.has(2) || ability_named(repeats[2]) == effect.save->ability)) {
    passage.use(repeats[0]);
  }
  passage.find(kEnds, sentence);
  return true;
}

bool read_escape(Passage& passage, std::string_view sentence, Effect& effect) {
  static const Pattern kCheck(
      R"(\bDC ?(\d{1,2}) (?:strength|dexterity)(?: \(\w+\))?(?: or \w+(?: \(\w+\))?)? check)");
  static const Pattern kAction(R"(\baction\b)");
  static const Pattern kUsual(R"(\b(?:restrained|grappled?|ends|within 5<feet>))");
  if (!effect.conditions.has_any({Condition::restrained, Condition::grappled}) ||
      effect.duration.endings.has(Ending::escape) || !kAction.occurs_in(sentence)) {
    return false;
  }
  const Match check = passage.find(kCheck, sentence);
  if (!check) return false;
  effect.duration.endings |= Ending::escape;
  effect.duration.escape_dc = whole_number(check[1]);
  passage.excuse(sentence, kUsual);
  return true;
}

bool read_lasting(Passage& passage, std::string_view sentence, Effect& effect) {
  static const Pattern kLasts(R"((?:this|the|these) (?:effects?|poison|condition|paralysis) lasts?(?= ))");
  static const Pattern kMinute(R"(after 1 minute, <target> succeeds automatically)");
  static const Pattern kWakes(
      R"((?:<target> (wakes|awakens)(?: up)?|(?:this|the) effect ends(?: (?:for|on) <target>)?)(?: early)? if <target> takes (?:any )?damage)");
  std::string_view rest = sentence;
  if (kLasts.take(rest) && !has_end(effect.duration) && take_duration(rest, effect.duration)) {
    passage.use_up_to(sentence, rest);
    return true;
  }
  if (passage.find(kMinute, sentence)) {
    effect.duration.minutes = 1;
    return true;
  }
  // What wakes may be a sleep that was not understood, on top of a poison that was.
  const Match wakes = kWakes.at_start(sentence);
  if (!wakes || (wakes.has(1) && !effect.conditions.has_any({Condition::unconscious, Condition::asleep})))
    return false;
  passage.use(wakes[0]);
  effect.duration.endings |= Ending::damage;
  return true;
}

}  // namespace

bool has_end(const Duration& duration) {
  return duration.rounds > 0 || duration.minutes > 0 || !duration.endings.empty();
}

bool take_duration(std::string_view& text, Duration& duration) {
  bool any = false;
  while (take_time(text, duration) || take_ending(text, duration)) any = true;
  return any;
}

bool read_endings(Passage& passage, std::string_view sentence, Effect& effect) {
  return effect.lingers() &&
         (read_repeated_save(passage, sentence, effect) || read_escape(passage, sentence, effect) ||
          read_lasting(passage, sentence, effect));
}

bool hints_at_an_ending(std::string_view unread) {
  static const Pattern kSave(R"(\bsav(?:e|ing)|\broll\b)");
  static const Pattern kAgain(
      R"(\b(?:repeat|again\b|(?:another|new) (?:\w+ ){0,3}(?:sav|roll)|(?:each|every|end of)[\w ']{0,30} (?:turn|round)))");
  static const Pattern kLater(R"(\b(?:hours?|days?|rest|dawn)\b)");
  static const Pattern kFirstSave(R"(\bDC ?\d+ <ability> sav(?:e|ing throw) or\b)");
  const std::string words = kFirstSave.replace(unread, "");
  return kSave.occurs_in(words) && kAgain.occurs_in(words) && !kLater.occurs_in(words);
}

}  // namespace respite::importing
