#include "sim/import/prose/repertoire.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>

#include "sim/import/prose/features.hpp"
#include "sim/import/prose/routines.hpp"
#include "sim/import/prose/spells.hpp"
#include "sim/import/prose/strikes.hpp"
#include "sim/import/prose/traits.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

using input::Node;

bool is_multiattack(const Feature& feature) {
  static const Pattern kName("multi-? ?attacks?$");
  return kName.at_start(feature.heading.name).found;
}

std::vector<Move> read_action(Passage& passage, const Feature& feature) {
  const std::optional<Move>& given = feature.entry->move;
  if (!given) return read_strike(passage, feature.heading);
  Move move = feature.heading;
  move.strike = given->strike;
  move.thrown = given->thrown;
  move.range = given->range;
  move.area = given->area;
  return read_riders(passage, move);
}

class RepertoireReader {
 public:
  RepertoireReader(const StatBlock& block, Node& creature, Omissions& omissions)
      : creature_(creature), omissions_(omissions), legendary_uses_(block[Field::legendary_uses]) {}

  void read(const std::vector<Feature>& features) {
    std::vector<const Feature*> routines;
    for (const Feature& feature : features) {
      if (is_multiattack(feature) || !attempt(feature, &RepertoireReader::read_by_itself))
        routines.push_back(&feature);
    }
    // These name other actions, so they come last.
    for (const Feature* feature : routines) {
      if (attempt(*feature, &RepertoireReader::read_routine)) continue;
      if (feature->entry->move) {
        omissions_.major.push_back(feature->heading.name);
      } else {
        omissions_.add(feature->heading.name, feature->text);
      }
    }
  }

  void finish(const Scores& scores) {
    for (const std::string& choice : counted_routines(options_)) multiattack_.push_back(choice);
    if (multiattack_.is_list()) creature_.set("multiattack", multiattack_);
    if (std::ranges::count(moves_, Timing::legendary, &Move::timing) > 0) write_legendary_uses();
    if (Node casting = spells_.finish(scores, omissions_); casting.is_table())
      creature_.set("spellcasting", std::move(casting));
    Node actions;
    for (const Move& move : moves_) actions.push_back(to_node(move));
    if (actions.is_list()) creature_.set("actions", std::move(actions));
  }

 private:
  // Every entry comes through here, so that what its reader does not use is named.
  bool attempt(const Feature& feature, bool (RepertoireReader::*reader)(Passage&, const Feature&)) {
    const std::string name =
        feature.heading.name.empty() ? names_in(EnumSet{feature.section}) : feature.heading.name;
    try {
      Passage passage(feature.text);
      if (!(this->*reader)(passage, feature)) return false;
      if (!feature.restriction.empty())
        passage.remark("the restriction " + input::in_quotes(feature.restriction));
      passage.report(name, omissions_, is_multiattack(feature));
    } catch (const input::BadInput& error) {
      // Dice past the limits, and the like, lose the one entry and not the creature.
      omissions_.major.push_back(fmt::format("{}: {}", name, error.problems().front().cause));
    }
    return true;
  }

  bool read_by_itself(Passage& passage, const Feature& feature) {
    static const Pattern kHeads(R"(\bhas (<count>) heads)");
    static const Pattern kDwindles("damage if the swarm (?:is bloodied|has half)");
    if (const Match heads = kHeads.find(feature.text)) heads_ = whole_number(heads[1]);
    // The second figure of a swarm's damage is played as this trait.
    if (kDwindles.occurs_in(feature.text)) table_in(creature_, "traits").set("swarm", true);
    if (feature.heading.name.empty()) return read_introduction(passage);
    if (feature.section == Section::unsupported) return false;
    if (read_rush(passage, feature.heading, creature_)) return true;
    if (const std::optional<Move> hiding = read_hiding(passage, feature.heading)) {
      add(*hiding);
      return true;
    }
    const bool is_trait = feature.section == Section::traits || feature.section == Section::reactions;
    const bool casts = (is_trait || !is_attack(feature.text)) && read_spells(passage, feature);
    if (is_trait) return casts || read_trait(passage, feature);

    const std::vector<Move> moves = casts ? std::vector<Move>{} : read_action(passage, feature);
    Option option = moves.empty() ? Option{} : add_action(moves);
    option.printed_name = feature.heading.name;
    option.count = feature.entry->count;
    if (feature.section == Section::actions) options_.push_back(std::move(option));
    return casts || !moves.empty();
  }

  // The moves that `read_strike` makes of one action.
  Option add_action(std::vector<Move> moves) {
    const Move first = moves.front();
    const bool ranged = first.strike.reach == Reach::ranged || first.thrown;
    if (first.strike.rolls_to_hit && ranged && !first.range)
      omissions_.minor.push_back(
          fmt::format("{}: with no range, it reaches {} feet", first.name, first.strike.range));
    if (first.thrown) moves[1].name += " at range";
    if (first.thrown && first.pool.empty() && !first.uses.empty()) {
      moves[0].pool = moves[1].pool = input::canonical(first.name);
      table_in(creature_, "pools").set(moves[0].pool, first.uses);
    }
    for (Move& move : moves) move.name = add(move);
    return {.name = moves[0].name,
            .thrown = first.thrown ? moves[1].name : "",
            .is_attack = first.strike.rolls_to_hit,
            .melee = first.strike.reach == Reach::melee,
            .ranged = ranged,
            .limited = !first.uses.empty() || !first.pool.empty(),
            .mean_damage = mean_damage(first.strike)};
  }

