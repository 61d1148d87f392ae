#include "reports/content/estimate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace respite::reports {
namespace {

constexpr int kMostDecimals = 10;
constexpr double kRoughInterval = 10;

double rounded(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return std::round(value * scale) / scale;
}

int decimals_to_resolve(double step) {
  return static_cast<int>(std::clamp(std::ceil(-std::log10(step)), 0.0, double{kMostDecimals}));
}

/// Three significant digits, without trailing zeros.
int decimals_for_exact(double value) {
  int decimals = value == 0 ? 0 : decimals_to_resolve(std::abs(value) / 100);
  while (decimals > 0 && rounded(value, decimals - 1) == rounded(value, decimals)) --decimals;
  return decimals;
}

/// Adds decimals until `value` no longer passes for none or all.
int honest_decimals(double value, int decimals, const Unit& unit) {
  const auto misleads = [&](double landmark) {
    return value != landmark && rounded(value, decimals) == landmark;
  };
  while (decimals < kMostDecimals && (misleads(0) || (unit.share && misleads(100)))) ++decimals;
  return decimals;
}

std::string digits(double value, int decimals, const Unit& unit) {
  if (std::isnan(value)) return "?";
  if (value == 0) return "0";
  if (unit.share && !unit.difference && value == 100) return "100";
  decimals = honest_decimals(value, decimals, unit);
  value = rounded(value, decimals);  // Printing would round a half to even, and 0.5 to 0.
  return unit.difference && !std::signbit(value) ? '+' + fixed(value, decimals) : fixed(value, decimals);
}

}  // namespace

std::string fixed(double value, int decimals) {
  // A report has thousands of these, and this is quicker than fmt.
  std::array<char, std::numeric_limits<double>::max_exponent10 + kMostDecimals + 3> text;
  const auto written =
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, decimals);
  return {text.data(), written.ptr};
}

bool Estimate::known() const { return !std::isnan(value); }

Estimate estimate_in(const Row& row) {
  return {row.number("estimate"), row.number("low"), row.number("high")};
}

Estimate estimate_in(const Row& row, const std::string& name) {
  return {row.number(name), row.number(name + "_low"), row.number(name + "_high")};
}

std::string Unit::axis(std::string_view title) const {
  if (share) return fmt::format("{} ({})", title, difference ? "percentage points" : "%");
  return suffix.empty() ? std::string(title) : fmt::format("{} ({})", title, suffix.substr(1));
}

Wording word(const Estimate& estimate, const Unit& unit) {
  if (!estimate.known()) return {.number = "n/a"};
  const double value = estimate.value * unit.scale();
  const double low = estimate.low * unit.scale();
  const double high = estimate.high * unit.scale();
  // The last digit is worth at most a third of the interval.
  int decimals = high > low ? decimals_to_resolve((high - low) / 3) : decimals_for_exact(value);
  // Whole percentages would often seem not to add up, so they are kept for rough figures.
  if (unit.share && high > low && high - low < kRoughInterval) decimals = std::max(decimals, 1);

  Wording wording{.number = digits(value, decimals, unit), .unit = unit.suffix};
  if (unit.difference && estimate.clear_sign() == 0 && value != 0 && rounded(value, decimals) == 0) {
    wording.number = fixed(0, decimals);  // More digits would only be noise.
  }
  if (unit.share && unit.difference) wording.unit = wording.number.substr(1) == "1" ? " point" : " points";
  if (unit.share && !unit.difference) wording.number += '%';
  if (!std::isnan(low) || !std::isnan(high)) {
    const char* joint = unit.difference || low < 0 ? " to " : "–";
    // A level's lower bound may be rounded to 0, which claims nothing.
    const bool negligible = !unit.difference && rounded(low, decimals) == 0;
    wording.interval = digits(negligible ? 0 : low, decimals, unit) + joint + digits(high, decimals, unit);
  }
  return wording;
}

std::string phrase(const Wording& wording) {
  const auto& [number, suffix, interval] = wording;
  return interval.empty() ? number + suffix : fmt::format("{}{} ({})", number, suffix, interval);
}

std::string phrase(double value, const Unit& unit) { return phrase(Estimate{.value = value}, unit); }

std::pair<std::string, std::string> side_by_side(const Estimate& first, const Estimate& second,
                                                 const Unit& unit, bool apart) {
  const Estimate& rougher = second.high - second.low > first.high - first.low ? second : first;
  Wording one = word({first.value, rougher.low, rougher.high}, unit);
  Wording other = word({second.value, rougher.low, rougher.high}, unit);
  const double gap = second.value - first.value;
  // Paired trials can make a difference clear that is less than the last digit of either level.
  if (apart && std::abs(gap) > 0 &&
      (std::strtod(other.number.c_str(), nullptr) - std::strtod(one.number.c_str(), nullptr)) * gap <= 0) {
    one = word({first.value, 0, std::abs(gap)}, unit);
    other = word({second.value, 0, std::abs(gap)}, unit);
  }
  return {one.number + one.unit, other.number + other.unit};
}

}  // namespace respite::reports
