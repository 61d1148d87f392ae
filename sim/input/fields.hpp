// One function for each struct says what its keys are. The reader and the JSON Schema both come from it.
//
//   void describe(input::Fields& fields, Attack& attack) {   // In Attack's namespace, to be found by ADL.
//     fields.shorthand("damage");                            // "1d6" means { damage = "1d6" }.
//     fields.required("damage", attack.damage, "Dice rolled on a hit.");
//     fields.optional("to_hit", attack.to_hit, "Bonus to the roll.", input::Integer{-20, 50});
//     fields.optional("lasts", attack.minutes, "How long it lasts.", input::Duration{});
//     fields.optional("riders", attack.riders, "What else a hit does.");   // A vector of a described struct.
//     fields.table("save", "The target's saving throw.", [&](input::Fields& save) {
//       save.required("ability", attack.ability, "The ability used.");    // A named enum.
//     });
//     if (fields.has("save") && fields.has("to_hit")) fields.problem("save", "cannot go with to_hit");
//   }
//
//   Attack attack;
//   input::read(node, attack, problems, {{"level", 5}});     // Integers and dice may be formulas over these.
//   input::Node schema = input::schema_of<Attack>("Attack");
//
// A missing or faulty key leaves its member as it was. Keys that `describe` never asks for are refused. For
// the schema, `describe` runs on a blank struct with no document: ask for every key whatever the others hold.
// The last argument is a form (forms.hpp); most types have a usual one.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/input/formula.hpp"
#include "sim/input/node.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::input {

struct Usual;

/// The keys of one table, being read or else being listed for the schema.
class Fields {
 public:
  /// For listing.
  Fields() = default;
  /// For reading; the arguments must outlive it.
  Fields(const Node& node, Problems& problems, const Variables& variables);
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;

  /// True if the key was there and was read without a problem.
  template <class T, class Form = Usual>
  bool optional(std::string_view key, T& value, std::string_view help, const Form& form = {}) {
    if (!reading()) return list(key, help, schema(value, form));
    const Node* const found = take(key);
    return found != nullptr && read(*found, value, form);
  }

  template <class T, class Form = Usual>
  bool required(std::string_view key, T& value, std::string_view help, const Form& form = {}) {
    require(key, help);
    return optional(key, value, help, form);
  }

  /// A nested table whose keys `describe_keys(Fields&)` asks for, with no struct of its own.
  template <class Describe>
  bool table(std::string_view key, std::string_view help, const Describe& describe_keys) {
    if (!reading()) return list(key, help, table_schema(describe_keys));
    const Node* const found = take(key);
    return found != nullptr && attempt(*found, [&] { read_table(*found, describe_keys); });
  }

  /// Every key not asked for so far, into a vector of `Named<T>`. Call it last.
  template <class NamedValues, class Form = Usual>
  void others(NamedValues& values, std::string_view help, const Form& form = {}) {
    typename NamedValues::value_type named{};
    if (!reading()) return list_others(help, schema(named.value, form));
    for (const Member* const member : take_others()) {
      named = {member->key, {}, member->value.place()};
      key_ = member->key;
      if (read(member->value, named.value, form)) values.push_back(std::move(named));
    }
  }

  /// Lets a lone value or a list stand for a table that has only `key`. Call it first.
  void shorthand(std::string_view key);
  /// Accepts a key that is read elsewhere, or not at all.
  void ignore(std::string_view key, std::string_view help);
  void ignore_others();

