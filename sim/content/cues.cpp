#include "sim/content/cues.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/input/fields.hpp"
#include "sim/story/words.hpp"

namespace respite::content {
namespace {

/// `{}` is the kind of rest, or the counter.
constexpr std::string_view clause_for(Cue cue) {
  switch (cue) {
    using enum Cue;
    case damage: return "when it takes damage";
    case critical_hit: return "when it takes a critical hit";
    case about_to_drop: return "when it is about to drop to 0 hit points";
    case drop: return "when it drops to 0 hit points";
    case damage_while_down: return "when it takes damage at 0 hit points";
    case before_death_save: return "when it is about to roll a death save";
    case death_save_success: return "when it makes a death save";
    case death_save_failure: return "when it fails a death save";
    case natural_1: return "when it rolls a 1 on a death save";
    case natural_20: return "when it rolls a 20 on a death save";
    case stabilised: return "when it becomes stable";
    case waking: return "when it gets up from 0 hit points";
    case raised: return "when it is raised from the dead";
    case level_up: return "when the party rises in level";
    case healed: return "when it regains hit points";
    case failed_save: return "when it fails a saving throw";
    case slot_spent: return "when it spends a spell slot in a fight";
    case kill: return "when it fells a foe";
    case companion_drop: return "when a companion drops to 0 hit points";
    case companion_death: return "when a companion dies";
    case counter_rise: return "when its {} rises";
    case turn_start: return "at the start of its turn";
    case turn_end: return "at the end of its turn";
    case fight_start: return "at the start of a fight";
    case fight_end: return "at the end of a fight";
    case rest_start: return "at the start of {}";
    case rest_end: return "at the end of {}";
    case interrupted_rest: return "when a fight interrupts a rest";
    case dawn: return "each dawn";
    case downtime_day: return "after each day of downtime";
    case restock: return "when the party restocks";
  }
  return {};
}

void add(std::vector<NamedCue>& cues, const std::string& name, Cue cue, Which which = 0,
         const std::string& what = {}) {
  if (const auto same = std::ranges::find(cues, name, &NamedCue::name); same != cues.end()) {
    same->which |= same->cue == cue ? which : 0;
  } else {
    cues.push_back({name, cue, which, fmt::format(fmt::runtime(clause_for(cue)), what)});
  }
}

void add_rest(std::vector<NamedCue>& cues, const std::string& kind, Which which) {
  const std::string name = kind.empty() ? "rest" : kind + "-rest";
  const std::string words = kind.empty() ? "any rest" : story::with_article(kind) + " rest";
  add(cues, name, Cue::rest_end, which, words);
  add(cues, name + "-start", Cue::rest_start, which, words);
  add(cues, name + "-end", Cue::rest_end, which, words);
}

}  // namespace

std::vector<NamedCue> cues_with(const std::vector<std::string>& rests,
                                const std::vector<std::string>& counters) {
  std::vector<NamedCue> cues;
  for (const Cue cue : values_of<Cue>)
    if (clause_for(cue).find("{}") == std::string_view::npos) add(cues, input::spelling(cue), cue);
  add_rest(cues, "", static_cast<Which>(~Which{0}));
  for (const RestRole role : {RestRole::short_, RestRole::long_})
    add_rest(cues, input::spelling(role), bit_for(role));
  for (std::size_t i = 0; i < rests.size(); ++i) add_rest(cues, rests[i], bit_for(i));
  for (std::size_t i = 0; i < counters.size(); ++i)
    add(cues, input::spelling(counters[i]) + "-rise", Cue::counter_rise, bit_for(i),
        story::in_words(counters[i]));
  return cues;
}

std::vector<NamedCue> cues_named(const input::Node& on, const std::vector<NamedCue>& known) {
  input::OneOf event;
  for (const NamedCue& cue : known) event.names.push_back(cue.name);
  std::vector<NamedCue> cues;
  for (const input::Node& name : input::Choices::parts(on)) cues.push_back(known[event.parse(name)]);
  if (cues.empty()) on.refuse("an event");
  return cues;
}

void wait_for(Trigger& trigger, const std::vector<NamedCue>& cues) {
  for (const NamedCue& named : cues) {
    trigger.cues |= named.cue;
    trigger.among[named.cue] |= named.which;
  }
}

}  // namespace respite::content
