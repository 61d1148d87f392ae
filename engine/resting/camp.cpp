#include "engine/resting/camp.hpp"

#include <algorithm>
#include <utility>

#include "engine/combat/rescue.hpp"
#include "engine/core/renew.hpp"
#include "engine/harm/counters.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/triggers.hpp"
#include "engine/resting/ailments.hpp"
#include "engine/resting/camp_state.hpp"
#include "engine/resting/care.hpp"
#include "engine/resting/downtime.hpp"
#include "engine/resting/features.hpp"
#include "engine/resting/healers.hpp"
#include "engine/resting/lodging.hpp"
#include "engine/resting/outlook.hpp"
#include "engine/resting/rest.hpp"

namespace respite {
namespace {

void take_stock(CampState& camp) {
  camp.needs_met = {};
  camp.has_items = false;
  for (const Creature& member : camp.world.party) {
    const Profile& profile = *member.true_form;
    camp.needs_met |= profile.playbook.remedies.needs;
    camp.has_items |= profile.playbook.remedies.dawn_pools != 0 || profile.regeneration_die > 0;
  }
}

/// For the time up to now, less any that a member lay unconscious.
void regenerate_slowly(CampState& camp, int since) {
  constexpr int kMinutes = 10;
  for (int member = 0; member < camp.size(); ++member) {
    Creature& creature = camp.member(member);
    const int sides = creature.true_form->regeneration_die;
    if (sides == 0 || !creature.up() || !can_regain_hp(creature) || creature.missing_hp() == 0) continue;
    camp.seek(Purpose::trigger, member, camp.cues_today++);
    int dice = camp.now / kMinutes - std::max(since, camp.campers[member].woke_at) / kMinutes;
    int regained = 0;
    while (dice-- > 0 && regained < creature.missing_hp()) regained += camp.world.dice.roll(sides);
    if (regained > 0) camp.world.tell(event::Did{creature, event::Deed::regenerates});
    heal(camp.world, creature, regained, HealingSource::feature);
  }
}

void wake_those_due(CampState& camp) {
  for (int member = 0; member < camp.size(); ++member) {
    if (camp.member(member).life != Life::stable) continue;
    Camper& camper = camp.campers[member];
    camp.time_may_heal |= camper.wakes_at > camp.now;
    if (camper.wakes_at > camp.now) continue;
    camper.woke_at = camper.wakes_at;
    come_round(camp.world, camp.member(member));
  }
}

void let_time_heal(CampState& camp, int minutes) {
  for (Creature& creature : camp.world.party) {
    if (!has_lasting_conditions(creature)) continue;
    creature.pass_time(minutes);
    camp.time_may_heal = true;
  }
  wake_those_due(camp);
}

void advance_to(CampState& camp, int time) {
  if (time <= camp.now) return;
  const int since = std::exchange(camp.now, time);
  if (std::exchange(camp.time_may_heal, false)) let_time_heal(camp, time - since);
  if (camp.has_items) regenerate_slowly(camp, since);
}

/// A trigger can leave someone dying, or with something that takes time to show or to pass.
void see_to_what_triggers_did(CampState& camp) {
  if (std::ranges::all_of(camp.world.party, [](const Creature& member) { return member.cues.empty(); }))
    return;
  tend_the_dying(camp.world);
  for (int member = 0; member < camp.size(); ++member) {
    const Creature& creature = camp.member(member);
    camp.time_may_heal |= has_lasting_conditions(creature) || creature.life == Life::stable;
    if (creature.ailments != camp.campers[member].health.caught) take_hold(camp, member);
  }
  note_deaths(camp);
}

void cue_everyone(CampState& camp, const Occasion& occasion) {
  const auto waits = [&](const Creature& member) { return member.cues.has_any(occasion.cues); };
  if (std::ranges::none_of(camp.world.party, waits)) return;
  for (int member = 0; member < camp.size(); ++member) {
    camp.seek(Purpose::trigger, member, camp.cues_today);
    set_off(camp.world, camp.member(member), occasion);
  }
  ++camp.cues_today;
  see_to_what_triggers_did(camp);
}

void look_after_everyone(CampState& camp) {
  note_deaths(camp);
  if (camp.needs_met.empty()) return;
  camp.seek_care();
  raise_and_cure(camp);
}

// The kinds of rest that every living member has used up.
KindMask used_by_all(const CampState& camp) {
  KindMask used = ~KindMask{0};
  for (int member = 0; member < camp.size(); ++member) {
    if (camp.member(member).alive()) used &= camp.campers[member].used_rests;
  }
  return used;
}

// What comes before a rest: magic that it will bring back is spent, and its quality is settled.
void settle_in(CampState& camp, std::optional<int> kind, bool for_the_night) {
  const bool rated = camp.rules.uses_quality && (for_the_night || camp.rules.rests[*kind].by_quality);
  if (rated) draw_ratings(camp);
  if (!camp.needs_met.empty()) {
    camp.seek_care();
    if (rated && for_the_night) improve_lodging(camp);
    if (kind) heal_before_rest(camp, *kind, for_the_night);
    if (rated && for_the_night) dress_wounds(camp);
  }
  if (rated) rate_rest(camp);
}

bool worth_taking(const CampState& camp, int kind) {
  const RestValue value = outlook::value_of(camp, kind);
  const auto may_wake = [](const Creature& member) { return member.life == Life::stable; };
  return value.hit_points > 0 || value.uses > 0 || value.dice > 0 ||
         std::ranges::any_of(camp.world.party, may_wake);
}

// Takes the rest, and then more of its kind while they fit and give anything.
void rest_until(CampState& camp, Booking booking, int until, bool extends) {
  const bool is_long = camp.rules.rests[booking.kind].counts_as == RestRole::long_;
  for (;;) {
    advance_to(camp, booking.end);
    if (is_long) end_daily_boons(camp);
    finish_rest(camp, booking, std::exchange(extends, false));
    see_to_what_triggers_did(camp);
    if (booking.end + camp.rules.rests[booking.kind].minutes > until) return;
    const std::optional<Booking> another = camp.schedule.next(booking.kind, booking.end);
    if (!another || another->end > until) return;
    booking = *another;
    if (!camp.needs_met.empty()) {
      camp.seek_care();
      heal_before_rest(camp, booking.kind);
    }
    if (!worth_taking(camp, booking.kind)) return;
  }
}

const RestKind* fill_pause(CampState& camp, int minute, int minutes, KindMask skip) {
  const int from = camp.today().start() + minute;
  advance_to(camp, from);
  const std::optional<Booking> booking =
      camp.schedule.longest(from, from + minutes, skip | used_by_all(camp));
  if (booking) {
    settle_in(camp, booking->kind, false);
    rest_until(camp, *booking, from + minutes, false);
  } else {
    camp.world.tell(event::PartyDid{event::Step::pause_gives_nothing});
  }
  advance_to(camp, from + minutes);
  look_after_everyone(camp);
  return booking ? &camp.rules.rests[booking->kind] : nullptr;
}

// Everything that the end of a day does to one member, after any rest.
void end_day(CampState& camp, int member, bool slept) {
  Creature& creature = camp.member(member);
  AilmentState& health = camp.campers[member].health;
  if (health.caught != 0 && creature.alive() && !creature.has(Condition::petrified)) {
    run_ailments(camp, member, Interval::day);
    if (creature.alive()) recuperate(camp, member);
    incubate(camp, member);
  }
  if (slept && camp.rules.exposure) risk_exposure(camp, member);
  health.exposed_today = 0;
  creature.comforts = {};
}

void sleep(CampState& camp, const std::optional<Booking>& booking, bool extends) {
  look_after_everyone(camp);
  settle_in(camp, booking ? std::optional(booking->kind) : std::nullopt, true);
  if (camp.rules.uses_quality) record_night(camp);
  end_daily_boons(camp);
  if (booking) {
    rest_until(camp, *booking, camp.today().end(), extends);
  } else {
    camp.world.tell(event::PartyDid{event::Step::night_gives_nothing});
  }
}

bool has_memory(const Setting& setting) {
  return std::ranges::any_of(setting.courses.values,
                             [](const Course& course) { return !course.after.empty(); });
}

// Regeneration and a champion's survivor go on after the last round.
void regenerate(World& world, Creature& creature) {
  if (!creature.up()) return;
  const int limit = creature.has(Trait::regeneration) ? creature.max_hp : creature.max_hp / 2 + 1;
  if (creature.hp < limit) heal(world, creature, limit - creature.hp, HealingSource::feature);
}

}  // namespace

Camp::Camp(World& world, const RestRules& rules, std::vector<const MemberRules*> founders,
           std::span<const Ailment> ailments, const Exposure& exposure)
    : world_(world),
      state_(new CampState{world, rules, ailments, exposure, Schedule(rules)}),
      founders_(std::move(founders)),
      first_schedule_(rules) {
  state_->campers.resize(founders_.size());
  state_->nights_to_onset.resize(founders_.size());
  begin({});
}

Camp::~Camp() = default;

void Camp::begin(Stream trial) {
  CampState& camp = *state_;
  camp.trial = trial;
  camp.schedule = first_schedule_;
  for (std::size_t member = 0; member < founders_.size(); ++member)
    renew(camp.campers[member]).rules = founders_[member];
  take_stock(camp);
  start_sheets(camp.world);
  camp.now = 0;
  camp.cares_today = camp.cues_today = 0;
  camp.drawn_day = -1;
  camp.drawn_from = nullptr;
  camp.in_extended_rest = false;
  camp.time_may_heal = false;
  camp.counts = {};
}

void Camp::promote(int member, const MemberRules& rules) {
  state_->campers[member].rules = &rules;
  weigh_burdens(state_->world, state_->member(member));
  take_stock(*state_);
}

void Camp::replace(int member, const MemberRules& rules) {
  Camper& camper = state_->campers[member];
  camper = {.rules = &rules, .deaths_seen = state_->member(member).record.deaths, .drawn = camper.drawn};
  start_sheet(state_->world, state_->member(member));
  take_stock(*state_);
}

void Camp::dawn(const Day& day, bool expects_fights) {
  CampState& camp = *state_;
  camp.schedule.begin(day);
  camp.world.surroundings = {day.number, day.haven, day.downtime};
  camp.cares_today = camp.cues_today = 0;
  camp.exposures_today = {};
  advance_to(camp, day.start());
  if (!day.downtime && camp.in_extended_rest) end_extended_rest(camp);
  for (int member = 0; camp.has_items && member < camp.size(); ++member) {
    camp.seek(Purpose::trigger, member, camp.cues_today++);
    regain_charges(camp.world, camp.member(member));
  }
  announce(event::Dawned{});
  if (!expects_fights || !camp.needs_met.has(Need::boon)) return;
  camp.seek_care();
  cast_daily_boons(camp);
  for (Camper& camper : camp.campers) camper.fresh = false;
}

void Camp::before_trouble(int minute) {
  CampState& camp = *state_;
  advance_to(camp, camp.today().start() + minute);
  bool anyone_hurt = false;
  for (Creature& creature : camp.world.party) {
    if (creature.has(Trait::font_of_magic) && creature.can_act()) buy_slots(camp.world, creature);
    anyone_hurt |= creature.missing_hp() > 0;
  }
  if (!anyone_hurt) return;
  camp.seek_care();
  heal_the_badly_hurt(camp);
}

void Camp::after_trouble(int minute) {
  CampState& camp = *state_;
  // No time has passed for the conditions that the trouble left.
  camp.now = std::max(camp.now, camp.today().start() + minute);
  camp.schedule.disturb();
  if (camp.in_extended_rest) end_extended_rest(camp);
  for (int member = 0; member < camp.size(); ++member) {
    Creature& creature = camp.member(member);
    camp.time_may_heal |= has_lasting_conditions(creature);
    camp.campers[member].may_prepare = false;
    if (creature.ailments != camp.campers[member].health.caught) take_hold(camp, member);
    if (creature.true_form->traits.has_any({Trait::regeneration, Trait::survivor}))
      regenerate(camp.world, creature);
  }
  look_after_everyone(camp);
}

void Camp::let_the_stable_lie(int latest) {
  CampState& camp = *state_;
  for (int member = 0; member < camp.size(); ++member) {
    const Creature& creature = camp.member(member);
    int& wakes_at = camp.campers[member].wakes_at;
    if (creature.life == Life::stable && wakes_at <= camp.now)
      wakes_at = std::min(camp.now + roll_to_wake(camp.world, creature), camp.today().start() + latest);
  }
  wake_those_due(camp);
}

bool Camp::bar_entry(int minutes) {
  if (!state_->needs_met.has(Need::refuge)) return false;
  state_->seek_care();
  return conjure_refuge(*state_, minutes);
}

void Camp::doze(int minute, int minutes) {
  CampState& camp = *state_;
  KindMask long_rests = 0;
  for (int kind = 0; kind < std::ssize(camp.rules.rests); ++kind)
    if (camp.rules.rests[kind].counts_as == RestRole::long_) long_rests |= KindMask{1} << kind;
  fill_pause(camp, minute, minutes, long_rests);
}

const RestKind* Camp::pause(int minute, int minutes) { return fill_pause(*state_, minute, minutes, 0); }

const RestKind* Camp::pause(int minute, int minutes, int kind) {
  return fill_pause(*state_, minute, minutes, ~(KindMask{1} << kind));
}

const RestKind* Camp::night(int minutes) {
  state_->schedule.shorten_night(minutes);
  return night();
}

const RestKind* Camp::night() {
  CampState& camp = *state_;
  const Day& day = camp.today();
  advance_to(camp, day.end() - day.night);
  for (int member = 0; member < camp.size(); ++member) {
    if (camp.campers[member].health.caught != 0) end_hardships(camp, member);
  }

  const std::optional<Booking> booking =
      day.night > 0 || day.downtime ? camp.schedule.tonight(used_by_all(camp)) : std::nullopt;
  const RestKind* const rest = booking ? &camp.rules.rests[booking->kind] : nullptr;
  const bool extends = camp.rules.points.allowed && camp.schedule.days_of_downtime() > 0 && rest != nullptr &&
                       rest->counts_as == RestRole::long_;
  if (!extends && camp.in_extended_rest) end_extended_rest(camp);

  const bool slept = day.night > 0 || booking;
  if (slept) {
    sleep(camp, booking, extends);
  } else if (camp.rules.uses_quality && has_memory(camp.setting())) {
    draw_ratings(camp);  // The weather moves on, whoever sleeps.
  }
  advance_to(camp, day.end());
  for (int member = 0; member < camp.size(); ++member) end_day(camp, member, slept);
  if (day.downtime) announce(event::DowntimePassed{});
  look_after_everyone(camp);
  return rest;
}

void Camp::expose(int ailment) {
  CampState& camp = *state_;
  camp.seek_care();
  if (camp.ailments[ailment].food_averts && conjure_food(camp)) return;
  const int earlier = camp.exposures_today[ailment]++;
  for (int member = 0; member < camp.size(); ++member) {
    const Creature& creature = camp.member(member);
    if (!creature.alive() || creature.has(Condition::petrified)) continue;
    camp.seek(Purpose::exposure, member,
              static_cast<int>(count_of<Factor>) + earlier * kMaxAilments + ailment);
    expose_to(camp, member, ailment, earlier);
  }
}

void Camp::set_off(const Occasion& occasion) { cue_everyone(*state_, occasion); }

void Camp::buy_cures() { cure_in_town(*state_); }

const Schedule& Camp::schedule() const { return state_->schedule; }
std::optional<int> Camp::helpless_until() const { return outlook::helpless_until(*state_); }
bool Camp::can_bring_back(int member) const { return mending_in_prospect(*state_, member); }
RestValue Camp::value_of(int kind) const { return outlook::value_of(*state_, kind); }
bool Camp::saves_dice_before_night(int kind) const { return outlook::saves_dice_before_night(*state_, kind); }
bool Camp::whole(int member) const { return outlook::whole(*state_, member); }
bool Camp::can_improve(int member, const Day& day) const {
  return outlook::can_improve(*state_, member, day);
}
const RestCounts& Camp::counts() const { return state_->counts; }

}  // namespace respite
