#include "sim/input/formula.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "sim/input/grammar.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::input {
namespace {

using Program = std::vector<Instruction>;

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  throw BadInput(fmt::format("{} {}", in_quotes(text), cause));
}

void check_size(std::string_view text) {
  if (text.size() > kMaxFormulaLength)
    refuse(text, fmt::format("is longer than {} characters", kMaxFormulaLength));
  int depth = 0;
  for (const char letter : text) {
    depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
    if (depth > kMaxFormulaNesting)
      refuse(text, fmt::format("has brackets more than {} deep", kMaxFormulaNesting));
  }
}

/// Dice that are only ever added can be set aside as they are met, leaving plain arithmetic.
void check_dice_are_added(std::string_view text, const Program& program) {
  std::vector<bool> has_dice;
  for (const Instruction& step : program) {
    bool carried = false;
    for (int i = 0; i < operands_of(step.operation); ++i) {
      const bool added =
          step.operation == Operation::add || (step.operation == Operation::subtract && i == 1);
      if (has_dice.back() && !added) refuse(text, "does something to dice other than add them");
      carried = carried || has_dice.back();
      has_dice.pop_back();
    }
    has_dice.push_back(carried || step.operation == Operation::dice);
  }
}

void check_dice(std::string_view text, double count, double sides) {
  if (count < 0) refuse(text, "rolls a negative number of dice");
  if (sides < 1 || sides > kMaxSides) refuse(text, fmt::format("needs dice of 1 to {} sides", kMaxSides));
  if (count > kMaxDiceInRoll) refuse(text, fmt::format("rolls more than {} dice", kMaxDiceInRoll));
}

double checked(std::string_view text, double value) {
  if (!(std::abs(value) <= kMaxFormulaValue)) refuse(text, "is too large");
  return value;
}

double calculated(std::string_view text, Operation operation, const double* operands) {
  if (operation == Operation::divide && !is_true(operands[1])) refuse(text, "divides by zero");
  return checked(text, calculate(operation, operands));
}

/// Of a formula whose variables are all known.
class Evaluation {
 public:
  Evaluation(std::string_view text, const Variables& variables) : text_(text), variables_(variables) {}

  /// The part that is not dice.
  double run(const Program* program) {
    if (program == nullptr) return 0;
    std::vector<double> stack(program->size());
    double* top = stack.data();
    for (const Instruction& step : *program) {
      top -= operands_of(step.operation);
      *top = take(step, top);
      ++top;
    }
    return stack.front();
  }

  Rolls dice;

 private:
  double take(const Instruction& step, const double* operands) {
    if (step.percent) refuse(text_, "has a percentage where a number is needed");
    if (step.operation == Operation::number)
      return checked(text_, step.name.empty() ? step.number : look_up(step.name));
    if (step.operation != Operation::dice) return calculated(text_, step.operation, operands);
    add_dice(round_down(operands[0]), round_down(operands[1]));
    return 0;
  }

  [[nodiscard]] double look_up(const std::string& name) const {
    if (const double* const value = variables_.find(name)) return *value;
    if (variables_.empty()) refuse(text_, "is not a number or dice");
    throw BadInput(unknown("variable", name, variables_.names()));
  }

  void add_dice(double count, double sides) {
    check_dice(text_, count, sides);
    check_dice(text_, dice_count_ += count, sides);
    if (count == 0) return;
    auto same = std::ranges::find(dice, static_cast<std::int16_t>(sides), &Roll::sides);
    if (same == dice.end()) same = dice.insert(same, {.sides = static_cast<std::int16_t>(sides)});
    same->count = static_cast<std::int16_t>(same->count + count);
  }

  std::string_view text_;
  const Variables& variables_;
  double dice_count_ = 0;
};

/// Adds an operation to steps that end with its operands, or its result if they are all numbers.
void fold_in(std::string_view text, std::vector<Amount::Step>& steps, Operation operation) {
  const auto operands = std::span(steps).last(operands_of(operation));
  const auto is_number = [](const Amount::Step& step) { return step.operation == Operation::number; };
  if (operation == Operation::divide && is_number(steps.back()) && !is_true(steps.back().number))
    refuse(text, "divides by zero");
  const bool known = std::ranges::all_of(operands, is_number);
  std::array<double, 3> numbers{};
  std::ranges::transform(operands, numbers.begin(), &Amount::Step::number);
  if (known && operation == Operation::dice) check_dice(text, round_down(numbers[0]), round_down(numbers[1]));
  if (!known || operation == Operation::dice) return steps.push_back({operation});
  steps.resize(steps.size() - operands.size());
  steps.push_back({.number = calculated(text, operation, numbers.data())});
}

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

}  // namespace

Variables::Variables(std::initializer_list<std::pair<std::string_view, double>> values) {
  for (const auto& [name, value] : values) set(name, value);
}

