#include "sim/import/prose/phrases.hpp"

#include <cmath>

#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formula.hpp"
#include "sim/input/quantities.hpp"

namespace respite::importing {

std::optional<Amount> take_damage(std::string_view& text) {
  static const Pattern kDamage(with_words(
      R"((?:(\d{1,7}) ?)?(?:\( ?(<dice>|\d{1,7}) ?\))?(?:(?<![\d)])(<dice>))? ?(?:points? of )?(?:(?:non)?magical )?)"
      R"((?:(<type>)((?:,? or <type>|, <type>){0,6})(?: damage\b|(?= plus| and| on a|[.,]|$))|damage\b))"));
  std::string_view rest = text;
  const Match words = kDamage.take(rest);
  const std::string_view dice = words.has(2) ? words[2] : words[3];
  if (dice.empty() && !words.has(1)) return std::nullopt;

  Amount amount;
  float mean = 0;
  for (const Roll roll : input::parse_rolls(dice.empty() ? words[1] : dice)) {
    amount.parts.push_back({roll, named<DamageType>(words[4]).value_or(DamageType::untyped)});
    mean += roll.mean();
  }
  if (words.has(1) && std::abs(static_cast<float>(whole_number(words[1])) - mean) > 1) {
    amount.doubt = std::string(words[0]) + " (the dice are used)";
  } else if (words.has(5)) {
    amount.doubt = std::string(words[0]) + " (the first type is used)";
  }
  text = rest;
  return amount;
}

std::optional<Save> take_save(std::string_view& text) {
  static const Pattern kDcFirst(with_words(
      R"((?:(?:must |has to )?(?:then |also |each |immediately )?(?:succeeds?|makes?|pass|attempts?)(?: on| at)? )?(?:an? )?(?:successful )?)"
      R"(DC ?(\d{1,2}) (<ability>) sav(?:ing throws?|e)\b)"));
  static const Pattern kAbilityFirst(with_words(
      R"((?:(?:must )?(?:succeed on|makes?) an? )?(<ability>) sav(?:ing throw|e) ?(?:: ?DC ?(\d{1,2})\b|\(DC ?(\d{1,2})\)))"));
  if (const Match save = kDcFirst.take(text)) return Save{*ability_named(save[2]), whole_number(save[1])};
  const Match save = kAbilityFirst.take(text);
  if (!save) return std::nullopt;
  return Save{*ability_named(save[1]), whole_number(save.has(2) ? save[2] : save[3])};
}

void take_duration(std::string_view& text, Duration& duration) {
  static const Pattern kTime(
      with_words(R"(,? for (?:the next |up to )?(<count>) (round|minute|hour|day)s?\b)"));
  static const Pattern kTurn(
      R"(,? until the (start|beginning|end) of (its|their|the [\w' -]{1,40}?) next turn)");
  static const Pattern kEscape(
      R"( ?\(escape DC ?(\d{1,2})\)(?: from (?:one|all|both) (?:of )?(?:its )?(?:\w+ )?\w+s\b)?)");
  static const Pattern kDamage(R"(,? (?:or )?until (?:it|the target) takes (?:any )?damage)");
  static const Pattern kSameAsBefore(
      R"( (?:until (?:this|the) grapple ends|while grappled(?: in this way)?|in this way))");
  while (true) {
    if (const Match time = kTime.take(text)) {
      const int count = whole_number(time[1]);
      if (input::same_name(time[2], "round")) {
        duration.rounds = count;
      } else {
        duration.minutes = input::parse_duration(std::to_string(count) + ' ' + input::fold(time[2]));
      }
    } else if (const Match turn = kTurn.take(text)) {
      // The target's next turn comes before the end of the user's.
      if (input::same_name(turn[1], "end")) {
        duration.rounds = 1;
      } else {
        duration.endings |= Ending::source_turn;
      }
    } else if (const Match escape = kEscape.take(text)) {
      duration.endings |= Ending::escape;
      duration.escape_dc = whole_number(escape[1]);
    } else if (kDamage.take(text)) {
      duration.endings |= Ending::damage;
    } else if (!kSameAsBefore.take(text)) {
      return;
    }
  }
}

std::optional<std::uint8_t> take_ailment(std::string_view& text) {
  static const Pattern kCaught(
      R"((?:(?:is|be|becomes?) (?:cursed|infected|afflicted) with|contracts?) ([a-z' -]{1,40})(?=[.,(]|$))");
  const Match caught = kCaught.at_start(text);
  const std::optional<std::size_t> position =
      caught ? input::find_name(caught[1], input::builtin_names("ailments")) : std::nullopt;
  if (!position) return std::nullopt;
  text = caught.after;
  return static_cast<std::uint8_t>(*position);
}

std::optional<Susceptible> take_target(std::string_view& text) {
  static const Pattern kTarget(with_words(
      R"((?:the target|the creature|it) (?:is|(?=has \d))(?: an?)?(?: (<size>) or smaller)?(?: living)?(?: non-(<creature>))?)"
      R"((?: (<creature>(?: or (?:an? )?<creature>)?))?(?: creature)?)"
      R"((?: (?:other than|that isn't|that is not) ((?:(?:,? or |, )?(?:an? )?(?:<creature>|elf)){1,4}))?)"
      R"((?: ?(?:that )?(?:has|with) (\d{1,6}) hit points or fewer)?(?=[,.]|$))"));
  const Match words = kTarget.take(text);
  if (!words) return std::nullopt;
  Susceptible target;
  target.up_to_size = named<Size>(words[1]).value_or(Size::gargantuan);
  target.only = creature_types_in(words[3]);
  target.never = creature_types_in(words[2]) | creature_types_in(words[4]);
  if (words.has(5)) target.up_to_hp = whole_number(words[5]);
  return target;
}

}  // namespace respite::importing
