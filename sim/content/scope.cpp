#include "sim/content/scope.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/harm/occasion.hpp"
#include "sim/input/text.hpp"
#include "sim/story/words.hpp"

namespace respite::content {
namespace {

using input::BadInput;
using input::Node;

bool is_one_of(const Node& node, std::initializer_list<std::string_view> words) {
  return node.is_text() && std::ranges::any_of(words, [&](std::string_view word) {
           return input::same_name(node.text(), word);
         });
}

std::optional<std::uint8_t> position_in(const auto& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<std::uint8_t>(found - names.begin());
}

std::string where_known(Detail detail) {
  if (detail == Detail::roll) return "in the rows of a table";
  if (detail == Detail::uses) return "to an amount of slots or features";
  std::vector<std::string> cues;
  for (const Cue cue : values_of<Cue>)
    if (details_of(cue).has(detail)) cues.push_back(input::spelling(cue));
  return fmt::format("on {}{}", story::listed(cues, "or"),
                     detail == Detail::margin ? ", and after a save or check" : "");
}

}  // namespace

Scope Scope::with(EnumSet<Detail> more) const {
  Scope wider = *this;
  wider.details |= more;
  return wider;
}

bool Scope::is_taken(const std::string& name) const {
  constexpr std::array<std::string_view, 12> kWords{"min", "max", "floor", "ceil", "if",   "and",
                                                    "or",  "not", "all",   "any",  "none", "d"};
  return fixed.find(name) != nullptr || position_in(names_of<Quality>, name) ||
         position_in(names_of<Fact>, name) || position_in(names_of<Detail>, name) ||
         position_in(counters, name) || position_in(kWords, name);
}

void Scope::add_counter(std::string_view written) {
  const std::string name = variable_name(written);
  const bool word =
      !name.empty() && name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos &&
      name.find_first_of("0123456789") != 0 && (name[0] != 'd' || name.find_first_of("0123456789") != 1);
  const bool taken = is_taken(name);
  // Kept even if it is refused, so that each use of it is not another problem.
  counters.push_back(name);
  if (!word)
    throw BadInput(fmt::format("a formula could not name the counter {}; use the letters a to z",
                               input::in_quotes(written)));
  if (taken)
    throw BadInput(fmt::format("{} already means something in a formula; give the counter another name",
                               input::in_quotes(written)));
}

Amount::Step Scope::look_up(const std::string& name) const {
  if (const double* const value = fixed.find(name)) return {.number = *value};
  if (const auto quality = position_in(names_of<Quality>, name))
    return {.number = static_cast<double>(rating(static_cast<Quality>(*quality)))};
  if (const auto counter = position_in(counters, name))
    return {Operation::counter, static_cast<std::uint8_t>(first_counter + *counter)};
  if (const auto fact = position_in(names_of<Fact>, name)) {
    if (sees_the_present || *fact == index_of(Fact::party_size)) return {Operation::fact, *fact};
    throw BadInput(
        fmt::format("{} changes too often for this; it may use the counters and a character's fixed figures",
                    input::in_quotes(name)));
  }
  if (const auto condition = position_in(names_of<Condition>, name); condition && sees_the_present)
    return {Operation::condition, *condition};
  if (const auto detail = position_in(names_of<Detail>, name)) {
    if (details.has(static_cast<Detail>(*detail))) return {Operation::detail, *detail};
    throw BadInput(fmt::format("{} is known only {}", input::in_quotes(name),
                               where_known(static_cast<Detail>(*detail))));
  }
  if (const auto type = position_in(names_of<DamageType>, name)) {
    if (details.has(Detail::damage)) return {Operation::damage_type, *type};
    throw BadInput(fmt::format("{} is known only {}", input::in_quotes(name), where_known(Detail::damage)));
  }
  if (const auto pool = position_in(pools, name))
    return {Operation::counter, static_cast<std::uint8_t>(kFirstPoolCounter + *pool)};
  std::vector<std::string> known = fixed.names();
  known.insert(known.end(), counters.begin(), counters.end());
  known.insert(known.end(), names_of<Fact>.begin(), names_of<Fact>.end());
  for (const Detail detail : values_of<Detail>)
    if (details.has(detail)) known.emplace_back(name_of(detail));
  if (details.has(Detail::damage))
    known.insert(known.end(), names_of<DamageType>.begin(), names_of<DamageType>.end());
  known.insert(known.end(), names_of<Quality>.begin(), names_of<Quality>.end());
  throw BadInput(input::unknown("variable", name, known));
}

void Scope::check(const input::Formula& formula) const {
  if (!sees_the_present && formula.has_dice())
    throw BadInput(
        fmt::format("{} has dice where a fixed number is needed", input::in_quotes(formula.text())));
  for (const std::string& name : formula.names()) std::ignore = look_up(name);
}

Amount Scope::bind(const input::Formula& formula) const {
  return formula.bind([this](const std::string& name) { return look_up(name); });
}

Amount Scope::bind(const WrittenAmount& amount) const {
  if (amount.constant) return *amount.constant;
  try {
    return bind(amount.formula);
  } catch (const BadInput& error) {
    const double* const level = fixed.find("level");
    throw BadInput(amount.place, (level != nullptr ? fmt::format("at level {}: ", *level) : "") +
                                     error.problems().front().cause);
  }
}

void AmountForm::read(const Node& node, WrittenAmount& amount, input::Fields& fields) const {
  amount = {.place = node.place()};
  if (says_never(node)) return;
  if (kind == Kind::condition && (!node.is_text() || is_one_of(node, {"true", "yes", "no", "on"}))) {
    bool holds = false;
    input::Flag::read(node, holds, fields);
    amount.constant = holds ? 1 : 0;
    return;
  }
  if (is_one_of(node, {"all", "any"})) {
    amount.constant = kind == Kind::count ? kAll : 1;
    return;
  }
  if (!node.is_text() && !node.is_number()) node.refuse(R"(a number, a formula, "all" or "none")");
  // A plain share is read as it is everywhere else, with a decimal comma if that is how it was typed.
  const bool plain =
      node.is_number() ||
      (kind == Kind::share && node.text().find_first_not_of("0123456789.,% ") == std::string::npos);
  if (!plain) {
    amount.formula = input::Formula(node.text());
    scope.check(amount.formula);
    if (kind != Kind::share && amount.formula.has_bare_percentage())
      throw BadInput(fmt::format(R"({} has a percentage of nothing; write one such as "50% * maximum")",
                                 input::in_quotes(node.text())));
    amount.constant.reset();
    if (!amount.formula.names().empty() || amount.formula.has_dice()) return;
  }
  const double number = plain ? input::Number{0, most}.parse(node)
                              : input::Number{0, most}.parse(scope.bind(amount.formula).number);
  if (kind == Kind::count && number > 0 && number < 1) {
    throw BadInput(fmt::format(
        R"({} is less than one; write a share as a formula, such as "hit_dice / 2" or "max_hp / 4")",
        number));
  }
  amount.formula = {};
  amount.constant = number;
}

void AmountForm::read(const Node& node, Amount& amount, input::Fields& fields) const {
  WrittenAmount written;
  read(node, written, fields);
  amount = scope.bind(written);
  if (kind == Kind::share && amount.is_fixed() && most == 1 && amount.number > 1 &&
      written.formula.text().find('%') == std::string::npos)
    throw BadInput(fmt::format(R"({} comes to {:g}, which is over 1; write a share such as "10% * level")",
                               input::in_quotes(to_string(node)), amount.number));
}

Node AmountForm::schema() { return Node::table({{"type", Node::list({"number", "string", "boolean"})}}); }

bool says_never(const Node& node) {
  return (node.is_flag() && !node.flag()) || is_one_of(node, {"never", "none", "off", "false"});
}

std::string variable_name(std::string_view name) {
  std::string variable = input::canonical(name);
  std::ranges::replace(variable, '-', '_');
  return variable;
}

}  // namespace respite::content
