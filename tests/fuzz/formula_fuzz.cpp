// Formulas, and the smaller grammars beside them: numbers, durations and counted names.
#include <cmath>

#include "sim/input/formula.hpp"
#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"
#include "tests/fuzz/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace respite::input;
  using respite::testing::accepted;
  using respite::testing::insist;
  const std::string_view text = respite::testing::as_text(data, size);
  const Variables variables{{"level", 5}, {"wis", -1}, {"zero", 0}, {"max_hp", 1e6}};

  accepted([&] {
    const Formula formula(text);
    if (formula.has_dice()) return insist(!formula.rolls(variables).empty());
    insist(std::abs(formula.number(variables) - static_cast<double>(formula.integer(variables))) <= 1);
  });
  accepted([&] { insist(std::isfinite(parse_number(text))); });
  if (int minutes = 0; accepted([&] { minutes = parse_duration(text); })) {
    insist(parse_duration(duration_text(minutes)) == minutes);
  }
  accepted([&] {
    for (const auto& [count, name] : parse_counted_names(text)) {
      insist(count >= 1 && count <= kMaxCount && find_name(name, {name}));
    }
  });
  return 0;
}
