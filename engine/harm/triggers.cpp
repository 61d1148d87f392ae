#include "engine/harm/triggers.hpp"

#include <algorithm>

#include "engine/harm/apply.hpp"
#include "engine/harm/counters.hpp"
#include "engine/harm/d20.hpp"

namespace respite {
namespace {

int check_bonus(const Creature& checker, const Test& test) {
  return test.medicine ? checker.profile->medicine : modifier(checker.score(test.ability));
}

/// One trigger acting on one creature.
class Firing {
 public:
  Firing(World& world, Creature& subject, const Trigger& trigger, const Occasion& occasion)
      : world_(world), subject_(subject), source_{.name = trigger.name, .occasion = occasion} {
    if (!trigger.name.empty()) source_.occasion.cause = Cause::house_rule;
  }

  void act(const Consequence& consequence) {
    if (!figuring().holds(consequence.condition)) return;
    if (!source_.name.empty()) world_.tell(event::TriggerFired{subject_, source_.name});
    carry_out(consequence);
    if (!source_.name.empty()) world_.tell(event::TriggerEnded{});
  }

 private:
  void follow(const Consequence& consequence) {
    if (subject_.alive() && figuring().holds(consequence.condition)) carry_out(consequence);
  }

  void carry_out(const Consequence& consequence) {
    if (!brings_effect(consequence.test)) {
      for (const Consequence& other : consequence.otherwise) follow(other);
      return;
    }
    if (consequence.to == Recipients::self) {
      apply(world_, consequence.effect, subject_, source_);
    } else {
      for (Creature& member : world_.party)
        if (&member != &subject_ || consequence.to == Recipients::party)
          apply(world_, consequence.effect, member, source_);
    }
    if (const Row* const row = pick_row(consequence)) follow(row->consequence);
  }

  [[nodiscard]] Figuring figuring() const { return rolling(world_, subject_, &source_.occasion); }

  bool brings_effect(const Test& test) {
    if (test.kind == TestKind::chance) return world_.dice.uniform() < figuring().exact(test.amount);
    const int amount = figuring().whole(test.amount);
    int& margin = source_.occasion.details[Detail::margin];
    switch (test.kind) {
      case TestKind::save: margin = save_margin(world_, subject_, test.ability, amount); return margin < 0;
      case TestKind::check: margin = check_margin(test, amount); return margin >= 0;
      case TestKind::counter: return pay(world_, subject_, test.index, amount);
      case TestKind::pool:
        if (subject_.uses[test.index] < amount) return false;
        subject_.set_uses(test.index, subject_.uses[test.index] - amount);
        return true;
      default: return true;
    }
  }

  /// With nobody to make it, a check just fails.
  int check_margin(const Test& test, int dc) {
    const Creature* checker = !test.by_companion && subject_.can_act() ? &subject_ : nullptr;
    for (const Creature& other : world_.party) {
      if (test.by_companion && &other != &subject_ && other.can_act() &&
          (checker == nullptr || check_bonus(other, test) > check_bonus(*checker, test)))
        checker = &other;
    }
    if (checker == nullptr) return -1;
    const int total = ability_check(world_.dice, *checker, check_bonus(*checker, test));
    world_.tell(event::CheckRolled{*checker, test.medicine ? "Medicine" : name_of(test.ability), total, dc});
    return total - dc;
  }

  const Row* pick_row(const Consequence& consequence) {
    if (consequence.table.empty() || !subject_.alive()) return nullptr;
    if (consequence.has_one_sequel()) return consequence.table.data();
    if (consequence.roll.is_nothing()) return pick_by_weight(consequence.table);
    const int roll = source_.occasion.details[Detail::roll] = figuring().whole(consequence.roll);
    world_.tell(event::TableRolled{subject_, roll});
    const auto row = std::ranges::find_if(
        consequence.table, [&](const Row& each) { return each.low <= roll && roll <= each.high; });
    return row != consequence.table.end() ? &*row : nullptr;
  }

  const Row* pick_by_weight(const std::vector<Row>& table) {
    const Figuring mean{world_, subject_, &source_.occasion};
    const auto weight_of = [&](const Row& row) { return std::max(mean.exact(row.weight), 0.0); };
    double total = 0;
    for (const Row& row : table) total += weight_of(row);
    double luck = world_.dice.uniform() * total;
    for (const Row& row : table)
      if (luck -= weight_of(row); luck < 0) return &row;
    return nullptr;
  }

  World& world_;
  Creature& subject_;
  Source source_;
};

bool speaks_for_the_party(const World& world, const Creature& member) {
  const auto first = std::ranges::find_if(
      world.party, [](const Creature& each) { return each.alive() && !each.has(Condition::petrified); });
  return first != world.party.end() && &*first == &member;
}

void fire(World& world, Creature& creature, const Trigger& trigger, const Occasion& occasion) {
  Chain& chain = world.chain;
  const Chain::Link link{&trigger, &creature};
  if (chain.depth == 0) chain.firings = 0;
  if (chain.depth == Chain::kMaxDepth || chain.firings == Chain::kMaxFirings ||
      std::count(chain.links.begin(), chain.links.begin() + chain.depth, link) > 0)
    return;
  chain.links[chain.depth++] = link;
  ++chain.firings;
  Firing(world, creature, trigger, occasion).act(trigger.consequence);
  --chain.depth;
}

void fire_each(World& world, Creature& creature, const Triggers& triggers, const Occasion& occasion) {
  for (const Trigger& trigger : triggers.list) {
    if (!creature.alive()) return;
    // Once something has kept it up, it is no longer about to drop.
    if (occasion.cues.has(Cue::about_to_drop) && (creature.hp > 0 || !creature.up())) return;
    if (answers(trigger, occasion) && (!trigger.once_for_the_party || speaks_for_the_party(world, creature)))
      fire(world, creature, trigger, occasion);
  }
}

}  // namespace

bool answers(const Trigger& trigger, const Occasion& occasion) {
  for (const Cue cue : {Cue::rest_start, Cue::rest_end, Cue::counter_rise})
    if (occasion.cues.has(cue)) return (trigger.among[cue] & occasion.which) != 0;
  return trigger.cues.has_any(occasion.cues);
}

void set_off(World& world, Creature& creature, const Occasion& occasion) {
  // Time stands still for a statue.
  if (!creature.cues.has_any(occasion.cues) || !creature.alive() ||
      (creature.has(Condition::petrified) && kCuesForAll.has_any(occasion.cues)))
    return;
  fire_each(world, creature, creature.profile->triggers, occasion);
  if (creature.is_character()) fire_each(world, creature, creature.rules->triggers, occasion);
}

void alarm_companions(World& world, const Creature& member, Cue cue) {
  for (Creature& other : world.party)
    if (other.cues.has(cue) && &other != &member) set_off(world, other, {cue});
}

}  // namespace respite
