// One party living through a plan: the clock, and the things that days are made of.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "engine/combat/fight.hpp"
#include "sim/expedition/annals.hpp"
#include "sim/expedition/loot.hpp"
#include "sim/expedition/onlooker.hpp"
#include "sim/expedition/party.hpp"
#include "sim/scenario/plan.hpp"

namespace respite::expedition {

/// The fights that one stage holds in one trial, as far as can be told before it is played.
struct Survey {
  int fights = 0;
  std::size_t last = 0;  ///< Of a script: the number of the last, among its steps that are fights.
};

/// Fights since the party's last rest of each kind, wanderers aside.
struct Strain {
  int since_short_rest = 0;
  int since_long_rest = 0;
};

class Trial {
 public:
  explicit Trial(scenario::Plan plan, const std::atomic<bool>* stop = nullptr);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const Outcome& play(Stream stream, Listener* listener, Onlooker* onlooker);

  // What days are made of, scripted or planned.

  void begin_day(const Day& day, bool expects_fights);
  /// Whether a step of this chance comes about.
  bool happens(double chance, Stream stream);
  /// One of the scenario's own fights, with its `number` among today's.
  scenario::Endings fight(const scenario::Opposition& opposition, const scenario::Scene* scene, Stream stream,
                          int number);
  scenario::Endings hazard(const scenario::Hazard& hazard, Stream stream);
  void take_loot(const scenario::Loot& loot, Stream stream);
  /// After any of those three.
  void wait_for_the_helpless();
  void expose(int ailment);
  /// As much of these two as the day has room for.
  void march(int minutes);
  void pause(int minutes);
  /// One rest of a kind, which is lost if wanderers break it.
  void rest(int kind);
  void pass(int minutes) { minute_ += minutes; }
  /// Says that all else today is for the sake of the night. `end_day` does so, if nothing has.
  void dusk();
  /// Ends the day, even for a party that is wiped out.
  void end_day(bool may_be_ambushed = true);

  /// What the party expects from its next fight on.
  void expect(scenario::Expectation expectation) { expectation_ = expectation; }

  /// A trial that is stopped ends as one does with nobody left to play it.
  [[nodiscard]] bool wiped_out() const { return wiped_out_ || stopped(); }
  [[nodiscard]] int days_played() const { return days_; }
  [[nodiscard]] int minute() const { return minute_; }
  /// Until the night.
  [[nodiscard]] int minutes_left() const { return nightfall_ - minute_; }
  /// Whether waiting has used up the day.
  [[nodiscard]] bool benighted() const { return delayed_ && minutes_left() <= 0; }
  [[nodiscard]] const Strain& strain() const { return strain_; }
  [[nodiscard]] const RestRules& rest_rules() const { return rulings_.resting; }
  [[nodiscard]] const scenario::Itinerary& itinerary() const { return itinerary_; }
  [[nodiscard]] Vigour vigour() const { return party_.vigour(); }
  /// The rest that tonight will bring, or null.
  [[nodiscard]] const RestKind* tonight() const;
  Camp& camp() { return camp_; }
  Annals& annals() { return annals_; }
  World& world() { return world_; }
  Progress& progress() { return outcome_.progress; }

 private:
  [[nodiscard]] bool stopped() const { return stop_ != nullptr && *stop_; }
  Fate play_stages();
  void enter(const scenario::Stage& stage);

  FightResult fight(const scenario::Opposition& opposition, scenario::SurpriseOdds surprise, Stream stream,
                    FightPlace place, const scenario::Scene* scene = nullptr);
  void set_the_scene(const scenario::Scene& scene, Encounter& encounter) const;
  [[nodiscard]] FightPlace next_wanderers() { return {.wanderers = true, .number = wanderings_++}; }
  void note_meetings(const Encounter& encounter, const Ledger& before, std::size_t deaths_before);
  void pick_up(Stream stream);
  void count_the_living();

  void spend(int minutes);
  void note_rest(const RestKind* rest);
  /// The minute of a pause at which wanderers break it, if they do.
  std::optional<int> interruption(int minutes);
  void meet_wanderers();
  /// Gives the minutes of the night that are left to its rest.
  int suffer_ambush(int night);
  [[nodiscard]] Stream wanderers_stream(int number) const;

  const scenario::Plan plan_;
  const std::atomic<bool>* stop_;
  const scenario::Itinerary& itinerary_;
  const scenario::Rulings& rulings_;
  World world_;
  Party party_;
  Camp camp_;
  Battlefield battlefield_;
  Annals annals_;
  const Quartermaster quartermaster_;

  Stream stream_;
  Onlooker* onlooker_ = nullptr;
  const scenario::Stage* stage_ = nullptr;
  int days_ = 0;        ///< That have ended.
  int days_ahead_ = 0;  ///< By how much the earlier stages ended early.
  int minute_ = 0;      ///< Of today.
  int nightfall_ = 0;   ///< Today's.
  int overslept_ = 0;   ///< Minutes of tomorrow that tonight's rest takes.
  int pauses_ = 0;      ///< Today, that wanderers might have broken.
  int marched_ = 0;     ///< Minutes, today.
  int wanderings_ = 0;  ///< Fights with wanderers, today.
  bool past_dusk_ = false;
  bool delayed_ = false;
  bool wiped_out_ = false;
  Strain strain_;
  scenario::Expectation expectation_;

  std::vector<MemberState> by_day_;
  std::vector<Totals> totals_;  ///< For each day of the plan but the last.
  std::vector<Meeting> meetings_;
  // For the onlooker.
  std::vector<MemberState> before_;
  std::vector<MemberState> now_;
  // As they stood before any downtime afterwards.
  Ledger final_ledger_;
  RestCounts final_rests_;
  Outcome outcome_;
};

}  // namespace respite::expedition
