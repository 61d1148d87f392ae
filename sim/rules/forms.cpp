#include "sim/rules/forms.hpp"

#include <algorithm>

#include "sim/input/text.hpp"

namespace respite::rules {
namespace {

using input::Node;

bool has_word(std::string_view text, std::string_view word) {
  const auto plain = [](std::string_view written) {
    std::string folded = input::fold(written);
    std::ranges::replace_if(folded, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
    return folded;
  };
  const std::string all = " " + plain(text) + " ";
  const std::string part = plain(word);
  const auto is_letter = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
  };
  for (std::size_t at = all.find(part, 1); at != std::string::npos && !part.empty();
       at = all.find(part, at + 1))
    if (!is_letter(all[at - 1]) && at + part.size() < all.size() && !is_letter(all[at + part.size()]))
      return true;
  return false;
}

template <class Test>
bool any_text(const Node& node, const Test& test) {
  if (node.is_text()) return test(node.text());
  return std::ranges::any_of(node.items(), [&](const Node& item) { return any_text(item, test); }) ||
         std::ranges::any_of(node.members(),
                             [&](const input::Member& member) { return any_text(member.value, test); });
}

}  // namespace

void ByQuality::operator()(input::Fields& fields, AmountByQuality& amounts) const {
  if (WrittenAmount otherwise; fields.optional(kOtherwise, otherwise, "For the qualities not named.", form))
    amounts.values.fill(otherwise);
  for (const Quality quality : values_of<Quality>)
    fields.optional(name_of(quality), amounts[quality], {}, form);
}

void ByQuality::read(const Node& node, AmountByQuality& amounts, input::Fields& fields) const {
  if (node.is_table()) return input::Table{*this}.read(node, amounts, fields);
  WrittenAmount amount;
  form.read(node, amount, fields);
  amounts.values.fill(amount);
}

Node ByQuality::schema(const AmountByQuality& amounts, input::Fields& fields) const {
  return input::either_schema(AmountForm::schema(), input::Table{*this}.schema(amounts, fields));
}

bool is_unused(const Node& node) {
  return node.is_nothing() || says_never(node) || (node.is_number() && node.number() == 0) ||
         (node.is_text() && (input::same_name(node.text(), "0") || input::same_name(node.text(), "0%"))) ||
         (node.is_list() && node.items().empty());
}

bool mentions(const Node& node, std::string_view word) {
  if (node.is_text()) return has_word(node.text(), word);
  return std::ranges::any_of(node.items(), [&](const Node& item) { return mentions(item, word); }) ||
         std::ranges::any_of(node.members(), [&](const input::Member& member) {
           return has_word(member.key, word) || mentions(member.value, word);
         });
}

bool reads_ratings(const Node& node) {
  return any_text(node, [](const std::string& text) {
    // The words between operators, so that a counter called `food_stores` is not taken for the factor.
    constexpr std::string_view kInAName = "abcdefghijklmnopqrstuvwxyz0123456789_";
    const std::string formula = input::fold(text);
    for (std::size_t from = 0; from < formula.size();) {
      const std::size_t end = std::min(formula.find_first_not_of(kInAName, from), formula.size());
      const std::string_view name = std::string_view(formula).substr(from, end - from);
      if (name == "quality" || std::ranges::count(names_of<Factor>, name) > 0) return true;
      from = end + 1;
    }
    return false;
  });
}

bool reads_quality(const Node& rule_set) {
  for (const input::Member& rest : rule_set["rests"].members())
    if (std::ranges::any_of(rest.value.members(),
                            [](const input::Member& key) { return key.value.is_table(); }))
      return true;
  return std::ranges::any_of(kTablesWithFormulas,
                             [&](std::string_view table) { return reads_ratings(rule_set[table]); });
}

void CountOrNever::read(const Node& node, int& count, input::Fields& /*fields*/) const {
  count = says_never(node) ? 0 : static_cast<int>(input::Integer{0, max}.parse(node));
}

Node CountOrNever::schema(int /*count*/, input::Fields& /*fields*/) const {
  return input::either_schema(input::Integer{0, max}.schema(),
                              Node::table({{"enum", Node::list({"never", false})}}));
}

}  // namespace respite::rules
