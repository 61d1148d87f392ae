#include "sim/import/prose/routine_terms.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

// Folded words and punctuation.
std::vector<std::string> words_in(std::string_view text) {
  static const Pattern kWord(R"([^ ,:;.()/-]+|[,:;])");
  std::vector<std::string> words;
  static const Pattern kDash(R"(--| - |(?<=attacks)-|-(?=or ))");
  const std::string folded = kDash.replace(input::fold(text), ", ");
  for (const Match& word : kWord.find_all(folded)) words.emplace_back(word[0]);
  return words;
}

// The same for a word and its plural: "claws", "hooves", "lashes".
std::string stem(std::string word) {
  if (word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
  if (word.ends_with('e')) word.pop_back();
  if (word.ends_with('v')) word.back() = 'f';
  return word;
}

bool is_filler(const std::string& word) {
  static const std::set<std::string> kFiller{
      "with",        "its",       "his",     "her",     "their", "it",    "he",
      "she",         "they",      "the",     "to",      "of",    "can",   "may",
      "then",        "also",      "either",  "other",   "using", "in",    "any",
      "combination", "weapon",    "weapons", "action",  "each",  "times", "additional",
      "up",          "those",     "these",   "ability", "more",  "extra", "alternatively",
      "instead",     "different", "from",    "both"};
  return kFiller.contains(word);
}

bool is_grammar(const std::string& word) {
  static const Pattern kGrammar(with_words("(?:<count>|attacks?|melee|ranged|and|or|makes?|uses?|[,:;])$"));
  return is_filler(word) || kGrammar.at_start(word).found;
}

}  // namespace

class TermReader::Builder {
 public:
  Builder(const std::vector<Option>& options, bool any_combination)
      : options_(options), any_combination_(any_combination) {}

  void add_name(const std::vector<std::size_t>& named) {
    // "uses Bite and Claw" is both; "two attacks with its bite and claws" could be either.
    if (term_.names_actions && joint_ == "and" && !any_combination_) {
      if (term_.count.value_or(1) > 1) {
        term_.doubtful = true;
      } else {
        start_term();
      }
    }
    // A second name with nothing between is part of the first: "tail stinger".
    if (!term_.names_actions || !joint_.empty())
      term_.options.insert(term_.options.end(), named.begin(), named.end());
    term_.names_actions = true;
    joint_.clear();
  }

  void add_word(const std::string& word, bool before_times) {
    static const Pattern kCount(with_words("<count>$"));
    static const Pattern kTimes("(?:once|twice|thrice)$");
    static const Pattern kVerb("(?:makes?|takes|uses?|casts?)$");
    static const Pattern kHedge(
        R"((?:if|when|while|unless|provided|only|per|for|equal|number|many|can't|cannot)$|.*\d)");
    if (word == "or" || word == "and" || word == "," || word == ":" || word == ";") {
      if (joint_ != "or") joint_ = word;
    } else if (kTimes.at_start(word) || (before_times && kCount.at_start(word))) {
      if (!joint_.empty() && term_.count) start_term();
      term_.count = whole_number(word);
    } else if (kCount.at_start(word)) {
      add_count(word);
    } else if (kVerb.at_start(word)) {
      if (!joint_.empty()) start_term();
    } else if (word == "attack" || word == "attacks") {
      term_.says_attack = true;
    } else if (word == "melee" || word == "ranged") {
      (word == "melee" ? melee_ : ranged_) = true;
    } else if (kHedge.at_start(word)) {
      term_.doubtful = true;
    } else if (!is_filler(word)) {
      strange_ = true;
    }
  }

  std::vector<Term> finish() && {
    start_term();
    return std::move(terms_);
  }

 private:
  void add_count(const std::string& word) {
    // In "two attacks with a spear", and in "each one with", nothing is counted.
    const bool is_article = word == "a" || word == "an";
    if (term_.count && (joint_.empty() || (is_article && joint_ == "or" && term_.count > 1))) return;
    if (!joint_.empty()) start_term();
    term_.count = whole_number(word);
  }

  void start_term() {
    const std::string joint = std::exchange(joint_, "");
    const bool after_or = joint == "or";
    if (!term_.count && !term_.names_actions && !term_.says_attack && !strange_ && !term_.doubtful) {
      term_.after_or = term_.after_or || after_or;
      return;
    }
    if (!term_.names_actions) {
      term_.doubtful = term_.doubtful || strange_;
      for (std::size_t i = 0; i < options_.size(); ++i) {
        const Option& option = options_[i];
        const bool fits = melee_ == ranged_ || (melee_ ? option.melee : option.ranged);
        if (option.is_attack && !option.limited && fits) term_.options.push_back(i);
      }
    }
    terms_.push_back(
        std::exchange(term_, Term{.after_or = after_or, .in_list = !after_or && joint != "and"}));
    strange_ = melee_ = ranged_ = false;
  }

  const std::vector<Option>& options_;
  bool any_combination_;
  std::vector<Term> terms_;
  Term term_;
  std::string joint_;  // The conjunction or punctuation since the last name or count.
  bool strange_ = false;
  bool melee_ = false;
  bool ranged_ = false;
};

TermReader::TermReader(const std::vector<Option>& options) : options_(options) {
  for (std::size_t i = 0; i < options.size(); ++i) {
    std::string whole;
    for (const std::string& word : words_in(options[i].printed_name)) {
      whole += stem(word) + ' ';
      if (!is_grammar(word)) by_word_[stem(word)].push_back(i);
    }
    by_name_[whole].push_back(i);
  }
}

TermReader::Named TermReader::name_at(const std::vector<std::string>& words, std::size_t first) const {
  constexpr std::size_t kLongestName = 8;
  Named best;
  std::string whole;
  for (std::size_t count = 1; count <= kLongestName && first + count <= words.size(); ++count) {
    whole += stem(words[first + count - 1]) + ' ';
    const auto found = by_name_.find(whole);
    // An action may be called "Melee" or "Attack".
    const bool is_name = count > 1 || !is_grammar(words[first]) ||
                         (first + 1 < words.size() && stem(words[first + 1]) == "attack");
    if (found != by_name_.end() && is_name) best = {count, found->second};
  }
  if (best.words > 0 || is_grammar(words[first])) return best;
  // One word may stand for a whole name: "its breath", "its tail" for Tail Stinger.
  const auto found = by_word_.find(stem(words[first]));
  if (found == by_word_.end()) return {};
  Named attacks{1, found->second};
  std::erase_if(attacks.options, [this](std::size_t i) { return !options_[i].is_attack; });
  return attacks.options.empty() ? Named{1, found->second} : attacks;
}

std::vector<Term> TermReader::read(std::string_view text) const {
  const std::vector<std::string> words = words_in(text);
  Builder builder(options_, std::ranges::find(words, "combination") != words.end());
  for (std::size_t i = 0; i < words.size();) {
    if (const Named named = name_at(words, i); named.words > 0) {
      builder.add_name(named.options);
      i += named.words;
    } else {
      builder.add_word(words[i], i + 1 < words.size() && words[i + 1] == "times");
      ++i;
    }
  }
  return std::move(builder).finish();
}

}  // namespace respite::importing
