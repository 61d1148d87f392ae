#include "sim/import/choices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "sim/content/characters/grants.hpp"
#include "sim/content/editions.hpp"
#include "sim/import/pattern.hpp"
#include "sim/import/words.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {
namespace {

using content::GrantKind;
using input::in_quotes;
using input::Node;

/// Gives a member one thing at a time, if it can still be built with it.
class Outfitter {
 public:
  Outfitter(Node& member, Omissions& omissions) : member_(member), omissions_(omissions) {
    handbook_.glossary = {.ailments = input::builtin_names("ailments"),
                          .edition = content::edition_of(member, Edition::of_2014)};
  }

  [[nodiscard]] bool is_of_2024() const { return handbook_.glossary.edition == Edition::of_2024; }

  // "Variant Human" is a human, "Elf, High" a high elf, and "Dwarf" the one dwarf that is built in.
  void give_race(const std::string& listed) {
    static const Pattern kLineage(R"(([^,(]+?)(?:, | \()([^,()]+)\)?$)");
    const Match lineage = kLineage.at_start(listed);
    const std::string typed = lineage ? fmt::format("{} {}", lineage[2], lineage[1]) : listed;
    if (typed.empty() || (is_of_2024() && give(GrantKind::race, "race", typed))) return;
    const std::string wanted = '-' + input::canonical(typed) + '-';
    std::string nearest;
    for (const std::string& race :
         input::builtin_names(content::folder_of("races", handbook_.glossary.edition))) {
      const bool is_half = race.starts_with("half-");
      const std::string people = is_half ? race : race.substr(race.rfind('-') + 1);
      if (wanted.find('-' + people + '-') != std::string::npos && (nearest.empty() || is_half))
        nearest = race;
    }
    set_text(member_, "race", nearest);
    if (input::same_name(typed, nearest)) return;
    omissions_.minor.push_back(
        fmt::format("the race {} (played as {})", in_quotes(typed), nearest.empty() ? "human" : nearest));
  }

  void give_background(const std::string& name) {
    if (name.empty() || !is_of_2024() || give(GrantKind::background, "background", name)) return;
    // With its scores known, a stand-in would only bring a feat that it has not got.
    if (member_.has("scores")) member_.set("background", "none");
    omissions_.minor.push_back(fmt::format("the background {} (played with {})", in_quotes(name),
                                           member_.has("scores") ? "none" : "the class's usual one"));
  }

  void give_subclasses(std::string_view names) {
    bool lacking = false;
    for (const std::string_view name : items_in(names)) {
      if (yes_or_no(name) == false || give(GrantKind::subclass, "subclass", name)) continue;
      omissions_.major.push_back(fmt::format("the subclass {} (played with none)", in_quotes(name)));
      lacking = true;
    }
    if (lacking) member_.set("subclass", with(member_["subclass"], "none"));
  }

  void give_feat_or_item(std::string_view what, std::string_view name) {
    refusal_.clear();
    if (yes_or_no(name) == false || give(GrantKind::feat, "feats", name) ||
        give(GrantKind::item, "items", name))
      return;
    omissions_.major.push_back(refusal_.empty() ? fmt::format("the {} {}", what, in_quotes(name)) : refusal_);
  }

 private:
  static Node with(Node list, std::string_view name) {
    list.push_back(name);
    return list;
  }

  bool give(GrantKind what, std::string_view key, std::string_view name) {
    constexpr int kMostTries = 100;
    input::Problems problems;
    std::optional<Node> document;
    if (++tries_ <= kMostTries)
      problems.attempt({}, [&] { document = content::find_grant(what, name, handbook_); });
    Node changed = member_;
    const bool single = what == GrantKind::race || what == GrantKind::background;
    changed.set(key, single ? Node(name) : with(changed[key], name));
    if (document) content::build_character(changed, handbook_, problems);
    if (problems.any()) refusal_ = problems.errors().front().cause;
    if (!document || problems.any()) return false;
    // The item says more of the weapon than a sheet that gave it no bonus.
    if (const Node& bonus = (*document)["gear"]["weapon_bonus"]; !bonus.is_nothing())
      changed.set("weapon_bonus", input::Integer{}.parse(bonus));
    member_ = std::move(changed);
    return true;
  }

  Node& member_;
  Omissions& omissions_;
  content::Handbook handbook_;
  std::string refusal_;
  int tries_ = 0;
};

}  // namespace

void read_edition(const StatBlock& block, Node& member) {
  static const Pattern kNewer(R"(2024|5\.5|5\.2)");
  static const Pattern kOlder(R"(2014|5\.1|^5e?$)");
  const std::string& edition = block[Field::edition];
  if (edition.empty()) return;
  if (!kNewer.occurs_in(edition) && !kOlder.occurs_in(edition))
    throw input::BadInput(fmt::format("its edition is {}, and not 2014 or 2024", in_quotes(edition)));
  member.set("edition", kNewer.occurs_in(edition) ? 2024 : 2014);
}

void read_choices(const StatBlock& block, Node& member, Omissions& omissions) {
  const Node armaments = member["items"];
  member.erase("items");
  Outfitter outfitter(member, omissions);
  if (member.has("class")) {
    outfitter.give_race(block[Field::race]);
    outfitter.give_background(block[Field::background]);
    outfitter.give_subclasses(block[Field::subclass]);
  }
  if (member.has("class") && outfitter.is_of_2024()) {
    for (const std::string_view style : items_in(block[Field::fighting_style]))
      outfitter.give_feat_or_item("fighting style", style);
  }
  for (const std::string_view feat : items_in(block[Field::feats])) outfitter.give_feat_or_item("feat", feat);
  for (const Node& item : armaments.items()) outfitter.give_feat_or_item("powers of", item.text());
  for (const std::string_view item : items_in(block[Field::items])) outfitter.give_feat_or_item("item", item);
}

}  // namespace respite::importing
