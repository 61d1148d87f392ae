// Whatever is taken for dice is within the limits, and reads back from its printed form.
#include "sim/input/formula.hpp"
#include "tests/fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace respite;
  using testing::insist;
  Rolls rolls;
  const std::string_view dice = input::split_label(testing::as_text(data, size)).formula;
  if (!testing::accepted([&] { rolls = input::parse_rolls(dice); })) return 0;

  int count = 0;
  for (const Roll roll : rolls) {
    count += roll.count;
    insist(roll.count >= 0 && roll.sides <= kMaxSides && (roll.count == 0 || roll.sides >= 1));
    insist(std::abs(roll.bonus) <= kMaxRollBonus);
    insist(input::parse_roll(to_string(roll)) == roll);
  }
  insist(!rolls.empty() && count <= kMaxDiceInRoll);
  return 0;
}
