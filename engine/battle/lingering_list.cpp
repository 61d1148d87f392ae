#include "engine/battle/lingering_list.hpp"

#include <utility>

namespace respite {

void LingeringList::tie(const Lingering& held) const {
  held.source->fight.effects_from |= bit_of(held);
  held.target->fight.effects_on |= bit_of(held);
}

void LingeringList::add(const Lingering& held) {
  // Taking the place of the last, if it has ended, keeps the list short when an effect comes and goes each
  // turn.
  if (!all_.empty() && all_.back().source == nullptr) all_.pop_back();
  tie(all_.emplace_back(held));
}

Creature& LingeringList::lift(Lingering& held) {
  // In a longer list, the bit may stand for another effect too.
  if (all_.size() <= kEffectBits) {
    held.source->fight.effects_from &= ~bit_of(held);
    held.target->fight.effects_on &= ~bit_of(held);
  }
  has_gaps_ = true;
  return *std::exchange(held.source, nullptr);
}

void LingeringList::sweep() {
  if (!std::exchange(has_gaps_, false)) return;
  std::erase_if(all_, [](const Lingering& held) { return held.source == nullptr; });
  for (const Lingering& held : all_) held.source->fight.effects_from = held.target->fight.effects_on = 0;
  for (const Lingering& held : all_) tie(held);
}

}  // namespace respite
