#include "sim/input/quantities.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::input {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
constexpr int kHour = 60;
constexpr int kDay = 24 * kHour;

struct Unit {
  std::string_view name;
  int minutes;
};

constexpr auto kUnits = std::to_array<Unit>({{"min", 1},
                                             {"minute", 1},
                                             {"m", 1},
                                             {"h", kHour},
                                             {"hour", kHour},
                                             {"hr", kHour},
                                             {"day", kDay},
                                             {"d", kDay},
                                             {"week", 7 * kDay},
                                             {"wk", 7 * kDay}});

constexpr auto kCountWords =
    std::to_array<std::string_view>({"one ", "two ", "three ", "four ", "five ", "six ", "seven ", "eight ",
                                     "nine ", "ten ", "eleven ", "twelve "});

bool all_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

/// Removes the leading run of `letters` from `text`, and returns it.
std::string_view take_run(std::string_view& text, std::string_view letters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(letters));
  text = trim(text.substr(run.size()));
  return run;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (fold(text.substr(0, prefix.size())) != prefix) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

/// Whether `text` is one to three digits and then groups of three.
bool is_grouped(std::string_view text, char separator) {
  const std::vector<std::string_view> groups = split(text, separator);
  return groups.size() > 1 && groups.front().size() <= 3 && !text.starts_with('0') &&
         std::ranges::all_of(groups, all_digits) &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3; });
}

std::optional<double> unsigned_decimal(std::string_view text) {
  if (text.find_first_of(".0123456789") != 0) return std::nullopt;
  std::string digits(text);
  std::erase(digits, '_');
  if (is_grouped(digits, ',')) {
    if (std::ranges::count(digits, ',') == 1) {
      throw BadInput(
          fmt::format("{} is ambiguous: the comma may mark thousands or decimals", in_quotes(text)));
    }
    std::erase(digits, ',');
  }
  if (is_grouped(digits, ' ')) std::erase(digits, ' ');
  std::ranges::replace(digits, ',', '.');
  double value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

int minutes_in(std::string_view unit) {
  for (const auto& [name, minutes] : kUnits) {
    if (unit == name || (name.size() > 1 && unit == std::string(name) + 's')) return minutes;
  }
  throw BadInput(unknown("unit of time", unit, {"min", "minutes", "h", "hours", "days", "weeks"}));
}

/// Turns each "and" that comes before a count into a comma, which leaves alone a name such as "Fang and
/// Claw".
std::string with_commas(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter == ';' || letter == '+' || letter == '\n'; }, ',');
  for (std::size_t at = text.find(' '); at != std::string::npos; at = text.find(' ', at + 1)) {
    std::string_view rest = std::string_view(text).substr(at, 12);
    if (!take_prefix(rest, " and ")) continue;
    if (rest.find_first_of(kDigits) == 0 || take_prefix(rest, "a ") || take_prefix(rest, "an "))
      text.replace(at, 4, 4, ',');
  }
  return text;
}

bool is_dice(std::string_view word) {
  take_run(word, kDigits);
  return take_prefix(word, "d") && all_digits(word);
}

CountedName counted_name(std::string_view part) {
  if (is_dice(part.substr(0, part.find(' ')))) {
    throw BadInput(fmt::format("{} has dice where a fixed count is needed", in_quotes(part)));
  }
  std::string_view name = part;
  for (std::size_t i = 0; i < kCountWords.size(); ++i) {
    if (take_prefix(name, kCountWords[i])) return {static_cast<int>(i + 1), std::string(name)};
  }
  std::string_view count = "1";
  const std::size_t digits = std::min(part.find_first_not_of(kDigits), part.size());
  const std::size_t last = part.find_last_not_of("0123456789 ");
  if (digits > 0 && (digits == part.size() || part.substr(digits).find_first_of(" xX*") == 0)) {
    count = take_run(name, kDigits);
    if (!take_prefix(name, "x ")) take_prefix(name, "*");
  } else if (last != std::string_view::npos && last > 0 && all_digits(trim(part.substr(last + 1))) &&
             (part[last] == '*' || fold(part.substr(last - 1, 2)) == " x")) {
    count = trim(part.substr(last + 1));
    name = trim(part.substr(0, last));
  } else if (!take_prefix(name, "a ")) {
    take_prefix(name, "an ");
  }
  if (name.empty()) throw BadInput(fmt::format("{} has a count but no name", in_quotes(part)));
  const double number = unsigned_decimal(count).value_or(kMaxCount + 1);
  if (number < 1) throw BadInput(in_quotes(part) + " needs a count of at least 1");
  if (number > kMaxCount) throw BadInput(in_quotes(part) + " has far too large a count");
  return {static_cast<int>(number), std::string(name)};
}

}  // namespace