void Variables::set(std::string_view name, double value) {
  for (auto& [known, old] : values_) {
    if (known != name) continue;
    old = value;
    return;
  }
  values_.emplace_back(name, value);
}

const double* Variables::find(std::string_view name) const {
  for (const auto& [known, value] : values_) {
    if (known == name) return &value;
  }
  return nullptr;
}

std::vector<std::string> Variables::names() const {
  std::vector<std::string> names;
  names.reserve(values_.size());
  for (const auto& [name, value] : values_) names.push_back(name);
  return names;
}

Formula::Formula(std::string_view text) : text_(trim(text)) {
  check_size(text_);
  Program program = compile_formula(fold(text_));
  if (program.empty()) {
    if (text_.find_first_of("&|") != std::string::npos || text_.find(" = ") != std::string::npos)
      refuse(text_, "is not a formula; those have `and`, `or` and `==`");
    const bool printed =
        text_.ends_with(')') && text_.find_first_not_of("0123456789 ") == text_.find('(') && text_[0] != '(';
    refuse(text_, printed ? "has both a number and brackets; give either the number or the dice"
                          : R"(is not a number, dice such as "2d6 + 3", or a formula)");
  }
  program_ = std::make_shared<const Program>(std::move(program));
}

double Formula::number(const Variables& variables) const {
  if (has_dice()) refuse(text_, "has dice where a fixed number is needed");
  return Evaluation(text_, variables).run(program_.get());
}

std::int64_t Formula::integer(const Variables& variables) const {
  return static_cast<std::int64_t>(round_down(number(variables)));
}

Rolls Formula::rolls(const Variables& variables) const {
  if (program_) check_dice_are_added(text_, *program_);
  Evaluation evaluation(text_, variables);
  const double bonus = round_down(evaluation.run(program_.get()));
  if (std::abs(bonus) > kMaxRollBonus) refuse(text_, fmt::format("has a modifier beyond {}", kMaxRollBonus));
  if (evaluation.dice.empty()) evaluation.dice.emplace_back();
  evaluation.dice.front().bonus = static_cast<std::int32_t>(bonus);
  return std::move(evaluation.dice);
}

Roll Formula::roll(const Variables& variables) const {
  const Rolls all = rolls(variables);
  if (all.size() > 1) refuse(text_, "has dice of several sizes, where only one is allowed");
  return all.front();
}

Amount Formula::bind(const std::function<Amount::Step(const std::string&)>& look_up) const {
  static_assert(Amount::kMaxSteps > kMaxFormulaLength);
  if (!program_) return {};
  std::vector<Amount::Step> steps;
  for (const Instruction& step : *program_) {
    if (step.operation != Operation::number)
      fold_in(text_, steps, step.operation);
    else
      steps.push_back(step.name.empty() ? Amount::Step{.number = checked(text_, step.number)}
                                        : look_up(step.name));
  }
  if (steps.size() == 1 && steps.front().operation == Operation::number) return steps.front().number;
  return Amount(std::move(steps));
}

bool Formula::has_bare_percentage() const {
  if (!program_) return false;
  std::vector<bool> is_share;
  for (const Instruction& step : *program_) {
    const auto operands = is_share.end() - operands_of(step.operation);
    const bool of_shares = std::find(operands, is_share.end(), true) != is_share.end();
    if (of_shares && step.operation >= Operation::less && step.operation != Operation::choose) return true;
    is_share.erase(operands, is_share.end());
    is_share.push_back(step.percent || (of_shares && step.operation != Operation::multiply));
  }
  return is_share.back();
}

bool Formula::has_dice() const {
  return program_ &&
         std::ranges::find(*program_, Operation::dice, &Instruction::operation) != program_->end();
}

std::vector<std::string> Formula::names() const {
  std::vector<std::string> names;
  if (!program_) return names;
  for (const Instruction& step : *program_) {
    if (!step.name.empty() && std::ranges::count(names, step.name) == 0) names.push_back(step.name);
  }
  return names;
}

Labelled split_label(std::string_view text) {
  text = trim(text);
  // The label starts at the first word that follows a finished operand with nothing but space between.
  for (std::size_t i = 1; i < text.size() && i <= kMaxFormulaLength; ++i) {
    const std::string_view formula = trim(text.substr(0, i));
    if (formula.size() == i || !is_letter(text[i])) continue;
    const char last = formula.back();
    const bool finished = is_letter(last) || (last >= '0' && last <= '9') || last == ')' || last == '%';
    const bool die =
        (text[i] == 'd' || text[i] == 'D') && text.substr(i + 1).find_first_of("0123456789(% ") == 0;
    if (finished && !die) return {formula, text.substr(i)};
  }
  return {text, {}};
}

}  // namespace respite::input
