#include "sim/content/show.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "reports/terminal_text.hpp"
#include "sim/content/phrases.hpp"
#include "sim/content/wording.hpp"

namespace respite::content {
namespace {

using Rows = std::vector<std::vector<std::string>>;

void add_row(Rows& rows, std::string label, std::string_view text) {
  if (!text.empty()) rows.push_back({std::move(label), reports::terminal_safe(text)});
}

std::string heading(const Profile& profile) {
  Listing kind;
  kind.add(words(profile.size) + ' ' + words(profile.type));
  if (profile.level > 0) {
    kind.add(fmt::format("level {} {}", profile.level,
                         profile.character_class.empty() ? "character" : profile.character_class));
  } else {
    kind.add(fmt::format("challenge {} ({} XP)", challenge_text(profile.challenge), profile.xp));
  }
  kind.add(words(profile.rank) + " rank");
  return reports::wrapped(reports::terminal_safe(profile.name + ": " + kind.text()));
}

void add_figures(Rows& rows, const Profile& profile) {
  add_row(rows, "Hit points", std::to_string(profile.hp));
  add_row(rows, "Armor class", std::to_string(profile.ac));
  add_row(rows, "Initiative", fmt::format("{:+}", profile.initiative));
  add_row(rows, "Speed", fmt::format("{} ft", profile.speed));
  if (profile.level == 0) add_row(rows, "When beaten", profile.morale ? "may run or yield" : "fights on");
  Listing dice;
  for (std::size_t size = 0; size < HitDice::kSides.size(); ++size) {
    const int count = profile.hit_dice.counts[size];
    dice.add_if(count > 0, fmt::format("{}d{}", count, HitDice::kSides[size]));
  }
  add_row(rows, "Hit dice", dice.text());
  Listing scores;
  Listing saves;
  for (const Ability ability : values_of<Ability>) {
    scores.add(fmt::format("{} {}", abbreviation(ability), profile.scores[ability]));
    saves.add(fmt::format("{} {:+}", abbreviation(ability), profile.saves[ability]));
  }
  saves.add_if(profile.death_save != 0, fmt::format("death {:+}", profile.death_save));
  add_row(rows, "Scores", scores.text());
  add_row(rows, "Saves", saves.text());
}

void add_defences(Rows& rows, const Profile& profile) {
  Listing advantage("; ");
  advantage.add(words(profile.advantage_on));
  advantage.add("against being", words(profile.advantage_against));
  advantage.add("against magic on", words(profile.advantage_on_magic));
  add_row(rows, "Advantage on saves", advantage.text());
  add_row(rows, "Resists", damage_types_text(profile.resistances));
  add_row(rows, "Immune to", damage_types_text(profile.immunities));
  add_row(rows, "Vulnerable to", damage_types_text(profile.vulnerabilities));
  add_row(rows, "Healed by", damage_types_text(profile.absorbs));
  add_row(rows, "Regrowth stopped by", damage_types_text(profile.stops_regeneration));
  add_row(rows, "Always", words(profile.conditions));
  add_row(rows, "Never", words(profile.condition_immunities));
  add_row(rows, "Its rank is never", words(profile.aura_immunities));
}

void add_traits_and_pools(Rows& rows, const Profile& profile) {
  Listing traits;
  for (const Trait trait : values_of<Trait>) {
    if (!profile.has(trait)) continue;
    const int amount = profile.trait_amounts[trait];
    traits.add(amount == 0 ? words(trait) : fmt::format("{} {}", words(trait), amount));
  }
  add_row(rows, "Traits", traits.text());
  add_row(rows, "Companions", bands_text(profile.companions));
  Listing triggers;
  for (const Trigger& trigger : profile.triggers.list)
    if (traits.text().find(trigger.name) == std::string::npos) triggers.add(trigger.name);
  add_row(rows, "Triggers", triggers.text());
  Listing pools;
  for (const Pool& pool : profile.pools) pools.add_if(pool.uses > 0, pool.name + ' ' + uses_text(pool));
  add_row(rows, "Uses", pools.text());
}

int slot_of(const Action& action) {
  const bool slotted = !action.costs.empty() && action.costs.front().pool < kFirstFeaturePool;
  return slotted ? action.costs.front().pool : 0;
}

/// A spell is shown at its lowest slot only, without the later turns of its higher ones.
std::vector<std::string> action_lines(const Profile& profile, std::span<const std::string> ailments) {
  std::vector<std::string> lines;
  PoolMask hidden = 0;
  for (const Action& action : profile.actions) {
    const auto cast_with = [&](auto compare) {
      return slot_of(action) > 0 && std::ranges::any_of(profile.actions, [&](const Action& other) {
               return other.name == action.name && slot_of(other) > 0 &&
                      compare(slot_of(other), slot_of(action));
             });
    };
    const bool follows_hidden =
        std::ranges::any_of(action.costs, [&](Cost cost) { return (hidden >> cost.pool & 1U) != 0; });
    if (follows_hidden || cast_with(std::less{})) {
      if (action.unlocks != 0) hidden |= PoolMask{1} << action.unlocks;
      continue;
    }
    lines.push_back(action_text(action, profile, ailments) +
                    (cast_with(std::greater{}) ? "; also with higher slots" : ""));
  }
  return lines;
}

std::string section(std::string_view title, const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  std::string text = fmt::format("\n{}\n", title);
  for (const std::string& line : lines) text += reports::wrapped(reports::terminal_safe(line), "  - ");
  return text;
}

std::string_view why_not_drawn(const Monster& monster) {
  if (!monster.fully_simulated()) return "no";
  if (!monster.hostile) return "no: not hostile";
  return monster.land ? "yes" : "no: aquatic";
}

}  // namespace

std::string challenge_text(float challenge) {
  if (challenge > 0 && challenge < 1 && std::round(1 / challenge) * challenge == 1)
    return fmt::format("1/{}", std::lround(1 / challenge));
  return fmt::format("{:g}", challenge);
}

std::string show(const Profile& profile, const LeftOut& left_out, std::span<const std::string> ailments) {
  Rows rows;
  add_figures(rows, profile);
  add_defences(rows, profile);
  add_traits_and_pools(rows, profile);
  return heading(profile) + '\n' + reports::aligned(rows, {}, "  ") +
         section("Simulated", action_lines(profile, ailments)) +
         section("Left out, and would change a fight", left_out.major) +
         section("Left out or simplified, with little bearing on a fight", left_out.minor) +
         (left_out.major.empty() && left_out.minor.empty() ? "\nNothing is left out.\n" : "");
}

std::string list_monsters(std::span<const Monster* const> monsters) {
  Rows rows{{"Monster", "Challenge", "Type", "Drawn", "Left out, and would change a fight"}};
  for (const Monster* const monster : monsters) {
    Listing omissions("; ");
    for (const std::string& omission : monster->left_out.major) omissions.add(omission);
    const Profile& profile = *monster->profile;
    rows.push_back({reports::terminal_safe(profile.name), challenge_text(profile.challenge),
                    words(profile.type), std::string(why_not_drawn(*monster)),
                    reports::terminal_safe(omissions.text())});
  }
  return reports::aligned(rows, {reports::Align::left, reports::Align::right}) +
         fmt::format(
             "\n{} of {} monsters have no omission that would change a fight; encounters draw from {}.\n",
             std::ranges::count_if(monsters, &Monster::fully_simulated), monsters.size(),
             std::ranges::count_if(monsters, &Monster::drawable));
}

}  // namespace respite::content
