// Finding who in the party can meet a need, outside a fight.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/creature/usable.hpp"
#include "engine/world/world.hpp"

namespace respite {

/// The party, as those who might help.
struct Carers {
  World& world;
  EnumSet<Need> needs_met;        ///< By anyone, alive or not.
  std::uint64_t may_prepare = 0;  ///< A bit for each member who could still change their spells.
};
static_assert(kMaxPartySize <= 64);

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
  [[nodiscard]] PoolMask supplies() const { return user->true_form->playbook.remedies.supplies; }
  [[nodiscard]] bool uses_supplies() const { return (remedy->spends & supplies()) != 0; }
  [[nodiscard]] bool ready() const {
    return can_use_at_leisure(*user, *remedy) && (may_prepare || !action().unprepared);
  }
};

/// Visits each remedy for a need that a member who can act has, whether or not they can pay for it now.
template <class Visit>
void for_each_helper(const Carers& carers, Need need, const Visit& visit) {
  if (!carers.needs_met.has(need)) return;
  for (Creature& user : carers.world.party) {
    if (!user.can_act()) continue;
    for (const Option& remedy : user.true_form->playbook.remedies.by_need[need])
      if (remedy.serves_in_camp)
        visit(Helper{static_cast<int>(user.index()), &user, &remedy,
                     (carers.may_prepare >> user.index() & 1) != 0});
  }
}

/// The cheapest remedy that `suits` and can be paid for now.
template <class Suits>
Helper cheapest_helper(const Carers& carers, Need need, const Suits& suits) {
  Helper best;
  for_each_helper(carers, need, [&](const Helper& helper) {
    if ((!best || helper.remedy->camp_price < best.remedy->camp_price) && helper.ready() && suits(helper))
      best = helper;
  });
  return best;
}

/// Whether a remedy that `suits` could be paid for after a rest: its supplies have not run out.
template <class Suits>
bool help_in_prospect(const Carers& carers, Need need, const Suits& suits) {
  bool found = false;
  for_each_helper(carers, need, [&](const Helper& helper) {
    const PoolMask supplies = helper.remedy->pools & helper.supplies();
    found = found || ((supplies & ~helper.user->pools_left) == 0 && suits(helper));
  });
  return found;
}

/// Some of the party, with no allocation.
class Patients {
 public:
  void add(Creature& creature) { members_[size_++] = &creature; }
  void clear() { size_ = 0; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::span<Creature*> all() { return {members_.data(), size_}; }

 private:
  std::array<Creature*, kMaxPartySize> members_;
  std::size_t size_ = 0;
};

}  // namespace respite
