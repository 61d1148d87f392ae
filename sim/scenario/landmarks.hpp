// The named steps of a scenario, and the keys by which later ones depend on them.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/input/fields.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::scenario {

class Landmarks {
 public:
  /// Gives null for an unknown name.
  using KindNamed = std::function<const Profile*(const std::string&)>;

  /// `stages`, as written, must outlive it.
  Landmarks(const input::Node& stages, KindNamed kind_named)
      : stages_(stages), kind_named_(std::move(kind_named)) {}

  void begin_stage() { first_of_stage_ = count_; }
  /// Gives a named step its `landmark`. It hides any earlier one of its name.
  void add(Step& step);

  /// A table of endings by step. Both throw `BadInput`.
  void add_provisos(const input::Node& table, bool wanted, Provisos& provisos) const;
  /// The name of a step that the party must have got past.
  [[nodiscard]] Proviso need(const input::Node& name) const;

 private:
  struct Landmark {
    std::size_t number = 0;
    std::string name;
    StepKind kind = StepKind::fight;
    std::vector<const Profile*> foes;
  };

  [[nodiscard]] const Landmark& named(std::string_view name) const;
  [[nodiscard]] Endings endings_of(const Landmark& step, std::string_view text) const;

  const input::Node& stages_;
  KindNamed kind_named_;
  std::map<std::string, Landmark> known_;  ///< By `canonical` name.
  mutable std::size_t misses_ = 0;
  std::size_t count_ = 0;
  std::size_t first_of_stage_ = 0;
};

/// The keys `if` and `unless`. While the schema is being listed there are no `landmarks`.
void describe_provisos(input::Fields& fields, Provisos& provisos, const Landmarks* landmarks);

/// The choices in a list, or in a text with commas or "or" between them.
std::vector<std::string> choices_in(const input::Node& node);

}  // namespace respite::scenario
