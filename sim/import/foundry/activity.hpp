// One way of using an item. Since version 4 of the system an item lists activities; before, it was its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/import/foundry/actor.hpp"
#include "sim/import/move.hpp"

namespace respite::importing::foundry {

/// Throws `BadInput` at a formula that cannot be worked out.
class Activity {
 public:
  static std::vector<Activity> all_of(const input::Node& item, const Actor& actor);

  [[nodiscard]] const input::Node& data() const { return *data_; }
  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] bool attacks() const;
  [[nodiscard]] bool forces_save() const;
  [[nodiscard]] bool is_check() const { return is_of_type(data(), "check"); }
  [[nodiscard]] bool deals_damage() const;

  [[nodiscard]] int to_hit() const;
  /// Of its save or check.
  [[nodiscard]] int dc() const;
  [[nodiscard]] Save save() const;
  [[nodiscard]] std::vector<Damage> damage(bool two_handed = false) const;
  [[nodiscard]] Rolls healing() const;

  [[nodiscard]] Move as_attack() const;
  /// A save against its damage, in its area.
  [[nodiscard]] Move as_save() const;

 private:
  Activity(const input::Node& item, const input::Node& data, std::string id, const Actor& actor);

  [[nodiscard]] bool is_old() const { return data_ == &item_data(); }
  [[nodiscard]] const input::Node& item_data() const { return data_of(*item_); }
  [[nodiscard]] bool is_ranged() const;
  [[nodiscard]] bool is_spell() const;
  [[nodiscard]] int mod() const;
  void read_distance(Move& move) const;
  [[nodiscard]] const input::Node& actor_bonus(std::string_view kind) const;

  const input::Node* item_;
  const input::Node* data_;
  std::string id_;
  const Actor* actor_;
};

}  // namespace respite::importing::foundry
