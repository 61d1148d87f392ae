// One way of using an item. Since version 4 of the system an item lists activities; before, it was its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/import/foundry/actor.hpp"

namespace respite::importing::foundry {

/// The texts are in the wording of a stat block. They throw `BadInput` at a formula that cannot be worked
/// out.
class Activity {
 public:
  static std::vector<Activity> all_of(const input::Node& item, const Actor& actor);

  [[nodiscard]] const input::Node& data() const { return *data_; }
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] bool attacks() const;
  [[nodiscard]] bool forces_save() const;
  [[nodiscard]] bool deals_damage() const;

  [[nodiscard]] int to_hit() const;
  [[nodiscard]] int save_dc() const;
  /// "Melee Weapon Attack: +4 to hit"
  [[nodiscard]] std::string attack_text() const;
  /// "DC 13 Constitution"
  [[nodiscard]] std::string save_text() const;
  /// "6 (1d8+2) slashing damage plus 3 (1d6) fire", without the last "damage".
  [[nodiscard]] std::string damage_text(bool two_handed = false) const;
  [[nodiscard]] std::string healing_text() const;
  /// A whole sentence, from the data alone.
  [[nodiscard]] std::string save_sentence() const;

 private:
  Activity(const input::Node& item, const input::Node& data, std::string id, const Actor& actor);

  [[nodiscard]] bool is_old() const { return data_ == &item_data(); }
  [[nodiscard]] const input::Node& item_data() const { return data_of(*item_); }
  [[nodiscard]] bool is_ranged() const;
  [[nodiscard]] bool is_spell() const;
  [[nodiscard]] int mod() const;
  [[nodiscard]] const input::Node& actor_bonus(std::string_view kind) const;

  const input::Node* item_;
  const input::Node* data_;
  std::string id_;
  const Actor* actor_;
};

/// "6 (1d8+2)", or a bare number.
std::string amount_text(const Rolls& rolls);

}  // namespace respite::importing::foundry