std::optional<double> try_parse_number(std::string_view text) {
  const std::string folded = fold(text);
  std::string_view rest = trim(folded);
  const bool negative = take_prefix(rest, "-");
  if (!negative) take_prefix(rest, "+");
  std::optional<double> divisor = 1;
  if (rest.ends_with('%')) {
    divisor = 100;
    rest.remove_suffix(1);
  } else if (const std::size_t slash = rest.find('/'); slash != std::string_view::npos) {
    divisor = unsigned_decimal(trim(rest.substr(slash + 1)));
    rest = rest.substr(0, slash);
  }
  const std::optional<double> value = unsigned_decimal(trim(rest));
  if (!value || !divisor) return std::nullopt;
  if (*divisor == 0) throw BadInput(in_quotes(text) + " divides by zero");
  const double quotient = *value / *divisor;
  if (!std::isfinite(quotient)) return std::nullopt;
  return negative ? -quotient : quotient;
}

double parse_number(std::string_view text) {
  if (const std::optional<double> value = try_parse_number(text)) return *value;
  throw BadInput(in_quotes(text) + " is not a number");
}

int parse_duration(std::string_view text) {
  const std::string folded = fold(text);
  std::string_view rest = trim(folded);
  if (rest == "none" || rest == "0") return 0;
  double minutes = 0;
  do {
    const bool one = take_prefix(rest, "an ") || take_prefix(rest, "a ") || take_prefix(rest, "one ");
    const std::optional<double> count = one ? 1 : try_parse_number(take_run(rest, "0123456789.,/"));
    const std::string_view unit = take_run(rest, kLetters);
    if (!count || unit.empty()) {
      throw BadInput(in_quotes(text) +
                     R"( is not a length of time such as "10 min", "1 h", "7 days" or "none")");
    }
    minutes += *count * minutes_in(unit);
    take_run(rest, ".,");
    take_prefix(rest, "and ");
  } while (!rest.empty());
  if (minutes > kMaxMinutes)
    throw BadInput(fmt::format("{} is longer than {}", in_quotes(text), duration_text(kMaxMinutes)));
  if (std::abs(minutes - std::round(minutes)) > 1e-6)
    throw BadInput(in_quotes(text) + " is not a whole number of minutes");
  return static_cast<int>(std::lround(minutes));
}

std::string duration_text(int minutes) {
  if (minutes == 0) return "none";
  if (minutes % kDay == 0 && minutes > kDay) return fmt::format("{} days", minutes / kDay);
  if (minutes % kHour == 0) return fmt::format("{} h", minutes / kHour);
  if (minutes < kHour) return fmt::format("{} min", minutes);
  return fmt::format("{} h {} min", minutes / kHour, minutes % kHour);
}

std::vector<CountedName> parse_counted_names(std::string_view text,
                                             const std::function<bool(std::string_view)>& is_known) {
  const std::string plain = with_commas(plain_punctuation(text));
  std::vector<CountedName> names;
  const std::vector<std::string_view> parts = split(plain, ',');
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    if (part->empty()) continue;
    names.push_back(counted_name(*part));
    if (!is_known || part + 1 == parts.end()) continue;
    if (CountedName joined = counted_name(fmt::format("{}, {}", part[0], part[1])); is_known(joined.name)) {
      names.back() = std::move(joined);
      ++part;
    }
  }
  if (names.empty()) throw BadInput(R"(expected names such as "2 ogre, 3 goblin", found none)");
  return names;
}

}  // namespace respite::input
