#include "sim/scenario/compiler.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/content/bestiary.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/scenario/assumptions.hpp"
#include "sim/scenario/reader.hpp"
#include "sim/scenario/rulings.hpp"

namespace respite::scenario {
namespace {

using input::Problems;

/// Leaves out what a rule set takes no notice of, so that plans which differ only in that compare equal.
std::shared_ptr<const Itinerary> as_seen_by(const RestRules& rules, Itinerary itinerary) {
  if (!rules.uses_quality || !rules.exposure) itinerary.exposure = {};
  for (Stage& stage : itinerary.stages) {
    if (rules.uses_quality) break;
    stage.setting = stage.refuge.setting = {};
  }
  return std::make_shared<Itinerary>(std::move(itinerary));
}

bool has_nights(const Itinerary& itinerary) {
  return std::ranges::any_of(itinerary.stages, [](const Stage& stage) { return stage.night > 0; });
}

/// A fight that names a monster which could not be imported must not get the bestiary's in its place.
void check_unread(const Documents& documents, const Parts& parts, Problems& problems) {
  for (const auto& [name, problem] : documents.unread) {
    const auto is_it = [&name](const std::string& typed) {
      return input::find_name(content::Bestiary::usual_name(typed), {content::Bestiary::usual_name(name)})
          .has_value();
    };
    const auto is_namesake = [&name](const input::Node& own) {
      return input::same_name(to_string(own["name"]), name);
    };
    if (std::ranges::any_of(parts.named, is_it) &&
        std::ranges::none_of(documents.scenario["monsters"].items(), is_namesake)) {
      problems.add(problem);
    } else {
      problems.warn(problem.place, problem.cause);
    }
  }
}

/// A scenario serves every rule set, so loot may be for a counter that this run lacks, or it may be misspelt.
void check_looted_counters(const Documents& documents, const Itinerary& itinerary, Problems& problems) {
  for (const auto& [name, counter, uses_each] : itinerary.findables) {
    const auto in_run = [&name](const RuleSetDocument& set) { return set.document["counters"].has(name); };
    const auto built_in = [&name](const input::BuiltinFile& file) {
      return file.parse()["counters"].has(name);
    };
    if (counter && !documents.rearranged && std::ranges::none_of(documents.rule_sets, in_run) &&
        std::ranges::none_of(input::builtin_files("rules"), built_in))
      problems.warn({}, fmt::format("loot: no rule set has a counter named {}", input::in_quotes(name)));
  }
}

/// The library keeps each list of ailments, so its address tells it from the others.
std::string key_of(const input::Node& rule_set, const rules::Ailments& ailments) {
  return fmt::format("{} {}", static_cast<const void*>(ailments.get()), input::to_inline_toml(rule_set));
}

Plan make_plan(const std::string& name, const rules::RuleSet& rule_set, const Itinerary& itinerary,
               Library& library, Problems& problems) {
  Plan plan{.rules = name,
            .days = itinerary.days(),
            .has_fights = itinerary.has_fights(),
            .has_planned_days = itinerary.has_planned_days(),
            .measures_downtime = itinerary.afterwards.has_value(),
            .uses_quality = rule_set.resting.uses_quality,
            .top_level = itinerary.rises > 0 ? lowest_level(itinerary.rosters.back()) : 0,
            .itinerary = library.itineraries.share(as_seen_by(rule_set.resting, itinerary)),
            .rulings = std::make_shared<Rulings>(work_out(rule_set, itinerary, problems))};
  for (const Adventurer& member : itinerary.rosters.front())
    plan.party.push_back({member.name(), member.profile});
  for (const Counter& counter : plan.rulings->members.front().front().harm.counters)
    plan.counters.push_back({counter.name, counter.of_party});
  return plan;
}

}  // namespace

bool plays_alike(const Plan& a, const Plan& b) {
  return *a.rulings == *b.rulings && *a.itinerary == *b.itinerary;
}

std::optional<RareSettings> only_rare_differences(const Plan& played, const Plan& other) {
  const Itinerary& known = *played.itinerary;
  Tactics tactics = other.itinerary->tactics;
  RareSettings different;
  const auto level = [&](RareSetting setting, auto Tactics::* value) {
    if (std::exchange(tactics.*value, known.tactics.*value) != known.tactics.*value) different |= setting;
  };
  level(RareSetting::defeat, &Tactics::defeat);
  level(RareSetting::pursuit, &Tactics::pursuit);
  level(RareSetting::return_after, &Tactics::return_after);
  // Whoever was not exposed would not have been at lower chances, but might at higher ones.
  const Exposure& exposure = other.itinerary->exposure;
  if (!std::ranges::equal(exposure.chance.values, known.exposure.chance.values, std::less_equal{}))
    return std::nullopt;
  if (exposure != known.exposure) different |= RareSetting::exposure;
  if (different.empty() || tactics != known.tactics || *other.rulings != *played.rulings) return std::nullopt;

  Itinerary levelled = *other.itinerary;
  levelled.tactics = tactics;
  levelled.exposure.chance = known.exposure.chance;
  return levelled == known ? std::optional(different) : std::nullopt;
}

Compiler::Compiler(content::ForAll readers) : library_(std::make_unique<Library>()) {
  library_->readers = std::move(readers);
}
Compiler::~Compiler() = default;

Compiled Compiler::compile(const Documents& documents) const {
  Problems problems;
  Scenario scenario = read_scenario(documents.scenario, *library_, problems);
  const rules::Ailments& ailments = scenario.itinerary.ailments;
  std::vector<std::shared_ptr<const rules::RuleSet>> rule_sets;
  rule_sets.reserve(documents.rule_sets.size());
  for (const RuleSetDocument& each : documents.rule_sets) {
    rule_sets.push_back(
        library_->rule_sets.get(key_of(each.document, ailments), problems, [&](Problems& found) {
          auto rule_set =
              std::make_shared<rules::RuleSet>(rules::read_rule_set(each.document, found, ailments));
          if (!found.any()) rules::check_at_every_level(*rule_set, found);
          return rule_set;
        }));
    if (rule_sets.back() && !documents.rearranged)
      rules::check_nothing_is_in_vain(*rule_sets.back(), each.document, problems);
  }
  check_unread(documents, scenario.notes.parts, problems);
  check_looted_counters(documents, scenario.itinerary, problems);
  problems.throw_if_any();

  for (std::size_t i = 0; i < scenario.itinerary.stages.size(); ++i) {
    Steps& steps = scenario.itinerary.stages[i].steps;
    steps.list = library_->steps.at(i).share(steps.list);
  }
  Compiled compiled{
      .title = scenario.name, .not_simulated = scenario.notes.not_simulated, .parts = scenario.notes.parts};
  for (std::size_t i = 0; i < rule_sets.size(); ++i) {
    const std::string& name = documents.rule_sets[i].name;
    const Plan& plan =
        compiled.plans.emplace_back(make_plan(name, *rule_sets[i], scenario.itinerary, *library_, problems));
    // One day without a night is not meant to hold a long rest.
    if (!plan.rulings->gets_long_rest && (plan.days > 1 || has_nights(scenario.itinerary)))
      problems.warn({}, fmt::format("under {}, the party never gets a long rest in this scenario", name));
    if (const Edition own = rule_sets[i]->edition;
        own != scenario.itinerary.edition && !documents.rearranged) {
      problems.warn(
          {}, fmt::format(
                  "{} is written for {}: its rests and exhaustion are played with the {} rules of a fight",
                  name, year_of(own), year_of(scenario.itinerary.edition)));
    }
    compiled.exposed |=
        plan.itinerary->exposure.any() && (plan.rulings->gets_long_rest || has_nights(scenario.itinerary));
  }
  problems.throw_if_any();

  std::ranges::copy(problems.warnings(), std::back_inserter(compiled.warnings));
  compiled.assumptions = assumptions_of(scenario, compiled.exposed);
  compiled.dials = dials_of(scenario, documents, compiled.exposed);
  return compiled;
}

}  // namespace respite::scenario
