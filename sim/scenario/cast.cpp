// The party, and the things that the user defines. opposition.cpp has the fights.
#include "sim/scenario/cast.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/content/spell_reader.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/ailments.hpp"
#include "sim/scenario/loot_reader.hpp"

namespace respite::scenario {
namespace {

using input::Node;
using input::Problems;

std::string key_of(const std::vector<Node>& nodes) { return input::to_inline_toml(Node::list(nodes)); }

void number_namesakes(Roster& roster) {
  for (auto member = roster.begin(); member != roster.end(); ++member) {
    const auto namesake = [&](const Adventurer& other) {
      return other.profile->name == member->profile->name;
    };
    if (std::ranges::count_if(roster, namesake) > 1)
      member->number = static_cast<int>(std::count_if(roster.begin(), member, namesake)) + 1;
  }
}

}  // namespace

Cast::Cast(Definitions definitions, const Node& stages, Library& library, Problems& problems)
    : definitions_(std::move(definitions)),
      library_(library),
      problems_(problems),
      landmarks_(stages, [this](const std::string& name) { return kind_named(name); }) {
  ailments_ = library_.ailments.get(key_of(definitions_.ailments), problems_, [&](Problems& found) {
    return std::make_shared<std::vector<Ailment>>(rules::read_ailments(definitions_.ailments, found));
  });
  // Whatever else is read would only echo these problems.
  if (ailments_ == nullptr) problems_.throw_if_any();

  findables_ = findables_in(stages, {.spells = definitions_.spells, .edition = definitions_.edition});
  std::vector<std::string> supplies;
  for (const Findable& each : findables_)
    if (!each.counter) supplies.push_back(each.name);

  std::string key =
      fmt::format("{} {} {} {} {}", year_of(definitions_.edition), fmt::ptr(ailments_.get()),
                  fmt::join(supplies, ","), key_of(definitions_.spells), key_of(definitions_.classes));
  for (const std::vector<Node>& grants : definitions_.grants.values) key += key_of(grants);
  handbook_ = library_.handbooks.get(key, problems_, [&](Problems& found) {
    auto handbook = std::make_shared<content::Handbook>();
    *handbook = {{rules::ailment_names(*ailments_), definitions_.spells, definitions_.edition},
                 definitions_.classes,
                 definitions_.edition};
    handbook->findable = supplies;
    handbook->grants = definitions_.grants;
    content::check_classes(*handbook, found);
    return handbook;
  });
  if (handbook_ == nullptr) problems_.throw_if_any();

  bestiary_ = &content::Bestiary::with(handbook_->glossary.ailments, definitions_.edition);
  content::check_spells(handbook_->glossary, problems_);
  read_monsters();
  if (std::optional<Roster> founders = roster_at({})) rosters_.push_back(std::move(*founders));
}

void Cast::read_monsters() {
  for (Node entry : definitions_.monsters) {
    const content::Monster* const hidden = bestiary_->namesake(to_string(entry["name"]));
    // One that hides a bestiary monster is drawn in its place, unless it has a rating of its own.
    if (hidden != nullptr && !entry.has("challenge") && !entry.has("xp"))
      entry.set("challenge", static_cast<double>(hidden->profile->challenge));
    const std::string key = fmt::format("{} {}", fmt::ptr(handbook_.get()), input::to_inline_toml(entry));
    auto monster = library_.monsters.get(key, problems_, [&](Problems& found) {
      auto made = std::make_shared<content::Monster>();
      input::read(entry, *made, found, {}, content::MonsterForm{handbook_->glossary});
      return made;
    });
    if (!entry["name"].is_text()) continue;
    const std::string& name = entry["name"].text();
    if (!own_.try_emplace(input::canonical(name), std::move(monster)).second)
      problems_.add(entry.place(), fmt::format("two monsters are named {}", input::in_quotes(name)));
    if (hidden != nullptr) hidden_.try_emplace(hidden, input::canonical(name));
  }
}

std::shared_ptr<const content::Character> Cast::character_of(const Node& entry, std::size_t member,
                                                             std::optional<int> level, Problems& problems) {
  const bool rises = level && *level > rosters_.front()[member].profile->level;
  const std::optional<int> risen = rises ? level : std::nullopt;
  const std::string key =
      fmt::format("{} {} {}", fmt::ptr(handbook_.get()), risen.value_or(0), input::to_inline_toml(entry));
  return library_.characters.get(key, problems, [&](Problems& found) {
    return std::make_shared<content::Character>(content::build_character(entry, *handbook_, found, risen));
  });
}

Adventurer Cast::adventurer_of(const std::shared_ptr<const Profile>& profile, int number) {
  Adventurer member{profile, number};
  for (std::size_t pool = 0; pool < profile->pools.size(); ++pool) {
    std::size_t mark = pool;
    if (pool >= kFirstFeaturePool) {
      const std::string& name = profile->pools[pool].name;
      const auto known = static_cast<std::size_t>(std::ranges::find(pool_names_, name) - pool_names_.begin());
      if (known == pool_names_.size()) pool_names_.push_back(name);
      mark = kFirstFeaturePool + known;
    }
    member.pool_marks[pool] = static_cast<std::uint16_t>(mark);
  }
  return member;
}

std::optional<Roster> Cast::roster_at(std::optional<int> level) {
  const std::size_t problems_before = problems_.count();
  Roster roster;
  for (Node entry : definitions_.party) {
    int count = 1;
    if (const Node* const written = entry.find("count")) {
      problems_.attempt(written->place(),
                        [&] { count = static_cast<int>(input::Integer{1, kMaxPartySize}.parse(*written)); });
      entry.erase("count");
    }
    if (std::ssize(roster) + count > kMaxPartySize) {
      problems_.add(entry.place(), fmt::format("a party may have at most {} members", kMaxPartySize));
      break;
    }
    const auto character = character_of(entry, roster.size(), level, problems_);
    roster.insert(roster.end(), static_cast<std::size_t>(count),
                  character ? adventurer_of(character->profile) : Adventurer{});
    if (!level) entries_.resize(roster.size(), entry);
    if (character == nullptr) continue;
    note(*character->profile, character->left_out, entry.place());
    if (!level) notes_.revivals += count * character->revivals;
  }
  if (problems_.count() > problems_before || roster.empty()) return std::nullopt;
  number_namesakes(roster);
  levels_.push_back(level);
  return roster;
}

void Cast::rise_to(int level) {
  const auto below = [&](const Adventurer& member) { return member.profile->level < level; };
  if (rosters_.empty() || std::ranges::none_of(rosters_.back(), below)) return;
  if (std::optional<Roster> roster = roster_at(level)) rosters_.push_back(std::move(*roster));
}

void Cast::note(const Profile& profile, const content::LeftOut& left_out, const input::Place& place) {
  const std::string& name = profile.name;
  if (profile.edition != definitions_.edition) notes_.guests.insert(name);
  std::vector<std::string> fresh;
  const auto add = [&](const std::string& part) {
    std::string line = fmt::format("{}: {}", name, part);
    if (std::ranges::find(notes_.not_simulated, line) != notes_.not_simulated.end()) return false;
    notes_.not_simulated.push_back(std::move(line));
    return true;
  };
  std::ranges::copy_if(left_out.major, std::back_inserter(fresh), add);
  std::ranges::for_each(left_out.minor, add);
  if (!fresh.empty())
    problems_.warn(place, fmt::format("not simulated for {}: {}", name, fmt::join(fresh, "; ")));
}

}  // namespace respite::scenario
