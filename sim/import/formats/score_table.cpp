#include "sim/import/formats/score_table.hpp"

#include <fmt/core.h>

#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {

bool ScoreTable::read(std::string_view line) {
  // Small capitals come out of a PDF as "S tr".
  static const Pattern kToken(
      R"([ |:,;]{0,9}(?:(<ability>|s tr|d ex|c on|i nt|w is|c ha)(?!(?-i)[a-z])|([-+] ?\d{1,2}|0)(?!\d)|(\d{1,2})(?!\d)|)"
      R"((\( ?[-+]? ?\d{1,2} ?\))|(?:mod|modifier|saves?|scores?|stats?|ability|abilities|value)\b|[|:,;]))");
  if (line.size() > kMaxFieldLength) return false;
  std::vector<Match> tokens;
  while (!line.empty()) {
    tokens.push_back(kToken.take(line));
    if (!tokens.back()) return false;
  }
  for (const Match& token : tokens) {
    if (token.has(1)) {
      std::string word(token[1]);
      std::erase(word, ' ');
      waiting_.push_back(*ability_named(word));
    } else if (token.has(3) && !waiting_.empty()) {
      scored_.push_back(waiting_.front());
      waiting_.pop_front();
      scores_[scored_.back()] = token[3];
    } else if ((token.has(2) || token.has(3) || token.has(4)) && !scored_.empty()) {
      bonuses_[scored_.back()].emplace_back(token.has(2) ? token[2] : token[3]);
    }
  }
  return true;
}

void ScoreTable::finish(StatBlock& block) {
  constexpr std::size_t kAbilities = count_of<Ability>;
  // A row of modifiers and a row of saves, under the row of scores.
  if (scored_.size() == kAbilities && bonuses_[scored_.back()].size() == 2 * kAbilities) {
    const std::vector<std::string> rows = bonuses_[scored_.back()];
    for (std::size_t i = 0; i < kAbilities; ++i) bonuses_[scored_[i]] = {rows[i], rows[kAbilities + i]};
  }
  for (const Ability ability : values_of<Ability>) {
    if (scores_[ability].empty()) continue;
    block[field_of(ability)] = scores_[ability];
    if (bonuses_[ability].size() == 2 && !bonuses_[ability][1].empty()) {
      block.append(Field::saves, fmt::format("{} {}", name_of(ability), bonuses_[ability][1]));
    }
  }
}

}  // namespace respite::importing
