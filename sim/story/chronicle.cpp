#include "sim/story/chronicle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <variant>

#include "sim/story/words.hpp"

namespace respite::story {

using namespace event;

Chronicle::Chronicle(const World& world, std::size_t most_lines) : world_(world), story_(most_lines) {}

void Chronicle::hear(const Event& event) {
  if (story_.cut_short()) return;
  line_ = story_.lines.size();
  story_.hear(event);
  if (!story_.cut_short()) {
    telling_.places.resize(story_.lines.size(), {day_ ? days_ : 0, fight_ ? telling_.fights : 0});
    note_slots(event);
    std::visit([this](const auto& happening) { file(happening); }, event);
  }
  if (!story_.cut_short()) return;
  telling_.places.resize(story_.lines.size());
  telling_.places.back() = {.kind = Kind::key};
}

Telling Chronicle::finish() {
  line_ = story_.lines.size();
  if (!story_.cut_short()) beat("The trial is over.");
  telling_.lines = std::move(story_.lines);
  return std::move(telling_);
}

void Chronicle::file(const DayBegan& /*e*/) {
  beat();
  ++days_;
  day_ = {line_, without_stop(story_.lines[line_]), Reserves(world_)};
  rank(Kind::day);
  sum_up_day();
}

void Chronicle::file(const FoesMet& e) {
  beat();
  ++telling_.fights;
  tally(&Heading::fights);
  fight_ = {line_, fmt::format("Fight {}: {}", telling_.fights, in_words(e)), Reserves(world_)};
  story_.lines[line_] = fight_->title + ".";
  rank(Kind::fight);
  for (const Creature& member : world_.party) story_.add(what_they_bring(world_, member));
  telling_.places.resize(story_.lines.size(), {days_, telling_.fights, Kind::state});
}

void Chronicle::file(const FightEnded& e) {
  constexpr EnumMap<FightResult, std::string_view> kResults{
      {"won", "the party fled", "lost", "a stalemate", "failed"}};
  beat();
  fight_->title += fmt::format(", {} in round {}", kResults[e.result], e.round);
}

void Chronicle::file(const FightLeft& /*e*/) {
  beat("The fight is over.");
  std::vector<std::string> cost = fight_->toll();
  if (const std::string spent = Reserves(world_).since(fight_->at_start); !spent.empty())
    cost.push_back(spent);
  story_.lines[fight_->line] =
      fmt::format("{}{}{}.", fight_->title, cost.empty() ? "" : "; ", fmt::join(cost, ", "));
  fight_.reset();
}

void Chronicle::file(const Dropped& e) {
  if (e.who.is_character()) tally(&Heading::drops);
}

void Chronicle::file(const Died& e) {
  if (!e.who.is_character()) return;
  tally(&Heading::deaths);
  rank(Kind::key);
  mark(Mark::death);
}

void Chronicle::file(const MaximumLost& e) {
  if (e.who.is_character() && e.how == Lessening::scar) mark(Mark::scar);
}

void Chronicle::file(const RestFinished& e) {
  rest_ = {line_, fmt::format("A{} rest", with_article(e.name).substr(1)), Reserves(world_)};
  rest_ending_ = false;
}

void Chronicle::file(const RestEnded& /*e*/) {
  rest_ending_ = true;
  sum_up_rest();
}

void Chronicle::file(const TriggerEnded& /*e*/) {
  if (rest_ending_) sum_up_rest();
}

void Chronicle::file(const PartyDid& e) {
  using enum Step;
  if (e.step == pause_gives_nothing || e.step == night_gives_nothing) return;
  beat();
  if (e.step == lies_up || e.step == is_wiped_out || e.step == expedition_ends || e.step == never_whole)
    day_.reset();
  rank(Kind::key);
}

template <class Happening>
void Chronicle::file(const Happening& e) {
  if constexpr (kIsOneOf<Happening, StageBegan, DaysPlanned, TurnedBack, BecameWhole>) day_.reset();

  if constexpr (kIsOneOf<Happening, RetreatCalled, TurnedBack>) beat();
  if constexpr (kIsOneOf<Happening, RoundBegan, Attacked, Moved, Used, Did, Helped, FirstAidGiven>) {
    if (fight_) beat();
  }
  // What a character takes shows in its state.
  if constexpr (kIsOneOf<Happening, DamageDealt>) {
    if (!e.who.is_character()) beat();
  }

  if constexpr (kIsOneOf<Happening, Used, Dawned>) rest_ending_ = false;
  if constexpr (kIsOneOf<Happening, RoundBegan>) rank(Kind::round);
  if constexpr (kIsOneOf<Happening, StageBegan, DaysPlanned, TurnedBack, BecameWhole, RetreatCalled, Raised,
                         Waited, Interrupted, Ambushed, StepReached, StepBarred, Arrived, Decided>)
    rank(Kind::key);
  if constexpr (kIsOneOf<Happening, NightRated>) {
    if (e.who == nullptr) rank(Kind::key);
  }
}

/// Also moves the event's lines to the day and fight that are now under way.
void Chronicle::rank(Kind kind) {
  for (std::size_t line = line_; line < telling_.places.size(); ++line)
    telling_.places[line] = {day_ ? days_ : 0, fight_ ? telling_.fights : 0};
  telling_.places[line_].kind = kind;
}

void Chronicle::mark(Mark mark) {
  if (marked_.has(mark)) return;
  marked_ |= mark;
  telling_.places[line_].mark = mark;
}

void Chronicle::beat(std::string text) {
  rest_ending_ = false;
  std::vector<State> now;
  for (const Creature& member : world_.party) now.push_back(state_of(member));
  states_.resize(now.size());
  Beat& added = telling_.beats.emplace_back(Beat{line_, std::move(text), {}});
  for (const Facet facet : values_of<Facet>) {
    for (std::size_t i = 0; i < now.size(); ++i)
      if (now[i][facet] != states_[i][facet])
        added.changes.push_back({facet, i, states_[i][facet], now[i][facet]});
  }
  states_ = std::move(now);
}

std::vector<std::string> Chronicle::Heading::toll() const {
  std::vector<std::string> words;
  if (fights > 0) words.push_back(counted(fights, "fight", "fights"));
  if (drops > 0) words.push_back(counted(drops, "drop", "drops"));
  if (deaths > 0) words.push_back(counted(deaths, "death", "deaths"));
  return words;
}

void Chronicle::tally(int Heading::* count) {
  if (fight_) ++(*fight_.*count);
  if (!day_) return;
  ++(*day_.*count);
  sum_up_day();
}

void Chronicle::sum_up_day() {
  const std::vector<std::string> toll = day_->toll();
  story_.lines[day_->line] = fmt::format("{}{}{}. At dawn: {}.", day_->title, toll.empty() ? "" : ": ",
                                         fmt::join(toll, ", "), day_->at_start.in_words());
}

void Chronicle::sum_up_rest() {
  const std::string gained = Reserves(world_).since(rest_->at_start);
  if (gained.empty()) return;
  story_.lines[rest_->line] = fmt::format("{}: {}.", rest_->title, gained);
  telling_.places[rest_->line].kind = Kind::key;
}

/// Adds the slot that an action took to the line that told of it.
void Chronicle::note_slots(const Event& event) {
  const auto note = [&](const Creature& user, std::string& line) {
    if (!user.is_character() || user.index() >= uses_.size()) return;
    for (int level = 1; level <= kMaxSpellLevel; ++level) {
      if (user.uses[level] >= uses_[user.index()][level]) continue;
      line = fmt::format("{} (level {} slot, {} left).", without_stop(line), level, user.uses[level]);
      --uses_[user.index()][level];
      return;
    }
  };
  if (user_ != nullptr) note(*user_, story_.lines[line_ - 1]);
  if (const auto* const countered = std::get_if<Countered>(&event)) note(countered->who, story_.lines[line_]);
  const auto* const used = std::get_if<Used>(&event);
  user_ = used != nullptr ? &used->who : nullptr;
  uses_.clear();
  for (const Creature& member : world_.party) uses_.push_back(member.uses);
}

}  // namespace respite::story
