// Forms: the ways in which a value may be written. Include fields.hpp, which shows their use.
//
//   Type                  Usual form         Others
//   bool                  Flag
//   integers              Integer{min, max}  Duration{min, max} in minutes; OneOf{names} as a position
//   float, double         Number{min, max}   Share, from 0 to 1 or "25%"
//   std::string           Text               OneOf{names}
//   Roll, Rolls           Dice
//   Formula               FormulaOver{names}, kept to be worked out later
//   named enum            Choice             "until-full" for until_full, "long" for long_
//   EnumSet               Choices
//   EnumMap               ByChoice{form}
//   std::vector<T>        ListOf{form, max}  a lone item is a list of one
//   vector<Named<T>>      MapOf{form}        a table whose keys the user chooses
//   std::optional<T>      that of T
//   Placed<T>             WithPlace{form}
//   Node                  Raw{schema}
//   any other struct      its `describe`     Table{[&](Fields&, T&) {...}}, to bring in context
//   anything                                 Parsed{[&](const Node&) -> T {...}}, Either{lone_form,
//   table_form}
//
// A form has `read(node, value, fields)`, which throws `BadInput`, and `schema(value, fields)`.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/core/enum_set.hpp"
#include "engine/core/named_enum.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/quantities.hpp"

namespace respite::input {

inline constexpr std::size_t kMaxListItems = 10'000;

template <class T>
struct Named {
  std::string name;
  T value{};
  Place place;
  bool operator==(const Named& other) const { return name == other.name && value == other.value; }
};

/// A value with its place, for problems that come to light after reading.
template <class T>
struct Placed {
  T value{};
  Place place;
  bool operator==(const Placed& other) const { return value == other.value; }
};

/// An enumerator as users write it: "until-full".
std::string spelling(std::string_view identifier);
template <NamedEnum E>
std::string spelling(E value) {
  return spelling(name_of(value));
}

/// The position in `identifiers` of the one that `node` names; `false` names "never", "none" or "off".
std::size_t choose(const Node& node, std::span<const std::string_view> identifiers);
template <NamedEnum E>
E choose(const Node& node) {
  return static_cast<E>(choose(node, names_of<E>));
}

/// A list's items, or the node itself as a list of one.
std::span<const Node> as_list(const Node& node, std::size_t max = kMaxListItems);

// Pieces of JSON Schema.
Node choice_schema(std::span<const std::string_view> identifiers);
Node choices_schema(std::span<const std::string_view> identifiers);
Node list_schema(const Node& item);
Node either_schema(Node first, Node second);

struct Flag {
  static void read(const Node& node, bool& value, Fields& fields);
  static Node schema(bool value, Fields& fields);
};

/// A whole number, or a formula over the reader's variables. The range is also held to the member's type.
struct Integer {
  std::int64_t min = -1'000'000'000;
  std::int64_t max = 1'000'000'000;

  [[nodiscard]] std::int64_t parse(const Node& node, const Variables& variables = {}) const;
  [[nodiscard]] Node schema() const;

  template <std::integral T>
  void read(const Node& node, T& value, Fields& fields) const {
    value = static_cast<T>(within<T>().parse(node, fields.variables()));
  }
  template <std::integral T>
  Node schema(T /*value*/, Fields& /*fields*/) const {
    return within<T>().schema();
  }

 private:
  template <class T>
  [[nodiscard]] Integer within() const {
    using Limits = std::numeric_limits<T>;
    return {std::cmp_less(min, +Limits::min()) ? static_cast<std::int64_t>(Limits::min()) : min,
            std::cmp_greater(max, +Limits::max()) ? static_cast<std::int64_t>(Limits::max()) : max};
  }
};

/// What `parse_number` takes, or a formula over the reader's variables, not rounded.
struct Number {
  double min = -1e9;
  double max = 1e9;

  [[nodiscard]] double parse(const Node& node, const Variables& variables = {}) const;
  template <std::floating_point T>
  void read(const Node& node, T& value, Fields& fields) const {
    value = static_cast<T>(parse(node, fields.variables()));
  }
  Node schema(double value, Fields& fields) const;
};

struct Share : Number {
  Share() : Number{0, 1} {}
};

struct Duration {
  int min = 0;
  int max = kMaxMinutes;

