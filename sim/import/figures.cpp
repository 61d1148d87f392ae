#include "sim/import/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/import/pattern.hpp"
#include "sim/import/prose/passage.hpp"
#include "sim/import/words.hpp"
#include "sim/input/quantities.hpp"

namespace respite::importing {
namespace {

using input::Node;

[[noreturn]] void refuse(const StatBlock& block, Field field,
                         std::string_view why = "is not a plain number") {
  const std::string_view label = field == Field::ac   ? "armor class"
                                 : field == Field::hp ? "hit points"
                                                      : name_of(field);
  throw input::BadInput(fmt::format("{}: {} {}", label, input::in_quotes(block[field]), why));
}

// As spreadsheets may save a number.
bool is_scientific(std::string_view text) {
  static const Pattern kScientific(R"(\d(?:[.,]\d{1,15})?e[-+]?\d{1,2}$)");
  return kScientific.at_start(text).found;
}

}  // namespace

std::optional<int> number_in(const StatBlock& block, Field field) {
  // What follows the number may explain it, but must not add to it, as "12 + the spell's level" does.
  static const Pattern kNumber(
      R"(([-+]? ?\d{1,9})(?:[.,]0+)?(?:st|nd|rd|th)?(?: ?[(\[;|]|, | (?!plus|times|per|x\b)[^-+*/\d]|\.?$))");
  if (block[field].empty()) return std::nullopt;
  if (is_scientific(block[field])) return whole_number(block[field]);
  const Match number = kNumber.at_start(block[field]);
  if (!number) refuse(block, field, "is not a plain whole number");
  return whole_number(number[1]);
}

std::optional<int> hit_points_of(const StatBlock& block) {
  static const Pattern kDiceOnly(R"(\(?(<dice>)\)?$)");
  static const Pattern kThousands(R"((\d{1,3})([,. '])(\d{3})( ?\(.*)?$)");
  const std::string& text = block[Field::hp];
  if (const Match dice = kDiceOnly.at_start(text)) return static_cast<int>(mean_of(rolls_in(dice[1])));
  if (const Match large = kThousands.at_start(text)) {
    if (large[3] == "000" && !large.has(4) && (large[2] == "." || large[2] == ",")) {
      refuse(block, Field::hp, "may have decimals or thousands; write it without the separator");
    }
    return whole_number(fmt::format("{}{}", large[1], large[3]));
  }
  return number_in(block, Field::hp);
}

std::optional<int> armor_class_of(const StatBlock& block, Omissions& omissions) {
  static const Pattern kAnother(R"(\d{1,3}\D{1,80}?(?<![+\d])\d\d\b)");
  const std::optional<int> ac = number_in(block, Field::ac);
  if (kAnother.at_start(block[Field::ac])) {
    omissions.major.push_back(
        fmt::format("all but the first armor class in {}", input::in_quotes(block[Field::ac])));
  }
  return ac;
}

Scores scores_of(const StatBlock& block) {
  Scores scores;
  for (const Ability ability : values_of<Ability>) {
    const Field field = field_of(ability);
    if (block[field].starts_with('+') || block[field].starts_with('-'))
      refuse(block, field, "is a modifier; give the score");
    scores[ability] = number_in(block, field);
  }
  return scores;
}

Speeds speeds_of(const StatBlock& block, Omissions& omissions) {
  // What is in brackets holds only sometimes: "30 ft. (fly 60 ft. as a bat)".
  static const Pattern kSpeed(
      R"(\(?\b(?:can ?)?hover\b\)?|\bunits? f(?:ee)?t\b|\bcrawl \d+|\([^()]{0,200}\)|)"
      R"((?:\b(walk|fly|swim|climb|burrow)[a-z]{0,4}(?: speed)?(?: of)?[ :]{0,3}|(?:^|(?<=[,;.] ))(?:speed:? )?))"
      R"((<distance>)(?: \(?(walk|fly|swim|climb|burrow)[a-z]{0,4}\b\)?(?![ :]{0,3}\d))?(?! ?(?:[-+*/\d]|d\d|squares?|yards?|miles?)))");
  Speeds speeds = block.speeds;
  Passage passage(block[Field::speed]);
  for (const Match& words : kSpeed.find_all(passage.text())) {
    const Gait gait = named<Gait>(words[words.has(1) ? 1 : 3]).value_or(Gait::walk);
    const bool is_aside = words[0].starts_with('(') && !input::same_name(words[0], "(hover)");
    if (is_aside || (words.has(2) && speeds[gait]) || words[2].find('/') != std::string_view::npos) continue;
    if (words.has(2)) speeds[gait] = feet_in(words[2]);
    passage.use(words[0]);
  }
  passage.report("speed", omissions, true);
  return speeds;
}

Node challenge_of(const StatBlock& block) {
  static const Pattern kRating(
      "(?:cr ?)?(?:(\\d{1,2})(?: ?(?:/|\u2044) "
      "?(\\d)|[.,](\\d{1,6}))?|[.,](\\d{1,6})|(\u00bd|\u00bc|\u215b))(?: ?[(;]|,? (?![-+/\\d])|$)");
  static const Pattern kNone(R"((?:-+|none|unknown|n/a)?(?: ?\(.*)?$)");
  static const Pattern kDate(R"(\d[-/.]\d+[-/.]\d|jan|feb|apr|aug)");
  std::string text = block[Field::challenge];
  if (is_scientific(text)) text = fmt::format("{:.3f}", input::parse_number(text));
  if (kNone.at_start(text)) return {};
  if (kDate.occurs_in(text))
    refuse(block, Field::challenge,
           "looks like a fraction that a spreadsheet turned into a date; write 0.25 for 1/4");
  const Match words = kRating.at_start(text);
  if (!words) refuse(block, Field::challenge);
  if (words.has(5)) return words[5] == "\u00bd" ? "1/2" : words[5] == "\u00bc" ? "1/4" : "1/8";
  const double rating =
      input::parse_number(words.has(2) ? fmt::format("{}/{}", words[1], words[2])
                                       : fmt::format("0{}.{}{}0", words[1], words[3], words[4]));
  if (rating == std::floor(rating)) return static_cast<int>(rating);
  // A spreadsheet that shows two decimals saves an eighth as 0.13.
  constexpr double kRounding = 0.0051;
  for (const int part : {2, 4, 8}) {
    if (std::abs(rating - 1.0 / part) < kRounding) return fmt::format("1/{}", part);
  }
  refuse(block, Field::challenge, "is not a challenge rating");
}

Node to_node(const Scores& scores, Omissions& omissions) {
  Node table;
  Node list;
  for (const Ability ability : values_of<Ability>) {
    if (!scores[ability]) continue;
    const int score = std::clamp(*scores[ability], 1, kHighestScore);
    if (score != *scores[ability])
      omissions.major.push_back(
          fmt::format("{} {} counts as {}, but for its save", name_of(ability), *scores[ability], score));
    list.push_back(table.set(abbreviation(ability), score));
  }
  return list.items().size() == count_of<Ability> ? list : table;
}

}  // namespace respite::importing
