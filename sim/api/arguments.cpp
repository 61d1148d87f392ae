#include "sim/api/arguments.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "sim/input/doubts.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"

namespace respite::api {
namespace {

input::Place place_of(std::string_view option) { return input::Place(fmt::format("--{}", option)); }

// In a whole number, a comma before exactly three digits can only separate thousands.
std::string without_separators(std::string_view text) {
  const std::vector<std::string_view> groups = input::split(text, ',');
  std::string digits(groups.front());
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (groups[i].size() != 3) return std::string(text);
    digits += groups[i];
  }
  return digits;
}

double parse_number(std::string_view option, std::string_view text) {
  try {
    return input::parse_number(text);
  } catch (const input::BadInput& error) {
    throw input::BadInput(place_of(option), error.problems().front().cause);
  }
}

}  // namespace

std::vector<std::string> Arguments::all(std::string_view option) const {
  const auto found = options.find(option);
  return found == options.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Arguments::text(std::string_view option) const {
  const std::vector<std::string> values = all(option);
  if (values.empty()) return std::nullopt;
  return values.back();
}

std::optional<std::uint64_t> Arguments::whole(std::string_view option, std::uint64_t least,
                                              std::uint64_t most) const {
  const std::optional<std::string> typed = text(option);
  if (!typed) return std::nullopt;
  if (const std::string doubt = input::doubt_about_count(*typed); !doubt.empty())
    throw input::BadInput(place_of(option), doubt);
  const std::string digits = without_separators(*typed);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  bool exact = error == std::errc{} && end == digits.data() + digits.size();
  if (!exact) {
    const double real = parse_number(option, digits);
    exact = real >= 0 && real <= 0x1p53 && real == std::floor(real);
    value = exact ? static_cast<std::uint64_t>(real) : 0;
  }
  if (exact && least <= value && value <= most) return value;
  throw input::BadInput(place_of(option), fmt::format("expected a whole number from {} to {}, found {}",
                                                      least, most, input::in_quotes(*typed)));
}

std::optional<double> Arguments::number(std::string_view option) const {
  const std::optional<std::string> typed = text(option);
  if (!typed) return std::nullopt;
  return parse_number(option, *typed);
}

}  // namespace respite::api
