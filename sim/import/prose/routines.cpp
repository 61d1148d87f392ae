#include "sim/import/prose/routines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "sim/import/prose/routine_terms.hpp"
#include "sim/import/words.hpp"

namespace respite::importing {
namespace {

constexpr std::size_t kMaxChoices = 24;
constexpr std::size_t kMaxSentences = 12;

struct OptionUse {
  std::size_t option;
  int count;
  std::optional<Reach> reach;  // Of a weapon that may be thrown, if the words say.
  bool operator==(const OptionUse&) const = default;
};

// One way to spend the action, in the order of the words.
using Choice = std::vector<OptionUse>;
using Choices = std::vector<Choice>;
using Sequence = std::vector<Term>;

void add(Choice& choice, OptionUse use) {
  const auto same = std::ranges::find_if(choice, [&use](const OptionUse& known) {
    return known.option == use.option && known.reach == use.reach;
  });
  if (same == choice.end()) {
    choice.push_back(use);
  } else {
    same->count += use.count;
  }
}

// "Bite, 2 Claw". From afar there is nothing, unless all of it can be made at range.
std::string text_of(const Choice& choice, const std::vector<Option>& options, Reach stance) {
  std::vector<std::string> names;
  for (const OptionUse& use : choice) {
    const Option& option = options[use.option];
    if (use.count <= 0 || option.name.empty()) continue;
    if (stance == Reach::ranged && (!option.ranged || use.reach == Reach::melee)) return "";
    const bool thrown = !option.thrown.empty() && use.reach.value_or(stance) == Reach::ranged;
    const std::string& name = thrown ? option.thrown : option.name;
    names.push_back(use.count > 1 ? fmt::format("{} {}", use.count, name) : name);
  }
  return joined(names);
}

std::vector<std::string> texts_of(const Choices& choices, const std::vector<Option>& options) {
  std::vector<std::string> texts;
  for (const Reach stance : values_of<Reach>) {
    for (const Choice& choice : choices) {
      const std::string text = text_of(choice, options, stance);
      if (!text.empty() && std::ranges::count(texts, text) == 0) texts.push_back(text);
    }
  }
  return texts;
}

int total_of(const Sequence& terms) {
  return std::accumulate(terms.begin(), terms.end(), 0,
                         [](int sum, const Term& term) { return sum + term.count.value_or(1); });
}

// A term such as the "three attacks:" before a list says what the list adds up to.
bool heads_a_list(const Term& term, const Term& next) {
  return !term.names_actions && !term.doubtful && next.in_list;
}

// Splits terms at each "or".
std::vector<Sequence> alternatives_in(std::vector<Term> terms) {
  // In "two claws, two horns, or two spears", the commas stand for "or".
  if (std::ranges::adjacent_find(terms, heads_a_list) == terms.end()) {
    for (std::size_t i = terms.size(); i-- > 1;)
      terms[i - 1].after_or |= terms[i - 1].in_list && terms[i].after_or;
  }
  std::vector<Sequence> alternatives(1);
  std::optional<int> total;
  std::size_t before_list = 0;
  Sequence before_either;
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
      alternatives.push_back(stands_in ? shared : before_either);
    }
    if (term.after_either) before_either = alternatives.back();
    if (i + 1 < terms.size() && heads_a_list(term, terms[i + 1])) {
      total = term.count;
      before_list = alternatives.back().size();
    } else {
      alternatives.back().push_back(term);
    }
  }
  return alternatives;
}

// Whether the list after a term such as "three attacks:" comes to that many.
bool adds_up(const std::vector<Term>& terms, const std::vector<Option>& options) {
  const auto head = std::ranges::adjacent_find(terms, heads_a_list);
  if (head == terms.end() || !head->count) return true;
  const Sequence list(head + 1,
                      std::find_if(head + 1, terms.end(), [](const Term& term) { return term.after_or; }));
  Sequence attacks = list;
  std::erase_if(
      attacks, [&](const Term& term) { return term.options.empty() || !options[term.options[0]].is_attack; });
  return total_of(attacks) <= head->count && head->count <= total_of(list);
}

std::vector<std::size_t> named_in(const std::vector<Term>& terms) {
  std::vector<std::size_t> named;
  for (const Term& term : terms) {
    if (term.names_actions) named.insert(named.end(), term.options.begin(), term.options.end());
  }
  return named;
}

// Which uses give way to something else.
struct Swap {
  std::vector<std::size_t> old;  // Any attack, if empty.
  std::optional<int> taken;      // All, if none.
  bool one_for_one = false;      // Or else they give way together.
};

Swap swap_of(std::string_view how_many, std::vector<std::size_t> old, bool one_for_one) {
  static const Pattern kEach("one or|any(?! one)|each");
  static const Pattern kAll("all|both");
  static const Pattern kCount(R"(\b<count>\b)");
  if (kEach.at_start(how_many)) return {std::move(old), std::nullopt, true};
  if (kAll.at_start(how_many)) return {std::move(old), std::nullopt, one_for_one};
  const Match count = kCount.find(how_many);
  return {std::move(old), count ? whole_number(count[0]) : 1, one_for_one};
}

