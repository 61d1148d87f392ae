#include "sim/scenario/loot_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "sim/content/editions.hpp"
#include "sim/content/spell_reader.hpp"
#include "sim/input/text.hpp"
#include "sim/scenario/choices.hpp"

namespace respite::scenario {
namespace {

using input::BadInput;
using input::Fields;
using input::Node;

constexpr int kUsesOfAKit = 10;
constexpr int kMostOfASupply = 25;
constexpr std::size_t kMaxFindables = 32;

class LootReader {
 public:
  LootReader(Loot& loot, const content::Glossary& glossary, std::vector<Findable>& findables)
      : loot_(loot), glossary_(glossary), findables_(findables) {}

  void describe(Fields& fields) {
    offer(fields, "potions", "Potions of healing: a number, or numbers by kind.", [&](const Node& node) {
      const Node by_kind = node.is_table() ? node : Node::table({{"healing", node}});
      for (const auto& [kind, count] : by_kind.members()) add(fields, {potion_named(kind)}, count);
    });
    offer(fields, "healers_kits", "Kits of ten uses.", [&](const Node& count) {
      add(fields, {supplies()["kit"]["name"].text(), false, kUsesOfAKit}, count);
    });
    offer(fields, "components", "Castings' worth of components, by spell.", [&](const Node& node) {
      if (!node.is_table()) node.refuse("castings by spell, such as { revivify = 1 }");
      for (const auto& [spell, count] : node.members()) add(fields, {components_of(spell)}, count);
    });
    offer(fields, "counters", "Additions to the rule set's counters, by name.", [&](const Node& node) {
      if (!node.is_table()) node.refuse("amounts by counter, such as { supplies = 2 }");
      for (const auto& [name, count] : node.members()) add(fields, {input::canonical(name), true}, count);
    });
  }

 private:
  static void offer(Fields& fields, std::string_view key, std::string_view help, const auto& read) {
    const auto parse = [&](const Node& node) {
      read(node);
      return true;
    };
    bool given = false;
    fields.optional(key, given, help, input::Parsed{parse, any_of_types({"integer", "string", "object"})});
  }

  [[nodiscard]] const Node& supplies() const {
    return *content::find_content("gear", "supplies", glossary_.edition);
  }

  [[nodiscard]] std::string potion_named(std::string_view kind) const {
    const Node& potions = supplies()["potions"];
    if (potions.has(kind)) return potions[kind]["name"].text();
    std::vector<std::string> kinds;
    for (const input::Member& potion : potions.members()) kinds.push_back(potion.key);
    throw BadInput(input::unknown("potion", kind, kinds));
  }

  [[nodiscard]] std::string components_of(std::string_view name) const {
    const Node& spell = content::spell_named(name, glossary_);
    if (!spell.has("component")) throw BadInput(input::in_quotes(name) + " consumes no costly component");
    return to_string(spell["name"]) + " components";
  }

  void add(Fields& fields, const Findable& kind, const Node& written) {
    const auto position = static_cast<std::size_t>(std::ranges::find(findables_, kind) - findables_.begin());
    if (position == kMaxFindables)
      throw BadInput(fmt::format("a scenario may give at most {} kinds of loot", kMaxFindables));
    if (position == findables_.size()) findables_.push_back(kind);
    Roll count;
    if (!fields.read(written, count)) return;
    const int most = kind.counter ? kMaxCount : kMostOfASupply;
    if (count.count + count.bonus < 0 || count.highest() > most) written.refuse(fmt::format("0 to {}", most));
    loot_.finds.push_back({position, count});
  }

  Loot& loot_;
  const content::Glossary& glossary_;
  std::vector<Findable>& findables_;
};

}  // namespace

void describe_loot(Fields& fields, Loot& loot, const content::Glossary& glossary,
                   std::vector<Findable>& findables, const ReadTreasure& read_treasure) {
  fields.table("loot", "What the party gains if it gets past this step.", [&](Fields& keys) {
    LootReader(loot, glossary, findables).describe(keys);
    keys.optional("items", loot.treasure, "Magic items: names, or names by the member who takes them.",
                  input::Parsed{read_treasure, any_of_types({"string", "array", "object"})});
  });
}

std::vector<Findable> findables_in(const Node& stages, const content::Glossary& glossary) {
  std::vector<Findable> findables;
  input::Problems told_later;
  const input::Variables none;
  for (const Node& stage : stages.items()) {
    const Node& steps = stage["steps"];
    for (const Node& step : steps.is_list() ? std::span(steps.items()) : std::span(&steps, 1)) {
      if (!step.has("loot")) continue;
      Fields fields(step, told_later, none);
      Loot loot;
      describe_loot(fields, loot, glossary, findables, [](const Node& /*items*/) { return Treasure{}; });
    }
  }
  return findables;
}

}  // namespace respite::scenario
