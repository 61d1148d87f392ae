#include "sim/expedition/quest.hpp"

#include <algorithm>

namespace respite::expedition {
namespace {

using scenario::Stage;

/// A party that tries for more than this between two fights is going round in circles.
constexpr int kMostRestsInARow = 12;

int divide_up(int total, int parts) { return (total + parts - 1) / parts; }

class Planner {
 public:
  Planner(Trial& trial, const Stage& stage, const scenario::Forecast& forecast, Stream stream)
      : trial_(trial),
        scene_(trial.scene()),
        camp_(trial.camp()),
        rests_(trial.rest_rules().rests),
        policy_(trial.policy()),
        stage_(stage),
        quest_(*stage.quest),
        forecast_(forecast),
        stream_(stream),
        first_day_(trial.days_played()) {
    scene_.dice.seek(stream);
    fights_left_ = scene_.dice.roll(quest_.fights);
  }

  Fate play() {
    scene_.tell("Fights to win: {}. Days to do it in: {}.", fights_left_, stage_.days);
    while (fights_left_ > 0 && !trial_.wiped_out()) {
      if (days_left() == 0) {
        scene_.tell("Time runs out. Fights left to win: {}.", fights_left_);
        return Fate::out_of_time;
      }
      if (!mourning() && wants_to_lie_up()) lie_up();
      if (trial_.wiped_out()) break;
      // Nobody gives up before setting out.
      if (trial_.days_played() > 0 && (mourning() || trial_.vigour().fitness < policy_.give_up_below)) {
        scene_.tell("The party gives up. Fights left to win: {}.", fights_left_);
        return Fate::gave_up;
      }
      venture_out();
    }
    return Fate::completed;
  }

 private:
  // The clock.

  [[nodiscard]] int day_in_stage() const { return trial_.days_played() - first_day_; }
  /// The day under way, or about to begin, included.
  [[nodiscard]] int days_left() const { return stage_.days - day_in_stage(); }
  [[nodiscard]] int days_to_spare() const {
    return days_left() - divide_up(fights_left_, policy_.fights_a_day);
  }
  [[nodiscard]] int minutes_left() const { return kMinutesPerDay - stage_.night - trial_.minute(); }
  [[nodiscard]] bool behind_the_clock() const { return days_to_spare() < 1; }

  /// The most that there is time for, after today, with a day of fights following each.
  [[nodiscard]] int long_rests_left() const {
    if (forecast_.long_rest_nightly) return days_left() - 1;
    if (forecast_.days_to_long_rest == 0) return 0;
    return std::max(0, days_to_spare()) / (forecast_.days_to_long_rest + 2 * quest_.refuge.distance);
  }

  [[nodiscard]] scenario::Expectation expectation() const {
    const int forced = divide_up(fights_left_, long_rests_left() + 1);
    const int until_long = std::min(std::max(policy_.fights_a_day - since_long_rest_, forced), fights_left_);
    const int until_short = std::max(1, policy_.fights_a_rest - since_short_rest_);
    return {std::max(1, std::min(until_short, until_long)), std::max(1, until_long)};
  }

  // How the party feels.

  [[nodiscard]] bool mourning() const { return trial_.share_dead() > policy_.bearable_dead; }

  /// Whether it has spent what a long rest gives back, and there is time for one.
  [[nodiscard]] bool spent(const Vigour& vigour) const {
    return (vigour.slots < policy_.stop_slots || since_long_rest_ >= policy_.fights_a_day) &&
           long_rests_left() > 0;
  }

  [[nodiscard]] bool worn_out() const {
    const Vigour vigour = trial_.vigour();
    if (behind_the_clock()) return vigour.health < policy_.press_on_above;
    return vigour.health < policy_.stop_below || vigour.weakest < policy_.stop_below / 2 || spent(vigour);
  }

  // Lying up.

  [[nodiscard]] Day day_lying_up() const { return stage_.day_lying_up(trial_.days_played(), day_in_stage()); }

  /// Whether a day of lying up is called for, for a party that wants `fitness`, and would do any good.
  [[nodiscard]] bool needs_downtime(double fitness, int exhaustion) const {
    const Vigour vigour = trial_.vigour();
    if (!forecast_.long_rest_nightly && spent(vigour)) return true;
    if (vigour.fitness >= fitness && vigour.exhaustion < exhaustion) return false;
    for (int member = 0; member < std::ssize(scene_.party); ++member) {
      if (camp_.can_improve(member, day_lying_up())) return true;
    }
    return false;
  }

  [[nodiscard]] bool wants_to_lie_up() const {
    const int least_days = std::max(1, forecast_.days_to_long_rest) + 2 * quest_.refuge.distance;
    return days_to_spare() >= least_days && needs_downtime(policy_.lie_up_below, policy_.lie_up_exhaustion);
  }

  void lie_up() {
    scene_.tell("The party decides to lie up.");
    travel();
    while (!trial_.wiped_out() && days_to_spare() > quest_.refuge.distance) {
      // Leaving before a rest of several days is over would waste those already spent on it.
      const bool mid_rest = forecast_.days_to_long_rest > 0 &&
                            camp_.schedule().days_of_downtime() % forecast_.days_to_long_rest != 0;
      if (!mid_rest && !needs_lying_up()) break;
      trial_.begin_day(day_lying_up(), false);
      end_day(!quest_.refuge.hidden);
    }
    travel();
  }

