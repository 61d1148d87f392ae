#include "sim/import/prose/routines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/import/pattern.hpp"
#include "sim/import/prose/clauses.hpp"
#include "sim/import/prose/routine_terms.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

constexpr std::size_t kMaxChoices = 24;
constexpr std::size_t kMaxSentences = 12;

struct Use {
  std::size_t option;
  int count;
  bool operator==(const Use&) const = default;
};

// One way to spend the action, in the order of the words.
using Choice = std::vector<Use>;
using Choices = std::vector<Choice>;
using Sequence = std::vector<Term>;

void add(Choice& choice, Use use) {
  const auto same = std::ranges::find(choice, use.option, &Use::option);
  if (same == choice.end()) {
    choice.push_back(use);
  } else {
    same->count += use.count;
  }
}

int total_of(const Sequence& terms) {
  return std::accumulate(terms.begin(), terms.end(), 0,
                         [](int sum, const Term& term) { return sum + term.count.value_or(1); });
}

// Splits terms at each "or". A term such as the "three attacks:" before a list says what the list adds up to.
std::vector<Sequence> alternatives_in(const std::vector<Term>& terms) {
  std::vector<Sequence> alternatives(1);
  std::optional<int> total;
  std::size_t before_list = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Term& term = terms[i];
    if (term.after_or && !alternatives.back().empty()) {
      // In "three attacks: one bite and two claws or two spears", the spears stand in for the claws alone.
      Sequence shared = alternatives.back();
      shared.back() = term;
      const bool is_last = i + 1 == terms.size() || terms[i + 1].after_or;
      const bool stands_in =
          is_last && term.names_actions && !term.says_attack && total &&
          total_of({shared.begin() + static_cast<std::ptrdiff_t>(std::min(before_list, shared.size())),
                    shared.end()}) == total;
      shared.pop_back();
      alternatives.push_back(stands_in ? shared : Sequence{});
    }
    const bool heads_a_list = !term.names_actions && !term.doubtful && i + 1 < terms.size() &&
                              !terms[i + 1].after_or && terms[i + 1].in_list;
    if (heads_a_list) {
      total = term.count;
      before_list = alternatives.back().size();
    } else {
      alternatives.back().push_back(term);
    }
  }
  return alternatives;
}

// Puts the less usual turns of phrase in the usual way.
std::string in_usual_order(std::string_view sentence) {
  static const Pattern kNoSubject(R"((then )?((?:[1-9]|two|three|four|five|six|one(?! of)) .*))");
  static const Pattern kPlaceFirst(
      R"(in place of (.{1,60}?),? (?:it|he|she) can (?:use |make )?([^.]{1,100}))");
  static const Pattern kOnlyOnce(R"((.{1,200}),? but (?:it )?can use (.{1,60}) only once)");
  if (const Match parts = kNoSubject.at_start(sentence))
    return fmt::format("It {}makes {}", parts[1], parts[2]);
  if (const Match parts = kPlaceFirst.at_start(sentence))
    return fmt::format("It can use {} in place of {}", parts[2], parts[1]);
  if (const Match parts = kOnlyOnce.at_start(sentence))
    return fmt::format("{}, only one of which can be {}", parts[1], parts[2]);
  return std::string(sentence);
}

class RoutineReader {
 public:
  explicit RoutineReader(const std::vector<Option>& options) : options_(options), terms_(options) {}

