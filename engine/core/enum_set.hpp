#pragma once

#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "engine/core/named_enum.hpp"

namespace respite {

/// A set of enumerators in one machine word.
template <NamedEnum E>
class EnumSet {
  static_assert(count_of<E> <= 64);
  using Word = std::conditional_t<(count_of<E> <= 32), std::uint32_t, std::uint64_t>;

 public:
  constexpr EnumSet() = default;
  constexpr EnumSet(E member) : word_(Word{1} << index_of(member)) {}
  constexpr EnumSet(std::initializer_list<E> members) {
    for (const E member : members) *this |= member;
  }

  static constexpr EnumSet all() { return from(~Word{0} >> (8 * sizeof(Word) - count_of<E>)); }

  [[nodiscard]] constexpr bool has(E member) const { return has_any(member); }
  [[nodiscard]] constexpr bool has_any(EnumSet others) const { return (word_ & others.word_) != 0; }
  [[nodiscard]] constexpr bool has_all(EnumSet others) const { return (others - *this).empty(); }
  [[nodiscard]] constexpr bool empty() const { return word_ == 0; }
  /// Itself or nothing, with no branch.
  [[nodiscard]] constexpr EnumSet provided(bool holds) const { return from(word_ & -Word{holds}); }

  constexpr EnumSet& operator|=(EnumSet others) { return *this = *this | others; }
  constexpr EnumSet& operator-=(EnumSet others) { return *this = *this - others; }
  friend constexpr EnumSet operator|(EnumSet a, EnumSet b) { return from(a.word_ | b.word_); }
  friend constexpr EnumSet operator&(EnumSet a, EnumSet b) { return from(a.word_ & b.word_); }
  friend constexpr EnumSet operator-(EnumSet a, EnumSet b) { return from(a.word_ & ~b.word_); }
  bool operator==(const EnumSet&) const = default;

 private:
  static constexpr EnumSet from(Word word) {
    EnumSet set;
    set.word_ = word;
    return set;
  }

  Word word_ = 0;
};

}  // namespace respite
