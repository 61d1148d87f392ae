#include "sim/studies/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/input/doubts.hpp"
#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"

namespace respite::studies {
namespace {

using input::BadInput;

constexpr std::string_view kDots = "..";

input::Place place_of(std::string_view key) { return input::Place(fmt::format("--vary {}", key)); }

std::pair<std::string, std::string_view> split_key(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view key = input::trim(text.substr(0, equals));
  if (equals == std::string_view::npos || key.empty()) {
    throw BadInput(place_of(text), "expected KEY=VALUES, such as level=1..20");
  }
  return {std::string(key), input::trim(text.substr(equals + 1))};
}

/// Refuses what would otherwise be read as a subtraction, or as two values.
void check_value(std::string_view text, std::string_view key) {
  if (text.empty()) throw BadInput(place_of(key), "a value is missing");
  if (const std::string range = input::as_range(text);
      !range.empty() && text.find(kDots) == std::string_view::npos)
    throw BadInput(input::Problem{place_of(key), "a range has two dots", fmt::format("{}={}", key, range)});
  if (text.size() > 1 && text.starts_with('0') &&
      text.find_first_not_of("0123456789") == std::string_view::npos) {
    throw BadInput(place_of(key), fmt::format("{} seems to be part of a number; commas part values here, so "
                                              "write 1000 or 0.05",
                                              input::in_quotes(text)));
  }
}

double number_in(std::string_view text, std::string_view key) {
  if (input::trim(text).ends_with(".000") && input::may_be_thousands(text))
    throw BadInput(place_of(key), input::doubt_about_count(text));
  try {
    return input::parse_number(text);
  } catch (const BadInput& error) {
    throw BadInput(place_of(key), error.problems().front().cause);
  }
}

/// Two dots also begin a path, which is no range.
bool is_range(std::string_view text) {
  return text.find(kDots) != std::string_view::npos && text.find("../") == std::string_view::npos &&
         text.find_first_of("\"'[{") != 0;
}

SettingRange range_of(const std::string& key, std::string_view text) {
  const std::size_t dots = text.find(kDots);
  const std::string_view low = text.substr(0, dots);
  const std::string_view high = text.substr(dots + kDots.size());
  if (high.starts_with('.')) throw BadInput(place_of(key), "a range has two dots, as in 1..20");
  return {key, number_in(low, key), number_in(high, key),
          input::parse_value(low).is_integer() && input::parse_value(high).is_integer()};
}

void add_range(Axis& axis, std::string_view text) {
  const std::size_t colon = text.find(':');
  const SettingRange range = range_of(axis.key, text.substr(0, colon));
  if (colon == std::string_view::npos && !range.whole) {
    throw BadInput(place_of(axis.key), fmt::format("a range of fractions needs a step, as in {}:0.1", text));
  }
  const double step = colon == std::string_view::npos ? 1 : number_in(text.substr(colon + 1), axis.key);
  if (step <= 0) throw BadInput(place_of(axis.key), "the step must be above 0");
  constexpr double kRounding = 1e-9;
  const double steps = std::floor(std::abs(range.high - range.low) / step + kRounding);
  if (steps + static_cast<double>(axis.values.size()) >= kMaxCells) {
    throw BadInput(place_of(axis.key), fmt::format("a sweep has at most {} cells", kMaxCells));
  }
  for (int i = 0; i <= steps; ++i) {
    axis.values.push_back(range.edit(range.low + i * std::copysign(step, range.high - range.low)).value);
  }
}

}  // namespace

std::vector<std::string_view> split_outside_quotes(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (quote != 0) {
      if (letter == '\\' && quote == '"') ++i;
      if (letter == quote) quote = 0;
    } else if (letter == '"' || (letter == '\'' && input::trim(text.substr(start, i - start)).empty())) {
      quote = letter;
    } else if (letter == separator && depth == 0) {
      parts.push_back(input::trim(text.substr(start, i - start)));
      start = i + 1;
    } else {
      depth += static_cast<int>(std::string_view("([{").find(letter) != std::string_view::npos);
      depth -= static_cast<int>(std::string_view(")]}").find(letter) != std::string_view::npos);
    }
  }
  parts.push_back(input::trim(text.substr(start)));
  return parts;
}

std::vector<input::Edit> Axis::edits(std::size_t position) const {
  if (values[position].is_nothing()) return {};
  if (position >= contents.size() || contents[position].members().empty()) return {{key, values[position]}};
  std::vector<input::Edit> edits;
  for (const auto& [path, value] : contents[position].members()) edits.push_back({path, value});
  return edits;
}

std::string Axis::label(std::size_t position) const {
  return values[position].is_nothing() ? "as written" : input::to_string(values[position]);
}

input::Node to_node(const std::vector<Axis>& axes) {
  using input::Node;
  Node list = Node::list();
  for (const Axis& axis : axes) {
    Node& entry = list.push_back(Node::table({{"key", axis.key}, {"values", Node::list(axis.values)}}));
    if (!axis.contents.empty()) entry.set("contents", Node::list(axis.contents));
  }
  return list;
}

Axis parse_axis(std::string_view text) {
  const auto [key, values] = split_key(text);
  Axis axis{.key = key};
  for (const std::string_view part : split_outside_quotes(values, ',')) {
    check_value(part, key);
    if (is_range(part)) {
      add_range(axis, part);
    } else {
      axis.values.push_back(input::parse_value(part, place_of(fmt::format("{}={}", key, part))));
    }
  }
  std::vector<std::string> labels(axis.values.size());
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = axis.label(i);
  std::ranges::sort(labels);
  if (const auto repeat = std::ranges::adjacent_find(labels); repeat != labels.end()) {
    throw BadInput(place_of(key), fmt::format("{} is given twice", input::in_quotes(*repeat)));
  }
  return axis;
}

input::Edit SettingRange::edit(double value) const {
  // Ten places take off what sums of tenths leave behind.
  return input::parse_edit(fmt::format("{}={:.12g}", key, std::round(value * 1e10) / 1e10 + 0.0), "--vary");
}

SettingRange parse_range(std::string_view text) {
  const auto [key, ends] = split_key(text);
  check_value(ends, key);
  if (!is_range(ends))
    throw BadInput(place_of(key), "expected a range of numbers, such as 1..20; a list needs a --goal");
  SettingRange range = range_of(key, ends);
  if (range.low == range.high) throw BadInput(place_of(key), "the range has only one value");
  if (range.low > range.high) std::swap(range.low, range.high);
  return range;
}

std::optional<SettingRange> bare_range(std::string_view text) {
  const std::string_view values = split_key(text).second;
  const bool bare = is_range(values) && values.find_first_of(",:") == std::string_view::npos;
  return bare ? std::optional(parse_range(text)) : std::nullopt;
}

Axis round_steps(const SettingRange& range, std::optional<double> besides) {
  const double fewest_steps = range.whole ? 200 : 20;
  double step = std::pow(10, std::floor(std::log10((range.high - range.low) / fewest_steps)));
  if (range.whole) step = std::max(step, 1.0);
  std::vector<double> numbers{range.low, range.high, besides.value_or(range.low)};
  const double first = std::ceil(range.low / step);
  for (int i = 0; i < 10 * fewest_steps; ++i) numbers.push_back((first + i) * step);
  std::ranges::sort(numbers);
  Axis axis{.key = range.key};
  for (const double number : numbers) {
    if (range.low <= number && number <= range.high) axis.values.push_back(range.edit(number).value);
  }
  axis.values.erase(std::unique(axis.values.begin(), axis.values.end()), axis.values.end());
  return axis;
}

}  // namespace respite::studies
