#include "sim/import/prose/features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "sim/import/markup.hpp"
#include "sim/import/prose/strikes.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

constexpr std::size_t kMaxOptions = 20;

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

// False if the words are not about how often it can be used.
bool read_limit(std::string_view words, Move& heading) {
  static const Pattern kRoll(R"(recharges?:? (?:on )?(?:an? )?([1-6])(?: ?(?:-|or|to) ?6)?$)");
  static const Pattern kRest(R"(recharges? (?:after|on) an? (short)?)");
  static const Pattern kUses(
      R"((\d{1,2}) ?(?:/|per) ?(?:(day|long rest)|(?:short (?:or long )?)?rest)(?: each)?$)");
  static const Pattern kCost(R"((?:costs? )?(<count>) (?:legendary )?actions?$)");
  static const Pattern kEachTurn(R"((?:1/turn|or \d+/day in lair)$)");
  if (const Match roll = kRoll.at_start(words)) {
    heading.uses = fmt::format("recharge {}", roll[1]);
  } else if (const Match rest = kRest.at_start(words); rest && input::fold(words).ends_with("rest")) {
    heading.uses = rest.has(1) ? "1/short rest" : "1/day";
  } else if (const Match uses = kUses.at_start(words)) {
    heading.uses = fmt::format("{}/{}", uses[1], uses.has(2) ? "day" : "short rest");
  } else if (input::same_name(words, "bonus action")) {
    heading.timing = Timing::bonus_action;
  } else if (const Match cost = kCost.at_start(words)) {
    heading.legendary_cost = whole_number(cost[1]);
  } else {
    return kEachTurn.at_start(words).found;
  }
  return true;
}

// Mends what typing and pasting do to sentences.
std::string tidied(std::string_view text, std::string_view creature) {
  static const Pattern kAbbreviation(R"(\bhp( maximum)?\b)");
  static const Pattern kRunOn(R"((?-i)(?<=[a-z)])\.(?=[A-Z][a-z]*\b))");
  std::string plain = kAbbreviation.rewrite(kRunOn.replace(plain_text(text), ". "), [](const Match& hp) {
    return hp.has(1) ? "hit point maximum" : "hit points";
  });
  // In "the two-headed hound bites", the name holds no rule.
  if (creature.size() > kMaxFieldLength || !bears_on_a_fight(creature)) return plain;
  static const Pattern kMark(R"([^a-z0-9 ])");
  return Pattern("(?<=\\bthe )" + kMark.replace(creature, ".") + "(?![a-z])").replace(plain, "monster");
}

Feature feature_of(const Entry& entry, std::string_view creature) {
  static const Pattern kBrackets(R"( ?\(([^()]{0,200})\))");
  static const Pattern kParts("[,;]");
  static const Pattern kOrnament(R"(^\d{1,2}(?:-\d)?[.:] |[.:]$)");
  static const Pattern kStrayLimits(R"((\([^()]{1,80}\))[.:]?\s)");
  // A die that always succeeds gives one use a round.
  static const Pattern kOnceARound(
      R"((?:failure or success: )?\b(?:the|it|he|she) (?:<who> )?can't take this action again until the start of \w+ next turn\.?)");
  static const EnumMap<Section, Timing> kTimings{{Timing::free, Timing::action, Timing::bonus_action,
                                                  Timing::when_hit, Timing::legendary, Timing::free}};
  static const Pattern kIntroduction("can take <count> legendary action");
  const std::string whole = tidied(entry.text, creature);
  std::string_view text = whole;
  const std::string name = on_one_line(plain_text(entry.name).append(kStrayLimits.take(text)[1]));
  Feature feature{&entry, entry.section, {}, std::string(text)};
  Move& heading = feature.heading;
  heading.name = kOrnament.replace(input::trim(kBrackets.replace(name, "")), "");
  heading.timing = kTimings[entry.section];
  heading.legendary_cost = entry.legendary_cost;
  for (const Match& brackets : kBrackets.find_all(name)) {
    for (const std::string_view words : kParts.split(brackets[1])) {
      if (!read_limit(words, heading))
        feature.restriction.append(feature.restriction.empty() ? "" : ", ").append(words);
    }
  }
  if (!entry.uses.empty()) heading.uses = entry.uses;
  if (heading.uses.empty() && kOnceARound.occurs_in(feature.text)) {
    heading.uses = "recharge 1";
    feature.text = input::trim(kOnceARound.replace(feature.text, " "));
  }
  if (entry.section == Section::legendary_actions && kIntroduction.occurs_in(name))
    feature.text.insert(0, std::exchange(heading.name, "") + ". ");
  // Without headings, as in a spreadsheet or a careless paste, actions stand among the traits.
  const bool is_action =
      input::same_name(heading.name, "multiattack") || is_attack(feature.text.substr(0, 40));
  if (heading.name.empty() && (entry.section != Section::legendary_actions || is_action))
    heading.name = "Unnamed";
  if (heading.timing == Timing::bonus_action) {
    feature.section = Section::bonus_actions;
  } else if (entry.section == Section::traits && is_action) {
    feature.section = Section::actions;
    heading.timing = Timing::action;
  }
  return feature;
}

