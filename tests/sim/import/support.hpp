#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "sim/import/import.hpp"
#include "sim/input/formats.hpp"
#include "tests/support/catch.hpp"

namespace respite::testing {

inline std::string path_of(const std::string& file) { return "tests/sim/import/files/" + file; }

inline input::Node first_of(std::string_view text, std::string_view list = "monsters") {
  const importing::Imported imported = importing::import_text(text, "file");
  REQUIRE_FALSE(imported.document[list].items().empty());
  return imported.document[list].items().front();
}

/// `node` as inline TOML.
inline std::string shown(const input::Node& node) {
  return node.is_nothing() ? "" : input::to_inline_toml(node);
}

/// The keys of `wanted`, a TOML document, have its values in `found`.
inline void check_has(const input::Node& found, std::string_view wanted) {
  const input::Node keys = input::parse_toml(wanted, "wanted");
  for (const input::Member& member : keys.members()) {
    INFO(member.key << " is " << shown(found[member.key]) << ", not " << shown(member.value));
    CHECK((found[member.key] == member.value));
  }
}

// A creature made up for the tests of prose.

inline input::Node creature(const std::string& body) {
  return first_of(
      "## Mudwump\n*Large monstrosity, unaligned*\nAC 12\nHP 30\nSpeed 30 ft.\nCR 2\nSTR 16 DEX 10 CON 14 "
      "INT 6 WIS 12 CHA "
      "15\n\n" +
      body);
}

inline input::Node with_action(const std::string& text) {
  return creature("### Actions\n***Zap.*** " + text);
}

inline void check_action(const std::string& text, const std::string& keys, const std::string& omitted = "") {
  INFO(text);
  const input::Node monster = with_action(text);
  const input::Node wanted = input::parse_toml("action = { name = 'Zap', " + keys + " }", "wanted")["action"];
  INFO(shown(monster["actions"]));
  CHECK((monster["actions"] == input::Node::list({wanted})));
  if (omitted.empty()) {
    CHECK(shown(monster["left_out"]).empty());
  } else {
    CHECK_THAT(shown(monster["left_out"]), Says(omitted));
  }
}

inline constexpr const char* kArsenal = R"(
***Bite.*** Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 9 (1d12 + 3) piercing damage.
***Hoof.*** Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) bludgeoning damage.
***Mud Ball.*** Ranged Weapon Attack: +2 to hit, range 30 ft., one target. Hit: 3 (1d6) bludgeoning damage.
***Bog Breath (Recharge 5–6).*** Each creature in a 15-foot cone must succeed on a DC 12 Constitution saving throw or take 7 (2d6) poison damage.
)";

inline input::Node with_multiattack(const std::string& text) {
  return creature("### Actions\n***Multiattack.*** " + text + kArsenal);
}

}  // namespace respite::testing
