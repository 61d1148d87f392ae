#include "sim/scenario/choices.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "sim/content/editions.hpp"
#include "sim/input/weights.hpp"
#include "sim/scenario/plan.hpp"

namespace respite::scenario {
namespace {

using input::Fields;
using input::Integer;
using input::Node;
using input::Share;

/// A share, or a flag for none and all, kept as a whole percent.
struct Percent {
  static void read(const Node& node, int& percent, Fields& /*fields*/) {
    const double share = node.is_flag() ? static_cast<double>(node.flag()) : Share{}.parse(node);
    percent = static_cast<int>(std::lround(share * 100));
  }
  static Node schema(int /*percent*/, Fields& fields) {
    return input::either_schema(fields.schema(0.0, Share{}), fields.schema(false));
  }
};

/// Names a side that is always surprised.
struct SurprisedSide {
  static void read(const Node& node, SurpriseOdds& odds, Fields& /*fields*/) {
    const auto side = input::choose<Surprise>(node);
    odds = {side == Surprise::party ? 1.0 : 0.0, side == Surprise::foes ? 1.0 : 0.0};
  }
  static Node schema(const SurpriseOdds& /*odds*/, Fields& fields) { return fields.schema(Surprise{}); }
};

/// Weights by name, where one that is left out never comes up; or the only name.
template <NamedEnum E>
struct Weights {
  using Value = EnumMap<E, double>;
  static constexpr input::ByChoice<input::Number> kTable{input::kWeight};

