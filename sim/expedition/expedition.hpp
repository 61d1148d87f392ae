#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "sim/expedition/onlooker.hpp"
#include "sim/scenario/plan.hpp"

namespace respite::expedition {

class Trial;

/// Plays the trials of one plan, in room that it keeps from each to the next. One for each thread.
class Expedition {
 public:
  /// Once `stop` is set, a trial ends after the step that it is at, and its outcome must not be used.
  explicit Expedition(const scenario::Plan& plan, const std::atomic<bool>* stop = nullptr);
  Expedition(Expedition&&) noexcept;
  Expedition& operator=(Expedition&&) noexcept;
  ~Expedition();

  /// The outcome depends on the plan, `seed` and `trial` alone. A `listener` hears all that happens.
  const Outcome& play(std::uint64_t seed, std::uint64_t trial, Listener* listener = nullptr,
                      Onlooker* onlooker = nullptr);

  /// For a listener to look at.
  [[nodiscard]] const World& world() const;

  /// From now on, fights skip no step. It is for checking that skipping changes nothing.
  void take_every_step();

 private:
  std::unique_ptr<Trial> trial_;
};

}  // namespace respite::expedition
