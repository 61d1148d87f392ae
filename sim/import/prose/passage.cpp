#include "sim/import/prose/passage.hpp"

#include <fmt/core.h>

#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

bool is_hedged(std::string_view words) {
  static const Pattern kHedge(R"(\b(?:<hedge>|<size> or)\b)");
  return kHedge.occurs_in(words);
}

// Without the conjunctions and punctuation that joined the words to others.
std::string_view without_joints(std::string_view words) {
  static const Pattern kJoints(R"((?:[ ,;:.!)-]|(?:and|then|but|or(?=\W*$))\b)*+)");
  kJoints.take(words);
  return words.substr(0, words.find_last_not_of(" .,;:(-") + 1);
}

}  // namespace

std::vector<std::string_view> sentences_of(std::string_view text) {
  static const Pattern kBreak(
      R"((?<=[.!])(?<![ \d]ft\.)(?<! lb\.)(?<! vs\.) |(?<=ft\.) (?=(?-i)[A-Z][a-z]* )|)"
      R"((?<!first)(?<!second)(?<! or) (?=(?:failure|success):))");
  return kBreak.split(text);
}

std::string_view Passage::unread_in(std::string_view part) const {
  if (part.empty()) return {};
  return std::string_view(unread_).substr(static_cast<std::size_t>(part.data() - text_.data()), part.size());
}

void Passage::use(std::string_view words) {
  if (words.empty()) return;
  unread_.replace(static_cast<std::size_t>(words.data() - text_.data()), words.size(), words.size(), ' ');
}

void Passage::use_up_to(std::string_view part, std::string_view rest) {
  use(part.substr(0, part.size() - rest.size()));
}

Match Passage::take(const Pattern& pattern, std::string_view& part) {
  const Match match = pattern.take(part);
  use(match[0]);
  return match;
}

Match Passage::find(const Pattern& pattern, std::string_view part) {
  const Match match = pattern.find(part);
  use(match[0]);
  return match;
}

void Passage::excuse(std::string_view part, const Pattern& usual) {
  for (const std::string_view sentence : sentences_of(part)) {
    // A sentence that holds more than the usual is left whole, to be quoted.
    Passage tried(sentence);
    tried.unread_ = unread_in(sentence);
    for (const Match& words : usual.find_all(sentence)) tried.use(words[0]);
    if (!bears_on_a_fight(tried.unread_) && !is_hedged(tried.unread_)) use(sentence);
  }
}

void Passage::report(std::string_view name, Omissions& omissions, bool all_major) const {
  static const Pattern kOfARoll(R"(\b(?:advantage|targets|creatures)\b)");
  for (const std::string_view sentence : sentences_of(text_)) {
    const std::string_view ledger = unread_in(sentence);
    const std::string_view unread = without_joints(ledger);
    if (unread.empty()) continue;
    // Beside words that were used, less is enough to change them.
    const bool bears = all_major || bears_on_a_fight(unread) ||
                       (ledger != sentence && (is_hedged(unread) || kOfARoll.occurs_in(unread)));
    const std::string_view words =
        sentence.substr(static_cast<std::size_t>(unread.data() - ledger.data()), unread.size());
    (bears ? omissions.major : omissions.minor)
        .push_back(fmt::format("{}: {}", name, input::in_quotes(words)));
  }
  for (const std::string& remark : remarks_) omissions.major.push_back(fmt::format("{}: {}", name, remark));
}

}  // namespace respite::importing
