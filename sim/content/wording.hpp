// Small pieces of text that `show` is made from.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/creature/profile.hpp"

namespace respite::content {

/// Phrases gathered into one text. Empty ones are passed over.
class Listing {
 public:
  explicit Listing(std::string_view separator = ", ") : separator_(separator) {}

  void add(std::string_view phrase) {
    if (phrase.empty()) return;
    if (!text_.empty()) text_ += separator_;
    text_ += phrase;
  }
  /// `lead` and `phrase`, unless there is no phrase.
  void add(std::string_view lead, std::string_view phrase) {
    if (!phrase.empty()) add(std::string(lead) + ' ' + std::string(phrase));
  }
  void add_if(bool wanted, std::string_view phrase) {
    if (wanted) add(phrase);
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string_view separator_;
  std::string text_;
};

/// "pack tactics" for pack_tactics.
std::string words(std::string_view identifier);

template <NamedEnum E>
std::string words(E value) {
  return words(name_of(value));
}

template <NamedEnum E>
std::string words(EnumSet<E> set, std::string_view separator = ", ") {
  Listing listing(separator);
  for (const E member : values_of<E>) listing.add_if(set.has(member), words(member));
  return listing.text();
}

/// Without the nonmagical kinds that the plain ones cover.
std::string damage_types_text(DamageTypes types);

/// "3/day".
std::string uses_text(const Pool& pool);

}  // namespace respite::content
