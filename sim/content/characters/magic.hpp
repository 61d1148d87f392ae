// A character's slots, and the spells that it prepares or is granted.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/content/characters/gear.hpp"

namespace respite::content {

RESPITE_NAMED_ENUM(Progression, full, half, third, pact)

/// A spell on a list, with the levels at which it is there and how it is paid for.
struct SpellChoice {
  std::string name;
  input::Place place;
  bool applies = true;  ///< At this level, and with this gear.
  std::optional<Pool> uses;
  bool at_will = false;
  int slot = 0;     ///< The level of a casting that takes no slot.
  int charges = 0;  ///< That such a casting takes from `pool`.
  std::string pool;
  std::optional<int> dc;  ///< In place of the caster's, as is the next.
  std::optional<int> attack;
  std::string needs;  ///< A feature.

  [[nodiscard]] bool slotless() const { return at_will || uses || charges > 0; }
};

void describe(input::Fields& fields, SpellChoice& choice);

struct Magic {
  Progression slots = Progression::full;
  int prepares = 0;
  std::vector<SpellChoice> cantrips;
  std::vector<SpellChoice> spells;   ///< The most wanted first.
  std::vector<SpellChoice> at_need;  ///< Cures that it prepares after a long rest, if someone needs one.
};

void describe(input::Fields& fields, Magic& magic);

/// The keys `ability` and `magic`, of a class or a subclass. The second is kept to be read later.
void describe_casting(input::Fields& fields, std::optional<Ability>& ability, input::Node& magic);

/// What one class brings to a character's slots.
struct Casting {
  int alone = 0;   ///< The caster level that gives its slots, if no other class has any.
  int shared = 0;  ///< What it adds to the caster level of several.
  int pact = 0;    ///< Its level, if it has pact magic.
};

/// Of a class with this `magic`, which may be nothing.
Casting casting_of(const input::Node& magic, int level, Edition edition);

/// The highest level of spell that the class prepares.
int highest_slot(Casting casting);

void add_slots(const std::vector<Casting>& classes, Profile& profile);

/// Gives a character spells that rely on one ability, as its features change them.
struct Scribe {
  Sheet& sheet;
  const Gear& gear;
  Ability ability;
  int highest = kMaxSpellLevel;  ///< Level of spell.

  /// A spell that is not counted against the number prepared. False if the character cannot cast it yet.
  bool add(const SpellChoice& choice) const;
  /// As many of the list as the rules allow.
  void prepare(const Magic& magic) const;
  /// Those that it has not prepared, for use between fights after a long rest.
  void hold_in_reserve(const std::vector<SpellChoice>& cures) const;
  /// Spells that the party entry names, with every slot that could serve.
  void add_written(const std::vector<SpellChoice>& choices) const;

 private:
  bool add(const SpellChoice& choice, bool every_slot) const;
  [[nodiscard]] int castings_carried(const input::Node& spell) const;
};

/// Throws `BadInput` for a spell that has none.
int spell_level(const input::Node& spell);

}  // namespace respite::content
