// A story set in days and fights, with how the party stands at each.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/story/parting.hpp"
#include "sim/story/story.hpp"

namespace respite::story {

// clang-format off
RESPITE_NAMED_ENUM(Kind,
    detail,
    key,      // belongs in an outline: a decision, a rest that gave something, a death
    state,    // what one member brings to a fight
    round,
    fight,    // these two head their lines, and sum them up
    day,
    outcome)
RESPITE_NAMED_ENUM(Mark, none, scar, death)  // the party's first
// clang-format on

/// Days and fights count from 1 through the trial, and are 0 between them.
struct Place {
  int day = 0;
  int fight = 0;
  Kind kind = Kind::detail;
  Mark mark = Mark::none;
};

struct Telling {
  std::vector<std::string> lines;
  std::vector<Place> places;  ///< One for each line.
  std::vector<Beat> beats;
  int fights = 0;
};

class Chronicle : public Listener {
 public:
  /// Follows one trial in that world.
  Chronicle(const World& world, std::size_t most_lines);

  void hear(const Event& event) override;
  /// Once, when the trial is over.
  Telling finish();

 private:
  /// A line that is written again as what it heads goes on.
  struct Heading {
    std::size_t line = 0;
    std::string title;
    Reserves at_start;
    int fights = 0;
    int drops = 0;
    int deaths = 0;

    [[nodiscard]] std::vector<std::string> toll() const;
  };

  // Each is called when the event has been told, from `line_` on.
  void file(const event::DayBegan& e);
  void file(const event::FoesMet& e);
  void file(const event::FightEnded& e);
  void file(const event::FightLeft& e);
  void file(const event::Dropped& e);
  void file(const event::Died& e);
  void file(const event::MaximumLost& e);
  void file(const event::RestFinished& e);
  void file(const event::RestEnded& e);
  void file(const event::TriggerEnded& e);
  void file(const event::PartyDid& e);
  template <class Happening>
  void file(const Happening& e);

  void rank(Kind kind);
  void mark(Mark mark);
  void beat(std::string text);
  void beat() { beat(story_.lines[line_]); }
  void tally(int Heading::* count);
  void sum_up_day();
  void sum_up_rest();
  void note_slots(const Event& event);

  const World& world_;
  Story story_;
  Telling telling_;
  std::size_t line_ = 0;
  int days_ = 0;
  std::optional<Heading> day_;
  std::optional<Heading> fight_;
  std::optional<Heading> rest_;
  bool rest_ending_ = false;  ///< Triggers may still add to what it gives.
  EnumSet<Mark> marked_;
  std::vector<State> states_;                              ///< At the latest beat.
  std::vector<std::array<std::uint8_t, kMaxPools>> uses_;  ///< At the latest event.
  const Creature* user_ = nullptr;  ///< If that told of an action, which is paid for after it is told.
};

}  // namespace respite::story
