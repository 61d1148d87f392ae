#include "engine/resting/schedule.hpp"

#include "tests/support/catch.hpp"

namespace respite {
namespace {

constexpr int kHour = 60;

RestRules rules_with(RestKind long_rest) {
  long_rest.counts_as = RestRole::long_;
  return {.rests = {std::move(long_rest), {.minutes = kHour, .counts_as = RestRole::short_}}};
}

}  // namespace

TEST_CASE("A wait runs from the end of one long rest to the start of the next") {
  const RestRules rules = rules_with({.minutes = 4 * kHour, .wait = 16 * kHour});
  Schedule schedule(rules);
  schedule.begin({});
  CHECK(schedule.longest(0, 20 * kHour - 1)->kind == 1);
  const Booking rest = *schedule.longest(0, 20 * kHour);
  CHECK(rest.kind == 0);
  CHECK(rest.start == 16 * kHour);
  schedule.record(rest);
  schedule.begin({.number = 1});
  CHECK(schedule.next(0, kMinutesPerDay)->start == 36 * kHour);
}

TEST_CASE("Once in 24 hours runs from end to end") {
  const RestRules rules = rules_with({.minutes = 4 * kHour, .once_in = 24 * kHour});
  Schedule schedule(rules);
  schedule.begin({.night = 10 * kHour});
  CHECK(schedule.tonight()->start == 20 * kHour);
}

TEST_CASE("A long rest by day rules out that night's") {
  const RestRules rules = rules_with({.minutes = 8 * kHour, .wait = 16 * kHour});
  Schedule schedule(rules);
  schedule.begin({.number = 1});
  schedule.record(*schedule.longest(24 * kHour, 32 * kHour));
  CHECK(schedule.tonight()->kind == 1);
  schedule.begin({.number = 2});
  CHECK(schedule.tonight()->kind == 0);
}

TEST_CASE("A rest of days needs them unbroken, and all in a haven if it needs one") {
  const RestRules rules = rules_with({.minutes = 2 * kMinutesPerDay, .needs_haven = true});
  Schedule schedule(rules);
  int day = 0;
  const auto night_of = [&](bool haven, bool fight = false) {
    schedule.begin({.number = day++, .downtime = true, .haven = haven});
    if (fight) schedule.disturb();
    return schedule.tonight()->kind;
  };
  CHECK(night_of(false) == 1);
  CHECK(night_of(true) == 1);
  CHECK(night_of(true, true) == 1);
  CHECK(night_of(true) == 1);
  CHECK(night_of(true) == 0);
  CHECK(schedule.days_of_downtime() == 2);
}

}  // namespace respite