// The options that follow "Breath Weapons. The dragon uses one of the following...", taken out of its text or
// off the front of `later`.
std::vector<Feature> options_of(Feature& offer, std::span<const Feature>& later) {
  static const Pattern kOffer(R"(\b(?:one|either)\sof\sthe\sfollowing(?!\sspells)|as\sdetailed\sbelow)");
  static const Pattern kOption(
      R"((?-i)(?:\n|(?<=[.:]) )(?:- )?(?:\d\. )?([A-Z][\w'-]{1,20}(?: (?:of|[A-Z][\w'-]{1,20})){0,3})\.\s)");
  std::vector<Feature> options;
  if (offer.section == Section::traits || offer.heading.name.empty() || is_attack(offer.text) ||
      !kOffer.occurs_in(offer.text))
    return options;
  const std::vector<Match> inner = kOption.find_all(offer.text);
  if (inner.size() > kMaxOptions) return options;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    options.push_back(offer);
    options.back().heading.name = inner[i][1];
    options.back().text = i + 1 < inner.size() ? inner[i + 1].before : inner[i].after;
  }
  // In print, the options look like actions of their own.
  while (inner.empty() && !later.empty() && later.front().section == offer.section &&
         later.front().heading.uses.empty() && !is_attack(later.front().text)) {
    options.push_back(later.front());
    later = later.subspan(1);
  }
  if (!inner.empty()) offer.text.resize(inner.front().before.size());
  return options;
}

}  // namespace

std::vector<Feature> features_of(const StatBlock& block, input::Node& creature, Omissions& omissions) {
  static const Pattern kOfAnOffer(R"(\bone of\b)");
  if (block.entries.size() > kMaxEntries)
    throw input::BadInput(fmt::format("it has more than {} traits and actions", kMaxEntries));
  std::vector<Feature> printed;
  for (const Entry& entry : block.entries) {
    if (entry.name.size() + entry.text.size() > kMaxEntryLength) {
      omissions.major.push_back(
          fmt::format("{}: longer than {} characters", input::in_quotes(entry.name), kMaxEntryLength));
    } else {
      printed.push_back(feature_of(entry, block[Field::name]));
    }
  }
  std::vector<Feature> features;
  for (std::span<const Feature> later = printed; !later.empty();) {
    Feature offer = later.front();
    later = later.subspan(1);
    std::vector<Feature> options = options_of(offer, later);
    offer.text = on_one_line(offer.text);
    if (options.empty()) {
      features.push_back(std::move(offer));
      continue;
    }
    Passage passage(offer.text);
    passage.excuse(offer.text, kOfAnOffer);
    passage.report(offer.heading.name, omissions);
    const std::string pool = offer.heading.uses.empty() ? "" : input::canonical(offer.heading.name);
    if (!pool.empty()) table_in(creature, "pools").set(pool, offer.heading.uses);
    for (Feature& option : options) {
      option.heading.pool = pool;
      option.text = on_one_line(option.text);
      features.push_back(std::move(option));
    }
  }
  return features;
}

}  // namespace respite::importing
