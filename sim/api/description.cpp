#include "sim/api/description.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "sim/input/fields.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/english.hpp"
#include "sim/scenario/itinerary.hpp"
#include "sim/story/words.hpp"

namespace respite::api {
namespace {

using input::Node;
using scenario::Itinerary;
using scenario::Stage;
using scenario::StepKind;
using story::counted;
using story::listed;
using Words = std::vector<std::string>;

/// Things in the order in which they first came, each with how often it did.
class Tally {
 public:
  void add(const std::string& thing, int times = 1) {
    const auto found = std::ranges::find(counts_, thing, &std::pair<std::string, int>::first);
    (found == counts_.end() ? counts_.emplace_back(thing, 0) : *found).second += times;
    total_ += times;
  }
  [[nodiscard]] int total() const { return total_; }

  /// "medium (28 times); hard (7 times)", by `wording` of thing and count. A long list is cut short.
  [[nodiscard]] std::string text(std::string_view wording, std::size_t most = 4) const {
    Words words;
    for (const auto& [thing, count] : counts_) {
      words.push_back(count > 1 && counts_.size() > 1 ? fmt::format(fmt::runtime(wording), thing, count)
                                                      : thing);
    }
    if (words.size() > most) {
      words.resize(most);
      words.back() = fmt::format("{} other kinds", counts_.size() - most + 1);
    }
    return fmt::format("{}", fmt::join(words, "; "));
  }

 private:
  std::vector<std::pair<std::string, int>> counts_;
  int total_ = 0;
};

std::string party_text(const scenario::Plan& plan) {
  Words members;
  for (const auto& [name, profile] : plan.party) {
    const std::string& calling = profile->character_class;
    const bool says_class = input::fold(name).find(input::fold(calling)) != std::string::npos;
    members.push_back(says_class ? name : fmt::format("{} ({})", name, calling));
  }
  return listed(members);
}

std::string level_text(const scenario::Plan& plan) {
  const auto level = [](const scenario::Member& member) { return int{member.profile->level}; };
  const int least = level(std::ranges::min(plan.party, {}, level));
  const int most = level(std::ranges::max(plan.party, {}, level));
  return fmt::format("{}{}{}", least, least == most ? "" : fmt::format(" to {}", most),
                     plan.top_level > most ? fmt::format(", rising to {}", plan.top_level) : "");
}

std::string days_text(const Itinerary& itinerary) {
  int downtime = 0;
  Tally pauses;
  for (const Stage& stage : itinerary.stages) {
    if (stage.downtime) downtime += stage.days;
    Words rests;
    for (const scenario::Step& step : stage.steps)
      if (step.kind == StepKind::rest) rests.push_back(input::duration_text(step.minutes));
    if (!rests.empty()) pauses.add(rests.size() > 4 ? "many lengths" : listed(rests), stage.days);
  }
  return fmt::format("{}{}{}{}", itinerary.has_planned_days() ? "up to " : "", itinerary.days(),
                     downtime > 0 ? fmt::format(", {} of them downtime", downtime) : "",
                     pauses.total() > 0 ? ", with breaks of " + pauses.text("{} (on {} days)", 2) : "");
}

std::string foes_text(const scenario::Opposition& opposition) {
  Words options;
  for (const auto& option : opposition.options) options.push_back(option.text);
  return options.size() > 3 ? fmt::format("any of {} kinds", options.size()) : listed(options, "or");
}

std::string fights_text(const Itinerary& itinerary) {
  Tally fights;
  Tally planned;
  int hazards = 0;
  bool by_chance = false;
  bool wanderers = false;
  for (const Stage& stage : itinerary.stages) {
    for (const scenario::Step& step : stage.steps) {
      if (step.kind == StepKind::hazard) hazards += stage.days;
      if (step.kind != StepKind::fight) continue;
      fights.add(foes_text(step.opposition), stage.days);
      by_chance |= step.chance < 1 || !step.provisos.empty();
    }
    if (stage.planned) {
      planned.add(fmt::format("{} to win at the party's own pace: {}", to_string(stage.planned->fights),
                              foes_text(stage.planned->opposition)));
    }
    wanderers |= stage.interruption + stage.ambush > 0;
  }
  Words parts;
  if (fights.total() > 0) {
    parts.push_back(
        fmt::format("{}{} in all: {}", by_chance ? "up to " : "", fights.total(), fights.text("{} ×{}")));
  }
  if (planned.total() > 0) parts.push_back(planned.text("{} (in {} stages)", 2));
  if (parts.empty()) parts.emplace_back("none");
  if (wanderers) parts.emplace_back("also wandering monsters");
  if (hazards > 0) parts.push_back("also " + counted(hazards, "hazard", "hazards"));
  return fmt::format("{}", fmt::join(parts, "; "));
}

/// "Modest", or "25% Poor and 75% Modest".
std::string quality_text(const Course& course) {
  if (!course.after.empty()) return "in spells of good and bad";
  Words shares;
  for (const Quality quality : values_of<Quality>) {
    double share = 0;
    for (const Odds& odds : course.nights) share += odds.chance(quality);
    share /= static_cast<double>(course.nights.size());
    if (share >= 1) return story::title_of(quality);
    if (share > 0) shares.push_back(fmt::format("{:.2g}% {}", 100 * share, story::title_of(quality)));
  }
  return listed(shares);
}

std::string quality_text(const Setting& setting) {
  if (setting.alike) return quality_text(setting.courses[Factor::food]);
  return fmt::format("{} on average{}", story::title_of(setting.typical),
                     setting.party_helps ? " unless improved" : "");
}

std::string nights_text(const Itinerary& itinerary, bool quality_counts) {
  Tally nights;
  for (const Stage& stage : itinerary.stages) {
    Words words{stage.night > 0 ? input::duration_text(stage.night) : "none"};
    if (stage.night > 0 && stage.haven) words.front() += " in a haven";
    if (stage.night > 0 && quality_counts) words.push_back(quality_text(stage.setting));
    nights.add(fmt::format("{}", fmt::join(words, ", ")), stage.days);
  }
  return nights.text("{} ×{}", 3);
}

Node played_in(const harness::Subject& subject) {
  // Only a plan in which the quality of a night counts keeps it.
  const scenario::Plan& plan = *std::ranges::max_element(subject.plans(), {}, &scenario::Plan::uses_quality);
  const Itinerary& itinerary = *plan.itinerary;
  const auto has_class = [](const scenario::Member& member) {
    return !member.profile->character_class.empty();
  };
  return Node::table({{"party", party_text(plan)},
                      {"level", level_text(plan)},
                      {"days", days_text(itinerary)},
                      {"fights", fights_text(itinerary)},
                      {"nights", nights_text(itinerary, plan.uses_quality)},
                      {"any_level", std::ranges::all_of(plan.party, has_class)}});
}

Node changes_in(const harness::Subject& subject) {
  const auto& rule_sets = subject.documents().rule_sets;
  Node list = Node::list();
  for (std::size_t i = 1; i < rule_sets.size(); ++i) {
    for (const rules::Change& change : rules::changes_in_english(
             rule_sets.front().document, rule_sets[i].document, subject.plans()[i].itinerary->ailments)) {
      list.push_back(Node::table({{"rules", subject.plans()[i].rules},
                                  {"clause", change.clause},
                                  {"group", name_of(change.group)},
                                  {"text", change.text},
                                  {"was", change.was}}));
    }
  }
  return list;
}

}  // namespace

Node description_of(const harness::Subject& subject) {
  return Node::table({{"played", played_in(subject)}, {"changes", changes_in(subject)}});
}

}  // namespace respite::api
