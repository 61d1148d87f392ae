#include "sim/rules/amount.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/input/text.hpp"

namespace respite::rules {
namespace {

using input::Node;

bool is_one_of(const Node& node, std::initializer_list<std::string_view> words) {
  return node.is_text() && std::ranges::any_of(words, [&](std::string_view word) {
           return input::same_name(node.text(), word);
         });
}

void describe_qualities(input::Fields& fields, AmountByQuality& amounts) {
  Amount otherwise;
  fields.optional(kOtherwise, otherwise, "For the qualities not named; 0 by default.", AmountForm{});
  amounts.values.fill(otherwise);
  for (const Quality quality : values_of<Quality>) {
    fields.optional(name_of(quality), amounts[quality], {}, AmountForm{});
  }
}

}  // namespace

input::Variables Figures::variables() const {
  return {{"level", level},
          {"proficiency", proficiency_bonus(level)},
          {"con", modifier(constitution)},
          {"con_score", constitution},
          {"max_hp", max_hp},
          {"hit_dice", hit_dice}};
}

double Amount::exact(const input::Variables& variables) const {
  if (constant) return *constant;
  try {
    return std::clamp<double>(formula.number(variables), 0, kAll);
  } catch (const input::BadInput& error) {
    throw input::BadInput(
        place, fmt::format("at level {}: {}", *variables.find("level"), error.problems().front().cause));
  }
}

int Amount::whole(const input::Variables& variables, Rounding rounding) const {
  return round_amount(exact(variables), rounding);
}

void AmountForm::read(const Node& node, Amount& amount, input::Fields& fields) {
  static const input::FormulaOver kOverFigures{Figures().variables().names()};
  amount = {.place = node.place()};
  if (says_never(node)) return;
  if (is_one_of(node, {"all", "any"})) {
    amount.constant = kAll;
    return;
  }
  if (node.is_text()) kOverFigures.read(node, amount.formula, fields);
  if (node.is_text() && !amount.formula.names().empty()) {
    amount.constant.reset();
    return;
  }
  if (!node.is_text() && !node.is_number()) node.refuse(R"(a number, a formula, "all" or "none")");
  const double number = node.is_text() ? amount.formula.number() : node.number();
  if (number > 0 && number < 1) {
    throw input::BadInput(fmt::format(
        R"({} is less than one; write a share as a formula, such as "hit_dice / 2" or "max_hp / 4")",
        number));
  }
  amount.formula = {};
  amount.constant = input::Number{0, kMaxHitPoints}.parse(number);
}

void AmountForm::read(const Node& node, AmountByQuality& amounts, input::Fields& fields) {
  if (node.is_table()) return input::Table{describe_qualities}.read(node, amounts, fields);
  Amount amount;
  read(node, amount, fields);
  amounts.values.fill(amount);
}

Node AmountForm::schema(const Amount& /*amount*/, input::Fields& /*fields*/) {
  return Node::table({{"type", Node::list({"number", "string", "boolean"})}});
}

Node AmountForm::schema(const AmountByQuality& amounts, input::Fields& fields) {
  return input::either_schema(schema(Amount{}, fields),
                              input::Table{describe_qualities}.schema(amounts, fields));
}

bool says_never(const Node& node) {
  return (node.is_flag() && !node.flag()) || is_one_of(node, {"never", "none", "off", "false"});
}

bool is_unused(const Node& node) {
  return node.is_nothing() || says_never(node) || (node.is_number() && node.number() == 0) ||
         is_one_of(node, {"0", "0%"}) || (node.is_list() && node.items().empty());
}

void CountOrNever::read(const Node& node, int& count, input::Fields& /*fields*/) const {
  count = says_never(node) ? 0 : static_cast<int>(input::Integer{0, max}.parse(node));
}

Node CountOrNever::schema(int /*count*/, input::Fields& /*fields*/) const {
  return input::either_schema(input::Integer{0, max}.schema(),
                              Node::table({{"enum", Node::list({"never", false})}}));
}

}  // namespace respite::rules
