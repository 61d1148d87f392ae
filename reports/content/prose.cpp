#include "reports/content/prose.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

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

std::string capitalised(std::string text) {
  if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') text.front() += 'A' - 'a';
  return text;
}

std::string label_of(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == '_' || c == '-'; }, ' ');
  return capitalised(std::move(name));
}

}  // namespace respite::reports
