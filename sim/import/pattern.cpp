#include "sim/import/pattern.hpp"

#include <boost/regex.hpp>
#include <map>

#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

const std::map<std::string_view, std::string_view>& slots() {
  static const std::map<std::string_view, std::string_view> kSlots{
      {"ability", "strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha"},
      {"type",
       "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|"
       "thunder"},
      {"condition",
       "blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paraly[sz]ed|petrified|poisoned|"
       "prone|restrained|stunned|unconscious|swallowed|cursed|diseased|asleep"},
      {"size", "tiny|small|medium|large|huge|gargantuan"},
      {"creature",
       "humanoid|aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|monstrosity|ooze|"
       "plant|"
       "undead"},
      {"number", "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"},
      {"count", R"(<number>|a single|an?|\d{1,3})"},
      {"dice", R"((?:\d{1,4} ?)?d\d{1,4}(?: ?[-+] ?\d{1,7}(?:d\d{1,4})?){0,6})"},
      {"feet", R"([- ]{0,2}(?:foot|feet|ft\b\.?))"},
      {"unit", R"(<feet>|'|[- ]?(?:m|met(?:er|re)s?)\b)"},
      {"distance",
       R"((?<!\d)(?<!\d[-.,])\d{1,4}(?:[.,]\d)?(?![-.,]?\d)<unit>?(?: ?/ ?\d{1,4}(?!\d)<unit>?)?)"},
      {"target",
       R"(\b(?:(?:(?:the|that|each|any|an?) )?(?:(?:affected|<condition>) )?(?:target|creature|victim)s?|it|they)\b)"},
      {"rule",
       // Numbers, conditions, durations, attacks and what comes of them.
       "<number>|once|twice|thrice|double[sd]?|halved|extra|additional|"
       "<condition>|exhaust(?:ion|ed)|curses?|diseases?|grapples?|slowed|possessed|engulfed|dominated|"
       "blinds|charms|deafens|frightens|incapacitates|paraly[sz](?:es|is)|petrif(?:y|ies)|poisons|restrains|"
       "stuns?|swallows|to (?:sleep|stone)|confused|banished|suffocating|attache[sd]|subjected|madness|"
       "disadvantage|penalty|only (?:if|when|against)|of (?:the|a) type|starts? burning|"
       "(?:catch(?:es)?|on) fire|"
       "until|lasts?|ends|end(?:ing)? th(?:e|is) (?:effect|condition)|rounds?|turns?|minutes?|hours?|days?|"
       "rests?|permanent(?:ly)?|forever|"
       "attack(?:s|ed)?|hits?|deals?|damage|saving|saves?|dc|ac|armou?r class|hp|casts?|spells?|dies?|"
       "kill(?:s|ed)?|reactions?|dash|initiative|surprised?|summons?|regains?|heals?|resistan(?:t|ces?)|"
       "immun(?:e|ity)|vulnerab(?:le|ility)"},
      {"hedge",
       "if|unless|when|whenever|while|only|instead|except|otherwise|provided|as long as|other "
       "than|not|cannot|"
       "[a-z]{2,6}n't|(?:is|does|ca)nt"},
      {"who", R"((?: ?(?<![a-z])(?!(?:<rule>|<hedge>)\b)[a-z\x80-\xff][a-z\x80-\xff'-]*+){1,8}?)"}};
  return kSlots;
}

std::string spelt_out(std::string_view expression) {
  std::string whole;
  for (std::size_t i = 0; i < expression.size(); ++i) {
    const std::string_view name = expression.substr(i + 1, expression.find('>', i) - i - 1);
    const auto slot = expression[i] == '<' ? slots().find(name) : slots().end();
    if (slot == slots().end()) {
      whole += expression[i];
    } else {
      whole.append("(?:").append(spelt_out(slot->second)) += ')';
      i += name.size() + 1;
    }
  }
  return whole;
}

}  // namespace

struct Pattern::Compiled {
  boost::regex expression;
};

Pattern::Pattern(std::string_view expression)
    : compiled_(std::make_shared<Compiled>(Compiled{boost::regex(
          spelt_out(expression), boost::regex::perl | boost::regex::icase | boost::regex::no_mod_m)})) {}

Match Pattern::search(std::string_view text, std::size_t from, bool anchored) const {
  if (text.empty()) text = "";
  const char* const start = text.data();
  const char* const first = start + from;
  const char* const last = start + text.size();
  boost::match_flag_type flags = anchored ? boost::match_continuous : boost::match_default;
  if (from > 0) flags |= boost::match_prev_avail | boost::match_not_bob;
  boost::cmatch found;
  try {
    if (!boost::regex_search(first, last, found, compiled_->expression, flags, start)) return {};
  } catch (const std::runtime_error&) {
    // Boost gives up on a search that backtracks too far.
    throw input::BadInput("the text " + input::in_quotes(text) + " is too tangled to read");
  }
  // Boost counts bytes, so a bounded repeat may stop inside a character.
  const auto whole = [last](const char* place) {
    while (place != last && (static_cast<unsigned char>(*place) & 0xC0U) == 0x80) ++place;
    return place;
  };
  Match match{
      .found = true, .before = {first, whole(found[0].first)}, .after = {whole(found[0].second), last}};
  for (std::size_t i = 0; i < std::min(found.size(), match.groups.size()); ++i) {
    const auto& group = found[static_cast<int>(i)];
    if (group.matched) match.groups.at(i) = {whole(group.first), whole(group.second)};
  }
  return match;
}

Match Pattern::find(std::string_view text) const { return search(text, 0, false); }

Match Pattern::at_start(std::string_view text) const { return search(text, 0, true); }

Match Pattern::take(std::string_view& text) const {
  const Match match = at_start(text);
  if (match) text = match.after;
  return match;
}

void Pattern::for_each(std::string_view text, const std::function<void(const Match&)>& visit) const {
  for (Match match = find(text); match.has(0); match = search(text, text.size() - match.after.size(), false))
    visit(match);
}

std::vector<Match> Pattern::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for_each(text, [&matches](const Match& match) { matches.push_back(match); });
  return matches;
}

std::vector<std::string_view> Pattern::split(std::string_view text) const {
  std::vector<std::string_view> parts;
  for_each(text, [&](const Match& match) {
    parts.push_back(input::trim(match.before));
    text = match.after;
  });
  parts.push_back(input::trim(text));
  std::erase(parts, std::string_view{});
  return parts;
}

std::string Pattern::replace(std::string_view text, std::string_view with) const {
  return rewrite(text, [with](const Match&) { return std::string(with); });
}

std::string Pattern::rewrite(std::string_view text,
                             const std::function<std::string(const Match&)>& with) const {
  std::string result;
  for_each(text, [&](const Match& match) {
    result.append(match.before).append(with(match));
    text = match.after;
  });
  return result.append(text);
}

}  // namespace respite::importing
