#include "sim/import/prose/phrases.hpp"

#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"
#include "sim/input/builtin.hpp"

namespace respite::importing {

std::optional<Amount> take_damage(std::string_view& text) {
  static const Pattern kDamage(
      R"((?:(\d{1,7}) ?)?(?:\( ?(<dice>|\d{1,7}) ?\))?(?:(?<![\d)])(<dice>))?(?: ?points? of)?(?: ?(magical)| ?nonmagical)?)"
      R"((?: ?(<type>)((?:,? or <type>|, <type>){0,6})(?: damage\b|(?= plus| and| on a| if|[.,]|$))| ?damage\b|(?= plus| and|[.,]|$)))");
  static const Pattern kDice("<dice>");
  static const Pattern kSaysSo("damage|<type>");
  std::string_view rest = text;
  const Match words = kDamage.take(rest);
  const std::string_view dice = words.has(2) ? words[2] : words[3];
  if (!kDice.at_start(dice) && (!kSaysSo.occurs_in(words[0]) || (dice.empty() && !words.has(1))))
    return std::nullopt;

  Amount amount{.magical = words.has(4)};
  const Rolls rolls = rolls_in(dice.empty() ? words[1] : dice);
  for (const Roll roll : rolls)
    amount.parts.push_back({roll, named<DamageType>(words[5]).value_or(DamageType::untyped)});
  if (!is_mean_of(rolls, words[1])) {
    amount.doubt = input::in_quotes(words[0]) + " (the dice are used)";
  } else if (words.has(6)) {
    amount.doubt = input::in_quotes(words[0]) + " (the first type is used)";
  }
  text = rest;
  return amount;
}

std::optional<Save> take_save(std::string_view& text) {
  static const Pattern kDcFirst(
      R"((?:(?:must |has to )?(?:then |also |each |immediately )?(?:succeeds?|makes?|pass|attempts?)(?: on| at)? )?(?:an? )?(?:successful )?)"
      R"(DC ?(\d{1,2}) (<ability>) sav(?:ing throws?|e)\b)");
  static const Pattern kAbilityFirst(
      R"((?:(?:must )?(?:succeed on|makes?) an? )?(<ability>) sav(?:ing throw|e) ?(?:: ?DC ?(\d{1,2})\b|\(DC ?(\d{1,2})\)))");
  if (const Match save = kDcFirst.take(text)) return Save{*ability_named(save[2]), whole_number(save[1])};
  const Match save = kAbilityFirst.take(text);
  if (!save) return std::nullopt;
  return Save{*ability_named(save[1]), whole_number(save.has(2) ? save[2] : save[3])};
}

Conditions take_conditions(std::string_view& text) {
  static const Pattern kConditions(
      R"((?:(?:is|are|be|becomes?|falls?|has the|have the|gains? the) )?(?:also |magically )?(?:knocked )?)"
      R"((<condition>(?:(?:,? and |, )(?:knocked )?<condition>){0,5})\b(?: conditions?)?)"
      R"((?: (?:by|of) (?:webbing|it\b|the (?!<rule>\b)\w+))?)");
  static const Pattern kDenial(R"((?:can't|cannot|can not|(?:(?:is|are|be|becomes?) )?unable to) )");
  static const Pattern kDenied(
      R"((regain hit points)|(?:take|use) (?:any reactions|reactions|(?:a|its) reaction))");
  static const Pattern kReeling("loses? (?:its|their) reactions?|(?:can )?takes? no reactions");
  static const Pattern kHindered(
      R"((?:ha(?:s|ve)|suffers?) disadvantage on (?:all |its )?attack rolls(?= until| for| and |[.,;]|$))");
  if (const Match conditions = kConditions.take(text)) return conditions_in(conditions[1]);
  if (kReeling.take(text)) return Condition::reeling;
  if (kHindered.take(text)) return Condition::hindered;
  const Match denied = kDenied.at_start(kDenial.at_start(text).after);
  if (!denied) return {};
  text = denied.after;
  return denied.has(1) ? Condition::unhealable : Condition::reeling;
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
  static const Pattern kTarget(
      R"((?:the target|the creature|it) (?:is|(?=has \d))(?: an?)?(?: (<size>) or smaller)?(?: living)?(?: non-(<creature>))?)"
      R"((?: (<creature>(?: or (?:an? )?<creature>)?))?(?: creature)?)"
      R"((?: (?:other than|that isn't|that is not) ((?:(?:,? or |, )?(?:an? )?(?:<creature>|elf)){1,4}))?)"
      R"((?: ?(?:that )?(?:has|with) (\d{1,6}) hit points or fewer)?(?=[,.]| and |$))");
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
