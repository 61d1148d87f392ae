// What is wrong with the user's input, gathered so that it can all be reported at once.
#pragma once

#include <exception>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace respite::input {

/// Where something was written. Either part may be unknown.
class Place {
 public:
  Place() = default;
  /// `file` may also name another source, such as "--set seed=x".
  explicit Place(std::string_view file, int line = 0);

  [[nodiscard]] std::string_view file() const { return file_ ? *file_ : std::string_view{}; }
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] Place at_line(int line) const;

 private:
  std::shared_ptr<const std::string> file_;
  int line_ = 0;
};

struct Problem {
  Place place;
  std::string cause;       ///< Lower case, with no full stop: `unknown monster "ogr"`.
  std::string suggestion;  ///< The nearest valid spelling, if there is one.
};

/// `week.toml:12: unknown monster "ogr"; did you mean "ogre"?`, safe to print on a terminal.
std::string to_string(const Problem& problem);

/// `unknown WHAT "typed"`, with the nearest of `known`, or all of them when they are few and none is near.
Problem unknown(std::string_view what, std::string_view typed, const std::vector<std::string>& known,
                Place place = {});

/// The one exception for input that cannot be used. `what()` has a line for each problem.
class BadInput : public std::exception {
 public:
  explicit BadInput(std::string cause);
  BadInput(Place place, std::string cause);
  explicit BadInput(Problem problem);
  explicit BadInput(std::vector<Problem> problems);

  [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
  std::string message_;
};

/// Repeats are dropped, so a document may be read many times, as for each level or rule set.
class Problems {
 public:
  static constexpr std::size_t kMaxListed = 100;

  void add(Problem problem);
  void add(Place place, std::string cause, std::string suggestion = {});
  /// Those of `error`'s problems that have no place get `place`.
  void add(const BadInput& error, const Place& place = {});
  void warn(Place place, std::string cause);

  /// Runs `work`, and records any `BadInput` that it throws. False if it threw.
  template <class Work>
  bool attempt(const Place& place, const Work& work) {
    try {
      work();
      return true;
    } catch (const BadInput& error) {
      add(error, place);
      return false;
    }
  }

  [[nodiscard]] bool any() const { return count_ > 0; }
  /// Errors added so far, repeats included: it rises whenever something fails.
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] const std::vector<Problem>& errors() const { return errors_; }
  [[nodiscard]] const std::vector<Problem>& warnings() const { return warnings_; }
  /// Throws `BadInput` with every error, by file and line.
  void throw_if_any() const;

 private:
  std::vector<Problem> errors_;
  std::vector<Problem> warnings_;
  std::size_t count_ = 0;
};

}  // namespace respite::input
