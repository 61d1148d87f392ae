// The ways in which a rule set writes its figures.
#pragma once

#include <array>
#include <string_view>

#include "engine/core/quality.hpp"
#include "sim/content/scope.hpp"

namespace respite::rules {

using content::AmountForm;
using content::says_never;
using content::WrittenAmount;

using AmountByQuality = EnumMap<Quality, WrittenAmount>;

/// The key for the qualities that a table of amounts does not name.
inline constexpr std::string_view kOtherwise = "otherwise";

inline constexpr std::array<std::string_view, 5> kTablesWithFormulas{"rests", "triggers", "dying", "hit_dice",
                                                                     "recovery_points"};

/// An amount, or a table of them by quality. Those that it does not name stay as they are.
struct ByQuality {
  AmountForm form;

  void read(const input::Node& node, AmountByQuality& amounts, input::Fields& fields) const;
  input::Node schema(const AmountByQuality& amounts, input::Fields& fields) const;
  void operator()(input::Fields& fields, AmountByQuality& amounts) const;
};

/// Whether it is missing, 0, or `says_never`.
bool is_unused(const input::Node& node);

/// Whether a text or a key anywhere in it has the word, as a formula or an event would.
bool mentions(const input::Node& node, std::string_view word);

/// Whether anything in it is given by quality, or has a formula that reads a night's ratings.
bool reads_quality(const input::Node& rule_set);
bool reads_ratings(const input::Node& node);

/// A table, or `false` to have none. Resolving a document has taken those out.
template <class Form>
struct OrOff : Form {
  input::Node schema(const auto& value, input::Fields& fields) const {
    return input::either_schema(input::Node::table({{"const", false}}), Form::schema(value, fields));
  }
};
template <class Form>
OrOff(Form) -> OrOff<Form>;

/// A whole number from 0, or "never" for 0.
struct CountOrNever {
  int max = 100;

  void read(const input::Node& node, int& count, input::Fields& fields) const;
  input::Node schema(int count, input::Fields& fields) const;
};

}  // namespace respite::rules
