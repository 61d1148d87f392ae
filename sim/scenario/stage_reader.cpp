#include "sim/scenario/stage_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/rules/ailments.hpp"
#include "sim/rules/setting.hpp"
#include "sim/scenario/hazard_reader.hpp"
#include "sim/scenario/loot_reader.hpp"
#include "sim/scenario/scene_reader.hpp"

namespace respite::scenario {
namespace {

using input::Duration;
using input::Fields;
using input::Integer;
using input::Node;
using input::Share;

auto opposition_form(const Encounters& encounters, Cast* cast) {
  return input::Parsed{[&encounters, cast](const Node& fight) { return cast->opposition(fight, encounters); },
                       any_of_types({"string", "array", "object"})};
}

const content::Glossary& glossary_of(const Cast* cast) {
  static const content::Glossary kNone;
  return cast != nullptr ? cast->glossary() : kNone;
}

/// How a step is tied to those before it, and what it leaves to those after.
void describe_links(Fields& fields, Step& step, Cast* cast) {
  std::vector<Findable> unused;
  describe_loot(fields, step.loot, glossary_of(cast), cast != nullptr ? cast->findables() : unused,
                [cast](const Node& items) { return cast->add_treasure(items); });
  describe_provisos(fields, step.provisos, cast != nullptr ? &cast->landmarks() : nullptr);
  const auto need = [cast](const Node& name) { return cast->landmarks().need(name); };
  fields.optional("needs", step.needs, "Earlier steps that the party must have got past to reach this one.",
                  input::ListOf{input::Parsed{need, any_of_types({"string"})}, kMaxStepsInDay});
}

void describe_step(Fields& fields, Step& step, Encounters encounters, Cast* cast) {
  fields.optional("name", step.name, "What the results call it.");
  fields.optional("encounters", encounters, "How this fight is drawn.");
  describe_opening(fields, encounters);
  fields.optional("fight", step.opposition,
                  "Foes, a difficulty, a list of those, or a table of their weights.",
                  opposition_form(encounters, cast));
  describe_scene(fields, step, encounters.mix.most_foes, cast);
  describe_hazard(fields, step.hazard, glossary_of(cast));
  fields.optional("rest", step.minutes, "A pause, filled with the longest kind of rest that fits.",
                  Duration{0, kMinutesPerDay});
  fields.optional("march", step.minutes, "Time on the move. Past 8 hours a day it is a forced march.",
                  Duration{0, kMinutesPerDay});
  const auto ailment = [cast](const Node& name) {
    return static_cast<int>(input::OneOf{rules::ailment_names(*cast->ailments())}.parse(name));
  };
  fields.optional("ailment", step.ailment, "An ailment that every living member is exposed to.",
                  input::Parsed{ailment, any_of_types({"string"})});
  fields.optional("chance", step.chance, "The chance that this step happens at all.", Share{});
  describe_links(fields, step, cast);

  int kinds = 0;
  for (const StepKind kind : values_of<StepKind>) {
    // Loot is a step of its own only where there is nothing else.
    if (!fields.has(name_of(kind)) || (kind == StepKind::loot && kinds > 0)) continue;
    step.kind = kind;
    ++kinds;
  }
  if (cast != nullptr) cast->landmarks().add(step);
  if (kinds != 1)
    return fields.problem({},
                          "a step needs exactly one of fight, hazard, rest, march and ailment, or else loot");
  fields.only_if(
      step.kind == StepKind::fight,
      {"encounters", "surprise", "distance", "allies", "waves", "escapes", "win", "fail", "go_for"},
      "is only for a fight");
  fields.only_if(step.kind == StepKind::hazard, {"save", "targets", "spot", "disarm"},
                 "is only for a hazard");
  const auto is_named = [](const Opposition::Alternative& option) { return option.troop != nullptr; };
  const bool only_named =
      !step.opposition.options.empty() && std::ranges::all_of(step.opposition.options, is_named);
  Node drawing = fields.node()["encounters"];
  for (const std::string_view key : {"surprise", "distance"})
    fields.only_if(!drawing.erase(key), {key}, "is also given in this step's `encounters`");
  fields.only_if(!only_named || drawing.members().empty(), {"encounters"},
                 "changes only a fight that is drawn, and this one names its foes");
}

void describe_refuge(Fields& fields, Refuge& refuge) {
  refuge.haven = refuge.hidden = true;
  fields.optional("quality", refuge.setting, "The quality of the nights there.", rules::SettingForm{});
  fields.optional("haven", refuge.haven, "Whether it is a haven.");
  fields.optional("distance", refuge.distance, "Days of travel, each way.", Days{0});
}

void describe_planned_days(Fields& fields, Stage& stage, const Encounters& encounters, Cast* cast) {
  PlannedDays planned;
  if (fields.optional("fights", planned.fights,
                      "Fights to win, on days that the party plans. May be dice.") &&
      (planned.fights.count + planned.fights.bonus < 1 || planned.fights.highest() > kMaxPlannedFights))
    fields.problem("fights", fmt::format("must always come to between 1 and {}", kMaxPlannedFights));
  fields.optional("difficulty", planned.opposition, "What each of those fights is, as `fight` in a step.",
                  opposition_form(encounters, cast));
  const input::Table hazard_form{[cast](Fields& keys, Step& step) {
    step.kind = StepKind::hazard;
    keys.shorthand("hazard");
    describe_hazard(keys, step.hazard, glossary_of(cast));
    keys.optional("chance", step.chance, "The chance of meeting it before each fight.", Share{});
    if (!keys.has("hazard")) keys.problem({}, "needs a `hazard`, such as \"4d6 fire\"");
  }};
  fields.optional("hazards", planned.hazards, "What may be met on the way to each fight.",
                  input::ListOf{hazard_form, kMaxStepsInDay});
  fields.optional("pace", planned.pace, "The time from one fight to the next.", Duration{1, kMinutesPerDay});

  const bool is_planned = fields.has("fights");
  fields.only_if(is_planned, {"difficulty", "hazards", "pace"}, "is only for a stage with `fights`");
  if (!is_planned) return;
  fields.only_if(false, {"cures"}, "is only for scripted days");
  fields.only_if(false, {"steps"},
                 "cannot go with `fights`: either you script the days or the party plans them");
  if (planned.pace + stage.night > kMinutesPerDay)
    fields.problem(fields.has("pace") ? "pace" : "night", "leaves no time in the day for a fight");
  if (!fields.has("difficulty")) {
    Node usual("medium");
    usual.set_place(fields.place("fights"));
    planned.opposition = cast->opposition(usual, encounters);
  }
  if (!fields.has("days")) stage.days = kQuestDays;
  stage.planned = std::move(planned);
}

void describe_wanderers(Fields& fields, Stage& stage, const Encounters& encounters, Cast* cast) {
  fields.optional("interruption", stage.interruption,
                  "The chance that a fight breaks each hour of rest by day.", Share{});
  fields.optional("ambush", stage.ambush, "The chance of a fight in each night.", Share{});
  fields.optional("caught_asleep", stage.caught_asleep, "The share of ambushes that surprise the party.",
                  Share{});
  fields.optional("wanderers", stage.wanderers, "What interrupts and ambushes, as `fight` in a step.",
                  opposition_form(encounters, cast));
  if (!fields.has("wanderers") && stage.interruption + stage.ambush > 0) {
    Node usual("easy");
    usual.set_place(fields.place(stage.ambush > 0 ? "ambush" : "interruption"));
    stage.wanderers = cast->opposition(usual, encounters);
  }
}

void check_day(Fields& fields, const Stage& stage) {
  int minutes = stage.night;
  for (const Step& step : stage.steps) minutes += step.minutes;
  if (minutes > kMinutesPerDay) {
    fields.problem("steps", fmt::format("with the night they take {}, and a day has 24 h",
                                        input::duration_text(minutes)));
  }
  const bool taxing = stage.count(StepKind::hazard) + stage.count(StepKind::march) > 0;
  if (stage.downtime && (stage.has_fights() || taxing))
    fields.problem("downtime", "is for days with no fights, hazards or marches");
}

}  // namespace

void describe_stage(Fields& fields, Stage& stage, Encounters encounters, Cast* cast) {
  fields.optional("name", stage.name, "What the results call the stage.");
  fields.optional("days", stage.days, "How long it lasts; with `fights`, the most that it may.", Days{});
  fields.optional("night", stage.night, "The last hours of each day, or \"none\".",
                  Duration{0, kMinutesPerDay});
  fields.optional("downtime", stage.downtime, "Days with no fights or hazards.");
  fields.optional("haven", stage.haven, "Whether the party is somewhere safe, for rests that need it.");
  fields.optional("quality", stage.setting, "The quality of the nights.", rules::SettingForm{});
  fields.optional("restock", stage.restock, "Whether potions, kits and components are made up at its start.");
  fields.optional("cures", stage.cures,
                  "Whether diseases, poisons and curses are cured each morning, as in a town.");
  if (int level = 0; fields.optional("level", level, "The level that the party rises to at its start.",
                                     Integer{1, kMaxLevel}))
    cast->rise_to(level);
  if (cast != nullptr) {
    cast->landmarks().begin_stage();
    // With a faulty party the rest is still read, for its own problems.
    const std::vector<Roster>& rosters = cast->rosters();
    stage.roster = std::max<std::size_t>(rosters.size(), 1) - 1;
    fields.define("level", rosters.empty() ? 1 : lowest_level(rosters.back()));
  }

  fields.optional("encounters", encounters, "How this stage's fights are drawn.");
  const input::Table step_form{
      [&](Fields& keys, Step& step) { describe_step(keys, step, encounters, cast); }};
  std::vector<Step> steps;
  fields.optional("steps", steps, "What happens on each day, in order.",
                  input::ListOf{step_form, kMaxStepsInDay});
  stage.steps.list = std::make_shared<std::vector<Step>>(std::move(steps));
  describe_planned_days(fields, stage, encounters, cast);
  stage.refuge = {stage.setting, stage.haven};
  fields.optional("refuge", stage.refuge, "Where the party lies up, if not where it stands.",
                  input::Table{describe_refuge});
  fields.only_if(stage.planned || stage.count(StepKind::fight) > 0, {"refuge"},
                 "is only for a stage with fights");
  describe_wanderers(fields, stage, encounters, cast);
  check_day(fields, stage);
}

}  // namespace respite::scenario