  // What stands under the heading "Legendary Actions".
  bool read_introduction(Passage& passage) {
    static const Pattern kUses(R"((?:can take|legendary action uses:?) (<count>)\b(?: \(\d in lair\))?)");
    static const Pattern kUsual(R"(\b(?:only|one (?:legendary|of|option)|turns?|regains)\b)");
    const Match uses = passage.find(kUses, passage.text());
    if (uses && legendary_uses_.empty()) legendary_uses_ = uses[1];
    passage.excuse(passage.text(), kUsual);
    return true;
  }

  bool read_spells(Passage& passage, const Feature& feature) {
    const std::optional<Casting> casting = read_casting(passage, feature.heading, feature.entry->casting);
    if (casting) spells_.add(*casting, passage);
    return casting.has_value();
  }

  bool read_trait(Passage& passage, const Feature& feature) {
    if (read_standing_trait(passage, feature.heading, creature_)) return true;
    const std::vector<Move> moves = read_triggered(passage, feature.heading);
    for (const Move& move : moves) add(move);
    return !moves.empty();
  }

  bool read_routine(Passage& passage, const Feature& feature) {
    if (is_multiattack(feature) && feature.section == Section::actions)
      return read_multiattack(passage, feature);
    // A legendary or bonus action such as "The dragon makes a tail attack."
    if (feature.section != Section::legendary_actions && feature.section != Section::bonus_actions)
      return false;
    const std::vector<std::string> choices = read_routines(passage, options_);
    if (choices.empty()) return false;
    // With its first sentence unread, there is no knowing when the rest applies. And the strikes of an action
    // with limited uses would be made without spending any.
    const std::string_view first = sentences_of(feature.text).front();
    std::vector<Option> unlimited = options_;
    std::erase_if(unlimited, std::mem_fn(&Option::limited));
    if (Passage again(feature.text);
        passage.unread_in(first) == first || read_routines(again, unlimited) != choices) {
      omissions_.major.push_back(feature.heading.name);
      passage.use(feature.text);
      return true;
    }
    for (const std::string& choice : choices) {
      Move move = feature.heading;
      move.makes = choice;
      add(move);
    }
    return true;
  }

  bool read_multiattack(Passage& passage, const Feature& feature) {
    const std::string follow_up = read_follow_up(passage);
    for (const std::string& choice : read_routines(passage, options_, heads_))
      multiattack_.push_back(choice + follow_up);
    if (!feature.heading.uses.empty()) passage.remark("its limited uses");
    if (feature.text.empty()) passage.remark("it names no action");
    return true;
  }

  // "If that attack hits, it can make one beak attack": a copy of the beak that follows a hit, to be added to
  // the routine.
  std::string read_follow_up(Passage& passage) {
    static const Pattern kFollowUp(
        R"(if (?:that|the) attack hits, <who> can make (?:one|an?) (<who>) attack against the same target)");
    const Match words = kFollowUp.find(passage.text());
    const auto found = std::ranges::find_if(
        moves_, [&words](const Move& move) { return input::same_name(move.name, words[1]); });
    if (!words || found == moves_.end()) return "";
    passage.use(words[0]);
    Move move = *found;
    move.name += " after a hit";
    move.strike.follows = true;
    return ", " + add(move);
  }

  // Returns the name that the move goes by: its own, unless a list of counted names would misread that.
  std::string add(Move move) {
    static const Pattern kSeparator(R"( ?[,;+&] ?| and )");
    static const Pattern kLikeACount(R"(^(?:\d+x?|an?) | x?\d+$)");
    static const Pattern kBonus(R"(\+(?=\d))");
    const std::string plain =
        kLikeACount.rewrite(kSeparator.replace(kBonus.replace(move.name, "plus-"), "/"),
                            [](const Match& count) { return fmt::format("({})", input::trim(count[0])); });
    move.name = plain;
    for (int number = 2; !names_.insert(input::canonical(move.name)).second; ++number) {
      move.name = fmt::format("{} ({})", plain, number);
    }
    return moves_.emplace_back(std::move(move)).name;
  }

  void write_legendary_uses() {
    static const Pattern kCount(R"(<count>\b)");
    if (const Match count = kCount.at_start(legendary_uses_)) {
      table_in(creature_, "traits").set("legendary_actions", whole_number(count[0]));
    } else {
      omissions_.minor.emplace_back("the number of legendary actions is not given; the usual 3 are used");
    }
  }

  Node& creature_;
  Omissions& omissions_;
  std::string legendary_uses_;
  Spellbook spells_;
  std::vector<Move> moves_;
  std::vector<Option> options_;
  std::set<std::string> names_;
  std::optional<int> heads_;
  Node multiattack_;
};

}  // namespace

void read_repertoire(const StatBlock& block, const Scores& scores, Node& creature, Omissions& omissions) {
  RepertoireReader reader(block, creature, omissions);
  reader.read(features_of(block, creature, omissions));
  reader.finish(scores);
}

}  // namespace respite::importing
