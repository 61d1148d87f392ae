#include "sim/import/foundry/item.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/foundry/description.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/prose/strikes.hpp"
#include "sim/import/words.hpp"

namespace respite::importing::foundry {
namespace {

using input::Node;

Section section_of(const Node& activation) {
  const std::string type = words_of(activation["type"]);
  if (type == "attack") return Section::actions;
  return type.empty()
             ? Section::traits
             : section_named(type).value_or(section_named(type + " actions").value_or(Section::traits));
}

// A save, damage or healing that the data has and the description lacks is played, or else named.
void read_untold(const Activity& activity, bool has_damage, bool attack_told, Entry& entry,
                 Omissions& omissions) {
  static const Pattern kSave(R"(\bDC ?\d)");
  static const Pattern kAmount(R"(<dice>|\d (?:\w+ )?(?:damage|hit points))");
  const bool save_untold = activity.forces_save() && !kSave.occurs_in(entry.text);
  if (save_untold && has_damage && !attack_told && (!entry.move || entry.move->strike.effects.empty())) {
    const Move save = activity.as_save();
    if (!entry.move) entry.move = save;
    entry.move->strike.effects = save.strike.effects;
    if (!is_blank(activity.data()["effects"]))
      omissions.major.push_back(entry.name + ": the effect of failing its save");
  } else if (save_untold ||
             ((has_damage || is_of_type(activity.data(), "heal")) && !kAmount.occurs_in(entry.text))) {
    const std::string_view what = has_damage ? "damage" : "healing";
    omissions.major.push_back(fmt::format("{}: the {} in its data", entry.name, save_untold ? "save" : what));
  }
}

// Fills the entry's move from the activities that the description does not tell of.
void read_rolls(const std::vector<Activity>& activities, bool follows_attack, Entry& entry,
                Omissions& omissions) {
  // Breaths and legendary actions are often entered as attacks by mistake.
  static const Pattern kNoAttack(R"(\beach creature\b|\bmakes (?:an?|one) \w+ attack)");
  const auto attack = std::ranges::find_if(activities, &Activity::attacks);
  const std::optional<int> told = follows_attack ? std::nullopt : attack_bonus_in(entry.text);
  if (attack != activities.end() && !told && (follows_attack || !kNoAttack.occurs_in(entry.text))) {
    entry.move = attack->as_attack();
  } else if (attack != activities.end() && told && *told != attack->to_hit()) {
    omissions.major.push_back(fmt::format("{}: its data gives {:+} to hit (the description is used)",
                                          entry.name, attack->to_hit()));
  }
  for (const Activity& activity : activities) {
    const bool is_the_attack = attack != activities.end() && &activity == &*attack;
    read_untold(activity, !is_the_attack && activity.deals_damage(), told.has_value(), entry, omissions);
  }
}

void name_what_is_not_simulated(const Activity& activity, const Entry& entry, Omissions& omissions) {
  for (const std::string_view path :
       {"attack.critical.threshold", "damage.critical.bonus", "critical.threshold", "critical.damage"}) {
    if (const Node& value = at_path(activity.data(), path); !is_blank(value))
      omissions.add_key(fmt::format("{}: {}", entry.name, path), words_of(value));
  }
  const auto spends_another = [](const Node& target) {
    return is_of_type(target, "itemUses") && !is_blank(target["target"]);
  };
  if (std::ranges::any_of(activity.data()["consumption"]["targets"].items(), spends_another))
    omissions.major.push_back(entry.name + ": the uses of another item that it spends");
}

}  // namespace

std::string uses_of(const Node& data, const Actor& actor) {
  static const Node kPeriods = Node::table({{"day", "day"},
                                            {"lr", "day"},
                                            {"dawn", "day"},
                                            {"dusk", "day"},
                                            {"sr", "short rest"},
                                            {"initiative", "fight"},
                                            {"charges", "ever"},
                                            {"", "ever"}});
  const Node& uses = data["uses"];
  const Node& recovery = uses["recovery"].items().empty() ? uses : uses["recovery"].items().front();
  const std::string period = words_of(recovery["period"]) + words_of(uses["per"]);
  if (is_set(data["recharge"]["value"])) return "recharge " + words_of(data["recharge"]["value"]);
  if (period == "recharge")
    return "recharge " + (is_blank(recovery["formula"]) ? "6" : words_of(recovery["formula"]));
  const int most = actor.number(uses["max"]);
  if (most == 0 || period.starts_with("turn") || period == "round") return "";
  if (!kPeriods.has(period))
    throw input::BadInput("its uses come back in an unknown way, " + input::in_quotes(period));
  return fmt::format("{}/{}", most, kPeriods[period].text());
}

Entry entry_of(const Node& item, const Actor& actor, Omissions& omissions) {
  const std::vector<Activity> activities = Activity::all_of(item, actor);
  const Description description = description_of(item, activities, actor);
  Entry entry{Section::traits, words_of(item), description.text};
  entry.uses = uses_of(data_of(item), actor);
  if (entry.text.size() <= kMaxEntryLength)
    read_rolls(activities, description.follows_attack, entry, omissions);
  for (const Activity& activity : activities) name_what_is_not_simulated(activity, entry, omissions);
  if (!activities.empty()) {
    const Node& first = activities.front().data();
    // Each spell of a list has uses of its own.
    if (entry.uses.empty() && !is_of_type(first, "cast")) entry.uses = uses_of(first, actor);
    if (!lists(data_of(item)["properties"], "trait")) entry.section = section_of(first["activation"]);
    if (entry.section == Section::legendary_actions)
      entry.legendary_cost = std::max(
          {1, actor.number(first["activation"]["value"]), actor.number(first["activation"]["cost"])});
  }
  if (is_of_type(item, "weapon") && entry.section == Section::traits) entry.section = Section::actions;
  const Node& resistances = actor.data()["resources"]["legres"]["max"];
  if (input::canonical(entry.name).starts_with("legendary-resistance") && is_set(resistances))
    entry.uses = words_of(resistances) + "/day";
  if (section_named(entry.name) == Section::legendary_actions)
    entry = {Section::legendary_actions, "", entry.text};
  return entry;
}

}  // namespace respite::importing::foundry
