#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "sim/harness/score.hpp"
#include "sim/stats/joint_moments.hpp"

namespace respite::harness {

/// Finds the trials worth reading. Ties go to the earliest, so the order in which they are seen is of no
/// account.
class NotableTrials {
 public:
  /// The columns of a block at which the scores of the two rule sets start. They may be the same.
  NotableTrials(std::size_t baseline, std::size_t variant) : baseline_(baseline), variant_(variant) {}

  void add(const stats::Block& block, std::size_t rows, std::uint64_t first_trial);
  void merge(const NotableTrials& other);
  void pack(auto& parcel) { parcel(early_, worst_, only_variant_); }

  /// Of the first few hundred, the one closest to their medians under both rule sets.
  [[nodiscard]] std::uint64_t typical() const;
  /// Under the variant: most dead, then most lost, then most drops, then fewest hit points left.
  [[nodiscard]] std::uint64_t worst() const { return ~std::get<4>(worst_); }
  /// The first that ends with someone dead under the variant, and in which nobody dies under the baseline.
  [[nodiscard]] std::optional<std::uint64_t> only_variant_kills() const;

 private:
  static constexpr std::array kTelling{Mark::dead, Mark::drops, Mark::hp, Mark::max_hp, Mark::hit_dice};
  static constexpr std::uint64_t kNone = ~std::uint64_t{0};

  struct Sketch {
    std::uint64_t trial = 0;
    std::array<stats::Value, 2 * kTelling.size()> marks{};

    void pack(auto& parcel) { parcel(trial, marks); }
  };

  std::size_t baseline_;
  std::size_t variant_;
  std::vector<Sketch> early_;
  /// Hit points and trial are complemented, so that greater is worse throughout.
  std::tuple<stats::Value, stats::Value, stats::Value, stats::Value, std::uint64_t> worst_;
  std::uint64_t only_variant_ = kNone;
};

}  // namespace respite::harness
