#pragma once

#include <initializer_list>

#include "engine/dice/dice.hpp"
#include "tests/support/catch.hpp"

namespace respite {

/// While it lives, the dice show these faces. The test fails if one is missing or left over.
class ScriptedDice {
 public:
  ScriptedDice(Dice& dice, std::initializer_list<int> faces) : dice_(dice), script_(faces) {
    dice.follow(&script_);
  }
  ScriptedDice(const ScriptedDice&) = delete;
  ScriptedDice& operator=(const ScriptedDice&) = delete;
  ~ScriptedDice() {
    dice_.follow(nullptr);
    const auto faces_left_over = script_.size();
    CHECK(faces_left_over == 0);
  }

 private:
  Dice& dice_;
  Dice::Script script_;
};

}  // namespace respite
