// Changing this file moves every target, since all of them are ratios to its rate.
#include "bench/limit_kernel.hpp"

#include <array>
#include <cstdint>

namespace respite::kernel {
namespace {

struct Dice {
  std::uint64_t counter = 1;
  std::uint64_t bits = 0;

  void refill() {
    counter += 0x9e3779b97f4a7c15ULL;
    bits = (counter ^ (counter >> 30)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
    bits ^= bits >> 31;
  }
  int roll(unsigned sides) {
    const __uint128_t product = __uint128_t{bits} * sides;
    bits = static_cast<std::uint64_t>(product);
    return static_cast<int>(product >> 64) + 1;
  }
};

struct Guard {
  int hp = 44, saved = 0, failed = 0;

  [[nodiscard]] bool dying() const { return hp <= 0 && saved < 3 && failed < 3; }
  void death_save(int face) {
    if (face == 20)
      *this = Guard{.hp = 1};
    else if (face >= 10)
      ++saved;
    else
      failed += face == 1 ? 2 : 1;
  }
};

void fight(Dice& dice, Totals& totals) {
  std::array<int, 8> key{}, order{};
  dice.refill();
  for (int c = 0; c < 8; ++c) key[c] = (dice.roll(20) + (c < 4 ? 2 : 0)) * 8 + 7 - c;
  for (int c = 0; c < 8; ++c) {
    int ahead = 0;
    for (const int other : key) ahead += other > key[c];
    order[ahead] = c;
  }

  std::array<Guard, 4> guards{};
  unsigned standing = 0b1111;
  int brute = 4, brute_hp = 59;
  for (int turn = 0; standing != 0 && brute < 8; turn = (turn + 1) % 8) {
    const int c = order[turn];
    dice.refill();
    if (c < 4) {
      if (guards[c].dying()) {
        guards[c].death_save(dice.roll(20));
        standing |= unsigned{guards[c].hp > 0} << c;
      }
      for (int swing = 0; swing < 2 && guards[c].hp > 0 && brute < 8; ++swing, ++totals.attacks) {
        const int face = dice.roll(20), hit = dice.roll(8) + 4, critical = dice.roll(8);
        brute_hp -= (face >= 4) * hit + (face == 20) * critical;
        brute += brute_hp <= 0;
        brute_hp = brute_hp <= 0 ? 59 : brute_hp;
      }
    } else if (c >= brute) {
      const int target = __builtin_ctz(standing), face = dice.roll(20);
      const int hit = dice.roll(8) + dice.roll(8) + 4, critical = dice.roll(8) + dice.roll(8);
      guards[target].hp -= (face >= 10) * hit + (face == 20) * critical;
      standing &= ~(unsigned{guards[target].hp <= 0} << target);
      ++totals.attacks;
    }
  }

  totals.wipes += standing == 0;
  for (Guard& guard : guards) {
    while (standing != 0 && guard.dying()) {
      dice.refill();
      guard.death_save(dice.roll(20));
    }
    totals.deaths += standing == 0 || guard.failed >= 3;
  }
}

}  // namespace

Totals play(long fights) {
  Dice dice;
  Totals totals;
  for (long i = 0; i < fights; ++i) fight(dice, totals);
  // A copy, so that the loop keeps its counts in registers and not in the caller's memory.
  return {totals.deaths, totals.wipes, totals.attacks};
}

}  // namespace respite::kernel