  void read(std::string_view sentence) {
    static const Pattern kIdle(
        R"( ?\([^()]{0,80}\)|,? if (?:it is |it's )?(?:available|able|it can|possible),?|^if [\w' -]{1,60} drawn,|^while flying,|)"
        R"(^when [\w' -]{1,60} is available,| to cast [^.]{1,60}?(?= or \(|\.|$))");
    static const Pattern kSubject(
        R"(^(?:(or|alternatively|in [\w ]{1,30} form),? )?(?:(?!(?:if|when|while|unless) )[^,:]{0,60}?\b)?(?=(?:makes?|takes|uses?|attacks|replaces?)\b))");
    static const Pattern kInnerSubject(R"(\bthe [\w' -]{1,40}? (?=(?:can|makes|uses)\b))");
    static const Pattern kMoves(
        R"(^[^,]{0,60}\b(?:moves?|fl(?:y|ies)|teleports?) up to [^,]{1,80}?,? and (?:then )?)");
    static const Pattern kNegation(R"(n't|not\b)");
    static const Pattern kSpell(R"(\bto cast\b|\bspellcasting\b)");
    const std::string plain = in_usual_order(input::trim(kMoves.replace(kIdle.replace(sentence, " "), "")));
    std::string_view text = input::trim(plain);
    const Match subject = kSubject.take(text);
    const std::string words = kInnerSubject.replace(text, "");
    const bool affirms = subject && !kNegation.occurs_in(subject[0]);
    complete_ = affirms && !kSpell.occurs_in(sentence);
    if (affirms && !read_replacement(words)) read_sequence(words, subject);
    if (!complete_) unread_.emplace_back(sentence);
  }

  Routines finish() && {
    Routines routines{.unread = std::move(unread_)};
    for (const Choice& choice : choices_) {
      std::string text;
      for (const auto& [option, count] : choice) {
        if (count <= 0 || options_[option].name.empty()) continue;
        text += fmt::format("{}{}{}", text.empty() ? "" : ", ", count > 1 ? fmt::format("{} ", count) : "",
                            options_[option].name);
      }
      if (!text.empty() && std::ranges::find(routines.choices, text) == routines.choices.end())
        routines.choices.push_back(text);
    }
    return routines;
  }

 private:
  void keep(Choices& choices, Choice choice) {
    if (std::ranges::find(choices, choice) != choices.end()) return;
    if (choices.size() < kMaxChoices) {
      choices.push_back(std::move(choice));
    } else {
      complete_ = false;
    }
  }

  // A creature that may mix its attacks does no better than with the best of them, so mixtures are not
  // listed.
  Choices extended(const Choices& starts, const Term& term) {
    if (term.doubtful || term.options.empty() || (!term.count && !term.names_actions)) {
      complete_ = false;
      return starts;
    }
    Choices longer;
    for (const Choice& start : starts) {
      for (const std::size_t option : term.options) {
        Choice choice = start;
        add(choice, {option, term.count.value_or(1)});
        keep(longer, std::move(choice));
      }
      // It need not wait for what has limited uses.
      if (std::ranges::all_of(term.options, [this](std::size_t i) { return options_[i].limited; }))
        keep(longer, start);
    }
    return longer;
  }

  // "two melee attacks, each with a different weapon": the hardest-hitting ones.
  Choice all_different(Term term) {
    std::ranges::stable_sort(term.options, std::greater{},
                             [this](std::size_t i) { return options_[i].mean_damage; });
    term.options.resize(std::min(term.options.size(), static_cast<std::size_t>(term.count.value_or(1))));
    Choice choice;
    for (const std::size_t option : term.options) add(choice, {option, 1});
    return choice;
  }

  void read_sequence(std::string_view words, const Match& subject) {
    static const Pattern kDifferent(R"(,? each (?:one )?with a different weapon)");
    static const Pattern kOnlyOne(
        R"(,? only one of which can be |,? (each|one) of which (?:it|he|she) can replace with )");
    static const Pattern kAddition(R"(\b(?:then|also)\b)");
    const Match different = kDifferent.find(words);
    const Match exception = kOnlyOne.find(words);
    std::vector<Term> terms = terms_.read(different   ? different.before
                                          : exception ? exception.before
                                                      : words);
    if (terms.empty()) {
      complete_ = false;
      return;
    }
    if (different) {
      keep(choices_, all_different(terms.front()));
      return;
    }
    const std::vector<std::size_t> excepted = named_in(exception.after);
    if (!exception.has(1)) {
      std::erase_if(terms.front().options,
                    [&excepted](std::size_t i) { return std::ranges::count(excepted, i) > 0; });
    }
    // A later sentence adds to the routine if it says so, or if it follows a lone "can use X".
    const bool adds =
        !choices_.empty() && !subject.has(1) && (kAddition.occurs_in(subject[0]) || !has_attacks());
    if (!choices_.empty() && !subject.has(1) && !adds) {
      complete_ = false;
      return;
    }
    const Choices starts = adds ? std::exchange(choices_, {}) : Choices(1);
    for (const Sequence& sequence : alternatives_in(terms)) {
      Choices choices = starts;
      for (const Term& term : sequence) choices = extended(choices, term);
      for (Choice& choice : choices) keep(choices_, std::move(choice));
    }
    if (exception)
      replace({}, input::same_name(exception[1], "each") ? std::nullopt : std::optional(1),
              {.options = excepted});
  }

