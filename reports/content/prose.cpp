#include "reports/content/prose.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace respite::reports {

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string label_of(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == '_' || c == '-'; }, ' ');
  if (!name.empty() && name.front() >= 'a' && name.front() <= 'z') name.front() += 'A' - 'a';
  return name;
}

}  // namespace respite::reports
