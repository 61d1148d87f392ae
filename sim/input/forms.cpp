#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "sim/input/doubts.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/schema.hpp"
#include "sim/input/text.hpp"

namespace respite::input {
namespace {

constexpr auto kWordsForTrue = std::to_array<std::string_view>({"true", "yes", "on", "always"});
constexpr auto kWordsForFalse = std::to_array<std::string_view>({"false", "no", "off", "never", "none"});

/// The largest whole number that a double, and so a number typed as text, holds exactly.
constexpr double kLargestExact = 9007199254740992.0;

bool means(bool flag, std::string_view word) {
  const auto same = [&](std::string_view other) { return same_name(word, other); };
  return flag ? std::ranges::any_of(kWordsForTrue, same) : std::ranges::any_of(kWordsForFalse, same);
}

/// Without the underscore that keeps an enumerator from being a keyword.
std::string_view bare(std::string_view identifier) {
  if (identifier.ends_with('_')) identifier.remove_suffix(1);
  return identifier;
}

Node of_type(std::vector<Node> types) {
  return Node::table({{"type", types.size() == 1 ? types.front() : Node::list(types)}});
}

Node ranged(std::string_view type, const Node& min, const Node& max) {
  Node schema = of_type({type, "string"});
  schema.set("minimum", min);
  schema.set("maximum", max);
  return schema;
}

Formula dice_of(const Node& node) {
  const bool whole = node.is_number() && node.number() == std::floor(node.number());
  if (!node.is_text() && !whole) node.refuse(R"(a whole number or dice such as "2d6 + 3")");
  return Formula(to_string(node));
}

/// As the reader of TOML keeps them.
bool is_not_finite(const Node& node) {
  return node == Node("nan") || node == Node("-nan") || node == Node("inf") || node == Node("-inf");
}

std::int64_t whole_number(const Node& node, const Variables& variables) {
  if (node.is_integer()) return node.integer();
  if ((!node.is_text() && !node.is_number()) || is_not_finite(node)) node.refuse("a whole number");
  if (const std::string doubt = doubt_about_count(to_string(node)); node.is_text() && !doubt.empty())
    throw BadInput(doubt);
  std::optional<double> value = node.is_text() ? try_parse_number(node.text()) : node.number();
  if (node.is_text() && trim(node.text()).ends_with('%')) node.refuse("a whole number");
  if (!value) {
    if (variables.empty() && node.text().find_first_of("0123456789") == std::string::npos)
      node.refuse("a whole number");
    const std::string& text = node.text();
    const bool ordinal = text.size() > 2 && try_parse_number(text.substr(0, text.size() - 2)) &&
                         find_name(text.substr(text.size() - 2), {"st", "nd", "rd", "th"});
    if (ordinal) node.refuse("a whole number");
    const std::int64_t result = Formula(text).integer(variables);
    // "1-4" is sound arithmetic, but nobody writes -3 that way.
    if (result < 0 && !as_range(text).empty()) node.refuse("one whole number and not a range");
    return result;
  }
  if (*value != std::floor(*value)) node.refuse("a whole number");
  if (std::abs(*value) < kLargestExact) return static_cast<std::int64_t>(*value);

  const std::string digits(trim(to_string(node)));
  const char* const end = digits.data() + digits.size();
  std::int64_t exact = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, exact);
  if (error != std::errc{} || stop != end) throw BadInput(in_quotes(digits) + " is too large");
  return exact;
}

std::string out_of_range(const std::string& value, const std::string& min, const std::string& max) {
  return fmt::format("{} is out of range ({} to {})", value, min, max);
}

}  // namespace

std::string spelling(std::string_view identifier) {
  std::string spelt(bare(identifier));
  std::ranges::replace(spelt, '_', '-');
  return spelt;
}

std::size_t choose(const Node& node, std::span<const std::string_view> identifiers) {
  if (node.is_list() || node.is_table()) node.refuse("a name");
  const std::string typed = to_string(node);
  for (std::size_t i = 0; i < identifiers.size(); ++i) {
    const std::string_view name = bare(identifiers[i]);
    if (node.is_flag() ? means(node.flag(), name) : same_name(typed, name)) return i;
  }
  std::vector<std::string> names;
  for (const std::string_view identifier : identifiers) names.push_back(spelling(identifier));
  throw BadInput(unknown("choice", typed, names, node.place()));
}

std::span<const Node> as_list(const Node& node, std::size_t max) {
  if (node.is_nothing()) return {};
  if (!node.is_list()) return {&node, 1};
  if (node.items().size() > max) {
    throw BadInput(node.place(),
                   fmt::format("{} items are more than the limit of {}", node.items().size(), max));
  }
  return node.items();
}

Node choice_schema(std::span<const std::string_view> identifiers) {
  Node choices = Node::list();
  for (const std::string_view identifier : identifiers) choices.push_back(spelling(identifier));
  for (const bool flag : {false, true}) {
    if (std::ranges::any_of(identifiers, [&](std::string_view name) { return means(flag, bare(name)); }))
      choices.push_back(flag);
  }
  return Node::table({{"enum", choices}});
}