  [[nodiscard]] bool has_attacks() const {
    return std::ranges::any_of(choices_.front(), [this](Use use) { return options_[use.option].is_attack; });
  }

  [[nodiscard]] std::vector<std::size_t> named_in(std::string_view words) const {
    std::vector<std::size_t> named;
    for (const Term& term : terms_.read(words)) {
      if (term.names_actions) named.insert(named.end(), term.options.begin(), term.options.end());
    }
    return named;
  }

  bool read_replacement(std::string_view words) {
    static const Pattern kReplace(R"(replaces? (.{1,100}?) with (.{1,200}))");
    static const Pattern kInPlace(R"((.{1,200}?) (?:in place|instead) of (.{1,100}))");
    static const Pattern kAny(R"((?:any|each|all|both|either|one or both)\b(?! one))");
    const Match forward = kReplace.at_start(words);
    const Match backward = kInPlace.at_start(words);
    if (!forward && !backward) return false;
    const std::string_view old_words = forward ? forward[1] : backward[2];
    const std::vector<Term> old_terms = terms_.read(old_words);
    const std::vector<Term> new_terms = terms_.read(forward ? forward[2] : backward[1]);
    if (old_terms.empty() || new_terms.empty() || choices_.empty() || old_terms.front().doubtful) {
      complete_ = false;
      return true;
    }
    const std::optional<int> taken =
        kAny.at_start(old_words) ? std::nullopt : std::optional(old_terms.front().count.value_or(1));
    const Choices before = choices_;
    for (const Term& term : new_terms) {
      if (term.names_actions && !term.doubtful) {
        replace_in(before, named_in(old_words), taken, term);
      } else {
        complete_ = false;
      }
    }
    return true;
  }

  void replace(const std::vector<std::size_t>& old, std::optional<int> taken, const Term& with) {
    replace_in(Choices(choices_), old, taken, with);
  }

  // Adds the choices in which `taken` uses of one of `old` give way. No `old` is any attack, and no `taken`
  // all uses.
  void replace_in(const Choices& choices, const std::vector<std::size_t>& old, std::optional<int> taken,
                  const Term& with) {
    for (const Choice& choice : choices) {
      for (std::size_t i = 0; i < choice.size(); ++i) {
        const bool may_go = old.empty() ? options_[choice[i].option].is_attack
                                        : std::ranges::count(old, choice[i].option) > 0;
        if (!may_go || choice[i].count < taken.value_or(1)) continue;
        for (const std::size_t option : with.options) {
          if (options_[option].name.empty()) continue;
          const bool all = !taken && !options_[option].limited;
          Choice changed = choice;
          changed[i].count -= all ? choice[i].count : taken.value_or(1);
          add(changed, {option, all ? choice[i].count : with.count.value_or(1)});
          keep(choices_, std::move(changed));
        }
      }
    }
  }

  const std::vector<Option>& options_;
  TermReader terms_;
  Choices choices_;
  std::vector<std::string> unread_;
  bool complete_ = true;  // All of the sentence in hand is understood.
};

}  // namespace

Routines read_routines(std::string_view text, const std::vector<Option>& options, std::optional<int> heads) {
  static const Pattern kHeads(R"(as many ([\w ]{1,40}) as it (?:currently )?has heads)");
  const std::string counted = kHeads.rewrite(text, [heads](const Match& words) {
    return heads ? fmt::format("{} {}", *heads, words[1]) : std::string(words[0]);
  });
  const std::vector<std::string_view> sentences = sentences_of(counted);
  if (sentences.size() > kMaxSentences) return {};
  RoutineReader reader(options);
  for (const std::string_view sentence : sentences) reader.read(sentence);
  return std::move(reader).finish();
}

}  // namespace respite::importing