  static void read(const Node& node, Value& weights, Fields& fields) {
    weights = {};
    if (!node.is_table()) {
      weights[input::choose<E>(node)] = 1;
    } else if (fields.read(node, weights, kTable)) {
      if (weights == Value{}) throw input::BadInput("the weights are all zero");
      input::check_percentages(node.members());
    }
  }
  static Node schema(const Value& weights, Fields& fields) {
    return input::either_schema(fields.schema(E{}), fields.schema(weights, kTable));
  }
};

}  // namespace

void describe_tactics(Fields& fields, Tactics& tactics) {
  fields.optional("party_targets", tactics.party_targets, "Whom the party attacks.");
  fields.optional("monster_targets", tactics.monster_targets, "Whom the monsters attack.");
  fields.optional("reach_back_rank", tactics.reach_back_rank,
                  "Share of melee turns that may pick anyone, not only the front rank.", Percent{});
  fields.optional("strike_fallen", tactics.strike_fallen,
                  "Share of monsters' attacks that go to a dying character, when there is one.", Percent{});
  fields.optional("healing", tactics.healing, "When the party heals in a fight.");
  fields.optional("adapt", tactics.adapt, "Whether the party heals earlier where a drop leaves marks.");
  fields.optional("first_aid", tactics.first_aid, "Whether the party stabilises the dying.");
  fields.optional("rationing", tactics.rationing, "How slots and features are shared among the fights.");
  fields.optional("potions", tactics.potions, "When potions are drunk.");
  fields.optional("retreat", tactics.retreat, "When the party flees.");
  fields.optional("pursuit", tactics.pursuit, "Rounds for which foes chase a character who runs.",
                  Integer{0, 10});
  fields.optional("morale", tactics.morale, "Whether monsters that can lose heart run or yield when beaten.");
  fields.optional("keep_away", tactics.keep_away,
                  "Whether the party stays out of the reach of very slow foes.");
  fields.optional("spread_out", tactics.spread_out,
                  "Whether the party spreads out once an area has caught it.");
  fields.optional("return_after", tactics.return_after,
                  R"(When a party that fled comes back for its dead, or "none".)", input::Duration{});
  fields.optional("defeat", tactics.defeat, "What happens when a fight ends with nobody standing.");
  fields.optional("round_limit", tactics.round_limit, "Rounds after which a fight is a stalemate.",
                  Integer{1, 10'000});
  fields.optional("hit_dice", tactics.hit_dice, "How long a resting character goes on spending hit dice.");
  fields.optional("heal_below", tactics.heal_below,
                  "Share of the maximum under which magic heals a character between fights.", Percent{});
  fields.optional("spare_slots", tactics.spare_slots,
                  "Whether what a long rest will bring back is spent on healing before it.");
}

void describe(Fields& fields, Policy& policy) {
  fields.shorthand("preset");
  if (fields.optional("preset", policy.preset, "The policy that the other keys change."))
    policy = policy_of(policy.preset);
  fields.optional("waits", policy.waits,
                  "It takes time of its own accord: to wait for the helpless, rest or lie up.");
  fields.optional("fights_a_day", policy.fights_a_day, "Fights that the party plans between long rests.",
                  Integer{1, 100});
  fields.optional("fights_a_rest", policy.fights_a_rest, "Fights that it expects between short rests.",
                  Integer{1, 100});
  fields.optional("rest_below", policy.rest_below,
                  "It rests when anyone has under this share of their maximum.", Share{});
  fields.optional("stop_below", policy.stop_below,
                  "It starts no fight under this share of its unscarred hit points.", Share{});
  fields.optional("stop_slots", policy.stop_slots, "It stops for the day under this share of its slots.",
                  Share{});
  fields.optional("press_on_above", policy.press_on_above,
                  "Behind the clock, it goes on while it has this share of its hit points.", Share{});
  fields.optional("lie_up_below", policy.lie_up_below,
                  "It lies up when it wakes with under this share of its unscarred hit points.", Share{});
  fields.optional("lie_up_exhaustion", policy.lie_up_exhaustion,
                  "It lies up when anyone wakes with this much exhaustion; 0 for never.", Integer{0, 10});
  fields.optional("resume_at", policy.resume_at, "It lies up until it has this share.", Share{});
  fields.optional("give_up_below", policy.give_up_below,
                  "It goes home when it has under this share and can lie up no longer.", Share{});
  fields.optional("bearable_dead", policy.bearable_dead,
                  "It goes home when a larger share of it is dead for good.", Share{});
  // No error, since a study may change the preset under these keys.
  for (const std::string_view key : {"rest_below", "lie_up_below", "lie_up_exhaustion", "resume_at"}) {
    if (!policy.waits && fields.has(key))
      fields.warn(key, "does nothing for a party that never waits; add waits = true");
  }
}

void describe_opening(Fields& fields, Encounters& encounters) {
  const input::Table chances{[](Fields& sides, SurpriseOdds& odds) {
    odds = {};
    sides.optional("party", odds.party, "Chance that the party is surprised.", Share{});
    sides.optional("foes", odds.foes, "Chance that the foes are surprised.", Share{});
    if (odds.party + odds.foes > 1 + 1e-9)
      sides.problem({}, "the two chances of surprise add up to over 100%");
  }};
  fields.optional("surprise", encounters.surprise, "The side that is surprised, or the chance for each.",
                  input::Either{SurprisedSide{}, chances});
  if (Approach approach = kUsualApproach; fields.optional(
          "distance", approach, "How far apart the sides start, or weights for that.", Weights<Distance>{}))
    encounters.approach = approach;
}

void describe(Fields& fields, Encounters& encounters) {
  if (Edition edition{}; fields.optional(
          "budget", edition, "The edition whose budgets the difficulties name.", content::EditionForm{}))
    encounters.budget = edition;
  // Scales multiply, so that the scenario's reaches every fight.
  if (double scale = 1; fields.optional("scale", scale, "Multiplies the budgets.", input::Number{0.01, 100}))
    encounters.scale *= scale;
  encounters.foes_given |=
      fields.optional("foes", encounters.mix.weights, "Weights for one foe, two, a few (3 to 6) and a horde.",
                      Weights<Crowd>{});
  fields.optional("bosses", encounters.bosses, "Whether a challenge above the party's level may be drawn.");
  fields.optional("mobs", encounters.mobs,
                  "Whether more than two sturdy foes for each character may be drawn.");
  fields.optional("leader", encounters.mix.leader, "Share of groups that are a leader with followers.",
                  Share{});
  fields.optional("most_foes", encounters.mix.most_foes, "The size of the largest group.",
                  Integer{1, kMaxFoes});
  fields.optional("types", encounters.types, "Only creatures of these types are drawn.");
  fields.optional("from", encounters.from, "Only these monsters are drawn.");
  fields.optional("except", encounters.except, "These monsters are never drawn.");
  describe_opening(fields, encounters);
}

void describe(Fields& fields, Afterwards& afterwards) {
  fields.optional("lifestyle", afterwards.lifestyle, "The quality of the nights, and what they cost.");
  fields.optional("days", afterwards.most_days, "A party not whole after so long never is.", Days{});
  fields.optional("cures", afterwards.cures, "The town cures diseases, poisons and curses.");
}

int Days::parse(const Node& node) const {
  const auto is_letter = [](unsigned char letter) { return std::isalpha(letter) != 0; };
  if (!node.is_text() || std::ranges::none_of(node.text(), is_letter))
    return static_cast<int>(Integer{min, kMaxDays}.parse(node));
  const int minutes = input::Duration{min * kMinutesPerDay, kMaxDays * kMinutesPerDay}.parse(node);
  if (minutes % kMinutesPerDay != 0) node.refuse("a whole number of days");
  return minutes / kMinutesPerDay;
}

Node Days::schema(int days, Fields& fields) const {
  return input::either_schema(fields.schema(days, Integer{min, kMaxDays}),
                              fields.schema(days, input::Duration{}));
}

Node any_of_types(std::vector<Node> types) { return Node::table({{"type", Node::list(std::move(types))}}); }

}  // namespace respite::scenario
