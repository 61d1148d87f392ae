#include "sim/import/prose/repertoire.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/import/markup.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/prose/routines.hpp"
#include "sim/import/prose/spells.hpp"
#include "sim/import/prose/strikes.hpp"
#include "sim/import/prose/traits.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

using input::Node;

// An entry, with what its name says taken apart.
struct Feature {
  Section section = Section::actions;
  Move heading;
  std::string text;
  std::string restriction;  // What else is in brackets after the name: "Wolf Form Only".
};

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

// False if the words are not about how often it can be used.
bool read_limit(std::string_view words, Move& heading) {
  static const Pattern kRoll(R"(recharges?:? (?:on )?(?:an? )?([1-6])(?: ?(?:-|or|to) ?6)?$)");
  static const Pattern kRest(R"(recharges? (?:after|on) an? (short)?)");
  static const Pattern kUses(R"((\d{1,2}) ?(?:/|per) ?(?:(day|long rest)|(?:short (?:or long )?)?rest)\b)");
  static const Pattern kCost(with_words(R"((?:costs? )?(<count>) (?:legendary )?actions?$)"));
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

Feature feature_of(const Entry& entry) {
  static const Pattern kBrackets(R"( ?\(([^()]{0,200})\))");
  static const Pattern kParts("[,;]");
  static const Pattern kOrnament(R"(^\d{1,2}(?:-\d)?[.:] |[.:]$)");
  static const EnumMap<Section, Timing> kTimings{{Timing::free, Timing::action, Timing::bonus_action,
                                                  Timing::when_hit, Timing::legendary, Timing::free}};
  static const Pattern kAbbreviation(R"(\bhp( maximum)?\b)");
  static const Pattern kStrayLimits(R"((\([^()]{1,80}\))[.:]?\s)");
  const std::string spelt_out = kAbbreviation.rewrite(
      plain_text(entry.text), [](const Match& hp) { return hp.has(1) ? "hit point maximum" : "hit points"; });
  std::string_view text = spelt_out;
  const std::string name = on_one_line(plain_text(entry.name).append(kStrayLimits.take(text)[1]));
  Feature feature{.section = entry.section, .text = std::string(text)};
  feature.heading.name = kOrnament.replace(input::trim(kBrackets.replace(name, "")), "");
  if (feature.heading.name.empty()) feature.heading.name = "Unnamed";
  feature.heading.timing = kTimings[entry.section];
  for (const Match& brackets : kBrackets.find_all(name)) {
    for (const std::string_view words : kParts.split(brackets[1])) {
      if (!read_limit(words, feature.heading))
        feature.restriction.append(feature.restriction.empty() ? "" : ", ").append(words);
    }
  }
  // A die that always succeeds gives one use a round.
  static const Pattern kOnceARound(
      R"((?:failure or success: )?[^.:]{1,60} can't take this action again until the start of its next turn\.?)");
  if (feature.heading.uses.empty() && kOnceARound.occurs_in(feature.text)) {
    feature.heading.uses = "recharge 1";
    feature.text = input::trim(kOnceARound.replace(feature.text, " "));
  }
  // Without headings, as in a spreadsheet or a careless paste, actions stand among the traits.
  const bool is_action =
      input::same_name(feature.heading.name, "multiattack") || is_attack(feature.text.substr(0, 40));
  if (feature.heading.timing == Timing::bonus_action) {
    feature.section = Section::bonus_actions;
  } else if (entry.section == Section::traits && is_action) {
    feature.section = Section::actions;
    feature.heading.timing = Timing::action;
  }
  return feature;
}

// "Breath Weapons. The dragon uses one of the following..." becomes its options, which share its uses.
void share_out_options(std::vector<Feature>& features, Node& creature) {
  static const Pattern kOffer(R"(\b(?:one|either)\sof\sthe\sfollowing(?!\sspells)|as\sdetailed\sbelow)");
  static const Pattern kOption(
      R"((?-i)(?:\n|(?<=[.:]) )(?:- )?(?:\d\. )?([A-Z][\w'-]{1,20}(?: (?:of|[A-Z][\w'-]{1,20})){0,3})\.\s)");
  std::vector<Feature> result;
  for (std::size_t i = 0; i < features.size(); ++i) {
    const Feature& offer = features[i];
    const std::size_t first = result.size();
    const bool offers = kOffer.occurs_in(offer.text) && offer.section != Section::traits;
    const std::vector<Match> inner = offers ? kOption.find_all(offer.text) : std::vector<Match>{};
    for (std::size_t j = 0; j < inner.size() && result.size() < kMaxEntries; ++j) {
      result.push_back(offer);
      result.back().heading.name = inner[j][1];
      result.back().text = j + 1 < inner.size() ? inner[j + 1].before : inner[j].after;
    }
    // In print, the options look like actions of their own.
    while (offers && inner.empty() && i + 1 < features.size() && features[i + 1].section == offer.section &&
           features[i + 1].heading.uses.empty() && !is_attack(features[i + 1].text)) {
      result.push_back(features[++i]);
    }
    if (result.size() == first) {
      result.push_back(offer);
    } else if (!offer.heading.uses.empty()) {
      const std::string pool = input::canonical(offer.heading.name);
      table_in(creature, "pools").set(pool, offer.heading.uses);
      for (std::size_t j = first; j < result.size(); ++j) result[j].heading.pool = pool;
    }
  }
  features = std::move(result);
}

float mean_damage(const Strike& strike) {
  float mean = strike.damage.roll.mean();
  for (const Damage& extra : strike.extra_damage) mean += extra.roll.mean();
  return mean;
}

class RepertoireReader {
 public:
  RepertoireReader(Node& creature, Omissions& omissions) : creature_(creature), omissions_(omissions) {}

  void read(const std::vector<Feature>& features) {
    static const Pattern kMultiattack("multi-?attacks?$");
    std::vector<const Feature*> routines;
    for (const Feature& feature : features) {
      const bool is_multiattack = kMultiattack.at_start(feature.heading.name).found;
      if (is_multiattack || !attempt(feature, &RepertoireReader::read_by_itself))
        routines.push_back(&feature);
    }
    // These name other actions, so they come last.
    for (const Feature* feature : routines) {
      const bool is_multiattack =
          kMultiattack.at_start(feature->heading.name) && feature->section == Section::actions;
      if (!attempt(*feature,
                   is_multiattack ? &RepertoireReader::read_multiattack : &RepertoireReader::read_routine)) {
        omissions_.add_entry(feature->heading.name, feature->text);
      }
    }
  }

  void finish(const StatBlock& block, const Scores& scores) {
    if (multiattack_.is_list()) creature_.set("multiattack", multiattack_);
    if (std::ranges::count(moves_, Timing::legendary, &Move::timing) > 0)
      write_legendary_uses(block[Field::legendary_uses]);
    if (Node casting = spells_.finish(scores, omissions_); casting.is_table())
      creature_.set("spellcasting", std::move(casting));
    Node actions;
    for (const Move& move : moves_) actions.push_back(to_node(move));
    if (actions.is_list()) creature_.set("actions", std::move(actions));
  }

 private:
  // Dice past the limits, and the like, lose the one entry and not the creature.
  bool attempt(const Feature& feature, bool (RepertoireReader::*reader)(const Feature&)) {
    try {
      if (!(this->*reader)(feature)) return false;
      if (!feature.restriction.empty()) {
        omissions_.major.push_back(fmt::format("{}: the restriction {}", feature.heading.name,
                                               input::in_quotes(feature.restriction)));
      }
    } catch (const input::BadInput& error) {
      omissions_.major.push_back(fmt::format("{}: {}", feature.heading.name, error.problems().front().cause));
    }
    return true;
  }

  bool read_by_itself(const Feature& feature) {
    static const Pattern kHeads(with_words(R"(\bhas (<count>) heads)"));
    static const Pattern kThrown("melee or ranged");
    const std::string text = on_one_line(feature.text);
    if (const Match heads = kHeads.find(text)) heads_ = whole_number(heads[1]);
    if (feature.section == Section::unsupported) return false;
    if (feature.section == Section::traits || feature.section == Section::reactions) {
      if (spells_.read(feature.heading, feature.text, omissions_) ||
          read_standing_trait(feature.heading, text, creature_, omissions_))
        return true;
      const std::vector<Move> moves = read_triggered(feature.heading, text, omissions_);
      for (const Move& move : moves) add(move);
      return !moves.empty();
    }

    Option option{.printed_name = feature.heading.name};
    Move move = feature.heading;
    const bool casts = !is_attack(text) && spells_.read(feature.heading, feature.text, omissions_);
    const bool strikes = !casts && read_strike(text, move, omissions_);
    if (strikes) {
      option.name = add(move);
      option.is_attack = move.strike.rolls_to_hit;
      option.melee = move.strike.reach == Reach::melee;
      option.ranged = !option.melee || kThrown.occurs_in(text);
      option.limited = !move.uses.empty() || !move.pool.empty();
      option.mean_damage = mean_damage(move.strike);
    }
    if (feature.section == Section::actions) options_.push_back(std::move(option));
    return casts || strikes;
  }

  bool read_multiattack(const Feature& feature) {
    const Routines routines = read_routines(with_follow_up(on_one_line(feature.text)), options_, heads_);
    for (const std::string& choice : routines.choices) multiattack_.push_back(choice);
    for (const std::string& words : routines.unread)
      omissions_.major.push_back("Multiattack: " + input::in_quotes(words));
    return !routines.choices.empty() || !routines.unread.empty();
  }

  // "If that attack hits, it can make one beak attack": a copy of the beak that follows a hit joins the
  // routine.
  std::string with_follow_up(const std::string& text) {
    static const Pattern kFollowUp(
        R"(if (?:that|the) attack hits, [\w' -]{1,50} can make (?:one|an?) ([\w ]{1,40}) attack against the same target)");
    const Match words = kFollowUp.find(text);
    const auto found = std::ranges::find_if(
        moves_, [&words](const Move& move) { return input::same_name(move.name, words[1]); });
    if (!words || found == moves_.end()) return text;
    Move move = *found;
    move.name += " after a hit";
    move.strike.follows = true;
    options_.push_back({.printed_name = "follow-up", .name = add(move)});
    return fmt::format("{}It then uses follow-up{}", words.before, words.after);
  }

  // A legendary or bonus action such as "The dragon makes a tail attack."
  bool read_routine(const Feature& feature) {
    if (feature.section != Section::legendary_actions && feature.section != Section::bonus_actions)
      return false;
    const Routines routines = read_routines(on_one_line(feature.text), options_);
    // With its first sentence unread, there is no knowing when the rest applies.
    if (routines.choices.empty() ||
        (!routines.unread.empty() && on_one_line(feature.text).starts_with(routines.unread.front())))
      return false;
    for (const std::string& choice : routines.choices) {
      Move move = feature.heading;
      move.makes = choice;
      add(move);
    }
    for (const std::string& words : routines.unread) omissions_.add_words(feature.heading.name, words);
    return true;
  }

  // Returns the name that the move goes by: its own, unless a list of counted names would misread that.
  std::string add(Move move) {
    static const Pattern kSeparator(R"( ?[,;+&] ?| and )");
    static const Pattern kLikeACount(R"(^(?:\d+x?|an?) | x?\d+$)");
    const std::string plain = kLikeACount.rewrite(kSeparator.replace(move.name, "/"), [](const Match& count) {
      return fmt::format("({})", input::trim(count[0]));
    });
    move.name = plain;
    for (int number = 2; !names_.insert(input::canonical(move.name)).second; ++number) {
      move.name = fmt::format("{} ({})", plain, number);
    }
    return moves_.emplace_back(std::move(move)).name;
  }

  void write_legendary_uses(const std::string& uses) {
    static const Pattern kCount(with_words(R"(<count>\b)"));
    const Match count = kCount.at_start(uses);
    if (!count) {
      omissions_.minor.emplace_back("the number of legendary actions is not given; the usual 3 are used");
      return;
    }
    table_in(creature_, "traits").set("legendary_actions", whole_number(count[0]));
  }

  Node& creature_;
  Omissions& omissions_;
  SpellReader spells_;
  std::vector<Move> moves_;
  std::vector<Option> options_;
  std::set<std::string> names_;
  std::optional<int> heads_;
  Node multiattack_;
};

}  // namespace

void read_repertoire(const StatBlock& block, const Scores& scores, Node& creature, Omissions& omissions) {
  if (block.entries.size() > kMaxEntries) {
    throw input::BadInput(fmt::format("it has more than {} traits and actions", kMaxEntries));
  }
  std::vector<Feature> features;
  for (const Entry& entry : block.entries) {
    if (entry.name.size() + entry.text.size() > kMaxEntryLength) {
      omissions.major.push_back(
          fmt::format("{}: longer than {} characters", input::in_quotes(entry.name), kMaxEntryLength));
    } else {
      features.push_back(feature_of(entry));
    }
  }
  share_out_options(features, creature);
  RepertoireReader reader(creature, omissions);
  reader.read(features);
  reader.finish(block, scores);
}

}  // namespace respite::importing
