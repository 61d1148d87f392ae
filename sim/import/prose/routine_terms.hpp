// The words of a routine as terms, each so many uses of one of some actions.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/creature/action.hpp"
#include "sim/import/prose/routines.hpp"

namespace respite::importing {

/// "two with its claws or its spear"
struct Term {
  bool after_or = false;      ///< An alternative to what came before, not an addition.
  bool in_list = false;       ///< It follows a colon or a comma with no conjunction.
  bool after_either = false;  ///< What came before is part of each alternative from here on.
  std::optional<int> count;
  std::vector<std::size_t> options;  ///< Those named, or else all attacks of the kind that is named.
  std::optional<Reach> reach;        ///< If it, or the head of its list, says "melee" or "ranged".
  bool names_actions = false;
  bool says_attack = false;
  bool doubtful = false;  ///< It holds a circumstance, or names something that is no action.
  bool strange = false;   ///< It holds a word that was not understood.
};

class TermReader {
 public:
  explicit TermReader(const std::vector<Option>& options);

  [[nodiscard]] std::vector<Term> read(std::string_view text) const;

 private:
  struct Named {
    std::size_t words = 0;
    std::vector<std::size_t> options;
  };
  class Builder;

  [[nodiscard]] Named name_at(const std::vector<std::string>& words, std::size_t first) const;

  const std::vector<Option>& options_;
  std::map<std::string, std::vector<std::size_t>> by_name_;
  std::map<std::string, std::vector<std::size_t>> by_word_;
};

}  // namespace respite::importing
