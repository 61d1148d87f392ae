#include "sim/expedition/convalescence.hpp"

#include <bit>

#include "sim/expedition/party.hpp"

namespace respite::expedition {
namespace {

// SRD lifestyle expenses, in copper a day.
constexpr EnumMap<Quality, std::int64_t> kLifestylePrices{{10, 20, 100, 200, 400, 1000}};

static_assert(kMaxPartySize <= 64, "a party is a bit for each member");

std::uint64_t members_who(const World& world, const auto& are_so) {
  std::uint64_t members = 0;
  for (int member = 0; member < std::ssize(world.party); ++member)
    members |= std::uint64_t{are_so(member)} << member;
  return members;
}

}  // namespace

Convalescence convalesce(World& world, Camp& camp, const scenario::Afterwards& afterwards, int first_day) {
  const auto survives = [&](int member) { return !is_gone(world.party[static_cast<std::size_t>(member)]); };
  const std::uint64_t survivors = members_who(world, survives);
  if (survivors == 0) return {};
  Convalescence convalescence{.recovery = Recovery::whole};
  world.tell(event::PartyDid{event::Step::expedition_ends});

  for (;; ++convalescence.days) {
    if (afterwards.cures) camp.buy_cures();
    const std::uint64_t ailing =
        survivors & ~members_who(world, [&](int member) { return camp.whole(member); });
    if (ailing == 0) break;
    const Day day{.number = first_day + convalescence.days,
                  .in_stage = convalescence.days,
                  .downtime = true,
                  .haven = true,
                  .setting = &afterwards.setting};
    const auto beyond_help = [&](int member) {
      return (ailing >> member & 1U) != 0 && (!survives(member) || !camp.can_improve(member, day));
    };
    if (convalescence.days == afterwards.most_days || members_who(world, beyond_help) != 0) {
      convalescence.recovery = Recovery::never;
      break;
    }
    world.tell(event::DayBegan{convalescence.days, event::DayKind::afterwards});
    camp.dawn(day, false);
    camp.night();
  }

  convalescence.copper =
      kLifestylePrices[afterwards.lifestyle] * convalescence.days * std::popcount(survivors);
  if (convalescence.recovery == Recovery::whole) {
    world.tell(event::BecameWhole{convalescence.days});
  } else {
    world.tell(event::PartyDid{event::Step::never_whole});
  }
  return convalescence;
}

}  // namespace respite::expedition
