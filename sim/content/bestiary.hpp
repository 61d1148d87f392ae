// The built-in monsters: bestiary/cr-CHALLENGE/NAME.toml in data/ and data/2024/. Each is read when it is
// first wanted.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/content/creature_reader.hpp"

namespace respite::content {

/// Calls a job with 0, 1, ... up to a count, on whatever threads it has.
using ForAll = std::function<void(std::size_t, const std::function<void(std::size_t)>&)>;

/// Safe to share between threads.
class Bestiary {
 public:
  /// The edition's, for this list of ailments. It and its monsters last as long as the program.
  static const Bestiary& with(const std::vector<std::string>& ailments, Edition edition = Edition::of_2014);
  ~Bestiary();

  /// By name or plural; null if there is none.
  [[nodiscard]] const Monster* find(std::string_view name) const;
  /// The one that a user's monster of this name hides. A plural is another name: "Goblins" may be a mob.
  [[nodiscard]] const Monster* namesake(std::string_view name) const;
  /// The name under which the bestiary has what is printed as `name`: "succubus" for "Succubus/Incubus".
  [[nodiscard]] static std::string usual_name(std::string_view name, Edition edition = Edition::of_2014);
  /// In the alphabet's order. Reads no monster.
  [[nodiscard]] static std::vector<std::string> names(Edition edition = Edition::of_2014);
  /// By challenge rating, then by name.
  [[nodiscard]] std::vector<const Monster*> all() const;
  /// Those that an encounter may draw, worth `least_xp` to `most_xp` each, in the same order. Reading
  /// them is much of a short run, and `readers` may share that out.
  [[nodiscard]] std::vector<const Monster*> drawable(int least_xp, int most_xp,
                                                     const ForAll& readers = {}) const;

 private:
  struct Entry;
  explicit Bestiary(Glossary glossary);
  const Monster& read(Entry& entry) const;

  Glossary glossary_;
  std::vector<std::unique_ptr<Entry>> entries_;
};

/// Whether at least half the party can hurt the monster at no cost, and someone can keep a troll down.
bool can_damage(std::span<const Profile* const> party, const Profile& monster);

}  // namespace respite::content
