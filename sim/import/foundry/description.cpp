#include "sim/import/foundry/description.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/import/formats/formats.hpp"
#include "sim/import/markup.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"

namespace respite::importing::foundry {
namespace {

using input::Node;

// Stands where a figure could not be worked out, so that the prose around it is not understood either.
constexpr std::string_view kUnknown = "(?)";

// "6 (1d8+2)", or a bare number.
std::string amount_text(const Rolls& rolls) {
  std::vector<std::string> dice;
  for (const Roll roll : rolls) dice.push_back(to_string(roll));
  return rolls.front().count == 0
             ? dice.front()
             : fmt::format("{} ({})", std::max(0, static_cast<int>(mean_of(rolls))), joined(dice, "+"));
}

// Without the last "damage", which the author writes.
std::string damage_text(const std::vector<Damage>& parts) {
  std::vector<std::string> texts;
  texts.reserve(parts.size());
  for (const auto& [roll, type] : parts)
    texts.push_back(
        fmt::format("{} {}", amount_text({roll}), type == DamageType::untyped ? "" : name_of(type)));
  return texts.empty() ? std::string(kUnknown) : joined(texts, " damage plus ");
}

std::string attack_text(const Move& attack) {
  const std::string_view reach = attack.thrown ? "Melee or Ranged" : name_of(attack.strike.reach);
  return fmt::format("{} {} Attack: {:+} to hit{}", reach, attack.strike.weapon ? "Weapon" : "Spell",
                     attack.strike.to_hit, attack.range ? fmt::format(", range {} ft", *attack.range) : "");
}

std::string save_text(const Save& save) { return fmt::format("DC {} {}", save.dc, name_of(save.ability)); }

class Commands {
 public:
  Commands(const Node& item, const std::vector<Activity>& activities, const Actor& actor)
      : item_(item), actor_(actor), activities_(activities) {}

  [[nodiscard]] std::string fill(const Match& command) const {
    if (command.has(3) && command[1] != "lookup") return std::string(command[3]);
    try {
      return filled(command[1], command[2]);
    } catch (const input::BadInput&) {
      return std::string(command.has(3) ? command[3] : kUnknown);
    }
  }

 private:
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
    static const Pattern kOwnSave(R"(\b(<ability>)\b.{0,20}?(\d+))");
    const auto has = [options](std::string_view word) {
      return options.find(word) != std::string_view::npos;
    };
    const Match formula = kFormula.at_start(options);
    if (name == "lookup") return looked_up(options);
    if (name == "item") return item_name(options);
    if (name == "attack") {
      const Activity& attack = activity(options, &Activity::attacks);
      return has("extended") ? attack_text(attack.as_attack()) : fmt::format("{:+}", attack.to_hit());
    }
    if (name == "save") {
      const Match own = has("activity=") ? Match{} : kOwnSave.find(options);
      return (own ? fmt::format("DC {} {}", own[2], own[1])
                  : save_text(activity(options, &Activity::forces_save).save())) +
             (has("long") ? " saving throw" : "");
    }
    if (name == "check" && !has("dc="))
      return fmt::format("DC {}", activity(options, &Activity::is_check).dc());
    if (name == "damage") {
      const std::string damage =
          formula ? fmt::format("{} {}", amount_text(actor_.rolls(formula[1])), first_type_in(options))
                  : damage_text(activity(options, &Activity::deals_damage).damage(has("twoHanded")));
      return has("extended") ? fmt::format("Hit: {} damage", damage) : damage;
    }
    if (formula)
      return name.starts_with("heal") ? amount_text(actor_.rolls(formula[1])) : std::string(formula[1]);
    throw input::BadInput("an unknown command");
  }

  static std::string_view first_type_in(std::string_view options) {
    static const Pattern kType(R"(\b<type>\b)");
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
    if (path[1] == "name") return "monster";
    // What legendary actions are, in words.
    if (path[1] == "resources.legact.label") return "";
    if (options.find("activity=") == std::string_view::npos)
      return std::to_string(actor_.number(Node(path[0])));
    const Activity& source = activity(options, &Activity::forces_save);
    if (path[1] == "save.dc.value") return std::to_string(source.dc());
    if (path[1] == "healing.formula") return amount_text(source.healing());
    if (path[1] == "target.affects.labels.statblock")
      return is_set(source.data()["target"]["affects"]["count"]) ? "one creature" : "each creature";
    const std::string words = words_of(at_path(source.data(), path[1]));
    return words == "radius" ? "emanation" : words;
  }

  const Node& item_;
  const Actor& actor_;
  const std::vector<Activity>& activities_;
};

}  // namespace

Description description_of(const Node& item, const std::vector<Activity>& activities, const Actor& actor) {
  // The part for the game master has the figures, and the rest says the same for players without them.
  static const Pattern kSecret(R"(<section[^<>]{0,80}secret[^<>]{0,80}>(.*?)</section>\D*$)");
  static const Pattern kFoundryNote(
      R"(<section[^<>]{0,80}>(?:(?!</section>).){0,60}foundry note.*?</section>)");
  static const Pattern kOpening(
      R"((?:\s|<[^<>]{1,200}>)*+\[\[/attack extended\]\]\.?\s*\[\[/damage (?:average )?extended(?: average)?\]\])");
  static const Pattern kCommand(
      R"(\[\[/?(\w{1,20}) ?((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,300})\]\](?:\{([^{}]{0,100})\})?)");
  static const Pattern kLink(
      R"((?:@\w{1,20}|&(?:amp;)?reference)\[([^\[\]]{1,200}?)(?: \w+=\w+)*\](?:\{([^{}]{0,100})\})?)");
  std::string whole = words_of(data_of(item)["description"]["value"]);
  if (whole.size() > kMaxEntryLength) return {whole};
  whole = kFoundryNote.replace(whole, "");
  const Match secret = kSecret.at_start(whole);
  std::string_view html = secret ? secret[1] : whole;
  const bool follows_attack = std::ranges::any_of(activities, &Activity::attacks) && kOpening.take(html);
  const Commands commands(item, activities, actor);
  const std::string filled =
      kCommand.rewrite(html, [&commands](const Match& command) { return commands.fill(command); });
  const auto shown = [](const Match& link) { return std::string(link[link.has(2) ? 2 : 1]); };
  return {plain_text(kLink.rewrite(filled, shown)), follows_attack};
}

}  // namespace respite::importing::foundry
