// Regular expressions in Perl's syntax, blind to letter case unless they start with (?-i).
//
// Slots stand for the game's words, and have no groups of their own: <ability>, <type> (of damage),
// <condition>, <size>, <creature> (a type), <count>, <dice>, <feet>, <distance> ("80/320 ft.", "9 m", "30"),
// and <target> for "the target" or "it".
// <rule> is a word that bears on a fight, and <hedge> one that makes others hold only sometimes. <who> is a
// few words that are neither: the one wildcard for a pattern whose match counts as understood.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace respite::importing {

/// Views into the text that was searched. A group that took no part is empty.
struct Match {
  bool found = false;
  std::array<std::string_view, 8> groups;
  std::string_view before;
  std::string_view after;

  explicit operator bool() const { return found; }
  std::string_view operator[](std::size_t group) const { return groups.at(group); }
  [[nodiscard]] bool has(std::size_t group) const { return !groups.at(group).empty(); }
};

/// `^` and `$` are the ends of the text. Callers keep time linear, by bounding the text or the repeats.
class Pattern {
 public:
  explicit Pattern(std::string_view expression);

  [[nodiscard]] Match find(std::string_view text) const;
  [[nodiscard]] bool occurs_in(std::string_view text) const { return find(text).found; }
  [[nodiscard]] Match at_start(std::string_view text) const;
  /// Matches at the start of `text`, and takes the match off it.
  Match take(std::string_view& text) const;
  /// Each match's `before` reaches back to the one before it.
  [[nodiscard]] std::vector<Match> find_all(std::string_view text) const;
  /// The parts between matches, empty ones left out.
  [[nodiscard]] std::vector<std::string_view> split(std::string_view text) const;
  [[nodiscard]] std::string replace(std::string_view text, std::string_view with) const;
  [[nodiscard]] std::string rewrite(std::string_view text,
                                    const std::function<std::string(const Match&)>& with) const;

 private:
  struct Compiled;
  void for_each(std::string_view text, const std::function<void(const Match&)>& visit) const;
  [[nodiscard]] Match search(std::string_view text, std::size_t from, bool anchored) const;

  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace respite::importing
