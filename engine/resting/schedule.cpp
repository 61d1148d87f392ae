#include "engine/resting/schedule.hpp"

#include <algorithm>

namespace respite {

Schedule::Schedule(const RestRules& rules) : rules_(&rules) {
  for (int kind = 0; kind < std::ssize(rules.rests); ++kind) {
    if (rules.rests[kind].counts_as == RestRole::long_) start_wait(kind, 0);
  }
}

void Schedule::begin(const Day& day) {
  today_ = day;
  taken_today_ = {};
  if (!day.downtime) return disturb();
  if (!quiet_since_) quiet_since_ = day.start();
  if (!day.haven) {
    safe_since_.reset();
  } else if (!safe_since_) {
    safe_since_ = day.start();
  }
}

void Schedule::disturb() {
  quiet_since_.reset();
  safe_since_.reset();
}

std::optional<Booking> Schedule::next(int kind, int from) const {
  const RestKind& rest = rules_->rests[kind];
  if (rest.needs_haven && !today_.haven) return {};
  if (rest.per_day > 0 && taken_today_[kind] >= rest.per_day) return {};
  const int start = std::max(from, allowed_from_[kind]);
  if (start >= today_.end()) return {};
  return Booking{kind, start, start + rest.minutes};
}

std::optional<Booking> Schedule::longest(int from, int until, KindMask skip) const {
  for (int kind = 0; kind < std::ssize(rules_->rests); ++kind) {
    if (rules_->rests[kind].minutes > until - from || (skip >> kind & 1U) != 0) continue;
    if (const auto rest = next(kind, from); rest && rest->end <= until) return rest;
  }
  return {};
}

std::optional<Booking> Schedule::tonight(KindMask skip) const {
  if (quiet_since_) {
    for (int kind = 0; kind < std::ssize(rules_->rests); ++kind) {
      // Idle days do not make up for lost sleep: a rest that a full night would hold needs the night.
      if (rules_->rests[kind].minutes <= std::max(today_.night, kFullNight)) break;
      if (const auto rest = across_days(kind); rest && (skip >> kind & 1U) == 0) return rest;
    }
  }
  return longest(today_.end() - today_.night, today_.end(), skip);
}

std::optional<Booking> Schedule::across_days(int kind) const {
  const RestKind& rest = rules_->rests[kind];
  const std::optional<int> since = rest.needs_haven ? safe_since_ : quiet_since_;
  if (!since) return {};
  const auto earliest = next(kind, *since);
  if (!earliest || earliest->end > today_.end()) return {};
  return Booking{kind, today_.end() - rest.minutes, today_.end()};
}

void Schedule::record(const Booking& rest) {
  ++taken_today_[rest.kind];
  start_wait(rest.kind, rest.end);
  // A haven's rest is taken in place of the plain one, and so starts the wait for that too.
  const RestKind& taken = rules_->rests[rest.kind];
  for (int kind = rest.kind + 1; taken.needs_haven && kind < std::ssize(rules_->rests); ++kind) {
    const RestKind& plain = rules_->rests[kind];
    if (!plain.needs_haven && plain.minutes == taken.minutes && plain.counts_as == taken.counts_as)
      start_wait(kind, rest.end);
  }
}

void Schedule::start_wait(int kind, int end) {
  const RestKind& rest = rules_->rests[kind];
  allowed_from_[kind] = end + std::max(rest.wait, rest.once_in - rest.minutes);
}

int Schedule::days_of_downtime() const {
  return quiet_since_ ? (today_.end() - *quiet_since_) / kMinutesPerDay : 0;
}

}  // namespace respite
