#include "sim/scenario/budget.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace respite::scenario {
namespace {

// For one character of each level: easy, medium, hard and deadly.
constexpr std::array<std::array<int, 4>, kMaxLevel> kThresholds2014{
    {{25, 50, 75, 100},         {50, 100, 150, 200},      {75, 150, 225, 400},
     {125, 250, 375, 500},      {250, 500, 750, 1100},    {300, 600, 900, 1400},
     {350, 750, 1100, 1700},    {450, 900, 1400, 2100},   {550, 1100, 1600, 2400},
     {600, 1200, 1900, 2800},   {800, 1600, 2400, 3600},  {1000, 2000, 3000, 4500},
     {1100, 2200, 3400, 5100},  {1250, 2500, 3800, 5700}, {1400, 2800, 4300, 6400},
     {1600, 3200, 4800, 7200},  {2000, 3900, 5900, 8800}, {2100, 4200, 6300, 9500},
     {2400, 4900, 7300, 10900}, {2800, 5700, 8500, 12700}}};

// Low, moderate and high, from SRD 5.2.
constexpr std::array<std::array<int, 3>, kMaxLevel> kBudgets2024{
    {{50, 75, 100},       {100, 150, 200},     {150, 225, 400},      {250, 375, 500},
     {500, 750, 1100},    {600, 1000, 1400},   {750, 1300, 1700},    {1000, 1700, 2100},
     {1300, 2000, 2600},  {1600, 2300, 3100},  {1900, 2900, 4100},   {2200, 3700, 4700},
     {2600, 4200, 5400},  {2900, 4900, 6200},  {3300, 5400, 7800},   {3800, 6100, 9800},
     {4500, 7200, 11700}, {5000, 8700, 14200}, {5500, 10700, 17200}, {6400, 13200, 22000}}};

// Neither edition says where the top band ends, nor how much of a 2024 budget may go unspent.
constexpr double kTopBandWidth = 1.5;
constexpr double kLeastSpent = 0.75;

double total(const auto& table, std::span<const int> levels, std::size_t column) {
  double sum = 0;
  for (const int level : levels) sum += table[static_cast<std::size_t>(level - 1)][column];
  return sum;
}

}  // namespace

Budget::Budget(Difficulty difficulty, Edition edition, std::span<const int> levels, double scale)
    : party_size_(static_cast<int>(levels.size())),
      adjusts_(edition == Edition::of_2014 && difficulty <= Difficulty::deadly) {
  const std::size_t band = index_of(difficulty) % 4;
  const bool top = difficulty == Difficulty::deadly;
  if (adjusts_) {
    least_ = total(kThresholds2014, levels, band) * scale;
    limit_ = top ? least_ * kTopBandWidth : total(kThresholds2014, levels, band + 1) * scale;
    return;
  }
  // A 2024 budget may be spent to the last point.
  const double budget = total(kBudgets2024, levels, top ? 2 : band) * scale;
  least_ = top ? std::floor(budget) + 1 : budget * kLeastSpent;
  limit_ = std::floor(top ? budget * kTopBandWidth : budget) + 1;
}

Budget Budget::converted(Difficulty difficulty, std::span<const int> levels, double scale) {
  using enum Difficulty;
  constexpr std::array kCounterparts{low, low, moderate, high, low, moderate, high};
  // 2024 has nothing below low, and at every level 2014's easy is about half of its medium.
  return {kCounterparts[index_of(difficulty)], Edition::of_2024, levels,
          difficulty == easy ? scale / 2 : scale};
}

double Budget::multiplier(int foes) const {
  if (!adjusts_) return 1;
  constexpr std::array kMultipliers{0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0};
  constexpr std::array kStepsAt{1, 2, 3, 7, 11, 15};
  const auto step = std::ranges::upper_bound(kStepsAt, foes) - kStepsAt.begin();
  return kMultipliers[static_cast<std::size_t>(step + (party_size_ < 3 ? 1 : 0) - (party_size_ > 5 ? 1 : 0))];
}

}  // namespace respite::scenario
