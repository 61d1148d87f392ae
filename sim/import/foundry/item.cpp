#include "sim/import/foundry/item.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/foundry/activity.hpp"
#include "sim/import/markup.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/prose/strikes.hpp"
#include "sim/import/words.hpp"

namespace respite::importing::foundry {
namespace {

using input::Node;

// Stands where a figure could not be worked out, so that the prose around it is not understood either.
constexpr std::string_view kUnknown = "(?)";

// Descriptions hold commands, such as [[/damage average]], that Foundry fills in from the item's data.
class Description {
 public:
  Description(const Node& item, const Actor& actor)
      : item_(item), actor_(actor), activities_(Activity::all_of(item, actor)) {}

  [[nodiscard]] const std::vector<Activity>& activities() const { return activities_; }

  [[nodiscard]] const Activity* first(bool (Activity::*test)() const) const {
    const auto found = std::ranges::find_if(activities_, test);
    return found == activities_.end() ? nullptr : &*found;
  }

  [[nodiscard]] std::string text() const {
    // The part for the game master has the figures; the rest says the same again for players.
    static const Pattern kSecret(R"(<section[^<>]{0,80}secret[^<>]{0,80}>(.*?)</section>)");
    static const Pattern kCommand(
        R"(\[\[/?(\w{1,20}) ?((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,300})\]\](?:\{([^{}]{0,100})\})?)");
    static const Pattern kLink(
        R"((?:@\w{1,20}|&(?:amp;)?reference)\[([^\[\]]{1,200}?)(?: \w+=\w+)*\](?:\{([^{}]{0,100})\})?)");
    static const Pattern kFoundryNote(
        R"(<section[^<>]{0,80}>(?:(?!</section>).){0,60}foundry note.*?</section>)");
    std::string whole = words_of(data_of(item_)["description"]["value"]);
    if (whole.size() > kMaxEntryLength) return whole;
    const std::string html = kFoundryNote.replace(whole, "");
    const Match secret = kSecret.at_start(html);
    const std::string filled =
        kCommand.rewrite(secret ? secret[1] : html, [this](const Match& command) { return fill(command); });
    return plain_text(
        kLink.rewrite(filled, [](const Match& link) { return std::string(link[link.has(2) ? 2 : 1]); }));
  }

 private:
  [[nodiscard]] std::string fill(const Match& command) const {
    if (command.has(3) && command[1] != "lookup") return std::string(command[3]);
    try {
      return filled(command[1], command[2]);
    } catch (const input::BadInput&) {
      return std::string(command.has(3) ? command[3] : kUnknown);
    }
  }

  // The activity that a command names, or else the first that can serve it.
  [[nodiscard]] const Activity& activity(std::string_view options, bool (Activity::*test)() const) const {
    static const Pattern kId(R"(activity=(\w+))");
    const Match id = kId.find(options);
    const auto found =
        id ? std::ranges::find(activities_, id[1], &Activity::id) : std::ranges::find_if(activities_, test);
    if (found == activities_.end()) throw input::BadInput("no such activity");
    return *found;
  }

  [[nodiscard]] std::string filled(std::string_view name, std::string_view options) const {
    static const Pattern kFormula(R"(((?:[-+ ]*(?:\d*d\d+|\d+|@[\w.]+))+))");
    static const Pattern kOwnSave(with_words(R"(\b(<ability>)\b.{0,20}?(\d+))"));
    const auto has = [options](std::string_view word) {
      return options.find(word) != std::string_view::npos;
    };
    const Match formula = kFormula.at_start(options);
    if (name == "lookup") return looked_up(options);
    if (name == "item") return item_name(options);
    if (name == "attack") {
      const Activity& attack = activity(options, &Activity::attacks);
      return has("extended") ? attack.attack_text() : fmt::format("{:+}", attack.to_hit());
    }
    if (name == "save") {
      const Match own = has("activity=") ? Match{} : kOwnSave.find(options);
      return (own ? fmt::format("DC {} {}", own[2], own[1])
                  : activity(options, &Activity::forces_save).save_text()) +
             (has("long") ? " saving throw" : "");
    }
    if (name == "damage") {
      const std::string damage =
          formula ? fmt::format("{} {}", amount_text(actor_.rolls(formula[1])), first_type_in(options))
                  : activity(options, &Activity::deals_damage).damage_text(has("twoHanded"));
      return has("extended") ? fmt::format("Hit: {} damage", damage) : damage;
    }
    if (formula)
      return name.starts_with("heal") ? amount_text(actor_.rolls(formula[1])) : std::string(formula[1]);
    throw input::BadInput("an unknown command");
  }

  static std::string_view first_type_in(std::string_view options) {
    static const Pattern kType(with_words(R"(\b<type>\b)"));
    return kType.find(options)[0];
  }

