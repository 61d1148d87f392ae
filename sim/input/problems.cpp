#include "sim/input/problems.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/input/text.hpp"
#include "text/characters.hpp"

namespace respite::input {
namespace {

constexpr std::size_t kMaxChoicesListed = 14;

bool is_repeat(const std::vector<Problem>& problems, const Problem& problem) {
  return std::ranges::any_of(problems, [&](const Problem& other) {
    return other.place.line() == problem.place.line() && other.cause == problem.cause &&
           other.place.file() == problem.place.file();
  });
}

void add_once(std::vector<Problem>& problems, Problem problem) {
  if (problems.size() > Problems::kMaxListed || is_repeat(problems, problem)) return;
  if (problems.size() == Problems::kMaxListed) problem = {{}, "and more, not listed", {}};
  problems.push_back(std::move(problem));
}

}  // namespace

Place::Place(std::string_view file, int line)
    : file_(std::make_shared<const std::string>(file)), line_(line) {}

Place Place::at_line(int line) const {
  Place moved = *this;
  moved.line_ = line;
  return moved;
}

std::string to_string(const Problem& problem) {
  std::string text(problem.place.file());
  if (!text.empty()) text += problem.place.line() > 0 ? fmt::format(":{}: ", problem.place.line()) : ": ";
  text += problem.cause;
  if (!problem.suggestion.empty()) text += fmt::format("; did you mean \"{}\"?", problem.suggestion);
  return terminal_safe(text);
}

Problem unknown(std::string_view what, std::string_view typed, const std::vector<std::string>& known,
                Place place) {
  Problem problem{std::move(place), fmt::format("unknown {} {}", what, in_quotes(typed)),
                  nearest(typed, known)};
  if (problem.suggestion.empty() && !known.empty() && known.size() <= kMaxChoicesListed) {
    problem.cause +=
        fmt::format(" (expected {}{})", known.size() > 1 ? "one of: " : "", fmt::join(known, ", "));
  }
  return problem;
}

BadInput::BadInput(std::string cause) : BadInput(Place{}, std::move(cause)) {}

BadInput::BadInput(Place place, std::string cause)
    : BadInput(Problem{std::move(place), std::move(cause), {}}) {}

BadInput::BadInput(Problem problem) : BadInput(std::vector<Problem>{std::move(problem)}) {}

BadInput::BadInput(std::vector<Problem> problems) : problems_(std::move(problems)) {
  for (const Problem& problem : problems_) message_ += (message_.empty() ? "" : "\n") + to_string(problem);
}

void Problems::add(Problem problem) {
  ++count_;
  add_once(errors_, std::move(problem));
}

void Problems::add(Place place, std::string cause, std::string suggestion) {
  add(Problem{std::move(place), std::move(cause), std::move(suggestion)});
}

void Problems::add(const BadInput& error, const Place& place) {
  for (Problem problem : error.problems()) {
    if (problem.place.file().empty()) problem.place = place;
    add(std::move(problem));
  }
}

void Problems::warn(Place place, std::string cause) {
  add_once(warnings_, {std::move(place), std::move(cause), {}});
}

void Problems::throw_if_any() const {
  if (!any()) return;
  std::vector<Problem> sorted = errors_;
  std::ranges::stable_sort(sorted, {}, [](const Problem& problem) {
    return std::tuple(problem.place.file().empty(), problem.place.file(), problem.place.line());
  });
  throw BadInput(std::move(sorted));
}

}  // namespace respite::input
