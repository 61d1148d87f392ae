// Finding who in the party can meet a need, and having them do it.
#pragma once

#include <span>

#include "engine/creature/usable.hpp"
#include "engine/harm/apply.hpp"
#include "engine/harm/healing.hpp"
#include "engine/resting/camp_state.hpp"

namespace respite {

/// A member with a remedy of theirs. It is false if nobody was found.
struct Helper {
  int position = 0;
  Creature* user = nullptr;
  const Option* remedy = nullptr;
  bool may_prepare = false;

  explicit operator bool() const { return user != nullptr; }
  [[nodiscard]] const Action& action() const { return *remedy->action; }
  [[nodiscard]] const Effect& effect() const { return *remedy->effect; }
  [[nodiscard]] bool reaches(const Creature& target) const { return can_go_to(*remedy, *user, target); }
  [[nodiscard]] bool ready() const {
    return can_use_at_leisure(*user, *remedy) && (may_prepare || !action().unprepared);
  }

  void serve(World& world, std::span<Creature* const> targets) const {
    use_in_camp(world, *user, action(), targets);
  }
  void serve(World& world, Creature& target) const {
    Creature* const only = &target;
    serve(world, {&only, 1});
  }
};

/// Visits each remedy for a need that a member who can act has, whether or not they can pay for it now.
template <class Visit>
void for_each_helper(const CampState& camp, Need need, const Visit& visit) {
  if (!camp.needs_met.has(need)) return;
  for (int position = 0; position < camp.size(); ++position) {
    Creature& user = camp.member(position);
    if (!user.can_act()) continue;
    for (const Option& remedy : camp.remedies(position).by_need[need])
      if (remedy.serves_in_camp) visit(Helper{position, &user, &remedy, camp.campers[position].may_prepare});
  }
}

/// The cheapest remedy that `suits` and can be paid for now.
template <class Suits>
Helper cheapest_helper(const CampState& camp, Need need, const Suits& suits) {
  Helper best;
  for_each_helper(camp, need, [&](const Helper& helper) {
    if ((!best || helper.remedy->camp_price < best.remedy->camp_price) && helper.ready() && suits(helper))
      best = helper;
  });
  return best;
}

/// Whether a remedy that `suits` could be paid for after a rest: its supplies have not run out.
template <class Suits>
bool help_in_prospect(const CampState& camp, Need need, const Suits& suits) {
  bool found = false;
  for_each_helper(camp, need, [&](const Helper& helper) {
    const PoolMask supplies = helper.remedy->pools & camp.remedies(helper.position).supplies;
    found = found || ((supplies & ~helper.user->pools_left) == 0 && suits(helper));
  });
  return found;
}

/// Some of the party, with no allocation.
class Patients {
 public:
  void add(Creature& creature) { members_[size_++] = &creature; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::span<Creature*> all() { return {members_.data(), size_}; }

 private:
  std::array<Creature*, kMaxPartySize> members_;
  std::size_t size_ = 0;
};

}  // namespace respite