// Puts the less usual turns of phrase in the usual way.
std::string in_usual_order(std::string_view sentence) {
  static const Pattern kPlaceFirst(R"(in place of (.{1,60}?),? (?:it|he|she) can (?:use |make )?(.*))");
  static const Pattern kOnlyOnce(R"((.{1,200}?),? but (?:it )?can use (.{1,60}) only once(?: each)?\.?$)");
  if (const Match parts = kPlaceFirst.at_start(sentence))
    return fmt::format("It can use {} in place of {}", parts[2], parts[1]);
  if (const Match parts = kOnlyOnce.at_start(sentence))
    return fmt::format("{}, only one of which can be {}", parts[1], parts[2]);
  return std::string(sentence);
}

class RoutineReader {
 public:
  RoutineReader(const std::vector<Option>& options, std::optional<int> heads)
      : options_(options), terms_(options), heads_(heads) {}

  // False unless every word is understood.
  bool read(std::string_view sentence) {
    static const Pattern kSubject(
        R"((?:(or|alternatively|(in <who> form)),? )?(?:<who> )??(?=(?:makes?|takes|uses?|attacks|(?<=can )attack|replaces?)\b|((?:<number>|\d) (?!of))))");
    static const Pattern kSomeoneElse(
        R"(\b(?:to (?!the)|(?:ally|allies|another)\b)| an? |(?:an?|each) (?:creature|target))");
    static const Pattern kInnerSubject(R"(\bthe (?:(?!or\b|and\b)<who> )(?=(?:can|makes|uses)\b))");
    complete_ = true;
    const std::string plain = in_usual_order(input::trim(without_asides(sentence)));
    std::string_view text = plain;
    const Match subject = kSubject.take(text);
    if (!subject || kSomeoneElse.occurs_in(subject[0])) return false;
    // A form is always at hand, and words that lack a verb might be about something else.
    if (subject.has(2) || (subject.has(3) && subject[0].size() > std::string_view("then ").size()))
      complete_ = false;
    const std::string words = kInnerSubject.replace(text, "");
    if (!read_replacement(words)) read_sequence(words, subject);
    return complete_;
  }

  [[nodiscard]] const Choices& choices() const { return choices_; }

 private:
  // The rest is read as if these words were not there, and so a sentence that has them is not complete.
  std::string without_asides(std::string_view sentence) {
    static const Pattern kIdle(
        R"( ?\([a-z]\)|,? if (?:it is |it's )?(?:available|able|it can|possible)\b,?|^when <who> is available,)");
    static const Pattern kAside(
        R"( ?\([^()]{0,80}\)|^if [\w' -]{1,60} drawn,|^while flying,| to cast [^.]{1,60}?(?= or |\.|$))");
    static const Pattern kHeads(R"(as many ([\w ]{1,40}) as it (?:currently )?has heads)");
    const std::string counted = kHeads.rewrite(kIdle.replace(sentence, " "), [this](const Match& words) {
      return heads_ ? fmt::format("{} {}", *heads_, words[1]) : std::string(words[0]);
    });
    if (kAside.occurs_in(counted)) complete_ = false;
    return kAside.replace(counted, " ");
  }

  std::vector<Term> terms_in(std::string_view words) {
    std::vector<Term> terms = terms_.read(words);
    const auto is_missing = [this](std::size_t option) { return options_[option].name.empty(); };
    const auto is_unclear = [&](const Term& term) {
      return term.strange || term.doubtful || std::ranges::any_of(term.options, is_missing);
    };
    if (terms.empty() || std::ranges::any_of(terms, is_unclear)) complete_ = false;
    return terms;
  }

