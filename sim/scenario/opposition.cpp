// The foes of a fight, named or drawn.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <ranges>

#include "sim/input/text.hpp"
#include "sim/input/weights.hpp"
#include "sim/scenario/cast.hpp"

namespace respite::scenario {
namespace {

using input::BadInput;
using input::Node;
using input::Place;
using input::Problems;

constexpr std::size_t kMaxOptions = 200;
constexpr std::size_t kMaxEncounterTables = 250;

std::vector<input::Named<double>> weighted_options(const Node& fight) {
  std::vector<input::Named<double>> options;
  if (fight.is_table()) {
    for (const input::Member& member : fight.members())
      options.push_back({member.key, input::kWeight.parse(member.value), member.value.place()});
    input::check_percentages(fight.members());
  } else {
    for (const Node& item : input::as_list(fight)) options.push_back({item.text(), 1, item.place()});
  }
  if (options.empty()) throw BadInput("names no foes");
  if (options.size() > kMaxOptions) throw BadInput(fmt::format("has more than {} choices", kMaxOptions));
  return options;
}

/// Tells apart tables that are drawn differently.
std::string key_of(const Profiles& monsters, const Budget& budget, const Mix& mix,
                   std::initializer_list<Restraint> restraints) {
  std::string key = fmt::format("{} {} {} {} {}", budget.least(), budget.limit(), budget.multiplier(2),
                                mix.leader, mix.most_foes);
  for (const double weight : mix.weights.values) key += fmt::format(" {}", weight);
  for (const Restraint& each : restraints)
    key += fmt::format(" {} {} {}", each.top_challenge, each.most_sturdy, each.fragile_hp);
  for (const auto& monster : monsters) {
    const auto address = std::bit_cast<std::array<char, sizeof(void*)>>(monster.get());
    key.append(address.data(), address.size());
  }
  return key;
}

/// `free` lifts whichever advice the file has not spoken of.
Restraint restraint_for(const Encounters& encounters, const std::vector<int>& levels, bool free) {
  const int size = static_cast<int>(levels.size());
  const int level = std::reduce(levels.begin(), levels.end()) / size;
  // A fragile foe falls to one character's damage in a round, by the baseline in docs/validation.md.
  Restraint restraint{.fragile_hp = 7 + 2 * level};
  if (!encounters.bosses.value_or(free)) restraint.top_challenge = static_cast<float>(level);
  if (!encounters.mobs.value_or(free)) restraint.most_sturdy = 2 * size;
  return restraint;
}

std::shared_ptr<const Profile> in_the_back_rank(const Profile& monster, Library& library,
                                                Problems& problems) {
  return library.wards.get(fmt::to_string(fmt::ptr(&monster)), problems, [&](Problems& /*found*/) {
    Profile ward = monster;
    ward.rank = Rank::back;
    return prepare(std::move(ward));
  });
}

}  // namespace

std::vector<std::string> difficulty_names() {
  return {names_of<Difficulty>.begin(), names_of<Difficulty>.end()};
}

Opposition Cast::opposition(const Node& fight, const Encounters& encounters) {
  Opposition opposition{.surprise = encounters.surprise};
  double total = 0;
  for (const auto& [text, weight, place] : weighted_options(fight)) {
    // An option of no weight is still checked.
    Opposition::Alternative made = option(text, place, encounters);
    made.at_most = total += weight;
    if (weight > 0) opposition.options.push_back(std::move(made));
  }
  if (opposition.options.empty()) throw BadInput("the weights are all zero");
  for (Opposition::Alternative& each : opposition.options) each.at_most /= total;
  return opposition;
}

Opposition::Alternative Cast::option(const std::string& text, const Place& place,
                                     const Encounters& encounters) {
  Opposition::Alternative option{.text = text};
  problems_.attempt(place, [&] {
    const auto is_named = [&](Difficulty each) { return input::same_name(text, name_of(each)); };
    const auto difficulty = std::ranges::find_if(values_of<Difficulty>, is_named);
    if (difficulty == values_of<Difficulty>.end()) {
      option.troop = troop(text, place);
    } else {
      option.table = table(*difficulty, encounters, place);
    }
    option.approach = encounters.approach.value_or(option.table != nullptr ? kUsualApproach : kWithinReach);
  });
  return option;
}

std::string Cast::own_name(std::string_view typed) const {
  for (const std::string& singular : input::singulars(typed)) {
    if (own_.contains(singular)) return singular;
  }
  const auto hider = hidden_.find(bestiary_->find(typed));
  return hider != hidden_.end() ? hider->second : "";
}

const content::Monster* Cast::find_builtin(std::string_view name) const {
  const auto find_in = [&](Edition edition, std::string_view bare) {
    return content::Bestiary::with(handbook_->glossary.ailments, edition).find(bare);
  };
  for (const Edition edition : values_of<Edition>) {
    const std::string mark = fmt::format("({})", year_of(edition));
    if (name.ends_with(mark)) return find_in(edition, input::trim(name.substr(0, name.size() - mark.size())));
  }
  const content::Monster* const monster = bestiary_->find(name);
  return monster != nullptr ? monster : find_in(Edition::of_2014, name);
}

const Profile* Cast::kind_named(const std::string& name) const {
  for (const std::string_view article : {"", "the-", "a-", "an-", "any-", "all-", "all-the-"}) {
    if (!name.starts_with(article)) continue;
    const std::string bare = name.substr(article.size());
    const std::string own = own_name(bare);
    if (const content::Monster* const monster = own.empty() ? find_builtin(bare) : own_.at(own).get())
      return monster->profile.get();
  }
  return nullptr;
}

const content::Monster* Cast::find(const std::string& name, const Place& place) {
  const std::string own = own_name(name);
  notes_.parts.named.insert(own.empty() ? input::canonical(name) : own);
  if (!own.empty()) return own_.at(own).get();
  if (const content::Monster* const monster = find_builtin(name)) return monster;
  std::vector<std::string> known;
  std::ranges::copy(own_ | std::views::keys, std::back_inserter(known));
  std::ranges::copy(difficulty_names(), std::back_inserter(known));
  std::ranges::copy(content::Bestiary::names(definitions_.edition), std::back_inserter(known));
  problems_.add(input::unknown("monster", name, known, place));
  return nullptr;
}

std::shared_ptr<const Troop> Cast::troop(const std::string& text, const Place& place, const Wards& wards) {
  auto troop = std::make_shared<Troop>();
  Profiles played;
  std::string key;
  int foes = 0;
  const auto is_known = [&](std::string_view name) {
    return find_builtin(name) != nullptr || !own_name(name).empty();
  };
  for (const auto& [count, name] : input::parse_counted_names(text, is_known)) {
    foes += count;
    if (foes > kMaxFoes) throw BadInput(fmt::format("a fight may have at most {} foes", kMaxFoes));
    const content::Monster* const monster = find(name, place);
    if (monster == nullptr && name.find_first_of("0123456789") != std::string::npos)
      problems_.add(place, R"(a count goes before the name, as in "3 wolves")");
    if (monster == nullptr) continue;
    note(*monster->profile, monster->left_out, place);
    troop->profiles.push_back(monster->profile);
    troop->groups.push_back({nullptr, count});
    const bool is_ward = std::ranges::count(wards, monster->profile.get()) > 0;
    played.push_back(is_ward ? in_the_back_rank(*monster->profile, library_, problems_) : monster->profile);
    key += fmt::format("{} {} ", count, fmt::ptr(played.back().get()));
  }
  if (foes == 0) throw BadInput("a fight needs foes or a difficulty");
  return library_.troops.get(key, problems_, [&](Problems& /*found*/) {
    troop->fresh.reserve(played.size());
    for (std::size_t i = 0; i < played.size(); ++i) {
      troop->groups[i].monster = &troop->fresh.emplace_back(*played[i]);
      if (played[i] != troop->profiles[i]) troop->profiles.push_back(played[i]);
    }
    return troop;
  });
}

std::shared_ptr<const EncounterTable> Cast::table(Difficulty difficulty, const Encounters& encounters,
                                                  const Place& place) {
  if (rosters_.empty()) return nullptr;
  if (tables_.size() > kMaxEncounterTables) return nullptr;
  std::vector<int> levels;
  for (const Adventurer& member : rosters_.back()) levels.push_back(member.profile->level);
  const Budget budget =
      !encounters.budget && definitions_.edition == Edition::of_2024
          ? Budget::converted(difficulty, levels, encounters.scale)
          : Budget(difficulty, encounters.budget.value_or(Edition::of_2014), levels, encounters.scale);

  const std::size_t problems_before = problems_.count();
  Profiles monsters = candidates(encounters, budget);
  if (problems_.count() > problems_before) return nullptr;
  const auto table_under = [&](bool free, bool free_at_need) {
    const Restraint usual = restraint_for(encounters, levels, free);
    const Restraint at_need = restraint_for(encounters, levels, free_at_need);
    return library_.tables.get(
        key_of(monsters, budget, encounters.mix, {usual, at_need}), problems_, [&](Problems& /*found*/) {
          return std::make_shared<EncounterTable>(monsters, budget, encounters.mix, usual, at_need);
        });
  };
  // A file gets the list, the crowds and the budget that it asks for, whatever the advice.
  const bool free = difficulty == Difficulty::deadly || !encounters.from.empty();
  auto table = table_under(free, free || encounters.foes_given);
  if (table->empty()) table = table_under(true, true);
  if (tables_.insert(table.get()); tables_.size() > kMaxEncounterTables) {
    throw BadInput(place,
                   fmt::format("fights are drawn in more than {} different ways (by difficulty, level and "
                               "`encounters`), which is the limit",
                               kMaxEncounterTables));
  }
  if (table->empty()) {
    throw BadInput(
        place, fmt::format("no group of the monsters allowed by `encounters` makes a {} fight for this "
                           "party ({:.0f} to {:.0f} XP)",
                           name_of(difficulty), std::ceil(budget.least()), std::ceil(budget.limit()) - 1));
  }
  if (!notes_.drawn) notes_.drawn = encounters;
  return table;
}

const Profiles& Cast::fair_foes(const Budget& budget, const Mix& mix) {
  const auto whole = [](double xp) { return static_cast<int>(std::min(xp, 1e9)); };
  // The weakest are followers: together a quarter of their leader, and so a fifth of the whole.
  const int least_xp =
      whole(budget.least() / budget.multiplier(mix.most_foes) / mix.most_foes / (mix.leader > 0 ? 5 : 1));
  const int most_xp = whole(budget.limit() / budget.multiplier(1));
  const auto [entry, is_new] = fair_foes_.try_emplace({rosters_.size(), least_xp, most_xp});
  if (!is_new) return entry->second;

  std::vector<const Profile*> party;
  for (const Adventurer& member : rosters_.back()) party.push_back(member.profile.get());
  Profiles& foes = entry->second;
  for (const content::Monster* const monster : bestiary_->drawable(least_xp, most_xp, library_.readers)) {
    if (!hidden_.contains(monster)) foes.push_back(monster->profile);
  }
  for (const auto& [name, own] : own_) {
    const content::Monster* const hidden = own != nullptr ? bestiary_->namesake(name) : nullptr;
    if (hidden != nullptr && hidden->drawable() && own->hostile && own->land) foes.push_back(own->profile);
  }
  std::erase_if(foes, [&](const auto& profile) {
    return profile->xp < least_xp || profile->xp > most_xp || !content::can_damage(party, *profile);
  });
  return foes;
}

Profiles Cast::candidates(const Encounters& encounters, const Budget& budget) {
  Profiles monsters;
  // Monsters that the user lists are taken as they are, with a warning of what they lack.
  for (const auto& [name, place] : encounters.from) {
    const content::Monster* const monster = find(name, place);
    if (monster == nullptr) continue;
    if (monster->profile->xp == 0)
      problems_.add(place, fmt::format("{} needs a challenge rating to be drawn", input::in_quotes(name)));
    note(*monster->profile, monster->left_out, place);
    monsters.push_back(monster->profile);
  }
  if (encounters.from.empty()) monsters = fair_foes(budget, encounters.mix);
  for (const auto& [name, place] : encounters.except) {
    if (const content::Monster* const monster = find(name, place))
      std::erase_if(monsters, [&](const auto& profile) { return profile->name == monster->profile->name; });
  }
  if (!encounters.types.empty())
    std::erase_if(monsters, [&](const auto& profile) { return !encounters.types.has(profile->type); });
  return monsters;
}

}  // namespace respite::scenario
