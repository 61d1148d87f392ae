#include "sim/stats/moments.hpp"

#include <algorithm>

namespace respite::stats {
namespace {

double real(Wide sum) { return static_cast<double>(sum); }

}  // namespace

Evidence Moments::mean(std::uint64_t trials, const Scale& scale) const {
  return *RatioMoments{.top = *this, .bottom = {trials, trials}, .cross = sum}.ratio(scale);
}

std::optional<Evidence> RatioMoments::ratio(const Scale& scale) const {
  if (bottom.sum == 0) return std::nullopt;
  const double below = real(bottom.sum);
  const double raw = real(top.sum) / below;
  const double residuals = real(top.squares) - 2 * raw * real(cross) + raw * raw * real(bottom.squares);

  Evidence evidence{.value = raw * scale.factor,
                    .variance = std::max(residuals, 0.0) * (scale.factor / below) * (scale.factor / below),
                    .trials = effective_trials(bottom)};
  // The mean with each trial weighted by its own value: how large a trial is when it is not zero.
  const double typical = raw > 0 ? evidence.value + evidence.trials * evidence.variance / evidence.value : 0;
  if (scale.step) {
    evidence.most = *scale.step * scale.factor * evidence.trials / below + 2 * typical;
  } else {
    // A spell can lift hit points past the original maximum, and so a share past 1.
    constexpr double kRounding = 1e-9;
    evidence.most = typical > 1 + kRounding ? typical : 1;
  }
  return evidence;
}

double effective_trials(const Moments& weights) {
  return weights.sum == 0 ? 0 : real(weights.sum) * (real(weights.sum) / real(weights.squares));
}

}  // namespace respite::stats