  [[nodiscard]] OptionUse use_of(std::size_t option, int count, const Term& term) const {
    return {option, count, options_[option].thrown.empty() ? std::nullopt : term.reach};
  }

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
        add(choice, use_of(option, term.count.value_or(1), term));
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
    for (const std::size_t option : term.options) add(choice, use_of(option, 1, term));
    return choice;
  }

  void read_sequence(std::string_view words, const Match& subject) {
    static const Pattern kDifferent(R"(,? each (?:one )?with a different weapon\.?$)");
    static const Pattern kException(
        R"(,? (?:but |and )?(?:only |no more than )?(<number>|each|any) of (?:which|them) (?:(?:it|he|she) (?:can|may) replace with|(?:can|may) be(?: replaced (?:with|by))?) )");
    static const Pattern kAddition(R"(\b(?:then|also)\b)");
    const Match different = kDifferent.find(words);
    const Match exception = kException.find(words);
    std::vector<Term> terms = terms_in(different ? different.before : exception ? exception.before : words);
    // A later sentence adds to the routine if it says so, or if it follows a lone "can use X".
    const bool adds =
        !choices_.empty() && !subject.has(1) && (kAddition.occurs_in(subject[0]) || !has_attacks());
    if (terms.empty() || (!choices_.empty() && !subject.has(1) && !adds)) {
      complete_ = false;
      return;
    }
    if (different) return keep(choices_, all_different(terms.front()));
    if (!adds_up(terms, options_)) complete_ = false;

    const std::vector<Term> excepted = exception ? terms_in(exception.after) : std::vector<Term>{};
    const std::vector<std::size_t> named = named_in(excepted);
    std::erase_if(terms.front().options,
                  [&named](std::size_t i) { return std::ranges::count(named, i) > 0; });
    const Choices starts = adds ? std::exchange(choices_, {}) : Choices(1);
    for (const Sequence& sequence : alternatives_in(terms)) {
      Choices choices = starts;
      for (const Term& term : sequence) choices = extended(choices, term);
      for (Choice& choice : choices) keep(choices_, std::move(choice));
    }
    // In "but can use its bite and its horn only once", each may stand in for an attack.
    const Swap swap = swap_of(exception[1], terms.back().options, true);
    for (const Term& term : excepted) replace_in(Choices(choices_), swap, term);
  }

  [[nodiscard]] bool has_attacks() const {
    return std::ranges::any_of(choices_.front(),
                               [this](OptionUse use) { return options_[use.option].is_attack; });
  }

  bool read_replacement(std::string_view words) {
    static const Pattern kReplace(R"(replaces? (.{1,100}?) with (.*))");
    static const Pattern kInPlace(R"((.{1,200}?) (?:in place|instead) of (.*))");
    static const Pattern kHowMany(
        R"((?:(?:its|his|her|the) )?(any one|one or (?:both|more)|any(?: number)?|each|all|both|either|<count>)\b(?: of)?)");
    static const Pattern kPlural(R"(attacks\b)");
    const Match forward = kReplace.at_start(words);
    const Match backward = kInPlace.at_start(words);
    if (!forward && !backward) return false;
    std::string_view old_words = forward ? forward[1] : backward[2];
    const Match how_many = kHowMany.take(old_words);
    const std::vector<Term> old_terms = terms_in(old_words);
    const std::vector<Term> new_terms = terms_in(forward ? forward[2] : backward[1]);
    if (old_terms.size() != 1 || old_terms.front().doubtful || old_terms.front().count) {
      complete_ = false;
      return true;
    }
    const Swap swap = swap_of(how_many                       ? how_many[1]
                              : kPlural.occurs_in(old_words) ? "all"
                                                             : "one",
                              named_in(old_terms), false);
    const Choices before = choices_;
    for (const Term& term : new_terms) {
      // Two things for one would have to be swapped in together.
      if (&term != new_terms.data() && !term.after_or) complete_ = false;
      replace_in(before, swap, term);
    }
    return true;
  }

  // Adds the choices that come of the swap.
  void replace_in(const Choices& choices, const Swap& swap, const Term& with) {
    bool any = false;
    for (const Choice& choice : with.names_actions && !with.doubtful ? choices : Choices{}) {
      for (std::size_t i = 0; i < choice.size(); ++i) {
        const auto [old, count, reach] = choice[i];
        const bool may_go =
            swap.old.empty() ? options_[old].is_attack : std::ranges::count(swap.old, old) > 0;
        if (!may_go || count < swap.taken.value_or(1)) continue;
        any = true;
        for (const std::size_t option : with.options) {
          if (options_[option].name.empty()) continue;
          const int taken = swap.one_for_one && options_[option].limited ? 1 : swap.taken.value_or(count);
          Choice changed = choice;
          changed[i].count -= taken;
          add(changed, use_of(option, with.count.value_or(1) * (swap.one_for_one ? taken : 1), with));
          keep(choices_, std::move(changed));
        }
      }
    }
    if (!any) complete_ = false;
  }

  const std::vector<Option>& options_;
  TermReader terms_;
  std::optional<int> heads_;
  Choices choices_;
  bool complete_ = true;  // All of the sentence in hand is understood.
};

}  // namespace

std::vector<std::string> read_routines(Passage& passage, const std::vector<Option>& options,
                                       std::optional<int> heads) {
  // "The dragon flies up to half its speed and makes ...": the flight is left to be named.
  static const Pattern kPrelude(
      R"((?!<hedge>)(?:(?!\b(?:makes?|uses?|(?<!opportunity )attacks?|takes|replaces?)\b)[^,:]){1,120}(,? and (?:then )?)(?=(?:it )?(?:can )?(?:makes?|uses?|attacks)\b))");
  const std::vector<std::string_view> sentences = sentences_of(passage.text());
  if (sentences.size() > kMaxSentences) return {};
  RoutineReader reader(options, heads);
  for (std::string_view sentence : sentences) {
    const Match prelude = kPrelude.take(sentence);
    if (!reader.read(sentence)) continue;
    passage.use(prelude[1]);
    passage.use(sentence);
  }
  return texts_of(reader.choices(), options);
}

std::vector<std::string> counted_routines(const std::vector<Option>& options) {
  Choice choice;
  for (std::size_t i = 0; i < options.size(); ++i) choice.push_back({i, options[i].count});
  return texts_of({choice}, options);
}

}  // namespace respite::importing
