// A figure with its interval, and how it is put into words.
#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "reports/table.hpp"

namespace respite::reports {

inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

struct Estimate {
  double value = kUnknown;
  double low = kUnknown;
  double high = kUnknown;

  bool known() const;
  /// 1 or -1 when the whole interval is on that side of 0, and 0 for no clear difference.
  int clear_sign() const { return static_cast<int>(low > 0) - static_cast<int>(high < 0); }
};

/// From the columns `estimate,low,high`.
Estimate estimate_in(const Row& row);
/// From the columns `NAME,NAME_low,NAME_high`.
Estimate estimate_in(const Row& row, const std::string& name);

struct Unit {
  bool share = false;       ///< Shown in per cent, and a difference of two in percentage points.
  bool difference = false;  ///< Shown with its sign.
  std::string suffix;       ///< " days"

  double scale() const { return share ? 100 : 1; }
  Unit of_difference() const { return {share, true, suffix}; }
  /// `title` with the unit after it: "Dead (%)".
  std::string axis(std::string_view title) const;
};

inline const Unit kShare{.share = true};

/// An estimate in words, to as many decimals as its interval supports. Rounding never makes it say
/// "never" or "always", nor makes a clear difference look unclear.
struct Wording {
  std::string number;    ///< "3.1%", "+1.2"
  std::string unit;      ///< "", " points"
  std::string interval;  ///< "3.0–3.3", "+1.0 to +1.5"
};

Wording word(const Estimate& estimate, const Unit& unit);

/// "3.1% (3.0–3.3)", "+1.2 points (+1.0 to +1.5)"
std::string phrase(const Wording& wording);
inline std::string phrase(const Estimate& estimate, const Unit& unit) { return phrase(word(estimate, unit)); }

/// A figure with no interval, to three significant digits.
std::string phrase(double value, const Unit& unit);

/// Two levels without their intervals, to the digits of the rougher; or, if they are clearly `apart`, to as
/// many as it takes to show that.
std::pair<std::string, std::string> side_by_side(const Estimate& first, const Estimate& second,
                                                 const Unit& unit, bool apart);

/// With this many decimals, which may be up to ten.
std::string fixed(double value, int decimals);

}  // namespace respite::reports
