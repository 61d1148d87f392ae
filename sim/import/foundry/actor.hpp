// A Foundry VTT actor of the dnd5e system. Its file holds only raw data: this works out what Foundry would
// derive.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "engine/dice/roll.hpp"
#include "sim/input/node.hpp"

namespace respite::importing::foundry {

/// The game data of an actor or item: `system`, or `data` before Foundry 10.
const input::Node& data_of(const input::Node& document);

/// `path` is keys with dots between them.
const input::Node& at_path(const input::Node& node, std::string_view path);

bool is_set(const input::Node& flag);
bool is_of_type(const input::Node& item, std::string_view type);

/// Whether a list holds the word, or an older table of flags has it set.
bool lists(const input::Node& list, std::string_view word);

/// An item's magic counts only while it is worn and, if need be, attuned.
bool is_in_use(const input::Node& item);

/// "light", "shield", "martialR" and so on.
std::string category_of(const input::Node& item);

/// "longsword" for a +1 Longsword or a Flame Tongue.
std::string base_name(const input::Node& item);

/// Everything here throws `BadInput` at a formula that cannot be worked out.
class Actor {
 public:
  explicit Actor(const input::Node& document);

  /// With the lasting active effects, and the items with their enchantments, applied.
  [[nodiscard]] const input::Node& data() const { return data_; }
  [[nodiscard]] const std::vector<input::Node>& items() const { return items_; }
  /// The active effects that bear on a fight and are not applied.
  [[nodiscard]] const std::vector<std::string>& passed_over() const { return passed_over_; }
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool is_character() const { return is_of_type(document_, "character"); }
  [[nodiscard]] const input::Node* item(std::string_view id) const;

  [[nodiscard]] int level() const { return level_; }
  [[nodiscard]] int proficiency() const;
  [[nodiscard]] int score(Ability ability) const;
  [[nodiscard]] int modifier_of(Ability ability) const { return modifier(score(ability)); }
  [[nodiscard]] int save_dc(Ability ability) const;
  [[nodiscard]] Ability casting_ability() const;
  [[nodiscard]] int skill(std::string_view key, Ability ability) const;
  [[nodiscard]] int armor_class() const;
  [[nodiscard]] int hit_points() const;
  [[nodiscard]] int initiative() const;

  /// The equipped body armor or shield; null if there is none.
  [[nodiscard]] const input::Node* worn_armor() const;
  [[nodiscard]] const input::Node* shield() const;

  /// A formula such as "2d6 + @mod". An empty one is 0.
  [[nodiscard]] Rolls rolls(std::string_view formula, int mod = 0) const;
  [[nodiscard]] int number(const input::Node& formula, int mod = 0) const;
  [[nodiscard]] int feet(const input::Node& formula, const input::Node& units) const;

 private:
  void apply(const input::Node& effect, bool is_own);
  [[nodiscard]] int reference(std::string_view path, int mod) const;
  [[nodiscard]] int armor_value(const input::Node* piece) const;
  [[nodiscard]] int dexterity_in_armor() const;
  [[nodiscard]] int class_hit_points(const input::Node& character_class) const;

  const input::Node& document_;
  input::Node data_;
  std::vector<input::Node> items_;
  std::vector<std::string> passed_over_;
  int level_ = 0;
};

}  // namespace respite::importing::foundry
