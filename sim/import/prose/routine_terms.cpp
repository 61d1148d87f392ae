#include "sim/import/prose/routine_terms.hpp"

#include <algorithm>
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
  static const Pattern kFiller(
      "(?:with|its|his|her|their|it|he|she|they|the|to|of|can|may|then|also|either|other|using|in|any|"
      "combination|"
      "weapons?|action|times|up|those|these|ability|alternatively|from|roll|choice)$");
  return kFiller.at_start(word).found;
}

bool is_grammar(const std::string& word) {
  static const Pattern kGrammar("(?:<count>|attacks?|melee|ranged|and|or|makes?|uses?|[,:;])$");
  return is_filler(word) || kGrammar.at_start(word).found;
}

}  // namespace

class TermReader::Builder {
 public:
  Builder(const std::vector<Option>& options, bool any_combination)
      : options_(options), any_combination_(any_combination) {}

  void add_name(const std::vector<std::size_t>& named) {
    // "uses Bite and Claw" is both, and in "two sword attacks or hurls flame twice" the count is not shared.
    const bool is_another = joint_ == "and" && !any_combination_ && term_.count.value_or(1) == 1;
    if (term_.names_actions && (is_another || (closed_ && !joint_.empty() && !any_combination_)))
      start_term();
    if (term_.names_actions && !joint_.empty()) list_joint_ = any_combination_ ? "or" : joint_;
    // A second name with nothing between is part of the first: "tail stinger".
    if (!term_.names_actions || !joint_.empty())
      term_.options.insert(term_.options.end(), named.begin(), named.end());
    term_.names_actions = true;
    joint_.clear();
    adjective_ = after_possessive_ = false;
  }

  void add_word(const std::string& word, bool before_times) {
    static const Pattern kCount("<count>$");
    static const Pattern kTimes("(?:once|twice|thrice)$");
    static const Pattern kVerb("(?:makes?|takes|uses?|casts?)$");
    static const Pattern kHedge(
        R"((?:<hedge>|at|per|for|equal|number|many|each|every|both|replac\w+|substitut\w+|forgo\w*|place)$|.*\d)");
    static const Pattern kPossessive("(?:its|his|her|their)$");
    const bool after_possessive = std::exchange(after_possessive_, kPossessive.at_start(word).found);
    term_.strange |= std::exchange(adjective_, false);
    if (word == "either") either_ = joint_ == "and";
    if (word == "which" || word == "but" ||
        (joint_ != "or" && !joint_.empty() && kHedge.at_start(word) && !kCount.at_start(word))) {
      // All that follows qualifies what came before.
      start_term();
      term_.in_list = false;
      qualifying_ = true;
    } else if (word == "or" || word == "and" || word == "," || word == ":" || word == ";") {
      if (joint_ != "or") joint_ = word;
    } else if (kTimes.at_start(word) || (before_times && kCount.at_start(word))) {
      if ((term_.count || term_.names_actions) && !joint_.empty()) start_term();
      closed_ = term_.names_actions;
      term_.strange |= term_.count.has_value();
      term_.count = whole_number(word);
    } else if (kCount.at_start(word)) {
      add_count(word);
    } else if (kVerb.at_start(word)) {
      if (!joint_.empty()) start_term();
    } else if (word == "attack" || word == "attacks") {
      term_.says_attack = true;
      closed_ = term_.names_actions && joint_.empty();
    } else if (word == "melee" || word == "ranged") {
      (word == "melee" ? melee_ : ranged_) = true;
    } else if (kHedge.at_start(word)) {
      term_.doubtful = true;
    } else if (after_possessive && !is_filler(word)) {
      adjective_ = true;
    } else if (!is_filler(word)) {
      term_.strange = true;
    }
  }

  std::vector<Term> finish() && {
    start_term();
    return std::move(terms_);
  }

 private:
  void add_count(const std::string& word) {
    // In "two attacks with a spear or a club", nothing more is counted.
    const bool is_article = word == "a" || word == "an";
    if (is_article && term_.count && (joint_.empty() || (joint_ == "or" && term_.count > 1))) return;
    // "one bite attack two claw attacks" has lost a comma.
    if (!joint_.empty() || term_.count) start_term();
    term_.count = whole_number(word);
  }

  void start_term() {
    const std::string joint = std::exchange(joint_, "");
    const bool after_or = joint == "or";
    term_.strange |= std::exchange(adjective_, false);
    if (!term_.count && !term_.names_actions && !term_.says_attack && !term_.strange && !term_.doubtful) {
      term_.after_or = term_.after_or || after_or;
      return;
    }
    term_.doubtful |= qualifying_;
    if (melee_ != ranged_) {
      term_.reach = melee_ ? Reach::melee : Reach::ranged;
    } else if (!terms_.empty() && !term_.after_or && !term_.says_attack) {
      term_.reach = terms_.back().reach;
    }
    if (!term_.names_actions) {
      term_.doubtful |= term_.strange;
      for (std::size_t i = 0; i < options_.size(); ++i) {
        const Option& option = options_[i];
        const bool fits = melee_ == ranged_ || (melee_ ? option.melee : option.ranged);
        if (option.is_attack && !option.limited && fits) term_.options.push_back(i);
      }
    }
    keep(std::exchange(
        term_, Term{.after_or = after_or, .in_list = !after_or && joint != "and", .after_either = either_}));
    either_ = closed_ = melee_ = ranged_ = false;
  }

  // "three attacks: bite, claw and tail" is one of each. Of any other number there is no telling.
  void keep(Term term) {
    const std::string joint = std::exchange(list_joint_, "or");
    if (joint != "and" || term.count != std::ssize(term.options)) {
      term.doubtful |= joint != "or";
      terms_.push_back(std::move(term));
      return;
    }
    term.count = 1;
    for (const std::size_t option : std::exchange(term.options, {})) {
      term.options = {option};
      terms_.push_back(term);
      term.after_or = term.in_list = term.after_either = false;
    }
  }

  const std::vector<Option>& options_;
  bool any_combination_;
  std::vector<Term> terms_;
  Term term_;
  std::string joint_;              // The conjunction or punctuation since the last name or count.
  std::string list_joint_ = "or";  // Between the term's last two names.
  bool after_possessive_ = false;
  bool adjective_ = false;  // The last word is of no account if a name follows: "its great claws".
  bool closed_ = false;     // A name has been followed by "attack", or by its count.
  bool either_ = false;
  bool qualifying_ = false;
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
