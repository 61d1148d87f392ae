#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/input/fields.hpp"
#include "sim/scenario/compiler.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::scenario {
namespace {

using input::duration_text;

std::string text_of(const Opposition& opposition) {
  std::vector<std::string> options;
  double so_far = 0;
  for (const Opposition::Alternative& option : opposition.options) {
    const double chance = option.at_most - std::exchange(so_far, option.at_most);
    options.push_back(chance < 1 ? fmt::format("{} ({:.3g}%)", option.text, chance * 100) : option.text);
  }
  return fmt::format("{}", fmt::join(options, " or "));
}

std::string text_of(const Hazard& hazard) {
  std::string text;
  for (const auto& [roll, type] : hazard.effect.damage) {
    text += (text.empty() ? "" : " + ") + to_string(roll);
    if (type != DamageType::untyped) text += " " + input::spelling(type);
  }
  if (const std::optional<Save>& save = hazard.effect.save)
    text += fmt::format(", DC {} {} save{}", save->dc, name_of(save->ability), save->half ? " for half" : "");
  if (hazard.targets < kMaxPartySize) text += fmt::format(", on {} of the party", hazard.targets);
  return text;
}

std::string text_of(const Step& step, const Itinerary& itinerary) {
  std::string what;
  switch (step.kind) {
    case StepKind::fight: what = text_of(step.opposition); break;
    case StepKind::hazard: what = text_of(step.hazard); break;
    case StepKind::rest:
    case StepKind::march: what = duration_text(step.minutes); break;
    case StepKind::ailment: what = (*itinerary.ailments)[static_cast<std::size_t>(step.ailment)].name; break;
  }
  const std::string chance = step.chance < 1 ? fmt::format(" ({:.3g}% chance)", step.chance * 100) : "";
  return fmt::format("  {}: {}{}", name_of(step.kind), what, chance);
}

std::string heading(const Stage& stage, std::size_t number, const Itinerary& itinerary) {
  std::string text =
      fmt::format("Stage {}{}{}: {}{} day{}", number, stage.name.empty() ? "" : ", ", stage.name,
                  stage.planned ? "at most " : "", stage.days, stage.days == 1 ? "" : "s");
  if (stage.downtime) text += " of downtime";
  if (stage.haven) text += " in a haven";
  if (itinerary.rosters.size() > 1)
    text += fmt::format(" at level {}", lowest_level(itinerary.rosters[stage.roster]));
  return text + (stage.night > 0 ? ", nights of " + duration_text(stage.night) : ", no nights");
}

}  // namespace

std::vector<std::string> outline(const Plan& plan) {
  const Itinerary& itinerary = *plan.itinerary;
  std::vector<std::string> lines{"Party"};
  for (const auto& [name, profile] : plan.party) {
    lines.push_back(fmt::format("  {}: level {}{}{}, {} hp, AC {}", name, profile->level,
                                profile->character_class.empty() ? "" : " ", profile->character_class,
                                profile->hp, profile->ac));
  }
  std::size_t number = 0;
  for (const Stage& stage : itinerary.stages) {
    lines.push_back(heading(stage, ++number, itinerary));
    if (const std::optional<PlannedDays>& planned = stage.planned)
      lines.push_back(fmt::format("  fights to win: {}, each {}", to_string(planned->fights),
                                  text_of(planned->opposition)));
    for (const Step& step : stage.planned ? stage.planned->hazards : *stage.steps.list)
      lines.push_back(text_of(step, itinerary));
    if (stage.interruption + stage.ambush > 0) {
      lines.push_back(fmt::format("  wanderers: {}, in {:.3g}% of hours of rest and {:.3g}% of nights",
                                  text_of(stage.wanderers), stage.interruption * 100, stage.ambush * 100));
    }
  }
  return lines;
}

}  // namespace respite::scenario