  /// False while the schema is being listed.
  [[nodiscard]] bool reading() const { return problems_ != nullptr; }
  [[nodiscard]] bool has(std::string_view key) const { return node().has(key); }
  /// The table; a nothing while listing.
  [[nodiscard]] const Node& node() const { return node_ != nullptr ? *node_ : expanded_; }
  /// The key's place, or the table's if the key is missing.
  [[nodiscard]] const Place& place(std::string_view key = {}) const;
  /// Records `KEY: CAUSE` at the key's place (`key` may be empty). These do nothing while listing.
  void problem(std::string_view key, std::string_view cause, std::string suggestion = {});
  void warn(std::string_view key, std::string_view cause);
  /// Records that problem for each of `keys` that is there, unless they are `allowed`.
  void only_if(bool allowed, std::initializer_list<std::string_view> keys, std::string_view cause);
  /// Only while reading.
  Problems& problems() { return *problems_; }

  [[nodiscard]] const Variables& variables() const { return *variables_; }
  /// Adds or changes a variable for the keys after this, and the tables within them.
  void define(std::string_view name, double value);

  // The rest is for writing forms.

  /// Reads one value, and records whatever is wrong with it.
  template <class T, class Form = Usual>
  bool read(const Node& from, T& value, const Form& form = {}) {
    return attempt(from, [&] { form.read(from, value, *this); });
  }
  template <class T, class Form = Usual>
  bool read(const Node& from, std::optional<T>& value, const Form& form = {}) {
    T inner = value ? *value : T{};
    if (!read(from, inner, form)) return false;
    value = std::move(inner);
    return true;
  }

  template <class T, class Form = Usual>
  Node schema(const T& value, const Form& form = {}) {
    return form.schema(value, *this);
  }
  template <class T, class Form = Usual>
  Node schema(const std::optional<T>& /*value*/, const Form& form = {}) {
    return schema(T{}, form);
  }

  template <class Describe>
  void read_table(const Node& from, const Describe& describe_keys) {
    Fields inner(from, *problems_, *variables_);
    describe_keys(inner);
    inner.finish();
  }

  template <class Describe>
  Node table_schema(const Describe& describe_keys) {
    static char identity = 0;
    Fields inner;
    // A table that holds more of its own kind is described once.
    if (!inner.enter(*this, &identity)) return Node::table();
    describe_keys(inner);
    return inner.listed();
  }

 private:
  template <class Work>
  bool attempt(const Node& from, const Work& work) {
    const std::size_t before = problems_->count();
    try {
      work();
    } catch (const BadInput& error) {
      record(error, from.place());
    }
    return problems_->count() == before;
  }

  void open(const Node& node);
  const Node* take(std::string_view key);
  std::vector<const Member*> take_others();
  void require(std::string_view key, std::string_view help);
  void record(const BadInput& error, const Place& place);
  void finish();

  bool enter(const Fields& outer, const void* identity);
  bool list(std::string_view key, std::string_view help, Node schema);
  void list_others(std::string_view help, Node schema);
  [[nodiscard]] Node listed() const;

  const Node* node_ = nullptr;
  Problems* problems_ = nullptr;
  Variables own_variables_;
  const Variables* variables_ = &own_variables_;
  Node expanded_;
  std::string key_;
  std::string asked_;  ///< A key on each line, for suggestions.
  std::vector<bool> taken_;
  std::size_t untaken_ = 0;
  Initials initials_ = 0;  ///< Of all its keys.

  const Fields* outer_ = nullptr;
  const void* identity_ = nullptr;
  std::string shorthand_;
  Node schema_;
};

/// Reads a whole document into `value`. False if that added to `problems`.
template <class T, class Form = Usual>
bool read(const Node& node, T& value, Problems& problems, const Variables& variables = {},
          const Form& form = {}) {
  return Fields(node, problems, variables).read(node, value, form);
}

/// Adds `$schema` and `title`.
Node titled_schema(std::string_view title, const Node& schema);

/// The JSON Schema of the documents that `read` takes for a `T`; `with_shared_definitions` finishes it.
template <class T, class Form = Usual>
Node schema_of(std::string_view title, const Form& form = {}) {
  return titled_schema(title, Fields().schema(T{}, form));
}

}  // namespace respite::input

#include "sim/input/forms.hpp"  // IWYU pragma: export
