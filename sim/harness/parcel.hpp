// Tallies as bytes, to pass between copies of one program.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "sim/stats/moments.hpp"

namespace respite::harness {

/// `parcel(a, b, c)` writes the values or reads them back, so one function lists a type's parts for both.
/// It takes numbers, ranges, tuples, and whatever has `pack(parcel)`.
class Parcel {
 public:
  /// For writing.
  Parcel() = default;
  /// For reading. The bytes must outlive it.
  explicit Parcel(std::string_view bytes) : reading_(true), unread_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (carry(values), ...);
  }

  [[nodiscard]] bool reading() const { return reading_; }
  [[nodiscard]] const std::string& bytes() const { return written_; }

 private:
  template <class T>
  void carry(T& value) {
    if constexpr (std::same_as<T, stats::Wide> || std::integral<T>) {
      value = static_cast<T>(whole(static_cast<stats::Wide>(value)));
    } else if constexpr (std::floating_point<T>) {
      auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(value));
      carry(bits);
      value = static_cast<T>(std::bit_cast<double>(bits));
    } else if constexpr (std::ranges::range<T>) {
      if constexpr (requires { value.resize(0); })
        value.resize(static_cast<std::size_t>(whole(value.size())));
      for (auto& item : value) carry(item);
    } else if constexpr (requires { std::tuple_size<T>::value; }) {
      std::apply([this](auto&... parts) { (this->carry(parts), ...); }, value);
    } else {
      value.pack(*this);
    }
  }

  /// Seven bits to a byte, since most tallies are small.
  stats::Wide whole(stats::Wide value) {
    constexpr unsigned kMore = 0x80;
    if (!reading_) {
      stats::Wide rest = value;
      for (; rest >= kMore; rest >>= 7U) written_ += static_cast<char>(rest | kMore);
      written_ += static_cast<char>(rest);
      return value;
    }
    value = 0;
    for (unsigned shift = 0; shift < 128 && !unread_.empty(); shift += 7) {
      const auto byte = static_cast<unsigned char>(unread_.front());
      unread_.remove_prefix(1);
      if (shift == 0 && byte < kMore) return byte;
      value |= stats::Wide{byte & ~kMore} << shift;
      if (byte < kMore) return value;
    }
    throw std::runtime_error("a piece of the work came back damaged");
  }

  bool reading_ = false;
  std::string_view unread_;
  std::string written_;
};

}  // namespace respite::harness
