#include "sim/import/prose/effects.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "sim/import/move.hpp"
#include "sim/import/prose/endings.hpp"

namespace respite::importing {
namespace {

// A prone creature stands up by itself.
bool needs_an_end(const Effect& effect) {
  return !(effect.conditions - Condition::prone).empty() || !effect.ongoing.empty();
}

// Within one effect, a target would lie prone for as long as the rest lasts. So its fall is an effect of its
// own, on whoever suffers the first.
std::optional<Effect> take_fall(Effect& effect) {
  using enum Condition;
  const Conditions others = effect.conditions - prone;
  if (!effect.conditions.has(prone) || others.empty() || effect.duration.rounds == 1 ||
      others.has_any({grappled, restrained, incapacitated, paralyzed, stunned, unconscious, asleep})) {
    return std::nullopt;
  }
  effect.conditions = others;
  return Effect{.susceptible = {.with = others}, .conditions = prone};
}

bool same(const Duration& a, const Duration& b) {
  return a.endings == b.endings && a.rounds == b.rounds && a.minutes == b.minutes;
}

}  // namespace

bool EffectBuilder::does_something() const {
  return effect_.lingers() || awaits_duration() || !effect_.damage.empty() || effect_.exhaustion > 0 ||
         !effect_.ability_drain.empty() || effect_.ailment || !(effect_.knacks - Knack::once).empty();
}

void EffectBuilder::start(Susceptible target) {
  settle({}, false);
  if (does_something()) {
    bound_duration();
    for (const std::string_view words : promised_) passage_.use(words);
    const std::optional<Effect> fall = take_fall(effect_);
    strike_.effects.push_back(std::move(effect_));
    if (fall) strike_.effects.push_back(*fall);
  }
  effect_ = Effect{.susceptible = target};
  promised_.clear();
  end_in_doubt_ = false;
}

void EffectBuilder::add_lingering(std::string_view words, Conditions conditions) {
  waiting_.conditions |= conditions;
  waiting_words_.push_back(words);
}

bool EffectBuilder::add_ongoing(std::string_view words, const std::vector<Damage>& parts, Tick tick) {
  for (const Effect* earlier : {&effect_, &waiting_}) {
    if (!earlier->ongoing.empty() && earlier->ongoing_at != tick) return false;
  }
  waiting_.ongoing.insert(waiting_.ongoing.end(), parts.begin(), parts.end());
  waiting_.ongoing_at = tick;
  waiting_words_.push_back(words);
  return true;
}

void EffectBuilder::settle(const Duration& duration, bool tied) {
  const Effect more = std::exchange(waiting_, {});
  const std::vector<std::string_view> words = std::exchange(waiting_words_, {});
  if (!more.lingers()) return;
  const bool goes_along =
      tied || (more.conditions - Condition::prone).empty() || effect_.duration.endings.has(Ending::escape);
  const bool differs =
      has_end(duration) ? !same(duration, effect_.duration) : has_end(effect_.duration) && !goes_along;
  if (differs && needs_an_end(effect_)) {
    // An effect has one duration, and a second effect would need a second save.
    if (effect_.save) return;
    start(effect_.susceptible);
  }
  effect_.conditions |= more.conditions;
  effect_.ongoing.insert(effect_.ongoing.end(), more.ongoing.begin(), more.ongoing.end());
  if (!more.ongoing.empty()) effect_.ongoing_at = more.ongoing_at;
  if (has_end(duration)) effect_.duration = duration;
  for (const std::string_view part : words) passage_.use(part);
}

// A lost duration would make a nuisance deadly, so one that is in doubt is the shortest.
void EffectBuilder::bound_duration() {
  Duration& duration = effect_.duration;
  if (!effect_.save) duration.endings -= {Ending::save, Ending::save_on_damage};
  const bool outlasts_doubt = end_in_doubt_ && duration.rounds == 0 && duration.endings.empty();
  if (!needs_an_end(effect_) || (has_end(duration) && !outlasts_doubt)) return;
  duration = {.rounds = 1};
  const std::string conditions = names_in(effect_.conditions - Condition::prone);
  passage_.remark(fmt::format("the end of {} is not understood (it lasts 1 round)",
                              conditions.empty() ? "the ongoing damage" : conditions));
}

}  // namespace respite::importing
