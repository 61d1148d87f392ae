// A party at camp under a rule set, for tests that go from the file to the hit points.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/harm/damage.hpp"
#include "engine/resting/camp.hpp"
#include "sim/input/edit.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/ailments.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/rules/setting.hpp"
#include "tests/support/scripted_dice.hpp"

namespace respite::rules {

/// All of its hit dice are d8.
inline Profile hero(int level, int hp = 100, int constitution = 10) {
  Profile profile{.name = "Hero", .level = level, .hp = hp};
  profile.scores[Ability::constitution] = constitution;
  profile.saves[Ability::constitution] = modifier(constitution);
  profile.hit_dice.counts[2] = static_cast<std::uint8_t>(level);
  return profile;
}

/// A built-in rule set, with edits written as `--set` takes them.
inline input::Node edited(std::string_view name, const std::vector<std::string>& edits = {}) {
  input::Node document = load_rule_set(name);
  for (const std::string& text : edits) {
    const input::Edit edit = input::parse_edit(text);
    edit_rule_set(document, edit.path, edit.value);
  }
  return document;
}

/// From a TOML value.
inline Setting setting_of(std::string_view text) {
  Setting setting;
  input::Problems problems;
  input::read(input::parse_value(text, input::Place("quality")), setting, problems, {}, SettingForm{});
  problems.throw_if_any();
  return setting;
}

/// It starts at dawn on the first day, with Modest nights, no exposure, and dice spent until full.
class Bivouac {
 public:
  Bivouac(const input::Node& rules, std::vector<Profile> members, std::string_view exposure = "0") {
    input::Problems problems;
    rule_set = read_rule_set(rules, problems);
    ailments_ = *rule_set.ailments;
    exposure_ = read_exposure(input::parse_value(exposure), ailments_, problems);
    for (Profile& member : members) {
      profiles_.push_back(prepare(std::move(member)));
      member_rules_.push_back(rule_set.for_member(*profiles_.back(), problems));
    }
    problems.throw_if_any();
    std::vector<const MemberRules*> founders;
    founders.reserve(member_rules_.size());
    for (const MemberRules& member : member_rules_) founders.push_back(&member);
    world.tactics.hit_dice = HitDiceTactic::until_full;
    camp_ = std::make_unique<Camp>(world, rule_set.resting, founders, ailments_, exposure_);
    restart(0);
  }
  Bivouac(const char* rules, Profile member, const std::vector<std::string>& edits = {})
      : Bivouac(edited(rules, edits), {std::move(member)}) {}

  void restart(int trial) {
    world.disband();
    for (std::size_t i = 0; i < profiles_.size(); ++i)
      world.enlist(Creature(*profiles_[i], &member_rules_[i].harm));
    camp_->begin(Stream(1, trial));
    day.number = day.in_stage = minute_ = 0;
    day.setting = &setting;
    camp_->dawn(day, false);
  }

  Camp* operator->() const { return camp_.get(); }
  Creature& operator[](int member) { return world.party[member]; }

  void hurt(int amount, int member = 0) { take_damage(world, world.party[member], {amount}); }
  void leave_dice(int dice, int member = 0) {
    world.party[member].hit_dice.counts[2] = static_cast<std::uint8_t>(dice);
  }
  void scar(int amount, int member = 0) {
    world.party[member].scars += amount;
    world.party[member].refresh();
  }
  /// As a monster's bite does.
  void infect(std::string_view name, int member = 0) {
    world.party[member].ailments |= 1U << ailment(name);
    camp_->after_trouble(minute_);
  }
  /// For today, which has already begun, and the days after.
  void live(bool downtime, bool haven = false) {
    day.downtime = downtime;
    day.haven = haven;
    camp_->dawn(day, false);
  }

  /// These give the name of the rest taken, or "". The dice must show exactly `faces`.
  std::string pause(int minutes, std::initializer_list<int> faces = {}) {
    const ScriptedDice script(world.dice, faces);
    return pause_freely(minutes);
  }
  /// The faces are those after the draw of one quality for the party, if the rules use quality.
  std::string night(std::initializer_list<int> faces = {}) {
    Dice::Script script(faces);
    if (rule_set.resting.uses_quality) script.insert(script.begin(), setting.alike ? 1 : 3, 50);
    world.dice.follow(&script);
    std::string rest = night_freely();
    world.dice.follow(nullptr);
    CHECK(script.empty());
    return rest;
  }

  std::string pause_freely(int minutes) {
    const RestKind* const rest = camp_->pause(minute_, minutes);
    minute_ += minutes;
    return rest != nullptr ? rest->name : "";
  }
  std::string night_freely() {
    const RestKind* const rest = camp_->night();
    ++day.number;
    ++day.in_stage;
    minute_ = 0;
    camp_->dawn(day, false);
    return rest != nullptr ? rest->name : "";
  }

  [[nodiscard]] int dice(int member = 0) const { return world.party[member].hit_dice.total(); }
  [[nodiscard]] int count(RestEvent event) const { return camp_->counts().events[event]; }
  [[nodiscard]] int nights(Quality quality) const { return camp_->counts().qualities[quality]; }
  [[nodiscard]] int ailment(std::string_view name) const {
    return static_cast<int>(*input::find_name(name, ailment_names(ailments_)));
  }
  [[nodiscard]] bool has(std::string_view name, int member = 0) const {
    return (world.party[member].ailments >> ailment(name) & 1U) != 0;
  }
  [[nodiscard]] int kind(std::string_view name) const {
    int position = 0;
    while (rule_set.resting.rests.at(position).name != name) ++position;
    return position;
  }

  World world;
  RuleSet rule_set;
  Setting setting;
  Day day;

 private:
  std::vector<Ailment> ailments_;
  Exposure exposure_;
  std::vector<std::shared_ptr<const Profile>> profiles_;
  std::vector<MemberRules> member_rules_;
  std::unique_ptr<Camp> camp_;
  int minute_ = 0;
};

}  // namespace respite::rules