  // ".ID", or the name itself.
  [[nodiscard]] std::string item_name(std::string_view options) const {
    static const Pattern kId(R"(\.?(\w+))");
    const Node* other = actor_.item(kId.at_start(options)[1]);
    return other != nullptr ? words_of(*other) : options.empty() ? words_of(item_) : std::string(options);
  }

  [[nodiscard]] std::string looked_up(std::string_view options) const {
    static const Pattern kPath(R"(@([\w.]+))");
    const Match path = kPath.find(options);
    if (path[1] == "name") return "creature";
    if (options.find("activity=") == std::string_view::npos)
      return std::to_string(actor_.number(Node(path[0])));
    const Activity& source = activity(options, &Activity::forces_save);
    if (path[1] == "save.dc.value") return std::to_string(source.save_dc());
    if (path[1] == "healing.formula") return source.healing_text();
    if (path[1] == "target.affects.labels.statblock")
      return is_set(source.data()["target"]["affects"]["count"]) ? "one creature" : "each creature";
    const Node* value = &source.data();
    for (const std::string_view key : input::split(path[1], '.')) value = &(*value)[key];
    const std::string words = words_of(*value);
    return words == "radius" ? "emanation" : words;
  }

  const Node& item_;
  const Actor& actor_;
  std::vector<Activity> activities_;
};

// The description, with what only the data says put in front of it.
std::string prose_of(const Description& description) {
  static const Pattern kSave(R"(\bDC ?\d)");
  static const Pattern kRules("saving throw|damage");
  std::string text = description.text();
  const Activity* attack = description.first(&Activity::attacks);
  const Activity* save = description.first(&Activity::forces_save);
  // Breaths and legendary actions are often entered as attacks by mistake.
  static const Pattern kNoAttack(R"(\beach creature\b|\bmakes (?:an?|one) \w+ attack)");
  if (attack != nullptr && !is_attack(text) && !kNoAttack.occurs_in(text)) {
    const std::string hit = attack->deals_damage() ? attack->damage_text() + " damage." : "";
    text = fmt::format("{}. Hit: {} {}", attack->attack_text(), hit, kRules.occurs_in(text) ? text : "");
  }
  if (save != nullptr && save != attack && save->deals_damage() && !kSave.occurs_in(text)) {
    text = attack != nullptr ? text + ' ' + save->save_sentence() : save->save_sentence() + ' ' + text;
  }
  return text;
}

}  // namespace

std::string limits_of(const Node& item, const Actor& actor) {
  const Node& data = data_of(item);
  const Node& uses = data["uses"];
  const Node& recovery = uses["recovery"].items().empty() ? uses : uses["recovery"].items().front();
  const std::string period = words_of(recovery["period"]) + words_of(uses["per"]);
  if (is_set(data["recharge"]["value"]))
    return fmt::format("(Recharge {})", words_of(data["recharge"]["value"]));
  if (period == "recharge") return fmt::format("(Recharge {})", words_of(recovery["formula"]));
  if (period.empty() || actor.number(uses["max"]) == 0) return "";
  const bool daily = period == "day" || period == "lr" || period == "dawn" || period == "dusk";
  return fmt::format("({}/{})", actor.number(uses["max"]),
                     daily            ? "Day"
                     : period == "sr" ? "Short Rest"
                                      : period);
}

Entry entry_of(const Node& item, const Actor& actor) {
  static const Node kSections = Node::table({{"action", "actions"},
                                             {"attack", "actions"},
                                             {"bonus", "bonus actions"},
                                             {"reaction", "reactions"},
                                             {"legendary", "legendary actions"},
                                             {"lair", "lair actions"},
                                             {"mythic", "mythic actions"}});
  const Description description(item, actor);
  Entry entry{Section::traits, words_of(item), prose_of(description)};
  std::string limits = limits_of(item, actor);
  if (!description.activities().empty() && !lists(data_of(item)["properties"], "trait")) {
    const Node& activation = description.activities().front().data()["activation"];
    entry.section =
        section_named(words_of(kSections[words_of(activation["type"])])).value_or(Section::traits);
    const std::string cost = words_of(activation["value"]) + words_of(activation["cost"]);
    if (entry.section == Section::legendary_actions && !cost.empty() && cost != "0")
      limits += fmt::format(" (Costs {} Actions)", cost);
  }
  const Node& resistances = actor.data()["resources"]["legres"]["max"];
  if (input::same_name(entry.name, "legendary resistance") && is_set(resistances))
    limits = fmt::format("({}/Day)", words_of(resistances));
  entry.name += ' ' + limits;
  return entry;
}

}  // namespace respite::importing::foundry
