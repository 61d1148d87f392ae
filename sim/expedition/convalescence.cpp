#include "sim/expedition/convalescence.hpp"

#include <bit>

#include "sim/expedition/company.hpp"

namespace respite::expedition {
namespace {

// SRD lifestyle expenses, in copper a day.
constexpr EnumMap<Quality, std::int64_t> kLifestylePrices{{10, 20, 100, 200, 400, 1000}};

static_assert(kMaxPartySize <= 64, "a party is a bit for each member");

std::uint64_t members_who(const Scene& scene, const auto& are_so) {
  std::uint64_t members = 0;
  for (int member = 0; member < std::ssize(scene.party); ++member)
    members |= std::uint64_t{are_so(member)} << member;
  return members;
}

}  // namespace

Convalescence convalesce(Scene& scene, Camp& camp, const scenario::Afterwards& afterwards, int first_day) {
  const auto survives = [&](int member) { return !is_gone(scene.party[static_cast<std::size_t>(member)]); };
  const std::uint64_t survivors = members_who(scene, survives);
  if (survivors == 0) return {};
  Convalescence convalescence{.recovery = Recovery::whole};
  scene.tell("The expedition is over.");

  for (;; ++convalescence.days) {
    if (afterwards.cures) camp.buy_cures();
    const std::uint64_t ailing =
        survivors & ~members_who(scene, [&](int member) { return camp.whole(member); });
    if (ailing == 0) break;
    const Day day{.number = first_day + convalescence.days,
                  .in_stage = convalescence.days,
                  .downtime = true,
                  .haven = true,
                  .setting = &afterwards.setting};
    const auto beyond_help = [&](int member) {
      return (ailing >> member & 1U) != 0 && (!survives(member) || !camp.can_improve(member, day));
    };
    if (convalescence.days == afterwards.most_days || members_who(scene, beyond_help) != 0) {
      convalescence.recovery = Recovery::never;
      break;
    }
    scene.tell("Afterwards, day {}.", convalescence.days + 1);
    camp.dawn(day, false);
    camp.night();
  }

  convalescence.copper =
      kLifestylePrices[afterwards.lifestyle] * convalescence.days * std::popcount(survivors);
  if (convalescence.recovery == Recovery::whole) {
    scene.tell("Days of downtime until the survivors are whole: {}.", convalescence.days);
  } else {
    scene.tell("Not every survivor will be whole again.");
  }
  return convalescence;
}

}  // namespace respite::expedition