  [[nodiscard]] int parse(const Node& node) const;
  template <std::integral T>
  void read(const Node& node, T& minutes, Fields& /*fields*/) const {
    static_assert(sizeof(T) >= sizeof(int));
    minutes = static_cast<T>(parse(node));
  }
  static Node schema(std::int64_t minutes, Fields& fields);
};

struct Text {
  static void read(const Node& node, std::string& value, Fields& fields);
  static Node schema(const std::string& value, Fields& fields);
};

struct Dice {
  static void read(const Node& node, Roll& value, Fields& fields);
  static void read(const Node& node, Rolls& value, Fields& fields);
  static Node schema(const Roll& value, Fields& fields);
  static Node schema(const Rolls& value, Fields& fields);
};

/// With no `names`, any variable is let through.
struct FormulaOver {
  std::vector<std::string> names;
  bool dice = false;

  void read(const Node& node, Formula& value, Fields& fields) const;
  static Node schema(const Formula& value, Fields& fields);
};

/// One of some names known only at run time. A string gets the name as spelt in `names`.
struct OneOf {
  std::vector<std::string> names;

  [[nodiscard]] std::size_t parse(const Node& node) const;
  [[nodiscard]] Node schema() const;

  void read(const Node& node, std::string& name, Fields& /*fields*/) const { name = names[parse(node)]; }
  template <std::integral T>
  void read(const Node& node, T& position, Fields& /*fields*/) const {
    position = static_cast<T>(parse(node));
  }
  Node schema(const auto& /*value*/, Fields& /*fields*/) const { return schema(); }
};

struct Choice {
  template <NamedEnum E>
  static void read(const Node& node, E& value, Fields& /*fields*/) {
    value = choose<E>(node);
  }
  template <NamedEnum E>
  static Node schema(E /*value*/, Fields& /*fields*/) {
    return choice_schema(names_of<E>);
  }
};

/// A list of choices, or one text with commas between them.
struct Choices {
  static std::vector<Node> parts(const Node& node);

  template <NamedEnum E>
  static void read(const Node& node, EnumSet<E>& set, Fields& fields) {
    set = {};
    for (const Node& part : parts(node)) {
      if (E member{}; fields.read(part, member, Choice{})) set |= member;
    }
  }
  template <NamedEnum E>
  static Node schema(EnumSet<E> /*set*/, Fields& /*fields*/) {
    return choices_schema(names_of<E>);
  }
};

/// The node itself, to be read later.
struct Raw {
  Node json_schema = Node::table();

  static void read(const Node& node, Node& value, Fields& /*fields*/) { value = node; }
  [[nodiscard]] Node schema(const Node& /*value*/, Fields& /*fields*/) const { return json_schema; }
};

/// `parse(node)`, or `parse(node, fields)`, returns the value or throws `BadInput`.
template <class Parse>
struct Parsed {
  Parse parse;
  Node json_schema = Node::table();

  template <class T>
  void read(const Node& node, T& value, Fields& fields) const {
    if constexpr (std::invocable<const Parse&, const Node&>) {
      value = parse(node);
    } else {
      value = parse(node, fields);
    }
  }
  Node schema(const auto& /*value*/, Fields& /*fields*/) const { return json_schema; }
};
template <class Parse, class... Schema>
Parsed(Parse, Schema...) -> Parsed<Parse>;

template <class Describe>
struct Table {
  Describe describe_keys;

  template <class T>
  void read(const Node& node, T& value, Fields& fields) const {
    fields.read_table(node, [&](Fields& inner) { describe_keys(inner, value); });
  }
  template <class T>
  Node schema(const T& /*value*/, Fields& fields) const {
    T blank{};
    return fields.table_schema([&](Fields& inner) { describe_keys(inner, blank); });
  }
};
template <class Describe>
Table(Describe) -> Table<Describe>;

/// Picks the form by the type, as in the table above.
struct Usual {
  template <class T>
  static void read(const Node& node, T& value, Fields& fields);
  template <class T>
  static Node schema(const T& value, Fields& fields);
};

/// `table` for a table, and `lone` for anything else.
template <class Lone, class ForTable = Usual>
struct Either {
  Lone lone;
  ForTable table{};

