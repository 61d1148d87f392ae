#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/content/show.hpp"
#include "sim/content/wording.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/ailments.hpp"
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

std::string text_of(const Precaution& precaution) {
  if (precaution.chance) return fmt::format("{:.3g}%", *precaution.chance * 100);
  return fmt::format("DC {} {}", precaution.dc, name_of(precaution.ability));
}

std::string text_of(const Hazard& hazard, const Itinerary& itinerary) {
  content::Listing text("; ");
  for (Strike strike : hazard.strikes) {
    const int targets = std::exchange(strike.targets, 1);
    strike.aim = Aim::foe;
    strike.reach = Reach::melee;
    // Less the ": " that follows the action's name.
    const std::string deeds =
        content::action_text({.strikes = {strike}}, {}, rules::ailment_names(*itinerary.ailments));
    text.add(deeds.substr(std::min<std::size_t>(2, deeds.size())) +
             (targets < kMaxPartySize ? fmt::format(", on {} of the party", targets) : ""));
  }
  if (hazard.spot) text.add("spot", text_of(*hazard.spot));
  if (hazard.disarm) text.add("disarm", text_of(*hazard.disarm));
  return text.text();
}

std::string text_of(std::span<const FoeGroup> groups) {
  content::Listing text;
  for (const auto& [monster, count] : groups)
    text.add(fmt::format("{} {}", count, input::fold(monster->profile->name)));
  return text.text();
}

std::string text_of(const Twist& twist, const Provisos& provisos) {
  content::Listing when(" or ");
  for (const Moment& moment : twist.when) when.add(moment.text);
  content::Listing text;
  switch (twist.upshot) {
    case Upshot::foes_come: text.add("more foes:", text_of(*twist.newcomers)); break;
    case Upshot::allies_come: text.add("allies:", text_of(*twist.newcomers)); break;
    case Upshot::escape: text.add(input::fold(twist.fugitive->name) + " runs"); break;
    case Upshot::failure: text.add("failed"); break;
    case Upshot::victory: text.add("won"); break;
  }
  for (const Proviso& proviso : provisos) text.add(proviso.text);
  return fmt::format("{}: {}", when.text(), text.text());
}

std::string text_of(const Loot& loot, const Itinerary& itinerary) {
  content::Listing text;
  for (const auto& [kind, count] : loot.finds)
    text.add(fmt::format("{} x {}", to_string(count), input::fold(itinerary.findables[kind].name)));
  for (const auto& [member, item] : loot.treasure.gifts)
    text.add(fmt::format("{} for {}", item, itinerary.rosters.front()[member].name()));
  return text.text();
}

/// A line for each thing that goes with the step.
void add_particulars(const Step& step, const Itinerary& itinerary, std::vector<std::string>& lines) {
  const auto add = [&](const std::string& text) { lines.push_back("    " + text); };
  for (const Proviso& proviso : step.provisos) add(proviso.text);
  for (const Proviso& need : step.needs) add("needs " + need.text);
  const Scene& scene = step.scene;
  if (scene.allies) add("allies: " + text_of(scene.allies->groups));
  for (const Profile* kind : scene.plot.go_for) add("go for " + input::fold(kind->name));
  for (std::size_t i = 0; i < scene.provisos.size(); ++i)
    add(text_of(scene.plot.twists[i], scene.provisos[i]));
  if (!step.loot.empty() && step.kind != StepKind::loot) add("loot: " + text_of(step.loot, itinerary));
}

std::string text_of(const Step& step, const Itinerary& itinerary) {
  std::string what;
  switch (step.kind) {
    case StepKind::fight: what = text_of(step.opposition); break;
    case StepKind::hazard: what = text_of(step.hazard, itinerary); break;
    case StepKind::loot: what = text_of(step.loot, itinerary); break;
    case StepKind::rest:
    case StepKind::march: what = duration_text(step.minutes); break;
    case StepKind::ailment: what = (*itinerary.ailments)[static_cast<std::size_t>(step.ailment)].name; break;
  }
  const std::string chance = step.chance < 1 ? fmt::format(" ({:.3g}% chance)", step.chance * 100) : "";
  return fmt::format("  {}{}{}: {}{}", name_of(step.kind), step.name.empty() ? "" : ", ", step.name, what,
                     chance);
}

std::string heading(const Stage& stage, std::size_t number, const Itinerary& itinerary) {
  std::string text =
      fmt::format("Stage {}{}{}: {}{} day{}", number, stage.name.empty() ? "" : ", ", stage.name,
                  stage.planned ? "at most " : "", stage.days, stage.days == 1 ? "" : "s");
  if (stage.downtime) text += " of downtime";
  if (stage.haven) text += " in a haven";
  if (itinerary.rises > 0) text += fmt::format(" at level {}", lowest_level(itinerary.rosters[stage.roster]));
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
    for (const Step& step : stage.planned ? stage.planned->hazards : *stage.steps.list) {
      lines.push_back(text_of(step, itinerary));
      add_particulars(step, itinerary, lines);
    }
    if (stage.interruption + stage.ambush > 0) {
      lines.push_back(fmt::format("  wanderers: {}, in {:.3g}% of hours of rest and {:.3g}% of nights",
                                  text_of(stage.wanderers), stage.interruption * 100, stage.ambush * 100));
    }
  }
  return lines;
}

}  // namespace respite::scenario