  [[nodiscard]] bool needs_lying_up() const {
    if (since_long_rest_ > 0 && forecast_.days_to_long_rest > 0) return true;
    return needs_downtime(std::max(policy_.resume_at, policy_.lie_up_below),
                          std::max(1, policy_.lie_up_exhaustion - 1));
  }

  void travel() {
    for (int day = 0; day < quest_.refuge.distance && !trial_.wiped_out(); ++day) {
      trial_.begin_day(stage_.day(trial_.days_played(), day_in_stage()), stage_.ambush > 0);
      scene_.tell("The party travels.");
      end_day(true);
    }
  }

  // A day of fights.

  void venture_out() {
    trial_.begin_day(stage_.day(trial_.days_played(), day_in_stage()), true);
    do {
      advance();
    } while (fights_left_ > 0 && !trial_.wiped_out() && ready_for_more());
    rest_before_night();
    end_day(true);
  }

  /// On to the next fight. One that is not won has to be made up by another.
  void advance() {
    const std::uint64_t number = encounters_++;
    trial_.pass(quest_.pace);
    std::uint64_t hazards = 0;
    for (const scenario::Step& step : quest_.hazards) {
      const Stream own = stream_.branch(Purpose::hazard, number).branch(hazards++);
      if (trial_.happens(step.chance, own)) trial_.hazard(step.hazard, own);
      if (trial_.wiped_out()) return;
    }
    trial_.expect(expectation());
    if (trial_.fight(quest_.opposition, stream_.branch(Purpose::fight, number)) == FightResult::won)
      --fights_left_;
    ++since_short_rest_;
    ++since_long_rest_;
  }

  /// Rests as far as that helps, and says whether the party then goes on.
  bool ready_for_more() {
    if (mourning()) return false;
    // A party that will stop anyway keeps its dice for the night.
    const bool stopping =
        !behind_the_clock() && spent(trial_.vigour()) && trial_.tonight() == RestRole::long_;
    rest_while(
        [&](int kind) { return role_of(kind) == RestRole::long_ ? worn_out() : !stopping && helps(kind); },
        quest_.pace);
    if (trial_.wiped_out() || minutes_left() < quest_.pace) return false;
    camp_.before_trouble(trial_.minute());
    if (!mourning() && !worn_out()) return true;
    scene_.tell("The party stops for the day.");
    return false;
  }

  [[nodiscard]] bool helps(int kind) const {
    const RestValue value = camp_.value_of(kind);
    const bool hurt = trial_.vigour().weakest < policy_.rest_below;
    return (hurt && value.hit_points > 0) || (value.uses > 0 && since_short_rest_ >= policy_.fights_a_rest);
  }

  void rest_before_night() {
    const bool night_heals = trial_.tonight() != RestRole::none;
    rest_while(
        [&](int kind) {
          if (role_of(kind) == RestRole::long_) return false;
          return night_heals ? camp_.saves_dice_before_night(kind) : helps(kind);
        },
        0);
  }

  /// Takes the shortest rest that is allowed now, is `worthwhile`, and leaves `spare` minutes; again and
  /// again.
  void rest_while(const auto& worthwhile, int spare) {
    for (int taken = 0; taken < kMostRestsInARow && !trial_.wiped_out(); ++taken) {
      const int now = camp_.schedule().today().start() + trial_.minute();
      const auto suits = [&](int kind) {
        if (minutes_of(kind) + spare > minutes_left()) return false;
        const std::optional<Booking> next = camp_.schedule().next(kind, now);
        return next && next->start == now && worthwhile(kind);
      };
      int kind = static_cast<int>(rests_.size()) - 1;
      while (kind >= 0 && !suits(kind)) --kind;
      if (kind < 0) return;
      // Of those as long, the first is the one that a pause would hold, such as a haven's.
      for (int other = kind - 1; other >= 0 && minutes_of(other) == minutes_of(kind); --other) {
        if (suits(other)) kind = other;
      }
      rest(kind);
    }
  }

  void rest(int kind) {
    if (const std::optional<int> broken = trial_.interruption(stage_, minutes_of(kind))) {
      trial_.pass(*broken);
      trial_.expect(expectation());
      trial_.meet_wanderers(stage_);
      return;
    }
    camp_.pause(trial_.minute(), minutes_of(kind), kind);
    trial_.pass(minutes_of(kind));
    rested(role_of(kind));
  }

  void end_day(bool may_be_ambushed) {
    trial_.expect(expectation());
    rested(trial_.end_day(stage_, may_be_ambushed));
  }

  void rested(RestRole role) {
    if (role != RestRole::none) since_short_rest_ = 0;
    if (role == RestRole::long_) since_long_rest_ = 0;
  }

  [[nodiscard]] int minutes_of(int kind) const { return rests_[static_cast<std::size_t>(kind)].minutes; }
  [[nodiscard]] RestRole role_of(int kind) const { return rests_[static_cast<std::size_t>(kind)].counts_as; }

  Trial& trial_;
  Scene& scene_;
  Camp& camp_;
  const std::vector<RestKind>& rests_;
  const scenario::Policy& policy_;
  const Stage& stage_;
  const scenario::Quest& quest_;
  const scenario::Forecast& forecast_;
  const Stream stream_;
  const int first_day_;

  int fights_left_ = 0;
  std::uint64_t encounters_ = 0;
  int since_short_rest_ = 0;
  int since_long_rest_ = 0;
};

}  // namespace

Fate play_quest(Trial& trial, const Stage& stage, const scenario::Forecast& forecast, Stream stream) {
  return Planner(trial, stage, forecast, stream).play();
}

}  // namespace respite::expedition
