// Enumerations that know their own names, so that files, help and narration share one list.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

/// Declares a one-byte `enum class` whose values count from 0.
#define RESPITE_NAMED_ENUM(Name, ...)             \
  enum class Name : std::uint8_t { __VA_ARGS__ }; \
  [[maybe_unused]] constexpr std::string_view enumerators(Name) { return #__VA_ARGS__; }

namespace respite {

template <class E>
concept NamedEnum = requires(E value) { enumerators(value); };

template <NamedEnum E>
inline constexpr std::size_t count_of = [] {
  std::size_t commas = 0;
  for (const char letter : enumerators(E{})) commas += letter == ',' ? 1 : 0;
  return commas + 1;
}();

template <NamedEnum E>
inline constexpr auto values_of = [] {
  std::array<E, count_of<E>> values{};
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<E>(i);
  return values;
}();

/// The identifiers as declared, such as "until_full".
template <NamedEnum E>
inline constexpr auto names_of = [] {
  std::array<std::string_view, count_of<E>> names{};
  std::string_view rest = enumerators(E{});
  for (std::string_view& name : names) {
    rest.remove_prefix(rest.find_first_not_of(", "));
    name = rest.substr(0, rest.find_first_of(", "));
    rest.remove_prefix(name.size());
  }
  return names;
}();

template <NamedEnum E>
constexpr std::size_t index_of(E value) {
  return static_cast<std::size_t>(value);
}

template <NamedEnum E>
constexpr std::string_view name_of(E value) {
  return names_of<E>[index_of(value)];
}

/// One `T` for each value of `E`.
template <NamedEnum E, class T>
struct EnumMap {
  std::array<T, count_of<E>> values{};

  constexpr T& operator[](E key) { return values[index_of(key)]; }
  constexpr const T& operator[](E key) const { return values[index_of(key)]; }
  bool operator==(const EnumMap&) const = default;
};

}  // namespace respite
