// The kernel by itself. From the root of the repository:
//   g++ -O3 -std=c++20 -I. bench/limit_kernel*.cpp -o limit-kernel && ./limit-kernel 5000000
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "bench/limit_kernel.hpp"

int main(int argc, char** argv) {
  const long fights = argc > 1 ? std::atol(argv[1]) : 5'000'000;
  const respite::kernel::Totals totals = respite::kernel::play(fights);
  const double seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  std::printf("fights_per_s %.0f attacks_per_s %.0f death_rate %.6f party_wipe %.6f\n", fights / seconds,
              totals.attacks / seconds, totals.deaths / 4.0 / fights, 1.0 * totals.wipes / fights);
}
