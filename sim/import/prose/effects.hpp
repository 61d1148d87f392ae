// Gathers what the clauses of a strike do into its effects, each with one save and one duration.
#pragma once

#include <string_view>
#include <vector>

#include "engine/creature/action.hpp"
#include "sim/import/prose/passage.hpp"

namespace respite::importing {

class EffectBuilder {
 public:
  EffectBuilder(Passage& passage, Strike& strike) : passage_(passage), strike_(strike) {}

  /// The effect in hand.
  Effect& effect() { return effect_; }
  [[nodiscard]] bool does_something() const;

  [[nodiscard]] Conditions conditions() const { return effect_.conditions | waiting_.conditions; }

  /// Keeps the effect in hand, and starts another.
  void start(Susceptible target = {});
  /// Words, such as those of a save, that count as used only if the effect comes to something.
  void promise(std::string_view words) { promised_.push_back(words); }

  /// Conditions and ongoing damage wait for a duration, which may come several clauses later.
  void add_lingering(std::string_view words, Conditions conditions);
  /// False if the effect already has damage that comes at another moment.
  bool add_ongoing(std::string_view words, const std::vector<Damage>& parts, Tick tick);
  [[nodiscard]] bool awaits_duration() const { return waiting_.lingers(); }
  /// Gives what waits its duration. If `tied`, an empty one means that of the effect in hand.
  void settle(const Duration& duration, bool tied);

  /// The effect may be ended by words that were not understood.
  void doubt_the_end() { end_in_doubt_ |= effect_.lingers(); }

 private:
  void bound_duration();

  Passage& passage_;
  Strike& strike_;
  Effect effect_;
  Effect waiting_;
  std::vector<std::string_view> promised_;
  std::vector<std::string_view> waiting_words_;
  bool end_in_doubt_ = false;
};

}  // namespace respite::importing
