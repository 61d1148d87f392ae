// Magic items as loot. An item is part of how a character is built, so there is a roster for every set of
// finds.
#include <fmt/core.h>

#include <algorithm>

#include "sim/input/text.hpp"
#include "sim/scenario/cast.hpp"

namespace respite::scenario {
namespace {

using input::BadInput;
using input::Node;

constexpr std::size_t kMaxTreasures = 6;
constexpr std::size_t kMaxItemsInOne = 10;
constexpr std::size_t kMaxBuilds = 4000;

std::vector<Node> names_in(const Node& items) {
  std::vector<Node> names = input::Choices::parts(items);
  for (const Node& name : names)
    if (!name.is_text()) name.refuse("the name of an item");
  if (names.size() > kMaxItemsInOne) throw BadInput(fmt::format("names more than {} items", kMaxItemsInOne));
  return names;
}

void add_item(Node& entry, const Node& item) {
  const Node& own = entry["items"];
  Node items = Node::list(own.is_nothing() ? std::vector<Node>{} : input::Choices::parts(own));
  items.push_back(item);
  items.set_place(item.place());
  entry.set("items", std::move(items));
}

}  // namespace

Node Cast::entry_with(std::size_t member, std::size_t found) const {
  Node entry = entries_[member];
  for (std::size_t each = 0; each < treasures_.size(); ++each) {
    for (const auto& [taker, item] : treasures_[each])
      if ((found >> each & 1U) != 0 && taker == member) add_item(entry, item);
  }
  return entry;
}

std::size_t Cast::first_to_use(const Node& item) {
  for (std::size_t member = 0; member < entries_.size(); ++member) {
    Node entry = entry_with(member, ~std::size_t{0});
    add_item(entry, item);
    if (input::Problems unfit; character_of(entry, member, levels_.back(), unfit) != nullptr) return member;
  }
  // Building the rosters will say why not.
  return 0;
}

Treasure Cast::add_treasure(const Node& items) {
  if (rosters_.empty()) return {};
  if (treasures_.size() == kMaxTreasures)
    throw BadInput(fmt::format("at most {} steps may give magic items", kMaxTreasures));
  Treasure treasure{.bit = std::size_t{1} << treasures_.size()};
  treasures_.emplace_back();
  const auto give = [&](std::size_t member, const Node& item) {
    treasures_.back().emplace_back(member, item);
    treasure.gifts.push_back({member, item.text()});
  };
  if (!items.is_table()) {
    for (const Node& item : names_in(items)) give(first_to_use(item), item);
    return treasure;
  }
  std::vector<std::string> members;
  for (const Adventurer& member : rosters_.front()) members.push_back(member.name());
  for (const auto& [name, theirs] : items.members()) {
    const std::optional<std::size_t> member = input::find_name(name, members);
    if (!member) throw BadInput(input::unknown("member", name, members));
    for (const Node& item : names_in(theirs)) give(*member, item);
  }
  return treasure;
}

std::vector<Roster> Cast::rosters_with_treasure() {
  std::vector<Roster> all = rosters_;
  if (const std::size_t builds = (rosters_.size() * entries_.size()) << treasures_.size();
      !treasures_.empty() && builds > kMaxBuilds) {
    problems_.add(
        {}, fmt::format("members times levels, doubled for each step that gives magic items, come to {}, "
                        "and the limit is {}",
                        builds, kMaxBuilds));
  }
  for (std::size_t found = 1; found < std::size_t{1} << treasures_.size() && !problems_.any(); ++found) {
    for (std::size_t rise = 0; rise < rosters_.size(); ++rise) {
      Roster& roster = all.emplace_back(rosters_[rise]);
      for (std::size_t member = 0; member < roster.size(); ++member) {
        const Node entry = entry_with(member, found);
        if (entry["items"] == entries_[member]["items"]) continue;
        const auto character = character_of(entry, member, levels_[rise], problems_);
        if (character == nullptr) continue;
        note(*character->profile, character->left_out, entry["items"].place());
        roster[member] = adventurer_of(character->profile, roster[member].number);
      }
    }
  }
  return all;
}

}  // namespace respite::scenario
