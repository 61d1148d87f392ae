// One party living through a plan, day by day.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "engine/combat/fight.hpp"
#include "sim/expedition/company.hpp"
#include "sim/scenario/plan.hpp"

namespace respite::expedition {

class Trial {
 public:
  explicit Trial(scenario::Plan plan, const std::atomic<bool>* stop = nullptr);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const Outcome& play(Stream stream, Story* story);

  // What days are made of, scripted or planned.

  void begin_day(const Day& day, bool expects_fights);
  /// Whether a step of this chance comes about.
  bool happens(double chance, Stream stream);
  FightResult fight(const scenario::Opposition& opposition, Stream stream);
  void hazard(const scenario::Hazard& hazard, Stream stream);
  /// The minute of a pause at which wanderers break it, if they do.
  std::optional<int> interruption(const scenario::Stage& stage, int minutes);
  /// Fights off those wanderers.
  void meet_wanderers(const scenario::Stage& stage);
  void pass(int minutes) { minute_ += minutes; }
  /// Ends the day, even for a party that is wiped out. Gives the role of the night's rest.
  RestRole end_day(const scenario::Stage& stage, bool may_be_ambushed = true);

  /// What the party expects from its next fight on.
  void expect(scenario::Expectation expectation) { expectation_ = expectation; }

  /// A trial that is stopped ends as one does with nobody left to play it.
  [[nodiscard]] bool wiped_out() const { return wiped_out_ || stopped(); }
  [[nodiscard]] int days_played() const { return days_; }
  [[nodiscard]] int minute() const { return minute_; }
  [[nodiscard]] const RestRules& rest_rules() const { return rulings_.resting; }
  [[nodiscard]] const scenario::Policy& policy() const { return itinerary_.policy; }
  [[nodiscard]] Vigour vigour() const { return company_.vigour(); }
  [[nodiscard]] double share_dead() const { return company_.share_dead(); }
  /// The role of the rest that tonight will bring.
  [[nodiscard]] RestRole tonight() const;
  Camp& camp() { return camp_; }
  Scene& scene() { return scene_; }

 private:
  [[nodiscard]] bool stopped() const { return stop_ != nullptr && *stop_; }
  Fate play_stages();
  void enter(const scenario::Stage& stage);
  void play_script(const scenario::Stage& stage, const scenario::Forecast& forecast, Stream stream);
  void pause(const scenario::Stage& stage, int minutes);
  FightResult fight(const scenario::Opposition& opposition, scenario::SurpriseOdds surprise, Stream stream);
  void pick_up(Stream stream, bool fled);
  void expose(int ailment);
  void march(int minutes);
  void count_the_living();
  [[nodiscard]] Stream wanderers_stream(int number) const;

  const scenario::Plan plan_;
  const std::atomic<bool>* stop_;
  const scenario::Itinerary& itinerary_;
  const scenario::Rulings& rulings_;
  Scene scene_;
  Company company_;
  Camp camp_;
  Battlefield battlefield_;

  Stream stream_;
  int days_ = 0;     ///< That have ended.
  int minute_ = 0;   ///< Of today.
  int pauses_ = 0;   ///< Today, that wanderers might have broken.
  int marched_ = 0;  ///< Minutes, today.
  bool wiped_out_ = false;
  scenario::Expectation expectation_;

  std::vector<MemberState> by_day_;
  std::vector<Totals> totals_;  ///< For each day of the plan but the last.
  // As they stood before any downtime afterwards.
  Ledger final_ledger_;
  RestCounts final_rests_;
  Outcome outcome_;
};

}  // namespace respite::expedition
