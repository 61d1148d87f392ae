// The text of a trait or action, with a ledger of which words have been understood. A reader marks the words
// that it uses; whatever nobody marked is named, so forgetting a word cannot lose it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/import/omissions.hpp"
#include "sim/import/pattern.hpp"

namespace respite::importing {

/// The sentences of `text`, which has no line ends. "Failure:" and its like also start one.
std::vector<std::string_view> sentences_of(std::string_view text);

/// Every view that is given to it must be part of its text. To try a reading, try it on a copy.
class Passage {
 public:
  explicit Passage(std::string_view text) : text_(text), unread_(text) {}

  [[nodiscard]] std::string_view text() const { return text_; }
  /// `part`, with spaces where words are used.
  [[nodiscard]] std::string_view unread_in(std::string_view part) const;

  void use(std::string_view words);
  /// Uses what `part` has before `rest`, which is its end.
  void use_up_to(std::string_view part, std::string_view rest);
  /// `Pattern::take` and `Pattern::find`, using what they match.
  Match take(const Pattern& pattern, std::string_view& part);
  Match find(const Pattern& pattern, std::string_view part);

  /// Uses the `usual` words of `part`, and then each sentence of it that has only description left.
  void excuse(std::string_view part, const Pattern& usual);

  /// Names something that is not played as it is written.
  void remark(std::string remark) { remarks_.push_back(std::move(remark)); }

  /// Names the remarks, and the unread words of each sentence. If `all_major`, whatever they speak of.
  void report(std::string_view name, Omissions& omissions, bool all_major = false) const;

 private:
  std::string_view text_;
  std::string unread_;
  std::vector<std::string> remarks_;
};

}  // namespace respite::importing
