// What a compiler keeps from one scenario to the next.
#pragma once

#include <array>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "sim/content/bestiary.hpp"
#include "sim/content/characters/character.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::scenario {

/// Makes each thing once, so that equal things are also the same thing. Threads may share it.
template <class T>
class Shelf {
 public:
  /// Whenever it has made `most_idle` more, it lets go of those that nobody else holds.
  explicit Shelf(std::size_t most_idle = std::numeric_limits<std::size_t>::max()) : most_idle_(most_idle) {}

  /// `make(problems)` gives a `shared_ptr` to a T. Null if it found a problem; such a thing is not kept.
  template <class Make>
  std::shared_ptr<const T> get(const std::string& key, input::Problems& problems, const Make& make) {
    const std::scoped_lock lock(mutex_);
    auto found = kept_.find(key);
    if (found == kept_.end()) {
      if (++made_ % most_idle_ == 0)
        std::erase_if(kept_, [](const auto& entry) { return entry.second.thing.use_count() == 1; });
      input::Problems own;
      std::shared_ptr<const T> made = make(own);
      for (const input::Problem& error : own.errors()) problems.add(error);
      if (own.any()) return nullptr;
      found = kept_.emplace(key, Kept{std::move(made), own.warnings()}).first;
    }
    for (const input::Problem& warning : found->second.warnings) problems.warn(warning.place, warning.cause);
    return found->second.thing;
  }

 private:
  struct Kept {
    std::shared_ptr<const T> thing;
    std::vector<input::Problem> warnings;
  };

  std::size_t most_idle_;
  std::size_t made_ = 0;
  std::mutex mutex_;
  std::unordered_map<std::string, Kept> kept_;
};

/// Lets equal things that are in use at one time take the room of one. Threads may share it.
template <class T>
class Commons {
 public:
  std::shared_ptr<const T> share(std::shared_ptr<const T> thing) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(in_use_, [](const auto& each) { return each.expired(); });
    for (const std::weak_ptr<const T>& each : in_use_) {
      if (std::shared_ptr<const T> known = each.lock(); known && *known == *thing) return known;
    }
    in_use_.push_back(thing);
    return thing;
  }

 private:
  std::mutex mutex_;
  std::vector<std::weak_ptr<const T>> in_use_;
};

class Library {
 public:
  content::ForAll readers;
  Shelf<std::vector<Ailment>> ailments;
  Shelf<content::Handbook> handbooks;
  Shelf<content::Character> characters;
  Shelf<content::Monster> monsters;
  Shelf<Profile> wards;
  Shelf<Troop> troops;
  Shelf<EncounterTable> tables{500};  ///< They are large, and each cell of a sweep may have its own.
  Shelf<rules::RuleSet> rule_sets;
  std::array<Commons<std::vector<Step>>, kMaxStages> steps;  ///< By stage.
  Commons<Itinerary> itineraries;
};

}  // namespace respite::scenario
