// Randomness is addressed, not consumed: a stream is a function of seed, trial and purpose, so that two
// rule sets meet the same monsters and weather however differently they spend their dice.
#pragma once

#include <cstdint>
#include <deque>

#include "engine/core/named_enum.hpp"
#include "engine/dice/roll.hpp"

namespace respite {

RESPITE_NAMED_ENUM(Purpose, day, encounter, fight, aftermath, hazard, care, rest, interruption, trigger,
                   quality, exposure, ailment, convalescence, study)

/// The address of a stream of dice.
class Stream {
 public:
  constexpr Stream() = default;
  Stream(std::uint64_t seed, std::uint64_t trial);

  /// An independent stream below this one: `trial.branch(Purpose::fight, stage).branch(number)`.
  [[nodiscard]] constexpr Stream branch(std::uint64_t index) const {
    Stream below;
    below.key_ = scramble(key_ + (index + 1) * kGoldenRatio);
    return below;
  }
  [[nodiscard]] constexpr Stream branch(Purpose purpose, std::uint64_t index = 0) const {
    return branch(index * count_of<Purpose> + index_of(purpose));
  }

 private:
  friend class Dice;
  static constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

  // The output function of SplitMix64 (Steele, Lea and Flood, 2014).
  static constexpr std::uint64_t scramble(std::uint64_t word) {
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
    word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
    return word ^ (word >> 31);
  }

  std::uint64_t key_ = 0;
};

/// 1 if `a` > `b`, else 0. Compilers turn a plain comparison into a branch, which dice would make them
/// mispredict.
constexpr int exceeds(int a, int b) { return static_cast<int>(static_cast<unsigned>(b - a) >> 31); }

/// Fair dice, or in a test the faces that it lists.
class Dice {
 public:
  using Script = std::deque<int>;

  Dice() = default;
  explicit Dice(Stream stream) { seek(stream); }

  /// Goes to a stream, or to one of its numbered sections of 2^24 words.
  void seek(Stream stream, std::uint64_t section = 0) { counter_ = stream.key_ + section * (kStep << 24); }

  /// Takes every face from the front of `script`, and throws if it runs out or a face is not on the die.
  void follow(Script* script) { script_ = script; }

  int roll(int sides) {
    if (script_ != nullptr) [[unlikely]]
      return scripted(1, sides);
    return digit(word(), sides) + 1;
  }

  /// The sum of `count` dice. Up to two cost no branch, and a count of 0 gives 0.
  [[gnu::always_inline]] int roll(int count, int sides) {
    if (script_ != nullptr || static_cast<unsigned>(count) > 2) [[unlikely]]
      return roll_many(count, sides);
    return count + two_digits(word(), sides, count);
  }

  int roll(Roll dice) { return roll(dice.count, dice.sides) + dice.bonus; }

  /// One of 0 to `count` - 1. A choice of one takes nothing from a script.
  int pick(int count) { return count == 1 ? 0 : roll(count) - 1; }

  /// Uniform on [0, 1). In a script, the face of a d100: 1 is 0.00, 100 is 0.99.
  double uniform() {
    if (script_ != nullptr) [[unlikely]]
      return (scripted(1, 100) - 1) / 100.0;
    return static_cast<double>(word() >> 11) * 0x1p-53;
  }

 private:
  __extension__ using Wide = unsigned __int128;
  static constexpr std::uint64_t kStep = 0xa0761d6478bd642f;

  static Wide times(std::uint64_t a, std::uint64_t b) {
#ifdef __wasm__
    // WebAssembly has no wide product, and the compiler would call a routine for 128 bits by 128.
    constexpr std::uint64_t kHalf = 0xffffffff;
    const std::uint64_t first = (a >> 32) * (b & kHalf) + ((a & kHalf) * (b & kHalf) >> 32);
    const std::uint64_t second = (a & kHalf) * (b >> 32) + (first & kHalf);
    return Wide{(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32)} << 64 | a * b;
#else
    return Wide{a} * b;
#endif
  }

  // wyrand (Wang Yi): a counter and one wide multiplication.
  std::uint64_t word() {
    counter_ += kStep;
    const Wide product = times(counter_, counter_ ^ 0xe7037ed1a0b428db);
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
  }

  // Reads `bits` as a fraction, and takes its first digit in the base given.
  static int digit(std::uint64_t bits, unsigned base) { return static_cast<int>(times(bits, base) >> 64); }
  // The sum of its first `count` digits, two at most. Two d1000 from one word are fair to 1 part in 10^13.
  static int two_digits(std::uint64_t bits, unsigned base, int count) {
    return (digit(bits, base) & -exceeds(count, 0)) + (digit(bits * base, base) & -exceeds(count, 1));
  }

  int roll_many(int count, int sides);
  [[gnu::cold]] int scripted(int count, int sides);

  std::uint64_t counter_ = 0;
  Script* script_ = nullptr;
};

}  // namespace respite
