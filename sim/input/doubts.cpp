#include "sim/input/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/input/text.hpp"

namespace respite::input {
namespace {

bool made_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

}  // namespace

bool may_be_thousands(std::string_view text) {
  const std::vector<std::string_view> groups = split(text, '.');
  return groups.size() > 1 && groups.front().size() <= 3 && !groups.front().starts_with('0') &&
         std::ranges::all_of(groups, [](std::string_view group) { return made_of(group, "0123456789"); }) &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](std::string_view group) { return group.size() == 3; });
}

std::string as_range(std::string_view text) {
  const std::string folded = fold(text);
  for (const std::string_view between : {"-", " to "}) {
    const std::size_t at = folded.find(between);
    if (at == std::string::npos) continue;
    const std::string_view low = trim(std::string_view(folded).substr(0, at));
    const std::string_view high = trim(std::string_view(folded).substr(at + between.size()));
    if (made_of(low, "0123456789.") && made_of(high, "0123456789.:")) return fmt::format("{}..{}", low, high);
  }
  return {};
}

std::string doubt_about_count(std::string_view text) {
  if (!may_be_thousands(text)) return {};
  std::string digits(trim(text));
  std::erase(digits, '.');
  return fmt::format("{} is ambiguous: the point may mark thousands or decimals; write it without, as in {}",
                     in_quotes(text), digits);
}

void refuse_unknown_keys(const Problems& problems) {
  Problems misspelt;
  for (const Problem& problem : problems.errors()) {
    if (problem.cause.starts_with("unknown key ")) misspelt.add(problem);
  }
  misspelt.throw_if_any();
}

}  // namespace respite::input
