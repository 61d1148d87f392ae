// What a party decides by its policy, on scripted and planned days alike.
#pragma once

#include "sim/expedition/trial.hpp"

namespace respite::expedition {

using event::Concern;
using event::Reason;

/// A reason, if `found` is under `limit`.
inline Reason under(Concern concern, double found, double limit) {
  return found < limit ? Reason{concern, found, limit} : Reason{};
}
inline Reason either(Reason first, Reason second) { return first ? first : second; }

/// For one stage, from its first day.
class Judgement {
 public:
  Judgement(Trial& trial, const scenario::Stage& stage, const scenario::Forecast& forecast);

  [[nodiscard]] int day_in_stage() const { return trial_.days_played() - first_day_; }
  /// The day under way, or about to begin, included.
  [[nodiscard]] int days_left() const { return stage_.days - day_in_stage(); }
  [[nodiscard]] Day today() const { return stage_.day(trial_.days_played(), day_in_stage()); }

  /// Whether it has lost more than it can bear, with no way to bring them back and nobody to replace them.
  [[nodiscard]] Reason mourning() const;
  /// Each morning, once it has lain up as long as it can.
  [[nodiscard]] Reason gives_up() const;
  /// Under `least` of its unscarred hit points, or with anyone under that share of their maximum, or half of
  /// it of their unscarred one.
  [[nodiscard]] Reason badly_hurt(double least) const;

  /// Heals as it would before a fight, and says whether it then starts one.
  bool ready_to_fight(double least);

  /// What a stage lets the party do about being worn.
  struct Leave {
    int days = 0;                 ///< That it can give to lying up, travel included.
    double resume_at = 0;         ///< The fitness that it stays for.
    Reason for_a_long_rest = {};  ///< It is spent, where nights bring no long rest.
  };
  /// Lies up if it needs to, that would help, and there are days enough. True if it did.
  bool lie_up(const Leave& leave);

  /// Takes the shortest rest that is allowed now, is `worthwhile`, and leaves `spare` minutes; again and
  /// again.
  template <class Worthwhile>
  void rest_while(const Worthwhile& worthwhile, int spare) {
    for (int taken = 0; policy_.waits && taken < kMostRestsInARow && !trial_.wiped_out(); ++taken) {
      // The longest come first, and of those as long the one that a pause would hold, such as a haven's.
      const std::vector<RestKind>& rests = trial_.rest_rules().rests;
      int chosen = -1;
      for (int kind = static_cast<int>(rests.size()) - 1; kind >= 0; --kind) {
        if (chosen >= 0 && rests[kind].minutes > rests[chosen].minutes) break;
        if (can_begin(kind, spare) && worthwhile(kind)) chosen = kind;
      }
      if (chosen < 0) return;
      trial_.rest(chosen);
    }
  }
  /// Whether someone is hurt and would be healed by it, or features are due.
  [[nodiscard]] bool helps(int kind) const;
  /// With the day's fights behind it: the rests that the night would not make up for.
  void rest_before_night();

  [[nodiscard]] RestRole role_of(int kind) const {
    return trial_.rest_rules().rests[static_cast<std::size_t>(kind)].counts_as;
  }

 private:
  /// A party that tries for more than this between two fights is going round in circles.
  static constexpr int kMostRestsInARow = 12;

  [[nodiscard]] bool is_lost(int member) const;
  [[nodiscard]] bool short_handed() const;
  [[nodiscard]] bool can_begin(int kind, int spare) const;
  [[nodiscard]] Reason needs_downtime(double fitness, int exhaustion) const;
  [[nodiscard]] bool downtime_would_help() const;
  [[nodiscard]] Day day_lying_up() const { return stage_.day_lying_up(trial_.days_played(), day_in_stage()); }
  void travel();

  Trial& trial_;
  const scenario::Policy& policy_;
  const scenario::Stage& stage_;
  const scenario::Forecast& forecast_;
  const int first_day_;
};

}  // namespace respite::expedition