Node choices_schema(std::span<const std::string_view> identifiers) {
  return either_schema(list_schema(choice_schema(identifiers)),
                       Node::table({{"type", "string"}, {"pattern", ","}}));
}

Node list_schema(const Node& item) {
  Node schema;
  schema.set(kOneOrMore, item);
  return schema;
}

Node either_schema(Node first, Node second) {
  Node schema;
  Node& alternatives = schema.set("anyOf", {});
  alternatives.push_back(std::move(first));
  alternatives.push_back(std::move(second));
  return schema;
}

void Flag::read(const Node& node, bool& value, Fields& /*fields*/) {
  const bool word = node.is_text() && (means(true, node.text()) || means(false, node.text()));
  value = word ? means(true, node.text()) : node.flag();
}

Node Flag::schema(bool /*value*/, Fields& /*fields*/) { return of_type({"boolean"}); }

std::int64_t Integer::parse(const Node& node, const Variables& variables) const {
  const std::int64_t value = whole_number(node, variables);
  if (value < min || value > max) {
    throw BadInput(out_of_range(std::to_string(value), std::to_string(min), std::to_string(max)));
  }
  return value;
}

Node Integer::schema() const { return ranged("integer", min, max); }

double Number::parse(const Node& node, const Variables& variables) const {
  std::optional<double> value = node.is_text() ? try_parse_number(node.text()) : node.number();
  if (!value && (variables.empty() || is_not_finite(node))) node.refuse("a number");
  if (!value) value = Formula(node.text()).number(variables);
  if (*value >= min && *value <= max) return *value;
  const auto text = [](double number) { return fmt::format("{}", number); };
  const bool percentage = max == 1 && *value > 1 && *value <= 100;
  throw BadInput(
      Problem{{}, out_of_range(text(*value), text(min), text(max)), percentage ? text(*value) + '%' : ""});
}

Node Number::schema(double /*value*/, Fields& /*fields*/) const { return ranged("number", min, max); }

int Duration::parse(const Node& node) const {
  if (node.is_list() || node.is_table()) node.refuse("a length of time");
  const int minutes = node == Node(false) ? 0 : parse_duration(to_string(node));
  if (minutes < min || minutes > max) {
    throw BadInput(out_of_range(duration_text(minutes), duration_text(min), duration_text(max)));
  }
  return minutes;
}

Node Duration::schema(std::int64_t /*minutes*/, Fields& /*fields*/) {
  Node schema = of_type({"string"});
  schema.set("examples", Node::list({"10 min", "1 h", "8 h", "7 days", "none"}));
  return schema;
}

void Text::read(const Node& node, std::string& value, Fields& /*fields*/) {
  value = node.is_number() ? to_string(node) : node.text();
}

Node Text::schema(const std::string& /*value*/, Fields& /*fields*/) { return of_type({"string"}); }

void Dice::read(const Node& node, Roll& value, Fields& fields) {
  value = dice_of(node).roll(fields.variables());
}

void Dice::read(const Node& node, Rolls& value, Fields& fields) {
  value = dice_of(node).rolls(fields.variables());
}

Node Dice::schema(const Roll& /*value*/, Fields& /*fields*/) { return of_type({"string", "integer"}); }

Node Dice::schema(const Rolls& /*value*/, Fields& fields) { return schema(Roll{}, fields); }

void FormulaOver::read(const Node& node, Formula& value, Fields& /*fields*/) const {
  if (!node.is_text() && !node.is_number()) node.refuse("a number or a formula");
  Formula formula(to_string(node));
  if (!dice && formula.has_dice()) node.refuse("a number or a formula without dice");
  for (const std::string& name : formula.names()) {
    if (!names.empty() && std::ranges::count(names, name) == 0)
      throw BadInput(unknown("variable", name, names));
  }
  value = std::move(formula);
}

Node FormulaOver::schema(const Formula& /*value*/, Fields& /*fields*/) {
  return of_type({"string", "number"});
}

std::size_t OneOf::parse(const Node& node) const {
  if (node.is_list() || node.is_table()) node.refuse("a name");
  if (const std::optional<std::size_t> found = find_name(to_string(node), names)) return *found;
  throw BadInput(unknown("choice", to_string(node), names, node.place()));
}

Node OneOf::schema() const {
  if (names.empty()) return of_type({"string"});
  return Node::table({{"enum", Node::list({names.begin(), names.end()})}});
}

std::vector<Node> Choices::parts(const Node& node) {
  if (!node.is_text()) {
    const std::span<const Node> items = as_list(node);
    return {items.begin(), items.end()};
  }
  std::vector<Node> parts;
  for (const std::string_view name : split(node.text(), ',')) {
    if (!name.empty()) parts.emplace_back(name).set_place(node.place());
    if (parts.size() > kMaxListItems) node.refuse("a shorter list");
  }
  return parts;
}

}  // namespace respite::input
