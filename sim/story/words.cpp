#include "sim/story/words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/world/events.hpp"

namespace respite::story {

std::string in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string in_words(Conditions conditions) {
  std::string words;
  for (const Condition condition : values_of<Condition>)
    if (conditions.has(condition)) words += (words.empty() ? "" : ", ") + in_words(name_of(condition));
  return words;
}

std::string called(const Creature& creature) {
  const std::string& name = creature.true_form->name;
  return creature.fight.number == 0 ? name : fmt::format("{} {}", name, creature.fight.number);
}

std::string in_words(const event::FoesMet& met) {
  std::string foes;
  for (const auto& [monster, count] : met.foes) {
    foes += (foes.empty() ? "" : ", ") + monster->profile->name;
    if (count > 1) foes += fmt::format(" x{}", count);
  }
  return met.difficulty.empty() ? foes : fmt::format("{} ({})", foes, met.difficulty);
}

std::string without_stop(std::string sentence) {
  if (sentence.ends_with('.')) sentence.pop_back();
  return sentence;
}

std::string counted(int count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string with_article(std::string_view word) {
  return fmt::format("{} {}", word.find_first_of("aeiou") == 0 ? "an" : "a", word);
}

std::string listed(const std::vector<std::string>& items, std::string_view last) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 < items.size() ? ", " : fmt::format(" {} ", last)) + items[i];
  return text;
}

std::string going_without(EnumSet<Benefit> benefits) {
  if (benefits.has(Benefit::all)) return "gains nothing";
  constexpr EnumMap<Benefit, std::string_view> kBenefits{
      {"hit points", "hit dice back", "chance to spend hit dice", "relief from exhaustion", "slots",
       "uses of features"}};
  std::vector<std::string> lacking;
  for (const Benefit benefit : values_of<Benefit>)
    if (benefits.has(benefit)) lacking.emplace_back(kBenefits[benefit]);
  return "gets no " + listed(lacking, "or");
}

std::string title_of(Quality quality) {
  std::string title(name_of(quality));
  title.front() += 'A' - 'a';
  return title;
}

}  // namespace respite::story