  template <class T>
  void read(const Node& node, T& value, Fields& fields) const {
    if (node.is_table()) return table.read(node, value, fields);
    lone.read(node, value, fields);
  }
  Node schema(const auto& value, Fields& fields) const {
    return either_schema(lone.schema(value, fields), table.schema(value, fields));
  }
};
template <class... Forms>
Either(Forms...) -> Either<Forms...>;

/// Replaces what the vector held. Faulty items are left out.
template <class Form = Usual>
struct ListOf {
  Form item{};
  std::size_t max = kMaxListItems;

  template <class T>
  void read(const Node& node, std::vector<T>& values, Fields& fields) const {
    values.clear();
    values.reserve(std::min(node.items().size(), max));
    for (const Node& each : as_list(node, max)) {
      if (T value{}; fields.read(each, value, item)) values.push_back(std::move(value));
    }
  }
  template <class T>
  Node schema(const std::vector<T>& /*values*/, Fields& fields) const {
    return list_schema(fields.schema(T{}, item));
  }
};
template <class Form, class... Max>
ListOf(Form, Max...) -> ListOf<Form>;

template <class Form = Usual>
struct MapOf {
  Form item{};

  template <class T>
  void read(const Node& node, std::vector<Named<T>>& values, Fields& fields) const {
    values.clear();
    fields.read_table(node, [&](Fields& inner) { inner.others(values, {}, item); });
  }
  template <class T>
  Node schema(const std::vector<Named<T>>& /*values*/, Fields& fields) const {
    std::vector<Named<T>> blank;
    return fields.table_schema([&](Fields& inner) { inner.others(blank, {}, item); });
  }
};
template <class Form>
MapOf(Form) -> MapOf<Form>;

template <class Form = Usual>
struct ByChoice {
  Form item{};

  template <NamedEnum E, class T>
  void read(const Node& node, EnumMap<E, T>& map, Fields& fields) const {
    fields.read_table(node, [&](Fields& inner) { ask(inner, map); });
  }
  template <NamedEnum E, class T>
  Node schema(EnumMap<E, T> map, Fields& fields) const {
    return fields.table_schema([&](Fields& inner) { ask(inner, map); });
  }

 private:
  template <NamedEnum E, class T>
  void ask(Fields& fields, EnumMap<E, T>& map) const {
    for (const E key : values_of<E>) fields.optional(spelling(key), map[key], {}, item);
  }
};
template <class Form>
ByChoice(Form) -> ByChoice<Form>;

template <class Form = Usual>
struct WithPlace {
  Form inner{};

  template <class T>
  void read(const Node& node, Placed<T>& placed, Fields& fields) const {
    placed.place = node.place();
    fields.read(node, placed.value, inner);
  }
  template <class T>
  Node schema(const Placed<T>& placed, Fields& fields) const {
    return fields.schema(placed.value, inner);
  }
};
template <class Form>
WithPlace(Form) -> WithPlace<Form>;

struct CallDescribe {
  void operator()(Fields& fields, auto& value) const { describe(fields, value); }
};

// clang-format off
template <class T> struct UsualForm : Table<CallDescribe> {};
template <> struct UsualForm<bool> : Flag {};
template <std::integral T> struct UsualForm<T> : Integer {};
template <std::floating_point T> struct UsualForm<T> : Number {};
template <> struct UsualForm<std::string> : Text {};
template <> struct UsualForm<Roll> : Dice {};
template <> struct UsualForm<Rolls> : Dice {};
template <> struct UsualForm<Formula> : FormulaOver {};
template <> struct UsualForm<Node> : Raw {};
template <NamedEnum E> struct UsualForm<E> : Choice {};
template <NamedEnum E> struct UsualForm<EnumSet<E>> : Choices {};
template <NamedEnum E, class T> struct UsualForm<EnumMap<E, T>> : ByChoice<> {};
template <class T> struct UsualForm<std::vector<T>> : ListOf<> {};
template <class T> struct UsualForm<std::vector<Named<T>>> : MapOf<> {};
template <class T> struct UsualForm<Placed<T>> : WithPlace<> {};
// clang-format on

template <class T>
void Usual::read(const Node& node, T& value, Fields& fields) {
  UsualForm<T>{}.read(node, value, fields);
}

template <class T>
Node Usual::schema(const T& value, Fields& fields) {
  return UsualForm<T>{}.schema(value, fields);
}

}  // namespace respite::input
